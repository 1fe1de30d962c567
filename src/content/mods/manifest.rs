//! A mod's `mod.toml`. The file and every setting in it are optional.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::platform::files;
use crate::rules::Campaign;
use crate::source::{Diagnostic, Report, quoted};

pub(in crate::content) const FILE_NAME: &str = "mod.toml";
pub(in crate::content) const VERSION: u32 = 1;

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::content) struct Manifest {
    pub(in crate::content) version: Option<u32>,
    /// The campaign that the mod is for, unless the command line says.
    pub(in crate::content) campaign: Option<Campaign>,
    /// A level or a folder of stages to play, in place of the campaign.
    pub(in crate::content) play: Option<String>,
    /// A folder with all the tables, which replace the campaign's as `--tables` does.
    pub(in crate::content) all_tables: Option<String>,
    /// The folders of other mods, which are laid before this one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(in crate::content) over: Vec<String>,
}

impl Manifest {
    pub(super) fn read(folder: &Path, report: &mut Report) -> Option<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        let path = folder.join(FILE_NAME);
        if !files::exists(&path) {
            return Some(Self::default());
        }
        let source = files::read_source(&path, report)?;
        let whole = source.whole();
        let refuse = |message: &str, span: Option<std::ops::Range<usize>>| {
            let span = span.filter(|it| whole.text.get(it.clone()).is_some()).unwrap_or(0..0);
            Diagnostic::error("bad-mod", message).at(whole.slice(span), "")
        };
        let malformed = |error: toml::de::Error| refuse(error.message(), error.span());
        // The version is read first, since a newer file may have settings that this one refuses.
        let Versioned { version } = report.keep(toml::from_str(whole.text).map_err(malformed))?;
        if let Some(version) = version.filter(|it| *it != VERSION) {
            let message = format!("this is version {version}, and only {VERSION} can be read");
            report.add(refuse(&message, None).help("a newer cub3d may read it"));
            return None;
        }
        let manifest: Self = report.keep(toml::from_str(whole.text).map_err(malformed))?;
        for written in manifest.play.iter().chain(&manifest.all_tables).chain(&manifest.over) {
            let is_inside =
                Path::new(written).components().all(|it| matches!(it, Component::Normal(_)));
            if !is_inside || written.is_empty() || !files::exists(&folder.join(written)) {
                let span = whole.text.rfind(written).map(|start| start..start + written.len());
                report.add(refuse(&format!("the mod has no {}", quoted(written)), span));
                return None;
            }
        }
        Some(manifest)
    }

    pub(super) fn over(&self, folder: &Path) -> Vec<PathBuf> {
        self.over.iter().map(|name| folder.join(name)).collect()
    }
}
