//! Floors, ceilings and walls of any height.

use proptest::prelude::*;

use super::*;
use crate::Pose;
use crate::testing::seeded;

const HEAD: &str = "F 220,100,0\nC 1,30,225\n";
const SKY: [u8; 3] = [90, 160, 250];
/// The textures that `played` has before any of a test's own.
const FIRST_OWN: u32 = 6;

/// With coded textures, and a sky of one colour.
pub(super) fn world(lines: &str) -> Playthrough {
    let level = played(&format!("{HEAD}{lines}"), coded_texture).loaded().level.clone();
    let look = level.rooms[0].look;
    let sky =
        [Some(look.ceiling), look.other_overhead].into_iter().find_map(|surface| match surface {
            Some(Plane::Sky(texture)) => Some(texture),
            _ => None,
        });
    played(&format!("{HEAD}{lines}"), |id, is_cutout| match sky == Some(id) {
        true => plain([SKY[0], SKY[1], SKY[2], 255]),
        false => coded_texture(id, is_cutout),
    })
}

/// What each setup shows down the middle of a picture 240 rows tall, looking north from the start.
/// It is the first row of each run of one colour or one coded texture, and the red of that run.
#[track_caller]
fn assert_runs(playthrough: &Playthrough, wanted: &[(u32, u8)]) {
    for (setup, frame) in frames(&playthrough.scene(), [3, 240]) {
        let mut runs = Vec::from_iter((0..240).map(|y| (y, frame[(1, y)][0])));
        runs.dedup_by_key(|(_, red)| *red);
        assert_eq!(runs, wanted, "{setup}");
    }
}

fn red_of(texture: u32) -> u8 {
    coded(texture, 0, 0)[0]
}

/// A corridor that runs north from the player, with these cells from the far end to the near one.
pub(super) fn corridor(cells: &str) -> String {
    format!("111\n{}1N1\n111", cells.chars().map(|cell| format!("1{cell}1\n")).collect::<String>())
}

// In these, a height z at depth d is at row 120 + 240 × (0.5 - z) / d.

#[test]
fn a_step_has_its_side_texture_and_its_own_top_and_a_lintel_hangs_from_the_ceiling() {
    let step = "DEF ^ floor 77,0,0 height=0.25 side=builtin:brick\n";
    let lintel = "DEF a ceiling 88,0,0 height=1.5\n";
    let playthrough = world(&format!("HEIGHT 2\n{step}{lintel}{}", corridor("aa^00")));
    // The step is from depth 2.5 to 3.5, the low ceiling from there on, and the wall at 5.5.
    assert_runs(
        &playthrough,
        &[
            (0, 1),
            (17, red_of(0)),
            (51, 88),
            (76, red_of(0)),
            (137, 77),
            (144, red_of(0)),
            (168, 220),
        ],
    );
}

#[test]
fn a_pit_hides_its_near_side_and_shows_its_far_one() {
    let playthrough = world(&format!("DEF _ floor 77,0,0 height=-0.5\n{}", corridor("0____0")));
    // The pit is from depth 1.5 to 5.5. Its floor shows only beyond depth 3.
    assert_runs(
        &playthrough,
        &[(0, 1), (102, red_of(0)), (138, 220), (142, red_of(0)), (164, 77), (200, 220)],
    );
}

#[test]
fn under_a_sky_a_tower_shows_over_a_low_wall_and_beyond_the_map_there_is_fog() {
    let walls = "SKY builtin:forest-sky\nFOG 33,0,0 1000\nDEF T wall builtin:owl height=2\nDEF l wall builtin:coil height=0.25\n";
    let [tower, low] = [FIRST_OWN + 1, FIRST_OWN + 2].map(red_of);
    // The low wall is from depth 1.5 to 2.5, and the tower at 4.5 hides all else.
    assert_runs(
        &world(&format!("{walls}{}", corridor("T00l0"))),
        &[(0, SKY[0]), (40, tower), (144, low), (200, 220)],
    );
    assert_runs(
        &world(&format!("{walls}1l1\n101\n1N1\n111")),
        &[(0, SKY[0]), (120, 33), (144, low), (200, 220)],
    );
}

#[test]
fn an_arch_under_the_sky_has_sky_above_it_and_the_view_goes_on_beneath() {
    let arch =
        "SKY builtin:forest-sky\nHEIGHT 1.5\nDEF a ceiling 88,0,0 height=1 side=builtin:owl\n";
    // The arch is from depth 2.5 to 3.5, and the wall at 12.5.
    assert_runs(
        &world(&format!("{arch}{}", corridor("000000000a00"))),
        &[
            (0, SKY[0]),
            (24, red_of(FIRST_OWN + 1)),
            (72, 88),
            (86, SKY[0]),
            (101, red_of(0)),
            (130, 220),
        ],
    );
}

#[test]
fn a_door_is_one_tile_high_from_its_own_floor_with_wall_above() {
    let door = "HEIGHT 3\nDEF d door builtin:owl\nDEF d floor 77,0,0 height=0.25\n";
    // Its cell begins at depth 3.5, and it stands at 4. The lintel's underside is wall too.
    assert_runs(
        &world(&format!("{door}{}", corridor("0d000"))),
        &[(0, red_of(0)), (75, red_of(FIRST_OWN)), (135, 77), (137, red_of(0)), (154, 220)],
    );
}

