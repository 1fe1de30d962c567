use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

const PILLARS: [&str; 7] =
    ["#########", "#.......#", "#.#...#.#", "#..#....#", "#.....2.#", "#.2.#...#", "#########"];

fn wall_rows(frame: &RgbImage, x: u32) -> Vec<u32> {
    (0..frame.height()).filter(|&y| ![FLOOR, CEILING].contains(&frame[(x, y)].0)).collect()
}

#[test]
fn a_wall_at_depth_d_is_h_over_d_tall_and_flat_across_the_picture() {
    for (depth, rows) in [(1.0, 0..240), (2.0, 60..180), (3.0, 80..160), (7.5, 104..136)] {
        for (name, frame) in
            frames(&scene(&hall(41, 11, "."), [20.5, 1.0 + depth, 0.0]), [640, 240])
        {
            for x in 0..640 {
                assert_eq!(
                    wall_rows(&frame, x),
                    Vec::from_iter(rows.clone()),
                    "{name}: column {x} at depth {depth}"
                );
            }
            assert!(depth == 1.0 || (frame[(0, 0)].0, frame[(639, 239)].0) == (CEILING, FLOOR));
        }
    }
}

#[test]
fn each_face_has_its_own_texture_upright_and_unmirrored() {
    // From the far side of a one-cell room, the opposite face fills a square picture exactly.
    let views =
        [[1.5, 2.0 - 1e-9, 0.0], [1.0, 1.5, 90.0], [1.5, 1.0, 180.0], [2.0 - 1e-9, 1.5, 270.0]];
    for (face, pose) in (0..).zip(views) {
        let (width, height) = TEXTURE_SIZES[face as usize];
        for (name, frame) in frames(&scene(&hall(3, 3, "."), pose), [256, 256]) {
            for (x, y, pixel) in frame.enumerate_pixels() {
                let wanted = coded(face, (2 * x + 1) * width / 512, (2 * y + 1) * height / 512);
                assert_eq!(pixel.0, wanted, "{name}: face {face} at {x},{y}");
            }
        }
    }
}

#[test]
fn walls_stay_square_and_fill_the_picture_as_it_is_resized() {
    let scene = scene(&hall(41, 5, "."), [20.5, 3.0, 0.0]);
    for [width, height] in [[200, 100], [1000, 64], [100, 160], [320, 96]] {
        for (name, frame) in frames(&scene, [width, height]) {
            // At depth 2, one repeat of the 16-texel texture is as wide as the wall is tall.
            let column = |x: u32| frame[(x, height / 2)][1];
            let left = width / 2 - height / 4;
            assert_eq!(
                [left - 1, left, left + height / 2 - 1, left + height / 2].map(column),
                [15, 0, 15, 0],
                "{name}"
            );
            assert!((0..width).all(|x| wall_rows(&frame, x).len() as u32 == height / 2), "{name}");
        }
    }
}

#[test]
fn odd_and_extreme_sizes_are_right_to_the_last_pixel() {
    for size in [[1, 1], [3, 2], [63, 65], [65, 63], [129, 7], [333, 211], [8192, 5], [5, 8192]] {
        assert_matches_reference(&scene(&PILLARS, [1.3, 4.2, 80.0]), size);
    }
}

#[test]
fn rays_along_an_axis_stop_at_walls_even_from_a_cell_border() {
    for yaw in [0.0, 90.0, 180.0, 270.0] {
        for (position, depths) in [(3.5, [2.5, 2.5]), (3.0, [2.0, 3.0])] {
            let depth = if yaw == 0.0 || yaw == 270.0 { depths[0] } else { depths[1] };
            // An odd width puts the middle ray exactly on the axis.
            for (name, frame) in
                frames(&scene(&hall(7, 7, "."), [position, position, yaw]), [31, 60])
            {
                assert_eq!(
                    wall_rows(&frame, 15).len() as f64,
                    60.0 / depth,
                    "{name}: yaw {yaw} from {position}"
                );
            }
        }
    }
}

