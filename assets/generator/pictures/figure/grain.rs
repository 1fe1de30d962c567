//! Noise through space for the surfaces of figures. Each kind has about one feature to the unit.

use glam::{Mat3, Vec3, Vec4};

/// Turns and doubles a point, so that no two octaves share an axis.
const OCTAVE: Mat3 = Mat3::from_cols_array(&[0.0, 1.6, 1.2, -1.6, 0.72, -0.96, -1.2, -0.96, 1.28]);

/// Smooth noise from about -1 to 1. It is not boxy as `noise::lumps` is, so its contours wind.
pub fn waves(point: Vec3) -> f32 {
    const STRIDES: [u32; 3] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d];
    // Truncating a positive number is much quicker than `floor`.
    let cell = (point + 1024.0).as_ivec3();
    let within = point - (cell - 1024).as_vec3();
    let [x, y, z] = cell.as_uvec3().wrapping_mul(STRIDES.into()).to_array();
    let (next_x, next_y) = (x.wrapping_add(STRIDES[0]), y.wrapping_add(STRIDES[1]));
    let layer = |z: u32, depth: f32| {
        let bits = [x ^ y, next_x ^ y, x ^ next_y, next_x ^ next_y]
            .map(|bits| bits ^ z)
            .map(|bits| (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d));
        let slope = |shift: u32| Vec4::from(bits.map(|bits| (bits << shift) as i32 as f32));
        slope(0) * (within.x - Vec4::new(0.0, 1.0, 0.0, 1.0))
            + slope(7) * (within.y - Vec4::new(0.0, 0.0, 1.0, 1.0))
            + slope(14) * depth
    };
    let ease = within * within * (3.0 - 2.0 * within);
    let square = layer(z, within.z).lerp(layer(z.wrapping_add(STRIDES[2]), within.z - 1.0), ease.z);
    let rest = 1.0 - ease;
    let weights = Vec4::new(rest.x * rest.y, ease.x * rest.y, rest.x * ease.y, ease.x * ease.y);
    square.dot(weights) * (2.0 / i32::MAX as f32)
}

/// Two octaves of [`waves`].
pub fn crags(point: Vec3) -> f32 {
    0.8 * waves(point) + 0.4 * waves(OCTAVE * point)
}

/// Four octaves of [`waves`], for patches with ragged edges.
pub fn blotches(point: Vec3) -> f32 {
    crags(point) + 0.36 * crags(OCTAVE * (OCTAVE * point))
}

/// Is 0 along winding lines, and rises to about 1 between them.
pub fn furrows(point: Vec3) -> f32 {
    (2.2 * crags(point).abs()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::scatter;

    #[test]
    fn waves_have_no_step_between_cells() {
        for point in scatter(50, 1).map(|chance| chance * 9.0) {
            for axis in Vec3::AXES {
                let border = point + axis * (point.round() - point);
                assert!((waves(border + axis * 1e-3) - waves(border - axis * 1e-3)).abs() < 0.02);
            }
        }
    }
}
