//! Figures carved in stone.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::{chipped, v};
use crate::material::{Surface, rgb};
use crate::noise::{lumps, mix, ramp, smooth};
use crate::shapes::{blend, block, egg, rod, spun, stripes, turns};
use crate::solid::paint::{Paint, Spot, glowing, stone};
use crate::solid::{Model, bezier};

/// Adds a square pedestal with a moulded foot and cap, and a sunken panel in each side.
pub fn pedestal(model: &mut Model, paint: &Paint, half: f32, height: f32, turn: f32) {
    model.upright(paint, 1.5 * half, [0.0, height], move |point| {
        let local = spun(point, turn);
        let slab = |from: f32, to: f32, width: f32, round: f32| {
            let size = v(width * half, (to - from) * height / 2.0, width * half);
            block(local, Vec3::Y * (from + to) * height / 2.0, size, round * size.y)
        };
        let [near, far] = [local.xz().abs().min_element(), local.xz().abs().max_element()];
        let panel = block(
            v(near, point.y, far),
            v(0.0, 0.53 * height, 0.82 * half),
            v(0.58 * half, 0.16 * height, 0.07 * half),
            0.002,
        );
        (slab(0.0, 0.17, 1.0, 0.1)
            .min(slab(0.17, 0.26, 0.93, 1.0))
            .min(slab(0.2, 0.85, 0.8, 0.02).max(-panel)))
        .min(slab(0.79, 0.88, 0.88, 1.0))
        .min(slab(0.88, 1.0, 0.97, 0.15))
            + chipped(point, 4.0 / half)
    });
}

/// Returns the height of hanging folds, from 0 in a crease to about 1.
pub fn folds(around: f32, down: f32, count: i32, seed: u32) -> f32 {
    let place = Vec2::new(around + 0.012 * smooth(Vec2::new(around, down), (9, 5), seed), down);
    let fold = |count: i32, seed| (smooth(place, (count, 1), seed).powi(2) + 0.004).sqrt();
    1.5 * fold(count, seed + 1) + 0.5 * fold(2 * count, seed + 2)
}

