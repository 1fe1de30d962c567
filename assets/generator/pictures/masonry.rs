//! Building materials and the marks of time, which the themes combine in their own colours.

use glam::{IVec2, Vec2, Vec3};

use crate::material::{Surface, rgb};
use crate::noise::{patches, ramp, random, rough, smooth};
use crate::shapes::{bulge, stripes, turns};

/// One block of a wall laid in courses.
pub struct Block {
    pub id: IVec2,
    /// The point's offset from the block's centre.
    pub offset: Vec2,
    /// The point's distance from the block's edge, whose corners are rounded.
    pub inset: f32,
}

/// Each course is shifted by `stagger` of a block from the one above.
pub fn courses(point: Vec2, blocks: IVec2, stagger: f32) -> Block {
    const CORNER: f32 = 0.014;
    let row = (point.y * blocks.y as f32).floor();
    let scaled = point * blocks.as_vec2() + Vec2::X * stagger * row;
    let offset = (scaled - scaled.floor() - 0.5) / blocks.as_vec2();
    let beyond = offset.abs() - 0.5 / blocks.as_vec2() + CORNER;
    let inset = CORNER - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0);
    Block { id: scaled.floor().as_ivec2().rem_euclid(blocks), offset, inset }
}

pub fn mortar(point: Vec2, height: f32, colour: Vec3) -> Surface {
    let grit = rough(point, (32, 32), 90);
    Surface::new(height + 0.0012 * grit, colour * (1.0 + 0.3 * grit))
}

/// Returns 1 on a few thin, wandering cracks, and 0 elsewhere.
pub fn cracks(point: Vec2, seed: u32) -> f32 {
    ramp(0.022, 0.0, rough(point, (4, 4), seed).abs())
        * ramp(0.15, 0.4, smooth(point, IVec2::splat(3), seed + 1))
}

/// Returns the height of flat chisel scars, as on split stone, from -1 to 1.
pub fn facets(point: Vec2, cells: i32, seed: u32) -> f32 {
    let patch = patches(point, (cells, cells), seed);
    let tilt = Vec2::from_angle(random(patch.id, seed + 2) * std::f32::consts::TAU);
    (patch.offset.dot(tilt) * 1.6 + patch.inset) * cells as f32 * ramp(-0.004, 0.012, patch.inset)
}

/// A face of stone at `height`, with grain, pits and cracks.
pub fn stone(point: Vec2, height: f32, colour: Vec3) -> Surface {
    let (grain, speckle, crack) =
        (rough(point, (6, 9), 91), rough(point, (40, 40), 92), cracks(point, 93));
    let pits = ramp(0.45, 0.7, rough(point, (24, 24), 94));
    let relief = 0.002 * grain + 0.0005 * speckle - 0.0015 * pits - 0.003 * crack;
    Surface::new(height + relief, colour * (1.0 + 0.3 * grain + 0.22 * speckle - 0.45 * crack))
}

/// A wall or pavement of worn blocks, each in a shade between two colours.
pub struct Blocks {
    pub count: (i32, i32),
    pub stagger: f32,
    pub colours: [Vec3; 2],
    pub joint: Vec3,
    /// Roughness runs from 0 for sawn stone to 1 for stone left as it was split.
    pub roughness: f32,
}

impl Blocks {
    pub fn at(&self, point: Vec2) -> Surface {
        let block = courses(point, self.count.into(), self.stagger);
        let own = point + random(block.id, 95);
        let chips = ramp(0.15, 0.75, rough(point, (9, 9), 96));
        let inset = block.inset - 0.002 - (0.004 + 0.014 * self.roughness) * chips;
        let face =
            0.013 + 0.005 * random(block.id, 97) + 0.004 * self.roughness * facets(own, 9, 98);
        let worn_edge = 1.0 + 0.3 * ramp(0.016, 0.006, inset);
        let colour = self.colours[0].lerp(self.colours[1], random(block.id, 99)) * worn_edge;
        stone(own, face * ramp(-0.005, 0.013, inset), colour).over(mortar(point, 0.003, self.joint))
    }
}

