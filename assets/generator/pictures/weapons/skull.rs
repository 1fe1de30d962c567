//! The hungry skull, held by the back of its head so that it bites at whatever is ahead.

use glam::{Vec2, Vec3};

use super::AHEAD;
use super::arm::forearm;
use super::hand::{Grasp, hand};
use crate::figure::camera::in_view;
use crate::figure::flare::Element::Gloom;
use crate::figure::flare::{blast, flame, halo, motes};
use crate::figure::paint::{Finish, Paint, burning};
use crate::figure::tooling::{bevelled, oval, scooped};
use crate::figure::{Pen, dice, spread, v};
use crate::material::rgb;
use crate::noise::{cells, lumps, ramp};
use crate::shapes::{blend, rod};
use crate::stuffs::{altered, bone, forged_iron, incised, smouldering, steel};

/// The middle of the left eye.
pub const EYE: Vec3 = v(3.2, -0.3, 5.6);

fn cranium(point: Vec3) -> f32 {
    let vault = oval(point, v(0.0, 3.0, -1.5), v(6.5, 6.3, 8.4));
    blend(vault, oval(point, v(0.0, 3.2, 2.6), v(5.2, 5.0, 4.9)), 1.0)
}

fn orbit(half: Vec3) -> f32 {
    let scowl = v(0.0, 0.22 * (half.x - 3.0), -0.55 * (half.x - 3.0));
    oval(half - scowl, v(3.3, -0.3, 6.8), v(2.3, 1.85, 2.7))
}

fn nostril(half: Vec3) -> f32 {
    rod(half, v(0.0, -1.6, 8.3), v(0.55, -3.3, 7.7), [0.45, 0.95])
}

fn head(point: Vec3) -> f32 {
    let half = point.with_x(point.x.abs());
    let temple = oval(half, v(8.0, -0.2, 1.2), v(3.0, 3.9, 2.8));
    let mut whole = scooped(cranium(point), temple, 1.0);
    whole = blend(whole, oval(half, v(0.0, -2.6, 4.7), v(3.7, 3.0, 3.2)), 1.0);
    whole = blend(whole, oval(half, v(0.0, -5.0, 5.3), v(2.9, 1.35, 3.2)), 0.8);
    let ridges = [
        (v(0.7, 1.4, 7.1), v(3.5, 2.1, 6.5), [0.8, 0.75]),
        (v(3.5, 2.1, 6.5), v(5.2, 1.2, 4.2), [0.75, 0.6]),
        (v(5.2, 1.2, 4.2), v(5.3, -2.1, 3.9), [0.55, 0.8]),
        (v(5.0, -2.6, 4.3), v(2.4, -2.8, 6.3), [1.05, 0.85]),
        (v(5.2, -2.5, 4.0), v(6.2, -2.1, 1.6), [0.8, 0.45]),
        (v(6.2, -2.1, 1.6), v(5.5, -1.5, -1.2), [0.45, 0.6]),
        (v(0.0, 0.8, 7.1), v(0.0, -1.2, 8.4), [0.75, 0.6]),
        (v(4.9, -1.2, -3.2), v(4.9, -3.5, -2.6), [1.3, 0.6]),
    ];
    for (from, to, radii) in ridges {
        whole = blend(whole, rod(half, from, to, radii), 0.6);
    }
    let ear = half.distance(v(5.8, -2.0, -1.6)) - 0.7;
    scooped(whole, orbit(half).min(nostril(half)).min(ear), 0.35)
}

