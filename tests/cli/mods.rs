//! `--mod`: what each part of a mod does, and how several stack.

use serde_json::json;

use crate::sandbox::*;
use crate::stage::corridor;

const SMALL: &str = "--size 64x64 --filter nearest --no-hud";

pub fn walking_at(speed: f64) -> String {
    format!(":const MovementConst\n:field,name,type,value\n,WalkSpeed,double,{speed}\n")
}

/// The walking speed with these arguments, in a room where the player starts at 3.5 facing north.
pub fn speed(sandbox: &Sandbox, arguments: &str) -> f64 {
    let y = sandbox.state(arguments, "15 forward")["y"].as_f64().unwrap();
    ((3.5 - y) * 4e6).round() / 1e6
}

/// One cell of a monster, and a scene with that monster straight ahead.
fn with_hound(column: &str, value: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "m/tables/a.csv",
        format!(":table Monster\n:field,monster_id,{column}\n,thornhound,{value}"),
    );
    sandbox.write("den.cub", format!("{HEAD}DEF h monster thornhound\n1111\n1Eh1\n1111"));
    sandbox
}

#[test]
fn the_later_mod_wins_and_check_says_whose_row_it_took() {
    let sandbox = Sandbox::new();
    sandbox.write("a/tables/a.csv", walking_at(4.0));
    sandbox.write("b/tables/b.csv", walking_at(6.0));
    sandbox.plain_texture("a/pictures/brick.png", [1, 2, 3]);
    sandbox.plain_texture("b/pictures/brick.bmp", [4, 5, 6]);
    sandbox.edit("room.cub", "n.png", "builtin:brick");
    for (mods, wanted, colour) in
        [("--mod a --mod b", 6.0, [4, 5, 6]), ("--mod b --mod a", 4.0, [1, 2, 3])]
    {
        assert_eq!(speed(&sandbox, &format!("room.cub {mods}")), wanted);
        assert_eq!(centre(&sandbox.frame(&format!("room.cub {SMALL} {mods}"))), colour);
    }
    let said = sandbox.run("check --mod a --mod b").succeeds().stdout;
    for line in [
        "a replaces MovementConst WalkSpeed of the game",
        "a replaces picture brick of the game",
        "b replaces MovementConst WalkSpeed of a",
        "b replaces picture brick of a",
    ] {
        assert!(said.contains(line), "{said}");
    }
    let replaced = &sandbox.run("check --json --mod a").succeeds().json()["replaces"];
    assert_eq!(replaced[1], json!({"of": null, "kind": "picture", "names": ["brick"]}));
}

#[test]
fn a_row_keeps_the_cells_that_the_mod_has_no_column_for() {
    let sandbox = with_hound("score", "777");
    sandbox.run("tables export -o old.json").succeeds();
    sandbox.run("tables export --mod m -o new.json").succeeds();
    let [mut old, new] = ["old.json", "new.json"]
        .map(|name| serde_json::from_str::<serde_json::Value>(&sandbox.read(name)).unwrap());
    old["Monster"][0]["score"] = 777.into();
    assert_eq!(old, new);
    assert_eq!(sandbox.state("den.cub --mod m", "200 fire")["score"], 777);
}

#[test]
fn a_monsters_missing_picture_is_an_error_or_a_stand_in_and_never_nothing() {
    let sandbox = with_hound("picture", "blob");
    sandbox.run("den.cub --mod m --state").fails(1, "a.csv C3").fails(1, "blob");
    let has = |colour: [u8; 3]| {
        let run = sandbox.run(&format!("den.cub --mod m {SMALL} -o a.png")).succeeds();
        (sandbox.image("a.png").pixels().any(|it| it.0 == colour), run.stderr.contains("warning"))
    };
    for policy in ["warning", "ignore"] {
        sandbox.write("m/tables/tables.toml", format!("assets.missing = '{policy}'"));
        assert_eq!(has([255, 0, 220]), (true, true), "{policy}");
    }
    sandbox.plain_texture("m/pictures/blob.png", [90, 80, 70]);
    assert_eq!(has([90, 80, 70]), (true, false));
}

