//! The weapons as the player holds them: at rest, and then five frames of one shot.
//!
//! Each file has a `model`, which the pickup shares, and a `held`. All draw in centimetres.

mod arm;
pub mod blunderbuss;
mod hand;
mod lock;
pub mod pistol;
pub mod sickle;
pub mod skull;
pub mod staff;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::catalogue::Catalogue;
use crate::figure::camera::{Framing, in_view};
use crate::figure::flare::{Element::Smoke, blast, cloud, smoke};
use crate::figure::{Pen, v};
use crate::shapes::{bulge, stripes, turns};
use crate::storage::Quality;

/// A centimetre, in a figure's units.
const CENTIMETRE: f32 = 0.02;

type View = fn(&Pen, usize);

pub fn add(catalogue: &mut Catalogue) {
    let views: [(&str, View); 5] = [
        ("sickle", sickle::held),
        ("pistol", pistol::held),
        ("scattergun", blunderbuss::held),
        ("staff", staff::held),
        ("skull", skull::held),
    ];
    for (name, view) in views {
        let draw =
            move |pen: &Pen, frame: u32| view(&pen.in_studio().scaled(CENTIMETRE), frame as usize);
        catalogue.figure(&format!("weapon-{name}"), [6, 1], 640, Framing::Held, draw).quality =
            Quality { colour: 80.0, ..Quality::UNLIT };
    }
}

/// The way from a muzzle to the crosshair, in the picture.
const AHEAD: Vec2 = Vec2::new(-0.64, 0.77);

/// Returns a pen at `breech` whose z axis, after `length`, shows at `muzzle` in the picture.
fn aimed(pen: &Pen, breech: Vec3, muzzle: [f32; 2], length: f32) -> Pen {
    let sight = in_view(muzzle[0], muzzle[1], 1.0).normalize();
    let aside = breech.reject_from_normalized(sight);
    pen.at(breech).facing(sight * bulge(aside.length(), length) - aside)
}

/// A heavy weapon's flash, as it begins to billow.
fn plume(seed: u32) -> impl Fn(Vec2) -> f32 {
    let (billows, jets) = (cloud(0.2, seed), blast(AHEAD, seed));
    move |point| 0.85 * billows(point) + 0.6 * jets(1.25 * point)
}

/// Draws the smoke of a shot, which rises from `muzzle` as `age` goes from 0 to 1.
fn powder_smoke(pen: &Pen, muzzle: Vec3, size: f32, age: f32) {
    let drift = v(-0.12 - 0.1 * age, 0.1 + 0.3 * age, -0.2) * size;
    pen.flare(muzzle + drift, size * (0.8 + 0.2 * age), Smoke, smoke(age, 3));
}

/// Returns the radius, towards a point, of an octagon round the z axis that is 2 across its flats.
fn octagon(point: Vec3) -> f32 {
    1.0 / (TAU * stripes(turns(point.xy()), 0.125)).cos()
}
