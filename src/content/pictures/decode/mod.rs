//! Decoding an image file by its content, within the texture limits.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::pixmap::Dialect;
use crate::platform::files;
use crate::source::describe_io_error;

const MAX_SIDE: u64 = 16_384;
/// The limit on one texture: 64 million texels, rounded up to admit 8192×8192.
const MAX_TEXELS: u64 = 64 << 20;
/// The limit on a file's size, which has room for the largest texture uncompressed.
pub(super) const MAX_FILE_MIB: u64 = 320;

#[derive(Debug, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("{}", describe_io_error(.0))]
    Io(#[from] io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("it is not an XPM, XPM42, PNG, BMP, JPEG or TGA image")]
    UnknownFormat,
    #[error("it is {0}x{1}, and the limit is {MAX_SIDE} a side and 64 million texels")]
    TooLarge(u64, u64),
    #[error("it is {0}x{1}, which leaves nothing to draw")]
    NoTexels(u64, u64),
    #[error("its header says {0}x{1}, but the file is far too short to hold that")]
    TooShort(u64, u64),
    #[error("the file ends before the image does")]
    Truncated,
    #[error("its line {line} {cause}")]
    Pixmap { line: usize, cause: String },
    #[error("the image is damaged: {0}")]
    Damaged(#[from] ImageError),
}

#[derive(Debug)]
pub(crate) struct Picture {
    pub(crate) image: RgbaImage,
    pub(crate) is_xpm: bool,
    /// What is wrong with a pixmap's first unknown colour. Such colours are black.
    pub(crate) unknown_colour: Option<String>,
}

enum Format {
    Binary(ImageFormat),
    Pixmap(Dialect),
}

pub(crate) fn decode_file(path: &Path) -> Result<Picture, DecodeError> {
    let (file, length) = files::open(path, MAX_FILE_MIB)?;
    decode(BufReader::new(file), length, is_named_tga(path))
}

/// The number of texels that a file's header promises, if it is a sound header.
pub(crate) fn count_texels(path: &Path) -> Option<u64> {
    let (file, length) = files::open(path, MAX_FILE_MIB).ok()?;
    let mut reader = BufReader::new(file);
    let (width, height, room) = match recognise(reader.fill_buf().ok()?, is_named_tga(path)).ok()? {
        Format::Pixmap(dialect) => {
            let (width, height) = dialect.size(reader.buffer())?;
            (width, height, length)
        }
        Format::Binary(format) => {
            let (width, height) =
                ImageReader::with_format(reader, format).into_dimensions().ok()?;
            (width.into(), height.into(), length * max_texels_per_byte(format))
        }
    };
    check_size(width, height, room).ok().map(|()| width * height)
}

/// TGA has no signature, so only its name can tell.
fn is_named_tga(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tga"))
}

fn recognise(head: &[u8], is_named_tga: bool) -> Result<Format, DecodeError> {
    match (image::guess_format(head), Dialect::recognise(head)) {
        _ if head.is_empty() => Err(DecodeError::Empty),
        (Ok(format @ (ImageFormat::Png | ImageFormat::Bmp | ImageFormat::Jpeg)), _) => {
            Ok(Format::Binary(format))
        }
        (_, Some(dialect)) => Ok(Format::Pixmap(dialect)),
        _ if is_named_tga => Ok(Format::Binary(ImageFormat::Tga)),
        _ => Err(DecodeError::UnknownFormat),
    }
}

fn decode(
    mut reader: impl BufRead + Seek,
    length: u64,
    is_named_tga: bool,
) -> Result<Picture, DecodeError> {
    let format = match recognise(reader.fill_buf()?, is_named_tga)? {
        Format::Binary(format) => format,
        Format::Pixmap(dialect) => {
            let mut bytes = Vec::with_capacity(length as usize);
            reader.take(length).read_to_end(&mut bytes)?;
            return dialect.decode(&bytes);
        }
    };
    if format == ImageFormat::Jpeg {
        check_jpeg_ends(&mut reader)?;
    }
    let mut decoder = ImageReader::with_format(reader, format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into(), length * max_texels_per_byte(format))?;
    // A camera stores its picture as the sensor saw it, and says in EXIF which way is up.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(Picture { image: image.into_rgba8(), is_xpm: false, unknown_colour: None })
}

/// Refuses a truncated JPEG, the rest of which the decoder would quietly fill with grey.
fn check_jpeg_ends(reader: &mut (impl Read + Seek)) -> Result<(), DecodeError> {
    const START_OF_SCAN: &[u8] = &[0xff, 0xda];
    const END_OF_IMAGE: &[u8] = &[0xff, 0xd9];
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    reader.rewind()?;
    let scan = memchr::memmem::find(&bytes, START_OF_SCAN).unwrap_or(0);
    memchr::memmem::rfind(&bytes[scan..], END_OF_IMAGE).map(drop).ok_or(DecodeError::Truncated)
}

/// The best that each format can compress, which exposes a header that lies about its size.
fn max_texels_per_byte(format: ImageFormat) -> u64 {
    match format {
        ImageFormat::Png => 8 * 1032, // one bit a texel, at deflate's best ratio
        ImageFormat::Jpeg => 8 * 64,  // one bit a block
        _ => 128,                     // run lengths
    }
}

/// Refuses a size past the limits, or past the `room` for texels that the file has.
pub(super) fn check_size(width: u64, height: u64, room: u64) -> Result<(), DecodeError> {
    if width == 0 || height == 0 {
        Err(DecodeError::NoTexels(width, height))
    } else if width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_TEXELS {
        Err(DecodeError::TooLarge(width, height))
    } else if width * height > room {
        Err(DecodeError::TooShort(width, height))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests;
