//! What the menus say of the slots that hold profiles of the Wilds.

use super::pages::{clock_time, difficulty_text};
use crate::app::storage::Slot;
use crate::platform::versioned::ProblemKind;
use crate::rules::Difficulty;
use crate::rules::text::{Strings, UiText};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) struct ProfileSummary {
    /// The name and the level of each companion.
    pub(in crate::app) party: Vec<(String, u32)>,
    /// How many forms are recorded, and how many there are.
    pub(in crate::app) codex: (u32, u32),
    pub(in crate::app) ticks: u64,
    pub(in crate::app) difficulty: Difficulty,
}

pub(super) fn name(slot: usize, strings: &Strings) -> String {
    strings.fill(UiText::SlotName.id(), &[("number", &(slot + 1).to_string())])
}

impl Slot<ProfileSummary> {
    /// A few words for the slot's row.
    pub(super) fn brief(&self, strings: &Strings) -> String {
        let id = match self {
            Self::Used(ProfileSummary { party, codex: (recorded, total), ticks, .. }) => {
                let party = party.first().map(|(name, _)| format!("{name} · ")).unwrap_or_default();
                return format!("{party}{recorded} / {total} · {}", clock_time(*ticks));
            }
            Self::Empty => UiText::SlotEmpty,
            Self::Busy => UiText::SlotBusy,
            Self::Unusable(ProblemKind::Newer) => UiText::SlotNewer,
            Self::Unusable(ProblemKind::Unreadable) => UiText::SlotUnreadable,
            Self::Unusable(_) => UiText::SlotDamaged,
        };
        strings.text(id).to_owned()
    }

    pub(super) fn facts(&self, strings: &Strings) -> Vec<(String, String)> {
        let Self::Used(profile) = self else { return Vec::new() };
        let party = profile.party.iter().map(|(name, level)| {
            (name.clone(), strings.fill(UiText::SlotLevel.id(), &[("level", &level.to_string())]))
        });
        let (recorded, total) = profile.codex;
        let others = [
            (UiText::SlotCodex, format!("{recorded} / {total}")),
            (UiText::TallyTime, clock_time(profile.ticks)),
            (UiText::SlotDifficulty, strings.text(difficulty_text(profile.difficulty)).to_owned()),
        ];
        party.chain(others.map(|(id, figure)| (strings.text(id).to_owned(), figure))).collect()
    }
}
