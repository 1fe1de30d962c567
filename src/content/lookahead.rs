//! Following a level's exit to the levels after it, so that a fault there is found before play.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{LoadedLevel, campaign};
use crate::Error;
use crate::level::stage::Heading;
use crate::platform::files;
use crate::source::Diagnostic;

/// It remembers what it has seen, so that checking every level of a long chain loads each once.
#[derive(Default)]
pub(crate) struct Lookahead {
    /// For each file, the first fault in it or in the levels after it.
    faults: HashMap<PathBuf, Option<String>>,
    stages: HashMap<PathBuf, Vec<(PathBuf, Heading)>>,
}

impl Lookahead {
    /// Says why play would fail at an exit. For a scene, which names what follows it, that is an
    /// error. A stage only has neighbours, which may be drafts, so there it is a warning.
    pub(crate) fn check(&mut self, level: &LoadedLevel) -> Option<Diagnostic> {
        let message = format!("play would fail at an exit: {}", self.first_fault(level)?);
        Some(match &level.level.next {
            Some((_, place)) => Diagnostic::error("bad-next", message).at(place.clone(), ""),
            None => Diagnostic::warning("bad-next", message),
        })
    }

    fn first_fault(&mut self, level: &LoadedLevel) -> Option<String> {
        let (mut current, mut chain) = (level.clone(), Vec::new());
        let fault = loop {
            let path = match self.next_path(&current) {
                Ok(Some(path)) => path,
                Ok(None) => break None,
                Err(error) => break Some(describe(&error)),
            };
            let key = files::canonical(&path).unwrap_or_else(|| path.clone());
            if let Some(known) = self.faults.get(&key) {
                break known.clone();
            }
            // It counts as sound for now, which ends a chain that comes round to it again.
            self.faults.insert(key.clone(), None);
            chain.push(key);
            match LoadedLevel::from_file(&path, level.options.clone()) {
                Ok(next) => current = next,
                Err(error) => break Some(format!("in {}, {}", path.display(), describe(&error))),
            }
        };
        self.faults.extend(chain.into_iter().map(|key| (key, fault.clone())));
        fault
    }

    fn next_path(&mut self, current: &LoadedLevel) -> Result<Option<PathBuf>, Error> {
        let Some(path) = &current.path else { return Ok(None) };
        let Some(number) = current.level.number else {
            return campaign::find_next_scene(&current.level, path).map_err(Error::file);
        };
        let folder = path.parent().unwrap_or(Path::new(""));
        if !self.stages.contains_key(folder) {
            self.stages.insert(folder.to_owned(), campaign::stages_in(folder)?);
        }
        campaign::stage_file(number.saturating_add(1), &self.stages[folder])
    }
}

fn describe(error: &Error) -> String {
    let describe = |first: &&Diagnostic| match first.place() {
        Some(place) => {
            let line = || format!("line {}", place.line_and_column().0);
            format!("{} ({})", first.message, place.origin().unwrap_or_else(line))
        }
        None => first.message.clone(),
    };
    error.report.diagnostics().first().map(describe).unwrap_or_default()
}
