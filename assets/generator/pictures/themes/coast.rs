//! Salt coast: limewash, blue tiles and driftwood, at sunset.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec2Swizzles, Vec3};

use crate::catalogue::Catalogue;
use crate::fittings::{framed, gate};
use crate::masonry::bond::{Block, Bond};
use crate::masonry::metal::Metal;
use crate::masonry::patterns::{cracks, crazing, facets, grain, jostled, specks, terraced};
use crate::masonry::rock::{Rock, mortar};
use crate::masonry::timber::{painted, planks};
use crate::masonry::trims::{Dressings, Frieze, PLINTH_TOP};
use crate::masonry::wall::{Masonry, Tile, Trim, fissure};
use crate::material::{Surface, rgb};
use crate::noise::{heading, mix, ramp, random, smooth};
use crate::passage::passage;
use crate::shapes::{bulge, rounded_box, stripes, turns};

pub fn add(catalogue: &mut Catalogue) {
    catalogue.wall_with_shaft("coast-wall", wall);
    catalogue.material("coast-planks", hull);
    catalogue.material("coast-tiles", tiles);
    catalogue.material("coast-floor", sand);
    catalogue.material("coast-door", door);
    catalogue.material("coast-window", net);
    catalogue.material("coast-gate", |point| {
        gate(point, |point| wall(point.into()), &rubble(), |point| boards(point, 12, 0.4), brass())
    });
    catalogue.material("coast-passage", |point| passage(point, &rubble(), sand));
}

fn driftwood() -> [Vec3; 2] {
    [rgb(116, 104, 90), rgb(152, 138, 118)]
}

fn boards(point: Vec2, count: i32, wear: f32) -> Surface {
    painted(planks(point, count, driftwood()), point, rgb(58, 104, 114), wear)
}

fn brass() -> Metal {
    Metal(rgb(144, 118, 74), rgb(76, 102, 90))
}

fn rubble() -> Masonry {
    let rock = Rock {
        colours: [rgb(164, 130, 98), rgb(190, 166, 128)],
        stain: rgb(140, 108, 84),
        ruggedness: 0.8,
        wear: 0.7,
        roughness: 0.9,
    };
    let bond = Bond { courses: 9, blocks: 4, disorder: 1.0 };
    Masonry { bond, rock, mortar: rgb(140, 128, 108), joint: 0.009 }
}

/// A faded blue wave between two lines. `below` is measured from its middle.
fn band(point: Vec2, below: f32) -> f32 {
    let below = below + 0.002 * smooth(point, (24, 3), 3);
    let wave = below - 0.016 * (point.x * 8.0 * TAU).sin();
    ramp(0.018, 0.015, wave.abs()).max(ramp(0.008, 0.006, (below.abs() - 0.056).abs()))
        * (0.8 + 0.4 * grain(point, (6, 40), 4))
}

/// Limewash over a brown undercoat, both falling away from the stone beneath.
fn wall(tile: Tile) -> Surface {
    let (point, is_alone) = (tile.point, tile.stands_alone());
    let decay = match tile.trim {
        Trim::Base => 1.4 * ramp(0.25, PLINTH_TOP + 0.05, point.y),
        Trim::Patched => {
            tile.interior()
                * ramp(0.2, 0.55, point.y + 0.5 * point.x - 0.3)
                * (0.62 + 0.5 * grain(point, (6, 6), 5))
        }
        // A hole in the shaft would repeat all the way up.
        Trim::Shaft => -0.3 * tile.interior(),
        _ => 0.0,
    } + if is_alone { 1.55 * ramp(0.55, 1.0, point.y) } else { 0.0 };
    let left = 0.74 + 0.7 * tile.blotches((3, 4), 1) - decay;
    let wall = if left < 0.0 {
        rubble().at(point).raised(-0.005).shaded(mix(0.6, 1.0, ramp(0.0, -0.12, left)))
    } else {
        let (trowel, fine) =
            (facets(jostled(point, 6, 0.02, 2), (5, 8), 2), grain(point, (40, 40), 6));
        let coats = terraced(tile.blotches((7, 6), 7), 2.5);
        let paint = if is_alone {
            band(point, point.y - 0.17)
        } else if tile.trim == Trim::Cornice {
            band(point, point.y - 0.5)
        } else {
            0.0
        };
        let lime =
            Surface::new(0.03 + 0.007 * trowel + 0.003 * coats + 0.0004 * fine, rgb(198, 192, 178))
                .tinted(rgb(52, 96, 142), paint * ramp(-0.55, -0.3, coats + 0.4 * fine))
                .shaded(1.0 + 0.3 * coats + 0.07 * fine);
        let undercoat = mortar(point, 0.026 + 0.004 * ramp(0.0, 0.03, left), rgb(176, 156, 128));
        let split =
            if tile.trim == Trim::Cracked { 0.8 * fissure(tile).powi(2).min(1.0) } else { 0.0 };
        (undercoat.covered(lime, ramp(0.11, 0.125, left + 0.14 * grain(point, (12, 12), 8))))
            .cracked(split.max(0.7 * cracks(point, 0.45, 9)))
            .stained(rgb(226, 212, 186), ramp(0.55, 0.1, left))
    };
    let drips = if is_alone { 0.05 + 0.5 * ramp(0.4, 0.0, point.y) } else { 0.1 };
    let weed = if is_alone || tile.trim == Trim::Base { ramp(0.78, 1.0, point.y) } else { 0.0 };
    Dressings { masonry: rubble(), frieze: Frieze::Dentils }
        .on(wall.streaked(tile, drips), tile)
        .mossy(tile, 0.75 * weed - 0.45)
}

