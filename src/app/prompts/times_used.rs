//! How often the player has used each kind of thing, as the settings file keeps it.

use serde::{Deserialize, Serialize};

use crate::game::Usable;

/// A kind of thing is learnt after this many uses, and counting then stops.
const ENOUGH: u32 = 3;
const HEADER: &str = "[times_used]";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::app) struct TimesUsed {
    door: u32,
    secret: u32,
    switch: u32,
    lift: u32,
    /// These are for the hints of the Wilds, and a file has them only once they count.
    #[serde(skip_serializing_if = "is_zero")]
    pub(super) bind: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub(super) send: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub(super) journal: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub(super) camp: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub(super) growth: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl TimesUsed {
    /// A station has no count, since its prompt always shows.
    fn of(&mut self, kind: Usable) -> Option<&mut u32> {
        Some(match kind {
            Usable::Door => &mut self.door,
            Usable::Secret => &mut self.secret,
            Usable::Switch => &mut self.switch,
            Usable::Lift => &mut self.lift,
            Usable::Station(_) => return None,
        })
    }

    pub(super) fn is_learnt(mut self, kind: Usable) -> bool {
        self.of(kind).is_some_and(|count| *count >= ENOUGH)
    }

    pub(super) fn add(&mut self, kind: Usable) {
        self.of(kind).into_iter().for_each(|count| Self::raise(count, true));
    }

    pub(super) fn raise(count: &mut u32, is_used: bool) {
        *count += u32::from(is_used && *count < ENOUGH);
    }

    pub(in crate::app) fn add_journal(&mut self) {
        Self::raise(&mut self.journal, true);
    }

    pub(in crate::app) fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// The text of a settings file with these counts at its end, in place of any that it had.
    pub(in crate::app) fn put_into(self, text: &str) -> String {
        let mut is_in_table = false;
        let is_kept = |line: &&str| {
            let line = line.trim_start();
            if line.starts_with('[') {
                is_in_table = line.starts_with(HEADER);
            }
            !is_in_table || line.starts_with('#')
        };
        let kept: String = text.split_inclusive('\n').filter(is_kept).collect();
        let counts = toml::to_string(&self).unwrap_or_default();
        format!("{}\n\n{HEADER}\n{counts}", kept.trim_end())
    }
}
