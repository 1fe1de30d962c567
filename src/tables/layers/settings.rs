//! Merging a layer's `tables.toml` with the lower one.

use toml::{Table, Value};

use crate::source::{Diagnostic, Source};
use crate::tables::config::{Config, FILE_NAME};
use crate::tables::files::Files;
use crate::tables::name::Name;

/// The merged settings have a text of their own for exports, but their faults point at the files.
pub(super) fn merge(lower: &Files, layer: &Files) -> Result<Config, Diagnostic> {
    let mut selections = lower.config.selections.clone();
    selections.retain(|it| {
        let table = it.field.split('.').next().unwrap_or_default();
        !layer.config.replaces(&Name::new(table))
    });
    selections.extend_from_slice(&layer.config.selections);

    let mut settings = settings_of(lower);
    overlay(&mut settings, settings_of(layer));
    settings.retain(|name, _| !["sources", "replaces", "variants"].contains(&name));
    if !selections.is_empty() {
        let choices = selections.iter().map(|it| (it.field.clone(), it.label.as_str().into()));
        settings.insert("variants".into(), Value::Table(choices.collect()));
    }
    let mut config = Config::parse(&Source::new(FILE_NAME, settings.to_string()))?;
    config.selections = selections;
    config.known_problems = [lower, layer].map(|it| it.config.known_problems.clone()).concat();
    Ok(config)
}

fn settings_of(files: &Files) -> Table {
    // The text was parsed once already, when the files were read.
    files.portable_config(true).parse().unwrap_or_default()
}

fn overlay(lower: &mut Table, upper: Table) {
    for (name, value) in upper {
        match (lower.get_mut(&name), value) {
            (Some(Value::Table(lower)), Value::Table(upper)) => overlay(lower, upper),
            (Some(Value::Array(lower)), Value::Array(upper)) => lower.extend(upper),
            (_, value) => _ = lower.insert(name, value),
        }
    }
}
