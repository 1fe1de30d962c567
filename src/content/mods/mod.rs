//! Mods: folders and zips of pictures, sounds, tables and maps that are laid over the game's own.
//! `docs/mods.md` is their reference.

pub(super) mod manifest;
pub(super) mod parts;
mod replacements;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::store::Asset;
use super::{campaign, is_level};
use crate::Error;
use crate::platform::{archives, files, folders};
use crate::rules::Campaign;
use crate::source::{Diagnostic, Report, describe_io_error, nearest, unreadable};
use manifest::Manifest;
pub(crate) use replacements::Replacement;

pub(super) const PICTURES: &str = "pictures";
pub(super) const SOUNDS: &str = "sounds";
pub(super) const TABLES: &str = "tables";
pub(super) const MAPS: &str = "maps";
const PARTS: [&str; 5] = [TABLES, PICTURES, SOUNDS, MAPS, manifest::FILE_NAME];
/// The limit on mods, with those that others name.
const MAX_MODS: usize = 64;

pub(crate) struct Mod {
    /// The folder or the zip as it was named.
    pub(crate) path: PathBuf,
    /// Where its parts are. A zip that was made of a folder has that folder inside it.
    pub(super) root: PathBuf,
    /// Its pictures, sounds and stages.
    pub(super) assets: Vec<Asset>,
    pub(super) tables: Vec<Asset>,
    /// The folder and the files of tables that replace all below them.
    pub(super) all_tables: Option<(PathBuf, Vec<Asset>)>,
    pub(super) manifest: Manifest,
    /// Every scene and stage in it.
    pub(crate) levels: Vec<PathBuf>,
    pub(crate) warnings: Report,
}

/// The mods in use, lowest first, and the paths that were given for them. Cloning it is cheap.
#[derive(Clone, Default)]
pub(crate) struct Mods(Arc<[Mod]>, Arc<[PathBuf]>);

/// Whether something that is given as a level to play or to check is a mod. A folder with stages
/// directly in it is not, and nor is one that has only `maps`, as any project may.
pub(crate) fn is_mod(path: &Path) -> bool {
    let has = |part: &str| files::exists(&path.join(part));
    let has_tables = || {
        let sheets = folders::list(&path.join(TABLES)).into_iter().flatten();
        sheets.map(PathBuf::from).any(|name| crate::tables::is_source(&name))
    };
    archives::has_extension(path)
        || ((has(manifest::FILE_NAME) || has(PICTURES) && has_tables())
            && campaign::stages_in(path).is_ok_and(|stages| stages.is_empty()))
}

/// Whether a folder has a part that only a mod has, which is enough for a command that packs it.
pub(crate) fn has_parts(path: &Path) -> bool {
    PARTS.iter().any(|part| files::exists(&path.join(part)))
}

impl Mods {
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        let mut reader = Reader { mods: Vec::new(), met: 0, texels: parts::MAX_TEXELS };
        let mut faults = Report::default();
        paths.iter().for_each(|path| reader.read(path, &mut faults));
        match faults.has_errors() {
            true => Err(Error::file(faults)),
            false => Ok(Self(reader.mods.into(), paths.into())),
        }
    }

    /// Reads them again, from their files as those are now.
    pub(super) fn reread(&self) -> Result<Self, Error> {
        Self::read(&self.1)
    }

    pub(crate) fn all(&self) -> &[Mod] {
        &self.0
    }

    /// The campaign that the last mod to name one is for.
    pub(super) fn campaign(&self) -> Option<Campaign> {
        self.0.iter().rev().find_map(|it| it.manifest.campaign)
    }

    /// The level that `name` means, if a mod has it in its `maps`.
    pub(crate) fn level(&self, name: &Path) -> Option<PathBuf> {
        self.0.iter().rev().map(|it| it.root.join(MAPS).join(name)).find(|it| files::is_file(it))
    }

    /// Every file that they were or could be read from. A zip counts as one.
    pub(super) fn files_to_watch(&self) -> Vec<PathBuf> {
        let of_mod = |path: &PathBuf| match archives::has_extension(path) {
            true => vec![path.clone()],
            false => PARTS
                .iter()
                .flat_map(|it| parts::files_in(&path.join(it), &mut Report::default()))
                .collect(),
        };
        let inner = self.0.iter().map(|it| &it.path).filter(|it| archives::root_of(it).is_none());
        self.1
            .iter()
            .filter(|it| archives::has_extension(it))
            .chain(inner)
            .flat_map(of_mod)
            .collect()
    }
}

impl Mod {
    pub(super) fn tables_folder(&self) -> PathBuf {
        self.root.join(TABLES)
    }

