//! The weapons as the player holds them: at rest, and then five frames of one shot.

pub mod models;

use glam::Vec3;

use crate::catalogue::Catalogue;
use crate::figure::camera::{Framing, in_view};
use crate::figure::flare::Element::{Brine, Ember, Gloom, Spark, Thorn};
use crate::figure::flare::{cloud, fireball, lightning, motes, slash, star, whirl};
use crate::figure::paint::{Paint, brass, iron, leather, mottled};
use crate::figure::{Pen, spread, v};
use crate::material::rgb;

type View = fn(&Pen, usize);

pub fn add(catalogue: &mut Catalogue) {
    let views: [(&str, View); 5] = [
        ("sickle", sickle),
        ("pistol", pistol),
        ("scattergun", scattergun),
        ("staff", staff),
        ("skull", skull),
    ];
    for (name, view) in views {
        let draw = move |pen: &Pen, frame: u32| view(pen, frame as usize);
        catalogue.figure(&format!("weapon-{name}"), [6, 1], 640, Framing::Held, draw);
    }
}

/// How far each frame has recoiled, and how hot the weapon is.
const KICK: [f32; 6] = [0.0, 0.35, 1.0, 0.8, 0.4, 0.12];
const HEAT: [f32; 6] = [1.0, 2.0, 1.6, 0.4, 0.6, 0.85];

fn sickle(pen: &Pen, frame: usize) {
    let (across, up, roll, pitch) = [
        (0.72, 0.1, 2.0, -22.0),
        (0.66, 0.26, 12.0, -32.0),
        (0.47, 0.27, 48.0, -42.0),
        (0.44, 0.12, 72.0, -40.0),
        (0.54, 0.03, 40.0, -30.0),
        (0.67, 0.07, 12.0, -24.0),
    ][frame];
    let grip = pen.at(in_view(across, up, 0.85)).roll(roll).pitch(pitch).yaw(180.0);
    models::sickle(&grip.yaw(-18.0));
    fist(&grip);
    let wrist = pen.locate(&grip, WRIST);
    forearm(pen, wrist, in_view(0.5 * across + 0.42, -0.3, 0.7));
    match frame {
        1 => pen.flare(in_view(0.52, 0.44, 1.2), 0.39, Thorn, slash(0.27, -0.03)),
        2 => pen.flare(in_view(0.5, 0.36, 1.2), 0.41, Thorn, slash(0.2, -0.24)),
        3 => pen.flare(in_view(0.4, 0.36, 1.2), 0.3, Thorn, motes(12, [0.3, 0.95], 0.02, 1)),
        _ => {}
    }
}

fn pistol(pen: &Pen, frame: usize) {
    let kick = KICK[frame];
    let grip = in_view(0.7, 0.11, 0.68 - 0.06 * kick);
    let gun = pen.at(grip).facing(v(-0.24, 0.12 + 0.22 * kick, -1.0)).roll(3.0 + 6.0 * kick);
    let muzzle = models::pistol(&gun, HEAT[frame], [0.0, 1.0, 1.0, 1.0, 0.6, 0.2][frame]);
    let hand = gun.pitch(18.0);
    fist(&hand);
    forearm(pen, pen.locate(&hand, WRIST), in_view(0.85, -0.4, 0.5));
    let (flash, arcs) =
        [(0.0, 0.0), (0.17, 0.25), (0.09, 0.19), (0.0, 0.08), (0.0, 0.0), (0.0, 0.0)][frame];
    gun.flare(muzzle, flash, Spark, star(9, frame as u32));
    gun.flare(muzzle, arcs, Spark, lightning(7, 0.15, 0.022, frame as u32));
}

