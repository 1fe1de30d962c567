//! Gathering a level, a campaign or a mod, with all that it needs, into the files of one zip.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::mods::manifest::{self, Manifest};
use super::mods::{self, MAPS, Mod, parts};
use super::pictures::{TextureSearch, relief_paths};
use super::{LoadOptions, LoadedLevel, campaign, level_text};
use crate::Error;
use crate::level::TextureOrigin;
use crate::platform::archives::{MAX_ENTRIES, MAX_MIB};
use crate::platform::files;
use crate::rules::Campaign;
use crate::source::{Diagnostic, Report, describe_io_error, unreadable};
use crate::tables::{self, Export, Files, Side};

const ALL_TABLES: &str = "all-tables";

/// The files of a zip, by their names in it.
#[derive(Default)]
pub(crate) struct Pack {
    entries: BTreeMap<String, Vec<u8>>,
    bytes: u64,
    pub(crate) warnings: Report,
}

impl Pack {
    /// Packs the mods of `options`. With a `level`, the zip plays that; without, it is the last mod.
    pub(crate) fn gather(level: Option<&Path>, options: &LoadOptions) -> Result<Self, Error> {
        let (mut pack, ruleset) = (Self::default(), &options.ruleset);
        let mut below = Vec::from_iter(ruleset.store.mods().all());
        let top = below.pop_if(|_| level.is_none());
        let campaign = Some(ruleset.campaign()).filter(|it| *it != Campaign::default());
        let mut manifest = Manifest { campaign, ..Manifest::default() };
        for (number, each) in (1..).zip(below) {
            let folder = format!("mods/{number}");
            let own = pack.add_mod(each, &format!("{folder}/"), options)?;
            pack.add_manifest(&format!("{folder}/"), own)?;
            manifest.over.push(folder);
        }
        if let Some(top) = top {
            let Manifest { play, all_tables, .. } = pack.add_mod(top, "", options)?;
            manifest = Manifest { play, all_tables, ..manifest };
        }
        if let Some(level) = level {
            let names = pack.add_levels(with_later_stages(level, options)?, "", options)?;
            let first = names.first().filter(|_| !files::is_folder(level));
            manifest.play = Some(first.map_or(MAPS.to_owned(), |name| format!("{MAPS}/{name}")));
        }
        if let Some(folder) = ruleset.folder() {
            pack.add_all_tables(folder, options)?;
            manifest.all_tables = Some(ALL_TABLES.to_owned());
        }
        pack.add_manifest("", manifest).map(|()| pack)
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    fn add(&mut self, name: String, bytes: Vec<u8>) -> Result<(), Error> {
        self.bytes += bytes.len() as u64;
        self.entries.insert(name, bytes);
        // A little is kept for the zip's own records.
        if self.entries.len() > MAX_ENTRIES || self.bytes > (MAX_MIB - 16) << 20 {
            let message = format!(
                "a zip can have {MAX_ENTRIES} files and {MAX_MIB} MiB, and this needs more"
            );
            return Err(Error::file(Diagnostic::error("too-many", message)));
        }
        Ok(())
    }

    fn copy(&mut self, name: String, path: &Path) -> Result<(), Error> {
        if self.entries.contains_key(&name) {
            return Ok(());
        }
        let bytes = files::read(path, MAX_MIB);
        self.add(
            name,
            bytes.map_err(|cause| Error::file(unreadable(path, &describe_io_error(&cause))))?,
        )
    }

    fn add_manifest(&mut self, prefix: &str, manifest: Manifest) -> Result<(), Error> {
        let manifest = Manifest { version: Some(manifest::VERSION), ..manifest };
        let text = toml::to_string(&manifest).expect("it has only strings and numbers");
        self.add(format!("{prefix}{}", manifest::FILE_NAME), text.into())
    }

    /// Returns what the mod's own manifest must say in the zip.
    fn add_mod(
        &mut self,
        each: &Mod,
        prefix: &str,
        options: &LoadOptions,
    ) -> Result<Manifest, Error> {
        let all_tables = each.all_tables.as_ref().map(|(folder, _)| (folder.clone(), ALL_TABLES));
        let folders =
            [mods::PICTURES, mods::SOUNDS, mods::TABLES].map(|it| (each.root.join(it), it));
        for (folder, part) in folders.into_iter().chain(all_tables.clone()) {
            for path in parts::files_in(&folder, &mut Report::default()) {
                self.copy(format!("{prefix}{part}/{}", inside(&folder, &path)), &path)?;
            }
        }
        let maps = each.root.join(MAPS);
        let (mut levels, start) = (Vec::new(), each.start());
        levels.extend(each.levels.iter().map(|path| (path.clone(), inside(&maps, path))));
        let position = levels.iter().position(|(path, _)| Some(path) == start.as_ref());
        let names = self.add_levels(levels, prefix, options)?;
        let play = match (position, start) {
            (Some(position), _) => Some(format!("{MAPS}/{}", names[position])),
            (None, Some(folder)) if folder.starts_with(&maps) => Some(inside(&each.root, &folder)),
            (None, Some(other)) => {
                return Err(Error::file(unreadable(
                    &other,
                    "what a mod plays must be in its `maps`",
                )));
            }
            (None, None) => None,
        };
        Ok(Manifest {
            play,
            all_tables: all_tables.map(|it| it.1.to_owned()),
            ..Manifest::default()
        })
    }

    /// Adds levels under their names in `maps`, and the scenes that they lead to. Returns the names
    /// that they got, since one that was drawn in Tiled is packed as text.
    fn add_levels(
        &mut self,
        mut levels: Vec<(PathBuf, String)>,
        prefix: &str,
        options: &LoadOptions,
    ) -> Result<Vec<String>, Error> {
        let (mut names, mut folders) = (Names::default(), Vec::new());
        let given = Vec::from_iter(levels.iter().map(|(path, name)| names.of(path, name)));
        while let Some((path, name)) = levels.pop() {
            let (loaded, name) =
                (LoadedLevel::from_file(&path, options.clone())?, names.of(&path, &name));
            let entry = format!("{prefix}{MAPS}/{name}");
            if self.entries.contains_key(&entry) {
                continue;
            }
            self.warnings.merge(loaded.warnings.clone());
            let up = "../".repeat(name.matches('/').count());
            let moved = self.add_textures(&loaded, &path, prefix, &mut folders)?;
            let next = campaign::find_next_scene(&loaded.level, &path).map_err(Error::file)?;
            let next = next.map(|next| {
                let name = format!("more/{}/{}", names.0.len(), files::name_of(&next));
                levels.push((next.clone(), name.clone()));
                format!("./{up}{}", names.of(&next, &name))
            });
            let text = level_text::with_paths(&path, &loaded.level, next, |written| {
                moved.get(written).map(|name| format!("./{up}{name}"))
            })?;
            self.add(entry, text.into())?;
        }
        Ok(given)
    }

    /// Adds a level's own textures, and returns where in `maps` each written path now leads. Those
    /// of one folder stay together, since trims and relief are found beside their textures.
    fn add_textures<'a>(
        &mut self,
        loaded: &'a LoadedLevel,
        path: &Path,
        prefix: &str,
        folders: &mut Vec<PathBuf>,
    ) -> Result<HashMap<&'a str, String>, Error> {
        let (search, mut moved) = (TextureSearch::for_scene(path), HashMap::new());
        for (texture, _) in &loaded.level.textures.list {
            let TextureOrigin::File(written) = &texture.origin else { continue };
            let Some(file) = search.find(Path::new(written)) else { continue };
            let folder = file.parent().and_then(files::canonical).unwrap_or_default();
            let number = folders.iter().position(|it| *it == folder).unwrap_or_else(|| {
                folders.push(folder);
                folders.len() - 1
            });
            let name = |file: &Path| format!("textures/{}/{}", number + 1, files::name_of(file));
            for each in relief_paths(&file).iter().filter(|it| files::is_file(it)).chain([&file]) {
                self.copy(format!("{prefix}{MAPS}/{}", name(each)), each)?;
            }
            moved.insert(written.as_str(), name(&file));
        }
        Ok(moved)
    }

    /// Adds the tables of `--tables` as an export, which gathers sources from wherever they lie.
    fn add_all_tables(&mut self, folder: &Path, options: &LoadOptions) -> Result<(), Error> {
        let files = Files::read(folder);
        let choices = crate::rules::RulesLoader::choices_for(&options.ruleset.store);
        let database = tables::load(&files, &choices, &mut Report::default());
        let export =
            Export { files: &files, database: &database, side: Side::Both, is_text_only: false };
        for (name, text) in export.sources().map_err(Error::file)? {
            self.add(format!("{ALL_TABLES}/{}", inside(Path::new(""), &name)), text.into())?;
        }
        Ok(())
    }

    /// The same files give the same bytes, whenever they are packed.
    pub(crate) fn write(&self, to: impl Write + Seek) -> io::Result<()> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default());
        let mut zip = ZipWriter::new(to);
        for (name, bytes) in &self.entries {
            zip.start_file(name, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish().map(drop)?)
    }
}

