//! Shadow vault: violet stone, black marble and old gold, by candlelight.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::catalogue::Catalogue;
use crate::fittings::{self, fire_colours, flame};
use crate::masonry::{Blocks, Metal, courses, inlaid, mortar, planks, rune_ring, stone};
use crate::material::{Surface, rgb};
use crate::noise::{ramp, random, rough};
use crate::passage::passage;
use crate::shapes::{
    blend, block, bulge, crystal, egg, pointed_arch, rod, rounded_box, spun, stripes, turned,
    turns, upright_ring,
};
use crate::solid::Solid;

pub fn add(catalogue: &mut Catalogue) {
    catalogue.material("shadow-wall", wall);
    catalogue.material("shadow-niche", niche);
    catalogue.material("shadow-sigil", sigil);
    catalogue.material("shadow-floor", marble);
    catalogue.material("shadow-ceiling", vault);
    catalogue.material("shadow-door", door);
    catalogue.material("shadow-window", tracery);
    catalogue.material("shadow-gate", |point| {
        fittings::gate(point, wall(point), trim(), ebony(), Metal::gold())
    });
    catalogue.material("shadow-passage", |point| passage(point, trim(), marble));
    catalogue.animated_prop("candelabra", 6, candelabra);
    catalogue.prop("crystals", crystals);
    catalogue.turning_prop("knight", knight);
}

fn trim() -> Vec3 {
    rgb(156, 148, 164)
}

fn ebony() -> [Vec3; 2] {
    [rgb(58, 40, 58), rgb(80, 54, 72)]
}

fn witchlight() -> Vec3 {
    rgb(190, 100, 255)
}

fn bricks(point: Vec2) -> Surface {
    Blocks {
        count: (4, 10),
        stagger: 0.5,
        colours: [rgb(92, 84, 110), rgb(132, 120, 142)],
        joint: rgb(44, 38, 52),
        roughness: 0.7,
    }
    .at(point)
}

/// Brick between a moulded plinth and a cornice with teeth.
fn wall(point: Vec2) -> Surface {
    let teeth = 0.03 * ramp(0.014, 0.02, stripes(point.x, 0.0625)) * ramp(0.098, 0.09, point.y);
    let cornice = (0.04 + bulge(point.y - 0.025, 0.028)).min(if point.y < 0.053 {
        1.0
    } else {
        0.01 + teeth
    });
    let plinth = 0.02 + 0.012 * ramp(0.925, 0.935, point.y) + bulge(point.y - 0.915, 0.016)
        - 0.006 * ramp(0.005, 0.0, stripes(point.x, 0.5));
    stone(point, cornice, trim())
        .where_inside(point.y - 0.1)
        .or_else(stone(point, plinth, trim() * 0.8).where_inside(0.9 - point.y))
        .or_else(bricks(point))
}

/// Three candles in a pointed recess.
fn niche(point: Vec2) -> Surface {
    let opening = pointed_arch(point, 0.2, 0.48).max(point.y - 0.76);
    let surround = stone(
        point,
        0.022 + bulge(opening - 0.016, 0.017).max(bulge(opening - 0.046, 0.012)),
        trim(),
    )
    .where_inside(opening - 0.06);
    if opening > 0.0 {
        return stone(point, 0.05 + bulge(point.y - 0.785, 0.02), trim())
            .where_inside(rounded_box(point, (0.5, 0.785), (0.29, 0.024), 0.01))
            .or_else(surround)
            .or_else(wall(point));
    }
    let back = bricks(point);
    let lit = back.colour
        * rgb(255, 176, 96)
        * (0.25 + 5.0 * ramp(0.3, 0.0, point.distance(Vec2::new(0.5, 0.56))).powi(2))
        * (0.4 + 40.0 * back.height);
    [(0.41, 0.64), (0.5, 0.56), (0.595, 0.67)].into_iter().fold(
        Surface::new(-0.03, lit).glowing(lit),
        |behind, (x, top)| {
            let local = point - Vec2::new(x, top);
            let fire = rod(local.extend(0.0), Vec3::Y * -0.02, Vec3::Y * -0.07, [0.013, 0.0]);
            let wax = rgb(255, 214, 150).lerp(rgb(150, 110, 90), ramp(0.0, 0.16, local.y))
                * (0.5 + 24.0 * bulge(local.x, 0.021));
            match (fire < 0.0, local.x.abs() < 0.021 && local.y > 0.0) {
                (true, _) => behind
                    .glowing(fire_colours()[1].lerp(fire_colours()[2], ramp(0.0, -0.006, fire))),
                (_, true) => behind.glowing(wax),
                _ => behind,
            }
        },
    )
}

