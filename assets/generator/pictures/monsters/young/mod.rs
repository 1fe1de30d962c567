//! The young of the monsters. They are round and bright, and faint where their elders die.

pub mod burrpup;
pub mod clinker;
pub mod face;
pub mod glimmer;
pub mod nipper;
pub mod puffling;
pub mod shadeling;
pub mod sootling;

use std::rc::Rc;

use glam::{Vec2, Vec3};

use super::Pose;
use crate::figure::flare::Element;
use crate::figure::grain::crags;
use crate::figure::paint::{Finish, Paint, blended};
use crate::figure::{Pen, v};
use crate::noise::ramp;
use crate::shapes::polygon;

/// Soft skin or down, which is darker in faint patches, `grain` of them in a unit.
pub fn velvet(dark: Vec3, pale: Vec3, grain: f32, gloss: f32) -> Paint {
    Rc::new(move |point| {
        let height = crags(point * grain);
        let colour = dark.lerp(pale, ramp(-1.0, 0.5, height));
        Finish { colour, relief: 0.03 * height / grain, gloss, wear: 0.4, ..Finish::default() }
    })
}

/// Returns directions that are spread evenly over a ball, from the top down.
fn all_over(count: u32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let (up, round) = (1.0 - 2.0 * (index as f32 + 0.5) / count as f32, 2.4 * index as f32);
        v(round.cos(), 0.0, round.sin()) * (1.0 - up * up).sqrt() + Vec3::Y * up
    })
}

/// Draws a cone that fades from the first paint to the second. A strand so stout would show its links.
fn cone(pen: &Pen, [base, tip]: [Paint; 2], root: Vec3, reach: Vec3, radius: f32) {
    let length = reach.length();
    let paint = blended(base, tip, move |point| ramp(0.25, 0.95, point.y / length));
    pen.at(root).growing(reach).with(paint).soft(0.012).spike(Vec3::ZERO, Vec3::Y * length, radius);
}

impl Pose {
    /// Returns a pen that is squashed to this pose's share of its height, and bulges to match.
    pub(super) fn squash(self, pen: &Pen, heights: [f32; 7]) -> Pen {
        let height = self.pick(heights);
        let width = height.powf(-0.4);
        pen.stretched(v(width, height, width))
    }

    /// Draws the stars that wheel round a point while it reels and falls.
    pub(super) fn dazed(self, pen: &Pen, centre: Vec3, reach: f32) {
        let outline: [Vec2; 10] = std::array::from_fn(|index| {
            Vec2::from_angle(0.628 * index as f32).perp() * [0.9, 0.42][index % 2]
        });
        let size = self.pick([0.0, 0.0, 0.0, 0.0, 0.058, 0.05, 0.0]);
        for spoke in pen.at(centre).roll(12.0).yaw(150.0 * self.time()).all_round(3) {
            let star = move |point| f32::from(polygon(point, &outline) < 0.0);
            spoke.flare(Vec3::Z * reach, size, Element::Spark, star);
        }
    }
}
