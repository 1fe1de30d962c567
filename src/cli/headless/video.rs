//! Uncompressed video in the YUV4MPEG2 format, which ffmpeg and most encoders read.
//!
//! The format cannot name a colour matrix, and ffmpeg takes it to be BT.601 at every size. The range
//! is the limited one that H.264 players expect: 16 to 235 for luma, and 16 to 240 for chroma.

use std::io::{self, Write};

use glam::UVec2;
use image::RgbImage;
use y4m::{Colorspace, Frame, Ratio, VendorExtensionString};

use super::animation::Frames;
use crate::game::TICKS_PER_SECOND;

/// A row of the matrix: what black gives, and the weights of red, green and blue in 65,536ths.
struct Component(i32, [i32; 3]);

const LUMA: Component = Component(16, [16_829, 33_039, 6_416]);
const BLUE_CHROMA: Component = Component(128, [-9_714, -19_070, 28_784]);
const RED_CHROMA: Component = Component(128, [28_784, -24_103, -4_681]);

impl Component {
    /// The value for the mean of `COUNT` pixels, given the sum of their colours.
    fn of<const COUNT: i32>(&self, [red, green, blue]: [i32; 3]) -> u8 {
        let (Self(black, weights), one) = (self, COUNT << 16);
        let weighted = weights[0] * red + weights[1] * green + weights[2] * blue;
        ((black * one + weighted + one / 2).cast_unsigned() / one.cast_unsigned()) as u8
    }
}

pub(super) fn write(frames: Frames, writer: impl Write + Send) -> io::Result<()> {
    let size = frames.size;
    // Every player can show 4:2:0, but H.264 has it only for even sizes, and ffmpeg would stop.
    let is_subsampled = size % 2 == UVec2::ZERO;
    let colorspace = if is_subsampled { Colorspace::C420jpeg } else { Colorspace::C444 };
    let range = VendorExtensionString::new(b"COLORRANGE=LIMITED".into()).map_err(as_io_error)?;
    let rate = Ratio::new(TICKS_PER_SECOND as usize, 1);
    let mut encoder = y4m::encode(size.x as usize, size.y as usize, rate)
        .with_colorspace(colorspace)
        .append_vendor_extension(range)
        .write_header(writer)
        .map_err(as_io_error)?;
    frames.encode(
        |image| planes(&image, is_subsampled),
        |[luma, blue, red]| {
            encoder.write_frame(&Frame::new([&luma, &blue, &red], None)).map_err(as_io_error)
        },
    )
}

fn planes(image: &RgbImage, is_subsampled: bool) -> [Vec<u8>; 3] {
    let luma = full_plane(image, &LUMA);
    let [blue, red] = match is_subsampled {
        true => halved_chroma(image),
        false => [full_plane(image, &BLUE_CHROMA), full_plane(image, &RED_CHROMA)],
    };
    [luma, blue, red]
}

fn full_plane(image: &RgbImage, component: &Component) -> Vec<u8> {
    image.as_chunks().0.iter().map(|pixel| component.of::<1>(pixel.map(i32::from))).collect()
}

/// Each sample is the mean of a square of four pixels. That puts it at their centre, which is the
/// siting that the format calls `420jpeg`.
fn halved_chroma(image: &RgbImage) -> [Vec<u8>; 2] {
    let row_bytes = 3 * image.width() as usize;
    let mut planes = (Vec::with_capacity(image.len() / 12), Vec::with_capacity(image.len() / 12));
    for (upper, lower) in image.chunks_exact(2 * row_bytes).map(|rows| rows.split_at(row_bytes)) {
        let squares = upper.as_chunks::<6>().0.iter().zip(lower.as_chunks::<6>().0);
        planes.extend(squares.map(|(upper, lower)| {
            let column = |at: usize| i32::from(upper[at]) + i32::from(lower[at]);
            let sum = [column(0) + column(3), column(1) + column(4), column(2) + column(5)];
            (BLUE_CHROMA.of::<4>(sum), RED_CHROMA.of::<4>(sum))
        }));
    }
    planes.into()
}

fn as_io_error(error: y4m::Error) -> io::Error {
    match error {
        y4m::Error::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_bars_have_the_values_of_the_standard() {
        for (colour, wanted) in [
            ([255, 255, 255], [235, 128, 128]),
            ([255, 255, 0], [210, 16, 146]),
            ([0, 255, 255], [170, 166, 16]),
            ([0, 255, 0], [145, 54, 34]),
            ([255, 0, 255], [106, 202, 222]),
            ([255, 0, 0], [81, 90, 240]),
            ([0, 0, 255], [41, 240, 110]),
            ([0, 0, 0], [16, 128, 128]),
        ] {
            let image = RgbImage::from_pixel(2, 2, image::Rgb(colour));
            assert_eq!(planes(&image, false), wanted.map(|value| vec![value; 4]));
            assert_eq!(planes(&image, true).map(|plane| plane[0]), wanted);
        }
    }

    #[test]
    fn chroma_is_the_mean_of_the_four_pixels_around_it() {
        for corner in [(2, 0), (3, 0), (2, 1), (3, 1)] {
            let mut image = RgbImage::new(4, 4);
            image[corner].0 = [0, 0, 255];
            // A quarter of the way from 128 to blue's 240.
            assert_eq!(planes(&image, true)[1], [128, 156, 128, 128]);
        }
    }
}
