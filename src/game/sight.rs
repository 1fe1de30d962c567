//! Raycasting on the CPU. A test holds it to the same answers as `shaders/raycast.wgsl`.

use glam::{DVec2, DVec3};

use super::{Bounds, Surroundings};
use crate::level::{Cell, TOLERANCE, cells_along};

/// The distances at which a ray enters and leaves a rectangle in a cell.
fn cross(origin: DVec2, ray: DVec2, cell: Cell, bounds: Bounds) -> [f64; 2] {
    // Keep both components off zero, so that a ray along an axis needs no case of its own.
    let ray = ray.signum() * ray.abs().max(DVec2::splat(1e-20));
    let [low, high] =
        [bounds.low, bounds.high].map(|corner| (cell.as_dvec2() + corner - origin) / ray);
    [low.min(high).max_element(), low.max(high).min_element()]
}

/// The first wall or door on a line across the map, whatever its height, and its distance in
/// lengths of `ray`.
pub(crate) fn first_hit(
    surroundings: Surroundings,
    origin: DVec2,
    ray: DVec2,
    farthest: f64,
) -> Option<(Cell, f64)> {
    cells_along(origin, ray).take_while(|&(_, distance)| distance <= farthest).find_map(
        |(cell, _)| {
            let [enters, leaves] = cross(origin, ray, cell, surroundings.opaque_part(cell, 1.0)?);
            (enters <= leaves && (0.0..=farthest).contains(&enters)).then_some((cell, enters))
        },
    )
}

/// Whether no wall or door lies between two places on the map.
pub(crate) fn is_clear(surroundings: Surroundings, from: DVec2, to: DVec2) -> bool {
    from == to || first_hit(surroundings, from, to - from, 1.0).is_none()
}

/// The distance to the first wall, door, floor or slab on a ray, in lengths of `ray`.
pub(super) fn first_solid(
    around: Surroundings,
    origin: DVec3,
    ray: DVec3,
    farthest: f64,
) -> Option<f64> {
    // Where the ray first lies between two heights, along a stretch of it.
    let enters = |[from, to]: [f64; 2], low: f64, high: f64| {
        let (low, high, rise) =
            (low + TOLERANCE, high - TOLERANCE, ray.z.abs().max(1e-20).copysign(ray.z));
        let ends = [low, high].map(|height| (height - origin.z) / rise);
        let first = ends[0].min(ends[1]).max(from).max(0.0);
        (low < high && first <= ends[0].max(ends[1]).min(to).min(farthest)).then_some(first)
    };
    let (room, cells) = (around.room, cells_along(origin.truncate(), ray.truncate()));
    let stretches =
        cells.clone().zip(cells.skip(1)).map(|((cell, from), (_, to))| (cell, [from, to]));
    stretches.take_while(|(_, [from, _])| *from <= farthest).find_map(|(cell, stretch)| {
        let (tile, floor) = (room.tiles.get(cell), around.floor(cell, 1.0));
        let ground = enters(stretch, f64::NEG_INFINITY, floor).filter(|_| !tile.is_wall());
        let slab = room.slab(cell).and_then(|slab| {
            enters(stretch, slab.underside.into(), slab.top.map_or(f64::INFINITY, f64::from))
        });
        let standing = around.opaque_part(cell, 1.0).and_then(|bounds| {
            let top = if tile.is_fitting() { floor + 1.0 } else { room.wall_top(cell) };
            enters(cross(origin.truncate(), ray.truncate(), cell, bounds), f64::NEG_INFINITY, top)
        });
        [ground, slab, standing].into_iter().flatten().reduce(f64::min)
    })
}

/// Whether nothing that blocks the view lies between two points.
pub(crate) fn is_visible(around: Surroundings, from: DVec3, to: DVec3) -> bool {
    match around.room.is_flat() {
        true => is_clear(around, from.truncate(), to.truncate()),
        false => first_solid(around, from, to - from, 1.0).is_none(),
    }
}

/// Rotates `direction` clockwise, with the same result on every platform.
pub(crate) fn rotated(direction: DVec2, degrees: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    direction * cos + direction.perp() * sin
}

/// Whether `offset` is within an arc of so many degrees around the unit vector `facing`.
pub(super) fn is_in_arc(facing: DVec2, offset: DVec2, degrees: f64) -> bool {
    degrees >= 360.0
        || facing.dot(offset) >= offset.length() * libm::cos(degrees.to_radians() / 2.0)
}
