//! The rules of play: one [`Command`] a tick, with no GPU, window, clock or file.

mod actor;
mod attack;
mod collision;
mod combat;
mod command;
mod companion;
mod door;
mod enemy;
mod eruption;
mod event;
mod fighter;
mod floors;
mod flow_field;
mod footing;
mod gait;
mod interact;
mod inventory;
mod lasting;
mod lift;
mod pickup;
mod player;
mod populate;
mod random;
mod room;
mod secret;
mod shot;
pub(crate) mod sight;
mod state;
mod switch;
mod tick_context;
mod tide;
mod trap;
mod walking;
mod weapon;
pub(crate) mod wilds;
mod wind;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::{Cell, Level, Pose, Start, Tile};
pub(crate) use crate::rules::TICKS_PER_SECOND;
use crate::rules::{Id, Rules};
pub(crate) use actor::{ActorId, Side};
pub(crate) use attack::IMPACT_WALL_OFFSET;
pub(crate) use command::{Angle, Button, Command};
pub(crate) use enemy::{Activity, Enemy};
pub(crate) use eruption::GroundMark;
pub(crate) use event::{Event, PartyEvent};
pub(crate) use fighter::{Condition, ConditionKind};
use flow_field::FlowFields;
pub(crate) use interact::Usable;
use inventory::Inventory;
pub(crate) use lasting::Lasting;
pub(crate) use player::Player;
pub(crate) use room::{Bounds, RoomState, Surroundings};
pub(crate) use shot::Shot;
pub(crate) use state::{GameState, Setup, fingerprint};
use tick_context::TickContext;
pub(crate) use trap::{Trap, TrapPhase};
use wilds::{Gain, News, Profile};
pub(crate) use wind::Gust;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Playing,
    Dead,
    Won,
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) level: Arc<Level>,
    pub(crate) rules: Arc<Rules>,
    /// All that changes, and so all that a save needs.
    pub(crate) state: GameState,
    flow_fields: FlowFields,
}

impl Game {
    pub(crate) fn new(level: Arc<Level>, rules: Arc<Rules>, start: Start, setup: Setup) -> Self {
        let profile = rules.wilds.as_ref().map(|_| Profile::new(setup.seed));
        let state = GameState::new(&level, &rules, start, setup, Inventory::new(&rules), profile);
        let mut game = Self { level, rules, state, flow_fields: FlowFields::default() };
        game.fit_out();
        game
    }

    /// Resumes from a saved state. If the stage or the tables no longer fit it, the stage begins
    /// again with what the player had.
    pub(crate) fn resume(level: Arc<Level>, rules: Arc<Rules>, mut state: GameState) -> Self {
        state.give_ids();
        let fits = state.fits(&level, &rules);
        let mut game =
            Self { level: level.clone(), rules, state, flow_fields: FlowFields::default() };
        if !fits {
            game.start_stage(level);
        }
        game
    }

