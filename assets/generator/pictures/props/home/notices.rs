//! What the camp has to read: the codex, the missions and the way to the regions.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::gear::{beam, lamp, lashing, oak, paper, pole, slab, spirit, writing};
use crate::masonry::patterns::grain;
use crate::material::rgb;
use crate::noise::ramp;
use crate::picture::Sample;
use crate::props::fire::taper;
use crate::props::plants::{creeper, grass};
use crate::props::{in_ball, rubble, v};
use crate::shapes::{block, paw, polygon, segment, spun, stripes};
use crate::solid::Model;
use crate::solid::paint::{Look, cloth, gold, iron, plain, stone, wood};

/// The distance to the outline of a moth, which spans -1 to 1.
fn moth(point: Vec2) -> f32 {
    let half = point.with_x(point.x.abs());
    let wing = |root: (f32, f32), tip: (f32, f32), width: f32| {
        segment(half, root.into(), tip.into()) - width * ramp(-0.3, 0.7, half.x)
    };
    let body = segment(half, Vec2::Y * -0.35, Vec2::Y * 0.25) - 0.07;
    let feeler = segment(half, Vec2::Y * 0.25, Vec2::new(0.2, 0.65)) - 0.025;
    wing((0.2, 0.1), (0.68, 0.4), 0.3)
        .min(wing((0.18, -0.15), (0.45, -0.45), 0.25))
        .min(body)
        .min(feeler)
}

/// A great open book on a stand. A moth of light has risen from its page.
pub fn lectern(model: &mut Model) {
    const BOOK: Vec3 = v(0.0, 0.52, 0.05);
    let walnut = wood(rgb(104, 66, 42), Vec3::Y, 0.15);
    let turned = [
        (0.0, 0.07),
        (0.055, 0.07),
        (0.06, 0.11),
        (0.03, 0.14),
        (0.052, 0.2),
        (0.028, 0.29),
        (0.046, 0.31),
        (0.026, 0.33),
        (0.04, 0.46),
        (0.0, 0.46),
    ];
    model.lathe(&walnut, Vec3::ZERO, &turned, 0.004);
    for leg in 0..3 {
        let at = |out: f32, y: f32| spun(v(0.0, y, out), leg as f32 / 3.0 + 0.5);
        model.curve(&walnut, [at(0.03, 0.11), at(0.14, 0.13), at(0.17, 0.02)], [0.026, 0.016]);
        model.egg(&gold(), at(0.175, 0.018), Vec3::splat(0.023));
    }
    let tilt = Quat::from_rotation_x(-0.62);
    let on_book = move |point: Vec3| tilt.inverse() * (point - BOOK);
    let mut part = |paint, at: Vec3, half: Vec3| slab(model, &paint, BOOK + tilt * at, half, tilt);
    part(oak(Vec3::X), v(0.0, -0.01, -0.035), v(0.27, 0.185, 0.012));
    part(oak(Vec3::X), v(0.0, -0.2, -0.005), v(0.28, 0.011, 0.04));
    part(plain(rgb(36, 66, 132), 0.5), v(0.0, 0.0, -0.014), v(0.315, 0.187, 0.009));
    for corner in [v(-1.0, -1.0, 1.0), v(1.0, -1.0, 1.0), v(-1.0, 1.0, 1.0), Vec3::ONE] {
        part(gold(), corner * v(0.296, 0.168, -0.013), v(0.023, 0.023, 0.011));
    }
    let pages = paper(move |point| {
        let at = on_book(point).xy();
        let sketch = moth((at - Vec2::new(-0.15, 0.045)) / 0.105);
        let is_text =
            (at.x.abs() - 0.15).abs() < 0.1 && at.y.abs() < 0.13 && (at.x > 0.0 || at.y < -0.06);
        let drawn = ramp(0.05, 0.02, sketch.abs()).max(0.75 * ramp(0.0, -0.02, sketch));
        if is_text { writing(at / 0.029) } else { drawn }
    });
    model.field(&pages.looking(Look::SelfLit), BOOK, v(0.31, 0.18, 0.16), move |point| {
        let at = on_book(point);
        let swell = 0.045 * (1.0 - (-at.x.abs() * 28.0).exp()) * ramp(0.42, 0.1, at.x.abs());
        let edges = (at.x.abs() - 0.295 + 0.7 * at.z).max(at.y.abs() - 0.165);
        0.55 * (at.z - swell).max(-0.008 - at.z).max(edges + 0.0015 * (at.z * 700.0).sin())
    });
    let marker = [v(0.0, 0.1, 0.012), v(0.02, -0.22, 0.11), v(0.03, -0.28, -0.02)];
    model.curve(&cloth(rgb(186, 40, 36)), marker.map(|at| BOOK + tilt * at), [0.005, 0.01]);
    model.flame(v(0.0, 0.81, 0.1), Vec2::splat(0.15), spirit() * 0.5, |local| {
        let wings = moth(Vec2::from_angle(0.25).rotate(local) * 1.15);
        let mote = |index: i32| ramp(0.04, 0.015, local.distance(in_ball(index, 11).xy() * 0.9));
        let rim = (0..9).map(mote).fold(ramp(0.09, 0.0, wings.abs()), f32::max);
        let colour = rgb(40, 170, 200).lerp(rgb(220, 255, 250), rim);
        Sample { coverage: rim.max(0.85 * ramp(0.02, -0.02, wings)), ..Sample::glowing(colour) }
    });
    for (index, colour) in
        (0..).zip([rgb(120, 44, 36), rgb(48, 92, 60), rgb(150, 108, 48), rgb(70, 56, 110)])
    {
        let (stray, half) = (in_ball(index, 12), v(0.085 - 0.006 * index as f32, 0.019, 0.06));
        let (centre, turn) = (
            v(0.29 + 0.02 * stray.x, 0.02 + 0.039 * index as f32, 0.06),
            Quat::from_rotation_y(0.6 * stray.y),
        );
        let bound = plain(colour, 0.55).then(move |cover, spot| {
            let is_leaves = index % 2 == 0 && (spot.point.y - centre.y).abs() < 0.011;
            let band = ramp(0.005, 0.003, ((spot.point.x - centre.x).abs() - 0.04).abs());
            cover.tinted(rgb(222, 196, 136), if is_leaves { 1.0 } else { band })
        });
        slab(model, &bound, centre, half, turn);
    }
    model.rod(&plain(rgb(236, 214, 168), 0.5), v(0.3, 0.16, 0.07), v(0.3, 0.22, 0.07), [0.015; 2]);
    taper(model, v(0.3, 0.232, 0.07), 0.07, 0.1);
}

