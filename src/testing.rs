//! Helpers for unit tests.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::Error;
use crate::content::{Asset, AssetKind, ContentStore, Ruleset};
use crate::rules::{Campaign, RulesLoader};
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

/// The Wilds after each `(file, old, new)` replacement, with `stages` in place of those of their
/// numbers. A file is the Wilds' own if they have one of its name, and otherwise the classic one.
pub(crate) fn edited_wilds(
    edits: &[(&str, &str, &str)],
    stages: &[(u32, &str)],
) -> Result<Ruleset, Error> {
    let files = |folder: &str| {
        let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
        let read = |it: fs::DirEntry| {
            (it.file_name().into_string().unwrap(), fs::read_to_string(it.path()).unwrap())
        };
        BTreeMap::from_iter(files.flatten().filter(|it| it.path().is_file()).map(read))
    };
    let [mut classic, mut wilds, mut maps] =
        ["assets/tables", "assets/wilds", "maps/wilds"].map(files);
    for &(file, old, new) in edits {
        let text = wilds.get_mut(file).or(classic.get_mut(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old:?}");
        *text = text.replace(old, new);
    }
    maps.retain(|name, _| name.ends_with(".stage"));
    let assets = |kind, files: BTreeMap<String, String>| {
        files.into_iter().map(move |(name, text)| Asset::new(kind, &name, text.into_bytes()))
    };
    let stages = stages.iter().map(|(number, text)| (format!("{number}-test"), text.to_string()));
    let store = ContentStore::builtin()
        .with_layer(assets(AssetKind::Table, classic))
        .with_table_layer("wilds", assets(AssetKind::Table, wilds))
        .with_campaign(Campaign::Wilds, assets(AssetKind::Stage, maps))
        .with_layer(assets(AssetKind::Stage, stages.collect()));
    Ruleset::open(store, None, Default::default(), Default::default())
}

/// The built-in tables, or those in `folder`.
pub(crate) fn rules_loader(folder: Option<&Path>) -> RulesLoader {
    RulesLoader::open(std::sync::Arc::new(ContentStore::builtin()), folder)
}
