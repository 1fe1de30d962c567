//! Bases, cornices, shafts and variants.

use super::liquid::{assert_reflected, canal};
use super::terrain::{corridor, world};
use super::*;
use crate::Pose;
use crate::scene::{Lift, Trims};

/// The reds of the plain textures that `trim_north` adds, and of those that are there already.
const BASE: u8 = 101;
const CORNICE: u8 = 102;
const SHAFT: u8 = 103;
const VARIANT: u8 = 104;
const WALL: u8 = 10;

fn set_trims(scene: &mut Scene, trims: Vec<Trims>) {
    Arc::make_mut(&mut scene.map).terrain.as_mut().unwrap().trims = trims;
}

/// Gives every texture coded trims, with a different choice of them for each.
pub(super) fn trim_everything(scene: &mut Scene) {
    let count = scene.textures.len() as u32;
    let new = [0, 1, 2, 3, 4].map(|at| add_texture(scene, coded_texture(100 + at, false)));
    let trims = (0..count).map(|wall| Trims {
        wall,
        base: (wall % 4 != 1).then_some(new[0]),
        cornice: (wall % 5 != 2).then_some(new[1]),
        shaft: (wall % 6 == 1).then_some(new[2]),
        variants: new[3..5 - wall as usize % 3].to_vec(),
    });
    set_trims(scene, trims.collect());
}

/// Gives the wall that is seen looking north the trims with these reds.
fn trim_north(mut scene: Scene, reds: &[u8]) -> Scene {
    let [base, cornice, shaft, variant] = [BASE, CORNICE, SHAFT, VARIANT]
        .map(|red| reds.contains(&red).then(|| add_texture(&mut scene, plain([red, 0, 0, 255]))));
    let variants = Vec::from_iter(variant);
    set_trims(&mut scene, vec![Trims { wall: 0, base, cornice, shaft, variants }]);
    scene
}

/// What shows down the middle of a picture 240 rows tall: the first row of each run, and its red.
#[track_caller]
fn assert_runs(scene: &Scene, wanted: &[(u32, u8)]) {
    for (setup, frame) in frames(scene, [3, 240]) {
        let mut runs = Vec::from_iter((0..240).map(|y| (y, frame[(1, y)][0])));
        runs.dedup_by_key(|(_, red)| *red);
        assert_eq!(runs, wanted, "{setup}");
    }
}

/// A corridor that ends at depth 12, where a height z is at row 130 - 20z.
fn twelve_away(lines: &str, end: &str) -> Scene {
    let cells = format!("{end}{}", "0".repeat(12 - end.len()));
    let mut scene = world(&format!("{lines}\n{}", corridor(&cells))).scene();
    scene.camera.position.y = 13.0;
    scene
}

#[test]
fn a_tall_wall_has_its_base_on_the_ground_and_its_cornice_at_the_top() {
    let (ceiling, floor) = ((0, CEILING[0]), (130, FLOOR[0]));
    let of =
        |height: f64, reds: &[u8]| trim_north(twelve_away(&format!("HEIGHT {height}"), ""), reds);
    let all = [BASE, CORNICE, SHAFT];
    assert_runs(&of(4.0, &all[..2]), &[ceiling, (50, CORNICE), (70, WALL), (110, BASE), floor]);
    assert_runs(&of(3.5, &all), &[ceiling, (60, CORNICE), (80, SHAFT), (110, BASE), floor]);
    assert_runs(&of(2.0, &all), &[ceiling, (90, CORNICE), (110, BASE), floor]);
    assert_runs(&of(3.0, &[SHAFT]), &[ceiling, (70, SHAFT), (110, WALL), floor]);
    assert_runs(&of(1.75, &all), &[ceiling, (95, WALL), floor]);
}

#[test]
fn a_lintel_has_the_cornice_of_the_walls_beside_it_and_no_base() {
    // The lintel is at depth 12, and the wall under it at 13, where the floor ends in row 129.2.
    let lines = format!("HEIGHT 3\nDEF a ceiling 88,0,0 height=1.5\n{}", corridor("a000000000000"));
    let mut scene = trim_north(world(&lines).scene(), &[BASE, CORNICE]);
    scene.camera.position.y = 14.0;
    let under = [(100, 88), (102, WALL), (129, FLOOR[0])];
    assert_runs(&scene, &[&[(0, CEILING[0]), (70, CORNICE), (90, WALL)], &under[..]].concat());
}