fn scattergun(pen: &Pen, frame: usize) {
    let kick = KICK[frame];
    let grip = in_view(0.73, -0.1 - 0.09 * kick, 0.64 - 0.09 * kick);
    let gun = pen.at(grip).facing(v(-0.18, 0.17 + 0.13 * kick, -1.0)).roll(4.0 + 8.0 * kick);
    let muzzle = models::scattergun(&gun, HEAT[frame]);
    // The left hand cradles the barrel.
    let hand = gun.at(v(0.0, 0.02, 0.27));
    cradle(&hand, 0.062);
    forearm(pen, pen.locate(&hand, v(0.05, -0.07, -0.05)), in_view(0.25, -0.35, 0.62));
    match frame {
        1 => gun.flare(muzzle, 0.33, Brine, |point| {
            1.5 * star(13, 4)(point).max(cloud(0.0, 1)(point * 1.3))
        }),
        2 => gun.flare(muzzle, 0.28, Brine, cloud(0.25, 2)),
        3 => gun.flare(muzzle, 0.26, Brine, cloud(0.85, 2)),
        _ => {}
    }
    let salt = [0.0, 0.33, 0.31, 0.0, 0.0, 0.0][frame];
    gun.flare(muzzle, salt, Brine, motes(30, [0.65, 0.95], 0.018, frame as u32));
}

fn staff(pen: &Pen, frame: usize) {
    let thrust = [0.0, 0.8, 1.0, 0.3, -0.25, -0.1][frame];
    let grip = in_view(0.74 - 0.05 * thrust, 0.02 + 0.07 * thrust, 0.8 + 0.06 * thrust);
    let staff = pen.at(grip).roll(13.0).pitch(-38.0 - 10.0 * thrust).yaw(180.0);
    let ember = models::staff(&staff, HEAT[frame], frame as f32 / 6.0);
    fist(&staff);
    forearm(pen, pen.locate(&staff, WRIST), in_view(0.9, -0.4, 0.6));
    let ahead = pen.locate(&staff, ember) + v(-0.01, 0.03, -0.1);
    match frame {
        1 => pen.flare(ahead, 0.31, Ember, fireball(0.0)),
        2 => pen.flare(ahead + Vec3::Y * 0.03, 0.27, Ember, cloud(0.35, 5)),
        3 => pen.flare(ahead, 0.22, Ember, motes(16, [0.4, 0.95], 0.02, 2)),
        _ => {}
    }
}

fn skull(pen: &Pen, frame: usize) {
    let kick = KICK[frame];
    let palm = pen.at(in_view(0.62 + 0.015 * kick, 0.31 - 0.02 * kick, 0.85 - 0.04 * kick));
    let head = palm.pitch(-12.0 - 8.0 * kick).yaw(-38.0 - 14.0 * kick).scaled(0.105);
    models::cursed_skull(&head, HEAT[frame], 4.0 + 24.0 * kick, frame as f32 / 6.0);
    let hand = palm.at(v(0.012, -0.035, 0.0)).pitch(8.0).yaw(140.0).scaled(1.1);
    cradle(&hand, 0.08);
    forearm(pen, pen.locate(&hand, v(0.0, -0.09, -0.055)), in_view(0.85, -0.4, 0.7));
    let bolt = in_view(0.47, 0.64, 1.1);
    match frame {
        1 => pen.flare(bolt, 0.24, Gloom, star(7, 3)),
        2 => pen.flare(bolt, 0.2, Gloom, whirl(3.0, 0.0)),
        _ => {}
    }
    let arcs = [0.0, 0.28, 0.23, 0.0, 0.0, 0.0][frame];
    pen.flare(bolt, arcs, Gloom, lightning(7, 0.2, 0.025, frame as u32));
}

fn glove() -> Paint {
    mottled(rgb(78, 54, 42), rgb(94, 66, 50), Vec3::splat(170.0), 0.3)
}

/// Where a fist meets its arm.
const WRIST: Vec3 = v(-0.035, -0.03, -0.085);

