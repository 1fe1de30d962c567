//! Doors, secret walls and windows.

use super::*;
use crate::Pose;
use crate::game::sight;
use crate::render::device::Buffer;
use crate::render::layout::{MAX_SPANS, Span};
use crate::render::software;

const HEAD: &str = "F 220,100,0\nC 1,30,225\n";
/// The player faces a door, with a secret wall to the left, another door to the right and windows
/// beyond.
const ROOMS: &str = "111111111\n100200001\n10w0ww201\n100000001\n1111D1111\n1000N0D01\n11?111111\n100000001\n100020001\n111111111";

fn rooms() -> Playthrough {
    played(&format!("{HEAD}{ROOMS}"), coded_texture)
}

/// The depth of the wall that each column meets, in each setup.
fn depths(scene: &Scene, size: UVec2) -> Vec<Vec<f32>> {
    let all = with_each(scene, |renderer| {
        if renderer.choice == RendererChoice::Software {
            return software::tests::depths(renderer.software(), scene, size);
        }
        renderer.draw_and_wait(scene, size, None).unwrap();
        let raycaster = &renderer.gpu_renderer.as_ref().unwrap().raycaster;
        let read = |buffer: &Buffer, bytes: usize| {
            let mut copy = Buffer::new(&renderer.gpu, "copy", wgpu::BufferUsages::MAP_READ);
            copy.copy_from(buffer, bytes as u64).unwrap();
            copy.read(bytes as u64, <[u8]>::to_vec).unwrap()
        };
        let (width, slots) = (size.x as usize, MAX_SPANS as usize);
        let spans = read(&raycaster.spans, width * slots * size_of::<Span>());
        let spans: Vec<Span> = bytemuck::pod_collect_to_vec(&spans);
        // A column's list ends in its last slot.
        let wall = |x: usize| {
            let mut upwards = (0..slots).rev().map(|slot| spans[slot * width + x]);
            let is_upright = |span: &Span| span.look >> 28 & 7 < 4;
            upwards.find(is_upright).unwrap().depth
        };
        (0..width).map(wall).collect()
    });
    all.into_iter().map(|(_, depths)| depths).collect()
}

#[test]
fn a_door_stands_half_a_cell_deep_and_slides_aside_with_its_texture() {
    let mut playthrough = rooms();
    let shut = frames(&playthrough.scene(), [100, 100]);
    // At depth 1 the door fills the picture. It takes 30 ticks to open.
    assert!(
        depths(&playthrough.scene(), UVec2::splat(100))
            .iter()
            .flatten()
            .all(|depth| (depth - 1.0).abs() < 1e-5)
    );
    use_and_wait(&mut playthrough, 15);
    for ((name, half_open), (_, shut)) in
        frames(&playthrough.scene(), [100, 100]).into_iter().zip(shut)
    {
        assert!(
            (0..50).all(|x| half_open[(x + 50, 30)] == shut[(x, 30)]
                && half_open[(x, 30)][0] != shut[(x, 30)][0]),
            "{name}"
        );
    }
}

#[test]
fn the_shader_and_the_cpu_agree_on_what_a_half_open_door_or_a_moving_wall_hides() {
    for (start, ticks) in [
        (Pose::new(4.5, 5.5, 0.0), 15),
        (Pose::new(5.5, 5.5, 90.0), 9),
        (Pose::new(2.5, 5.5, 180.0), 20),
    ] {
        let mut playthrough = Playthrough::new(
            rooms().loaded().clone(),
            crate::level::Start { room: 0, pose: start },
            ViewOptions::default(),
        );
        use_and_wait(&mut playthrough, ticks);
        for pose in [
            Pose { yaw: start.yaw + 11.0, x: start.x - 0.23, ..start },
            Pose::new(5.2, 7.7, 281.0),
            Pose::new(3.3, 3.4, 140.0),
        ] {
            let size = UVec2::new(300, 150);
            for found in depths(&playthrough.scene_from(pose), size) {
                for (x, &depth) in found.iter().enumerate() {
                    let ray = pose.forward() + pose.forward().perp() * (x as f64 - 149.5) / 150.0;
                    let (_, wanted) = sight::first_hit(
                        playthrough.game().surroundings(),
                        pose.position(),
                        ray,
                        100.0,
                    )
                    .unwrap();
                    assert!(
                        (f64::from(depth) - wanted).abs() < 1e-4,
                        "column {x} from {pose:?}: {depth} and {wanted}"
                    );
                }
            }
        }
    }
}

