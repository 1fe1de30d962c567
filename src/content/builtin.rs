//! The bottom layer of the store: the files that are embedded in the program.

use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, File, include_dir};

use super::store::{Asset, AssetKind, ContentStore};
use crate::rules::Campaign;

/// Embeds stage files by name, which leaves out the long walkthrough beside them.
macro_rules! stages {
    ($folder:literal: $($name:literal),*) => {
        Dir::new("", &[$(DirEntry::File(File::new(
            concat!($name, ".stage"),
            include_bytes!(concat!("../../maps/", $folder, "/", $name, ".stage")),
        ))),*])
    };
}

static FOLDERS: [(AssetKind, Dir); 4] = [
    (AssetKind::Picture, include_dir!("$CARGO_MANIFEST_DIR/assets/textures")),
    (AssetKind::Sound, include_dir!("$CARGO_MANIFEST_DIR/assets/sounds")),
    (AssetKind::Table, include_dir!("$CARGO_MANIFEST_DIR/assets/tables")),
    (
        AssetKind::Stage,
        stages!("campaign": "1-cloister", "2-harbour", "3-foundry", "4-spire", "5-vault"),
    ),
];

static WILDS_TABLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/wilds");
static WILDS_STAGES: Dir =
    stages!("wilds": "0-camp", "1-abbey", "2-harbour", "3-foundry", "4-spire", "5-vault");

impl ContentStore {
    /// A store of the built-in files alone, for the classic campaign.
    pub(crate) fn builtin() -> Self {
        static STORE: LazyLock<ContentStore> = LazyLock::new(|| {
            let assets = FOLDERS.iter().flat_map(|(kind, folder)| assets(*kind, folder));
            ContentStore::default().with_layer(assets)
        });
        STORE.clone()
    }

    /// The built-in files, with one campaign's tables and stages.
    pub(crate) fn of(campaign: Campaign) -> Self {
        match campaign {
            Campaign::Classic => Self::builtin(),
            Campaign::Wilds => Self::builtin()
                .with_campaign(campaign, assets(AssetKind::Stage, &WILDS_STAGES))
                .with_table_layer("wilds", assets(AssetKind::Table, &WILDS_TABLES)),
        }
    }
}

/// The files in a folder, and those two folders down, where the tables have their rules.
fn assets(kind: AssetKind, folder: &'static Dir) -> impl Iterator<Item = Asset> {
    let files =
        folder.files().chain(folder.dirs().flat_map(|rules| rules.dirs()).flat_map(Dir::files));
    files.filter_map(move |file| {
        let name = file.path().to_str()?;
        let kind = if name.contains(".relief.") { AssetKind::Relief } else { kind };
        Some(Asset::new(kind, name, file.contents()))
    })
}
