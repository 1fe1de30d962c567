//! Depth and labels. `assert_matches_reference` also checks them in every scene that it is given.

use super::*;
use crate::Pose;
use crate::render::Geometry;

fn geometries(scene: &Scene, size: [u32; 2]) -> Vec<(Setup, Geometry)> {
    with_each(scene, |renderer| renderer.capture_geometry(scene, size.into()).unwrap())
}

#[track_caller]
pub(super) fn assert_geometry_matches(
    reference: &reference::Picture,
    scene: &Scene,
    size: [u32; 2],
) {
    for (setup, Geometry { depth, labels }) in geometries(scene, size) {
        for (x, y, &image::Luma([depth])) in depth.enumerate_pixels() {
            let (found, wanted) = ((depth.into(), labels[(x, y)][0]), reference.geometry_at(x, y));
            assert!(
                reference.allows_geometry(x, y, found),
                "{setup}: {x},{y} of {size:?} is {found:?}, not {wanted:?}, for {:?}",
                scene.camera
            );
        }
    }
}

/// With solid textures, so that no hole lets the middle of the picture through.
fn solid(lines: &str) -> Playthrough {
    played(&format!("F 220,100,0\n{lines}"), |_, _| plain([9, 9, 9, 255]))
}

#[test]
fn a_flat_room_has_the_depths_of_similar_triangles_and_a_sky_is_infinitely_far() {
    for (overhead, label) in [("C 1,30,225", 1), ("SKY builtin:forest-sky", 0)] {
        let scene = solid(&format!("{overhead}\n11111\n10001\n10001\n10N01\n11111")).scene();
        for (setup, Geometry { depth, labels }) in geometries(&scene, [41, 100]) {
            // The wall is 2.5 ahead, and so 40 rows tall. Half a tile up or down is at 50 / rows.
            for y in 0..100 {
                let on_plane = 50.0 / (y as f32 + 0.5 - 50.0).abs();
                let (wanted, label) = match y {
                    0..30 => (if label == 0 { f32::INFINITY } else { on_plane }, label),
                    30..70 => (2.5, 3),
                    _ => (on_plane, 2),
                };
                for x in [0, 20, 40] {
                    let found = depth[(x, y)][0];
                    assert!(
                        found == wanted || (found - wanted).abs() < 1e-5,
                        "{setup}: {y} {found}"
                    );
                    assert_eq!(labels[(x, y)][0], label, "{setup}: row {y}");
                }
            }
        }
    }
}

#[test]
fn each_kind_of_thing_has_the_label_that_the_manual_gives_it() {
    let things =
        "DEF p prop builtin:owl\nDEF k item tonic\nDEF t trap spikes\nDEF m monster thornhound";
    // A door and a window stand in the middle of their cell, as sprites do.
    for (cell, label, depth) in [
        ('1', 3, 1.5),
        ('?', 3, 1.5),
        ('D', 4, 2.0),
        ('w', 4, 2.0),
        ('2', 5, 2.0),
        ('p', 5, 2.0),
        ('k', 6, 2.0),
        ('t', 6, 2.0),
        ('m', 7, 2.0),
    ] {
        let map = format!("111\n101\n101\n1{cell}1\n101\n1N1\n111");
        let scene = solid(&format!("C 1,30,225\n{things}\n{map}")).scene();
        for (setup, found) in geometries(&scene, [101, 200]) {
            let shows = |(found_depth, found_label): (&f32, &u8)| {
                *found_label == label && (found_depth - depth).abs() < 1e-5
            };
            let count = found.depth.iter().zip(found.labels.iter()).filter(|&it| shows(it)).count();
            let others = found.labels.iter().filter(|&&it| it > 3 && it != label).count();
            assert!(count > 20 && others == 0, "{setup}: {cell} has {count}, others {others}");
        }
    }
}

#[test]
fn neither_filter_nor_light_nor_overlay_changes_them_and_they_change_no_later_frame() {
    use crate::bench::{BuiltinWorkload, Workload};
    let size = UVec2::new(160, 90);
    let [mut renderer, _] = both_renderers();
    let scene = |filter| {
        Workload::builtin(BuiltinWorkload::Halls, filter).unwrap().scene_at_angle(20.0, size)
    };
    let (smooth, mut bare) = (scene(Filter::Smooth), scene(Filter::Nearest));
    (bare.overlay, bare.environment.ambient, bare.lights) = (Vec::new(), None, Vec::new());

    let before = renderer.capture(&smooth, size).unwrap();
    let first = renderer.capture_geometry(&smooth, size).unwrap();
    assert!(renderer.capture(&smooth, size).unwrap() == before);
    let second = renderer.capture_geometry(&bare, size).unwrap();
    assert!(first.depth == second.depth && first.labels == second.labels);
    assert!([1, 2, 3, 7].iter().all(|label| first.labels.contains(label)));
}

#[test]
fn a_liquid_is_floor_and_has_its_own_depth_whatever_it_reflects() {
    let pool = "C 1,30,225\nHEIGHT 2\nDEF ~ floor 0,0,90 height=-0.25 liquid\n";
    let playthrough = solid(&format!("{pool}11111\n1~2~1\n1~~~1\n1~~~1\n10N01\n11111"));
    let scene = playthrough.scene_from(Pose { pitch: -20.0, ..Pose::new(2.4, 4.3, 8.0) });
    assert!(scene.has_liquid());
    assert_geometry_matches(&reference::Picture::new(&scene, [90, 70].into()), &scene, [90, 70]);
}
