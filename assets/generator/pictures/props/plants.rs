//! What grows on the forest floor.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{in_ball, v};
use crate::masonry::patterns::{grain, specks};
use crate::material::{Surface, rgb};
use crate::noise::{lumps, mix, ramp};
use crate::shapes::{egg, spun, turns};
use crate::solid::paint::{Look, Paint, plain, wood};
use crate::solid::{Blade, Model, bezier};

/// Adds tufts of grass over a disc of the ground.
pub fn grass(model: &mut Model, radius: f32, height: f32, colour: Vec3) {
    for index in 0..420 {
        let (tuft, lean) = (in_ball(index / 14, 7), in_ball(index, 8));
        let root = (tuft * radius + lean * 0.2 * height).with_y(-0.2 * height);
        let tip = root + (lean * v(0.7, 0.5, 0.5) + Vec3::Y * (1.0 + 0.5 * tuft.y)) * height;
        let normal = (lean * 0.5 + v(0.0, 0.7, 0.7)).normalize();
        model.blade(Blade {
            root,
            tip,
            half_width: 0.035 * height,
            normal,
            colour: colour * (0.75 + 0.5 * lean.y),
        });
    }
}

/// Adds ivy that winds up a column of this radius.
pub fn creeper(model: &mut Model, radius: f32, height: f32, leaf: f32) {
    let stem = plain(rgb(78, 62, 44), 0.9);
    for (start, twist, reach) in [(0.0, 0.62, 1.0), (0.15, -0.3, 0.6), (-0.2, 0.2, 0.4)] {
        let at = |part: f32| {
            let out = radius * (1.0 + 0.45 * ramp(0.2, 0.05, part * reach));
            spun(Vec3::Z * out, start + twist * part - 0.25 * twist + 0.03 * (part * 19.0).sin())
                .with_y(part * height * reach)
        };
        for step in 0..40 {
            let (from, to) = (at(step as f32 / 40.0), at((step + 1) as f32 / 40.0));
            model.rod(&stem, from, to, [0.1 * leaf; 2]);
            for index in 0..(7.0 * reach * (1.2 - step as f32 / 40.0)) as i32 + 1 {
                let (place, out) = (in_ball(index + 10 * step, 10), from.with_y(0.0).normalize());
                let root = from + place * 1.3 * leaf + out * 0.7 * leaf;
                let colour = rgb(40, 68, 36).lerp(rgb(100, 122, 54), 0.5 + 0.5 * place.z);
                let tip = root + (place.with_z(0.0) - Vec3::Y * 0.7).normalize() * leaf;
                model.blade(Blade {
                    root,
                    tip,
                    half_width: 0.33 * leaf,
                    normal: (out + place + Vec3::Y * 0.5).normalize(),
                    colour,
                });
            }
        }
    }
}

pub fn fern(model: &mut Model) {
    let stalk = plain(rgb(84, 96, 44), 0.7);
    for index in 0..19 {
        let (stray, out) = (in_ball(index, 33), spun(Vec3::X, index as f32 * 0.382));
        let youth = index as f32 / 18.0;
        let (reach, rise) =
            (mix(0.42, 0.16, youth) + 0.04 * stray.x, mix(0.3, 0.62, youth) + 0.06 * stray.y);
        let frond = [
            out * 0.02,
            out * 0.35 * reach + Vec3::Y * rise * 1.15,
            out * reach + Vec3::Y * rise * mix(0.35, 0.8, youth),
        ];
        model.curve(&stalk, frond, [0.0035, 0.001]);
        let green = rgb(60, 90, 52).lerp(rgb(110, 136, 70), youth + 0.3 * stray.z);
        let green = green.lerp(rgb(132, 100, 48), ramp(0.12, 0.0, youth));
        for (step, side) in (5..28).flat_map(|step| [(step, -1.0), (step, 1.0)]) {
            let part = step as f32 / 28.0;
            let (root, ahead) = (
                bezier(frond, part),
                (bezier(frond, part + 0.01) - bezier(frond, part)).normalize(),
            );
            let length = 0.085 * (PI * (0.98 * part).powf(0.9)).sin() + 0.004;
            let rib = (out.cross(Vec3::Y) * side + 0.35 * ahead - Vec3::Y * 0.3).normalize();
            let normal = (v(0.0, 0.8, 0.6) + 0.4 * rib + 0.3 * out).normalize();
            model.blade(Blade {
                root,
                tip: root + rib * length,
                half_width: 0.002,
                normal,
                colour: green * 0.7,
            });
            for (lobe, way) in
                (0..8).flat_map(|lobe| [(lobe as f32 / 8.0, -1.0), (lobe as f32 / 8.0, 1.0)])
            {
                let root = root + rib * length * lobe;
                let tip = root + (ahead * way + 0.6 * rib) * 0.011 * (1.1 - lobe);
                model.blade(Blade {
                    root,
                    tip,
                    half_width: 0.0027,
                    normal,
                    colour: green * (0.65 + 0.5 * lobe + 0.3 * part),
                });
            }
        }
    }
}