fn mandible(point: Vec3) -> f32 {
    let half = point.with_x(point.x.abs());
    // Each length is a blade of bone, so it is squeezed across its thin way.
    let tall = |from: Vec3, to: Vec3| {
        let squeeze = v(1.0, 0.62, 1.0);
        rod(half * squeeze, from * squeeze, to * squeeze, [0.62, 0.7])
    };
    let wide = |from: Vec3, to: Vec3, radii: [f32; 2]| {
        let squeeze = v(1.0, 1.0, 0.48);
        rod(half * squeeze, from * squeeze, to * squeeze, radii)
    };
    let body =
        tall(v(4.3, -4.5, 1.7), v(2.5, -6.1, 6.0)).min(tall(v(2.5, -6.1, 6.0), v(0.5, -6.4, 7.7)));
    let ramus = wide(v(4.9, -1.9, 1.3), v(4.4, -4.6, 1.4), [0.45, 0.6]);
    let condyle = rod(half, v(5.1, 0.0, 0.0), v(4.8, -2.4, 0.5), [0.6, 0.5]);
    let chin = half.distance(v(0.7, -7.3, 7.9)) - 0.7;
    let ridge = rod(half, v(4.9, -1.6, 2.5), v(3.3, -6.4, 5.0), [0.22, 0.4]);
    let whole = blend(blend(body, chin, 0.6), blend(ramus, condyle.min(ridge), 0.5), 0.8);
    scooped(whole, oval(half, v(5.9, -3.8, 1.4), v(0.95, 1.7, 1.1)), 0.5)
}

/// Stains bone brown near the roots of its teeth, which are `height` away.
fn gummed(finish: Finish, height: f32) -> Finish {
    let stain = ramp(1.9, 0.0, height.abs());
    Finish { colour: finish.colour * Vec3::ONE.lerp(v(0.5, 0.42, 0.34), stain), ..finish }
}

fn head_paint(heat: f32) -> Paint {
    let sutured = incised(bone(), 0.06, |point| {
        let wander = 0.4 * lumps(point * 2.6) + 0.5 * lumps(point * 0.6);
        let squama = Vec2::new(0.7 * (point.z + 1.0), point.y + 1.0).length() - 4.2;
        let seam = (point.z - 2.8 + 0.2 * point.y + wander).abs().min((squama + wander).abs());
        0.85 * ramp(0.13, 0.02, seam) * ramp(-1.0, 0.0, point.y)
    });
    let sooty = altered(sutured, |point, finish| {
        let half = point.with_x(point.x.abs());
        let clean = ramp(-0.05, 0.55, orbit(half).min(nostril(half)));
        let temple = ramp(3.6, 0.5, half.distance(v(4.6, -1.0, 1.4)));
        let colour = finish.colour * (0.05 + 0.95 * clean) * (1.0 - 0.65 * temple);
        gummed(Finish { colour, ..finish }, point.y + 5.9)
    });
    smouldering(sooty, Gloom, move |point| {
        let crack = cells(point * 0.27 + 0.09 * lumps(point * 1.3) + 2.0).1;
        let reach = ramp(9.0, 2.0, point.with_x(point.x.abs()).distance(v(3.0, 6.0, 3.5)));
        (0.6 + 0.3 * heat) * (2.0 * reach - 0.8) - 16.0 * crack
    })
}

/// Draws a row of teeth that grow from the origin's level, upward if `way` is 1.
fn teeth(pen: &Pen, way: f32, fang: f32) {
    let enamel = pen.with(altered(bone(), |_, finish| Finish {
        colour: finish.colour.lerp(rgb(216, 204, 172), 0.5),
        gloss: 0.7,
        ..finish
    }));
    for (side, seed) in enamel.both_sides().into_iter().zip(1..) {
        for (angle, index) in spread(7, 8.0, 112.0).zip(0..) {
            let (round, chance) = (Vec2::from_angle(angle.to_radians()), dice(index, seed));
            let tooth =
                side.at(v(2.55 * round.y, 0.0, 2.85 * round.x)).yaw(angle).roll(6.0 * chance.x);
            if index == 2 {
                tooth.curve(
                    [Vec3::Y * -0.8 * way, v(0.0, 0.8 * way, 0.5), v(0.0, fang * way, 0.1)],
                    [0.5, 0.07],
                );
            } else {
                tooth.block(Vec3::Y * way * (0.3 + 0.1 * chance.y), v(0.37, 0.72, 0.3), 0.24);
            }
        }
    }
}

