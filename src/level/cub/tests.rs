use glam::Vec3;
use glam::{IVec2, UVec2};
use proptest::prelude::*;

use super::*;
use crate::content::Ruleset;
use crate::level::{Direction, Motion, Pose, SpawnKind, SpriteSheet, TextureOrigin, Tile};
use crate::scene::{Fog, Mist, Plane, TextureId, Weather};
use crate::testing::{faults, mutated, seeded};

const DEFAULT: Option<Edition> = None;
const STRICT_2020: Option<Edition> = Some(Edition::Of2020);
const STRICT_2021: Option<Edition> = Some(Edition::Of2021);
const NONE: [&str; 0] = [];

/// The required elements. They take six lines, so a map after them starts on line 7.
const HEAD: &str = "NO n.xpm\nSO s.xpm\nWE w.xpm\nEA e.xpm\nF 220,100,0\nC 225,30,0\n";
const MAP: &str = "1111\n10E1\n1111\n";

fn read_named(name: &str, bytes: impl Into<Vec<u8>>, strict: Option<Edition>) -> (Draft, Report) {
    let mut report = Report::default();
    let draft = Source::decode(Path::new(name), bytes.into(), &mut report).map(|source| {
        parse(
            &source,
            strict.map_or(Reading::Default, Reading::Strict),
            &Ruleset::default().vocabulary,
            &mut report,
        )
    });
    (draft.unwrap_or_default(), report)
}

fn read(bytes: impl Into<Vec<u8>>, strict: Option<Edition>) -> (Draft, Report) {
    read_named("scene.cub", bytes, strict)
}

fn verdict(bytes: impl Into<Vec<u8>>, strict: Option<Edition>) -> Vec<String> {
    faults(&read(bytes, strict).1)
}

fn clean() -> String {
    format!("{HEAD}{MAP}")
}

fn origin(level: &Level, id: TextureId) -> TextureOrigin {
    level.textures.list[id as usize].0.origin.clone()
}

fn file(name: &str) -> TextureOrigin {
    TextureOrigin::File(name.to_owned())
}

/// What a scene means, without where it was said.
fn meaning(draft: &Draft) -> String {
    let (level, room) = (&draft.level, &draft.level.rooms[0]);
    let walls = room.look.walls.map(|id| origin(level, id));
    format!(
        "{:?}",
        (level.start, level.resolution, walls, room.look.floor, room.look.ceiling, &room.tiles)
    )
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

#[test]
fn a_whole_scene_is_read() {
    let (draft, report) =
        read(format!("S my sprite.png \n\n\nR\t640  480\n{HEAD} 111\n12S1\n 11\n"), STRICT_2020);
    assert_eq!(faults(&report), NONE);
    let (level, room) = (&draft.level, &draft.level.rooms[0]);
    assert_eq!(level.resolution, Some(UVec2::new(640, 480)));
    assert_eq!(level.start.pose, Pose::new(2.5, 1.5, 180.0));
    assert_eq!(
        [room.look.floor, room.look.ceiling],
        [[220, 100, 0], [225, 30, 0]].map(Plane::Colour)
    );
    assert_eq!(
        room.look.walls.map(|id| origin(level, id)),
        ["n.xpm", "e.xpm", "s.xpm", "w.xpm"].map(file)
    );
    assert_eq!((room.sprites.len(), room.sprites[0].cell), (1, IVec2::ONE));
    assert_eq!(origin(level, room.sprites[0].texture), file("my sprite.png"));
    assert_eq!(
        room.tiles.values()[..6],
        [Tile::Outside, Tile::Wall, Tile::Wall, Tile::Wall, Tile::Wall, Tile::Floor]
    );
}

#[test]
fn each_edition_has_its_own_elements() {
    let old = format!("R 1 1\nS s.xpm\n{HEAD}1111\n12N1\n1111");
    assert_eq!(verdict(old.clone(), DEFAULT), NONE);
    assert_eq!(
        verdict(old, STRICT_2021),
        ["not-in-edition 1:1", "not-in-edition 2:1", "not-in-edition 10:2"]
    );
    assert_eq!(verdict(clean(), STRICT_2021), NONE);
    assert_eq!(verdict(clean(), STRICT_2020), ["missing-element 7:1"; 2]);
    assert_eq!(verdict(clean().replace("10E", "12E"), DEFAULT), ["missing-element 8:2"]);
}

#[test]
fn harmless_forms_mean_the_same_in_every_mode() {
    let text = clean();
    let forms: [Vec<u8>; 12] = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        utf16(&text, u16::to_le_bytes),
        utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
        text.trim_end().into(),
        text.replace('\n', " \t\n").into(),
        text.replace("SO ", " \t SO\t \t").into(),
        format!("\n \n{text}\n\t\n\n").into(),
        text.replace("220,100,0", "000220,0100,00").into(),
        text.replace(',', " ,\t").into(),
        format!("{}\n\n{MAP}", HEAD.lines().rev().collect::<Vec<_>>().join("\n\n")).into(),
    ];
    for (form, strict) in forms.iter().flat_map(|form| [(form, DEFAULT), (form, STRICT_2021)]) {
        let (draft, report) = read(form.clone(), strict);
        assert_eq!(faults(&report), NONE, "{}", form.escape_ascii());
        assert_eq!(meaning(&draft), meaning(&read(clean(), DEFAULT).0));
    }
}

