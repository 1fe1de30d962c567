//! The window as a shader's author uses it.

use super::desktop::{Desktop, eventually};
use crate::sandbox::*;

fn write_effect(sandbox: &Sandbox, colour: &str) {
    sandbox
        .write("mine.wgsl", format!("fn effect(p: vec2<i32>) -> vec3<f32> {{ return {colour}; }}"));
}

#[test]
fn a_watched_effect_is_reloaded_and_one_that_reads_the_time_moves_in_a_still_room() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    write_effect(&sandbox, "1.0 - colour_at(p)");
    let game = desktop.launch(sandbox.exact("room.cub --size 120x80 --effect mine.wgsl --watch"));
    let wait_for = |what: &str, colour: [u8; 3]| {
        eventually(what, || game.screenshot().filter(|shown| centre(shown) == colour));
    };
    wait_for("the first effect", [55, 255, 255]);
    write_effect(&sandbox, "vec3(depth_at(p) / 12.5, 0.0, 1.0)");
    wait_for("the depth", [51, 0, 255]);

    write_effect(&sandbox, "oops");
    eventually("the fault in the title", || game.title().starts_with("Not reloaded").then_some(()));
    wait_for("the last good effect", [51, 0, 255]);

    let endless =
        "fn effect(p: vec2i) -> vec3f { var i = 0; while i < 1 { i--; } return vec3(0.0); }";
    sandbox.write("mine.wgsl", endless);
    wait_for("the mark of an endless loop", [255, 0, 255]);

    write_effect(&sandbox, "vec3(0.0, f32(u32(seconds()) % 2u), 0.2)");
    wait_for("an even second", [0, 0, 51]);
    wait_for("an odd second", [0, 255, 51]);
    wait_for("the next even second", [0, 0, 51]);
    game.press_close_button();
    let said = game.wait_for_exit().succeeds().stderr;
    assert!(said.contains("mine.wgsl:1:") && said.contains("reloaded mine.wgsl"), "{said}");
    assert_eq!(said.matches("the loops in mine.wgsl").count(), 1, "{said}");
}

#[test]
fn a_file_that_is_added_to_the_gpu_renderer_s_watched_folder_is_taken_up() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let shade = include_str!("../../../shaders/shade_spans.wgsl");
    sandbox.write("own/shade_spans.wgsl", shade);
    let game = desktop.launch(sandbox.exact("room.cub --size 120x80 --shaders own --watch"));
    eventually("the first frame", || game.screenshot().filter(|shown| centre(shown) == NORTH));

    let tinted = shade.replace("now.colour * lighting.exposure", "TINT");
    sandbox.write("own/shade_spans.wgsl", format!("// Includes: tint\n{tinted}"));
    eventually("the missing file", || game.title().starts_with("Not reloaded").then_some(()));
    sandbox.write("own/include/tint.wgsl", "const TINT: vec3<f32> = vec3(0.2, 0.4, 0.6);");
    eventually("the tint", || game.screenshot().filter(|shown| centre(shown) == [51, 102, 153]));
    game.press_close_button();
    game.wait_for_exit().succeeds();
}

#[test]
fn f3_shows_frame_and_pass_times_and_hides_them_again() {
    // The frame's time is in gold, and each pass has a pale blue bar.
    let panel = [[240, 196, 96], [120, 190, 240]];
    for renderer in ["software", "gpu"] {
        let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
        let view = format!("room.cub --size 320x200 --renderer {renderer}");
        let game = desktop.launch(sandbox.exact(&view));
        let first = game.first_still();
        desktop.run("xdotool key F3");
        let has_panel = |shown: &image::RgbImage| {
            panel.iter().all(|colour| shown.pixels().any(|pixel| pixel.0 == *colour))
        };
        eventually("the times", || game.screenshot().filter(has_panel));
        desktop.run("xdotool key F3");
        game.wait_to_show("the bare room", &first);
        game.press_close_button();
        assert_eq!(game.wait_for_exit().succeeds().stderr, "");
    }
}
