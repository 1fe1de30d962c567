//! The textures of plain scenes, which also stand in for a scene's own.

use glam::Vec2;

use crate::catalogue::Catalogue;
use crate::masonry::bond::{Block, Bond};
use crate::masonry::metal::Metal;
use crate::masonry::rock::{Rock, mortar};
use crate::masonry::timber::planks;
use crate::masonry::trims::{Dressings, Frieze};
use crate::masonry::wall::{Masonry, Tile, Trim};
use crate::material::{Surface, rgb};
use crate::noise::ramp;

pub fn add(catalogue: &mut Catalogue) {
    catalogue.wall("ashlar", ashlar);
    catalogue.wall("brick", brick);
    catalogue.material("cobble", cobble);
    catalogue.material("timber", timber);
}

fn limestone() -> Masonry {
    let rock = Rock {
        colours: [rgb(170, 155, 126), rgb(160, 151, 134)],
        stain: rgb(150, 120, 84),
        ruggedness: 0.6,
        wear: 0.9,
        roughness: 0.85,
    };
    let bond = Bond { courses: 4, blocks: 2, disorder: 0.48 };
    Masonry { bond, rock, mortar: rgb(122, 114, 98), joint: 0.007 }
}

/// Moss climbs from the ground, so only a base has much of it.
fn damp(tile: Tile) -> f32 {
    if tile.trim == Trim::Base { 0.55 * ramp(0.4, 1.0, tile.point.y) } else { 0.0 }
}

fn ashlar(tile: Tile) -> Surface {
    let wall = limestone().at(tile).streaked(tile, 0.3);
    Dressings { masonry: limestone(), frieze: Frieze::Corbels }
        .on(wall, tile)
        .crusted(tile, rgb(186, 184, 160), 0.5)
        .mossy(tile, damp(tile) - 0.12)
}

fn brick(tile: Tile) -> Surface {
    let rock = Rock {
        colours: [rgb(136, 82, 64), rgb(162, 110, 84)],
        stain: rgb(104, 66, 56),
        ruggedness: 0.35,
        wear: 0.55,
        roughness: 0.8,
    };
    let bond = Bond { courses: 14, blocks: 5, disorder: 0.14 };
    let block = tile.varied(bond.at(tile.point));
    // Bricks from the middle of the kiln are burnt dark.
    let burnt = ramp(0.7, 1.0, block.chance(40)) * ramp(0.003, 0.008, block.inset);
    let wall = Masonry { bond, rock, mortar: rgb(160, 150, 132), joint: 0.009 }
        .at(tile)
        .stained(rgb(160, 180, 200), burnt)
        .soiled(tile, rgb(186, 182, 180), 0.35)
        .crusted(tile, rgb(172, 156, 140), if tile.trim == Trim::Patched { 0.6 } else { 0.42 })
        .streaked(tile, 0.15);
    let stone = Rock { colours: [rgb(150, 140, 120), rgb(136, 130, 118)], ..limestone().rock };
    Dressings { masonry: Masonry { rock: stone, ..limestone() }, frieze: Frieze::Dentils }
        .on(wall, tile)
        .mossy(tile, damp(tile) - 0.2)
}

/// Setts that feet have polished, with rain still standing between them.
fn cobble(point: Vec2) -> Surface {
    let rock = Rock {
        colours: [rgb(112, 114, 118), rgb(132, 128, 120)],
        stain: rgb(122, 110, 94),
        ruggedness: 0.6,
        wear: 0.55,
        roughness: 0.42,
    };
    let block = Block::paved(point, (7, 10), 22);
    let shoulder = (-block.inset.max(0.0) / 0.011).exp();
    let sett =
        rock.block(&block, 0.001).raised(0.002 - 0.006 * shoulder).shaded(1.1 - 0.4 * shoulder);
    sett.over(mortar(point, 0.009, rgb(84, 76, 62))).mossy(point.into(), -0.06).flooded(0.0085)
}

fn timber(point: Vec2) -> Surface {
    let below = point.y.rem_euclid(0.5) - 0.2;
    let boards = planks(point, 6, [rgb(112, 80, 52), rgb(142, 108, 72)]);
    Metal::iron()
        .bleeding(boards.soiled(point.into(), rgb(190, 184, 176), 0.4), point, below - 0.03)
        .over(Metal::iron().strap(point, below, 0.032, 1.0 / 6.0))
}
