//! The bottom layer of the store: the files that are embedded in the program.

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

use super::store::{Asset, AssetKind, ContentStore};
use crate::rules::Campaign;

static FOLDERS: [(AssetKind, Dir); 4] = [
    (AssetKind::Picture, include_dir!("$CARGO_MANIFEST_DIR/assets/textures")),
    (AssetKind::Sound, include_dir!("$CARGO_MANIFEST_DIR/assets/sounds")),
    (AssetKind::Table, include_dir!("$CARGO_MANIFEST_DIR/assets/tables")),
    (AssetKind::Stage, include_dir!("$CARGO_MANIFEST_DIR/maps/campaign")),
];

static WILDS_TABLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/wilds");
static WILDS_STAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps/wilds");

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

fn assets(kind: AssetKind, folder: &'static Dir) -> impl Iterator<Item = Asset> {
    // A campaign's folder also holds its walkthroughs, which are not stages.
    let is_wanted = move |file: &&File| {
        kind != AssetKind::Stage || file.path().extension() == Some("stage".as_ref())
    };
    folder.files().filter(is_wanted).filter_map(move |file| {
        let name = file.path().to_str()?;
        let kind = if name.contains(".relief.") { AssetKind::Relief } else { kind };
        Some(Asset::new(kind, name, file.contents()))
    })
}
