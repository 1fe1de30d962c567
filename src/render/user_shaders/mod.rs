//! What only `--shaders` needs: a user's files in place of one renderer's.
//!
//! Users keep folders of these. `docs/shaders.md` says what stays the same for them.

mod folder;
mod header;
mod listing;

use std::path::PathBuf;

use glam::UVec2;

use super::shader::Shaders;
use super::{Backend, Renderer, RendererKind, Request, passes, software};
use crate::Error;
use crate::source::Source;
pub(crate) use folder::ShaderFolder;

impl Renderer {
    /// Draws with the folder's shaders from now on. It first compiles every pass that has been used
    /// so far, and keeps the old ones if the adapter refuses any.
    pub(crate) fn set_shaders(&mut self, folder: &ShaderFolder) -> Result<(), Error> {
        let (kind, quality) = (folder.kind(), self.quality());
        let latest = self.latest.clone().filter(|scene| self.kind_for(scene) == kind);
        // Some faults, such as a struct that outgrows its buffer, show only when a frame is drawn.
        let try_out = |backend: &mut dyn Backend| {
            let request = |scene| Request::plain(scene, UVec2::splat(2), quality);
            latest.iter().try_for_each(|scene| backend.draw(request(scene)).map(drop))
        };
        self.backend_of(kind).set_shaders(folder.shaders(), &try_out)?;
        self.folder = Some(folder.clone());
        Ok(())
    }

    /// The user's files whose edits have changed nothing in any pass that has run so far.
    pub(crate) fn unused_edits(&mut self) -> Vec<PathBuf> {
        let Some(folder) = self.folder.clone() else { return Vec::new() };
        let (originals, backend) = (builtin(folder.kind()).files, self.backend_of(folder.kind()));
        let is_unused = |name: &String| {
            let mut reverted = folder.shaders();
            let original = originals.get(name).cloned().unwrap_or_else(|| Source::new(name, ""));
            reverted.files.insert(name.clone(), original);
            backend.would_run_the_same(reverted)
        };
        // One edit may be needed only for another to compile, so all are also taken back together.
        let are_all_unused = backend.would_run_the_same(builtin(folder.kind()));
        let unused = folder.edits.iter().filter(|(name, _)| are_all_unused || is_unused(name));
        unused.map(|(_, source)| source.path().to_owned()).collect()
    }
}

fn builtin(kind: RendererKind) -> Shaders {
    match kind {
        RendererKind::Gpu => passes::shaders(),
        RendererKind::Software => software::shaders(),
    }
}
