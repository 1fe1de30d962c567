//! Smooth, bright paints. Their patterns are broad, so that they read from afar and store well.

use std::rc::Rc;

use glam::Vec3;

use crate::figure::along;
use crate::figure::paint::{Finish, Paint, blended, glossy};
use crate::monsters::Pose;
use crate::noise::ramp;

/// Passes through the colours as `share` goes from 0 to 1.
pub fn shaded<const N: usize>(
    colours: [Vec3; N],
    gloss: f32,
    share: impl Fn(Vec3) -> f32 + 'static,
) -> Paint {
    Rc::new(move |point| {
        let colour = along(&colours, share(point).clamp(0.0, 1.0)).max(Vec3::ZERO);
        Finish { colour, gloss, wear: 0.3, ..Finish::default() }
    })
}

/// Lays a mark on a paint wherever `distance` is negative.
pub fn inlaid(paint: Paint, mark: Paint, distance: impl Fn(Vec3) -> f32 + 'static) -> Paint {
    blended(paint, mark, move |point| ramp(0.003, -0.003, distance(point)))
}

/// Makes this share of a paint's colour come from within, until the creature dies.
pub fn luminous(paint: Paint, share: f32, pose: Pose) -> Paint {
    Rc::new(move |point| {
        let finish = paint(point);
        if pose.is_dead() {
            return Finish { colour: finish.colour * (1.0 - 0.7 * share), ..finish };
        }
        let glow = finish.colour * share * (0.7 + 0.4 * pose.heat());
        Finish { colour: finish.colour * (1.0 - share), glow, is_self_lit: true, ..finish }
    })
}

pub fn light(colour: Vec3, pose: Pose) -> Paint {
    luminous(glossy(colour, 0.5), 0.8, pose)
}
