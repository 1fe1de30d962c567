//! On-screen text, in one language.

/// Defines an enum of texts. Each line is a variant, its id, and the `{name}`s that it must have.
macro_rules! texts {
    ($kind:ident: $($name:ident = $id:literal $($placeholder:literal)*,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $kind {
            $($name,)*
        }

        /// The id and the placeholders of each text, in the order of the variants.
        pub(in crate::rules) const ENTRIES: &[(&str, &[&str])] =
            &[$(($id, &[$($placeholder),*]),)*];

        impl $kind {
            pub(crate) fn id(self) -> &'static str {
                ENTRIES[self as usize].0
            }
        }
    };
}

pub(super) mod camp_text;
mod ui_text;
pub(super) mod wilds_text;

use std::collections::BTreeMap;

pub(crate) use super::language::Language;
use crate::Error;
use crate::source::quoted;
pub(crate) use camp_text::CampText;
pub(crate) use ui_text::UiText;
pub(crate) use wilds_text::WildsText;

/// The text in each language, or why it cannot be used. A fault in one language leaves the others
/// playable, so it is held back until that language is asked for.
#[derive(Debug)]
pub(super) struct Translations(pub(super) Vec<(Language, Result<Strings, Error>)>);

impl Translations {
    pub(super) fn get(&self, language: Language) -> Result<Strings, Error> {
        let found = self.0.iter().find(|(own, _)| *own == language);
        found.map(|(_, strings)| strings.clone()).unwrap_or_else(|| {
            let known = Vec::from_iter(self.0.iter().map(|(own, _)| own.label())).join(", ");
            let message =
                format!("there is no language {}, only {known}", quoted(language.label()));
            Err(Error::argument(message))
        })
    }

    /// The languages that can be used.
    pub(super) fn sound(&self) -> Vec<Language> {
        self.0
            .iter()
            .filter(|(_, strings)| strings.is_ok())
            .map(|(language, _)| *language)
            .collect()
    }
}

/// The string table in one language: the text for each id.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strings(pub(super) BTreeMap<String, String>);

impl Strings {
    pub(crate) fn get<'a>(&'a self, id: &'a str) -> &'a str {
        self.0.get(id).map_or(id, String::as_str)
    }

    pub(crate) fn text(&self, text: UiText) -> &str {
        let stand_in = ui_text::STAND_INS.iter().find(|(newer, _)| *newer == text);
        match stand_in.filter(|_| !self.0.contains_key(text.id())) {
            Some((_, older)) => self.get(older.id()),
            None => self.get(text.id()),
        }
    }

    /// What the menu calls a language: the text `language_` and its label, or else that label.
    pub(crate) fn name_of(&self, language: Language) -> String {
        match (self.0.get(&format!("language_{}", language.label())), language) {
            (Some(own), _) => own.clone(),
            (None, Language::EN) => self.text(UiText::ValueEnglish).to_owned(),
            (None, Language::KO) => self.text(UiText::ValueKorean).to_owned(),
            (None, _) => language.label().to_owned(),
        }
    }

    /// Adds the newer texts that are missing. The `built_in` ones are loaded only if any is.
    pub(super) fn completed(mut self, built_in: impl FnOnce() -> Self) -> Self {
        let ids = ui_text::BUILT_IN.into_iter().map(UiText::id);
        let missing = Vec::from_iter(ids.filter(|&id| !self.0.contains_key(id)));
        if !missing.is_empty() {
            self.0.extend(built_in().0.into_iter().filter(|(id, _)| missing.contains(&&**id)));
        }
        self
    }

    /// Returns the text for `id`, with each `{name}` replaced by its value.
    pub(crate) fn fill(&self, id: &str, values: &[(&str, &str)]) -> String {
        values.iter().fold(self.get(id).to_owned(), |text, (name, value)| {
            text.replace(&format!("{{{name}}}"), value)
        })
    }
}

/// The ids that the HUD and the menus require, each with the `{name}`s that its text must have.
pub(super) fn ui_text_ids() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    let is_optional = |id: &str| {
        let stood_in_for = ui_text::STAND_INS.into_iter().map(|(newer, _)| newer);
        stood_in_for.chain(ui_text::BUILT_IN).any(|newer| newer.id() == id)
    };
    ui_text::ENTRIES.iter().copied().filter(move |(id, _)| !is_optional(id))
}
