//! The briar sickle: a forged hook with a ground edge, and a living stem wound round its neck.

use std::f32::consts::TAU;
use std::rc::Rc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::arm::forearm;
use super::hand::{Grasp, hand, round_handle};
use crate::figure::camera::in_view;
use crate::figure::flare::Element::Thorn;
use crate::figure::flare::{motes, slash};
use crate::figure::paint::{Finish, Paint};
use crate::figure::tooling::bevelled;
use crate::figure::{Pen, dice, spread, v};
use crate::material::rgb;
use crate::noise::{lumps, ramp};
use crate::shapes::{segment, stripes, turns};
use crate::stuffs::{
    alloy, altered, brass, chased, forged_iron, hide, incised, smouldering, walnut, wood,
};

/// The blade lies between two circles, each a centre and a radius.
const BACK: (Vec2, f32) = (Vec2::new(4.6, 21.0), 11.0);
const EDGE: (Vec2, f32) = (Vec2::new(7.0, 19.2), 9.1);

fn from_edge(point: Vec3) -> f32 {
    let nick = 0.22 * ramp(0.6, 0.95, lumps(point.with_z(0.0) * 1.5));
    point.xy().distance(EDGE.0) - EDGE.1 - nick
}

/// Returns the distance to the strokes of the nearest rune on the flat of the blade.
fn runes(point: Vec3) -> f32 {
    let offset = point.xy() - BACK.0;
    let along = turns(offset) * 40.0;
    let place = Vec2::new((along - along.round()) * 1.55, offset.length() - BACK.1 + 1.45);
    let strokes = [0, 1].map(|twig| {
        let chance = dice(along.round() as i32 * 2 + twig, 5);
        let root = Vec2::new(0.0, 0.5 * chance.x);
        segment(place, root, Vec2::new(0.45 * chance.y.signum(), 0.5 * chance.z))
    });
    let stave = segment(place, Vec2::Y * -0.55, Vec2::Y * 0.55);
    if (-12.5..1.5).contains(&along) { stave.min(strokes[0]).min(strokes[1]) } else { 9.0 }
}

fn blade_paint(heat: f32) -> Paint {
    let blackened =
        altered(forged_iron(), |_, finish| Finish { colour: 0.7 * finish.colour, ..finish });
    let flat = smouldering(blackened, Thorn, move |point| {
        (0.35 + 0.4 * heat + 0.3 * lumps(point * 0.5)) * (1.0 - runes(point) / 0.1)
    });
    let ground = alloy(rgb(214, 218, 224), rgb(128, 118, 106), 0.52);
    Rc::new(move |point| {
        if from_edge(point) > 1.25 + 0.08 * lumps(point * 2.0) {
            return flat(point);
        }
        let (finish, honed) = (ground(point), lumps(Vec3::X * turns(point.xy() - EDGE.0) * 500.0));
        Finish { colour: finish.colour * (0.9 + 0.14 * honed), ..finish }
    })
}

/// Draws the sickle along y, gripped at the origin, with its blade curving towards x.
pub fn model(pen: &Pen, heat: f32) {
    let haft = pen.pitch(-90.0);
    haft.with(walnut()).tube([-7.0, 9.0], 2.0, |point| 1.45 + 0.3 * ramp(5.0, 8.0, point.z));
    let lap = |point: Vec3| stripes(point.z / 1.2 + turns(point.xy()), 1.0);
    let thong = incised(hide(rgb(78, 58, 40)), 0.05, move |point| ramp(0.14, 0.0, lap(point)));
    haft.with(thong).tube([-6.0, 6.2], 1.8, move |point| 1.56 + 0.12 * ramp(0.0, 0.25, lap(point)));
    haft.with(brass()).egg(Vec3::Z * -7.4, v(2.1, 2.1, 1.3));
    haft.with(chased(brass(), [8.6, 10.4], 6.0, 1.0))
        .tube([8.0, 11.0], 2.0, |point| 1.9 - 0.1 * (point.z - 8.0));
    haft.with(brass()).hoop(8.0, 1.85, 0.26);
    pen.with(forged_iron()).stretched(v(1.0, 1.0, 0.55)).rod(
        Vec3::Y * 10.5,
        v(-2.0, 14.4, 0.0),
        [1.2, 1.0],
    );

    pen.with(blade_paint(heat)).shape(BACK.0.extend(0.0), BACK.1 + 0.4, |point| {
        let from_back = point.xy().distance(BACK.0) - BACK.1;
        let half = (0.2 * from_edge(point)).min(0.25) + 0.14 * ramp(-0.65, -0.4, from_back);
        let gap = (point.x - 0.8).min(18.0 - point.y);
        bevelled(from_back, 0.9 * (point.z.abs() - half), 0.08).max(-from_edge(point)).max(gap)
    });
    briar(pen);
}