fn sigil(point: Vec2) -> Surface {
    let local = point - 0.5;
    let radius = local.length();
    let triangle = |turn: f32| {
        (radius * (stripes(turns(local) + turn, 1.0 / 3.0) * TAU).cos() - 0.1)
            .abs()
            .max(radius - 0.2)
    };
    let lines = rune_ring(local, 0.255, 18, 1)
        .min((radius - 0.2).abs())
        .min((radius - 0.31).abs())
        .min(triangle(0.0))
        .min(triangle(1.0 / 12.0))
        .min((radius - 0.035).abs());
    let slab = stone(
        point,
        0.024 + bulge(radius - 0.345, 0.016),
        if radius > 0.33 { trim() } else { rgb(54, 46, 70) },
    );
    inlaid(slab, lines, witchlight()).where_inside(radius - 0.36).or_else(wall(point))
}

/// A chequer with brass studs where the tiles meet.
fn marble(point: Vec2) -> Surface {
    let tile = courses(point, IVec2::splat(2), 0.0);
    let own = point + random(tile.id, 2);
    let vein = ramp(0.09, 0.0, rough(own + 0.15 * rough(own, (3, 3), 3), (3, 2), 4).abs()).powi(2);
    let (body, streak) = if (tile.id.x + tile.id.y) % 2 == 0 {
        (rgb(56, 50, 70), rgb(130, 120, 150))
    } else {
        (rgb(158, 150, 164), rgb(96, 86, 112))
    };
    let inset = tile.inset - 0.012 * ramp(0.4, 0.8, rough(point, (10, 10), 5));
    let stud = (0.25 - tile.offset.abs()).element_sum() * 0.707;
    Surface::new(
        0.008 * ramp(-0.002, 0.007, inset),
        body.lerp(streak, 0.7 * vein) * (1.0 + 0.25 * rough(own, (5, 5), 6)),
    )
    .over(mortar(point, 0.002, rgb(30, 26, 36)))
    .over(Metal::gold().plate(point, stud - 0.036, 0.016))
}

/// Ribs that cross at a gilt boss.
fn vault(point: Vec2) -> Surface {
    let local = point - 0.5;
    let rib = ((local.x.abs() - local.y.abs()).abs() * 0.707).min(0.5 - local.abs().max_element());
    let web =
        bricks(if local.x.abs() > local.y.abs() { Vec2::new(point.y, point.x) } else { point });
    let boss = local.length() - 0.085 + 0.4 * stripes(turns(local), 0.125);
    Surface { colour: web.colour * (0.9 - 2.0 * rib), ..web }
        .over(
            stone(point, 0.02 + bulge(rib, 0.018).max(bulge(rib - 0.026, 0.009)), trim())
                .where_inside(rib - 0.035),
        )
        .over(Metal::gold().plate(point, boss, 0.05))
        .over(Metal::gold().bar(point, local.length(), 0.03, 0.045))
}

