//! Mist, against the sum of many short steps through it.

use super::*;

const LINES: &str = "SKY builtin:coast-sky\nHEIGHT 4\nBRIGHTNESS 1\nMIST 20,20,20 1.5 6";

/// The grey of a point, through mist that thickens over 0.75 below its top.
fn stepped(eye: DVec3, point: [f64; 3]) -> f64 {
    let thickness = |step: u32| {
        let height = eye.z + (point[2] - eye.z) * (f64::from(step) + 0.5) / 1000.0;
        ((1.5 - height) / 0.75).clamp(0.0, 1.0)
    };
    let crossed = (0..1000).map(thickness).sum::<f64>() / 1000.0 * eye.distance(point.into());
    20.0 + 80.0 * (-crossed / 6.0).exp()
}

#[test]
fn mist_hides_surfaces_and_sprites_by_how_much_of_it_lies_before_them() {
    let lines = format!("{LINES}\nDEF T wall builtin:brick\nDEF p prop builtin:urn size=2.5");
    for height in [0.5, 1.0, 3.0] {
        let eye = DVec3::new(10.5, 19.5, height);
        let mut scene = yard(&lines, &[(7, 12, 'T'), (13, 13, 'p')], eye.into());
        scene.camera.pitch = 0.0;
        // A sprite's mist is blended down each tile, so the tiles have to be small beside it.
        let shots = shots_of_size(&scene, Quality::Medium, [800, 720]);
        let on_floor = [[10.5, 12.0, 0.0], [10.5, 7.0, 0.0]];
        let upright = [0.6, 1.2, 2.2].map(|z| [[7.5, 13.0, z], [13.5, 13.5, z]]);
        for point in on_floor.into_iter().chain(upright.concat()) {
            assert_near(shots.red_at(point), stepped(eye, point), 2.0);
        }
    }
}

#[test]
fn at_high_quality_mist_drifts_and_comes_back_after_its_period() {
    let scene = yard(LINES, &[], [10.5, 19.5, 3.0]);
    let at =
        |seconds: f64| shots(&Scene { seconds, ..scene.clone() }, Quality::High).first().clone();
    let most =
        |a: &RgbImage, b: &RgbImage| a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(most(&at(0.0), &at(3.0)) > Some(5));
    assert!(most(&at(0.0), &at(Scene::RIPPLE_PERIOD - 0.01)) <= Some(1));
}

#[test]
fn fog_hides_mist_from_its_distance_on() {
    let scene = yard(&format!("{LINES}\nFOG 150,0,0 8"), &[], [10.5, 19.5, 0.5]);
    assert_near(shots(&scene, Quality::Medium).red_at([10.5, 10.0, 0.0]), 150.0, 1.0);
}