#[test]
fn lenient_forms_mean_the_same_by_default_and_fail_when_strict() {
    for (text, place) in [
        (format!("# one\n{HEAD}{MAP}"), "1:1"),
        (format!("{HEAD}{MAP}  // two"), "10:3"),
        (format!("{HEAD}1 1 1 1\n1 0 E 1\n1 1 1 1\n"), "7:1"),
        (clean().replace("s.xpm", "\"s.xpm\""), "2:4"),
        (clean().replace("s.xpm", "'s.xpm'"), "2:4"),
    ] {
        let (draft, report) = read(text.clone(), DEFAULT);
        assert_eq!(faults(&report), NONE, "{text}");
        assert_eq!(meaning(&draft), meaning(&read(clean(), DEFAULT).0));
        assert_eq!(verdict(text, STRICT_2021), [format!("not-in-edition {place}")]);
    }
    let windows = clean().replace("n.xpm", r".\art\n.xpm");
    assert_eq!(origin(&read(windows.clone(), DEFAULT).0.level, 0), file("./art/n.xpm"));
    assert_eq!(verdict(windows, STRICT_2021), ["not-in-edition 1:4"]);
    assert!(
        has_extension(Path::new("A.CUB"))
            && !has_extension(Path::new("a.cube"))
            && !has_extension(Path::new("cub"))
    );
    assert_eq!(faults(&read_named("A.CUB", clean(), DEFAULT).1), NONE);
    assert_eq!(faults(&read_named("A.CUB", clean(), STRICT_2021).1), ["not-in-edition"]);
}

#[test]
fn tabs_stop_every_four_columns() {
    let (draft, report) = read(format!("{HEAD}\t111\n11 \t1N1\n    111"), STRICT_2021);
    assert_eq!(faults(&report), ["tabs-in-map? 7:1"]);
    assert_eq!(draft.level.start.pose.x, 5.5);
}

#[test]
fn a_huge_resolution_is_clamped_with_a_warning() {
    let (draft, report) = read(format!("R 15 {}\nS s\n{}", "9".repeat(60), clean()), STRICT_2020);
    assert_eq!(faults(&report), ["resolution-clamped? 1:3"]);
    assert_eq!(draft.level.resolution, Some(UVec2::new(15, 8192)));
    assert_eq!(verdict(format!("R 8192 8192\n{}", clean()), DEFAULT), NONE);
}

#[test]
fn an_enclosed_space_is_solid_by_default_and_an_error_when_strict() {
    let text = format!("{HEAD}11111\n10001\n10 01\n100N1\n11111");
    assert_eq!(verdict(text.clone(), DEFAULT), ["hole-in-map? 8:3"]);
    assert!(read(text.clone(), DEFAULT).0.level.rooms[0].tiles.get(IVec2::splat(2)).closes_map());
    assert_eq!(verdict(text, STRICT_2021), ["hole-in-map 8:3"]);
}

#[test]
fn missing_corners_islands_and_walled_holes_are_closed() {
    for map in [" 1\n1N1\n 1", "111  111\n1N1  101\n111  111", "11111\n1N1 1\n11111"] {
        assert_eq!(verdict(format!("{HEAD}{map}"), STRICT_2021), NONE, "{map}");
    }
}

