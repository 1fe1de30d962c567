//! The shadows of sprites, and the marks of shots.

use glam::Vec3;

use super::*;
use crate::scene::{Actor, Label, Mark};

const DAY: &str = "SKY builtin:coast-sky\nHEIGHT 2\nBRIGHTNESS 1";

/// Adds a monster whose picture is empty but for a post in the middle half of its width.
fn with_post(mut scene: Scene, size: f32, foot: f32) -> Scene {
    let post = |x: u32, _| Rgba(if (16..48).contains(&x) { GREY } else { [0; 4] });
    let texture = add_texture(&mut scene, single(RgbaImage::from_fn(64, 64, post)));
    let at = Sprite::at([10.5, 12.5].into(), texture);
    let sprite = Sprite { size, foot, label: Label::Monster, ..at };
    Scene { actors: vec![Actor { sprite, frame: 0, tint: Actor::UNTINTED }], ..scene }
}

#[test]
fn a_contact_shadow_is_as_wide_as_the_body_and_fades_as_that_rises() {
    let scene = yard(DAY, &[], [10.5, 15.5, 2.0]);
    // The radius is 0.6 of the post's width, and the darkness 0.6 × (1 - (r / radius)²)².
    for (foot, darkness) in [(0.0, 0.6), (0.5, 0.3), (1.0, 0.0)] {
        let shots = shots(&with_post(scene.clone(), 2.0, foot), Quality::Medium);
        for out in [0.1, 0.3, 0.65] {
            let within = f64::max(1.0 - (out / 0.6) * (out / 0.6), 0.0);
            let wanted = 100.0 * (1.0 - darkness * within * within);
            assert_near(shots.red_at([10.5, 12.5 + out, 0.0]), wanted, 3.0);
        }
    }
}

#[test]
fn at_high_quality_a_sprite_casts_its_outline_in_the_sun() {
    let lines = format!("{DAY}\nSUN 255,255,255 270 30 0.5");
    let scene = with_post(yard(&lines, &[], [12.0, 19.5, 5.0]), 2.0, 0.0);
    let (length, sunlit) = (2.0 * 3.0_f64.sqrt(), 85.0 + 50.0 * 0.5_f64.sqrt());
    let high = shots(&scene, Quality::High);
    for (along, aside, wanted) in [
        (length - 0.2, 0.0, 85.0),
        (length + 0.2, 0.0, sunlit),
        (2.0, 0.4, 85.0),
        (2.0, 0.6, sunlit),
    ] {
        assert_near(high.red_at([10.5 + along, 12.5 + aside, 0.0]), wanted, 1.0);
    }
    assert_near(shots(&scene, Quality::Medium).red_at([12.5, 12.5, 0.0]), sunlit, 1.0);
}

#[test]
fn a_mark_darkens_only_within_its_radius_and_only_what_faces_the_shot() {
    let marked = |way: Vec3, glow: Vec3, y: f64| {
        let mut scene = yard(DAY, &[(10, 12, '1')], [10.5, y, 1.0]);
        let centre = Vec3::new(10.5, 13.0, 1.0);
        // Marks in one place are no darker than one of them.
        scene.decor.marks = vec![Mark { centre, radius: 0.3, way, glow, seed: 5 }; 3];
        shots(&scene, Quality::Medium)
    };
    // The nearest camera is inside the mark's box.
    for y in [14.5, 13.2] {
        assert_near(marked(Vec3::NEG_Y, Vec3::ZERO, y).red_at([10.5, 13.0, 1.0]), 12.0, 1.0);
    }
    let cold = marked(Vec3::NEG_Y, Vec3::ZERO, 14.5);
    for (x, z) in [(0.31, 0.0), (-0.31, 0.0), (0.0, 0.31), (0.22, -0.22)] {
        assert!(cold.red_at([10.5 + x / 3.0, 13.0, 1.0 + z / 3.0]) < 80.0);
        assert_near(cold.red_at([10.5 + x, 13.0, 1.0 + z]), 100.0, 1.0);
    }
    assert_near(marked(Vec3::Y, Vec3::ZERO, 14.5).red_at([10.5, 13.0, 1.0]), 100.0, 1.0);
    let hot = marked(Vec3::NEG_Y, Vec3::X * 9.0, 14.5);
    assert!(hot.first().pixels().any(|pixel| pixel[0] > 150 && pixel[2] < 50));
}
