//! The cells that a ray or a circle touches, and those round a cell.

use glam::{DVec2, IVec2};

use super::Cell;

/// The cells along a ray from the one that it starts in, each with the distance to where it enters.
pub(crate) fn cells_along(origin: DVec2, ray: DVec2) -> impl Iterator<Item = (Cell, f64)> + Clone {
    let step = IVec2::new(if ray.x < 0.0 { -1 } else { 1 }, if ray.y < 0.0 { -1 } else { 1 });
    std::iter::successors(Some((origin.floor().as_ivec2(), 0.0)), move |&(cell, _)| {
        let leaves = ((cell + step.max(IVec2::ZERO)).as_dvec2() - origin).abs() / ray.abs();
        Some(if leaves.x < leaves.y {
            (cell + step.with_y(0), leaves.x)
        } else {
            (cell + step.with_x(0), leaves.y)
        })
    })
}

/// A cell and its eight neighbours.
pub(crate) fn cells_round(cell: Cell) -> impl Iterator<Item = Cell> {
    (0..9).map(move |index| cell + Cell::new(index % 3, index / 3) - 1)
}

/// The point of a cell that is nearest to another point.
pub(crate) fn nearest_in(cell: Cell, point: DVec2) -> DVec2 {
    point.clamp(cell.as_dvec2(), cell.as_dvec2() + 1.0)
}

/// Whether a circle covers some of a cell. One that only touches it does not.
pub(crate) fn overlaps(centre: DVec2, radius: f64, cell: Cell) -> bool {
    nearest_in(cell, centre).distance(centre) < radius - 1e-9
}

/// The cells that a circle overlaps.
pub(crate) fn cells_under(centre: DVec2, radius: f64) -> impl Iterator<Item = Cell> {
    let [low, high] = [centre - radius, centre + radius].map(|it| it.floor().as_ivec2());
    let cells = (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Cell::new(x, y)));
    cells.filter(move |&cell| overlaps(centre, radius, cell))
}
