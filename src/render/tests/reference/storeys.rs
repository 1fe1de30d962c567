//! Which of a wall's trims shows at a height, as `docs/terrain.md` has it.

use glam::UVec2;

use crate::scene::{Sector, Trims};

#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub(super) foot: f64,
    pub(super) top: f64,
    /// Where the block itself begins, which for a lintel is above the foot.
    pub(super) lowest: f64,
    /// Its cell and side, unless it shows no variants.
    pub(super) place: Option<(UVec2, u32)>,
}

impl Wall {
    /// The texture at a height, and the height that it hangs from.
    pub(super) fn tile_at(self, trims: &Trims, height: f64) -> (u32, f64) {
        let (mut low, mut high) = (self.foot, self.top);
        let is_tall = self.top - self.foot >= 2.0;
        if is_tall && trims.base.or(trims.shaft).is_some() {
            low += 1.0;
            if height < low {
                return (trims.base.unwrap_or(trims.wall), low);
            }
        }
        if is_tall || (self.top >= 2.0 && self.top - self.foot > 1.0) {
            if let Some(cornice) = trims.cornice.filter(|_| high < Sector::ENDLESS.into()) {
                high -= 1.0;
                if height >= high {
                    return (cornice, self.top);
                }
            }
            if let Some(shaft) = trims.shaft {
                return (shaft, 0.0);
            }
        }
        let level = height.floor();
        let is_whole = level >= low.max(self.lowest) && level + 1.0 <= high.min(32.0);
        let place = self.place.filter(|_| is_whole && !trims.variants.is_empty());
        let roll = place.map(|(cell, side)| roll(cell, side, level)).filter(|roll| roll % 16 < 5);
        (roll.map_or(trims.wall, |roll| trims.variants[roll / 16 % trims.variants.len()]), 0.0)
    }
}

/// Any hash would do, so this has to be the shader's.
fn roll(cell: UVec2, side: u32, level: f64) -> usize {
    let storey = ((level + 16.0) as u32).wrapping_mul(0x9e37_79b9);
    let word = (1 + side + (cell.x << 3) + (cell.y << 17)).wrapping_add(storey);
    let word = (word ^ word >> 16).wrapping_mul(0x7feb_352d);
    ((word ^ word >> 15).wrapping_mul(0x846c_a68b) >> 16) as usize
}
