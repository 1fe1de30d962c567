//! Wall materials, as functions from a point of the unit square to its height and colour.

use glam::{IVec2, Vec2};

use crate::material::{Surface, rgb};
use crate::noise::{patches, ramp, random, rough, smooth};

/// One block of a wall laid in courses.
struct Block {
    id: IVec2,
    /// From the block's centre.
    offset: Vec2,
    /// The distance to its edge, with rounded corners.
    inset: f32,
}

/// Each course is shifted by `stagger` of a block from the one above.
fn courses(point: Vec2, blocks: IVec2, stagger: f32) -> Block {
    const CORNER: f32 = 0.014;
    let row = (point.y * blocks.y as f32).floor();
    let scaled = point * blocks.as_vec2() + Vec2::X * stagger * row;
    let offset = (scaled - scaled.floor() - 0.5) / blocks.as_vec2();
    let beyond = offset.abs() - 0.5 / blocks.as_vec2() + CORNER;
    let inset = CORNER - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0);
    Block { id: scaled.floor().as_ivec2().rem_euclid(blocks), offset, inset }
}

fn mortar(point: Vec2, height: f32, colour: glam::Vec3) -> Surface {
    let grit = rough(point, (32, 32), 90);
    Surface { height: height + 0.0012 * grit, colour: colour * (1.0 + 0.3 * grit) }
}

/// Thin wandering lines in a few places: 1 in a crack, and 0 elsewhere.
fn cracks(point: Vec2, seed: u32) -> f32 {
    ramp(0.022, 0.0, rough(point, (4, 4), seed).abs())
        * ramp(0.15, 0.4, smooth(point, IVec2::splat(3), seed + 1))
}

/// Moss, which gathers in low places and near the floor.
fn mossy(surface: Surface, point: Vec2, amount: f32) -> Surface {
    let tufts = rough(point, (40, 40), 71);
    let damp = rough(point, (4, 4), 70) + 0.3 * tufts + 0.5 * ramp(0.55, 1.0, point.y)
        - 22.0 * surface.height;
    let cover = ramp(0.55, 0.75, damp + amount);
    let moss = rgb(58, 82, 38).lerp(rgb(112, 132, 58), 0.5 + tufts);
    Surface {
        height: surface.height + cover * (0.003 + 0.002 * tufts),
        colour: surface.colour.lerp(moss, cover * 0.9),
    }
}

pub fn brick(point: Vec2) -> Surface {
    let block = courses(point, IVec2::new(4, 10), 0.5);
    let chips = ramp(0.25, 0.7, rough(point, (12, 12), 1));
    let inset = block.inset - 0.003 - 0.012 * chips + 0.002 * rough(point, (24, 24), 2);
    let grain = rough(point + random(block.id, 3), (14, 22), 3);
    let pits = ramp(0.5, 0.7, rough(point, (36, 36), 4));
    let face =
        0.012 + 0.005 * random(block.id, 5) + 0.03 * block.offset.x * (random(block.id, 6) - 0.5);

    let fired = rgb(150, 68, 48).lerp(rgb(188, 110, 72), random(block.id, 7));
    let clay = fired.lerp(rgb(92, 54, 50), ramp(0.72, 1.0, random(block.id, 8)));
    let bloom = 0.18 * ramp(0.1, 0.8, rough(point, (3, 5), 9));
    let brick = Surface {
        height: face * ramp(-0.003, 0.011, inset) + 0.0011 * grain - 0.002 * pits,
        colour: clay.lerp(rgb(205, 185, 160), bloom) * (1.0 + 0.28 * grain),
    };
    mossy(brick.over(mortar(point, 0.005, rgb(166, 156, 138))), point, -0.12)
}

