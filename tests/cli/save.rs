use std::fs;

use crate::sandbox::*;

fn wall_height(image: &image::RgbImage) -> usize {
    (0..image.height())
        .filter(|&y| ![FLOOR, CEILING].contains(&image[(image.width() / 2, y)].0))
        .count()
}

#[test]
fn the_subjects_example_saves_at_its_own_resolution_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write("subject.cub", include_str!("../../maps/subject.cub"));
    let run = sandbox.run("subject.cub --save --default-textures --filter nearest").succeeds();
    assert_eq!(run.stdout + &run.stderr, "");
    let image = sandbox.image("cub3d.bmp");
    assert_eq!(image.dimensions(), (1920, 1080));
    // The wall ahead is 5.5 away: 196.4 pixels, of which 196 centres.
    let column: Vec<[u8; 3]> = (0..1080).map(|y| image[(960, y)].0).collect();
    assert_eq!(column.iter().filter(|&&pixel| pixel == [225, 30, 0]).count(), 442);
    assert_eq!(column.iter().filter(|&&pixel| pixel == [220, 100, 0]).count(), 442);
}

#[test]
fn a_bmp_is_24_bit_bottom_up_with_its_padding_counted() {
    let sandbox = Sandbox::new();
    for (width, row_bytes) in [(5, 16), (6, 20), (7, 24), (8, 24)] {
        sandbox.run(&format!("room.cub --save --size {width}x10 --filter nearest")).succeeds();
        let bytes = fs::read(sandbox.path("cub3d.bmp")).unwrap();
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&bytes[..2], bytes.len()), (&b"BM"[..], 54 + 10 * row_bytes));
        assert_eq!(
            [2, 10, 14, 18, 22, 26, 30, 34].map(word),
            [bytes.len(), 54, 40, width, 10, 1 | 24 << 16, 0, 10 * row_bytes]
        );
        for (row, stored) in bytes[54..].chunks(row_bytes).enumerate() {
            let [red, green, blue] =
                [FLOOR, NORTH, CEILING][usize::from(row >= 3) + usize::from(row >= 7)];
            assert_eq!(stored[..3 * width], [blue, green, red].repeat(width), "row {row}");
        }
    }
}

#[test]
fn no_is_seen_looking_north_unless_faces_are_flipped() {
    let sandbox = Sandbox::new();
    sandbox.write("poses.txt", "3.5,3.5,0\n# east\n\n3.5,3.5,90\n3.5, 3.5, 180\n3.5,3.5,-90,0\n");
    for (flag, wanted) in
        [("", [NORTH, EAST, SOUTH, WEST]), ("--flip-faces", [SOUTH, WEST, NORTH, EAST])]
    {
        sandbox
            .run(&format!("room.cub --poses poses.txt -o out/frames --size 16x16 {flag}"))
            .succeeds();
        assert_eq!(
            [1, 2, 3, 4]
                .map(|number| centre(&sandbox.image(&format!("out/frames/000{number}.png")))),
            wanted
        );
        assert_eq!(fs::read_dir(sandbox.path("out/frames")).unwrap().count(), 4);
    }
}

#[test]
fn size_pose_and_field_of_view_set_the_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("sized.cub", format!("R 300 100\n{HEAD}{ROOM}"));
    assert_eq!(sandbox.frame("room.cub").dimensions(), (1920, 1080));
    assert_eq!(sandbox.frame("sized.cub").dimensions(), (300, 100));
    assert_eq!(sandbox.frame("sized.cub --size 33x21").dimensions(), (33, 21));
    assert_eq!(wall_height(&sandbox.frame("sized.cub --filter nearest")), 40);
    assert_eq!(wall_height(&sandbox.frame("sized.cub --pose 1.25,3,0")), 50);
    // At 90 degrees the focal length is half the width.
    assert_eq!(wall_height(&sandbox.frame("sized.cub --fov 90")), 60);
}

#[test]
fn a_sprite_is_keyed_by_its_corner_and_does_not_block() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "2.xpm",
        "static char *s[] = {\"2 1 2 1\", \"k c #980088\", \"w c white\", \"kw\"};",
    );
    sandbox.write("sprite.cub", format!("S 2.xpm\n{HEAD}111\n101\n121\n1N1\n111"));
    let frame = sandbox.frame("sprite.cub --size 40x40");
    assert_eq!([frame[(18, 20)].0, frame[(21, 20)].0], [NORTH, [255; 3]]);
    assert_eq!(sandbox.state("sprite.cub", "120 forward")["y"], 1.25);
}

#[test]
fn the_builtin_level_needs_no_files_and_every_adapter_can_be_named() {
    let sandbox = Sandbox::new();
    let adapters = sandbox.run("--list-adapters").succeeds().stdout;
    assert!(!adapters.is_empty());
    for adapter in adapters.lines() {
        let mut command =
            sandbox.command("-o frame.png --size 320x200 --mute --no-hud --no-enemies --seed 9");
        command.args(["--adapter", adapter]);
        Run::of(command).succeeds();
        let colours: std::collections::HashSet<_> =
            sandbox.image("frame.png").pixels().copied().collect();
        assert!(colours.len() > 1000, "{adapter}");
    }
}

#[test]
fn textures_are_sought_from_the_current_folder_then_the_scenes_then_four_above() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "1/2/3/4/5/6/deep.cub",
        format!("{}{ROOM}", HEAD.replace("n.png", "./art/wall.png")),
    );
    let arguments = "1/2/3/4/5/6/deep.cub --size 8x8";
    sandbox.plain_texture("1/art/wall.png", [1; 3]);
    sandbox
        .run(&format!("{arguments} --save"))
        .fails(1, "cannot find the texture `./art/wall.png`");
    for (shade, folder) in [(2, "1/2"), (5, "1/2/3/4/5"), (6, "1/2/3/4/5/6"), (9, ".")] {
        sandbox.plain_texture(&format!("{folder}/art/wall.png"), [shade; 3]);
        assert_eq!(centre(&sandbox.frame(arguments)), [shade; 3]);
    }
}