#[test]
fn each_fault_in_a_map_is_one_error_at_its_place() {
    for (map, wanted) in [
        ("101\n1N1\n111", "open-map 7:2"),
        ("1111\n10N1\n1001", "open-map 9:2"),
        ("111\nN01\n111", "open-map 8:1"),
        ("1111\n1N0\n1111", "open-map 8:3"),
        ("111 111\n1N1 100\n111 111", "open-map 8:7"),
        ("11 11\n1N 11\n11111", "open-map 8:2"),
        ("111\n\n1N1\n111", "gap-in-map 8:1"),
        ("111\n1N1\n111\n  \n111", "gap-in-map 10:1"),
        ("111\n# note\n1N1\n111", "gap-in-map 8:1"),
        ("111\n1N1\n111\n\nthe end", "text-after-map 11:1"),
        ("111\n1N1\n111\nR 1 1", "element-after-map 10:1"),
        ("111\n101\n111", "no-player 7:1"),
        ("1111\n1NW1\n1111", "several-players 8:3"),
        ("11111\n1NXX1\n11111", "unknown-cell 8:3"),
        ("X111\n1N01\n1111", "unknown-cell 7:1"),
        ("1111\n1N벽1\n1111", "unknown-cell 8:3"),
        ("", "missing-map 6:11"),
    ] {
        assert_eq!(verdict(format!("{HEAD}{map}"), DEFAULT), [wanted], "{map}");
    }
}

#[test]
fn each_fault_in_an_element_is_one_error_at_its_place() {
    for (old, new, wanted) in [
        ("SO s.xpm", "SO s.xpm\nSO t.xpm", "duplicate-element 3:1"),
        ("SO s.xpm", "", "missing-element 7:1"),
        ("SO s.xpm", "SO s.xpm\nXY z", "unknown-element 3:1"),
        ("SO s.xpm", "SO./s.xpm", "missing-space 2:3"),
        ("SO s.xpm", "SO\u{a0}s.xpm", "missing-space 2:3"),
        ("SO s.xpm", "so s.xpm", "unknown-element 2:1"),
        ("SO s.xpm", "SOUTH s.xpm", "unknown-element 2:1"),
        ("SO s.xpm", "SO", "missing-value 2:3"),
        ("SO s.xpm", "SO \"\"", "bad-path 2:4"),
        ("F 220", "F220", "missing-space 5:2"),
        ("220,", "+220,", "bad-number 5:3"),
        (",100,", ",-0,", "bad-number 5:7"),
        (",100,", ",256,", "bad-colour 5:7"),
        (",100,", ",4294967297,", "bad-colour 5:7"),
        (",100,", ",,", "bad-number 5:7"),
        (",100,", ",1 0,", "bad-number 5:8"),
        (",100,0", ",100", "bad-colour 5:3"),
        (",100,0", ",100,0,", "bad-colour 5:3"),
        ("NO", "R 0 1\nNO", "bad-resolution 1:3"),
        ("NO", "R 1\nNO", "bad-resolution 1:3"),
        ("NO", "R 1 2 3\nNO", "bad-resolution 1:7"),
        ("NO", "R 1 -2\nNO", "bad-number 1:5"),
    ] {
        assert_eq!(verdict(clean().replace(old, new), DEFAULT), [wanted], "{new}");
    }
}

#[test]
fn files_that_are_not_scenes_are_named_as_such() {
    assert_eq!(verdict("", DEFAULT), ["empty-file 1:1"]);
    assert_eq!(verdict(" \n\r\n", DEFAULT), ["empty-file 1:1"]);
    assert_eq!(verdict(b"ELF\x02\0\0\xff", DEFAULT), ["binary-file 1:5"]);
}

#[test]
fn a_comment_in_a_legacy_encoding_is_only_a_warning() {
    assert_eq!(verdict([b"# caf\xe9\n", clean().as_bytes()].concat(), DEFAULT), ["encoding? 1:6"]);
}

#[test]
fn limits_are_exact() {
    let hall = |width: usize, height: usize, inside: &str| {
        let (wall, row) = ("1".repeat(width), format!("1{}1\n", inside.repeat(width - 2)));
        format!("S s\n{HEAD}{wall}\n1N{}\n{}{wall}", &wall[2..], row.repeat(height - 3))
    };
    assert_eq!(verdict(hall(4096, 3, "0"), DEFAULT), NONE);
    assert_eq!(verdict(hall(4097, 3, "0"), DEFAULT), ["map-too-large 8:4097"]);
    assert_eq!(verdict(hall(3, 4096, "0"), DEFAULT), NONE);
    assert_eq!(verdict(hall(3, 4097, "0"), DEFAULT), ["map-too-large 4104:1"]);
    assert_eq!(verdict(hall(1002, 503, "2"), DEFAULT), NONE);
    assert_eq!(verdict(hall(1002, 504, "2"), DEFAULT), ["too-many 510:2"]);
}

