//! Drawing with no window: one frame, a whole script, or a list of poses. `docs/headless.md` is the
//! reference.

mod animation;
mod cameras;
mod encoders;
mod gif;
mod interruption;
mod npy;
mod poses;
mod still;
mod video;

use std::path::Path;

use glam::UVec2;

use super::picture::PictureFile;
use crate::Error;
use crate::app::Playthrough;
use crate::app::script::{Playback, Script};
use crate::render::Renderer;
use animation::Animation;
pub(super) use animation::is_standard_output;
pub(super) use poses::Batch;
pub(super) use still::Extra;
use still::StillFiles;

pub(super) const PICTURE_SIZE: UVec2 = UVec2::new(1920, 1080);

/// What is saved of a script.
pub(super) enum Output {
    Nothing,
    LastFrame(StillFiles),
    Animation(Animation),
}

impl Output {
    pub(super) fn check(
        path: Option<&Path>,
        extras: &[Extra],
        has_script: bool,
    ) -> Result<Self, Error> {
        let Some(path) = path else { return Ok(Self::Nothing) };
        let Some(format) = animation::Format::of(path) else {
            let endings = "`.bmp` or `.png`, or in `.gif` or `.y4m` for a whole `--script`. \
                For other kinds of video, pipe `-o -` into ffmpeg";
            let picture = PictureFile::check_among(path, endings)?;
            return StillFiles::check(picture, extras).map(Self::LastFrame);
        };
        let name = format.name();
        if !extras.is_empty() {
            return Err(Error::argument(format!(
                "`--with` goes with single pictures, and not with {name}: save a `.png`, or use `--poses`"
            )));
        }
        if !has_script {
            return Err(Error::argument(format!(
                "{name} shows a whole script: add `--script FILE`, or save a `.png`"
            )));
        }
        Animation::check(path, format).map(Self::Animation)
    }
}

pub(super) fn play(
    playthrough: &mut Playthrough,
    script: Script,
    output: Output,
    size: Option<UVec2>,
    open_renderer: impl FnOnce() -> Result<Renderer, Error>,
) -> Result<(), Error> {
    if let Output::Animation(animation) = output {
        return animation.save(playthrough, script, size, open_renderer()?);
    }
    let mut playback = Playback::new(script);
    while playback.tick(playthrough)? {}
    if let Output::LastFrame(files) = output {
        let size = size.unwrap_or(PICTURE_SIZE);
        files.draw_and_save(playthrough.frame(size), size, open_renderer)?;
    }
    Ok(())
}
