//! Ash crater: basalt, iron and lava, under a burning sky.

use glam::{IVec2, Vec2, Vec3};

use crate::catalogue::Catalogue;
use crate::fittings::{frame, framed, gate};
use crate::masonry::bond::{Block, Bond};
use crate::masonry::metal::Metal;
use crate::masonry::patterns::{crazing, facets, grain, jostled, specks};
use crate::masonry::rock::{Rock, mortar};
use crate::masonry::runes::inlaid;
use crate::masonry::timber::planks;
use crate::masonry::trims::{Dressings, Frieze, PLINTH_TOP};
use crate::masonry::wall::{Masonry, Tile, Trim, fissure};
use crate::material::{Surface, rgb};
use crate::noise::{mix, ramp, random, smooth};
use crate::passage::passage;
use crate::shapes::{round_arch, stripes, turns};
use crate::terrain::cog;

pub fn add(catalogue: &mut Catalogue) {
    catalogue.wall("ash-wall", wall);
    catalogue.material("ash-lava", lava);
    catalogue.material("ash-furnace", furnace);
    catalogue.material("ash-floor", floor);
    catalogue.material("ash-door", door);
    catalogue.material("ash-window", bars);
    catalogue.material("ash-gate", |point| {
        let charred = |point| planks(point, 12, [rgb(66, 46, 38), rgb(92, 64, 48)]);
        gate(point, |point| wall(point.into()), &tuff(), charred, steel())
    });
    catalogue.material("ash-passage", |point| passage(point, &tuff(), floor));
}

fn basalt() -> Rock {
    Rock {
        colours: [rgb(92, 90, 94), rgb(118, 110, 106)],
        stain: rgb(112, 90, 76),
        ruggedness: 0.9,
        wear: 0.9,
        roughness: 0.62,
    }
}

fn tuff() -> Masonry {
    let rock = Rock {
        colours: [rgb(128, 92, 74), rgb(112, 94, 86)],
        stain: rgb(80, 68, 66),
        roughness: 0.9,
        ..basalt()
    };
    Masonry {
        bond: Bond { courses: 6, blocks: 3, disorder: 0.6 },
        rock,
        mortar: rgb(54, 48, 48),
        joint: 0.008,
    }
}

fn steel() -> Metal {
    Metal(rgb(100, 98, 102), rgb(112, 70, 48))
}

/// Returns the colour of lava, from dull red at a heat of 0 to yellow-white at 1.
pub fn molten(heat: f32) -> Vec3 {
    (rgb(130, 18, 6) * ramp(-0.5, 0.1, heat))
        .lerp(rgb(255, 100, 14), ramp(0.0, 0.65, heat))
        .lerp(rgb(255, 220, 116), ramp(0.6, 1.15, heat))
}

/// Six-sided columns, broken across at different heights.
fn columns(tile: Tile) -> Surface {
    const COLUMNS: i32 = 5;
    let point = tile.point;
    let across = (point.x + 0.03 * smooth(point, (COLUMNS, 1), 1) + 0.05) * COLUMNS as f32;
    let column = IVec2::new((across.floor() as i32).rem_euclid(COLUMNS), 0);
    let from_axis = across - across.floor() - 0.5;
    let slant = 0.09 * from_axis * (random(column, 3) - 0.5);
    let down =
        (point.y + 0.06 + 0.22 * random(column, 2) + slant + 0.006 * grain(point, (12, 12), 4))
            * 3.0;
    let block = tile.varied(Block {
        id: column.with_y((down.floor() as i32).rem_euclid(3)),
        offset: Vec2::new(from_axis / COLUMNS as f32, (down.fract() - 0.5) / 3.0),
        inset: ((0.5 - from_axis.abs()) / COLUMNS as f32).min(stripes(down, 1.0) / 3.0 + 0.001),
        is_inner: (1.0..3.0).contains(&down) && column.x > 0 && column.x < COLUMNS - 1,
    });
    // A column shows one face to the viewer, and a darker one on either side of that.
    let from_front =
        from_axis - 0.24 * (random(column, 5) - 0.5) + 0.03 * grain(block.quarried(), (8, 20), 5);
    let (side, depth) = ((from_front.abs() - 0.19).max(0.0), block.chance(8));
    let rock = Rock { ruggedness: 0.55, ..basalt() };
    let stone = rock.block(&block, 0.004).raised(0.016 * depth - 0.13 * side);
    let arris = 1.0
        + 0.5
            * grain(point, (20, 20), 9).max(0.0)
            * ramp(0.035, 0.0, (from_front.abs() - 0.19).abs());
    // Each step by which the rock cooled has left a level ripple.
    let ripples = smooth(block.quarried(), (3, 44), 6);
    stone
        .raised(0.0007 * ripples)
        .shaded(arris * mix(1.0, 0.66 - side, ramp(0.0, 0.015, side)) * (0.9 + 0.4 * depth))
}