/// A board under a little roof, with notices pinned to it.
pub fn board(model: &mut Model) {
    for side in [-1.0, 1.0] {
        beam(model, v(0.31 * side, 0.0, 0.0), v(0.31 * side, 0.74, 0.0), [0.022; 2]);
        beam(model, v(0.0, 0.885, 0.06), v(0.42 * side, 0.705, 0.06), [0.013, 0.012]);
        for row in 0..7 {
            let (out, stray) = (0.035 + 0.062 * row as f32, in_ball(row, 5));
            let shingle = wood(rgb(66, 104, 74) * (1.0 + 0.4 * stray.x), Vec3::X, 0.4);
            let centre = v(out * side, 0.912 - 0.43 * out, 0.0);
            slab(
                model,
                &shingle,
                centre,
                v(0.044, 0.009, 0.085 + 0.008 * stray.y),
                Quat::from_rotation_z(-0.28 * side),
            );
        }
    }
    for plank in 0..10 {
        let (x, stray) = (0.06 * (plank as f32 - 4.5), in_ball(plank, 3));
        let (low, high) = (0.2 + 0.015 * stray.y, 0.875 - 0.43 * x.abs());
        let dark = wood(rgb(98, 72, 50) * (1.0 + 0.4 * stray.x), Vec3::Y, 0.3);
        model.block(
            &dark,
            v(x, low.midpoint(high), -0.01),
            v(0.029, (high - low) / 2.0, 0.008),
            0.003,
        );
    }
    for y in [0.25, 0.7] {
        beam(model, v(-0.35, y, 0.022), v(0.35, y, 0.022), [0.014, 0.01]);
    }
    let star = Vec::from_iter((0..10).map(|at| {
        Vec2::from_angle(0.6283 * at as f32).perp() * if at % 2 == 0 { 0.062 } else { 0.027 }
    }));
    model.field(&gold(), v(0.0, 0.785, 0.01), v(0.07, 0.07, 0.03), move |point| {
        let inside = polygon(point.xy() - Vec2::Y * 0.785, &star);
        0.7 * inside.max((point.z - 0.01).abs() - 0.003 + 0.6 * inside)
    });
    let notices = [
        (-0.19, 0.57, 0.07, 0.09),
        (0.0, 0.53, 0.09, 0.125),
        (0.195, 0.585, 0.07, 0.075),
        (-0.17, 0.365, 0.085, 0.07),
        (0.18, 0.38, 0.068, 0.095),
    ];
    for (index, (x, y, wide, tall)) in (0..).zip(notices) {
        notice(model, v(x, y, 0.008), Vec2::new(wide, tall), index);
    }
    lamp(model, v(0.395, 0.7, 0.07), 0.13);
    grass(model, 0.38, 0.05, rgb(92, 116, 50));
}

