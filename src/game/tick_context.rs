//! All that one tick may read and change. Each mechanic adds its methods in its own file.

use std::collections::BTreeSet;

use glam::DVec2;

use super::enemy::Crowd;
use super::fighter::Fighter;
use super::flow_field::FlowField;
use super::inventory::Inventory;
use super::random::Random;
use super::weapon::Hands;
use super::{Button, Command, Event, Game, Player, RoomState, Surroundings, collision};
use crate::level::Room;
use crate::rules::{Rules, Stage};

pub(super) struct TickContext<'a> {
    pub(super) rules: &'a Rules,
    pub(super) room: &'a Room,
    /// The stage's row in the tables, or `None` in a `.cub` scene.
    pub(super) stage: Option<&'a Stage>,
    pub(super) tick: u64,
    pub(super) room_state: &'a mut RoomState,
    pub(super) player: &'a mut Player,
    pub(super) vitals: &'a mut Fighter,
    pub(super) inventory: &'a mut Inventory,
    pub(super) hands: &'a mut Hands,
    pub(super) random: &'a mut Random,
    pub(super) flow_field: &'a mut FlowField,
    pub(super) events: &'a mut Vec<Event>,
    pub(super) crowd: Crowd,
    /// Every monster that has been attacking in this tick, which spares counting over them all.
    pub(super) attackers: BTreeSet<usize>,
    /// Whether the flow field has been brought up to date since the player, doors and walls moved.
    is_flow_field_current: bool,
}

impl<'a> TickContext<'a> {
    pub(super) fn of(game: &'a mut Game, events: &'a mut Vec<Event>) -> Self {
        let Game { level, rules, state, flow_field } = game;
        flow_field.move_to_room(state.room);
        Self {
            rules,
            room: &level.rooms[state.room],
            stage: level.number.map(|number| rules.stage(number)),
            tick: state.tick,
            room_state: &mut state.rooms[state.room],
            player: &mut state.player,
            vitals: &mut state.vitals,
            inventory: &mut state.inventory,
            hands: &mut state.hands,
            random: &mut state.random,
            flow_field,
            events,
            crowd: Crowd::default(),
            attackers: BTreeSet::new(),
            is_flow_field_current: false,
        }
    }

    /// Runs one tick. Returns the direction that the player tried to go: a unit vector, or zero.
    pub(super) fn tick(&mut self, mut command: Command) -> DVec2 {
        if self.vitals.is_stunned() {
            command.buttons = Default::default();
        }
        let heading = self.move_player(command);
        if command.buttons.holds(Button::Use) {
            self.interact();
        }
        self.move_doors();
        self.move_secret_walls();
        self.is_flow_field_current = false;
        self.take_pickups();
        self.handle_weapon(command);
        self.update_enemies();
        self.run_traps();
        self.move_shots();
        self.run_conditions();
        heading
    }

    pub(super) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { room: self.room, room_state: self.room_state }
    }

    /// Where a body ends up that tries to move, among walls, doors and props.
    pub(super) fn slide(&self, from: DVec2, movement: DVec2, radius: f64) -> DVec2 {
        collision::slide(from, movement, radius, &|cell| self.surroundings().obstacle(cell))
    }

    /// The flow field towards the player, brought up to date.
    pub(super) fn flow_field(&mut self) -> &FlowField {
        let surroundings = Surroundings { room: self.room, room_state: self.room_state };
        if !std::mem::replace(&mut self.is_flow_field_current, true) {
            self.flow_field.update(self.player.pose().cell(), surroundings);
        }
        self.flow_field
    }
}
