//! Tone mapping, dither and bloom.

use super::*;
use crate::scene::Actor;

const ROOM: &str = "C 100,100,100";
const OPEN_FLOOR: [f64; 3] = [10.5, 12.5, 0.0];

fn lit_by(ambient: f32) -> Scene {
    let mut scene = yard(&format!("{ROOM}\nBRIGHTNESS 1"), &[], [10.5, 15.5, 0.5]);
    scene.environment.ambient = Some(glam::Vec3::splat(ambient));
    scene
}

#[test]
fn below_the_knee_lamps_and_fog_look_as_they_do_at_low_quality() {
    let lines = format!("{ROOM}\nFOG 60,90,120 15\nDEF * light 130,100,70 6");
    for filter in [Filter::Nearest, Filter::Smooth] {
        let scene = yard(&lines, &[(9, 11, '*'), (11, 12, '1')], [10.5, 15.5, 0.5]);
        let scene = Scene { filter, ..scene };
        let (low, medium) = (shots(&scene, Quality::Low), shots(&scene, Quality::Medium));
        for ((setup, low), (_, medium)) in low.frames.iter().zip(&medium.frames) {
            let far = low.iter().zip(medium.iter()).filter(|(a, b)| a.abs_diff(**b) > 2).count();
            // A pixel that two spans share takes each one's light from the row beside it.
            assert!(far < low.len() / 1000, "{setup}, {filter:?}: {far}");
        }
    }
}

#[test]
fn light_beyond_white_keeps_its_order_and_follows_the_curve() {
    // 0.65 + 0.35 × p / √(1 + p²), where p is how far past 0.65 the light is, in 0.35s.
    assert_near(shots(&lit_by(2.295), Quality::Medium).red_at(OPEN_FLOOR), 217.6, 1.0);
    let reds =
        [2.0, 2.55, 3.0, 4.0].map(|it| shots(&lit_by(it), Quality::Medium).red_at(OPEN_FLOOR));
    assert!(reds.is_sorted_by(|a, b| a + 4.0 < *b) && reds[3] < 255.0, "{reds:?}");
}

#[test]
fn a_shade_between_two_bytes_comes_out_as_their_mean() {
    for wanted in [20.0, 20.25, 20.5, 20.75] {
        for (setup, frame) in shots(&lit_by(wanted / 100.0), Quality::Medium).frames {
            let patch = (150..170).flat_map(|x| (200..220).map(move |y| (x, y)));
            let mean = patch.map(|at| f32::from(frame[at][0])).sum::<f32>() / 400.0;
            assert!((mean - wanted).abs() < 0.06, "{setup}: {mean}, not {wanted}");
        }
    }
}

/// A dark room with a white square a tenth of a cell wide, at eye level and two cells ahead.
fn with_square(alpha: u8) -> Scene {
    let mut scene = lit_by(0.0);
    let texture = add_texture(&mut scene, plain([255, 255, 255, alpha]));
    let sprite = Sprite { size: 0.1, foot: 0.45, ..Sprite::at([10.5, 13.5].into(), texture) };
    Scene { actors: vec![Actor { sprite, frame: 0, tint: Actor::UNTINTED }], ..scene }
}

#[test]
fn what_glows_has_a_round_halo_that_is_the_same_at_any_size() {
    let halo = |size: [u32; 2]| {
        let shots = shots_of_size(&with_square(Texture::GLOWING), Quality::Medium, size);
        [0.08, 0.14, 0.22, 0.45].map(|out| {
            let slanted = out / 2.0_f64.sqrt();
            let round = [[out, 0.0], [-out, 0.0], [0.0, out], [0.0, -out], [slanted, slanted]];
            let reds = round.map(|[x, z]| shots.red_at([10.5 + x, 13.5, 0.5 + z]));
            assert!(
                out < 0.1 || reds.iter().all(|red| (red - reds[0]).abs() <= 2.0 + red / 10.0),
                "{reds:?}"
            );
            reds[0]
        })
    };
    let (small, large) = (halo([260, 260]), halo([700, 700]));
    assert!(small.is_sorted_by(|a, b| a > b) && small[0] > 40.0 && small[3] <= 1.0, "{small:?}");
    small.iter().zip(large).for_each(|(small, large)| assert_near(large, *small, 6.0));
    assert!(shots(&with_square(255), Quality::Medium).first().iter().all(|&byte| byte == 0));
}

#[test]
fn smoke_is_blended_over_what_is_behind_it_and_fire_is_added() {
    let through = |texel: [u8; 4]| {
        let mut scene = lit_by(1.0);
        let texture = add_texture(&mut scene, plain(texel));
        let sprite = Sprite::at([10.5, 14.5].into(), texture);
        scene.actors.push(Actor { sprite, frame: 0, tint: Actor::UNTINTED });
        shots(&scene, Quality::Medium).red_at(OPEN_FLOOR)
    };
    // The floor is 100. An alpha of 51 is a fifth.
    assert_near(through([200, 200, 200, 51]), 0.8 * 100.0 + 0.2 * 200.0, 1.5);
    // An alpha of 50 glows 1.9 times as bright, and hides only the square of its share.
    let share = 50.0 / 255.0;
    assert_near(through([100, 0, 0, 50]), (1.0 - share * share) * 100.0 + share * 190.0, 2.0);
}
