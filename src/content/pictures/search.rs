//! Where a texture path may lead: projects run their scenes from many different folders.

use std::path::{Component, Path, PathBuf};

use crate::platform::{archives, files, folders};

const ANCESTORS_SEARCHED: usize = 4;

pub(crate) struct TextureSearch {
    folders: Vec<PathBuf>,
    /// How many of them are the current folder or the scene's own.
    near: usize,
    /// The zip that the scene is in, which no path may lead out of.
    archive: Option<PathBuf>,
}

impl TextureSearch {
    /// Searches the current folder, the scene's folder, and four of its ancestors, in that order.
    /// A scene in a zip has only those that are in the zip.
    pub(crate) fn for_scene(scene: &Path) -> Self {
        let folder = scene.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = files::canonical(folder.unwrap_or(Path::new("."))).unwrap_or_default();
        let archive = archives::root_of(scene);
        let mut folders = Vec::from_iter(folders::current().filter(|_| archive.is_none()));
        let near = folders.len() + usize::from(!folders.contains(&folder));
        let is_inside = |it: &&Path| archive.as_ref().is_none_or(|archive| it.starts_with(archive));
        for ancestor in folder.ancestors().take(1 + ANCESTORS_SEARCHED).filter(is_inside) {
            if !folders.iter().any(|known| known == ancestor) {
                folders.push(ancestor.to_owned());
            }
        }
        Self { folders, near, archive }
    }

    /// Every path that `written` may mean, most likely first.
    pub(crate) fn candidates(&self, written: &Path) -> Vec<PathBuf> {
        // Collecting the components drops the `.` in `./textures`.
        let from_each =
            self.folders.iter().map(|folder| folder.join(written).components().collect());
        let mut all =
            if written.is_absolute() { vec![written.to_owned()] } else { from_each.collect() };
        all.retain(|path| self.archive.as_ref().is_none_or(|archive| path.starts_with(archive)));
        all
    }

    /// Returns the first candidate that is a file, or else any that exists, so that the error can
    /// say what is wrong with it.
    pub(crate) fn find(&self, written: &Path) -> Option<PathBuf> {
        let candidates = self.candidates(written);
        let file = candidates.iter().find(|path| files::is_file(path));
        file.or_else(|| candidates.iter().find(|path| files::exists(path))).cloned()
    }

    /// Whether `written` leads to a file only from one of the scene's ancestors.
    pub(crate) fn needs_ancestor(&self, written: &Path) -> bool {
        self.candidates(written).iter().position(|it| files::is_file(it)) >= Some(self.near.max(1))
    }

    /// The files that `written` could name on a system that ignores letter case, as macOS does.
    pub(crate) fn find_in_other_case(&self, written: &Path) -> Vec<PathBuf> {
        let mut found = self.candidates(written).into_iter().map(|it| resolve_ignoring_case(&it));
        found.find(|paths| !paths.is_empty()).unwrap_or_default()
    }
}

fn resolve_ignoring_case(path: &Path) -> Vec<PathBuf> {
    /// Without a limit, a path such as `ab/../ab/..` could double the matches at every step.
    const MAX_MATCHES: usize = 4;
    let step = |folder: &PathBuf, component: Component| match component {
        Component::Normal(name) if !files::exists(&folder.join(name)) => {
            let wanted = name.to_string_lossy().to_lowercase();
            let names = folders::list(folder).into_iter().flatten();
            let matching = names.filter(|name| name.to_string_lossy().to_lowercase() == wanted);
            matching.map(|name| folder.join(name)).collect()
        }
        exact => vec![folder.join(exact)],
    };
    let mut found = path.components().fold(vec![PathBuf::new()], |so_far, component| {
        so_far.iter().flat_map(|folder| step(folder, component)).take(MAX_MATCHES).collect()
    });
    found.sort();
    found
}
