//! `--effect`, as a first-time author meets it.

use crate::sandbox::*;

fn returning(colour: &str) -> String {
    format!("fn effect(pixel: vec2<i32>) -> vec3<f32> {{ return {colour}; }}\n")
}

#[test]
fn a_one_line_file_is_saved_by_either_renderer_however_its_editor_wrote_it() {
    let (sandbox, text) = (Sandbox::new(), returning("1.0 - colour_at(pixel)"));
    let wide =
        format!("\u{feff}// é\r\n{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let marked = format!("\u{feff}{}// no line end", text.replace('\n', "\r\n")).into_bytes();
    for (bytes, renderer) in [(text.into_bytes(), "auto"), (wide, "gpu"), (marked, "software")] {
        sandbox.write("mine.wgsl", bytes);
        let frame = sandbox
            .frame(&format!("room.cub --size 90x60 --effect mine.wgsl --renderer {renderer}"));
        let column = [0, 30, 59].map(|y| frame[(45, y)].0);
        assert_eq!(column, [CEILING, NORTH, FLOOR].map(|it| it.map(|byte| 255 - byte)));
    }
}

#[test]
fn the_time_is_the_script_s_and_effects_follow_one_another() {
    let sandbox = Sandbox::new();
    sandbox.write("clock.wgsl", returning("vec3(seconds(), depth_at(pixel), 0.0) / 12.5"));
    sandbox.write("turn.wgsl", returning("colour_at(pixel).brg"));
    sandbox.write("wait.txt", "300 wait");
    let view = "room.cub --size 9x9 --effect clock.wgsl";
    assert_eq!(centre(&sandbox.frame(view)), [0, 51, 0]);
    let later = sandbox.frame(&format!("{view} --effect turn.wgsl --script wait.txt"));
    assert_eq!(centre(&later), [0, 102, 51]);
}

#[test]
fn a_wrong_name_or_file_says_what_was_meant_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.wgsl", returning("color_at(pixel)"));
    for (effect, code, cause) in [
        ("ctr", 2, "did you mean `crt`?"),
        ("sepia", 2, "crt, ink, underwater"),
        ("mine", 2, "did you mean `mine.wgsl`?"),
        ("none.wgsl", 1, "none.wgsl"),
        ("n.png", 1, "not text"),
        ("mine.wgsl", 1, "mine.wgsl:1:51"),
    ] {
        sandbox.run(&format!("room.cub --save --effect {effect}")).fails(code, cause);
    }
    sandbox.run(&format!("room.cub --save{}", " --effect crt".repeat(17))).fails(2, "16");
    sandbox.run("room.cub --save --shaders mine.wgsl").fails(1, "`--effect`");
    assert!(!sandbox.path("cub3d.bmp").exists());
}

#[test]
fn the_manual_s_first_effect_runs() {
    let manual = include_str!("../../docs/shaders.md");
    let example = manual.split("```wgsl").nth(1).unwrap().split("```").next().unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("first.wgsl", example);
    let frame = sandbox.frame("room.cub --size 9x9 --effect first.wgsl");
    assert_eq!(centre(&frame), NORTH.map(|byte| 255 - byte));
}
