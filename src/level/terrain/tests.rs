//! Height in both formats.

use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::content::Ruleset;
use crate::level::{Draft, TextureOrigin, cub, stage};
use crate::source::{Report, Source};
use crate::testing::{faults, mutated, seeded};

/// The required elements of a scene, which take six lines.
const HEAD: &str = "NO n.xpm\nSO s.xpm\nWE w.xpm\nEA e.xpm\nF 220,100,0\nC 225,30,0\n";

fn read(bytes: impl Into<Vec<u8>>, is_stage: bool) -> (Draft, Report) {
    let (mut report, vocabulary) = (Report::default(), &Ruleset::default().vocabulary);
    let name = Path::new(if is_stage { "a.stage" } else { "a.cub" });
    let source = Source::decode(name, bytes.into(), &mut report);
    let draft = source.map(|source| match is_stage {
        true => stage::parse(&source, false, vocabulary, &mut report),
        false => cub::parse(&source, cub::Reading::Default, vocabulary, &mut report),
    });
    (draft.unwrap_or_default(), report)
}

/// Parses a scene with these extra lines, whose cell `a` is at 2,1.
fn scene(lines: &str) -> (Draft, Report) {
    read(format!("{HEAD}{lines}\n1111\n1Na1\n1111\n"), false)
}

/// Parses a stage of one roofed room. With one line of `tags`, the terrain starts on line 11.
fn staged(tags: &str, map: &str, terrain: &str) -> (Draft, Report) {
    let rooms =
        format!("@ROOM 0 START\n@SIZE 6 3\n@MAP\nWWWWWW\nE{map}W\nWWWWWW\n@TERRAIN\n{terrain}");
    read(format!("@STAGE 1\n{tags}\n@PROPERTY ceiling 9,9,9\n{rooms}\n@END\n"), true)
}

#[track_caller]
fn room_of((mut draft, report): (Draft, Report)) -> Room {
    assert!(!report.has_errors(), "{}", report.render(false));
    draft.level.rooms.remove(0)
}

/// The heights of a cell's floor, its ceiling and the top of any wall on it, in tiles.
fn heights(room: &Room, x: i32) -> (f32, Option<f32>, Option<f32>) {
    let (cell, tiles) = (Cell::new(x, 1), |height: Option<Height>| height.map(Height::tiles));
    (
        room.floor_height(cell).tiles(),
        tiles(room.ceiling_height(cell)),
        tiles(room.wall_height(cell)),
    )
}

#[test]
fn whatever_a_definition_leaves_out_is_the_room_s() {
    for (lines, wanted) in [
        ("DEF a floor 120,20,20", (0.0, Some(1.0), None)),
        ("HEIGHT 3\nDEF a floor height=-0.25", (-0.25, Some(3.0), None)),
        ("DEF a ceiling height=32\nDEF a floor height=-16", (-16.0, Some(32.0), None)),
        ("HEIGHT 3\nDEF a ceiling sky", (0.0, Some(3.0), None)),
        ("DEF a wall t.png height=6", (0.0, Some(1.0), None)),
        ("SKY s.png\nHEIGHT 2\nDEF a floor height=5", (5.0, None, Some(2.0))),
        ("SKY s.png\nHEIGHT 2\nDEF a wall t.png height=6", (0.0, None, Some(6.0))),
        ("SKY s.png\nHEIGHT 2\nDEF a ceiling height=1.5", (0.0, Some(1.5), Some(2.0))),
        ("SKY s.png\nDEF a ceiling sky", (0.0, None, Some(1.0))),
    ] {
        let room = room_of(scene(lines));
        assert_eq!(heights(&room, 2), wanted, "{lines}");
        assert_eq!(heights(&room, 1).0, 0.0, "the start has the room's own floor");
    }
}

#[test]
fn options_come_in_any_order_after_paths_with_spaces() {
    for line in [
        "DEF a floor ./old oak.png height=0.5 side=./the side.png",
        "DEF a floor ./old oak.png side=./the side.png height=.50",
        "DEF  a\tfloor  ./old oak.png  HEIGHT = +0.5 \tSide=./the side.png ",
    ] {
        let (draft, report) = scene(line);
        assert_eq!(faults(&report), [""; 0], "{line}");
        let floor = draft.level.rooms[0].terrain.at(Cell::new(2, 1)).floor.unwrap();
        let Some(Plane::Texture(top)) = floor.plane else { panic!("{line}") };
        let origins = [top, floor.side.unwrap()]
            .map(|id| draft.level.textures.list[id as usize].0.origin.clone());
        let files =
            ["./old oak.png", "./the side.png"].map(|it| TextureOrigin::File(it.to_owned()));
        assert_eq!((origins, floor.height), (files, Some(Height(8))), "{line}");
    }
}

