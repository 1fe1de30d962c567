//! `cub3d [MAP]`: in a window, or headless with `--save`, `--state` or `--poses`.

use std::path::{Path, PathBuf};

use clap::Args;
use glam::UVec2;

use super::console;
use super::drawing::{self, Drawing};
use super::drivers::{self, DriverOutput};
use super::headless::{self, Output, PICTURE_SIZE};
use super::options::{self, GameData, Loading};
use crate::Error;
use crate::app::script::{Recording, Script};
use crate::app::{self, Notice, Playthrough};
use crate::content::{Lookahead, poses, stage_heading};
use crate::game::Setup;
use crate::level::{Level, Pose, Start, cub};
use crate::platform::output::OutputFile;
use crate::platform::random_seed;
use crate::render::RenderOptions;
use crate::rules::Difficulty;
use crate::rules::text::Language;
use crate::scene::Filter;
use crate::source::{Diagnostic, Place, Report, Severity, printable};
use crate::view::ViewOptions;

const SAVED_NAME: &str = "cub3d.bmp";

#[derive(Debug, Args)]
#[group(id = "play")]
pub(super) struct Arguments {
    /// What to play: a .cub file, a stage, or a folder of stages [default: the campaign]
    map: Option<PathBuf>,

    #[command(flatten)]
    loading: Loading,

    #[command(flatten)]
    game_data: GameData,

    /// Write the first frame, or a script's last, to cub3d.bmp; needs no display
    #[arg(long, help_heading = "Headless")]
    save: bool,

    /// Like --save, to this .bmp or .png file; a .gif shows a whole --script. With --poses, a
    /// folder
    #[arg(short, long, value_name = "FILE", help_heading = "Headless")]
    output: Option<PathBuf>,

    /// Draw a numbered PNG for each X,Y,YAW[,PITCH] line of this file
    #[arg(long, value_name = "FILE", requires = "output", conflicts_with_all = ["pose", "script", "state", "record"], help_heading = "Headless")]
    poses: Option<PathBuf>,

    /// Print the final state as one line of JSON; alone, needs no GPU or display
    #[arg(long, help_heading = "Headless")]
    state: bool,

    /// Picture size, instead of the scene's R [default for --save: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = options::size, help_heading = "View")]
    size: Option<UVec2>,

    /// Start here. In tiles east and south of the top left, and degrees clockwise from north
    #[arg(long, value_name = "X,Y,YAW[,PITCH]", value_parser = Pose::parse, allow_hyphen_values = true, help_heading = "View")]
    pose: Option<Pose>,

    /// Start in this room of a stage
    #[arg(long, value_name = "ID", help_heading = "View")]
    room: Option<usize>,

    /// Horizontal field of view [default: 67 at 4:3, 83 at 16:9]
    #[arg(long, value_name = "DEG", value_parser = options::field_of_view, allow_negative_numbers = true, help_heading = "View")]
    fov: Option<f64>,

    /// How textures are sampled [default: smooth, but nearest in a window on a software adapter]
    #[arg(long, help_heading = "View")]
    filter: Option<Filter>,

    /// Draw the window's world at this per cent of its size [default: what holds 60 frames a second]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(25..=100), conflicts_with_all = ["save", "output"], help_heading = "View")]
    render_scale: Option<u8>,

    /// Put NO on the faces that point north, not on those seen looking north, and so on
    #[arg(long, help_heading = "View")]
    flip_faces: bool,

    /// Fill the display
    #[arg(long, help_heading = "View")]
    fullscreen: bool,

    /// Draw as many frames as possible
    #[arg(long, help_heading = "View")]
    no_vsync: bool,

    /// Take the inputs from this script. With --save or --state, no window opens
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    script: Option<PathBuf>,

    /// Write the inputs played to this script
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    record: Option<PathBuf>,

    /// Load the map again, from the same spot, whenever it, a texture, a table or a shader is saved
    #[arg(long, conflicts_with_all = ["save", "output", "state", "record"], help_heading = "Game")]
    watch: bool,

    /// How strong and how many the monsters are [default: normal]
    #[arg(long, help_heading = "Game")]
    difficulty: Option<Difficulty>,

