//! Saying what each mod replaces, and whose it was.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::content::store::{AssetKind, ContentStore};
use crate::tables::Files;

/// Things of one kind that one mod takes from one owner.
#[derive(Debug, Serialize)]
pub(crate) struct Replacement {
    #[serde(skip)]
    pub(crate) by: PathBuf,
    /// The mod that had them, or `None` for the game itself.
    pub(crate) of: Option<String>,
    /// `picture`, `sound`, `stage`, `type`, or a table's name.
    pub(crate) kind: String,
    pub(crate) names: Vec<String>,
}

impl ContentStore {
    /// What the store's mods replace. `tables` are the tables with the mods over them.
    pub(crate) fn replacements(&self, tables: &Files) -> Vec<Replacement> {
        let (mods, below) = (self.mods().all(), Self::of(self.campaign()));
        // Mods are in their order, and by their positions.
        let mut found: BTreeMap<(usize, Option<usize>, String), Vec<String>> = BTreeMap::new();
        let mut owners = BTreeMap::new();
        for (position, each) in mods.iter().enumerate() {
            for asset in &each.assets {
                let (kind, name) = (asset.kind, asset.name());
                let word = match kind {
                    AssetKind::Sound => "sound",
                    AssetKind::Stage => "stage",
                    _ => "picture",
                };
                let owner = owners.insert((word, name), position);
                if owner.is_some() || below.has(kind, name) {
                    found.entry((position, owner, word.into())).or_default().push(name.into());
                }
            }
        }
        let owner = |file: &Path| mods.iter().rposition(|it| file.starts_with(it.tables_folder()));
        for it in tables.replacements() {
            let Some(by) = owner(&it.by) else { continue };
            found.entry((by, owner(&it.of), it.owner.clone())).or_default().push(it.name.clone());
        }
        let described = found.into_iter().map(|((by, of, kind), names)| Replacement {
            by: mods[by].path.clone(),
            of: of.map(|of| mods[of].path.to_string_lossy().into_owned()),
            kind,
            names,
        });
        described.collect()
    }
}
