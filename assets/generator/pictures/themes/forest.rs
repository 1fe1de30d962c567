//! Forest ruin: sandstone going back to moss and ivy, on a golden morning.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use crate::catalogue::Catalogue;
use crate::fittings::{framed, gate, hinge, voussoirs};
use crate::masonry::bond::{Block, Bond};
use crate::masonry::foliage::{ivy, littered};
use crate::masonry::metal::Metal;
use crate::masonry::patterns::{cracks, grain};
use crate::masonry::rock::{Rock, mortar};
use crate::masonry::runes::{inlaid, rune_ring};
use crate::masonry::timber::planks;
use crate::masonry::trims::{Dressings, Frieze};
use crate::masonry::wall::{Masonry, Tile, Trim};
use crate::material::{Surface, rgb};
use crate::noise::{mix, ramp, smooth};
use crate::passage::passage;
use crate::shapes::{bulge, round_arch, stripes, turns};

pub fn add(catalogue: &mut Catalogue) {
    catalogue.wall("forest-wall", wall);
    catalogue.material("forest-ivy", |point| {
        ivy(plain(point), point, |at| 0.92 + 0.25 * smooth(at, (7, 4), 1))
    });
    catalogue.material("forest-carving", carving);
    catalogue.material("forest-floor", floor);
    catalogue.material("forest-door", door);
    catalogue.material("forest-window", window);
    catalogue.material("forest-gate", |point| {
        gate(point, plain, &sandstone(), |point| oak(point, 12), Metal::iron())
    });
    catalogue.material("forest-passage", |point| passage(point, &sandstone(), floor));
}

fn oak(point: Vec2, count: i32) -> Surface {
    planks(point, count, [rgb(102, 76, 50), rgb(134, 104, 68)])
}

fn sandstone() -> Masonry {
    let rock = Rock {
        colours: [rgb(148, 142, 118), rgb(174, 158, 120)],
        stain: rgb(124, 112, 84),
        ruggedness: 1.0,
        wear: 1.0,
        roughness: 0.9,
    };
    let bond = Bond { courses: 6, blocks: 3, disorder: 1.0 };
    Masonry { bond, rock, mortar: rgb(88, 82, 62), joint: 0.008 }
}

fn plain(point: Vec2) -> Surface {
    wall(point.into())
}

fn wall(tile: Tile) -> Surface {
    let (point, stone) = (tile.point, sandstone().at(tile).streaked(tile, 0.25));
    let moss = match tile.trim {
        Trim::Base => 0.3 + 0.5 * ramp(0.3, 0.9, point.y),
        Trim::Cornice => 0.3 + 1.3 * ramp(0.2, 0.0, point.y) * ramp(0.0, 0.04, point.y),
        Trim::Cracked => 0.3 + 0.1 * tile.interior(),
        _ => 0.3,
    };
    let wall = Dressings { masonry: sandstone(), frieze: Frieze::Corbels }
        .on(stone, tile)
        .crusted(tile, rgb(182, 186, 156), 0.58)
        .mossy(tile, moss);
    if tile.trim != Trim::Cornice {
        return wall;
    }
    let trailing = |at: Vec2| {
        (0.85 - 1.0 * at.y + 0.9 * smooth(at, (5, 1), 2))
            .min(6.0 * at.y - 0.5)
            .min(2.5 - 3.0 * at.y)
    };
    ivy(wall, point, trailing)
}

/// The height of a stern mask, about 1 in radius, whose eyes are at (0.36, -0.14).
fn mask(local: Vec2) -> f32 {
    let half = local.with_x(local.x.abs());
    let mound = |x: f32, y: f32, width: f32, height: f32| {
        (-((half - Vec2::new(x, y)) / Vec2::new(width, height)).length_squared()).exp()
    };
    let brow = ramp(0.13, 0.0, (half.y + 0.24 + 0.32 * half.x).abs()) * ramp(0.78, 0.55, half.x);
    let nose =
        ramp(0.2 + 0.25 * half.y, 0.0, half.x) * ramp(0.3, 0.22, half.y) * ramp(-0.4, 0.15, half.y);
    let frown = half.y - 0.5 - 0.7 * half.x * half.x;
    let lips = (0.1 * ramp(0.16, 0.06, frown.abs()) - 0.25 * ramp(0.06, 0.02, frown.abs()))
        * ramp(0.42, 0.3, half.x);
    0.4 * bulge(local.length(), 1.0)
        + 0.16 * brow
        + 0.3 * nose
        + lips
        + 0.12 * mound(0.5, 0.2, 0.25, 0.2)
        - 0.3 * mound(0.36, -0.14, 0.22, 0.12)
}

