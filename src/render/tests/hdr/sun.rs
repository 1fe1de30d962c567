//! The sun's light and shadows.

use super::*;

/// With an ambient light of 1 and a sun of 0.5, shade has 1 - 0.3 × 0.5.
const SHADE: f64 = 85.0;

fn sunny(yaw: f64, elevation: f64, lines: &str, things: &[(usize, usize, char)]) -> Scene {
    let sun = format!("SKY builtin:coast-sky\nBRIGHTNESS 1\nSUN 255,255,255 {yaw} {elevation} 0.5");
    yard(&format!("{sun}\n{lines}"), things, [10.5, 19.5, 7.0])
}

fn sunlit_floor(elevation: f64) -> f64 {
    SHADE + 50.0 * elevation.to_radians().sin().sqrt()
}

#[test]
fn a_towers_shadow_is_its_height_over_the_tangent_of_the_suns_elevation() {
    for (quality, yaw, elevation) in
        [(Quality::High, 270.0, 45.0), (Quality::Medium, 90.0, 30.0), (Quality::High, 0.0, 60.0)]
    {
        let scene = sunny(yaw, elevation, "DEF T wall builtin:brick height=3", &[(10, 9, 'T')]);
        let (shots, away) = (shots(&scene, quality), -Pose::new(0.0, 0.0, yaw).forward());
        let red = |along: f64, aside: f64| {
            let point = DVec2::new(10.5, 9.5) + away * (0.5 + along) + away.perp() * aside;
            shots.red_at(point.extend(0.0).into())
        };
        let length = 3.0 / f64::to_radians(elevation).tan();
        assert_near(red(length - 0.15, 0.0), SHADE, 1.0);
        assert_near(red(length - 0.3, 0.35), SHADE, 1.0);
        assert_near(red(length + 0.15, 0.0), sunlit_floor(elevation), 1.0);
        assert_near(red(length - 0.3, 0.65), sunlit_floor(elevation), 1.0);
    }
}

#[test]
fn a_wall_takes_the_sun_by_its_angle_and_has_no_shadow_of_itself() {
    for (yaw, elevation) in [(180.0, 20.0), (100.0, 50.0), (265.0, 10.0), (0.0, 40.0)] {
        let scene = sunny(yaw, elevation, "DEF T wall builtin:brick height=4", &[(10, 12, 'T')]);
        let shots = shots(&scene, Quality::High);
        let facing = -f64::to_radians(yaw).cos() * f64::to_radians(elevation).cos();
        for (x, z) in [(10.1, 1.6), (10.5, 2.3), (10.9, 3.4)] {
            let grazing = (8.0 * facing).clamp(0.0, 1.0);
            let bounce = 0.15 * (-facing).max(0.0);
            let wanted = SHADE + 50.0 * (facing.max(0.0).sqrt() * grazing + bounce);
            assert_near(shots.red_at([x, 13.0, z]), wanted, 1.0);
        }
    }
}

#[test]
fn the_sun_shines_under_an_arch_and_down_a_hole_in_a_roof() {
    // The arch hangs from 2 to 3. Under a sun at 45°, its shadow is from 2 to 4 past its near side.
    let scene = sunny(270.0, 45.0, "HEIGHT 3\nDEF a ceiling height=2", &[(8, 12, 'a')]);
    let arch = shots(&scene, Quality::Medium);
    for (x, wanted) in [(9.8, sunlit_floor(45.0)), (10.2, SHADE), (11.8, SHADE)] {
        assert_near(arch.red_at([x, 12.5, 0.0]), wanted, 1.0);
    }

    let lines =
        "C 9,9,9\nHEIGHT 2\nBRIGHTNESS 1\nSUN 255,255,255 270 63.435 0.5\nDEF o ceiling sky";
    let hole = shots(&yard(lines, &[(9, 12, 'o')], [10.5, 16.5, 1.5]), Quality::Medium);
    // The beams move half a cell east for each that they fall.
    for (x, wanted) in [(9.8, SHADE), (10.5, sunlit_floor(63.435)), (11.2, SHADE)] {
        assert_near(hole.red_at([x, 12.5, 0.0]), wanted, 1.0);
    }
}

#[test]
fn shadows_follow_a_lift_and_stay_put_as_the_camera_moves() {
    let mut scene = sunny(270.0, 45.0, "DEF L floor lift=3", &[(8, 12, 'L')]);
    let red = |scene: &Scene| shots(scene, Quality::Medium).red_at([11.5, 12.5, 0.0]);
    assert_near(red(&scene), sunlit_floor(45.0), 1.0);
    scene.lifts[0].floor = 3.0;
    assert_near(red(&scene), SHADE, 1.0);
    for position in [[10.9, 19.2], [13.6, 18.7]] {
        scene.camera.position = position.into();
        assert_near(red(&scene), SHADE, 1.0);
    }
}

#[test]
fn a_sprite_in_a_towers_shadow_is_lit_only_above_it() {
    let lines = "DEF T wall builtin:brick height=4\nDEF p prop builtin:urn size=3";
    let scene = sunny(270.0, 45.0, lines, &[(7, 12, 'T'), (10, 12, 'p')]);
    // The shadow is 1.5 high at the sprite's middle, which is 2.5 from the tower.
    let shots = shots(&scene, Quality::Medium);
    assert_near(shots.red_at([10.5, 12.5, 0.3]), SHADE, 3.0);
    // The sun is side on, so the sprite takes half way from 0.35 of it to all.
    assert_near(shots.red_at([10.5, 12.5, 2.7]), SHADE + 50.0 * 0.675, 3.0);
}

#[test]
fn a_corner_between_two_sunlit_walls_has_no_shadow() {
    let scene = sunny(200.0, 40.0, "HEIGHT 6", &[]);
    let camera =
        Camera { position: DVec2::new(19.0, 4.0), pitch: 0.0, eye_height: 3.0, ..scene.camera };
    let [with, without] = [scene.environment.sun, None].map(|sun| {
        let environment = Environment { sun, ..scene.environment };
        shots(&Scene { camera, environment, ..scene.clone() }, Quality::High)
    });
    // The corner is in column 240. In the sun, the north wall is brighter all the way up to it.
    for pixel in (230..240).flat_map(|x| (20..220).map(move |y| (x, y))) {
        let gain = f64::from(with.first()[pixel][0]) - 0.85 * f64::from(without.first()[pixel][0]);
        assert_near(gain, 50.0 * 0.72_f64.sqrt(), 2.0);
    }
}

#[test]
fn no_sun_comes_into_a_closed_room() {
    let scene = yard("C 9,9,9\nBRIGHTNESS 0\nSUN 255,255,255 20 30 3", &[], [10.5, 3.5, 0.5]);
    assert!(shots(&scene, Quality::High).first().iter().all(|&byte| byte == 0));
}
