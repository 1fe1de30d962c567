//! Changing the language of rules that have been read.

use std::path::Path;

use crate::Error;
use crate::rules::text::Language;
use crate::rules::{Difficulty, Rules};
use crate::source::Report;
use crate::testing::copy_of_tables;

fn read(folder: &Path, language: Language) -> Result<(Rules, Report), Error> {
    crate::testing::rules_loader(Some(folder)).read(Difficulty::Hard, language)
}

#[test]
fn changing_the_language_gives_what_reading_in_it_does() {
    let folder = copy_of_tables(&[]);
    let [english, korean] =
        [Language::EN, Language::KO].map(|it| read(folder.path(), it).unwrap().0);
    let changed = english.in_language(Language::KO).unwrap();
    assert_eq!((changed.language, changed.strings.get("coins")), (Language::KO, "금화"));
    assert_eq!(format!("{changed:?}"), format!("{korean:?}"));
    assert_eq!(format!("{:?}", korean.in_language(Language::EN).unwrap()), format!("{english:?}"));
}

#[test]
fn a_fault_in_one_language_shows_only_when_it_is_asked_for() {
    let (en, ko) = (Language::EN, Language::KO);
    let strings = |old, new| ("StringTable.tsv", old, new);
    for (sound, faulty, edits, wanted) in [
        (
            en,
            ko,
            vec![strings("\ten\tko", "\ten\tfr")],
            "cannot choose `ko` for `StringTable.text`",
        ),
        (en, ko, vec![strings("has fallen\t{boss}", "has fallen\t")], "the text needs `{boss}`"),
        (ko, en, vec![strings("{boss} has fallen", "It has fallen")], "the text needs `{boss}`"),
        (ko, en, vec![strings(", notDefault", ""), strings("Coins\t금화", "\t금화")], "is blank"),
        (
            ko,
            en,
            vec![strings("string (text", "string? (text"), strings("Coins\t금화", "-\t금화")],
            "cannot use this value",
        ),
    ] {
        let folder = copy_of_tables(&edits);
        let (rules, warnings) = read(folder.path(), sound).unwrap();
        assert_eq!(warnings.render(false), "");
        let fault = rules.in_language(faulty).expect_err(wanted).to_string();
        assert!(fault.contains(wanted), "wanted {wanted:?} in:\n{fault}");
        assert_eq!(fault, read(folder.path(), faulty).unwrap_err().to_string());
        let loader = crate::testing::rules_loader(Some(folder.path()));
        assert_eq!(fault, loader.check_all().unwrap_err().to_string());
    }
}

#[test]
fn a_line_that_a_language_lacks_is_the_english_one() {
    let folder = copy_of_tables(&[("StringTable.tsv", "Coins\t금화", "Coins")]);
    let (korean, warnings) = read(folder.path(), Language::KO).unwrap();
    assert_eq!(["coins", "hud_score"].map(|id| korean.strings.get(id)), ["Coins", "점수"]);
    assert_eq!(warnings.render(false), "");
}

#[test]
fn a_missing_language_that_is_a_known_problem_shows_the_first_column() {
    let excuse = "[[known_problems]]\ncode = 'unknown-variant'\nreason = 'Not yet'\n[naming]";
    let folder = copy_of_tables(&[
        ("StringTable.tsv", "\ten\tko", "\ten\tfr"),
        ("tables.toml", "[naming]", excuse),
    ]);
    for language in [Language::EN, Language::KO] {
        let rules = read(folder.path(), language).unwrap().0.in_language(Language::KO).unwrap();
        assert_eq!(rules.strings.get("coins"), "Coins");
    }
}

#[test]
fn newer_texts_that_a_table_lacks_are_the_built_in_ones() {
    let folder = copy_of_tables(&[
        ("StringTable.tsv", "\tprompt_door\tOpen\t열기\n", ""),
        ("StringTable.tsv", "\tPush\t밀기", "\tShove\t밀치기"),
    ]);
    let (english, warnings) = read(folder.path(), Language::EN).unwrap();
    assert_eq!(warnings.render(false), "");
    let korean = english.in_language(Language::KO).unwrap();
    for (rules, wanted) in [(english, ["Open", "Shove"]), (korean, ["열기", "밀치기"])] {
        assert_eq!(["prompt_door", "prompt_secret"].map(|id| rules.strings.get(id)), wanted);
    }
}