/// A sun with a face, and an old light still in its eyes and letters.
fn carving(point: Vec2) -> Surface {
    let local = point - 0.5;
    let radius = local.length();
    if radius > 0.36 {
        let along = (turns(local) + 0.5) * 14.0;
        let inset = (stripes(along, 1.0) * 0.18).min(radius - 0.355).min(0.455 - radius);
        let block =
            Block { id: IVec2::new(along as i32, 80), offset: local, inset, is_inner: false };
        let ring = Masonry {
            rock: Rock { ruggedness: 0.4, wear: 0.6, ..sandstone().rock },
            ..sandstone()
        };
        let roll = 0.008 + 0.6 * bulge(radius - 0.385, 0.024);
        return if radius > 0.455 {
            plain(point)
        } else {
            ring.laid(&block, point).raised(roll).mossy(point.into(), 0.55)
        };
    }
    let waved = turns(local) + 0.012 * (radius * 70.0).sin();
    let ray = 0.245 - 0.11 * stripes(waved, 1.0 / 16.0) * 32.0 - radius;
    let relief = 0.01 * ramp(0.25, 0.256, radius)
        + (0.2 * ray).clamp(0.0, 0.012)
        + 0.004 * ramp(0.0, 0.004, ray)
        + if radius < 0.145 { 0.004 + 0.08 * mask(local / 0.145) } else { 0.0 };
    let stone = sandstone().rock.sawn().face(point, 0.008 + relief, 0.7);
    let carved =
        stone.shaded(mix(0.45, 1.0, ramp(0.0, 0.012, relief))).cracked(cracks(point, 0.6, 19));
    let eye = Vec2::new(((local.x.abs() - 0.052).abs() - 0.012).max(0.0), 0.6 * (local.y + 0.02))
        .length();
    let weathered = carved.streaked(point.into(), 0.35).mossy(point.into(), 0.2);
    inlaid(weathered, point, rune_ring(local, 0.305, 22, 20).min(eye), rgb(80, 240, 160))
}

pub fn floor(point: Vec2) -> Surface {
    let rock = Rock {
        colours: [rgb(128, 126, 108), rgb(146, 138, 112)],
        ruggedness: 0.7,
        roughness: 0.6,
        ..sandstone().rock
    };
    let flag = rock.block(&Block::paved(point, (5, 6), 23), 0.008);
    // The moss keeps to the joints, since a large patch would show each tile's repeat.
    let joints = 0.05 + 0.22 * ramp(0.018, 0.011, flag.height);
    let ground =
        flag.over(mortar(point, 0.009, rgb(70, 58, 42))).wet(0.8 * ramp(0.025, 0.017, flag.height));
    littered(ground.mossy(point.into(), joints), point, 0.1)
}

fn door(point: Vec2) -> Surface {
    let bronze = Metal(rgb(124, 100, 60), rgb(72, 102, 84));
    let (local, below) = (point - 0.5, point.y - if point.y < 0.5 { 0.22 } else { 0.78 });
    let petals = local.length() - 0.19 + 0.05 * stripes(turns(local), 1.0 / 12.0) * 24.0;
    let face = bronze
        .at(point, 0.024 + 0.06 * mask(local / 0.11))
        .shaded(0.3 + 2.6 * mask(local / 0.11).max(0.0));
    let ring = (local.distance(Vec2::Y * 0.14) - 0.078).abs();
    let panel = bronze
        .bleeding(oak(point, 7), point, below - 0.02)
        .over(hinge(point, Vec2::new(0.44 - local.x.abs(), below) / 1.45, bronze))
        .over(
            bronze
                .plate(point, petals, 0.021)
                .shaded(0.5 + 14.0 * stripes(turns(local), 1.0 / 12.0)),
        )
        .over(face.where_inside(local.length() - 0.11))
        .over(bronze.bar(point, ring, 0.012, 0.028));
    framed(panel, point, bronze)
}

fn window(point: Vec2) -> Surface {
    let opening = round_arch(point, 0.33, 0.42).max(point.y - 0.8);
    let wall = if opening < 0.0 {
        let bar = |along: f32| stripes(along, 0.2) * 0.707;
        let weave = 0.003 * (point.x * 5.0 * TAU).cos();
        let rod = |along: f32, height: f32| {
            let wood = rgb(104, 80, 54) * (1.0 + grain(Vec2::new(along, point.y), (120, 6), 27));
            Surface::new(height + bulge(bar(along), 0.01), wood).where_inside(bar(along) - 0.01)
        };
        rod(point.x + point.y, weave).over(rod(point.x - point.y, -weave))
    } else {
        let sill = sandstone().laid(
            &Block::between(point, IVec2::new(3, 81), Vec2::new(0.1, 0.8), Vec2::new(0.9, 0.87)),
            point,
        );
        (sill
            .raised(0.016)
            .where_inside(((point.y - 0.835).abs() - 0.035).max((point.x - 0.5).abs() - 0.4)))
        .or_else(voussoirs(point, opening, 0.42, 0.075, &sandstone()).where_inside(point.y - 0.8))
        .or_else(sandstone().at(point))
        .streaked(point.into(), 0.25)
        .mossy(point.into(), 0.3)
    };
    let growth = |at: Vec2| {
        (0.5 - 1.5 * at.y + 0.75 * smooth(at, (4, 1), 1))
            .min(8.0 * at.y - 0.3)
            .min(6.0 * (0.45 - (at.x - 0.5).abs()))
    };
    ivy(wall, point, growth)
}