/// Draws the skull, facing z, with its jaw open by `gape` degrees. `heat` is 1 at rest.
pub fn model(pen: &Pen, heat: f32, gape: f32) {
    pen.with(head_paint(heat)).shape(v(0.0, 1.5, 0.0), 11.2, head);
    teeth(&pen.at(v(0.0, -6.0, 5.2)), -1.0, 2.9);
    let jaw = pen.at(v(0.0, -2.6, -0.2)).pitch(gape);
    jaw.with(altered(bone(), |point, finish| gummed(finish, point.y + 5.3))).shape(
        v(0.0, -4.0, 3.5),
        8.0,
        mandible,
    );
    teeth(&jaw.at(v(0.0, -5.2, 5.1)).scaled(0.95), 1.0, 1.9);
    for half in pen.both_sides() {
        half.with(burning(Gloom, 0.7 + 0.3 * heat)).ball(EYE, 0.85);
        half.with(forged_iron()).at(v(5.6, -2.6, -0.2)).yaw(90.0).band([-0.3, 0.35], 0.9);
        half.with(steel()).ball(v(5.85, -2.6, -0.2), 0.42);
    }
    crown(pen);
}

fn crown(pen: &Pen) {
    let level = |point: Vec3| point.y - 3.6 - 0.1 * point.z;
    pen.with(forged_iron()).shape(v(0.0, 3.5, -1.0), 9.6, move |point| {
        bevelled((cranium(point) - 0.1).abs() - 0.22, level(point).abs() - 0.6, 0.1)
    });
    for angle in spread(7, -90.0, 90.0) {
        let out = Vec2::from_angle(angle.to_radians());
        let along = |run: f32| v(out.y * run, 3.6 + 0.1 * out.x * run, out.x * run);
        let run = spread(80, 4.0, 10.0).find(|&run| cranium(along(run)) > 0.25).unwrap_or(7.0);
        let point = pen.at(along(run)).yaw(angle).pitch(6.0);
        let height = 6.0 - angle.abs() / 45.0;
        point.with(forged_iron()).plate(&[(-0.8, 0.3), (0.8, 0.3), (0.0, height)], 0.26, 0.6);
        point.with(steel()).ball(Vec3::ZERO, 0.34);
    }
}

pub fn held(pen: &Pen, frame: usize) {
    let bite = [0.0, 0.8, 1.0, 0.7, 0.35, 0.1][frame];
    let place = in_view(0.56 + 0.012 * bite, 0.38 + 0.008 * bite, 54.0 - bite);
    let hold = pen.at(place).pointing(v(-0.76, 0.42 + 0.1 * bite, -0.5), v(0.36, 1.0, -0.3));
    let skull = hold.scaled(0.9);
    model(&skull, 1.0 + 1.3 * bite, 9.0 + 22.0 * bite);

    let palm = hold.at(v(1.9, -5.4, -10.2)).pointing(v(0.08, 1.0, 0.0), v(0.36, -0.05, -1.0));
    let grasp = Grasp {
        held: &|point| 0.9 * cranium(point / 0.9),
        fan: 9.0,
        trigger: None,
        thumb: [v(5.9, -1.6, -6.4), v(6.7, 0.0, -3.6), v(6.2, 0.7, -1.2)],
        nail: v(1.0, 0.0, -0.4),
    };
    hand(&palm, &hold, &grasp);
    forearm(pen, &palm, in_view(0.8, -0.5, 46.0));

    let eye = pen.locate(&skull, EYE + v(0.4, 0.3, 0.9));
    let size = 3.8 + 2.0 * bite;
    pen.flare(eye + Vec3::Y * 0.5 * size, size, Gloom, flame(frame as f32 / 6.0));
    let mouth = pen.locate(&skull, v(0.0, -7.0, 6.0));
    pen.flare(mouth, 5.0, Gloom, halo(0.5 + 1.4 * bite));
    let bolt = in_view(0.32, 0.5, 66.0);
    match frame {
        1 => pen.flare(bolt, 14.0, Gloom, blast(AHEAD, 6)),
        2 => pen.flare(bolt, 12.0, Gloom, blast(AHEAD, 9)),
        3 | 4 => pen.flare(bolt, 10.0, Gloom, motes(9, [0.3, 0.9], 0.018, frame as u32)),
        _ => {}
    }
}
