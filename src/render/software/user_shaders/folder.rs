//! Reading a folder of WGSL files, and writing the built-in ones as a start for one.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::platform::output::OutputFile;
use crate::platform::{files, folders};
use crate::render::shader::{Program, Shaders};
use crate::render::software::pass::{self, PASSES};
use crate::source::{Diagnostic, Report, describe_io_error, nearest, quoted};

#[derive(Clone, Debug)]
pub(crate) struct ShaderFolder {
    shaders: Shaders,
    folder: Option<PathBuf>,
}

impl ShaderFolder {
    pub(crate) fn builtin() -> Self {
        Self { shaders: pass::shaders(), folder: None }
    }

    /// The files in `folder`, and the built-in ones for those that it lacks. Every pass is checked.
    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        let mut read = Self { folder: Some(folder.to_owned()), ..Self::builtin() };
        let mut report = Report::default();
        for (name, path) in wgsl_files(folder)? {
            match read.shaders.files.get_mut(&name) {
                Some(file) => {
                    *file = files::read_source(&path, &mut report).unwrap_or(file.clone())
                }
                None => report.add(read.unknown_file(&name, &path)),
            }
        }
        if report.has_errors() {
            return Err(Error::file(report));
        }
        // Only the first fault is reported, since one in a shared file would come again with every
        // pass.
        for has_wide_stores in [false, true] {
            for passes in PASSES.chunk_by(|a, b| a.file == b.file) {
                let program = Program::new(&read.shaders(has_wide_stores), passes[0].file)?;
                passes.iter().try_for_each(|pass| program.overrides(pass.entry_point).map(drop))?;
            }
        }
        Ok(read)
    }

    /// Every path where one of the files is, or could appear. The built-in ones have none.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.folder.iter().flat_map(|folder| self.paths_in(folder)).collect()
    }

    /// Writes the files as a start for changing them, unless that would replace any.
    pub(crate) fn write(&self, folder: &Path) -> Result<(), Error> {
        if let Some(path) = self.paths_in(folder).find(|path| files::is_name_taken(path)) {
            let fault = format!("{} exists already", path.display());
            let fault = Diagnostic::error("unwritable-file", fault).help("name a new folder");
            return Err(Error::file(fault));
        }
        folders::create_with_parents(&folder.join("include"))?;
        for (path, source) in self.paths_in(folder).zip(self.shaders.files.values()) {
            let (version, text) = (env!("CARGO_PKG_VERSION"), source.whole().text);
            OutputFile::check(&path)?
                .write(|file| write!(file, "// From cub3d {version}.\n{text}"))?;
        }
        Ok(())
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(in crate::render::software) fn shaders(&self, has_wide_stores: bool) -> Shaders {
        let shaders = Shaders { are_edited: self.folder.is_some(), ..self.shaders.clone() };
        pass::with_stores(shaders, has_wide_stores)
    }

    fn paths_in(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        self.shaders.files.keys().map(move |name| folder.join(format!("{name}.wgsl")))
    }

    /// The error for a file that no pass uses. Ignoring it would time the built-in shader, and call
    /// it the user's.
    fn unknown_file(&self, name: &str, path: &Path) -> Diagnostic {
        let fault = Diagnostic::error("shader", format!("no pass uses {}", path.display()));
        match nearest(name, self.shaders.files.keys().map(String::as_str)) {
            Some(meant) => {
                fault.help(format!("did you mean {}?", quoted(&format!("{meant}.wgsl"))))
            }
            None => fault.help("`cub3d bench --write-shaders DIR` writes all the files"),
        }
    }
}

/// The name and path of each WGSL file in a folder, which must have at least one. Hidden files,
/// such as an editor's, are left out.
fn wgsl_files(folder: &Path) -> Result<Vec<(String, PathBuf)>, Error> {
    let fail = |cause: &str| {
        let message = format!("cannot read shaders from {}: {cause}", folder.display());
        let help = "`cub3d bench --write-shaders DIR` writes the built-in ones as a start";
        Error::file(Diagnostic::error("shader", message).help(help))
    };
    let own = folders::list(folder).map_err(|cause| fail(&describe_io_error(&cause)))?;
    let included = folders::list(&folder.join("include")).into_iter().flatten();
    let entries = own.map(|file| ("", file)).chain(included.map(|file| ("include/", file)));
    let mut files = Vec::from_iter(entries.filter_map(|(prefix, file)| {
        let name = file.to_str()?.strip_suffix(".wgsl")?;
        (!name.starts_with('.'))
            .then(|| (format!("{prefix}{name}"), folder.join(prefix).join(&file)))
    }));
    files.sort();
    if files.is_empty() { Err(fail("it has no `.wgsl` file")) } else { Ok(files) }
}
