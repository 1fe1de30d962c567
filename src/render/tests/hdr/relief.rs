//! Normal maps and roughness.

use glam::Vec3;

use super::*;
use crate::scene::{Actor, Light};

/// Grey, with one normal and one roughness all over.
fn tilted(right: f32, up: f32, roughness: u8) -> Arc<Texture> {
    let [right, up] = [right, up].map(|part| (128.0 + 127.0 * part) as u8);
    let relief = RgbImage::from_pixel(1, 1, Rgb([right, up, roughness]));
    Arc::new(Texture::new(RgbaImage::from_pixel(1, 1, Rgba(GREY)), 1, 1).with_relief(relief))
}

fn with_lamp(scene: &Scene, place: Vec3) -> Scene {
    let (position, colour) = (place.truncate(), Vec3::splat(0.5));
    let lamp =
        Light { position, height: place.z, anchor: None, casts_shadows: true, radius: 8.0, colour };
    Scene { lights: vec![lamp], ..scene.clone() }
}

/// Checks that a texel which is tilted right, or up, is bright with a lamp that way and dark with
/// one opposite, and that a flat one is between.
#[track_caller]
fn assert_follows_the_lamp(scene: &Scene, point: Vec3, [right, up, out]: [Vec3; 3]) {
    for (tilt, way) in [([0.5, 0.0], right), ([0.0, 0.5], up)] {
        let red = |[right, up]: [f32; 2], side: f32| {
            let scene = repainted(scene, &tilted(right, up, 255));
            let scene = with_lamp(&scene, point + way * side + out * 0.4);
            shots(&scene, Quality::High).red_at(point.as_dvec3().into())
        };
        let (towards, flat, away) = (red(tilt, 1.0), red([0.0; 2], 1.0), red(tilt, -1.0));
        assert!(towards > 1.3 * flat && away < 0.7 * flat, "{way}: {towards}, {flat}, {away}");
    }
}

#[test]
fn the_lit_side_of_a_normal_map_follows_the_light() {
    let mut room = yard("C 9,9,9\nHEIGHT 4\nBRIGHTNESS 0", &[], [10.5, 10.5, 1.0]);
    assert_follows_the_lamp(&room, Vec3::new(10.5, 7.5, 0.0), [Vec3::X, Vec3::NEG_Y, Vec3::Z]);
    for forward in [DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X] {
        room.camera.forward = forward;
        let [right, out] = [forward.perp(), -forward].map(|way| way.extend(0.0).as_vec3());
        let point = Vec3::new(10.5, 10.5, 2.0) - out * 9.5;
        assert_follows_the_lamp(&room, point, [right, Vec3::Z, out]);
    }

    room.camera.forward = DVec2::NEG_Y;
    let sprite = Sprite { size: 3.0, ..Sprite::at([10.5, 5.5].into(), 0) };
    room.actors.push(Actor { sprite, frame: 0, tint: Actor::UNTINTED });
    assert_follows_the_lamp(&room, Vec3::new(10.5, 5.5, 1.5), [Vec3::X, Vec3::Z, Vec3::Y]);
}

#[test]
fn a_smooth_floor_glints_where_it_mirrors_the_lamp_and_a_rough_one_does_not() {
    let room = yard("C 9,9,9\nHEIGHT 4\nBRIGHTNESS 0", &[], [10.5, 16.5, 1.0]);
    let room = with_lamp(&room, Vec3::new(10.5, 10.5, 1.0));
    let [smooth, rough] =
        [20, 255].map(|it| shots(&repainted(&room, &tilted(0.0, 0.0, it)), Quality::Medium));
    let gain = |x: f64, y: f64| smooth.red_at([x, y, 0.0]) - rough.red_at([x, y, 0.0]);
    // The eye and the lamp are equally high, so the mirror point is half way between them.
    assert!(gain(10.5, 13.5) > 50.0, "{}", gain(10.5, 13.5));
    assert!(gain(11.3, 13.5) < 12.0 && gain(9.7, 13.5) < 12.0, "{}", gain(11.3, 13.5));
}

#[test]
fn rain_darkens_and_smooths_only_floors_that_are_under_the_sky() {
    let lines = "SKY builtin:coast-sky\nHEIGHT 4\nBRIGHTNESS 1\nDEF a ceiling height=3";
    let roof = Vec::from_iter((1..20).map(|y| (9, y, 'a')));
    let dry = repainted(&yard(lines, &roof, [10.0, 16.5, 2.0]), &tilted(0.0, 0.0, 200));
    let mut wet = dry.clone();
    wet.environment.weather = Some(crate::scene::Weather::Rain);
    let [dry, wet] = [dry, wet].map(|scene| shots(&scene, Quality::High));
    // A median leaves out the raindrops.
    let median_change = |x: f64| {
        let points = (0..9).map(|step| dry.pixel_of([x, 13.0 + 0.2 * f64::from(step), 0.0]));
        let change = |at| f64::from(wet.first()[at][0]) - f64::from(dry.first()[at][0]);
        let mut changes = Vec::from_iter(points.map(change));
        changes.sort_by(f64::total_cmp);
        changes[4]
    };
    assert_near(median_change(9.5), 0.0, 1.0);
    assert!(median_change(10.5) < -8.0, "{}", median_change(10.5));
}
