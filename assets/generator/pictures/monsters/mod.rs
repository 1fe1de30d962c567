//! The monsters. Each is about 1 tall or long, stands on the origin, and faces along z.

mod crab;
mod drowned;
mod golem;
mod imp;
mod sporecap;
mod thornhound;
mod wisp;
mod wraith;

use std::f32::consts::TAU;

use glam::Vec3;

use crate::catalogue::{Catalogue, MIRRORED};
use crate::figure::camera::Framing;
use crate::figure::flare::{Element, motes};
use crate::figure::paint::{Paint, burning, hollow};
use crate::figure::{Pen, v};

type Model = fn(&Pen, Pose);

pub fn add(catalogue: &mut Catalogue) {
    let models: [(&str, Model); 8] = [
        ("thornhound", thornhound::draw),
        ("sporecap", sporecap::draw),
        ("crab", crab::draw),
        ("drowned", drowned::draw),
        ("imp", imp::draw),
        ("golem", golem::draw),
        ("wisp", wisp::draw),
        ("wraith", wraith::draw),
    ];
    for (name, model) in models {
        let draw = move |pen: &Pen, frame: u32| {
            // A corpse sags, so that it hides nothing alive.
            let sag = if Pose(frame).is_dead() { 0.75 } else { 1.0 };
            model(&pen.stretched(v(1.0, sag, 1.0)), Pose(frame));
        };
        catalogue.figure(&format!("monster-{name}"), [10, MIRRORED], 384, Framing::Standing, draw);
    }
}

/// A frame of a monster's sheet.
#[derive(Clone, Copy)]
struct Pose(u32);

impl Pose {
    /// Picks this pose's value from those for walk, wind-up, strike, pain, reel, fall and corpse.
    fn pick<T: Copy>(self, values: [T; 7]) -> T {
        values[self.0.saturating_sub(3) as usize]
    }

    fn is_dead(self) -> bool {
        self.0 == 9
    }

    /// Time goes from 0 to 1 over the walk, and keeps rising through the later frames.
    fn time(self) -> f32 {
        self.0 as f32 / 4.0
    }

    fn seed(self) -> u32 {
        self.0
    }

    /// Swings between -1 and 1 over the walk, delayed by the share `late`. It is 0 in other poses.
    fn sway(self, late: f32) -> f32 {
        if self.0 < 4 { (TAU * (self.time() - late)).cos() } else { 0.0 }
    }

    /// Returns how far the foot on this side has moved in its stride.
    fn step(self, side: f32, length: f32, lift: f32) -> Vec3 {
        v(0.0, lift * (-side * self.sway(0.25)).max(0.0), length * side * self.sway(0.0))
    }

    /// Returns how fiercely the monster glows, where 1 is as it walks.
    fn heat(self) -> f32 {
        self.pick([1.0, 2.0, 1.5, 1.3, 1.0, 0.6, 0.0])
    }

    /// Throws out specks of the monster's element while it is hurt or dying.
    fn bleed(self, pen: &Pen, wound: Vec3, reach: f32, element: Element) {
        let reach = reach * self.pick([0.0, 0.0, 0.0, 0.8, 1.0, 1.0, 0.0]);
        pen.flare(wound, reach, element, motes(14, [0.55, 0.92], 0.04, self.seed()));
    }

    fn glow(self, element: Element) -> Paint {
        if self.is_dead() { hollow() } else { burning(element, 0.55 + 0.25 * self.heat()) }
    }
}
