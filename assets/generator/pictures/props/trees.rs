//! Trees.

use std::f32::consts::TAU;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::plants::grass;
use super::{in_ball, v};
use crate::material::rgb;
use crate::noise::{lumps, mix, ramp, random};
use crate::shapes::{egg, spun, turns};
use crate::solid::paint::{Paint, wood};
use crate::solid::{Blade, Model, bezier};

/// How a tree's limbs grow.
#[derive(Clone, Copy)]
struct Habit {
    bark: Vec3,
    /// The radius of a twig. A limb is as thick as the twigs that it carries.
    twig: f32,
    /// How far a limb strays from a straight line, as a share of its length.
    gnarl: f32,
}

impl Habit {
    fn radius(self, twigs: usize) -> f32 {
        self.twig * (twigs as f32).powf(0.56)
    }

    fn paint(self, axis: Vec3, radius: f32) -> Paint {
        wood(self.bark, axis, ramp(0.002, 0.02, radius)).then(|bark, spot| {
            let green =
                lumps(spot.point * 22.0) + 0.5 * lumps(spot.point * 90.0) + 0.5 * spot.normal.y
                    - 2.0 * spot.point.y;
            bark.stained(Vec3::new(0.75, 1.0, 0.55), ramp(-0.4, 0.2, green))
        })
    }

    /// Grows a limb from `from` towards some tips, and then forks it to share them out.
    fn grow(
        self,
        model: &mut Model,
        from: Vec3,
        heading: Vec3,
        radius: f32,
        tips: &mut [Vec3],
        seed: u32,
    ) {
        let middle = tips.iter().sum::<Vec3>() / tips.len() as f32;
        let to = from.lerp(middle, if tips.len() == 1 { 1.0 } else { 0.4 });
        let (length, own) = (from.distance(to), self.radius(tips.len()));
        let via = from + heading * 0.4 * length;
        let (mut start, mut direction) = (from, heading);
        for step in 1..=4 {
            let end = bezier([from, via, to], step as f32 / 4.0)
                + in_ball(step, seed) * self.gnarl * length;
            let radii =
                [step - 1, step].map(|at| mix(radius.min(1.35 * own), own, at as f32 / 4.0));
            model.rod(&self.paint(to - from, own), start, end, radii);
            (direction, start) = ((end - start).normalize(), end);
        }
        if tips.len() > 1 {
            let across = in_ball(0, seed).reject_from(middle - from).normalize();
            tips.sort_by(|a, b| a.dot(across).total_cmp(&b.dot(across)));
            let share = mix(0.25, 0.5, random(IVec2::ZERO, seed));
            let (few, many) = tips.split_at_mut(((tips.len() as f32 * share) as usize).max(1));
            self.grow(model, start, direction, own, few, seed.wrapping_mul(3) + 1);
            self.grow(model, start, direction, own, many, seed.wrapping_mul(3) + 2);
        }
    }

    /// Adds a twisted trunk with buttress roots, and a hollow in it.
    fn trunk(self, model: &mut Model, top: Vec3, radius: f32) {
        model.upright(
            &self.paint(Vec3::Y, radius),
            4.0 * radius + top.x.abs(),
            [-0.01, top.y + radius],
            move |point| {
                let up = (point.y / top.y).clamp(0.0, 1.0);
                let local =
                    point - v(top.x * up + 0.012 * (up * TAU).sin(), point.y.min(top.y), 0.0);
                let lobes =
                    (turns(local.xz()) * 7.0 * TAU + 11.0 * point.y + 2.0 * lumps(point * 14.0))
                        .cos();
                let flare = (-point.y.max(0.0) / 0.038).exp();
                let girth = radius
                    * (1.0
                        + 0.2 * (1.0 - up)
                        + 0.07 * lobes
                        + flare * (1.1 + 0.7 * lobes)
                        + 0.12 * lumps(point * 30.0));
                let hollow = egg(
                    point,
                    v(0.5 * top.x + 0.01, 0.55 * top.y, 1.1 * radius),
                    v(0.3, 0.75, 0.9) * radius,
                );
                ((local.length() - girth) * mix(0.8, 0.35, flare)).max(-hollow)
            },
        );
        for root in 0..7 {
            let out = spun(Vec3::X, root as f32 / 7.0 + 0.03) * radius * (3.4 + in_ball(root, 9).x);
            let points = [(out * 0.2).with_y(0.05), (out * 0.5).with_y(0.004), out.with_y(-0.004)];
            model.curve(&self.paint(out, radius), points, [0.45 * radius, 0.1 * radius]);
        }
    }
}

