//! A face with large eyes, painted round the origin, whose look changes with the pose.

use std::rc::Rc;

use glam::{Vec2, Vec3};

use crate::figure::flare::Element;
use crate::figure::paint::{Finish, Paint};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::noise::ramp;
use crate::shapes::{segment, stripes, turns};

/// Its places and sizes are in degrees, as seen from the middle of the head.
#[derive(Clone, Copy)]
pub struct Face {
    /// How far to its left each eye is.
    pub eyes: &'static [f32],
    /// How far up the eyes are.
    pub level: f32,
    /// Half of an eye's height.
    pub size: f32,
    pub iris: Element,
    /// The pupil's share of the eye's width.
    pub pupil: f32,
    /// How far up the mouth is, and its size.
    pub mouth: Option<(f32, f32)>,
    pub has_fangs: bool,
    /// The colour of shut eyes, and of the rim of open ones.
    pub ink: Vec3,
    pub blush: Option<Vec3>,
}

fn matt(colour: Vec3) -> Finish {
    Finish { colour, ..Finish::default() }
}

/// Returns a finish that keeps most of its colour in shadow, and shows in the dark.
fn shining(colour: Vec3) -> Finish {
    Finish { colour: 0.2 * colour, glow: 0.9 * colour, is_self_lit: true, ..Finish::default() }
}

/// Returns how much of a texel a flat shape covers, at this distance from it.
fn cover(distance: f32) -> f32 {
    ramp(0.03, -0.03, distance)
}

impl Face {
    pub fn on(self, skin: Paint, pose: Pose) -> Paint {
        Rc::new(move |point| {
            let up = point.normalize_or_zero().y.asin();
            let round = point.x.atan2(point.z).to_degrees();
            let from = |left: f32, level: f32, size: f32| {
                Vec2::new((round - left) * up.cos(), up.to_degrees() - level) / size
            };
            let mut finish = skin(point);
            for &left in self.eyes {
                let at = from(left, self.level, self.size) * Vec2::new(1.18, 1.0);
                if let Some(blush) = self.blush {
                    let cheek = (at - Vec2::new(0.7 * left.signum(), -1.3)) * Vec2::new(0.6, 1.0);
                    finish.colour = finish.colour.lerp(blush, 0.8 * ramp(0.5, 0.1, cheek.length()));
                }
                if at.length() < 1.6 {
                    finish = self.eye(finish, at, left.signum(), pose);
                }
            }
            match self.mouth {
                Some((level, size)) => self.open_mouth(finish, from(0.0, level, size), pose),
                None => finish,
            }
        })
    }

    /// Paints an eye over the unit disc, on this side of the face.
    fn eye(self, skin: Finish, at: Vec2, side: f32, pose: Pose) -> Finish {
        let outward = Vec2::new(at.x * side, at.y);
        let line = match pose.0 {
            // Pain screws it up, then it spins, and at last it sleeps.
            6 => segment(outward.with_y(at.y.abs()), Vec2::new(-0.7, 0.0), Vec2::new(0.7, 0.55)),
            7 | 8 => {
                let coil =
                    at.length() - 0.52 * turns(outward.rotate(Vec2::from_angle(pose.0 as f32)));
                (stripes(coil, 0.52) + 0.04).max(at.length() - 0.85)
            }
            9 => ((at - Vec2::Y * 0.55).length() - 0.95).abs().max(at.y),
            _ => return self.open_eye(skin, at, outward, pose),
        };
        skin.towards(matt(self.ink), cover(line - 0.16))
    }

    fn open_eye(self, skin: Finish, at: Vec2, outward: Vec2, pose: Pose) -> Finish {
        // The lid comes down aslant in a fight.
        let lid = at.y - if pose.0 < 4 { 2.0 } else { 0.42 + 0.5 * outward.x };
        let edge = (at.length() - 1.0).max(lid);
        let gaze = outward + Vec2::new(0.08, -0.08);

        let iris = self.iris.colour(0.42 - 0.5 * at.y) * (0.25 + 0.75 * ramp(0.9, -0.2, at.y));
        let glints = ((at - Vec2::new(-0.3, 0.4)).length() - 0.27)
            .min((at - Vec2::new(0.34, -0.3)).length() - 0.12);
        let colour = iris
            .lerp(rgb(12, 10, 18), cover(gaze.length() - self.pupil))
            .lerp(Vec3::splat(1.6), cover(glints));
        let lashes = 0.1 + 0.1 * at.y.max(0.0);
        skin.towards(matt(self.ink), cover(edge - lashes)).towards(shining(colour), cover(edge))
    }

    fn open_mouth(self, skin: Finish, at: Vec2, pose: Pose) -> Finish {
        // These are its half width and height, and where its upper lip cuts it off.
        let (width, height, lip) = pose.pick([
            (1.0, 1.0, 0.0),
            (1.0, 0.22, 1.0),
            (1.45, 1.5, 0.7),
            (1.1, 0.75, 1.0),
            (0.6, 0.8, 1.0),
            (0.5, 0.5, 1.0),
            (0.4, 0.3, 1.0),
        ]);
        let round = ((at / Vec2::new(width, height)).length() - 1.0) * height;
        let top = f32::min(lip, height) + 0.14 * at.x * at.x;
        let edge = round.max(at.y - top);
        if edge > 0.1 {
            return skin;
        }

        let tongue = (at + Vec2::Y * 1.15 * height).length() - 0.7 * height;
        let fang = 1.8 * (at.x.abs() - 0.55 * width).abs() + top - at.y - 0.42 * height;
        let fang = if self.has_fangs && matches!(pose.0, 0..=3 | 5) { fang } else { 1.0 };
        let colour = rgb(58, 14, 22).lerp(rgb(226, 96, 104), cover(tongue));
        let inside = matt(colour.lerp(rgb(240, 234, 216), cover(fang)));
        skin.towards(inside, cover(edge))
    }
}
