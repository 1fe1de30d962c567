//! Event sounds and monsters' frames, which tables from the first release lack.

use std::fs;
use std::path::Path;

use crate::rules::text::Language;
use crate::rules::{Difficulty, EventSounds, Id, Rules};
use crate::source::Report;
use crate::tables::{self, Choices, Export, Files, Side};
use crate::testing::{copy_of_tables, edited_tables};

fn read_without_warnings(folder: Option<&Path>, difficulty: Difficulty) -> Rules {
    let (rules, warnings) =
        crate::testing::rules_loader(folder).read(difficulty, Language::EN).unwrap();
    assert_eq!(warnings.render(false), "");
    rules
}

fn frames(rules: &Rules, monster: &str) -> [u32; 6] {
    let it = rules.monsters[&Id::new(monster)].frames;
    [it.walk_count, it.wind_up, it.strike, it.pain, it.first_death, it.last_death]
}

/// The expected values are those that the first release had in its code.
fn assert_as_released(folder: Option<&Path>) {
    let rules = read_without_warnings(folder, Difficulty::Normal);
    let released = EventSounds {
        gate_opened: "gate-open".into(),
        entered_room: "gate".into(),
        reached_exit: "exit".into(),
        sealed: "locked".into(),
        locked: "locked".into(),
        door_opened: "door-open".into(),
        door_closed: "door-close".into(),
        found_secret: "secret".into(),
        stepped: "step".into(),
        waded: "wade".into(),
        threw_switch: "lever".into(),
        lift_started: "lift-start".into(),
        lift_stopped: "lift-stop".into(),
        gusted: "gust".into(),
        jumped: "jump".into(),
        landed: "land".into(),
        switched_weapon: "switch".into(),
        out_of_ammunition: "empty".into(),
        cannot_upgrade: "empty".into(),
        hurt: "player-pain".into(),
        died: "player-death".into(),
        wound_up: "windup".into(),
        hit: "hit".into(),
        hit_critical: "hit-critical".into(),
        hit_strong: "hit-strong".into(),
        hit_weak: "hit-weak".into(),
        new_phase: "boss-phase".into(),
        menu_move: "menu-move".into(),
        menu_select: "menu-select".into(),
    };
    assert_eq!(format!("{:?}", rules.sounds), format!("{released:?}"));
    for (id, _) in rules.monsters.iter() {
        assert_eq!(frames(&rules, id.as_str()), [4, 4, 5, 6, 7, 9], "{id:?}");
    }
}

fn monsters_without_frames(folder: &Path) -> String {
    let text = fs::read_to_string(folder.join("Monster.tsv")).unwrap();
    let mut names = text.lines().nth(1).unwrap().split('\t');
    let kept = names.position(|name| name.starts_with("frames.")).unwrap();
    text.lines().map(|row| Vec::from_iter(row.split('\t').take(kept)).join("\t") + "\n").collect()
}

#[test]
fn the_built_in_tables_have_the_released_sounds_and_frames() {
    assert_as_released(None);
}

#[test]
fn a_folder_or_workbook_without_sounds_or_frames_gets_the_released_ones() {
    let folder = copy_of_tables(&[]);
    let path = folder.path();
    fs::remove_file(path.join("EventSound.tsv")).unwrap();
    fs::write(path.join("Monster.tsv"), monsters_without_frames(path)).unwrap();
    assert_as_released(Some(path));

    let mut report = Report::default();
    let files = Files::read(path);
    let database = tables::load(&files, &Choices::default(), &mut report);
    let export =
        Export { files: &files, database: &database, side: Side::Both, is_text_only: false };
    fs::write(path.join("game.xlsx"), export.workbook().unwrap()).unwrap();
    for file in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().unwrap() == "tsv" {
            fs::remove_file(file).unwrap();
        }
    }
    assert_as_released(Some(path));
}

#[test]
fn a_sound_can_be_changed_silenced_or_left_to_its_default() {
    let folder = copy_of_tables(&[
        ("EventSound.tsv", "\tjumped\tjump\t", "\tjumped\tblink\t"),
        ("EventSound.tsv", "\tstepped\tstep\t", "\tstepped\t\t"),
        ("EventSound.tsv", "\tlanded\tland\t", "#\tlanded\tslam\t"),
    ]);
    let sounds = read_without_warnings(Some(folder.path()), Difficulty::Normal).sounds;
    assert_eq!([sounds.jumped, sounds.stepped, sounds.landed], ["blink", "", "land"]);
}

#[test]
fn a_boss_has_its_monsters_frames_and_a_missing_number_has_its_default() {
    let edit =
        ("Monster.tsv", "sporecap-death\t4\t4\t5\t6\t7\t9", "sporecap-death\t2\t3\t1\t\t8\t8");
    let folder = copy_of_tables(&[edit]);
    let older =
        monsters_without_frames(folder.path()).replace(":table Monster", ":table Monster_Hard");
    fs::write(folder.path().join("Monster_Hard.tsv"), older).unwrap();
    let normal = read_without_warnings(Some(folder.path()), Difficulty::Normal);
    assert_eq!(frames(&normal, "sporecap"), [2, 3, 1, 6, 8, 8]);
    assert_eq!(frames(&normal, "boss_forest"), [2, 3, 1, 6, 8, 8]);
    let hard = read_without_warnings(Some(folder.path()), Difficulty::Hard);
    assert_eq!(frames(&hard, "sporecap"), [4, 4, 5, 6, 7, 9]);
}

#[test]
fn a_walk_of_no_frames_is_refused_even_if_its_column_loses_the_minimum() {
    let edits =
        [("Monster.tsv", "int? (min=1)", "int"), ("Monster.tsv", "imp-death\t4", "imp-death\t0")];
    let fault = edited_tables(&edits).unwrap_err().to_string();
    assert!(fault.contains("unusable-value") && fault.contains("Monster.tsv Y13"), "{fault}");
}
