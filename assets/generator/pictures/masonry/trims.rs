//! The plinth at the foot of a tall wall, and the cornice along its top.
//!
//! A picture's light wraps round from its top to its bottom, so each moulding sinks back to the
//! wall's own height at the tile's edge. Otherwise it would cast a shadow on the far edge.

use glam::Vec2;

use super::bond::Block;
use super::rock::Rock;
use super::wall::{Masonry, Tile, Trim};
use crate::material::Surface;
use crate::noise::{mix, ramp};
use crate::shapes::{bulge, rounded_box, stripes};

/// What holds a cornice up.
#[derive(Clone, Copy)]
pub enum Frieze {
    /// Heavy brackets.
    Corbels,
    /// Small square teeth.
    Dentils,
    /// A row of little pointed arches.
    Arcade,
}

/// The dressed stone of a wall's mouldings.
#[derive(Clone, Copy)]
pub struct Dressings {
    pub masonry: Masonry,
    pub frieze: Frieze,
}

/// A plinth's top is this far down its tile.
pub const PLINTH_TOP: f32 = 0.6;
/// A cornice's slabs end this far down its tile, and its frieze hangs below them.
pub const CORNICE_FOOT: f32 = 0.19;
const FRIEZE_FOOT: f32 = 0.37;

impl Dressings {
    /// Adds whichever moulding the tile has to its wall.
    pub fn on(&self, wall: Surface, tile: Tile) -> Surface {
        match tile.trim {
            Trim::Base => self.plinth(wall, tile),
            Trim::Cornice => self.cornice(wall, tile),
            _ => wall,
        }
    }

    /// A course of `count` sawn blocks, carved to stand out by `profile`.
    pub fn course(&self, point: Vec2, count: i32, span: [f32; 2], profile: f32) -> Surface {
        let sawn = Masonry { rock: Rock { wear: 0.5, ..self.masonry.rock.sawn() }, ..self.masonry };
        sawn.laid(&Block::in_row(point, count, span), point).raised(profile)
    }

    fn plinth(&self, wall: Surface, tile: Tile) -> Surface {
        let (point, below) = (tile.point, tile.point.y - PLINTH_TOP);
        let stone = if below < 0.0 {
            wall.shaded(mix(1.0, 0.55, ramp(-0.05, 0.0, below)))
        } else if below < 0.15 {
            let bead = bulge(below - 0.016, 0.016);
            let hollow = 0.02 - bulge(below - 0.052, 0.022);
            let roll = 0.014 + bulge(below - 0.11, 0.04);
            let profile = if below < 0.03 {
                bead + 0.006
            } else if below < 0.072 {
                hollow + 0.004
            } else {
                roll
            };
            self.course(point, 2, [PLINTH_TOP, PLINTH_TOP + 0.15], profile)
                .shaded(1.1 - 0.55 * ramp(0.03, 0.0, (below - 0.045).abs()))
        } else {
            let rugged = Masonry {
                rock: Rock { ruggedness: 1.2, wear: 1.0, ..self.masonry.rock },
                ..self.masonry
            };
            let block = Block::in_row(point + Vec2::X * 0.17, 3, [PLINTH_TOP + 0.15, 1.02]);
            rugged.laid(&block, point).shaded(mix(0.35, 0.85, ramp(0.15, 0.21, below)))
        };
        let tide = point.y + 0.12 * tile.blotches((6, 2), 86);
        stone
            .wet(0.9 * ramp(0.72, 0.98, tide))
            .streaked(tile, 0.3)
            .covered(stone, ramp(0.5, 0.2, point.y))
    }

    fn cornice(&self, wall: Surface, tile: Tile) -> Surface {
        let (point, y) = (tile.point, tile.point.y);
        if y < 0.1 {
            let slope = 0.05 * (y / 0.035).min(1.0);
            let drip = 0.006 * ramp(0.006, 0.002, (y - 0.075).abs());
            return self
                .course(point, 2, [-0.01, 0.1], slope - drip)
                .shaded(1.1 - 70.0 * drip)
                .streaked(tile, 0.5);
        }
        if y < CORNICE_FOOT {
            let profile = if y < 0.16 {
                bulge(y - 0.1, 0.062) * 0.6 + 0.01
            } else {
                0.012 + bulge(y - 0.175, 0.015)
            };
            let shifted = point + Vec2::X * 0.2;
            return self.course(shifted, 3, [0.1, CORNICE_FOOT], profile).shaded(mix(
                0.4,
                1.1,
                ramp(0.1, 0.15, y),
            ));
        }
        let (outline, profile, foot) = self.ornament(point);
        if outline < 0.0 {
            let edge = 0.007 * ramp(-0.007, 0.0, outline);
            return (self.masonry.rock.sawn().face(point, 0.02 + profile - edge, 0.6)).shaded(mix(
                0.4,
                1.05,
                ramp(0.0, 0.05, y - CORNICE_FOOT),
            ));
        }
        let sheltered = ramp(foot + 0.08, CORNICE_FOOT, y).max(0.7 * ramp(0.04, 0.0, outline));
        let run_off = wall.streaked(tile, 1.0).shaded(1.0 - 0.78 * sheltered);
        wall.covered(run_off, ramp(0.98, 0.4, y))
    }

    /// Returns the distance to the frieze's outline, how far it stands out, and where it ends.
    fn ornament(&self, point: Vec2) -> (f32, f32, f32) {
        let below = point.y - CORNICE_FOOT;
        match self.frieze {
            Frieze::Corbels => {
                let local = Vec2::new(stripes(point.x - 0.125, 0.25), below);
                let lobes = (0.022 + bulge(below - 0.03, 0.06) * 0.6).min(if below < 0.09 {
                    1.0
                } else {
                    0.0
                });
                let profile = lobes.max(0.006 + 0.5 * bulge(below - 0.1, 0.06));
                let groove = 0.003 * ramp(0.006, 0.002, (local.x - 0.018).abs());
                (
                    rounded_box(local, (0.0, 0.06), (0.046, 0.1), 0.012),
                    profile - groove,
                    FRIEZE_FOOT,
                )
            }
            Frieze::Dentils => {
                let tooth = rounded_box(
                    Vec2::new(stripes(point.x - 0.05, 0.1), below),
                    (0.0, 0.03),
                    (0.029, 0.05),
                    0.004,
                );
                let string = (below - 0.125).abs() - 0.018;
                let profile = if tooth < 0.0 { 0.03 } else { 0.004 + bulge(below - 0.125, 0.018) };
                (tooth.min(string), profile, FRIEZE_FOOT - 0.04)
            }
            Frieze::Arcade => {
                let across = stripes(point.x - 0.1, 0.2);
                let arch = Vec2::new(across + 0.05, (below - 0.15).min(0.0)).length() - 0.128;
                let drop = Vec2::new(0.1 - across, below - 0.175).length();
                let outline = (-arch).max(below - 0.17).min(drop - 0.027);
                (
                    outline,
                    0.016 + bulge(arch - 0.012, 0.011).max(0.7 * bulge(drop, 0.027)),
                    FRIEZE_FOOT + 0.03,
                )
            }
        }
    }
}
