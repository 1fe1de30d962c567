use proptest::prelude::*;

use super::*;
use crate::content::Ruleset;
use crate::game::{Button, Command, Event, Game, Setup};
use crate::level::{Atmosphere, Direction, Level, Pose, SpawnKind, TextureOrigin};
use crate::scene::{Fog, Plane, Weather};
use crate::testing::{faults, mutated, seeded};

const NONE: [&str; 0] = [];
const TUTORIAL: &str = include_str!("../../../maps/tutorial.stage");

/// Room 0 is on lines 3 to 11, and room 1 on lines 12 to 20.
const TWO_ROOMS: &str = "@STAGE 1\n@NAME 첫 번째 방\n\
    @ROOM 0 START\n@SIZE 5 3\n@POS 0 0\n@MAP\nWWWWW\nW...D\nWWWWW\n@CONNECT EAST 1\n@END\n\
    @ROOM 1 KEY\n@SIZE 4 3\n@POS 1 0\n@MAP\nWWWW\nD..E\nWWWW\n@CONNECT WEST 0\n@END\n";

fn read(bytes: impl Into<Vec<u8>>, strict: bool) -> (Draft, Report) {
    let mut report = Report::default();
    let draft = Source::decode(Path::new("a.stage"), bytes.into(), &mut report)
        .map(|source| parse(&source, strict, &Ruleset::default().vocabulary, &mut report));
    (draft.unwrap_or_default(), report)
}

fn valid(text: &str) -> Level {
    let (draft, report) = read(text, false);
    assert!(!report.has_errors(), "{}", report.render(false));
    draft.level
}

fn room(id: usize, kind: &str, rows: &[impl AsRef<str>], tags: &str) -> String {
    let map: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
    format!(
        "@ROOM {id} {kind}\n@SIZE {} {}\n@MAP\n{}\n{tags}\n@END\n",
        map[0].len(),
        map.len(),
        map.join("\n")
    )
}

fn leads_to(level: &Level, room: usize) -> Vec<(usize, usize)> {
    level.rooms[room]
        .gates
        .iter()
        .map(|gate| gate.passage.map(|to| (to.room, to.gate)).unwrap())
        .collect()
}

#[test]
fn the_tutorial_pairs_its_doors_closest_first_and_warns_of_each() {
    assert_eq!(
        faults(&read(TUTORIAL, false).1),
        ["14:6", "24:7", "31:6", "47:3"].map(|place| format!("door-placement? {place}"))
    );
    assert_eq!(
        read(TUTORIAL, true)
            .1
            .diagnostics()
            .iter()
            .filter(|fault| fault.severity == Severity::Error)
            .count(),
        4
    );
    let level = valid(TUTORIAL);
    assert_eq!(leads_to(&level, 1), [(0, 0), (2, 0)]);
    let arrivals: Vec<Pose> =
        level.rooms.iter().flat_map(|room| &room.gates).map(|gate| gate.arrival).collect();
    assert_eq!(
        arrivals,
        [(5.5, 5.5, 0.0), (6.5, 2.5, 180.0), (5.5, 7.5, 0.0), (2.5, 5.5, 0.0)]
            .map(|(x, y, yaw)| Pose::new(x, y, yaw))
    );
    // Of the four tiles around the centre the first wins, and the door is 1 east and 3 south of it.
    let start = level.start.pose;
    assert!((start.x, start.y) == (4.5, 3.5) && (start.yaw - (180.0 - 18.434949)).abs() < 1e-5);
}

