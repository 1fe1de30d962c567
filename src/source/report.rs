//! All the diagnostics of one run, up to a number that a person can read.

use super::{Diagnostic, Severity};

/// How many errors, and how many warnings, a report keeps.
const MAX_KEPT: usize = 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    dropped_errors: bool,
    dropped_warnings: bool,
    last_line: Option<&'static str>,
}

impl Report {
    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        let (kept, dropped) = match diagnostic.severity {
            Severity::Error => (&mut self.errors, &mut self.dropped_errors),
            Severity::Warning => (&mut self.warnings, &mut self.dropped_warnings),
        };
        if kept.len() < MAX_KEPT {
            kept.push(diagnostic);
        } else {
            *dropped = true;
        }
    }

    /// Returns the value of `result`, or adds its fault and returns `None`.
    pub(crate) fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    /// Sets a line about the whole report, which follows all its messages.
    pub(crate) fn end_with(&mut self, line: &'static str) {
        self.last_line = Some(line);
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.last_line = self.last_line.or(other.last_line);
        self.dropped_errors |= other.dropped_errors;
        self.dropped_warnings |= other.dropped_warnings;
        other.errors.into_iter().chain(other.warnings).for_each(|diagnostic| self.add(diagnostic));
    }

    /// Returns the report with its warnings turned into errors.
    pub(crate) fn warnings_as_errors(mut self) -> Self {
        self.dropped_errors |= std::mem::take(&mut self.dropped_warnings);
        for mut warning in std::mem::take(&mut self.warnings) {
            warning.severity = Severity::Error;
            self.add(warning);
        }
        self
    }

    /// Turns the errors that have this code into warnings.
    pub(crate) fn forgive(&mut self, code: &str) {
        for mut fault in std::mem::take(&mut self.errors) {
            fault.severity = if fault.code == code { Severity::Warning } else { fault.severity };
            self.add(fault);
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether more of this severity would be dropped, so that a parser can stop composing them.
    pub(crate) fn is_full(&self, severity: Severity) -> bool {
        match severity {
            Severity::Error => self.dropped_errors,
            Severity::Warning => self.dropped_warnings,
        }
    }

    /// Errors and then warnings, each in the order of the file.
    pub(crate) fn diagnostics(&self) -> Vec<&Diagnostic> {
        let mut all: Vec<&Diagnostic> = self.errors.iter().chain(&self.warnings).collect();
        all.sort_by_key(|each| {
            (
                each.severity,
                each.place().map(|place| (place.path(), place.cell(), place.bytes.start)),
            )
        });
        all
    }

    /// Every message, with blank lines between them. Empty if there are none.
    pub(crate) fn render(&self, colour: bool) -> String {
        let mut messages: Vec<String> =
            self.diagnostics().iter().map(|each| each.render(colour) + "\n").collect();
        for (dropped, what) in
            [(self.dropped_errors, "errors"), (self.dropped_warnings, "warnings")]
        {
            if dropped {
                messages.push(format!("note: only the first {MAX_KEPT} {what} are shown\n"));
            }
        }
        messages.extend(self.last_line.map(|line| format!("{line}\n")));
        messages.join("\n")
    }
}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut report = Self::default();
        report.add(diagnostic);
        report
    }
}
