//! Traps: at rest, giving warning, and two frames of striking. A tile is 25 across.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::catalogue::Catalogue;
use crate::figure::camera::Framing;
use crate::figure::flare::Element::Ember;
use crate::figure::flare::{blast, flame, halo, motes};
use crate::figure::grain::blotches;
use crate::figure::paint::{Finish, burning, hollow, marked, self_lit};
use crate::figure::tooling::{oval, scooped};
use crate::figure::{Pen, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;
use crate::shapes::{blend, rod, stripes};
use crate::stuffs::{
    altered, bone, brass, coal, forged_iron, incised, scrolls, smouldering, steel, stone,
};

pub fn add(catalogue: &mut Catalogue) {
    for (name, draw) in [("spikes", spikes as fn(&Pen, usize)), ("vent", vent), ("sentry", sentry)]
    {
        let draw = move |pen: &Pen, frame: u32| draw(&pen.in_studio().scaled(0.04), frame as usize);
        catalogue
            .figure(&format!("trap-{name}"), [4, 1], 256, Framing::Fixed, draw)
            .quality
            .relief_halvings = 2;
    }
}

/// Draws a plate that is round, to look right from every side, and returns a pen on top of it.
fn floor_plate(pen: &Pen) -> Pen {
    let pen = pen.stretched(v(1.0, 1.0, 0.66));
    let plate = [(0.0, 0.0), (10.5, 0.0), (10.1, 0.4), (0.0, 0.4)];
    pen.with(forged_iron()).lathe(&plate, 0.08);
    pen.with(self_lit(brass())).ring(Vec3::Y * 0.4, 9.7, 0.36);
    for clamp in pen.all_round(14) {
        clamp.with(forged_iron()).block(v(9.8, 0.4, 0.0), v(0.7, 0.42, 0.55), 0.15);
        clamp.with(steel()).ball(v(9.9, 0.8, 0.0), 0.24);
    }
    pen.at(Vec3::Y * 0.45)
}

/// Returns pens at the middle of a plate and in two rings round it.
fn outlets(pen: &Pen) -> Vec<Pen> {
    let ring = |count: u32, radius: f32| {
        pen.yaw(11.0).all_round(count).into_iter().map(move |pen| pen.at(Vec3::X * radius))
    };
    ring(1, 0.0).chain(ring(6, 4.0)).chain(ring(11, 7.5)).collect()
}

fn spikes(pen: &Pen, frame: usize) {
    let pen = &floor_plate(pen);
    let height = [0.6, 1.2, 2.45, 2.15][frame];
    for (hole, chance) in outlets(pen).iter().zip(scatter(18, 1)) {
        let bloodied = altered(self_lit(steel()), move |point, finish| {
            let blood = ramp(0.0, 0.2, blotches(point + 9.0 * chance) + 0.5 * point.y - 0.25);
            let colour =
                finish.colour.lerp(rgb(110, 14, 12), blood * ramp(-0.1, -0.4, point.y - 1.0));
            Finish { colour, is_metal: false, ..finish }
        });
        let tip =
            smouldering(bloodied, Ember, move |point| if frame == 1 { point.y } else { -1.0 });
        let pit = if frame == 0 { hollow() } else { burning(Ember, 0.6) };
        hole.with(pit).egg(Vec3::ZERO, v(0.9, 0.1, 0.9));
        hole.with(steel()).ring(Vec3::ZERO, 0.95, 0.12);
        // A spike slides up through its hole, so its tip is the origin of its paint.
        let blade = hole.at(Vec3::Y * (height * (0.94 + 0.06 * chance.x) - 1.0)).with(tip);
        blade.shape(Vec3::Y * (1.0 - height / 2.0), 0.8 + height / 2.0, move |point| {
            let side = point.x.abs() + point.z.abs() - 0.28 * (1.0 - point.y);
            (0.68 * side).max(1.0 - height - point.y)
        });
    }
}

fn vent(pen: &Pen, frame: usize) {
    let pen = &floor_plate(pen);
    pen.with(coal([0.35, 0.9, 1.3, 1.3][frame])).egg(Vec3::ZERO, v(9.2, 0.2, 9.2));
    for x in spread(9, -7.6, 7.6) {
        let half = (90.0 - x * x).sqrt();
        pen.with(forged_iron()).block(v(x, 0.2, 0.0), v(0.3, 0.16, half), 0.12);
    }
    for (outlet, chance) in outlets(pen).iter().zip(scatter(18, frame as u32)) {
        let size = [0.0, 0.9, 2.3, 2.15][frame] * (1.0 + 0.15 * chance.x);
        outlet.flare(Vec3::Y * 0.62 * size, size, Ember, flame(chance.y));
    }
    if frame > 0 {
        for x in [-5.0, 0.0, 5.0] {
            let specks = motes(4, [0.3, 0.9], 0.035, (x + 9.0) as u32 + frame as u32);
            pen.flare(v(x, 2.2, 0.0), 2.0, Ember, specks);
        }
    }
}

/// The distance to a gargoyle's head, whose mouth is open by `gape`.
fn gargoyle(point: Vec3, gape: f32) -> f32 {
    let half = point.with_x(point.x.abs());
    let mut whole = oval(half, Vec3::ZERO, v(2.6, 2.6, 2.6));
    let features = [
        (v(0.3, 0.7, 2.4), v(2.1, 1.6, 1.6), [0.5, 0.55]),
        (v(0.0, 0.5, 2.3), v(0.0, -0.3, 3.2), [0.45, 0.55]),
        (v(0.5, -0.5, 3.1), v(1.5, -1.1, 2.3), [0.45, 0.55]),
        (v(2.1, -0.3, 1.4), v(1.7, -2.0, 1.6), [0.7, 0.5]),
        (v(1.6, -1.9, 1.4), v(0.4, -2.0 - gape, 2.6), [0.6, 0.55]),
        (v(0.0, -2.3 - gape, 2.5), v(0.0, -3.4 - gape, 2.5), [0.55, 0.1]),
        (v(2.3, 0.2, 0.2), v(4.0, 1.1, -0.2), [0.65, 0.08]),
    ];
    for (from, to, radii) in features {
        whole = blend(whole, rod(half, from, to, radii), 0.4);
    }
    let mouth = oval(half, v(0.0, -1.2 - 0.5 * gape, 2.8), v(1.3, 0.2 + 0.55 * gape, 1.8));
    let eye = oval(half - Vec3::Y * 0.35 * half.x, v(1.2, -0.05, 2.5), v(0.75, 0.4, 0.7));
    scooped(whole, mouth.min(eye), 0.2)
}

fn sentry(pen: &Pen, frame: usize) {
    let heat = [0.5, 1.1, 1.3, 0.8][frame];
    let granite = || stone(rgb(122, 122, 120));
    let post = pen.with(granite());
    post.block(Vec3::ZERO, v(3.8, 0.9, 3.2), 0.25);
    post.block(Vec3::Y * 1.3, v(3.0, 0.5, 2.7), 0.4);
    let panelled = incised(granite(), 0.2, |point| {
        0.6 * ramp(0.2, 0.05, (point.x.abs().max((point.y - 5.2).abs() - 1.4) - 1.55).abs())
    });
    let chevrons = smouldering(panelled, Ember, move |point| {
        let line = stripes(point.y - 0.8 * point.x.abs() - 0.1, 1.6).max(point.x.abs() - 0.9);
        heat * (1.0 - 4.5 * line.max((point.y - 5.3).abs() - 2.2))
    });
    pen.with(chevrons).block(Vec3::Y * 5.0, v(2.15, 4.2, 2.1), 0.3);
    let frieze = incised(granite(), 0.1, |point| 0.6 * scrolls(point.xy() / 1.2 + 0.75));
    pen.with(frieze).block(Vec3::Y * 9.3, v(3.1, 0.6, 2.7), 0.2);
    post.egg(Vec3::Y * 10.4, v(2.9, 2.0, 2.0));

    let gape = [0.5, 1.0, 1.4, 1.1][frame];
    let head = pen.at(v(0.0, 13.4, 0.6)).pitch([-6.0, -12.0, -4.0, -8.0][frame]);
    let is_throat =
        |point: Vec3| point.xz().length() < 1.9 && (-2.4..-0.9).contains(&point.y) && point.z > 0.0;
    let face = marked(granite(), burning(Ember, 0.5 * heat), is_throat);
    head.with(face).shape(Vec3::NEG_Y * 0.5, 4.9, move |point| gargoyle(point, gape));
    for (half, body) in head.both_sides().into_iter().zip(post.both_sides()) {
        half.at(v(1.2, 0.35, 2.0))
            .roll(20.0)
            .with(burning(Ember, heat + 0.2))
            .egg(Vec3::ZERO, v(0.6, 0.3, 0.3));
        let ridged = incised(stone(rgb(84, 80, 78)), 0.12, |point| {
            0.5 * ramp(0.15, 0.0, stripes(point.y + 0.5 * point.x, 0.6))
        });
        half.with(ridged)
            .curve([v(1.4, 2.0, 0.4), v(4.2, 3.2, 0.0), v(2.6, 5.6, 0.4)], [0.8, 0.08]);
        half.with(bone()).spike(v(0.85, -0.95, 2.9), Vec3::NEG_Y * 1.1, 0.26);
        half.with(bone()).spike(v(0.4, -1.5 - gape, 2.8), Vec3::Y * 0.55, 0.18);
        wing(&body.at(v(2.0, 10.6, -1.0)));
        for x in spread(3, 1.7, 2.7) {
            body.curve([v(2.2, 10.6, 1.4), v(x, 10.6, 3.2), v(x, 9.1, 2.85)], [0.42, 0.12]);
        }
    }
    let mouth = v(0.0, -1.2 - 0.5 * gape, 4.4);
    head.flare(mouth, [0.0, 2.0, 3.0, 2.2][frame], Ember, halo(0.7));
    head.flare(mouth, [0.0, 0.0, 4.2, 1.8][frame], Ember, blast(Vec2::NEG_Y, 3));
}

fn wing(pen: &Pen) {
    let wrist = v(3.0, 5.0, 0.0);
    let web = [
        (0.0, 0.0),
        (3.0, 5.0),
        (5.4, 1.8),
        (4.4, 1.7),
        (4.3, -0.6),
        (3.2, 0.4),
        (2.2, -1.2),
        (1.4, 0.0),
    ];
    pen.plate(&web, 0.16, 0.2);
    pen.limb([Vec3::ZERO, wrist, wrist + v(0.1, 1.0, 0.0)], [0.55, 0.38, 0.05]);
    for (x, y) in [web[2], web[4], web[6]] {
        let tip = v(x, y, 0.1);
        pen.curve([wrist, wrist.midpoint(tip) + v(0.5, 0.3, 0.2), tip], [0.3, 0.1]);
    }
}
