//! `cub3d tables build`: its targets, its manifest, its cache, and what a failure leaves.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use calamine::{Reader, Xlsx, open_workbook};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const LAMPS: &str = "\
:table Lamp
:field\tid\tname\tname\treach
:type\tstring\tstring (text)\t\tint
:target\t\tc\t\ts
:variant\t\t\tko
\ttorch\tTorch\t횃불\t3
";
const OILS: &str = ":table Oil\n:field\tid\n:type\tint\n\t1\n";

const BINARY: &str = "[[targets]]\ntype = 'binary'\npath = 'out/tables'\n";
const CSHARP: &str = "[[targets]]\ntype = 'csharp'\npath = 'out/code'\n";

/// Holds the folder `data`, with these settings.
fn sandbox(settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("data/Lamp.tsv", LAMPS);
    sandbox.write("data/Oil.tsv", OILS);
    sandbox.write("data/tables.toml", settings);
    sandbox
}

#[track_caller]
fn build(sandbox: &Sandbox, options: &str) -> String {
    sandbox.run(&format!("tables build data {options}")).succeeds().stdout
}

fn json_of(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_slice(&fs::read(sandbox.path(name)).unwrap()).unwrap()
}

/// Every file and folder under `folder`, with each file's bytes.
pub fn contents(sandbox: &Sandbox, folder: &str) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths =
        walkdir::WalkDir::new(sandbox.path(folder)).into_iter().map(|it| it.unwrap().into_path());
    let inside = |path: &PathBuf| path.strip_prefix(sandbox.path(folder)).unwrap().to_owned();
    paths.map(|path| (inside(&path), fs::read(&path).ok())).collect()
}

#[test]
fn json_and_text_targets_write_what_an_export_does() {
    let sandbox = sandbox(
        "targets = [{ type = 'json', path = 'out', side = 's' }, { type = 'text', path = 'out' }, \
        { type = 'json', path = 'out\\all.json' }, { type = 'text', path = 'words.xlsx' }]",
    );
    assert_eq!(build(&sandbox, "--variant Lamp.name=ko"), "wrote 4 files\n");
    assert_eq!(
        json_of(&sandbox, "data/out/data.json")["Lamp"],
        json!([{"id": "torch", "reach": 3}])
    );
    assert_eq!(json_of(&sandbox, "data/out/all.json")["Lamp"][0]["name"], "횃불");
    assert_eq!(json_of(&sandbox, "data/out/text.json")["Lamp"][0]["text"], "횃불");
    // The workbook declares a `Lamp` too, and is not taken for a source.
    sandbox.run("tables check data").succeeds();
}

#[test]
fn tabs_are_grouped_into_workbooks_and_an_edited_one_is_kept() {
    let target =
        "[[targets]]\ntype = 'xlsx'\npath = 'books'\nworkbooks = { Fuel = ['Wick', 'Oil'] }";
    let sandbox = sandbox(target);
    sandbox.write("data/Wick.tsv", OILS.replace("Oil", "Wick"));
    build(&sandbox, "");
    let tabs = |name| open_workbook::<Xlsx<_>, _>(sandbox.path(name)).unwrap().sheet_names();
    assert_eq!(tabs("data/books/Fuel.xlsx"), ["Wick", "Oil"]);
    assert_eq!(tabs("data/books/data.xlsx"), ["Lamp"]);
    assert_eq!(build(&sandbox, "--full"), "wrote 2 files\n");

    sandbox.write("data/tables.toml", target.replace("'Wick'", "'Wik'"));
    sandbox.run("tables build data").fails(1, "did you mean `Wick`?");
    sandbox.write("data/tables.toml", target.replace("'Wick'", "'Oil'"));
    sandbox.run("tables build data").fails(1, "`Oil` is listed twice");
    sandbox.write("data/tables.toml", target);
    sandbox.write("data/books/Fuel.xlsx", "my work");
    sandbox.run("tables build data").fails(1, "Fuel.xlsx has been edited");
    assert_eq!(fs::read(sandbox.path("data/books/Fuel.xlsx")).unwrap(), b"my work");
}

