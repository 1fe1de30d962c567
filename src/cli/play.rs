//! `cub3d [MAP]`: in a window, or headless with `--save`, `--state` or `--poses`.

use std::path::{Path, PathBuf};

use clap::Args;
use glam::UVec2;

use super::arguments::{self, Filter, Loading};
use super::picture::PictureFile;
use super::{console, drivers};
use crate::level::Pose;
use crate::playthrough::script::Script;
use crate::playthrough::{Loaded, Playthrough, ViewOptions, poses};
use crate::source::{Diagnostic, Report, printable};
use crate::{Error, window};

const SAVED_NAME: &str = "cub3d.bmp";
const SAVED_SIZE: UVec2 = UVec2::new(1920, 1080);

#[derive(Debug, Args)]
#[group(id = "play")]
pub(super) struct Arguments {
    /// A .cub scene [default: the built-in maze]
    map: Option<PathBuf>,

    #[command(flatten)]
    loading: Loading,

    /// Write the first frame, or a script's last, to cub3d.bmp; needs no display
    #[arg(long, help_heading = "Headless")]
    save: bool,

    /// Like --save, to this .bmp or .png file; with --poses, a folder
    #[arg(short, long, value_name = "FILE", help_heading = "Headless")]
    output: Option<PathBuf>,

    /// Draw a numbered PNG for each X,Y,YAW[,PITCH] line of this file
    #[arg(long, value_name = "FILE", requires = "output", conflicts_with_all = ["pose", "script", "state"], help_heading = "Headless")]
    poses: Option<PathBuf>,

    /// Print the final state as one line of JSON; alone, needs no GPU or display
    #[arg(long, help_heading = "Headless")]
    state: bool,

    /// Picture size, instead of the scene's R [default for --save: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = arguments::size, help_heading = "View")]
    size: Option<UVec2>,

    /// Start here. In tiles east and south of the top left, and degrees clockwise from north
    #[arg(long, value_name = "X,Y,YAW[,PITCH]", value_parser = Pose::parse, allow_hyphen_values = true, help_heading = "View")]
    pose: Option<Pose>,

    /// Horizontal field of view [default: 67 at 4:3, 83 at 16:9]
    #[arg(long, value_name = "DEG", value_parser = arguments::field_of_view, allow_negative_numbers = true, help_heading = "View")]
    fov: Option<f64>,

    /// How textures are sampled
    #[arg(long, help_heading = "View")]
    filter: Option<Filter>,

    /// Put NO on the faces that point north, not on those seen looking north, and so on
    #[arg(long, help_heading = "View")]
    flip_faces: bool,

    /// Fill the display
    #[arg(long, help_heading = "View")]
    fullscreen: bool,

    /// Draw as many frames as possible
    #[arg(long, help_heading = "View")]
    no_vsync: bool,

    /// Play these inputs: headless with --save or --state, else in the window
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    script: Option<PathBuf>,

    /// Seed for the game's randomness
    #[arg(long, value_name = "N", help_heading = "Game")]
    seed: Option<u64>,

    /// Leave out enemies
    #[arg(long, help_heading = "Game")]
    no_enemies: bool,

    /// Hide the HUD
    #[arg(long, help_heading = "Game")]
    no_hud: bool,

    /// Play no sound
    #[arg(long, help_heading = "Game")]
    mute: bool,

    /// Use the adapter that has this in its name, or this backend
    #[arg(long, value_name = "NAME", help_heading = "Adapter")]
    adapter: Option<String>,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Error> {
    let loaded = arguments.loading.load(arguments.map.as_deref());
    let script = arguments.script.as_deref().map(Script::read).transpose();
    let (loaded, script) = Error::both(loaded, script)?;
    let warnings = loaded.warnings.clone();
    let size = arguments.size.or(loaded.level.resolution);
    let view = ViewOptions { field_of_view: arguments.fov, flip_faces: arguments.flip_faces };

    if let (Some(poses), Some(folder)) = (&arguments.poses, &arguments.output) {
        let batch = super::poses::Batch::check(&loaded, poses, folder)?;
        batch.render(view, size.unwrap_or(SAVED_SIZE), arguments.adapter.as_deref())?;
    } else {
        let pose = start_pose(arguments, script.as_ref(), &loaded)?;
        let playthrough = Playthrough::new(loaded, pose, view)?;
        if !(arguments.save || arguments.output.is_some() || arguments.state) {
            return play_in_window(arguments, playthrough, script, size, &warnings);
        }
        play_headless(arguments, playthrough, script, size.unwrap_or(SAVED_SIZE))?;
    }
    console::message(&warnings.render(true));
    Ok(())
}

/// `--pose`, or else the script's `@pose`.
fn start_pose(
    arguments: &Arguments,
    script: Option<&Script>,
    loaded: &Loaded,
) -> Result<Option<Pose>, Error> {
    let Some((pose, place)) =
        script.and_then(|script| script.pose.clone()).filter(|_| arguments.pose.is_none())
    else {
        return Ok(arguments.pose);
    };
    let checked = poses::check(pose, &loaded.level.rooms[loaded.level.start.room]);
    checked
        .map(Some)
        .map_err(|cause| Error::file(Diagnostic::error("bad-pose", cause).at(place, "")))
}

fn play_headless(
    arguments: &Arguments,
    mut playthrough: Playthrough,
    script: Option<Script>,
    size: UVec2,
) -> Result<(), Error> {
    let output = arguments.output.as_deref().or(arguments.save.then_some(Path::new(SAVED_NAME)));
    let output = output.map(PictureFile::check).transpose()?;
    script.unwrap_or_default().into_commands().for_each(|command| playthrough.tick(command));
    if let Some(output) = output {
        let mut renderer = drivers::headless_renderer(arguments.adapter.as_deref())?;
        output.save(&renderer.capture(&playthrough.scene(1.0), size)?)?;
    }
    if arguments.state {
        console::print_json(&playthrough.state())?;
    }
    Ok(())
}

fn play_in_window(
    arguments: &Arguments,
    mut playthrough: Playthrough,
    script: Option<Script>,
    size: Option<UVec2>,
    warnings: &Report,
) -> Result<(), Error> {
    let name = arguments.map.as_deref().and_then(Path::file_name);
    let options = window::Options {
        title: name.map_or("cub3d".to_owned(), |name| {
            format!("{} - cub3d", printable(&name.to_string_lossy()))
        }),
        size,
        fullscreen: arguments.fullscreen,
        vsync: !arguments.no_vsync,
        adapter: arguments.adapter.clone(),
        script,
    };
    drivers::quietly(|stop_diverting| {
        window::play(&mut playthrough, options, || {
            stop_diverting();
            console::message(&warnings.render(true));
        })
    })
}