#[test]
fn a_cornice_runs_on_behind_a_ledge_and_a_lower_wall() {
    // What is 1.5 high at depth 11 hides the wall from row 98.2 down, and has no trims itself.
    let (sky, above) = ("SKY builtin:forest-sky\nHEIGHT 3", [(0, 90), (70, CORNICE), (90, WALL)]);
    for near in ["floor height=1.5 side=builtin:owl", "wall builtin:owl height=1.5"] {
        let scene = twelve_away(&format!("{sky}\nDEF ^ {near}"), "^");
        let below = [(98, coded(7, 0, 0)[0]), (131, FLOOR[0])];
        assert_runs(&trim_north(scene, &[BASE, CORNICE]), &[&above[..], &below].concat());
    }
}

#[test]
fn the_base_behind_a_lift_stays_where_it_is() {
    let scene = trim_north(twelve_away("HEIGHT 4\nDEF ^ floor height=0.25", "^"), &[BASE]);
    let sector = scene.map.terrain.as_ref().unwrap().cells[4];
    for floor in [0.0, 0.3] {
        let lifts = vec![Lift { sector, floor, range: [0.0, 2.0] }];
        for (setup, frame) in frames(&Scene { lifts, ..scene.clone() }, [3, 240]) {
            assert_eq!([109, 110].map(|y| frame[(1, y)][0]), [WALL, BASE], "{setup} at {floor}");
        }
    }
}

#[test]
fn variants_are_the_fewer_and_keep_their_tiles_from_every_viewpoint() {
    let row = |inside: &str| format!("1{inside}1\n");
    let (wall, open) = (row(&"1".repeat(12)), row(&"0".repeat(12)));
    let map = format!("{wall}{}{}{wall}", open.repeat(19), row("N00000000000"));
    let playthrough = world(&format!("HEIGHT 8\n{map}"));
    let tiles_from = |x: f64, y: f64| {
        let scene = trim_north(playthrough.scene_from(Pose::new(x, y, 0.0)), &[VARIANT]);
        let scale = 200.0 / (y - 1.0);
        let pixel = move |tile: u32| {
            let (across, up) = (f64::from(tile % 12) + 1.5 - x, f64::from(tile / 12));
            ((150.0 + across * scale) as u32, (100.0 - up * scale) as u32)
        };
        let frames = frames(&scene, [300, 200]).into_iter();
        frames.map(move |(_, frame)| Vec::from_iter((0..96).map(|tile| frame[pixel(tile)][0])))
    };
    let all = Vec::from_iter(tiles_from(3.3, 20.5).chain(tiles_from(9.7, 17.2)));
    assert!(all.iter().all(|tiles| *tiles == all[0]));
    let count = |red: u8| all[0].iter().filter(|&&found| found == red).count();
    assert!((20..=40).contains(&count(VARIANT)) && count(VARIANT) + count(WALL) == 96, "{all:?}");
}

#[test]
fn trims_are_reflected_at_their_own_heights() {
    let mut scene = canal("HEIGHT 3\nDEF r wall builtin:owl\n", "r~~~~~~~~~~~~");
    let green = Some(add_texture(&mut scene, plain([0, 250, 0, 255])));
    let blue = Some(add_texture(&mut scene, plain([0, 0, 250, 255])));
    set_trims(&mut scene, vec![Trims { wall: 6, base: green, cornice: blue, ..Trims::default() }]);
    // The wall is at depth 12.5 and stands at -0.25, so a height z shows in row 120 + 19.2(z + 1).
    assert_reflected(&scene, 1, 135, [135.0, 153.6]);
    assert_reflected(&scene, 0, 135, [153.6, 177.6]);
    assert_reflected(&scene, 2, 135, [177.6, 196.8]);
}

#[test]
fn storeys_of_one_colour_show_no_seam_under_light_with_smooth_edges() {
    let map = "1111111\n1000001\n10*0a01\n1000001\n1000001\n100N001\n1111111";
    let lines =
        "F 99,99,99\nC 99,99,99\nHEIGHT 4.5\nDEF * light 255,255,255 6\nDEF a ceiling height=1.25";
    let grey = || plain([150, 150, 150, 255]);
    let playthrough = played(&format!("{lines}\n{map}"), |_, _| grey());
    let mut whole = playthrough.scene_from(Pose::new(1.6, 5.7, 30.0));
    (whole.filter, whole.camera.pitch) = (Filter::Smooth, 15.0);
    let mut cut = whole.clone();
    let [base, cornice, variant] = [(); 3].map(|()| add_texture(&mut cut, grey()));
    let (base, cornice) = (Some(base), Some(cornice));
    let trims = |wall| Trims { wall, base, cornice, shaft: None, variants: vec![variant] };
    set_trims(&mut cut, Vec::from_iter((0..4).map(trims)));
    let size = [320, 240];
    for ((setup, whole), (_, cut)) in frames(&whole, size).into_iter().zip(frames(&cut, size)) {
        // A cut gives light one more place to be found at, which can only be a little different.
        let most = whole.iter().zip(cut.iter()).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(most <= Some(3), "{setup}: {most:?}");
    }
}
