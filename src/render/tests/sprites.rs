use super::*;

fn is_sprite(pixel: &Rgb<u8>) -> bool {
    pixel[0] == coded(SPRITE, 0, 0)[0]
}

/// Gives the sprites textures of one opaque colour each, in turn.
fn paint(scene: &mut Scene, colours: &[[u8; 3]]) {
    let first = scene.textures.len() as u32;
    for &[red, green, blue] in colours {
        add_texture(scene, plain([red, green, blue, 255]));
    }
    scene.sprites = scene
        .sprites
        .iter()
        .zip((first..).take(colours.len()).cycle())
        .map(|(&sprite, texture)| Sprite { texture, ..sprite })
        .collect();
}

#[test]
fn a_sprite_is_a_square_of_h_over_depth_wherever_it_is_on_the_screen() {
    let mut rows = hall(15, 8, ".");
    rows[2] = "#......2....2.#".to_owned();
    let mut scene = scene(&rows, [7.5, 6.5, 0.0]);
    paint(&mut scene, &[[255, 255, 255]]);
    for (name, frame) in frames(&scene, [400, 120]) {
        for (x, y, pixel) in frame.enumerate_pixels() {
            // At depth 4 a tile is 30 pixels, and the second sprite is 5 tiles to the right.
            let inside =
                (45..75).contains(&y) && ((185..215).contains(&x) || (335..365).contains(&x));
            assert_eq!(pixel.0 == [255; 3], inside, "{name}: {x},{y}");
        }
    }
}

#[test]
fn the_nearest_sprite_wins_in_whatever_order_they_are_listed() {
    let (red, green, blue) = ([255, 0, 0], [0, 255, 0], [0, 0, 255]);
    for (pose, nearest) in [([1.5, 1.5, 90.0], red), ([7.5, 1.5, 270.0], blue)] {
        let mut scene = scene(&["#########", "#..222..#", "#########"], pose);
        paint(&mut scene, &[red, green, blue]);
        for (name, frame) in frames(&scene, [64, 64]) {
            assert_eq!(
                frame.pixels().filter(|pixel| pixel.0 == nearest).count(),
                32 * 32,
                "{name}"
            );
            assert!(frame.pixels().all(|pixel| pixel.0 != green), "{name}");
        }
    }
}

#[test]
fn walls_hide_sprites_column_by_column() {
    let rows = ["#######", "#..2..#", "#.....#", "#..#..#", "#.....#", "#######"];
    let shown = |x: f64| {
        let scene = scene(&rows, [x, 4.9, 0.0]);
        assert_matches_reference(&scene, [300, 150]);
        frames(&scene, [300, 150])[0].1.pixels().filter(|pixel| is_sprite(pixel)).count()
    };
    assert_eq!(shown(3.5), 0);
    assert!((1..shown(5.9)).contains(&shown(4.6)));
}

#[test]
fn standing_in_or_right_before_a_sprite_is_uneventful() {
    for y in [2.4, 2.5, 2.501, 2.6] {
        assert_matches_reference(&scene(&hall(5, 5, "2"), [2.5, y, 0.0]), [97, 64]);
    }
}

#[test]
fn holes_show_what_is_behind_on_both_sides_of_the_switch_to_a_counting_sort() {
    for height in [12, 13] {
        let scene = scene(&hall(22, height, "2"), [1.2, 1.3, 118.0]);
        assert_eq!(scene.sprites.len(), 20 * (height - 2));
        assert_matches_reference(&scene, [320, 200]);
    }
}

#[test]
fn fifty_thousand_sprites_come_out_right() {
    for pose in [[1.2, 1.3, 133.0], [113.4, 224.7, 0.0]] {
        let scene = scene(&hall(226, 226, "2"), pose);
        assert!(scene.sprites.len() > 50_000);
        assert_matches_reference(&scene, [256, 400]);
    }
}

#[test]
fn half_a_million_sprites_come_out_right() {
    assert_matches_reference(&scene(&hall(709, 709, "2"), [1.2, 1.3, 137.0]), [24, 300]);
}

/// The worst case for Mesa's loop limit: every row of every sprite has to be tried.
#[test]
fn the_last_of_four_thousand_hollow_sprites_in_a_line_still_shows() {
    let mut scene = scene(&hall(4096, 3, "2"), [1.1, 1.5, 90.0]);
    scene.camera.field_of_view = Some(0.01);
    let hollow =
        RgbaImage::from_fn(1, 999, |_, y| Rgba([9, 9, 9, if y % 998 == 0 { 255 } else { 0 }]));
    add_texture(&mut scene, single(hollow));
    let last = scene.sprites.len() - 1;
    let retextured = |(index, &sprite): (usize, &Sprite)| Sprite {
        texture: if index == last { SPRITE } else { SPRITE + 1 },
        ..sprite
    };
    scene.sprites = scene.sprites.iter().enumerate().map(retextured).collect();
    assert_matches_reference(&scene, [64, 64]);
    for filter in [Filter::Nearest, Filter::Smooth] {
        for (name, frame) in frames(&Scene { filter, ..scene.clone() }, [64, 64]) {
            assert!(
                frame.pixels().filter(|pixel| is_sprite(pixel)).count() > 1000,
                "{name}: {filter:?}"
            );
        }
    }
}

#[test]
fn a_sheet_shows_the_frame_for_the_time_and_the_side_that_faces_the_camera() {
    let image =
        RgbaImage::from_fn(3, 8, |frame, direction| Rgba([99, frame as u8, direction as u8, 255]));
    // The sprite faces east, so a camera to its south sees its right side.
    for (pose, direction) in [
        ([6.5, 4.5, 270.0], 0),
        ([6.5, 6.5, 315.0], 1),
        ([4.5, 6.5, 0.0], 2),
        ([2.5, 4.5, 90.0], 4),
        ([6.5, 2.5, 225.0], 7),
        ([6.5, 4.2, 270.0], 0),
    ] {
        let mut scene = Scene { animation_frame: 7, ..scene(&hall(9, 9, "."), pose) };
        let texture = add_texture(&mut scene, Arc::new(Texture::new(image.clone(), 3, 8)));
        scene.sprites =
            [Sprite { yaw: 90.0, ..Sprite::at(glam::Vec2::splat(4.5), texture) }].into();
        for (name, frame) in frames(&scene, [32, 32]) {
            assert_eq!(frame[(16, 16)].0, [99, 1, direction], "{name}: {pose:?}");
        }
    }
}