/// Lapped boards with flaking paint, rusty nails and barnacles.
fn hull(point: Vec2) -> Surface {
    let (row, down) = ((point.y * 8.0) as i32, (point.y * 8.0).fract());
    let from_butt = stripes(point.x - (4.0 * random(IVec2::new(row, 0), 7)).floor() / 4.0, 1.0);
    let lapped = boards(point.yx(), 8, 0.5)
        .raised(0.008 * down)
        .shaded(mix(0.5, 1.0, ramp(0.0, 0.35, down)))
        .cracked(ramp(0.004, 0.001, from_butt));
    let nail = Vec2::new(stripes(point.x - 0.025, 0.25), (down - 0.6) / 8.0);
    let rust =
        ramp(0.016, 0.002, nail.x + 0.008 * grain(point, (60, 8), 8)) * ramp(-0.02, 0.0, nail.y);
    let shell = specks(point, 40, ramp(0.15, 0.6, smooth(point, (5, 7), 11)), 10).dome;
    let barnacle =
        Surface::new(lapped.height + 0.007 * shell.min(1.75 - shell), rgb(190, 182, 164))
            .shaded(mix(0.5, 1.0, shell) * mix(1.0, 0.15, ramp(0.86, 0.93, shell)));
    lapped
        .tinted(rgb(104, 60, 36), 0.7 * rust)
        .streaked(point.into(), 0.25)
        .over(Metal::iron().bar(point, nail.length(), 0.008, 0.015))
        .over(barnacle.where_inside(0.01 - shell))
}

/// Painted tiles under a crazed glaze, which has chipped down to the clay.
fn tiles(point: Vec2) -> Surface {
    let corner = (point * 4.0).floor();
    let tile = Block::between(point, corner.as_ivec2(), corner / 4.0, (corner + 1.0) / 4.0);
    let own = tile.quarried();
    let local = (jostled(own, 24, 0.0012, 11) - own + tile.offset) * 8.0;
    let (radius, around, from_corner) =
        (local.length(), turns(local), (local.abs() - 1.0).length());
    let line = |distance: f32, half: f32| ramp(half + 0.012, half - 0.012, distance.abs());
    let petal = radius - 0.24 - 0.5 * (1.0 - stripes(around, 0.25) * 8.0).max(0.0).powf(0.8);
    let sepal = radius - 0.2 - 0.42 * (1.0 - stripes(around - 0.125, 0.25) * 14.0).max(0.0);
    let scallops = from_corner - 0.6 - 0.05 * (turns(local.abs() - 1.0) * 10.0 * TAU).cos().abs();
    let wash = 0.76 * ramp(0.01, -0.01, petal) + 0.66 * line(from_corner - 0.52, 0.09);
    let ink = (line(petal, 0.03).max(line(scallops, 0.02)).max(line(from_corner - 0.42, 0.015)))
        .max(ramp(0.22, 0.19, from_corner))
        .max(line(radius - 0.19, 0.025))
        .max(wash);
    let ochre = ramp(0.15, 0.13, radius)
        .max(line(from_corner - 0.31, 0.06))
        .max(ramp(0.01, -0.01, sepal) * ramp(0.0, 0.04, petal));
    let brush = 0.92 + 0.3 * grain(own, (24, 24), 12);
    let lean = 0.03 * tile.offset.dot(heading(tile.id, 16)) + 0.0007 * smooth(own, (14, 14), 13);
    let glaze =
        Surface::new(0.014 + lean - 0.005 * ramp(0.01, 0.001, tile.inset), rgb(200, 200, 190))
            .stained(rgb(50, 104, 186), (ink * brush * 1.15).min(1.0))
            .tinted(rgb(190, 142, 60), ochre * brush)
            .shaded(
                (0.8 + 0.25 * tile.chance(13))
                    * (1.0 - 0.3 * ramp(0.03, 0.0, crazing(own, (26, 26), 14))),
            )
            .cracked(cracks(own, 0.55 * tile.chance(17), 14))
            .rough(0.12);
    let left = tile.inset - 0.05 * ramp(0.15, 0.9, grain(own, (9, 9), 15));
    let clay = mortar(point, 0.011, rgb(168, 128, 98));
    (mortar(point, 0.008, rgb(128, 118, 100)).covered(clay, ramp(0.002, 0.004, tile.inset)))
        .covered(glaze, ramp(0.002, 0.0035, left))
        .streaked(point.into(), 0.1)
        .soiled(point.into(), rgb(222, 216, 204), 0.4)
}