/// A door with an eye that watches.
fn door(point: Vec2) -> Surface {
    let local = point - Vec2::new(0.5, 0.46);
    let lids = Vec2::new(local.x, local.y.abs() + 0.14).length() - 0.235;
    let pupil = Vec2::new(local.x.abs() + 0.1, local.y).length() - 0.12;
    let iris = if pupil < 0.0 {
        rgb(10, 4, 16)
    } else {
        witchlight().lerp(
            rgb(60, 16, 110),
            ramp(
                0.02,
                0.16,
                local.length() + 0.05 * rough(Vec2::new(turns(local), 0.3), (40, 1), 7),
            ),
        )
    };
    let rays = (stripes(turns(local), 1.0 / 16.0) * TAU * local.length())
        .max(0.03 - lids)
        .max(local.length() - 0.32);
    planks(point, 6, ebony())
        .over(Metal::gold().bar(point, rays, 0.007, 0.012))
        .over(Surface::new(0.022, iris).glowing(iris).where_inside(lids))
        .over(Metal::gold().bar(point, lids.abs(), 0.015, 0.022))
        .over(fittings::frame(point, Metal(rgb(70, 64, 82), rgb(110, 88, 70))))
}

/// Two lancets and a rose within a pointed arch.
fn tracery(point: Vec2) -> Surface {
    let opening = pointed_arch(point, 0.33, 0.6).max(point.y - 0.86);
    let lancet =
        pointed_arch(Vec2::new(0.5 + (point.x - 0.5).abs() - 0.165, point.y), 0.165, 0.66).abs();
    let from_rose = point - Vec2::new(0.5, 0.33);
    let foils =
        (spun(Vec3::new(from_rose.x, 0.0, from_rose.y), -(turns(from_rose) * 4.0).round() / 4.0)
            .xz()
            .distance(Vec2::Y * 0.06)
            - 0.055)
            .abs();
    let mullion = lancet
        .min((from_rose.length() - 0.125).abs())
        .min(foils + 0.006)
        .min(opening.abs() - 0.012);
    let carved =
        stone(point, 0.02 + bulge(mullion.max(0.0), 0.016), trim()).where_inside(mullion - 0.016);
    if opening < 0.0 {
        carved
    } else {
        stone(point, 0.022 + bulge(opening, 0.028), trim())
            .where_inside(opening - 0.028)
            .or_else(wall(point))
    }
}

fn candelabra(point: Vec3, time: f32) -> Solid {
    let (profile, half) = (turned(point), point.with_x(point.x.abs()));
    let knops = [0.12_f32, 0.26, 0.36]
        .map(|y| egg(point, Vec3::Y * y, (0.028, 0.02, 0.028)))
        .into_iter()
        .fold(1.0, f32::min);
    let stem = blend(
        rod(point, Vec3::ZERO, Vec3::Y * 0.56, [0.013, 0.01]),
        egg(point, Vec3::ZERO, (0.11, 0.035, 0.11)),
        0.06,
    )
    .min(knops);
    let arms = upright_ring(point, (0.0, 0.5), 0.13, 0.009).max(point.y - 0.5);
    // Measure from the middle candle, or from the nearer of the outer ones.
    let local =
        if profile.x < 0.065 { point - Vec3::Y * 0.56 } else { half - Vec3::new(0.13, 0.5, 0.0) };
    let gold = Solid::new(
        stem.min(arms).min(egg(local, Vec3::ZERO, (0.036, 0.011, 0.036))).max(-point.y),
        rgb(214, 164, 72),
    )
    .glossy(1.0);
    let wax = Solid::new(
        rounded_box(turned(local), (0.0, 0.05), (0.015, 0.05), 0.005),
        rgb(255, 226, 176),
    )
    .self_lit();
    gold.or(wax).or(flame(
        local - Vec3::Y * 0.102,
        0.075,
        time + 0.3 * point.x.signum() * f32::from(profile.x >= 0.065),
        fire_colours(),
    ))
}

