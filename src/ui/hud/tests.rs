use std::cmp::Ordering;

use glam::{DVec2, IVec2};

use super::*;
use crate::level::{Cell, Grid, Level, Pose, Room, Tile, stage};
use crate::rules::text::Language;
use crate::source::{Report, Source};
use crate::ui::hud_state::*;
use crate::ui::palette::{ALARM, BLOOD, MOSS, mixed};
use crate::ui::reading::{assert_legible, find, lines, spells};

const SIZE: UVec2 = UVec2::new(640, 480);
const EMBER: Element = Element { name: "Ember", colour: [255, 120, 40] };
const WEAPON: u32 = 7;

/// Builds a level from rows that have `#` for a wall and `?` for a secret wall.
fn level_of(rows: &[&str]) -> Level {
    let mut tiles = Grid::new(IVec2::new(rows[0].len() as i32, rows.len() as i32));
    for cell in tiles.cells() {
        let tile = match rows[cell.y as usize].as_bytes()[cell.x as usize] {
            b'#' => Tile::Wall,
            b'?' => Tile::Secret(0),
            _ => Tile::Floor,
        };
        tiles.set(cell, tile);
    }
    Level { rooms: vec![Room { tiles, ..Room::default() }], ..Level::default() }
}

pub(super) fn tutorial() -> Level {
    let source = Source::new("tutorial.stage", include_str!("../../../maps/tutorial.stage"));
    stage::parse(
        &source,
        true,
        &crate::content::Ruleset::default().vocabulary,
        &mut Report::default(),
    )
    .level
}

pub(super) fn calm(level: &Level) -> HudState<'_> {
    let slot = |is_in_hand| Slot { is_owned: true, is_in_hand, can_fire: true, colour: [9; 3] };
    HudState {
        seconds: 0.0,
        health: 60,
        full_health: 120,
        score: 1250,
        gold: Purse { amount: 35, capacity: 999, icon: 1 },
        keys: vec![2],
        weapon: Weapon {
            name: "잿불 지팡이",
            level: 2,
            element: EMBER,
            ammunition: Purse { amount: 12, capacity: 40, icon: 3 },
            picture: WEAPON,
            frame: 1,
            offset: Vec2::new(0.1, 0.05),
            zoom: 1.0,
            light: Vec3::new(2.0, 1.0, 0.2),
        },
        slots: vec![slot(false), slot(true)],
        conditions: vec![Condition { name: "Burning", is_harmful: true, left: 0.5 }],
        hit: None,
        wounds: Vec::new(),
        boss: None,
        messages: Vec::new(),
        automap: Automap {
            level,
            room: 0,
            visited: vec![true; level.rooms.len()],
            pose: Pose::new(1.5, 1.5, 90.0),
            moved_walls: Vec::new(),
            blips: Vec::new(),
        },
        wilds: None,
    }
}

fn hit(affinity: Ordering, is_critical: bool, age: f32) -> Option<Hit<'static>> {
    Some(Hit { age, affinity, is_critical, target: "Imp", target_element: EMBER, left: 0.5 })
}

pub(super) fn busy(level: &Level) -> HudState<'_> {
    HudState {
        hit: hit(Ordering::Greater, true, 0.1),
        wounds: vec![Wound { age: 0.1, bearing: Some(120.0), share: 0.2 }],
        boss: Some(Boss {
            name: "The Furnace King",
            element: EMBER,
            left: 0.5,
            daze: 0.0,
            is_shielded: false,
        }),
        messages: vec![Message { age: 1.0, text: "a long message ".repeat(40) }],
        ..calm(level)
    }
}

fn plain(hud_state: &HudState) -> Vec<Quad> {
    hud(hud_state, &Strings::default(), SIZE, HudOptions::default())
}

fn with_map(hud_state: &HudState) -> Vec<Quad> {
    hud(hud_state, &Strings::default(), SIZE, HudOptions { shows_map: true, ..Default::default() })
}

#[test]
fn every_edge_is_on_a_pixel_and_pictures_come_first_whatever_the_size() {
    let level = tutorial();
    let sizes = [[1, 1], [3, 8192], [8192, 2], [333, 217], [640, 480], [1366, 768], [7680, 4320]];
    for size in sizes.map(UVec2::from) {
        for shows_map in [false, true] {
            let options = HudOptions { shows_map, ..HudOptions::default() };
            let quads = hud(&busy(&level), &Strings::default(), size, options);
            assert!(quads.is_sorted_by_key(|quad| !matches!(quad.fill, Fill::Picture { .. })));
            for quad in quads {
                assert_eq!([quad.low.round(), quad.high.round()], [quad.low, quad.high]);
            }
        }
    }
}

