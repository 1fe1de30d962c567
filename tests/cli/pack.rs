//! `cub3d pack`, and zips that are played in place.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::mods::{speed, walking_at};
use crate::sandbox::*;
use crate::stage::corridor;

const SMALL: &str = "--size 64x48 --filter nearest --fov 150 --no-hud";

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Another person's folder, with the author's zip in it.
fn friend_of(author: &Sandbox, name: &str) -> Sandbox {
    let friend = Sandbox::new();
    friend.write(name, fs::read(author.path(name)).unwrap());
    friend
}

#[test]
fn a_scene_keeps_its_textures_and_its_next_scene_wherever_they_lay() {
    let (author, elsewhere) = (Sandbox::new(), Sandbox::new());
    author.plain_texture("tex/wall.png", [1, 2, 3]);
    author.plain_texture("other/wall.png", [7, 8, 9]);
    elsewhere.plain_texture("wall.png", [4, 5, 6]);
    let head = HEAD.replace("n.png", "./tex/wall.png").replace("e.xpm", "../other/wall.png");
    let head = head.replace("w.png", elsewhere.path("wall.png").to_str().unwrap());
    author.write(
        "levels/a.cub",
        format!("{head}NEXT ../room.cub\nDEF x exit\n11111\n10001\n10N01\n11x11\n11111"),
    );
    author.run("pack levels/a.cub -o a.zip").succeeds();
    let first = fs::read(author.path("a.zip")).unwrap();
    author.run("pack levels/a.cub -o a.zip").succeeds();
    assert!(first == fs::read(author.path("a.zip")).unwrap());

    let friend = friend_of(&author, "a.zip");
    for name in ["tex/wall.png", "textures/1/wall.png", "maps/textures/1/wall.png", "n.png"] {
        friend.plain_texture(name, [255; 3]);
    }
    let frame = friend.frame(&format!("a.zip {SMALL}"));
    assert!(frame == author.frame(&format!("levels/a.cub {SMALL}")));
    assert_eq!([0, 32, 63].map(|x| frame[(x, 24)].0), [[4, 5, 6], [1, 2, 3], [7, 8, 9]]);
    friend.write("back.txt", "20 back");
    assert_eq!(centre(&friend.frame(&format!("a.zip {SMALL} --script back.txt"))), NORTH);
    friend.run("check a.zip").succeeds();
}

#[test]
fn a_level_takes_its_mods_and_its_tables_along() {
    let author = Sandbox::new();
    author.run("tables export -o data").succeeds();
    author.edit("data/Constants.tsv", "RunSpeed\tdouble\t5", "RunSpeed\tdouble\t6");
    author.write("a/tables/a.csv", walking_at(4.0));
    author.write("b/tables/a.csv", walking_at(2.0));
    author.run("pack room.cub --tables data --mod a --mod b -o all.zip").succeeds();
    author.run("pack a -o a.zip").succeeds();
    let friend = friend_of(&author, "all.zip");
    assert_eq!(speed(&friend, "all.zip"), 2.0);
    assert!((friend.state("all.zip", "10 forward run")["y"].as_f64().unwrap() - 2.5).abs() < 1e-9);
    assert_eq!(speed(&friend_of(&author, "a.zip"), "room.cub --mod a.zip"), 4.0);
    friend.run("pack all.zip -o again.zip").succeeds();
    assert_eq!(speed(&friend, "again.zip"), 2.0);
}

#[test]
fn a_stage_takes_the_later_ones_of_its_folder() {
    let author = Sandbox::new();
    (1..=3)
        .for_each(|number| author.write(&format!("mine/{number}.stage"), corridor(number, false)));
    for (path, first) in [("mine", 1), ("mine/2.stage", 2)] {
        author.run(&format!("pack {path} -o a.zip")).succeeds();
        let friend = friend_of(&author, "a.zip");
        assert_eq!(friend.state("a.zip", "")["stage"], first);
        let end = friend.state("a.zip", "300 forward");
        assert!(end["stage"] == 3 && end["status"] == "won", "{end}");
    }
    author.write("mine/3.stage", "@STAGE 3");
    author.run("pack mine -o b.zip").fails(1, "3.stage");
    assert!(!author.path("b.zip").exists());
}

#[test]
fn a_folder_that_a_desktop_zipped_is_a_mod() {
    let sandbox = Sandbox::new();
    let table = walking_at(4.0);
    let entries: [(&str, &[u8]); 3] = [
        ("fast\\tables\\a.csv", table.as_bytes()),
        ("__MACOSX/fast/._a", b"\0"),
        ("fast/tables/.DS_Store", b"\0"),
    ];
    sandbox.write("fast.ZIP", zip(&entries));
    assert_eq!(speed(&sandbox, "room.cub --mod fast.ZIP"), 4.0);
}

#[test]
fn a_level_in_a_zip_reaches_nothing_outside_it() {
    let sandbox = Sandbox::new();
    let built_in = "NO builtin:brick\nSO builtin:brick\nWE builtin:brick\nF 0,0,0\nC 0,0,0\n";
    let [texture, scene] = ["n.png", "room.cub"].map(|it| sandbox.path(it).display().to_string());
    let textures = ["n.png", "../../n.png", "../../../n.png", "../../a.zip/../n.png", &texture]
        .map(|it| format!("EA {it}"));
    let scenes =
        ["room.cub", "../../room.cub", &scene].map(|it| format!("EA builtin:brick\nNEXT {it}"));
    for line in textures.iter().chain(&scenes) {
        let text = format!("{built_in}{line}\nDEF x exit\n1111\n1Nx1\n1111");
        sandbox.write("a.zip", zip(&[("maps/a.cub", text.as_bytes())]));
        sandbox.run("check a.zip").fails(1, line.rsplit(' ').next().unwrap());
    }
    for name in ["../a.csv", "tables/../../a.csv", "/tables/a.csv"] {
        sandbox.write("a.zip", zip(&[(name, b"")]));
        sandbox.run("a.zip --state").fails(1, "leads outside it");
    }
}

#[test]
fn a_damaged_or_enormous_zip_is_refused() {
    let sandbox = Sandbox::new();
    let whole = zip(&[("tables/a.csv", walking_at(4.0).as_bytes())]);
    let at = |mark: &[u8]| whole.windows(mark.len()).position(|it| it == mark).unwrap();
    let with = |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();
    let names = Vec::from_iter((0..=10_000).map(|it| format!("maps/{it}")));
    for (bytes, cause) in [
        (Vec::new(), "not a zip file"),
        (whole[..whole.len() - 30].to_vec(), "its end is missing"),
        (with(at(b"double,4"), b"double,9"), "in tables/a.csv"),
        // The directory has each file's length 24 bytes into its record.
        (
            with(at(b"PK\x01\x02") + 24, &(1025_u32 << 20).to_le_bytes()),
            "over the limit of 1024 MiB",
        ),
        (
            zip(&Vec::from_iter(names.iter().map(|it| (&**it, &b""[..])))),
            "over the limit of 10000 entries",
        ),
        (zip(&[(&format!("maps/{}b", "a/".repeat(40)), b"")]), "nest over 32 deep"),
        (zip(&[("holiday.jpg", b"")]), "is not a mod"),
    ] {
        sandbox.write("a.zip", bytes);
        sandbox.run("a.zip --state").fails(1, "a.zip").fails(1, cause);
    }
}
