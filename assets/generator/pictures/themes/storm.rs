//! Storm peak: slate, snow, ice and green copper, with thunder coming.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::catalogue::Catalogue;
use crate::fittings;
use crate::masonry::{Blocks, Metal, facets, inlaid, planks};
use crate::material::{Surface, rgb};
use crate::noise::{patches, ramp, random, rough, smooth};
use crate::passage::passage;
use crate::shapes::{block, egg, rod, rounded_box, stripes, turned, turns};
use crate::sky::{Sky, ridges};
use crate::solid::Solid;

pub fn add(catalogue: &mut Catalogue) {
    catalogue.material("storm-wall", |point| snowed_on(slate(point), point));
    catalogue.material("storm-ice", ice);
    catalogue.material("storm-conduit", conduit);
    catalogue.material("storm-floor", floor);
    catalogue.material("storm-door", door);
    catalogue.material("storm-window", window);
    catalogue.material("storm-gate", |point| {
        fittings::gate(point, snowed_on(slate(point), point), trim(), pine_wood(), copper())
    });
    catalogue.material("storm-passage", |point| passage(point, trim(), floor));
    catalogue.sky("storm-sky", sky());
    catalogue.animated_prop("coil", 6, coil);
    catalogue.prop("pine", pine);
    catalogue.turning_prop("banner", banner);
}

fn trim() -> Vec3 {
    rgb(170, 178, 190)
}

fn copper() -> Metal {
    Metal(rgb(186, 116, 76), rgb(78, 162, 146))
}

fn pine_wood() -> [Vec3; 2] {
    [rgb(62, 66, 82), rgb(88, 90, 104)]
}

fn spark() -> Vec3 {
    rgb(90, 210, 255)
}

/// A slate wall, with snow on some of its ledges.
fn slate(point: Vec2) -> Surface {
    let ledge =
        0.016 * smooth(point, IVec2::new(5, 8), 5) - 0.001 - stripes(point.y - 0.006, 0.125);
    Blocks {
        count: (3, 8),
        stagger: 0.375,
        colours: [rgb(84, 94, 114), rgb(132, 140, 154)],
        joint: rgb(40, 44, 56),
        roughness: 1.0,
    }
    .at(point)
    .over(snow(point, 0.018 + ledge).where_inside(-ledge))
}

fn snow(point: Vec2, height: f32) -> Surface {
    let flakes = rough(point, (48, 48), 1);
    Surface::new(
        height + 0.0004 * flakes + 0.002 * rough(point, (8, 8), 2),
        rgb(222, 232, 246) * (1.0 + 0.08 * flakes),
    )
}

/// Snow lies along the top and in a drift at the foot, and icicles hang from it.
fn snowed_on(wall: Surface, point: Vec2) -> Surface {
    let along = |cells: i32, seed: u32| smooth(point.with_y(0.3), IVec2::new(cells, 1), seed);
    let depth = (0.045 + 0.025 * along(7, 3) - point.y).max(point.y - 0.93 - 0.04 * along(3, 4));
    let icicle = IVec2::new((point.x * 22.0).round() as i32 % 22, 0);
    let taper = 0.011 * (1.0 - point.y / (0.03 + 0.2 * random(icicle, 6).powi(3)))
        - stripes(point.x, 1.0 / 22.0);
    wall.over(Surface::new(0.026 + taper, rgb(170, 212, 238)).where_inside(-taper))
        .over(snow(point, 0.028 + 0.1 * depth.max(0.0).sqrt()).where_inside(-depth))
}

fn ice(point: Vec2) -> Surface {
    let shard = patches(point, (5, 2), 7);
    let own = point + random(shard.id, 8);
    let tilt =
        shard.offset.dot(Vec2::new(random(shard.id, 9) - 0.5, 0.3 * (random(shard.id, 10) - 0.5)));
    let height = (0.035 + 0.45 * tilt).min(0.9 * shard.inset + 0.005) + 0.003 * facets(own, 6, 11);
    let depth = rgb(44, 110, 168).lerp(
        rgb(140, 204, 232),
        (0.45 + 0.8 * rough(own, (7, 2), 12) + 6.0 * (0.04 - shard.inset)).clamp(0.0, 1.0),
    );
    let fractures = ramp(0.004, 0.0, patches(own, (7, 6), 13).inset.abs())
        * ramp(-0.2, 0.4, smooth(own, IVec2::splat(4), 14));
    let frost =
        (0.7 * fractures).max(ramp(0.012, 0.0, shard.inset + 0.01 * rough(point, (30, 30), 15)));
    snowed_on(Surface::new(height * 0.6, depth.lerp(rgb(228, 242, 252), frost)), point)
}