#[test]
fn no_text_leaves_the_picture_or_touches_other_text_at_any_size_in_either_language() {
    let (level, ruleset) = (tutorial(), crate::content::Ruleset::default());
    let sizes = [[320, 200], [480, 800], [640, 360], [640, 480], [1280, 720], [2560, 1080]];
    for language in [Language::EN, Language::KO] {
        let strings = &ruleset.in_language(language).unwrap().rules.strings;
        let poisoned =
            || Condition { name: strings.get("status_poison"), is_harmful: true, left: 1.0 };
        let conditions = std::iter::repeat_with(poisoned).take(9).collect();
        let hud_state = HudState { score: 999_999, conditions, ..busy(&level) };
        for (picture, size) in
            sizes.into_iter().flat_map(|it| [0.5, 1.0, 1.3, 1.5].map(|size| (it, size)))
        {
            for shows_map in [false, true] {
                let options = HudOptions { shows_map, size, ..HudOptions::default() };
                assert_legible(&hud(&hud_state, strings, picture.into(), options), picture.into());
            }
        }
    }
}

#[test]
fn the_size_setting_scales_the_text_and_not_the_weapon() {
    let level = tutorial();
    let measure = |size| {
        let options = HudOptions { size, ..HudOptions::default() };
        let quads = hud(&calm(&level), &Strings::default(), UVec2::new(3840, 2160), options);
        let name = find(&quads, "잿불 지팡이").unwrap();
        ((name.high.x - name.low.x) / size, quads[0].clone())
    };
    let (width, weapon) = measure(1.0);
    for (other_width, other_weapon) in [0.5, 1.5].map(measure) {
        assert!((other_width / width - 1.0).abs() < 0.02 && other_weapon == weapon);
    }
}

#[test]
fn a_frame_like_the_last_draws_no_stamp_anew() {
    let level = tutorial();
    let (first, second) = (plain(&busy(&level)), plain(&busy(&level)));
    assert!(first.len() > 100 && first.len() == second.len());
    for pair in first.iter().zip(&second) {
        if let (Fill::Stamp(first), Fill::Stamp(second)) = (&pair.0.fill, &pair.1.fill) {
            assert!(std::sync::Arc::ptr_eq(first, second));
        }
    }
}

#[test]
fn the_health_bar_is_as_long_as_the_health() {
    let level = tutorial();
    let length = |health| {
        let quads = plain(&HudState { health, ..calm(&level) });
        quads.iter().find(|quad| quad.colour == BLOOD).map(|bar| bar.high.x - bar.low.x)
    };
    let full = length(120).unwrap();
    assert!((140.0..=150.0).contains(&full));
    assert_eq!([0, 30, 60].map(length), [None, Some((full / 4.0).ceil()), Some(full / 2.0)]);
}

#[test]
fn the_weapon_stands_on_the_lower_edge_in_its_light_and_is_named_in_korean() {
    let level = tutorial();
    let still = HudOptions { has_sway: false, ..HudOptions::default() };
    let quads = hud(&calm(&level), &Strings::default(), SIZE, still);
    let Quad { low, high, colour, fill } = quads[0].clone();
    assert_eq!((fill, colour), (Fill::Picture { texture: WEAPON, frame: 1 }, [255, 255, 51, 255]));
    // Its side is 0.68 of 480, and it begins 0.18 of that left of the middle.
    assert_eq!((low.x, high.y - low.y), (261.0, 326.0));
    assert!((480.0..490.0).contains(&high.y));
    assert_eq!(plain(&calm(&level))[0].low - low, Vec2::new(33.0, 16.0));
    assert!(spells(&quads, "잿불 지팡이 Lv 2") && spells(&quads, "Burning"));
}

#[test]
fn the_weapon_stays_within_a_narrow_picture() {
    let (level, still) = (tutorial(), HudOptions { has_sway: false, ..HudOptions::default() });
    let weapon = &hud(&calm(&level), &Strings::default(), UVec2::new(400, 480), still)[0];
    assert_eq!((weapon.low.x, weapon.high.x), (400.0 - 326.0, 400.0));
}

