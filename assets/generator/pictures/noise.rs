//! Seeded noise. The two-dimensional kinds repeat over the unit square, so that textures tile.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

/// Returns a number from 0 to 1 that depends only on the cell and the seed.
pub fn random(cell: IVec2, seed: u32) -> f32 {
    let mut bits = (cell.x as u32).wrapping_mul(0x9e37_79b1)
        ^ (cell.y as u32).wrapping_mul(0x85eb_ca77)
        ^ seed.wrapping_mul(0xc2b2_ae3d);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

pub fn mix(from: f32, to: f32, part: f32) -> f32 {
    from + (to - from) * part
}

/// This smoothstep is 0 at `from` and 1 at `to`. Either of them may be the larger.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// Returns a unit vector that depends only on the cell and the seed.
pub fn heading(cell: IVec2, seed: u32) -> Vec2 {
    const COUNT: usize = 4096;
    // Sines would take most of the time that a material takes to draw.
    static HEADINGS: LazyLock<[Vec2; COUNT]> = LazyLock::new(|| {
        std::array::from_fn(|index| Vec2::from_angle((index as f32 + 0.5) * TAU / COUNT as f32))
    });
    HEADINGS[(random(cell, seed) * COUNT as f32) as usize % COUNT]
}

/// Returns the cell of a repeating grid that a point is in, and the point's place within it.
pub fn cell_of(point: Vec2, cells: IVec2) -> (IVec2, Vec2) {
    let floor = |value: Vec2| {
        let whole = value.as_ivec2();
        whole - IVec2::select(whole.as_vec2().cmpgt(value), IVec2::ONE, IVec2::ZERO)
    };
    let scaled = (point - floor(point).as_vec2()) * cells.as_vec2();
    let cell = scaled.as_ivec2().min(cells - 1);
    (cell, scaled - cell.as_vec2())
}

/// Brings a cell that is one step outside a repeating grid back into it.
pub fn wrapped(cell: IVec2, cells: IVec2) -> IVec2 {
    cell + IVec2::select(cell.cmplt(IVec2::ZERO), cells, IVec2::ZERO)
        - IVec2::select(cell.cmpge(cells), cells, IVec2::ZERO)
}

/// Smooth noise from -1 to 1, with `cells` features across and down.
pub fn smooth(point: Vec2, cells: impl Into<IVec2>, seed: u32) -> f32 {
    let cells = cells.into();
    let (cell, within) = cell_of(point, cells);
    let next = wrapped(cell + 1, cells);
    let corner =
        |x: i32, y: i32, offset: Vec2| heading(IVec2::new(x, y), seed).dot(within - offset);
    let part = within * within * (3.0 - 2.0 * within);
    1.5 * mix(
        mix(corner(cell.x, cell.y, Vec2::ZERO), corner(next.x, cell.y, Vec2::X), part.x),
        mix(corner(cell.x, next.y, Vec2::Y), corner(next.x, next.y, Vec2::ONE), part.x),
        part.y,
    )
}

/// Four octaves of [`smooth`], from about -1 to 1.
pub fn rough(point: Vec2, cells: impl Into<IVec2>, seed: u32) -> f32 {
    let cells = cells.into();
    (0..4)
        .map(|octave| {
            smooth(point, cells << octave, seed * 8 + octave as u32) * 0.55_f32.powi(octave) * 0.7
        })
        .sum()
}

/// Smooth noise through space, from -1 to 1, with about one feature to the unit.
pub fn lumps(point: Vec3) -> f32 {
    let (cell, within) = (point.floor().as_ivec3(), point - point.floor());
    let part = within * within * (3.0 - 2.0 * within);
    let corner = |x: i32, y: i32, z: i32| random(cell.xy() + IVec2::new(x, y), (cell.z + z) as u32);
    let row = |y: i32, z: i32| mix(corner(0, y, z), corner(1, y, z), part.x);
    let layer = |z: i32| mix(row(0, z), row(1, z), part.y);
    mix(layer(0), layer(1), part.z) * 2.0 - 1.0
}

/// Scatters one point in each unit cube. Returns the distance to the nearest, and how much
/// further the next is.
pub fn cells(point: Vec3) -> (f32, f32) {
    let home = (point - 0.5).floor();
    let (mut nearest, mut next) = (9.0_f32, 9.0_f32);
    for corner in 0..8 {
        let cell = home + Vec3::from([1, 2, 4].map(|bit| f32::from(corner & bit != 0)));
        let chance = random(cell.xy().as_ivec2(), cell.z as i32 as u32);
        let jitter = (Vec3::new(1.0, 61.0, 3821.0) * chance).fract();
        let distance = point.distance(cell + 0.2 + 0.6 * jitter);
        next = next.min(nearest.max(distance));
        nearest = nearest.min(distance);
    }
    (nearest, next - nearest)
}

/// One of the irregular tiles that scattered points divide the square into.
pub struct Patch {
    pub id: IVec2,
    /// The point's offset from the patch's centre.
    pub offset: Vec2,
    /// The point's distance from the patch's border, whose corners are rounded.
    pub inset: f32,
}

pub fn patches(point: Vec2, cells: impl Into<IVec2>, seed: u32) -> Patch {
    const ROUNDING: f32 = 110.0;
    let cells = cells.into();
    let home = (point * cells.as_vec2()).floor().as_ivec2();
    let sites: [(IVec2, Vec2); 25] = std::array::from_fn(|index| {
        let index = index as i32;
        let cell = home + IVec2::new(index % 5 - 2, index / 5 - 2);
        let id = cell.rem_euclid(cells);
        let jitter =
            Vec2::new(random(id, seed) + (id.y % 2) as f32 * 0.5, random(id, seed + 1)) * 0.7;
        (id, (cell.as_vec2() + jitter) / cells.as_vec2() - point)
    });
    let (id, nearest) = sites
        .iter()
        .copied()
        .reduce(|a, b| if b.1.length() < a.1.length() { b } else { a })
        .unwrap_or_default();
    let borders = sites
        .iter()
        .filter(|site| site.1 != nearest)
        .map(|&(_, other)| (nearest + other).dot((other - nearest).normalize()) / 2.0);
    Patch {
        id,
        offset: -nearest,
        inset: -borders.map(|border| (-ROUNDING * border).exp()).sum::<f32>().ln() / ROUNDING,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_repeats_over_the_unit_square() {
        let point = Vec2::new(0.3125, 0.71875);
        for moved in [point + Vec2::X, point - Vec2::Y] {
            assert!((rough(point, (3, 5), 1) - rough(moved, (3, 5), 1)).abs() < 1e-4);
            assert!(
                (patches(point, (4, 6), 1).inset - patches(moved, (4, 6), 1).inset).abs() < 1e-4
            );
        }
    }
}
