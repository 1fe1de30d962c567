//! The one way to keep a file between runs. A file that cannot be used is never overwritten.

mod format;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::files;
use super::output::{OutputFile, cannot_write};
use crate::Error;
use crate::source::{Diagnostic, Report, Severity, Source, describe_io_error, unreadable};
pub(crate) use format::{Format, Json, Refusal, Toml, parse};

const MAX_MIB: u64 = 64;

/// Something that the user should know about a file.
#[derive(Debug)]
pub(crate) struct FileProblem {
    pub(crate) kind: ProblemKind,
    /// The file's name without its folder, which is short enough for the screen.
    pub(crate) name: String,
    pub(crate) warning: Diagnostic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProblemKind {
    Damaged,
    /// The file is damaged, but what matters most in it could be used.
    Salvaged,
    /// A damaged file was renamed to make way for a new one.
    SetAside,
    /// A file was renamed in place of being erased or written over.
    Kept,
    Newer,
    Unreadable,
    Unwritable,
}

impl FileProblem {
    fn new(kind: ProblemKind, path: &Path, mut warning: Diagnostic) -> Box<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        warning.severity = Severity::Warning;
        Box::new(Self { kind, name, warning })
    }

    /// For a command that cannot do without the file.
    pub(crate) fn to_error(&self) -> Error {
        let mut fault = self.warning.clone();
        fault.severity = Severity::Error;
        Error::file(fault)
    }
}

pub(crate) struct VersionedFile<T> {
    path: PathBuf,
    /// The file parses, but its user has found it unusable all the same.
    is_rejected: bool,
    format: PhantomData<T>,
}

