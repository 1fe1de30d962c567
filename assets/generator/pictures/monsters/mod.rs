//! The monsters. Each is about 1 tall or long, stands on the origin, and faces along z.

mod anatomy;
mod beasts;
mod briarwolf;
mod crab;
mod drowned;
mod golem;
mod hides;
mod imp;
mod rags;
mod sporecap;
mod thornhound;
mod wisp;
mod wraith;
mod young;

use std::f32::consts::TAU;

use glam::Vec3;

use crate::catalogue::{Catalogue, MIRRORED};
use crate::figure::camera::Framing;
use crate::figure::flare::Element;
use crate::figure::grain::crags;
use crate::figure::paint::{Paint, burning, glossy, hollow};
use crate::figure::{Pen, scatter, v};
use crate::shapes::turned;
use crate::storage::Quality;
use beasts::beetle::{thunderhorn, zapgrub};
use beasts::dragon::{drake, newt, salamander};
use beasts::guardians::{eight_bells, founder, great_bell, hush, tocsin, vespers};
use beasts::hart::{fawnlet, grovehart};
use beasts::jelly::{driftbell, tidelamp};
use beasts::moth::{duskmite, moonmoth};
use hides::smouldering;
use young::{burrpup, clinker, glimmer, nipper, puffling, shadeling, sootling};

type Model = fn(&Pen, Pose);

/// A line of the roster.
#[derive(Clone, Copy)]
struct Creature {
    id: &'static str,
    model: Model,
    /// The side of a frame in texels, which is a multiple of 8.
    side: u32,
    /// The quality of its sheet's colour, from 0 to 100.
    quality: f32,
    /// How many degrees it turns from the viewer in its portrait, if it has one.
    portrait: Option<f32>,
    directions: u32,
}

impl Creature {
    const fn new(id: &'static str, model: Model, side: u32, quality: f32) -> Self {
        Self { id, model, side, quality, portrait: None, directions: MIRRORED }
    }

    /// A giant that always faces its foe spends its bytes on texels, and has no other side.
    const fn head_on(self) -> Self {
        Self { directions: 1, ..self }
    }

    const fn portrayed(self, turn: f32) -> Self {
        Self { portrait: Some(turn), ..self }
    }
}

const ROSTER: &[Creature] = &[
    Creature::new("burrpup", burrpup::draw, 192, 16.0).portrayed(22.0),
    Creature::new("puffling", puffling::draw, 192, 16.0).portrayed(22.0),
    Creature::new("nipper", nipper::draw, 192, 16.0).portrayed(22.0),
    Creature::new("sootling", sootling::draw, 192, 16.0).portrayed(22.0),
    Creature::new("clinker", clinker::draw, 192, 16.0).portrayed(22.0),
    Creature::new("glimmer", glimmer::draw, 192, 16.0).portrayed(22.0),
    Creature::new("shadeling", shadeling::draw, 192, 16.0).portrayed(22.0),
    Creature::new("briarwolf", briarwolf::draw, 320, 12.0).portrayed(36.0),
    Creature::new("thornhound", thornhound::draw, 384, 24.0).portrayed(35.0),
    Creature::new("sporecap", sporecap::draw, 384, 24.0).portrayed(25.0),
    Creature::new("crab", crab::draw, 384, 24.0).portrayed(25.0),
    Creature::new("drowned", drowned::draw, 384, 24.0),
    Creature::new("imp", imp::draw, 384, 24.0).portrayed(25.0),
    Creature::new("golem", golem::draw, 384, 24.0).portrayed(25.0),
    Creature::new("wisp", wisp::draw, 384, 24.0).portrayed(20.0),
    Creature::new("wraith", wraith::draw, 384, 24.0).portrayed(20.0),
    Creature::new("fawnlet", fawnlet::draw, 224, 18.0).portrayed(28.0),
    Creature::new("grovehart", grovehart::draw, 336, 24.0).portrayed(30.0),
    Creature::new("driftbell", driftbell::draw, 208, 18.0).portrayed(16.0),
    Creature::new("tidelamp", tidelamp::draw, 320, 12.0).portrayed(14.0),
    Creature::new("zapgrub", zapgrub::draw, 208, 18.0).portrayed(32.0),
    Creature::new("thunderhorn", thunderhorn::draw, 304, 24.0).portrayed(34.0),
    Creature::new("duskmite", duskmite::draw, 208, 18.0).portrayed(20.0),
    Creature::new("moonmoth", moonmoth::draw, 320, 12.0).portrayed(14.0),
    Creature::new("newt", newt::draw, 224, 18.0).portrayed(30.0),
    Creature::new("salamander", salamander::draw, 304, 16.0).portrayed(34.0),
    Creature::new("drake", drake::draw, 368, 12.0).portrayed(26.0),
    Creature::new("vespers", vespers::draw, 368, 12.0),
    Creature::new("eight-bells", eight_bells::draw, 640, 22.0).head_on(),
    Creature::new("founder", founder::draw, 360, 12.0),
    Creature::new("tocsin", tocsin::draw, 672, 22.0).head_on(),
    Creature::new("hush", hush::draw, 672, 22.0).head_on(),
];