#[test]
fn one_run_reports_every_fault_up_to_twenty() {
    assert_eq!(verdict("no n\nSO s\nWE w\nF 1,2\nC 1,2,3\n111\n1X0\n111", DEFAULT).len(), 6);
    let report = read(format!("{}{}", "what\n".repeat(100), clean()), DEFAULT).1;
    assert_eq!(report.diagnostics().len(), 20);
    assert!(report.render(false).ends_with("only the first 20 errors are shown\n"));
}

#[test]
fn every_extension_is_read() {
    let lines = "DO door.png\nFT floor.png\nSKY builtin:sky\nCT unused.png\nFOG 1, 2 , 3 4.5\nBRIGHTNESS 0.5 9,8,7\nMUSIC coast\nNEXT two.cub\n\
        DEF a wall my wall.png frames=4\nDEF b window b.png\nDEF c door\nDEF d locked silver_key d.png\nDEF e secret\nDEF f sprite f.png\n\
        DEF 빛 prop g.png directions=8 facing=West\nDEF 빛 light 4,5,6 2.5 flicker\nDEF h item key\nDEF i trap spikes\nDEF j monster wisp\nDEF k EXIT\n";
    let (draft, report) =
        read(format!("{HEAD}{lines}aaaaaaaaaaaa\naNDbcdef빛hijk\naaaaaaaaaaaa"), DEFAULT);
    assert_eq!(faults(&report), ["unreachable? 28:10", "unreachable? 28:13"]);
    let (level, room) = (&draft.level, &draft.level.rooms[0]);
    let row: Vec<Tile> = (2..13).map(|x| room.tiles.get(IVec2::new(x, 1))).collect();
    use Tile::*;
    assert!(
        matches!(
            row[..],
            [
                Door(0),
                Window(_),
                Door(1),
                Door(2),
                Secret(0),
                Floor,
                Prop,
                Floor,
                Floor,
                Floor,
                Exit
            ]
        ),
        "{row:?}"
    );
    let TexturedWall(wall) = room.tiles.get(IVec2::ZERO) else { panic!("not the defined wall") };
    assert_eq!(
        (origin(level, wall.into()), level.textures.list[usize::from(wall)].0.sprite_sheet),
        (file("my wall.png"), SpriteSheet { frames: 4, directions: 1 })
    );
    let doors: Vec<_> = room
        .doors
        .iter()
        .map(|door| (door.texture.map(|id| origin(level, id)), door.lock.as_deref()))
        .collect();
    assert_eq!(
        doors,
        [(Some(file("door.png")), None), (None, None), (Some(file("d.png")), Some("silver_key"))]
    );
    assert_eq!(
        (room.lights[0].colour, room.lights[0].radius, room.lights[0].motion),
        ([4, 5, 6], 2.5, Motion::Flicker)
    );
    assert_eq!(
        (room.sprites[1].facing, room.sprites[1].cell),
        (Direction::West, room.lights[0].cell)
    );
    assert!(room.spawns.iter().map(|spawn| spawn.what.kind).eq([
        SpawnKind::Key,
        SpawnKind::Trap,
        SpawnKind::Monster
    ]));
    assert!(matches!((room.look.floor, room.look.ceiling), (Plane::Texture(_), Plane::Sky(_))));
    assert_eq!(
        (room.look.fog, room.look.brightness.unwrap().tint),
        (Some(Fog { colour: [1, 2, 3], distance: 4.5 }), [9, 8, 7])
    );
    assert_eq!(level.next.as_ref().unwrap().0, "two.cub");
}

