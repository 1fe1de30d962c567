//! Height on a map: a floor is lighter the higher it is, and lines mark ledges and walls.

use glam::IVec2;

use super::known_cells::{CellKind, KnownCells};
use crate::level::{Cell, Height, STEP};
use crate::ui::canvas::Area;
use crate::ui::palette::{Colour, INK, faded, mixed};

const SUMMIT: Colour = [206, 208, 232, 255];
const ABYSS: Colour = [4, 4, 10, 255];

/// A floor's colour at a height. The scale is the same in every room, so that a shade gives away
/// nothing of what is still hidden. It is steepest near level 0, where most stairs are.
pub(super) fn shaded(colour: Colour, height: Height) -> Colour {
    let tiles = height.tiles();
    match tiles < 0.0 {
        true => mixed(colour, ABYSS, tiles / (tiles - 0.8)),
        false => mixed(colour, SUMMIT, tiles / (tiles + 2.5)),
    }
}

/// A straight stretch of the border between cells.
pub(super) struct Edge {
    /// Its corners in cells. It has no width.
    pub(super) line: Area,
    pub(super) colour: Colour,
}

/// The edges between known floors: faint at a step, and dark where one is too high to walk up.
pub(super) fn ledges(known_cells: &KnownCells) -> Vec<Edge> {
    if !known_cells.has_heights() {
        return Vec::new();
    }
    edges(known_cells.cells, |sides| {
        let [here, before] = sides.map(|cell| known_cells.height(cell));
        let rise = (f64::from(here?) - f64::from(before?)).abs();
        (rise > 0.0).then(|| if rise > STEP { INK } else { faded(INK, 0.35) })
    })
}

/// The edges between a wall and anything else that is known.
pub(super) fn wall_faces(known_cells: &KnownCells) -> Vec<Edge> {
    use CellKind::{Unknown, Wall};
    edges(known_cells.cells, |sides| match sides.map(|cell| known_cells.get(cell)) {
        [Wall, Wall | Unknown] | [Unknown, Wall] => None,
        [Wall, _] | [_, Wall] => Some(Wall.colour()),
        _ => None,
    })
}

fn edges(cells: Area, colour_between: impl Fn([Cell; 2]) -> Option<Colour>) -> Vec<Edge> {
    let mut edges = Vec::<Edge>::new();
    for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
        let lines = (1..cells.size.dot(across)).map(|line| cells.low + across * line);
        for cell in lines.flat_map(|low| (0..cells.size.dot(along)).map(move |at| low + along * at))
        {
            let Some(colour) = colour_between([cell, cell - across]) else { continue };
            let goes_on = |last: &&mut Edge| {
                (last.line.high(), last.line.size.dot(across), last.colour) == (cell, 0, colour)
            };
            match edges.last_mut().filter(goes_on) {
                Some(last) => last.line.size += along,
                None => edges.push(Edge { line: Area { low: cell, size: along }, colour }),
            }
        }
    }
    edges
}
