//! Playing in a window: its events, the clock, the menus, the settings and the save.

mod app;
mod clock;
mod controls;
mod events;
mod governor;
mod menu;
mod painter;
mod placement;
mod reload;
mod screen;
mod session;
mod settings;
mod speaker;
mod storage;

use std::path::{Path, PathBuf};

use glam::UVec2;
use winit::event_loop::EventLoop;

use crate::Error;
use crate::playthrough::script::Script;
use crate::playthrough::{Loaded, Playthrough};
use crate::render::{Choice, ShaderFolder};
use crate::source::Diagnostic;
use app::App;
use session::Session;
pub(crate) use settings::Flags;
use storage::{Keeper, Shelf};

#[derive(Default)]
pub(crate) struct Options {
    /// In physical pixels. Without it the window takes a comfortable part of the display.
    pub(crate) size: Option<UVec2>,
    pub(crate) vsync: bool,
    pub(crate) flags: Flags,
    pub(crate) mute: bool,
    /// Begin at the title menu. Only then is there a save, since only there can it be chosen.
    pub(crate) has_title: bool,
    /// For new games. Without one each is different.
    pub(crate) seed: Option<u64>,
    /// Load the level, the tables and the shaders again whenever one of their files is saved.
    pub(crate) watch: bool,
    pub(crate) adapter: Option<String>,
    pub(crate) renderer: Choice,
    /// In place of the built-in ones, with the folder that they were read from.
    pub(crate) shaders: Option<(PathBuf, ShaderFolder)>,
    /// Played instead of the keyboard. The window closes when it ends.
    pub(crate) script: Option<Script>,
}

/// What the window has to tell the terminal.
pub(crate) enum Notice<'a> {
    /// The first frame is up, so nothing more can fail to start.
    Started,
    /// Something is amiss, and play goes on.
    Warning(&'a Diagnostic),
    /// A watched file was saved, and this is the level now.
    Reloaded(&'a Loaded),
    ReloadedShaders(&'a Path),
    /// A watched file was saved with a fault, so the old version stays.
    NotReloaded(&'a Error),
}

/// Ctrl-C, or the system asking the program to end.
struct Interrupt;

/// Plays until the player quits.
pub(crate) fn play(
    playthrough: &mut Playthrough,
    mut options: Options,
    notify: &mut dyn FnMut(Notice),
) -> Result<(), Error> {
    let event_loop = EventLoop::with_user_event().build().map_err(|cause| no_display(&cause))?;
    forward_interrupts(&event_loop);
    let keeper = match options.script {
        Some(_) => Keeper::default(),
        None => Keeper::open(Shelf::usual(), Shelf::usual().filter(|_| options.has_title)),
    };
    let session = Session::new(playthrough, &mut options, keeper)?;
    let mut app = App::new(session, options, notify);
    let ran = event_loop.run_app(&mut app).map_err(|cause| no_display(&cause));
    app.finish().and(ran)
}

/// The first ends the loop as Esc does, so that all is saved. A third ends a game that is stuck.
fn forward_interrupts(event_loop: &EventLoop<Interrupt>) {
    const INTERRUPTED: i32 = 130;
    let (proxy, mut count) = (event_loop.create_proxy(), 0);
    // If the handler cannot be set, signals end the game at once, and the last save stands.
    let _ = ctrlc::set_handler(move || {
        // Not the second: a closing terminal sends two, and so does `timeout`.
        count += 1;
        if count == 3 {
            std::process::exit(INTERRUPTED);
        }
        // It fails only if the loop has ended already.
        let _ = proxy.send_event(Interrupt);
    });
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
