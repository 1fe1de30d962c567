use super::*;

fn smooth(rows: &[impl AsRef<str>], pose: [f64; 3]) -> Scene {
    Scene { filter: Filter::Smooth, ..scene(rows, pose) }
}

fn chequer(side: u32) -> Arc<Texture> {
    single(RgbaImage::from_fn(side, side, |x, y| {
        Rgba(if (x + y) % 2 == 0 { [200, 200, 200, 255] } else { [0, 0, 0, 255] })
    }))
}

#[test]
fn it_cuts_the_shimmer_of_a_distant_floor_to_under_a_third() {
    let stones = single(
        crate::content::ContentStore::builtin().picture("forest-floor").unwrap().whole_sheet(),
    );
    let shimmer = |filter: Filter| {
        let [before, after] = [30.5, 30.49].map(|y| {
            let mut scene = Scene { filter, ..scene(&hall(40, 40, "."), [20.5, y, 20.0]) };
            scene.environment.floor = Plane::Texture(add_texture(&mut scene, stones.clone()));
            frames(&scene, [320, 180])
        });
        // The rows at depths from 4 to 18.
        let distant = |frame: &RgbImage| frame.as_raw()[3 * 320 * 95..3 * 320 * 112].to_vec();
        let difference = |a: &RgbImage, b: &RgbImage| {
            distant(a).iter().zip(distant(b)).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>()
        };
        before.iter().zip(&after).map(|((_, a), (_, b))| difference(a, b)).collect::<Vec<u32>>()
    };
    for (nearest, smooth) in shimmer(Filter::Nearest).into_iter().zip(shimmer(Filter::Smooth)) {
        assert!(smooth > 0 && 3 * smooth < nearest, "{smooth} against {nearest}");
    }
}

#[test]
fn texels_are_crisp_up_close_and_average_out_far_away() {
    for (side, depth, size) in [(4, 1.0, 101), (64, 8.0, 64)] {
        let mut scene = smooth(&hall(21, 12, "."), [10.5, 1.0 + depth, 0.0]);
        scene.materials[0].textures = [add_texture(&mut scene, chequer(side)); 4];
        for (name, frame) in frames(&scene, [size, size]) {
            let row: Vec<u8> = (0..size).map(|x| frame[(x, size / 2 - 2)][0]).collect();
            let blended = row.iter().filter(|&&shade| shade != 0 && shade != 200).count();
            // Up close only the pixel on each of the three borders is a mixture.
            assert!(
                if side == 4 { blended == 3 } else { row.iter().all(|&shade| shade == 100) },
                "{name}: {row:?}"
            );
        }
    }
}

#[test]
fn a_wall_at_a_glancing_angle_keeps_the_detail_that_runs_along_it() {
    let mut scene = smooth(&hall(3, 30, "."), [1.5, 28.5, 0.0]);
    let stripes =
        RgbaImage::from_fn(64, 64, |_, y| Rgba([if y / 2 % 2 == 0 { 200 } else { 0 }, 0, 0, 255]));
    scene.materials[0].textures = [add_texture(&mut scene, single(stripes)); 4];
    // The GPU renderer does this with an anisotropic sampler, which only hardware is given.
    let mut all = frames(&scene, [200, 200]);
    all.retain(|(setup, _)| setup.kind == RendererKind::Software);
    let mut anisotropic = setups::gpu_renderer_with(crate::render::raycaster::Config::HARDWARE);
    let frame = anisotropic.capture(&scene, UVec2::splat(200)).unwrap();
    all.push((
        Setup { kind: RendererKind::Gpu, is_as_on_hardware: true, ..all[0].0.clone() },
        frame,
    ));
    for (name, frame) in all {
        // At depth 2 a pixel is 2.5 texels wide there, but only 0.64 high.
        let column: Vec<u8> = (60..140).map(|y| frame[(49, y)][0]).collect();
        assert!(
            column.iter().min() < Some(&20) && column.iter().max() > Some(&180),
            "{name}: {column:?}"
        );
    }
}