impl<T: Format + Serialize> VersionedFile<T> {
    pub(crate) fn at(path: PathBuf) -> Self {
        Self { path, is_rejected: false, format: PhantomData }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Returns `None` if there is no file yet.
    pub(crate) fn read(&self) -> Result<Option<T>, Box<FileProblem>> {
        self.source()?.map(|source| self.parse(&source)).transpose()
    }

    fn source(&self) -> Result<Option<Arc<Source>>, Box<FileProblem>> {
        let is_absent = |cause: &io::Error| {
            matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
        };
        let bytes = match files::read(&self.path, MAX_MIB) {
            Ok(bytes) => bytes,
            Err(cause) if is_absent(&cause) => return Ok(None),
            Err(cause) => {
                let warning = unreadable(&self.path, &describe_io_error(&cause));
                return Err(FileProblem::new(ProblemKind::Unreadable, &self.path, warning));
            }
        };
        let Some(source) = Source::decode(&self.path, bytes, &mut Report::default()) else {
            return Err(self.damaged(|warning| warning.note("it is binary data, not text")));
        };
        Ok(Some(source))
    }

    fn parse(&self, source: &Arc<Source>) -> Result<T, Box<FileProblem>> {
        parse(source).map_err(|refusal| match refusal {
            Refusal::Damaged { cause, place: Some(place) } => {
                self.damaged(|warning| warning.at(place, cause))
            }
            Refusal::Damaged { cause, place: None } => self.damaged(|warning| warning.note(cause)),
            Refusal::Newer { version } => {
                let message = format!("{} is from a newer cub3d", self.path.display());
                let warning = Diagnostic::warning("newer-file", message)
                    .note(format!("its version is {version}, and this one reads {}", T::VERSION))
                    .help("it stays as it is, so nothing is stored until you move it or upgrade");
                FileProblem::new(ProblemKind::Newer, &self.path, warning)
            }
        })
    }

    /// From now on the file that is there counts as damaged.
    pub(crate) fn reject(&mut self, cause: &Error) -> Box<FileProblem> {
        self.is_rejected = true;
        self.damaged(|warning| warning.note(summary(cause)))
    }

    /// Like [`Self::reject`], for a file of which a part is used.
    pub(crate) fn salvage(&mut self, cause: &Error) -> Box<FileProblem> {
        self.is_rejected = true;
        let message = format!("{} is damaged, and only a part of it is used", self.path.display());
        let warning = Diagnostic::warning("damaged-file", message).note(summary(cause));
        FileProblem::new(ProblemKind::Salvaged, &self.path, warning)
    }

    /// Renames the file, with `reason` in its new name, and returns a notice of where it is.
    pub(crate) fn keep_as(&self, reason: &str) -> Result<FileProblem, Box<FileProblem>> {
        let kept = set_aside(&self.path, reason)
            .map_err(|cause| self.unwritable(&cannot_write(&self.path, &cause)))?;
        let message = format!("{} is kept as {}", self.path.display(), kept.display());
        Ok(*FileProblem::new(ProblemKind::Kept, &kept, Diagnostic::warning("kept-file", message)))
    }

    /// Returns whatever the user should know, such as that nothing was written.
    pub(crate) fn write(&mut self, contents: &T) -> Vec<FileProblem> {
        // The file is read afresh, since another game or an editor may have written it meanwhile.
        let is_in_the_way = match self.read() {
            Ok(old) => old.is_some() && self.is_rejected,
            Err(problem) if problem.kind == ProblemKind::Damaged => true,
            Err(problem) => return vec![*problem],
        };
        self.write_text(is_in_the_way, format::print(contents))
    }

    /// Makes a `change` to what the file holds now. If the `edit` of its text has the same effect,
    /// that is what is written, and so its comments stay. A file that cannot be used is left alone.
    pub(crate) fn amend(
        &mut self,
        change: impl FnOnce(T) -> T,
        edit: impl FnOnce(&str) -> String,
    ) -> Vec<FileProblem>
    where
        T: Default + PartialEq,
    {
        let Ok(source) = self.source() else { return Vec::new() };
        let Some(source) = source else { return self.write(&change(T::default())) };
        let Ok(wanted) = self.parse(&source).map(change) else { return Vec::new() };
        let edited = edit(source.whole().text);
        match parse::<T>(&Source::new(&self.path, &*edited)) {
            Ok(contents) if contents == wanted => self.write_text(false, Ok(edited)),
            _ => self.write(&wanted),
        }
    }

    fn write_text(&mut self, is_in_the_way: bool, text: io::Result<String>) -> Vec<FileProblem> {
        let mut problems = Vec::new();
        let outcome = self.clear_the_way(is_in_the_way, &mut problems);
        let outcome = outcome.map_err(|cause| cannot_write(&self.path, &cause)).and_then(|()| {
            let file = OutputFile::check_replacement(&self.path)?.durable();
            file.write(|writer| writer.write_all(text?.as_bytes()))
        });
        problems.extend(outcome.err().map(|error| *self.unwritable(&error)));
        problems
    }

    fn unwritable(&self, error: &Error) -> Box<FileProblem> {
        let warning = Diagnostic::warning("unwritable-file", summary(error));
        FileProblem::new(ProblemKind::Unwritable, &self.path, warning)
    }

    fn damaged(&self, explain: impl FnOnce(Diagnostic) -> Diagnostic) -> Box<FileProblem> {
        let message = format!("{} is damaged, and is not used", self.path.display());
        let warning = explain(Diagnostic::warning("damaged-file", message))
            .help("mend it or remove it; it is never written over");
        FileProblem::new(ProblemKind::Damaged, &self.path, warning)
    }

    fn clear_the_way(
        &mut self,
        is_damaged: bool,
        problems: &mut Vec<FileProblem>,
    ) -> io::Result<()> {
        self.path.parent().map(fs::create_dir_all).transpose()?;
        if is_damaged {
            let kept = set_aside(&self.path, "damaged")?;
            let message = format!("the damaged file is kept as {}", kept.display());
            let warning = Diagnostic::warning("damaged-file", message);
            problems.push(*FileProblem::new(ProblemKind::SetAside, &kept, warning));
        }
        self.is_rejected = false;
        Ok(())
    }
}

/// Renames `save.json` to `save.REASON-1.json`, or the first such name that is free.
fn set_aside(path: &Path, reason: &str) -> io::Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let mut number = 0;
    loop {
        number += 1;
        let kept = path.with_extension(format!("{reason}-{number}.{extension}"));
        // The name is claimed first, so that two games cannot choose the same one.
        match File::create_new(&kept).map(drop) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
            claimed => return claimed.and_then(|()| fs::rename(path, &kept)).map(|()| kept),
        }
    }
}

pub(crate) fn summary(error: &Error) -> String {
    error.report.diagnostics().first().map(|first| first.message.clone()).unwrap_or_default()
}
