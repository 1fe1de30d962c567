//! The fire and the tent.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::gear::{bedroll, canvas, chest, hemp, lamp, lashing, pole};
use crate::material::rgb;
use crate::noise::{lumps, ramp};
use crate::props::fire::blaze;
use crate::props::statues::folds;
use crate::props::{boulder, in_ball, v};
use crate::shapes::{rod, spun, stripes};
use crate::solid::Model;
use crate::solid::paint::{cloth, glowing, iron, stone, wood};
use crate::themes::ash::molten;

/// Logs that burn in a ring of stones, under a pot.
pub fn fire(model: &mut Model, time: f32) {
    let sooty = stone(rgb(128, 120, 108), 1.4, |_| -0.2);
    for index in 0..13 {
        let place = spun(Vec3::Z, index as f32 / 13.0) * v(0.27, 0.0, 0.17);
        let radii = v(0.068, 0.055, 0.055) + 0.012 * in_ball(index, 4);
        boulder(model, &sooty, place.with_y(0.03), radii, index as u32);
    }
    let embers = glowing(|spot| molten(0.6 + 0.45 * lumps(spot.point * 50.0)));
    model.egg(&embers, Vec3::Y * 0.04, v(0.2, 0.05, 0.12));
    for index in 0..7 {
        let out = spun(Vec3::Z, (index as f32 + 0.3) / 7.0);
        let (from, to) = ((out * v(0.2, 0.0, 0.13)).with_y(0.05), (out * 0.03).with_y(0.23));
        let charred = wood(rgb(84, 62, 44), to - from, 1.0).then(|bark, spot| {
            let heat = 4.0 * spot.point.y + 0.6 * lumps(spot.point * 55.0) - 0.55;
            if heat > 0.0 { bark.glowing(molten(0.25 + heat)) } else { bark.shaded(-1.5 * heat) }
        });
        model.rod(&charred, from, to, [0.028, 0.018]);
    }
    for foot in [v(-0.37, 0.0, 0.08), v(0.37, 0.0, 0.06), v(0.1, 0.0, -0.3)] {
        pole(model, foot, foot.lerp(Vec3::Y * 0.8, 1.12), 0.014);
    }
    lashing(model, Vec3::Y * 0.8, 0.02);
    model.rod(&iron(), Vec3::Y * 0.8, Vec3::Y * 0.61, [0.004; 2]);
    let pot = [
        (0.0, 0.0),
        (0.05, 0.005),
        (0.082, 0.04),
        (0.084, 0.08),
        (0.068, 0.11),
        (0.08, 0.122),
        (0.0, 0.115),
    ];
    model.lathe(&iron().then(|iron, _| iron.shaded(0.4)), Vec3::Y * 0.42, &pot, 0.004);
    model.curve(&iron(), [v(-0.078, 0.54, 0.0), Vec3::Y * 0.69, v(0.078, 0.54, 0.0)], [0.004; 2]);
    let light = rgb(255, 130, 40) * 2.5;
    model.flame(v(0.0, 0.34, 0.09), Vec2::new(0.25, 0.3), light, move |local| blaze(local, time));
}

