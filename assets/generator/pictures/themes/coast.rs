//! Salt coast: limewash, blue tiles and driftwood, at sunset.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::catalogue::Catalogue;
use crate::fittings;
use crate::masonry::{Blocks, Metal, courses, cracks, mortar, planks, stone};
use crate::material::{Surface, rgb};
use crate::noise::{patches, ramp, random, rough, smooth};
use crate::passage::passage;
use crate::shapes::{block, bulge, egg, rod, rounded_box, stripes, turned, turns, upright_ring};
use crate::sky::{Sky, ridges};
use crate::solid::Solid;

pub fn add(catalogue: &mut Catalogue) {
    catalogue.material("coast-wall", limewash);
    catalogue.material("coast-planks", hull);
    catalogue.material("coast-tiles", tiles);
    catalogue.material("coast-floor", sand);
    catalogue.material("coast-door", door);
    catalogue.material("coast-window", net);
    catalogue.material("coast-gate", |point| {
        fittings::gate(point, limewash(point), trim(), teal(), brass())
    });
    catalogue.material("coast-passage", |point| passage(point, trim(), sand));
    catalogue.sky("coast-sky", sky());
    catalogue.prop("barrel", barrel);
    catalogue.prop("lantern", lantern);
    catalogue.turning_prop("anchor", anchor);
}

fn trim() -> Vec3 {
    rgb(206, 168, 124)
}

fn teal() -> [Vec3; 2] {
    [rgb(34, 108, 128), rgb(58, 138, 150)]
}

fn driftwood() -> [Vec3; 2] {
    [rgb(126, 114, 100), rgb(168, 152, 130)]
}

fn brass() -> Metal {
    Metal(rgb(200, 160, 84), rgb(96, 134, 112))
}

/// Plaster with a blue band, falling away from the stone beneath.
fn limewash(point: Vec2) -> Surface {
    let rubble = Blocks {
        count: (5, 10),
        stagger: 0.5,
        colours: [rgb(168, 124, 88), rgb(208, 172, 124)],
        joint: rgb(128, 112, 92),
        roughness: 0.8,
    }
    .at(point);
    let left = 0.72 + rough(point, (3, 3), 1) - 1.3 * ramp(0.6, 0.98, point.y);
    let (trowel, crack) = (rough(point, (5, 8), 2), cracks(point, 3));
    let wave = point.y - 0.2 - 0.018 * (point.x * 6.0 * TAU).sin();
    let paint = ramp(0.028, 0.024, wave.abs()).max(ramp(
        0.009,
        0.006,
        ((point.y - 0.2).abs() - 0.075).abs(),
    )) * ramp(-0.55, -0.25, rough(point, (22, 22), 4));
    let damp = 0.35 * ramp(0.1, 0.8, rough(point, (14, 2), 5)) + 0.3 * ramp(0.12, 0.0, left);
    let colour = rgb(232, 226, 210).lerp(rgb(40, 98, 160), paint).lerp(rgb(160, 146, 120), damp)
        * (1.0 - 0.5 * crack);
    let plaster = Surface::new(
        0.019
            + 0.008 * ramp(0.0, 0.08, left)
            + 0.0016 * trowel
            + 0.0003 * rough(point, (48, 48), 6)
            - 0.002 * crack,
        colour,
    );
    plaster.where_inside(-left).or_else(rubble)
}

/// Lapped boards with flaking paint, and barnacles up to the tide line.
fn hull(point: Vec2) -> Surface {
    let (painted, bare) = (
        planks(Vec2::new(point.y, point.x), 7, teal()),
        planks(Vec2::new(point.y, point.x), 7, driftwood()),
    );
    let worn = ramp(0.0, 0.12, rough(point, (4, 22), 7) + 0.9 * point.y - 0.42);
    let weed = 0.7 * ramp(0.72, 0.98, point.y + 0.1 * rough(point, (20, 3), 8));
    let boards = Surface::new(
        painted.height + 0.008 * (point.y * 7.0).fract() - 0.0008 * worn,
        painted.colour.lerp(bare.colour, worn).lerp(rgb(48, 62, 44), weed),
    );
    let nail =
        Vec2::new(stripes(point.x - 0.25, 0.5), stripes(point.y - 1.0 / 14.0, 1.0 / 7.0)).length();
    let shell = patches(point, (22, 22), 9);
    let size = 0.02
        * random(shell.id, 10)
        * ramp(0.0, 0.3, point.y - 0.72 + 0.25 * smooth(point, IVec2::splat(4), 11));
    let from_rim = (shell.offset.length() - 0.35 * size).abs();
    let barnacle = Surface::new(
        0.018 + size - 1.2 * from_rim,
        rgb(214, 206, 188) * ramp(0.1 * size, 0.35 * size + 1e-6, shell.offset.length()).max(0.15),
    );
    boards
        .over(Metal::iron().bar(point, nail, 0.011, 0.014))
        .over(barnacle.where_inside(shell.offset.length() - size))
}

