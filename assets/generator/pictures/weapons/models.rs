//! The weapons themselves, for the hand and for the floor. Each is gripped at the origin. Guns
//! point along z, and give the place of their muzzle. `heat` is 1 at rest.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::figure::flare::Element::{Brine, Ember, Gloom, Spark, Thorn};
use crate::figure::flare::flame;
use crate::figure::paint::{
    bone, brass, burning, cracked, engraved, gem, glossy, hollow, iron, leaf, leather, marked,
    metal, mottled, self_lit, steel, walnut,
};
use crate::figure::{Pen, dice, scatter, spread, v};
use crate::material::rgb;
use crate::noise::lumps;
use crate::shapes::{stripes, turns};
use crate::skull::{EYE, old_bone, skull};

/// The blade curves towards x.
pub fn sickle(pen: &Pen) {
    pen.with(walnut()).rod(Vec3::Y * -0.08, Vec3::Y * 0.11, [0.024, 0.02]);
    pen.with(brass())
        .lathe(&[(0.0, 0.085), (0.03, 0.085), (0.022, 0.1), (0.018, 0.14), (0.0, 0.14)], 0.002);
    pen.with(brass()).ball(Vec3::Y * -0.09, 0.028);
    let (outer, inner) = (Vec2::new(0.06, 0.26), Vec2::new(0.092, 0.243));
    let from_edge = move |point: Vec3| point.xy().distance(inner) - 0.113;
    let is_rune = move |point: Vec3| {
        let offset = point.xy() - outer;
        (offset.length() - 0.126).abs() < 0.009
            && offset.x < 0.03
            && stripes(turns(offset) * 22.0 + 60.0 * (offset.length() - 0.122).abs(), 1.0) < 0.16
    };
    let blade = marked(metal(rgb(112, 126, 136)), burning(Thorn, 0.7), move |point| {
        from_edge(point) < 0.005 || is_rune(point)
    });
    pen.with(blade).shape(outer.extend(0.0), 0.16, move |point| {
        let bevel = point.z.abs()
            - (0.35 * from_edge(point))
                .min(0.055 * (0.146 - point.xy().distance(outer)).max(0.0).sqrt());
        let gap = (point.x - 0.03).min(0.22 - point.y);
        (point.xy().distance(outer) - 0.145).max(-from_edge(point)).max(0.9 * bevel).max(gap)
    });
    let briar = pen.with(mottled(rgb(48, 72, 30), rgb(96, 122, 50), Vec3::splat(90.0), 0.2));
    let stem = briar.at(Vec3::Y * 0.07).roll(17.0);
    for (point, index) in stem.helix([0.0, 0.16], 3.3, 0.03, 0.0065).into_iter().zip(0..) {
        let out = point.with_y(0.0).normalize() + 0.6 * dice(index, 1);
        if index % 9 == 4 {
            let outline = [
                (0.0, 0.0),
                (0.014, 0.014),
                (0.013, 0.032),
                (0.0, 0.058),
                (-0.013, 0.032),
                (-0.014, 0.014),
            ];
            stem.at(point).growing(out.with_z(0.0)).with(leaf()).plate(&outline, 0.005, 0.014);
        } else if index % 3 == 0 {
            stem.with(bone()).spike(point, out * 0.022, 0.005);
        }
    }
}

