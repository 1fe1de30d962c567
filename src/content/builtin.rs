//! The bottom layer of the store: the files that are embedded in the program.

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

use super::store::{Asset, AssetKind, ContentStore};

static FOLDERS: [(AssetKind, Dir); 4] = [
    (AssetKind::Picture, include_dir!("$CARGO_MANIFEST_DIR/assets/textures")),
    (AssetKind::Sound, include_dir!("$CARGO_MANIFEST_DIR/assets/sounds")),
    (AssetKind::Table, include_dir!("$CARGO_MANIFEST_DIR/assets/tables")),
    (AssetKind::Stage, include_dir!("$CARGO_MANIFEST_DIR/maps/campaign")),
];

impl ContentStore {
    /// A store of the built-in files alone.
    pub(crate) fn builtin() -> Self {
        static STORE: LazyLock<ContentStore> = LazyLock::new(|| {
            let assets = FOLDERS.iter().flat_map(|(kind, folder)| {
                // The campaign's folder also holds its walkthrough, which is not a stage.
                let is_walkthrough = |file: &&File| file.path().extension() == Some("txt".as_ref());
                let files = folder.files().filter(move |file| !is_walkthrough(file));
                files.filter_map(|file| {
                    let name = file.path().to_str()?;
                    let kind = if name.contains(".relief.") { AssetKind::Relief } else { *kind };
                    Some(Asset::new(kind, name, file.contents()))
                })
            });
            ContentStore::default().with_layer(assets)
        });
        STORE.clone()
    }
}
