//! Parts that several monsters share.

use glam::Vec3;

use super::hides::weathered;
use crate::figure::paint::{Paint, hollow, mottled};
use crate::figure::{Pen, along, scatter, spread, v};
use crate::material::rgb;

/// Returns the middle joint of a limb of this length, which bends `towards` one side.
pub fn joint(from: Vec3, to: Vec3, length: f32, towards: Vec3) -> Vec3 {
    let out = (length * length - from.distance_squared(to)).max(0.0).sqrt() / 2.0;
    from.midpoint(to) + towards.reject_from(to - from).normalize_or_zero() * out
}

/// Draws a lean arm or leg, with its muscles and the knob of its middle joint.
pub fn sinews(pen: &Pen, [root, middle, end]: [Vec3; 3], girth: f32) {
    let back = (2.0 * middle - root - end + Vec3::NEG_Z * 0.01).normalize() * girth;
    let out = Vec3::X * girth;
    let flesh = pen.soft(0.22 * girth);
    flesh.limb([root, middle, end], [0.7 * girth, 0.48 * girth, 0.36 * girth]);
    flesh.muscle(root.lerp(middle, -0.25), root.lerp(middle, 0.52) + 0.35 * out, girth);
    flesh.muscle(root.lerp(middle, 0.2) - 0.4 * back, middle - 0.3 * back, 0.7 * girth);
    flesh.muscle(root + 0.5 * back, middle + 0.2 * back, 0.66 * girth);
    flesh.muscle(middle.lerp(end, -0.1) + 0.3 * out, middle.lerp(end, 0.7), 0.66 * girth);
    flesh.muscle(middle - 0.3 * out, middle.lerp(end, 0.85), 0.55 * girth);
    flesh.ball(middle + 0.3 * back, 0.36 * girth);
}

/// Draws a hand about 0.12 long. It points along y, and closes towards z as `grip` goes to 1.
pub fn talons(pen: &Pen, claw: &Paint, grip: f32, girth: f32) {
    let finger = |root: Pen, length: f32| {
        let mut bone = root.pitch(8.0 + 45.0 * grip);
        for share in [1.0, 0.8] {
            let end = Vec3::Y * length * share;
            bone.ball(Vec3::ZERO, 1.3 * girth * share);
            bone.rod(Vec3::ZERO, end, [girth * share, 0.8 * girth * share]);
            bone = bone.at(end).pitch(18.0 + 55.0 * grip);
        }
        bone.with(claw.clone()).spike(Vec3::ZERO, v(0.0, 1.1 * length, 0.004), 0.9 * girth);
    };
    for place in spread(4, -1.0, 1.0) {
        let knuckle = v(0.02 * place, 0.044 - 0.006 * place * place, 0.0);
        pen.soft(0.006).rod(Vec3::X * 0.005 * place, knuckle, [1.5 * girth, 1.1 * girth]);
        finger(pen.at(knuckle).roll(-24.0 * place * (1.0 - grip)), 0.032 - 0.005 * place * place);
    }
    finger(pen.at(v(-0.014, 0.012, 0.006)).roll(55.0), 0.024);
}

pub fn enamel() -> Paint {
    mottled(rgb(150, 126, 84), rgb(216, 204, 168), Vec3::splat(50.0), 0.6)
}

/// Draws an uneven row of teeth along a gum. Each reaches about as far as `tooth`.
pub fn fangs(pen: &Pen, gum: &[Vec3], count: u32, tooth: Vec3, radius: f32) {
    for (share, chance) in spread(count, 0.0, 1.0).zip(scatter(count as i32, count)) {
        let tooth = tooth * (1.0 + 0.35 * chance.y) + chance * 0.16 * tooth.length();
        pen.spike(along(gum, share), tooth, radius * (1.0 + 0.15 * chance.y));
    }
}

/// Draws strands that twist round a course, as the roots of a tree do.
pub fn braid(pen: &Pen, course: &[Vec3], radii: &[f32], count: u32, twist: f32) {
    pen.strand(course, &radii.iter().map(|radius| 0.72 * radius).collect::<Vec<_>>());
    for (index, chance) in scatter(count as i32, count).enumerate() {
        let mut across = Vec3::X;
        let wind = |share: f32| {
            let ahead =
                along(course, (share + 0.1).min(1.0)) - along(course, (share - 0.1).max(0.0));
            let ahead = ahead.normalize();
            across = across.reject_from(ahead).normalize_or(Vec3::Z);
            let turns = (index as f32 + 0.25 * chance.x) / count as f32 + twist * share;
            let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
            let out = across * cos + ahead.cross(across) * sin;
            along(course, share) + out * 0.68 * along(radii, share)
        };
        let points: Vec<Vec3> = spread(7, 0.0, 1.0).map(wind).collect();
        let girth = (1.9 + 0.4 * chance.y) / count.max(4) as f32;
        pen.strand(&points, &radii.iter().map(|radius| girth * radius).collect::<Vec<_>>());
    }
}