/// `fallen` runs from 0, with the hammer drawn back, to 1 when it has struck.
pub fn pistol(pen: &Pen, heat: f32, fallen: f32) -> Vec3 {
    let wood = pen.with(walnut());
    wood.curve([v(0.0, -0.07, -0.025), v(0.0, 0.08, -0.01), v(0.0, 0.085, 0.08)], [0.027, 0.027]);
    wood.soft(0.01).rod(v(0.0, 0.085, 0.08), v(0.0, 0.092, 0.27), [0.027, 0.018]);
    pen.with(brass()).ball(v(0.0, -0.08, -0.03), 0.034);
    pen.with(brass()).at(v(0.0, 0.04, 0.065)).roll(90.0).ring(Vec3::ZERO, 0.032, 0.005);
    let barrel = pen.at(Vec3::Y * 0.117).pitch(90.0);
    let outline = [
        (0.0, 0.035),
        (0.022, 0.04),
        (0.028, 0.06),
        (0.028, 0.11),
        (0.02, 0.12),
        (0.017, 0.35),
        (0.027, 0.38),
        (0.027, 0.39),
        (0.0, 0.38),
    ];
    barrel.with(engraved(brass(), 85.0)).lathe(&outline, 0.001);
    let glow = burning(Spark, 0.5 + 0.45 * heat);
    barrel.with(glow.clone()).rod(Vec3::Y * 0.15, Vec3::Y * 0.27, [0.026; 2]);
    barrel.with(metal(rgb(164, 104, 70))).helix([0.135, 0.285], 4.0, 0.032, 0.0048);
    for y in [0.065, 0.125, 0.295] {
        barrel.with(iron()).ring(Vec3::Y * y, 0.028, 0.006);
    }
    pen.with(steel()).spike(v(0.0, 0.135, 0.37), Vec3::Y * 0.028, 0.006);
    for half in pen.both_sides() {
        half.with(iron()).block(v(0.025, 0.088, 0.07), v(0.005, 0.016, 0.052), 0.005);
        spread(2, 0.035, 0.105).for_each(|z| half.with(brass()).ball(v(0.029, 0.088, z), 0.006));
        half.with(glow.clone()).rod(v(0.036, 0.116, 0.075), v(0.036, 0.116, 0.105), [0.009; 2]);
    }
    cock(&pen.at(v(0.0, 0.11, 0.025)).pitch(60.0 * fallen - 25.0));
    v(0.0, 0.117, 0.43)
}

fn cock(pen: &Pen) {
    let steel = pen.with(metal(rgb(130, 134, 148)));
    steel.curve([Vec3::ZERO, v(0.0, 0.03, -0.025), v(0.0, 0.05, 0.0)], [0.01, 0.007]);
    steel.block(v(0.0, 0.052, 0.008), v(0.007, 0.007, 0.014), 0.005);
    steel
        .curve([v(0.0, 0.045, -0.005), v(0.0, 0.05, -0.025), v(0.0, 0.068, -0.03)], [0.006, 0.004]);
}

pub fn scattergun(pen: &Pen, heat: f32) -> Vec3 {
    let driftwood = mottled(rgb(104, 84, 64), rgb(170, 150, 120), v(130.0, 130.0, 9.0), 0.1);
    let stock = [v(0.0, -0.06, -0.2), v(0.0, 0.0, -0.03), v(0.0, 0.025, 0.08), v(0.0, 0.03, 0.36)];
    pen.with(driftwood).limb(stock, [0.055, 0.03, 0.047, 0.038]);
    let barrel = pen.at(Vec3::Y * 0.07).pitch(90.0);
    let outline = [
        (0.0, 0.03),
        (0.03, 0.035),
        (0.042, 0.06),
        (0.038, 0.34),
        (0.046, 0.43),
        (0.066, 0.49),
        (0.1, 0.53),
        (0.09, 0.535),
        (0.04, 0.47),
        (0.0, 0.45),
    ];
    let is_slot = |point: Vec3| {
        (0.12..0.2).contains(&point.y) && stripes(turns(point.xz()) * 9.0, 1.0) < 0.17
    };
    let verdigris =
        marked(engraved(metal(rgb(52, 142, 132)), 55.0), burning(Brine, 0.6 + 0.5 * heat), is_slot);
    let is_crust =
        |point: Vec3| lumps(point * 45.0) + 0.5 * lumps(point * 130.0) > 10.3 - 20.0 * point.y;
    let salt = mottled(rgb(196, 222, 216), rgb(246, 252, 248), Vec3::splat(150.0), 0.3);
    barrel.with(marked(verdigris, salt, is_crust)).lathe(&outline, 0.002);
    for (y, radius) in [(0.07, 0.042), (0.1, 0.042), (0.22, 0.041), (0.36, 0.041), (0.532, 0.098)] {
        barrel.with(brass()).ring(Vec3::Y * y, radius, 0.007);
    }
    for rivet in barrel.all_round(10) {
        rivet.with(brass()).ball(v(0.042, 0.245, 0.0), 0.005);
    }
    for chance in scatter(9, 7) {
        let root = barrel.yaw(90.0 + 100.0 * chance.x).at(v(0.044, 0.41 + 0.025 * chance.y, 0.0));
        root.with(gem(rgb(190, 246, 232))).spike(
            Vec3::ZERO,
            v(0.026 + 0.012 * chance.z, -0.008, 0.0),
            0.009,
        );
    }
    for half in pen.both_sides() {
        half.with(brass()).block(v(0.044, 0.03, 0.11), v(0.005, 0.018, 0.06), 0.005);
    }
    pen.with(brass()).at(v(0.0, -0.035, 0.03)).roll(90.0).ring(Vec3::ZERO, 0.032, 0.006);
    cock(&pen.at(v(0.0, 0.07, 0.02)).pitch(if heat > 1.0 { 30.0 } else { -20.0 }).scaled(1.1));
    v(0.0, 0.07, 0.6)
}

