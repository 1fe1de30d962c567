//! NumPy's `.npy` format, version 1.0, for the one kind of array that is saved.

use std::io::{self, Write};

use image::{ImageBuffer, Luma};

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The numbers begin at a multiple of this, so that the file can be mapped into memory.
const ALIGNMENT: usize = 64;

/// Writes an array of little-endian `float32`, height by width.
pub(super) fn write(
    image: &ImageBuffer<Luma<f32>, Vec<f32>>,
    writer: &mut impl Write,
) -> io::Result<()> {
    let (width, height) = image.dimensions();
    let fields =
        format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    let start = MAGIC.len() + size_of::<u16>();
    let length = (start + fields.len() + 1).next_multiple_of(ALIGNMENT) - start;
    writer.write_all(MAGIC)?;
    writer.write_all(&(length as u16).to_le_bytes())?;
    writeln!(writer, "{fields:<0$}", length - 1)?;
    image.chunks_exact(width as usize).try_for_each(|row| {
        let bytes: Vec<[u8; 4]> = row.iter().map(|number| number.to_le_bytes()).collect();
        writer.write_all(bytes.as_flattened())
    })
}
