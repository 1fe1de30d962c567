//! Floors that move from frame to frame.

use super::*;
use crate::Pose;
use crate::render::layout;
use crate::scene::Lift;

const SIZE: [u32; 2] = [120, 90];
const LIFT_CELL: UVec2 = UVec2::new(3, 3);

/// A lit hall with a platform of three cells in it, between a light and the camera. There is a
/// second light in a room of its own.
fn hall_with_platform(height: f64, paint: impl Fn(u32, bool) -> Arc<Texture>) -> Scene {
    let head = "F 100,100,100\nC 100,100,100\nBRIGHTNESS 0.2\nHEIGHT 4\n";
    let lights = "DEF * light 255,255,255 6\nDEF o light 255,255,255 1\n";
    let platform = format!("DEF ^ floor 200,90,90 height={height}\n");
    let map = "1111111\n100*001\n1000001\n10^^^01\n1000001\n1000001\n1000001\n100N001\n\
               1111111\n100o001\n1111111";
    let playthrough = played(&format!("{head}{lights}{platform}{map}"), paint);
    let scene = playthrough.scene_from(Pose::new(3.3, 7.6, 5.0));
    Scene { camera: Camera { eye_height: 1.2, ..scene.camera }, ..scene }
}

fn grey(_: u32, _: bool) -> Arc<Texture> {
    plain([150, 150, 150, 255])
}

/// The same map, with its platform lifted to a height.
fn lifted(scene: &Scene, floor: f32) -> Scene {
    let cell = LIFT_CELL.y * scene.map.size.x + LIFT_CELL.x;
    let sector = scene.map.terrain.as_ref().unwrap().cells[cell as usize];
    Scene { lifts: vec![Lift { sector, floor, range: [-1.0, 31.0] }], ..scene.clone() }
}

#[test]
fn a_lift_is_drawn_and_casts_shadows_as_a_plain_floor_at_its_height_does() {
    let heights = [0.25, -0.5, 0.875, 1.5];
    let scene = hall_with_platform(0.125, grey);
    // One renderer sees each height in turn, so that what it keeps has to follow.
    let moving = with_each(&scene, |renderer| {
        heights.map(|floor| renderer.capture(&lifted(&scene, floor), SIZE.into()).unwrap())
    });
    for (index, height) in heights.into_iter().enumerate() {
        let still = frames(&hall_with_platform(height.into(), grey), SIZE);
        for ((setup, moving), (_, still)) in moving.iter().zip(still) {
            let most = moving[index].iter().zip(still.iter()).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(most <= Some(1), "{setup}: {most:?} at {height}");
        }
    }
}

#[test]
fn the_side_of_a_lift_hangs_from_its_top_at_any_height() {
    let mut scene = hall_with_platform(0.125, coded_texture);
    scene.environment.ambient = None;
    let mut terrain = scene.map.terrain.clone().unwrap();
    terrain.sectors.iter_mut().for_each(|sector| sector.ceiling = sector.ceiling.max(32.0));
    scene.map = Arc::new(TileMap { terrain: Some(terrain), ..(*scene.map).clone() });
    // The side is at a depth of 0.5, where a tile is 480 rows and each of its 16 texels 30.
    let (position, forward) = (DVec2::new(3.5, 4.5), DVec2::NEG_Y);
    scene.camera = Camera { position, forward, eye_height: 30.0, ..scene.camera };
    for rows_up in [1, 2, 3, 50] {
        let top = 120 - rows_up;
        for (setup, frame) in frames(&lifted(&scene, 30.0 + rows_up as f32 / 480.0), [3, 240]) {
            for y in top..240 {
                assert_eq!(frame[(1, y)][2], ((y - top) / 30) as u8, "{setup}: {y} from {top}");
            }
        }
    }
}

#[test]
fn a_moving_lift_uploads_little_makes_nothing_and_retraces_only_the_lights_that_reach_it() {
    let mut scene = hall_with_platform(0.125, grey);
    scene.camera.position.y = 9.9;
    let [mut renderer, _] = both_renderers();
    let mut draw = |floor: f32| {
        renderer.draw_and_wait(&lifted(&scene, floor), SIZE.into(), None).unwrap();
        let traced = renderer.gpu_renderer.as_ref().unwrap().raycaster.lights.workgroups.z;
        (traced, Event::ObjectMade.take(), Event::ByteUploaded.take())
    };
    assert_eq!(draw(0.0).0, 2);
    let (traced, _, at_rest) = draw(0.0);
    assert_eq!(traced, 0);
    // One sector, the clearances of three cells, and one light to trace.
    let more = size_of::<layout::Sector>() + 3 * 4 + size_of::<layout::ShadowJob>();
    for floor in [0.01, 3.3, -0.97] {
        assert_eq!(draw(floor), (1, 0, at_rest + more), "at {floor}");
    }
}
