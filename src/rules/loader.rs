//! Loading [`Rules`] from the table files, for one difficulty and one language.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ValueEnum;

use super::raw_tables::{RawTables, strings};
use super::text::{Language, Strings, Translations};
use super::{Difficulty, Rules, checks};
use crate::Error;
use crate::source::Report;
use crate::tables::{self, Choices, Database, Files};

const TEXT: &str = "StringTable.text";

/// What the rules need from the content store.
pub(crate) trait Assets: Send + Sync {
    fn picture_names(&self) -> Vec<String>;
    fn sound_names(&self) -> Vec<String>;
    /// Returns the store's table files. If a user's folder replaces them, they still supply the
    /// defaults for what that folder lacks.
    fn tables(&self) -> Files;

    /// Whether a name that a table gives leads to a picture, or else to a sound.
    fn has(&self, is_picture: bool, name: &str) -> bool;

    /// What an `asset=picture` or an `asset=sound` column may hold.
    fn names_by_kind(&self) -> Vec<(String, Vec<String>)> {
        vec![("picture".to_owned(), self.picture_names()), ("sound".to_owned(), self.sound_names())]
    }
}

/// Holds the table files as they were when it was opened, and makes [`Rules`] from them. Cloning it
/// is cheap.
#[derive(Clone)]
pub(crate) struct RulesLoader {
    /// The folder that the files came from, or `None` if they are the content store's.
    pub(crate) folder: Option<PathBuf>,
    files: Arc<Files>,
    assets: Arc<dyn Assets>,
}

impl RulesLoader {
    pub(crate) fn open(assets: Arc<dyn Assets>, folder: Option<&Path>) -> Self {
        let files = folder.map_or_else(|| assets.tables(), Files::read);
        Self::new(assets, folder, files)
    }

    /// Makes a loader from files that have been read already.
    pub(crate) fn new(
        assets: Arc<dyn Assets>,
        folder: Option<&Path>,
        files: impl Into<Arc<Files>>,
    ) -> Self {
        Self { folder: folder.map(Path::to_owned), files: files.into(), assets }
    }

    /// Whether `database` holds this game's tables, and so must pass the game's checks too.
    pub(crate) fn has_game_tables(database: &Database) -> bool {
        database.has("MovementConst")
    }

    /// Loads and checks the tables, and returns the rules with any warnings.
    pub(crate) fn read(
        &self,
        difficulty: Difficulty,
        language: Language,
    ) -> Result<(Rules, Report), Error> {
        let mut report = Report::default();
        // Whether the tables have any other language is known only once they are loaded.
        let loaded = if language == Language::KO { language } else { Language::EN };
        let database = tables::load(&self.files, &self.choices(difficulty, loaded), &mut report);
        // Rows that failed to load are missing, which would make every later fault misleading.
        let raw = (!report.has_errors())
            .then(|| RawTables::read(&database, || self.assets.tables(), &mut report));
        let raw = raw.flatten().filter(|_| !report.has_errors());
        raw.iter().for_each(|raw| checks::check(raw, &*self.assets, &mut report));
        let Some(raw) = raw.filter(|_| !report.has_errors()) else {
            return Err(Error::file(report));
        };
        let read = |other| {
            let own = match other == loaded {
                true => strings(&raw.string_rows),
                false => translate(&database, &raw, other, report.clone())?,
            };
            Ok(own.completed(|| self.built_in_strings(other)))
        };
        let mut languages = vec![Language::EN, Language::KO];
        let labels = database.variant_labels("StringTable", "text").into_iter();
        let others = labels.filter_map(|label| label.parse().ok());
        languages.extend(Vec::from_iter(others.filter(|it| !languages.contains(it))));
        let translations = Translations(languages.into_iter().map(|it| (it, read(it))).collect());
        Ok((raw.assemble(difficulty, language, translations.get(language)?, translations), report))
    }

    /// The language that `tables.toml` chooses.
    pub(crate) fn default_language(&self) -> Language {
        self.files.chosen_variant(TEXT).and_then(|label| label.parse().ok()).unwrap_or_default()
    }

    fn built_in_strings(&self, language: Language) -> Strings {
        let language = if language == Language::KO { language } else { Language::EN };
        let (sheet, mut report) =
            (self.assets.tables().only_sheet("StringTable"), Report::default());
        let database =
            tables::load(&sheet, &self.choices(Difficulty::Normal, language), &mut report);
        strings(&database.rows("StringTable", &mut report))
    }

    /// Reads the tables at every difficulty and in every language, and stops at the first failure.
    pub(crate) fn check_all(&self) -> Result<Report, Error> {
        let mut warnings = Report::default();
        let mut all_rules = Vec::new();
        for &difficulty in Difficulty::value_variants() {
            let (rules, report) = self.read(difficulty, Language::default())?;
            all_rules.push(rules);
            warnings = report;
        }
        for (_, strings) in all_rules.iter().flat_map(|rules| &rules.translations.0) {
            strings.as_ref().map_err(Error::clone)?;
        }
        Ok(warnings)
    }

    fn choices(&self, difficulty: Difficulty, language: Language) -> Choices {
        let row_set = match difficulty {
            Difficulty::Easy => Some("_Easy"),
            Difficulty::Normal => None,
            Difficulty::Hard => Some("_Hard"),
        };
        Choices {
            row_set: row_set.map(str::to_owned),
            variants: vec![(TEXT.to_owned(), language.label().to_owned())],
            ..Self::choices_for(&*self.assets)
        }
    }

    /// What every load of the game's tables needs: the names of the assets, and English for the
    /// lines that another language lacks.
    pub(crate) fn choices_for(assets: &dyn Assets) -> Choices {
        let english = |field: &str| (field.to_owned(), Language::EN.label().to_owned());
        let fallbacks = vec![english(TEXT), english("Package.price_display")];
        Choices { assets: assets.names_by_kind(), fallbacks, ..Choices::default() }
    }

    pub(crate) fn files(&self) -> &Files {
        &self.files
    }
}

/// Reads and checks the text of a language other than the one that `database` was loaded in.
/// `report` has the load's warnings, which an error shows too.
fn translate(
    database: &Database,
    raw: &RawTables,
    language: Language,
    mut report: Report,
) -> Result<Strings, Error> {
    let string_rows =
        database.rows_with_variant("StringTable", "text", language.label(), &mut report);
    if !report.has_errors() {
        checks::text::check(raw, &string_rows, &mut report);
    }
    if report.has_errors() { Err(Error::file(report)) } else { Ok(strings(&string_rows)) }
}

impl std::fmt::Debug for RulesLoader {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("RulesLoader").field("folder", &self.folder).finish_non_exhaustive()
    }
}
