//! Forest ruin: sandstone going back to moss and ivy, on a golden morning.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::catalogue::Catalogue;
use crate::fittings;
use crate::masonry::{
    Blocks, Metal, facets, inlaid, mortar, mossy, overgrown, planks, rune_ring, stone,
};
use crate::material::{Surface, rgb};
use crate::noise::{patches, ramp, random, rough, smooth};
use crate::passage::passage;
use crate::shapes::{
    blend, block, bulge, egg, rod, round_arch, rounded_box, stripes, turned, turns,
};
use crate::sky::{Sky, ridges};
use crate::solid::Solid;

pub fn add(catalogue: &mut Catalogue) {
    catalogue.material("forest-wall", |point| mossy(sandstone(point), point, 0.42));
    catalogue
        .material("forest-ivy", |point| mossy(sandstone(point), point, 0.3).over(ivy(point, 0.0)));
    catalogue.material("forest-carving", carving);
    catalogue.material("forest-floor", floor);
    catalogue.material("forest-door", door);
    catalogue.material("forest-window", window);
    catalogue.material("forest-gate", |point| {
        fittings::gate(point, mossy(sandstone(point), point, 0.42), trim(), oak(), Metal::iron())
    });
    catalogue.material("forest-passage", |point| passage(point, trim(), floor));
    catalogue.sky("forest-sky", sky());
    catalogue.prop("toadstools", toadstools);
    catalogue.prop("fern", fern);
    catalogue.turning_prop("owl", owl);
}

fn trim() -> Vec3 {
    rgb(186, 170, 128)
}

fn oak() -> [Vec3; 2] {
    [rgb(112, 78, 46), rgb(146, 106, 64)]
}

fn sandstone(point: Vec2) -> Surface {
    Blocks {
        count: (3, 6),
        stagger: 0.5,
        colours: [rgb(146, 138, 108), rgb(190, 172, 128)],
        joint: rgb(70, 66, 48),
        roughness: 1.0,
    }
    .at(point)
}

/// Stems and leaves that hang from the top of a wall. `thinning` takes leaves away.
fn ivy(point: Vec2, thinning: f32) -> Surface {
    const LEAVES: i32 = 17;
    let growth = |at: Vec2| 1.0 - 1.15 * at.y + 0.75 * smooth(at, IVec2::new(4, 1), 1) - thinning;
    let stem = stripes(point.x + 0.05 * smooth(point, IVec2::new(3, 4), 2), 1.0 / 7.0);
    let mut top = Surface::new(0.022 + bulge(stem, 0.005), rgb(84, 62, 40))
        .where_inside((stem - 0.005).max(-0.25 - growth(point)));
    let home = (point * LEAVES as f32).floor().as_ivec2();
    for (layer, index) in (0..2).flat_map(|layer| (0..9).map(move |index| (layer, index))) {
        let cell = home + IVec2::new(index % 3 - 1, index / 3 - 1);
        let chance = |seed: u32| random(cell.rem_euclid(IVec2::splat(LEAVES)), 10 * layer + seed);
        let centre = (cell.as_vec2() + Vec2::new(chance(3), chance(4))) / LEAVES as f32;
        let local = Vec2::from_angle(2.0 * chance(5) - 1.0).rotate(point - centre);
        let outline = (0.022 + 0.014 * chance(6))
            * (1.0 + 0.25 * (turns(local) * TAU).cos()
                - 0.4 * stripes(turns(local), 0.2) * 10.0 * 0.8);
        if chance(7) < growth(centre) && local.length() < outline {
            let vein = ramp(0.003, 0.0, stripes(turns(local), 0.2) * TAU * local.length());
            let green = rgb(40, 84, 36).lerp(rgb(118, 150, 54), chance(8)) * (1.0 + 0.6 * vein);
            top = top.over(Surface::new(
                0.03 + 0.02 * chance(9) + 0.25 * local.y - 0.2 * local.x.abs(),
                green,
            ));
        }
    }
    top
}

/// A sun disc in a sunken panel, with an old light still in its letters.
fn carving(point: Vec2) -> Surface {
    let (local, panel) = (point - 0.5, rounded_box(point, (0.5, 0.5), (0.41, 0.41), 0.01));
    let radius = local.length();
    let rays = 0.2 - 0.09 * stripes(turns(local), 1.0 / 12.0) * 24.0 - radius;
    let relief = 0.012 * ramp(0.365, 0.355, radius) * ramp(0.225, 0.235, radius)
        + 0.011 * ramp(0.0, 0.014, rays)
        + 0.4 * bulge(radius, 0.075);
    let meander = 0.004
        * ramp(
            0.008,
            0.012,
            stripes(point.x + point.y, 0.0625).min(stripes(point.x - point.y, 0.0625)),
        )
        * ramp(0.032, 0.026, (panel - 0.045).abs());
    let border = 0.018 * ramp(0.0, 0.012, panel) * ramp(0.092, 0.08, panel)
        + meander * ramp(0.0, 0.01, panel);
    let carved = stone(point, 0.006 + relief + border, rgb(178, 164, 124));
    mossy(
        inlaid(
            carved,
            rune_ring(local, 0.295, 16, 20).min((radius - 0.09).abs()),
            rgb(70, 235, 150),
        ),
        point,
        0.3,
    )
}

