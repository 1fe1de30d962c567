//! Helpers for unit tests.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::Error;
use crate::content::ContentStore;
use crate::content::Ruleset;
use crate::rules::RulesLoader;
use crate::source::{Diagnostic, Report, Severity};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
pub(crate) fn seeded(cases: u32) -> Config {
    let from_environment = Config::default();
    let is_set = |name| std::env::var_os(name).is_some();
    Config {
        cases: if is_set("PROPTEST_CASES") { from_environment.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") {
            from_environment.rng_seed
        } else {
            RngSeed::Fixed(42)
        },
        failure_persistence: None,
        max_shrink_iters: 200,
        ..from_environment
    }
}

/// Each diagnostic as `code line:column`, with a `?` after the code of a warning.
pub(crate) fn faults(report: &Report) -> Vec<String> {
    let describe = |diagnostic: &Diagnostic| {
        let place = diagnostic.place().map(|place| place.line_and_column());
        let place = place.map(|(line, column)| format!(" {line}:{column}")).unwrap_or_default();
        format!(
            "{}{}{place}",
            diagnostic.code,
            if diagnostic.severity == Severity::Warning { "?" } else { "" }
        )
    };
    report.diagnostics().into_iter().map(describe).collect()
}

/// `sample` with a few runs of bytes replaced by noise or by one of `words`.
pub(crate) fn mutated(
    sample: Vec<u8>,
    words: &'static [&'static str],
) -> impl Strategy<Value = Vec<u8>> {
    let insertion = prop_oneof![
        1 => prop::collection::vec(any::<u8>(), 0..3),
        4 => prop::sample::select(words).prop_map(|word| word.as_bytes().to_vec()),
    ];
    prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, insertion), 1..6).prop_map(
        move |edits| {
            let mut bytes = sample.clone();
            for (at, removed, inserted) in edits {
                let at = at.index(bytes.len() + 1);
                bytes.splice(at..bytes.len().min(at + removed), inserted);
            }
            bytes
        },
    )
}

/// The built-in tables after each `(file, old, new)` replacement.
pub(crate) fn copy_of_tables(edits: &[(&str, &str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/tables");
    for file in fs::read_dir(source).unwrap().flatten() {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    for (file, old, new) in edits {
        let text = fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old:?}");
        fs::write(folder.path().join(file), text.replace(old, new)).unwrap();
    }
    folder
}

pub(crate) fn edited_tables(edits: &[(&str, &str, &str)]) -> Result<Ruleset, Error> {
    let folder = copy_of_tables(edits);
    Ruleset::open(
        ContentStore::builtin(),
        Some(folder.path()),
        Default::default(),
        Default::default(),
    )
}

/// The built-in tables, or those in `folder`.
pub(crate) fn rules_loader(folder: Option<&Path>) -> RulesLoader {
    RulesLoader::open(std::sync::Arc::new(ContentStore::builtin()), folder)
}
