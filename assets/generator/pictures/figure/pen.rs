//! A pen adds parts to a figure. Each change to one gives a new pen, so a limb's pen is made from
//! its body's and moves with it. Angles are in degrees.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{Affine3A, IVec2, Mat3, Quat, Vec2, Vec3};

use super::flare::{Element, Flare};
use super::grain::crags;
use super::paint::{Paint, plain, self_lit};
use super::{Figure, Joint, Part};
use crate::noise::random;

/// A figure faces along z, so the first of these is its right.
pub const SIDES: [f32; 2] = [-1.0, 1.0];

pub const fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Returns `count` values in even steps, including both ends.
pub fn spread(count: u32, from: f32, to: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| from + (to - from) * index as f32 / (count - 1) as f32)
}

/// Returns three numbers from -1 to 1 that depend only on the index and the seed.
pub fn dice(index: i32, seed: u32) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| random(IVec2::new(index, axis), seed) * 2.0 - 1.0))
}

pub fn scatter(count: i32, seed: u32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| dice(index, seed))
}

#[derive(Clone)]
pub struct Pen {
    figure: Rc<RefCell<Figure>>,
    place: Affine3A,
    pub(super) paint: Paint,
    /// What a strand fades to at its end.
    pub(super) tip: Option<Paint>,
    joint: Joint,
    /// The height of the lumps on each shape, and how many fit in a unit.
    lumps: (f32, f32),
    is_self_lit: bool,
}

impl Figure {
    pub fn drawn(draw: impl FnOnce(&Pen)) -> Self {
        let pen = Pen {
            figure: Rc::default(),
            place: Affine3A::IDENTITY,
            paint: plain(Vec3::ONE),
            tip: None,
            joint: Joint::Sharp,
            lumps: (0.0, 0.0),
            is_self_lit: false,
        };
        draw(&pen);
        pen.figure.take()
    }
}

impl Pen {
    fn then(&self, change: Affine3A) -> Self {
        Self { place: self.place * change, ..self.clone() }
    }

    pub fn at(&self, origin: Vec3) -> Self {
        self.then(Affine3A::from_translation(origin))
    }

    /// Returns a pen that leans forward.
    pub fn pitch(&self, angle: f32) -> Self {
        self.then(Affine3A::from_rotation_x(angle.to_radians()))
    }

    /// Returns a pen that is turned to its left.
    pub fn yaw(&self, angle: f32) -> Self {
        self.then(Affine3A::from_rotation_y(angle.to_radians()))
    }

    /// Returns a pen that leans to its right.
    pub fn roll(&self, angle: f32) -> Self {
        self.then(Affine3A::from_rotation_z(angle.to_radians()))
    }

    pub fn scaled(&self, scale: f32) -> Self {
        self.stretched(Vec3::splat(scale))
    }

    pub fn stretched(&self, scale: Vec3) -> Self {
        self.then(Affine3A::from_scale(scale))
    }

    /// Returns a pen for one side of a body. It is mirrored for the first of [`SIDES`].
    pub fn side(&self, side: f32) -> Self {
        self.stretched(v(side, 1.0, 1.0))
    }

    pub fn both_sides(&self) -> [Self; 2] {
        SIDES.map(|side| self.side(side))
    }

    /// Returns `count` pens, turned in even steps round the y axis.
    pub fn all_round(&self, count: u32) -> Vec<Self> {
        (0..count).map(|index| self.yaw(360.0 * index as f32 / count as f32)).collect()
    }

    /// Returns a pen whose y axis lies along `direction`.
    pub fn growing(&self, direction: Vec3) -> Self {
        self.then(Affine3A::from_quat(Quat::from_rotation_arc(Vec3::Y, direction.normalize())))
    }