fn wall(tile: Tile) -> Surface {
    let point = tile.point;
    let rock = columns(tile).streaked(tile, 0.3);
    let rock = match tile.trim {
        Trim::Patched => rock.crusted(tile, rgb(168, 146, 70), 0.35 + 0.5 * tile.interior()),
        _ => rock.crusted(tile, rgb(150, 144, 138), 0.4),
    };
    let wall = Dressings { masonry: tuff(), frieze: Frieze::Corbels }.on(rock, tile);
    match tile.trim {
        Trim::Cracked => {
            let crack = fissure(tile);
            let heat = crack - 1.1 + 0.9 * grain(point, (5, 7), 7);
            if crack > 0.9 && heat > 0.0 {
                wall.cracked(crack).glowing(molten(0.7 * heat))
            } else {
                wall.cracked(crack)
            }
        }
        Trim::Base => {
            let hoop = steel().strap(point, point.y - PLINTH_TOP + 0.07, 0.03, 0.125).raised(0.024);
            wall.soiled(tile, rgb(150, 146, 146), 1.2 * point.y - 0.5).over(hoop)
        }
        _ => wall,
    }
}

/// Rafts of crust on a river of lava.
pub fn lava(point: Vec2) -> Surface {
    let raft = Block::paved(jostled(point, 7, 0.012, 11), (4, 5), 13);
    let (own, ragged) = (raft.quarried(), grain(point, (14, 14), 12));
    let broken = 0.03 * (facets(own, (15, 15), 14) - 0.35) + 0.008 * ragged;
    let inset = raft.inset - 0.013 - 0.024 * smooth(point, (4, 4), 15) + broken;
    if inset < 0.0 {
        // A darker skin forms on the melt, and is torn into scraps as it moves.
        let scraps = crazing(jostled(point, 12, 0.012, 17), (44, 36), 18);
        let skin = ramp(0.02, 0.2, scraps) * ramp(0.5, -0.3, ragged);
        let heat = (0.3 - 48.0 * inset).min(0.85) + 0.3 * ragged - 0.5 * skin;
        return Surface::new(0.0015 * skin, Vec3::ZERO).rough(0.35).glowing(molten(heat));
    }
    let crack = ramp(0.06, 0.0, crazing(jostled(own, 24, 0.004, 16), (14, 14), 16));
    let ropes = smooth(jostled(own, 6, 0.05, 19), (5, 44), 19);
    let height = 0.014 * ramp(-0.004, 0.012, inset) + 0.002 * ropes;
    let crust = basalt().face(own, height, raft.chance(16)).shaded(0.26 + 0.1 * ropes);
    // The crust is thin at its edge and along its cracks, where the heat shows through it.
    let vein = crack * (0.95 + 0.9 * smooth(own, (9, 9), 20) - 7.0 * inset) - 0.55;
    let heat = (0.2 - 110.0 * inset).max(vein);
    if heat > -0.2 {
        crust.glowing(molten(heat))
    } else {
        crust.cracked(crack).tinted(molten(0.1), 0.3 * ramp(0.022, 0.0, inset))
    }
}

/// The tops of columns, with ash between them and a few embers in it.
pub fn floor(point: Vec2) -> Surface {
    let block = Block::paved(point, (5, 6), 13);
    let stone = Rock {
        colours: [rgb(90, 86, 88), rgb(106, 100, 98)],
        stain: rgb(104, 88, 78),
        ruggedness: 1.0,
        roughness: 0.5,
        ..basalt()
    }
    .block(&block, 0.006);
    let ground = stone.over(mortar(point, 0.008, rgb(62, 58, 58)));
    let dust = ramp(0.0, 0.6, grain(point, (12, 12), 20) + 70.0 * (0.024 - stone.height));
    let ground = ground
        .tinted(rgb(122, 116, 112), 0.4 * dust * ramp(0.003, 0.012, block.inset))
        .rough(mix(ground.roughness, 1.0, dust));
    let heat = grain(point, (14, 14), 21) - 0.15 - 110.0 * block.inset.max(0.0)
        + 0.4 * specks(point, 90, 0.5, 22).dome;
    if heat > 0.0 && block.inset.abs() < 0.004 {
        ground.glowing(molten((heat - 0.15).min(0.3)))
    } else {
        ground
    }
}

