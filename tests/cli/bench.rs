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
fn comparing_tells_a_difference_from_noise_and_refuses_other_files() {
    let sandbox = Sandbox::new();
    let command = "bench room.cub --size 8x8 --size 9x9 --frames 24";
    let mut old = sandbox.run(&format!("{command} --json")).succeeds().json();
    old["results"][0]["frame_ms"]["median"] = 1e6.into();
    old["results"][1]["frame_ms"]["noise"] = 1e6.into();
    sandbox.write("old.json", old.to_string());
    let run = sandbox.run(&format!("{command} --size 7x7 --compare old.json")).succeeds();
    let verdicts: Vec<&str> = run.stdout.lines().rev().take(2).collect();
    assert!(
        verdicts[1].ends_with("faster") && verdicts[0].ends_with("within the noise"),
        "{run:#?}"
    );
    assert!(run.stderr.contains("has no room.cub at 7x7"), "{run:#?}");

    for (text, cause) in [("{\"version\": 2}", "newer cub3d"), ("{\n[", "old.json:2:1")] {
        sandbox.write("old.json", text);
        sandbox.run("bench --compare old.json").fails(1, cause);
    }
}

#[test]
fn written_shaders_draw_the_same_until_they_are_changed() {
    let sandbox = Sandbox::new();
    sandbox.run("bench --write-shaders mine").succeeds();
    sandbox.run("bench --write-shaders mine").fails(1, "exists already");
    let command = "bench room.cub --size 10x10 --frames 4 --shaders mine";
    let counts = || {
        let report = sandbox.run(&format!("{command} --json")).succeeds().json();
        let rival = &report["results"][0]["shaders"];
        assert!(rival["ratio"].as_f64() > Some(0.0));
        ["different_pixels", "compared_pixels"].map(|field| rival[field].as_u64().unwrap())
    };
    assert_eq!(counts(), [0, 400]);
    sandbox.write("mine/shade.wgsl", "@compute @workgroup_size(1)\nfn shade() {}");
    assert_eq!(counts(), [400, 400]);

    sandbox.write("mine/shade.wgsl", "@compute @workgroup_size(1)\nfn shade() { oops }");
    sandbox.run(command).fails(1, "shade.wgsl:2:");
    sandbox.write("mine/shades.wgsl", "");
    sandbox.run(command).fails(1, "did you mean `shade.wgsl`?");
    sandbox.run("bench --shaders .").fails(1, "no `.wgsl` file");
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