fn tiles(point: Vec2) -> Surface {
    let tile = courses(point, IVec2::splat(4), 0.0);
    let local = tile.offset * 8.0;
    let (radius, around) = (local.length(), turns(local));
    let from_corner = (local.abs() - 1.0).length();
    let petals = ramp(0.03, -0.03, radius - 0.3 - 0.36 * (around * 2.0 * TAU).cos().abs().powi(2))
        * ramp(0.17, 0.21, radius);
    let rings = ramp(0.07, 0.04, (from_corner - 0.6).abs()).max(ramp(0.27, 0.23, from_corner));
    let ochre = ramp(0.13, 0.1, radius).max(ramp(0.05, 0.03, (from_corner - 0.4).abs()));
    let blue = rgb(26, 66, 144).lerp(rgb(74, 134, 196), 0.4 + rough(point, (18, 18), 12));
    let glaze = rgb(234, 232, 218).lerp(blue, petals.max(rings)).lerp(rgb(226, 166, 54), ochre)
        * (0.85 + 0.15 * random(tile.id, 13) - 0.4 * cracks(point, 14));
    let inset = tile.inset - 0.002 - 0.03 * ramp(0.45, 0.8, rough(point, (8, 8), 15));
    Surface::new(
        ramp(-0.003, 0.008, inset) * (0.01 + 0.012 * tile.offset.x * (random(tile.id, 16) - 0.5)),
        glaze,
    )
    .over(mortar(point, 0.005, rgb(176, 152, 122)))
}

fn sand(point: Vec2) -> Surface {
    let phase = point.y * 7.0 + point.x * 2.0 + 0.7 * smooth(point, IVec2::new(3, 3), 17);
    let ripple = (1.0 - 2.0 * stripes(phase, 1.0)).powf(1.5)
        * (0.7 + 0.5 * smooth(point, IVec2::splat(4), 18));
    let grains = rough(point, (64, 64), 19);
    let dune = Surface::new(
        0.011 * ripple + 0.0004 * grains,
        rgb(206, 178, 132).lerp(rgb(228, 206, 160), ripple) * (1.0 + 0.2 * grains),
    );
    let pebble = patches(point, (9, 9), 20);
    let (size, distance) = (
        0.02 * ramp(0.75, 1.0, random(pebble.id, 21)),
        (pebble.offset * Vec2::new(0.8, 1.15)).length(),
    );
    let colour = rgb(128, 122, 118).lerp(rgb(238, 214, 204), random(pebble.id, 22));
    dune.over(
        stone(point, 0.008 + 0.7 * bulge(distance, size), colour).where_inside(distance - size),
    )
}

fn door(point: Vec2) -> Surface {
    let local = point - Vec2::new(0.5, 0.38);
    let bolt =
        Vec2::new(local.length() - 0.155, stripes(turns(local), 0.125) * TAU * 0.155).length();
    let glass = rgb(255, 170, 70)
        .lerp(rgb(255, 238, 180), ramp(0.14, 0.0, local.distance(Vec2::splat(-0.03))));
    planks(point, 7, teal())
        .over(Surface::new(0.016, glass).glowing(glass).where_inside(local.length() - 0.13))
        .over(brass().plate(point, (local.length() - 0.155).abs() - 0.032, 0.03))
        .over(brass().bar(
            point,
            local.abs().min_element().max(local.length() - 0.125),
            0.008,
            0.018,
        ))
        .over(brass().bar(point, bolt, 0.012, 0.03))
        .over(brass().plate(point, rounded_box(point, (0.5, 0.82), (0.38, 0.06), 0.01), 0.022))
        .over(fittings::frame(point, brass()))
}

/// A fishing net in a timber frame.
fn net(point: Vec2) -> Surface {
    let sagged = point
        + Vec2::Y * -0.03 * (point.x * TAU / 2.0).sin()
        + 0.008 * smooth(point, IVec2::splat(5), 23);
    let strands =
        Vec2::new(stripes(sagged.x + sagged.y, 0.19), stripes(sagged.x - sagged.y, 0.19)) * 0.707;
    let twist = 1.0 + 0.3 * ((point.y * 70.0) * TAU).sin();
    let height = bulge(strands.min_element(), 0.008).max(bulge(strands.length(), 0.017));
    let rope = Surface::new(height, rgb(196, 168, 116) * twist).where_inside(1e-5 - height);
    let posts = planks(point, 12, driftwood())
        .raised(0.02)
        .where_inside(0.5 - 1.0 / 12.0 - (point.x - 0.5).abs());
    let rails = planks(Vec2::new(point.y, point.x), 10, driftwood())
        .raised(0.012)
        .where_inside((point.y - 0.1).min(0.8 - point.y));
    rope.over(rails).over(posts)
}

