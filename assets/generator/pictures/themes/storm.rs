//! Storm peak: slate, snow, ice and green copper, with thunder coming.

use glam::{IVec2, Vec2, Vec3};

use crate::catalogue::Catalogue;
use crate::fittings::{frame, framed, gate};
use crate::masonry::bond::Bond;
use crate::masonry::metal::Metal;
use crate::masonry::patterns::{crazing, facets, grain, jostled, sites, specks};
use crate::masonry::rock::Rock;
use crate::masonry::runes::{inlaid, rune_ring};
use crate::masonry::timber::planks;
use crate::masonry::trims::{CORNICE_FOOT, Dressings, Frieze, PLINTH_TOP};
use crate::masonry::wall::{Masonry, Tile, Trim};
use crate::material::{Surface, rgb};
use crate::noise::{mix, ramp, random, smooth};
use crate::passage::passage;
use crate::shapes::{bulge, rounded_box, stripes, turns};

pub fn add(catalogue: &mut Catalogue) {
    catalogue.wall_with_shaft("storm-wall", wall);
    catalogue.material("storm-ice", ice);
    catalogue.material("storm-conduit", conduit);
    catalogue.material("storm-floor", floor);
    catalogue.material("storm-door", door);
    catalogue.material("storm-window", window);
    catalogue.material("storm-gate", |point| {
        gate(point, |point| wall(point.into()), &granite(), |point| pine(point, 12), copper())
    });
    catalogue.material("storm-passage", |point| passage(point, &granite(), floor));
}

fn copper() -> Metal {
    Metal(rgb(124, 88, 70), rgb(72, 118, 112))
}

fn pine(point: Vec2, count: i32) -> Surface {
    planks(point, count, [rgb(74, 72, 78), rgb(100, 96, 98)])
}

pub fn spark() -> Vec3 {
    rgb(90, 210, 255)
}

fn slate() -> Masonry {
    let rock = Rock {
        colours: [rgb(96, 104, 120), rgb(132, 136, 144)],
        stain: rgb(104, 100, 100),
        ruggedness: 1.0,
        wear: 0.8,
        roughness: 0.5,
    };
    let bond = Bond { courses: 9, blocks: 3, disorder: 1.0 };
    Masonry { bond, rock, mortar: rgb(56, 60, 68), joint: 0.007 }
}

fn granite() -> Masonry {
    let rock =
        Rock { colours: [rgb(140, 146, 156), rgb(160, 162, 166)], ruggedness: 0.6, ..slate().rock };
    Masonry { rock, ..slate() }
}

/// Slate, with snow blown onto the ledges of its stones.
fn frosted(tile: Tile) -> Surface {
    let stone = slate().at(tile).streaked(tile, 0.3).crusted(tile, rgb(176, 188, 204), 0.55);
    let block = slate().bond.at(tile.point + Vec2::Y * 0.003);
    let drift = 0.016 * tile.blotches((7, 9), 5) + 0.003;
    let is_ledge =
        block.offset.y < 0.0 && slate().bond.at(tile.point - Vec2::Y * 0.02).id.y != block.id.y;
    let depth = if is_ledge { drift - block.inset } else { -1.0 };
    stone.snowed_in(
        tile.point,
        if depth > 0.0 { stone.height.max(0.02) + 0.06 * depth.sqrt() } else { 0.0 },
    )
}

/// A level bank of snow, `depth` inside its edge, which stands `height` out from the wall.
fn bank(wall: Surface, point: Vec2, depth: f32, height: f32) -> Surface {
    let depth = depth + 0.008 * grain(point, (14, 14), 2);
    if depth < 0.0 {
        return wall;
    }
    let level = height + 0.09 * depth.min(0.03).sqrt() + 0.003 * smooth(point, (9, 12), 8);
    Surface { height: wall.height.min(height).max(height - 0.01), ..wall }.snowed_in(point, level)
}

/// Icicles that hang from the level `top`.
fn icicles(point: Vec2, top: f32, height: f32) -> Surface {
    let row = |count: i32, longest: f32| {
        let (number, below) = ((point.x * count as f32).round() as i32 % count, point.y - top);
        let length = 0.02 + longest * random(IVec2::new(number, count), 6).powi(3);
        let radius = (0.004 + 0.04 * length)
            * (1.0 - below / length)
            * (1.0 + 0.25 * smooth(point, (count, 70), 7));
        let across = stripes(point.x, 1.0 / count as f32);
        let core = bulge(across, radius) / radius.max(1e-4);
        Surface::new(
            height + bulge(across, radius),
            rgb(110, 146, 176).lerp(rgb(214, 230, 242), core.powi(4)),
        )
        .rough(0.1)
        .where_inside((across - radius).max(-below))
    };
    row(17, 0.22).over(row(43, 0.07))
}