    /// What is played when the mod itself is: its choice, or else the campaign if it has stages
    /// for that, or else its first scene.
    pub(crate) fn start(&self) -> Option<PathBuf> {
        let chosen = self.manifest.play.as_ref().map(|it| self.root.join(it));
        let has_stages = self.assets.iter().any(|it| it.path.is_some());
        let first = self.levels.iter().min_by_key(|it| (it.parent(), it.file_stem()));
        chosen.or_else(|| first.filter(|_| !has_stages).cloned())
    }
}

struct Reader {
    mods: Vec<Mod>,
    met: usize,
    /// How many more texels may be decoded.
    texels: u64,
}

impl Reader {
    fn read(&mut self, path: &Path, faults: &mut Report) {
        let mut report = Report::default();
        self.met += 1;
        let root = match self.met {
            0..=MAX_MODS => report.keep(root_of(path)),
            _ => report.keep(Err(unreadable(path, &format!("the limit is {MAX_MODS} mods")))),
        };
        let found = root.and_then(|root| Some((Manifest::read(&root, &mut report)?, root)));
        if let Some((manifest, root)) = found {
            for inner in manifest.over(&root) {
                if !faults.has_errors() {
                    self.read(&inner, faults);
                }
            }
            let read = self.read_parts(path, root, manifest, &mut report);
            self.mods.push(Mod { warnings: report.clone(), ..read });
        }
        faults.merge(report);
    }

    fn read_parts(
        &mut self,
        path: &Path,
        root: PathBuf,
        manifest: Manifest,
        report: &mut Report,
    ) -> Mod {
        let names = folders::list(&root).into_iter().flatten();
        for name in names.map(|name| name.to_string_lossy().into_owned()) {
            let meant = nearest(&name, PARTS).filter(|it| !files::exists(&root.join(it)));
            if let Some(meant) = meant {
                let message = format!("{} is not read", root.join(name).display());
                report.add(
                    Diagnostic::warning("unread-file", message)
                        .help(format!("did you mean `{meant}`?")),
                );
            }
        }
        let mut assets = parts::pictures(&root.join(PICTURES), &mut self.texels, report);
        assets.extend(parts::sounds(&root.join(SOUNDS), report));
        let mut levels = parts::files_in(&root.join(MAPS), report);
        levels.retain(|path| is_level(path));
        // A mod that says what to play keeps its stages apart from the campaign's.
        if manifest.play.is_none() && !levels.is_empty() {
            assets.extend(stages(&root.join(MAPS), report));
        }
        let all_tables = manifest.all_tables.as_ref().map(|name| root.join(name));
        Mod {
            path: path.to_owned(),
            tables: parts::tables(&root.join(TABLES), report),
            all_tables: all_tables.map(|folder| (folder.clone(), parts::tables(&folder, report))),
            warnings: Report::default(),
            root,
            assets,
            manifest,
            levels,
        }
    }
}

/// The stages directly in `maps`, which take the places of the campaign's by their numbers.
fn stages(folder: &Path, report: &mut Report) -> Vec<Asset> {
    let found =
        campaign::stages_in(folder).map_err(|error| report.merge(error.report)).unwrap_or_default();
    let mut assets = Vec::new();
    for (path, heading) in &found {
        match &heading.number {
            Some((number, _)) => {
                let is_alone =
                    campaign::stage_file(*number, &found).map_err(|it| report.merge(it.report));
                assets.extend(is_alone.ok().map(|_| Asset::of_stage(*number, path)));
            }
            None => report.merge(campaign::why_unnumbered(path)),
        }
    }
    assets
}

/// Mounts a zip, and finds the folder that has the mod's parts.
fn root_of(path: &Path) -> Result<PathBuf, Diagnostic> {
    let explain = |cause| unreadable(path, &describe_io_error(&cause));
    if archives::has_extension(path) && archives::root_of(path.parent().unwrap_or(path)).is_none() {
        archives::mount(path).map_err(explain)?;
    } else if files::is_file(path) {
        return Err(unreadable(path, "a mod is a folder or a .zip file"));
    }
    let inside = folders::list(path).map_err(explain)?.map(|name| path.join(name));
    let inside = Vec::from_iter(inside.filter(|it| !parts::is_litter(it)));
    match &inside[..] {
        _ if has_parts(path) => Ok(path.to_owned()),
        [only] if has_parts(only) => Ok(only.clone()),
        _ => Err(Diagnostic::error("bad-mod", format!("{} is not a mod", path.display()))
            .help("a mod has any of the folders `tables`, `pictures`, `sounds` and `maps`")),
    }
}
