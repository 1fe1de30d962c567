//! A pass's file joined with its includes, and faults traced back to the file that has them.

use std::collections::HashSet;
use std::sync::Arc;

use wgpu::naga::front::wgsl::parse_str;
use wgpu::naga::valid::{Capabilities, ModuleInfo, ValidationError, ValidationFlags, Validator};
use wgpu::naga::{Handle, Module, Span, Type};

use super::hints::hint;
use super::{BUILT_IN, Shaders};
use crate::Error;
use crate::source::{Diagnostic, Piece, Source, quoted};

const INCLUDES: &str = "// Includes:";

/// Several files, one after another. The pass's own comes last.
pub(super) struct Text {
    pub(super) files: Vec<Arc<Source>>,
    pub(super) whole: String,
}

impl Text {
    pub(super) fn join(shaders: &Shaders, name: &str) -> Result<Self, Error> {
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

    pub(super) fn parse(&self) -> Result<Module, Error> {
        parse_str(&self.whole).map_err(|fault| {
            // A bracket that one file leaves open would be blamed on the start of the next.
            self.files.iter().find_map(ends_too_soon).unwrap_or_else(|| {
                self.fault(fault.message(), fault.labels(), fault.notes().map(str::to_owned))
            })
        })
    }

    pub(super) fn validate(
        &self,
        module: &Module,
        capabilities: Capabilities,
    ) -> Result<ModuleInfo, Error> {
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
    pub(super) fn locate(&self, span: Span) -> Option<Piece<'_>> {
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

    pub(super) fn fault<'a>(
        &self,
        message: &str,
        places: impl Iterator<Item = (Span, &'a str)>,
        notes: impl IntoIterator<Item = String>,
    ) -> Error {
        let mut fault = Diagnostic::error("shader", message);
        let places = places.filter_map(|(span, label)| Some((self.locate(span)?, label)));
        for (piece, label) in places {
            // Some of naga's labels only name its own types.
            fault = fault.at(piece, if label.starts_with("naga::") { "" } else { label });
        }
        if fault.place().is_none() {
            let own = self.files.iter().filter(|file| !file.path().starts_with(BUILT_IN));
            fault =
                own.fold(fault, |fault, file| fault.note(format!("in {}", file.path().display())));
        }
        let fault = notes.into_iter().fold(fault, Diagnostic::note);
        Error::file(hint(message, &self.whole).into_iter().fold(fault, Diagnostic::help))
    }
}

/// The error for a file that ends in the middle of something.
fn ends_too_soon(file: &Arc<Source>) -> Option<Error> {
    let text = file.whole().text;
    let span = parse_str(text).err()?.labels().next()?.0;
    (span.to_range().is_some_and(|range| range.start >= text.len())).then(|| {
        let fault = Diagnostic::error("shader", "the file ends too soon");
        Error::file(
            fault
                .at(file.whole().slice(0..text.trim_end().len()).end(), "")
                .help("is a `}` or a `;` missing?"),
        )
    })
}

/// The files on a file's `// Includes:` lines.
fn includes<'a>(shaders: &'a Shaders, file: &Arc<Source>) -> Result<Vec<&'a Arc<Source>>, Error> {
    let find = |name: Piece| {
        let file = format!("include/{}", name.text.trim_end_matches(".wgsl"));
        shaders.files.get(&file).ok_or_else(|| {
            let message = format!("there is no {}", quoted(&format!("{file}.wgsl")));
            Error::file(Diagnostic::error("shader", message).at(name, ""))
        })
    };
    let lines = file.lines().filter(|line| line.text.starts_with(INCLUDES));
    let names = lines.flat_map(|line| line.skip(INCLUDES.len()).split(',')).map(Piece::trim);
    names.filter(|name| !name.is_empty()).map(find).collect()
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
