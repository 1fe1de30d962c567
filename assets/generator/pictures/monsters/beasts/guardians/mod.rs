//! The five guardians. Each bears one of the bells.

pub mod eight_bells;
pub mod founder;
pub mod hush;
pub mod tocsin;
pub mod vespers;

use glam::{Vec2, Vec3};

use super::coats::{inlaid, light, shaded};
use crate::figure::flare::Element;
use crate::figure::grain::waves;
use crate::figure::paint::{Paint, blended, glossy};
use crate::figure::{Pen, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::noise::ramp;
use crate::shapes::{stripes, turns};

/// The radii and heights of a bell's wall, down its outside and up its inside.
const PROFILE: [(f32, f32); 14] = [
    (-0.05, 0.0),
    (0.12, -0.005),
    (0.21, -0.04),
    (0.265, -0.12),
    (0.285, -0.3),
    (0.305, -0.5),
    (0.34, -0.66),
    (0.4, -0.8),
    (0.49, -0.93),
    (0.5, -1.0),
    (0.44, -1.0),
    (0.32, -0.8),
    (0.22, -0.55),
    (-0.05, -0.5),
];

fn bronze() -> Paint {
    glossy(rgb(140, 100, 46), 0.9)
}

/// A metal that is darker towards a bell's crown, with a patina that has run down it.
fn cast_metal(colours: [Vec3; 2], patina: Vec3) -> Paint {
    let metal = shaded(colours, 0.9, |point| -point.y);
    blended(metal, glossy(patina, 0.3), |point| {
        ramp(0.0, 0.7, waves(point * v(7.0, 1.5, 7.0)) + 0.5 * point.y + 0.3)
    })
}

/// Draws a bell of height 1 that hangs from the origin, with a band of glowing lozenges.
fn bell(pen: &Pen, metal: Paint, element: Element, pose: Pose) {
    let lit = inlaid(metal, light(element.colour(0.5), pose), |point| {
        let round = stripes(turns(Vec2::new(point.x, point.z)), 1.0 / 12.0);
        (2.0 * round.abs() + (point.y + 0.66).abs() - 0.062) / 3.0
    });
    pen.with(lit).lathe(&PROFILE, 0.012);
    for (radius, y) in [(0.285, -0.17), (0.325, -0.56), (0.39, -0.76), (0.5, -0.96)] {
        pen.with(bronze()).ring(Vec3::Y * y, radius, 0.018);
    }
    pen.with(bronze()).at(Vec3::Y * 0.06).pitch(90.0).ring(Vec3::ZERO, 0.085, 0.032);
}

/// Draws a bell by itself, for a landmark.
pub fn great_bell(pen: &Pen) {
    let metal = cast_metal([rgb(84, 60, 32), rgb(150, 110, 54)], rgb(58, 112, 92));
    bell(pen, metal, Element::Spark, Pose(0));
}

/// Draws the glowing tongue of a [`bell`], swung forward by so many degrees.
fn tongue(pen: &Pen, swing: f32, element: Element, pose: Pose) {
    let hung = pen.at(Vec3::NEG_Y * 0.45).pitch(-swing);
    hung.with(bronze()).rod(Vec3::ZERO, Vec3::NEG_Y * 0.55, [0.025, 0.04]);
    hung.with(light(element.colour(0.65), pose)).ball(Vec3::NEG_Y * 0.6, 0.11);
}
