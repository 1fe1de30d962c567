//! The ids that a level may use, and the player's abilities. They
//! come from the game's tables, of which this knows nothing.

use std::sync::Arc;

use super::options::MAX_SPRITE_SIZE;
use super::theme::Theme;
use super::values::{decimal, keyword, single_word};
use super::{Agility, SpawnKind, Spawned};
use crate::source::{Diagnostic, Piece, Severity, unknown_word};

/// An id, as the tables spell it.
pub(crate) type Name = Arc<str>;

#[derive(Clone, Debug)]
pub(crate) struct Vocabulary {
    pub(crate) themes: Vec<Theme>,
    /// The defaults of each stage, from stage 1 on. There is at least one.
    pub(crate) stages: Vec<StageDefaults>,
    pub(crate) spawns: Vec<(Name, Spawned)>,
    /// Each lock, with the keys that it needs.
    pub(crate) locks: Vec<(Name, Vec<Name>)>,
    pub(crate) tracks: Vec<Name>,
    pub(crate) agility: Agility,
    /// Whether the tables are the Wilds', which have a camp as stage 0, and stations.
    pub(crate) has_camp: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct StageDefaults {
    pub(crate) theme: Theme,
    /// What a `KEY` room holds, and the exit then needs.
    pub(crate) key: Name,
}

impl Vocabulary {
    /// The defaults for a stage's number. Numbers past the last stage wrap round to the first,
    /// and the camp has the first's.
    pub(super) fn stage(&self, number: Option<u32>) -> &StageDefaults {
        &self.stages[number.unwrap_or(1).saturating_sub(1) as usize % self.stages.len()]
    }

    /// Finds a theme by its region's id or number.
    pub(super) fn theme(&self, value: Piece) -> Result<Theme, Diagnostic> {
        let is_named = |&(number, theme): &(u32, &Theme)| {
            theme.region.eq_ignore_ascii_case(value.text) || value.text.parse() == Ok(number)
        };
        let found = (1..).zip(&self.themes).find(is_named).map(|(_, theme)| theme.clone());
        found.ok_or_else(|| {
            as_warning(unknown_word(
                "region",
                value,
                self.themes.iter().map(|theme| &*theme.region),
            ))
        })
    }

    /// Finds the thing that `value` names, which must be of one of `kinds`.
    pub(super) fn spawned(
        &self,
        value: Piece,
        what: &str,
        kinds: &[SpawnKind],
    ) -> Result<Spawned, Diagnostic> {
        let known = self.spawns.iter().filter(|(_, spawned)| kinds.contains(&spawned.kind));
        find(value, what, known, |(name, _)| name).map(|(_, spawned)| spawned.clone())
    }

    /// Finds the monster that `ID [size=S]` names.
    pub(super) fn monster(&self, value: Piece) -> Result<Spawned, Diagnostic> {
        let (id, last) = value.last_word();
        let Some((name, size)) = last.split_once('=').filter(|_| !id.is_empty()) else {
            return self.spawned(value, "monster", &[SpawnKind::Monster]);
        };
        keyword(name, "option", &[("size", ())])?;
        let size = decimal(size, "size", 0.05..=MAX_SPRITE_SIZE)?;
        let monster = self.spawned(id, "monster", &[SpawnKind::Monster])?;
        Ok(Spawned { build: monster.build.map(|build| build.resized(size)), ..monster })
    }

    pub(super) fn lock(&self, value: Piece) -> Result<Name, Diagnostic> {
        find(value, "key", self.locks.iter(), |(name, _)| name).map(|(name, _)| name.clone())
    }

    pub(super) fn keys_for(&self, lock: &Name) -> &[Name] {
        self.locks.iter().find(|(name, _)| name == lock).map_or(&[], |(_, keys)| keys)
    }

    /// Finds a music track. An unknown one is only a warning, since a level plays without it.
    pub(super) fn track(&self, value: Piece) -> Result<Name, Diagnostic> {
        find(value, "track", self.tracks.iter(), |name| name).cloned().map_err(as_warning)
    }
}

fn find<'a, T>(
    value: Piece,
    what: &str,
    known: impl Iterator<Item = &'a T> + Clone,
    name: fn(&T) -> &Name,
) -> Result<&'a T, Diagnostic> {
    let id = single_word(value, &format!("{what}'s id"))?;
    let found = known.clone().find(|each| name(each).eq_ignore_ascii_case(id));
    found.ok_or_else(|| unknown_word(what, value, known.map(|each| &**name(each))))
}

pub(super) fn as_warning(mut fault: Diagnostic) -> Diagnostic {
    fault.severity = Severity::Warning;
    fault
}