/// A right hand, closed round the y axis.
fn fist(pen: &Pen) {
    let hand = pen.with(glove());
    hand.egg(v(-0.036, -0.004, -0.02), v(0.03, 0.06, 0.056));
    hand.soft(0.02).rod(v(-0.03, -0.01, -0.04), WRIST, [0.038, 0.035]);
    for y in spread(4, -0.045, 0.039) {
        let joints = [
            v(-0.044, y, 0.02),
            v(-0.008, y, 0.046),
            v(0.034, y - 0.003, 0.026),
            v(0.037, y - 0.006, -0.008),
        ];
        hand.limb(joints, [0.018, 0.017, 0.0155, 0.014]);
        hand.with(leather()).rod(v(-0.058, y, 0.0), v(-0.057, 0.5 * y - 0.012, -0.055), [0.006; 2]);
        pen.with(brass()).ball(v(-0.059, y, 0.004), 0.008);
    }
    let thumb = [
        v(-0.015, 0.005, -0.055),
        v(0.018, 0.04, -0.042),
        v(0.038, 0.056, -0.01),
        v(0.036, 0.056, 0.022),
    ];
    hand.soft(0.006).limb(thumb, [0.03, 0.021, 0.017, 0.014]);
    armour(pen, thumb);
}

/// Overlapping plates along the back of a thumb.
fn armour(pen: &Pen, joints: [Vec3; 4]) {
    for (index, radius) in [0.029, 0.0205, 0.017].into_iter().enumerate() {
        let (from, to) = (joints[index], joints[index + 1]);
        let plate = pen.at(from.lerp(to, 0.35) + Vec3::Y * 0.003).growing(to - from);
        plate.with(iron()).egg(Vec3::ZERO, v(radius * 1.04, 0.03, radius * 1.04));
        plate.with(brass()).ring(Vec3::ZERO, radius * 1.02, 0.0022);
    }
}

/// A hand, palm upward, under something of this radius that lies along the z axis.
fn cradle(pen: &Pen, radius: f32) {
    let hand = pen.with(glove());
    let round = |angle: f32, z: f32| {
        v(angle.to_radians().sin(), -angle.to_radians().cos(), 0.0) * radius + Vec3::Z * z
    };
    hand.egg(round(0.0, -0.01) - Vec3::Y * 0.008, v(0.058, 0.028, 0.062));
    for z in spread(4, -0.04, 0.05) {
        let joints = [
            round(-25.0, z * 0.8),
            round(-58.0, z) * 1.12,
            round(-88.0, z * 1.1) * 1.08,
            round(-110.0, z * 1.15),
        ];
        hand.limb(joints, [0.019, 0.018, 0.016, 0.013]);
    }
    let thumb = [
        round(25.0, -0.035),
        round(62.0, -0.02) * 1.1,
        round(88.0, 0.005) * 1.08,
        round(102.0, 0.035),
    ];
    hand.soft(0.008).limb(thumb, [0.03, 0.021, 0.017, 0.014]);
    armour(pen, thumb);
}

fn forearm(pen: &Pen, wrist: Vec3, elbow: Vec3) {
    let arm = pen.at(wrist).growing(elbow - wrist);
    arm.with(glove()).soft(0.015).rod(Vec3::ZERO, Vec3::Y * 0.02, [0.034; 2]);
    arm.with(leather()).lathe(&[(0.0, 0.015), (0.036, 0.015), (0.052, 0.085), (0.0, 0.085)], 0.003);
    arm.with(brass()).ring(Vec3::Y * 0.018, 0.038, 0.005);
    arm.with(brass()).ring(Vec3::Y * 0.085, 0.053, 0.005);
    for stud in arm.with(brass()).all_round(10) {
        stud.ball(v(0.046, 0.052, 0.0), 0.006);
    }
    let sleeve = mottled(rgb(34, 48, 70), rgb(58, 80, 108), v(20.0, 50.0, 20.0), 0.0);
    arm.with(sleeve).rod(Vec3::Y * 0.1, Vec3::Y * 0.4, [0.047, 0.06]);
}
