//! Which piece of music suits the state of the game.

use crate::content::MUSIC_PREFIX;
use crate::game::{Activity, Game};
use crate::rules::Id;

/// The name of the sound that should be looping: a boss's, the room's own, or else its region's.
pub(crate) fn music(game: &Game) -> Option<String> {
    let (room, rules) = (game.surroundings().room, &game.rules);
    // A guardian dies in silence.
    if game.boss().is_some_and(|boss| boss.activity == Activity::Dying) {
        return None;
    }
    let boss = game.boss().and_then(|boss| rules.monsters[&boss.kind].phases.as_ref());
    let own = room.music.as_ref().map(|track| format!("{MUSIC_PREFIX}{track}"));
    let regions = || Some(rules.regions[&Id::new(room.region.clone()?)].music.clone());
    boss.map(|phases| phases.music.clone()).or(own).or_else(regions)
}
