//! What the first release wrote, every later version must still play and draw as that release did.
//! `tests/fixtures/README.md` says how each fixture was made.

use std::fs;
use std::io::Cursor;

use image::RgbImage;
use serde_json::Value;

use crate::sandbox::*;

const WALKTHROUGHS: &[u8] = include_bytes!("../fixtures/walkthroughs-1.zip");
const STATES: &str = include_str!("../fixtures/states-1.json");
const TABLES: &[u8] = include_bytes!("../fixtures/tables-1.zip");
const SHADERS: &[u8] = include_bytes!("../fixtures/shaders-1.zip");
const FRAMES: &[u8] = include_bytes!("../fixtures/frames-1.zip");

/// Makes a sandbox with each archive unpacked in the folder that is named beside it.
fn unpacked(archives: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (folder, archive) in archives {
        zip::ZipArchive::new(Cursor::new(archive)).unwrap().extract(sandbox.path(folder)).unwrap();
    }
    sandbox
}

/// Plays ever longer beginnings of a walkthrough, so a failure says between which lines play
/// diverged. The last beginning is the whole script.
fn assert_replays(sandbox: &Sandbox, walkthrough: &str, arguments: &str) {
    let script = fs::read_to_string(sandbox.path(&format!("play/{walkthrough}.txt"))).unwrap();
    let lines: Vec<&str> = script.lines().collect();
    let states: Value = serde_json::from_str(STATES).unwrap();
    let mut agreed = 0;
    for checkpoint in states[walkthrough].as_array().unwrap() {
        let count = checkpoint["lines"].as_u64().unwrap() as usize;
        sandbox.write("script.txt", lines[..count].join("\n"));
        let run = sandbox.run(&format!("{arguments} --script script.txt --state")).succeeds();
        // The tutorial's doors stand clear of its walls, which the release warned of too.
        let is_about_doors = walkthrough == "tutorial"
            && run.stderr.split("warning").skip(1).all(|rest| rest.starts_with("[door-placement]"));
        assert!(run.stderr.is_empty() || is_about_doors, "{run:#?}");
        let state = run.json();
        // A later version may add fields, but must keep each of these.
        for (field, released) in checkpoint["state"].as_object().unwrap() {
            assert_eq!(
                &state[field], released,
                "`{field}` diverged after line {agreed} and by line {count} of {walkthrough}.txt"
            );
        }
        agreed = count;
    }
    assert_eq!(agreed, lines.len());
}

fn assert_both_replay(sandbox: &Sandbox, options: &str) {
    assert_replays(sandbox, "tutorial", &format!("play/tutorial.stage {options}"));
    assert_replays(sandbox, "campaign", options);
}

fn assert_tables_still_work(form: &str) {
    let sandbox = unpacked(&[("play", WALKTHROUGHS), ("tables", TABLES)]);
    let check = sandbox.run(&format!("tables check tables/{form}")).succeeds();
    assert!(check.stdout.starts_with("ok: ") && check.stderr.is_empty(), "{check:#?}");
    assert_both_replay(&sandbox, &format!("--tables tables/{form}"));
}

#[test]
fn the_walkthroughs_replay_to_the_released_states() {
    assert_both_replay(&unpacked(&[("play", WALKTHROUGHS)]), "");
}

#[test]
fn the_exported_folder_of_tables_passes_its_check_and_plays_the_same() {
    assert_tables_still_work("folder");
}

#[test]
fn the_exported_workbook_passes_its_check_and_plays_the_same() {
    assert_tables_still_work("workbook");
}

/// Drivers round light differently, and may put an edge on the other side of a pixel's centre.
fn looks_the_same(a: &RgbImage, b: &RgbImage) -> bool {
    assert_eq!(a.dimensions(), b.dimensions());
    let pixels = a.pixels().zip(b.pixels());
    let unlike = pixels.filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 3));
    unlike.count() <= a.pixels().len() / 200
}

#[test]
fn the_shader_folder_draws_the_released_frames() {
    let sandbox = unpacked(&[("shaders", SHADERS), ("frames", FRAMES)]);
    let draws_as_released = |filter: &str| {
        let frame = sandbox.frame(&format!("frames/scene.cub --shaders shaders --filter {filter}"));
        looks_the_same(&frame, &sandbox.image(&format!("frames/{filter}.png")))
    };
    assert!(draws_as_released("nearest"));
    assert!(draws_as_released("smooth"));

    // An edit must show, or the built-in shaders could have drawn those frames.
    let path = "shaders/include/texels.wgsl";
    let source = fs::read_to_string(sandbox.path(path)).unwrap();
    sandbox.write(path, source.replace("to_byte(colour.x)", "to_byte(colour.z)"));
    assert!(!draws_as_released("nearest"));
}

#[test]
fn the_shader_folder_draws_todays_text() {
    let sandbox = unpacked(&[("shaders", SHADERS), ("frames", FRAMES)]);
    let frame = |flags: &str| {
        sandbox
            .frame(&format!("frames/scene.cub --size 640x360 --filter nearest --lang ko {flags}"))
    };
    let built_in = frame("--hud --renderer software");
    assert!(looks_the_same(&frame("--hud --shaders shaders"), &built_in));
    assert!(!looks_the_same(&frame("--shaders shaders"), &built_in));
}

#[test]
fn the_exported_workbook_still_counts_as_untouched() {
    let sandbox = unpacked(&[("tables", TABLES)]);
    let files = fs::read_dir(sandbox.path("tables/workbook")).unwrap().map(|it| it.unwrap().path());
    let workbook = files.into_iter().find(|path| path.extension().unwrap() == "xlsx").unwrap();
    fs::copy(workbook, sandbox.path("old.xlsx")).unwrap();
    sandbox.run("tables export -o old.xlsx").succeeds();
}
