//! Reading a picture that another program has saved, to compare it with one of ours.
//!
//! A cub3D project writes its BMP by hand, and stops once some viewer opens it. Many such files
//! break the format in ways that a strict decoder refuses, so the plain kinds are read here.

use std::path::Path;

use image::RgbImage;
use image::buffer::ConvertBuffer;

use super::decode::{DecodeError, MAX_FILE_MIB, check_size, decode_file};
use crate::platform::files;
use crate::source::{Diagnostic, Report, unreadable};

/// The bytes of a BMP's file header and its usual info header.
const HEADERS: usize = 54;

/// Reads any format that a texture may have. Alpha is dropped, as MiniLibX leaves it zero.
pub(crate) fn read_screenshot(path: &Path, warnings: &mut Report) -> Result<RgbImage, Diagnostic> {
    let mut warn = |flaw: &str| {
        warnings.add(Diagnostic::warning("flawed-bmp", format!("{}: {flaw}", path.display())));
    };
    let mut read = || match PlainBmp::recognise(&files::read_start(path, HEADERS as u64)?) {
        Some(bmp) => bmp.decode(&files::read(path, MAX_FILE_MIB)?, &mut warn),
        None => Ok(decode_file(path)?.image.convert()),
    };
    read().map_err(|cause| unreadable(path, &cause.to_string()))
}

/// The layout of an uncompressed BMP of 24 or 32 bits. Its size fields and its count of planes are
/// often wrong, and nothing depends on them.
struct PlainBmp {
    width: u32,
    height: u32,
    is_top_down: bool,
    pixel_bytes: usize,
    pixels_offset: usize,
}

impl PlainBmp {
    fn recognise(head: &[u8]) -> Option<Self> {
        const UNCOMPRESSED: u32 = 0;
        const OS2_INFO_HEADER: u32 = 12;
        let head: &[u8; HEADERS] = head.first_chunk()?;
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|byte| head[at + byte]));
        let (bits, height) = (word(28) & 0xffff, word(22).cast_signed());
        let is_plain = head.starts_with(b"BM")
            && word(14) != OS2_INFO_HEADER
            && word(30) == UNCOMPRESSED
            && matches!(bits, 24 | 32);
        is_plain.then(|| Self {
            width: word(18),
            height: height.unsigned_abs(),
            is_top_down: height < 0,
            pixel_bytes: bits as usize / 8,
            pixels_offset: (word(10) as usize).max(HEADERS),
        })
    }

    fn decode(&self, file: &[u8], mut warn: impl FnMut(&str)) -> Result<RgbImage, DecodeError> {
        let stored = file.get(self.pixels_offset..).unwrap_or_default();
        check_size(self.width.into(), self.height.into(), stored.len() as u64)?;
        let (height, unpadded) = (self.height as usize, self.width as usize * self.pixel_bytes);
        let padded = unpadded.next_multiple_of(4);
        // Too much padding can take the same room as one row too many, but padding is all zeros.
        let own = stored.len() / height.max(1);
        let is_own = own * height == stored.len()
            && (unpadded..=unpadded + 4).contains(&own)
            && stored.chunks(own).all(|row| row[unpadded..].iter().all(|&byte| byte == 0));
        let row_bytes = if is_own { own } else { padded };
        if row_bytes < padded {
            warn("its rows are not padded to a multiple of 4 bytes, so viewers show it slanted");
        } else if row_bytes > padded {
            warn("its rows have too much padding, so viewers show it slanted");
        }
        // A loop that counts down to 1 in place of 0 leaves out one row.
        match stored.len() / row_bytes {
            rows if rows + 1 < height => return Err(DecodeError::Truncated),
            rows if rows < height => warn("it ends one row early, and what is missing is black"),
            rows if rows > height => warn("it has more rows than its header says"),
            _ => {}
        }

        let mut image = RgbImage::new(self.width, self.height);
        for (index, row) in stored.chunks(row_bytes).take(height).enumerate() {
            let y = if self.is_top_down { index } else { height - 1 - index };
            for (x, pixel) in (0..self.width).zip(row.chunks_exact(self.pixel_bytes)) {
                image[(x, y as u32)].0 = [pixel[2], pixel[1], pixel[0]];
            }
        }
        Ok(image)
    }
}
