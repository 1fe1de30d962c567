//! Saving an image in the format that its file name asks for.

use std::io::{self, Write};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ImageError, ImageFormat, RgbImage};

use crate::Error;
use crate::platform::output::OutputFile;

pub(super) struct PictureFile {
    file: OutputFile,
    format: ImageFormat,
}

impl PictureFile {
    pub(super) fn check(path: &Path) -> Result<Self, Error> {
        Self::check_among(path, "`.bmp` or `.png`")
    }

    /// For a command that can write more than pictures. `endings` lists all that it takes.
    pub(super) fn check_among(path: &Path, endings: &str) -> Result<Self, Error> {
        match ImageFormat::from_path(path) {
            Ok(format @ (ImageFormat::Bmp | ImageFormat::Png)) => {
                Ok(Self { file: OutputFile::check(path)?, format })
            }
            _ => Err(Error::argument(format!(
                "cannot tell what to write to {}: end its name in {endings}",
                path.display()
            ))),
        }
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    pub(super) fn save(&self, image: &RgbImage) -> Result<(), Error> {
        self.file.write(|writer| match self.format {
            ImageFormat::Bmp => write_bmp(image, writer),
            // PNG is the only other format here. `write_to` would compile every encoder.
            _ => image.write_with_encoder(PngEncoder::new(writer)).map_err(as_io_error),
        })
    }
}

/// Writes a BMP a row at a time. The `image` crate writes each pixel by itself, which takes longer
/// than drawing.
fn write_bmp(image: &RgbImage, writer: &mut impl Write) -> io::Result<()> {
    const HEADERS: u32 = 54;
    const INFO_HEADER: u32 = 40;
    const ONE_PLANE_OF_24_BITS: u32 = 1 | 24 << 16;
    let (width, height) = image.dimensions();
    let row_bytes = (3 * width).next_multiple_of(4);
    let file_bytes = u32::try_from(u64::from(row_bytes) * u64::from(height) + u64::from(HEADERS))
        .map_err(|_| io::Error::other("a BMP cannot be this large; save a `.png`"))?;
    let file_header = [file_bytes, 0, HEADERS];
    // The zeros say: no compression, no resolution and no palette.
    let info_header =
        [INFO_HEADER, width, height, ONE_PLANE_OF_24_BITS, 0, file_bytes - HEADERS, 0, 0, 0, 0];
    writer.write_all(b"BM")?;
    let mut words = file_header.into_iter().chain(info_header);
    words.try_for_each(|word| writer.write_all(&word.to_le_bytes()))?;

    let mut stored = vec![0; row_bytes as usize];
    image.chunks_exact(3 * width as usize).rev().try_for_each(|row| {
        for (pixel, &[red, green, blue]) in
            stored.as_chunks_mut().0.iter_mut().zip(row.as_chunks().0)
        {
            *pixel = [blue, green, red];
        }
        writer.write_all(&stored)
    })
}

pub(super) fn as_io_error(error: ImageError) -> io::Error {
    match error {
        ImageError::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}