#[test]
fn a_hit_says_how_well_it_landed_and_then_goes() {
    let level = tutorial();
    let words = |hit| {
        let quads = plain(&HudState { hit, ..calm(&level) });
        ["hud_strong", "hud_weak", "hud_critical", "Imp"].map(|word| spells(&quads, word))
    };
    assert_eq!(words(hit(Ordering::Greater, false, 0.1)), [true, false, false, true]);
    assert_eq!(words(hit(Ordering::Less, true, 0.1)), [false, true, true, true]);
    assert_eq!(words(hit(Ordering::Equal, false, 0.1)), [false, false, false, true]);
    assert_eq!(words(hit(Ordering::Greater, true, 10.0)), [false; 4]);
}

#[test]
fn the_words_for_a_hit_are_in_the_top_fifth_and_none_is_near_the_crosshair() {
    let level = tutorial();
    for boss in ["Imp", "The Furnace King"] {
        let boss =
            Some(Boss { name: boss, element: EMBER, left: 0.5, daze: 0.0, is_shielded: false });
        let quads = plain(&HudState { boss, messages: Vec::new(), ..busy(&level) });
        for word in ["hud_strong", "hud_critical"].map(|word| find(&quads, word).unwrap()) {
            assert!(word.high.y < 480.0 / 5.0, "{word:?}");
        }
        let centre = SIZE.as_vec2() / 2.0;
        assert!(
            lines(&quads).iter().all(|it| centre.clamp(it.low, it.high).distance(centre) > 140.0)
        );
    }
}

#[test]
fn a_wound_is_marked_on_its_side_and_flashes_only_if_allowed() {
    let level = tutorial();
    for (bearing, direction) in [(0.0, Vec2::NEG_Y), (90.0, Vec2::X), (-90.0, Vec2::NEG_X)] {
        let wounds = vec![Wound { age: 0.0, bearing: Some(bearing), share: 0.1 }];
        let hud_state = HudState { wounds, conditions: Vec::new(), ..calm(&level) };
        let steady = HudOptions { has_flashes: false, ..HudOptions::default() };
        let quads = hud(&hud_state, &Strings::default(), SIZE, steady);
        let mark = quads.iter().filter(|quad| quad.colour == mixed(ALARM, BLOOD, 0.4));
        let from_centre: Vec2 = mark.map(|part| part.low + part.high - SIZE.as_vec2()).sum();
        assert!(from_centre.normalize().dot(direction) > 0.99, "{bearing}");
        let reddens = |quads: &[Quad]| quads.iter().any(|quad| quad.low == Vec2::ZERO);
        assert!(reddens(&plain(&hud_state)) && !reddens(&quads));
    }
}

#[test]
fn the_maps_keep_a_secret_until_its_wall_has_moved() {
    let secret = level_of(&["#######", "#..?..#", "#######"]);
    let solid = level_of(&["#######", "#..####", "#######"]);
    let mut hud_state = calm(&secret);
    hud_state.automap.blips = vec![(DVec2::new(5.5, 1.5), Blip::Item)];
    assert!(plain(&hud_state) == plain(&calm(&solid)));
    assert!(with_map(&hud_state) == with_map(&calm(&solid)));
    hud_state.automap.moved_walls = vec![(Cell::new(3, 1), false)];
    assert!(plain(&hud_state).iter().any(|quad| quad.colour == MOSS));
}

#[test]
fn the_map_shows_visited_rooms_and_asks_about_their_neighbours() {
    let level = tutorial();
    let shown = |visited: [bool; 3]| {
        let mut hud_state = calm(&level);
        hud_state.automap.visited = visited.into();
        let quads = with_map(&hud_state);
        let exits = lines(&quads).iter().filter(|line| line.text == "map_exit").count();
        // The legend names the exit too.
        (spells(&quads, "?"), exits - 1)
    };
    assert_eq!(shown([true, false, false]), (true, 0));
    assert_eq!(shown([true, true, false]), (true, 0));
    assert_eq!(shown([true, true, true]), (false, 1));
}

#[test]
fn the_largest_map_takes_no_more_quads_than_a_part_of_it() {
    let count = |side: i32| {
        let mut tiles = Grid::new(IVec2::splat(side));
        (1..side - 1).for_each(|y| tiles.row_mut(y)[1..side as usize - 1].fill(Tile::Floor));
        let level = Level { rooms: vec![Room { tiles, ..Room::default() }], ..Level::default() };
        (plain(&calm(&level)).len(), with_map(&calm(&level)).len())
    };
    assert_eq!(count(4096), count(128));
}