/// Copper pipes that feed a charged disc.
fn conduit(point: Vec2) -> Surface {
    let local = point - 0.5;
    let bolt =
        (local.x + 0.9 * (stripes(local.y + 0.03, 0.12) - 0.03)).abs().max(local.y.abs() - 0.115)
            * 0.7;
    let disc = inlaid(
        Metal::iron().plate(point, local.length() - 0.19, 0.05),
        bolt.min((local.length() - 0.15).abs()),
        spark(),
    );
    let pipes = (local.x.abs() - 0.06).abs();
    let wall = slate(point)
        .over(copper().bar(point, pipes, 0.022, 0.016))
        .over(copper().bar(point, local.y.abs(), 0.018, 0.016))
        .over(Metal::iron().plate(
            point,
            rounded_box(local.abs(), (0.0, 0.34), (0.11, 0.02), 0.008).min(rounded_box(
                local.abs(),
                (0.38, 0.0),
                (0.018, 0.045),
                0.008,
            )),
            0.046,
        ))
        .over(disc)
        .over(copper().bar(point, (local.length() - 0.2).abs(), 0.024, 0.04));
    snowed_on(wall, point)
}

fn floor(point: Vec2) -> Surface {
    let paving = Blocks {
        count: (3, 4),
        stagger: 0.5,
        colours: [rgb(96, 106, 124), rgb(130, 138, 152)],
        joint: rgb(60, 66, 80),
        roughness: 0.6,
    }
    .at(point);
    let drift = snow(point, 0.0135 + 0.014 * rough(point, (2, 3), 16));
    let cover =
        ramp(-0.004, 0.002, drift.height - paving.height + 0.003 * rough(point, (40, 40), 17));
    Surface::new(paving.height.max(drift.height), paving.colour.lerp(drift.colour, cover))
}

fn door(point: Vec2) -> Surface {
    let from_middle = (point.x - 0.5).abs();
    let chevron = stripes(point.y - 0.6 * from_middle, 0.25) * 0.86;
    let diamond = (point - 0.5).abs().element_sum() * 0.707;
    planks(point, 8, pine_wood())
        .over(copper().plate(point, chevron - 0.035, 0.022))
        .over(inlaid(
            Metal::iron().plate(point, diamond - 0.14, 0.034),
            (diamond - 0.09).abs().min((diamond - 0.02).max(0.0)),
            spark(),
        ))
        .over(fittings::frame(point, copper()))
}

/// Interlaced rings of copper.
fn window(point: Vec2) -> Surface {
    let ring = |shift: f32| {
        (Vec2::new(stripes(point.x + shift, 0.25), stripes(point.y + shift, 0.25)).length() - 0.125)
            .abs()
    };
    let grille = copper().bar(point, ring(0.0), 0.008, 0.003).over(copper().bar(
        point,
        ring(0.125),
        0.008,
        0.0,
    ));
    snowed_on(grille.over(fittings::frame(point, Metal::iron())), point)
}

fn sky() -> Sky {
    Sky {
        zenith: rgb(24, 32, 58),
        horizon: rgb(140, 160, 190),
        sun: Vec2::new(0.44, 0.25),
        sunlight: rgb(176, 204, 255),
        clouds: [rgb(24, 30, 50), rgb(92, 106, 140)],
        cloudiness: 0.32,
        land: rgb(36, 44, 64),
        skyline: |turn, range| {
            (0.25 - 0.055 * range as f32) * ridges(turn, 5, 18 + 3 * range).max(0.0).powf(1.2)
                + 0.01
        },
        snowline: 0.11,
    }
}