fn briar(pen: &Pen) {
    let stem = |part: f32| {
        let round = Vec2::from_angle(TAU * 3.2 * part + 1.0);
        let core = v(-4.6 * ramp(0.3, 1.1, part), 6.5 + 12.5 * part, 0.0);
        core + v(round.x * 2.15, 0.0, round.y * (2.2 - 1.5 * ramp(0.3, 0.7, part)))
    };
    let bark = pen.with(wood(rgb(28, 34, 16), rgb(84, 94, 42), 0.4));
    bark.sweep(40, |part| (stem(part), 0.4 - 0.22 * part));
    for (part, index) in spread(22, 0.02, 0.98).zip(0..) {
        let bend = stem(part) - stem(part - 0.03).midpoint(stem(part + 0.03));
        let out = (bend.normalize() + 0.6 * dice(index, 1)).normalize();
        pen.with(wood(rgb(50, 22, 16), rgb(112, 62, 40), 0.55)).spike(stem(part), out * 1.35, 0.27);
        if index % 4 == 2 {
            leaf(
                &pen.at(stem(part))
                    .pointing(
                        out.with_z(0.2 * out.z) + Vec3::Y * 0.5,
                        Vec3::NEG_Z + 0.7 * dice(index, 3),
                    )
                    .scaled(0.75),
                wood(rgb(26, 40, 20), rgb(62, 86, 38), 0.5),
            );
        }
    }
}

/// Draws a leaf along z, facing y.
pub fn leaf(pen: &Pen, paint: Paint) {
    let veined = incised(paint, 0.04, |point| {
        0.6 * ramp(0.08, 0.0, point.x.abs().min(stripes(point.z - point.x.abs(), 0.6)))
    });
    pen.with(veined).shape(Vec3::Z * 2.1, 2.4, |point| {
        let toothed = 0.25 * stripes(point.z - point.x.abs(), 0.45);
        let outline = Vec2::new(point.x.abs() + 1.35, point.z - 2.1).length() - 2.4 + toothed;
        let sheet = (point.y - 0.35 * point.x.abs() + 0.05 * point.z * point.z).abs() - 0.07;
        0.8 * outline.max(sheet)
    });
}

pub fn held(pen: &Pen, frame: usize) {
    let (across, up, depth, roll, pitch) = [
        (0.66, 0.08, 58.0, 3.0, -20.0),
        (0.67, 0.27, 64.0, 12.0, -18.0),
        (0.58, 0.33, 70.0, 40.0, -20.0),
        (0.6, 0.17, 68.0, 70.0, -26.0),
        (0.58, 0.03, 62.0, 40.0, -26.0),
        (0.63, 0.05, 58.0, 13.0, -22.0),
    ][frame];
    let grip = pen.at(in_view(across, up, depth)).roll(roll).pitch(pitch).yaw(180.0);
    model(&grip.yaw(-14.0), [1.0, 2.0, 2.0, 1.6, 1.3, 1.0][frame]);
    // The wrist stays behind and below the hand as the blade comes down.
    let fist = grip.yaw(24.0 - 0.75 * roll);
    let palm = round_handle(&fist, 1.65, 0.0);
    let grasp = Grasp {
        held: &|point| point.xz().length() - 1.65,
        fan: 0.0,
        trigger: None,
        thumb: [v(0.6, 3.6, -3.6), v(2.8, 5.2, -1.2), v(2.4, 5.4, 2.2)],
        nail: v(1.0, 0.6, -0.2),
    };
    hand(&palm, &fist, &grasp);
    forearm(pen, &palm, in_view(0.76 + 0.003 * roll, -0.45, 48.0));
    match frame {
        1 => pen.flare(in_view(0.5, 0.48, 90.0), 31.0, Thorn, slash(0.27, -0.03)),
        2 => pen.flare(in_view(0.48, 0.45, 95.0), 34.0, Thorn, slash(0.22, -0.22)),
        3 => {
            let fading = slash(0.1, -0.36);
            pen.flare(in_view(0.46, 0.38, 95.0), 31.0, Thorn, move |point| 0.45 * fading(point));
            pen.flare(in_view(0.36, 0.5, 95.0), 22.0, Thorn, motes(12, [0.2, 0.9], 0.012, 1));
        }
        _ => {}
    }
}
