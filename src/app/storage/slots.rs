//! The three slots that hold profiles of the Wilds.

use std::path::{Path, PathBuf};

use super::open_slot::OpenSlot;
use super::profile_file::ProfileFile;
use crate::app::save::Save;
use crate::platform::files;
use crate::platform::lock::Lock;
use crate::platform::versioned::{FileProblem, ProblemKind, VersionedFile};

pub(in crate::app) const SLOT_COUNT: usize = 3;

/// What a slot holds. `T` is as much of a profile as is wanted.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) enum Slot<T> {
    Empty,
    Used(T),
    Unusable(ProblemKind),
    /// Another running copy of the game is playing it.
    Busy,
}

impl<T> Slot<T> {
    pub(in crate::app) fn and_then<U>(self, convert: impl FnOnce(T) -> Slot<U>) -> Slot<U> {
        match self {
            Self::Empty => Slot::Empty,
            Self::Used(profile) => convert(profile),
            Self::Unusable(kind) => Slot::Unusable(kind),
            Self::Busy => Slot::Busy,
        }
    }
}

/// The files of one slot.
pub(super) struct SlotFiles {
    profile: VersionedFile<ProfileFile>,
    lock: PathBuf,
}

impl SlotFiles {
    /// Slots count from 0, and their files from 1.
    pub(super) fn in_folder(folder: &Path, slot: usize) -> Self {
        let profile = VersionedFile::at(folder.join(format!("profile-{}.json", slot + 1)));
        Self { profile, lock: folder.join(format!(".profile-{}.lock", slot + 1)) }
    }

    pub(super) fn exist(&self) -> bool {
        files::exists(self.profile.path())
    }

    pub(super) fn look(&self, problems: &mut Vec<FileProblem>) -> Slot<Save> {
        if Lock::is_taken(&self.lock) { Slot::Busy } else { self.read(problems) }
    }

    fn read(&self, problems: &mut Vec<FileProblem>) -> Slot<Save> {
        match self.profile.read() {
            Ok(file) => file.map_or(Slot::Empty, |file| Slot::Used(file.save)),
            Err(problem) => {
                let kind = problem.kind;
                problems.push(*problem);
                Slot::Unusable(kind)
            }
        }
    }

    /// Returns what the slot now holds, and a claim on it if it is empty or can be played.
    pub(super) fn open(self, problems: &mut Vec<FileProblem>) -> (Slot<Save>, Option<OpenSlot>) {
        let Some(lock) = Lock::take(&self.lock) else { return (Slot::Busy, None) };
        let contents = self.read(problems);
        let claim = match &contents {
            Slot::Empty => Some(OpenSlot::new(self.profile, lock, None)),
            Slot::Used(save) => Some(OpenSlot::new(self.profile, lock, Some(save))),
            Slot::Unusable(_) | Slot::Busy => None,
        };
        (contents, claim)
    }

    /// Empties the slot by renaming its file, unless another game is playing it.
    pub(super) fn erase(self) -> Option<FileProblem> {
        let _lock = Lock::take(&self.lock).filter(|_| self.exist())?;
        Some(self.profile.keep_as("erased").unwrap_or_else(|problem| *problem))
    }
}
