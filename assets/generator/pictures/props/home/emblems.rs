//! The party's banner, and the shrine at which creatures grow.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::gear::{hemp, lashing, oak, pole, spirit};
use crate::masonry::runes::rune_ring;
use crate::material::{Surface, rgb};
use crate::noise::{lumps, ramp};
use crate::picture::Sample;
use crate::props::fire::taper;
use crate::props::plants::{creeper, grass};
use crate::props::{boulder, chipped, in_ball, rubble, v};
use crate::shapes::{block, paw, rounded_box, stripes, turns};
use crate::solid::paint::{Look, Paint, cloth, glowing, gold, plain, stone};
use crate::solid::{Model, bezier};

/// A red banner with a golden paw, over a bowl for each of the party.
pub fn banner(model: &mut Model) {
    pole(model, v(0.0, 0.0, -0.03), v(0.0, 0.9, -0.03), 0.016);
    model.rod(&oak(Vec3::X), v(-0.2, 0.83, 0.0), v(0.2, 0.83, 0.0), [0.009; 2]);
    lashing(model, v(0.0, 0.885, -0.03), 0.014);
    let inset = |at: Vec2| {
        (0.16 - at.x.abs()).min(0.8 * (at.y - 0.36 + 0.65 * at.x.abs())).min(0.83 - at.y)
    };
    let field = cloth(rgb(178, 42, 36)).then(move |cloth, spot| {
        let at = spot.point.xy();
        let print = 0.105 * paw((at - Vec2::Y * 0.625) / 0.105);
        let lozenges =
            (at.y - 0.455).abs() + stripes(at.x, 0.06) - 0.02 + (at.x.abs() - 0.09).max(0.0);
        let device = print.min((inset(at) - 0.017).abs() - 0.006).min(lozenges);
        cloth.covered(
            Surface::new(0.002, rgb(250, 204, 104)).rough(0.5),
            ramp(0.0015, -0.0015, device),
        )
    });
    model.field(&field, Vec3::Y * 0.54, v(0.17, 0.3, 0.04), move |point| {
        let hang = 0.3 + ramp(0.83, 0.3, point.y);
        let ripple = 0.011 * hang * (point.x * 42.0 + 2.0 * (point.y * 7.0).sin()).sin();
        0.6 * ((point.z - 0.01 - ripple).abs() - 0.003).max(-inset(point.xy()))
    });
    for side in [-1.0, 1.0] {
        let end = v(0.205 * side, 0.83, 0.0);
        model.egg(&gold(), end, Vec3::splat(0.016));
        model.rod(&hemp(), end, v(0.0, 0.885, -0.02), [0.003; 2]);
        for top in [end - Vec3::Y * 0.13, v(0.157 * side, 0.25, 0.01)] {
            model.egg(&gold(), top, Vec3::splat(0.01));
            model.rod(&cloth(rgb(232, 184, 90)), top, top - Vec3::Y * 0.045, [0.005, 0.012]);
        }
        model.rod(&hemp(), end, end - Vec3::Y * 0.13, [0.0025; 2]);
        let horn =
            [v(0.0, 0.895, -0.03), v(0.075 * side, 0.885, -0.03), v(0.05 * side, 0.955, -0.03)];
        model.curve(&gold(), horn, [0.01, 0.002]);
        for loop_at in [0.05, 0.14] {
            model.block(&field, v(loop_at * side, 0.826, 0.003), v(0.014, 0.017, 0.013), 0.008);
        }
    }
    model.egg(&glowing(|_| spirit()), v(0.0, 0.925, -0.03), v(0.014, 0.02, 0.014));
    let cairn = stone(rgb(150, 144, 126), 2.0, |_| 0.3);
    boulder(model, &cairn, v(0.0, 0.03, -0.03), v(0.075, 0.075, 0.06), 2);
    rubble(model, &cairn, 12, 0.12, 0.04);
    let bowl = [(0.0, 0.0), (0.026, 0.0), (0.044, 0.034), (0.038, 0.034), (0.0, 0.02)];
    for (x, z, glaze) in [
        (-0.15, 0.09, rgb(50, 130, 126)),
        (0.0, 0.15, rgb(206, 150, 60)),
        (0.15, 0.09, rgb(70, 96, 160)),
    ] {
        model.lathe(&plain(glaze, 0.25), v(x, 0.0, z), &bowl, 0.002);
        for index in 0..12 {
            let place = v(x, 0.034, z) + in_ball(index, 6) * v(0.028, 0.01, 0.028);
            model.egg(&plain(rgb(176, 52, 48), 0.35), place, Vec3::splat(0.009));
        }
    }
    grass(model, 0.2, 0.03, rgb(92, 116, 50));
}

