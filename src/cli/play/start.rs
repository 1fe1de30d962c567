//! Where and how a game begins, from the flags and a script's `@` lines.

use std::path::Path;

use super::Arguments;
use crate::Error;
use crate::app::script::Script;
use crate::content::{LoadedLevel, campaign, poses};
use crate::game::Setup;
use crate::level::{Level, Start};
use crate::platform::{files, random_seed};
use crate::source::{Diagnostic, Place};

pub(super) fn choose_setup(
    arguments: &Arguments,
    script: Option<&Script>,
    is_headless: bool,
) -> Setup {
    let is_person = !is_headless && script.is_none();
    let fresh = || if is_person { random_seed() } else { 0 };
    Setup {
        seed: arguments.seed.or(script.and_then(|script| script.seed)).unwrap_or_else(fresh),
        has_enemies: !arguments.no_enemies
            && script.and_then(|script| script.has_enemies).unwrap_or(true),
        buries_items: script.is_some_and(Script::buries_items),
    }
}

/// A stage's number, and where a script gives it.
type StageChoice = Option<(u32, Option<Place>)>;

pub(super) fn choose_stage(arguments: &Arguments, script: Option<&Script>) -> StageChoice {
    let scripted = script.and_then(|script| script.stage.clone());
    let scripted = scripted.map(|(number, place)| (number, Some(place)));
    arguments.stage.map(|number| (number, None)).or(scripted)
}

/// Goes from the first stage of the campaign or the folder to the chosen one.
pub(super) fn go_to_stage(
    first: LoadedLevel,
    stage: StageChoice,
    map: Option<&Path>,
) -> Result<LoadedLevel, Error> {
    let stage = stage.filter(|(number, _)| first.level.number != Some(*number));
    let Some((number, place)) = stage else { return Ok(first) };
    let owner = match map {
        Some(map) if !files::is_folder(map) => {
            let cause = format!("{} is one level, and is not stage {number}", map.display());
            return Err(fault(cause, place));
        }
        Some(folder) => folder.display().to_string(),
        None => format!("the campaign `{}`", first.options.ruleset.campaign().name()),
    };
    match campaign::numbered(&first, number)? {
        Some(loaded) => Ok(LoadedLevel { warnings: first.warnings, ..loaded }),
        None => Err(fault(format!("{owner} has no stage {number}"), place)),
    }
}

/// A value from a flag has no place, and its faults are the command line's.
fn fault(cause: String, place: Option<Place>) -> Error {
    match place {
        Some(place) => Error::file(Diagnostic::error("bad-start", cause).at(place, "")),
        None => Error::argument(cause),
    }
}

/// Chooses the room and pose to start at. Flags win over the script's `@` lines, which win over the
/// level's own start.
pub(super) fn choose_start(
    arguments: &Arguments,
    script: Option<&Script>,
    level: &Level,
) -> Result<Start, Error> {
    let script_room =
        script.and_then(|script| script.room.clone()).map(|(room, place)| (room, Some(place)));
    let (room, place) =
        arguments.room.map(|room| (room, None)).or(script_room).unwrap_or((level.start.room, None));
    let chosen = poses::find_room(level, room).map_err(|cause| fault(cause, place))?;
    let script_pose =
        script.and_then(|script| script.pose.clone()).map(|(pose, place)| (pose, Some(place)));
    let (pose, place) =
        arguments.pose.map(|pose| (pose, None)).or(script_pose).unwrap_or((chosen.entry, None));
    Ok(Start { room, pose: poses::check(pose, chosen).map_err(|cause| fault(cause, place))? })
}