    /// The language of the text on screen [default: en]
    #[arg(long, help_heading = "Game")]
    lang: Option<Language>,

    /// Seed for the game's randomness [default: 0, but a new one when a person plays]
    #[arg(long, value_name = "N", help_heading = "Game")]
    seed: Option<u64>,

    /// Leave out enemies
    #[arg(long, help_heading = "Game")]
    no_enemies: bool,

    /// Hide the HUD
    #[arg(long, help_heading = "Game")]
    no_hud: bool,

    /// Show the HUD and the weapon even in a plain scene
    #[arg(long, conflicts_with = "no_hud", help_heading = "Game")]
    hud: bool,

    /// Play no sound
    #[arg(long, help_heading = "Game")]
    mute: bool,

    #[command(flatten)]
    drawing: Drawing,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Error> {
    let output = arguments.output.as_deref().or(arguments.save.then_some(Path::new(SAVED_NAME)));
    let renderer = drivers::EarlyRenderer::new(arguments.drawing.adapter.clone(), output.is_some());
    let script = arguments.script.as_deref().map(Script::read).transpose();
    let scripted = script.as_ref().ok().and_then(|script| script.as_ref()?.difficulty);
    let difficulty = arguments.difficulty.or(scripted).unwrap_or_default();
    let ruleset = arguments.game_data.read(difficulty, arguments.lang.unwrap_or_default());
    let loaded =
        ruleset.and_then(|ruleset| arguments.loading.load(arguments.map.as_deref(), ruleset));
    let ((loaded, script), render) =
        Error::both(Error::both(loaded, script), arguments.drawing.read())?;
    let mut warnings = loaded.all_warnings();
    warnings.merge(drawing::warnings(&render, &loaded.level));
    let size = arguments.size.or(loaded.level.resolution);
    let start = choose_start(arguments, script.as_ref(), &loaded.level)?;
    let view = ViewOptions {
        field_of_view: arguments.fov,
        flip_faces: arguments.flip_faces,
        filter: arguments.filter.unwrap_or(Filter::Smooth),
        shows_hud: (arguments.hud || arguments.no_hud).then_some(arguments.hud),
        ..ViewOptions::default()
    };
    // Without a script, `--record` needs a player, so it opens the window even with `--state`.
    let records_player = arguments.record.is_some() && script.is_none();
    let is_headless = output.is_some() || (arguments.state && !records_player);
    if !is_headless
        && loaded.level.next.is_some()
        && let Some(mut fault) = Lookahead::default().check(&loaded)
    {
        // This scene can still be played, as its author may want while the next is unfinished.
        fault.severity = Severity::Warning;
        warnings.add(fault);
    }
    let setup = choose_setup(arguments, script.as_ref(), is_headless);
    let mut playthrough = Playthrough::with_setup(loaded, start, view, setup);
    let open_renderer = || renderer.open(&render);

    if let (Some(poses), Some(folder)) = (&arguments.poses, &arguments.output) {
        super::poses::Batch::check(&playthrough, poses, folder, &mut warnings)?
            .render(size.unwrap_or(PICTURE_SIZE), open_renderer()?)?;
        console::message(&warnings.render(true));
        return Ok(());
    }
    if let Some(path) = &arguments.record {
        // `cub3d --record my.stage` is an easy slip for playing it.
        if cub::has_extension(path) || stage_heading(path).is_some() {
            let cause =
                format!("`--record` names the script to write, and {} is a level", path.display());
            return Err(Error::argument(cause));
        }
        playthrough.record_to(Recording::new(OutputFile::check(path)?, setup, difficulty, start));
    }
    let played = if is_headless {
        let output = Output::check(output, script.is_some())?;
        headless::play(&mut playthrough, script.unwrap_or_default(), output, size, open_renderer)
    } else {
        let options = window_options(arguments, script, size, render);
        let played;
        (playthrough, played) = play_in_window(playthrough, options, &warnings);
        played
    };
    // What was played is saved even after a failure, but a failure to start replaces no older file.
    let recording =
        playthrough.recording().filter(|recording| played.is_ok() || !recording.is_empty());
    Error::both(played, recording.map(Recording::save).transpose())?;

    if arguments.state {
        console::print_json(&playthrough.state())?;
    }
    if is_headless {
        console::message(&warnings.render(true));
    }
    Ok(())
}

fn choose_setup(arguments: &Arguments, script: Option<&Script>, is_headless: bool) -> Setup {
    let is_person = !is_headless && script.is_none();
    let fresh = || if is_person { random_seed() } else { 0 };
    Setup {
        seed: arguments.seed.or(script.and_then(|script| script.seed)).unwrap_or_else(fresh),
        has_enemies: !arguments.no_enemies
            && script.and_then(|script| script.has_enemies).unwrap_or(true),
        buries_items: script.is_some_and(Script::buries_items),
    }
}

/// Chooses the room and pose to start at. Flags win over the script's `@` lines, which win over the
/// level's own start.
fn choose_start(
    arguments: &Arguments,
    script: Option<&Script>,
    level: &Level,
) -> Result<Start, Error> {
    // A value from a flag has no place, and its faults are the command line's.
    let fault = |cause: String, place: Option<Place>| match place {
        Some(place) => Error::file(Diagnostic::error("bad-start", cause).at(place, "")),
        None => Error::argument(cause),
    };
    let script_room =
        script.and_then(|script| script.room.clone()).map(|(room, place)| (room, Some(place)));
    let (room, place) =
        arguments.room.map(|room| (room, None)).or(script_room).unwrap_or((level.start.room, None));
    let Some(chosen) = level.rooms.get(room) else {
        return Err(fault(
            format!("there is no room {room}: the last is {}", level.rooms.len() - 1),
            place,
        ));
    };
    let script_pose =
        script.and_then(|script| script.pose.clone()).map(|(pose, place)| (pose, Some(place)));
    let (pose, place) =
        arguments.pose.map(|pose| (pose, None)).or(script_pose).unwrap_or((chosen.entry, None));
    Ok(Start { room, pose: poses::check(pose, chosen).map_err(|cause| fault(cause, place))? })
}

fn window_options(
    arguments: &Arguments,
    script: Option<Script>,
    size: Option<UVec2>,
    render: RenderOptions,
) -> app::Options {
    // Each of these asks for one particular game, which must not replace the saved one.
    let is_particular = arguments.map.is_some()
        || arguments.room.is_some()
        || arguments.pose.is_some()
        || arguments.record.is_some()
        || arguments.no_enemies
        || arguments.game_data.tables.is_some()
        || script.is_some();
    app::Options {
        size,
        vsync: !arguments.no_vsync,
        flags: app::Flags {
            language: arguments.lang,
            field_of_view: arguments.fov,
            filter: arguments.filter,
            render_scale: arguments.render_scale.map(|percent| f32::from(percent) / 100.0),
            fullscreen: arguments.fullscreen,
        },
        mute: arguments.mute,
        has_title: !is_particular,
        seed: arguments.seed,
        watch: arguments.watch,
        adapter: arguments.drawing.adapter.clone(),
        render,
        script,
    }
}

fn play_in_window(
    playthrough: Playthrough,
    options: app::Options,
    warnings: &Report,
) -> (Playthrough, Result<(), Error>) {
    let reloaded = |path: &Path| format!("reloaded {}\n", printable(&path.to_string_lossy()));
    let mut driver_output = DriverOutput::divert();
    let (playthrough, played) = app::play(playthrough, options, |notice| match notice {
        Notice::Started => {
            driver_output.stop_diverting();
            console::message(&warnings.render(true));
        }
        Notice::Warning(warning) => console::message(&(warning.render(true) + "\n")),
        Notice::Reloaded(loaded) => {
            let path = loaded.path.as_deref().unwrap_or(Path::new("the tables"));
            console::message(&(loaded.all_warnings().render(true) + &reloaded(path)));
        }
        Notice::ReloadedShaders(folder) => console::message(&reloaded(folder)),
        Notice::NotReloaded(error) => console::failure(&format!(
            "{}keeping the last good version\n",
            error.report.render(true)
        )),
    });
    (playthrough, driver_output.explain(played))
}
