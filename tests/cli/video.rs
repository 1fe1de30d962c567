//! Video, as a real ffmpeg reads it.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use image::RgbImage;

use crate::sandbox::*;

/// Three quarter turns, which show each wall's colour.
const TURNS: &str = "2 turn=90\n2 turn=90\n2 turn=90";

fn sandbox_with_script(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s.txt", script);
    sandbox
}

fn tool(sandbox: &Sandbox, program: &str, arguments: &str) -> Command {
    let mut command = sandbox.program(program);
    command.args(["-v", "warning"]).args(arguments.split_whitespace());
    command
}

/// What the tool prints. It must have no complaint.
fn output_of(mut tool: Command) -> Vec<u8> {
    let output = tool.output().expect("the tests of video need ffmpeg: run `.ci/install test`");
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    output.stdout
}

fn probe(sandbox: &Sandbox, file: &str, fields: &str) -> String {
    let arguments = format!("-count_frames -show_entries stream={fields} -of csv=p=0 {file}");
    String::from_utf8(output_of(tool(sandbox, "ffprobe", &arguments))).unwrap().trim().to_owned()
}

fn decode(sandbox: &Sandbox, file: &str, width: u32, height: u32) -> Vec<RgbImage> {
    let exact = "-sws_flags neighbor+accurate_rnd+full_chroma_int";
    let arguments = format!("-i {file} {exact} -f rawvideo -pix_fmt rgb24 -");
    let bytes = output_of(tool(sandbox, "ffmpeg", &arguments));
    let frames = bytes.chunks((3 * width * height) as usize);
    frames.map(|frame| RgbImage::from_raw(width, height, frame.into()).unwrap()).collect()
}

fn error(a: [u8; 3], b: [u8; 3]) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

#[test]
fn frame_n_is_what_save_gives_after_n_ticks() {
    let sandbox = sandbox_with_script(&"1 turn=20 forward\n".repeat(5));
    sandbox.write("maze.cub", include_str!("../../maps/maze.cub"));
    // An odd size keeps every pixel's own colour, so that only rounding is left.
    sandbox.run("maze.cub --script s.txt -o play.y4m --size 97x61 --hud").succeeds();
    let format = probe(&sandbox, "play.y4m", "width,height,pix_fmt,color_range,r_frame_rate");
    assert_eq!(format, "97,61,yuv444p,tv,60/1");
    let frames = decode(&sandbox, "play.y4m", 97, 61);
    assert_eq!(frames.len(), 6);
    for ticks in [0, 1, 5] {
        sandbox.write("part.txt", format!("@seed 0\n{}", "1 turn=20 forward\n".repeat(ticks)));
        let saved = sandbox.frame("maze.cub --script part.txt --size 97x61 --hud");
        let errors = saved.pixels().zip(frames[ticks].pixels()).map(|(a, b)| error(a.0, b.0));
        assert!(errors.max() <= Some(2), "after {ticks} ticks");
    }
}

#[test]
fn at_an_even_size_only_the_colour_of_edges_is_lost() {
    let sandbox = sandbox_with_script("1 turn=33 look=7");
    sandbox.run("room.cub --script s.txt -o play.Y4M --size 96x60").succeeds();
    assert_eq!(probe(&sandbox, "play.Y4M", "pix_fmt,chroma_location"), "yuv420p,center");
    let frame = &decode(&sandbox, "play.Y4M", 96, 60)[1];
    let saved = sandbox.frame("room.cub --script s.txt --size 96x60");
    let is_in_plain_square = |x: u32, y: u32| {
        [(x ^ 1, y), (x, y ^ 1), (x ^ 1, y ^ 1)].iter().all(|&at| saved[at] == saved[(x, y)])
    };
    let plain = saved.enumerate_pixels().filter(|&(x, y, _)| is_in_plain_square(x, y));
    let errors: Vec<u8> = plain.map(|(x, y, pixel)| error(pixel.0, frame[(x, y)].0)).collect();
    assert!(errors.len() > 96 * 50 && errors.iter().all(|&error| error <= 2));
}

