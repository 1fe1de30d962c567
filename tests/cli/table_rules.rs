//! Validation rules as a designer runs them, and each of the Wilds' own on data that breaks it.

use std::fs;

use crate::sandbox::Sandbox;

/// Holds the Wilds' tables in `wilds`, after a replacement in one file.
fn edited(file: &str, old: &str, new: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("tables export --campaign wilds -o wilds").succeeds();
    replace(&sandbox, file, old, new);
    sandbox
}

fn replace(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    sandbox.edit(&format!("wilds/{file}"), old, new);
}

#[test]
fn the_built_in_tables_keep_them_and_an_export_takes_them_along() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("tables check --campaign wilds").succeeds().stderr, "");
    sandbox.run("tables export --campaign wilds -o wilds").succeeds();
    assert!(sandbox.path("wilds/rules/global/Progression.rhai").exists());
    assert_eq!(sandbox.run("tables check wilds").succeeds().stderr, "");
    sandbox.run("tables export --campaign wilds --side s -o server");
    assert!(sandbox.path("server/tables.toml").exists() && !sandbox.path("server/rules").exists());
}

#[test]
fn the_rules_of_design_fail_a_check_and_do_not_stop_the_game() {
    for (file, old, new, rule, cause) in [
        // A burrpup at its cap has 58 × 1.35 = 78 health.
        (
            "Monster.tsv",
            "Weave\t0\t87\t",
            "Weave\t0\t78\t",
            "MonsterAwakening",
            "thornhound needs 79 hp",
        ),
        (
            "EncounterTable.tsv",
            "\tHidden",
            "\tRare",
            "EncounterTable",
            "no creature in the Hidden slot",
        ),
        (
            "EncounterTable.tsv",
            "\tCommon",
            "\tRare",
            "EncounterTable",
            "no creature in the Common slot",
        ),
        ("Expedition.tsv", "finds_far\t4000", "finds_far\t5001", "DropTable", "add up to 10001"),
        (
            "Mission.tsv",
            "\tClear\tforest_ruin",
            "\tClear\tburrpup",
            "Mission",
            "must be a row of Region",
        ),
        ("Requirement.tsv", "\tveil\t2", "\tcharm\t1", "Progression", "charm comes from 0"),
    ] {
        let sandbox = edited(file, old, new);
        sandbox
            .run("tables check wilds")
            .fails(1, file)
            .fails(1, cause)
            .fails(1, &format!("{rule}.rhai"));
        assert_eq!(sandbox.state("--tables wilds --stage 1", "60 wait")["tick"], 60);
    }
}

/// The game cannot play these faults, and so finds them before any rule is run.
#[test]
fn the_rules_that_the_game_repeats_work_without_it() {
    for (file, old, new, cause) in [
        ("Monster.tsv", "\thound\t1\t3\t", "\thound\t1\t2\t", "thornhound has a max_stage of 3"),
        ("Monster.tsv", "\thound\t3\t3\t", "\tdog\t3\t3\t", "briarwolf is not form 3 of hound"),
        ("Monster.tsv", "\thound\t3\t3\t", "\tdog\t2\t3\t", "briarwolf awakens no further"),
        ("Region.tsv", "puffling;burrpup\t2;2", "puffling;burrpup\t2", "2 monsters, but 1 levels"),
        (
            "rules/tables/EncounterTable.rhai",
            "SPECIES = 4",
            "SPECIES = 9",
            "a region needs 9 species",
        ),
    ] {
        let sandbox = edited(file, old, new);
        not_for_the_game(&sandbox);
        sandbox.run("tables check wilds").fails(1, "error[rule]").fails(1, cause);
    }
}

fn not_for_the_game(sandbox: &Sandbox) {
    replace(sandbox, "Constants.tsv", "MovementConst", "OtherConst");
}

#[test]
fn the_conventions_hold_in_every_language() {
    let sandbox = edited("Monster.tsv", "portrait-burrpup", "monster-burrpup");
    assert!(sandbox.run("tables check wilds").succeeds().stderr.contains("starts with portrait-"));
    not_for_the_game(&sandbox);
    replace(&sandbox, "StringTable.tsv", "(text, notDefault)", "(text)");
    replace(&sandbox, "StringTable.tsv", "\tNip\t깨물기", "\tNip\t");
    sandbox.run("tables check wilds").fails(1, "this text is blank").fails(1, "the variant `ko`");
}

#[test]
fn a_workbook_that_has_fallen_behind_its_sheets_is_found_before_they_are_read() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("wilds")).unwrap();
    sandbox.run("tables export --campaign wilds -o wilds/sheets").succeeds();
    sandbox.run("tables export wilds/sheets -o wilds/copy.xlsx").succeeds();
    fs::rename(sandbox.path("wilds/sheets/tables.toml"), sandbox.path("wilds/tables.toml"))
        .unwrap();
    replace(&sandbox, "tables.toml", "version = 1", "sources = ['sheets']");
    replace(&sandbox, "tables.toml", "\"rules\"", "'sheets/rules'");
    sandbox.run("tables check wilds").succeeds();
    replace(&sandbox, "sheets/Mission.tsv", "\t25\tcodex_25\n", "\t25\tcodex_25\n\tno number\n");
    let run = sandbox
        .run("tables check wilds")
        .fails(1, "copy.xlsx Mission!A1")
        .fails(1, "and sheets/Mission.tsv has");
    assert!(!run.stderr.contains("no number"));
}

#[test]
fn a_rule_that_doubles_a_value_for_ever_is_stopped() {
    let sandbox = Sandbox::new();
    sandbox.write("tables.toml", "validation.rules = 'rules'");
    sandbox.write("T.tsv", ":table T\n:field\tid\n:type\tint\n");
    for first in ["\"x\"", "[1]"] {
        sandbox.write("rules/global/a.rhai", format!("let all = {first};\nloop {{ all += all; }}"));
        sandbox.run("tables check .").fails(1, "it took 512 MiB of memory").fails(1, "a.rhai:2:");
    }
}

/// These need a process of their own. The limit on memory counts all of one, so another test's
/// thread could stop a long rule first.
#[test]
fn an_endless_rule_is_stopped_and_ends_its_stage() {
    let sandbox = Sandbox::new();
    sandbox.write("tables.toml", "validation.rules = 'rules'");
    sandbox.write("T.tsv", ":table T\n:field\tid\n:type\tint\n");
    sandbox.write("rules/global/b.rhai", "error(\"later\")");
    for (script, cause) in [
        ("loop { warning(\"again\") }", "it reported 200000 faults"),
        ("loop { try { loop {} } catch {} }", " steps"),
    ] {
        sandbox.write("rules/global/a.rhai", script);
        let run = sandbox.run("tables check .").fails(1, cause).fails(1, "a.rhai:1:");
        assert!(run.stderr.starts_with("Error\nerror[endless-rule]"), "{run:#?}");
        assert!(!run.stderr.contains("later"));
    }
}
