//! What the player is told of an event. `rules/checks/text.rs` lists these ids.

use crate::game::{ActorId, Event, Game};
use crate::rules::ItemKind;

pub(super) fn for_event(event: &Event, game: &Game) -> Option<String> {
    let (rules, inventory) = (&game.rules, &game.state.inventory);
    let strings = &rules.strings;
    let weapon = ("weapon", strings.get(&rules.weapons[&inventory.in_hand].name));
    let monster = |id: ActorId| Some(&rules.monsters[&game.room_state().enemy(id)?.kind]);
    Some(match event {
        Event::Took(item) if rules.items[item].kind != ItemKind::Rune => {
            strings.fill("message_took", &[("item", strings.get(&rules.items[item].name))])
        }
        Event::Locked(lock) => {
            strings.fill("message_locked", &[("item", strings.get(&rules.locks[lock].name))])
        }
        Event::Sealed => strings.fill("message_sealed", &[]),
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
