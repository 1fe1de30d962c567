//! `cub3d diff`, on pictures whose every byte is known.

use std::fs;

use image::{Rgb, RgbImage};
use serde_json::json;

use crate::sandbox::*;

/// Its rows need padding in a 24-bit BMP, and no two of its pixels or channels are alike.
fn gradient() -> RgbImage {
    RgbImage::from_fn(5, 4, |x, y| Rgb([10 + x as u8, 100 + y as u8, 200]))
}

fn sandbox_with_gradient() -> Sandbox {
    let sandbox = Sandbox::new();
    gradient().save(sandbox.path("a.png")).unwrap();
    sandbox
}

/// The gradient as a student's program writes it: no size fields, and these rows in this order.
fn hand_written_bmp(bits: u8, height: i32, rows: &[u32], padding: usize) -> Vec<u8> {
    let mut bytes = vec![0; 54];
    bytes[..2].copy_from_slice(b"BM");
    (bytes[10], bytes[14], bytes[18], bytes[26], bytes[28]) = (54, 40, 5, 1, bits);
    bytes[22..26].copy_from_slice(&height.to_le_bytes());
    for &y in rows {
        for x in 0..5 {
            let [red, green, blue] = gradient()[(x, y)].0;
            bytes.extend(&[blue, green, red, 0][..usize::from(bits / 8)]);
        }
        bytes.extend(vec![0; padding]);
    }
    bytes
}

#[test]
fn the_exit_code_says_whether_any_channel_is_beyond_the_tolerance() {
    let sandbox = sandbox_with_gradient();
    let mut changed = gradient();
    changed[(1, 0)][0] += 1;
    changed[(3, 2)][2] -= 7;
    changed.save(sandbox.path("b.bmp")).unwrap();
    let run = |flags: &str| {
        let mut command = sandbox.command(&format!("diff a.png b.bmp {flags}"));
        command.env("WGPU_BACKEND", "none");
        Run::of(command)
    };
    let codes = ["", "--tolerance 6", "--tolerance 7"].map(|flags| run(flags).code);
    assert_eq!(codes, [Some(1), Some(1), Some(0)]);

    let Run { stdout, stderr, .. } = run("--tolerance 1 -o marked.png");
    // The mean of the squared errors is 50 / 60.
    let wanted = "different
  pixels that differ  2 of 20 (10.00%)
  by more than 1      1 of 20 (5.00%)
  they lie in         x 3 to 3, y 2 to 2
  largest error       7 at x 3, y 2: 13,102,200 against 13,102,193
  PSNR                48.9 dB
wrote marked.png
";
    assert_eq!((&*stdout, &*stderr), (wanted, ""));
    let marked = sandbox.image("marked.png");
    let bright = marked.enumerate_pixels().filter(|(_, _, pixel)| pixel.0.contains(&255));
    assert_eq!(bright.map(|(x, y, _)| (x, y)).collect::<Vec<_>>(), [(1, 0), (3, 2)]);

    let mut printed = run("--json").json();
    assert!((printed["psnr"].take().as_f64().unwrap() - 48.9226).abs() < 1e-4);
    let wanted = json!({
        "version": 1, "ok": false, "width": 5, "height": 4, "tolerance": 0, "compared_pixels": 20,
        "different_pixels": 2, "pixels_beyond_tolerance": 2,
        "bounds": {"left": 1, "top": 0, "right": 3, "bottom": 2},
        "largest_error": 7, "largest_error_at": {"x": 3, "y": 2}, "psnr": null,
    });
    assert_eq!(printed, wanted);
}

