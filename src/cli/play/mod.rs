//! `cub3d [MAP]`: in a window, or headless with `--save`, `--state` or `--poses`.

mod arguments;
mod start;
mod window;

use super::headless::{self, Batch, Output, PICTURE_SIZE};
use super::options::level_of;
use super::{console, drawing, drivers};
use crate::Error;
use crate::app::Playthrough;
use crate::app::script::{Beginning, Recording, Script};
use crate::content::{Lookahead, campaign, is_level, mods};
use crate::game::wilds::CAMP;
use crate::platform::output::OutputFile;
use crate::source::Severity;
pub(super) use arguments::Arguments;
use start::{choose_setup, choose_stage, choose_start, go_to_stage};

pub(super) fn run(arguments: &Arguments) -> Result<(), Error> {
    let output = arguments.output_path();
    check_output_flags(arguments)?;
    let renderer = drivers::EarlyRenderer::new(arguments.drawing.adapter.clone(), output.is_some());
    let script = arguments.script.as_deref().map(Script::read).transpose();
    let scripted = script.as_ref().ok().and_then(Option::as_ref);
    let difficulty = arguments.difficulty.or(scripted.and_then(|it| it.difficulty));
    let difficulty = difficulty.unwrap_or_default();
    let as_mod = arguments.map.as_deref().filter(|map| mods::is_mod(map));
    let campaign = scripted.and_then(|it| it.campaign);
    let ruleset = arguments.game_data.over_mod(as_mod).read(campaign, difficulty, arguments.lang);
    let stage = choose_stage(arguments, scripted);
    let loaded = ruleset.and_then(|ruleset| {
        let map = arguments.map.as_deref().and_then(|it| level_of(it, as_mod.is_some(), &ruleset));
        go_to_stage(arguments.loading.load(map.as_deref(), ruleset)?, stage.clone(), map.as_deref())
    });
    let ((loaded, script), render) =
        Error::both(Error::both(loaded, script), arguments.drawing.read())?;
    let mut warnings = loaded.all_warnings();
    warnings.merge(drawing::warnings(&render, &loaded.level));
    if loaded.level.number == Some(CAMP) {
        campaign::check_destinations(&loaded).into_iter().for_each(|fault| warnings.add(fault));
    }
    let size = arguments.size.or(loaded.level.resolution);
    let start = choose_start(arguments, script.as_ref(), &loaded.level)?;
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
    let mut playthrough = Playthrough::with_setup(loaded, start, arguments.view_options(), setup);
    let open_renderer = || renderer.open(&render);

    if let (Some(poses), Some(folder)) = (&arguments.poses, &arguments.output) {
        Batch::check(&playthrough, poses, folder, &arguments.with, &mut warnings)?
            .render(size.unwrap_or(PICTURE_SIZE), open_renderer()?)?;
        console::message(&warnings.render(true));
        return Ok(());
    }
    if let Some(path) = &arguments.record {
        // `cub3d --record my.stage` is an easy slip for playing it.
        if is_level(path) || mods::is_mod(path) {
            let cause =
                format!("`--record` names the script to write, and {} is a level", path.display());
            return Err(Error::argument(cause));
        }
        let (campaign, stage) = (playthrough.campaign(), stage.map(|(number, _)| number));
        let beginning = Beginning { campaign, stage, setup, difficulty, start };
        playthrough.record_to(Recording::new(OutputFile::check(path)?, beginning));
    }
    let played = if is_headless {
        let output = Output::check(output, &arguments.with, script.is_some())?;
        headless::play(&mut playthrough, script.unwrap_or_default(), output, size, open_renderer)
    } else {
        let options = window::options(arguments, &playthrough, script, size, render);
        let played;
        (playthrough, played) = window::play(playthrough, options, &warnings);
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

/// Refuses the mixes of flags that clap cannot, as they depend on a value or need explaining.
fn check_output_flags(arguments: &Arguments) -> Result<(), Error> {
    let is_piped = arguments.output_path().is_some_and(headless::is_standard_output);
    let cause = if !arguments.with.is_empty() && arguments.output_path().is_none() {
        "`--with` writes files beside a saved picture: add `--save` or `-o FILE.png`"
    } else if is_piped && arguments.state {
        "`-o -` and `--state` would share the standard output: write the video to a `.y4m` file"
    } else {
        return Ok(());
    };
    Err(Error::argument(cause))
}
