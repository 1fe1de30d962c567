//! Validation rules, which a designer writes in Rhai. `docs/table-rules.md` is their reference.

mod data_functions;
mod input_functions;
mod limits;
mod sandbox;
mod values;
mod view;

use std::sync::Arc;

use super::faults::Faults;
use super::name::pascal;
use super::scripts::{Script, Stage};
use super::suggest::suggest;
use super::{Database, Files};
use crate::platform::threads;
use crate::source::{Diagnostic, Report};
use input_functions::Inputs;
use sandbox::Sandbox;
use values::Table;
use view::{Alternative, View};

/// Rhai evaluates by recursion, and nested data is dropped by it.
const STACK_MIB: usize = 256;

/// The rules of one set of files. After an error in a stage, the later ones must not be run.
pub(crate) struct Validation<'a> {
    files: &'a Files,
    faults: Faults<'a>,
    cells: usize,
}

impl<'a> Validation<'a> {
    pub(crate) fn new(files: &'a Files) -> Self {
        let cells = files.sheets.iter().map(|sheet| sheet.width() * sheet.height()).sum();
        let faults = Faults::of_rules(&files.config);
        files.scripts.faults.diagnostics().into_iter().for_each(|it| faults.add(it.clone()));
        Self { files, faults, cells }
    }

    fn scripts(&self, stage: Stage) -> impl Iterator<Item = &'a Script> + use<'a> {
        self.files.scripts.all.iter().filter(move |script| script.stage == stage)
    }

    /// Runs the stage `pre`, and fails with its report.
    pub(crate) fn before_loading(self) -> Result<Self, Report> {
        // Unreadable files are the load's to report.
        if self.files.are_readable()
            && !self.faults.has_errors()
            && self.scripts(Stage::Pre).next().is_some()
        {
            let inputs = Inputs::of(self.files);
            self.scripts(Stage::Pre).all(|script| {
                self.run(script, None, |mut sandbox| {
                    inputs.register(&mut sandbox.engine);
                    (sandbox.run(&script.source), ())
                })
                .is_some()
            });
        }
        if self.faults.has_errors() { Err(self.faults.finish()) } else { Ok(self) }
    }

    /// Runs the other stages, and returns the faults of all. `database` must have its types.
    pub(crate) fn after_loading(self, database: &Arc<Database>) -> Report {
        for stage in [Stage::Tables, Stage::Global] {
            if !self.faults.has_errors() {
                self.scripts(stage).all(|script| self.run_on_data(script, database).is_some());
            }
        }
        self.faults.finish()
    }

    /// Runs a rule on the data as loaded, and again in each row set and variant of what it read.
    fn run_on_data(&self, script: &Script, database: &Arc<Database>) -> Option<()> {
        let own = match script.stage {
            Stage::Tables => {
                Some(table_of(script, database).map_err(|it| self.faults.add(it)).ok()?)
            }
            _ => None,
        };
        let run_in = |alternative: Alternative| {
            let note = match &alternative {
                Alternative::None => None,
                Alternative::RowSet(set) => Some(format!("with the row set `{set}`")),
                Alternative::Variant { table, field, label } => {
                    Some(format!("with the variant `{label}` of `{table}.{field}`"))
                }
            };
            self.run(script, note, |mut sandbox| {
                let view = View::new(database, alternative.clone());
                data_functions::register(&mut sandbox.engine, &view);
                if let Some(rows) = own.as_ref().and_then(|name| view.table(name)) {
                    let table = Table { view: view.clone(), rows };
                    sandbox.scope.push("rows", table.pick(0..table.rows.nodes.len()));
                    sandbox.scope.push("table", table);
                }
                (sandbox.run(&script.source), view.met.take())
            })
        };
        run_in(Alternative::None)?.into_iter().try_for_each(|other| run_in(other).map(drop))
    }

    /// Reports what `work` finds. Returns `None` if the rule itself is at fault, which ends its
    /// stage, so that a folder of endless rules takes no longer than one.
    fn run<T: Send>(
        &self,
        script: &Script,
        note: Option<String>,
        work: impl Fn(Sandbox) -> ((Vec<sandbox::Finding>, Result<(), Diagnostic>), T) + Sync,
    ) -> Option<T> {
        let cells = self.cells;
        let ((findings, ending), result) =
            threads::with_stack(STACK_MIB, || work(Sandbox::new(cells)));
        let add = |fault: Diagnostic| self.faults.add(note.iter().fold(fault, Diagnostic::note));
        let ending = ending.map_err(add);
        for finding in findings.iter().take_while(|_| !self.faults.is_full()) {
            add(finding.to_fault(&script.source));
        }
        ending.ok().map(|()| result)
    }
}

/// The table that a rule's file is named for, as `Monster.rhai` and `MonsterRules.rhai` are.
fn table_of(script: &Script, database: &Database) -> Result<String, Diagnostic> {
    let (tables, written) = (&database.model.tables, script.name.file_stem().unwrap_or_default());
    let name = pascal(&written.to_string_lossy());
    let short = name.strip_suffix("Rules").unwrap_or(&name);
    [&name, short].into_iter().find(|it| tables.contains_key(*it)).map(str::to_owned).ok_or_else(
        || {
            let message = format!("{} is named for no table", script.source.path().display());
            suggest(
                Diagnostic::error("unknown-table", message),
                short,
                tables.values().map(|it| it.name.written()),
            )
        },
    )
}
