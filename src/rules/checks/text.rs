//! Checks that no text is missing, and that each has the `{name}`s that the game fills in.

use crate::rules::raw_tables::{RawTables, StringRow, values};
use crate::rules::text::ui_text_ids;
use crate::rules::{StatKind, StatusKind, wilds};
use crate::source::{Diagnostic, Report};
use crate::tables::Row;

/// The id of each message shown during play, and the `{name}`s that its text must have.
const MESSAGES: [(&str, &[&str]); 10] = [
    ("message_took", &["item"]),
    ("message_locked", &["item"]),
    ("message_sealed", &[]),
    ("message_secret", &[]),
    ("message_upgraded", &["weapon", "level"]),
    ("message_upgrade_cost", &["weapon", "amount"]),
    ("message_fully_upgraded", &["weapon"]),
    ("message_no_ammunition", &[]),
    ("message_boss_phase", &["boss"]),
    ("message_boss_down", &["boss"]),
];

/// Checks `string_rows`, which is the string table in one language.
pub(in crate::rules) fn check(
    tables: &RawTables,
    string_rows: &[Row<StringRow>],
    report: &mut Report,
) {
    let buffs = StatKind::ALL.into_iter().flat_map(|stat| [false, true].map(|up| stat.name(up)));
    let conditions = buffs.chain(StatusKind::ALL.map(StatusKind::name)).map(|id| (id, &[][..]));
    require(string_rows, ui_text_ids().chain(MESSAGES).chain(conditions), report);
    for row in string_rows.iter().filter(|row| row.value.text.is_empty()) {
        report.add(row.fault("text", "missing-text", "the text is blank"));
    }
    require_named(string_rows, &tables.elements, "name", |row| Some(&row.name), report);
    require_named(string_rows, &tables.weapons, "name", |row| Some(&row.name), report);
    require_named(string_rows, &tables.monsters, "name", |row| Some(&row.name), report);
    require_named(string_rows, &tables.bosses, "name", |row| Some(&row.name), report);
    require_named(string_rows, &tables.items, "name", |row| Some(&row.name), report);
    require_named(string_rows, &tables.locks, "name", |row| Some(&row.name), report);
    require_named(string_rows, &tables.stages, "name", |row| Some(&row.name), report);
    tables.wilds.iter().for_each(|raw| wilds::check_text(raw, string_rows, report));
}

/// Reports each of `texts` that is missing, or lacks one of its `{name}`s.
pub(in crate::rules) fn require(
    string_rows: &[Row<StringRow>],
    texts: impl Iterator<Item = (&'static str, &'static [&'static str])>,
    report: &mut Report,
) {
    for (id, names) in texts {
        let Some(row) = string_rows.iter().find(|row| row.value.string_id == id) else {
            report.add(Diagnostic::error("missing-text", format!("StringTable has no row `{id}`")));
            continue;
        };
        for name in names.iter().filter(|name| !row.value.text.contains(&format!("{{{name}}}"))) {
            report.add(row.fault("text", "missing-text", format!("the text needs `{{{name}}}`")));
        }
    }
}

/// Reports each text that `field` of `rows` names, and that is missing.
pub(in crate::rules) fn require_named<T>(
    string_rows: &[Row<StringRow>],
    rows: &[Row<T>],
    field: &str,
    text: fn(&T) -> Option<&String>,
    report: &mut Report,
) {
    for (row, id) in rows.iter().filter_map(|row| Some((row, text(&row.value)?))) {
        if values(string_rows).all(|row| row.string_id != *id) {
            report.add(row.fault(field, "missing-text", format!("StringTable has no row `{id}`")));
        }
    }
}