#[test]
fn harmless_forms_mean_the_same() {
    let meaning =
        |draft: Draft| format!("{:?}", (draft.level.name, draft.level.start, draft.level.rooms));
    let lower_case_tags = TWO_ROOMS.lines().map(
        |line| if line.starts_with('@') { line.to_lowercase() } else { line.to_owned() } + "\n",
    );
    let (first, second) = TWO_ROOMS.split_at(TWO_ROOMS.find("@ROOM 1").unwrap());
    let forms: [Vec<u8>; 7] = [
        TWO_ROOMS.replace('\n', "\r\n").into(),
        TWO_ROOMS.replace('\n', " \t\n\n  # note\n\t ").into(),
        format!("\u{feff}{TWO_ROOMS}").into(),
        format!("\u{feff}{TWO_ROOMS}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{TWO_ROOMS}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        lower_case_tags.collect::<String>().into(),
        first.replace("@ROOM 0", &format!("{second}@ROOM 0")).into(),
    ];
    for form in forms {
        let (draft, report) = read(form.clone(), true);
        assert_eq!(faults(&report), NONE, "{}", form.escape_ascii());
        assert_eq!(meaning(draft), meaning(read(TWO_ROOMS, true).0));
    }
    assert_eq!(valid(TWO_ROOMS).name.unwrap(), "첫 번째 방");
}

#[test]
fn korean_windows_text_is_read_with_a_warning() {
    // The bytes spell 한글, and then 똠, which only CP949 has.
    let (before, after) = TWO_ROOMS.split_once("첫 번째 방").unwrap();
    let (draft, report) =
        read([before.as_bytes(), b"\xc7\xd1\xb1\xdb\x8c\x63", after.as_bytes()].concat(), false);
    assert_eq!(
        (draft.level.name.unwrap().as_str(), faults(&report)),
        ("한글똠", vec!["encoding? 2:7".to_owned()])
    );
}

#[test]
fn two_doors_on_one_side_pair_in_file_order_and_touching_tiles_are_one_door() {
    let level = valid(&format!(
        "@STAGE 1\n{}{}{}",
        room(
            0,
            "START",
            &["WDWDDDWDW", "W.......W", "WWWWWWWWW"],
            "@CONNECT NORTH 2\n@CONNECT NORTH 1\n@CONNECT NORTH 2"
        ),
        room(1, "BOSS", &["WEW", "W.W", "WDW"], "@CONNECT SOUTH 0"),
        room(2, "ITEM", &["WWWWW", "W...W", "WDWDW"], "@CONNECT SOUTH 0\n@CONNECT SOUTH 0"),
    ));
    assert_eq!(
        [leads_to(&level, 0), leads_to(&level, 2)],
        [vec![(2, 0), (1, 0), (2, 1)], vec![(0, 0), (0, 2)]]
    );
    assert_eq!(
        (level.rooms[0].gates[1].cells.len(), level.rooms[0].gates[1].arrival),
        (3, Pose::new(4.5, 1.5, 180.0))
    );
}

#[test]
fn a_lit_room_under_its_region_s_sky_has_that_region_s_sun_mist_and_weather() {
    let of_first_room = |shared: &str, own: &str| {
        let header = format!("@PROPERTY region storm_peak\n{shared}\n@ROOM 0 START\n{own}");
        valid(&TWO_ROOMS.replace("@ROOM 0 START", &header)).rooms[0].look.atmosphere
    };
    let lit = "@PROPERTY brightness 0.5";
    let usual = of_first_room(lit, "");
    assert!(usual.sun.is_some() && usual.mist.is_some() && usual.weather.is_some());
    assert_eq!(of_first_room(lit, "@PROPERTY background builtin:storm-sky"), usual);
    for (shared, own) in [
        ("", ""),
        ("", "@PROPERTY weather none"),
        (lit, "@PROPERTY background builtin:ash-sky"),
        (lit, "@PROPERTY ceiling 1,2,3"),
    ] {
        assert_eq!(of_first_room(shared, own), Atmosphere::default(), "{shared} {own}");
    }
    let changed =
        of_first_room("@PROPERTY weather snow\n@PROPERTY sun 1,1,1 0 9", "@PROPERTY moon none");
    assert_eq!(changed, Atmosphere { sun: None, weather: Some(Weather::Snow), ..usual });
}

#[test]
fn spawns_and_properties_override_the_defaults() {
    let text = TWO_ROOMS
        .replace("@ROOM 0 START", "@PROPERTY floor 1,2,3\n@PROPERTY region 5\n@PROPERTY music ash\n@ROOM 0 START\n@SPAWN PLAYER 1 1 south\n@SPAWN ENEMY 2 1\n@SPAWN ENEMY 3 1 Thornhound")
        .replace("@ROOM 1 KEY", "@ROOM 1 KEY\n@SPAWN ITEM 2 1 key\n@PROPERTY floor f.png\n@PROPERTY background s.png\n@PROPERTY brightness 1.5\n@PROPERTY fog 1,1,1 9");
    let level = valid(&text);
    let [first, second] = &level.rooms[..] else { panic!("two rooms") };
    assert_eq!(level.start.pose, Pose::new(1.5, 1.5, 180.0));
    assert!(first.spawns.iter().map(|spawn| spawn.what.kind).eq([SpawnKind::Monster; 2]));
    assert!(
        second.keys().map(|(cell, _)| cell).eq([Cell::new(2, 1)])
            && valid(TWO_ROOMS).rooms[1].keys().map(|(cell, _)| cell).eq([Cell::new(1, 1)])
    );
    assert_eq!(
        level.textures.list[first.look.walls[0] as usize].0.origin,
        TextureOrigin::Builtin("shadow-wall".to_owned())
    );
    assert_eq!(
        (first.look.floor, first.look.fog, first.look.brightness),
        (Plane::Colour([1, 2, 3]), Some(Fog { colour: [14, 8, 28], distance: 22.0 }), None)
    );
    assert!(matches!(
        (second.look.floor, second.look.ceiling, second.look.fog),
        (Plane::Texture(_), Plane::Sky(_), Some(_))
    ));
}

#[test]
fn each_fault_is_reported_at_its_place() {
    for (old, new, wanted) in [
        ("W...D", "W....D", &["row-width 8:1"][..]),
        ("@SIZE 5 3", "@SIZE 5 4", &["row-count 9:1"]),
        ("@SIZE 5 3", "@SIZE 5 2", &["row-count 9:1"]),
        ("@SIZE 5 3", "@SIZE 5 4097", &["room-size 4:9"]),
        ("@SIZE 5 3", "@SIZE 5", &["bad-number 4:8"]),
        ("@SIZE 5 3", "", &["missing-tag 3:1"]),
        ("@POS 0 0", "@SIZE 5 3", &["duplicate-tag 5:1"]),
        ("@POS 0 0", "@PSO 0 0", &["unknown-word 5:1"]),
        ("@POS 0 0", "@POS 0 0 0", &["surplus-value 5:10"]),
        ("@POS 0 0", "@NAME late", &["misplaced-tag 5:1"]),
        ("@POS 0 0", "hello\nworld", &["stray-text 5:1"]),
        ("W...D", "W.?.D", &["unknown-cell 8:3"]),
        ("W...D", "....D", &["open-map 8:1"]),
        ("W...D", "W..WD", &["blocked-door 8:5"]),
        ("W...D", "W...W", &["door-count 10:1"]),
        ("W...D", "D...D", &["door-count 8:1"]),
        ("0 START", "0 NORMAL", &["no-start 3:1"]),
        ("0 START", "0 STRAT", &["unknown-word 3:9"]),
        ("1 KEY", "1 START", &["several-starts 12:1"]),
        ("1 KEY", "2 KEY", &["unknown-room 10:1", "room-id 12:1", "one-way 19:1"]),
        ("EAST 1\n@END", "EAST 1", &["missing-tag 3:1"]),
        ("WEST 0\n@END", "WEST 0", &["missing-tag 12:1"]),
        ("EAST 1", "EATS 1", &["unknown-word 10:10"]),
        ("@STAGE 1\n", "\n", &["missing-tag 2:1"]),
        ("@STAGE 1", "@STAGE 0", &["stage-number 1:8"]),
        ("@POS 0 0", "@SPAWN ENEMY 0 1", &["bad-spawn 5:1"]),
        ("@POS 0 0", "@SPAWN PLAYER 99999999999 1", &["bad-spawn 5:1"]),
        ("@POS 0 0", "@SPAWN ITEM 1 1", &["missing-value 5:16"]),
        ("@POS 0 0", "@SPAWN PLAYER 1 1\n@SPAWN PLAYER 2 1", &["several-players 6:1"]),
        ("@POS 0 0", "@PROPERTY brightness 3", &["bad-number 5:22"]),
        ("@POS 0 0", "@PROPERTY weather stormy", &["unknown-word? 5:19"]),
        ("@POS 0 0", "@PROPERTY sun none\n@PROPERTY moon none", &["duplicate-tag? 6:11"]),
        ("@POS 0 0", "@DEF W door", &["bad-definition 5:6"]),
        ("D..E", "D.WE", &["unreachable 17:4"]),
        ("W...D", "W..D.", &["open-map 8:5", "door-placement? 8:4"]),
    ] {
        assert_eq!(faults(&read(TWO_ROOMS.replacen(old, new, 1), false).1), wanted, "{new}");
    }
    assert!(
        faults(&read(TWO_ROOMS.replace("1 KEY", "0 KEY"), false).1)
            .contains(&"room-id 12:1".to_owned())
    );
}

#[test]
fn each_doubt_is_a_warning_and_an_error_when_strict() {
    let lonely = format!("{TWO_ROOMS}{}", room(2, "NORMAL", &["WWW", "W.W", "WWW"], ""));
    for (text, code, place) in [
        (TWO_ROOMS.replace("@STAGE 1", "@STAGE 6"), "stage-number", "1:8"),
        (TWO_ROOMS.replace("@POS 1 0", "@POS -1 0"), "room-position", "14:1"),
        (TWO_ROOMS.replace("@POS 1 0", "@POS 0 0"), "room-position", "14:1"),
        (TWO_ROOMS.replace("@POS 0 0", "@PROPERTY colour red"), "unknown-word", "5:11"),
        (TWO_ROOMS.replace("D..E", "D..W"), "no-exit", "1:1"),
        (lonely, "unreachable-room", "21:1"),
    ] {
        assert_eq!(faults(&read(text.clone(), false).1), [format!("{code}? {place}")]);
        assert_eq!(faults(&read(text, true).1), [format!("{code} {place}")]);
    }
}

#[test]
fn the_key_must_come_first_and_the_exit_must_be_reachable_from_it() {
    let verdict = |row: &str, key: u32| {
        let rooms = room(0, "START", &["WWW", "W.D", "WWW"], "@CONNECT EAST 1")
            + &room(
                1,
                "KEY",
                &["WWWWWW", row, "WWWWWW"],
                &format!("@CONNECT WEST 0\n@SPAWN ITEM {key} 1 key"),
            );
        read(format!("@STAGE 1\n@DEF L locked key\n{rooms}"), false)
            .1
            .diagnostics()
            .iter()
            .map(|fault| fault.message.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(verdict("D..L.E", 2), NONE);
    assert_eq!(
        verdict("D..L.E", 4),
        ["the player cannot reach this key", "the player cannot reach this exit"]
    );

    // The door splits room 0. Coming back by it leads to the half without the exit.
    let split =
        room(0, "START", &["WWWWWWW", "E.D...W", "WWWWWWW"], "@SPAWN PLAYER 1 1\n@CONNECT NORTH 1")
            + &room(1, "KEY", &["WWW", "W.W", "WDW"], "@CONNECT SOUTH 0");
    assert_eq!(
        read(format!("@STAGE 1\n{split}"), false).1.diagnostics()[0].message,
        "the player cannot reach this exit after taking the key"
    );
}

#[test]
fn a_secret_wall_opens_a_way_only_beside_its_track() {
    let verdict = |below: &str| {
        faults(
            &read(
                format!(
                    "@STAGE 1\n@DEF ? secret\n{}",
                    room(
                        0,
                        "START",
                        &["WWWWWWW", "W.?...E", below, "WWWWWWW"],
                        "@SPAWN PLAYER 1 1"
                    )
                ),
                false,
            )
            .1,
        )
    };
    assert_eq!(verdict("WWW...W"), NONE);
    assert_eq!(verdict("WWWW..W"), ["unreachable 7:7"]);
}

#[test]
fn the_limit_of_rooms_is_exact() {
    let chain = |count: usize| {
        let link = |id: usize| match id {
            0 => room(0, "START", &["WWW", "E.D", "WWW"], "@CONNECT EAST 1"),
            _ if id == count - 1 => {
                room(id, "KEY", &["WWW", "D.W", "WWW"], &format!("@CONNECT WEST {}", id - 1))
            }
            _ => room(
                id,
                "NORMAL",
                &["WWW", "D.D", "WWW"],
                &format!("@CONNECT WEST {}\n@CONNECT EAST {}", id - 1, id + 1),
            ),
        };
        format!("@STAGE 1\n{}", (0..count).map(link).collect::<String>())
    };
    assert_eq!(valid(&chain(4096)).rooms.len(), 4096);
    assert_eq!(faults(&read(chain(4097), false).1), ["too-many 36865:1"]);
}

#[test]
fn memory_stays_in_proportion_to_the_file() {
    let connections = "@CONNECT EAST 1\n".repeat(10_001);
    assert!(
        faults(&read(TWO_ROOMS.replace("@CONNECT EAST 1\n", &connections), false).1)
            .contains(&"too-many 10010:1".to_owned())
    );
    let ragged =
        format!("@STAGE 1\n@ROOM 0 START\n@MAP\n{}\n{}@END", "W".repeat(4096), "W\n".repeat(4095));
    assert!(read(ragged.clone(), false).0.level.rooms[0].tiles.values().len() < 32 * ragged.len());
}

#[test]
fn messages_show_the_place_the_cause_and_the_fix() {
    for (name, text) in [
        ("one_way", TWO_ROOMS.replace("@CONNECT WEST 0\n", "").replace("D..E", "W..E")),
        (
            "rows",
            TWO_ROOMS
                .replace("W...D", "W.x..D")
                .replace("@POS 1 0", "@SPAWN ENEMY 0 0\n@CONECT EAST 1"),
        ),
    ] {
        insta::assert_snapshot!(name, read(text, false).1.render(false));
    }
}

/// Stages with rooms of any size, whose doors of any width join them in a tree and then at random.
fn stages() -> impl Strategy<Value = String> {
    let link = (
        any::<prop::sample::Index>(),
        any::<prop::sample::Index>(),
        prop::sample::select(&Direction::ALL),
        1..4_usize,
    );
    (prop::collection::vec((1..6_usize, 1..6_usize), 2..7), prop::collection::vec(link, 6..10))
        .prop_map(|(paddings, links)| {
            let mut doors: Vec<Vec<(Direction, usize, usize)>> = vec![Vec::new(); paddings.len()];
            for (number, (from, to, side, width)) in links.into_iter().enumerate() {
                let (from, to) = if number + 1 < doors.len() {
                    (from.index(number + 1), number + 1)
                } else {
                    (from.index(doors.len()), to.index(doors.len()))
                };
                doors[from].push((side, to, width));
                doors[to].push((side.opposite(), from, 4 - width));
            }
            let text = |id: usize| {
                let (doors, padding) = (&doors[id], paddings[id]);
                let wall = |side: Direction| {
                    doors
                        .iter()
                        .filter(|door| door.0 == side)
                        .map(|door| format!("W{}", "D".repeat(door.2)))
                        .collect::<String>()
                };
                let [north, east, south, west] = Direction::ALL.map(wall);
                let (width, height) = (
                    north.len().max(south.len()) + padding.0 + 2,
                    east.len().max(west.len()) + padding.1 + 2,
                );
                let at = |wall: &str, index: usize| wall.chars().nth(index).unwrap_or('W');
                let row = |y: usize| match y {
                    0 => format!("{north:W<width$}"),
                    _ if y == height - 1 => format!("{south:W<width$}"),
                    _ => format!("{}{}{}", at(&west, y), ".".repeat(width - 2), at(&east, y)),
                };
                let tags: String = doors
                    .iter()
                    .map(|door| format!("@CONNECT {} {}\n", door.0.name(), door.1))
                    .collect();
                room(
                    id,
                    if id == 0 { "START" } else { "NORMAL" },
                    &(0..height).map(row).collect::<Vec<_>>(),
                    &tags,
                )
            };
            format!("@STAGE 1\n{}", (0..doors.len()).map(text).collect::<String>())
        })
}

const WORDS: &[&str] = &[
    "\n",
    " ",
    "W",
    ".",
    "D",
    "E",
    "@END\n",
    "@MAP\n",
    "@ROOM 1 KEY\n",
    "@CONNECT EAST 0\n",
    "@SPAWN PLAYER 1 1\n",
    "@DEF x door\n",
    "x",
    "-",
    "0",
    "4294967295",
    "#",
    "방",
];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_door_of_a_generated_stage_can_be_walked_there_and_back(text in stages()) {
        let level = Arc::new(valid(&text));
        for (from, gate) in level.rooms.iter().enumerate().flat_map(|(index, room)| room.gates.iter().map(move |gate| (index, gate))) {
            let mut game = Game::new(level.clone(), Ruleset::default().rules, Start { room: from, pose: gate.arrival }, Setup { has_enemies: false, ..Setup::default() });
            let back_through_door = |game: &mut Game| {
                let mut command = Command::default();
                game.tick(command);
                command.buttons.press(Button::Back);
                // The key is held for far longer than the crossing takes, which must not bounce the
                // player back.
                (0..60).filter(|_| game.tick(command).contains(&Event::EnteredRoom)).count()
            };
            prop_assert_eq!(back_through_door(&mut game), 1);
            let passage = gate.passage.unwrap();
            prop_assert_eq!((game.state.room, game.state.player.pose().yaw), (passage.room, passage.side.yaw()));
            prop_assert_eq!(back_through_door(&mut game), 1);
            prop_assert_eq!((game.state.room, game.state.player.pose().cell()), (from, gate.arrival.cell()));
        }
    }

    #[test]
    fn no_bytes_make_it_panic_and_what_it_accepts_can_be_drawn_as_a_plan(bytes in mutated(TWO_ROOMS.into(), WORDS)) {
        let (draft, report) = read(bytes, false);
        let plan = crate::plan::draw("a.stage", &draft, &[], &report);
        prop_assert!(report.has_errors() || plan.is_ok_and(|image| image.is_some()));
        prop_assert!(report.render(false).chars().all(|character| character == '\n' || !character.is_control()));
    }
}
