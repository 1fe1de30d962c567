//! The sounds of the game's events. `assets/tables/EventSound.tsv` says when each is played.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::value::{Error, MapDeserializer};

use crate::source::{Diagnostic, Report, nearest, quoted};
use crate::tables::{self, Choices, Database, Files, Row};

/// The name of both the table and its built-in sheet.
const TABLE: &str = "EventSound";

/// The name of each event's sound. An empty name means silence.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EventSounds {
    pub(crate) gate_opened: String,
    pub(crate) entered_room: String,
    pub(crate) reached_exit: String,
    pub(crate) sealed: String,
    pub(crate) locked: String,
    pub(crate) door_opened: String,
    pub(crate) door_closed: String,
    pub(crate) found_secret: String,
    pub(crate) threw_switch: String,
    pub(crate) lift_started: String,
    pub(crate) lift_stopped: String,
    pub(crate) stepped: String,
    pub(crate) waded: String,
    pub(crate) gusted: String,
    pub(crate) jumped: String,
    pub(crate) landed: String,
    pub(crate) switched_weapon: String,
    pub(crate) out_of_ammunition: String,
    pub(crate) cannot_upgrade: String,
    pub(crate) hurt: String,
    pub(crate) died: String,
    pub(crate) wound_up: String,
    pub(crate) hit: String,
    pub(crate) hit_critical: String,
    pub(crate) hit_strong: String,
    pub(crate) hit_weak: String,
    pub(crate) new_phase: String,
    pub(crate) menu_move: String,
    pub(crate) menu_select: String,
}

#[derive(Deserialize)]
struct SoundRow {
    event: String,
    sound: String,
}

impl EventSounds {
    /// Reads the table. It and each of its rows are optional: what is missing comes from the sheet
    /// in `builtin_files`, which is only loaded then.
    pub(super) fn read(
        database: &Database,
        builtin_files: impl FnOnce() -> Files,
        report: &mut Report,
    ) -> Option<Self> {
        let rows = if database.has(TABLE) { database.rows(TABLE, report) } else { Vec::new() };
        if let Ok(complete) = Self::from_rows(rows.iter()) {
            return Some(complete);
        }
        let builtin = tables::load(&builtin_files().only_sheet(TABLE), &Choices::default(), report);
        let defaults = builtin.rows(TABLE, report);
        check_events(&rows, &defaults, report);
        match Self::from_rows(defaults.iter().chain(&rows)) {
            Ok(sounds) => Some(sounds),
            Err(_) if report.has_errors() => None,
            Err(cause) => {
                report.add(Diagnostic::error("missing-row", format!("in {TABLE}, {cause}")));
                None
            }
        }
    }

    /// Collects one sound for each event. Of two rows for one event, the later wins.
    fn from_rows<'a>(rows: impl Iterator<Item = &'a Row<SoundRow>>) -> Result<Self, Error> {
        let sounds: BTreeMap<&str, &str> =
            rows.map(|row| (&*row.value.event, &*row.value.sound)).collect();
        Self::deserialize(MapDeserializer::new(sounds.into_iter()))
    }
}

/// Reports each of `rows` whose event is not among the `defaults`.
fn check_events(rows: &[Row<SoundRow>], defaults: &[Row<SoundRow>], report: &mut Report) {
    let events = defaults.iter().map(|row| row.value.event.as_str());
    for row in rows.iter().filter(|row| events.clone().all(|known| known != row.value.event)) {
        let event = &row.value.event;
        let fault =
            row.fault("event", "unknown-key", format!("there is no event {}", quoted(event)));
        report.add(match nearest(event, events.clone()) {
            Some(meant) => fault.help(format!("did you mean `{meant}`?")),
            None => fault,
        });
    }
}
