//! Weather, and what impacts throw out.

use glam::Vec3;

use super::*;
use crate::scene::{Emitter, EmitterKind, Weather};

/// The pixels that differ from the same scene without its particles.
fn particles_in(scene: &Scene) -> Vec<(u32, u32)> {
    let environment = Environment { weather: None, ..scene.environment };
    let bare = Scene { environment, decor: Default::default(), ..scene.clone() };
    let [with, without] = [scene, &bare].map(|it| shots(it, Quality::Medium));
    let differs = |&(x, y, pixel): &(u32, u32, &Rgb<u8>)| {
        pixel.0.iter().zip(without.first()[(x, y)].0).any(|(a, b)| a.abs_diff(b) > 12)
    };
    with.first().enumerate_pixels().filter(differs).map(|(x, y, _)| (x, y)).collect()
}

#[test]
fn rain_and_snow_fall_only_under_the_sky_and_embers_drift_anywhere() {
    for (weather, drifts_indoors) in
        [(Weather::Rain, false), (Weather::Snow, false), (Weather::Embers, true)]
    {
        for (overhead, is_open) in [("SKY builtin:coast-sky", true), ("C 9,9,9", false)] {
            let mut scene = yard(&format!("{overhead}\nBRIGHTNESS 1"), &[], [10.5, 15.5, 0.5]);
            scene.environment.weather = Some(weather);
            let is_seen = !particles_in(&scene).is_empty();
            assert_eq!(is_seen, is_open || drifts_indoors, "{weather:?}, {overhead}");
        }
    }
}

fn impact(age: f32) -> Scene {
    let mut scene = yard("C 9,9,9\nHEIGHT 4\nBRIGHTNESS 0.2", &[], [10.5, 16.5, 1.0]);
    scene.decor.emitters.push(Emitter {
        kind: EmitterKind::ImpactOnBody,
        place: Vec3::new(10.5, 14.5, 1.5),
        way: Vec3::ZERO,
        floor: 0.0,
        size: 1.0,
        age,
        colour: [255; 3],
        seed: 7,
    });
    scene
}

#[test]
fn sparks_begin_at_the_impact_spread_out_fall_and_are_gone() {
    // The impact is 0.5 above the eye and 2 ahead, so it shows 60 rows above the middle.
    let from_impact = |age: f32| {
        let pixels = particles_in(&impact(age)).into_iter();
        Vec::from_iter(
            pixels.map(|(x, y)| DVec2::new(x.into(), y.into()) - DVec2::new(160.0, 60.0)),
        )
    };
    let farthest = |age: f32| from_impact(age).iter().map(|it| it.length()).fold(0.0, f64::max);
    assert!((1.0..26.0).contains(&farthest(0.0)), "{}", farthest(0.0));
    // None is faster than 1.8 × 1.4 cells a second, and a cell is 120 pixels. Their bloom adds 25.
    assert!((30.0..70.0).contains(&farthest(0.15)), "{}", farthest(0.15));
    let late = from_impact(0.55);
    // In that time gravity has taken them down by 6.67 × 0.55² / 2, or one cell.
    assert!(late.iter().map(|it| it.y).sum::<f64>() / late.len() as f64 > 50.0);
    let mut over = impact(Emitter::LIFE);
    over.decor.emitters[0].kind = EmitterKind::ImpactOnStone;
    assert_eq!(particles_in(&over), []);
}

#[test]
fn a_frame_of_particles_does_not_depend_on_earlier_ones_and_is_in_no_picture_of_depth() {
    let mut scene = impact(0.2);
    scene.environment.weather = Some(Weather::Embers);
    let before = shots(&scene, Quality::High).first().clone();
    assert!(*shots(&Scene { seconds: 5.0, ..scene.clone() }, Quality::High).first() != before);
    assert!(*shots(&scene, Quality::High).first() == before);

    let [mut renderer, _] = both_renderers();
    renderer.set_quality(Some(Quality::High));
    renderer.capture(&scene, SIZE.into()).unwrap();
    let labels = renderer.capture_geometry(&scene, SIZE.into()).unwrap().labels;
    assert!(labels.iter().all(|&label| label < crate::scene::Label::Prop as u8));
}
