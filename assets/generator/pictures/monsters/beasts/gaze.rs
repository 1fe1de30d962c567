//! The almond eyes of a grown creature, painted on its head.

use std::rc::Rc;

use glam::{Vec2, Vec3};

use crate::figure::flare::Element;
use crate::figure::paint::{Finish, Paint};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::noise::ramp;

#[derive(Clone, Copy)]
pub struct Gaze {
    /// The middle of the left eye, which is on or near the skin.
    pub centre: Vec3,
    /// How many degrees each eye is turned outward.
    pub turn: f32,
    /// Half of an eye's width.
    pub size: f32,
    /// How steeply an eye rises to its outer corner. A fight makes it steeper.
    pub slant: f32,
    pub iris: Element,
}

impl Gaze {
    pub fn on(self, skin: Paint, pose: Pose) -> Paint {
        let (sin, cos) = self.turn.to_radians().sin_cos();
        let cover = |distance: f32| ramp(0.05, -0.05, distance);
        let ink = Finish { colour: rgb(22, 14, 24), ..Finish::default() };
        Rc::new(move |point| {
            let (skin, from) =
                (skin(point), (point.with_x(point.x.abs()) - self.centre) / self.size);
            if from.length() > 2.0 {
                return skin;
            }
            let at = Vec2::new(from.x * cos - from.z * sin, from.y);
            let up = at.y - self.slant * at.x;
            if pose.0 > 5 {
                let line = (up + 0.3 - 0.4 * at.x * at.x).abs() - 0.14;
                return skin.towards(ink, cover(line.max(at.x.abs() - 1.1)));
            }
            let lid =
                up - pose.pick([0.5, 0.3, 0.3, 0.0, 0.0, 0.0, 0.0]) - pose.attack(0.2, 0.2) * at.x;
            let edge = (Vec2::new(at.x, up.abs() + 0.3).length() - 1.08).max(lid);
            let colour = (self.iris.colour(0.5 - 0.45 * at.y))
                .lerp(ink.colour, cover((at * Vec2::new(1.5, 1.0)).length() - 0.5))
                .lerp(Vec3::splat(1.5), cover(at.distance(Vec2::new(-0.25, 0.2)) - 0.17));
            let eye = Finish { colour: 0.2 * colour, glow: 0.9 * colour, is_self_lit: true, ..ink };
            skin.towards(ink, cover(edge - 0.18 - 0.1 * at.x.max(0.0))).towards(eye, cover(edge))
        })
    }
}