/// A hooded figure with wings, and its head bowed over a sword.
pub fn mourner(model: &mut Model) {
    let paint = stone(rgb(158, 156, 146), 2.4, |height| 0.4 * ramp(0.3, 0.0, height));
    pedestal(model, &paint, 0.15, 0.17, 0.04);
    // The wings are in the figure's shadow, which sets it off from them.
    let sheltered = |stone: Surface, spot: Spot| {
        stone.shaded(mix(
            0.3,
            0.9,
            ramp(0.07, 0.23, spot.point.x.abs() + 0.6 * (spot.point.y - 0.8).max(0.0)),
        ))
    };
    wings(model, &paint.then(sheltered));
    // The figure is turned a little, which shows its depth.
    let posed = |point: Vec3| spun(point, 0.04);
    model.upright(&paint, 0.17, [0.16, 0.86], move |point| {
        let (at, down) = (posed(point), ramp(0.8, 0.1, point.y));
        let girth = 0.062
            + 0.035 * down
            + 0.016 * ramp(0.215, 0.17, at.y)
            + 0.028 * down.sqrt() * (folds(turns(at.xz()), at.y, 19, 1) - 0.3);
        let robe =
            ((at.xz() * Vec2::new(1.0, 1.2)).length() - girth).max(at.y - 0.8).max(0.168 - at.y);
        0.55 * blend(robe, egg(at, v(0.035, 0.42, 0.035), v(0.04, 0.13, 0.05)), 0.02)
    });
    // The cloak hangs from the shoulders, and is open in front.
    model.upright(&paint, 0.18, [0.16, 0.89], move |point| {
        let (at, down) = (posed(point), ramp(0.82, 0.2, point.y));
        let (around, out) = (turns(at.xz()), (at.xz() * Vec2::new(1.0, 1.35)).length());
        let girth = 0.085 + 0.04 * down + 0.026 * down.sqrt() * folds(around, at.y, 15, 4);
        let cloak = Vec2::new(out, (at.y - 0.75).max(0.0)).length() - girth;
        let front = 0.5 * (0.13 + 0.05 * down + 0.012 * (at.y * 30.0).sin() - around.abs());
        0.55 * cloak.max(front).max(0.17 - at.y)
    });
    // A cowl lies over the shoulders in swags.
    model.upright(&paint, 0.14, [0.7, 0.9], move |point| {
        let at = posed(point);
        let hang = at.y - 4.5 * at.x * at.x + 0.12 * at.x + 0.006 * lumps(at * 24.0);
        let swags = 0.01 * folds(hang, at.x * 2.0, 34, 2);
        0.55 * (egg(at, v(0.0, 0.775, 0.0), v(0.104, 0.075, 0.078)) - swags).max(0.728 - hang)
    });
    let bowed =
        move |point: Vec3| Quat::from_rotation_x(-0.32) * (posed(point) - v(0.0, 0.895, 0.018));
    let shadowed = paint.then(move |stone, spot| {
        let at = bowed(spot.point);
        stone
            .shaded(mix(0.03, 1.0, ramp(0.74, 1.0, (at / v(0.05, 0.066, 0.058)).length())))
            .rough(1.0)
    });
    model.upright(&shadowed, 0.12, [0.8, 1.0], move |point| {
        let at = bowed(point);
        let peak = rod(at, v(0.0, 0.058, 0.045), v(0.0, 0.05, -0.035), [0.013, 0.024]);
        let drape =
            rod(at.with_x(at.x.abs()), v(0.03, -0.01, 0.0), v(0.045, -0.07, 0.012), [0.026, 0.028]);
        let creases = 0.004 * folds(at.z * 1.2 - 0.3 * at.y, at.y, 26, 7);
        let hood =
            blend(blend(egg(at, Vec3::ZERO, v(0.054, 0.068, 0.062)), peak, 0.025), drape, 0.02)
                - creases;
        let mouth = egg(
            at.with_x(at.x.abs() + 0.16 * (at.y + 0.01).max(0.0) + 0.004),
            v(0.0, -0.016, 0.05),
            v(0.042, 0.066, 0.075),
        );
        let chin = blend(
            egg(at, v(0.0, -0.018, 0.008), v(0.026, 0.042, 0.033)),
            rod(at, v(0.0, 0.0, 0.036), v(0.0, -0.02, 0.044), [0.003, 0.005]),
            0.006,
        );
        0.7 * (-blend(-hood, mouth, 0.006)).min(chin)
    });
    // The sleeves hang from forearms that meet over the hilt.
    model.upright(&paint, 0.17, [0.42, 0.8], move |point| {
        let at = posed(point).with_x(posed(point).x.abs());
        let upper = rod(at, v(0.082, 0.765, 0.005), v(0.112, 0.655, 0.035), [0.028, 0.033]);
        let fall = (0.655 - at.y).clamp(0.0, (0.25 - 1.3 * at.x).clamp(0.0, 0.19));
        let swept = at + Vec3::Y * fall;
        let lower = rod(
            swept,
            v(0.112, 0.655, 0.035),
            v(0.046 + 0.14 * fall, 0.662, 0.095 - 0.1 * fall),
            [0.033 - 0.1 * fall, 0.025 - 0.06 * fall],
        );
        let creases = 0.011 * folds(at.x * 1.3 + 0.12 * at.y, at.y, 30, 10);
        0.55 * (blend(upper, lower, 0.012) - creases)
    });
    model.upright(&paint, 0.16, [0.16, 0.73], move |point| {
        let (at, half) = (posed(point), posed(point).with_x(posed(point).x.abs()));
        let hand = |side: f32, height: f32| {
            let fingers = 0.002 * ramp(0.0025, 0.0, stripes(at.y + 0.25 * side * at.x, 0.0085));
            rod(at, v(0.036 * side, 0.664, 0.108), v(-0.002 * side, height, 0.126), [0.012, 0.0165])
                + fingers
        };
        let blade = (0.3 * half.x + (at.z - 0.122).abs() - 0.007)
            .max(half.x - 0.012 - 0.02 * (at.y - 0.17))
            .max((at.y - 0.385).abs() - 0.22);
        let guard = rod(half, v(0.0, 0.612, 0.122), v(0.056, 0.604, 0.122), [0.008, 0.005])
            .min(half.distance(v(0.058, 0.603, 0.122)) - 0.008);
        let hilt = rod(at, v(0.0, 0.61, 0.122), v(0.0, 0.7, 0.122), [0.007; 2])
            .min(at.distance(v(0.0, 0.705, 0.122)) - 0.012);
        hand(1.0, 0.676).min(hand(-1.0, 0.648)).min(blade).min(guard).min(hilt)
    });
}

/// Adds a pair of folded wings, which rise above the shoulders of a figure 1 tall.
fn wings(model: &mut Model, paint: &Paint) {
    for side in [-1.0, 1.0] {
        let at = |x: f32, y: f32| v(x * side, y, -0.09);
        let arm = [at(0.05, 0.76), at(0.13, 1.1), at(0.225, 0.86)];
        model.curve(paint, arm, [0.022, 0.014]);
        // Each row of feathers is shorter than the one that it lies on.
        for (row, (count, length)) in
            [(9, 0.56), (11, 0.34), (12, 0.2), (14, 0.11), (16, 0.055)].into_iter().enumerate()
        {
            for index in 0..count {
                let part = (index as f32 + 0.5) / count as f32;
                let root = bezier(arm, mix(0.12, 1.0, part))
                    + Vec3::Z * (0.008 * row as f32 - 0.012 * part - 0.006);
                let tip = root
                    + v(side * (0.1 * part - 0.02 - 0.2 * length * part), -1.0, 0.0)
                        * length
                        * mix(0.75, 1.1, part);
                let half = (tip - root).abs() / 2.0 + 0.022;
                let (along, width) = ((tip - root).normalize(), 0.011 + 0.016 * length);
                model.field(paint, root.midpoint(tip), half, move |point| {
                    let local = point - root;
                    let (down, across) = (local.dot(along), local.xy().perp_dot(along.xy()) * side);
                    let left = root.distance(tip) - down;
                    let outline = (across.abs() - width * (left / 0.04).clamp(0.0, 1.0).sqrt())
                        .max(-down)
                        .max(-left);
                    0.6 * ((local.z + 0.25 * across + 0.2 * across.abs()).abs() - 0.004)
                        .max(outline)
                });
            }
        }
    }
}

