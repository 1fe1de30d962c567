//! Stretching part of an image smoothly to another size.

use glam::UVec2;

/// A rectangle of an image that has `N` bytes a texel.
#[derive(Clone, Copy)]
pub(super) struct Region<'a, const N: usize> {
    /// The image's texels, from the rectangle's first.
    texels: &'a [[u8; N]],
    stride: usize,
    pub(super) size: UVec2,
}

impl<'a, const N: usize> Region<'a, N> {
    /// `bytes` are the rows of an image that is `width` texels wide.
    pub(super) fn new(bytes: &'a [u8], width: u32, corner: UVec2, size: UVec2) -> Self {
        let stride = width as usize;
        let texels = &bytes.as_chunks().0[corner.y as usize * stride + corner.x as usize..];
        Self { texels, stride, size }
    }

    pub(super) fn row(&self, y: usize) -> &'a [[u8; N]] {
        &self.texels[y * self.stride..][..self.size.x as usize]
    }

    /// Returns the bytes of a copy that has another size. At the edges it takes in the opposite
    /// edge along each axis on which the picture `repeats`.
    pub(super) fn stretched(&self, size: UVec2, repeats: [bool; 2]) -> Vec<u8> {
        let [columns, rows] = [0, 1].map(|axis| taps(self.size[axis], size[axis], repeats[axis]));
        let mut wide: Vec<[u8; N]> = Vec::with_capacity(columns.len() * self.size.y as usize);
        for row in (0..self.size.y as usize).map(|y| self.row(y)) {
            wide.extend(columns.iter().map(|&([first, second], part)| {
                let (first, second) = (row[first], row[second]);
                std::array::from_fn(|at| mix(first[at], second[at], part))
            }));
        }
        let row = |y: usize| wide[y * columns.len()..][..columns.len()].as_flattened();
        let mut bytes = Vec::with_capacity(size.element_product() as usize * N);
        for ([first, second], part) in rows {
            bytes.extend(row(first).iter().zip(row(second)).map(|(&a, &b)| mix(a, b, part)));
        }
        bytes
    }
}

/// `part` is in 256ths.
fn mix(first: u8, second: u8, part: u8) -> u8 {
    let part = u16::from(part);
    ((u16::from(first) * (256 - part) + u16::from(second) * part + 128) >> 8) as u8
}

/// For each of `to` texels, the two of `from` that it lies between, and how near the second it is.
fn taps(from: u32, to: u32, repeats: bool) -> Vec<([usize; 2], u8)> {
    let (from, to) = (i64::from(from), i64::from(to));
    let within = |at: i64| if repeats { at.rem_euclid(from) } else { at.clamp(0, from - 1) };
    let tap = |at: i64| {
        let place = (2 * at + 1) * from * 128 / to - 128;
        ([0, 1].map(|next| within((place >> 8) + next) as usize), place as u8)
    };
    (0..to).map(tap).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doubled_row_takes_quarters_of_its_neighbours_and_nothing_from_outside() {
        let region = Region::<1>::new(&[9, 0, 100, 9], 4, UVec2::X, UVec2::new(2, 1));
        assert_eq!(region.stretched(UVec2::new(4, 1), [false; 2]), [0, 25, 75, 100]);
        assert_eq!(region.stretched(UVec2::new(4, 1), [true; 2]), [25, 25, 75, 75]);
        assert_eq!(region.stretched(UVec2::new(1, 2), [false; 2]), [50, 50]);
    }
}
