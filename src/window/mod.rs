//! Playing in a window: its events, the clock, and the player's input.

mod app;
mod clock;
mod input;
mod placement;
mod screen;

use glam::UVec2;
use winit::event_loop::EventLoop;

use crate::Error;
use crate::playthrough::script::Script;
use crate::playthrough::{Loaded, Playthrough};
use crate::scene::Filter;
use crate::source::Diagnostic;
use app::App;

pub(crate) struct Options {
    /// In physical pixels. Without it the window takes a comfortable part of the display.
    pub(crate) size: Option<UVec2>,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    /// Without one, the adapter decides.
    pub(crate) filter: Option<Filter>,
    /// Load the level again whenever one of its files is saved.
    pub(crate) watch: bool,
    pub(crate) adapter: Option<String>,
    /// Played instead of the keyboard. The window closes when it ends.
    pub(crate) script: Option<Script>,
}

/// What the window has to tell the terminal.
pub(crate) enum Notice<'a> {
    /// The first frame is up, so nothing more can fail to start.
    Started,
    /// A watched file was saved. After a fault the old level stays.
    Reloaded(Result<&'a Loaded, &'a Error>),
}

/// Plays until the player quits.
pub(crate) fn play(
    playthrough: &mut Playthrough,
    options: Options,
    notify: &mut dyn FnMut(Notice),
) -> Result<(), Error> {
    let event_loop = EventLoop::new().map_err(|cause| no_display(&cause))?;
    let mut app = App::new(playthrough, options, notify);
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