fn crystals(point: Vec3) -> Solid {
    let shards = [
        (0.0, -0.03, 0.56, -0.03, 0.065),
        (-0.06, -0.17, 0.33, 0.02, 0.05),
        (0.06, 0.17, 0.38, 0.0, 0.05),
        (0.02, 0.06, 0.2, 0.15, 0.036),
        (-0.05, -0.13, 0.14, 0.13, 0.028),
    ];
    let distance = shards
        .map(|(foot, x, y, z, radius)| {
            crystal(spun(point - Vec3::X * foot, 0.04), Vec3::new(x, y, z), radius)
        })
        .into_iter()
        .fold(1.0, f32::min);
    let colour = rgb(104, 40, 200).lerp(
        rgb(236, 170, 255),
        (2.0 * point.y + 0.4 * rough(point.xy(), (9, 4), 8)).clamp(0.0, 1.0),
    );
    let rock = (egg(point, Vec3::ZERO, (0.21, 0.07, 0.17)) + 0.02 * rough(point.xz(), (16, 16), 9))
        .max(-point.y);
    Solid::new(distance, colour).glossy(1.0).self_lit().or(Solid::new(rock, rgb(84, 76, 100)))
}

/// An empty suit of armour that leans on its sword.
fn knight(point: Vec3) -> Solid {
    let half = point.with_x(point.x.abs());
    let plinth = Solid::new(
        block(point, (0.0, 0.03, 0.0), (0.16, 0.03, 0.15), 0.008),
        trim() * (0.8 + 0.3 * rough(point.xz() + point.y, (12, 12), 10)),
    );
    let legs = rod(half, (0.055, 0.09, 0.0), (0.045, 0.4, 0.0), [0.026, 0.042])
        .min(egg(half, (0.052, 0.245, 0.02), (0.036, 0.032, 0.034)))
        .min(egg(half, (0.058, 0.072, 0.025), (0.032, 0.026, 0.062)));
    let skirt = (egg(point, Vec3::Y * 0.39, (0.098, 0.11, 0.072)) + 0.16 * stripes(point.y, 0.03))
        .max(0.37 - point.y);
    let chest = blend(
        egg(point, (0.0, 0.57, 0.005), (0.095, 0.095, 0.072)),
        rod(point, Vec3::Y * 0.46, Vec3::Y * 0.68, [0.052, 0.03]),
        0.02,
    );
    let arms = egg(half, (0.112, 0.625, 0.0), (0.055, 0.045, 0.055))
        .min(rod(half, (0.12, 0.6, 0.0), (0.135, 0.5, 0.03), [0.029; 2]))
        .min(rod(half, (0.135, 0.5, 0.03), (0.02, 0.48, 0.115), [0.028, 0.021]));
    let helm = rounded_box(turned(point), (0.0, 0.735), (0.052, 0.062), 0.03);
    let is_visor = point.z > 0.02
        && helm < 0.003
        && ((point.y - 0.745).abs() < 0.006 && half.x < 0.038
            || half.x < 0.005 && (0.695..0.745).contains(&point.y));
    let distance = legs.min(skirt).min(chest).min(arms).min(helm);
    let armour = if is_visor {
        Solid::new(distance, witchlight()).glowing()
    } else {
        Solid::new(distance, rgb(120, 120, 140)).glossy(1.0)
    };
    let blade = Solid::new(
        (0.35 * half.x + (point.z - 0.12).abs() - 0.008).max((point.y - 0.24).abs() - 0.185),
        rgb(210, 214, 226),
    )
    .glossy(1.0);
    let hilt = rod(half, (0.0, 0.425, 0.12), (0.07, 0.435, 0.12), [0.009; 2])
        .min(point.distance(Vec3::new(0.0, 0.52, 0.12)) - 0.016);
    let folds = 0.008 * (point.x * 70.0).sin() * (0.66 - point.y) * 3.0;
    let cloak = block(
        point + Vec3::Z * (0.1 * (0.66 - point.y) + folds),
        (0.0, 0.38, -0.062),
        (0.1 + 0.06 * (0.66 - point.y), 0.27, 0.007),
        0.006,
    );
    let plume = rod(point, (0.0, 0.805, 0.0), (0.0, 0.77, -0.085), [0.02, 0.01]);
    plinth
        .or(armour)
        .or(blade)
        .or(Solid::new(hilt, rgb(214, 164, 72)).glossy(1.0))
        .or(Solid::new((cloak * 0.7).min(plume), rgb(120, 28, 66)))
}
