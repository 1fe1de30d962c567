//! Raycasting on the CPU. A test holds it to the same answers as `shaders/raycast.wgsl`.

use glam::{DVec2, IVec2};

use super::Surroundings;
use crate::level::Cell;

/// The cells along a ray from the one that it starts in, each with the distance to where it enters.
pub(crate) fn cells_along(origin: DVec2, ray: DVec2) -> impl Iterator<Item = (Cell, f64)> {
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

/// The first thing that blocks the view, and its distance in lengths of `ray`.
pub(crate) fn first_hit(
    surroundings: Surroundings,
    origin: DVec2,
    ray: DVec2,
    farthest: f64,
) -> Option<(Cell, f64)> {
    cells_along(origin, ray).take_while(|&(_, distance)| distance <= farthest).find_map(
        |(cell, _)| {
            let bounds = surroundings.opaque_part(cell, 1.0)?;
            // Keep both components off zero, so that a ray along an axis needs no case of its own.
            let ray = ray.signum() * ray.abs().max(DVec2::splat(1e-20));
            let [low, high] =
                [bounds.low, bounds.high].map(|corner| (cell.as_dvec2() + corner - origin) / ray);
            let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
            (enters <= leaves && (0.0..=farthest).contains(&enters)).then_some((cell, enters))
        },
    )
}

/// Whether nothing that blocks the view lies between two points.
pub(crate) fn is_clear(surroundings: Surroundings, from: DVec2, to: DVec2) -> bool {
    from == to || first_hit(surroundings, from, to - from, 1.0).is_none()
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
