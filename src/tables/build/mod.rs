//! Building the targets of `tables.toml` for other programs. `docs/table-builds.md` is the manual.

pub(super) mod binary;
mod cache;
pub(super) mod columns;
mod csharp;
mod exports;
mod outputs;
mod stored;

use std::path::PathBuf;

use toml::Spanned;

use super::faults::all;
use super::model::TableType;
use super::targets::{Target, TargetKind, path_in};
use super::{Database, Files};
use crate::source::{Diagnostic, Report};
pub(crate) use cache::Cache;
use columns::{Column, columns_of};
pub(crate) use outputs::{Outputs, Written};

/// Works out every target's files. `database` must be `files` loaded with their types, and without
/// errors. The outputs are of use only if this reports none either.
pub(crate) fn build(files: &Files, database: &Database, report: &mut Report) -> Outputs {
    let mut outputs = Outputs::default();
    for target in &files.config.targets {
        let build = match target.kind {
            TargetKind::Binary => binary::build,
            TargetKind::Csharp => csharp::build,
            TargetKind::Json | TargetKind::Xlsx | TargetKind::Text => exports::build,
        };
        // Two targets would meet the same fault in a table.
        if !report.has_errors() {
            build(&Job { files, database, target }, &mut outputs, report);
        }
    }
    report.merge(std::mem::take(&mut outputs.faults));
    outputs
}

/// One target, and the data that it is built from.
struct Job<'a> {
    files: &'a Files,
    database: &'a Database,
    target: &'a Target,
}

impl<'a> Job<'a> {
    fn path(&self, setting: &Spanned<String>) -> PathBuf {
        path_in(&self.files.folder, setting.get_ref())
    }

    fn mark(&self, fault: Diagnostic, setting: &Spanned<String>) -> Diagnostic {
        self.files.config.mark(fault, setting.span())
    }

    fn data_extension(&self) -> &'a str {
        self.target.data_extension(&self.files.config.targets)
    }

    /// The tables of both sides, each with its columns.
    fn tables(&self, report: &mut Report) -> Option<Vec<(&'a TableType, Vec<Column>)>> {
        let tables = self.database.model.tables.values();
        all(tables.map(|table| Some((table, report.keep(columns_of(table))?))))
    }
}