/// Draws a chain along a course, with links of this length.
pub fn chain(pen: &Pen, course: &[Vec3], link: f32) {
    let length: f32 = course.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let count = (length / (0.72 * link)).max(2.0) as u32;
    let points: Vec<Vec3> = spread(count + 1, 0.0, 1.0).map(|share| along(course, share)).collect();
    for (index, pair) in points.windows(2).enumerate() {
        let place = pen.at(pair[0].midpoint(pair[1])).growing(pair[1] - pair[0]);
        place.yaw(90.0 * index as f32 + 20.0).shape(Vec3::ZERO, 0.6 * link, move |point| {
            let out = point.with_y((point.y.abs() - 0.2 * link).max(0.0)).with_z(0.0).length();
            (out - 0.24 * link).hypot(point.z) - 0.1 * link
        });
    }
}

/// Draws a crust of barnacles that grow along y, within `reach` of the origin.
pub fn barnacles(pen: &Pen, count: i32, reach: f32, seed: u32) {
    let shell = pen.with(weathered(rgb(168, 164, 142), 2.0));
    for chance in scatter(count, seed) {
        let size = 0.014 + 0.005 * chance.y;
        let out = chance.with_y(0.0) * reach;
        let top = out + out * 0.2 + Vec3::Y * (size - 4.0 * out.length_squared());
        shell.rod(out - Vec3::Y * size, top, [1.2 * size, 0.66 * size]);
        shell.with(hollow()).carving().ball(top + Vec3::Y * 0.55 * size, 0.52 * size);
    }
}

/// Draws the left half of a rib cage, whose spine runs down from the origin for about 0.15.
pub fn ribs(half: &Pen, width: f32, girth: f32) {
    for share in spread(6, 0.0, 1.0) {
        let (y, out) = (-0.12 * share, width * along(&[0.55, 0.95, 1.0, 0.86], share));
        let gap = 0.006 + 0.5 * width * ((share - 0.5) * 2.0).max(0.0);
        let course = [
            v(0.0, y, 0.0),
            v(0.85 * out, y - 0.005, 0.2 * out),
            v(0.95 * out, y - 0.03, 0.95 * out),
            v(gap, y - 0.022 - 0.5 * gap, 1.5 * out - 0.3 * gap),
        ];
        half.strand(&course, &[girth, girth, 0.8 * girth]);
    }
    half.strand(&[v(0.0, -0.01, 0.8 * width), v(0.0, -0.09, 1.5 * width)], &[1.5 * girth, girth]);
}

/// The middle of the left eye of a [`grinning_skull`].
pub const SOCKET: Vec3 = v(0.33, -0.02, 0.6);

/// Draws a gaunt skull about 1 in radius, with its jaw open by `gape` degrees.
pub fn grinning_skull(pen: &Pen, colour: Vec3, gape: f32, tooth: f32) {
    let bone = pen.with(weathered(colour, 0.07));
    bone.egg(v(0.0, 0.3, -0.08), v(0.74, 0.72, 0.92));
    bone.soft(0.15).egg(v(0.0, -0.36, 0.46), v(0.4, 0.38, 0.42));
    for half in bone.both_sides() {
        half.denting(0.15).egg(v(0.88, 0.08, 0.25), v(0.24, 0.3, 0.34));
        let cheek = [v(0.26, -0.3, 0.68), v(0.6, -0.28, 0.52), v(0.68, -0.18, -0.05)];
        half.soft(0.1).strand(&cheek, &[0.1, 0.14, 0.06]);
        let socket = half.at(v(0.34, -0.02, 0.74)).roll(20.0);
        socket.denting(0.08).egg(Vec3::ZERO, v(0.27, 0.22, 0.3));
        socket.with(hollow()).carving().egg(Vec3::NEG_Z * 0.14, v(0.25, 0.2, 0.27));
        let brow =
            [v(0.07, 0.06, 0.8), v(0.36, 0.22, 0.76), v(0.62, 0.2, 0.52), v(0.63, -0.2, 0.5)];
        half.soft(0.08).strand(&brow, &[0.09, 0.11, 0.08, 0.06]);
        half.with(hollow()).carving().rod(v(0.07, -0.38, 0.82), v(0.0, -0.17, 0.8), [0.095, 0.04]);
    }
    pen.with(hollow()).egg(v(0.0, -0.7, 0.2), v(0.36, 0.34, 0.34));
    let jaw = bone.at(v(0.0, -0.3, 0.0)).pitch(gape);
    for half in jaw.both_sides() {
        let joints =
            [v(0.56, 0.05, 0.0), v(0.5, -0.52, 0.14), v(0.22, -0.74, 0.62), v(0.05, -0.78, 0.72)];
        half.soft(0.04).limb(joints, [0.07, 0.1, 0.11, 0.13]);
    }
    for (angle, chance) in spread(10, -82.0, 82.0).zip(scatter(10, 5)) {
        let length = tooth * (1.0 + 0.3 * chance.x);
        let radii = [0.058, (0.085 - 0.25 * tooth).max(0.008)];
        let upper = pen.with(enamel()).at(v(0.0, -0.6, 0.48)).yaw(angle);
        upper.rod(Vec3::Z * 0.3, v(0.02 * chance.y, -length, 0.32), radii);
        if chance.z > -0.6 {
            let lower = jaw.with(enamel()).at(v(0.0, -0.64, 0.45)).yaw(angle);
            lower.rod(Vec3::Z * 0.29, v(0.02 * chance.z, 0.8 * length, 0.3), radii);
        }
    }
}
