//! Playing a script with no window, and saving its last frame or all of it.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::UVec2;
use image::buffer::ConvertBuffer;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame};

use super::console;
use super::picture::{PictureFile, as_io_error};
use crate::Error;
use crate::app::Playthrough;
use crate::app::script::Script;
use crate::game::TICKS_PER_SECOND;
use crate::platform::output::{OutputFile, cannot_write};
use crate::platform::signals;
use crate::platform::threads::Task;
use crate::render::{HeadStart, Renderer};
use crate::scene::Scene;

pub(super) const PICTURE_SIZE: UVec2 = UVec2::new(1920, 1080);
const GIF_SIZE: UVec2 = UVec2::new(640, 360);
/// A GIF gets 20 frames a second, which its hundredths of a second can time exactly.
const TICKS_PER_GIF_FRAME: u32 = 3;
/// The GIF encoder samples one pixel in this many when it chooses a frame's palette.
const GIF_SAMPLING: i32 = 20;

pub(super) enum Output {
    Nothing,
    LastFrame(PictureFile),
    Animation(OutputFile),
}

impl Output {
    pub(super) fn check(path: Option<&Path>, has_script: bool) -> Result<Self, Error> {
        match path {
            None => Ok(Self::Nothing),
            Some(path)
                if !path
                    .extension()
                    .is_some_and(|extension| extension.eq_ignore_ascii_case("gif")) =>
            {
                let endings = "`.bmp` or `.png`, or in `.gif` for a whole `--script`";
                PictureFile::check_among(path, endings).map(Self::LastFrame)
            }
            Some(path) if has_script => OutputFile::check(path).map(Self::Animation),
            Some(_) => Err(Error::argument(
                "a `.gif` shows a whole script: add `--script FILE`, or save a `.png`",
            )),
        }
    }
}

pub(super) fn play(
    playthrough: &mut Playthrough,
    script: Script,
    output: Output,
    size: Option<UVec2>,
    open_renderer: impl FnOnce() -> Result<Renderer, Error>,
) -> Result<(), Error> {
    match output {
        Output::Nothing => run(playthrough, script, |_| Ok(())),
        Output::LastFrame(file) => {
            run(playthrough, script, |_| Ok(()))?;
            let size = size.unwrap_or(PICTURE_SIZE);
            save_frame(playthrough.frame(size), size, &file, open_renderer)
        }
        Output::Animation(file) => {
            animate(playthrough, script, &file, size.unwrap_or(GIF_SIZE), open_renderer()?)
        }
    }
}

/// Draws and saves one frame. Starting the driver and closing it take about half of the time, so
/// the other work overlaps them.
fn save_frame(
    scene: Scene,
    size: UVec2,
    file: &PictureFile,
    open_renderer: impl FnOnce() -> Result<Renderer, Error>,
) -> Result<(), Error> {
    let head_start = HeadStart::new(scene, size);
    let mut renderer = open_renderer()?;
    let image = head_start?.capture(&mut renderer)?;
    let closing = Task::spawn(|| drop(renderer));
    let saved = file.save(&image);
    closing.join();
    saved
}

/// Plays until the script or the game ends, calling `after_tick` as it goes.
fn run(
    playthrough: &mut Playthrough,
    script: Script,
    mut after_tick: impl FnMut(&Playthrough) -> Result<(), Error>,
) -> Result<(), Error> {
    for command in script.into_commands() {
        if playthrough.is_over() {
            break;
        }
        playthrough.tick(command)?;
        after_tick(playthrough)?;
    }
    Ok(())
}

fn animate(
    playthrough: &mut Playthrough,
    script: Script,
    file: &OutputFile,
    size: UVec2,
    mut renderer: Renderer,
) -> Result<(), Error> {
    let last_tick = script.ticks();
    let progress = console::progress_bar(1 + last_tick.div_ceil(TICKS_PER_GIF_FRAME.into()));
    let delay = Delay::from_numer_denom_ms(1000 * TICKS_PER_GIF_FRAME, TICKS_PER_SECOND);
    // The temporary file is open all along, so Ctrl-C has to unwind to have it removed.
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    signals::on_interrupt(|| IS_INTERRUPTED.store(true, Ordering::Relaxed));
    file.write(|writer| {
        let mut encoder = GifEncoder::new_with_speed(writer, GIF_SAMPLING);
        encoder.set_repeat(Repeat::Infinite).map_err(as_io_error)?;
        let mut add_frame = |playthrough: &Playthrough| {
            if IS_INTERRUPTED.load(Ordering::Relaxed) {
                return Err(cannot_write(file.path(), &io::Error::other("it was interrupted")));
            }
            let frame = Frame::from_parts(
                renderer.capture(&playthrough.frame(size), size)?.convert(),
                0,
                0,
                delay,
            );
            progress.inc(1);
            encoder
                .encode_frame(frame)
                .map_err(|cause| cannot_write(file.path(), &as_io_error(cause)))
        };
        let mut tick = 0;
        let outcome = add_frame(playthrough).and_then(|()| {
            run(playthrough, script, |playthrough| {
                tick += 1;
                let is_due = tick % u64::from(TICKS_PER_GIF_FRAME) == 0
                    || tick == last_tick
                    || playthrough.is_over();
                if is_due { add_frame(playthrough) } else { Ok(()) }
            })
        });
        outcome.map_err(io::Error::other)
    })
}