pub fn add(catalogue: &mut Catalogue) {
    let bell = |pen: &Pen, _| great_bell(&pen.at(Vec3::Y));
    catalogue.figure("bell", [1, 1], 512, Framing::Standing, bell);
    for &Creature { id, model, side, quality, portrait, directions } in ROSTER {
        let draw = move |pen: &Pen, frame: u32| {
            // The player looks down on a corpse, and it sags so that it hides nothing alive.
            let lying = pen.shown_from_above(9.0).stretched(v(1.0, 0.78, 1.0));
            model(if Pose(frame).is_dead() { &lying } else { pen }, Pose(frame));
        };
        let sheet = format!("monster-{id}");
        // With fifty pictures to a sheet, the bytes go to colour and not to relief.
        catalogue.figure(&sheet, [10, directions], side, Framing::Standing, draw).quality =
            Quality { colour: quality, relief: Some(15.0), relief_halvings: 3 };
        if let Some(turn) = portrait {
            // This framing looks down steeply, which would hide a face under a cap or a hood.
            let sit = move |pen: &Pen, _| model(&pen.shown_from_above(-9.0).yaw(turn), Pose(0));
            catalogue
                .figure(&format!("portrait-{id}"), [1, 1], 384, Framing::Centred, sit)
                .quality = Quality { colour: 50.0, ..Quality::UNLIT };
        }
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

    /// Returns this pose's lean forward, turn to the left and lean to the right as a pen.
    fn turn(self, pen: &Pen, angles: [[f32; 3]; 7]) -> Pen {
        let [pitch, yaw, roll] = self.pick(angles);
        pen.yaw(yaw).roll(roll).pitch(pitch)
    }

    /// Throws out specks of the monster's element while it is hurt or dying.
    fn bleed(self, pen: &Pen, wound: Vec3, reach: f32, element: Element) {
        let count = self.pick([0, 0, 0, 20, 28, 14, 0]);
        for chance in scatter(count, self.seed()) {
            let flight = chance.with_z(0.5 * chance.z) * reach;
            let drop = pen.with(burning(element, 0.65 + 0.3 * chance.z));
            drop.spike(wound + flight, flight * -0.16, 0.006 + 0.003 * chance.z);
        }
    }

    fn glow(self, element: Element) -> Paint {
        if self.is_dead() { hollow() } else { burning(element, 0.55 + 0.25 * self.heat()) }
    }

    /// Returns the paint of a glowing heart or gullet, which is hottest at `centre` as seen from in
    /// front, and is dark `reach` away from there.
    fn core(self, element: Element, centre: Vec3, reach: f32) -> Paint {
        smouldering(hollow(), element, move |point| {
            let near = 1.0 - (point - centre).truncate().length() / reach;
            (0.8 + 0.2 * self.heat()) * self.heat().min(1.0) * near
                + 0.5 * near.max(0.0).sqrt() * crags(point * 34.0) * self.heat().min(1.0)
        })
    }

    /// Lights what is near a point with the monster's own glow.
    fn lamp(self, pen: &Pen, centre: Vec3, radius: f32, element: Element) {
        pen.flare(centre, radius * self.heat().sqrt(), element, |_| 0.0);
    }

    /// Draws an eye that burns, and lights its socket.
    fn eye(self, pen: &Pen, radii: Vec3, element: Element) {
        if !self.is_dead() {
            pen.with(burning(element, 0.95 + 0.15 * self.heat())).egg(Vec3::ZERO, radii);
            self.lamp(pen, Vec3::Z * radii.z, 1.3 * radii.x, element);
        }
    }

    /// Draws the pool in which a corpse lies.
    fn pool(self, pen: &Pen, radius: f32, colour: Vec3) {
        if self.is_dead() {
            pen.with(glossy(colour, 0.6)).shape(Vec3::ZERO, 1.3 * radius, move |point| {
                let shore = radius * (1.0 + 0.3 * crags(point.with_y(0.0) * 6.0));
                (0.5 * (turned(point).x - shore)).max(point.y.abs() - 0.004)
            });
        }
    }
}
