//! The faults of one load, with those that `tables.toml` knows about turned into warnings.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use super::config::{Config, KnownProblem, Level};
use super::site::Site;
use super::suggest::suggest;
use crate::source::{Diagnostic, Report, Severity};

/// The limit on suggestions. Comparing a word with every key is slow, and nobody reads more.
const MAX_SUGGESTIONS: usize = 200;

/// The code of what a validation rule reports.
pub(super) const RULE_CODE: &str = "rule";

pub(super) struct Faults<'a> {
    known: Vec<Known<'a>>,
    report: RefCell<Report>,
    /// The place and message of each fault so far. One type cell can be at fault for many columns,
    /// and is reported once.
    reported: RefCell<HashSet<String>>,
    suggestions: Cell<usize>,
}

struct Known<'a> {
    problem: &'a KnownProblem,
    /// How many faults it has excused.
    used: Cell<usize>,
}

impl Known<'_> {
    fn has_room(&self) -> bool {
        self.problem.count.is_none_or(|count| self.used.get() < count.get())
    }
}

impl<'a> Faults<'a> {
    pub(super) fn new(config: &'a Config) -> Self {
        Self::knowing(config, |code| code != RULE_CODE)
    }

    /// The faults of the validation rules, which not every load runs.
    pub(super) fn of_rules(config: &'a Config) -> Self {
        Self::knowing(config, |code| code == RULE_CODE)
    }

    fn knowing(config: &'a Config, can_come_up: fn(&str) -> bool) -> Self {
        let known = config.known_problems.iter().map(|it| it.get_ref());
        let known = known.filter(|it| can_come_up(&it.code));
        Self {
            known: known.map(|problem| Known { problem, used: Cell::new(0) }).collect(),
            report: RefCell::default(),
            reported: RefCell::default(),
            suggestions: Cell::new(0),
        }
    }

    pub(super) fn add(&self, mut fault: Diagnostic) {
        let covering: Vec<_> = self.known.iter().filter(|it| it.problem.covers(&fault)).collect();
        let excusing = covering.iter().find(|it| it.has_room());
        match (excusing, covering.first()) {
            (Some(known), _) => fault = known.problem.excuse(fault),
            (None, Some(known)) => {
                let count = known.used.get();
                fault = fault
                    .note(format!("a known problem excuses {count} like this, and there are more"))
                    .help("the new one may be among those that are shown as warnings");
            }
            (None, None) => {}
        }
        let mut report = self.report.borrow_mut();
        // A fault that will not be shown needs no more work, unless a known problem must count it.
        let is_counted =
            excusing.is_some_and(|it| it.problem.count.is_some() || it.used.get() == 0);
        if report.is_full(fault.severity) && !is_counted {
            return;
        }
        let place = fault.place().map(|at| (at.path(), at.cell(), at.line_and_column()));
        if self.reported.borrow_mut().insert(format!("{place:?} {}", fault.message)) {
            excusing.inspect(|known| known.used.set(known.used.get() + 1));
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

    pub(super) fn has_errors(&self) -> bool {
        self.report.borrow().has_errors()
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
        for Known { problem, used } in self.known.iter().filter(|_| is_whole) {
            let (message, help): (String, String) = match (used.get(), problem.count) {
                (0, _) => ("this known problem is gone".into(), "remove it from the list".into()),
                (used, Some(count)) if used < count.get() => (
                    format!("this known problem excuses {count} faults, and has {used} left"),
                    format!("set its `count` to {used}, so that it cannot hide a new one"),
                ),
                _ => continue,
            };
            let warning = Diagnostic::warning("stale-problem", message);
            report.add(problem.mark(warning).help(help));
        }
        report
    }
}

/// Like collecting into an `Option`, but it goes on after a `None` so that every fault is found.
pub(super) fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
}
