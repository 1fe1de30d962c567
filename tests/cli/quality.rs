//! `--quality`, for pictures and for `bench`.

use cub3d::{Level, Quality, Renderer};
use image::DynamicImage;
use serde_json::Value;

use crate::sandbox::*;

const BENCH: &str = "bench room.cub --size 16x16 --frames 2 --time-limit 0";

fn entrants(report: &Value) -> Vec<String> {
    let results = report["results"].as_array().unwrap().iter();
    results.map(|it| format!("{} {}", it["renderer"], it["quality"]).replace('"', "")).collect()
}

#[test]
fn a_scene_with_no_lighting_has_the_same_bytes_at_each() {
    let sandbox = Sandbox::new();
    let at = |quality: &str| {
        sandbox.frame(&format!("room.cub --size 64x40 --filter nearest --quality {quality}"))
    };
    let low = at("low");
    assert!(at("medium") == low && at("high") == low);
}

#[test]
fn the_library_draws_each_as_the_flag_does() {
    let sandbox = Sandbox::new();
    let lit = "SUN 255,240,200 120 40\nDEF * light 255,200,90 4\n11111\n10*01\n10N01\n11111\n";
    sandbox.write("lit.cub", format!("{HEAD}{lit}"));
    let level = Level::load(sandbox.path("lit.cub")).unwrap();
    let mut renderer = Renderer::new(&level).unwrap();
    for (quality, name) in [(Quality::High, "high"), (Quality::Low, "low")] {
        renderer.set_quality(Some(quality));
        let drawn = DynamicImage::from(renderer.render(level.start(), 64, 40).unwrap());
        let saved = sandbox.frame(&format!("lit.cub --size 64x40 --quality {name}"));
        assert!(drawn.into_rgb8() == saved, "{name}");
    }
}

#[test]
fn the_software_renderer_refuses_all_but_low_before_an_adapter_is_sought() {
    let sandbox = Sandbox::new();
    sandbox.run("bench --write-shaders mine").succeeds();
    for command in ["room.cub --save", "room.cub", "bench room.cub"] {
        let run = |options: &str| sandbox.run(&format!("{command} --adapter none-such {options}"));
        run("--quality medium --renderer software").fails(2, "`--renderer software` draws only");
        run("--quality high --shaders mine").fails(2, "`--shaders` are for the software renderer");
        run("--quality ultra").fails(2, "medium");
    }
    sandbox.run("room.cub --save --size 8x8 --quality low --shaders mine").succeeds();
    sandbox.run("bench --tune --quality low --quality high").fails(2, "one quality");
    sandbox.run("bench --write-shaders new --quality low").fails(2, "--write-shaders");
}

#[test]
fn bench_times_each_against_the_first_and_names_it_everywhere() {
    let sandbox = Sandbox::new();
    let both = format!("{BENCH} --renderer gpu --quality low --quality high");
    let report = sandbox.run(&format!("{both} --json --report page.html")).succeeds().json();
    assert_eq!(entrants(&report), ["gpu low", "gpu high"]);
    assert!(report["results"][0]["paired"].is_null() && report["results"][1]["paired"].is_object());
    let page = std::fs::read_to_string(sandbox.path("page.html")).unwrap();
    assert!(page.contains("gpu low") && page.contains("gpu high"));
    let table = sandbox.run(&both).succeeds().stdout;
    let qualities = table.lines().skip(3).take(3).flat_map(|line| line.split_whitespace().nth(3));
    assert!(qualities.eq(["quality", "low", "high"]), "{table}");

    let with = |options: &str| entrants(&sandbox.run(&format!("{BENCH} --json {options}")).json());
    assert_eq!(with("--quality medium"), ["gpu medium"]);
    assert_eq!(with("--renderer software"), ["software low"]);
}

#[test]
fn a_comparison_takes_the_same_quality_and_points_out_another() {
    let sandbox = Sandbox::new();
    let old = sandbox.run(&format!("{BENCH} --json --quality high --quality medium")).succeeds();
    sandbox.write("old.json", &old.stdout);
    let compare = |quality: &str| {
        sandbox.run(&format!("{BENCH} --json --compare old.json --quality {quality}")).succeeds()
    };
    let same = compare("medium");
    let old_median = &old.json()["results"][1]["frame_ms"]["median"];
    assert_eq!(&same.json()["results"][0]["comparison"]["old_ms"], old_median);
    assert!(!same.stderr.contains("quality"), "{same:#?}");
    assert!(compare("low").stderr.contains("at high quality, and this one at low"));
}
