//! How large a monster is, and whether it fits where a level puts it.

use serde::{Deserialize, Serialize};

use super::{CROUCHING_HEADROOM, Cell, Clearance, Finding, Level, Room, STEP, Tile, cells_under};
use crate::source::{Diagnostic, quoted};

/// A monster's measures, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Build {
    /// The side of its picture.
    pub(crate) size: f32,
    pub(crate) radius: f64,
}

impl Build {
    /// The greatest radius of a body that fits in one cell.
    pub(crate) const NARROW: f64 = 0.45;

    /// The same shape at another size.
    pub(crate) fn resized(self, size: f32) -> Self {
        let radius = self.radius * (f64::from(size) / f64::from(self.size));
        Self { size, radius: radius.clamp(0.05, 3.95) }
    }

    /// Nothing goes where the player could not crawl after it.
    pub(crate) fn headroom(self) -> f64 {
        f64::from(self.size).max(CROUCHING_HEADROOM)
    }

    /// How far its body reaches beyond that of the widest narrow one.
    pub(crate) fn bulk(self) -> f64 {
        (self.radius - Self::NARROW).max(0.0)
    }

    /// The width of the narrowest passage that it takes, in cells.
    pub(crate) fn width(self) -> i32 {
        (2.0 * self.bulk()).ceil() as i32 + 1
    }
}

impl Room {
    /// The floor on which a monster would stand in the middle of a cell, if it has room there.
    fn ground_for(&self, build: Build, cell: Cell) -> Option<f64> {
        let own = self.clearance(cell);
        let mut all = Clearance::BOUNDLESS;
        for other in cells_under(cell.as_dvec2() + 0.5, build.radius) {
            all = all.with(self.clearance(other));
            if self.tiles.get(other) != Tile::Floor || all.floor > own.floor + STEP {
                return None;
            }
        }
        all.fits(build.headroom()).then_some(all.floor)
    }

    /// Shrinks a monster until it has room in the middle of a cell. Returns it and its ground.
    pub(crate) fn fit(&self, build: Build, cell: Cell) -> (Build, f64) {
        let sixteenths = (build.size * 16.0).ceil() as u32;
        let smaller = (1..sixteenths).rev().map(|it| build.resized(it as f32 / 16.0));
        let mut builds = [build].into_iter().chain(smaller);
        let own = self.clearance(cell);
        builds.find_map(|it| Some((it, self.ground_for(it, cell)?))).unwrap_or_else(|| {
            (build.resized(build.size.min((own.ceiling - own.floor) as f32)), own.floor)
        })
    }
}

/// A warning for each monster that is too large for its place.
pub(super) fn check(level: &Level) -> impl Iterator<Item = Finding> {
    level.rooms.iter().enumerate().flat_map(|(index, room)| {
        room.spawns.iter().filter_map(move |spawn| {
            let (build, id) = (spawn.what.build?, spawn.what.id.as_ref()?);
            let size = Some(room.fit(build, spawn.cell).0.size).filter(|&it| it < build.size)?;
            let message = format!("{} has no room here, so its size will be {size}", quoted(id));
            let help = format!(
                "it needs {} tiles of headroom, and open floor for {:.2} tiles all round",
                build.size, build.radius
            );
            let fault = Diagnostic::warning("no-room", message).help(help);
            Some(Finding { room: index, cell: spawn.cell, fault })
        })
    })
}