/// Adds a sheet that hangs askew from a pin. The second has a picture of what is wanted.
fn notice(model: &mut Model, centre: Vec3, half: Vec2, index: i32) {
    let askew = Vec2::from_angle(0.2 * in_ball(index, 9).x);
    let on_sheet = move |point: Vec3| askew.rotate((point - centre).xy());
    let sheet = paper(move |point| {
        let at = on_sheet(point);
        if index == 1 && at.y > -0.045 {
            return ramp(0.03, -0.03, paw((at - Vec2::Y * 0.025) / 0.06));
        }
        let is_text = (at.abs() - half).max_element() < -0.014 && at.y < half.y - 0.03;
        f32::from(is_text) * writing(at / 0.02 + 7.0 * index as f32)
    });
    model.field(&sheet, centre, (half * 1.25).extend(0.04), move |point| {
        let at = on_sheet(point);
        let curl = 0.022 * ramp(0.0, -1.5, at.y / half.y - 0.3 * at.x / half.x);
        let torn = 0.004 * grain(at, (60, 60), 2);
        0.7 * (block(
            at.extend(point.z - centre.z - curl),
            Vec3::ZERO,
            (half + torn).extend(0.002),
            0.0,
        ))
    });
    model.egg(&iron(), centre + v(0.0, half.y - 0.014, 0.004), Vec3::splat(0.007));
    if index % 2 == 0 {
        let seal = centre + v(0.5 * half.x, -0.7 * half.y, 0.018);
        let red = plain(rgb(186, 36, 30), 0.35);
        model.egg(&red, seal, v(0.017, 0.017, 0.007));
        for side in [-0.01, 0.012] {
            model.rod(&red, seal, seal + v(side, -0.042, 0.004), [0.004, 0.005]);
        }
    }
}

/// A post with an arm for the forest, one for the sea and one for the mountains.
pub fn signpost(model: &mut Model) {
    type Sign = fn(Vec2) -> f32;
    let firs: Sign = |at| {
        let across = stripes(at.x, 0.07);
        let tiers = across - 0.3 * (0.04 - at.y) - 0.35 * (0.04 - at.y).rem_euclid(0.022) + 0.004;
        tiers.max(-0.026 - at.y).min((across - 0.004).max(at.y.abs() - 0.038))
    };
    let waves: Sign = |at| {
        (stripes(at.y + 0.018 + 0.008 * (at.x * 110.0).sin(), 0.036) - 0.006)
            .max(at.y.abs() - 0.036)
    };
    let peaks: Sign = |at| (at.y - 0.036 + 1.3 * stripes(at.x, 0.07)).max(-0.03 - at.y);
    pole(model, Vec3::ZERO, v(0.005, 0.93, 0.0), 0.03);
    let arms = [
        (0.8, -1.0, 0.07, rgb(62, 122, 58), firs),
        (0.655, 1.0, 0.09, rgb(40, 112, 156), waves),
        (0.51, -1.0, -0.08, rgb(166, 84, 44), peaks),
    ];
    let outline =
        [(-0.1, 0.055), (0.29, 0.055), (0.37, 0.0), (0.29, -0.055), (-0.1, -0.055), (-0.07, 0.0)]
            .map(Vec2::from);
    for (height, way, rise, colour, sign) in arms {
        let on_arm = move |point: Vec3| {
            Vec2::from_angle(-rise).rotate(Vec2::new(way * point.x, point.y - height))
        };
        let painted = wood(rgb(150, 116, 78), Vec3::X, 0.3).then(move |bare, spot| {
            let at = on_arm(spot.point);
            let worn = polygon(at, &outline) + 0.016 * grain(at, (16, 90), 3);
            let mark = sign(at - Vec2::X * 0.16).max((at.x - 0.16).abs() - 0.105);
            (bare.tinted(colour, 0.88 * ramp(-0.005, -0.009, worn)))
                .tinted(rgb(244, 234, 200), ramp(0.002, -0.002, mark))
        });
        model.field(&painted, v(0.135 * way, height, 0.035), v(0.25, 0.1, 0.02), move |point| {
            polygon(on_arm(point), &outline).max((point.z - 0.035).abs() - 0.01) - 0.002
        });
        for y in [-0.025, 0.025] {
            model.egg(&iron(), v(0.0, height + y, 0.047), Vec3::splat(0.008));
        }
    }
    model.curve(&iron(), [v(0.0, 0.87, 0.0), v(0.1, 0.97, 0.0), v(0.17, 0.91, 0.0)], [0.006; 2]);
    lamp(model, v(0.17, 0.91, 0.0), 0.14);
    lashing(model, Vec3::Y * 0.4, 0.028);
    rubble(model, &stone(rgb(150, 144, 126), 2.0, |_| 0.3), 16, 0.17, 0.065);
    creeper(model, 0.03, 0.36, 0.022);
    grass(model, 0.22, 0.06, rgb(92, 116, 50));
}
