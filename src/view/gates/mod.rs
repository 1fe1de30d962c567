//! Opening the gate that the player walks up to. It is only for show: the game knows nothing of it.

mod frames;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use glam::DVec2;

use crate::game::{Game, TICKS_PER_SECOND, sight};
use crate::level::{Cell, Tile, nearest_in};
pub(super) use frames::{FRAMES, frames};

/// A gate opens for a player who heads for it from this near, in tiles.
const REACH: f64 = 2.6;
/// The cosine of the widest angle that counts as heading for a gate.
const MIN_HEADING: f64 = 0.6;
/// From this near, any step towards a gate opens it.
const NEAR: f64 = 1.0;
/// A gate closes from further away than it opens, so that it does not flap.
const LEFT_BEHIND: f64 = 3.0;
/// How far the eye may be from the middle of a gate's height.
const MAX_RISE: f64 = 0.7;
const OPENING_SECONDS: f64 = 0.4;
const CLOSING_SECONDS: f64 = 0.8;

/// How the gates of the current room stand.
#[derive(Clone, Debug, Default)]
pub(super) struct Gates {
    /// The gate that the player has walked up to, and not yet left.
    approached: Option<usize>,
    /// How open each gate that is not shut was a tick ago and is now, from 0 to 1.
    ajar: BTreeMap<usize, [f64; 2]>,
}

/// The part of a gate that is nearest to the player.
#[derive(Clone, Copy)]
struct Sighting {
    gate: usize,
    point: DVec2,
    distance: f64,
}

impl Gates {
    /// The gates of a room that has just been entered. The one at the player's back stands open.
    pub(super) fn on_arrival(game: &Game) -> Self {
        let pose = game.state.player.pose();
        let behind = (pose.position() - pose.forward()).floor().as_ivec2();
        let ajar = gate_at(game, behind).map(|gate| (gate, [1.0; 2]));
        Self { approached: None, ajar: ajar.into_iter().collect() }
    }

    /// Advances by a tick in which the player came `from` a position. Returns the place of a gate
    /// that has begun to open.
    pub(super) fn tick(&mut self, game: &Game, from: DVec2) -> Option<DVec2> {
        let position = game.state.player.position;
        let step = position - from;
        let closing = |seen: &Sighting| step.dot(seen.point - position) / seen.distance;
        let is_headed_for = |seen: &&Sighting| {
            let heading = if seen.distance < NEAR { 0.1 } else { MIN_HEADING };
            // The point is on the gate, which itself blocks the view.
            let before = seen.point.lerp(position, 0.01);
            seen.distance < REACH
                && closing(seen) > heading * step.length()
                && sight::is_clear(game.surroundings(), position, before)
        };
        let sightings = sightings(game);
        let held = sightings.iter().find(|seen| Some(seen.gate) == self.approached);
        let approached = sightings.iter().find(is_headed_for).or(held);

        // Whoever starts from nearby, or is hastened, must still find the gate open.
        let ticks_left = approached.filter(|seen| closing(seen) > 0.0).map_or(f64::MAX, |seen| {
            ((seen.distance - game.rules.movement.radius) / closing(seen) - 1.0).max(1.0)
        });
        let is_heard = |seen: &&Sighting| {
            self.approached != Some(seen.gate) && self.openness(seen.gate, 1.0) < 0.75
        };
        let heard = approached.filter(is_heard).map(|seen| seen.point);
        self.approached = approached.map(|seen| seen.gate);
        self.swing(ticks_left);
        heard
    }

    /// Closes every gate a little but the approached one, which will be open within `ticks_left`.
    fn swing(&mut self, ticks_left: f64) {
        let share = |seconds: f64| 1.0 / (seconds * f64::from(TICKS_PER_SECOND));
        if let Some(gate) = self.approached {
            self.ajar.entry(gate).or_default();
        }
        self.ajar.retain(|&gate, [before, now]| {
            let change = match self.approached == Some(gate) {
                true => share(OPENING_SECONDS).max((1.0 - *now) / ticks_left),
                false => -share(CLOSING_SECONDS),
            };
            (*before, *now) = (*now, (*now + change).clamp(0.0, 1.0));
            before.max(*now) > 0.0
        });
    }

    pub(super) fn are_shut(&self) -> bool {
        self.ajar.is_empty()
    }

    fn openness(&self, gate: usize, progress: f64) -> f64 {
        self.ajar.get(&gate).map_or(0.0, |[before, now]| now + (before - now) * (1.0 - progress))
    }

    /// A gate's picture at `progress` through the latest tick: 0 when shut, up to [`FRAMES`].
    pub(super) fn frame(&self, gate: usize, progress: f64) -> u32 {
        (self.openness(gate, progress) * f64::from(FRAMES)).round() as u32
    }
}

fn gate_at(game: &Game, cell: Cell) -> Option<usize> {
    match game.surroundings().room.tiles.get(cell) {
        Tile::Gate(gate) => Some(gate.into()),
        _ => None,
    }
}

/// The tiles of the gates that are near enough to be open and at the player's level, nearest first.
fn sightings(game: &Game) -> Vec<Sighting> {
    let (room, player) = (game.surroundings().room, &game.state.player);
    if room.gates.is_empty() || game.is_sealed() {
        return Vec::new();
    }
    let (here, reach) = (player.pose().cell(), LEFT_BEHIND.ceil() as i32);
    let eye = player.eye(&game.rules.movement);
    let around = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Cell::new(x, y)));
    let mut sightings = Vec::from_iter(around.map(|offset| here + offset).filter_map(|cell| {
        let gate = gate_at(game, cell)?;
        let point = nearest_in(cell, player.position);
        let distance = point.distance(player.position);
        let is_level = (eye - f64::from(room.floor_height(cell)) - 0.5).abs() <= MAX_RISE;
        (is_level && distance < LEFT_BEHIND).then_some(Sighting { gate, point, distance })
    }));
    sightings.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    sightings
}
