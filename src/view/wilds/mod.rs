//! What only the Wilds show: snares, the party, and the part of the HUD that is about them.

mod aim;
mod guardian;
mod hud;
mod marks;
mod pictures;
mod signs;
mod snare;
mod story;
#[cfg(test)]
mod tests;

pub(super) use aim::is_in_the_way;
pub(crate) use hud::station_name;
pub(super) use pictures::{SIGNS, forms};
#[cfg(test)]
pub(crate) use tests::Yard;

use crate::game::Game;
use crate::rules::{Currency, Id, Rules, Skill, Weapon};

/// A weapon's skill, which in the Wilds an attachment may have changed.
pub(super) fn skill_of<'a>(game: &'a Game, weapon: &'a Weapon) -> &'a Skill {
    &game.rules.skills[game.holdings().map_or(&weapon.skill_id, |it| it.skill_of(weapon))]
}

/// The currencies that are for spending and not for firing, with gold first.
pub(super) fn purse(rules: &Rules) -> impl Iterator<Item = &Id<Currency>> {
    let all = rules.currencies.iter().map(|(id, _)| id);
    let others = all.filter(move |&id| *id != rules.battle.gold && !rules.is_ammunition(id));
    std::iter::once(&rules.battle.gold).chain(others)
}

/// Rises smoothly from 0 to 1 as `share` does, and stays level outside that.
fn ease(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
