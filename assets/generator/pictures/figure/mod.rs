//! Things that move: a figure is a list of small shapes, put in place once for each picture.
//!
//! A ray visits only the parts that it passes near, so a figure can have hundreds.

pub mod camera;
mod clearance;
pub mod flare;
pub mod grain;
mod light;
pub mod paint;
mod pen;
mod primitives;
mod strand;
mod studio;
pub mod tooling;

use glam::{Affine3A, Vec3};

use crate::shapes::blend;
use flare::Flare;
use paint::Paint;
pub use pen::{Pen, SIDES, dice, scatter, spread, v};
pub use strand::along;

#[derive(Default)]
pub struct Figure {
    parts: Vec<Part>,
    flares: Vec<Flare>,
    is_in_studio: bool,
}

struct Part {
    shape: Box<dyn Fn(Vec3) -> f32>,
    to_local: Affine3A,
    scale: f32,
    /// The whole shape lies within `reach` of this point.
    centre: Vec3,
    reach: f32,
    paint: Paint,
    joint: Joint,
}

/// How a part meets those that were drawn before it.
#[derive(Clone, Copy, PartialEq)]
enum Joint {
    Sharp,
    Fillet(f32),
    /// The hollow's lip is rounded over this width.
    Carved(f32),
}

impl Part {
    fn distance(&self, point: Vec3) -> f32 {
        (self.shape)(self.to_local.transform_point3(point)) * self.scale
    }
}

/// The furthest that a fillet carries a surface from its parts.
const FILLET_REACH: f32 = 0.03;

#[derive(Clone, Copy)]
struct Ray {
    origin: Vec3,
    direction: Vec3,
}

impl Ray {
    fn at(self, travelled: f32) -> Vec3 {
        self.origin + self.direction * travelled
    }

    fn depth_of(self, point: Vec3) -> f32 {
        (point - self.origin).dot(self.direction)
    }

    fn passes(self, centre: Vec3, reach: f32) -> bool {
        self.at(self.depth_of(centre).max(0.0)).distance_squared(centre) < reach * reach
    }
}

/// Some of a figure's parts, in their order.
struct Parts<'a>(Vec<&'a Part>);

impl<'a> Parts<'a> {
    fn along(&self, ray: Ray, margin: f32) -> Self {
        self.within(|part| ray.passes(part.centre, part.reach + margin + FILLET_REACH))
    }

    /// Keeps the parts whose own shapes come near the ray. This is slower than [`Self::along`], but
    /// leaves out most of those that are long and thin.
    fn grazing(&self, ray: Ray, margin: f32) -> Self {
        let near = self.along(ray, margin);
        let widths = near.0.iter().map(|part| match part.joint {
            Joint::Sharp => 0.0,
            Joint::Fillet(width) | Joint::Carved(width) => width,
        });
        // Even with no fillets, shading looks a little way round a point for creases.
        let margin = margin + widths.fold(0.008, f32::max);
        near.within(|part| {
            let depth = ray.depth_of(part.centre);
            let mut travelled = depth - part.reach;
            while travelled < depth + part.reach {
                let distance = part.distance(ray.at(travelled));
                if distance < margin {
                    return true;
                }
                travelled += distance - 0.6 * margin;
            }
            false
        })
    }

    fn around(&self, point: Vec3, margin: f32) -> Self {
        self.within(|part| part.centre.distance_squared(point) < (part.reach + margin).powi(2))
    }

    fn within(&self, keep: impl Fn(&Part) -> bool) -> Self {
        Self(self.0.iter().copied().filter(|part| keep(part)).collect())
    }

    /// Returns the distance to the surface, and the part that colours it.
    fn nearest(&self, point: Vec3) -> (f32, Option<&'a Part>) {
        let (mut least, mut owner) = (9.0_f32, None);
        for &part in &self.0 {
            let matters_within = part.reach + least.abs() + FILLET_REACH;
            if part.centre.distance_squared(point) > matters_within * matters_within {
                continue;
            }
            let distance = part.distance(point);
            let (takes_over, joined) = match part.joint {
                Joint::Sharp => (distance < least, least.min(distance)),
                Joint::Fillet(width) => (distance < least, blend(least, distance, width)),
                Joint::Carved(width) => (-distance > least, -blend(-least, distance, width)),
            };
            least = joined;
            if takes_over {
                owner = Some(part);
            }
        }
        (least, owner)
    }

    fn distance(&self, point: Vec3) -> f32 {
        self.nearest(point).0
    }

    /// Returns the stretch of a ray in which it can meet any of these parts.
    fn span(&self, ray: Ray) -> (f32, f32) {
        self.0.iter().fold((f32::MAX, 0.0), |(near, far), part| {
            let depth = ray.depth_of(part.centre);
            (near.min(depth - part.reach).max(0.0), far.max(depth + part.reach))
        })
    }

    /// Returns how far the ray goes before it comes within `tolerance` of a surface.
    /// It is known to meet nothing before `start`.
    fn march(&self, start: f32, ray: Ray, tolerance: f32) -> Option<f32> {
        let (near, far) = self.span(ray);
        let mut travelled = near.max(start);
        while travelled < far {
            let distance = self.distance(ray.at(travelled));
            if distance < tolerance {
                // A step can overshoot a rough surface.
                return Some(travelled + distance.min(0.0));
            }
            travelled += distance.max(2.0 * tolerance);
        }
        None
    }
}