#[test]
fn the_manifest_has_each_hash_and_a_date_moves_only_on_a_change() {
    const OLD: &str = "2001-02-03T04:05:06Z";
    let sandbox = sandbox(&format!("{BINARY}extension = '.tcb'"));
    let name = "data/out/tables/manifest-binary.json";
    let bytes = |file| fs::read(sandbox.path(&format!("data/out/tables/{file}.tcb"))).unwrap();
    let md5 = |bytes: Vec<u8>| format!("{:x}", md5::compute(bytes));
    build(&sandbox, "");
    let mut manifest = json_of(&sandbox, name);
    let (joined, now) =
        ([bytes("Lamp"), bytes("Oil")].concat(), manifest["LastUpdatedDate"].clone());
    let item = |file| json!({"Name": format!("{file}.tcb"), "Size": bytes(file).len(), "Hash": md5(bytes(file)), "LastUpdatedDate": now});
    assert_eq!(manifest["Items"], json!([item("Lamp"), item("Oil")]));
    assert_eq!(manifest["TotalSize"], joined.len());
    assert_eq!(manifest["MasterHash"], md5(joined));

    let aged = manifest.to_string().replace(now.as_str().unwrap(), OLD);
    sandbox.write(name, &aged);
    build(&sandbox, "--full");
    assert_eq!(json_of(&sandbox, name).to_string(), aged);
    sandbox.write("data/Oil.tsv", format!("{OILS}\t2\n"));
    assert_eq!(build(&sandbox, ""), "wrote 2 files, 1 unchanged\n");
    manifest = json_of(&sandbox, name);
    let is_old = |owner: &Value| owner["LastUpdatedDate"] == OLD;
    assert_eq!(
        [&manifest, &manifest["Items"][0], &manifest["Items"][1]].map(is_old),
        [false, true, false]
    );
}

#[test]
fn what_is_no_longer_made_is_removed_and_nothing_else_is() {
    let sandbox = sandbox(&format!("{BINARY}{CSHARP}"));
    build(&sandbox, "");
    let kept = ["data/out/tables/Mine.bytes", "data/out/code/Mine.cs", "data/out/outside.bytes"];
    kept.iter().for_each(|name| sandbox.write(name, "mine"));
    let name = "data/out/tables/manifest-binary.json";
    let mut manifest = json_of(&sandbox, name);
    manifest["Items"][0]["Name"] = "../outside.bytes".into();
    sandbox.write(name, manifest.to_string());
    fs::remove_file(sandbox.path("data/Oil.tsv")).unwrap();

    assert!(build(&sandbox, "").ends_with(", 2 removed\n"));
    assert!(!sandbox.path("data/out/tables/Oil.bytes").exists());
    assert!(!sandbox.path("data/out/code/OilTable.cs").exists());
    assert!(kept.iter().all(|name| sandbox.path(name).exists()));
}

#[test]
fn a_second_build_does_nothing_until_an_input_or_an_output_changes() {
    const UP_TO_DATE: &str = "up to date: nothing was written\n";
    let settings = format!("validation.rules = 'rules'\nassets.roots.icon = 'icons'\n{BINARY}");
    let sandbox = sandbox(&settings);
    sandbox.write("data/rules/global/a.rhai", "");
    sandbox.write("data/icons/a.png", "");
    assert_eq!(build(&sandbox, ""), "wrote 3 files\n");
    assert_eq!(build(&sandbox, ""), UP_TO_DATE);
    assert_eq!(build(&sandbox, "--full"), "wrote 3 files\n");
    for (name, text) in [
        ("Lamp.tsv", &*LAMPS.replace('3', "4")),
        ("new.tbs", "enum E\nvalue A"),
        ("tables.toml", &format!("{settings}side = 'c'")),
        ("rules/global/a.rhai", "1"),
        ("icons/b.png", ""),
        ("out/tables/Oil.bytes", "damaged"),
        (".cub3d-build.json", "damaged"),
    ] {
        sandbox.write(&format!("data/{name}"), text);
        assert!(build(&sandbox, "").starts_with("wrote"), "{name}");
        assert_eq!(build(&sandbox, ""), UP_TO_DATE, "{name}");
    }
    fs::remove_file(sandbox.path("data/out/tables/Oil.bytes")).unwrap();
    assert_eq!(build(&sandbox, ""), "wrote 1 file, 2 unchanged\n");
    assert_eq!(build(&sandbox, "--variant Lamp.name=ko"), "wrote 2 files, 1 unchanged\n");
    sandbox.write("data/rules/runtime/a.rhai", "");
    sandbox.run("tables build data --variant Lamp.name=ko").fails(1, "`runtime`");
}

