use super::*;
use crate::Pose;

/// A dark scene whose every surface is mid grey, with `*` for a white light of radius 8.
fn lit(lines: &str) -> Playthrough {
    played(&format!("F 100,100,100\nC 100,100,100\nDEF * light 255,255,255 8\n{lines}"), |_, _| {
        plain([100, 100, 100, 255])
    })
}

fn brightest(playthrough: &Playthrough, pose: Pose, filter: Filter) -> u8 {
    let all = frames(&Scene { filter, ..playthrough.scene_from(pose) }, [200, 120]);
    all.iter().flat_map(|(_, frame)| frame.iter().copied()).max().unwrap()
}

/// The red of the floor at a spot, on each renderer, seen from 2 tiles to its south.
fn floor_at(playthrough: &Playthrough, x: f64, y: f64) -> Vec<u8> {
    // Row 302 has its centre 101 below the horizon, where the depth is 0.5 × 403 / 101.
    let scene = playthrough.scene_from(Pose::new(x, y + 201.5 / 101.0, 0.0));
    frames(&scene, [1, 403]).iter().map(|(_, frame)| frame[(0, 302)][0]).collect()
}

#[test]
fn brightness_scales_open_surfaces_exactly_and_corners_are_darker() {
    let playthrough = lit("BRIGHTNESS 0.5\n1111111\n1000001\n1000001\n1000001\n100N001\n1111111");
    assert!(floor_at(&playthrough, 3.5, 2.5).iter().all(|&red| red == 50));
    assert!(floor_at(&playthrough, 1.05, 2.5).iter().all(|red| (28..36).contains(red)));
    for (name, frame) in frames(&playthrough.scene_from(Pose::new(3.5, 3.0, 0.0)), [200, 60]) {
        // The wall spans rows 15 to 44, and columns 25 to 174.
        let [middle, foot, corner] = [(100, 30), (100, 44), (26, 30)].map(|at| frame[at][0]);
        assert!(middle == 50 && foot < 35 && corner < 35, "{name}: {middle} {foot} {corner}");
    }
}

#[test]
fn a_light_has_its_colour_and_falls_off_to_nothing_at_its_radius() {
    let playthrough = lit(
        "BRIGHTNESS 0\nDEF r light 255,0,0 3\n1111111111\n1000000001\n10r0000001\n1000000001\n1000000N01\n1111111111",
    );
    // One tile away and 0.6 below: 1.7 × (1 - s)² / (1 + 4s) × (0.5 + 0.5 × 0.6 / √1.36), for s =
    // 1.36 / 9.
    assert!(floor_at(&playthrough, 3.5, 2.5).iter().all(|red| red.abs_diff(58) <= 1));
    assert!(floor_at(&playthrough, 5.6, 2.5).iter().all(|&red| red == 0));
    for (name, frame) in frames(&playthrough.scene_from(Pose::new(2.5, 4.5, 0.0)), [64, 64]) {
        assert!(frame.pixels().all(|pixel| pixel[1] == 0 && pixel[2] == 0), "{name}");
    }
}

#[test]
fn a_wall_casts_a_shadow_with_a_soft_edge() {
    let playthrough = lit(
        "BRIGHTNESS 0\n111111111\n1000*0001\n100000001\n100010001\n100000001\n100000001\n100000001\n1000000N1\n111111111",
    );
    // The line from the light's middle past the corner at 5,3 crosses y = 5.5 at x = 5.83, and
    // those from its ends a third of a tile to either side.
    let [behind, inner, edge, outer, clear] =
        [4.5, 5.45, 5.83, 6.0, 6.3].map(|x| floor_at(&playthrough, x, 5.5));
    for index in 0..behind.len() {
        assert_eq!((behind[index], inner[index]), (0, 0));
        assert!(
            clear[index] > 15
                && edge[index] < outer[index]
                && (2 * edge[index]).abs_diff(clear[index]) <= 4,
            "{edge:?} {clear:?}"
        );
    }
}