fn floor(point: Vec2) -> Surface {
    let patch = patches(
        point + 0.012 * Vec2::new(rough(point, (6, 6), 21), rough(point, (6, 6), 22)),
        (4, 4),
        23,
    );
    let own = point + random(patch.id, 24);
    let colour = rgb(122, 120, 100).lerp(rgb(164, 152, 118), random(patch.id, 25));
    let flag =
        stone(own, ramp(0.002, 0.018, patch.inset) * (0.012 + 0.0016 * facets(own, 7, 26)), colour);
    overgrown(flag.over(mortar(point, 0.003, rgb(64, 54, 38))), point, 0.68)
}

fn door(point: Vec2) -> Surface {
    let bronze = Metal(rgb(140, 112, 62), rgb(74, 112, 88));
    let local = point - 0.5;
    let petals = local.length() - 0.15 + 0.05 * stripes(turns(local), 0.125) * 16.0;
    planks(point, 6, oak())
        .over(bronze.plate(point, (local.y.abs() - 0.27).abs() - 0.03, 0.022))
        .over(bronze.bar(
            point,
            Vec2::new(stripes(point.x - 0.083, 1.0 / 6.0), local.y.abs() - 0.27).length(),
            0.014,
            0.022,
        ))
        .over(bronze.plate(point, petals, 0.022))
        .over(bronze.bar(point, (local.length() - 0.075).abs(), 0.012, 0.024))
        .over(bronze.bar(point, local.length(), 0.034, 0.015))
        .over(fittings::frame(point, bronze))
}

fn window(point: Vec2) -> Surface {
    let opening = round_arch(point, 0.33, 0.42).max(point.y - 0.8);
    let lattice = stripes(point.x + point.y, 0.2).min(stripes(point.x - point.y, 0.2)) * 0.707;
    let wood =
        Surface::new(bulge(lattice, 0.01), oak()[0] * (1.0 + 0.5 * rough(point, (20, 20), 27)))
            .where_inside(lattice - 0.01);
    let surround = stone(point, 0.012 + bulge(opening - 0.02, 0.024), rgb(184, 168, 126))
        .where_inside(opening - 0.044);
    let wall = mossy(surround.or_else(sandstone(point)), point, 0.4);
    (if opening < 0.0 { wood } else { wall }).over(ivy(point, 0.62))
}

fn sky() -> Sky {
    Sky {
        zenith: rgb(66, 122, 186),
        horizon: rgb(226, 222, 184),
        sun: Vec2::new(0.58, 0.2),
        sunlight: rgb(255, 226, 160),
        clouds: [rgb(158, 170, 190), rgb(255, 248, 230)],
        cloudiness: -0.1,
        land: rgb(34, 66, 44),
        skyline: |turn, range| {
            let trees = 330.0 - 80.0 * range as f32;
            let fir = |shift: f32| {
                let along = turn * trees + shift;
                (0.5 + random(
                    IVec2::new((along.round() as i32).rem_euclid(trees as i32), range as i32),
                    28,
                )) * (1.0 - 2.0 * stripes(along, 1.0))
            };
            let boughs = 0.004 * rough(Vec2::new(turn, 0.3), (400, 1), 29);
            (0.15 - 0.04 * range as f32) * (0.4 + 0.6 * ridges(turn, 5, 30 + range))
                + (0.009 + 0.009 * range as f32) * fir(0.0).max(fir(0.4))
                + boughs
        },
        snowline: 1.0,
    }
}

