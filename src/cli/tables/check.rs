//! `cub3d tables check`, which is also how a build begins.

use std::sync::Arc;

use super::input::{Input, Sources};
use crate::Error;
use crate::cli::console::counted;
use crate::cli::replacements;
use crate::rules::RulesLoader;
use crate::source::Report;
use crate::tables::{Database, Validation};

/// Returns a summary, and the warnings.
pub(super) fn run(input: &Input) -> Result<(String, Report), Error> {
    let sources = input.read()?;
    let (database, warnings) =
        finish(input, &sources, start(&sources)?, sources.files.has_rules())?;
    let (mut lines, mut warnings) = (vec![summary(&database)], warnings);
    lines.extend(sources.store.replacements(&sources.files).iter().map(replacements::line));
    sources.store.mods().all().iter().for_each(|it| warnings.merge(it.warnings.clone()));
    Ok((lines.join("\n"), warnings))
}

/// Runs the rules that come before the sheets are read.
pub(super) fn start(sources: &Sources) -> Result<Validation<'_>, Error> {
    Validation::new(&sources.files).before_loading().map_err(Error::file)
}

/// Loads the data, and holds it to the game's checks if it is the game's, and then to its rules.
pub(super) fn finish(
    input: &Input,
    sources: &Sources,
    validation: Validation,
    keeps_types: bool,
) -> Result<(Arc<Database>, Report), Error> {
    let (database, mut report) = input.load(sources, keeps_types)?;
    if RulesLoader::has_game_tables(&database) {
        let (store, files) = (Arc::new(sources.store.clone()), sources.files.clone());
        report = RulesLoader::new(store, input.folder.as_deref(), files).check_all()?;
    }
    let database = Arc::new(database);
    report.merge(validation.after_loading(&database));
    if report.has_errors() { Err(Error::file(report)) } else { Ok((database, report)) }
}

pub(super) fn summary(database: &Database) -> String {
    let (tables, rows) = database.size();
    format!("ok: {}, {}", counted(tables, "table"), counted(rows, "row"))
}
