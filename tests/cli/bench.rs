use crate::sandbox::*;

#[test]
fn json_has_a_result_for_each_scene_and_size() {
    let report = Sandbox::new()
        .run("bench room.cub --scene classic --size 64x48 --size 33x9 --frames 9 --json")
        .succeeds()
        .json();
    assert!(
        ["name", "backend", "driver", "type"]
            .iter()
            .all(|field| report["adapter"][field].is_string())
    );
    let results = report["results"].as_array().unwrap();
    let labels: Vec<String> = results
        .iter()
        .map(|result| format!("{} {}x{}", result["scene"], result["width"], result["height"]))
        .collect();
    assert_eq!(
        labels,
        ["\"classic\" 64x48", "\"classic\" 33x9", "\"room.cub\" 64x48", "\"room.cub\" 33x9"]
    );
    for result in results {
        let [min, median, p99] =
            ["min", "median", "p99"].map(|field| result["frame_ms"][field].as_f64().unwrap());
        assert!(0.0 < min && min <= median && median <= p99);
        assert!(
            result["fill_ms"].as_f64() > Some(0.0) && result["baseline_ms"].as_f64() > Some(0.0)
        );
        assert!(result["cpu_ms"].as_f64().is_some_and(|cpu| 0.0 < cpu && cpu <= median));
        assert!(result["pass_ms"].is_object() && result["filter"] == "nearest");
    }
}

#[test]
fn the_table_has_a_row_for_each_scene() {
    let arguments = "bench --scene full --scene crowd --size 64x48 --frames 1";
    let table = Sandbox::new().run(arguments).succeeds().stdout;
    let labels = table.lines().skip(3).flat_map(|line| line.split_whitespace().take(2));
    assert!(labels.eq(["scene", "size", "full", "64x48", "crowd", "64x48"]), "{table}");
}

#[test]
fn a_wrong_command_line_or_output_is_refused_before_an_adapter_is_sought() {
    let sandbox = Sandbox::new();
    sandbox.run("bench --write-shaders mine").succeeds();
    for (arguments, code, cause) in [
        ("--check", 2, "needs `--shaders` or `--compare`"),
        ("--diff d.png", 2, "--shaders"),
        ("--tolerance 1", 2, "--shaders"),
        ("--shaders mine --tolerance 256", 2, "255"),
        ("--shaders mine --tolerance -1", 2, "255"),
        ("--time-limit -1", 2, "from 0 to 3600 seconds"),
        ("--time-limit nan", 2, "from 0 to 3600 seconds"),
        ("--report page.txt", 2, "`.html`"),
        ("--report nowhere/page.html", 1, "its folder does not exist"),
        ("--shaders mine --diff d.gif", 2, "`.png`"),
        ("--shaders mine --diff nowhere/d.png", 1, "its folder does not exist"),
        ("--shaders mine --diff n.png", 1, "one of this command's inputs"),
        ("--tune --report page.html", 2, "--tune"),
        ("--tune --effect crt", 2, "--tune"),
        ("--effect ctr", 2, "crt"),
    ] {
        sandbox.run(&format!("bench room.cub --adapter none-such {arguments}")).fails(code, cause);
    }
    for other in
        ["--json", "--lenient", "--effect crt", "room.cub", "--renderer gpu --renderer auto"]
    {
        sandbox.run(&format!("bench --write-shaders new {other}")).fails(2, "--write-shaders");
    }
    assert!(!sandbox.path("new").exists());
}

#[test]
fn every_result_lists_its_effects_and_times_them() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "dim.wgsl",
        "fn effect(pixel: vec2<i32>) -> vec3<f32> { return colour_at(pixel) / 2; }",
    );
    let command = "bench room.cub --size 16x16 --frames 2 --effect dim.wgsl --effect crt";
    let result = &sandbox.run(&format!("{command} --json")).succeeds().json()["results"][0];
    assert_eq!(result["effects"], serde_json::json!(["dim", "crt"]));
    let passes = result["pass_ms"].as_object().unwrap();
    assert!(
        passes.is_empty() || passes.contains_key("dim") && passes.contains_key("crt"),
        "{result}"
    );
    assert!(sandbox.run(command).succeeds().stdout.contains("with dim, crt"));
}