/// Riveted sheets, each stained by the seam above it.
fn plating(point: Vec2, plates: Vec2) -> Surface {
    let corner = (point * plates).floor();
    let plate = Block::between(point, corner.as_ivec2(), corner / plates, (corner + 1.0) / plates);
    let beyond = 0.5 / plates - plate.offset.abs() - 0.024;
    let along = if beyond.x < beyond.y { beyond.y } else { beyond.x };
    let rivet = Vec2::new(stripes(along, 0.071), beyond.min_element()).length();
    let sheet = steel().plate(
        plate.quarried(),
        (0.002 - plate.inset).min(0.0),
        0.012 + 0.002 * smooth(point, (6, 6), 19),
    );
    steel()
        .bleeding(sheet, point, plate.offset.y + 0.5 / plates.y)
        .shaded(
            (0.65 + 0.45 * plate.chance(20))
                * mix(0.2, 1.0, ramp(0.0, 0.005, plate.inset))
                * mix(0.5, 1.0, ramp(0.008, 0.017, rivet)),
        )
        .over(steel().bar(point, rivet, 0.009, 0.012))
}

fn furnace(point: Vec2) -> Surface {
    let mouth = round_arch(point, 0.24, 0.52).max(point.y - 0.8);
    if mouth < -0.008 {
        let coal = facets(point, (20, 24), 21);
        let licked = jostled(point, 7, 0.025, 22);
        let flames = (point.y - 0.4) * 2.9 + 0.75 * grain(licked, (14, 3), 22)
            - 0.5 * ramp(-0.08, 0.0, mouth);
        let is_coal = point.y > 0.68 + 0.1 * coal;
        let fire = molten(if is_coal { 2.2 * coal - 0.45 } else { flames });
        let bar = Metal::iron().bar(point, stripes(point.x - 0.5, 0.075), 0.012, 0.008);
        return Surface::new(0.0, fire)
            .glowing(fire)
            .over(bar.shaded(0.6).tinted(molten(0.1), ramp(0.55, 0.9, point.y)));
    }
    let plume = ramp(0.36, 0.0, (point.x - 0.5).abs() + 0.16 * grain(point, (14, 2), 24))
        * ramp(0.55, 0.3, point.y);
    let along = if point.y > 0.8 {
        point.x
    } else if point.y > 0.52 {
        point.y
    } else {
        turns(point - Vec2::new(0.5, 0.52)) * 1.68
    };
    let rivet = Vec2::new(mouth - 0.03, stripes(along, 0.07)).length();
    plating(point, Vec2::splat(3.0))
        .over(steel().plate(point, (mouth - 0.025).abs() - 0.034, 0.034))
        .over(steel().bar(point, rivet, 0.012, 0.033))
        .shaded(1.0 - 0.82 * plume)
        .stained(Vec3::new(2.6, 1.2, 0.6), ramp(0.05, -0.01, mouth))
}

fn door(point: Vec2) -> Surface {
    let local = point - 0.5;
    let (radius, iron) = (local.length(), Metal::iron());
    let bolt = local.y.abs();
    let heart = molten(0.55 + 0.6 * grain(point, (16, 16), 25) - 2.0 * radius);
    let panel = plating(point, Vec2::new(2.0, 3.0))
        .over(iron.strap(point, local.y, 0.062, 2.0))
        .over(steel().bar(point, bolt, 0.028, 0.012).where_inside(0.17 - radius))
        .over(iron.plate(point, ((local.x.abs() - 0.34).abs() - 0.022).max(bolt - 0.075), 0.048))
        .over(Surface::new(0.028, heart).glowing(heart).where_inside(radius - 0.17))
        .over(cog(point, local, 0.25, steel()).raised(0.026))
        .over(
            inlaid(
                iron.plate(point, radius - 0.065, 0.06),
                point,
                (radius - 0.034).abs(),
                molten(0.6),
            )
            .where_inside(radius - 0.065),
        );
    framed(panel, point, iron)
}

/// Twisted bars, with collars at their middles.
fn bars(point: Vec2) -> Surface {
    let across = (point.x + 0.0625 - 0.5).rem_euclid(0.125) - 0.0625;
    let twist = stripes(point.y + 1.2 * across, 0.04) / 0.02;
    let collar = Vec2::new(across, (point.y - 0.5).abs() * 0.6).length();
    let below = point.y - if point.y < 0.5 { 0.26 } else { 0.74 };
    (steel()
        .bar(point, across.abs(), 0.013 + 0.003 * twist, 0.002 * twist)
        .shaded(0.6 + 0.6 * twist))
    .over(steel().bar(point, collar, 0.026, 0.0))
    .over(steel().strap(point, below, 0.022, 0.125))
    .over(frame(point, Metal::iron()))
}
