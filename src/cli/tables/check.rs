//! `cub3d tables check`.

use std::sync::Arc;

use super::input::Input;
use crate::Error;
use crate::cli::console::counted;
use crate::content::ContentStore;
use crate::rules::{Campaign, RulesLoader};
use crate::source::Report;

/// Returns a summary, and the warnings.
pub(super) fn run(input: &Input) -> Result<(String, Report), Error> {
    let (files, database, mut warnings) = input.load()?;
    if RulesLoader::has_game_tables(&database) {
        let store = Arc::new(ContentStore::of(Campaign::of_tables(&files)));
        warnings = RulesLoader::new(store, input.folder.as_deref(), files).check_all()?;
    }
    let (tables, rows) = database.size();
    Ok((format!("ok: {}, {}", counted(tables, "table"), counted(rows, "row")), warnings))
}
