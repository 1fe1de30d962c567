//! One shader with its includes: its module, and what it needs to run.

use std::path::Path;

use glam::UVec2;
use wgpu::naga::back::pipeline_constants::process_overrides;
use wgpu::naga::compact::{KeepUnused, compact};
use wgpu::naga::valid::{Capabilities, ModuleInfo};
use wgpu::naga::{Module, ShaderStage};

use super::prune::prune;
use super::text::Text;
use super::{BUILT_IN, Shaders};
use crate::Error;
use crate::source::{Diagnostic, Piece, quoted};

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

impl Program {
    pub(in crate::render) fn new(shaders: &Shaders, name: &str) -> Result<Self, Error> {
        let text = Text::join(shaders, name)?;
        if shaders.origin.is_some() {
            text.files.iter().try_for_each(super::limits::check)?;
        }
        let mut module = text.parse()?;
        shaders.rewrite.iter().for_each(|rewrite| rewrite(&mut module));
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
        let edited = self.text.files.iter().rfind(|file| !file.path().starts_with(BUILT_IN));
        let own = edited.or(self.text.files.last()).map(|file| file.path().display().to_string());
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