/// A lightning catcher, with sparks that crawl over its globe.
fn coil(point: Vec3, time: f32) -> Solid {
    let profile = turned(point);
    let base = rounded_box(profile, (0.0, 0.03), (0.15, 0.03), 0.012).min(rounded_box(
        profile,
        (0.0, 0.09),
        (0.1, 0.04),
        0.012,
    ));
    let winding =
        (profile.x - 0.05 + 0.3 * stripes(point.y, 0.016)).max((point.y - 0.3).abs() - 0.22);
    let discs = [0.22_f32, 0.33, 0.44]
        .map(|y| profile.distance(Vec2::new(0.17 - 0.17 * y, y)) - 0.014)
        .into_iter()
        .fold(1.0, f32::min);
    let local = point - Vec3::Y * 0.6;
    let globe = Solid::new(
        local.length() - 0.07,
        spark().lerp(Vec3::ONE, ramp(0.07, 0.0, local.xy().length())),
    )
    .glowing();
    let arc = |index: i32| {
        let chance =
            |step: i32, seed: u32| random(IVec2::new(index * 8 + step, (time * 64.0) as i32), seed);
        let node = |step: i32| {
            (Vec2::from_angle(TAU * (index as f32 + chance(0, 25)) / 3.0 + 0.8 * chance(step, 26))
                * (0.05 + 0.042 * step as f32))
                .extend(0.0)
        };
        (0..4)
            .map(|step| rod(local, node(step), node(step + 1), [0.005 - 0.0006 * step as f32; 2]))
            .fold(1.0, f32::min)
    };
    Solid::new(base, rgb(100, 110, 128))
        .or(Solid::new((winding * 0.9).min(discs), copper().0).glossy(0.9))
        .or(globe)
        .or(Solid::new(arc(0).min(arc(1)).min(arc(2)), rgb(200, 240, 255)).glowing())
}

fn pine(point: Vec3) -> Solid {
    let (profile, around) = (turned(point), turns(point.xz()));
    let needles = rough(Vec2::new(around, point.y), (36, 12), 27);
    let trunk = Solid::new(
        rod(point, Vec3::ZERO, Vec3::Y * 0.4, [0.035, 0.02]).max(-point.y),
        rgb(84, 60, 44) * (1.0 + needles),
    );
    (0..6).fold(trunk, |tree, tier| {
        let (foot, reach) = (0.13 + 0.125 * tier as f32, 0.28 - 0.04 * tier as f32);
        let bough = stripes(around * 9.0 + 0.37 * tier as f32, 1.0);
        let out = profile.x / (reach * (1.0 - 0.4 * bough));
        let distance = (0.55 * (point.y - foot - 0.2 * (1.0 - out)))
            .max(foot - point.y + 0.04 * (1.0 - out))
            + 0.012 * needles * out.min(1.0);
        let snowy = ramp(0.95, 0.75, out + 0.5 * needles + 0.9 * bough);
        tree.or(Solid::new(
            distance * 0.6,
            (rgb(34, 78, 62) * (1.0 + needles)).lerp(rgb(226, 236, 248), snowy),
        ))
    })
}

/// A flag that streams from a pole in a cairn.
fn banner(point: Vec3) -> Solid {
    let lumps = patches(point.xy() + 0.6 * point.z, (14, 18), 28);
    let cairn = Solid::new(
        (egg(point, Vec3::ZERO, (0.15, 0.14, 0.15)) - 0.5 * lumps.inset).max(-point.y),
        rgb(96, 106, 124) * (0.7 + random(lumps.id, 29)),
    );
    let pole = rod(point, Vec3::ZERO, Vec3::Y * 0.82, [0.012; 2])
        .min(((point - Vec3::Y * 0.85).abs().dot(Vec3::new(1.0, 0.45, 1.0)) - 0.028) * 0.6);
    let cloth = Vec2::new(point.x, point.y - 0.66 + 0.12 * point.x);
    let ripple = 0.16 * point.x * (point.x * 26.0 + point.y * 9.0).sin();
    let sheet =
        block(cloth.extend(point.z - ripple), (0.18, 0.0, 0.0), (0.17, 0.115, 0.004), 0.003)
            .max(0.7 * (cloth.x - 0.27 - cloth.y.abs()));
    let is_device =
        (cloth.y + 0.9 * (stripes(cloth.x, 0.1) - 0.025)).abs() < 0.018 || cloth.y.abs() > 0.095;
    cairn
        .or(Solid::new(pole, copper().0).glossy(0.8))
        .or(Solid::new(sheet * 0.5, if is_device { rgb(240, 220, 140) } else { rgb(40, 76, 170) }))
}