#[test]
fn flat_colours_stay_exact_and_wall_edges_are_blended_by_coverage() {
    let rows = [
        "#########",
        "#.......#",
        "#.......#",
        "#.......#",
        "#....#..#",
        "#.......#",
        "#.......#",
        "#.......#",
        "#########",
    ];
    let mut scene = smooth(&rows, [4.98, 7.5, 0.0]);
    scene.materials[0].textures = [add_texture(&mut scene, plain([101, 200, 25, 255])); 4];
    for (name, frame) in frames(&scene, [101, 101]) {
        assert!(
            (0..101).all(|x| frame[(x, 0)].0 == CEILING && frame[(x, 100)].0 == FLOOR),
            "{name}"
        );
        // The pillar's face is at depth 2.5: it rises 20.2 pixels from row 50.5, covering 0.7 of
        // row 30. The GPU renderer measures that in sixteenths.
        let covered = if name.kind == RendererKind::Gpu { [70, 147, 88] } else { [71, 149, 85] };
        assert_eq!(frame[(60, 30)].0, covered, "{name}");
        // Its far corner is 0.58 right of column 50's centre, and so wholly in the next column.
        assert_eq!(frame[(50, 35)].0, CEILING, "{name}");
        // The side is too thin for any ray to meet, but the face alone covers 0.69 of that column.
        assert!(frame[(51, 35)][0] >= 70 && frame[(52, 35)].0 == [101, 200, 25], "{name}");
    }
    scene.camera.position.x = 5.0 - 0.25 / 40.4;
    for (name, frame) in frames(&scene, [101, 101]) {
        let [red, green, blue] = frame[(50, 35)].0;
        assert!((red, blue) == (26, 175) && green.abs_diff(72) <= 1, "{name}: a quarter covered");
    }
}

#[test]
fn sprites_get_soft_edges_but_no_dark_fringe() {
    let disc = RgbaImage::from_fn(64, 64, |x, y| {
        Rgba(if (x as i32 - 32).pow(2) + (y as i32 - 32).pow(2) < 700 {
            [255, 255, 255, 255]
        } else {
            [0; 4]
        })
    });
    let mut scene = smooth(&hall(12, 30, "2"), [6.2, 28.9, 5.0]);
    let (sprite, wall) =
        (add_texture(&mut scene, single(disc)), add_texture(&mut scene, plain([255, 0, 255, 255])));
    scene.sprites =
        scene.sprites.iter().step_by(7).map(|&each| Sprite { texture: sprite, ..each }).collect();
    scene.materials[0].textures = [wall; 4];
    (scene.environment.floor, scene.environment.ceiling) =
        (Plane::Colour([255, 0, 255]), Plane::Colour([255, 0, 255]));
    for (name, frame) in frames(&scene, [200, 120]) {
        // White over magenta changes only the green.
        assert!(frame.pixels().all(|pixel| pixel[0] >= 253 && pixel[2] >= 253), "{name}");
        assert!(
            frame.pixels().filter(|pixel| (40..215).contains(&pixel[1])).count() > 100,
            "{name}"
        );
    }
}

#[test]
fn the_tallest_picture_is_drawn_to_its_last_row() {
    let mut scene = smooth(&hall(60, 60, "."), [30.5, 58.5, 3.0]);
    let texture = Plane::Texture(add_texture(
        &mut scene,
        single(RgbaImage::from_pixel(2048, 64, Rgba([7, 8, 9, 255]))),
    ));
    (scene.environment.floor, scene.environment.ceiling, scene.camera.field_of_view) =
        (texture, texture, Some(0.3));
    for (name, frame) in frames(&scene, [8, 8192]) {
        assert!((0..4000).chain(4200..8192).all(|y| frame[(3, y)].0 == [7, 8, 9]), "{name}");
    }
}
