//! The data that a `tables` command works on.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::Error;
use crate::content::store_and_tables;
use crate::rules::{Assets, Campaign, RulesLoader};
use crate::source::Report;
use crate::tables::{self, Choices, Database, Files};

#[derive(Debug, Args)]
pub(in crate::cli) struct Input {
    /// A folder of .tbs, .tsv, .csv and .xlsx files [default: the built-in data]
    #[arg(value_name = "DIR")]
    pub(super) folder: Option<PathBuf>,

    /// Whose built-in data [default: classic]
    #[arg(long)]
    campaign: Option<Campaign>,

    /// Choose one of a field's `:variant` columns
    #[arg(long = "variant", value_name = "TABLE.FIELD=LABEL", value_parser = variant)]
    variants: Vec<(String, String)>,
}

fn variant(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(field, _)| field.contains('.'));
    let (field, label) = parts.ok_or("a variant is chosen like StringTable.text=ko")?;
    Ok((field.to_owned(), label.to_owned()))
}

impl Input {
    /// Loads the data with its warnings, or fails if it has errors.
    pub(super) fn load(&self) -> Result<(Files, Database, Report), Error> {
        self.load_from(self.folder.as_deref())
    }

    pub(super) fn load_from(
        &self,
        folder: Option<&Path>,
    ) -> Result<(Files, Database, Report), Error> {
        let (store, files) = store_and_tables(self.campaign, folder)?;
        let load = |assets| {
            let mut report = Report::default();
            let choices = Choices { variants: self.variants.clone(), assets, row_set: None };
            (tables::load(&files, &choices, &mut report), report)
        };
        let (mut database, mut report) = load(Vec::new());
        // The game's pictures and sounds have no root, which is a fault once other kinds have one.
        if report.has_errors() && RulesLoader::has_game_tables(&database) {
            (database, report) = load(store.names_by_kind());
        }
        if report.has_errors() { Err(Error::file(report)) } else { Ok((files, database, report)) }
    }
}