pub fn ashlar(point: Vec2) -> Surface {
    let block = courses(point, IVec2::new(2, 4), 0.5);
    let own = point + random(block.id, 10);
    let inset = block.inset - 0.003 - 0.02 * ramp(0.2, 0.8, rough(point, (7, 7), 11));
    // A dressed margin, around a face left rough from the quarry.
    let boss = ramp(0.028, 0.06, inset) * (0.008 + 0.0055 * rough(own, (7, 7), 12));
    let (bedding, crack) = (rough(own, (2, 16), 13), cracks(own, 14));

    let sand = rgb(196, 170, 122).lerp(rgb(166, 150, 122), random(block.id, 15));
    let stain = 0.5 * ramp(0.0, 0.8, rough(point, (12, 2), 16)) * ramp(0.1, -0.12, block.offset.y);
    let stone = Surface {
        height: 0.016 * ramp(-0.004, 0.013, inset) + boss + 0.0005 * rough(point, (30, 30), 17)
            - 0.004 * crack,
        colour: sand.lerp(rgb(110, 92, 66), stain) * (1.0 + 0.25 * bedding - 0.4 * crack),
    };
    mossy(stone.over(mortar(point, 0.004, rgb(112, 100, 82))), point, 0.0)
}

pub fn cobble(point: Vec2) -> Surface {
    let warp = Vec2::new(rough(point, (5, 5), 20), rough(point, (5, 5), 21)) * 0.012;
    let patch = patches(point + warp, (4, 6), 22);
    let own = point + random(patch.id, 23);
    let dome = 1.0 - (-(patch.inset - 0.002).max(-0.01) / 0.018).exp();
    let facets = rough(own, (8, 8), 24);

    let slate = rgb(102, 116, 134).lerp(rgb(150, 154, 156), random(patch.id, 25));
    let rock = slate.lerp(rgb(142, 126, 108), ramp(0.7, 1.0, random(patch.id, 26)));
    let stone = Surface {
        height: dome * (0.022 + 0.008 * random(patch.id, 27) + 0.005 * facets),
        colour: rock * (1.0 + 0.25 * facets + 0.2 * rough(own, (36, 36), 28)),
    };
    mossy(stone.over(mortar(point, 0.005, rgb(84, 80, 72))), point, 0.3)
}

pub fn timber(point: Vec2) -> Surface {
    const PLANKS: i32 = 5;
    let plank = IVec2::new((point.x * PLANKS as f32) as i32, 0);
    let across = ((point.x * PLANKS as f32).fract() - 0.5) / PLANKS as f32;
    let own = point + random(plank, 30);

    let to_knot = Vec2::new(
        across - 0.1 * (random(plank, 31) - 0.5),
        (point.y - 0.32 - 0.36 * random(plank, 32)) * 0.5,
    );
    let knot = (-to_knot.length() / 0.016).exp() * ramp(0.3, 0.4, random(plank, 33));
    let rings = ((across * 34.0 + 1.4 * smooth(own, IVec2::new(5, 2), 34) + 4.0 * knot)
        * std::f32::consts::TAU)
        .sin();
    let fibre = rough(own, (50, 3), 35);
    let inset = 0.5 / PLANKS as f32 - across.abs() + 0.003 * rough(point, (5, 9), 36);

    let oak = rgb(128, 86, 50).lerp(rgb(164, 122, 76), random(plank, 37));
    let wood = Surface {
        height: 0.016 * ramp(0.0, 0.012, inset) + 0.0003 * rings + 0.0007 * fibre,
        colour: oak
            * (1.0 + 0.13 * rings + 0.35 * fibre - 0.7 * knot)
            * (0.3 + 0.7 * ramp(0.0, 0.008, inset)),
    };
    wood.over(iron_strap(point, Vec2::new(across, (point.y - 0.5).abs() - 0.32)))
}

/// `from_rivet` is measured from the nearest of the rivets along the strap's middle.
fn iron_strap(point: Vec2, from_rivet: Vec2) -> Surface {
    let rivet = (0.016_f32.powi(2) - from_rivet.length_squared()).max(0.0).sqrt();
    let rust =
        ramp(0.05, 0.6, rough(point, (9, 9), 38) + 0.4 * ramp(0.04, 0.016, from_rivet.length()));
    Surface {
        height: 0.025 * ramp(0.046, 0.034, from_rivet.y.abs())
            + 0.8 * rivet
            + 0.0009 * rough(point, (18, 18), 39)
            - 0.001,
        colour: if rivet > 0.0 {
            rgb(126, 128, 134)
        } else {
            rgb(74, 78, 86).lerp(rgb(112, 66, 42), rust)
        },
    }
}