    pub(crate) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { room: &self.level.rooms[self.state.room], room_state: self.room_state() }
    }

    pub(crate) fn room_state(&self) -> &RoomState {
        &self.state.rooms[self.state.room]
    }

    /// Whether this room's gates and exits are shut, because its guardian lives.
    pub(crate) fn is_sealed(&self) -> bool {
        self.room_state().living().any(|(_, enemy)| enemy.is_guardian)
    }

    /// The boss that the player is fighting.
    pub(crate) fn boss(&self) -> Option<&Enemy> {
        self.room_state().boss(&self.rules)
    }

    pub(crate) fn is_exit_open(&self) -> bool {
        let is_held = |key: &Arc<str>| self.state.inventory.keys.contains(&Id::new(key.clone()));
        self.level.exit_key.as_ref().is_none_or(is_held) && !self.is_sealed()
    }

    pub(crate) fn tick(&mut self, command: Command) -> Vec<Event> {
        let mut events = Vec::new();
        if self.state.status != Status::Playing {
            return events;
        }
        self.state.tick += 1;
        let heading = TickContext::of(self, &mut events).tick(command);
        if events.iter().any(|it| matches!(it, Event::Wilds(News::Gained(Gain::Creature(..))))) {
            self.muster();
        }
        if self.state.vitals.health == 0 {
            self.state.status = Status::Dead;
            self.count_death();
            events.push(Event::Died);
            return events;
        }
        self.state.just_left = self.state.just_left.filter(|&to_gate| heading.dot(to_gate) > 0.0);
        let mut pushed = self.state.player.cells_pushed(heading, &self.rules.movement);
        match pushed.find_map(|cell| self.walk_into(cell)) {
            Some(Event::ReachedExit) => events.extend(self.leave_by_exit()),
            other => events.extend(other),
        }
        events
    }

    fn walk_into(&mut self, cell: Cell) -> Option<Event> {
        let around @ Surroundings { room, .. } = self.surroundings();
        let walker = self.state.player.walker(&self.rules.movement);
        match room.tiles.get(cell) {
            _ if !walker.can_enter(around.clearance_of(walker), around.clearance(cell)) => None,
            Tile::Gate(_) if self.state.just_left.is_some() => None,
            Tile::Exit if self.state.just_left.is_some() && self.is_in_camp() => None,
            Tile::Exit | Tile::Gate(_) if self.is_sealed() => Some(Event::Sealed),
            Tile::Exit if self.is_exit_open() => Some(Event::ReachedExit),
            Tile::Exit => self.level.exit_key.clone().map(|key| Event::Locked(Id::new(key))),
            Tile::Gate(gate) => {
                let passage = room.gates[usize::from(gate)].passage?;
                let arrival = self.level.rooms[passage.room].gates[passage.gate].arrival;
                self.enter(passage.room, Pose { pitch: self.state.player.pose().pitch, ..arrival });
                self.state.just_left = Some(-arrival.forward());
                Some(Event::EnteredRoom)
            }
            _ => None,
        }
    }

    /// Puts the player in a room, whose doors and lifts have by now obeyed any switch.
    fn enter(&mut self, room: usize, pose: Pose) {
        self.state.enter(room);
        let mut unheard = Vec::new();
        let mut context = TickContext::of(self, &mut unheard);
        context.settle_lifts();
        context.settle_doors();
        self.place_player(pose);
        self.lead_party_in();
        if let Some(entrance) = &mut self.state.entrance {
            *entrance = [pose.x, pose.y, pose.yaw];
        }
    }

    /// Stands the player on the floor at a pose in this room.
    pub(crate) fn place_player(&mut self, pose: Pose) {
        let clearance = self.surroundings().clearance(pose.cell());
        self.state.player.arrive(pose, clearance, &self.rules.movement);
    }

    /// Goes on to another stage, with the player's health, score and weapons.
    pub(crate) fn start_stage(&mut self, level: Arc<Level>) {
        let mut inventory = self.state.inventory.without_unknown_ids(&self.rules);
        inventory.keys.clear();
        let (setup, profile) = (self.state.setup, self.state.profile.take());
        let mut state = GameState::new(&level, &self.rules, level.start, setup, inventory, profile);
        (state.tick, state.stage_began) = (self.state.tick, self.state.tick);
        state.vitals.health = self.state.vitals.health.clamp(1, state.vitals.stats.hp);
        (self.level, self.state, self.flow_fields) = (level, state, FlowFields::default());
        self.arrive();
    }

    /// Restarts the stage, at full health and with what the player brought to it.
    pub(crate) fn restart_stage(&mut self) {
        // A profile keeps what was bought, so its price must stay paid.
        if self.state.profile.is_none() {
            self.state.inventory = self.state.starting_inventory.clone();
        }
        self.state.vitals.health = u32::MAX;
        self.start_stage(self.level.clone());
    }

    /// Swaps in an edited stage or tables, and moves the player no more than it has to.
    pub(crate) fn replace(&mut self, level: Arc<Level>, rules: Arc<Rules>) {
        let (old_room, mut pose) = (self.state.room, self.state.player.pose());
        let keys = self.state.inventory.without_unknown_ids(&rules).keys;
        self.rules = rules;
        self.start_stage(level);
        for room_state in &mut self.state.rooms {
            room_state.pickups.retain(|pickup| !keys.contains(&pickup.item));
        }
        self.state.inventory.keys = keys;
        let Some(room) = self.level.rooms.get(old_room) else { return };
        if room.tiles.get(pose.cell()) != Tile::Floor {
            let floor = room.safe_floor_nearest(pose.position()).unwrap_or_default();
            (pose.x, pose.y) = (floor.as_dvec2() + 0.5).into();
        }
        self.enter(old_room, pose);
    }
}

#[cfg(test)]
mod tests;
