//! The settings and the save: what one run has read, and will write.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::save::Save;
use super::settings::Settings;
use crate::Error;
use crate::platform::folders::StorageDirs;
use crate::platform::versioned::{FileProblem, Format, Json, ProblemKind, VersionedFile};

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
