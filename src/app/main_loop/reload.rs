//! `--watch`: swapping in files that were saved during play.

use std::path::PathBuf;
use std::time::Duration;

use super::Notice;
use super::painter::Painter;
use crate::app::session::Session;
use crate::app::{Options, Playthrough};
use crate::content::Watcher;
use crate::platform::changes::Changes;
use crate::platform::clock::{self, Instant};
use crate::render::ShaderFolder;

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
            shaders: options.render.shaders.as_ref().and_then(ShaderWatcher::new),
            is_level_outdated: false,
            are_shaders_outdated: false,
            next_look: clock::now(),
        }
    }

    pub(super) fn poll(
        &mut self,
        session: &mut Session,
        painter: &mut Painter,
        notify: &mut dyn FnMut(Notice),
    ) {
        if clock::now() >= self.next_look {
            self.poll_level(&mut session.playthrough, notify);
            self.poll_shaders(painter, notify);
            session.is_outdated = self.is_level_outdated || self.are_shaders_outdated;
            self.next_look = clock::now() + INTERVAL;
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

    fn poll_shaders(&mut self, painter: &mut Painter, notify: &mut dyn FnMut(Notice)) {
        let Some(watcher) = &mut self.shaders else { return };
        let mut verdict = painter.take_shader_verdict();
        if watcher.changes.have_settled(watcher.paths.clone()) {
            match ShaderFolder::read(&watcher.folder) {
                Ok(shaders) => painter.offer_shaders(shaders),
                Err(fault) => verdict = Some(Err(fault)),
            }
        }
        if let Some(verdict) = verdict {
            self.are_shaders_outdated = verdict.is_err();
            notify(match &verdict {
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
    fn new(shaders: &ShaderFolder) -> Option<Self> {
        let (folder, paths) = (shaders.path()?.to_owned(), shaders.paths());
        Some(Self { folder, changes: Changes::from_now(paths.clone()), paths })
    }
}
