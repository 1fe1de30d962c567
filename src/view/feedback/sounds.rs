//! What an event sounds like, and where.

use std::cmp::Ordering;

use glam::DVec2;

use super::news;
use crate::game::wilds::News;
use crate::game::{ActorId, Event, Game};
use crate::level::Cell;
use crate::rules::WHOLE;
use crate::view::wilds::skill_of;

/// Returns the name of an event's sound and its position, which is `None` for the player's own.
pub(super) fn for_event<'a>(event: &Event, game: &'a Game) -> Option<(&'a str, Option<DVec2>)> {
    let (rules, sounds) = (&*game.rules, &game.rules.sounds);
    let voice = |id: ActorId| Some(&rules.monsters[&game.room_state().enemy(id)?.kind].voice);
    let is_guardian = |id: ActorId| {
        game.room_state().enemy(id).is_some_and(|it| rules.monsters[&it.kind].guardian().is_some())
    };
    let from_enemy = |id: ActorId| game.room_state().enemy(id).map(|enemy| enemy.position);
    let from_cell = |cell: Cell| Some(cell.as_dvec2() + 0.5);
    Some(match *event {
        Event::EnteredRoom => (&sounds.entered_room, None),
        Event::ReachedExit => (&sounds.reached_exit, None),
        Event::Sealed => (&sounds.sealed, None),
        Event::Locked(_) | Event::NeedsSwitch => (&sounds.locked, None),
        Event::DoorMoved { cell, is_opening: true } => (&sounds.door_opened, from_cell(cell)),
        Event::DoorMoved { cell, is_opening: false } => (&sounds.door_closed, from_cell(cell)),
        Event::FoundSecret(cell) => (&sounds.found_secret, from_cell(cell)),
        Event::Threw(cell) => (&sounds.threw_switch, from_cell(cell)),
        Event::LiftMoved { cell, is_starting: true } => (&sounds.lift_started, from_cell(cell)),
        Event::LiftMoved { cell, is_starting: false } => (&sounds.lift_stopped, from_cell(cell)),
        Event::Waded => (&sounds.waded, None),
        Event::Gusted => (&sounds.gusted, None),
        Event::Marked(at) => (&rules.wilds.as_ref()?.sounds.marked, Some(at)),
        Event::Stepped => (&sounds.stepped, None),
        Event::Jumped => (&sounds.jumped, None),
        Event::Landed => (&sounds.landed, None),
        Event::Switched => (&sounds.switched_weapon, None),
        Event::Fired => {
            (&skill_of(game, &rules.weapons[&game.state.inventory.in_hand]).sound, None)
        }
        Event::OutOfAmmunition => (&sounds.out_of_ammunition, None),
        Event::CannotUpgrade => (&sounds.cannot_upgrade, None),
        Event::Took(ref item) => (&rules.items[item].sound, None),
        Event::Hurt { .. } | Event::Scalded(_) => (&sounds.hurt, None),
        Event::Died => (&sounds.died, None),
        // A guardian's cry fills its arena, and comes as it rouses and as it is beaten.
        Event::Wilds(News::Roused(id)) => (&voice(id)?.alert, None),
        Event::Wilds(News::Dazed(id)) => (&voice(id)?.pain, None),
        Event::Wilds(News::Falling(id)) => (&voice(id)?.death, None),
        Event::Woke(id) if is_guardian(id) => return None,
        Event::Killed(id) if is_guardian(id) => (&rules.wilds.as_ref()?.sounds.toll, None),
        Event::Woke(id) => (&voice(id)?.alert, from_enemy(id)),
        Event::WoundUp(id) => (&sounds.wound_up, from_enemy(id)),
        Event::Used { ref skill, at } => (&rules.skills[skill].sound, Some(at)),
        Event::Impact { ref skill, at, radius, .. } if radius > 0.0 => (
            &rules.elements[rules.skills[skill].element.as_ref()?].burst_sound,
            Some(at.truncate()),
        ),
        Event::Hit { is_critical: true, .. } => (&sounds.hit_critical, None),
        Event::Hit { affinity, .. } => match affinity.cmp(&WHOLE) {
            Ordering::Greater => (&sounds.hit_strong, None),
            Ordering::Equal => (&sounds.hit, None),
            Ordering::Less => (&sounds.hit_weak, None),
        },
        Event::Flinched(id) => (&voice(id)?.pain, from_enemy(id)),
        Event::NewPhase(_) => (&sounds.new_phase, None),
        Event::Killed(id) => (&voice(id)?.death, from_enemy(id)),
        Event::Wilds(ref it) => news::sound(it, game)?,
        Event::Party(event) => news::party_sound(event, game)?,
        Event::Left(_) | Event::Upgraded | Event::Opened(_) | Event::Impact { .. } => return None,
    })
}
