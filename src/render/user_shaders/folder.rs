//! A folder of WGSL files for one renderer: checking it, and writing the built-in ones as a start.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::builtin;
use super::header::{Headed, header, revision_of};
use super::listing::{self, Files};
use crate::Error;
use crate::platform::output::OutputFile;
use crate::platform::{files, folders};
use crate::render::shader::{Pass, Program, Shaders};
use crate::render::{RendererChoice, RendererKind, passes, software};
use crate::source::{Diagnostic, Report, Source, nearest, quoted};

#[derive(Clone, Debug)]
pub(crate) struct ShaderFolder {
    kind: RendererKind,
    folder: Option<PathBuf>,
    /// The files that are new, or differ from the built-in ones.
    pub(super) edits: Files,
    warnings: Report,
}

impl ShaderFolder {
    /// A renderer's built-in files.
    pub(crate) fn of(kind: RendererKind) -> Self {
        Self { kind, folder: None, edits: Files::new(), warnings: Report::default() }
    }

    /// The files in `folder`, and the built-in ones for those that it lacks. Every pass is checked.
    pub(crate) fn open(folder: &Path, choice: RendererChoice) -> Result<Self, Error> {
        let files = listing::read(folder)?;
        let kind = listing::renderer_of(&files, choice)?;
        let opened = Self::from_files(folder, files.clone(), kind);
        // Both renderers have files of some names, and then only compiling them can tell.
        let may_be_gpu = choice == RendererChoice::Auto && kind == RendererKind::Software;
        if opened.is_ok()
            || !may_be_gpu
            || listing::renderer_of(&files, RendererChoice::Gpu).is_err()
        {
            return opened;
        }
        Self::from_files(folder, files, RendererKind::Gpu).or(opened)
    }

    fn from_files(folder: &Path, files: Files, kind: RendererKind) -> Result<Self, Error> {
        let mut opened = Self { folder: Some(folder.to_owned()), ..Self::of(kind) };
        listing::overlooked(folder).into_iter().for_each(|warning| opened.warnings.add(warning));
        let originals = builtin(kind).files;
        for (name, source) in files {
            let Headed { revision, body } = Headed::parse(source.whole().text);
            let now = originals.get(&name).map(|original| revision_of(original.whole().text));
            // An untouched copy gives way to the built-in file, even if it is from another version.
            let own = revision_of(body);
            if [revision, now.as_deref()].contains(&Some(&own)) {
                continue;
            }
            if revision.zip(now).is_some_and(|(then, now)| then != now) {
                opened.warnings.add(outdated(&source));
            }
            opened.edits.insert(name, source);
        }
        match opened.check() {
            Ok(()) => Ok(opened),
            Err(mut error) => {
                error.report.merge(opened.warnings);
                Err(error)
            }
        }
    }

    pub(crate) fn kind(&self) -> RendererKind {
        self.kind
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(crate) fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    pub(crate) fn edited_paths(&self) -> Vec<PathBuf> {
        self.edits.values().map(|source| source.path().to_owned()).collect()
    }

    pub(crate) fn warnings(&self) -> Report {
        self.warnings.clone()
    }

    /// The files that the folder has at this moment.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let listed = self.folder.iter().flat_map(|folder| listing::list(folder));
        listed.flat_map(|paths| paths.into_values()).collect()
    }

    /// Writes the files as a start for changing them, unless that would replace any.
    pub(crate) fn write(&self, folder: &Path) -> Result<(), Error> {
        let originals = builtin(self.kind).files;
        let paths = || originals.keys().map(|name| folder.join(format!("{name}.wgsl")));
        if let Some(path) = paths().find(|path| files::is_name_taken(path)) {
            let fault = format!("{} exists already", path.display());
            let fault = Diagnostic::error("unwritable-file", fault).help("name a new folder");
            return Err(Error::file(fault));
        }
        folders::create_with_parents(&folder.join("include"))?;
        for (path, source) in paths().zip(originals.values()) {
            let text = source.whole().text;
            OutputFile::check(&path)?
                .write(|file| write!(file, "{}{text}", header(self.kind, text)))?;
        }
        Ok(())
    }

    pub(in crate::render) fn shaders(&self) -> Shaders {
        let mut shaders = builtin(self.kind);
        shaders.files.extend(self.edits.clone());
        // The GPU renderer's passes are not zeroed, or a user's copy would be slower than ours.
        let zeroes_workgroup_memory = self.kind == RendererKind::Software && self.has_edits();
        Shaders { origin: self.folder.clone(), zeroes_workgroup_memory, ..shaders }
    }

    /// Only the first fault is reported, since one in a shared file would come again with every
    /// pass.
    fn check(&self) -> Result<(), Error> {
        let (passes, variants): (Vec<Pass>, _) = match self.kind {
            RendererKind::Gpu => (passes::all().collect(), vec![self.shaders()]),
            RendererKind::Software => {
                let with_stores = |are_wide| software::with_stores(self.shaders(), are_wide);
                (software::PASSES.to_vec(), [false, true].map(with_stores).into())
            }
        };
        self.refuse_strays(|name, _| !name.starts_with("include/"))?;
        let mut included = HashSet::new();
        for shaders in &variants {
            for passes in passes.chunk_by(|a, b| a.file == b.file) {
                let program = Program::new(shaders, passes[0].file)?;
                passes.iter().try_for_each(|pass| program.overrides(pass.entry_point).map(drop))?;
                included.extend(program.paths().map(Path::to_owned));
            }
        }
        self.refuse_strays(|_, path| !included.contains(path))
    }

    /// Refuses the new files that no pass uses. To ignore one would be to time the built-in shader,
    /// and call it the user's.
    fn refuse_strays(&self, is_stray: impl Fn(&str, &Path) -> bool) -> Result<(), Error> {
        let (originals, mut report) = (builtin(self.kind).files, Report::default());
        let new = self.edits.iter().filter(|(name, _)| !originals.contains_key(*name));
        for (name, source) in new.filter(|(name, source)| is_stray(name, source.path())) {
            let help = match (look_alike(name, &originals), name.strip_prefix("include/")) {
                (Some(meant), _) => format!("did you mean {}?", quoted(&format!("{meant}.wgsl"))),
                (None, Some(short)) => format!("add {} to an `// Includes:` line", quoted(short)),
                (None, None) => {
                    "a new file goes in `include`, and on an `// Includes:` line".into()
                }
            };
            let message = format!("no pass uses {}", source.path().display());
            report.add(Diagnostic::error("shader", message).help(help));
        }
        if report.has_errors() { Err(Error::file(report)) } else { Ok(()) }
    }
}

/// The built-in file that a name most likely misspells or misplaces.
fn look_alike<'a>(name: &str, originals: &'a Files) -> Option<&'a String> {
    fn stem(name: &str) -> &str {
        name.trim_start_matches("include/")
    }
    let meant = nearest(stem(name), originals.keys().map(|name| stem(name)))?;
    originals.keys().find(|name| stem(name) == meant)
}

fn outdated(source: &Source) -> Diagnostic {
    let path = source.path().display();
    let message =
        format!("{path} began as a copy of a file that has changed since, and may not fit");
    let help =
        "`cub3d bench --write-shaders DIR --renderer gpu` writes today's, to carry your edits into";
    Diagnostic::warning("shader", message).help(help)
}
