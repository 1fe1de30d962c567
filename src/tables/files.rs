//! The inputs: `tables.toml`, schemas and sheets, from a folder or from memory.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::assets::AssetNames;
use super::config::{self, Config};
use super::grid::{Sheet, tsv, xlsx};
use crate::platform::{files, folders};
use crate::source::{Diagnostic, Report, Source, describe_io_error, unreadable};

const MAX_FILE_MIB: u64 = 32;

#[derive(Debug, Default)]
pub(crate) struct Files {
    /// The folder that was read. It is empty for files in memory.
    pub(super) folder: PathBuf,
    pub(super) config: Config,
    pub(super) schemas: Vec<Arc<Source>>,
    pub(super) sheets: Vec<Arc<Sheet>>,
    pub(super) assets: AssetNames,
    /// The faults of files in memory, which are reported when the files are loaded.
    pub(super) unreported: Report,
    /// Whether a file could not be read, in which case faults in the rest might be misleading.
    pub(super) are_incomplete: bool,
    paths: Vec<PathBuf>,
}

#[derive(Clone, Copy)]
enum Format {
    Schema,
    Tsv,
    Workbook,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "tbs" => Some(Self::Schema),
            "tsv" => Some(Self::Tsv),
            "xlsx" => Some(Self::Workbook),
            _ => None,
        }
    }
}

/// Whether a file is disabled with `#`, hidden, or a spreadsheet's lock file.
fn is_skipped(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['#', '.']) || name.starts_with("~$")
}

impl Files {
    pub(crate) fn read(folder: &Path, report: &mut Report) -> Self {
        let mut files = Self { folder: folder.to_owned(), ..Self::default() };
        let mut faults = Report::default();
        files.read_folder(&mut faults);
        files.are_incomplete = faults.has_errors();
        report.merge(faults);
        files
    }

    /// Takes files from memory. All are read, since `sources` and asset roots apply only to a disk.
    pub(crate) fn in_memory<'a>(contents: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Self {
        let (mut files, mut faults) = (Self::default(), Report::default());
        for (path, bytes) in contents {
            files.add(path, bytes.to_vec(), &mut faults);
        }
        Self { are_incomplete: faults.has_errors(), unreported: faults, ..files }
    }

    /// Keeps only the `.tsv` sheet of this name, which must load without schemas or settings.
    pub(crate) fn only_sheet(mut self, name: &str) -> Self {
        self.sheets.retain(|sheet| sheet.path().file_stem() == Some(name.as_ref()));
        Self { sheets: self.sheets, ..Self::default() }
    }

    /// The files on disk that were read, and their folders, which change when a file is added.
    pub(crate) fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    fn read_folder(&mut self, report: &mut Report) {
        self.paths.push(self.folder.clone());
        if let Err(error) = folders::list(&self.folder) {
            return report.add(unreadable(&self.folder, &describe_io_error(&error)));
        }
        let config_path = self.folder.join(config::FILE_NAME);
        if files::is_name_taken(&config_path) {
            self.read_one(config_path, report);
        }
        let mut found = BTreeSet::new();
        for (root, span) in self.source_roots() {
            let mark = |fault| match &span {
                Some(span) => self.config.mark(fault, span.clone()),
                None => fault,
            };
            if files::is_file(&root) && Format::of(&root).is_none() {
                report.add(mark(unreadable(&root, "it is not a .tbs, .tsv or .xlsx file")));
            }
            found.extend(walk(&root, report, mark));
        }
        for path in found {
            if files::is_folder(&path) {
                self.paths.extend(Some(path).filter(|path| *path != self.folder));
            } else if Format::of(&path).is_some() {
                self.read_one(path, report);
            }
        }
        for (kind, root) in &self.config.assets.roots {
            let folder = self.folder.join(root.get_ref());
            let paths = walk(&folder, report, |fault| self.config.mark(fault, root.span()));
            let files = paths.iter().filter(|path| !files::is_folder(path));
            let names = files.filter_map(|path| path.strip_prefix(&folder).ok());
            self.assets.add(kind, names.map(Path::to_string_lossy));
        }
    }

    /// The files and folders to read, each with the bytes of `tables.toml` that name it.
    fn source_roots(&self) -> Vec<(PathBuf, Option<Range<usize>>)> {
        let Some(sources) = &self.config.sources else { return vec![(self.folder.clone(), None)] };
        let root = |source: &str| {
            let parts = Path::new(source).components().filter(|part| *part != Component::CurDir);
            self.folder.join(parts.collect::<PathBuf>())
        };
        sources.get_ref().iter().map(|it| (root(it.get_ref()), Some(it.span()))).collect()
    }

    fn read_one(&mut self, path: PathBuf, report: &mut Report) {
        match files::read(&path, MAX_FILE_MIB) {
            Ok(bytes) => _ = self.add(&path, bytes, report),
            Err(cause) => report.add(unreadable(&path, &describe_io_error(&cause))),
        }
        self.paths.push(path);
    }

    fn add(&mut self, path: &Path, bytes: Vec<u8>, report: &mut Report) -> Option<()> {
        match Format::of(path) {
            Some(Format::Workbook) => {
                let sheets = report.keep(xlsx::read(path, &bytes))?;
                self.sheets.extend(sheets.into_iter().map(Arc::new));
            }
            Some(Format::Tsv) => {
                let source = Source::decode(path, bytes, report)?;
                self.sheets.push(Arc::new(report.keep(tsv::read(&source))?));
            }
            Some(Format::Schema) => self.schemas.push(Source::decode(path, bytes, report)?),
            None if path == self.folder.join(config::FILE_NAME) => {
                let source = Source::decode(path, bytes, report)?;
                self.config = report.keep(Config::parse(&source))?;
            }
            None => {}
        }
        Some(())
    }
}

/// The files and folders under `root`, and `root` itself.
fn walk(root: &Path, report: &mut Report, mark: impl Fn(Diagnostic) -> Diagnostic) -> Vec<PathBuf> {
    let entries = folders::walk(root).follow_links(true).into_iter();
    let mut paths = Vec::new();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry.path())) {
        match entry {
            Ok(entry) => paths.push(entry.into_path()),
            // An editor's lock is a broken link, which fails before it can be filtered.
            Err(error) if error.depth() > 0 && error.path().is_some_and(is_skipped) => {}
            Err(error) => {
                let cause =
                    error.io_error().map_or("it links to its own folder".into(), describe_io_error);
                report.add(mark(unreadable(error.path().unwrap_or(root), &cause)));
            }
        }
    }
    paths
}
