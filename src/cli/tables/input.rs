//! The data that a `tables` command works on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use crate::Error;
use crate::content::{ContentStore, Mods, store_and_tables};
use crate::rules::{Campaign, RulesLoader};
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

    /// Lay this mod's tables over them; the later wins
    #[arg(long = "mod", value_name = "PATH")]
    mods: Vec<PathBuf>,

    #[command(flatten)]
    variants: Variants,
}

#[derive(Clone, Debug, Args)]
pub(super) struct Variants {
    /// Choose one of a field's `:variant` columns
    #[arg(long = "variant", value_name = "TABLE.FIELD=LABEL", value_parser = variant)]
    pub(super) chosen: Vec<(String, String)>,
}

fn variant(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(field, _)| field.contains('.'));
    let (field, label) = parts.ok_or("a variant is chosen like StringTable.text=ko")?;
    Ok((field.to_owned(), label.to_owned()))
}

/// The files of the tables, and the store of the game that they would be for.
pub(super) struct Sources {
    pub(super) store: ContentStore,
    pub(super) files: Arc<Files>,
}

impl Input {
    pub(super) fn of_folder(folder: &Path, variants: &Variants) -> Self {
        Self {
            folder: Some(folder.to_owned()),
            campaign: None,
            mods: Vec::new(),
            variants: variants.clone(),
        }
    }

    pub(super) fn read(&self) -> Result<Sources, Error> {
        self.read_from(self.folder.as_deref(), &Mods::read(&self.mods)?)
    }

    pub(super) fn read_from(&self, folder: Option<&Path>, mods: &Mods) -> Result<Sources, Error> {
        let (store, files) = store_and_tables(self.campaign, folder, mods)?;
        Ok(Sources { store, files: Arc::new(files) })
    }

    /// Loads the data with its warnings, or fails if it has errors.
    pub(super) fn load(
        &self,
        sources: &Sources,
        keeps_types: bool,
    ) -> Result<(Database, Report), Error> {
        let load = |base: Choices| {
            let (mut report, variants) = (Report::default(), self.variants.chosen.clone());
            let choices = Choices { variants, keeps_types, ..base };
            (tables::load(&sources.files, &choices, &mut report), report)
        };
        let (mut database, mut report) = load(Choices::default());
        // The game's pictures and sounds have no root, which is a fault once other kinds have one.
        // So is a line that a translation lacks, unless English stands in for it.
        if report.has_errors() && RulesLoader::has_game_tables(&database) {
            (database, report) = load(RulesLoader::choices_for(&sources.store));
        }
        if report.has_errors() { Err(Error::file(report)) } else { Ok((database, report)) }
    }
}
