//! One shader with its includes: its text, its faults, and what it needs to run.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use glam::UVec2;
use wgpu::naga::back::pipeline_constants::process_overrides;
use wgpu::naga::compact::{KeepUnused, compact};
use wgpu::naga::valid::{Capabilities, ModuleInfo, ValidationError, ValidationFlags, Validator};
use wgpu::naga::{self, Handle, Module, ShaderStage, Span, Type};

use super::Shaders;
use super::prune::prune;
use crate::Error;
use crate::source::{Diagnostic, Piece, Source, quoted};

const INCLUDES: &str = "// Includes:";

pub(in crate::render) struct Program {
    text: Text,
    pub(in crate::render) module: Module,
    info: ModuleInfo,
}

/// One entry point with its overrides set, and without the code that they switch off.
pub(in crate::render) struct Specialised {
    pub(in crate::render) module: Module,
    /// Each variable's `@binding` number, and its name.
    pub(in crate::render) bindings: Vec<(u32, String)>,
    pub(in crate::render) workgroup_size: UVec2,
}

/// Several files, one after another. The pass's own comes last.
struct Text {
    files: Vec<Arc<Source>>,
    whole: String,
}

impl Program {
    pub(in crate::render) fn new(shaders: &Shaders, name: &str) -> Result<Self, Error> {
        let text = Text::join(shaders, name)?;
        let module = naga::front::wgsl::parse_str(&text.whole).map_err(|fault| {
            let notes = fault.notes().map(str::to_owned);
            text.fault(fault.message(), fault.labels(), notes)
        })?;
        let info = text.validate(&module, Capabilities::all())?;
        Ok(Self { text, module, info })
    }

    /// Whether a pass, with its includes, reads the same in two sets of files.
    pub(super) fn has_same_text(sets: [&Shaders; 2], name: &str) -> bool {
        let [first, second] = sets.map(|shaders| Text::join(shaders, name).ok().map(|it| it.whole));
        first == second
    }

    /// The paths of the pass's file and of all that it includes.
    pub(in crate::render) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.text.files.iter().map(|file| file.path())
    }

    /// Where a function is defined, or else where the first file begins.
    pub(in crate::render) fn place_of(&self, function: &str) -> Option<Piece<'_>> {
        let functions = &self.module.functions;
        let found = functions.iter().find(|(_, each)| each.name.as_deref() == Some(function));
        let start = || self.text.files.first()?.lines().next();
        found.and_then(|(handle, _)| self.text.locate(functions.get_span(handle))).or_else(start)
    }

    /// The names of the overrides that an entry point uses.
    pub(in crate::render) fn overrides(&self, entry_point: &str) -> Result<Vec<String>, Error> {
        let mut alone = self.module.clone();
        alone
            .entry_points
            .retain(|entry| entry.name == entry_point && entry.stage == ShaderStage::Compute);
        if alone.entry_points.is_empty() {
            return Err(self.whole_fault(&format!("has no `@compute` {}", quoted(entry_point))));
        }
        compact(&mut alone, KeepUnused::No);
        Ok(alone.overrides.iter().filter_map(|(_, used)| used.name.clone()).collect())
    }

    /// Sets the overrides of an entry point, which must exist, and prunes it. What is left may use
    /// only the adapter's `capabilities`.
    pub(in crate::render) fn specialise(
        &self,
        entry_point: &str,
        overrides: impl Iterator<Item = (&'static str, u32)>,
        capabilities: Capabilities,
    ) -> Result<Specialised, Error> {
        let values = overrides.map(|(name, value)| (name.to_owned(), value.into())).collect();
        let entry = Some((ShaderStage::Compute, entry_point));
        let (module, _) = process_overrides(&self.module, &self.info, entry, &values)
            .map_err(|fault| self.whole_fault(&format!("cannot take its overrides: {fault}")))?;
        let mut module = module.into_owned();
        prune(&mut module);
        let info = self.text.validate(&module, capabilities)?;
        let bindings = module.global_variables.iter().filter_map(|(handle, variable)| {
            let binding =
                variable.binding.filter(|_| !info.get_entry_point(0)[handle].is_empty())?;
            Some((binding.binding, variable.name.clone()?))
        });
        let workgroup_size = UVec2::from_slice(&module.entry_points[0].workgroup_size);
        Ok(Specialised { bindings: bindings.collect(), workgroup_size, module })
    }

    /// An error about the whole file, and no line in particular.
    fn whole_fault(&self, cause: &str) -> Error {
        let own = self.text.files.last().map(|file| file.path().display().to_string());
        Error::file(Diagnostic::error("shader", format!("{} {cause}", own.unwrap_or_default())))
    }

    /// The error for a variable whose name the renderer does not know.
    pub(in crate::render) fn unknown_variable(&self, name: &str) -> Error {
        let variables = &self.module.global_variables;
        let named = variables.iter().filter(|(_, variable)| variable.name.as_deref() == Some(name));
        self.text.fault(
            &format!("the renderer has nothing to bind to {}", quoted(name)),
            named.map(|(handle, _)| (variables.get_span(handle), "")),
            ["variables are bound by the names that the built-in shaders use".to_owned()],
        )
    }
}