/// Draws a staff that stands along y, and returns the place of its ember.
pub fn staff(pen: &Pen, heat: f32, time: f32) -> Vec3 {
    let charred = pen.stretched(v(1.0, 2.5, 1.0)).with(cracked(
        rgb(70, 54, 48),
        48.0,
        Ember,
        0.7 + 0.5 * heat,
    ));
    let shaft = [v(0.0, -0.11, 0.0), v(0.0, 0.03, 0.0), v(0.008, 0.06, 0.0), v(0.0, 0.09, 0.0)];
    charred.limb(shaft, [0.017, 0.023, 0.022, 0.028]);
    pen.with(leather()).helix([-0.09, 0.1], 9.0, 0.02, 0.008);
    let collar = [(0.0, 0.2), (0.032, 0.2), (0.029, 0.22), (0.048, 0.26), (0.0, 0.25)];
    pen.with(engraved(brass(), 70.0)).lathe(&collar, 0.003);
    let ember = Vec3::Y * 0.335;
    for bar in pen.yaw(36.0).with(iron()).all_round(5) {
        bar.curve([v(0.0, 0.25, 0.035), v(0.0, 0.32, 0.14), v(0.0, 0.44, 0.035)], [0.011, 0.004]);
        bar.spike(v(0.0, 0.32, 0.084), v(0.0, 0.022, 0.036), 0.008);
    }
    pen.with(brass()).ring(Vec3::Y * 0.3, 0.076, 0.005);
    pen.with(self_lit(cracked(rgb(255, 120, 30), 24.0, Ember, 2.2 + heat))).rock(
        ember,
        Vec3::splat(0.052),
        3,
    );
    pen.flare(ember + Vec3::Y * 0.06, 0.095 + 0.05 * heat.min(1.2), Ember, flame(time));
    ember
}

/// Draws the skull about 1 in radius.
pub fn cursed_skull(pen: &Pen, heat: f32, gape: f32, time: f32) {
    let is_crack =
        |point: Vec3| point.y > 0.5 && lumps(point * 2.6 + 0.3 * lumps(point * 9.0)).abs() < 0.04;
    let paint = marked(old_bone(), burning(Gloom, 0.3 + 0.3 * heat), is_crack);
    skull(pen, paint, gape, Some(Gloom));
    let circlet = pen.at(v(0.0, 0.5, -0.08)).pitch(-6.0).stretched(v(0.88, 1.0, 1.0));
    circlet.with(iron()).ring(Vec3::ZERO, 0.9, 0.055);
    for point in circlet.all_round(9) {
        point.with(iron()).spike(Vec3::Z * 0.9, v(0.0, 0.36, 0.06), 0.075);
    }
    circlet.with(hollow()).ball(Vec3::Z * 0.9, 0.13);
    circlet.with(gem(rgb(170, 70, 255))).egg(Vec3::Z * 0.98, v(0.1, 0.14, 0.08));
    for half in pen.both_sides() {
        half.flare(EYE + v(0.0, 0.14, 0.1), 0.1 + 0.15 * heat, Gloom, flame(time));
        half.with(glossy(rgb(52, 42, 62), 0.7))
            .curve([v(0.65, 0.5, -0.1), v(1.3, 0.6, -0.2), v(1.05, 1.3, 0.1)], [0.2, 0.02]);
    }
    pen.flare(v(0.0, 1.3, -0.2), 0.7 + 0.2 * heat, Gloom, flame(time + 0.4));
}
