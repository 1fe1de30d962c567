//! Lifts in play: what sends one on its way, and how it carries whoever is on it.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::walking::Walker;
use super::{Event, Surroundings, TICKS_PER_SECOND, TickContext};
use crate::level::{Cell, Drive, Lift, STEP, TOLERANCE, cells_under};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LiftState {
    floor: f64,
    /// The floor's height a tick ago, for drawing between ticks.
    earlier: f64,
    /// The height that it is going to, or is at.
    target: f64,
    /// Whether the player has stepped on it, and is still over it.
    is_boarded: bool,
    /// Ticks since anyone was on it or sent it.
    idle: u32,
}

impl LiftState {
    pub(super) fn new(lift: &Lift) -> Self {
        let floor = lift.ends[0].into();
        Self { floor, earlier: floor, target: floor, is_boarded: false, idle: 0 }
    }

    /// The floor's height at `progress` of the way through the latest tick.
    pub(crate) fn floor(self, progress: f64) -> f64 {
        self.floor + (self.earlier - self.floor) * (1.0 - progress)
    }

    pub(super) fn is_at_rest(self) -> bool {
        self.floor == self.target
    }

    /// Whether it is at rest, or is waiting for someone to get out of its way.
    pub(super) fn is_still(self) -> bool {
        self.floor == self.earlier
    }

    fn send(&mut self, target: f64) {
        (self.target, self.idle) = (target, 0);
    }
}

/// A lift's two heights, with the one that is nearer to `height` first.
fn ends_from(lift: &Lift, height: f64) -> [f64; 2] {
    let [low, high] = lift.range();
    if height - low <= high - height { [low, high] } else { [high, low] }
}

impl Surroundings<'_> {
    /// The lift on a cell, if its riders move it.
    pub(super) fn free_lift_at(self, cell: Cell) -> Option<usize> {
        self.room.lift_at(cell).filter(|&index| self.room.lifts[index].drive == Drive::Rider)
    }

    /// The lifts that would carry a body if they rose. One may come more than once.
    fn lifts_under(self, walker: Walker) -> impl Iterator<Item = usize> {
        let cells = cells_under(walker.position, walker.radius);
        let lifts = cells.filter_map(move |cell| self.room.lift_at(cell));
        lifts.filter(move |&it| self.room_state.lifts[it].floor <= walker.feet + STEP + TOLERANCE)
    }
}

