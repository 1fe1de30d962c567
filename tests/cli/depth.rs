//! `--with depth,labels` and `cameras.json`, against arithmetic.

use std::fs;

use image::{DynamicImage, GrayImage};
use serde_json::{Value, json};

use crate::sandbox::*;

const SKY_LABEL: u8 = 0;
const CEILING_LABEL: u8 = 1;
const FLOOR_LABEL: u8 = 2;
const WALL_LABEL: u8 = 3;

/// The rows of a `.npy` file, which must be laid out as NumPy's own would be.
fn depth_rows(sandbox: &Sandbox, name: &str, width: usize, height: usize) -> Vec<Vec<f64>> {
    let bytes = fs::read(sandbox.path(name)).unwrap();
    let (header, numbers) = bytes.split_at(128);
    assert_eq!(header[..10], *b"\x93NUMPY\x01\x00\x76\x00");
    let fields =
        format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    assert_eq!(str::from_utf8(&header[10..]).unwrap(), format!("{fields:117}\n"));
    assert_eq!(numbers.len(), 4 * width * height);
    let rows = numbers.as_chunks().0.chunks(width);
    rows.map(|row| row.iter().map(|&bytes| f32::from_le_bytes(bytes).into()).collect()).collect()
}

fn labels(sandbox: &Sandbox, name: &str) -> GrayImage {
    match image::open(sandbox.path(name)).unwrap() {
        DynamicImage::ImageLuma8(labels) => labels,
        other => panic!("{name} is {:?}", other.color()),
    }
}

fn cameras(sandbox: &Sandbox) -> Value {
    serde_json::from_slice(&fs::read(sandbox.path("out/cameras.json")).unwrap()).unwrap()
}

fn names_in(sandbox: &Sandbox, folder: &str) -> String {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names.join(" ")
}

/// The formula of `docs/headless.md`: east, south and up.
fn unproject(camera: &Value, column: usize, row: usize, depth: f64) -> [f64; 3] {
    let number = |pointer: &str| camera.pointer(pointer).unwrap().as_f64().unwrap();
    let right = (column as f64 + 0.5 - number("/principal_point/0")) / number("/focal_length");
    let down = (row as f64 + 0.5 - number("/principal_point/1")) / number("/focal_length");
    let (sin, cos) = number("/pose/yaw").to_radians().sin_cos();
    [
        number("/pose/x") + depth * (sin + right * cos),
        number("/pose/y") + depth * (-cos + right * sin),
        number("/eye_height") - depth * down,
    ]
}

#[test]
fn every_pixel_of_a_saved_frame_has_its_depth_and_label() {
    let sandbox = Sandbox::new();
    sandbox.write("open.cub", format!("SKY n.png\n{HEAD}{ROOM}"));
    sandbox.write("walk.txt", "10 forward");
    for (arguments, stem, wall, above) in [
        ("room.cub --save --hud", "cub3d", 2.5, CEILING_LABEL),
        ("open.cub -o a.b.png --script walk.txt --filter nearest", "a.b", 2.0, SKY_LABEL),
    ] {
        sandbox.run(&format!("{arguments} --size 51x40 --with depth,labels")).succeeds();
        let depths = depth_rows(&sandbox, &format!("{stem}.depth.npy"), 51, 40);
        let labels = labels(&sandbox, &format!("{stem}.labels.png"));
        assert_eq!(labels.dimensions(), (51, 40));
        for (x, y, label) in labels.enumerate_pixels() {
            // The focal length is the height, and the eye is 0.5 from both floor and ceiling.
            let plane = 0.5 * 40.0 / (f64::from(y) + 0.5 - 20.0).abs();
            let (wanted, wanted_label) = match y {
                _ if plane > wall => (wall, WALL_LABEL),
                20.. => (plane, FLOOR_LABEL),
                _ if above == SKY_LABEL => (f64::INFINITY, above),
                _ => (plane, above),
            };
            let depth = depths[y as usize][x as usize];
            assert!(depth == wanted || (depth - wanted).abs() < 1e-4, "{depth} at {x},{y}");
            assert_eq!(label[0], wanted_label, "{stem} at {x},{y}");
        }
    }
    assert!(sandbox.image("cub3d.bmp") == sandbox.frame("room.cub --hud --size 51x40"));
}

