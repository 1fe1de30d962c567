//! The skull that the drowned sailor wears and the player carries.

use glam::Vec3;

use crate::figure::flare::Element;
use crate::figure::paint::{Paint, burning, hollow, mottled};
use crate::figure::{Pen, spread, v};
use crate::material::rgb;

/// The middle of the skull's left eye.
pub const EYE: Vec3 = v(0.35, 0.0, 0.62);

pub fn old_bone() -> Paint {
    mottled(rgb(168, 148, 110), rgb(218, 208, 180), Vec3::splat(3.4), 0.25)
}

/// Draws a skull about 1 in radius, with its jaw open by `gape` degrees.
pub fn skull(pen: &Pen, paint: Paint, gape: f32, eyes: Option<Element>) {
    let bone = pen.with(paint);
    bone.egg(v(0.0, 0.28, -0.08), v(0.8, 0.76, 0.92));
    bone.soft(0.16).block(v(0.0, -0.32, 0.46), v(0.36, 0.26, 0.36), 0.22);
    for half in bone.soft(0.12).both_sides() {
        half.limb(
            [v(0.4, -0.3, 0.62), v(0.64, -0.22, 0.45), v(0.68, -0.1, 0.0)],
            [0.11, 0.13, 0.07],
        );
        half.limb(
            [v(0.1, 0.17, 0.77), v(0.46, 0.29, 0.66), v(0.66, 0.12, 0.48)],
            [0.1, 0.11, 0.08],
        );
    }
    for half in pen.with(hollow()).carving().both_sides() {
        half.at(v(0.35, -0.01, 0.72)).roll(18.0).egg(Vec3::ZERO, v(0.25, 0.2, 0.34));
        half.rod(v(0.06, -0.34, 0.82), v(0.0, -0.15, 0.82), [0.09, 0.04]);
    }
    let jaw = bone.at(v(0.0, -0.3, 0.0)).pitch(gape);
    for half in jaw.both_sides() {
        let joints =
            [v(0.58, 0.05, 0.0), v(0.5, -0.42, 0.12), v(0.24, -0.58, 0.62), v(0.0, -0.6, 0.72)];
        half.limb(joints, [0.08, 0.11, 0.11, 0.13]);
    }
    for angle in spread(8, -72.0, 72.0) {
        let tooth = v(0.05, 0.09, 0.045);
        bone.at(v(0.0, -0.6, 0.46)).yaw(angle).block(Vec3::Z * 0.32, tooth, 0.04);
        jaw.at(v(0.0, -0.46, 0.43)).yaw(angle).block(Vec3::Z * 0.31, tooth, 0.04);
    }
    pen.with(hollow()).egg(v(0.0, -0.55, 0.25), v(0.38, 0.25, 0.4));
    if let Some(element) = eyes {
        for half in pen.with(burning(element, 0.9)).both_sides() {
            half.ball(EYE, 0.135);
        }
    }
}
