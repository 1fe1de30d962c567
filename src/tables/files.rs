//! The inputs: `tables.toml`, schemas, sheets and rules, from a folder or from memory.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::assets::AssetNames;
use super::config::{self, Config};
use super::grid::{Sheet, declaration, delimited, xlsx};
use super::name::Name;
use super::scripts::{Scripts, is_script};
use super::targets::path_in;
use crate::platform::{files, folders};
use crate::source::{Diagnostic, Report, Severity, Source, describe_io_error, unreadable};

pub(super) const MAX_FILE_MIB: u64 = 32;
/// Where tabbit keeps the settings that `tables.toml` has here.
const RECIPE: &str = "recipe.jsonc";

#[derive(Debug, Default)]
pub(crate) struct Files {
    /// The folder that was read. For files in memory it is only a name, and may be empty.
    pub(super) folder: PathBuf,
    pub(super) config: Config,
    pub(super) schemas: Vec<Arc<Source>>,
    pub(super) sheets: Vec<Arc<Sheet>>,
    pub(super) assets: AssetNames,
    pub(super) scripts: Scripts,
    /// What went wrong in reading the files. It is reported when they are loaded.
    pub(super) faults: Report,
    pub(super) paths: Vec<PathBuf>,
    /// Whether they were merged from layers, and so are no copy of any one folder.
    pub(super) is_layered: bool,
    pub(super) replaced: Vec<Replaced>,
}

/// A row, a constant or a type that a layer took the place of.
#[derive(Debug)]
pub(crate) struct Replaced {
    /// The table or the constant set, or the word `type`.
    pub(crate) owner: String,
    pub(crate) name: String,
    /// The files of the new one and of the old.
    pub(crate) by: PathBuf,
    pub(crate) of: PathBuf,
}

/// Whether a file of this name can be a part of a folder of tables.
pub(crate) fn is_source(path: &Path) -> bool {
    Format::of(path).is_some() || is_script(path) || path.ends_with(config::FILE_NAME)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Schema,
    Tsv,
    Csv,
    Workbook,
}

impl Format {
    pub(super) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "tbs" => Some(Self::Schema),
            "tsv" => Some(Self::Tsv),
            "csv" => Some(Self::Csv),
            "xlsx" => Some(Self::Workbook),
            _ => None,
        }
    }
}

/// Whether a file is disabled with `#`, hidden, or a spreadsheet's lock file.
pub(super) fn is_skipped(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['#', '.']) || name.starts_with("~$")
}

impl Files {
    pub(crate) fn read(folder: &Path) -> Self {
        let mut files = Self { folder: folder.to_owned(), ..Self::default() };
        let mut faults = Report::default();
        files.read_folder(&mut faults);
        files.finish(faults)
    }