#[test]
fn a_ray_through_a_corner_does_not_pass_between_diagonal_walls() {
    let rows = ["#######", "#.....#", "#..#..#", "#.#.#.#", "#..#..#", "#.....#", "#######"];
    for yaw in [45.0, 135.0, 225.0, 315.0] {
        let mut scene = scene(&rows, [3.5, 3.5, yaw]);
        scene.camera.forward = scene.camera.forward.signum() * std::f64::consts::FRAC_1_SQRT_2;
        for (name, frame) in frames(&scene, [33, 40]) {
            assert_eq!(wall_rows(&frame, 16).len(), 40, "{name}: yaw {yaw}");
        }
    }
}

#[test]
fn a_very_near_wall_shows_the_middle_of_its_texture_magnified() {
    for (name, frame) in frames(&scene(&hall(3, 3, "."), [1.5, 1.125, 0.0]), [64, 64]) {
        // An eighth of a tile away, an eighth of the 16 texels fits.
        for (x, y, pixel) in frame.enumerate_pixels() {
            assert_eq!(pixel.0, coded(0, 7 + x / 32, 7 + y / 32), "{name}");
        }
    }
    for gap in [1e-2, 1e-4] {
        assert_matches_reference(&scene(&hall(4, 4, "."), [1.7, 1.0 + gap, 50.0]), [101, 77]);
    }
}

#[test]
fn touching_a_wall_or_a_corner_reads_only_texels_that_exist() {
    for pose in
        [[1.0, 1.0, 0.0], [1.0, 1.0, 315.0], [1.5, 1.0, 0.0], [2.0 - 1e-15, 2.0 - 1e-15, 135.0]]
    {
        for (name, frame) in frames(&scene(&hall(3, 3, "."), pose), [65, 49]) {
            for &Rgb([texture, x, y]) in frame.pixels() {
                let (width, height) = TEXTURE_SIZES[..4][usize::from(texture - 10)];
                assert!(u32::from(x) < width && u32::from(y) < height, "{name}: {pose:?}");
            }
        }
    }
}

#[test]
fn the_far_corner_of_the_largest_map_is_as_exact_as_the_near_one() {
    let rows = hall(4096, 4096, ".");
    let mut scene = scene(&rows, [4093.377, 4093.123, 130.0]);
    assert_matches_reference(&scene, [160, 120]);
    // The longest walk there is: nearly 8,192 cells, to a wall that is still several pixels tall.
    scene.camera.forward = crate::Pose::new(0.0, 0.0, 315.1).forward();
    scene.camera.field_of_view = Some(0.1);
    assert_matches_reference(&scene, [32, 16]);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_view_matches_the_reference(
        (x, y) in (1.0..8.0, 1.0..6.0).prop_filter("on the floor", |&(x, y): &(f64, f64)| PILLARS[y as usize].as_bytes()[x as usize] != b'#'),
        yaw in 0.0..360.0,
        pitch in prop_oneof![Just(0.0), -60.0..60.0],
        eye_height in prop_oneof![Just(0.5), 0.1..0.9],
        field_of_view in prop::option::of(10.0..170.0),
        size in [1..200_u32, 1..150_u32],
    ) {
        let mut scene = scene(&PILLARS, [x, y, yaw]);
        scene.camera = Camera { pitch, eye_height, field_of_view, ..scene.camera };
        assert_matches_reference(&scene, size);
    }
}

#[test]
fn rays_that_leap_over_open_ground_miss_no_lone_pillar() {
    let mut rows = hall(150, 131, ".");
    for (x, y) in (1..40).map(|index| (1 + index * 53 % 148, 1 + index * index * 7 % 129)) {
        rows[y].replace_range(x..=x, "#");
    }
    for pose in [[75.3, 60.8, 17.0], [1.1, 1.2, 131.0], [148.0, 64.0, 270.0], [40.0, 128.0, 45.0]] {
        let mut scene = scene(&rows, pose);
        scene.camera.field_of_view = Some(40.0);
        assert_matches_reference(&scene, [900, 24]);
    }
}