#[test]
fn each_later_renderer_is_timed_in_pairs_with_the_first() {
    let command =
        "bench room.cub --size 16x16 --frames 5 --time-limit 0 --renderer software --renderer gpu";
    let report = Sandbox::new().run(&format!("{command} --json")).succeeds().json();
    let [first, second] = [0, 1].map(|index| &report["results"][index]);
    assert!(first["paired"].is_null() && first["frames"] == 5 && second["frames"] == 5, "{report}");
    let frame = &second["paired"]["frame"];
    assert!(frame["pairs"] == 5 && frame["verdict"] == "undecided" && frame["interval"].is_null());
}

#[cfg(target_os = "linux")]
#[test]
fn tuning_is_kept_by_adapter_and_a_damaged_file_is_left_alone() {
    let sandbox = Sandbox::new();
    let run = |arguments: &str| {
        let mut command =
            sandbox.command(&format!("bench room.cub --size 8x8 --frames 1 {arguments}"));
        command.env("XDG_CONFIG_HOME", sandbox.path("config"));
        Run::of(command)
    };
    let file = "config/cub3d/tuning.toml";
    let other = "[adapters.other]\nworkgroup_size = 64\nstrip_rows = 8\n";
    for (text, cause) in [
        ("version = 2\nadapters = 1".to_owned(), "newer cub3d"),
        ("version = 1\nadapters = 1".to_owned(), "tuning.toml:2:12"),
        (format!("version = 1\n{}", other.replace("= 8", "= 0")), "out of range"),
    ] {
        sandbox.write(file, &text);
        run("--tune").fails(1, cause);
        assert_eq!(std::fs::read_to_string(sandbox.path(file)).unwrap(), text);
    }
    run("").succeeds();

    sandbox.write(file, format!("version = 1\n{other}"));
    let sweep = run("--tune --json").succeeds().json();
    assert!(sweep["cuts"].as_array().unwrap().len() > 8);
    let kept = std::fs::read_to_string(sandbox.path(file)).unwrap();
    let rows = format!("strip_rows = {}\n", sweep["kept"]["strip_rows"]);
    let name = sweep["adapter"]["name"].as_str().unwrap();
    assert!(["version = 1", other, name, &rows].iter().all(|part| kept.contains(part)), "{kept}");
}

#[cfg(target_os = "linux")]
#[test]
fn two_workers_of_the_software_driver_share_out_the_cores() {
    use std::io::Read;
    use std::process::Stdio;

    use rustix::thread::{CpuSet, Pid, sched_getaffinity};

    let cores = |thread| {
        let allowed = sched_getaffinity(thread).unwrap();
        Vec::from_iter((0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)))
    };
    let sandbox = Sandbox::new();
    // More than a pipe holds, so it waits with the driver open once it has begun to print.
    let arguments = format!("bench room.cub --frames 1 --json {}", "--size 8x8 ".repeat(400));
    let all = cores(None);
    let attempt = || {
        let mut command = sandbox.command(&arguments);
        let mut bench = command.env("LP_NUM_THREADS", "2").stdout(Stdio::piped()).spawn().unwrap();
        let mut head = [0; 200];
        bench.stdout.as_mut().unwrap().read_exact(&mut head).unwrap();
        let threads = std::fs::read_dir(format!("/proc/{}/task", bench.id())).unwrap().flatten();
        let ids = threads.map(|thread| thread.file_name().to_str().unwrap().parse().unwrap());
        let shares =
            Vec::from_iter(ids.map(|id| cores(Pid::from_raw(id))).filter(|own| *own != all));
        bench.kill().unwrap();
        bench.wait().unwrap();

        let every_other = |first| Vec::from_iter(all.iter().copied().skip(first).step_by(2));
        let is_spread = String::from_utf8_lossy(&head).contains("llvmpipe") && all.len() > 1;
        (shares, if is_spread { vec![every_other(0), every_other(1)] } else { vec![] })
    };
    // The driver's threads name themselves, and on a busy machine may not have by the time that
    // they are sought. The program then leaves them as they are.
    let mut attempts = (0..5).map(|_| attempt());
    let (shares, wanted) =
        attempts.find(|it| !it.0.is_empty() || it.1.is_empty()).expect("never spread");
    assert_eq!(shares, wanted);
}
