//! What makes the bot a person: it is slow to see, its aim wanders, and its attention lapses.

use glam::DVec2;

use crate::game::{Enemy, Game, TICKS_PER_SECOND, fingerprint};

/// It sees nothing that is newer than a quarter of a second. Deciding adds up to a tenth more.
const REACTION: u32 = TICKS_PER_SECOND / 4;
/// For this share of the time its mind is elsewhere, and it takes this long instead.
const LAPSE_SHARE: f64 = 0.25;
const LAPSED_REACTION: u32 = TICKS_PER_SECOND;
const LAPSE_TICKS: u64 = 90;
/// Its aim is off by up to this many degrees, and by 1.6 as a standard deviation.
const AIM_ERROR: f64 = 4.0;
const AIM_TICKS: u64 = 18;
/// It aims where a target was this many ticks ago.
const AIM_LAG: f64 = 6.0;

/// A number from 0 to 1 that holds for `period` ticks. Each `stream` has its own.
pub(super) fn whim(game: &Game, stream: u64, period: u64) -> f64 {
    let words = [game.state.tick / period, game.state.setup.seed, stream];
    let hash = fingerprint(words.into_iter().flat_map(u64::to_le_bytes));
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 11) as f64 / (1u64 << 53) as f64
}

/// Whether it has noticed something that began so many ticks ago.
pub(super) fn has_noticed(game: &Game, age: u32) -> bool {
    age >= if whim(game, 0, LAPSE_TICKS) < LAPSE_SHARE { LAPSED_REACTION } else { REACTION }
}

/// The way in which it believes a target to lie.
pub(super) fn way_to(game: &Game, target: &Enemy) -> DVec2 {
    let seen = target.position - (target.position - target.earlier) * AIM_LAG;
    let error = (whim(game, 1, AIM_TICKS) - whim(game, 2, AIM_TICKS)) * AIM_ERROR;
    crate::game::sight::rotated(seen - game.state.player.position, error)
}
