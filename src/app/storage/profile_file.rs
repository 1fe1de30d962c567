//! A profile of the Wilds, as its file holds it.

use serde::{Deserialize, Serialize};

use crate::app::save::Save;
use crate::platform::versioned::{Format, Json, summary};

#[derive(Serialize, Deserialize)]
pub(super) struct ProfileFile {
    version: u32,
    /// The hash of what outlasts a stage, which can then be trusted when the rest cannot.
    lasting_checksum: u64,
    pub(super) save: Save,
}

impl ProfileFile {
    pub(super) fn of(save: Save) -> Self {
        Self { version: Self::VERSION, lasting_checksum: save.lasting_checksum(), save }
    }
}

impl Format for ProfileFile {
    type Syntax = Json;
    const VERSION: u32 = 1;

    fn validate(&self) -> Result<(), String> {
        if self.lasting_checksum != self.save.lasting_checksum() {
            return Err("its checksum is wrong".to_owned());
        }
        self.save.lasting().map(drop).map_err(|cause| summary(&cause))
    }
}
