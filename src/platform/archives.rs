//! Zip files that are read in place. Once one is mounted, its path is a folder to [`super::files`].
//!
//! No path leads from an archive to the disk: to the system the archive is a file, which nothing
//! is inside.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zip::ZipArchive;

use super::files;

/// The limit on an archive, and on all that it unpacks to.
pub(crate) const MAX_MIB: u64 = 1024;
pub(crate) const MAX_ENTRIES: usize = 10_000;
const MAX_DEPTH: usize = 32;

pub(super) struct Archive {
    /// The archive's path as it was given, and with no links in it.
    pub(super) roots: [PathBuf; 2],
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// Each file's index and length.
    files: BTreeMap<PathBuf, (usize, u64)>,
    folders: BTreeSet<PathBuf>,
}

/// A path inside an archive, where there need not be anything.
pub(super) struct Entry {
    pub(super) archive: Arc<Archive>,
    /// It is `None` for a path that would lead out.
    pub(super) inside: Option<PathBuf>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

static MOUNTED: Mutex<Vec<Arc<Archive>>> = Mutex::new(Vec::new());

pub(crate) fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) && !path.is_dir()
}

/// Checks the whole archive, and mounts it in place of any earlier state of the same file.
pub(crate) fn mount(path: &Path) -> io::Result<()> {
    let (mut file, length) = files::open_on_disk(path, MAX_MIB)?;
    if promised_entries(&mut file, length)? > MAX_ENTRIES {
        return Err(too_many());
    }
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    let (files, folders) = list(&mut zip)?;
    for (name, &(index, length)) in &files {
        unpack(&mut zip, index, length, &mut io::sink())
            .map_err(|cause| damaged(format!("in {}, {cause}", name.display())))?;
    }
    let roots = [path.to_owned(), fs::canonicalize(path)?];
    let mut mounted = lock(&MOUNTED);
    mounted.retain(|it| it.roots[0] != path);
    mounted.insert(0, Arc::new(Archive { roots, zip: Mutex::new(zip), files, folders }));
    Ok(())
}

/// What the archive's last record says, so that a huge directory is refused before it is read.
fn promised_entries(file: &mut File, length: u64) -> io::Result<usize> {
    const END_RECORD: &[u8] = b"PK\x05\x06";
    const LONGEST_END: u64 = 22 + u16::MAX as u64;
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(length.saturating_sub(LONGEST_END)))?;
    file.read_to_end(&mut tail)?;
    match memchr::memmem::rfind(&tail, END_RECORD).and_then(|at| tail.get(at + 10..at + 12)) {
        Some(&[low, high]) => Ok(u16::from_le_bytes([low, high]).into()),
        _ => Err(io::Error::other("it is not a zip file, or its end is missing")),
    }
}

type Listing = (BTreeMap<PathBuf, (usize, u64)>, BTreeSet<PathBuf>);

fn list(zip: &mut ZipArchive<BufReader<File>>) -> io::Result<Listing> {
    let (mut files, mut folders, mut total) = (BTreeMap::new(), BTreeSet::new(), 0_u64);
    if zip.len() > MAX_ENTRIES {
        return Err(too_many());
    }
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(damaged)?;
        // Some of Windows's tools part names with backslashes.
        let name = entry.name().map_err(damaged)?.replace('\\', "/");
        let is_inside = !entry.is_symlink() && !name.split('/').any(|part| part == "..");
        let Some(path) = normalised(Path::new(&name)).filter(|_| is_inside) else {
            return Err(io::Error::other(format!("its entry {name} leads outside it")));
        };
        total = total.saturating_add(entry.size());
        if total > MAX_MIB << 20 {
            return Err(io::Error::other(format!("it unpacks to over the limit of {MAX_MIB} MiB")));
        }
        if path.components().count() > MAX_DEPTH {
            return Err(io::Error::other(format!("its folders nest over {MAX_DEPTH} deep")));
        }
        if !name.ends_with('/') {
            folders.extend(path.ancestors().skip(1).map(Path::to_owned));
            files.insert(path, (index, entry.size()));
        }
    }
    folders.insert(PathBuf::new());
    Ok((files, folders))
}

/// Unpacks no more than the length that the directory gave, and checks the checksum.
fn unpack(
    zip: &mut ZipArchive<BufReader<File>>,
    index: usize,
    length: u64,
    to: &mut impl io::Write,
) -> io::Result<()> {
    match io::copy(&mut zip.by_index(index)?.take(length + 1), to)? == length {
        true => Ok(()),
        false => Err(io::Error::other("the length is not what the directory says")),
    }
}

fn too_many() -> io::Error {
    io::Error::other(format!("it has over the limit of {MAX_ENTRIES} entries"))
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the zip is damaged, or of a kind that cannot be read: {cause}"))
}

/// A relative path without its `.` and `..`, unless it leads above where it starts.
fn normalised(path: &Path) -> Option<PathBuf> {
    let mut inside = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => inside.push(name),
            Component::CurDir => {}
            Component::ParentDir if inside.pop() => {}
            _ => return None,
        }
    }
    Some(inside)
}

pub(super) fn locate(path: &Path) -> Option<Entry> {
    lock(&MOUNTED).iter().find_map(|archive| {
        let rest = archive.roots.iter().find_map(|root| path.strip_prefix(root).ok())?;
        Some(Entry { archive: archive.clone(), inside: normalised(rest) })
    })
}

/// The archive that a path is in, with no links in its own path.
pub(crate) fn root_of(path: &Path) -> Option<PathBuf> {
    locate(path).map(|entry| entry.archive.roots[1].clone())
}

impl Entry {
    pub(super) fn length(&self) -> Option<u64> {
        self.archive.files.get(self.inside.as_ref()?).map(|&(_, length)| length)
    }

    pub(super) fn is_folder(&self) -> bool {
        self.inside.as_ref().is_some_and(|it| self.archive.folders.contains(it))
    }

    /// The first `count` bytes of the file.
    pub(super) fn read(&self, count: u64) -> io::Result<Vec<u8>> {
        let found = self.inside.as_ref().and_then(|it| self.archive.files.get(it));
        let &(index, length) = found.ok_or_else(|| match self.is_folder() {
            true => io::Error::other("it is a folder, not a file"),
            false => io::ErrorKind::NotFound.into(),
        })?;
        let (mut zip, mut bytes) = (lock(&self.archive.zip), Vec::new());
        match count >= length {
            true => unpack(&mut zip, index, length, &mut bytes)?,
            false => _ = zip.by_index(index)?.take(count).read_to_end(&mut bytes)?,
        }
        Ok(bytes)
    }

    /// The files at any depth in this folder, by their paths from it.
    pub(super) fn descendants(&self) -> impl Iterator<Item = &Path> {
        self.archive.files.keys().filter_map(|it| it.strip_prefix(self.inside.as_ref()?).ok())
    }

    /// The paths of the files and folders that are directly in this folder.
    pub(super) fn children(&self) -> impl Iterator<Item = &Path> {
        let all = self.archive.files.keys().chain(&self.archive.folders);
        let is_child =
            |path: &&Path| self.inside.is_some() && path.parent() == self.inside.as_deref();
        all.map(PathBuf::as_path).filter(is_child)
    }
}
