//! Height: the floors, ceilings and walls that cells have of their own.

mod clearance;
mod lifts;

use std::collections::HashMap;
use std::fmt;

use glam::IVec2;

use super::{Cell, Grid, Room};
use crate::scene::{Plane, TextureId};
use crate::source::{Diagnostic, Piece, quoted};
pub(crate) use clearance::{
    CROUCHING_HEADROOM, Clearance, GRAVITY, STANDING_HEADROOM, STEP, TOLERANCE,
};
pub(crate) use lifts::{Drive, Lift};

/// The most profiles in a room. The renderer makes a few sectors of each, numbered in 15 bits.
pub(super) const MAX_PROFILES: usize = 5000;

/// A height, in sixteenths of a tile above level 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Height(i16);

impl Height {
    pub(crate) const ONE: Self = Self(16);

    pub(super) fn of_quarters(quarters: u32) -> Self {
        Self(4 * quarters as i16)
    }

    pub(crate) fn tiles(self) -> f32 {
        f32::from(self.0) / 16.0
    }

    pub(super) fn parse(word: Piece) -> Result<Self, Diagnostic> {
        let fault = |message: String| Diagnostic::error("bad-height", message).at(word, "");
        let Some(tiles) = word.text.parse::<f64>().ok().filter(|tiles| !tiles.is_nan()) else {
            return Err(fault(match word.is_empty() {
                true => "the height is missing".to_owned(),
                false => format!("the height must be a number, not {}", quoted(word.text)),
            })
            .help("write it in tiles with a decimal point, such as `0.25`"));
        };
        if !(-16.0..=32.0).contains(&tiles) {
            return Err(fault("a height is from -16 to 32".to_owned()));
        }
        let [below, above] = [f64::floor, f64::ceil].map(|round| Self(round(tiles * 16.0) as i16));
        if below != above {
            let fault = fault("a height is a multiple of 1/16, which is 0.0625".to_owned());
            return Err(fault.help(format!("the nearest are {below} and {above}")));
        }
        Ok(below)
    }

    /// Parses the height of a whole room, which must be above its floor at 0.
    pub(super) fn parse_for_room(word: Piece) -> Result<Self, Diagnostic> {
        Some(Self::parse(word)?).filter(|height| height.0 > 0).ok_or_else(|| {
            Diagnostic::error(
                "bad-height",
                "a room's height must be above its floor, which is at 0",
            )
            .at(word, "")
        })
    }
}

impl std::ops::Add for Height {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl From<Height> for f64 {
    fn from(height: Height) -> Self {
        height.tiles().into()
    }
}

impl fmt::Display for Height {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().fmt(formatter)
    }
}

/// A cell's own floor or ceiling. Whatever it leaves out is the room's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PlaneDefinition {
    pub(crate) plane: Option<Plane>,
    /// Whether this is a hole in the ceiling, through which the sky shows.
    pub(crate) is_hole: bool,
    pub(crate) height: Option<Height>,
    /// The texture of the upright face where this floor rises or this ceiling drops.
    pub(crate) side: Option<TextureId>,
    pub(crate) is_liquid: bool,
    /// The health that this floor takes each second from whoever stands on it.
    pub(crate) hurts: u16,
    /// The other height of a floor that moves.
    pub(crate) lift: Option<Height>,
    pub(crate) drive: Drive,
}

/// What a cell has in place of the room's defaults: its floor, its ceiling and its wall's height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Profile {
    pub(crate) floor: Option<PlaneDefinition>,
    pub(crate) ceiling: Option<PlaneDefinition>,
    pub(crate) wall_height: Option<Height>,
}

impl Profile {
    pub(crate) fn floor_height(self) -> Height {
        self.floor.and_then(|floor| floor.height).unwrap_or_default()
    }
}

/// Each cell's profile. A room in which no cell has one takes no memory for them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terrain {
    /// Each cell's profile number: 0 for none, and otherwise an index into `profiles` plus one.
    numbers: Grid<u16>,
    profiles: Vec<Profile>,
    numbers_by_profile: HashMap<Profile, u16>,
    lift_cells: lifts::LiftCells,
}

impl Terrain {
    pub(crate) fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    /// A cell's profile number: 0 for none, and otherwise from 1 to the number of profiles.
    pub(crate) fn number_at(&self, cell: Cell) -> usize {
        self.numbers.get(cell).into()
    }