/// A ridge tent with its flaps tied back, and a lamp lit inside.
pub fn tent(model: &mut Model) {
    const TURN: f32 = 0.075;
    const LENGTH: f32 = 0.25;
    const HEIGHT: f32 = 0.58;
    let own = |point: Vec3| spun(point + v(0.0, 0.0, 0.12), TURN);
    let placed = |at: Vec3| spun(at, -TURN) - v(0.0, 0.0, 0.12);
    // The ridge sags between its poles, and the sides sag from the ridge.
    let beyond_roof = |at: Vec3| {
        let ridge = HEIGHT - 0.03 * (1.0 - (at.z / LENGTH).powi(2));
        let down = 1.0 - at.y / ridge;
        0.75 * (at.x.abs() - 0.34 * down * (0.78 + 0.22 * down))
    };
    let trimmed = canvas().then(move |cloth, spot| {
        let at = own(spot.point);
        let zigzag = (at.y - 0.105 - stripes(at.x + at.z, 0.05)).abs();
        let border = ramp(0.075, 0.072, at.y).max(ramp(0.009, 0.006, zigzag));
        let seam = ramp(0.003, 0.0, stripes(at.z + 0.06, 0.125));
        cloth.tinted(rgb(36, 112, 108), 0.9 * border).shaded(1.0 - 0.4 * seam)
    });
    let (centre, half) = (v(0.0, 0.3, -0.12), v(0.46, 0.31, 0.42));
    model.field(&trimmed, centre, half, move |point| {
        let at = own(point);
        let wrinkles = 0.007 * folds(at.z + 0.2 * at.y * at.z.signum(), at.y, 14, 2);
        0.8 * ((beyond_roof(at) - wrinkles).abs() - 0.004)
            .max(at.z.abs() - LENGTH - 0.015)
            .max(-at.y)
    });
    model.field(&trimmed, centre, half, move |point| {
        let at = own(point);
        let drawn = 0.19 * ramp(0.62, 0.14, at.y).powi(2) - 0.02 * ramp(0.16, 0.0, at.y);
        let gathered =
            (at.x.abs() - drawn) / (0.35 * (1.05 - at.y / HEIGHT).max(0.05) - drawn).max(0.02);
        let pleat = 0.007 * (gathered * 16.0).sin();
        let sheet = (at.z - LENGTH + 0.01 - pleat).abs() - 0.004;
        0.5 * sheet.max(beyond_roof(at)).max(drawn - at.x.abs()).max(-at.y)
    });
    let within = glowing(move |spot| {
        let at = own(spot.point);
        let near = ramp(0.36, 0.0, spot.point.xy().distance(Vec2::new(-0.08, 0.3)));
        rgb(70, 34, 16).lerp(rgb(240, 160, 70), near * near)
            * (0.85 + 0.25 * folds(at.x, at.y, 16, 5))
    });
    model.field(&within, centre, half, move |point| {
        let at = own(point);
        (beyond_roof(at) + 0.012).max((at.z + 0.04).abs() - 0.17).max(-at.y)
    });
    lamp(model, placed(v(0.05, 0.37, 0.19)), 0.1);
    bedroll(model, placed(v(-0.13, 0.04, 0.2)), placed(v(0.08, 0.04, 0.2)), 0.04, rgb(160, 62, 46));
    for end in [-1.0, 1.0] {
        let top = v(0.0, HEIGHT + 0.07, end * (LENGTH + 0.015));
        pole(model, placed(top.with_y(0.0)), placed(top), 0.009);
        lashing(model, placed(top.with_y(HEIGHT + 0.01)), 0.009);
        let peg = placed(v(-0.36 * end, 0.0, 0.3 * end));
        model.rod(&hemp(), placed(top.with_y(HEIGHT + 0.01)), peg + Vec3::Y * 0.02, [0.0025; 2]);
        pole(model, peg, peg + v(-0.01 * end, 0.045, 0.0), 0.006);
    }
    let hoist = placed(v(0.0, HEIGHT + 0.14, LENGTH + 0.015));
    pole(model, hoist - Vec3::Y * 0.1, hoist + Vec3::Y * 0.04, 0.005);
    model.field(
        &cloth(rgb(196, 74, 48)),
        hoist + Vec3::X * 0.08,
        v(0.09, 0.05, 0.03),
        move |point| {
            let at = point - hoist;
            let wave = (at.x * 55.0).sin();
            let flat = v(at.x, at.y + 0.006 * wave, 4.0 * (at.z - 0.008 * wave));
            0.25 * rod(flat, Vec3::ZERO, v(0.16, -0.015, 0.0), [0.03, 0.002]).max(-at.x)
        },
    );
    chest(model, v(0.33, 0.0, 0.08), v(0.06, 0.05, 0.05), 0.5);
}
