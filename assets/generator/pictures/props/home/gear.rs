//! The timber, cordage and baggage that the camp is made of.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use crate::masonry::patterns::grain;
use crate::material::rgb;
use crate::noise::{lumps, ramp};
use crate::picture::Sample;
use crate::props::statues::folds;
use crate::props::v;
use crate::shapes::{blend, block, egg, rod, spun, turns};
use crate::solid::Model;
use crate::solid::paint::{Paint, cloth, glowing, iron, rope, wood};

pub fn oak(axis: Vec3) -> Paint {
    wood(rgb(132, 96, 62), axis, 0.3)
}

pub fn hemp() -> Paint {
    rope(rgb(176, 150, 106), 0.007)
}

pub fn canvas() -> Paint {
    cloth(rgb(222, 204, 166))
}

/// The colour of the Wilds' own magic.
pub fn spirit() -> Vec3 {
    rgb(120, 244, 214)
}

/// Adds a block that is turned about its centre.
pub fn slab(model: &mut Model, paint: &Paint, centre: Vec3, half: Vec3, turn: Quat) {
    let reach = glam::Mat3::from_quat(turn).abs() * half;
    model.field(paint, centre, reach, move |point| {
        block(turn.inverse() * (point - centre), Vec3::ZERO, half, 0.4 * half.min_element())
    });
}

/// Adds a squared timber, which is `half` as wide and as deep each way.
pub fn beam(model: &mut Model, from: Vec3, to: Vec3, [wide, deep]: [f32; 2]) {
    let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
    slab(model, &oak(to - from), from.midpoint(to), v(wide, from.distance(to) / 2.0, deep), turn);
}

/// Adds a pole with its bark on.
pub fn pole(model: &mut Model, from: Vec3, to: Vec3, radius: f32) {
    let (bark, half) = (wood(rgb(120, 92, 64), to - from, 0.7), (to - from).abs() / 2.0);
    model.field(&bark, from.midpoint(to), half + 1.3 * radius, move |point| {
        rod(point, from, to, [radius, 0.8 * radius]) + 0.18 * radius * lumps(point * 28.0)
    });
}

/// Adds three turns of cord round something upright.
pub fn lashing(model: &mut Model, centre: Vec3, radius: f32) {
    for step in [-0.007, 0.0, 0.007] {
        model.hoop(&hemp(), centre + Vec3::Y * step, radius, 0.004);
    }
}

/// Adds a lit lantern that hangs from `hook`, and is `size` tall.
pub fn lamp(model: &mut Model, hook: Vec3, size: f32) {
    let (foot, middle) = (hook - Vec3::Y * size, hook - Vec3::Y * 0.65 * size);
    let glass = glowing(move |spot| {
        let core = ramp(0.3 * size, 0.0, spot.point.xy().distance(middle.xy()));
        rgb(240, 140, 44).lerp(rgb(255, 244, 190), core)
    });
    model.egg(&glass, middle, v(0.22, 0.3, 0.22) * size);
    let scaled =
        |outline: &[(f32, f32)]| Vec::from_iter(outline.iter().map(|&(x, y)| (x * size, y * size)));
    model.lathe(&iron(), foot, &scaled(&[(0.0, 0.0), (0.24, 0.0), (0.2, 0.1), (0.0, 0.1)]), 0.001);
    let cap = [(0.0, 0.58), (0.28, 0.58), (0.08, 0.78), (0.02, 0.8), (0.02, 1.0), (0.0, 1.0)];
    model.lathe(&iron(), foot, &scaled(&cap), 0.001);
    for bar in 0..6 {
        let out = spun(Vec3::X * 0.22 * size, bar as f32 / 6.0);
        model.rod(&iron(), foot + out, foot + out + Vec3::Y * 0.6 * size, [0.02 * size; 2]);
    }
    model.flame(middle, Vec2::splat(1.3 * size), rgb(255, 170, 80) * 1.6, |_| Sample::CLEAR);
}