/// A ring of carved stone, in which a seedling of light grows.
pub fn shrine(model: &mut Model) {
    const CENTRE: Vec3 = v(0.0, 0.55, -0.04);
    let old = stone(rgb(164, 160, 140), 1.8, |height| 0.25 + 0.3 * ramp(0.25, 0.0, height));
    for (half, top) in [(0.33, 0.055), (0.26, 0.115), (0.15, 0.23)] {
        let (centre, half) = (v(0.0, top / 2.0, -0.04), v(half, top / 2.0, 0.55 * half));
        model.field(&old, centre, half, move |point| {
            block(point, centre, half, 0.006) + chipped(point, 22.0)
        });
    }
    let carved = old.then(|stone, spot| {
        let stroke = rune_ring((spot.point - CENTRE).xy(), 0.285, 22, 5);
        match stroke < 0.0042 && spot.normal.z > 0.5 {
            true => stone.glowing(spirit()),
            false => stone.tinted(spirit() * 0.3, 0.7 * ramp(0.014, 0.0, stroke)),
        }
    });
    model.field(&carved, CENTRE, v(0.37, 0.41, 0.06), |point| {
        let at = point - CENTRE;
        let joint = 0.007 * ramp(0.03, 0.0, stripes(turns(at.xy()) * 11.0 + 0.5, 1.0));
        let ring =
            rounded_box(Vec2::new(at.xy().length(), at.z), (0.285, 0.0), (0.056, 0.045), 0.01);
        let keystone =
            block(at, Vec3::Y * 0.355, v(0.03 + 0.25 * (at.y - 0.33), 0.035, 0.04), 0.006);
        0.8 * (ring + joint).min(keystone) + chipped(point, 20.0)
    });
    seedling(model, v(0.0, 0.3, 0.0));
    model.flame(CENTRE, Vec2::splat(0.24), spirit() * 1.3, |local| {
        let rays = 0.5
            + 0.5
                * lumps(v(9.0 * (turns(local) * TAU).sin(), 9.0 * (turns(local) * TAU).cos(), 0.0));
        let mote = |index: i32| ramp(0.03, 0.01, local.distance(0.9 * in_ball(index, 3).xy()));
        let heat =
            (0..16).map(mote).fold((0.6 + 0.2 * rays) * ramp(1.3, 0.0, local.length()), f32::max);
        Sample {
            coverage: (0.5 + 0.5 * heat) * ramp(1.0, 0.97, local.length()),
            ..Sample::glowing(rgb(10, 84, 92).lerp(spirit(), heat.powi(3)))
        }
    });
    let wax = plain(rgb(236, 214, 168), 0.5).looking(Look::SelfLit);
    for (x, y, length) in [
        (-0.22, 0.115, 0.06),
        (-0.185, 0.115, 0.035),
        (0.21, 0.115, 0.05),
        (0.29, 0.055, 0.04),
        (-0.3, 0.055, 0.03),
    ] {
        model.rod(&wax, v(x, y, 0.08), v(x, y + length, 0.08), [0.011, 0.01]);
        taper(model, v(x, y + length + 0.008, 0.08), 0.05, x);
    }
    creeper(model, 0.11, 0.22, 0.017);
    grass(model, 0.38, 0.045, rgb(92, 116, 50));
}

/// Adds a shining shoot with five leaves and a bud.
fn seedling(model: &mut Model, root: Vec3) {
    let stem = [root, root + v(-0.04, 0.2, 0.0), root + v(0.005, 0.36, 0.0)];
    model.curve(&glowing(|_| rgb(206, 250, 150)), stem, [0.013, 0.005]);
    model.egg(&glowing(|_| rgb(255, 250, 206)), stem[2] + Vec3::Y * 0.02, v(0.02, 0.036, 0.02));
    for (part, angle, length) in [
        (0.25, 2.65, 0.17),
        (0.35, 0.45, 0.19),
        (0.6, 2.4, 0.14),
        (0.72, 0.7, 0.14),
        (0.9, 2.2, 0.08),
    ] {
        let (base, ahead) = (bezier(stem, part), Vec2::from_angle(angle));
        let on_leaf = move |point: Vec3| {
            let at = (point - base).xy() / length;
            let along = at.dot(ahead);
            Vec2::new(along, (at.dot(ahead.perp()) - 0.5 * ahead.x * along * (1.0 - along)).abs())
        };
        let green: Paint = glowing(move |spot| {
            let at = on_leaf(spot.point);
            let vein = ramp(0.022, 0.005, at.y.min(stripes(at.x - at.y, 0.17)));
            rgb(96, 214, 84).lerp(rgb(236, 255, 180), vein.max(0.6 * at.x))
        });
        model.field(
            &green,
            base + (ahead * length / 2.0).extend(0.0),
            v(0.65 * length, 0.65 * length, 0.01),
            move |point| {
                let at = on_leaf(point);
                (0.5 * length * (at.y - 0.95 * at.x * (1.0 - at.x)))
                    .max((point.z - base.z).abs() - 0.003)
            },
        );
    }
}
