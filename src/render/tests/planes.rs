//! Floor, ceiling, sky and fog.

use super::*;
use crate::scene::Fog;

fn with_planes(pose: [f64; 3]) -> Scene {
    let mut scene = scene(
        &[
            "#########",
            "#.......#",
            "#..#..2.#",
            "#.......#",
            "#.......#",
            "#.......#",
            "#########",
        ],
        pose,
    );
    scene.environment.floor = Plane::Texture(add_texture(&mut scene, coded_texture(5, false)));
    scene.environment.ceiling = Plane::Texture(add_texture(&mut scene, coded_texture(6, false)));
    scene
}

#[test]
fn floor_and_ceiling_repeat_once_a_cell_with_u_east_and_v_south() {
    for (name, frame) in frames(&with_planes([4.5, 5.5, 0.0]), [100, 100]) {
        // 39.5 rows from the horizon the depth is 50 / 39.5 = 1.266, so y is 4.234. Column 70 is
        // 0.205 of that to the east, so x is 4.759. The textures are 16×16 and 7×13.
        assert_eq!(
            [frame[(70, 89)].0, frame[(70, 10)].0],
            [coded(5, 12, 3), coded(6, 5, 3)],
            "{name}"
        );
    }
}

#[test]
fn planes_walls_and_sprites_keep_their_perspective_under_pitch_jumping_and_crouching() {
    for (pitch, eye_height, yaw) in
        [(0.0, 0.5, 33.0), (25.0, 0.8, 60.0), (-40.0, 0.3, 290.0), (60.0, 0.65, 10.0)]
    {
        let mut scene = with_planes([4.3, 4.7, yaw]);
        scene.camera = Camera { pitch, eye_height, ..scene.camera };
        assert_matches_reference(&scene, [201, 120]);
    }
}

#[test]
fn the_horizon_moves_with_pitch_and_a_wall_with_the_eye() {
    let mut scene = scene(&hall(9, 7, "."), [4.5, 5.0, 0.0]);
    // The horizon drops by 200 × 0.25 to row 150. At depth 4 a tile is 50 rows, 40 of them below
    // the eye.
    scene.camera = Camera { pitch: 0.25_f64.atan().to_degrees(), eye_height: 0.8, ..scene.camera };
    for (name, frame) in frames(&scene, [50, 200]) {
        let wall: Vec<u32> =
            (0..200).filter(|&y| ![FLOOR, CEILING].contains(&frame[(25, y)].0)).collect();
        assert_eq!(wall, Vec::from_iter(140..190), "{name}");
    }
}

#[test]
fn fog_blends_each_byte_linearly_with_depth() {
    let fog = Some(Fog { colour: [210, 100, 40], distance: 8.0 });
    let mut flat = scene(&hall(9, 20, "."), [4.5, 3.0, 0.0]);
    flat.environment.fog = fog;
    flat.materials[0].textures = [add_texture(&mut flat, plain([10, 200, 40, 255])); 4];
    for (name, frame) in frames(&flat, [40, 40]) {
        assert_eq!(frame[(3, 20)].0, [60, 175, 40], "{name}: a quarter of the way at depth 2");
    }
    flat.camera.forward = DVec2::Y;
    assert!(frames(&flat, [40, 40]).iter().all(|(_, frame)| frame[(20, 20)].0 == [210, 100, 40]));

    let mut textured = with_planes([1.4, 5.2, 50.0]);
    textured.environment.fog = fog;
    assert_matches_reference(&textured, [160, 90]);
}

#[test]
fn the_sky_turns_with_the_view_ignores_position_and_has_no_seam() {
    // Red follows the cosine of the bearing and green its sine, so the picture itself has no seam.
    let panorama = RgbaImage::from_fn(720, 8, |x, _| {
        let (sin, cos) = ((f64::from(x) + 0.5) / 2.0 - 180.0).to_radians().sin_cos();
        Rgba([(128.0 + 100.0 * cos).round() as u8, (128.0 + 100.0 * sin).round() as u8, 0, 255])
    });
    for (filter, x, yaw) in [
        (Filter::Nearest, 20.5, 0.0),
        (Filter::Nearest, 9.1, 180.0),
        (Filter::Smooth, 30.0, 180.0),
        (Filter::Smooth, 20.5, 77.0),
    ] {
        let mut scene = Scene { filter, ..scene(&hall(41, 41, "."), [x, 20.5, yaw]) };
        scene.environment.ceiling = Plane::Sky(add_texture(&mut scene, single(panorama.clone())));
        scene.environment.fog = Some(Fog { colour: [0; 3], distance: 3.0 });
        for (name, frame) in frames(&scene, [200, 100]) {
            for column in 0..200 {
                let (sin, cos) =
                    (yaw.to_radians() + ((f64::from(column) - 99.5) / 100.0).atan()).sin_cos();
                let [red, green, _] = frame[(column, 5)].0.map(|byte| f64::from(byte) - 128.0);
                assert!(
                    (red - 100.0 * cos).abs() < 1.6 && (green - 100.0 * sin).abs() < 1.6,
                    "{name}: column {column} at yaw {yaw}"
                );
            }
        }
    }
}