#[test]
fn no_light_leaks_through_a_wall_a_diagonal_seam_or_a_shut_door() {
    let playthrough = lit(
        "BRIGHTNESS 0\n1111111\n1*****1\n1*1D1*1\n110001*1\n1*10N1*1\n1**111*1\n1******1\n11111111",
    );
    for filter in [Filter::Nearest, Filter::Smooth] {
        for (x, y, yaw) in [
            (4.5, 4.5, 0.0),
            (4.9, 4.9, 315.0),
            (2.1, 3.9, 60.0),
            (3.5, 3.1, 200.0),
            (4.5, 3.5, 260.0),
            (3.1, 3.2, 130.0),
        ] {
            assert_eq!(brightest(&playthrough, Pose::new(x, y, yaw), filter), 0, "from {x},{y}");
        }
    }
}

#[test]
fn an_opening_door_lets_light_through_and_a_window_always_does() {
    let map = |barrier: &str| {
        format!("BRIGHTNESS 0\n11111\n10*01\n11{barrier}11\n10N01\n10001\n10001\n11111")
    };
    let mut playthrough = lit(&map("D"));
    assert!(floor_at(&playthrough, 2.5, 3.7).iter().all(|&red| red == 0));
    use_and_wait(&mut playthrough, 15);
    let half_open = floor_at(&playthrough, 2.5, 3.7);
    use_and_wait(&mut playthrough, 15);
    let open = floor_at(&playthrough, 2.5, 3.7);
    assert!(
        half_open
            .iter()
            .zip(&open)
            .all(|(&half, &full)| full > 30 && (2 * half).abs_diff(full) <= 2),
        "{half_open:?} {open:?}"
    );

    let clear_glass = |_, is_cutout: bool| plain([100, 100, 100, if is_cutout { 0 } else { 255 }]);
    assert_eq!(
        floor_at(
            &played(
                &format!("F 100,100,100\nC 0,0,0\nDEF * light 255,255,255 8\n{}", map("w")),
                clear_glass
            ),
            2.5,
            3.7
        ),
        open
    );
}

#[test]
fn sprites_are_lit_where_they_stand_and_glowing_texels_need_no_light() {
    let lines = "F 0,0,0\nC 0,0,0\nBRIGHTNESS 0\nDEF * light 255,255,255 3\n11111111\n12*00021\n10000001\n1000N001\n11111111";
    let half_glowing = single(RgbaImage::from_fn(2, 1, |x, _| {
        Rgba([100, 100, 100, [255, Texture::GLOWING][x as usize]])
    }));
    let playthrough =
        played(
            lines,
            |_, is_cutout| if is_cutout { half_glowing.clone() } else { plain([0, 0, 0, 255]) },
        );
    for filter in [Filter::Nearest, Filter::Smooth] {
        let halves = |x: f64| {
            frames(&Scene { filter, ..playthrough.scene_from(Pose::new(x, 3.5, 0.0)) }, [40, 40])
                .into_iter()
                .map(|(_, frame)| [frame[(16, 20)][0], frame[(24, 20)][0]])
        };
        assert!(halves(1.5).all(|[plain, glowing]| plain > 30 && glowing == 100));
        assert!(halves(6.5).all(|both| both == [0, 100]));
    }
}

#[test]
fn flickering_and_orbiting_lights_change_with_time_and_steady_ones_do_not() {
    let mut playthrough =
        lit("DEF f light 9,9,9 3 flicker\nDEF o light 9,9,9 3 orbit\n111111\n1*foN1\n111111");
    let before = playthrough.scene().lights;
    use_and_wait(&mut playthrough, 40);
    let after = playthrough.scene().lights;
    assert!(before[0] == after[0] && before[1].colour != after[1].colour);
    assert!(
        before[2].position.distance(after[2].position) > 0.2
            && after[2].position.distance([3.5, 1.5].into()) < 0.25
    );
}

#[test]
fn a_thousand_lights_all_count() {
    let row = format!("1{}1\n", "l".repeat(40));
    let playthrough = lit(&format!(
        "BRIGHTNESS 0\nDEF l light 255,255,255 1\n{0}\n{1}1N{2}\n{0}",
        "1".repeat(42),
        row.repeat(25),
        "1".repeat(40)
    ));
    assert_eq!(playthrough.scene().lights.len(), 1000);
    let (first, last) = (floor_at(&playthrough, 2.5, 2.5), floor_at(&playthrough, 39.5, 23.5));
    assert!(first[0] > 20 && first == last);
}