impl TickContext<'_> {
    /// Sends a lift that the player has just stepped on, and calls down one that they walk into.
    pub(super) fn board_lifts(&mut self, pushed: impl Iterator<Item = Cell>) {
        let (player, feet) = (*self.player, self.player.feet(&self.rules.movement));
        let under = self.surroundings().free_lift_at(player.pose().cell());
        for (index, state) in self.room_state.lifts.iter_mut().enumerate() {
            let is_on = player.is_on_ground() && state.floor == feet;
            if under == Some(index) && is_on && !state.is_boarded {
                state.send(ends_from(&self.room.lifts[index], feet)[1]);
            }
            state.is_boarded = under == Some(index) && (state.is_boarded || is_on);
        }
        for cell in pushed {
            let (around, walker) = (self.surroundings(), player.walker(&self.rules.movement));
            let Some(index) = around.free_lift_at(cell) else { continue };
            let walker = Walker { step: STEP, ..walker };
            if under != Some(index)
                && !walker.can_enter(around.clearance_of(walker), around.clearance(cell))
            {
                self.room_state.lifts[index].send(self.room.lifts[index].range()[0]);
            }
        }
    }

    pub(super) fn reverse_lift(&mut self, index: usize) {
        let state = &mut self.room_state.lifts[index];
        state.send(ends_from(&self.room.lifts[index], state.target)[1]);
    }

    /// A monster asks for a lift at the end that is nearer to a height. It takes none from the
    /// player, and from outside it takes none that someone is on.
    pub(super) fn request_lift(&mut self, index: usize, height: f64, is_aboard: bool) {
        let state = &mut self.room_state.lifts[index];
        let is_free = !state.is_boarded && (is_aboard || state.idle > 0);
        if is_free && state.is_at_rest() {
            state.target = ends_from(&self.room.lifts[index], height)[0];
        }
    }

    /// The height that each lift is driven to, or `None` for one that its riders move.
    fn driven_heights(&self) -> Vec<Option<f64>> {
        let (sea, phase) = (self.surroundings().sea_level(), OnceCell::new());
        let height = |lift: &Lift| {
            let is_away = match lift.drive {
                Drive::Rider => return None,
                Drive::Tide(_) => return Some(sea?.max(lift.range()[0]).min(lift.range()[1])),
                Drive::Switch(tag) => self.switches.is_on(tag),
                Drive::Phase(first) => {
                    let now = || self.room_state.boss(self.rules).map(|boss| boss.phase);
                    *phase.get_or_init(now) >= Some(first.into())
                }
            };
            Some(lift.ends[usize::from(is_away)].into())
        };
        self.room.lifts.iter().map(height).collect()
    }

    pub(super) fn move_lifts(&mut self) {
        self.move_tide();
        let (wait, driven) = (self.rules.movement.lift_wait, self.driven_heights());
        let lifts = self.room.lifts.iter().zip(&mut self.room_state.lifts);
        for ((lift, state), driven) in lifts.zip(driven) {
            state.idle = if state.is_at_rest() { state.idle.saturating_add(1) } else { 0 };
            let home = (state.idle > wait).then(|| lift.ends[0].into());
            state.target = driven.or(home).unwrap_or(state.target);
        }
        let was_still = Vec::from_iter(self.room_state.lifts.iter().map(|it| it.is_still()));
        let (movement, second) = (&self.rules.movement, f64::from(TICKS_PER_SECOND));
        self.advance_lifts(movement.lift_speed / second, Some(self.player.walker(movement)));
        let lifts = self.room.lifts.iter().zip(&self.room_state.lifts);
        for ((lift, state), was_still) in lifts.zip(was_still) {
            if state.is_still() != was_still && !lift.is_tidal() {
                let distance = |cell: &Cell| cell.distance_squared(self.player.pose().cell());
                let cell = lift.cells.iter().copied().min_by_key(distance).unwrap_or_default();
                self.events.push(Event::LiftMoved { cell, is_starting: was_still });
            }
        }
    }

    /// Takes every lift to where its drive or its wait would have left it, as the player enters.
    pub(super) fn settle_lifts(&mut self) {
        self.settle_tide();
        let driven = self.driven_heights();
        let lifts = self.room.lifts.iter().zip(&mut self.room_state.lifts);
        for ((lift, state), driven) in lifts.zip(driven) {
            (state.target, state.is_boarded) = (driven.unwrap_or(lift.ends[0].into()), false);
        }
        // Monsters ride along, and can keep up with no more than a step at a time.
        self.advance_lifts(STEP, None);
        while !self.room_state.lifts.iter().all(|state| state.is_still()) {
            self.advance_lifts(STEP, None);
        }
    }

    /// Moves each lift by up to `distance`, with its riders. None rises so far as to crush anyone.
    fn advance_lifts(&mut self, distance: f64, player: Option<Walker>) {
        if self.room.lifts.is_empty() {
            return;
        }
        let around = self.surroundings();
        let enemies = (0..self.room_state.enemies.len()).map(|it| (it, self.enemy_walker(it)));
        let riders = Vec::from_iter(enemies.filter(|it| around.lifts_under(it.1).next().is_some()));
        // A friend neither holds a lift up nor keeps it from going back.
        let living = riders.iter().filter(|it| self.room_state.enemies[it.0].is_living_foe());

        let mut limits = vec![None; self.room.lifts.len()];
        for walker in living.map(|&(_, walker)| walker).chain(player) {
            let limit = around.clearance_of(walker).ceiling - walker.headroom;
            for lift in around.lifts_under(walker) {
                limits[lift] = Some(limit.min(limits[lift].unwrap_or(limit)));
            }
        }
        for (state, limit) in self.room_state.lifts.iter_mut().zip(limits) {
            let highest = limit.unwrap_or(f64::INFINITY).max(state.floor);
            state.earlier = state.floor;
            state.floor = match (state.target - state.floor).abs() <= distance + TOLERANCE {
                true => state.target,
                false => state.floor + distance.copysign(state.target - state.floor),
            }
            .min(highest);
            state.idle = if limit.is_some() { 0 } else { state.idle };
        }

        for (index, walker) in riders {
            let ground = self.surroundings().clearance_of(walker).floor;
            self.room_state.enemies[index].footing.ride(ground);
        }
        if let Some(walker) = player.filter(|&it| self.surroundings().lifts_under(it).count() > 0) {
            self.carry_player(self.surroundings().clearance_of(walker).floor);
        }
    }
}
