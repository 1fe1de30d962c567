//! `cub3d tables check` and `cub3d tables export`.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const WEAPONS: &str = "\
:table Weapon
:field\tid\tname\tname\tcost
:type\tstring\tstring (text)\t\tCost
:target\t\tc\t\ts
:variant\t\t\tko
\tknife\tKnife\t칼\tgold,3
";

/// Holds the folder `data`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("data/sheets/Weapon.tsv", WEAPONS);
    sandbox.write("data/shop.tbs", "struct Cost (sep=\",\")\nfield of string\nfield amount int\n");
    sandbox
}

fn exported(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("tables export {arguments} -o out.json")).succeeds();
    serde_json::from_slice(&fs::read(sandbox.path("out.json")).unwrap()).unwrap()
}

#[test]
fn check_counts_sound_data_and_names_the_cell_of_a_fault() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("tables check data").succeeds().stdout, "ok: 1 table, 1 row\n");
    sandbox.write("data/sheets/Weapon.tsv", WEAPONS.replace("gold,3", "gold,x"));
    sandbox.run("tables check data").fails(1, "Weapon.tsv E6");
    sandbox.run("tables export data -o out.json").fails(1, "`x` is not an int");
    assert!(!sandbox.path("out.json").exists());
}

#[test]
fn a_wrong_folder_or_option_is_refused() {
    let sandbox = sandbox();
    sandbox.run("tables check gone").fails(1, "cannot read gone: no such file");
    sandbox.run("tables check room.cub").fails(1, "cannot read room.cub");
    sandbox.run("--state --tables data/shop.tbs").fails(1, "name the folder").fails(1, "`data`");
    sandbox.write("empty/notes.txt", "");
    sandbox.run("tables check empty").fails(1, "nothing is declared in empty");
    sandbox.run("tables check data --variant Weapon.name=fr").fails(1, "cannot choose `fr`");
    sandbox.run("tables export data -o gone/out.json").fails(1, "its folder does not exist");
    sandbox.run("tables export data -o room.cub").fails(2, ".json, .xlsx, or a folder");
    sandbox.run("tables export data -o out.json --side x").fails(2, "c and s");
    sandbox.run("tables").fails(2, "check");
}

#[test]
fn json_can_have_one_side_one_variant_or_only_text() {
    let sandbox = sandbox();
    let cost = json!({"of": "gold", "amount": 3});
    for (options, row) in [
        ("", json!({"id": "knife", "name": "Knife", "cost": cost})),
        ("--side s", json!({"id": "knife", "cost": cost})),
        ("--side c --variant Weapon.name=ko", json!({"id": "knife", "name": "칼"})),
    ] {
        assert_eq!(exported(&sandbox, &format!("data {options}")), json!({"Weapon": [row]}));
    }
    assert_eq!(exported(&sandbox, "data --text")["Weapon"][1]["text"], "칼");
}

#[test]
fn the_built_in_data_is_the_same_after_a_folder_and_after_a_workbook() {
    let sandbox = Sandbox::new();
    sandbox.run("tables check").succeeds();
    let built_in = exported(&sandbox, "");
    assert!(built_in["Monster"].as_array().is_some_and(|rows| !rows.is_empty()));
    assert_eq!(sandbox.run("tables export -o mod").succeeds().stderr, "");
    assert_eq!(exported(&sandbox, "mod"), built_in);

    sandbox.run("tables export -o mod/all.xlsx").succeeds();
    for file in fs::read_dir(sandbox.path("mod")).unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|extension| extension == "tsv") {
            fs::remove_file(file).unwrap();
        }
    }
    assert_eq!(exported(&sandbox, "mod"), built_in);
    sandbox.run("tables export mod -o mod/all.xlsx").fails(1, "is one of the sources");
}

#[test]
fn exporting_to_a_folder_destroys_nothing_unless_forced() {
    let sandbox = sandbox();
    let text = |name| fs::read_to_string(sandbox.path(name)).unwrap();
    sandbox.write("out/notes.txt", "mine");
    sandbox.write("out/shop.tbs", "// edited");
    sandbox.run("tables export data -o out").fails(1, "shop.tbs is there with other contents");
    assert_eq!(text("out/shop.tbs"), "// edited");
    assert!(!sandbox.path("out/sheets").exists());

    sandbox.run("tables export data -o out --force").succeeds();
    assert_eq!(text("out/sheets/Weapon.tsv"), WEAPONS);
    assert_eq!(text("out/tables.toml"), "version = 1\n");
    assert_eq!(text("out/notes.txt"), "mine");

    sandbox.write("out/Old.tsv", WEAPONS);
    assert!(sandbox.run("tables export data -o out").succeeds().stderr.contains("does not load"));
}
