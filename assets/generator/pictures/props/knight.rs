//! An empty suit of armour that leans on its sword.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::statues::{folds, pedestal};
use super::v;
use crate::masonry::metal::Metal;
use crate::material::rgb;
use crate::noise::{mix, ramp, smooth};
use crate::shapes::{blend, egg, rod, stripes, turns};
use crate::solid::Model;
use crate::solid::paint::{Paint, cloth, gold, metal, rope, stone};
use crate::themes::shadow::witchlight;

fn steel() -> Paint {
    metal(Metal(rgb(150, 152, 164), rgb(104, 92, 88)))
}

/// Returns how far plates that overlap stand out, from 0 to 1. Each is 1 long.
fn lames(along: f32) -> f32 {
    let part = along.rem_euclid(1.0);
    part.min(7.0 * (1.0 - part))
}

/// Steel with a gilt edge on each of its lames, and a dark gap beside that.
fn edged(along: fn(Vec3) -> f32) -> Paint {
    steel().then(move |steel, spot| {
        let part = along(spot.point.with_x(spot.point.x.abs())).rem_euclid(1.0);
        steel.stained(Vec3::new(1.5, 0.95, 0.3), ramp(0.68, 0.72, part)).shaded(mix(
            0.25,
            1.0,
            ramp(0.0, 0.3, part),
        ))
    })
}

/// Adds a field that is given for the left side to both sides.
fn pair(model: &mut Model, paint: &Paint, heights: [f32; 2], distance: fn(Vec3) -> f32) {
    model.upright(paint, 0.18, heights, move |point| distance(point.with_x(point.x.abs())));
}

pub fn knight(model: &mut Model) {
    pedestal(model, &stone(rgb(132, 126, 136), 1.6, |_| -0.3), 0.15, 0.07, 0.0);
    legs(model);
    body(model);
    arms(model);
    helm(model);
    sword(model);
    let cloak = cloth(rgb(112, 32, 48));
    model.upright(&cloak, 0.19, [0.07, 0.74], |point| {
        let (down, around) = (ramp(0.76, 0.1, point.y), turns(-point.xz()));
        let girth = 0.075 + 0.045 * down.sqrt() + 0.035 * down * folds(around, point.y, 17, 13);
        let out =
            Vec2::new((point.xz() * Vec2::new(1.0, 1.1)).length(), (point.y - 0.665).max(0.0))
                .length();
        let hem = 0.1 + 0.09 * smooth(Vec2::new(around, 0.3), (44, 1), 14).abs();
        0.5 * ((out - girth).abs() - 0.004).max(point.z + 0.012).max(0.4 * (hem - point.y))
    });
}

fn legs(model: &mut Model) {
    pair(model, &steel(), [0.06, 0.46], |at| {
        let shin = blend(
            rod(at, v(0.058, 0.1, -0.005), v(0.052, 0.25, 0.0), [0.016, 0.022]),
            egg(at, v(0.055, 0.2, -0.008), v(0.026, 0.055, 0.028)),
            0.015,
        );
        let thigh = rod(at, v(0.051, 0.28, 0.003), v(0.04, 0.42, 0.0), [0.026, 0.038]);
        let ridge = 0.004 * ramp(0.014, 0.0, (at.x - 0.062 + 0.045 * at.y).abs());
        let foot = rod(at, v(0.058, 0.088, 0.0), v(0.078, 0.072, 0.085), [0.022, 0.005])
            - 0.003 * lames(at.z * 62.0);
        0.8 * (shin.min(thigh) - ridge).min(foot)
    });
    pair(model, &edged(|at| (at.y - 0.265).abs() * 62.0), [0.22, 0.31], |at| {
        let cop = egg(at, v(0.052, 0.265, 0.01), v(0.028, 0.033, 0.03))
            - 0.003 * lames((at.y - 0.265).abs() * 62.0);
        0.7 * cop.min(egg(at, v(0.079, 0.265, -0.004), v(0.005, 0.022, 0.022)))
    });
}

fn body(model: &mut Model) {
    let mail = rope(rgb(74, 74, 82), 0.006);
    model.rod(&mail, Vec3::Y * 0.43, Vec3::Y * 0.74, [0.052, 0.024]);
    pair(model, &edged(|at| (0.5 - at.y + 0.25 * at.x) * 40.0), [0.35, 0.52], |at| {
        let skirt = (at.xz() * Vec2::new(1.0, 1.25)).length()
            - 0.054
            - 0.1 * (0.505 - at.y).max(0.0).sqrt();
        let hem = 0.375 + 0.07 * ramp(0.035, 0.0, at.x) + 0.03 * ramp(0.06, 0.09, at.x);
        0.6 * (skirt - 0.004 * lames((0.5 - at.y + 0.25 * at.x) * 40.0))
            .max(hem - at.y)
            .max(at.y - 0.51)
    });
    pair(model, &steel(), [0.49, 0.73], |at| {
        let keeled = at + Vec3::Z * 0.18 * at.x * at.z.signum();
        let chest = blend(
            egg(keeled, v(0.0, 0.632, 0.004), v(0.082, 0.08, 0.068)),
            egg(keeled, v(0.0, 0.54, 0.0), v(0.054, 0.07, 0.052)),
            0.03,
        );
        let flutes =
            0.0012 * (turns(at.xy() - Vec2::Y * 0.46) * 50.0 * TAU).cos() * ramp(0.66, 0.6, at.y);
        0.75 * (chest + flutes - 0.004 * ramp(0.003, 0.0, at.y - 0.62 + 0.9 * at.x))
    });
    pair(model, &edged(|at| -at.y * 70.0), [0.68, 0.76], |at| {
        0.7 * (rod(at, Vec3::Y * 0.68, Vec3::Y * 0.745, [0.046, 0.026])
            - 0.003 * lames(-at.y * 70.0))
        .max(0.69 - at.y)
    });
    model.upright(&cloth(rgb(70, 48, 36)), 0.08, [0.48, 0.53], |at| {
        ((at.xz() * Vec2::new(1.0, 1.12)).length() - 0.064).max((at.y - 0.505).abs() - 0.008)
    });
    // A tabard hangs between the legs.
    model.upright(&cloth(rgb(112, 32, 48)), 0.09, [0.2, 0.51], |at| {
        let sheet = (at.z
            - 0.056
            - 0.06 * (0.5 - at.y).max(0.0).sqrt() * (0.2 + 0.4 * folds(at.x, at.y, 40, 16)))
        .abs()
            - 0.003;
        0.6 * sheet.max(at.x.abs() - 0.03).max(at.y - 0.5).max(0.24 + at.x.abs() - at.y)
    });
}