    /// Takes files from memory. All are read, since `sources` and asset roots apply only to a disk.
    pub(crate) fn in_memory<'a>(contents: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Self {
        Self::in_memory_under(Path::new(""), contents)
    }

    /// Takes files from memory, and names them in faults as if they were in `folder`.
    pub(crate) fn in_memory_under<'a>(
        folder: &Path,
        contents: impl IntoIterator<Item = (&'a Path, &'a [u8])>,
    ) -> Self {
        let mut files = Self { folder: folder.to_owned(), ..Self::default() };
        let mut faults = Report::default();
        let (scripts, others): (Vec<_>, Vec<_>) =
            contents.into_iter().partition(|(path, _)| is_script(path));
        for (path, bytes) in others {
            files.add(&folder.join(path), bytes.to_vec(), &mut faults);
        }
        if let Some(root) = files.config.rules().map(|it| path_in(folder, it.get_ref())) {
            for (path, bytes) in scripts {
                files.scripts.add(&root, &folder.join(path), || Ok(bytes.to_vec()));
            }
        }
        files.finish(faults)
    }

    fn finish(mut self, mut faults: Report) -> Self {
        self.skip_csv_copies(&mut faults);
        Self { faults, ..self }
    }

    /// Keeps only the `.tsv` sheet of this name, which must load without schemas or settings.
    pub(crate) fn only_sheet(mut self, name: &str) -> Self {
        self.sheets.retain(|sheet| sheet.path().file_stem() == Some(name.as_ref()));
        Self { sheets: self.sheets, ..Self::default() }
    }

    pub(crate) fn are_readable(&self) -> bool {
        !self.faults.has_errors()
    }

    /// Whether a sheet declares a table, an enum or a constant set of this PascalCase name.
    pub(crate) fn declares(&self, name: &str) -> bool {
        self.sheets.iter().flat_map(|sheet| declared_names(sheet).flatten()).any(|it| it == name)
    }

    /// The label that `tables.toml` chooses for a field such as `StringTable.text`.
    pub(crate) fn chosen_variant(&self, field: &str) -> Option<&str> {
        let chosen =
            self.config.selections.iter().rfind(|it| Name::new(&it.field) == Name::new(field));
        chosen.map(|it| it.label.as_str())
    }

    pub(crate) fn has_targets(&self) -> bool {
        !self.config.targets.is_empty()
    }

    pub(crate) fn has_rules(&self) -> bool {
        !self.scripts.all.is_empty()
    }

    /// Whether a build writes this workbook, which must not be read back as a source.
    pub(super) fn is_built(&self, path: &Path) -> bool {
        Format::of(path) == Some(Format::Workbook)
            && self.config.targets.iter().any(|it| it.claims_workbook(&self.folder, path))
    }

    /// The text of `tables.toml`, as it would have to be in another folder.
    pub(super) fn portable_config(&self, has_rules: bool) -> String {
        self.config.moved(&self.folder, has_rules)
    }

    /// The files on disk that were read, and their folders, which change when a file is added.
    pub(crate) fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    fn read_folder(&mut self, report: &mut Report) {
        self.paths.push(self.folder.clone());
        if let Err(error) = folders::list(&self.folder) {
            let is_file = files::is_file(&self.folder);
            let fault = || unreadable(&self.folder, &describe_io_error(&error));
            return report.add(if is_file { not_a_folder(&self.folder) } else { fault() });
        }
        let config_path = self.folder.join(config::FILE_NAME);
        if files::is_name_taken(&config_path) {
            self.read_one(config_path, report);
        }
        let recipe = self.folder.join(RECIPE);
        if files::is_file(&recipe) {
            let message =
                format!("{} is not read, since tables.toml does its job", recipe.display());
            let help = "docs/table-builds.md says which key is which; then remove the recipe, \
                or start its name with `#`";
            report.add(Diagnostic::warning("unread-recipe", message).help(help));
        }
        self.read_scripts();
        let mut found = BTreeSet::new();
        for (root, span) in self.source_roots() {
            let mark = |fault| match &span {
                Some(span) => self.config.mark(fault, span.clone()),
                None => fault,
            };
            if files::is_file(&root) && Format::of(&root).is_none() {
                report.add(mark(unreadable(&root, "it is not a .tbs, .tsv, .csv or .xlsx file")));
            }
            found.extend(walk(&root, report, mark));
        }
        for path in found {
            if files::is_folder(&path) {
                self.paths.extend(Some(path).filter(|path| *path != self.folder));
            } else if Format::of(&path).is_some() && !self.is_built(&path) {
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

    fn read_scripts(&mut self) {
        let Some(written) = self.config.rules() else { return };
        let root = path_in(&self.folder, written.get_ref());
        let mark = |fault| self.config.mark(fault, written.span());
        if files::is_file(&root) {
            let fault = unreadable(&root, "it is a file, and rules are read from a folder");
            return self.scripts.faults.add(mark(fault));
        }
        for path in walk(&root, &mut self.scripts.faults, mark) {
            let explain = |cause| unreadable(&path, &describe_io_error(&cause));
            if !files::is_folder(&path) {
                self.scripts
                    .add(&root, &path, || files::read(&path, MAX_FILE_MIB).map_err(explain));
            }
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
            Err(cause) => {
                let mut fault = unreadable(&path, &describe_io_error(&cause));
                if Format::of(&path) == Some(Format::Csv) {
                    // It may well be no sheet, but a log or another program's data.
                    fault.severity = Severity::Warning;
                }
                report.add(fault);
            }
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
                self.sheets.push(Arc::new(report.keep(delimited::read_tsv(&source))?));
            }
            Some(Format::Csv) => {
                // A `.csv` file that declares nothing is not ours, and neither are its faults.
                let without_zeros: Vec<u8> = bytes.iter().copied().filter(|&it| it != 0).collect();
                let has =
                    |word: &&str| memchr::memmem::find(&without_zeros, word.as_bytes()).is_some();
                if [":table", ":enum", ":const", ":field"].iter().any(has) {
                    let source = Source::decode(path, bytes, report)?;
                    self.sheets.push(Arc::new(report.keep(delimited::read_csv(&source))?));
                }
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

    /// Drops each `.csv` sheet that declares only what other kinds of file do. "Save as" leaves such
    /// copies, and they must not clash with their originals.
    fn skip_csv_copies(&mut self, report: &mut Report) {
        let is_csv = |sheet: &Sheet| Format::of(sheet.path()) == Some(Format::Csv);
        if !self.sheets.iter().any(|sheet| is_csv(sheet)) {
            return;
        }
        let originals = self.sheets.iter().filter(|sheet| !is_csv(sheet));
        let names: BTreeSet<_> = originals.flat_map(|it| declared_names(it).flatten()).collect();
        self.sheets.retain(|sheet| {
            let mut own = declared_names(sheet).flatten().peekable();
            if !is_csv(sheet) || own.peek().is_none() || !own.all(|name| names.contains(&name)) {
                return true;
            }
            let message = format!(
                "{} is not read, since a .tsv or .xlsx file declares the same",
                sheet.path().display()
            );
            let help = "remove whichever of the two is the old one";
            report.add(Diagnostic::warning("csv-copy", message).help(help));
            false
        });
    }
}

/// The name in each of a sheet's declarations, or `None` for one that is disabled.
fn declared_names(sheet: &Sheet) -> impl Iterator<Item = Option<String>> {
    sheet.cells().filter_map(|(_, text)| {
        let name = declaration(text)?.1.split('(').next()?.trim();
        Some((!text.starts_with('#')).then(|| Name::new(name).pascal().to_owned()))
    })
}

fn not_a_folder(path: &Path) -> Diagnostic {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    unreadable(path, "it is a file, and tables are read from a folder").help(format!(
        "name the folder that has the workbook or sheets, the .tbs files and tables.toml: `{}`",
        parent.unwrap_or(Path::new(".")).display()
    ))
}

/// The files and folders under `root`, and `root` itself.
pub(super) fn walk(
    root: &Path,
    report: &mut Report,
    mark: impl Fn(Diagnostic) -> Diagnostic,
) -> Vec<PathBuf> {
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