#[test]
fn liquid_is_an_option_unless_it_is_within_a_path() {
    for (line, is_liquid, hurts) in [
        ("DEF a floor liquid", true, 0),
        ("DEF a floor 1,2,3 LIQUID hurts=7", true, 7),
        ("DEF a floor hurts=7 side=./s.png liquid", true, 7),
        ("DEF a floor ./my liquid gold.png height=-1", false, 0),
    ] {
        let floor = *room_of(scene(line)).terrain.floor_at(Cell::new(2, 1)).unwrap();
        assert_eq!((floor.is_liquid, floor.hurts), (is_liquid, hurts), "{line}");
    }
}

#[test]
fn a_room_is_flat_until_something_in_it_has_height() {
    for (lines, is_flat) in [
        ("DEF a sprite s.png size=0.5", true),
        ("HEIGHT 1\nDEF a door\nDEF b floor height=0.5", true),
        ("DEF a sprite s.png size=1.5", false),
        ("HEIGHT 2\nDEF a door", false),
        ("DEF a floor 1,2,3", false),
    ] {
        assert_eq!(room_of(scene(lines)).is_flat(), is_flat, "{lines}");
    }
}

#[test]
fn each_fault_in_a_scene_is_one_error_at_its_place() {
    for (lines, fault) in [
        ("HEIGHT 0\nDEF a floor", "bad-height 7:8"),
        ("HEIGHT tall\nDEF a floor height=2", "bad-height 7:8"),
        ("DEF a floor height=0.3", "bad-height 7:20"),
        ("DEF a floor height=32.0625", "bad-height 7:20"),
        ("DEF a floor height=-16.0625", "bad-height 7:20"),
        ("DEF a floor height=0,25", "bad-height 7:20"),
        ("DEF a floor height=NaN", "bad-height 7:20"),
        ("DEF a floor hieght=0.5", "unknown-word 7:13"),
        ("DEF a floor height=0 height=0", "bad-option 7:22"),
        ("DEF a floor sky", "bad-definition 7:13"),
        ("DEF a floor 0.25", "bad-definition 7:13"),
        ("DEF a floor\nDEF a floor", "bad-definition 8:5"),
        ("DEF a door d.png height=2", "bad-option 7:18"),
        ("DEF a wall w.png size=2", "bad-option 7:18"),
        ("DEF a prop p.png size=8.5", "bad-number 7:23"),
        ("DEF a floor lift=1", "no-headroom 9:3"),
        ("DEF a floor lift=0", "bad-option 7:13"),
        ("DEF a floor lift=0.1", "bad-height 7:18"),
        ("DEF a floor tag=x", "bad-option 7:13"),
        ("DEF a floor phase=2", "bad-option 7:13"),
        ("DEF a floor lift=0.5 phase=4", "bad-option 7:28"),
        ("DEF a floor lift=0.5 phase=2 tag=x", "bad-option 7:22"),
        ("DEF a floor tide=0", "bad-option 7:13"),
        ("DEF a floor tide=0.5 lift=0.25", "bad-option 7:22"),
        ("DEF a floor tide=1", "no-headroom 9:3"),
        ("DEF a ceiling tide=1", "bad-option 7:15"),
        ("DEF a floor liquid liquid", "bad-option 7:20"),
        ("DEF a floor liquid=1", "bad-option 7:20"),
        ("DEF a floor hurts=-1", "bad-number 7:19"),
        ("DEF a floor hurts=10001", "bad-option 7:19"),
        ("DEF a ceiling liquid", "bad-option 7:15"),
        ("DEF a switch s.png", "missing-value 7:19"),
        ("DEF a switch tag=my door", "surplus-value 7:14"),
        ("DEF a floor lift 2", "bad-definition 7:13"),
        ("DEF a switch tag=", "missing-value 7:18"),
        ("DEF a door tag=x tag=y", "bad-option 7:22"),
        ("DEF a locked key tag=x", "bad-option 7:18"),
        ("DEF a switch tag=x", "lone-tag 9:3"),
        ("DEF a door d.png tag=x", "lone-tag 9:3"),
        ("DEF a floor lift=0.5 tag=x", "lone-tag 9:3"),
        ("DEF a floor lift=0.5\nDEF a door", "bad-lift 10:3"),
        ("DEF a monster golem size=9", "bad-number 7:26"),
        ("DEF a monster golem height=2", "unknown-word 7:21"),
        ("DEF a monster golem size=2", "no-room? 9:3"),
        ("DEF a floor height=1", "no-headroom 9:3"),
        ("DEF a floor height=0.5\nDEF a ceiling height=0.25", "no-headroom 10:3"),
    ] {
        assert_eq!(faults(&scene(lines).1), [fault], "{lines}");
    }
}

