//! The flintlock that both guns have on their left side, where the player sees it.

use glam::{Vec3, Vec3Swizzles};

use crate::figure::paint::Paint;
use crate::figure::tooling::Outline;
use crate::figure::{Pen, v};
use crate::noise::ramp;
use crate::stuffs::{blued_steel, brass, incised, scrolls, steel};

const PLATE: [(f32, f32); 8] = [
    (-3.8, -1.0),
    (-3.8, -1.0),
    (-1.5, 1.1),
    (3.0, 1.2),
    (7.6, 0.9),
    (7.8, -0.9),
    (3.0, -1.3),
    (-1.0, -1.3),
];
const COCK: [(f32, f32); 12] = [
    (-0.9, -0.8),
    (0.9, -0.8),
    (1.0, 0.7),
    (-0.2, 1.5),
    (0.2, 2.4),
    (2.2, 2.5),
    (2.2, 3.0),
    (-0.2, 3.0),
    (-0.3, 5.0),
    (-1.2, 5.0),
    (-0.9, 3.0),
    (-1.6, 1.4),
];
const FRIZZEN: [(f32, f32); 7] =
    [(0.4, -0.4), (0.3, 0.6), (-1.1, 0.9), (-1.3, 2.4), (-0.9, 4.1), (-1.9, 3.2), (-2.1, 0.1)];

/// Draws a slotted screw whose head faces x.
pub fn screw(pen: &Pen, place: Vec3, radius: f32) {
    let slot = move |point: Vec3| ramp(0.24 * radius, 0.1 * radius, point.y.abs());
    let head = pen.at(place).pitch(70.0 * place.z).with(incised(steel(), 0.06, slot));
    head.egg(Vec3::ZERO, v(0.5, 1.0, 1.0) * radius);
}

/// Draws a lock whose cock turns about the x axis. `fallen` is 0 when it is drawn back, and 1 when
/// it has struck.
pub fn lock(pen: &Pen, flint: Paint, fallen: f32) {
    let outline = Outline::smooth(&PLATE);
    let engraved = incised(steel(), 0.02, move |point| {
        let inset = -outline.distance(point.zy());
        let border = ramp(0.07, 0.02, (inset - 0.22).abs());
        border.max(0.85 * scrolls(point.zy() / 1.6 + 0.5) * ramp(0.32, 0.4, inset))
    });
    pen.with(engraved).profile(&PLATE, 0.22, 0.12);
    screw(pen, v(0.22, -0.5, -2.0), 0.3);

    let cock = pen.at(Vec3::X * 0.5).pitch(52.0 * fallen - 22.0);
    cock.with(steel()).profile(&COCK, 0.3, 0.16);
    screw(&cock, Vec3::X * 0.3, 0.55);
    cock.with(steel()).egg(v(0.0, 2.85, 1.0), v(0.7, 0.24, 1.25));
    cock.with(steel()).egg(v(0.0, 3.75, 0.9), v(0.7, 0.24, 1.25));
    cock.with(steel()).rod(v(0.0, 3.0, 0.4), v(0.0, 4.7, 0.4), [0.2; 2]);
    cock.with(brass()).ball(v(0.0, 4.8, 0.4), 0.44);
    cock.with(flint).rock(v(0.0, 3.3, 1.9), v(0.55, 0.34, 1.05), 2);

    pen.with(brass()).egg(v(0.45, 0.9, 3.9), v(1.0, 0.5, 1.0));
    let frizzen = pen.at(v(0.5, 1.0, 5.7)).pitch(38.0 * fallen);
    frizzen.with(blued_steel()).profile(&FRIZZEN, 0.55, 0.2);
    screw(&frizzen, Vec3::X * 0.55, 0.3);
    let spring = [v(0.45, 0.3, 5.0), v(0.45, 0.1, 7.2), v(0.45, -0.4, 7.2), v(0.45, -0.7, 4.4)];
    pen.with(blued_steel()).limb(spring, [0.16, 0.2, 0.2, 0.14]);
}

/// Draws a trigger and its guard, which hang from the origin.
pub fn trigger(pen: &Pen) {
    pen.with(steel()).curve([Vec3::ZERO, v(0.0, -1.6, -0.9), v(0.0, -2.6, 0.3)], [0.3, 0.2]);
    let guard = pen.stretched(v(2.4, 1.0, 1.0)).with(brass());
    guard.curve([v(0.0, 0.3, 3.6), v(0.0, -3.6, 4.0), v(0.0, -3.6, 0.4)], [0.2; 2]);
    guard.curve([v(0.0, -3.6, 0.4), v(0.0, -3.5, -2.0), v(0.0, -1.4, -2.4)], [0.2; 2]);
}
