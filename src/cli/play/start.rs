//! Where and how a game begins, from the flags and a script's `@` lines.

use super::Arguments;
use crate::Error;
use crate::app::script::Script;
use crate::content::poses;
use crate::game::Setup;
use crate::level::{Level, Start};
use crate::platform::random_seed;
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

/// Chooses the room and pose to start at. Flags win over the script's `@` lines, which win over the
/// level's own start.
pub(super) fn choose_start(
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
    let chosen = poses::find_room(level, room).map_err(|cause| fault(cause, place))?;
    let script_pose =
        script.and_then(|script| script.pose.clone()).map(|(pose, place)| (pose, Some(place)));
    let (pose, place) =
        arguments.pose.map(|pose| (pose, None)).or(script_pose).unwrap_or((chosen.entry, None));
    Ok(Start { room, pose: poses::check(pose, chosen).map_err(|cause| fault(cause, place))? })
}