#[test]
fn a_sun_mist_or_weather_turns_shading_on() {
    let look = |lines: &str| read(format!("{lines}\n{}", clean()), DEFAULT).0.level.rooms[0].look;
    let sun = look("MOON 255,0,51 90 30 2").atmosphere.sun.unwrap();
    assert!(sun.direction.abs_diff_eq(Vec3::new(0.75_f32.sqrt(), 0.0, 0.5), 1e-6));
    assert!(sun.colour.abs_diff_eq(Vec3::new(2.0, 0.0, 0.4), 1e-6));
    let northern = look("SUN 255,255,255 0 60").atmosphere.sun.unwrap();
    assert!(northern.direction.abs_diff_eq(Vec3::new(0.0, -0.5, 0.75_f32.sqrt()), 1e-6));
    assert_eq!(northern.colour, Vec3::ONE);
    let damp = look("MIST 1, 2, 3 0.5 8\nWEATHER Rain").atmosphere;
    assert_eq!(damp.mist, Some(Mist { colour: [1, 2, 3], top: 0.5, distance: 8.0 }));
    assert_eq!(damp.weather, Some(Weather::Rain));
    for (lines, level) in [
        ("SUN 0,0,0 0 45", Some(0.3)),
        ("SUN 255,1,1 0 45 2", Some(0.85)),
        ("SUN 1,1,1 0 45\nBRIGHTNESS 0.2", Some(0.2)),
        ("MIST 1,1,1 1 1", Some(1.0)),
        ("WEATHER snow", Some(1.0)),
        ("SUN none\nMIST none\nWEATHER none", None),
    ] {
        assert_eq!(look(lines).ambient(false).map(|it| it.level), level, "{lines}");
    }
}

#[test]
fn a_row_that_spells_mist_is_still_a_row() {
    let walls = "DEF M wall a\nDEF I wall a\nDEF T wall a\n";
    let elements = clean().lines().take(6).collect::<Vec<_>>().join("\n");
    assert_eq!(verdict(format!("{walls}{elements}\n1111\nMIST\n1111"), DEFAULT), NONE);
}

#[test]
fn extensions_stand_in_for_colours_by_default_and_fail_when_strict() {
    for (old, new, wanted) in [
        ("F 220,100,0", "FT a", "not-in-edition 5:1"),
        ("C 225,30,0", "SKY a", "not-in-edition 6:1"),
        ("F 220,100,0", "F a.PNG", "not-in-edition 5:3"),
        ("C 225,30,0", "C builtin:brick", "not-in-edition 6:3"),
        ("F 220,100,0", "SUN none\nF 1,1,1", "not-in-edition 5:1"),
        ("10E", "1DE", "unknown-cell 8:2"),
    ] {
        assert_eq!(verdict(clean().replace(old, new), DEFAULT), NONE, "{new}");
        assert_eq!(verdict(clean().replace(old, new), STRICT_2021)[0], wanted);
    }
    assert_eq!(verdict(clean().replace("F 220,100,0", "F ./floor"), DEFAULT), ["bad-colour 5:3"]);
}

#[test]
fn each_fault_in_an_extension_is_one_error_at_its_place() {
    for (line, wanted) in [
        ("FOG 1,2,3", "bad-number 1:10"),
        ("FOG 1,2,3 0", "bad-number 1:11"),
        ("FOG 1,2,3 NaN", "bad-number 1:11"),
        ("SUN 1,2,3 90", "bad-number 1:13"),
        ("SUN 1,2,3 90 4", "bad-number 1:14"),
        ("MOON 1,2,3 90 45 5", "bad-number 1:18"),
        ("SUN none\nMOON none", "duplicate-element 2:1"),
        ("MIST 1,2,3 1 0", "bad-number 1:14"),
        ("MIST 1,2 1 1", "bad-colour 1:6"),
        ("WEATHER rian", "unknown-word 1:9"),
        ("WETHER rain", "unknown-element 1:1"),
        ("BRIGHTNESS 2.5", "bad-number 1:12"),
        ("D a\nDO b", "duplicate-element 2:1"),
        ("DEF ab wall a", "bad-definition 1:5"),
        ("DEF N wall a", "bad-definition 1:5"),
        ("DEF a wal a", "unknown-word 1:7"),
        ("DEF a", "missing-value 1:6"),
        ("DEF a wall", "bad-path 1:11"),
        ("DEF a locked", "missing-value 1:13"),
        ("DEF a item two words", "surplus-value 1:16"),
        ("DEF a sprite a frames=0", "bad-option 1:23"),
        ("DEF a sprite a directions=4", "bad-option 1:27"),
        ("DEF a light 1,2,3 33", "bad-number 1:19"),
        ("DEF a light 1,2,3 3 blink", "unknown-word 1:21"),
        ("DEF a wall a\nDEF a light 1,2,3 3", "bad-definition 2:5"),
    ] {
        assert_eq!(verdict(format!("{line}\n{}", clean()), DEFAULT), [wanted], "{line}");
    }
    // A ray would pass through a door or a window to the outside.
    for map in ["1D1\n1N1\n111", "1w1\n1N1\n111"] {
        assert_eq!(verdict(format!("DEF w window w\n{HEAD}{map}"), DEFAULT), ["open-map 8:2"]);
    }
}

