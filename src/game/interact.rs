//! The use button: what it can reach, and what it does there.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Event, Game, Player, Surroundings, TickContext, sight};
use crate::level::{Cell, PlacedStation, Station, Tile, cells_along};
use crate::rules::{Id, Movement};

/// A station answers within this arc round the view, in degrees.
const STATION_ARC: f64 = 80.0;

/// A kind of thing that the use button works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usable {
    Door,
    Secret,
    Switch,
    Lift,
    Station(Station),
}

/// Doors answer for as long as the button is held. A switch would chatter, so it answers once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum UseButton {
    #[default]
    Released,
    Held,
    /// It is still held, and has thrown a switch.
    Spent,
}

impl Surroundings<'_> {
    /// The cells that the player's hand reaches, nearest first, each with the step that enters it.
    fn at_hand(self, player: &Player, movement: &Movement) -> Vec<(Cell, IVec2)> {
        let (pose, reach, feet) = (player.pose(), movement.use_reach, player.feet(movement));
        let (origin, ray) = (pose.position(), pose.forward());
        let hit = sight::first_hit(self, origin, ray, reach).map(|(cell, _)| cell);
        let (mut found, mut previous) = (Vec::new(), pose.cell());
        // A door answers as soon as its cell is in reach, even if the view passes through its gap.
        for (cell, _) in cells_along(origin, ray).take_while(|&(_, distance)| distance <= reach) {
            let clearance = match self.room.lift_at(cell) {
                Some(_) => self.clearance(cell),
                None => self.room.clearance_for_hand(cell),
            };
            if matches!(self.room.tiles.get(cell), Tile::Window(_)) || !clearance.is_at_hand(feet) {
                break;
            }
            found.push((cell, cell - previous));
            if hit == Some(cell) {
                break;
            }
            previous = cell;
        }
        found
    }

    /// The station in reach and in sight that is nearest to the middle of the view. A player stands
    /// back from a large one to see it, so half its size adds to the reach.
    fn station_ahead(self, player: &Player, movement: &Movement) -> Option<PlacedStation> {
        let (pose, feet) = (player.pose(), player.feet(movement));
        let centre = |station: &PlacedStation| station.cell.as_dvec2() + 0.5;
        let offset = |station: &PlacedStation| centre(station) - pose.position();
        let is_at_hand = |station: &&PlacedStation| {
            let floor = self.floor(station.cell, 1.0);
            let (eye, middle) =
                (pose.position().extend(feet + 0.5), centre(station).extend(floor + 0.5));
            offset(station).length() <= movement.use_reach + f64::from(station.size) / 2.0
                && (floor - feet).abs() < 1.0
                && sight::is_in_arc(pose.forward(), offset(station), STATION_ARC)
                && sight::is_visible(self, eye, middle)
        };
        let aim = |station: &PlacedStation| pose.forward().dot(offset(station).normalize_or_zero());
        self.room
            .stations
            .iter()
            .filter(is_at_hand)
            .max_by(|a, b| aim(a).total_cmp(&aim(b)))
            .copied()
    }

    /// The lift that the player stands on, if it is waiting to be sent somewhere.
    fn waiting_lift(self, player: &Player) -> Option<usize> {
        let index = self.free_lift_at(player.pose().cell())?;
        let lift = self.room_state.lifts[index];
        (lift.is_still() && player.footing.height == lift.floor(1.0)).then_some(index)
    }
}

impl Game {
    /// What the use button would work now, and where that is.
    pub(crate) fn usable(&self) -> Option<(Usable, Cell)> {
        let (around, player) = (self.surroundings(), &self.state.player);
        let at_hand = around.at_hand(player, &self.rules.movement);
        let ahead =
            at_hand.into_iter().find_map(|(cell, step)| match around.room.tiles.get(cell) {
                Tile::Door(index) => {
                    let door = &around.room.doors[usize::from(index)];
                    let state = around.room_state.doors[usize::from(index)];
                    let lock = door.lock.clone().map(Id::new).filter(|_| state.is_locked);
                    let opens =
                        lock.is_none_or(|it| self.state.inventory.opens(&self.rules.locks[&it]));
                    (opens && door.tag.is_none() && state.is_shut()).then_some((Usable::Door, cell))
                }
                Tile::Secret(_) => (around.slide_length(cell, step, &self.rules) > 0)
                    .then_some((Usable::Secret, cell)),
                Tile::Switch(_) => Some((Usable::Switch, cell)),
                _ => None,
            });
        let station = || around.station_ahead(player, &self.rules.movement);
        ahead
            .or_else(|| station().map(|it| (Usable::Station(it.opens), it.cell)))
            .or_else(|| around.waiting_lift(player).map(|_| (Usable::Lift, player.pose().cell())))
    }
}

impl TickContext<'_> {
    /// Opens the doors ahead, pushes a secret wall or throws a switch. With none of those in reach,
    /// it opens a station, or else sends the lift underfoot back.
    pub(super) fn interact(&mut self, is_held: bool) {
        let is_fresh = self.player.use_button == UseButton::Released;
        if !is_held {
            self.player.use_button = UseButton::Released;
            return;
        } else if is_fresh {
            self.player.use_button = UseButton::Held;
        }
        let mut is_busy = false;
        for (cell, step) in self.surroundings().at_hand(self.player, &self.rules.movement) {
            match self.room.tiles.get(cell) {
                Tile::Door(index) => is_busy |= self.try_door(index.into(), is_fresh),
                Tile::Secret(index) => is_busy |= self.push_secret_wall(index.into(), step),
                Tile::Switch(index) if self.player.use_button != UseButton::Spent => {
                    self.switches.toggle(self.room.switches[usize::from(index)].tag);
                    self.events.push(Event::Threw(cell));
                    (self.player.use_button, is_busy) = (UseButton::Spent, true);
                }
                _ => {}
            }
        }
        if !is_fresh || is_busy {
            return;
        }
        if let Some(station) = self.surroundings().station_ahead(self.player, &self.rules.movement)
        {
            self.events.push(Event::Opened(station.opens));
        } else if let Some(lift) = self.surroundings().waiting_lift(self.player) {
            self.reverse_lift(lift);
        }
    }
}
