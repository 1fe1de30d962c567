//! What an event sounds like, and where.

use std::cmp::Ordering;

use glam::DVec2;

use crate::game::{Event, Game};
use crate::level::Cell;
use crate::rules::WHOLE;

/// The place is `None` for the player's own sounds.
pub(super) fn for_event<'a>(event: &Event, game: &'a Game) -> Option<(&'a str, Option<DVec2>)> {
    let rules = &*game.rules;
    let enemy = |index: usize| &game.room_state().enemies[index];
    let voice = |index: usize| &rules.monsters[&enemy(index).kind].voice;
    let from_enemy = |index: usize| Some(enemy(index).position);
    let from_cell = |cell: Cell| Some(cell.as_dvec2() + 0.5);
    Some(match *event {
        Event::EnteredRoom => ("gate", None),
        Event::ReachedExit => ("exit", None),
        Event::Sealed | Event::Locked(_) => ("locked", None),
        Event::DoorMoved { cell, is_opening: true } => ("door-open", from_cell(cell)),
        Event::DoorMoved { cell, is_opening: false } => ("door-close", from_cell(cell)),
        Event::FoundSecret(cell) => ("secret", from_cell(cell)),
        Event::Stepped => ("step", None),
        Event::Jumped => ("jump", None),
        Event::Landed => ("land", None),
        Event::Switched => ("switch", None),
        Event::Fired => (&rules.skills[&rules.weapons[&game.now.kit.in_hand].skill_id].sound, None),
        Event::OutOfAmmunition | Event::CannotUpgrade => ("empty", None),
        Event::Took(ref item) => (&rules.items[item].sound, None),
        Event::Hurt { .. } => ("player-pain", None),
        Event::Died => ("player-death", None),
        Event::Woke(index) => (&voice(index).alert, from_enemy(index)),
        Event::WoundUp(index) => ("windup", from_enemy(index)),
        Event::Used { ref skill, at } => (&rules.skills[skill].sound, Some(at)),
        Event::Impact { ref skill, at, radius } if radius > 0.0 => (
            &rules.elements[rules.skills[skill].element.as_ref()?].burst_sound,
            Some(at.truncate()),
        ),
        Event::Hit { is_critical: true, .. } => ("hit-critical", None),
        Event::Hit { affinity, .. } => match affinity.cmp(&WHOLE) {
            Ordering::Greater => ("hit-strong", None),
            Ordering::Equal => ("hit", None),
            Ordering::Less => ("hit-weak", None),
        },
        Event::Flinched(index) => (&voice(index).pain, from_enemy(index)),
        Event::NewPhase(_) => ("boss-phase", None),
        Event::Killed(index) => (&voice(index).death, from_enemy(index)),
        Event::Upgraded | Event::Impact { .. } => return None,
    })
}
