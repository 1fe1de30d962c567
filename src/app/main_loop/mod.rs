//! Playing in a window: ticking by the clock, pacing frames, and getting shaders ready.

mod compiler;
mod dynamic_resolution;
mod frame_meter;
mod handler;
mod pacing;
mod painter;
mod reload;
mod screen;
mod speaker;
mod tick_clock;

use std::path::Path;

use super::session::Session;
use super::storage::SaveStore;
use super::{Options, Playthrough};
use crate::Error;
use crate::content::LoadedLevel;
use crate::platform::folders::StorageDirs;
use crate::platform::window::EventLoop;
use crate::source::Diagnostic;
use handler::App;

/// What the window has to tell the terminal.
pub(crate) enum Notice<'a> {
    /// The first frame is up, so nothing more can fail to start.
    Started,
    /// Something is amiss, and play goes on.
    Warning(&'a Diagnostic),
    /// A watched file was saved, and this is the level now.
    Reloaded(&'a LoadedLevel),
    ReloadedShaders(&'a Path),
    /// A watched file was saved with a fault, so the old version stays.
    NotReloaded(&'a Error),
}

/// Plays until the player quits. Even after a failure, it returns the game as it then stands.
pub(crate) fn play(
    playthrough: Playthrough,
    mut options: Options,
    notify: impl FnMut(Notice),
) -> (Playthrough, Result<(), Error>) {
    let event_loop = match EventLoop::new() {
        Ok(event_loop) => event_loop,
        Err(failure) => return (playthrough, Err(failure)),
    };
    // A script has to play the same for everyone, so it goes without their settings.
    let folders = StorageDirs::of_user().filter(|_| options.script.is_none());
    let store = folders.map(|folders| SaveStore::open(&folders, options.has_title));
    let mut session = Session::new(playthrough, &mut options, store.unwrap_or_default());
    if let Err(failure) = session.apply_language() {
        return (session.playthrough, Err(failure));
    }
    let mut app = App::new(session, options, notify);
    let outcome = event_loop.run(app.window_options(), &mut app);
    (app.finish(), outcome)
}
