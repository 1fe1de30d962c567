//! The faults of one load, with those that `tables.toml` knows about turned into warnings.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use super::config::{Config, Level};
use super::site::Site;
use super::suggest::suggest;
use crate::source::{Diagnostic, Report, Severity};

/// The limit on suggestions. Comparing a word with every key is slow, and nobody reads more.
const MAX_SUGGESTIONS: usize = 200;

pub(super) struct Faults<'a> {
    config: &'a Config,
    report: RefCell<Report>,
    /// The place and message of each fault so far. One type cell can be at fault for many columns,
    /// and is reported once.
    reported: RefCell<HashSet<String>>,
    /// For each known problem, whether it came up.
    met: Vec<Cell<bool>>,
    suggestions: Cell<usize>,
}

impl<'a> Faults<'a> {
    pub(super) fn new(config: &'a Config) -> Self {
        Self {
            config,
            report: RefCell::default(),
            reported: RefCell::default(),
            met: vec![Cell::new(false); config.known_problems.len()],
            suggestions: Cell::new(0),
        }
    }

    pub(super) fn add(&self, mut fault: Diagnostic) {
        let known = &self.config.known_problems;
        if let Some(index) = known.iter().position(|known| known.get_ref().covers(&fault)) {
            self.met[index].set(true);
            fault = known[index].get_ref().excuse(fault);
        }
        let mut report = self.report.borrow_mut();
        if report.is_full(fault.severity) {
            return;
        }
        let place = fault.place().map(|at| (at.path(), at.cell(), at.line_and_column()));
        if self.reported.borrow_mut().insert(format!("{place:?} {}", fault.message)) {
            report.add(fault);
        }
    }

    pub(super) fn add_as(&self, level: Level, mut fault: Diagnostic) {
        fault.severity = match level {
            Level::Error => Severity::Error,
            Level::Warning => Severity::Warning,
            Level::Ignore => return,
        };
        self.add(fault);
    }

    /// Adds the fault and returns `None`, for a caller that gives up.
    pub(super) fn refuse<T>(&self, fault: Diagnostic) -> Option<T> {
        self.add(fault);
        None
    }

    /// Returns the value of `result`, or adds its fault at `site` and returns `None`.
    pub(super) fn keep<T>(&self, result: Result<T, Diagnostic>, site: &Site) -> Option<T> {
        result.map_err(|fault| self.add(site.mark(fault))).ok()
    }

    /// Whether no more errors would be shown, so that reading on is pointless.
    pub(super) fn is_full(&self) -> bool {
        self.report.borrow().is_full(Severity::Error)
    }

    /// Calls [`suggest`] only up to a limit, for faults that may come in their thousands.
    pub(super) fn suggest<'k>(
        &self,
        fault: Diagnostic,
        word: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Diagnostic {
        self.suggestions.set(self.suggestions.get() + 1);
        if self.suggestions.get() > MAX_SUGGESTIONS { fault } else { suggest(fault, word, known) }
    }

    pub(super) fn finish(&self) -> Report {
        let mut report = self.report.take();
        // After an error, a known problem that did not come up may only have gone unread.
        let is_whole = !report.has_errors();
        for (known, met) in self.config.known_problems.iter().zip(&self.met) {
            if is_whole && !met.get() {
                let warning = Diagnostic::warning("stale-problem", "this known problem is gone");
                report.add(known.get_ref().mark(warning).help("remove it from the list"));
            }
        }
        report
    }
}

/// Like collecting into an `Option`, but it goes on after a `None` so that every fault is found.
pub(super) fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
}