/// Snow lies along the top and in a drift at the foot, and icicles hang from it.
fn snowed_on(wall: Surface, point: Vec2) -> Surface {
    let along = |cells: i32, seed: u32| smooth(point.with_y(0.3), (cells, 1), seed);
    let depth = (0.04 + 0.022 * along(7, 3) - point.y).max(point.y - 0.93 - 0.04 * along(3, 4));
    bank(wall.over(icicles(point, 0.0, 0.04)), point, depth, 0.034)
}

fn wall(tile: Tile) -> Surface {
    let point = tile.point;
    let wall = Dressings { masonry: granite(), frieze: Frieze::Arcade }.on(frosted(tile), tile);
    let swell = smooth(point.with_y(0.3), (5, 1), 4);
    match tile.trim {
        Trim::Shaft => wall,
        Trim::Base => {
            let capped =
                bank(wall, point, 0.016 + 0.012 * swell - (point.y - PLINTH_TOP).abs(), 0.036);
            bank(capped, point, point.y - 0.9 - 0.05 * swell, 0.03)
        }
        Trim::Cornice => {
            let hung = wall.over(icicles(point, 0.095, 0.06)).over(icicles(
                point + Vec2::X * 0.31,
                CORNICE_FOOT,
                0.045,
            ));
            bank(hung, point, 0.05 + 0.025 * swell - point.y, wall.height.max(0.018))
        }
        _ => snowed_on(wall, point),
    }
}

/// A frozen fall, with cracks and bubbles at several depths inside it.
fn ice(point: Vec2) -> Surface {
    let bent =
        point + Vec2::X * (0.008 * smooth(point, (6, 5), 7) + 0.0022 * smooth(point, (24, 40), 8));
    // Each tongue of ice swells from the sheet, and tapers downward to a point.
    let tongues = |cells: (i32, i32), seed: u32| {
        let tongue = |(id, offset): (IVec2, Vec2)| {
            let radius = (0.5 + 0.4 * random(id, seed + 2))
                * ((0.98 - offset.y) / 1.5).clamp(0.0, 1.0)
                * ramp(-1.0, -0.4, offset.y).sqrt();
            let round = bulge(offset.x, radius);
            (
                round + 0.6 * ramp(0.0, 0.1, round) * ramp(-1.0, 0.8, offset.y),
                offset.x / radius.max(1e-3),
            )
        };
        sites(bent, cells, seed)
            .map(tongue)
            .into_iter()
            .fold((0.0, 0.0), |a, b| if b.0 > a.0 { b } else { a })
    };
    let ((ribs, across), (drips, across_drip)) = (tongues((9, 2), 7), tongues((20, 3), 11));
    let scallops = facets(bent, (30, 16), 14);
    // Clear ice is dark where the eye looks straight into it, and bright along its edges.
    let rim = across.powi(4).max(0.7 * across_drip.powi(4));
    let glint =
        ramp(0.2, 0.0, (across + 0.4).abs()).max(ramp(0.35, 0.0, (across_drip + 0.4).abs()))
            * ramp(-0.1, 0.5, smooth(point, (20, 7), 15));
    let clarity = 0.2 + 0.25 * ribs + 0.08 * drips + 0.6 * rim + 0.3 * smooth(point, (12, 4), 12);
    let mut colour = rgb(24, 72, 116).lerp(rgb(126, 184, 214), clarity.clamp(0.0, 1.2).powi(2));
    // A deep crack is a sheet, which shows as a sharp line with a veil on one side.
    for (cells, seed, strength) in [((6, 5), 16, 0.4), ((13, 11), 19, 0.2)] {
        let at = jostled(point, 16, 0.004, seed);
        let line = ramp(0.014, 0.0, crazing(at, cells, seed));
        let veil =
            ramp(0.1, 0.0, crazing(at + 0.02, cells, seed)) * (0.6 + grain(point, (40, 12), seed));
        let present = ramp(-0.25, 0.35, smooth(point, (5, 4), seed));
        colour = colour.lerp(rgb(200, 226, 240), strength * present * line.max(0.35 * veil));
    }
    let bubble = specks(point, 70, 0.6 * ramp(0.0, 0.5, smooth(point, (12, 3), 22)), 23).dome;
    let rime = ramp(1.15, 1.5, ribs + 0.25 * drips + 0.3 * grain(point, (40, 30), 15));
    Surface::new(0.04 * ribs + 0.005 * drips + 0.002 * scallops + 0.001 * rime, colour)
        .tinted(rgb(196, 216, 232), (0.3 * bubble).max(0.4 * rime).max(0.6 * glint))
        .rough(mix(0.08, 0.6, rime))
}

