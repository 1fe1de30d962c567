//! What an event sounds like, and where.

use std::cmp::Ordering;

use glam::DVec2;

use crate::game::{Event, Game};
use crate::level::Cell;
use crate::rules::WHOLE;

/// Returns the name of an event's sound and its position, which is `None` for the player's own.
pub(super) fn for_event<'a>(event: &Event, game: &'a Game) -> Option<(&'a str, Option<DVec2>)> {
    let (rules, sounds) = (&*game.rules, &game.rules.sounds);
    let enemy = |index: usize| &game.room_state().enemies[index];
    let voice = |index: usize| &rules.monsters[&enemy(index).kind].voice;
    let from_enemy = |index: usize| Some(enemy(index).position);
    let from_cell = |cell: Cell| Some(cell.as_dvec2() + 0.5);
    Some(match *event {
        Event::EnteredRoom => (&sounds.entered_room, None),
        Event::ReachedExit => (&sounds.reached_exit, None),
        Event::Sealed => (&sounds.sealed, None),
        Event::Locked(_) => (&sounds.locked, None),
        Event::DoorMoved { cell, is_opening: true } => (&sounds.door_opened, from_cell(cell)),
        Event::DoorMoved { cell, is_opening: false } => (&sounds.door_closed, from_cell(cell)),
        Event::FoundSecret(cell) => (&sounds.found_secret, from_cell(cell)),
        Event::Stepped => (&sounds.stepped, None),
        Event::Jumped => (&sounds.jumped, None),
        Event::Landed => (&sounds.landed, None),
        Event::Switched => (&sounds.switched_weapon, None),
        Event::Fired => {
            (&rules.skills[&rules.weapons[&game.state.inventory.in_hand].skill_id].sound, None)
        }
        Event::OutOfAmmunition => (&sounds.out_of_ammunition, None),
        Event::CannotUpgrade => (&sounds.cannot_upgrade, None),
        Event::Took(ref item) => (&rules.items[item].sound, None),
        Event::Hurt { .. } => (&sounds.hurt, None),
        Event::Died => (&sounds.died, None),
        Event::Woke(index) => (&voice(index).alert, from_enemy(index)),
        Event::WoundUp(index) => (&sounds.wound_up, from_enemy(index)),
        Event::Used { ref skill, at } => (&rules.skills[skill].sound, Some(at)),
        Event::Impact { ref skill, at, radius } if radius > 0.0 => (
            &rules.elements[rules.skills[skill].element.as_ref()?].burst_sound,
            Some(at.truncate()),
        ),
        Event::Hit { is_critical: true, .. } => (&sounds.hit_critical, None),
        Event::Hit { affinity, .. } => match affinity.cmp(&WHOLE) {
            Ordering::Greater => (&sounds.hit_strong, None),
            Ordering::Equal => (&sounds.hit, None),
            Ordering::Less => (&sounds.hit_weak, None),
        },
        Event::Flinched(index) => (&voice(index).pain, from_enemy(index)),
        Event::NewPhase(_) => (&sounds.new_phase, None),
        Event::Killed(index) => (&voice(index).death, from_enemy(index)),
        Event::Upgraded | Event::Impact { .. } => return None,
    })
}