#[test]
fn upright_faces_repeat_once_a_tile_from_whole_heights() {
    let playthrough = world(&format!("HEIGHT 4\nDEF ^ floor height=1.3125\n{}", corridor("^^00")));
    for (setup, frame) in frames(&playthrough.scene(), [3, 240]) {
        // The face is at depth 2.5, where a tile is 96 rows and each of its 16 texels 6.
        for y in 42..168 {
            assert_eq!(u32::from(frame[(1, y)][2]), (y + 24) / 6 % 16, "{setup}: row {y}");
        }
    }
}

#[test]
fn a_sprite_stands_on_its_floor_at_its_size_and_a_ledge_hides_its_feet() {
    let things = "HEIGHT 4\nDEF x sprite builtin:owl size=1.5\nDEF x floor height=-0.25\nDEF ^ floor 77,0,0 height=0.25\n";
    let playthrough = played(&format!("{HEAD}{things}{}", corridor("x0^0")), |id, _| {
        plain([red_of(id), 0, 0, 255])
    });
    // It is at depth 4, and would reach row 165. The ledge is from 1.5 to 2.5.
    assert_runs(
        &playthrough,
        &[(0, red_of(0)), (75, red_of(FIRST_OWN)), (144, 77), (160, red_of(0)), (200, 220)],
    );
}

#[test]
fn the_eye_is_half_a_tile_above_the_floor_on_which_the_player_stands() {
    let playthrough = world(&format!("HEIGHT 4\nDEF ^ floor height=1.25\n{}", corridor("^0")));
    let eye = |y: f64| playthrough.scene_from(Pose::new(1.5, y, 0.0)).camera.eye_height;
    assert_eq!([eye(1.5), eye(2.5)], [1.75, 0.5]);
}

/// A corridor whose floor rises a sixteenth with each cell, as far as heights go.
fn longest_stairs() -> Playthrough {
    let symbol = |step: u32| char::from_u32(0x4e00 + step).unwrap();
    let define = |step: u32| {
        format!("DEF {} floor 0,{},0 height={}\n", symbol(step), step % 256, f64::from(step) / 16.0)
    };
    let (steps, sky) = (1..512, "SKY builtin:forest-sky\nHEIGHT 32\n");
    let cells = String::from_iter(steps.clone().rev().map(symbol));
    world(&format!("{sky}{}{}", String::from_iter(steps.map(define)), corridor(&cells)))
}

#[test]
fn stairs_that_climb_for_the_whole_length_of_a_view_are_drawn_whole() {
    let mut scene = longest_stairs().scene();
    scene.camera = Camera { field_of_view: Some(0.02), pitch: 3.3, ..scene.camera };
    scene.camera.position.x += 0.013;
    assert_matches_reference(&scene, [3, 2000]);
}

#[test]
fn a_column_with_more_spans_than_slots_loses_detail_but_no_part_of_the_view() {
    let symbol = |cell: u32| char::from_u32(0x4e00 + cell % 250).unwrap();
    let define = |cell: u32| format!("DEF {} floor 0,{cell},0\n", symbol(cell));
    let (kinds, cells) = (String::from_iter((0..250).map(define)), (0..2000).map(symbol));
    let lines = format!("SKY builtin:forest-sky\n{kinds}{}", corridor(&String::from_iter(cells)));
    let mut scene = world(&lines).scene();
    // The view is of the farther half of the corridor, from high above its near end.
    let (pitch, field_of_view) = (-0.3_f64.atan().to_degrees(), Some(0.0015));
    scene.camera = Camera { eye_height: 400.0, pitch, field_of_view, ..scene.camera };
    let size = UVec2::new(1, 7000);
    let reference = reference::Picture::new(&scene, size);
    let wanted = Vec::from_iter((0..size.y).map(|y| reference.at_centre(0, y)));
    let spans = wanted.chunk_by(|a, b| a == b).count();
    assert!(spans > crate::render::layout::MAX_SPANS as usize, "{spans}");
    // Cutting storeys has no room for a second list of so many, and must keep the first.
    let mut trimmed = scene.clone();
    trims::trim_everything(&mut trimmed);
    for (setup, frame) in [scene, trimmed].iter().flat_map(|scene| frames(scene, size.into())) {
        // At a grain of 16 rows, 7,000 of them make fewer spans than there are slots.
        for y in 8..size.y as usize - 8 {
            assert!(wanted[y - 8..=y + 8].contains(&frame[(0, y as u32)].0), "{setup}: row {y}");
        }
    }
}

const SURFACES: [&str; 4] = ["", "builtin:owl", "builtin:coil", "40,200,90"];
const SIDES: [&str; 3] = ["", "side=builtin:pine", "side=builtin:key"];

