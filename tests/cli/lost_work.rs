//! No command replaces what somebody has made, or passes old output off as new.

use std::fs;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::sandbox::*;

/// Runs a command that must be refused, and checks that `file` is as it was.
#[track_caller]
fn keeps(sandbox: &Sandbox, file: &str, arguments: &str, cause: &str) {
    let before = fs::read(sandbox.path(file)).ok();
    sandbox.run(arguments).fails(1, cause);
    assert!(fs::read(sandbox.path(file)).ok() == before, "`{arguments}` changed {file}");
}

/// Changes one text in a workbook and nothing else, which is the least that any editor does.
fn edit_workbook(sandbox: &Sandbox, name: &str, old: &str, new: &str) {
    let mut original = ZipArchive::new(Cursor::new(fs::read(sandbox.path(name)).unwrap())).unwrap();
    let mut edited = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let (mut part, mut text) = (original.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        let name = String::from_utf8(part.name_raw().to_vec()).unwrap();
        edited.start_file(name, SimpleFileOptions::default()).unwrap();
        edited.write_all(text.replace(old, new).as_bytes()).unwrap();
    }
    sandbox.write(name, edited.finish().unwrap().into_inner());
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    const CAUSE: &str = "one of this command's inputs";
    let sandbox = Sandbox::new();
    sandbox.write("script.txt", "1 wait");
    sandbox.write("poses.txt", "1.5,1.5,0\n2.5,2.5,0");
    sandbox.plain_texture("0002.png", NORTH);
    sandbox.write("numbered.cub", format!("{}{ROOM}", HEAD.replace("n.png", "0002.png")));
    sandbox.write("broken.cub", format!("{HEAD}101"));
    for (file, arguments) in [
        ("n.png", "room.cub -o n.png"),
        ("n.png", "room.cub -o ./n.png --default-textures"),
        ("s.png", "plan room.cub -o s.png"),
        ("s.png", "plan broken.cub -o s.png"),
        ("e.xpm", "room.cub --script script.txt --state --record e.xpm"),
        ("script.txt", "room.cub --script script.txt --state --record script.txt"),
        ("0002.png", "numbered.cub --poses poses.txt -o ."),
    ] {
        keeps(&sandbox, file, arguments, CAUSE);
    }
    assert!(!sandbox.path("0001.png").exists());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("w.png", sandbox.path("link.png")).unwrap();
        keeps(&sandbox, "w.png", "room.cub -o link.png", CAUSE);
    }
}

#[test]
fn the_texture_of_a_scene_that_a_script_plays_on_to_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.plain_texture("later.png", NORTH);
    sandbox.write("two.cub", format!("{}{ROOM}", HEAD.replace("n.png", "later.png")));
    sandbox.write("one.cub", format!("{HEAD}NEXT two.cub\nDEF x exit\n1111\n1E0x\n1111"));
    sandbox.write("script.txt", "60 forward");
    keeps(&sandbox, "later.png", "one.cub --script script.txt --size 8x8 -o later.png", "inputs");
}

#[test]
fn poses_say_which_old_pictures_are_left_in_the_folder() {
    let sandbox = Sandbox::new();
    let draw = |count: usize| {
        sandbox.write("poses.txt", "1.5,1.5,0\n".repeat(count));
        sandbox.run("room.cub --poses poses.txt --size 8x8 -o out").succeeds().stderr
    };
    sandbox.write("out/notes.png", "mine");
    assert_eq!((draw(3), draw(3)), (String::new(), String::new()));
    assert!(draw(1).contains("2 numbered pictures from before, starting at 0002.png"));
    assert!(sandbox.path("out/0003.png").exists());
}

#[test]
fn the_built_in_data_is_not_put_among_edited_sheets() {
    let sandbox = Sandbox::new();
    sandbox.run("tables export -o mine").succeeds();
    let text = fs::read_to_string(sandbox.path("mine/Constants.tsv")).unwrap();
    sandbox
        .write("mine/Constants.tsv", text.replace("WalkSpeed\tdouble\t3", "WalkSpeed\tdouble\t6"));
    let meant = "cub3d tables export mine -o mine/game.xlsx";
    keeps(&sandbox, "mine/game.xlsx", "tables export -o mine/game.xlsx", meant);
    keeps(&sandbox, "mine/new/Item.tsv", "tables export -o mine/new", "built-in data");
    assert!(sandbox.run("tables export -o mine/a.json").succeeds().stderr.contains("built-in"));

    sandbox.run(meant.trim_start_matches("cub3d")).succeeds();
    for path in fs::read_dir(sandbox.path("mine")).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().unwrap() == "tsv" {
            fs::remove_file(path).unwrap();
        }
    }
    // The workbook is untouched, but it is now the only copy of the edit.
    keeps(&sandbox, "mine/game.xlsx", "tables export -o mine/game.xlsx", "built-in data");
    keeps(&sandbox, "mine/Item.tsv", "tables export -o mine", "built-in data");
    let y = sandbox.state("room.cub --tables mine", "10 forward")["y"].as_f64().unwrap();
    assert!((y - 2.5).abs() < 1e-9);
}

#[test]
fn a_workbook_is_replaced_only_if_it_is_an_untouched_export_or_by_force() {
    const CAUSE: &str = "has been edited, or is not an export";
    let sandbox = Sandbox::new();
    let sheet = |name: &str| format!(":table T\n:field\tid\tv\n:type\tint\tstring\n\t1\t{name}");
    for name in ["first", "second"] {
        sandbox.write("data/T.tsv", sheet(name));
        sandbox.run("tables export data -o book.xlsx").succeeds();
    }
    edit_workbook(&sandbox, "book.xlsx", "second", "third");
    keeps(&sandbox, "book.xlsx", "tables export data -o book.xlsx", CAUSE);
    sandbox.run("tables export data -o book.xlsx --force").succeeds();
    sandbox.run("tables export -o book.xlsx").succeeds();

    sandbox.write("budget.xlsx", "not even a workbook");
    keeps(&sandbox, "budget.xlsx", "tables export data -o budget.xlsx", CAUSE);
}
