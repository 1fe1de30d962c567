//! One effect's WGSL: finding it, and what it needs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use wgpu::naga::valid::Capabilities;

use super::checks::{check_signature, function, refuse_bindings, refuse_reserved};
use super::loops::{self, MAX_ITERATIONS};
use crate::Error;
use crate::platform::files;
use crate::render::shader::{BUILT_IN, Pass, Program, Shaders, embed};
use crate::render::{passes, software};
use crate::source::{Diagnostic, Report, Source, nearest, printable, quoted};

const FILES: &[(&str, &str)] = embed! { "effects": "apply" "include/inputs" };
const EXAMPLES: &[(&str, &str)] = embed! { "effects/examples": "crt" "ink" "underwater" };
/// The name under which `inputs.wgsl` includes the effect itself.
const OWN_FILE: &str = "include/effect";
/// Drivers take minutes over much more, and naga can run out of stack.
const MAX_KIB: usize = 128;

pub(super) const APPLY: Pass = Pass { file: "apply", entry_point: "cub3d_apply" };

#[derive(Clone, Debug)]
pub(crate) struct Effect {
    name: String,
    /// Its file, unless it is built in.
    path: Option<PathBuf>,
    pub(super) shaders: Shaders,
    reads_depth: bool,
    reads_time: bool,
    pub(super) has_loops: bool,
}

impl Effect {
    /// Opens the built-in effect of this name, or else the file.
    pub(crate) fn open(name_or_path: &Path) -> Result<Self, Error> {
        let word = name_or_path.to_string_lossy();
        if let Some((name, text)) = EXAMPLES.iter().find(|(name, _)| *name == word) {
            return Self::new(Source::new(format!("{BUILT_IN}/{name}.wgsl"), *text), None);
        }
        let is_bare_name = name_or_path.file_stem() == Some(name_or_path.as_os_str());
        if is_bare_name && !files::is_file(name_or_path) {
            return Err(unknown_name(&word));
        }
        Self::read(name_or_path)
    }

    pub(in crate::render) fn read(path: &Path) -> Result<Self, Error> {
        let mut report = Report::default();
        let source = files::read_source(path, &mut report);
        Self::new(source.ok_or_else(|| Error::file(report))?, Some(path.to_owned()))
    }

    pub(in crate::render) fn new(
        source: Arc<Source>,
        path: Option<PathBuf>,
    ) -> Result<Self, Error> {
        if source.whole().text.len() > MAX_KIB << 10 {
            let message =
                format!("{} is over an effect's limit of {MAX_KIB} KiB", source.path().display());
            return Err(Error::file(Diagnostic::error("shader", message)));
        }
        let name = pass_name(source.path());
        refuse_reserved(&source)?;
        let mut shaders = Shaders {
            origin: Some(source.path().to_owned()),
            zeroes_workgroup_memory: true,
            rewrite: Some(loops::count_iterations),
            ..Shaders::default().with(FILES)
        };
        shaders.files.insert(OWN_FILE.to_owned(), source);
        // It is checked alone first, so that a fault is shown in it and not where it is called.
        check_signature(&Program::new(&shaders, "include/inputs")?)?;
        let called = Program::new(&shaders, APPLY.file)?
            .specialise(
                APPLY.entry_point,
                [("cub3d_has_loops", 0)].into_iter(),
                Capabilities::all(),
            )?
            .module;
        refuse_bindings(&called, &shaders.files[OWN_FILE])?;
        let calls = |name: &str| function(&called, name).is_some();
        Ok(Self {
            name,
            path,
            shaders,
            reads_depth: calls("depth_at"),
            reads_time: calls("seconds"),
            has_loops: loops::find_counter(&called).is_some(),
        })
    }

    /// What the benchmark and the window call its pass.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(in crate::render) fn reads_depth(&self) -> bool {
        self.reads_depth
    }

    /// Whether it reads the time, so that even a still scene's picture changes.
    pub(crate) fn is_animated(&self) -> bool {
        self.reads_time
    }

    pub(super) fn overrun(&self) -> Diagnostic {
        let file = self.shaders.files[OWN_FILE].path().display();
        let message = format!("the loops in {file} ran too many times");
        let note = format!(
            "a pixel may run fewer than {MAX_ITERATIONS}; a software adapter can allow fewer still"
        );
        Diagnostic::error("shader", message).note(note).help("does one of them never end?")
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

/// An effect is timed under its file's name, with the ending if a renderer has a pass of that name.
fn pass_name(path: &Path) -> String {
    let stem = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
    let mut taken = passes::all().chain(software::PASSES.iter().copied());
    if taken.any(|pass| pass.file == stem) { format!("{stem}.wgsl") } else { stem }
}

fn unknown_name(word: &str) -> Error {
    let names = || EXAMPLES.iter().map(|&(name, _)| name);
    let with_ending = format!("{word}.wgsl");
    let own = files::is_file(Path::new(&with_ending)).then_some(with_ending.as_str());
    let hint = match own.or_else(|| nearest(word, names())) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => format!("name a `.wgsl` file, or one of {}", Vec::from_iter(names()).join(", ")),
    };
    Error::argument(format!("there is no effect {}: {hint}", quoted(word)))
}
