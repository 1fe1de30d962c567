//! The option that says where the game's tables are.

use std::path::PathBuf;

use clap::Args;

use crate::Error;
use crate::playthrough::Ruleset;
use crate::rules::text::Language;
use crate::rules::{Difficulty, RuleBook};

#[derive(Debug, Args)]
pub(super) struct GameData {
    /// Use this folder's tables in place of the built-in ones; `cub3d tables export` makes one
    #[arg(long, value_name = "DIR", help_heading = "Game")]
    pub(super) tables: Option<PathBuf>,
}

impl GameData {
    pub(super) fn read(
        &self,
        difficulty: Difficulty,
        language: Language,
    ) -> Result<Ruleset, Error> {
        Ruleset::read(RuleBook::open(self.tables.as_deref())?, difficulty, language)
    }

    /// For a command that needs only the ids.
    pub(super) fn read_any(&self) -> Result<Ruleset, Error> {
        self.read(Difficulty::default(), Language::default())
    }
}
