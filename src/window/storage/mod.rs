//! The settings and the save, as versioned files. One that cannot be used is never overwritten.

mod formats;
mod keeper;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::Error;
use crate::output::{OutputFile, cannot_write};
use crate::rules::text::Phrase;
use crate::source::{Diagnostic, Report, Source, describe_io_error, open_regular_file};
use formats::Format;
use formats::SaveFile;
pub(super) use keeper::Keeper;

const LARGEST_MIB: u64 = 64;

/// Something to tell the player, in a line on screen and at length in the terminal.
#[derive(Debug)]
pub(super) struct Trouble {
    pub(super) phrase: Phrase,
    /// For the phrase's `{file}`.
    pub(super) file: String,
    pub(super) warning: Diagnostic,
}

impl Trouble {
    fn new(phrase: Phrase, path: &Path, warning: Diagnostic) -> Box<Self> {
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Box::new(Self { phrase, file, warning })
    }
}

/// Where one kind of file is kept.
pub(super) struct Shelf<T> {
    path: PathBuf,
    /// What is there reads well enough, but the game could not go on from it.
    is_rejected: bool,
    format: PhantomData<T>,
}

impl<T: Format> Shelf<T> {
    /// In the platform's folder. There is none for a user without a home.
    pub(super) fn usual() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "cub3d")?;
        Some(Self::at(T::path_in(&folders)))
    }

    pub(super) fn at(path: PathBuf) -> Self {
        Self { path, is_rejected: false, format: PhantomData }
    }

    /// `None` if there is no file yet.
    fn read(&self) -> Result<Option<T>, Box<Trouble>> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }

        let Some(bytes) = self.bytes()? else { return Ok(None) };
        let Some(source) = Source::decode(&self.path, bytes, &mut Report::default()) else {
            return Err(self.damaged(|warning| warning.note("it is binary data, not text")));
        };
        let whole = source.whole();
        let misread = |(offset, cause): (usize, String)| {
            let start = (0..=offset).rfind(|&at| whole.text.is_char_boundary(at)).unwrap_or(0);
            self.damaged(|warning| warning.at(whole.slice(start..start), cause))
        };
        let Header { version } = T::parse(whole.text).map_err(misread)?;
        if version > T::VERSION.into() {
            let message = format!("{} is from a newer cub3d", self.path.display());
            let warning = Diagnostic::warning("newer-file", message)
                .note(format!("its version is {version}, and this one reads {}", T::VERSION))
                .help("it stays as it is, so nothing is stored until you move it or upgrade");
            return Err(Trouble::new(Phrase::TroubleNewer, &self.path, warning));
        }
        T::parse(whole.text).map(Some).map_err(misread)
    }

    fn bytes(&self) -> Result<Option<Vec<u8>>, Box<Trouble>> {
        let mut bytes = Vec::new();
        let read = open_regular_file(&self.path, LARGEST_MIB)
            .and_then(|(file, _)| file.take(LARGEST_MIB << 20).read_to_end(&mut bytes));
        match read {
            Ok(_) => Ok(Some(bytes)),
            Err(cause)
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(cause) => {
                let (path, cause) = (self.path.display(), describe_io_error(&cause));
                let warning =
                    Diagnostic::warning("unreadable-file", format!("cannot read {path}: {cause}"));
                Err(Trouble::new(Phrase::TroubleUnreadable, &self.path, warning))
            }
        }
    }

    fn damaged(&self, explain: impl FnOnce(Diagnostic) -> Diagnostic) -> Box<Trouble> {
        let message = format!("{} is damaged, and is not used", self.path.display());
        let warning = explain(Diagnostic::warning("damaged-file", message))
            .help("mend it, or else it is kept under another name when a new one is written");
        Trouble::new(Phrase::TroubleDamaged, &self.path, warning)
    }

    /// From now on the file that is there counts as damaged.
    fn reject(&mut self, cause: &Error) -> Box<Trouble> {
        self.is_rejected = true;
        self.damaged(|warning| warning.note(summary(cause)))
    }

    /// Returns whatever the player should know, such as that nothing was written.
    fn write(&mut self, contents: &T) -> Vec<Trouble> {
        // Looked at afresh, since another game or an editor may have written it meanwhile.
        let is_in_the_way = match self.read() {
            Ok(old) => old.is_some() && self.is_rejected,
            Err(trouble) if trouble.phrase == Phrase::TroubleDamaged => true,
            Err(trouble) => return vec![*trouble],
        };
        let mut troubles = Vec::new();
        let outcome = self.clear_the_way(is_in_the_way, &mut troubles);
        let outcome = outcome.map_err(|cause| cannot_write(&self.path, &cause)).and_then(|()| {
            let file = OutputFile::check(&self.path)?.durable();
            file.write(|writer| writer.write_all(contents.print()?.as_bytes()))
        });
        if let Err(error) = outcome {
            let warning = Diagnostic::warning("unwritable-file", summary(&error));
            troubles.push(*Trouble::new(Phrase::TroubleUnwritable, &self.path, warning));
        }
        troubles
    }

    fn clear_the_way(&mut self, is_damaged: bool, troubles: &mut Vec<Trouble>) -> io::Result<()> {
        self.path.parent().map(fs::create_dir_all).transpose()?;
        if is_damaged {
            let kept = set_aside(&self.path)?;
            let message = format!("the damaged file is kept as {}", kept.display());
            let warning = Diagnostic::warning("damaged-file", message);
            troubles.push(*Trouble::new(Phrase::TroubleSetAside, &kept, warning));
        }
        self.is_rejected = false;
        Ok(())
    }
}

/// Renames `save.json` to `save.damaged-1.json`, or the first such name that is free.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let mut number = 0;
    loop {
        number += 1;
        let kept = path.with_extension(format!("damaged-{number}.{extension}"));
        // The name is claimed first, so that two games cannot choose the same one.
        match File::create_new(&kept).map(drop) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
            claimed => return claimed.and_then(|()| fs::rename(path, &kept)).map(|()| kept),
        }
    }
}

fn summary(error: &Error) -> String {
    error.report.diagnostics().first().map(|first| first.message.clone()).unwrap_or_default()
}
