//! What the player picks up. Each is about 10 across, stands on the origin, and takes the time, from
//! 0 to 1 over its loop.

mod ammunition;
mod charms;
mod finds;
mod potions;
mod provisions;
mod treasures;

use std::f32::consts::TAU;
use std::rc::Rc;

use glam::Vec3;

use crate::catalogue::Catalogue;
use crate::figure::camera::Framing;
use crate::figure::flare::{Element, flame, glint};
use crate::figure::paint::{Finish, Paint};
use crate::figure::{Pen, v};
use crate::material::rgb;
use crate::noise::ramp;
use crate::shapes::stripes;
use crate::weapons;

const FRAMES: u32 = 8;

/// Only these have enough that takes light to need a relief. The rest glow all over.
const LIT: [&str; 6] = ["chest", "rune", "cells", "shells", "embers", "souls"];

type Model = fn(&Pen, f32);

pub fn add(catalogue: &mut Catalogue) {
    let items: [(&str, Model); 20] = [
        ("key", treasures::gold_key),
        ("silver-key", treasures::silver_key),
        ("coins", treasures::coins),
        ("chest", treasures::chest),
        ("rune", treasures::rune),
        ("fury", charms::horn),
        ("aegis", charms::shield),
        ("feather", charms::feather),
        ("clover", charms::clover),
        ("tonic", potions::tonic),
        ("elixir", potions::elixir),
        ("cells", ammunition::jars),
        ("shells", ammunition::shells),
        ("embers", ammunition::embers),
        ("souls", ammunition::souls),
        ("vigour", ammunition::vigour),
        ("pistol", pistol),
        ("scattergun", blunderbuss),
        ("staff", staff),
        ("skull", skull),
    ];
    let provisions: [(&str, Model); 3] =
        [("snare", provisions::snare), ("food", provisions::food), ("gems", provisions::gems)];
    // These are seen mostly as icons, and a loop would take eight times the bytes.
    let stills: [(&str, Model); 9] = [
        ("bundle", provisions::bundle),
        ("pass", provisions::pass),
        ("charm", provisions::charm),
        ("shard", finds::shard),
        ("sap", finds::sap),
        ("pearl", finds::pearl),
        ("cinder", finds::cinder),
        ("quartz", finds::quartz),
        ("veil", finds::veil),
    ];
    add_all(catalogue, &items, FRAMES, 192, 66.0);
    add_all(catalogue, &provisions, FRAMES, 160, 50.0);
    add_all(catalogue, &stills, 1, 192, 66.0);
}

fn add_all(
    catalogue: &mut Catalogue,
    items: &[(&str, Model)],
    frames: u32,
    size: u32,
    quality: f32,
) {
    for &(name, model) in items {
        let draw = move |pen: &Pen, frame: u32| {
            let time = frame as f32 / frames as f32;
            // An item rocks and never turns edge on, so it can be recognised in every frame.
            model(&pen.in_studio().scaled(0.1).yaw(24.0 * (TAU * time).sin()), time);
        };
        let entry =
            catalogue.figure(&format!("item-{name}"), [frames, 1], size, Framing::Centred, draw);
        entry.quality.colour = quality;
        if !LIT.contains(&name) {
            entry.quality.relief = None;
        }
    }
}

/// Paints a glossy surface that shows in the dark. `look` gives its colour and its relief.
fn lacquer(gloss: f32, look: impl Fn(Vec3) -> (Vec3, f32) + 'static) -> Paint {
    Rc::new(move |point| {
        let (colour, relief) = look(point);
        Finish { colour, relief, gloss, is_self_lit: true, ..Finish::default() }
    })
}

/// Draws a green leaf of this length, which grows along y.
fn leaf(pen: &Pen, length: f32) {
    let green = lacquer(0.5, |point| {
        let vein = point.x.abs().min(stripes(point.y - point.x.abs(), 0.18));
        (rgb(50, 128, 40).lerp(rgb(150, 200, 90), ramp(0.025, 0.0, vein)), 0.0)
    });
    pen.scaled(length).with(green).shape(Vec3::Y * 0.5, 0.55, |point| {
        let outline = point.x.abs() - 1.1 * point.y * (1.0 - point.y);
        0.6 * outline.max((point.z - 0.4 * point.x.abs()).abs() - 0.025)
    });
}

/// A glint that comes and goes, and is brightest at the time `peak`.
fn twinkle(pen: &Pen, place: Vec3, element: Element, time: f32, peak: f32) {
    pen.flare(place, 1.7 * (TAU * (time - peak)).cos(), element, glint);
}

/// Returns a value that swings from 1 to -1 and back over the loop.
fn pulse(time: f32) -> f32 {
    (TAU * time).cos()
}

fn pistol(pen: &Pen, time: f32) {
    let gun =
        pen.at(v(3.5, 2.0, 0.0)).pitch(-24.0).roll(-24.0).yaw(-80.0).stretched(v(0.42, 0.38, 0.28));
    weapons::pistol::model(&gun.self_lit(), 1.2 + 0.4 * pulse(time), 0.0);
}

fn blunderbuss(pen: &Pen, time: f32) {
    let gun = pen
        .at(v(2.2, 2.8, 0.0))
        .pitch(-24.0)
        .roll(-36.0)
        .yaw(-64.0)
        .stretched(v(0.33, 0.31, 0.175));
    weapons::blunderbuss::model(&gun.self_lit(), 1.2 + 0.4 * pulse(time), 0.0);
}

fn staff(pen: &Pen, time: f32) {
    let staff = pen.at(v(-3.2, 1.0, 0.0)).roll(-42.0).pitch(-90.0).stretched(v(0.33, 0.33, 0.2));
    weapons::staff::model(&staff.self_lit(), 8.0, 1.6);
    let coal = pen.locate(&staff, weapons::staff::COAL);
    pen.flare(coal + v(0.0, 1.5, 0.5), 3.0, Element::Ember, flame(time));
}

fn skull(pen: &Pen, time: f32) {
    let skull = pen.at(Vec3::Y * 5.0).pitch(-14.0).yaw(-18.0).scaled(0.42);
    weapons::skull::model(&skull.self_lit(), 1.0, 9.0 - 7.0 * pulse(time));
    for half in skull.both_sides() {
        half.flare(weapons::skull::EYE + v(0.0, 1.2, 2.4), 3.0, Element::Gloom, flame(time));
    }
}