/// Adds a full sack that is tied at its neck.
pub fn sack(model: &mut Model, foot: Vec3, size: f32, colour: Vec3) {
    model.field(
        &cloth(colour),
        foot + Vec3::Y * 0.6 * size,
        v(0.55, 0.65, 0.55) * size,
        move |point| {
            let at = (point - foot) / size;
            let tuft = rod(at, Vec3::Y * 0.8, v(0.04, 1.05, 0.0), [0.06, 0.15]);
            let creases = 0.07 * ramp(0.3, 0.9, at.y) * folds(turns(at.xz()), at.y, 9, 3);
            let body = blend(egg(at, Vec3::Y * 0.36, v(0.44, 0.46, 0.4)), tuft, 0.15);
            0.7 * size * (body - creases + 0.025 * lumps(at * 5.0)).max(-at.y)
        },
    );
    model.hoop(&hemp(), foot + Vec3::Y * 0.88 * size, 0.14 * size, 0.035 * size);
}

/// Adds a slatted box, turned by so many radians.
pub fn chest(model: &mut Model, foot: Vec3, half: Vec3, angle: f32) {
    let turn = Quat::from_rotation_y(angle);
    for level in [1.0, 3.0, 5.0] {
        let boards = wood(rgb(158, 122, 80) * (0.8 + 0.06 * level), Vec3::X, 0.2);
        let centre = foot + Vec3::Y * half.y * level / 3.0;
        slab(model, &boards, centre, half.with_y(0.32 * half.y), turn);
    }
    for corner in [v(-1.0, 1.0, 1.0), Vec3::ONE, v(1.0, 1.0, -1.0), v(-1.0, 1.0, -1.0)] {
        let centre = foot + turn * (corner * half * v(0.93, 1.0, 0.93));
        slab(model, &oak(Vec3::Y), centre, v(0.008, half.y, 0.008), turn);
    }
}

/// Adds a rolled blanket with two straps.
pub fn bedroll(model: &mut Model, from: Vec3, to: Vec3, radius: f32, colour: Vec3) {
    let (centre, half) = (from.midpoint(to), from.distance(to) / 2.0);
    let turn = Quat::from_rotation_arc((to - from).normalize(), Vec3::Y);
    let strap = move |at: Vec3| ramp(0.1, 0.07, (at.y.abs() / half - 0.55).abs());
    let wool = cloth(colour)
        .then(move |wool, spot| wool.tinted(rgb(62, 42, 28), strap(turn * (spot.point - centre))));
    model.field(&wool, centre, (to - from).abs() / 2.0 + radius, move |point| {
        let at = turn * (point - centre);
        let out = at.xz().length() / radius;
        let coil = (std::f32::consts::TAU * (3.0 * out + turns(at.xz()))).sin();
        0.7 * (radius * (out - 1.0 + 0.08 * strap(at)))
            .max(at.y.abs() - half + 0.06 * radius * coil)
    });
}

/// Returns 1 on the ink of lines of handwriting, which are 1 apart.
pub fn writing(point: Vec2) -> f32 {
    let line = point.y.round();
    let scrawl = 0.22 * lumps(v(point.x * 5.0, line, 0.0));
    let word = ramp(-0.45, -0.3, lumps(v(point.x * 0.9, 3.0 * line, 5.0)));
    ramp(0.2, 0.08, (point.y - line + scrawl).abs()) * word
}

/// Paper that has yellowed, with ink wherever `ink` is 1.
pub fn paper(ink: impl Fn(Vec3) -> f32 + 'static) -> Paint {
    Paint::new(move |spot| {
        let aged = ramp(-0.3, 0.7, grain(spot.flat(), (14, 14), 4));
        crate::material::Surface::new(0.0, rgb(236, 224, 190).lerp(rgb(204, 178, 128), aged))
            .tinted(rgb(54, 38, 30), 0.92 * ink(spot.point))
    })
}