impl Text {
    fn join(shaders: &Shaders, name: &str) -> Result<Self, Error> {
        let (mut files, mut seen) = (Vec::new(), HashSet::new());
        let roots = ["include/shared", name].into_iter().filter_map(|it| shaders.files.get(it));
        // Each file goes after those that it includes. `true` marks one whose turn has come.
        let mut stack = Vec::from_iter(roots.rev().map(|file| (file, false)));
        while let Some((file, is_due)) = stack.pop() {
            if is_due {
                files.push(file.clone());
            } else if seen.insert(file.path()) {
                stack.push((file, true));
                stack.extend(includes(shaders, file)?.into_iter().rev().map(|it| (it, false)));
            }
        }
        let whole = files.iter().flat_map(|file| [file.whole().text, "\n"]).collect();
        Ok(Self { files, whole })
    }

    fn validate(&self, module: &Module, capabilities: Capabilities) -> Result<ModuleInfo, Error> {
        let mut validator = Validator::new(ValidationFlags::all(), capabilities);
        validator.validate(module).map_err(|fault| {
            let first: &dyn std::error::Error = fault.as_inner();
            let causes = std::iter::successors(Some(first), |cause| cause.source());
            let mut causes = Vec::from_iter(causes.map(ToString::to_string));
            // The innermost cause and place say most.
            let mut places = Vec::from_iter(fault.spans().map(|(span, label)| (*span, &**label)));
            places.reverse();
            if let ValidationError::Type { handle, .. } = fault.as_inner()
                && places.is_empty()
            {
                places.extend(first_use(module, *handle).map(|span| (span, "")));
            }
            self.fault(&causes.pop().unwrap_or_default(), places.into_iter(), causes)
        })
    }

    /// The part of a span that lies in the file where it starts.
    fn locate(&self, span: Span) -> Option<Piece<'_>> {
        let mut range = span.to_range()?;
        for file in self.files.iter().map(Source::whole) {
            let length = file.text.len();
            if range.start <= length {
                let line_end =
                    file.text[range.start..].find('\n').map_or(length, |at| range.start + at);
                return Some(file.slice(range.start..range.end.min(line_end)));
            }
            range = range.start - length - 1..range.end - length - 1;
        }
        self.files.last().map(|file| file.whole().end())
    }

    fn fault<'a>(
        &self,
        message: &str,
        places: impl Iterator<Item = (Span, &'a str)>,
        notes: impl IntoIterator<Item = String>,
    ) -> Error {
        let places = places.filter_map(|(span, label)| Some((self.locate(span)?, label)));
        let fault = places.fold(Diagnostic::error("shader", message), |fault, (piece, label)| {
            fault.at(piece, label)
        });
        Error::file(notes.into_iter().fold(fault, Diagnostic::note))
    }
}

/// The files on a file's `// Includes:` lines.
fn includes<'a>(shaders: &'a Shaders, file: &Arc<Source>) -> Result<Vec<&'a Arc<Source>>, Error> {
    let find = |name: Piece| {
        let file = format!("include/{}", name.text);
        shaders.files.get(&file).ok_or_else(|| {
            let message = format!("there is no {}", quoted(&format!("{file}.wgsl")));
            Error::file(Diagnostic::error("shader", message).at(name, ""))
        })
    };
    let lines = file.lines().filter(|line| line.text.starts_with(INCLUDES));
    let names = lines.flat_map(|line| line.skip(INCLUDES.len()).split(',')).map(Piece::trim);
    names.map(find).collect()
}

/// The first place where a value has the kind of number that `refused` holds. Such a type has no
/// place in the source itself.
fn first_use(module: &Module, refused: Handle<Type>) -> Option<Span> {
    let scalar = module.types[refused].inner.scalar()?;
    let mut lenient = Validator::new(ValidationFlags::empty(), Capabilities::all());
    let info = lenient.validate(module).ok()?;
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries = module.entry_points.iter().enumerate();
    let entries = entries.map(|(index, entry)| (&entry.function, info.get_entry_point(index)));
    functions.chain(entries).find_map(|(function, info)| {
        let values = function.expressions.iter().map(|(value, _)| value);
        values
            .filter(|&value| info[value].ty.inner_with(&module.types).scalar() == Some(scalar))
            .map(|value| function.expressions.get_span(value))
            .find(Span::is_defined)
    })
}
