//! `--watch`: swapping in files that were saved during play.

use std::time::Duration;

use super::Notice;
use super::painter::Painter;
use crate::app::session::Session;
use crate::app::{Options, Playthrough};
use crate::content::Watcher;
use crate::platform::changes::Changes;
use crate::platform::clock::{self, Instant};
use crate::render::UserCode;

const INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Reloader {
    level: Option<Watcher>,
    code: Vec<CodeWatcher>,
    is_level_outdated: bool,
    next_look: Instant,
}

impl Reloader {
    pub(super) fn new(playthrough: &Playthrough, options: &Options) -> Self {
        Self {
            level: Watcher::new(playthrough.loaded()),
            code: options.render.user_code().map(CodeWatcher::new).collect(),
            is_level_outdated: false,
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
            self.poll_code(painter, notify);
            session.is_outdated =
                self.is_level_outdated || self.code.iter().any(|watcher| watcher.is_outdated);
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

    fn poll_code(&mut self, painter: &mut Painter, notify: &mut dyn FnMut(Notice)) {
        let verdicts = painter.take_verdicts();
        for watcher in &mut self.code {
            let own = verdicts.iter().rfind(|(code, _)| code.is_same_kind(&watcher.code));
            let mut verdict = own.map(|(_, verdict)| verdict.clone());
            if watcher.changes.have_settled(watcher.code.paths()) {
                match watcher.code.read_again() {
                    Ok(code) => painter.offer(code),
                    Err(fault) => verdict = Some(Err(fault)),
                }
            }
            let Some(verdict) = verdict else { continue };
            watcher.is_outdated = verdict.is_err();
            match &verdict {
                Ok(()) => watcher
                    .code
                    .origins()
                    .into_iter()
                    .map(Notice::ReloadedShaders)
                    .for_each(&mut *notify),
                Err(error) => notify(Notice::NotReloaded(error)),
            }
        }
    }
}

struct CodeWatcher {
    code: UserCode,
    changes: Changes,
    is_outdated: bool,
}

impl CodeWatcher {
    fn new(code: UserCode) -> Self {
        Self { changes: Changes::from_now(code.paths()), code, is_outdated: false }
    }
}
