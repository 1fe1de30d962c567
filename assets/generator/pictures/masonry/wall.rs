//! Walls of blocks, and the several tiles that one wall is drawn as.

use glam::{IVec2, Vec2, Vec3};

use super::bond::{Block, Bond};
use super::patterns::{cracks, grain};
use super::rock::{FACE, Rock, mortar};
use crate::catalogue::Catalogue;
use crate::material::Surface;
use crate::noise::{mix, ramp};

/// Which of a wall's pictures a tile is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trim {
    Plain,
    Cracked,
    Patched,
    /// The middle of a tall wall, whose plain tile has a top and a foot of its own.
    Shaft,
    Base,
    Cornice,
}

/// A point of one of a wall's pictures. Its variants agree along their edges, so they join.
#[derive(Clone, Copy)]
pub struct Tile {
    pub point: Vec2,
    pub trim: Trim,
}

impl From<Vec2> for Tile {
    fn from(point: Vec2) -> Self {
        Self { point, trim: Trim::Plain }
    }
}

impl Tile {
    /// Returns 0 along the tile's edges, and 1 well inside it.
    pub fn interior(self) -> f32 {
        let inside = 0.5 - (self.point - 0.5).abs();
        ramp(0.0, 0.2, inside.x) * ramp(0.0, 0.2, inside.y)
    }

    /// Returns [`grain`] that is this picture's own, except near its edges.
    pub fn blotches(self, cells: (i32, i32), seed: u32) -> f32 {
        let shared = grain(self.point, cells, seed);
        if self.trim == Trim::Plain {
            return shared;
        }
        let (own, part) =
            (grain(self.point, cells, seed + 300 * self.trim as u32), self.interior());
        // A plain blend of two noises would have less contrast than either.
        mix(shared, own, part) / (part * part + (1.0 - part) * (1.0 - part)).sqrt()
    }

    /// Says whether this tile is a whole wall, one tile tall.
    pub fn stands_alone(self) -> bool {
        matches!(self.trim, Trim::Plain | Trim::Cracked | Trim::Patched)
    }

    /// Gives an inner block other stone in each picture.
    pub fn varied(self, block: Block) -> Block {
        let step = if block.is_inner { 100 * self.trim as i32 } else { 0 };
        Block { id: block.id + IVec2::Y * step, ..block }
    }
}

impl Catalogue {
    /// Adds a wall with its variants, its base and its cornice.
    pub fn wall(&mut self, name: &str, wall: fn(Tile) -> Surface) {
        use Trim::{Base, Cornice, Cracked, Patched, Plain};
        let trims =
            [("", Plain), ("-2", Cracked), ("-3", Patched), ("-base", Base), ("-cornice", Cornice)];
        for (suffix, trim) in trims {
            self.material(&format!("{name}{suffix}"), move |point| wall(Tile { point, trim }));
        }
    }

    /// Adds a wall whose plain tile does not stack, and so needs a shaft as well.
    pub fn wall_with_shaft(&mut self, name: &str, wall: fn(Tile) -> Surface) {
        self.wall(name, wall);
        self.material(&format!("{name}-shaft"), move |point| {
            wall(Tile { point, trim: Trim::Shaft })
        });
    }
}

#[derive(Clone, Copy)]
pub struct Masonry {
    pub bond: Bond,
    pub rock: Rock,
    pub mortar: Vec3,
    /// The width of a joint.
    pub joint: f32,
}

impl Masonry {
    pub fn at(&self, tile: impl Into<Tile>) -> Surface {
        let tile = tile.into();
        let block = tile.varied(self.bond.at(tile.point));
        let is_lost = tile.trim == Trim::Patched && block.is_inner && block.chance(30) < 0.24;
        let laid =
            if is_lost { self.patch(&block, tile.point) } else { self.laid(&block, tile.point) };
        if tile.trim == Trim::Cracked { laid.cracked(fissure(tile)) } else { laid }
    }

    /// Sets one block in mortar.
    pub fn laid(&self, block: &Block, point: Vec2) -> Surface {
        let stone = self.rock.block(block, self.joint);
        if block.inset > 0.03 {
            return stone;
        }
        // Mortar fills the joint, but not the chips that came later.
        let sunk = 0.8 * (block.inset - self.joint).max(0.0);
        stone.over(mortar(point, FACE - 0.0085 - sunk, self.mortar))
    }

    /// A lost stone's place is packed with small ones. A brick is too small for that, and only decays.
    fn patch(&self, block: &Block, point: Vec2) -> Surface {
        if self.bond.courses > 9 {
            let decayed = Rock { ruggedness: 1.0, wear: 1.4, ..self.rock };
            let bed =
                mortar(point, FACE - 0.0085 - 0.012 * ramp(0.003, 0.01, block.inset), self.mortar);
            return decayed.block(block, self.joint).raised(-0.009).shaded(0.8).over(bed);
        }
        let piece = Bond { courses: 22, blocks: 9, disorder: 0.9 }.at(point);
        let piece = Block { inset: piece.inset.min(block.inset), ..piece };
        Self { rock: Rock { wear: 0.35, ..self.rock }, ..*self }.laid(&piece, point)
    }
}

/// Returns 1 in a crack that runs most of the way down a tile, and in its branches.
pub fn fissure(tile: Tile) -> f32 {
    let Vec2 { x, y } = tile.point;
    let stray = x - 0.3 - 0.36 * y + 0.09 * grain(tile.point, (3, 5), 32);
    let width = 0.0075 * tile.interior() * (1.0 + grain(tile.point, (9, 9), 33));
    let branches = cracks(tile.point, 0.9, 34) * ramp(0.2, 0.05, stray.abs()) * tile.interior();
    (1.6 * ramp(width.max(1e-5), 0.0, stray.abs())).max(branches)
}
