//! `bench --shaders`: the verdicts, the pictures, and the edits that did not run.

use serde_json::{Value, json};

use crate::sandbox::*;

const COMMAND: &str = "bench room.cub --size 10x10 --frames 4 --time-limit 0 --shaders mine";
const DRAWS_NOTHING: &str = "@compute @workgroup_size(1)\nfn shade() {}";

fn with_shaders(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("bench --write-shaders mine {options}")).succeeds();
    sandbox
}

fn fields<const N: usize>(run: &Run, names: [&str; N]) -> Value {
    let shaders = &run.json()["results"][0]["shaders"];
    names.iter().map(|&name| shaders[name].clone()).collect()
}

#[test]
fn written_shaders_draw_the_same_until_they_are_changed() {
    let sandbox = with_shaders("");
    sandbox.run("bench --write-shaders mine").fails(1, "exists already");
    let counts = ["different_pixels", "compared_pixels", "largest_error"];
    let run = sandbox.run(&format!("{COMMAND} --json --check")).succeeds();
    assert_eq!(fields(&run, counts), json!([0, 400, 0]));
    assert_eq!(fields(&run, ["psnr", "edited_files"]), json!([null, []]));
    assert!(fields(&run, ["ratio"])[0].as_f64() > Some(0.0) && run.json()["check"]["ok"] == true);

    sandbox.write("mine/shade.wgsl", DRAWS_NOTHING);
    assert!(sandbox.run(COMMAND).succeeds().stdout.trim_end().ends_with("wrong"));
    let run = sandbox.run(&format!("{COMMAND} --json --check")).fails(1, "400 of 400 pixels");
    assert_eq!(fields(&run, counts), json!([400, 400, 200]));
}

#[test]
fn a_broken_folder_is_refused() {
    let sandbox = with_shaders("");
    sandbox.write("mine/shade.wgsl", "@compute @workgroup_size(1)\nfn shade() { oops }");
    sandbox.run(COMMAND).fails(1, "shade.wgsl:2:");
    sandbox.write("mine/shades.wgsl", "");
    sandbox.run(COMMAND).fails(1, "did you mean `shade.wgsl`?");
    sandbox.run("bench --shaders .").fails(1, "no `.wgsl` file");
}

#[test]
fn a_small_error_is_measured_marked_and_can_be_tolerated() {
    let sandbox = with_shaders("");
    // Every channel of the room's colours is even, so this adds 1 to one channel of each pixel.
    sandbox.edit("mine/shade.wgsl", "return texel;", "return texel | vec4(0x100u);");
    let command = format!("{COMMAND} --json --check --diff diff.png");
    let is_all = |colour| sandbox.image("diff.png").pixels().all(|pixel| pixel.0 == colour);

    let run = sandbox.run(&command).fails(1, "the largest error is 1");
    let psnr = fields(&run, ["psnr"])[0].as_f64().unwrap();
    assert!((psnr - 10.0 * (3.0 * 255.0 * 255.0_f64).log10()).abs() < 1e-9, "{psnr}");
    assert!(is_all([255, 255, 0]) && sandbox.image("diff.png").dimensions() == (10, 10));

    let run = sandbox.run(&format!("{command} --tolerance 1")).succeeds();
    assert_eq!(fields(&run, ["different_pixels", "pixels_beyond_tolerance"]), json!([400, 0]));
    assert!(is_all([40, 110, 255]));
}

#[test]
fn an_edit_that_did_not_run_is_named_and_alone_fails_the_check() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/surfaces.wgsl", DRAWS_NOTHING.replace("shade", "shade_surfaces"));
    let unused = json!([std::path::Path::new("mine").join("surfaces.wgsl")]);
    let run = sandbox.run(COMMAND).succeeds();
    assert!(run.stdout.trim_end().ends_with("surfaces.wgsl did not run"), "{run:#?}");
    assert!(run.stderr.contains("surfaces.wgsl did not run"), "{run:#?}");
    let run = sandbox.run(&format!("{COMMAND} --json --check")).fails(1, "none of the edits ran");
    assert_eq!([&run.json()["unused_edits"], &fields(&run, ["unused_edits"])[0]], [&unused; 2]);

    let run = sandbox.run(&format!("{COMMAND} --json --filter smooth")).succeeds();
    assert_eq!(run.json()["unused_edits"], json!([]));
}

#[test]
fn an_edit_is_unused_only_in_the_scenes_that_lack_its_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/sprites.wgsl", DRAWS_NOTHING.replace("shade", "draw_sprites"));
    let report = sandbox.run(&format!("{COMMAND} --scene crowd --json")).succeeds().json();
    let count = |holder: &Value| holder["unused_edits"].as_array().unwrap().len();
    let [crowd, room] = [0, 1].map(|index| &report["results"][index]["shaders"]);
    assert_eq!([crowd, room, &report].map(count), [0, 1, 0], "{report}");
}

#[test]
fn only_the_gpu_renderer_s_files_draw_terrain() {
    let command =
        "bench --scene vista --size 32x20 --frames 1 --time-limit 0 --shaders mine --check";
    with_shaders("").run(command).fails(2, "vista has terrain");
    let sandbox = with_shaders("--renderer gpu");
    let report = sandbox.run(&format!("{command} --json")).succeeds().json();
    assert_eq!(report["results"][0]["renderer"], "gpu");
    sandbox.write("mine/shade_spans.wgsl", DRAWS_NOTHING.replace("shade", "shade_spans"));
    sandbox.run(command).fails(1, "the picture is wrong in vista");
}

/// Its frames take many times as long, which no load can hide.
#[test]
fn timing_goes_on_past_the_frames_until_a_far_slower_shader_is_called_so() {
    let sandbox = with_shaders("");
    let waste = "var waste: u32 = id.x;
        for (var i: u32 = 0u; i < 30000u; i++) { waste = waste * waste + 1u; }
        let x: u32 = own_column(view, id.x + u32(waste == 7u && view.size.y == 0u), 8u);";
    sandbox.edit("mine/shade.wgsl", "let x: u32 = own_column(view, id.x, 8u);", waste);
    let command = "bench room.cub --size 1024x512 --frames 1 --time-limit 10 --shaders mine";
    let run = sandbox.run(&format!("{command} --json --check")).succeeds();
    let frame = &fields(&run, ["paired"])[0]["frame"];
    assert!(frame["verdict"] == "slower" && frame["interval"][0].as_f64() > Some(1.0), "{frame}");
}
