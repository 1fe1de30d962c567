//! A looping GIF, with a palette for each frame.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use glam::UVec2;
use image::RgbImage;

use super::animation::Frames;
use crate::game::TICKS_PER_SECOND;

pub(super) const SIZE: UVec2 = UVec2::new(640, 360);
/// A GIF gets 20 frames a second, which its hundredths of a second can time exactly.
pub(super) const TICKS_PER_FRAME: u64 = 3;
/// One pixel in this many is sampled when a frame's palette is chosen.
const SAMPLING: i32 = 20;

pub(super) fn write(frames: Frames, writer: impl Write + Send) -> io::Result<()> {
    let size = frames.size.as_u16vec2();
    let mut encoder = Encoder::new(writer, size.x, size.y, &[]).map_err(as_io_error)?;
    encoder.set_repeat(Repeat::Infinite).map_err(as_io_error)?;
    let compress = |image: RgbImage| {
        let mut frame = Frame::from_rgb_speed(size.x, size.y, &image, SAMPLING);
        frame.delay = (100 * TICKS_PER_FRAME / u64::from(TICKS_PER_SECOND)) as u16;
        frame.dispose = DisposalMethod::Background;
        frame.make_lzw_pre_encoded();
        frame
    };
    frames.encode(compress, |it| encoder.write_lzw_pre_encoded_frame(&it).map_err(as_io_error))?;
    encoder.into_inner().map(drop).map_err(as_io_error)
}

fn as_io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}