#[test]
fn piped_into_ffmpeg_it_makes_an_mp4_with_the_same_colours() {
    let sandbox = sandbox_with_script(TURNS);
    // Some programs guess another matrix from 720 rows up.
    for (width, height, format) in [(1280, 720, "h264,yuv420p,7"), (161, 121, "h264,yuv444p,7")] {
        let arguments = format!("room.cub --script s.txt -o - --size {width}x{height}");
        let mut drawing = sandbox.command(&arguments).stdout(Stdio::piped()).spawn().unwrap();
        let mut encoding = tool(&sandbox, "ffmpeg", "-i - -y out.mp4");
        encoding.stdin(drawing.stdout.take().unwrap());
        output_of(encoding);
        assert!(drawing.wait().unwrap().success());

        assert_eq!(probe(&sandbox, "out.mp4", "codec_name,pix_fmt,nb_read_frames"), format);
        let frames = decode(&sandbox, "out.mp4", width, height);
        for (frame, wall) in frames.iter().step_by(2).zip([NORTH, EAST, SOUTH, WEST]) {
            for (y, wanted) in [(0, CEILING), (height / 2, wall), (height - 1, FLOOR)] {
                let found = frame[(width / 2, y)].0;
                assert!(error(found, wanted) <= 6, "{found:?} for {wanted:?} at {width}x{height}");
            }
        }
    }
}

#[test]
fn the_standard_output_gets_the_files_bytes_and_the_video_ends_with_the_game() {
    let sandbox = sandbox_with_script("600 forward");
    sandbox.write("exit.cub", format!("{HEAD}DEF x exit\n1111\n1E0x\n1111"));
    let arguments = "exit.cub --script s.txt --size 16x16";
    let state = sandbox.run(&format!("{arguments} -o play.y4m --state")).succeeds().json();
    let ticks = state["tick"].as_u64().unwrap();
    assert!(state["status"] == "won" && ticks < 600);
    assert_eq!(probe(&sandbox, "play.y4m", "nb_read_frames"), (ticks + 1).to_string());
    let piped = sandbox.command(&format!("{arguments} -o -")).output().unwrap();
    assert!(piped.stdout == fs::read(sandbox.path("play.y4m")).unwrap());
    assert!(!sandbox.path("-").exists());
}

#[test]
fn a_closed_pipe_ends_two_days_of_video_quietly() {
    let sandbox = sandbox_with_script("10000000 turn=9000");
    let mut command = sandbox.command("room.cub --script s.txt -o - --size 320x240");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut start = vec![0; 500_000];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    assert!(start.starts_with(b"YUV4MPEG2 W320 H240 F60:1 "));
    assert_eq!(Run::from(child.wait_with_output().unwrap()).succeeds().stderr, "");
}

#[test]
fn what_cannot_be_a_video_is_refused_before_any_is_written() {
    let sandbox = sandbox_with_script(TURNS);
    for (arguments, cause) in [
        ("-o -", "--script"),
        ("-o play.y4m", "--script"),
        ("--script s.txt -o - --state", "would share the standard output"),
        ("--script s.txt -o play.mp4", "pipe `-o -` into ffmpeg"),
    ] {
        assert_eq!(sandbox.run(&format!("room.cub {arguments}")).fails(2, cause).stdout, "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_refused_and_a_full_device_is_reported() {
    let sandbox = sandbox_with_script(TURNS);
    for (device, code, cause) in
        [("/dev/ptmx", 2, "the terminal"), ("/dev/full", 1, "cannot write the standard output")]
    {
        let mut command = sandbox.command("room.cub --script s.txt -o - --size 8x8");
        command.stdout(fs::File::options().write(true).open(device).unwrap());
        Run::from(command.output().unwrap()).fails(code, cause);
    }
}

#[test]
fn with_poses_a_dash_is_still_a_folder_as_it_was_released() {
    let sandbox = Sandbox::new();
    sandbox.write("poses.txt", "3.5,3.5,0");
    let run = sandbox.run("room.cub --poses poses.txt -o - --size 9x9").succeeds();
    assert!(run.stdout.is_empty() && run.stderr.contains("is a folder of pictures"), "{run:#?}");
    assert_eq!(centre(&sandbox.image("-/0001.png")), NORTH);
}