/// Returns the height of rows of feathers that overlap downward, from 0 to 1.
fn feathers(around: f32, down: f32) -> f32 {
    let row = |shift: f32| {
        let across = stripes(around + shift, 1.0);
        let along = (down + shift + 2.2 * across * across).rem_euclid(1.0);
        along.min(8.0 * (1.0 - along)) * (1.0 - across)
    };
    row(0.0).max(row(0.5))
}

/// A horned owl on a pedestal.
pub fn owl(model: &mut Model) {
    let paint = stone(rgb(164, 158, 134), 1.6, |height| 0.2 + 0.4 * ramp(0.3, 0.0, height));
    pedestal(model, &paint, 0.15, 0.3, 0.0);
    model.upright(&paint, 0.19, [0.29, 0.68], |point| {
        let leaning = point + Vec3::Z * 0.2 * (0.5 - point.y);
        let body = blend(
            egg(leaning, v(0.0, 0.49, 0.0), v(0.094, 0.16, 0.09)),
            egg(point, v(0.0, 0.56, 0.02), v(0.085, 0.08, 0.082)),
            0.02,
        );
        0.6 * (body - 0.005 * feathers(turns(point.xz()) * 20.0, -point.y * 28.0))
    });
    model.upright(&paint, 0.2, [0.26, 0.65], |point| {
        let at =
            Quat::from_rotation_x(-0.38) * (point.with_x(point.x.abs()) - v(0.072, 0.47, -0.035));
        let tapered = at + Vec3::X * 0.22 * (-at.y).max(0.0);
        let quills = mix(
            2.0 * stripes(at.z / (0.026 + 0.05 * at.y), 1.0),
            feathers(at.z * 36.0, -at.y * 24.0),
            ramp(-0.01, 0.01, at.y),
        );
        let wing = egg(tapered, Vec3::ZERO, v(0.046, 0.17, 0.075 + 0.1 * at.y.clamp(-0.2, 0.0)))
            - 0.006 * quills;
        let tail = block(at, v(-0.055, -0.14, 0.0), v(0.03, 0.06, 0.008), 0.007)
            + 0.3 * stripes(at.x, 0.016);
        0.55 * wing.min(tail)
    });
    model.upright(&paint, 0.14, [0.57, 0.81], |point| {
        let half = point.with_x(point.x.abs());
        let from_eye = half.xy() - Vec2::new(0.04, 0.668);
        let rays = 0.0014 * (turns(from_eye) * 22.0 * TAU).cos();
        let skull = egg(point, v(0.0, 0.66, 0.022), v(0.094, 0.076, 0.085))
            - 0.003 * feathers(turns(point.xz()) * 26.0, -point.y * 44.0);
        let disc = egg(half, v(0.046, 0.658, 0.112), v(0.046, 0.052, 0.036)) + rays;
        let brow = rod(half, v(0.004, 0.668, 0.105), v(0.062, 0.708, 0.082), [0.009, 0.015]);
        let tuft = |tip: Vec3| rod(half, v(0.058, 0.706, 0.07), tip, [0.016, 0.002]);
        let tufts = tuft(v(0.102, 0.785, 0.045)).min(tuft(v(0.112, 0.755, 0.04)));
        let beak = rod(point, v(0.0, 0.655, 0.1), v(0.0, 0.638, 0.118), [0.012, 0.009]).min(rod(
            point,
            v(0.0, 0.638, 0.118),
            v(0.0, 0.61, 0.113),
            [0.009, 0.002],
        ));
        0.7 * blend(skull.max(-disc), brow.min(tufts), 0.008).min(beak)
    });
    for side in [-1.0, 1.0] {
        let eye = v(0.04 * side, 0.664, 0.074);
        let iris = glowing(move |spot| {
            rgb(90, 240, 160)
                * ramp(0.005, 0.008, (spot.point - eye).xy().length())
                * ramp(0.024, 0.008, (spot.point - eye).xy().length())
        });
        model.egg(&iris, eye, Vec3::splat(0.018));
        model.rod(&paint, v(0.04 * side, 0.39, 0.015), v(0.04 * side, 0.32, 0.04), [0.034, 0.018]);
        for toe in [-1.0, 0.0, 1.0] {
            let ankle = v(0.04 * side, 0.317, 0.045);
            model.curve(
                &paint,
                [ankle, ankle + v(0.02 * toe, 0.014, 0.05), ankle + v(0.024 * toe, -0.016, 0.066)],
                [0.011, 0.004],
            );
        }
    }
}