fn toadstools(point: Vec3) -> Solid {
    let moss = rough(point.xz() + point.y, (24, 24), 31);
    let mound = Solid::new(
        (egg(point, Vec3::ZERO, (0.27, 0.06, 0.2)) + 0.006 * moss).max(-point.y),
        rgb(62, 92, 40) * (1.0 + moss),
    );
    let caps = [
        (0.02, 0.4, -0.03, 0.15),
        (-0.17, 0.23, 0.05, 0.095),
        (0.17, 0.16, 0.09, 0.07),
        (-0.04, 0.11, 0.15, 0.045),
    ];
    caps.into_iter().fold(mound, |all, (x, y, z, size)| {
        let local = point - Vec3::new(x, y, z);
        let stalk = Solid::new(
            rod(point, (x * 0.6, 0.0, z), (x, y, z), [size * 0.26, size * 0.17]),
            rgb(214, 220, 190),
        );
        let spot = ramp(
            0.03,
            0.045,
            0.075
                - patches(Vec2::new(turns(local.xz()), local.y / size * 0.45), (9, 7), 32)
                    .offset
                    .length(),
        );
        let teal = rgb(16, 130, 120)
            .lerp(rgb(90, 255, 190), ramp(size * 0.55, 0.0, local.y))
            .lerp(rgb(235, 255, 220), spot);
        let cap = egg(local, Vec3::ZERO, (size, size * 0.68, size)).max(-local.y - 0.004);
        all.or(stalk).or(Solid::new(cap, teal).glossy(0.3).self_lit())
    })
}

fn fern(point: Vec3) -> Solid {
    let frond = |index: i32| {
        let chance = |seed: u32| random(IVec2::new(index, 0), seed);
        let local = crate::shapes::spun(point, index as f32 * 0.382);
        let (reach, rise) = (0.2 + 0.2 * chance(33), 0.26 + 0.22 * chance(34));
        let along = (local.x / reach).clamp(0.0, 1.0);
        let slope = rise / reach * (2.7 - 4.0 * along);
        let above = (local.y - rise * along * (2.7 - 2.0 * along) + 0.5 * local.z.abs())
            / (1.0 + slope * slope).sqrt();
        let leaflets = 1.0 - 1.5 * stripes(along * 13.0 - local.z.abs() * 18.0, 1.0);
        let width = 0.075 * (along.sqrt() * TAU / 2.0).sin() * leaflets + 0.003;
        let distance =
            (above.abs() - 0.005).max(local.z.abs() - width).max(-local.x).max(local.x - reach);
        Solid::new(
            distance * 0.5,
            rgb(58, 112, 44).lerp(rgb(140, 180, 66), along * chance(35) + 0.15),
        )
    };
    (1..11).map(frond).fold(frond(0), Solid::or)
}

/// A stone owl on a pedestal.
fn owl(point: Vec3) -> Solid {
    let half = point.with_x(point.x.abs());
    let pedestal = block(point, (0.0, 0.03, 0.0), (0.16, 0.03, 0.16), 0.01)
        .min(block(point, (0.0, 0.15, 0.0), (0.12, 0.13, 0.12), 0.01))
        .min(block(point, (0.0, 0.28, 0.0), (0.15, 0.022, 0.15), 0.01));
    let feathers = 0.004
        * stripes(point.y * 22.0 + stripes(turns(point.xz()) * 22.0, 1.0), 1.0)
        * ramp(0.6, 0.56, point.y);
    let body = blend(
        egg(point, (0.0, 0.46, 0.0), (0.115, 0.17, 0.11)),
        egg(point, (0.0, 0.65, 0.01), (0.115, 0.09, 0.1)),
        0.03,
    );
    let wings = egg(half, (0.095, 0.45, -0.03), (0.045, 0.15, 0.09)).min(rod(
        point,
        (0.0, 0.4, -0.07),
        (0.0, 0.31, -0.17),
        [0.05, 0.02],
    ));
    let tufts = rod(half, (0.06, 0.71, 0.03), (0.115, 0.785, 0.02), [0.03, 0.004]);
    let beak = rod(point, (0.0, 0.65, 0.1), (0.0, 0.605, 0.122), [0.017, 0.003]);
    let socket = egg(half, (0.05, 0.66, 0.112), (0.048, 0.048, 0.032));
    let bird = (blend(body.min(wings) + feathers, tufts, 0.02).max(-socket)).min(beak).min(
        rounded_box(turned(half - Vec3::new(0.045, 0.0, 0.06)), (0.0, 0.31), (0.035, 0.016), 0.015),
    );
    let weather = rough(point.xy() + point.z * 0.7, (9, 9), 36);
    let colour = (rgb(170, 162, 134) * (1.0 + 0.4 * weather))
        .lerp(rgb(78, 106, 48), ramp(0.1, 0.4, weather + 0.5 * ramp(0.3, 0.0, point.y)));
    Solid::new(pedestal.min(bird) + 0.002 * weather, colour).or(Solid::new(
        half.distance(Vec3::new(0.046, 0.66, 0.078)) - 0.021,
        rgb(110, 255, 170),
    )
    .glowing())
}
