//! `--watch`: swapping in files that were saved during play.

use std::time::Duration;

use super::Notice;
use super::painter::Painter;
use crate::Error;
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
        for (code, verdict) in painter.take_verdicts() {
            let watcher = self.code.iter_mut().find(|watcher| watcher.code.is_same_kind(&code));
            watcher.into_iter().for_each(|watcher| watcher.tell(&verdict, notify));
        }
        if clock::now() >= self.next_look {
            self.poll_level(&mut session.playthrough, notify);
            self.code.iter_mut().for_each(|watcher| watcher.poll(painter, notify));
            self.next_look = clock::now() + INTERVAL;
        }
        session.is_outdated =
            self.is_level_outdated || self.code.iter().any(|watcher| watcher.is_outdated);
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

    /// Code that reads well is offered to the adapter, whose verdict comes later.
    fn poll(&mut self, painter: &mut Painter, notify: &mut dyn FnMut(Notice)) {
        if self.changes.have_settled(self.code.paths()) {
            match self.code.read_again() {
                Ok(code) => painter.offer(code),
                Err(fault) => self.tell(&Err(fault), notify),
            }
        }
    }

    fn tell(&mut self, verdict: &Result<(), Error>, notify: &mut dyn FnMut(Notice)) {
        self.is_outdated = verdict.is_err();
        match verdict {
            Ok(()) => self.code.origins().into_iter().map(Notice::ReloadedShaders).for_each(notify),
            Err(error) => notify(Notice::NotReloaded(error)),
        }
    }
}
