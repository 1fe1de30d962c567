//! The notation, section by section of `docs/tables.md`. Inputs draw tabs as `|`.

mod api;
mod binary;
mod binary_reader;
mod cells;
mod columns;
mod exports;
mod grid;
mod groups;
mod keys;
mod layers;
mod properties;
mod rules;
mod schemas;
mod settings;
mod workbooks;

use std::path::Path;

use serde_json::Value as Json;

use super::{Choices, Database, Export, Files, Side, load};
use crate::source::{Diagnostic, Report, Severity};

struct Loaded {
    files: Files,
    database: Database,
    report: Report,
}

/// `text` is `T.tsv` until a line such as `== s.tbs` starts another file. Lines lose their indent.
fn split_files(text: &str) -> Vec<(String, Vec<u8>)> {
    let mut files = vec![("T.tsv".to_owned(), Vec::new())];
    for line in text.lines().map(str::trim_start) {
        if let Some(name) = line.strip_prefix("== ") {
            files.push((name.to_owned(), Vec::new()));
        } else if let Some((name, bytes)) = files.last_mut() {
            let line = if name.ends_with(".tsv") { line.replace('|', "\t") } else { line.into() };
            bytes.extend(line.bytes().chain([b'\n']));
        }
    }
    files
}

impl Loaded {
    fn new(text: &str) -> Self {
        Self::choosing(text, &Choices::default())
    }

    fn choosing(text: &str, choices: &Choices) -> Self {
        Self::from_bytes(&split_files(text), choices)
    }

    fn from_bytes(contents: &[(String, Vec<u8>)], choices: &Choices) -> Self {
        let contents = contents.iter().map(|(name, bytes)| (Path::new(name), &bytes[..]));
        let (files, mut report) = (Files::in_memory(contents), Report::default());
        let database = load(&files, choices, &mut report);
        Self { files, database, report }
    }

    #[track_caller]
    fn export(&self, side: Side) -> Export<'_> {
        assert!(!self.report.has_errors(), "{}", self.report.render(false));
        Export { files: &self.files, database: &self.database, side, is_text_only: false }
    }

    #[track_caller]
    fn json(&self) -> Json {
        self.export(Side::Both).json()
    }

    fn faults(&self) -> String {
        describe(&self.report)
    }
}

/// Each fault as `code D11` or `code line:column`, with a `?` after the code of a warning.
fn describe(report: &Report) -> String {
    let describe = |fault: &Diagnostic| {
        let place = fault.place().map_or(String::new(), |place| match place.cell() {
            Some(cell) => format!(" {cell}"),
            None => format!(" {}:{}", place.line_and_column().0, place.line_and_column().1),
        });
        let mark = if fault.severity == Severity::Warning { "?" } else { "" };
        format!("{}{mark}{place}", fault.code)
    };
    report.diagnostics().into_iter().map(describe).collect::<Vec<_>>().join(", ")
}

/// Checks what each input gives: its faults if it has any, and otherwise `pick` of its JSON.
#[track_caller]
fn check_all(
    cases: impl IntoIterator<Item = (String, &'static str)>,
    pick: impl Fn(&Json) -> &Json,
) {
    let wrong = cases.into_iter().filter_map(|(input, expected)| {
        let loaded = Loaded::new(&input);
        let faults = Some(loaded.faults()).filter(|faults| !faults.is_empty());
        let found = faults.unwrap_or_else(|| pick(&loaded.json()).to_string().replace('"', "'"));
        let report = loaded.report.render(false);
        (found != expected).then(|| format!("{input}\nwanted {expected}\n   got {found}\n{report}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

/// Each input follows `start`, and gives faults or the JSON of `T`. A ` / ` is a line end.
#[track_caller]
fn check(start: &str, cases: &[(&str, &'static str)]) {
    check_with(start, "", cases);
}

/// Works as [`check`] does, with `rest` after each input.
#[track_caller]
fn check_with(start: &str, rest: &str, cases: &[(&str, &'static str)]) {
    let input = |middle: &str| format!("{start}{middle}\n\n{rest}").replace(" / ", "\n");
    check_all(cases.iter().map(|(middle, expected)| (input(middle), *expected)), |json| &json["T"]);
}

/// A table up to the name of its second column, which is C. Its types are in row 3.
const TABLE: &str = ":table T / :field|id|";
