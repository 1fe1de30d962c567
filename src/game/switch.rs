//! Which of a stage's tags have been switched on. Every switch with a tag toggles it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::level::Tag;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Switches(BTreeSet<usize>);

impl Switches {
    pub(crate) fn is_on(&self, tag: Tag) -> bool {
        self.0.contains(&tag.index())
    }

    pub(super) fn toggle(&mut self, tag: Tag) {
        if !self.0.remove(&tag.index()) {
            self.0.insert(tag.index());
        }
    }
}