/// The `DEF` lines of one character, whose `@` is left to be filled in.
fn any_cell(room_height: f64) -> impl Strategy<Value = String> {
    let look = || (prop::sample::select(&SURFACES[..]), prop::sample::select(&SIDES[..]));
    let sixteenths = |range: std::ops::Range<i32>| range.prop_map(|count| f64::from(count) / 16.0);
    let thing = prop_oneof![
        8 => Just(String::new()),
        2 => sixteenths(-4..80).prop_map(|height| format!("wall builtin:urn height={height}")),
        2 => (0.2..3.0).prop_map(|size: f64| format!("sprite builtin:urn size={size}")),
        1 => Just("window builtin:fern".to_owned()),
        1 => Just("door".to_owned()),
    ];
    let headroom = prop::option::weighted(0.4, (sixteenths(1..48), any::<bool>()));
    (sixteenths(-24..28), look(), headroom, look(), thing).prop_map(
        move |(floor, below, headroom, above, thing)| {
            let floor = floor.min(room_height - 0.25);
            let mut lines = format!("DEF @ floor {} height={floor} {}\n", below.0, below.1);
            if let Some((headroom, may_be_hole)) = headroom {
                let surface = if may_be_hole && above.0.is_empty() { "sky" } else { above.0 };
                lines +=
                    &format!("DEF @ ceiling {surface} height={} {}\n", floor + headroom, above.1);
            }
            lines + &if thing.is_empty() { thing } else { format!("DEF @ {thing}\n") }
        },
    )
}

/// The text of a scene of nine by nine cells.
fn any_level() -> impl Strategy<Value = String> {
    let setting = prop::sample::select(&["", "SKY builtin:forest-sky\n"][..]);
    let fog = prop::sample::select(&["", "FOG 9,90,200 11\n", "FT builtin:cobble\n"][..]);
    (8..96, setting, fog).prop_flat_map(|(sixteenths, setting, fog)| {
        let height = f64::from(sixteenths) / 16.0;
        let kinds = prop::collection::vec(any_cell(height), 8);
        let cells = prop::collection::vec(prop::sample::select(&b"abcdefgh0001"[..]), 49);
        (kinds, cells).prop_map(move |(kinds, mut cells)| {
            cells[24] = b'N';
            let define = |(kind, symbol): (&String, char)| kind.replace('@', &symbol.to_string());
            let kinds = String::from_iter(kinds.iter().zip('a'..).map(define));
            let row = |row: &[u8]| format!("1{}1\n", String::from_utf8_lossy(row));
            let rows = String::from_iter(cells.chunks(7).map(row));
            format!("HEIGHT {height}\n{setting}{fog}{kinds}111111111\n{rows}111111111")
        })
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_view_of_any_level_matches_the_reference(
        lines in any_level(),
        views in prop::collection::vec((1.0..8.0, 1.0..8.0, 0.0..360.0, -45.0..45.0, 0.05..0.95), 4),
        field_of_view in prop::option::of(30.0..140.0),
        size in [20..110_u32, 20..90_u32],
        has_trims in any::<bool>(),
    ) {
        let playthrough = world(&lines);
        let room = &playthrough.loaded().level.rooms[0];
        for (x, y, yaw, pitch, lift) in views {
            let is_open = room.tiles.get(DVec2::new(x, y).as_ivec2()) == crate::level::Tile::Floor;
            let (x, y) = if is_open { (x, y) } else { (4.0 + x % 1.0, 4.0 + y % 1.0) };
            let cell = DVec2::new(x, y).as_ivec2();
            let floor = f64::from(room.floor_height(cell).tiles());
            let ceiling = room.ceiling_height(cell).map_or(floor + 7.0, |it| it.tiles().into());
            let mut scene = playthrough.scene_from(Pose::new(x, y, yaw));
            let eye_height = floor + (ceiling - floor) * lift;
            scene.camera = Camera { pitch, eye_height, field_of_view, ..scene.camera };
            if has_trims {
                trims::trim_everything(&mut scene);
            }
            assert_matches_reference(&scene, size);
        }
    }
}

#[test]
fn a_moving_door_and_a_pushed_wall_match_the_reference_in_tall_rooms() {
    for setting in ["", "SKY builtin:forest-sky\n"] {
        for (yaw, ticks) in [(0.0, 15), (180.0, 25)] {
            let map = "1111111\n1000001\n111D111\n1^0N0^1\n111?111\n1000001\n1000001\n1111111";
            let lines = format!("HEIGHT 2.5\n{setting}DEF ^ floor height=0.75\n{map}");
            let start = crate::level::Start { room: 0, pose: Pose::new(3.5, 3.5, yaw) };
            let view = ViewOptions { filter: Filter::Nearest, ..ViewOptions::default() };
            let mut playthrough = Playthrough::new(world(&lines).loaded().clone(), start, view);
            use_and_wait(&mut playthrough, ticks);
            for [x, y, yaw] in
                [[1.4, 3.7, 70.0], [5.5, 3.2, 240.0], [1.2, 6.6, 50.0], [4.9, 1.2, 220.0]]
            {
                let mut scene = playthrough.scene_from(Pose::new(x, y, yaw));
                assert_matches_reference(&scene, [120, 110]);
                trims::trim_everything(&mut scene);
                assert_matches_reference(&scene, [120, 110]);
            }
        }
    }
}