/// Rippled sand, still wet in its troughs, with grit and bits of shell.
pub fn sand(point: Vec2) -> Surface {
    let ridge = |across: f32, down: f32, seed| {
        let phase = point.y * down
            + point.x * across
            + 0.8 * smooth(point, (4, 4), seed)
            + 0.12 * grain(point, (12, 12), seed);
        let part = phase.rem_euclid(1.0);
        ramp(0.0, 0.75, part).min(ramp(1.05, 0.7, part))
    };
    // Two sets of ripples take turns, so that their crests fork and end.
    let ripple =
        mix(ridge(2.0, 10.0, 17), ridge(3.0, 12.0, 18), ramp(-0.3, 0.3, smooth(point, (5, 5), 16)));
    let (grains, grit) = (grain(point, (64, 64), 19), specks(point, 120, 0.25, 24));
    let dune = Surface::new(
        0.011 * ripple + 0.0008 * grains + 0.001 * grain(point, (9, 9), 25),
        rgb(184, 167, 138),
    )
    .shaded((1.0 + 0.2 * grains) * (1.0 + grit.dome * (grit.chance - 0.7)))
    .wet(0.7 * ramp(0.45, 0.0, ripple + 0.3 * grains));
    let pebble = specks(point, 34, 0.1 + 0.1 * ramp(0.5, 0.0, ripple), 20);
    let colour =
        rgb(116, 108, 100).lerp(rgb(214, 202, 186), pebble.chance) * (0.6 + 0.4 * pebble.dome);
    dune.covered(
        Surface::new(dune.height + 0.005 * pebble.dome, colour).rough(0.4),
        ramp(0.0, 0.3, pebble.dome),
    )
}

fn door(point: Vec2) -> Surface {
    let (local, brass) = (point - Vec2::new(0.5, 0.36), brass());
    let radius = local.length();
    let bolt = Vec2::new(radius - 0.16, stripes(turns(local), 0.1) * TAU * 0.16).length();
    let clear = ramp(0.15, 0.0, local.distance(Vec2::Y * 0.02) + 0.05 * grain(point, (16, 6), 22));
    let glass =
        rgb(150, 78, 28).lerp(rgb(255, 220, 150), clear) * (1.0 - 0.6 * cracks(point, 1.0, 23));
    let kick = rounded_box(point, (0.5, 0.85), (0.42, 0.06), 0.004);
    let screw = Vec2::new(stripes(point.x - 0.5, 0.125), (point.y - 0.85).abs() - 0.036).length();
    let stain = if local.x.abs() < 0.17 { local.y - bulge(local.x, 0.18) } else { -1.0 };
    let panel = brass
        .bleeding(boards(point, 7, 0.42), point, stain)
        .over(Surface::new(0.016, glass).rough(0.1).glowing(glass).where_inside(radius - 0.13))
        .over(brass.plate(point, (radius - 0.155).abs() - 0.032, 0.028))
        .over(brass.bar(point, (radius - 0.128).abs(), 0.012, 0.026))
        .over(brass.bar(point, local.abs().min_element().max(radius - 0.125), 0.007, 0.018))
        .over(brass.bar(point, bolt, 0.011, 0.027))
        .over(brass.plate(point, kick, 0.021))
        .over(brass.bar(point, screw, 0.008, 0.02))
        .over(brass.pull(point, point - Vec2::new(0.8, 0.58), 0.045, 0.022));
    framed(panel, point, brass)
}

/// A fishing net in a timber frame.
fn net(point: Vec2) -> Surface {
    let sagged = jostled(point, 4, 0.012, 23) + Vec2::Y * -0.04 * (point.x * TAU / 2.0).sin();
    let strands =
        Vec2::new(stripes(sagged.x + sagged.y, 0.15), stripes(sagged.x - sagged.y, 0.15)) * 0.707;
    let twist = (point.y * 84.0 * TAU).sin();
    let height =
        bulge(strands.min_element(), 0.0058 + 0.0007 * twist).max(bulge(strands.length(), 0.013));
    let rope =
        Surface::new(height, rgb(160, 138, 100) * (0.4 + 0.2 * twist + 90.0 * height.min(0.007)));
    let from_side = 0.5 - (point.x - 0.5).abs();
    let posts = planks(point, 12, driftwood()).raised(0.02).where_inside(from_side - 1.0 / 12.0);
    let rails =
        boards(point.yx(), 10, 0.7).raised(0.012).where_inside((point.y - 0.1).min(0.8 - point.y));
    let bolt = Vec2::new(from_side - 0.042, ((point.y - 0.45).abs() - 0.4).abs()).length();
    rope.where_inside(1e-5 - height)
        .over(rails)
        .over(posts)
        .over(Metal::iron().bar(point, bolt, 0.014, 0.031))
}
