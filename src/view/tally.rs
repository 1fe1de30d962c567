//! The figures that are shown at the end of a stage.

use std::path::Path;

use crate::game::Game;
use crate::ui::hud_state::Tally;

/// Counts up the stage that has just ended. `path` is its file, if it has one.
pub(crate) fn tally(game: &Game, path: Option<&Path>) -> Tally {
    let (level, state) = (&game.level, &game.state);
    let total =
        |count: &dyn Fn(usize) -> usize| (0..state.rooms.len()).map(count).sum::<usize>() as u32;
    let enemies = total(&|room| state.rooms[room].foes().count());
    Tally {
        stage: level.number.unwrap_or(1),
        name: stage_name(game, path),
        kills: (enemies - total(&|room| state.rooms[room].living().count()), enemies),
        secrets: (
            total(&|room| state.rooms[room].slides.len()),
            total(&|room| level.rooms[room].secrets.len()),
        ),
        ticks: state.tick - state.stage_began,
        score: state.inventory.score,
        visit: game.visit().map(|visit| {
            let record = game
                .holdings()
                .zip(level.number)
                .and_then(|(it, number)| it.profile.records.get(&number));
            (visit, record.is_some_and(|it| it.clears > 1 && it.best_ticks == visit.ticks))
        }),
    }
}

/// The stage's `@NAME`, or else the tables' name for its number, or else its file's name.
fn stage_name(Game { level, rules, .. }: &Game, path: Option<&Path>) -> String {
    let by_number = level.number.map(|number| rules.strings.get(&rules.stage(number).name));
    let file = path.and_then(Path::file_name).unwrap_or_default();
    let name = level.name.as_deref().or(by_number);
    name.map_or_else(|| file.to_string_lossy().into_owned(), str::to_owned)
}
