//! Writing the profile that is being played, on another thread so that no frame waits for the disk.

use super::profile_file::ProfileFile;
use crate::Error;
use crate::app::save::{Moment, Save};
use crate::platform::lock::Lock;
use crate::platform::threads::Task;
use crate::platform::versioned::{FileProblem, ProblemKind, VersionedFile};

/// One write runs at a time, so an older moment never lands on a newer one.
pub(super) struct OpenSlot {
    /// It is away while `writing` has it.
    writer: Option<Writer>,
    writing: Option<Task<(Writer, Vec<FileProblem>)>>,
    /// The latest moment that is yet to be written. Each is whole, so any before it can be skipped.
    waiting: Option<Moment>,
    _lock: Lock,
}

struct Writer {
    file: VersionedFile<ProfileFile>,
    /// The checksum of what this run last read from the file or wrote to it.
    known: Option<u64>,
}

impl OpenSlot {
    pub(super) fn new(file: VersionedFile<ProfileFile>, lock: Lock, save: Option<&Save>) -> Self {
        let writer = Writer { file, known: save.map(Save::checksum) };
        Self { writer: Some(writer), writing: None, waiting: None, _lock: lock }
    }

    /// Has the file kept as a damaged one, when it is next written.
    pub(super) fn salvage(&mut self, cause: &Error) -> Option<FileProblem> {
        self.writer.as_mut().map(|writer| *writer.file.salvage(cause))
    }

    pub(super) fn queue(&mut self, moment: Moment) {
        self.waiting = Some(moment);
    }

    /// Starts on what is queued, unless a write is still running. Returns the problems of one that
    /// has ended.
    pub(super) fn poll(&mut self) -> Vec<FileProblem> {
        let has_ended = self.writing.as_ref().is_some_and(Task::is_finished);
        let problems = if has_ended { self.join() } else { Vec::new() };
        if self.writing.is_none()
            && let Some(moment) = self.waiting.take()
            && let Some(mut writer) = self.writer.take()
        {
            self.writing = Some(Task::spawn(move || {
                let problems = writer.write(moment.into());
                (writer, problems)
            }));
        }
        problems
    }

    /// Returns once all that was queued is on the disk.
    pub(super) fn flush(&mut self) -> Vec<FileProblem> {
        [self.join(), self.poll(), self.join()].into_iter().flatten().collect()
    }

    fn join(&mut self) -> Vec<FileProblem> {
        let Some((writer, problems)) = self.writing.take().map(Task::join) else {
            return Vec::new();
        };
        self.writer = Some(writer);
        problems
    }
}

impl Writer {
    fn write(&mut self, save: Save) -> Vec<FileProblem> {
        let mut problems = Vec::new();
        // A lock does not reach a game on another machine that shares the folder.
        if let Ok(Some(found)) = self.file.read()
            && Some(found.save.checksum()) != self.known
        {
            match self.file.keep_as("other") {
                Ok(notice) => problems.push(notice),
                Err(problem) => return vec![*problem],
            }
        }
        let checksum = save.checksum();
        let outcome = self.file.write(&ProfileFile::of(save));
        if outcome.iter().all(|problem| problem.kind == ProblemKind::SetAside) {
            self.known = Some(checksum);
        }
        problems.extend(outcome);
        problems
    }
}
