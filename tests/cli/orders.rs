//! Choosing a campaign and a stage, and the orders of scripts.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::stage::corridor;

fn place(state: &Value) -> Value {
    json!([state["campaign"], state["stage"], state["status"]])
}

/// Has `wilds/`, in which the camp and stage 1 are each a corridor with an exit ahead.
fn with_corridors() -> Sandbox {
    let sandbox = Sandbox::new();
    (0..2).for_each(|stage| sandbox.write(&format!("wilds/{stage}.stage"), corridor(stage, false)));
    sandbox
}

#[test]
fn flags_win_over_directives_and_the_default_is_the_first_stage_of_classic() {
    let sandbox = Sandbox::new();
    for (flags, script, campaign, stage) in [
        ("", "", "classic", 1),
        ("--stage 3", "", "classic", 3),
        ("--campaign wilds", "", "wilds", 0),
        ("", "@campaign wilds\n@stage 2", "wilds", 2),
        ("--stage 1", "@campaign wilds\n@stage 2", "wilds", 1),
        ("--campaign classic", "@campaign wilds\n@stage 2", "classic", 2),
        ("room.cub --campaign wilds", "", "wilds", 1),
    ] {
        assert_eq!(place(&sandbox.state(flags, script)), json!([campaign, stage, "playing"]));
    }
}

#[test]
fn a_stage_that_is_not_there_is_the_fault_of_whoever_asked() {
    let sandbox = with_corridors();
    for command in ["--state", "check", "plan"] {
        sandbox.run(&format!("{command} --stage 0")).fails(2, "`classic` has no stage 0");
    }
    sandbox.run("wilds --campaign wilds --stage 2 --state").fails(2, "wilds has no stage 2");
    sandbox.run("room.cub --stage 2 --state").fails(2, "room.cub is one level");
    sandbox.write("far.txt", "@campaign wilds\n@stage 99\n");
    sandbox.run("--script far.txt --state").fails(1, "far.txt:2:8");
}

#[test]
fn the_campaign_chooses_the_tables_of_check_plan_and_tables() {
    let sandbox = Sandbox::new();
    sandbox.write("pup.cub", format!("{HEAD}DEF a monster burrpup\n{ROOM}"));
    for command in ["check", "plan"] {
        sandbox.run(&format!("{command} pup.cub")).fails(1, "burrpup");
        sandbox.run(&format!("{command} pup.cub --campaign wilds")).succeeds();
    }
    sandbox.run("tables export --campaign wilds -o mine").succeeds();
    assert!(sandbox.run("check --tables mine --stage 0").succeeds().stdout.contains("camp"));
    assert_eq!(sandbox.state("--tables mine", "")["campaign"], "wilds");
    sandbox.run("--tables mine --campaign classic --state").fails(1, "for the campaign `wilds`");
    sandbox.run("plan --campaign wilds --stage 1 -o region.png").succeeds();
    assert!(sandbox.image("region.png") != sandbox.image("plan.png"));
}

#[test]
fn a_refused_order_names_its_line_and_the_cause() {
    let sandbox = with_corridors();
    for (script, line, cause) in [
        ("1 wait\ncamp", 2, "only the campaign `wilds` takes orders"),
        ("@campaign wilds\nbuy nothing", 2, "no slot of the shop `nothing`"),
        ("@campaign wilds\nretry", 2, "the player is not dead"),
        ("@campaign wilds\ntravel 1\n5 wait\nbuy snares", 4, "only be done in camp"),
        ("@campaign wilds\n\nbuy pass", 3, "gems"),
    ] {
        sandbox.write("s.txt", script);
        let run = sandbox.run("--script s.txt --state").fails(1, cause);
        assert!(
            run.stderr.contains(&format!("s.txt:{line}:1")) && run.stdout.is_empty(),
            "{run:#?}"
        );
    }
}