/// Copper pipes that feed a charged disc.
fn conduit(point: Vec2) -> Surface {
    let (local, iron) = (point - 0.5, Metal::iron());
    let radius = local.length();
    let pipes = (local.x.abs() - 0.06).abs();
    let clamps = rounded_box(local.abs(), (0.0, 0.34), (0.125, 0.02), 0.008).min(rounded_box(
        local.abs(),
        (0.38, 0.0),
        (0.018, 0.055),
        0.008,
    ));
    let bolt = Vec2::new(radius - 0.195, stripes(turns(local), 1.0 / 12.0) * 1.22).length();
    let beside = pipes.min(local.y.abs()).min(radius - 0.2);
    let threads = grain(Vec2::new(turns(local), radius), (5, 3), 9).abs();
    let charge = ramp(0.07, 0.0, threads) * ramp(0.16, 0.02, radius) + ramp(0.06, 0.0, radius);
    let glow = (spark() * 0.16 * ramp(0.17, 0.0, radius) + spark() * charge)
        .lerp(Vec3::ONE, ramp(0.7, 1.6, charge));
    let wall = frosted(point.into())
        .stained(rgb(130, 176, 164), ramp(0.09, 0.02, beside + 0.05 * grain(point, (24, 3), 10)))
        .over(copper().bar(point, pipes, 0.022, 0.02))
        .over(copper().bar(point, local.y.abs(), 0.018, 0.02))
        .over(iron.plate(point, clamps, 0.05))
        .over(iron.plate(point, radius - 0.225, 0.052))
        .over(copper().bar(point, bolt, 0.012, 0.051))
        .over(Surface::new(0.055, glow).rough(0.1).glowing(glow).where_inside(radius - 0.14))
        .over(copper().bar(point, (radius - 0.15).abs(), 0.018, 0.05));
    snowed_on(wall, point)
}

/// Flags glazed with ice. The snow keeps to their joints, since a drift would show each repeat.
pub fn floor(point: Vec2) -> Surface {
    let rock = Rock {
        colours: [rgb(118, 126, 142), rgb(130, 136, 148)],
        ruggedness: 0.7,
        roughness: 0.3,
        ..slate().rock
    };
    let paving = Masonry {
        bond: Bond { courses: 4, blocks: 4, disorder: 0.48 },
        rock,
        joint: 0.009,
        ..slate()
    };
    let (stone, blown) = (paving.at(point), grain(point, (16, 20), 16));
    let depth = 0.009 + 0.024 * blown - paving.bond.at(point).inset;
    let level = (stone.height + 0.4 * depth).max(0.02);
    stone.covered(stone.snowed_in(point, level), 0.88)
}

fn door(point: Vec2) -> Surface {
    let (local, copper) = (point - 0.5, copper());
    let below = ((point.y - 0.6 * local.x.abs() + 0.16).rem_euclid(0.32) - 0.16) * 0.86;
    let diamond = local.abs().element_sum() * 0.707;
    let boss = Metal::iron().plate(point, diamond - 0.17, 0.036);
    let letters = rune_ring(local, 0.095, 9, 4).min((diamond - 0.022).abs());
    let panel = copper
        .bleeding(pine(point, 8), point, below - 0.025)
        .over(copper.strap(point, below, 0.026, 0.125))
        .over(inlaid(boss, point, letters, spark()).where_inside(diamond - 0.17))
        .over(copper.bar(point, (diamond - 0.165).abs(), 0.012, 0.032));
    framed(panel, point, copper).crusted(
        point.into(),
        rgb(190, 204, 220),
        0.2 + 0.8 * ramp(0.6, 1.0, point.y),
    )
}

/// Interlaced rings of copper.
fn window(point: Vec2) -> Surface {
    let ring = |shift: f32, height: f32| {
        let from_centre = Vec2::new(stripes(point.x + shift, 0.25), stripes(point.y + shift, 0.25));
        copper().bar(point, (from_centre.length() - 0.125).abs(), 0.009, height)
    };
    snowed_on(ring(0.0, 0.003).over(ring(0.125, 0.0)).over(frame(point, Metal::iron())), point)
}
