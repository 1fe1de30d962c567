//! Playing in a window: its events, the clock, and the keyboard.

mod app;
mod clock;
mod keyboard;
mod placement;

use glam::UVec2;
use winit::event_loop::EventLoop;

use crate::Error;
use crate::playthrough::Playthrough;
use crate::playthrough::script::Script;
use crate::source::Diagnostic;
use app::App;

pub(crate) struct Options {
    pub(crate) title: String,
    /// In physical pixels. Without it the window takes a comfortable part of the display.
    pub(crate) size: Option<UVec2>,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    pub(crate) adapter: Option<String>,
    /// Played instead of the keyboard. The window closes when it ends.
    pub(crate) script: Option<Script>,
}

/// Plays until the player quits. `on_first_frame` runs once nothing more can fail to start.
pub(crate) fn play(
    playthrough: &mut Playthrough,
    options: Options,
    on_first_frame: impl FnOnce(),
) -> Result<(), Error> {
    let event_loop = EventLoop::new().map_err(|cause| no_display(&cause))?;
    let mut app = App::new(playthrough, options, Box::new(on_first_frame));
    event_loop.run_app(&mut app).map_err(|cause| no_display(&cause))?;
    app.finish()
}

fn no_display(cause: &dyn std::fmt::Display) -> Error {
    // winit begins its messages with a place in its own source.
    let cause = cause.to_string();
    let cause = cause
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(cause.as_str(), |(_, cause)| cause);
    let fault = Diagnostic::error("no-display", "cannot open a window").note(cause);
    Error::graphics(fault.help("`--save` draws a frame to a file, and needs no display"))
}