/// The name of each level in the zip, by its file.
#[derive(Default)]
struct Names(HashMap<PathBuf, String>, HashSet<String>);

impl Names {
    /// The level's name, which is made from `wanted` if it has none yet.
    fn of(&mut self, path: &Path, wanted: &str) -> String {
        let name = || {
            let mut name = level_text::name_as_text(wanted);
            while !self.1.insert(name.clone()) {
                name.insert(name.rfind('.').unwrap_or(name.len()), '_');
            }
            name
        };
        self.0.entry(files::canonical(path).unwrap_or_default()).or_insert_with(name).clone()
    }
}

/// A level and the stages beside it that play can reach, or all the stages of a folder. Each comes
/// with the name of its file.
fn with_later_stages(level: &Path, options: &LoadOptions) -> Result<Vec<(PathBuf, String)>, Error> {
    let first = LoadedLevel::open(level, options.clone())?;
    let mut paths = Vec::from_iter(first.path.clone());
    if let (Some(own), Some(path)) = (first.level.number, &first.path) {
        let stages = campaign::stages_in(path.parent().unwrap_or(Path::new("")))?;
        // The Wilds' camp leads to every stage.
        let has_camp = options.ruleset.vocabulary.has_camp && campaign::has_stage(&first, 0);
        for number in (if has_camp { 0 } else { own }..).filter(|it| *it != own) {
            match campaign::stage_file(number, &stages)? {
                Some(path) => paths.push(path),
                None if number > own => break,
                None => {}
            }
        }
    }
    Ok(paths.into_iter().map(|path| (path.clone(), files::name_of(&path))).collect())
}

/// A path from a folder, as a zip spells it.
fn inside(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter().map(|it| it.to_string_lossy());
    Vec::from_iter(parts).join("/")
}
