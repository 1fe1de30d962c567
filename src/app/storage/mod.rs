//! The settings, the save and the profiles: what one run has read, and will write.

mod open_slot;
mod profile_file;
mod slots;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::save::{Moment, Save};
use super::settings::Settings;
use crate::Error;
use crate::platform::folders::StorageDirs;
use crate::platform::versioned::{FileProblem, Format, Json, ProblemKind, VersionedFile};
use open_slot::OpenSlot;
use slots::SlotFiles;
pub(super) use slots::{SLOT_COUNT, Slot};

#[derive(Serialize, Deserialize)]
pub(super) struct SaveFile {
    version: u32,
    save: Save,
}

impl Format for SaveFile {
    type Syntax = Json;
    const VERSION: u32 = 1;
}

/// The settings and the save, with their files. Without files it reads and writes nothing, but
/// still remembers them for this run.
#[derive(Default)]
pub(super) struct SaveStore {
    settings_file: Option<VersionedFile<Settings>>,
    save_file: Option<VersionedFile<SaveFile>>,
    profiles_folder: Option<PathBuf>,
    open_slot: Option<OpenSlot>,
    pub(super) settings: Settings,
    pub(super) save: Option<Save>,
    /// The problems with files that the player has yet to be told of.
    pub(super) problems: Vec<FileProblem>,
}

impl SaveStore {
    pub(super) fn open(folders: &StorageDirs, has_save: bool) -> Self {
        let settings_file = VersionedFile::at(folders.config.join("settings.toml"));
        let save_file = has_save.then(|| VersionedFile::at(folders.data.join("save.json")));
        let settings = settings_file.read();
        let save = save_file.as_ref().map_or(Ok(None), VersionedFile::<SaveFile>::read);
        let mut store = Self { settings_file: Some(settings_file), save_file, ..Self::default() };
        store.profiles_folder = has_save.then(|| folders.data.clone());
        store.settings = store.ok_or_report(settings).unwrap_or_default();
        store.save = store.ok_or_report(save).map(|file| file.save);
        store
    }

    /// Returns what was read, and keeps any problem with it for the player.
    pub(super) fn ok_or_report<T>(
        &mut self,
        read: Result<Option<T>, Box<FileProblem>>,
    ) -> Option<T> {
        read.map_err(|problem| self.problems.push(*problem)).ok().flatten()
    }

    /// Writes the settings only if they have changed, so that a file that was edited by hand keeps
    /// its comments.
    pub(super) fn write_settings(&mut self, settings: &Settings) {
        if *settings != self.settings {
            let used = settings.times_used;
            let problems = match &mut self.settings_file {
                None => Vec::new(),
                // Play alone changes the counts, and that must cost nobody their own edits.
                Some(file) if *settings == self.settings.clone().with_times_used(used) => {
                    file.amend(|stored| stored.with_times_used(used), |text| used.put_into(text))
                }
                Some(file) => file.write(settings),
            };
            // After a failure the old settings are remembered, so that the next call tries again.
            if problems.iter().all(|problem| problem.kind != ProblemKind::Unwritable) {
                self.settings.clone_from(settings);
            }
            self.problems.extend(problems);
        }
    }

    pub(super) fn write_save(&mut self, save: Save) {
        let contents = SaveFile { version: SaveFile::VERSION, save };
        self.problems.extend(self.save_file.iter_mut().flat_map(|file| file.write(&contents)));
        self.save = Some(contents.save);
    }

    /// Gives up a save that was read, but that the game could not go on from.
    pub(super) fn reject_save(&mut self, cause: &Error) {
        self.save = None;
        self.problems.extend(self.save_file.as_mut().map(|file| *file.reject(cause)));
    }
}

/// These methods keep the profiles of the Wilds. Without files every slot stays empty.
impl SaveStore {
    fn slot_files(&self, slot: usize) -> Option<SlotFiles> {
        Some(SlotFiles::in_folder(self.profiles_folder.as_ref()?, slot))
    }

    pub(super) fn has_profiles(&self) -> bool {
        (0..SLOT_COUNT).filter_map(|slot| self.slot_files(slot)).any(|files| files.exist())
    }

    pub(super) fn look_at_slot(&mut self, slot: usize) -> Slot<Save> {
        self.slot_files(slot).map_or(Slot::Empty, |files| files.look(&mut self.problems))
    }

    /// Returns what the slot holds now. If it is empty or can be played, it is claimed for this run.
    pub(super) fn open_slot(&mut self, slot: usize) -> Slot<Save> {
        self.close_slot();
        let Some(files) = self.slot_files(slot) else { return Slot::Empty };
        let contents;
        (contents, self.open_slot) = files.open(&mut self.problems);
        contents
    }

    /// Finishes writing the open slot, and lets other games have it.
    pub(super) fn close_slot(&mut self) {
        self.write_profile(true);
        self.open_slot = None;
    }

    pub(super) fn erase_slot(&mut self, slot: usize) {
        self.problems.extend(self.slot_files(slot).and_then(SlotFiles::erase));
    }

    pub(super) fn queue_profile(&mut self, moment: impl FnOnce() -> Moment) {
        if let Some(slot) = &mut self.open_slot {
            slot.queue(moment());
        }
    }

    /// Gets on with writing what is queued, and if it `waits` returns only once that is done.
    pub(super) fn write_profile(&mut self, waits: bool) {
        if let Some(slot) = &mut self.open_slot {
            self.problems.extend(if waits { slot.flush() } else { slot.poll() });
        }
    }

    /// Has the open slot's file kept as a damaged one, since only a part of it could be used.
    pub(super) fn salvage_profile(&mut self, cause: &Error) {
        self.problems.extend(self.open_slot.as_mut().and_then(|slot| slot.salvage(cause)));
    }
}
