//! The fine patterns of natural materials. All of them repeat over the unit square.

use glam::{IVec2, Vec2};

use crate::noise::{cell_of, heading, ramp, random, smooth, wrapped};

/// Noise from about -1 to 1, with detail at every size from `cells` down to a texel or two.
pub fn grain(point: Vec2, cells: impl Into<IVec2>, seed: u32) -> f32 {
    let (mut cells, mut point) = (cells.into(), point);
    let (mut sum, mut weight, mut seed) = (0.0, 0.7, seed * 16);
    while cells.max_element() <= 256 {
        sum += weight * smooth(point, cells, seed);
        // Noise is 0 at every corner of its grid, so the octaves' grids must not line up.
        (cells, point, weight, seed) = (cells * 2, point + 0.137, weight * 0.66, seed + 1);
    }
    sum
}

/// Moves a point by up to about `reach`, so that straight lines wander.
pub fn jostled(point: Vec2, cells: i32, reach: f32, seed: u32) -> Vec2 {
    let along = |seed| {
        smooth(point, (cells, cells), seed) + 0.3 * smooth(point, (cells * 4, cells * 4), seed + 2)
    };
    point + reach * Vec2::new(along(seed), along(seed + 1))
}

/// Scatters a site in each cell. Returns the nine around a point, and its offset from each, in cells.
pub fn sites(point: Vec2, cells: impl Into<IVec2>, seed: u32) -> [(IVec2, Vec2); 9] {
    let cells = cells.into();
    let (home, within) = cell_of(point, cells);
    std::array::from_fn(|index| {
        let step = IVec2::new(index as i32 % 3 - 1, index as i32 / 3 - 1);
        let id = wrapped(home + step, cells);
        (id, within - step.as_vec2() - Vec2::new(random(id, seed), random(id, seed + 1)))
    })
}

/// Flat facets that meet in sharp ridges, as on split stone. Their height is from 0 to about 0.7.
pub fn facets(point: Vec2, cells: impl Into<IVec2>, seed: u32) -> f32 {
    let hollow = |(id, offset): (IVec2, Vec2)| {
        let local = heading(id, seed + 2).rotate(offset);
        local.x.abs().max(local.y.abs()) + 0.25 * local.x
    };
    sites(point, cells, seed).map(hollow).into_iter().fold(0.75, f32::min)
}

/// Returns about how far a point is from a net of fine lines, as in an old glaze, in cells.
pub fn crazing(point: Vec2, cells: impl Into<IVec2>, seed: u32) -> f32 {
    let (mut nearest, mut next) = (9.0_f32, 9.0_f32);
    for (_, offset) in sites(point, cells, seed) {
        next = next.min(nearest.max(offset.length_squared()));
        nearest = nearest.min(offset.length_squared());
    }
    (next.sqrt() - nearest.sqrt()) / 2.0
}

/// Makes thin layers of a slope, each ending in a sharp ledge. There are `count` in each unit.
pub fn terraced(value: f32, count: f32) -> f32 {
    let layer = (value * count + 64.0) as i32 as f32 - 64.0;
    (layer + ramp(0.7, 1.0, value * count - layer)) / count
}

/// One of many small round things, such as pits or pebbles.
pub struct Speck {
    /// This is 1 at the speck's middle, and 0 at its rim and beyond.
    pub dome: f32,
    /// A number from 0 to 1 that is the speck's own.
    pub chance: f32,
}

/// Puts a speck in a `share` of the cells. Most are much smaller than their cell.
pub fn specks(point: Vec2, cells: i32, share: f32, seed: u32) -> Speck {
    let (id, within) = cell_of(point, IVec2::splat(cells));
    let size = 1.0 - random(id, seed) / share.max(1e-3);
    if size <= 0.0 {
        return Speck { dome: 0.0, chance: 0.0 };
    }
    let radius = 0.12 + 0.3 * size * size;
    let offset = within - 0.5 - heading(id, seed + 1) * (0.5 - radius);
    let squashed = heading(id, seed + 2).rotate(offset) * Vec2::new(1.0, 1.35) / radius;
    Speck { dome: (1.0 - squashed.length_squared()).max(0.0).sqrt(), chance: random(id, seed + 3) }
}

/// Returns 1 on thin, forking cracks and 0 elsewhere. They cover about a `share` of the square.
pub fn cracks(point: Vec2, share: f32, seed: u32) -> f32 {
    let opening = ramp(0.0, 0.5, smooth(point, (4, 4), seed) + 1.2 * share - 0.6);
    if opening == 0.0 {
        return 0.0;
    }
    let distance = crazing(jostled(point, 14, 0.011, seed + 1), (4, 3), seed + 5);
    ramp(0.002 + 0.009 * opening, 0.0, distance) * opening.sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_repeat_over_the_unit_square() {
        let patterns: [fn(Vec2) -> f32; 4] = [
            |point| grain(point, (3, 5), 1),
            |point| facets(point, (4, 6), 1),
            |point| crazing(point, (5, 2), 1),
            |point| specks(point, 7, 1.0, 1).dome,
        ];
        for (pattern, step) in patterns.iter().flat_map(|it| (0..16).map(move |step| (it, step))) {
            let along = step as f32 / 16.0;
            for (edge, across) in [(Vec2::X * along, Vec2::Y), (Vec2::Y * along, Vec2::X)] {
                let [near, far] = [1e-6, 1.0 - 1e-6].map(|part| pattern(edge + across * part));
                assert!((near - far).abs() < 0.02, "{near} and {far} at {edge}");
            }
        }
    }
}
