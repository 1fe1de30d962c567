//! `--watch`: swapping in files that were saved during play.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::screen::Screen;
use super::session::Session;
use super::{Notice, Options};
use crate::playthrough::{Playthrough, Watcher};
use crate::render::ShaderFolder;
use crate::source::Changes;

const INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Reloader {
    level: Option<Watcher>,
    shaders: Option<ShaderWatcher>,
    is_level_outdated: bool,
    are_shaders_outdated: bool,
    next_look: Instant,
}

impl Reloader {
    pub(super) fn new(playthrough: &Playthrough, options: &Options) -> Self {
        Self {
            level: Watcher::new(playthrough.loaded()),
            shaders: options.shaders.as_ref().map(ShaderWatcher::new),
            is_level_outdated: false,
            are_shaders_outdated: false,
            next_look: Instant::now(),
        }
    }

    pub(super) fn poll(
        &mut self,
        session: &mut Session,
        screen: &mut Screen,
        notify: &mut dyn FnMut(Notice),
    ) {
        if Instant::now() >= self.next_look {
            self.poll_level(session.playthrough, notify);
            self.poll_shaders(screen, notify);
            session.is_outdated = self.is_level_outdated || self.are_shaders_outdated;
            self.next_look = Instant::now() + INTERVAL;
        }
    }

    fn poll_level(&mut self, playthrough: &mut Playthrough, notify: &mut dyn FnMut(Notice)) {
        let Some(watcher) = &mut self.level else { return };
        if !watcher.watches(playthrough.loaded()) {
            (self.level, self.is_level_outdated) = (Watcher::new(playthrough.loaded()), false);
        } else if let Some(outcome) = watcher.poll() {
            self.is_level_outdated = outcome.is_err();
            notify(outcome.as_ref().map_or_else(Notice::NotReloaded, Notice::Reloaded));
            outcome.into_iter().for_each(|loaded| playthrough.replace_level(loaded));
        }
    }

    fn poll_shaders(&mut self, screen: &mut Screen, notify: &mut dyn FnMut(Notice)) {
        let Some(watcher) = &mut self.shaders else { return };
        if watcher.changes.have_settled(watcher.paths.clone()) {
            let outcome =
                ShaderFolder::read(&watcher.folder).and_then(|new| screen.set_shaders(new));
            self.are_shaders_outdated = outcome.is_err();
            notify(match &outcome {
                Ok(()) => Notice::ReloadedShaders(&watcher.folder),
                Err(error) => Notice::NotReloaded(error),
            });
        }
    }
}

struct ShaderWatcher {
    folder: PathBuf,
    paths: Vec<PathBuf>,
    changes: Changes,
}

impl ShaderWatcher {
    fn new((folder, shaders): &(PathBuf, ShaderFolder)) -> Self {
        let paths = shaders.paths();
        Self { folder: folder.clone(), changes: Changes::from_now(paths.clone()), paths }
    }
}
