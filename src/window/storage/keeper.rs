//! What one run has read and will write.

use super::{SaveFile, Shelf, Trouble};
use crate::Error;
use crate::playthrough::Save;
use crate::rules::text::Phrase;
use crate::source::Severity;
use crate::window::settings::Settings;

/// Without a shelf it reads and writes nothing, but still remembers for this run.
#[derive(Default)]
pub(in crate::window) struct Keeper {
    settings_shelf: Option<Shelf<Settings>>,
    save_shelf: Option<Shelf<SaveFile>>,
    pub(in crate::window) settings: Settings,
    pub(in crate::window) save: Option<Save>,
    /// Those that the player has yet to be told.
    pub(in crate::window) troubles: Vec<Trouble>,
}

impl Keeper {
    pub(in crate::window) fn open(
        settings_shelf: Option<Shelf<Settings>>,
        save_shelf: Option<Shelf<SaveFile>>,
    ) -> Self {
        let settings = settings_shelf.as_ref().map_or(Ok(None), Shelf::read);
        let save = save_shelf.as_ref().map_or(Ok(None), Shelf::read);
        let mut keeper = Self { settings_shelf, save_shelf, ..Self::default() };
        keeper.settings = keeper.noting(settings).unwrap_or_default();
        keeper.save = keeper.noting(save).map(|file| file.save);
        keeper
    }

    fn noting<T>(&mut self, read: Result<Option<T>, Box<Trouble>>) -> Option<T> {
        read.map_err(|trouble| self.troubles.push(*trouble)).ok().flatten()
    }

    /// Writes only if they have changed, so that a file that was edited by hand keeps its comments.
    pub(in crate::window) fn keep_settings(&mut self, settings: &Settings) {
        if *settings != self.settings {
            let shelf = self.settings_shelf.as_mut();
            let troubles = shelf.map_or(Vec::new(), |shelf| shelf.write(settings));
            // Left as they were after a failure, so that the next call tries again.
            if troubles.iter().all(|trouble| trouble.phrase != Phrase::TroubleUnwritable) {
                self.settings.clone_from(settings);
            }
            self.troubles.extend(troubles);
        }
    }

    pub(in crate::window) fn keep_save(&mut self, save: Save) {
        let file = SaveFile::from(save);
        self.troubles.extend(self.save_shelf.iter_mut().flat_map(|shelf| shelf.write(&file)));
        self.save = Some(file.save);
    }

    /// For a file that another part of the program keeps, and that play can do without.
    pub(in crate::window) fn note_unusable(&mut self, file: &str, cause: &Error) {
        let warnings = cause.report.diagnostics().into_iter().cloned().map(|mut warning| {
            warning.severity = Severity::Warning;
            Trouble { phrase: Phrase::TroubleUnreadable, file: file.to_owned(), warning }
        });
        self.troubles.extend(warnings);
    }

    pub(in crate::window) fn reject_save(&mut self, cause: &Error) {
        self.save = None;
        self.troubles.extend(self.save_shelf.as_mut().map(|shelf| *shelf.reject(cause)));
    }
}
