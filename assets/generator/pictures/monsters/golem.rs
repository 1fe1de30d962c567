//! A hulk of basalt, held together by lava.

use glam::Vec3;

use super::Pose;
use crate::figure::flare::{Element::Ember, fireball, motes, star};
use crate::figure::paint::{burning, cracked, glossy};
use crate::figure::{Pen, SIDES, dice, spread, v};
use crate::material::rgb;

/// Draws the boulders, which drop into a heap as it dies.
struct Boulders<'a> {
    floor: &'a Pen,
    pose: Pose,
}

impl Boulders<'_> {
    /// Draws a boulder wherever it has fallen to, and returns a pen that is there.
    fn add(&self, pen: &Pen, centre: Vec3, half: Vec3, seed: u32) -> Pen {
        let fallen = self.pose.pick([0.0, 0.0, 0.0, 0.0, 0.1, 0.55, 1.0]);
        let stood = self.floor.locate(pen, centre);
        let chance = dice((stood.x * 40.0) as i32, seed);
        let heaped = v(stood.x * 0.9, half.min_element() * 0.9, stood.z * 0.5 + 0.22 * chance.z);
        let rock = pen
            .at(pen.locate(self.floor, stood.lerp(heaped, fallen)))
            .roll(70.0 * fallen * chance.x)
            .pitch(50.0 * fallen * chance.y)
            .with(cracked(rgb(98, 90, 96), 6.5, Ember, 1.25 * self.pose.heat()));
        let centred = rock.at(-chance);
        // Moving the pen off the boulder gives each its own cracks.
        centred.rock(chance, half, seed);
        rock
    }

    fn joint(&self, pen: &Pen, from: Vec3, to: Vec3, radius: f32) {
        if self.pose.pick([true, true, true, true, true, false, false]) {
            pen.with(burning(Ember, 0.3 + 0.25 * self.pose.heat())).rod(from, to, [radius; 2]);
        }
    }
}

pub fn draw(pen: &Pen, pose: Pose) {
    let boulders = Boulders { floor: pen, pose };
    let body = pen
        .at(v(0.0, pose.pick([0.35, 0.35, 0.28, 0.34, 0.33, 0.33, 0.33]), -0.04))
        .pitch(pose.pick([8.0, -10.0, 38.0, -14.0, -16.0, 10.0, 10.0]))
        .roll(pose.pick([4.0 * pose.sway(0.25), 0.0, 0.0, 7.0, -7.0, 0.0, 0.0]))
        .yaw(7.0 * pose.sway(0.0));
    boulders.add(&body, v(0.0, 0.02, 0.0), v(0.15, 0.1, 0.12), 1);
    boulders.joint(&body, Vec3::Y * 0.08, Vec3::Y * 0.15, 0.095);
    let chest = boulders.add(&body, v(0.0, 0.28, 0.0), v(0.22, 0.17, 0.15), 2);
    chest.with(pose.glow(Ember)).carving().rock(v(0.0, -0.03, 0.16), v(0.055, 0.065, 0.06), 9);
    let hump = boulders.add(&body, v(0.0, 0.39, -0.08), v(0.15, 0.11, 0.1), 3);
    let obsidian = glossy(rgb(44, 36, 52), 1.0);
    for x in spread(3, -0.09, 0.09) {
        hump.with(obsidian.clone()).spike(v(x, 0.05, -0.03), v(0.6 * x, 0.14, -0.08), 0.04);
    }
    let head = boulders.add(&body, v(0.0, 0.5, 0.1), v(0.095, 0.09, 0.07), 4);
    let head = head.scaled(1.25).pitch(pose.pick([-6.0, 0.0, -25.0, 0.0, 0.0, 0.0, 0.0]));
    let plain = head.with(cracked(rgb(124, 116, 120), 2.0, Ember, 0.0));
    plain.block(v(0.0, 0.0, 0.03), v(0.075, 0.06, 0.055), 0.02);
    plain.rock(v(0.0, -0.06 - 0.008 * pose.heat(), 0.05), v(0.075, 0.026, 0.06), 12);
    head.with(pose.glow(Ember)).block(v(0.0, -0.038, 0.07), v(0.048, 0.012, 0.02), 0.005);

    for side in SIDES {
        let brow = plain.side(side).at(v(0.04, 0.012, 0.078)).roll(16.0);
        brow.block(v(0.005, 0.028, 0.0), v(0.048, 0.015, 0.028), 0.008);
        brow.with(pose.glow(Ember)).block(Vec3::ZERO, v(0.024, 0.013, 0.014), 0.008);

        let half = body.side(side);
        let shoulder = v(0.27, 0.38, 0.0);
        let pauldron = boulders.add(&half, shoulder, v(0.115, 0.105, 0.115), 5);
        pauldron.with(obsidian.clone()).spike(v(0.02, 0.06, 0.0), v(0.05, 0.12, 0.0), 0.04);
        let (hung, wide) = (v(0.35, -0.06, 0.09) + pose.step(-side, 0.1, 0.0), v(0.38, 0.05, 0.12));
        let (raised, slammed) = (v(0.21, 0.56, 0.08), v(0.15, 0.03, 0.37));
        let fist = pose.pick([hung, raised, slammed, v(0.3, 0.15, 0.24), wide, hung, hung]);
        let elbow = shoulder.midpoint(fist)
            + v(pose.pick([0.05, 0.14, 0.09, 0.08, 0.05, 0.05, 0.05]), 0.02, -0.03);
        limb(&boulders, &half, [shoulder, elbow, fist], [0.07, 0.09], 6);
        let hand =
            boulders.add(&half.at(fist).growing(fist - elbow), Vec3::ZERO, v(0.1, 0.09, 0.1), 8);
        spread(3, -0.055, 0.055).for_each(|z| hand.rock(v(0.03, 0.075, z), Vec3::splat(0.036), 13));
        let fire = pose.pick([0.0, 0.19, 0.0, 0.0, 0.0, 0.0, 0.0]);
        half.flare(fist, fire, Ember, fireball(0.3 * side));

        let foot = half.locate(pen, v(0.15 * side, 0.055, 0.0) + pose.step(side, 0.1, 0.07));
        let hip = v(0.1, 0.0, 0.0);
        limb(
            &boulders,
            &half,
            [hip, hip.midpoint(foot) + v(0.03, 0.0, 0.04), foot],
            [0.075, 0.08],
            10,
        );
        let sole = pen.side(side);
        boulders.add(&sole, sole.locate(&half, foot) + Vec3::Z * 0.025, v(0.095, 0.055, 0.12), 14);
    }
    pen.flare(
        v(0.0, 0.2, 0.38),
        pose.pick([0.0, 0.0, 0.24, 0.0, 0.0, 0.0, 0.0]),
        Ember,
        star(11, 3),
    );
    let cinders = pose.pick([0.0, 0.0, 0.4, 0.4, 0.45, 0.42, 0.0]);
    pen.flare(v(0.0, 0.42, 0.1), cinders, Ember, motes(16, [0.6, 0.95], 0.03, pose.seed()));
}

fn limb(boulders: &Boulders, half: &Pen, joints: [Vec3; 3], widths: [f32; 2], seed: u32) {
    for (index, width) in widths.into_iter().enumerate() {
        let (from, to) = (joints[index], joints[index + 1]);
        boulders.joint(half, from, to, width * 0.55);
        let size = v(width, (from.distance(to) * 0.52).max(0.07), width);
        boulders.add(
            &half.at(from.midpoint(to)).growing(to - from),
            Vec3::ZERO,
            size,
            seed + index as u32,
        );
    }
}
