//! What smiths and soldiers leave behind.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{boulder, in_ball, v};
use crate::masonry::metal::Metal;
use crate::material::rgb;
use crate::noise::{lumps, ramp, smooth};
use crate::shapes::{blend, block, polygon, rod, rounded_box, spun, stripes, turned};
use crate::solid::Model;
use crate::solid::paint::{cloth, glowing, iron, metal, rope, stone, wood};
use crate::themes::ash::molten;

/// An anvil on a stump, with a hot blade on it and a hammer against it.
pub fn anvil(model: &mut Model) {
    let stump = wood(rgb(100, 76, 56), Vec3::Y, 1.0).then(|bark, spot| {
        let rings =
            stripes(spot.point.xz().length() + 0.004 * lumps(spot.point * 30.0), 0.014) / 0.007;
        bark.tinted(rgb(116, 94, 70) * (0.6 + 0.5 * rings), ramp(0.6, 0.9, spot.normal.y))
    });
    model.upright(&stump, 0.2, [0.0, 0.19], |point| {
        let girth =
            0.15 + 0.025 * ramp(0.07, 0.0, point.y) + 0.009 * lumps(point * v(30.0, 4.0, 30.0));
        0.8 * rounded_box(turned(point), (0.0, 0.09), (girth, 0.09), 0.008)
    });
    model.lathe(
        &iron(),
        Vec3::ZERO,
        &[(0.15, 0.12), (0.16, 0.12), (0.16, 0.145), (0.15, 0.145)],
        0.001,
    );
    let forged = metal(Metal(rgb(104, 106, 114), rgb(84, 66, 58)))
        .then(|iron, spot| iron.shaded(1.0 + 1.2 * ramp(0.378, 0.386, spot.point.y)));
    model.field(&forged, v(0.04, 0.285, 0.0), v(0.25, 0.11, 0.1), |point| {
        let arches = (point.xy().distance(Vec2::Y * 0.165) - 0.04)
            .min(point.zy().distance(Vec2::Y * 0.17) - 0.03);
        let feet = block(point, (0.0, 0.2, 0.0), (0.11, 0.02, 0.075), 0.004);
        let waist = blend(feet, block(point, (0.0, 0.27, 0.0), (0.045, 0.07, 0.03), 0.008), 0.06)
            .max(-arches);
        let face = block(point, (-0.04, 0.355, 0.0), (0.15, 0.032, 0.052), 0.003)
            .max(0.96 * (0.3 - 0.3 * point.x - point.y));
        let horn = rod(point, (0.09, 0.336, 0.0), (0.275, 0.372, 0.0), [0.038, 0.003]);
        blend(waist, face.min(horn), 0.04).max(-block(
            point,
            (-0.15, 0.39, 0.0),
            (0.011, 0.03, 0.011),
            0.0,
        ))
    });
    let hot = glowing(|spot| molten(0.55 + 3.6 * spot.point.x + 0.2 * lumps(spot.point * 90.0)));
    model.field(&hot, v(-0.04, 0.395, 0.0), v(0.16, 0.01, 0.1), |point| {
        let local = spun(point, 0.06);
        block(
            local,
            (-0.04, 0.394, 0.0),
            (0.13, 0.007, 0.018 * ramp(0.1, 0.03, local.x) + 0.002),
            0.002,
        )
    });
    model.rod(
        &wood(rgb(140, 108, 72), Vec3::Y, 0.1),
        v(-0.1, 0.03, 0.19),
        v(-0.07, 0.26, 0.125),
        [0.009, 0.011],
    );
    model.block(&iron(), v(-0.1, 0.026, 0.19), v(0.052, 0.025, 0.024), 0.006);
}

/// A torn flag that streams from a spear in a cairn.
pub fn banner(model: &mut Model) {
    let slate = stone(rgb(116, 122, 136), 2.0, |_| -0.3).then(|stone, spot| {
        stone.tinted(
            rgb(184, 194, 210),
            ramp(0.75, 0.9, spot.normal.y + 0.2 * lumps(spot.point * 40.0)),
        )
    });
    for index in 0..26 {
        let up = index as f32 / 26.0;
        let centre =
            spun(v(0.0, 0.02 + 0.13 * up * up, 0.13 * (1.0 - 0.8 * up)), 0.382 * index as f32);
        boulder(
            model,
            &slate,
            centre,
            v(0.052, 0.034, 0.05) + 0.012 * in_ball(index, 28),
            index as u32,
        );
    }
    model.rod(&wood(rgb(104, 82, 60), Vec3::Y, 0.2), Vec3::ZERO, Vec3::Y * 0.82, [0.011, 0.008]);
    model.field(&iron(), Vec3::Y * 0.86, v(0.03, 0.07, 0.03), |point| {
        let local = point - Vec3::Y * 0.845;
        0.45 * (local.abs().dot(v(1.0, if local.y > 0.0 { 0.3 } else { 0.7 }, 1.8)) - 0.022)
    });
    for height in [0.56, 0.67, 0.78] {
        model.hoop(&rope(rgb(150, 128, 92), 0.006), Vec3::Y * height, 0.01, 0.004);
    }
    let on_flag = |point: Vec3| {
        Vec2::new(
            point.x,
            point.y - 0.67 + 0.7 * point.x * point.x + 0.04 * point.x * (point.x * 34.0).cos(),
        )
    };
    let bolt = [
        (0.15, 0.075),
        (0.095, -0.008),
        (0.125, -0.008),
        (0.105, -0.078),
        (0.172, 0.018),
        (0.14, 0.018),
    ]
    .map(Vec2::from);
    let flag = cloth(rgb(48, 72, 136)).then(move |cloth, spot| {
        let at = on_flag(spot.point);
        let device = polygon(at, &bolt).min((at.y.abs() - 0.096).abs() - 0.005);
        cloth.tinted(rgb(206, 180, 110), ramp(0.002, -0.002, device))
    });
    model.field(&flag, v(0.19, 0.62, 0.0), v(0.19, 0.18, 0.09), move |point| {
        let at = on_flag(point);
        let ripple = 0.11 * point.x * (point.x * 34.0 + point.y * 20.0).sin()
            + 0.004 * (point.x * 50.0 + point.y * 70.0).sin();
        let torn = at.x - 0.27 - 0.6 * at.y.abs() - 0.06 * smooth(at, (6, 50), 29);
        0.45 * ((point.z - ripple).abs() - 0.003)
            .max(at.y.abs() - 0.115)
            .max(0.4 * torn)
            .max(0.008 - at.x)
    });
}
