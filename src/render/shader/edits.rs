//! Pipelines from a user's files: catching the adapter's refusals, and seeing what an edit changes.

use super::fingerprint::fingerprint;
use super::pipelines::{Job, Pipelines};
use super::{Pass, Program, Shaders, Variant};
use crate::Error;
use crate::render::device::{Resources, explain};
use crate::source::Diagnostic;

impl<V: Variant> Pipelines<V> {
    /// Pipelines from other files, with every variant compiled that these have.
    pub(in crate::render) fn recompiled(
        &self,
        shaders: Shaders,
        resources: &Resources,
    ) -> Result<Self, Error> {
        let mut new = Self::new(&self.gpu, shaders);
        new.guarded(|new| {
            self.compiled().try_for_each(|job| new.prepare(job, resources).map(drop))
        })?;
        Ok(new)
    }

    /// Has the adapter compile, in one variant, each pass that differs from the `originals`.
    pub(in crate::render) fn check_edited(
        &mut self,
        mut passes: impl Iterator<Item = Pass>,
        originals: &Shaders,
        variant: V,
        names: &[&str],
    ) -> Result<(), Error> {
        self.guarded(|this| {
            passes.try_for_each(|pass| {
                match Program::has_same_text([&this.shaders, originals], pass.file) {
                    true => Ok(()),
                    false => this.check(Job { pass, variant }, names),
                }
            })
        })
    }

    /// Runs `work`. If the adapter refuses a user's shaders meanwhile, that is reported as a fault
    /// in them, and the device stays usable.
    pub(super) fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(origin) = self.shaders.origin.clone() else { return work(self) };
        let [outer, inner] = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
            .map(|filter| self.gpu.device.push_error_scope(filter));
        let outcome = work(self);
        let [invalid, internal] = [inner, outer].map(|scope| pollster::block_on(scope.pop()));
        let Some(refusal) = internal.or(invalid) else { return outcome };
        let message = format!("the adapter cannot run the shaders in {}", origin.display());
        Err(Error::file(explain(Diagnostic::error("shader", message), &refusal.to_string())))
    }

    /// Whether other files would have given the adapter the same code for all that has run so far.
    pub(in crate::render) fn would_run_the_same(&self, other: &Shaders) -> bool {
        self.dispatched().all(|job| {
            Program::has_same_text([&self.shaders, other], job.pass.file)
                || self.code(&self.shaders, job).ok() == self.code(other, job).ok()
        })
    }

    fn code(&self, shaders: &Shaders, job: Job<V>) -> Result<String, Error> {
        let (program, entry_point) = (Program::new(shaders, job.pass.file)?, job.pass.entry_point);
        let used = program.overrides(entry_point)?;
        let code =
            program.specialise(entry_point, job.overrides(&used), self.gpu.capabilities())?;
        Ok(fingerprint(code.module))
    }
}