#[test]
fn every_view_unprojects_to_the_same_walls_floor_and_ceiling() {
    let sandbox = Sandbox::new();
    sandbox.write("poses.txt", "2.2,4.1,33,12\n5.3,2.6,-71,-20");
    sandbox
        .run("room.cub --poses poses.txt -o out --size 80x45 --fov 100 --with labels --with depth")
        .succeeds();
    let cameras = cameras(&sandbox);
    assert_eq!(cameras["pictures"].as_array().unwrap().len(), 2);
    for camera in cameras["pictures"].as_array().unwrap() {
        let path = |field: &str| format!("out/{}", camera[field].as_str().unwrap());
        let depths = depth_rows(&sandbox, &path("depth"), 80, 45);
        let mut on_north_wall = 0;
        for (column, row, label) in labels(&sandbox, &path("labels")).enumerate_pixels() {
            let (column, row) = (column as usize, row as usize);
            let [east, south, up] = unproject(camera, column, row, depths[row][column]);
            let off = match label[0] {
                FLOOR_LABEL => up,
                CEILING_LABEL => up - 1.0,
                WALL_LABEL => (east - 3.5).abs().max((south - 3.5).abs()) - 2.5,
                other => panic!("label {other}"),
            };
            assert!(off.abs() < 1e-3 && (up - 0.5).abs() < 0.501, "{column},{row} of {camera}");
            on_north_wall += u32::from((south - 1.0).abs() < 1e-3);
        }
        assert!(on_north_wall > 200, "{on_north_wall}");
    }
}

#[test]
fn a_camera_has_the_eye_height_of_its_floor_and_the_horizon_of_its_pitch() {
    let sandbox = Sandbox::new();
    sandbox.write("map.cub", include_str!("../../maps/showcase/waterworks.cub"));
    // The top of a stair, two tiles up.
    sandbox.write("poses.txt", "1.5,6.5,180,45");
    sandbox.run("map.cub --poses poses.txt -o out --size 41x30 --with depth").succeeds();
    let mut cameras = cameras(&sandbox);
    let horizon = cameras["pictures"][0]["principal_point"][1].take();
    assert!((horizon.as_f64().unwrap() - (15.0 + 30.0)).abs() < 1e-9);
    let picture = json!({
        "file": "0001.png", "depth": "0001.depth.npy",
        "pose": {"x": 1.5, "y": 6.5, "yaw": 180.0, "pitch": 45.0},
        "eye_height": 2.5, "focal_length": 30.0, "principal_point": [20.5, null],
    });
    assert_eq!(cameras, json!({"version": 1, "width": 41, "height": 30, "pictures": [picture]}));
    assert_eq!(names_in(&sandbox, "out"), "0001.depth.npy 0001.png cameras.json");
}

#[test]
fn old_depths_and_labels_that_are_not_replaced_get_the_warning() {
    let sandbox = Sandbox::new();
    let draw = |count: usize, flags: &str| {
        sandbox.write("poses.txt", "1.5,1.5,0\n".repeat(count));
        let arguments = format!("room.cub --poses poses.txt --size 8x8 -o out {flags}");
        sandbox.run(&arguments).succeeds().stderr
    };
    assert_eq!([draw(2, "--with depth"), draw(2, "--with depth,labels")], ["", ""]);
    let warning = draw(1, "--with depth");
    assert!(warning.contains("4 numbered pictures from before, starting at 0001.labels.png"));
    assert!(!warning.contains("cameras.json"));
    let warning = draw(2, "");
    assert!(warning.contains("starting at 0001.depth.npy") && warning.contains("cameras.json"));
}

#[test]
fn every_file_is_checked_before_any_is_written() {
    const INPUT: &str = "one of this command's inputs";
    let sandbox = Sandbox::new();
    sandbox.write("script.txt", "1 wait");
    sandbox.write("out/cameras.json", "1.5,1.5,0");
    sandbox.write("poses.txt", "1.5,1.5,0\n2.5,2.5,0");
    sandbox.write("out/b.depth.npy/file", "");
    for (scene, texture) in [("a.cub", "out/a.labels.png"), ("2.cub", "out/0002.labels.png")] {
        sandbox.plain_texture(texture, NORTH);
        sandbox.write(scene, format!("{}{ROOM}", HEAD.replace("n.png", texture)));
    }
    let before = names_in(&sandbox, "out");
    for (arguments, code, cause) in [
        ("a.cub -o out/a.bmp", 1, INPUT),
        ("2.cub --poses poses.txt -o out", 1, INPUT),
        ("room.cub --poses out/cameras.json -o out", 1, INPUT),
        ("room.cub -o out/b.png", 1, "b.depth.npy: it is a folder"),
        ("room.cub", 2, "add `--save`"),
        ("room.cub --state", 2, "add `--save`"),
        ("room.cub --script script.txt -o out/a.gif", 2, "not with a `.gif`"),
        ("room.cub --script script.txt -o out/a.y4m", 2, "not with a video"),
        ("room.cub --script script.txt -o -", 2, "not with a video"),
        ("room.cub --save --with normals", 2, "normals"),
    ] {
        sandbox.run(&format!("{arguments} --with depth,labels")).fails(code, cause);
        assert_eq!(names_in(&sandbox, "out"), before, "{arguments}");
    }
}
