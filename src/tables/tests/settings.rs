//! `tables.toml`, and which files are read.

use std::fs;

use super::{Choices, Files, Report, check, check_with, describe, load, split_files};

#[test]
fn a_wrong_setting_is_refused_at_its_place() {
    check(
        ":table T / :field|id|v / :type|int|int[] / |1|2/3 / == tables.toml / ",
        &[
            ("version = 1 / array_separator = '/'", "[{'id':1,'v':[2,3]}]"),
            ("novelty = true / version = 2", "bad-config 2:11"),
            ("array_separator = '//'", "bad-config 1:19"),
            ("sorces = []", "bad-config 1:1"),
            ("row_sets = '('", "bad-config 1:12"),
            ("row_sets = '(?<table>.*)'", "bad-config 1:12"),
            ("naming.fields = 'kebab'", "bad-config 1:17"),
            ("variants.T.v = 1", "bad-config 1:10"),
            ("[assets", "bad-config 1:8"),
        ],
    );
}

#[test]
fn each_kind_of_name_can_be_held_to_a_style() {
    let data = ":table T / :field|id|max_hp|at.pos / :type|int|int|vec2i / :const Caps / \
        :field|name|type|value / |MaxHp|int|1 / == s.tbs / enum E / value BIG_ONE / \
        == tables.toml / [naming] / ";
    check(
        data,
        &[
            (
                "fields = 'snake' / entities = 'pascal' / labels = 'upper-snake' / \
                    constants = 'pascal'",
                "[]",
            ),
            ("fields = 'camel'", "naming-style C2"),
            ("fields = 'camel' / violations = 'warning'", "naming-style? C2"),
            ("entities = 'upper-snake'", "naming-style A4"),
            ("labels = 'pascal'", "naming-style 2:7"),
            ("constants = 'snake'", "naming-style B6"),
        ],
    );
    check(
        ":table T / :field|id|",
        &[
            ("a__b / :type|int|int", "spelling? C2"),
            ("a.max_hp|b.maxHp / :type|int|int|int", "spelling? D2"),
            ("a__b / :type|int|int / == tables.toml / naming.spelling = 'error'", "spelling C2"),
            ("a__b / :type|int|int / == tables.toml / naming.spelling = 'ignore'", "[]"),
        ],
    );
}

#[test]
fn a_known_problem_is_reported_and_does_not_fail() {
    let data = ":table T / :field|id / :type|int (min=5) / |1 / |2 / == tables.toml / \
        [[known_problems]] / ";
    check_with(
        data,
        "reason = 'being tuned'",
        &[
            ("code = 'min'", "min? B4, min? B5"),
            ("code = 'min' / sheet = 'T' / cell = 'b5'", "min B4, min? B5"),
            ("code = 'min' / sheet = 'T.tsv' / contains = '`1`'", "min B5, min? B4"),
            ("code = 'min' / sheet = 'U'", "min B4, min B5"),
            (
                "code = 'min' / reason = '' / [[known_problems]] / code = 'max'",
                "min? B4, min? B5, stale-problem? 4:1",
            ),
        ],
    );
}

/// The faults of a folder, and the names of its files that would be watched.
fn in_folder(text: &str, choices: &Choices) -> (String, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in split_files(&text.replace(" / ", "\n")) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let mut report = Report::default();
    let files = Files::read(folder.path());
    load(&files, choices, &mut report);
    let inside = files.paths().iter().map(|path| path.strip_prefix(folder.path()).unwrap());
    (describe(&report), inside.map(|path| path.to_string_lossy().replace('\\', "/")).collect())
}

#[test]
fn disabled_hidden_and_unlisted_files_are_not_read() {
    let text = ":table Bad / == #off.tbs / x / == .hidden.tbs / x / == ~$lock.xlsx / x / \
        == #old/a.tbs / x / \
        == in/A.TBS / enum A / == notes.txt / == tables.toml / ";
    let read = |settings: &str| in_folder(&format!("{text}{settings}"), &Choices::default());
    let (faults, paths) = read("");
    assert_eq!(faults, "missing-header A1");
    assert_eq!(paths, ["", "tables.toml", "T.tsv", "in", "in/A.TBS"]);
    assert_eq!(read("sources = ['in', './in/A.TBS']").0, "");
    assert_eq!(read("sources = ['in', 'out']").0, "unreadable-file 1:18");
    assert_eq!(read("sources = ['notes.txt']").0, "unreadable-file 1:12");
}

#[test]
fn an_asset_is_a_file_under_its_root_or_a_built_in_name() {
    let text = ":table T / :field|id|v / :type|int|string[] (asset=icon) / \
        |1|sword;SWORD.jpg;;ui/map;map / |2|axe / == icons/Sword.png / \
        == icons/ui/map.png / == tables.toml / ";
    let axe = Choices { assets: vec![("icon".into(), vec!["axe".into()])], ..Choices::default() };
    for (settings, choices, expected) in [
        ("", &Choices::default(), ""),
        ("assets.roots.icon = 'icons'", &Choices::default(), "missing-asset? C5"),
        (
            "assets.roots.icon = 'icons' / assets.missing = 'error'",
            &Choices::default(),
            "missing-asset C5",
        ),
        ("assets.roots.icon = 'icons'", &axe, ""),
        ("assets.roots.model = 'icons'", &Choices::default(), "unchecked-assets? C3"),
        (
            "assets.roots.model = 'icons'\nassets.missing = 'error'",
            &Choices::default(),
            "unchecked-assets C3",
        ),
        ("assets.roots.icon = 'gone'", &Choices::default(), "unreadable-file 1:21"),
    ] {
        assert_eq!(in_folder(&format!("{text}{settings}"), choices).0, expected, "{settings}");
    }
}
