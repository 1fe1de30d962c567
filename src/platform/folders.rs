//! Listing and making folders, and finding the user's own.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use directories::ProjectDirs;
use walkdir::WalkDir;

use super::archives::locate;
use super::output::cannot_write;
use crate::Error;

/// Where this system keeps a user's files for this program.
pub(crate) struct StorageDirs {
    pub(crate) config: PathBuf,
    pub(crate) data: PathBuf,
}

impl StorageDirs {
    /// `None` for a user without a home folder.
    pub(crate) fn of_user() -> Option<Self> {
        let folders = ProjectDirs::from("", "", "cub3d")?;
        Some(Self { config: folders.config_dir().into(), data: folders.data_dir().into() })
    }
}

pub(crate) fn current() -> Option<PathBuf> {
    std::env::current_dir().ok()
}

/// The names directly in a folder, in no particular order.
pub(crate) fn list(folder: &Path) -> io::Result<impl Iterator<Item = OsString> + use<>> {
    let names = match locate(folder) {
        Some(entry) if !entry.is_folder() => return Err(io::ErrorKind::NotFound.into()),
        Some(entry) => {
            Vec::from_iter(entry.children().filter_map(|it| Some(it.file_name()?.into())))
        }
        None => fs::read_dir(folder)?.flatten().map(|entry| entry.file_name()).collect(),
    };
    Ok(names.into_iter())
}

/// The files at or under `root`, on disk or in a mounted zip, in order of name. It follows links.
pub(crate) fn files_under(root: &Path, is_skipped: fn(&Path) -> bool) -> io::Result<Vec<PathBuf>> {
    if let Some(entry) = locate(root) {
        let is_kept = |path: &&Path| !path.ancestors().any(is_skipped);
        return Ok(entry.descendants().filter(is_kept).map(|it| root.join(it)).collect());
    }
    let mut found = Vec::new();
    let entries = walk(root).follow_links(true).into_iter();
    for entry in entries.filter_entry(|it| it.depth() == 0 || !is_skipped(it.path())) {
        match entry {
            Ok(entry) => found.extend((!entry.file_type().is_dir()).then(|| entry.into_path())),
            // An editor's lock is a broken link, which fails before it can be filtered.
            Err(error) if error.path().is_some_and(is_skipped) => {}
            Err(error) => return Err(io::Error::other(error.to_string())),
        }
    }
    Ok(found)
}

/// `root` and all that is under it, in order of name. It follows no link below `root`, unless the
/// caller asks for that.
pub(crate) fn walk(root: &Path) -> WalkDir {
    WalkDir::new(root).sort_by_file_name()
}

/// Makes a folder whose parent exists, unless it is there already.
pub(crate) fn create(folder: &Path) -> Result<(), Error> {
    match folder.is_dir() {
        true => Ok(()),
        false => fs::create_dir(folder).map_err(|cause| cannot_write(folder, &cause)),
    }
}

/// Makes a folder and any of its parents that are missing.
pub(crate) fn create_with_parents(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, &cause))
}