#[test]
fn a_cleared_stage_gives_a_creature_to_raise_and_the_recording_replays() {
    let (sandbox, clear) = (with_corridors(), "@campaign wilds\ntravel 1\n100 forward\n");
    sandbox.run("tables export --campaign wilds -o mine").succeeds();
    let rewards = fs::read_to_string(sandbox.path("mine/Reward.tsv")).unwrap();
    let gift = rewards.replace("abbey_first\t1\tShardReward", "abbey_first\t1\tMonsterReward");
    sandbox.write("mine/Reward.tsv", gift);
    let back = sandbox.state("wilds --tables mine", clear);
    assert_eq!(place(&back), json!(["wilds", 0, "playing"]));
    assert_eq!([&back["owned"], &back["codex"]["recorded"]], [1, 1]);
    let (species, level) =
        (back["party"][0]["species"].as_str().unwrap(), &back["party"][0]["level"]);

    let script = format!("{clear}clock 1800000000\nlevel {species}\n9 back\ntravel 1\n");
    let raised = sandbox.state("wilds --tables mine --record again.txt", &script);
    assert_eq!(raised["party"][0]["level"], level.as_u64().unwrap() + 1);
    assert!(raised["stage"] == 1 && raised["gold"].as_u64() < back["gold"].as_u64());
    let again = fs::read_to_string(sandbox.path("again.txt")).unwrap();
    assert_eq!(sandbox.state("wilds --tables mine", &again), raised);
    let rested = sandbox.state("wilds --tables mine", &format!("{clear}rest {species}"));
    assert_eq!([&rested["party"], &rested["owned"]], [&json!([]), &json!(1)]);
}

#[test]
fn after_death_a_script_skips_to_the_order_that_lets_it_go_on() {
    let sandbox = with_corridors();
    let den = corridor(1, false).replace("@MAP", "@SPAWN ENEMY 3 1 boss_coast\n@MAP");
    sandbox.write("wilds/1.stage", den);
    let after = |rest: &str| {
        sandbox.state("wilds --campaign wilds --stage 1", &format!("99999 wait\n{rest}"))
    };
    let dead = after("5 wait");
    assert_eq!(dead["status"], "dead");
    for (order, stage) in [("retry", 1), ("camp", 0)] {
        let state = after(&format!("5 wait\n{order}\n3 wait"));
        assert_eq!(place(&state), json!(["wilds", stage, "playing"]));
        assert_eq!(state["tick"], dead["tick"].as_u64().unwrap() + 3);
    }
}

#[test]
fn a_stage_with_no_camp_beside_it_is_won_at_its_exit() {
    let sandbox = Sandbox::new();
    sandbox.write("lone.stage", corridor(1, false));
    let state = sandbox.state("lone.stage --campaign wilds", "100 forward");
    assert_eq!(place(&state), json!(["wilds", 1, "won"]));
    sandbox.write("s.txt", "camp");
    sandbox
        .run("lone.stage --campaign wilds --script s.txt --state")
        .fails(1, "no stage file with the number `0`");
}

#[test]
fn the_walkthrough_of_the_wilds_wins_with_a_full_party_and_its_stages_are_clean() {
    let state = Sandbox::new().state("", include_str!("../../maps/wilds/walkthrough.txt"));
    assert_eq!(place(&state), json!(["wilds", 0, "won"]));
    assert_eq!(state["party"].as_array().unwrap().len(), 3, "{state}");

    let mut command = Sandbox::new().command("check --strict --campaign wilds");
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/wilds");
    command.arg(folder).current_dir(folder);
    assert!(Run::of(command).succeeds().stdout.ends_with("6 passed, 0 failed\n"));
}

#[test]
fn a_camp_warns_of_a_stage_that_lacks_its_file_or_its_row() {
    for (last, wanted) in [(1, "a row for stage 2, which has no file"), (6, "stage 6 has no row")] {
        let sandbox = Sandbox::new();
        for number in 0..=last {
            sandbox.write(&format!("maps/{number}.stage"), corridor(number, false));
        }
        let run = sandbox.run("maps --campaign wilds --state").succeeds();
        assert!(run.stderr.contains(wanted), "{run:#?}");
    }
}
