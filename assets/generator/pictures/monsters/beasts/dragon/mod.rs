//! The newt that becomes a dragon. Each form has three gills on a cheek, and a flame on its tail.

pub mod drake;
pub mod newt;
pub mod salamander;

use glam::Vec3;

use super::blade;
use super::coats::{luminous, shaded};
use super::spine::Spine;
use crate::figure::flare::Element::Ember;
use crate::figure::flare::flame;
use crate::figure::paint::{Paint, blended, glossy};
use crate::figure::{Pen, SIDES, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::anatomy::joint;
use crate::noise::ramp;
use crate::shapes::stripes;

/// Paints a belly of this many plates along a spine.
fn bellied(back: Paint, spine: &Spine, [seam, plate]: [Vec3; 2], count: f32) -> Paint {
    let (length, round) = (spine.clone(), spine.clone());
    let belly =
        shaded([seam, plate], 0.4, move |at| 5.0 * stripes(length.place(at).0 * count, 1.0));
    blended(back, belly, move |point| ramp(0.5, 0.6, round.place(point).1))
}

/// Draws the gills on the left cheek. They fan out in a fight, and droop when it is hurt.
fn gills(cheek: &Pen, length: f32, pose: Pose) {
    let fire = [rgb(214, 56, 60), rgb(250, 130, 50), rgb(255, 220, 110)];
    let droop = pose.pick([5.0 * pose.sway(0.3), -14.0, -6.0, 25.0, 15.0, 35.0, 30.0]);
    for (angle, share) in [(32.0, 1.0), (68.0, 1.0), (104.0, 0.8)] {
        let length = length * share * (1.0 + pose.attack(0.2, 0.1));
        let paint = luminous(shaded(fire, 0.4, move |point| point.y / length), 0.55, pose);
        blade(&cheek.yaw(38.0).roll(-angle - droop).with(paint), length, 0.2 * length);
    }
}

/// Draws the flame on the tail, which stays upright. It is out on the corpse.
fn torch(pen: &Pen, body: &Pen, tip: Vec3, radius: f32, pose: Pose) {
    let radius = radius * pose.pick([1.0, 1.25, 1.1, 0.8, 0.7, 0.5, 0.0]);
    let fire = flame(pose.time());
    let centre = pen.locate(body, tip) + Vec3::Y * 0.5 * radius;
    pen.flare(centre, radius, Ember, move |point| 1.5 * fire(point));
}

/// Draws a leg that sprawls, from a hip to a foot with three toes.
fn leg(skin: &Pen, toes: Paint, [hip, foot]: [Vec3; 2], length: f32, girth: f32) {
    let side = foot.x.signum();
    let knee = joint(hip, foot, length, v(side, 0.4, -0.3));
    skin.soft(0.025).rod(hip, knee, [1.25 * girth, girth]);
    skin.soft(0.01).rod(knee, foot, [girth, 0.85 * girth]);
    for spread in [-40.0, 0.0, 40.0] {
        let toe = skin.at(foot - Vec3::Y * 0.35 * girth).yaw(spread + 20.0 * side);
        toe.soft(0.008).rod(Vec3::ZERO, Vec3::Z * 1.2 * girth, [0.5 * girth, 0.38 * girth]);
        toe.with(toes.clone()).ball(Vec3::Z * 1.4 * girth, 0.4 * girth);
    }
}

/// Draws four such legs from the left shoulder and hip. The front pair lifts in the wind-up.
fn crawl(skin: &Pen, body: &Pen, roots: [Vec3; 2], [length, girth]: [f32; 2], pose: Pose) {
    let splay = pose.pick([0.3, 0.3, 0.4, 0.35, 0.35, 0.55, 0.75]) * length;
    for side in SIDES {
        for (root, step) in roots.into_iter().zip([side, -side]) {
            let hip = skin.locate(&body.side(side), root);
            let floor = v(hip.x + splay * side, 0.85 * girth, hip.z + 0.03);
            let foot =
                floor.with_y(floor.y.max(hip.y - 0.85 * length)) + pose.step(step, 0.085, 0.07);
            leg(skin, glossy(rgb(226, 180, 96), 0.5), [hip, foot], length, girth);
        }
    }
}