fn arms(model: &mut Model) {
    pair(
        model,
        &edged(|at| ((0.7 - at.y + 0.5 * (at.x - 0.1)) * 44.0).max(0.3)),
        [0.6, 0.76],
        |at| {
            let local = Quat::from_rotation_z(0.5) * (at - v(0.094, 0.672, 0.0));
            let plates = lames(((0.7 - at.y + 0.5 * (at.x - 0.1)) * 44.0).max(0.3));
            let shoulder =
                (egg(local, Vec3::ZERO, v(0.05, 0.04, 0.047)) - 0.005 * plates).max(0.628 - at.y);
            let guard = egg(at, v(0.066 + 0.2 * (at.y - 0.7), 0.705, 0.0), v(0.004, 0.036, 0.044));
            0.65 * shoulder.min(guard)
        },
    );
    pair(model, &steel(), [0.5, 0.68], |at| {
        let (elbow, wrist) = (v(0.118, 0.57, 0.012), v(0.042, 0.556, 0.092));
        let limb = rod(at, v(0.105, 0.65, 0.0), elbow, [0.024, 0.02]).min(rod(
            at,
            elbow,
            wrist,
            [0.021, 0.014],
        ));
        let cop = rod(at, elbow, elbow + v(0.028, -0.012, -0.018), [0.025, 0.003]);
        let cuff = rod(at, elbow.lerp(wrist, 0.55), wrist, [0.025, 0.013])
            .max((elbow.lerp(wrist, 0.55) - at).dot((wrist - elbow).normalize()));
        let fist =
            rod(at, wrist, v(0.008, 0.558, 0.112), [0.013, 0.018]) - 0.002 * lames(at.x * 110.0);
        0.8 * limb.min(cop).min(cuff).min(fist)
    });
}

/// A great helm with a prow and swept horns. There is a light behind its slit.
fn helm(model: &mut Model) {
    let slit = |at: Vec3| {
        ((at.y - 0.789 - 0.16 * at.x.abs()).abs() - 0.0032)
            .max(at.x.abs() - 0.029)
            .max(0.004 - at.x.abs())
            .max(-at.z)
    };
    let paint = steel().then(move |steel, spot| {
        let at = spot.point;
        let breath =
            Vec2::new(stripes(at.x + 0.004, 0.008), ((at.y - 0.76).abs() - 0.009).max(0.0))
                .length();
        let cross = (at.x.abs() - 0.0035).min(slit(at) - 0.004);
        let steel = steel.stained(Vec3::new(1.5, 0.95, 0.3), f32::from(cross < 0.0));
        let steel = steel.shaded(if breath < 0.0014 && at.z > 0.022 { 0.05 } else { 1.0 });
        if slit(at) < 0.0006 { steel.glowing(witchlight()) } else { steel }
    });
    model.upright(&paint, 0.07, [0.72, 0.85], move |point| {
        let at = point + Vec3::Z * 0.35 * point.x.abs() * ramp(-0.01, 0.02, point.z);
        let crown = (at.y - 0.8).max(0.0);
        let shell = Vec2::new(Vec2::new(at.x, (at.z - 0.006) * 0.82).length() + 0.2 * crown, crown)
            .length()
            - 0.037;
        0.75 * shell.max(0.738 - 0.3 * at.z - at.y).max(-slit(point).max(-shell - 0.003))
    });
    for side in [-1.0, 1.0] {
        let horn = [
            v(0.03 * side, 0.805, 0.0),
            v(0.078 * side, 0.815, -0.01),
            v(0.056 * side, 0.885, -0.02),
        ];
        model.curve(&gold(), horn, [0.009, 0.001]);
    }
}

fn sword(model: &mut Model) {
    model.field(
        &metal(Metal(rgb(196, 200, 210), rgb(140, 132, 128))),
        v(0.0, 0.28, 0.112),
        v(0.03, 0.22, 0.02),
        |at| {
            let width = (0.012 + 0.016 * at.y).min(0.35 * (at.y - 0.06));
            let fuller = 0.002 * ramp(0.005, 0.002, at.x.abs()) * ramp(0.2, 0.25, at.y);
            (0.3 * (at.x.abs() - width) + (at.z - 0.112).abs() + fuller).max(at.y - 0.495)
        },
    );
    model.rod(&rope(rgb(70, 48, 36), 0.006), v(0.0, 0.5, 0.112), v(0.0, 0.59, 0.112), [0.007; 2]);
    model.egg(&gold(), v(0.0, 0.594, 0.112), v(0.013, 0.014, 0.009));
    for side in [-1.0, 1.0] {
        model.curve(
            &gold(),
            [v(0.0, 0.498, 0.112), v(0.05 * side, 0.505, 0.112), v(0.07 * side, 0.478, 0.112)],
            [0.008, 0.004],
        );
    }
}
