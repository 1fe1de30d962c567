//! `--renderer`, and the shader folders that only the software renderer takes.

use crate::sandbox::*;

const STEP: &str = "HEIGHT 3\nDEF ^ floor 70,80,90 height=1.25\n111\n1^1\n101\n1N1\n111\n";

fn with_step() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("step.cub", format!("{HEAD}{STEP}"));
    sandbox
}

#[test]
fn both_save_the_same_exact_picture_and_the_state_has_the_eye_s_height() {
    let sandbox = with_step();
    for renderer in ["auto", "gpu", "software"] {
        let frame = sandbox.frame(&format!(
            "step.cub --size 9x240 --filter nearest --pose 1.5,1.9,0,-45 --renderer {renderer}"
        ));
        // Looking down by 45° puts the horizon at row -120. The step ends 0.9 ahead, at row 13.3.
        assert_eq!([frame[(4, 12)].0, frame[(4, 13)].0], [NORTH, [70, 80, 90]], "{renderer}");
    }
    assert_eq!(sandbox.run("step.cub --pose 1.5,1.9,0 --state").succeeds().json()["z"], 1.75);
    sandbox.run("step.cub --save --renderer gpuu").fails(2, "software");
}

#[test]
fn each_bench_result_says_which_drew_it() {
    let sandbox = with_step();
    let renderers = |arguments: &str| {
        let command = format!("bench {arguments} --size 32x20 --frames 1 --json");
        let report = sandbox.run(&command).succeeds().json();
        let results = report["results"].as_array().unwrap().iter();
        let names = Vec::from_iter(results.map(|it| it["renderer"].as_str().unwrap().to_owned()));
        (names, report["adapter"]["type"] == "software")
    };
    assert_eq!(renderers("room.cub --renderer software --renderer gpu").0, ["software", "gpu"]);
    assert_eq!(renderers("step.cub --filter smooth --renderer software").0, ["gpu"]);
    let (names, has_no_gpu) = renderers("--scene halls --scene vista");
    assert_eq!(names, [if has_no_gpu { "software" } else { "gpu" }; 2]);
}

/// The built-in shaders for flat rooms are still those of the first release. When they change, this
/// needs a stored picture to compare with instead.
#[test]
fn a_shader_folder_from_the_first_release_draws_what_it_drew() {
    let sandbox = with_step();
    let folder = std::io::Cursor::new(include_bytes!("../fixtures/shaders-1.zip"));
    zip::ZipArchive::new(folder).unwrap().extract(sandbox.path("old")).unwrap();
    sandbox.write("bonus-2.cub", include_str!("../../maps/bonus-2.cub"));
    sandbox.write("bonus.cub", include_str!("../../maps/bonus.cub"));
    for filter in ["nearest", "smooth"] {
        let view = format!("bonus.cub --size 200x120 --filter {filter}");
        let built_in = sandbox.frame(&format!("{view} --renderer software"));
        assert!(sandbox.frame(&format!("{view} --shaders old")) == built_in, "{filter}");
    }
    sandbox.run("room.cub --save --shaders old --renderer gpu").fails(2, "--shaders");
    let run = sandbox.run("step.cub --save --size 8x8 --shaders old").succeeds();
    assert!(run.stderr.contains("warning") && run.stderr.contains("flat"), "{run:#?}");
}