    pub(crate) fn at(&self, cell: Cell) -> Profile {
        self.number_at(cell).checked_sub(1).map_or_else(Profile::default, |at| self.profiles[at])
    }

    /// A cell's own floor, if it has one.
    pub(crate) fn floor_at(&self, cell: Cell) -> Option<&PlaneDefinition> {
        self.profiles[self.number_at(cell).checked_sub(1)?].floor.as_ref()
    }

    /// Gives a cell of a map of this size the parts that `added` has, in place of its own. Returns
    /// `None` if that makes too many kinds of cell.
    pub(super) fn add(&mut self, size: IVec2, cell: Cell, added: Profile) -> Option<()> {
        let old = self.at(cell);
        let profile = Profile {
            floor: added.floor.or(old.floor),
            ceiling: added.ceiling.or(old.ceiling),
            wall_height: added.wall_height.or(old.wall_height),
        };
        if profile == old {
            return Some(());
        }
        if self.profiles.is_empty() {
            self.numbers = Grid::new(size);
        }
        let number = match self.numbers_by_profile.get(&profile) {
            Some(&number) => number,
            None if self.profiles.len() == MAX_PROFILES => return None,
            None => {
                self.profiles.push(profile);
                self.numbers_by_profile.insert(profile, self.profiles.len() as u16);
                self.profiles.len() as u16
            }
        };
        self.numbers.set(cell, number);
        Some(())
    }
}

impl Room {
    /// Whether the room is one tile high everywhere, with nothing taller in it.
    pub(crate) fn is_flat(&self) -> bool {
        self.look.height == Height::ONE && self.terrain.profiles.is_empty() && !self.has_large_thing
    }

    pub(crate) fn is_under_sky(&self) -> bool {
        matches!(self.look.ceiling, Plane::Sky(_))
    }

    pub(crate) fn floor_height(&self, cell: Cell) -> Height {
        self.terrain.floor_at(cell).and_then(|floor| floor.height).unwrap_or_default()
    }

    /// The height of a cell's ceiling, or `None` where the room's sky is overhead.
    pub(crate) fn ceiling_height(&self, cell: Cell) -> Option<Height> {
        let own = self.terrain.at(cell).ceiling;
        let is_open = self.is_under_sky() && own.is_none_or(|ceiling| ceiling.is_hole);
        (!is_open).then(|| own.and_then(|ceiling| ceiling.height).unwrap_or(self.look.height))
    }

    /// The top of a wall on this cell, if it has one that could be seen. Under a roof a wall is
    /// solid all the way.
    pub(crate) fn wall_height(&self, cell: Cell) -> Option<Height> {
        let own = self.terrain.at(cell).wall_height.unwrap_or(self.look.height);
        let roof = self.ceiling_height(cell).map(|ceiling| ceiling.max(self.look.height));
        self.is_under_sky().then(|| own.max(roof.unwrap_or(own)))
    }

    /// The cells whose ceiling is at or below their floor, in the order of the file. The first
    /// cell of each profile comes with the heights at fault.
    pub(super) fn cells_without_headroom(
        &self,
    ) -> impl Iterator<Item = (Cell, Option<NoHeadroom>)> {
        let mut is_reported = vec![false; self.terrain.profiles.len() + 1];
        self.terrain.numbers.cells().filter_map(move |cell| {
            let (floor, ceiling) = (self.floor_height(cell), self.ceiling_height(cell)?);
            let lifted = self.terrain.floor_at(cell).and_then(|floor| floor.lift);
            let floor = floor.max(lifted.unwrap_or(floor));
            (!self.tiles.get(cell).is_wall() && ceiling <= floor).then(|| {
                let is_new =
                    !std::mem::replace(&mut is_reported[self.terrain.number_at(cell)], true);
                (cell, is_new.then_some(NoHeadroom { floor, ceiling }))
            })
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct NoHeadroom {
    floor: Height,
    ceiling: Height,
}

impl NoHeadroom {
    /// The error for such a cell. `setting` is how the file's format gives a room's height.
    pub(super) fn explain(self, place: Piece, setting: &str) -> Diagnostic {
        Diagnostic::error("no-headroom", "this cell's ceiling is at or below its floor")
            .at(place, format!("floor at {}, ceiling at {}", self.floor, self.ceiling))
            .with_surroundings()
            .help(format!(
                "lower the floor, or raise the ceiling with its `height=` or with `{setting}`"
            ))
    }
}

#[cfg(test)]
mod tests;