#[test]
fn a_file_that_cannot_be_used_is_named_before_play() {
    for (name, contents, cause) in [
        ("sounds/bark.wav", "RIFF", "cannot use the sound"),
        ("pictures/wolf.png", "no picture", "cannot use the picture"),
        ("pictures/wolf.3x4.png", "", "1, 5 or 8"),
        ("tables/a.csv", ":table Monster\n:field,score\n,1", "monster_id"),
        ("mod.toml", "version = 2\nnew = 1", "only 1 can be read"),
        ("mod.toml", "play = '../room.cub'", "the mod has no `../room.cub`"),
        ("maps/a.stage", "@STAGE one", "a.stage"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("m/{name}"), contents);
        sandbox.run("room.cub --mod m --state").fails(1, cause).fails(1, name);
    }
    let sandbox = Sandbox::new();
    sandbox.run("--state --mod absent").fails(1, "absent");
    sandbox.run("--state --mod room.cub").fails(1, "a mod is a folder or a .zip");
    sandbox.write("m/sounds/bark.mp3", "");
    sandbox.write("m/table/a.csv", "");
    let warnings = sandbox.run("--state --mod m").succeeds().stderr;
    assert!(
        warnings.contains("bark.mp3 is not read") && warnings.contains("`tables`?"),
        "{warnings}"
    );
}

#[test]
fn a_third_language_takes_what_it_lacks_from_english_and_the_tables_can_choose_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.stage", corridor(1, false));
    let column = |label: &str| {
        format!(
            ":table StringTable\n:field,string_id,text\n:variant,,{label}\n,hud_score,Points gagnés"
        )
    };
    sandbox.write("french/tables/a.csv", column("fr"));
    sandbox.write("english/tables/a.csv", column("en"));
    let frame =
        |flags: &str| sandbox.frame(&format!("a.stage --size 640x360 --filter nearest {flags}"));
    let wanted = frame("--mod english");
    assert!(wanted != frame("") && frame("--mod french") == frame(""));
    assert!(frame("--mod french --lang fr") == wanted);
    sandbox.write("french/tables/tables.toml", "variants.'StringTable.text' = 'fr'");
    assert!(frame("--mod french") == wanted && frame("--mod french --lang en") == frame(""));
    sandbox.run("--state --mod french --lang de").fails(2, "only en, ko, fr");
    sandbox.run("--state --campaign wilds --mod french --lang fr").succeeds();
}

#[test]
fn a_sixth_row_of_stages_makes_a_sixth_stage_that_the_fifth_leads_to() {
    let sandbox = Sandbox::new();
    sandbox.write("m/maps/five.stage", corridor(5, false));
    sandbox.write("m/maps/six.stage", corridor(6, false));
    sandbox.run("check --strict --mod m").fails(1, "the tables have stages 1 to 5");
    let columns = "number,name,region_id,level,key_item_id,wave_monster_ids,wave_levels";
    sandbox.write(
        "m/tables/a.csv",
        format!(":table Stage\n:field,{columns}\n,6,stage_1,salt_coast,11,key,imp,9"),
    );
    assert!(
        sandbox
            .run("check --strict --mod m")
            .succeeds()
            .stdout
            .contains("replaces stage 5 of the game")
    );
    assert_eq!(sandbox.state("--mod m --stage 5", "45 forward")["stage"], 6);
    assert_eq!(sandbox.state("--mod m --stage 5", "200 forward")["status"], "won");
}

#[test]
fn gates_can_be_given_a_texture() {
    let sandbox = Sandbox::new();
    let stage = corridor(1, true).replace("@ROOM 0", "@PROPERTY gate s.png\n@ROOM 0");
    sandbox.write("a.stage", stage.replace("@ROOM 1 KEY", "@ROOM 1 KEY\n@PROPERTY gate w.png"));
    let seen = |place: &str| {
        centre(&sandbox.frame(&format!("a.stage {SMALL} {place}"))).map(|it| it > 100)
    };
    assert_eq!(seen("--pose 3.7,1.5,270"), [false, true, false]);
    assert_eq!(seen("--room 1 --pose 1.3,1.3,85"), [false, false, true]);
}