#[test]
fn messages_show_the_place_the_cause_and_the_fix() {
    let wide = format!(
        "{HEAD}{0}\n1N{1}\n{2} {2}",
        "1".repeat(301),
        "0".repeat(298) + "1",
        "1".repeat(150)
    );
    for (name, text, strict) in [
        ("open", format!("{HEAD}111111\n100001\n10N00\n100001\n111111\n111111"), DEFAULT),
        ("tabs", format!("{HEAD}\t\t111\n    1N1\n    111"), DEFAULT),
        ("wide", wide, DEFAULT),
        ("hole", format!("R 9000 10\n{HEAD}11111\n10 01\n100N1\n11111"), DEFAULT),
        (
            "elements",
            format!("no a\nSO./b\nWE c\nWE d\nF 1 2 3\nC 1,-2,3\nEAST e\nHello\nS\n{MAP}"),
            DEFAULT,
        ),
        ("cells", format!("{HEAD}1111111\n1N\x1bOe벽1\n\n1S20001\n1111111\nR 1 1\nbye"), DEFAULT),
        ("strict", format!("// mine\n{HEAD}1 1 1\n1 0 1\n1 1 1"), STRICT_2020),
    ] {
        insta::assert_snapshot!(name, read(text, strict).1.render(false));
    }
}

const WORDS: &[&str] = &[
    "\n",
    "\r",
    " ",
    "\t",
    "0",
    "1",
    "2",
    "N",
    "S",
    "R ",
    "NO ",
    "F ",
    ",",
    "#",
    "//",
    "\"",
    "\\",
    "-",
    "99999999999",
    "é",
    "벽",
    "\x1b",
    "\u{202e}",
    "\u{301}",
    "\u{feff}",
    "builtin:",
    "D",
    "DEF ",
    "a",
    " light 1,2,3 ",
    " frames=",
    "FOG ",
    "=",
];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_bytes_make_it_panic_or_reach_the_terminal(
        bytes in prop_oneof![1 => any::<Vec<u8>>(), 9 => mutated(format!("R 1 1\nS s\nDEF a prop a.png\nDEF a light 1,2,3 4\n{}", clean()).into(), WORDS)],
        strict in prop::sample::select(&[DEFAULT, STRICT_2020, STRICT_2021]),
    ) {
        let shown = read(bytes, strict).1.render(false);
        prop_assert!(shown.chars().all(|character| character == '\n' || !character.is_control()));
    }

    /// Rays and the player both move one cell at a time, and never diagonally.
    #[test]
    fn a_map_is_accepted_exactly_when_nothing_can_get_out(inside in prop::collection::vec("[1 ]?[110 ]{0,4}1{0,3}", 1..5)) {
        let rows: Vec<&str> = ["111111", "1N0011"].into_iter().chain(inside.iter().map(String::as_str)).chain(["1111111"]).collect();
        prop_assume!(rows.iter().all(|row| !row.trim().is_empty()));
        let at = |cell: IVec2| rows.get(cell.y as usize).and_then(|row| row.as_bytes().get(cell.x as usize)).copied().unwrap_or(b' ');
        let floors = (0..8).flat_map(|y| (0..9).map(move |x| IVec2::new(x, y))).filter(|&cell| b"0N".contains(&at(cell)));
        let is_closed = floors.clone().all(|cell| Direction::ALL.iter().all(|side| at(cell + side.step()) != b' '));

        let text = format!("{HEAD}{}", rows.join("\n"));
        prop_assert_eq!(!read(text.clone(), STRICT_2021).1.has_errors(), is_closed);
        let (draft, report) = read(text, DEFAULT);
        let tiles = &draft.level.rooms[0].tiles;
        let stays_inside = floors.clone().all(|cell| Direction::ALL.iter().all(|side| tiles.contains(cell + side.step())));
        prop_assert!(report.has_errors() || stays_inside);
        prop_assert!(tiles.cells().filter(|&cell| !tiles.get(cell).closes_map()).eq(floors));
    }
}
