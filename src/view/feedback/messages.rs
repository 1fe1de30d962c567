//! What the player is told of an event. `rules/checks/text.rs` lists these ids.

use super::{news, wilds};
use crate::game::{ActorId, Event, Game};
use crate::level::{Cell, Room};
use crate::rules::ItemKind;
use crate::rules::text::UiText;

/// Whether a switch works anything outside the player's room.
fn works_elsewhere(switch: Cell, game: &Game) -> bool {
    let switches = &game.surroundings().room.switches;
    let tag = switches.iter().find(|it| it.cell == switch).map(|it| it.tag);
    let obeys = |room: &Room| {
        room.doors.iter().any(|door| door.tag == tag)
            || room.lifts.iter().any(|lift| lift.tag() == tag)
    };
    (0..).zip(&game.level.rooms).any(|(index, room)| index != game.state.room && obeys(room))
}

pub(super) fn for_event(event: &Event, game: &Game) -> Option<String> {
    let (rules, inventory) = (&game.rules, &game.state.inventory);
    let strings = &rules.strings;
    let weapon = ("weapon", strings.get(&rules.weapons[&inventory.in_hand].name));
    let monster = |id: ActorId| Some(&rules.monsters[&game.room_state().enemy(id)?.kind]);
    Some(match event {
        Event::Wilds(news) => news::message(news, game)?,
        &Event::Party(event) => news::party_message(event, game)?,
        Event::Took(item) if wilds::gain_from(item, game).is_some() => return None,
        Event::Took(item) if rules.items[item].kind != ItemKind::Rune => {
            strings.fill("message_took", &[("item", strings.get(&rules.items[item].name))])
        }
        Event::Locked(lock) => {
            strings.fill("message_locked", &[("item", strings.get(&rules.locks[lock].name))])
        }
        Event::Sealed => strings.fill("message_sealed", &[]),
        Event::NeedsSwitch => strings.text(UiText::MessageNeedsSwitch).to_owned(),
        &Event::Threw(cell) if works_elsewhere(cell, game) => {
            strings.text(UiText::MessageElsewhere).to_owned()
        }
        Event::FoundSecret(_) => strings.fill("message_secret", &[]),
        Event::OutOfAmmunition => strings.fill("message_no_ammunition", &[]),
        Event::Upgraded => {
            strings.fill("message_upgraded", &[weapon, ("level", &inventory.level().to_string())])
        }
        Event::CannotUpgrade => match inventory.next_upgrade(rules) {
            Some(upgrade) => strings
                .fill("message_upgrade_cost", &[weapon, ("amount", &upgrade.cost.to_string())]),
            None => strings.fill("message_fully_upgraded", &[weapon]),
        },
        &Event::NewPhase(boss) => {
            strings.fill("message_boss_phase", &[("boss", strings.get(&monster(boss)?.name))])
        }
        &Event::Killed(boss) if monster(boss)?.phases.is_some() => {
            strings.fill("message_boss_down", &[("boss", strings.get(&monster(boss)?.name))])
        }
        _ => return None,
    })
}
