//! The WGSL files: the built-in ones, or a user's in their place.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pass::PASSES;
use super::program::Program;
use crate::Error;
use crate::output::{OutputFile, cannot_write};
use crate::source::{Diagnostic, Report, Source, describe_io_error, nearest, quoted};

macro_rules! embed {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../shaders/", $name, ".wgsl")))),*]
    };
}

const BUILTIN: &[(&str, &str)] = embed! {
    "bin" "blend" "cast" "enlarge" "fill" "light" "overlay" "shade" "sort" "sprites" "surfaces"
    "include/atmosphere" "include/layers" "include/projection" "include/sampling" "include/shadows"
    "include/shared" "include/store" "include/texels" "include/tiles" "include/wide_store"
};

#[derive(Clone, Debug)]
pub(crate) struct Shaders {
    /// By their paths within the folder, without the extension.
    files: BTreeMap<String, Arc<Source>>,
    folder: Option<PathBuf>,
}

impl Shaders {
    pub(crate) fn builtin() -> Self {
        let source = |name, text| Source::new(format!("<built-in>/{name}.wgsl"), text);
        let files = BUILTIN.iter().map(|&(name, text)| (name.to_owned(), source(name, text)));
        Self { files: files.collect(), folder: None }
    }

    /// The files in `folder`, and the built-in ones for those that it lacks. Every pass is checked.
    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        let mut shaders = Self { folder: Some(folder.to_owned()), ..Self::builtin() };
        let mut report = Report::default();
        for (name, path) in wgsl_files(folder)? {
            match shaders.files.get_mut(&name) {
                Some(file) => *file = Source::read(&path, &mut report).unwrap_or(file.clone()),
                None => report.add(shaders.unknown_file(&name, &path)),
            }
        }
        if report.has_errors() {
            return Err(Error::file(report));
        }
        // Only the first fault, since one in a shared file would come again with every pass.
        for has_wide_stores in [false, true] {
            for passes in PASSES.chunk_by(|a, b| a.file == b.file) {
                let program = Program::new(&shaders, passes[0].file, has_wide_stores)?;
                passes.iter().try_for_each(|pass| program.overrides(pass.entry_point).map(drop))?;
            }
        }
        Ok(shaders)
    }

    /// Every path where one of the files is, or could appear. The built-in ones have none.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.folder.iter().flat_map(|folder| self.paths_in(folder)).collect()
    }

    /// Writes the files as a start for changing them, unless that would replace any.
    pub(crate) fn write(&self, folder: &Path) -> Result<(), Error> {
        if let Some(path) = self.paths_in(folder).find(|path| path.symlink_metadata().is_ok()) {
            let fault = format!("{} exists already", path.display());
            let fault = Diagnostic::error("unwritable-file", fault).help("name a new folder");
            return Err(Error::file(fault));
        }
        fs::create_dir_all(folder.join("include")).map_err(|cause| cannot_write(folder, &cause))?;
        for (path, source) in self.paths_in(folder).zip(self.files.values()) {
            let (version, text) = (env!("CARGO_PKG_VERSION"), source.whole().text);
            OutputFile::check(&path)?
                .write(|file| write!(file, "// From cub3d {version}.\n{text}"))?;
        }
        Ok(())
    }

    pub(super) fn file(&self, name: &str) -> Option<&Arc<Source>> {
        self.files.get(name)
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    fn paths_in(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        self.files.keys().map(move |name| folder.join(format!("{name}.wgsl")))
    }

    /// Ignoring it would time the built-in shader, and call it the user's.
    fn unknown_file(&self, name: &str, path: &Path) -> Diagnostic {
        let fault = Diagnostic::error("shader", format!("no pass uses {}", path.display()));
        match nearest(name, self.files.keys().map(String::as_str)) {
            Some(meant) => {
                fault.help(format!("did you mean {}?", quoted(&format!("{meant}.wgsl"))))
            }
            None => fault.help("`cub3d bench --write-shaders DIR` writes all the files"),
        }
    }
}

/// At least one, with its name. Hidden files, such as an editor's, are left out.
fn wgsl_files(folder: &Path) -> Result<Vec<(String, PathBuf)>, Error> {
    let fail = |cause: &str| {
        let message = format!("cannot read shaders from {}: {cause}", folder.display());
        let help = "`cub3d bench --write-shaders DIR` writes the built-in ones as a start";
        Error::file(Diagnostic::error("shader", message).help(help))
    };
    let own = fs::read_dir(folder).map_err(|cause| fail(&describe_io_error(&cause)))?;
    let included = fs::read_dir(folder.join("include")).into_iter().flatten();
    let entries = own.map(|entry| ("", entry)).chain(included.map(|entry| ("include/", entry)));
    let mut files = Vec::from_iter(entries.filter_map(|(prefix, entry)| {
        let path = entry.ok()?.path();
        let name = path.file_name()?.to_str()?.strip_suffix(".wgsl")?;
        (!name.starts_with('.')).then(|| (format!("{prefix}{name}"), path.clone()))
    }));
    files.sort();
    if files.is_empty() { Err(fail("it has no `.wgsl` file")) } else { Ok(files) }
}
