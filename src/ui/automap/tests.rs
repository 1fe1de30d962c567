use glam::UVec2;

use super::*;
use crate::content::LoadedLevel;
use crate::rules::text::Strings;
use crate::scene::Quad;
use crate::ui::reading::spells;

const HEIGHTS: &str = "HEIGHT 5\nDEF a floor height=0.25\nDEF b floor height=0.5\n\
    DEF c floor height=3\nDEF p floor height=-1\nDEF s secret";

/// Draws a corridor on the minimap and on the stage's map.
fn maps(lines: &str, cells: &str) -> [Vec<Quad>; 2] {
    let walls = ["NO", "SO", "WE", "EA"].map(|side| format!("{side} builtin:brick\n")).concat();
    let wall = "1".repeat(cells.len() + 2);
    let text = format!("{walls}F 0,0,0\nC 0,0,0\n{lines}\n{wall}\n1{cells}1\n{wall}");
    let loaded = LoadedLevel::from_text("test.cub", &text).unwrap_or_else(|it| panic!("{it}"));
    let automap = Automap {
        level: &loaded.level,
        room: 0,
        visited: vec![true],
        pose: loaded.level.start.pose,
        moved_walls: Vec::new(),
        blips: Vec::new(),
    };
    let [mut small, mut large] = [(); 2].map(|()| Canvas::new(UVec2::new(640, 480)));
    minimap(&mut small, &automap, 10);
    stage_map(&mut large, &automap, &Strings::default());
    [small.quads, large.quads]
}

/// The colour on the minimap at so many pixels east of the player, under their arrow.
fn colour_at(quads: &[Quad], east: i32) -> Colour {
    let point = Vec2::new((640 - 10 - MINIMAP_SIDE / 2 + east) as f32, 10.0 + 45.0) + 0.5;
    let covers = |quad: &&Quad| point.cmpgt(quad.low).all() && point.cmplt(quad.high).all();
    quads.iter().filter(|quad| quad.fill == Fill::Solid).rfind(covers).unwrap().colour
}

#[test]
fn a_higher_floor_is_lighter_and_a_ledge_has_a_darker_edge_than_a_step() {
    let [quads, _] = maps(HEIGHTS, "pE0abc");
    let greens = [-1, 0, 2, 3, 4].map(|cell| colour_at(&quads, 5 * cell)[1]);
    assert!(greens.windows(2).all(|pair| pair[1] >= pair[0] + 8), "{greens:?}");
    let west_edges = [0, 1, 2, 3, 4].map(|cell| colour_at(&quads, 5 * cell - 3));
    let step = faded(INK, 0.35);
    assert_eq!(west_edges, [INK, CellKind::Floor.colour(), step, step, INK]);
}

#[test]
fn level_floor_looks_as_it_does_in_a_flat_room() {
    assert!(maps("HEIGHT 3\nDEF r floor 99,0,0", "E0r0") == maps("", "E000"));
}

#[test]
fn nothing_of_the_terrain_behind_a_secret_wall_shows() {
    let lines = format!("{HEIGHTS}\nDEF w floor liquid");
    assert!(maps(&lines, "Ea0s00cpw") == maps(&lines, "Ea0111111"));
}

#[test]
fn what_works_or_hurts_has_its_own_colour_and_the_legend_names_what_is_there() {
    let lines = "HEIGHT 3\nDEF w floor liquid\nDEF h floor liquid hurts=5\nDEF l floor lift=1\n\
        DEF d door tag=a\nDEF x switch tag=a";
    let [quads, all] = maps(lines, "Ewhl0d0x");
    let kinds = {
        use CellKind::*;
        [Floor, Liquid, Hazard, Lift, Floor, SwitchedDoor, Floor, Switch]
    };
    assert_eq!(
        std::array::from_fn(|at| colour_at(&quads, 5 * at as i32)),
        kinds.map(CellKind::colour)
    );
    let named = |quads: &[Quad]| {
        ["map_switch", "map_lift", "map_liquid", "map_hazard"].map(|id| spells(quads, id))
    };
    assert_eq!(named(&all), [true; 4]);
    assert_eq!(named(&maps("DEF w floor liquid", "Ew")[1]), [false, false, true, false]);
}