#[test]
fn terrain_gives_quarters_and_its_parts_win_over_the_map_s() {
    let tags = "@PROPERTY height 3\n@DEF c ceiling height=2\n@DEF 7 floor height=-1\n\
                @DEF x floor height=0.5\n@DEF x ceiling height=2.5\n@DEF x prop builtin:urn";
    let room = room_of(staged(tags, ".xxx", "......\n997c..\n......"));
    let found = [1, 2, 3, 4].map(|x| (heights(&room, x).0, heights(&room, x).1.unwrap()));
    assert_eq!(found, [(2.25, 3.0), (-1.0, 2.5), (0.5, 2.0), (0.5, 2.5)]);
    assert_eq!(room.sprites.len(), 3);
}

#[test]
fn each_fault_in_a_stage_is_one_error_at_its_place() {
    for (tags, terrain, fault) in [
        ("", "......\n......", "row-count 10:1"),
        ("", "......\n.....\n......", "row-width 12:1"),
        ("", "......\n..y.y.\n......", "unknown-cell 12:3"),
        ("@DEF y prop builtin:urn", "......\n..y...\n......", "unknown-cell 12:3"),
        ("", "......\n..3.4.\n......", "no-headroom 12:5"),
        ("@PROPERTY height 2.01", "......\n....4.\n......", "bad-height 2:18"),
        ("@DEF y floor height=x", "......\n..y...\n......", "bad-height 2:21"),
    ] {
        assert_eq!(faults(&staged(tags, "....", terrain).1), [fault], "{tags} {terrain}");
    }
}

#[test]
fn the_limit_on_kinds_of_cell_is_exact() {
    let verdict = |count: u32| {
        let symbol = |index: u32| char::from_u32(0x4e00 + index).unwrap();
        let define =
            |index| format!("DEF {} floor {},{},0\n", symbol(index), index / 256, index % 256);
        let kinds = String::from_iter((0..count).map(define));
        let row =
            |y: u32| String::from_iter((0..100).map(|x| symbol((100 * y + x).min(count - 1))));
        let rows = String::from_iter((0..51).map(|y| format!("1{}1\n", row(y))));
        let wall = "1".repeat(102);
        faults(&read(format!("{HEAD}{kinds}{wall}\n1N{}\n{rows}{wall}", &wall[2..]), false).1)
    };
    assert_eq!(verdict(5000), [""; 0]);
    assert_eq!(verdict(5001), ["too-many 5060:2"]);
}

const WORDS: &[&str] = &[
    " liquid",
    " lift=",
    " tag=",
    " hurts=",
    "switch",
    "height=",
    "side=",
    "size=",
    "frames=",
    "=",
    " ",
    "\n",
    "-",
    "sky",
    "1e9",
    "0.0625",
    "floor",
    "ceiling",
    "@TERRAIN\n",
    "HEIGHT ",
    "9",
    "é",
    "\u{1b}",
];
const SCENE: &str = include_str!("../../../maps/showcase/citadel.cub");
const PLAYED_SCENE: &str = include_str!("../../../maps/showcase/waterworks.cub");
const STAGE: &str = "@STAGE 1\n@PROPERTY height 3\n@DEF c ceiling sky height=2 side=a b.png\n\
    @DEF f floor 1,2,3 height=-1\n@ROOM 0 START\n@SIZE 5 3\n@MAP\nWWWWW\nE.f.W\nWWWWW\n\
    @TERRAIN\n.....\n.4cf.\n.....\n@END\n";

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_sixteenth_in_range_is_read_exactly(sixteenths in -256..512_i16) {
        let tiles = f64::from(sixteenths) / 16.0;
        let room = room_of(scene(&format!("HEIGHT 32\nDEF a floor height={tiles}")));
        prop_assert_eq!(f64::from(heights(&room, 2).0), tiles);
    }

    #[test]
    fn whatever_is_accepted_has_headroom_everywhere_and_nothing_else_panics(
        (bytes, is_stage) in prop_oneof![
            (mutated(SCENE.into(), WORDS), Just(false)),
            (mutated(PLAYED_SCENE.into(), WORDS), Just(false)),
            (mutated(STAGE.into(), WORDS), Just(true)),
        ],
    ) {
        let (draft, report) = read(bytes, is_stage);
        prop_assert!(report.render(false).chars().all(|shown| shown == '\n' || !shown.is_control()));
        for room in draft.level.rooms.iter().filter(|_| !report.has_errors()) {
            for cell in room.tiles.cells().filter(|&cell| !room.tiles.get(cell).closes_map()) {
                let floor = room.floor_height(cell);
                prop_assert!(room.ceiling_height(cell).is_none_or(|ceiling| ceiling > floor));
            }
        }
    }
}