pub fn oak(model: &mut Model) {
    const CROWN: Vec3 = v(0.0, 0.6, 0.0);
    let habit = Habit { bark: rgb(92, 82, 70), twig: 0.0019, gnarl: 0.1 };
    let tip = |index: i32| {
        let place = in_ball(index, 4);
        let out = place / place.length().powf(0.65) * (0.9 + 0.2 * lumps(place.normalize() * 3.1));
        CROWN + out * v(0.41, if out.y > 0.0 { 0.345 } else { 0.24 }, 0.36)
    };
    // The crown is open low in front, so that its limbs show.
    let is_kept = |tip: &Vec3| tip.distance(v(0.02, 0.4, 0.2)) > 0.21 && lumps(*tip * 9.0) > -0.25;
    let mut tips = Vec::from_iter((0..400).map(tip).filter(is_kept));
    for (&tip, seed) in tips.iter().zip(100..) {
        let (size, sunny) = (0.046 + 0.018 * in_ball(0, seed).x, 0.5 + 0.5 * in_ball(0, seed).y);
        for leaf in 1..190 {
            let (place, lean) = (in_ball(leaf, seed), in_ball(leaf, seed + 1000));
            let root = tip + place * v(1.25, 0.55, 1.0) * size * (1.0 + 0.35 * lean.z)
                - Vec3::Y * 0.3 * size * place.xz().length_squared();
            let normal =
                (place * 0.8 + (tip - CROWN).normalize() * 0.6 + lean * 0.7 + v(0.0, 0.4, 0.3))
                    .normalize();
            let green = rgb(52, 72, 44).lerp(
                rgb(122, 132, 68),
                0.45 * sunny + 0.25 * place.y + 0.4 * (tip.y - 0.35) + 0.3 * lean.x,
            );
            let depth = ramp(0.1, 0.36, root.distance(CROWN - Vec3::Z * 0.1));
            let tip = root + (lean + 0.6 * place - Vec3::Y * 0.3).with_z(0.1).normalize() * 0.014;
            model.blade(Blade {
                root,
                tip,
                half_width: 0.0033,
                normal,
                colour: green.max(Vec3::splat(0.006)) * mix(0.35, 1.15, depth),
            });
        }
    }
    let (fork, radius) = (v(0.01, 0.24, 0.0), habit.radius(tips.len()));
    habit.trunk(model, fork, radius);
    habit.spread(model, fork, &mut tips, 5);
    grass(model, 0.19, 0.03, rgb(88, 108, 50));
}

impl Habit {
    /// Shares the tips among several great limbs, from left to right.
    fn spread(self, model: &mut Model, fork: Vec3, tips: &mut [Vec3], limbs: usize) {
        let slant = |tip: &Vec3| (*tip - fork).normalize().x;
        tips.sort_by(|a, b| slant(a).total_cmp(&slant(b)));
        let (radius, share) = (self.radius(tips.len()), tips.len().div_ceil(limbs));
        for (tips, seed) in tips.chunks_mut(share).zip(1..) {
            let from = fork + v(0.55 * radius * slant(&tips[tips.len() / 2]), -0.015, 0.0);
            self.grow(model, from, Vec3::Y, radius, tips, seed * 7);
        }
    }
}