/// Upright boards. Pass the point with its axes swapped for level ones.
pub fn planks(point: Vec2, count: i32, colours: [Vec3; 2]) -> Surface {
    let plank = IVec2::new((point.x * count as f32) as i32, 0);
    let own = point + random(plank, 80);
    let inset = stripes(point.x, 1.0 / count as f32) + 0.002 * rough(point, (5, 9), 81);
    let rings =
        ((point.x * 36.0 + 1.6 * smooth(own, IVec2::new(5, 2), 82)) * std::f32::consts::TAU).sin();
    let fibre = rough(own, (50, 3), 83);
    let colour =
        colours[0].lerp(colours[1], random(plank, 84)) * (1.0 + 0.12 * rings + 0.45 * fibre);
    Surface::new(
        0.012 * ramp(0.0, 0.01, inset) + 0.0003 * rings + 0.0009 * fibre,
        colour * (0.25 + 0.75 * ramp(0.0, 0.008, inset)),
    )
}

/// Hammered metal in two colours: its own, and that of its rust or patina.
#[derive(Clone, Copy)]
pub struct Metal(pub Vec3, pub Vec3);

impl Metal {
    pub fn iron() -> Self {
        Self(rgb(78, 80, 88), rgb(110, 66, 44))
    }

    pub fn gold() -> Self {
        Self(rgb(226, 176, 78), rgb(150, 104, 44))
    }

    pub fn at(self, point: Vec2, height: f32) -> Surface {
        let tarnish = ramp(0.0, 0.6, rough(point, (7, 5), 85) + 0.3 * rough(point, (30, 30), 86));
        Surface::new(
            height + 0.0006 * rough(point, (16, 16), 87),
            self.0.lerp(self.1, tarnish) * (1.0 + 0.25 * rough(point, (3, 40), 88)),
        )
    }

    /// A flat plate with a bevel, wherever `distance` is negative.
    pub fn plate(self, point: Vec2, distance: f32, height: f32) -> Surface {
        self.at(point, height - 0.008 * ramp(-0.008, 0.0, distance)).where_inside(distance)
    }

    /// A round bar or a rivet, at `distance` from its axis.
    pub fn bar(self, point: Vec2, distance: f32, radius: f32, height: f32) -> Surface {
        self.at(point, height + bulge(distance, radius)).where_inside(distance - radius)
    }
}

/// Adds moss to a wall, where it gathers in hollows and near the floor.
pub fn mossy(surface: Surface, point: Vec2, amount: f32) -> Surface {
    overgrown(surface, point, amount + 0.5 * ramp(0.55, 1.0, point.y))
}

/// Adds moss to the hollows of a surface.
pub fn overgrown(surface: Surface, point: Vec2, amount: f32) -> Surface {
    let tufts = rough(point, (40, 40), 71);
    let cover =
        ramp(0.55, 0.75, rough(point, (4, 4), 70) + 0.3 * tufts - 22.0 * surface.height + amount);
    let moss = rgb(58, 82, 38).lerp(rgb(112, 132, 58), 0.5 + tufts);
    Surface {
        height: surface.height + cover * (0.003 + 0.002 * tufts),
        colour: surface.colour.lerp(moss, cover * 0.9),
        ..surface
    }
}

/// Returns the distance to the nearest stroke of a ring of invented letters round the origin.
pub fn rune_ring(point: Vec2, radius: f32, letters: i32, seed: u32) -> f32 {
    let around = (turns(point) + 0.5) * letters as f32;
    let (letter, height) = (around.floor() as i32, radius * 3.6 / letters as f32);
    let within = Vec2::new(
        (around.fract() - 0.5) * std::f32::consts::TAU * radius / letters as f32,
        point.length() - radius,
    );
    let node = |index: i32| {
        let pick = |axis: u32| (random(IVec2::new(letter, index), seed + axis) * 3.0).floor() - 1.0;
        Vec2::new(pick(0) * 0.45, if index < 2 { index as f32 * 2.0 - 1.0 } else { pick(1) })
            * height
            * 0.7
    };
    (0..3)
        .map(|stroke| {
            crate::shapes::rod(
                within.extend(0.0),
                node(stroke).extend(0.0),
                (node(stroke + 1) + 1e-4).extend(0.0),
                [0.0; 2],
            )
        })
        .fold(1.0, f32::min)
}

/// Cuts a groove into a surface, with light in the bottom of it.
pub fn inlaid(surface: Surface, distance: f32, light: Vec3) -> Surface {
    let spill = light * 0.35 * ramp(0.022, 0.0, distance);
    let cut = Surface {
        height: surface.height - 0.005 * ramp(0.009, 0.004, distance),
        colour: surface.colour + spill * 0.5,
        ..surface
    };
    if distance < 0.0048 {
        cut.glowing(light.lerp(Vec3::ONE, 0.45 * ramp(0.004, 0.0, distance)))
    } else {
        cut
    }
}
