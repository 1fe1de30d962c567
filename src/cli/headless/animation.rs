//! Saving a whole script, as a GIF or as video.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use glam::UVec2;
use image::RgbImage;
use indicatif::ProgressBar;

use super::encoders::frames_in_flight;
use super::interruption::Interruption;
use super::{PICTURE_SIZE, gif, video};
use crate::Error;
use crate::app::Playthrough;
use crate::app::script::{Playback, Script};
use crate::cli::console;
use crate::platform::output::OutputFile;
use crate::platform::pipeline;
use crate::render::Renderer;

pub(in crate::cli) fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Gif,
    Video,
}

impl Format {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let ends_in = |ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
        let is_video = is_standard_output(path) || ends_in("y4m");
        if is_video { Some(Self::Video) } else { ends_in("gif").then_some(Self::Gif) }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gif => "a `.gif`",
            Self::Video => "a video",
        }
    }
}

pub(in crate::cli) struct Animation {
    format: Format,
    /// `None` is the standard output.
    file: Option<OutputFile>,
}

impl Animation {
    pub(super) fn check(path: &Path, format: Format) -> Result<Self, Error> {
        if !is_standard_output(path) {
            return Ok(Self { format, file: Some(OutputFile::check(path)?) });
        }
        if io::stdout().is_terminal() {
            return Err(Error::argument(
                "`-o -` would fill the terminal with raw video: add `| ffmpeg -i - out.mp4`, or name a `.y4m` file",
            ));
        }
        Ok(Self { format, file: None })
    }

    pub(super) fn save(
        &self,
        playthrough: &mut Playthrough,
        script: Script,
        size: Option<UVec2>,
        renderer: Renderer,
    ) -> Result<(), Error> {
        let (usual_size, ticks_per_frame) = match self.format {
            Format::Gif => (gif::SIZE, gif::TICKS_PER_FRAME),
            Format::Video => (PICTURE_SIZE, 1),
        };
        let size = size.unwrap_or(usual_size);
        let interruption = self.file.as_ref().map(|file| Interruption::catch(file.path()));
        let progress = match self.file {
            Some(_) => console::progress_bar(1 + script.ticks().div_ceil(ticks_per_frame)),
            // What reads the pipe shows its own progress on the same terminal.
            None => ProgressBar::hidden(),
        };
        let frames =
            Frames { playthrough, script, renderer, size, ticks_per_frame, interruption, progress };
        let write = |writer: &mut (dyn Write + Send)| match self.format {
            Format::Gif => gif::write(frames, writer),
            Format::Video => video::write(frames, writer),
        };
        match &self.file {
            Some(file) => file.write(|writer| write(writer)),
            None => console::stream(|writer| write(writer)),
        }
    }
}

/// The frames of a script: one before its first tick, one at intervals, and one after its last.
pub(super) struct Frames<'a> {
    playthrough: &'a mut Playthrough,
    script: Script,
    renderer: Renderer,
    pub(super) size: UVec2,
    ticks_per_frame: u64,
    interruption: Option<Interruption<'a>>,
    progress: ProgressBar,
}

impl Frames<'_> {
    /// Plays and draws on this thread. Others convert several frames at once, and write them in
    /// order. A failure to play or draw comes back as an [`Error`] wrapped in the other kind.
    pub(super) fn encode<T>(
        self,
        convert: impl Fn(RgbImage) -> T + Sync,
        write: impl FnMut(T) -> io::Result<()> + Send,
    ) -> io::Result<()> {
        let Self { playthrough, script, mut renderer, size, interruption, progress, .. } = self;
        pipeline::run_in_order(frames_in_flight(size), convert, write, |submit| {
            let mut add_frame = |playthrough: &Playthrough| {
                interruption.iter().try_for_each(Interruption::check).map_err(io::Error::other)?;
                let image = renderer.capture(&playthrough.frame(size), size);
                submit(image.map_err(io::Error::other)?).map(|()| progress.inc(1))
            };
            let (mut playback, mut tick) = (Playback::new(script), 0);
            playback.give_orders(playthrough).map_err(io::Error::other)?;
            add_frame(playthrough)?;
            while playback.tick(playthrough).map_err(io::Error::other)? {
                tick += 1;
                if tick % self.ticks_per_frame == 0 || playback.is_finished() {
                    add_frame(playthrough)?;
                }
            }
            Ok(())
        })
    }
}
