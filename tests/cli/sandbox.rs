//! An empty folder to run the binary in, with no display.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use image::{Rgb, RgbImage};
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_cub3d");

pub const NORTH: [u8; 3] = [200, 0, 0];
pub const SOUTH: [u8; 3] = [0, 200, 0];
pub const WEST: [u8; 3] = [0, 0, 200];
pub const EAST: [u8; 3] = [200, 200, 0];
pub const FLOOR: [u8; 3] = [10, 20, 30];
pub const CEILING: [u8; 3] = [130, 140, 150];

/// Six lines that use the textures which every sandbox has.
pub const HEAD: &str = "NO n.png\nSO s.png\nWE w.png\nEA e.xpm\nF 10,20,30\nC 130,140,150\n";
/// Every wall is 2.5 from the player, at 3.5, 3.5.
pub const ROOM: &str = "1111111\n1000001\n1000001\n100N001\n1000001\n1000001\n1111111\n";

pub struct Sandbox(TempDir);

impl Sandbox {
    /// Holds `room.cub` and its textures.
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for (name, colour) in [("n.png", NORTH), ("s.png", SOUTH), ("w.png", WEST)] {
            sandbox.plain_texture(name, colour);
        }
        sandbox
            .write("e.xpm", "/* XPM */\nstatic char *e[] = {\"1 1 1 1\", \"a c #c8c800\", \"a\"};");
        sandbox.write("room.cub", format!("{HEAD}{ROOM}"));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replace(old, new));
    }

    pub fn plain_texture(&self, name: &str, colour: [u8; 3]) {
        self.write(name, "");
        RgbImage::from_pixel(2, 2, Rgb(colour)).save(self.path(name)).unwrap();
    }

    pub fn image(&self, name: &str) -> RgbImage {
        let mut reader = image::ImageReader::open(self.path(name)).unwrap();
        reader.no_limits();
        reader.decode().unwrap().into_rgb8()
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "NO_COLOR", "CLICOLOR_FORCE"]
        {
            command.env_remove(name);
        }
        command
    }

    /// `arguments` are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(arguments))
    }

    /// The frame that these arguments draw.
    pub fn frame(&self, arguments: &str) -> RgbImage {
        self.run(&format!("{arguments} -o frame.png")).succeeds();
        self.image("frame.png")
    }

    /// The state after playing `script`.
    pub fn state(&self, arguments: &str, script: &str) -> Value {
        self.write("script.txt", script);
        self.run(&format!("{arguments} --script script.txt --state")).succeeds().json()
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: Command) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        command.timeout(std::time::Duration::from_secs(300)).output().unwrap().into()
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self
    }

    /// Exits with `code`, says `Error` first, and then `cause` somewhere.
    #[track_caller]
    pub fn fails(self, code: i32, cause: &str) -> Self {
        assert!(
            self.code == Some(code)
                && self.stderr.starts_with("Error\n")
                && self.stderr.contains(cause),
            "wanted {code} and {cause:?}: {self:#?}"
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

/// The pixel in the middle.
pub fn centre(image: &RgbImage) -> [u8; 3] {
    image[(image.width() / 2, image.height() / 2)].0
}
