//! What the player picks up. Each is about 1 across, stands on the origin, and takes the time, from
//! 0 to 1 over its loop.

mod supplies;
mod treasures;

use std::f32::consts::TAU;

use glam::Vec3;

use crate::catalogue::Catalogue;
use crate::figure::camera::Framing;
use crate::figure::flare::{Element, glint};
use crate::figure::{Pen, v};
use crate::weapons::models;

const FRAMES: u32 = 8;

type Model = fn(&Pen, f32);

pub fn add(catalogue: &mut Catalogue) {
    let items: [(&str, Model); 20] = [
        ("key", treasures::gold_key),
        ("silver-key", treasures::silver_key),
        ("coins", treasures::coins),
        ("chest", treasures::chest),
        ("rune", treasures::rune),
        ("fury", treasures::horn),
        ("aegis", treasures::shield),
        ("feather", treasures::feather),
        ("clover", treasures::clover),
        ("tonic", supplies::tonic),
        ("elixir", supplies::elixir),
        ("cells", supplies::cells),
        ("shells", supplies::shells),
        ("embers", supplies::embers),
        ("souls", supplies::souls),
        ("vigour", supplies::vigour),
        ("pistol", pistol),
        ("scattergun", scattergun),
        ("staff", staff),
        ("skull", skull),
    ];
    for (name, model) in items {
        let draw = move |pen: &Pen, frame: u32| {
            let time = frame as f32 / FRAMES as f32;
            // An item rocks and never turns edge on, so it can be recognised in every frame.
            model(&pen.yaw(24.0 * (TAU * time).sin()), time);
        };
        catalogue.figure(&format!("item-{name}"), [FRAMES, 1], 192, Framing::Centred, draw);
    }
}

/// A glint that comes and goes, and is brightest at the time `peak`.
fn twinkle(pen: &Pen, place: Vec3, element: Element, time: f32, peak: f32) {
    pen.flare(place, 0.17 * (TAU * (time - peak)).cos(), element, glint);
}

fn pistol(pen: &Pen, time: f32) {
    let gun = pen.at(v(-0.25, 0.2, 0.0)).roll(22.0).yaw(90.0).scaled(2.0);
    models::pistol(&gun.self_lit(), 0.7 + 0.3 * (TAU * time).cos(), 0.0);
}

fn scattergun(pen: &Pen, time: f32) {
    let gun = pen.at(v(-0.14, 0.3, 0.0)).roll(42.0).yaw(70.0).stretched(v(1.9, 1.9, 1.4));
    models::scattergun(&gun.self_lit(), 0.8 + 0.2 * (TAU * time).cos());
}

fn staff(pen: &Pen, time: f32) {
    models::staff(
        &pen.at(v(-0.1, 0.3, 0.0)).roll(-42.0).stretched(v(2.0, 1.6, 2.0)).self_lit(),
        1.0,
        time,
    );
}

fn skull(pen: &Pen, time: f32) {
    let gape = 9.0 - 7.0 * (TAU * time).cos();
    models::cursed_skull(
        &pen.at(Vec3::Y * 0.35).pitch(-14.0).scaled(0.33).self_lit(),
        0.7,
        gape,
        time,
    );
}
