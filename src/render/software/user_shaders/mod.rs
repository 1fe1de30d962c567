//! What only `--shaders` needs: a user's files in place of the built-in ones.
//!
//! Users keep folders of these, so the files' names and all that they bind stay as they were
//! released.

mod folder;

use glam::UVec2;

use super::SoftwareRenderer;
use crate::Error;
use crate::render::Backend;
use crate::render::device::explain;
use crate::render::shader::Pipelines;
use crate::source::Diagnostic;
pub(crate) use folder::ShaderFolder;

impl SoftwareRenderer {
    /// Draws with the folder's shaders from now on. It first compiles every pass that has been used
    /// so far, and keeps the old ones if the adapter refuses any.
    pub(in crate::render) fn set_shaders(&mut self, folder: &ShaderFolder) -> Result<(), Error> {
        let new = Pipelines::new(&self.gpu, folder.shaders(self.dispatch.has_wide_stores));
        let old = std::mem::replace(&mut self.pipelines, new);
        let old_folder = std::mem::replace(&mut self.folder, folder.path().map(ToOwned::to_owned));
        let outcome = self.guarded(|renderer| {
            let resources = renderer.passes.resources();
            old.compiled()
                .try_for_each(|job| renderer.pipelines.prepare(job, &resources).map(drop))?;
            let latest = renderer.passes.world.uploaded.clone();
            latest
                .map_or(Ok(()), |scene| renderer.draw(&scene, UVec2::splat(2), 1.0, None).map(drop))
        });
        if outcome.is_err() {
            (self.pipelines, self.folder) = (old, old_folder);
        }
        outcome
    }

    /// Runs `work`. If the adapter refuses a user's shaders meanwhile, that is reported as a fault
    /// in them, and the device stays usable.
    pub(super) fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(folder) = self.folder.clone() else { return work(self) };
        let [outer, inner] = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
            .map(|filter| self.gpu.device.push_error_scope(filter));
        let outcome = work(self);
        let [invalid, internal] = [inner, outer].map(|scope| pollster::block_on(scope.pop()));
        let Some(refusal) = internal.or(invalid) else { return outcome };
        let message = format!("the adapter cannot run the shaders in {}", folder.display());
        Err(Error::file(explain(Diagnostic::error("shader", message), &refusal.to_string())))
    }
}