#[test]
fn validate_only_writes_nothing_and_finds_what_a_build_would() {
    let sandbox = sandbox(&format!("{BINARY}schema_baseline = 'baseline.json'"));
    let before = contents(&sandbox, "data");
    assert_eq!(build(&sandbox, "--validate-only"), "ok: 2 tables, 2 rows\n");
    assert_eq!(contents(&sandbox, "data"), before);
    build(&sandbox, "");
    sandbox.write("data/Oil.tsv", OILS.replace("int", "string"));
    sandbox
        .run("tables build data --validate-only")
        .fails(1, "was stored as i32, and is now string");
}

#[test]
fn a_failed_build_leaves_every_output_as_it_was() {
    let settings = format!("{BINARY}schema_baseline = 'baseline.json'\n{CSHARP}");
    let json_at = |path: &str| {
        format!(
            "{settings}[[targets]]\ntype = 'json'\npath = 'new/folder'\n[[targets]]\ntype = 'json'\npath = '{path}'"
        )
    };
    for (name, text, cause) in [
        ("Oil.tsv", format!("{OILS}\tx\n"), "`x` is not an int"),
        ("tables.toml", json_at("Oil.tsv/deeper"), "cannot write"),
        ("tables.toml", json_at("baseline.json"), "two different files would be written"),
        (
            "tables.toml",
            format!("{BINARY}encoding_report = 'Oil.tsv'"),
            "one of this command's inputs",
        ),
        ("out/code/OilTable.cs", "class Mine {}".to_owned(), "is not from a build"),
        ("out/tables/manifest-binary.json", "{\n<<<<<<<".to_owned(), "manifest-binary.json:2:1"),
        ("out/tables/manifest-binary.json", "{\"Version\": 2}".to_owned(), "it is version 2"),
    ] {
        let sandbox = sandbox(&settings);
        build(&sandbox, "");
        sandbox.write("data/Lamp.tsv", LAMPS.replace('3', "4"));
        sandbox.write(&format!("data/{name}"), text);
        let before = contents(&sandbox, "data");
        sandbox.run("tables build data").fails(1, cause);
        assert!(contents(&sandbox, "data") == before, "{cause}");
    }
}

#[test]
fn a_wrong_target_is_refused_at_its_line() {
    for (settings, cause) in [
        ("", "has no targets to build"),
        ("[[targets]]\ntype = 'lua'\npath = 'out'", "tables.toml:2:8"),
        ("[[targets]]\ntype = 'json'", "missing field `path`"),
        ("[[targets]]\ntype = 'json'\npath = ''", "is not a path"),
        (&format!("{BINARY}namespace = 'A'"), "`namespace` is for a target of the type `csharp`"),
        (&format!("{BINARY}side = 'x'"), "tables.toml:4:8"),
        (&format!("{BINARY}extension = './../x'"), "is not an extension"),
        (&format!("{BINARY}accept_schema_changes = []"), "needs a `schema_baseline`"),
        (&format!("{CSHARP}namespace = 'A {{ }} class B'"), "is not a namespace"),
        ("[[targets]]\ntype = 'xlsx'\npath = 'out'\nworkbooks.'../a' = []", "is not a file's name"),
        (&format!("validation.rules = 'gone'\n{BINARY}"), "tables.toml:1:20"),
    ] {
        sandbox(settings).run("tables build data").fails(1, cause);
    }
}

#[test]
fn the_encoding_report_adds_up() {
    let sandbox = sandbox(&format!("{BINARY}side = 's'\nencoding_report = 'report.txt'"));
    build(&sandbox, "");
    let report = fs::read_to_string(sandbox.path("data/report.txt")).unwrap();
    // Two headers of 44 bytes, 7 more for each of three columns, `torch` with its length, 3 and 1.
    for line in [
        "117  in total",
        "109  in headers",
        "14  in columns, if all",
        "Lamp.id\n         6 * 0 plain",
    ] {
        assert!(report.contains(line), "{line}\n{report}");
    }
}

#[test]
fn a_recipe_is_not_ignored_in_silence() {
    let sandbox = sandbox("");
    sandbox.write("data/recipe.jsonc", "{}");
    assert!(
        sandbox.run("tables check data").succeeds().stderr.contains("tables.toml does its job")
    );
}