#[test]
fn the_bmps_that_students_write_are_read() {
    let sandbox = sandbox_with_gradient();
    let (upwards, downwards) = ([3, 2, 1, 0], [0, 1, 2, 3]);
    let patched = |at: usize, patch: &[u8]| {
        let mut bytes = hand_written_bmp(24, 4, &upwards, 1);
        bytes[at..at + patch.len()].copy_from_slice(patch);
        bytes
    };
    for (what, bytes, warning) in [
        ("24 bits", hand_written_bmp(24, 4, &upwards, 1), ""),
        ("24 bits, top-down", hand_written_bmp(24, -4, &downwards, 1), ""),
        ("zero alpha", hand_written_bmp(32, 4, &upwards, 0), ""),
        ("zero alpha, top-down", hand_written_bmp(32, -4, &downwards, 0), ""),
        ("a wrong file size", patched(2, &[0xff; 4]), ""),
        ("a wrong image size", patched(34, &[20]), ""),
        ("no offset", patched(10, &[0]), ""),
        ("no planes", patched(26, &[0]), ""),
        ("no padding", hand_written_bmp(24, 4, &upwards, 0), "not padded"),
        ("four bytes of padding", hand_written_bmp(24, 4, &upwards, 4), "too much padding"),
        ("a row too many", hand_written_bmp(32, 4, &[3, 2, 1, 0, 0], 0), "more rows"),
    ] {
        sandbox.write("mine.bmp", bytes);
        let Run { code, stdout, stderr } = sandbox.run("diff a.png mine.bmp");
        assert_eq!((code, &*stdout), (Some(0), "same: no pixel of 20 differs\n"), "{what}");
        assert!(stderr.contains(warning) && stderr.is_empty() == warning.is_empty(), "{what}");
    }

    sandbox.write("mine.bmp", hand_written_bmp(32, 4, &[3, 2, 1], 0));
    let run = sandbox.run("diff a.png mine.bmp --json");
    assert_eq!(run.json()["bounds"], json!({"left": 0, "top": 0, "right": 4, "bottom": 0}));
    assert!(run.stderr.contains("mine.bmp: it ends one row early"));
}

#[test]
fn other_formats_are_read_and_their_alpha_is_ignored() {
    let sandbox = sandbox_with_gradient();
    let mut clear = image::DynamicImage::from(gradient()).into_rgba8();
    clear.pixels_mut().for_each(|pixel| pixel[3] = 0);
    for name in ["clear.png", "clear.bmp", "clear.tga"] {
        clear.save(sandbox.path(name)).unwrap();
        sandbox.run(&format!("diff a.png {name}")).succeeds();
    }
    RgbImage::from_pixel(1, 1, Rgb(EAST)).save(sandbox.path("e.bmp")).unwrap();
    assert_eq!(sandbox.run("diff e.xpm e.bmp --json").succeeds().json()["psnr"], json!(null));
}

#[test]
fn what_cannot_be_compared_is_explained_and_no_input_is_replaced() {
    let sandbox = sandbox_with_gradient();
    sandbox.run("diff a.png n.png -o marked.png").fails(1, "a.png is 5x4, and n.png is 2x2");
    assert!(!sandbox.path("marked.png").exists());
    let run = sandbox.run("diff absent.bmp room.cub").fails(1, "absent.bmp");
    assert!(run.stderr.contains("room.cub: it is not an XPM"));
    for (height, rows, cause) in [
        (4, &[3, 2][..], "ends before the image does"),
        (4000, &[3, 2], "far too short"),
        (i32::MIN, &[0], "the limit is 16384 a side"),
        (0, &[], "it is 5x0"),
    ] {
        sandbox.write("cut.bmp", hand_written_bmp(32, height, rows, 0));
        sandbox.run("diff a.png cut.bmp").fails(1, cause);
    }
    sandbox.run("diff a.png a.png --tolerance 256").fails(2, "256");
    sandbox.run("diff a.png a.png -o marked.txt").fails(2, "`.bmp` or `.png`");

    let bytes = hand_written_bmp(32, 4, &[0, 1, 2, 3], 0);
    sandbox.write("mine.bmp", &bytes);
    sandbox.run("diff a.png mine.bmp -o mine.bmp").fails(1, "one of this command's inputs");
    assert_eq!(fs::read(sandbox.path("mine.bmp")).unwrap(), bytes);
}
