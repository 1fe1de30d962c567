//! `bench --compare`. The earlier times are so far from any real ones that no load can matter.

use serde_json::{Value, json};

use crate::sandbox::*;

const COMMAND: &str = "bench room.cub --size 8x8 --frames 24 --compare old.json";

/// Writes an earlier run with the first release's fields, in which every frame took `ms`.
fn write_old(sandbox: &Sandbox, ms: f64, change: impl FnOnce(&mut Value)) {
    let mut result = json!({
        "scene": "room.cub", "width": 8, "height": 8, "filter": "nearest",
        "frame_ms": { "median": ms, "p99": ms, "min": ms, "noise": 1e9 },
        "pass_ms": {}, "cpu_ms": 0.1, "fill_ms": 0.1, "baseline_ms": 0.1,
    });
    change(&mut result);
    let adapter = json!({ "name": "old", "backend": "gl", "driver": "", "type": "software" });
    let old = json!({ "version": 1, "adapter": adapter, "results": [result] });
    sandbox.write("old.json", old.to_string());
}

#[test]
fn no_noise_hides_a_gross_change_and_only_check_fails_on_it() {
    let sandbox = Sandbox::new();
    write_old(&sandbox, 1e6, |_| ());
    let run = sandbox.run(&format!("{COMMAND} --size 7x7 --check")).succeeds();
    assert!(run.stdout.trim_end().ends_with("faster"), "{run:#?}");
    assert!(
        run.stderr.contains("has no room.cub at 7x7") && run.stderr.contains("another adapter")
    );

    write_old(&sandbox, 1e-6, |_| ());
    assert!(sandbox.run(COMMAND).succeeds().stdout.trim_end().ends_with("slower"));
    let run = sandbox.run(&format!("{COMMAND} --check --json"));
    let report = run.fails(1, "room.cub at 8x8 is slower").json();
    let comparison = &report["results"][0]["comparison"];
    assert!(comparison["exceeds_noise"] == true && comparison["verdict"] == "slower", "{report}");
    assert!(comparison["old_ms"] == 1e-6 && report["check"]["ok"] == false, "{report}");
}

#[test]
fn its_own_json_is_read_back_and_other_effects_are_pointed_out() {
    let sandbox = Sandbox::new();
    let old = sandbox.run("bench room.cub --size 8x8 --frames 24 --json --effect crt").succeeds();
    sandbox.write("old.json", &old.stdout);
    let run = sandbox.run(&format!("{COMMAND} --json")).succeeds();
    let old_median = &old.json()["results"][0]["frame_ms"]["median"];
    assert_eq!(&run.json()["results"][0]["comparison"]["old_ms"], old_median);
    assert!(run.stderr.contains("drew crt, and this one no effect"), "{run:#?}");
    assert!(!sandbox.run(&format!("{COMMAND} --effect crt")).succeeds().stderr.contains("drew"));
}

#[test]
fn a_check_that_compares_nothing_fails() {
    let sandbox = Sandbox::new();
    write_old(&sandbox, 1.0, |result| result["scene"] = "other.cub".into());
    sandbox.run(COMMAND).succeeds();
    sandbox.run(&format!("{COMMAND} --check")).fails(1, "no result has a match");
}

#[test]
fn other_files_are_refused() {
    let sandbox = Sandbox::new();
    for (text, cause) in [("{\"version\": 2}", "newer cub3d"), ("{\n[", "old.json:2:1")] {
        sandbox.write("old.json", text);
        sandbox.run(COMMAND).fails(1, cause);
    }
    write_old(&sandbox, 0.0, |_| ());
    sandbox.run(COMMAND).fails(1, "the `median` of result 1 is not above 0");
    write_old(&sandbox, 1.0, |result| result["frame_ms"]["noise"] = (-1).into());
    sandbox.run(COMMAND).fails(1, "the `noise` of result 1 is below 0");
}
