use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};

use super::*;
use crate::app::Playthrough;
use crate::content::{LoadOptions, LoadedLevel, Ruleset, campaign};
use crate::game::{Button, Command};
use crate::view::ViewOptions;

const TEAL: [u8; 4] = [0, 128, 128, 255];

fn teal_picture(file_name: &str, width: u32) -> Asset {
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_pixel(width, 3, Rgba(TEAL)).write_to(&mut png, ImageFormat::Png).unwrap();
    Asset::new(AssetKind::Picture, file_name, png.into_inner())
}

fn edited_table(file_name: &str, old: &str, new: &str) -> Asset {
    let builtin = ContentStore::builtin();
    let text = str::from_utf8(builtin.assets(AssetKind::Table)[file_name].as_ref()).unwrap();
    assert!(text.contains(old));
    Asset::new(AssetKind::Table, file_name, text.replace(old, new).into_bytes())
}

fn options(store: ContentStore) -> LoadOptions {
    let ruleset = Ruleset::open(store, None, Default::default(), Default::default()).unwrap();
    LoadOptions { ruleset, ..LoadOptions::default() }
}

#[test]
fn a_later_layer_replaces_and_adds_by_name_and_leaves_the_earlier_store_alone() {
    let builtin = ContentStore::builtin();
    let first = builtin.with_layer([teal_picture("brick.png", 1), teal_picture("moth.png", 2)]);
    let second = first.with_layer([teal_picture("moth.4x1.png", 8)]);
    let facts = |store: &ContentStore, name| {
        store.picture(name).map(|it| (it.image().width(), it.frames, it.image()[(0, 0)].0 == TEAL))
    };
    assert_eq!([facts(&first, "brick"), facts(&second, "brick")], [Some((1, 1, true)); 2]);
    assert_eq!(
        [facts(&first, "moth"), facts(&second, "moth")],
        [Some((2, 1, true)), Some((8, 4, true))]
    );
    assert!(matches!(
        (facts(&builtin, "brick"), facts(&builtin, "moth")),
        (Some((_, _, false)), None)
    ));
    assert_eq!(second.picture_names().count(), builtin.picture_names().count() + 1);
}

#[test]
fn a_layers_picture_sound_and_table_reach_the_game() {
    let store = ContentStore::builtin().with_layer([
        teal_picture("moss.png", 1),
        Asset::new(AssetKind::Sound, "boing.ogg", b"OggS"),
        Asset::new(AssetKind::Sound, "music-polka.ogg", b"OggS"),
        edited_table("EventSound.tsv", "\tjumped\tjump\t", "\tjumped\tboing\t"),
    ]);
    let walls = ["NO", "SO", "WE", "EA"].map(|side| format!("{side} builtin:moss\n")).concat();
    let text = format!("{walls}F 0,0,0\nC 0,0,0\nMUSIC polka\nDEF x exit\n11111\n1N0x1\n11111");
    assert!(LoadedLevel::from_text("room.cub", &text).is_err());

    let loaded = LoadedLevel::from_bytes("room.cub", text.as_bytes(), options(store)).unwrap();
    let mut playthrough =
        Playthrough::new(loaded.clone(), loaded.level.start, ViewOptions::default());
    let mut jump = Command::default();
    jump.buttons.press(Button::Jump);
    playthrough.tick(jump).unwrap();
    assert_eq!(playthrough.take_sounds(), [("boing".into(), None)]);
    assert_eq!(playthrough.music().as_deref(), Some("music-polka"));
    let scene = playthrough.scene();
    assert_eq!(scene.textures[scene.materials[0].textures[0] as usize].image()[(0, 0)].0, TEAL);
}

#[test]
fn a_layers_stage_takes_its_place_in_the_campaign() {
    let builtin = ContentStore::builtin();
    let text = str::from_utf8(builtin.stage(1).unwrap().as_ref()).unwrap();
    let renumbered = |number: u32| {
        let text = text.replace("@STAGE 1", &format!("@STAGE {number}")).into_bytes();
        Asset::new(AssetKind::Stage, &format!("{number}-again.stage"), text)
    };
    let options = options(builtin.with_layer([renumbered(5), renumbered(6)]));
    let name = |loaded: &LoadedLevel| loaded.level.rooms[0].tiles.values().to_vec();
    let [first, fifth] = [1, 5].map(|number| campaign::stage(number, options.clone()).unwrap());
    assert_eq!(name(&fifth), name(&first));
    let sixth = campaign::next_after(&fifth).unwrap().unwrap();
    assert_eq!(sixth.level.number, Some(6));
    assert!(campaign::next_after(&sixth).unwrap().is_none());
}

#[test]
fn the_wilds_have_their_own_stages_and_the_classic_tables_under_theirs() {
    let (classic, wilds) = (Ruleset::default(), Ruleset::wilds());
    assert!(classic.store.stage(0).is_none() && wilds.store.stage(0).is_some());
    assert_ne!(classic.store.stage(1).unwrap().file_name, wilds.store.stage(1).unwrap().file_name);
    let text = |ruleset: &Ruleset, id| ruleset.rules.strings.get(id).to_owned();
    assert_eq!([text(&classic, "menu_quit"), text(&wilds, "menu_quit")], ["Quit", "Quit"]);
    assert_eq!(text(&classic, "wilds_shards"), "wilds_shards");
    assert_eq!(text(&wilds, "wilds_shards"), "{species} shards");
}
