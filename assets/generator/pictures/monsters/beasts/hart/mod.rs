//! The deer of the groves: a dappled coat, leaves, and something growing on its head.

pub mod fawnlet;
pub mod grovehart;

use glam::{Vec2, Vec3};

use super::blade;
use super::coats::{inlaid, shaded};
use crate::figure::paint::{Paint, blended, glossy};
use crate::figure::{Pen, SIDES, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::anatomy::joint;
use crate::monsters::young::velvet;
use crate::noise::ramp;

fn tawny() -> Paint {
    velvet(rgb(146, 84, 38), rgb(176, 112, 54), 16.0, 0.25)
}

fn cream() -> Paint {
    velvet(rgb(196, 178, 144), rgb(214, 202, 172), 16.0, 0.2)
}

/// Paints a body that is pale below, with rows of spots `pitch` apart along its back.
fn dappled(spot: Paint, pitch: f32) -> Paint {
    let back = blended(tawny(), glossy(rgb(104, 54, 26), 0.25), |at| ramp(0.03, 0.16, at.y));
    let spotted = inlaid(back, spot, move |point| {
        let round = point.x.abs().atan2(point.y) / 0.52;
        let (row, run) = (round.floor(), point.z / pitch + 0.5 * round.floor());
        let from = Vec2::new(0.8 * (round - row - 0.5), run - run.round());
        if row < 3.0 { (from.length() - 0.25 + 0.03 * row) * pitch } else { 1.0 }
    });
    blended(spotted, cream(), |point| ramp(-0.05, -0.1, point.y))
}

fn leaf(pen: &Pen, length: f32) {
    let greens = [rgb(30, 84, 40), rgb(70, 136, 48), rgb(150, 186, 70)];
    let green = shaded(greens, 0.4, move |point| point.y / length);
    let rib = glossy(rgb(150, 190, 90), 0.3);
    blade(&pen.with(inlaid(green, rib, |point| point.x.abs() - 0.002)), length, 0.3 * length);
}

/// Draws an ear that grows along y and opens towards z.
fn ear(pen: &Pen, length: f32) {
    let inside = shaded([rgb(204, 120, 116), rgb(214, 190, 160)], 0.1, move |point| {
        (point - Vec3::Y * 0.5 * length).truncate().length() / (0.4 * length)
    });
    let fur = pen.with(tawny());
    fur.egg(Vec3::Y * 0.5 * length, v(0.26, 0.5, 0.11) * length);
    let hollow = fur.with(inside).denting(0.004);
    hollow.egg(v(0.0, 0.54, 0.1) * length, v(0.2, 0.41, 0.11) * length);
}

/// Where a deer's legs join its body, and how long and thick they are.
struct Legs {
    shoulder: Vec3,
    hip: Vec3,
    length: f32,
    girth: f32,
}

impl Legs {
    /// It rears to wind up, stamps to strike, and folds its legs as it falls.
    fn draw(&self, pen: &Pen, body: &Pen, pose: Pose) {
        for side in SIDES {
            let [shoulder, hip] =
                [self.shoulder, self.hip].map(|at| pen.locate(&body.side(side), at));
            let floor = |root: Vec3, out: f32, ahead: f32, step: f32| {
                v(root.x + out * side, 0.03, root.z + ahead) + pose.step(step, 0.11, 0.1)
            };
            let fore = match pose.0 {
                4 => shoulder + v(0.03 * side, -0.17 + 0.04 * side, 0.15),
                5 => floor(shoulder, 0.07, 0.12, 0.0),
                6 | 7 if side > 0.0 => shoulder + v(0.03, -0.25, 0.08),
                8 | 9 => floor(shoulder, 0.08, 0.02, 0.0),
                _ => floor(shoulder, 0.005, 0.0, side),
            };
            let hind = match pose.0 {
                5 => floor(hip, 0.03, -0.13, 0.0),
                8 | 9 => floor(hip, 0.1, 0.16, 0.0),
                _ => floor(hip, 0.02, -0.03, -side),
            };
            self.leg(pen, shoulder, fore, v(0.2 * side, 0.0, 1.0), 1.0);
            self.leg(pen, hip, hind, v(0.2 * side, 0.0, -1.0), 1.4);
        }
    }

    fn leg(&self, pen: &Pen, root: Vec3, hoof: Vec3, bend: Vec3, thigh: f32) {
        let (knee, girth) = (joint(root, hoof, self.length, bend), self.girth);
        let fur =
            pen.with(blended(tawny(), cream(), move |at| ramp(0.17, 0.07, at.distance(hoof))));
        fur.soft(0.025).rod(root, knee, [1.9 * thigh * girth, girth]);
        fur.soft(0.006).rod(knee, hoof, [0.95 * girth, 0.8 * girth]);
        let toe = pen.at(hoof).growing(knee - hoof).with(glossy(rgb(52, 40, 34), 0.6));
        toe.lathe(
            &[
                (-0.1 * girth, -0.026),
                (1.05 * girth, -0.026),
                (0.8 * girth, 0.016),
                (-0.1 * girth, 0.016),
            ],
            0.005,
        );
    }
}
