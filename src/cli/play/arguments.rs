//! The flags of `cub3d [MAP]`.

use std::path::{Path, PathBuf};

use clap::Args;
use glam::UVec2;

use crate::cli::drawing::Drawing;
use crate::cli::headless::Extra;
use crate::cli::options::{self, GameData, Loading};
use crate::level::Pose;
use crate::rules::Difficulty;
use crate::rules::text::Language;
use crate::scene::Filter;
use crate::view::ViewOptions;

const SAVED_NAME: &str = "cub3d.bmp";

#[derive(Debug, Args)]
#[group(id = "play")]
pub(in crate::cli) struct Arguments {
    /// What to play: a .cub file, a stage, a Tiled map or world, a folder of stages, or a zip [default: the campaign]
    pub(super) map: Option<PathBuf>,

    #[command(flatten)]
    pub(super) loading: Loading,

    #[command(flatten)]
    pub(super) game_data: GameData,

    /// Start in this stage of the campaign, or of a folder; the Wilds' camp is 0
    #[arg(long, value_name = "N", help_heading = "Game")]
    pub(super) stage: Option<u32>,

    /// Write the first frame, or a script's last, to cub3d.bmp; needs no display
    #[arg(long, help_heading = "Headless")]
    pub(super) save: bool,

    /// Like --save, to this .bmp or .png file. A .gif or a .y4m video shows a whole --script, and
    /// `-` sends the video to standard output. With --poses, a folder
    #[arg(short, long, value_name = "FILE", help_heading = "Headless")]
    pub(super) output: Option<PathBuf>,

    /// Write these beside each picture, such as depth,labels; with --poses, cameras.json too
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Headless")]
    pub(super) with: Vec<Extra>,

    /// Draw a numbered PNG for each X,Y,YAW[,PITCH] line of this file
    #[arg(long, value_name = "FILE", requires = "output", conflicts_with_all = ["pose", "script", "state", "record"], help_heading = "Headless")]
    pub(super) poses: Option<PathBuf>,

    /// Print the final state as one line of JSON; alone, needs no GPU or display
    #[arg(long, help_heading = "Headless")]
    pub(super) state: bool,

    /// Picture size, instead of the scene's R [default for --save: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = options::size, help_heading = "View")]
    pub(super) size: Option<UVec2>,

    /// Start here. In tiles east and south of the top left, and degrees clockwise from north
    #[arg(long, value_name = "X,Y,YAW[,PITCH]", value_parser = Pose::parse, allow_hyphen_values = true, help_heading = "View")]
    pub(super) pose: Option<Pose>,

    /// Start in this room of a stage
    #[arg(long, value_name = "ID", help_heading = "View")]
    pub(super) room: Option<usize>,

    /// Horizontal field of view [default: 67 at 4:3, 83 at 16:9]
    #[arg(long, value_name = "DEG", value_parser = options::field_of_view, allow_negative_numbers = true, help_heading = "View")]
    pub(super) fov: Option<f64>,

    /// How textures are sampled [default: smooth, but nearest in a window on a software adapter]
    #[arg(long, help_heading = "View")]
    pub(super) filter: Option<Filter>,

    /// Draw the window's world at this per cent of its size [default: what holds 60 frames a second]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(25..=100), conflicts_with_all = ["save", "output"], help_heading = "View")]
    pub(super) render_scale: Option<u8>,

    /// Put NO on the faces that point north, not on those seen looking north, and so on
    #[arg(long, help_heading = "View")]
    pub(super) flip_faces: bool,

    /// Fill the display
    #[arg(long, help_heading = "View")]
    pub(super) fullscreen: bool,

    /// Draw as many frames as possible
    #[arg(long, help_heading = "View")]
    pub(super) no_vsync: bool,

    /// Take the inputs from this script. With --save or --state, no window opens
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    pub(super) script: Option<PathBuf>,

    /// Write the inputs played to this script
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    pub(super) record: Option<PathBuf>,

    /// Load the map again, from the same spot, whenever it, a texture, a table, a mod or a shader is saved
    #[arg(long, conflicts_with_all = ["save", "output", "state", "record"], help_heading = "Game")]
    pub(super) watch: bool,

    /// How strong and how many the monsters are [default: normal]
    #[arg(long, help_heading = "Game")]
    pub(super) difficulty: Option<Difficulty>,

    /// The language of the text on screen: en, ko, or any that a mod adds [default: the tables' choice]
    #[arg(long, help_heading = "Game")]
    pub(super) lang: Option<Language>,

    /// Seed for the game's randomness [default: 0, but a new one when a person plays]
    #[arg(long, value_name = "N", help_heading = "Game")]
    pub(super) seed: Option<u64>,

    /// Leave out enemies
    #[arg(long, help_heading = "Game")]
    pub(super) no_enemies: bool,

    /// Hide the HUD
    #[arg(long, help_heading = "Game")]
    pub(super) no_hud: bool,

    /// Show the HUD and the weapon even in a plain scene
    #[arg(long, conflicts_with = "no_hud", help_heading = "Game")]
    pub(super) hud: bool,

    /// Play no sound
    #[arg(long, help_heading = "Game")]
    pub(super) mute: bool,

    #[command(flatten)]
    pub(super) drawing: Drawing,
}

impl Arguments {
    /// Where the pictures go, if any are to be saved.
    pub(super) fn output_path(&self) -> Option<&Path> {
        self.output.as_deref().or(self.save.then_some(Path::new(SAVED_NAME)))
    }

    pub(super) fn view_options(&self) -> ViewOptions {
        ViewOptions {
            field_of_view: self.fov,
            flip_faces: self.flip_faces,
            filter: self.filter.unwrap_or(Filter::Smooth),
            shows_hud: (self.hud || self.no_hud).then_some(self.hud),
            ..ViewOptions::default()
        }
    }
}