fn sky() -> Sky {
    Sky {
        zenith: rgb(44, 78, 150),
        horizon: rgb(255, 178, 122),
        sun: Vec2::new(0.46, 0.13),
        sunlight: rgb(255, 196, 110),
        clouds: [rgb(112, 88, 132), rgb(255, 184, 150)],
        cloudiness: -0.02,
        land: rgb(62, 52, 84),
        skyline: |turn, range| {
            (0.17 - 0.04 * range as f32)
                * ridges(turn, 9, 24 + range)
                * ramp(-0.05, 0.3, smooth(Vec2::new(turn, 0.4), IVec2::new(6, 1), 27 + range))
                + 1e-4
        },
        snowline: 1.0,
    }
}

fn barrel(point: Vec3) -> Solid {
    let (profile, around) = (turned(point), turns(point.xz()));
    let girth = 0.185 - 0.75 * (point.y - 0.24).powi(2);
    let seam = ramp(0.1, 0.0, stripes(around * 18.0, 1.0));
    let hollow = rounded_box(profile, (0.0, 0.5), (0.122, 0.04), 0.004);
    let stave = rgb(128, 88, 52)
        .lerp(rgb(166, 124, 78), random(IVec2::new((around * 18.0).floor() as i32, 0), 30));
    let grain = rough(Vec2::new(around, point.y), (90, 4), 31);
    let wood = Solid::new(
        ((profile.x - girth + 0.004 * seam) * 0.9).max((point.y - 0.24).abs() - 0.24).max(-hollow),
        stave * (1.0 + 0.5 * grain - 0.7 * seam),
    );
    let hoops = ((profile.x - girth).abs() - 0.006)
        .max((((point.y - 0.24).abs() - 0.14).abs() - 0.06).abs() - 0.015);
    wood.or(Solid::new(hoops, rgb(72, 72, 80).lerp(rgb(120, 70, 44), ramp(0.0, 0.5, grain)))
        .glossy(0.5))
}

fn lantern(point: Vec3) -> Solid {
    let profile = turned(point);
    let cage = point.abs().xz();
    let post = rod(point, Vec3::ZERO, Vec3::Y * 0.52, [0.026, 0.016])
        .min(rounded_box(profile, (0.0, 0.02), (0.085, 0.02), 0.012))
        .min(egg(point, Vec3::Y * 0.08, (0.045, 0.06, 0.045)));
    let flare = 0.05 + 0.16 * (point.y - 0.54);
    let within_height = (point.y - 0.63).abs() - 0.09;
    let ribs = ((cage - flare).length() - 0.008).max(within_height).min(block(
        point,
        (0.0, 0.535, 0.0),
        (0.06, 0.01, 0.06),
        0.005,
    ));
    let roof = (0.6 * cage.max_element() + 0.8 * (point.y - 0.795))
        .max(0.72 - point.y)
        .min(upright_ring(point, (0.0, 0.815), 0.02, 0.005));
    let light = rgb(255, 160, 56)
        .lerp(rgb(255, 248, 210), ramp(0.085, 0.01, point.xy().distance(Vec2::Y * 0.62)));
    Solid::new(post.min(ribs).min(roof).max(-point.y), rgb(44, 70, 76)).glossy(0.6).or(Solid::new(
        (cage.max_element() - flare + 0.003).max(within_height),
        light,
    )
    .glowing())
}

/// An anchor that leans in a heap of sand.
fn anchor(point: Vec3) -> Solid {
    let local = glam::Quat::from_rotation_z(0.16) * point;
    let half = local.with_x(local.x.abs());
    let shank = rod(local, Vec3::Y * 0.06, Vec3::Y * 0.58, [0.026, 0.018]).min(upright_ring(
        local,
        (0.0, 0.635),
        0.045,
        0.012,
    ));
    let arms = upright_ring(local, (0.0, 0.27), 0.2, 0.023).max(local.y - 0.24);
    let flukes =
        ((half - Vec3::new(0.2, 0.25, 0.0)).abs().dot(Vec3::new(1.0, 0.6, 1.3)) - 0.06) * 0.5;
    let rust = rough(point.xy() + point.z, (12, 12), 32);
    let iron = Solid::new(
        shank.min(arms).min(flukes) + 0.002 * rust,
        rgb(70, 76, 86).lerp(rgb(150, 80, 44), ramp(-0.1, 0.4, rust)),
    )
    .glossy(0.4);
    let stock = Solid::new(
        block(local, (0.0, 0.5, 0.0), (0.15, 0.022, 0.03), 0.01),
        driftwood()[0] * (1.0 + rough(local.xy(), (5, 60), 33)),
    );
    iron.or(stock).or(Solid::new(
        (egg(point, Vec3::ZERO, (0.24, 0.075, 0.2)) + 0.006 * rust).max(-point.y),
        rgb(214, 188, 140),
    ))
}
