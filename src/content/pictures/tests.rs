//! The built-in pictures, and the relief of users' textures.

use std::path::Path;

use image::{Rgb, RgbImage};

use super::painting::as_wall;
use crate::content::{ContentStore, LoadOptions, LoadedLevel, Watcher};

#[test]
fn every_builtin_picture_decodes_and_is_large_enough_for_its_kind() {
    let store = ContentStore::builtin();
    assert!(store.picture_names().count() >= 100);
    for name in store.picture_names() {
        let texture = store.picture(name).unwrap_or_else(|| panic!("{name} does not open"));
        let least = match name.split_once('-').map_or("", |(kind, _)| kind) {
            "weapon" => 640,
            "portrait" => 384,
            "monster" => 192,
            "trap" | "item" | "burst" | "shot" => 128,
            "ally" => 64,
            _ => 256,
        };
        assert!(texture.picture_size().min_element() >= least, "{name}");
        assert!(texture.image().pixels().any(|texel| texel[3] > 0), "{name} does not decode");
        assert!(texture.relief().is_none_or(|relief| relief.width() > 1), "{name}");
        // These guardians always face the player, so their bytes go on one large view.
        let has_one_view =
            ["monster-eight-bells", "monster-tocsin", "monster-hush"].contains(&name);
        let directions = if has_one_view { 1 } else { 8 };
        assert!(!name.starts_with("monster-") || texture.directions == directions, "{name}");
    }
}

#[test]
fn a_sprite_on_a_wall_is_whole_and_black_where_it_was_clear() {
    let sprite = ContentStore::builtin().picture("urn").unwrap();
    let (sheet, wall) = (sprite.whole_sheet(), as_wall(sprite));
    assert_eq!(wall.image().dimensions(), wall.picture_size().into());
    for (before, now) in sheet.pixels().zip(wall.image().pixels()) {
        assert!(before[3] > 0 || now.0 == [0, 0, 0, 255]);
        assert!(before[3] < 255 || now == before);
    }
}

/// A folder with `wall.png`, which has two frames of 4x4, and a room that shows it.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new(lines: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let walls = ["NO", "SO", "WE", "EA"].map(|side| format!("{side} builtin:brick\n")).concat();
        let text =
            format!("{walls}F 0,0,0\nC 0,0,0\n{lines}DEF w wall wall.png frames=2\n1w1\n1N1\n111");
        std::fs::write(folder.path("room.cub"), text).unwrap();
        folder.save("wall.png", RgbImage::new(8, 4));
        folder
    }

    fn path(&self, name: impl AsRef<Path>) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn save(&self, name: &str, image: RgbImage) {
        image.save(self.path(name)).unwrap();
    }

    fn load(&self, is_check: bool) -> LoadedLevel {
        let options = LoadOptions { is_check, ..LoadOptions::default() };
        LoadedLevel::from_file(&self.path("room.cub"), options).unwrap()
    }
}

const LIT: &str = "BRIGHTNESS 0.5\n";

fn relief(loaded: &LoadedLevel) -> Option<RgbImage> {
    let wall = loaded.textures.iter().find(|texture| texture.frames == 2).unwrap();
    wall.relief().map(|relief| relief.into_owned())
}

#[test]
fn maps_of_any_size_and_format_join_into_relief_frame_by_frame_and_either_does_alone() {
    let folder = Folder::new(LIT);
    let ends = |image: RgbImage| (image.dimensions(), [3, 4].map(|x| image[(x, 0)].0));
    assert_eq!(relief(&folder.load(false)), None);
    folder.save(
        "wall_roughness.tga",
        RgbImage::from_fn(32, 16, |x, _| Rgb([10 + 80 * (x / 16) as u8; 3])),
    );
    assert_eq!(
        relief(&folder.load(false)).map(ends),
        Some(((8, 4), [[128, 128, 10], [128, 128, 90]]))
    );
    folder.save(
        "wall_normal.bmp",
        RgbImage::from_fn(2, 1, |x, _| Rgb([50 + 100 * x as u8, 200, 255])),
    );
    assert_eq!(
        relief(&folder.load(false)).map(ends),
        Some(((8, 4), [[50, 200, 10], [150, 200, 90]]))
    );
    std::fs::remove_file(folder.path("wall_roughness.tga")).unwrap();
    assert_eq!(relief(&folder.load(false)).unwrap().into_raw(), [50, 200, 255, 150, 200, 255]);
}

#[test]
fn a_bad_map_is_a_warning_that_names_it_and_an_unlit_level_reads_maps_only_when_checked() {
    let too_large = "/* XPM */\nstatic char *a[] = {\"20000 1 1 1\", \"a c red\", \"a\"};";
    for (lines, is_check, count) in [(LIT, false, 2), ("", true, 2), ("", false, 0)] {
        let folder = Folder::new(lines);
        std::fs::write(folder.path("wall_normal.xpm"), too_large).unwrap();
        folder.save("wall_roughness.png", RgbImage::new(3, 3));
        let loaded = folder.load(is_check);
        let warnings = loaded.warnings.diagnostics();
        assert_eq!((warnings.len(), relief(&loaded)), (count, None));
        let causes = [
            "wall_normal.xpm as relief: it is 20000x1",
            "wall_roughness.png as relief: 3x3 does not divide",
        ];
        for cause in &causes[..count] {
            let mut relevant = warnings.iter().filter(|it| it.code == "bad-relief");
            assert!(relevant.any(|it| it.message.contains(cause)), "{warnings:?}");
        }
    }
}

#[test]
fn a_map_that_appears_reloads_a_watched_level() {
    let folder = Folder::new(LIT);
    let mut watcher = Watcher::new(&folder.load(false)).unwrap();
    assert!(watcher.poll().is_none());
    folder.save("wall_normal.png", RgbImage::new(2, 1));
    let reloaded = (0..3).find_map(|_| watcher.poll()).unwrap().unwrap();
    assert_eq!(relief(&reloaded).unwrap().into_raw(), [0, 0, 255, 0, 0, 255]);
}