#[test]
fn doors_jambs_moving_walls_and_windows_match_the_reference_from_all_sides() {
    for (start, ticks) in [
        (Pose::new(4.5, 5.5, 0.0), 20),
        (Pose::new(4.5, 5.5, 0.0), 40),
        (Pose::new(2.5, 5.5, 180.0), 60),
    ] {
        let mut playthrough = Playthrough::new(
            rooms().loaded().clone(),
            crate::level::Start { room: 0, pose: start },
            ViewOptions::default(),
        );
        playthrough.view_mut().filter = Filter::Nearest;
        use_and_wait(&mut playthrough, ticks);
        for [x, y, yaw] in [
            [4.2, 5.8, 12.0],
            [4.4, 4.8, 20.0],
            [4.6, 4.3, 200.0],
            [6.3, 1.2, 230.0],
            [3.1, 5.4, 95.0],
            [5.5, 8.1, 280.0],
            [2.4, 5.3, 170.0],
        ] {
            assert_matches_reference(&playthrough.scene_from(Pose::new(x, y, yaw)), [160, 90]);
        }
    }
}

#[test]
fn sprites_lie_rightly_before_between_and_behind_windows() {
    // Each layer is opaque in one more of five stripes than the layer before it.
    let stripes = |count: u32, shade: u8| {
        single(RgbaImage::from_fn(5, 1, |x, _| {
            Rgba([shade, shade, shade, if x < count { 255 } else { 0 }])
        }))
    };
    let lines = "DEF a window builtin:owl\nDEF b sprite builtin:pine\nDEF c window builtin:coil\nDEF d sprite builtin:key\n111\n1d1\n1c1\n1b1\n1a1\n1N1\n111";
    let playthrough =
        played(&format!("{HEAD}{lines}"), |id, _| stripes(id.saturating_sub(5), (20 * id) as u8));
    for filter in [Filter::Nearest, Filter::Smooth] {
        let scene = Scene { filter, ..playthrough.scene() };
        for (stripe, id) in (0..4).zip(6..) {
            // A narrow view straight down the middle of one stripe.
            let camera = Camera {
                position: DVec2::new(1.1 + 0.2 * f64::from(stripe), 5.5),
                field_of_view: Some(2.0),
                ..scene.camera
            };
            for (name, frame) in frames(&Scene { camera, ..scene.clone() }, [9, 9]) {
                assert_eq!(frame[(4, 4)].0, [20 * id; 3], "{name}: stripe {stripe}, {filter:?}");
            }
        }
    }
}

#[test]
fn windows_keep_their_place_among_thousands_of_sprites() {
    let row = |y: usize| format!("1{}1\n", if [400, 1900, 2290].contains(&y) { "w" } else { "2" });
    let map = format!("{HEAD}111\n{}1N1\n111", (1..2300).map(row).collect::<String>());
    // The sprites are hollow, so that the farthest window shows. The walls are plain, since at this
    // angle a hundredth of a pixel spans many texels.
    let hollow = single(RgbaImage::from_fn(1, 999, |_, y| {
        Rgba([9, 9, 9, if y % 998 == 0 { 255 } else { 0 }])
    }));
    let mut scene = played(&map, |id, is_cutout| match (id, is_cutout) {
        (SPRITE, _) => hollow.clone(),
        (_, true) => coded_texture(id, true),
        (_, false) => plain([5, 5, 5, 255]),
    })
    .scene();
    scene.camera.field_of_view = Some(0.04);
    scene.camera.position.x += 0.013;
    assert_matches_reference(&scene, [64, 64]);
}
