//! The use button: what it can reach, and what it does there.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Event, Game, Player, Surroundings, TickContext, sight};
use crate::level::{Cell, Tile, cells_along};
use crate::rules::{Id, Movement};

/// A kind of thing that the use button works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usable {
    Door,
    Secret,
    Switch,
    Lift,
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
        ahead.or_else(|| around.waiting_lift(player).map(|_| (Usable::Lift, player.pose().cell())))
    }
}

impl TickContext<'_> {
    /// Opens the doors ahead, pushes a secret wall or throws a switch. With none of those in reach,
    /// it sends the lift underfoot back.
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
        let lift = self.surroundings().waiting_lift(self.player);
        lift.into_iter().filter(|_| is_fresh && !is_busy).for_each(|it| self.reverse_lift(it));
    }
}