/// Toadstools that shine, on a rotten log.
pub fn toadstools(model: &mut Model) {
    let log = wood(rgb(84, 66, 48), Vec3::X, 1.0).then(|bark, spot| {
        bark.raised(0.014).mossy((spot.flat() * 1.5).into(), 0.3 + 0.45 * spot.normal.y)
    });
    model.field(&log, v(0.0, 0.04, -0.03), v(0.32, 0.07, 0.14), |point| {
        let trunk = Vec2::new(point.y - 0.035, point.z + 0.03 + 0.15 * point.x).length() - 0.058
            + 0.008 * lumps(point * 25.0);
        trunk
            .max(0.5 * (point.x.abs() - 0.25 + 0.05 * lumps(point * v(5.0, 70.0, 70.0))))
            .max(-point.y)
    });
    let caps = [
        (0.03, 0.41, -0.03, 0.135),
        (-0.16, 0.27, 0.03, 0.09),
        (0.17, 0.21, 0.05, 0.07),
        (-0.05, 0.15, 0.1, 0.045),
        (0.09, 0.11, 0.12, 0.03),
        (-0.23, 0.13, 0.07, 0.03),
        (0.24, 0.12, 0.02, 0.026),
    ];
    for (x, y, z, size) in caps {
        let top = v(x, y, z);
        let stalk = wood(rgb(168, 176, 152), Vec3::Y, 0.1).then(move |stalk, spot| {
            stalk.tinted(rgb(110, 230, 180), ramp(y - 1.2 * size, y, spot.point.y))
        });
        model.curve(
            &stalk,
            [v(x * 0.55, 0.02, z), v(x * 0.5, y * 0.6, z), top],
            [size * 0.2, size * 0.11],
        );
        // Each cap tips back, and so shows its gills.
        let local = move |point: Vec3| {
            glam::Quat::from_rotation_x(0.42) * glam::Quat::from_rotation_z(1.6 * x) * (point - top)
                / size
        };
        let paint = Paint::new(move |spot| {
            let (at, around) = (local(spot.point), turns(local(spot.point).xz()));
            if egg(at, Vec3::ZERO, v(1.0, 0.66, 1.0)) < -0.03 {
                return Surface::new(
                    0.0,
                    rgb(110, 250, 196)
                        * (0.62 + 0.38 * (around * 46.0 * TAU).sin())
                        * at.xz().length().max(0.3),
                );
            }
            let wart = specks(at.xy() * 0.5, 8, 0.7, 32).dome;
            let streaks = grain(Vec2::new(around, at.y * 0.2), (40, 4), 31);
            let skin =
                rgb(16, 66, 72).lerp(rgb(50, 190, 156), ramp(0.5, -0.05, at.y + 0.3 * streaks));
            Surface::new(0.003 * wart, skin).tinted(rgb(190, 246, 214), 2.0 * wart).rough(0.35)
        });
        model.field(&paint.looking(Look::SelfLit), top, Vec3::splat(1.1 * size), move |point| {
            let at = local(point);
            let underside = 0.16 - 0.2 * at.xz().length() + 0.05 * lumps(at * 3.0) - at.y;
            size * egg(at, Vec3::ZERO, v(1.0, 0.66, 1.0)).max(underside)
        });
    }
    grass(model, 0.26, 0.07, rgb(72, 100, 48));
}
