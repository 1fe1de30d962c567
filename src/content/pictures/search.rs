//! Where a texture path may lead: projects run their scenes from many different folders.

use std::path::{Component, Path, PathBuf};

use crate::platform::{files, folders};

const ANCESTORS_SEARCHED: usize = 4;

pub(crate) struct TextureSearch {
    folders: Vec<PathBuf>,
}

impl TextureSearch {
    /// Searches the current folder, the scene's folder, and four of its ancestors, in that order.
    pub(crate) fn for_scene(scene: &Path) -> Self {
        let folder = scene.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = files::canonical(folder.unwrap_or(Path::new("."))).unwrap_or_default();
        let mut folders: Vec<PathBuf> = folders::current().into_iter().collect();
        for ancestor in folder.ancestors().take(1 + ANCESTORS_SEARCHED) {
            if !folders.iter().any(|known| known == ancestor) {
                folders.push(ancestor.to_owned());
            }
        }
        Self { folders }
    }

    /// Every path that `written` may mean, most likely first.
    pub(crate) fn candidates(&self, written: &Path) -> Vec<PathBuf> {
        if written.is_absolute() {
            return vec![written.to_owned()];
        }
        // Collecting the components drops the `.` in `./textures`.
        self.folders.iter().map(|folder| folder.join(written).components().collect()).collect()
    }

    /// Returns the first candidate that is a file, or else any that exists, so that the error can
    /// say what is wrong with it.
    pub(crate) fn find(&self, written: &Path) -> Option<PathBuf> {
        let candidates = self.candidates(written);
        let file = candidates.iter().find(|path| files::is_file(path));
        file.or_else(|| candidates.iter().find(|path| files::exists(path))).cloned()
    }

    /// A file that `written` would name on a system that ignores letter case, as macOS does.
    pub(crate) fn find_in_other_case(&self, written: &Path) -> Option<PathBuf> {
        self.candidates(written).iter().find_map(|path| resolve_ignoring_case(path))
    }
}

fn resolve_ignoring_case(path: &Path) -> Option<PathBuf> {
    let mut found = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) if !files::exists(&found.join(name)) => {
                let wanted = name.to_string_lossy().to_lowercase();
                let names = folders::list(&found).ok()?;
                found.push(
                    names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()?,
                );
            }
            exact => found.push(exact),
        }
    }
    Some(found)
}
