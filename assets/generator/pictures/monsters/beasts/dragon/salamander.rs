//! A heavy salamander, whose back has cooled to a crust with lava in its cracks and glass on top.

use std::rc::Rc;

use glam::Vec3;

use super::{bellied, crawl, gills, torch};
use crate::figure::flare::Element::{Arc, Ember};
use crate::figure::flare::fireball;
use crate::figure::paint::{Finish, Paint, blended, glossy};
use crate::figure::{Pen, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::beasts::coats::{light, luminous, shaded};
use crate::monsters::beasts::gaze::Gaze;
use crate::monsters::beasts::spine::Spine;
use crate::monsters::hides::smouldering;
use crate::monsters::young::velvet;
use crate::noise::{cells, ramp};
use crate::shapes::crystal;

fn hide() -> Paint {
    velvet(rgb(124, 44, 84), rgb(160, 66, 100), 12.0, 0.55)
}

fn crust(pose: Pose) -> Paint {
    let seam = |point: Vec3| cells(point * 9.5).1;
    let stone: Paint = Rc::new(move |point| {
        let height = ramp(0.0, 0.3, seam(point));
        let colour = rgb(30, 18, 22).lerp(rgb(68, 48, 56), height);
        Finish { colour, relief: 0.007 * height, gloss: 0.5, ..Finish::default() }
    });
    smouldering(stone, Ember, move |point| {
        (0.6 + 0.18 * pose.heat()) * pose.heat().min(1.0) * ramp(0.15, 0.0, seam(point))
    })
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.27 + 0.008 * pose.sway(0.25).abs(), 0.31, 0.25, 0.27, 0.28, 0.21, 0.15]);
    let body = pose.posture(&pen.at(Vec3::Y * height), [-3.0, -20.0, 4.0], 4.0, [0.0, 40.0, -14.0]);
    let slump = pose.pick([0.0, 0.0, 0.0, 0.1, 0.1, 0.5, 1.0]);
    let wag = 0.06 * pose.sway(0.2) + 0.06 + 0.2 * slump;
    let poll = v(0.0, 0.19 - 0.2 * slump - pose.attack(0.0, 0.04), 0.29);
    let tip = v(wag, 0.4 - 0.44 * slump + pose.attack(0.05, 0.0), -0.38 + pose.attack(0.1, 0.0));
    let course = [
        poll,
        v(0.0, 0.06 - 0.05 * slump, 0.13),
        v(0.0, 0.0, -0.08),
        v(0.1 * wag, 0.0, -0.29),
        v(0.5 * wag, 0.17 - 0.2 * slump, -0.44),
        tip,
    ];
    let spine = Spine::new(&course, &[0.125, 0.195, 0.2, 0.135, 0.085, 0.04]);
    let round = spine.clone();
    let back = blended(hide(), crust(pose), move |point| ramp(0.05, -0.08, round.place(point).1));
    spine.draw(&body.with(bellied(back, &spine, [rgb(190, 100, 40), rgb(222, 170, 84)], 20.0)));
    for (share, index) in spread(7, 0.17, 0.78).zip(0..) {
        let size = (1.25 - share) * [1.0, 0.8][index % 2] * (1.0 - 0.35 * slump);
        glass(&spine.seat(&body, share, 0.0), 0.21 * size, pose);
        for round in [-36.0, 36.0].into_iter().filter(|_| index < 4) {
            glass(&spine.seat(&body, share + 0.04, round), 0.13 * size, pose);
        }
    }
    let skin =
        pen.with(blended(hide(), crust(pose), move |at| ramp(0.2, 0.24, at.y + 0.27 - height)));
    crawl(&skin, &body, [v(0.16, 0.0, 0.16), v(0.14, -0.04, -0.2)], [0.29, 0.064], pose);
    body.with(light(rgb(255, 170, 60), pose)).ball(tip, 0.045);
    torch(pen, &body, tip, 0.24, pose);
    head(&pose.posture(&body.at(poll), [3.0, 2.0, -16.0], -6.0, [0.0, -24.0, 14.0]), pose);
    pose.bleed(&body, v(0.0, 0.2, 0.15), 0.3, Ember);
}

/// Draws a crystal that grows along y, and is still hot at its tip.
fn glass(seat: &Pen, length: f32, pose: Pose) {
    let colours = [rgb(70, 26, 70), rgb(214, 70, 80), rgb(255, 200, 110)];
    let paint = luminous(shaded(colours, 0.9, move |point| point.y / length), 0.45, pose);
    seat.at(Vec3::NEG_Y * 0.015).pitch(-14.0).with(paint).shape(
        Vec3::Y * 0.5 * length,
        0.65 * length,
        move |at| crystal(at, Vec3::Y * length, 0.22 * length),
    );
}

fn head(head: &Pen, pose: Pose) {
    let skin = blended(hide(), crust(pose), |at| {
        ramp(
            0.0,
            0.015,
            (at.y - 0.06).min(0.07 - at.z).min(0.055 - at.x.abs() - 0.7 * at.z.min(0.0)),
        )
    });
    let gaze =
        Gaze { centre: v(0.122, 0.072, 0.115), turn: 38.0, size: 0.038, slant: 0.22, iris: Arc };
    let skull = head.with(gaze.on(skin, pose));
    skull.egg(v(0.0, 0.02, 0.02), v(0.17, 0.11, 0.15));
    skull.soft(0.03).egg(v(0.0, 0.005, 0.11), v(0.15, 0.058, 0.135));
    let gape = pose.pick([5.0, 12.0, 42.0, 24.0, 28.0, 16.0, 4.0]);
    let jaw = head.at(v(0.0, -0.04, -0.02)).pitch(gape);
    let chin = blended(glossy(rgb(222, 170, 84), 0.4), light(rgb(255, 130, 40), pose), |at| {
        ramp(-0.005, 0.005, at.y)
    });
    jaw.with(chin).egg(v(0.0, -0.02, 0.115), v(0.15, 0.05, 0.14));
    let pouch = luminous(glossy(rgb(226, 166, 76), 0.4), pose.attack(0.8, 0.3), pose);
    let pouch = if pose.attack(1.0, 1.0) > 0.0 { pouch } else { glossy(rgb(222, 170, 84), 0.4) };
    jaw.with(pouch)
        .egg(v(0.0, -0.045, 0.06), v(0.12, 0.055, 0.11) * (1.0 + pose.attack(0.45, 0.0)));
    for half in skull.both_sides() {
        half.soft(0.02).ball(v(0.095, 0.07, 0.075), 0.056);
        let brow = half.with(glossy(rgb(62, 44, 52), 0.5));
        brow.horn(&[v(0.07, 0.11, 0.105), v(0.115, 0.135, 0.05), v(0.14, 0.19, -0.05)], 0.026);
        half.with(glossy(rgb(50, 14, 14), 0.0)).ball(v(0.04, 0.034, 0.212), 0.011);
        gills(&half.at(v(0.14, 0.01, -0.02)), 0.22, pose);
    }
    head.flare(v(0.0, -0.07, 0.27), pose.attack(0.0, 0.15), Ember, fireball(0.0));
}