    /// Returns an upright pen whose z axis lies along `direction`.
    pub fn facing(&self, direction: Vec3) -> Self {
        let (ahead, left) = (direction.normalize(), Vec3::Y.cross(direction).normalize());
        self.then(Affine3A::from_mat3(Mat3::from_cols(left, ahead.cross(left), ahead)))
    }

    /// Converts a point from another pen's space to this one's.
    pub fn locate(&self, other: &Self, point: Vec3) -> Vec3 {
        (self.place.inverse() * other.place).transform_point3(point)
    }

    pub fn with(&self, paint: Paint) -> Self {
        let paint = if self.is_self_lit { self_lit(paint) } else { paint };
        Self { paint, tip: None, joint: Joint::Sharp, lumps: (0.0, 0.0), ..self.clone() }
    }

    /// Returns a pen whose strands and ribbons fade to another paint at their ends.
    pub fn tipped(&self, tip: Paint) -> Self {
        Self { tip: Some(tip), ..self.clone() }
    }

    /// Returns a pen whose shapes have lumps of this height, `count` of them in a unit. Unlike a
    /// paint's relief, they break the outline and cast shadows.
    pub fn rough(&self, height: f32, count: f32) -> Self {
        Self { lumps: (height, count), ..self.clone() }
    }

    /// Returns a pen that leans towards the viewer, whichever way the figure has turned.
    pub fn shown_from_above(&self, angle: f32) -> Self {
        Self { place: Affine3A::from_rotation_x(angle.to_radians()) * self.place, ..self.clone() }
    }

    /// Puts the whole figure under the studio's lamps, which suit metal and glass.
    pub fn in_studio(&self) -> &Self {
        self.figure.borrow_mut().is_in_studio = true;
        self
    }

    /// Returns a pen whose paints all show in the dark.
    pub fn self_lit(&self) -> Self {
        Self { is_self_lit: true, ..self.clone() }
    }

    /// Returns a pen whose shapes melt into what is there already.
    pub fn soft(&self, width: f32) -> Self {
        Self { joint: Joint::Fillet(width * self.scales().min_element()), ..self.clone() }
    }

    /// Returns a pen whose shapes are cut out of what is there already, and colour the hollow.
    pub fn carving(&self) -> Self {
        self.denting(1e-5)
    }

    /// Returns a carving pen that rounds the hollow's lip over this width.
    pub fn denting(&self, width: f32) -> Self {
        Self { joint: Joint::Carved(width * self.scales().min_element()), ..self.clone() }
    }

    fn scales(&self) -> Vec3 {
        Vec3::from(Vec3::AXES.map(|axis| self.place.transform_vector3(axis).length()))
    }

    /// Adds any distance field. It must lie within `reach` of `centre`.
    pub fn shape(&self, centre: Vec3, reach: f32, shape: impl Fn(Vec3) -> f32 + 'static) {
        let (height, count) = self.lumps;
        let shape = move |point: Vec3| {
            let distance = shape(point);
            // Noise is slow, so it fades out away from the surface.
            if distance.abs() >= 4.5 * height {
                return distance;
            }
            distance - (1.5 * height - distance.abs() / 3.0).min(height) * crags(point * count)
        };
        self.figure.borrow_mut().parts.push(Part {
            shape: Box::new(shape),
            to_local: self.place.inverse(),
            scale: self.scales().min_element(),
            centre: self.place.transform_point3(centre),
            reach: (reach + height) * self.scales().max_element(),
            paint: self.paint.clone(),
            joint: self.joint,
        });
    }

    /// Adds a flat light that faces the viewer. `heat` covers the unit disc, with y upward.
    pub fn flare(
        &self,
        centre: Vec3,
        radius: f32,
        element: Element,
        heat: impl Fn(Vec2) -> f32 + 'static,
    ) {
        if radius > 0.0 {
            self.figure.borrow_mut().flares.push(Flare {
                centre: self.place.transform_point3(centre),
                radius: radius * self.scales().max_element(),
                element,
                heat: Box::new(heat),
            });
        }
    }
}