pub fn dead_tree(model: &mut Model) {
    let habit = Habit { bark: rgb(104, 96, 88), twig: 0.0016, gnarl: 0.15 };
    let tip = |index: i32| {
        let place = in_ball(index, 5);
        v(0.03, 0.66 + 0.06 * place.x, 0.0) + place / place.length().sqrt() * v(0.43, 0.3, 0.25)
    };
    let mut tips = Vec::from_iter((0..420).map(tip).filter(|tip| lumps(*tip * 6.0 + 3.0) > -0.05));
    let (fork, radius) = (v(-0.045, 0.3, 0.0), 1.15 * habit.radius(tips.len()));
    habit.trunk(model, fork, radius);
    habit.spread(model, fork, &mut tips, 3);
    let stump = [v(-0.03, 0.19, 0.0), v(-0.1, 0.21, 0.02), v(-0.17, 0.29, 0.03)];
    model.curve(&habit.paint(stump[2] - stump[0], 0.02), stump, [0.02, 0.004]);
    grass(model, 0.15, 0.035, rgb(126, 112, 76));
}

/// A spruce, with snow on its boughs.
pub fn pine(model: &mut Model) {
    let bark = wood(rgb(78, 66, 58), Vec3::Y, 0.8);
    model.rod(&bark, Vec3::ZERO, Vec3::Y * 0.985, [0.021, 0.002]);
    model.rod(&bark, Vec3::Y * -0.02, Vec3::Y * 0.05, [0.036, 0.018]);
    for index in 0..150 {
        let (up, stray) = ((index as f32 / 150.0).powf(0.85), in_ball(index, 6));
        let (out, reach) = (
            spun(Vec3::X, index as f32 * 0.382),
            (0.29 * (1.0 - up) + 0.004) * (1.0 + 0.3 * stray.x),
        );
        let from = Vec3::Y * (0.2 + 0.76 * up + 0.012 * stray.y);
        let droop = Vec3::Y * reach * mix(-0.42, 0.35, up * up);
        let bough = [from, from + out * 0.55 * reach + 1.1 * droop, from + out * reach + droop];
        let (steps, side) = (4 + (reach * 70.0) as i32, out.cross(Vec3::Y));
        for step in 1..=steps {
            let part = step as f32 / steps as f32;
            let (at, width) = (
                bezier(bough, part),
                0.003 + 0.01 * (1.0 - up) + 0.75 * reach * part * (1.0 - part),
            );
            model.rod(&bark, bezier(bough, part - 1.0 / steps as f32), at, [0.0016; 2]);
            for needle in 0..(4.0 + 700.0 * width) as i32 {
                let (place, lean) = (
                    in_ball(needle + 100 * step, index as u32),
                    in_ball(needle + 100 * step, 500 + index as u32),
                );
                let root = at
                    + (side * place.x + out * 0.4 * place.x.abs() - Vec3::Y * 0.45 * place.y.abs())
                        * width;
                let tip = root
                    + (out * 0.6 + side * place.x + lean * 0.7 - Vec3::Y * 0.55).normalize()
                        * mix(0.02, 0.012, up);
                let colour = rgb(36, 52, 46)
                    .lerp(rgb(76, 100, 80), part * part * (0.7 + 0.6 * lean.y))
                    * mix(0.5, 1.3, part);
                model.blade(Blade {
                    root,
                    tip,
                    half_width: 0.0016,
                    normal: (out + lean * 0.6 + v(0.0, 0.7, 0.4)).normalize(),
                    colour,
                });
            }
            let load = ramp(0.2, 0.5, part) * ramp(-0.5, 0.2, lumps(at * 16.0));
            for flake in 0..(1500.0 * width * load) as i32 {
                let (place, lean) = (
                    in_ball(flake + 100 * step, 900 + index as u32),
                    in_ball(flake, 1200 + index as u32),
                );
                let root = at
                    + (side * place.x * 0.85 + out * 0.4 * place.z
                        - Vec3::Y * 0.3 * place.x * place.x)
                        * width
                    + v(0.0, 0.006, 0.006);
                let tip = root
                    + (out + side * place.x + lean * 0.6 - Vec3::Y * 0.6).normalize()
                        * mix(0.019, 0.009, up);
                let normal = (out * 0.4 + lean * 0.3 + v(0.0, 0.8, 0.5)).normalize();
                model.blade(Blade {
                    root,
                    tip,
                    half_width: 0.003,
                    normal,
                    colour: rgb(182, 192, 210),
                });
            }
        }
    }
}
