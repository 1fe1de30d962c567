//! Running one rule, and what it reports.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Engine, EvalAltResult, Position, Scope};

use super::data_functions::Outcome;
use super::input_functions::SheetText;
use super::limits;
use super::values::{Record, Table};
use crate::source::{Diagnostic, Piece, Severity, Source};
use crate::tables::faults::RULE_CODE;
use crate::tables::site::Site;

/// What a rule has reported. Its row is quoted only if it comes to be shown.
pub(super) struct Finding {
    severity: Severity,
    message: String,
    site: Option<Site>,
    position: Position,
}

impl Finding {
    pub(super) fn to_fault(&self, source: &Arc<Source>) -> Diagnostic {
        let fault = Diagnostic::new(self.severity, RULE_CODE, &self.message);
        let Some(site) = &self.site else { return fault.at(place_in(source, self.position), "") };
        let line = self.position.line().unwrap_or(1);
        site.mark(fault).note(format!("from the rule at {}:{line}", source.path().display()))
    }
}

pub(super) struct Sandbox {
    pub(super) engine: Engine,
    pub(super) scope: Scope<'static>,
    findings: Rc<RefCell<Vec<Finding>>>,
}

impl Sandbox {
    /// `cells` is the size of the data, with which a rule's steps may grow.
    pub(super) fn new(cells: usize) -> Self {
        let (mut engine, findings) = (Engine::new(), Rc::<RefCell<Vec<_>>>::default());
        engine.set_strict_variables(true);
        let reported = findings.clone();
        limits::set(&mut engine, cells, move || reported.borrow().len());
        let mut sandbox = Self { engine, scope: Scope::new(), findings };
        sandbox.register_reports("error", Severity::Error);
        sandbox.register_reports("warning", Severity::Warning);
        // What a rule prints becomes a warning, since a terminal must not get it as it is.
        let findings = sandbox.findings.clone();
        let print = move |text: &str, position| {
            let (message, severity) = (shortened(text), Severity::Warning);
            findings.borrow_mut().push(Finding { severity, message, site: None, position });
        };
        let debug = print.clone();
        sandbox.engine.on_print(move |text| print(text, Position::NONE));
        sandbox.engine.on_debug(move |text, _, position| debug(text, position));
        sandbox
    }

    fn register_reports(&mut self, name: &str, severity: Severity) {
        use rhai::NativeCallContext as Call;
        let findings = self.findings.clone();
        let add = move |call: &Call, site: Option<Site>, message: &str| {
            let (message, position) = (shortened(message), call.call_position());
            findings.borrow_mut().push(Finding { severity, message, site, position });
        };
        let [nowhere, table, row, cell, sheet, text] = [(); 6].map(|()| add.clone());
        self.engine
            .register_fn(name, move |call: Call, message: &str| nowhere(&call, None, message))
            .register_fn(name, move |call: Call, it: Table, message: &str| {
                table(&call, Some(it.rows.entity.declaration()), message);
            })
            .register_fn(name, move |call: Call, it: Record, message: &str| -> Outcome<()> {
                row(&call, Some(it.site("")?), message);
                Ok(())
            })
            .register_fn(
                name,
                move |call: Call, it: Record, field: &str, message: &str| -> Outcome<()> {
                    cell(&call, Some(it.site(field)?), message);
                    Ok(())
                },
            )
            .register_fn(name, move |call: Call, it: SheetText, message: &str| {
                sheet(&call, Some(it.site(1, 1)), message);
            })
            .register_fn(
                name,
                move |call: Call, it: SheetText, row: i64, column: i64, message: &str| {
                    text(&call, Some(it.site(row, column)), message);
                },
            );
    }

    /// Returns what the rule reported, and why it stopped if it did not reach its end.
    pub(super) fn run(mut self, source: &Arc<Source>) -> (Vec<Finding>, Result<(), Diagnostic>) {
        let compiled = self.engine.compile_with_scope(&self.scope, source.whole().text);
        let outcome = compiled
            .map_err(Box::from)
            .and_then(|tree| self.engine.run_ast_with_scope(&mut self.scope, &tree));
        (self.findings.take(), outcome.map_err(|error| explain(*error, source)))
    }
}

fn explain(mut error: EvalAltResult, source: &Arc<Source>) -> Diagnostic {
    let mut position = error.take_position();
    while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
        error = *inner;
        position = error.take_position().or_else(position);
    }
    let (code, why) = match error {
        EvalAltResult::ErrorTerminated(why, _) => ("endless-rule", why.to_string()),
        EvalAltResult::ErrorParsing(cause, _) => ("bad-rule", cause.to_string()),
        EvalAltResult::ErrorRuntime(thrown, _) => ("bad-rule", Dynamic::to_string(&thrown)),
        other => ("bad-rule", other.to_string()),
    };
    let message = format!("the rule stopped: {}", shortened(&why));
    Diagnostic::error(code, message).at(place_in(source, position), "")
}

fn shortened(message: &str) -> String {
    const MAX_CHARS: usize = 500;
    match message.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}…", &message[..end]),
        None => message.to_owned(),
    }
}

/// The word at a position, or the start of the file.
fn place_in(source: &Arc<Source>, position: Position) -> Piece<'_> {
    let line = source.nearest_line(position.line().unwrap_or(1));
    let start = line.text.char_indices().nth(position.position().unwrap_or(1) - 1);
    let rest = start.map_or(line.end(), |(start, _)| line.skip(start));
    // A fault in a field is placed at the dot before it.
    let rest = rest.skip(usize::from(rest.text.starts_with('.')));
    let length = rest.text.find(|each: char| !each.is_alphanumeric() && each != '_');
    rest.slice(0..length.unwrap_or(rest.text.len()))
}
