//! What models are made of. A paint wraps one of the walls' materials round a shape.

use std::rc::Rc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::masonry::metal::Metal;
use crate::masonry::patterns::{cracks, grain};
use crate::masonry::rock::Rock;
use crate::material::{Surface, rgb};
use crate::noise::{ramp, smooth};
use crate::shapes::{stripes, turns};

/// A point on a model's surface.
#[derive(Clone, Copy)]
pub struct Spot {
    pub point: Vec3,
    pub normal: Vec3,
}

impl Spot {
    /// The spot's place on the plane that it most nearly faces, with y downward as on a wall.
    pub fn flat(self) -> Vec2 {
        let facing = self.normal.abs();
        if facing.y > 0.8 {
            self.point.xz()
        } else {
            Vec2::new(
                if facing.x > facing.z + 0.3 { self.point.z } else { self.point.x },
                -self.point.y,
            )
        }
    }

    /// The spot's place on a sheet that is wrapped once round the upright axis.
    pub fn wrapped(self) -> Vec2 {
        Vec2::new(turns(self.point.xz()) + 0.5, 1.0 - self.point.y)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    /// The surface mirrors its surroundings in its own colour.
    Metal,
    /// The surface is shaded to show its form, but is as bright in a dark room as in a light one.
    SelfLit,
}

#[derive(Clone)]
pub struct Paint {
    surface: Rc<dyn Fn(Spot) -> Surface>,
    pub look: Look,
}

impl Paint {
    pub fn new(surface: impl Fn(Spot) -> Surface + 'static) -> Self {
        Self { surface: Rc::new(surface), look: Look::Plain }
    }

    pub fn looking(self, look: Look) -> Self {
        Self { look, ..self }
    }

    pub fn at(&self, spot: Spot) -> Surface {
        (self.surface)(spot)
    }

    /// Returns this paint with a change made to its surface.
    pub fn then(&self, change: impl Fn(Surface, Spot) -> Surface + 'static) -> Self {
        let under = self.clone();
        Self::new(move |spot| change(under.at(spot), spot)).looking(self.look)
    }
}

pub fn plain(colour: Vec3, roughness: f32) -> Paint {
    Paint::new(move |spot| {
        Surface::new(0.0, colour * (1.0 + 0.3 * grain(spot.flat(), (24, 24), 1))).rough(roughness)
    })
}

pub fn glowing(colour: impl Fn(Spot) -> Vec3 + 'static) -> Paint {
    Paint::new(move |spot| Surface::new(0.0, Vec3::ZERO).glowing(colour(spot)))
}

pub fn metal(metal: Metal) -> Paint {
    let surface = move |spot: Spot| {
        let surface = metal.at(spot.flat() * 1.7, 0.0);
        Surface { height: 0.2 * surface.height, ..surface }
    };
    Paint::new(surface).looking(Look::Metal)
}

pub fn iron() -> Paint {
    metal(Metal(rgb(104, 104, 110), rgb(112, 70, 46)))
}

pub fn gold() -> Paint {
    metal(Metal(rgb(214, 168, 82), rgb(128, 96, 50)))
}

/// Stone with rain streaks and lichen. `moss` gives how much grows at each height, from 0 to 1.
/// A larger `scale` makes the grain finer, for what is drawn several tiles tall.
pub fn stone(colour: Vec3, scale: f32, moss: fn(f32) -> f32) -> Paint {
    let rock = Rock {
        colours: [colour; 2],
        stain: colour * rgb(214, 200, 176),
        ruggedness: 0.1,
        wear: 0.0,
        roughness: 0.85,
    };
    Paint::new(move |spot| {
        let point = spot.flat() * scale;
        let surface = (rock.face(point, 0.016, 0.0).cracked(cracks(point, 0.35, 2)))
            .streaked(point.into(), 0.4)
            .crusted(point.into(), colour * rgb(255, 255, 230) * 1.3, 0.55)
            .mossy(point.into(), moss(spot.point.y) + 0.2 * spot.normal.y);
        Surface { height: 0.55 * surface.height / scale, ..surface }
    })
}

/// Wood whose grain runs along `axis`. `furrows` is 0 for a planed spar and 1 for old bark.
pub fn wood(colour: Vec3, axis: Vec3, furrows: f32) -> Paint {
    let along = axis.normalize();
    let across = along.cross(Vec3::new(0.05, 0.0, 1.0)).normalize();
    Paint::new(move |spot| {
        let flat = Vec2::new(spot.point.dot(across) + 0.3 * spot.point.z, spot.point.dot(along));
        let fibre = grain(flat * 2.0, (60, 5), 3);
        let ridge = (smooth(flat, (110, 20), 4) + 0.3 * fibre + 0.25 * smooth(flat, (200, 160), 9))
            .abs()
            .min(0.4);
        let tone = (1.0 + 0.7 * fibre + 0.4 * smooth(flat, (14, 9), 5))
            * (1.0 + furrows * (2.6 * ridge - 0.7));
        Surface::new(0.0004 * fibre + 0.004 * furrows * ridge, colour * tone.max(0.1))
    })
}

/// A laid rope, whose strands repeat every `pitch`.
pub fn rope(colour: Vec3, pitch: f32) -> Paint {
    Paint::new(move |spot| {
        let strand = (stripes(spot.point.y + 0.8 * spot.point.x + 0.6 * spot.point.z, pitch) * 2.0
            / pitch)
            .sqrt();
        Surface::new(
            0.15 * pitch * strand,
            colour * (0.45 + 0.7 * strand + 0.3 * smooth(spot.flat(), (20, 20), 6)),
        )
        .rough(1.0)
    })
}

/// Old cloth, stained in patches.
pub fn cloth(colour: Vec3) -> Paint {
    Paint::new(move |spot| {
        let (stains, weave) = (grain(spot.flat(), (12, 7), 7), smooth(spot.flat(), (170, 170), 8));
        Surface::new(0.0001 * weave, colour * (1.0 + 0.15 * weave))
            .stained(rgb(170, 160, 144), ramp(-0.2, 0.6, stains))
            .rough(1.0)
    })
}
