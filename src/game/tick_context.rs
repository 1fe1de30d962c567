//! All that one tick may read and change. Each mechanic adds its methods in its own file.

use std::cell;
use std::collections::BTreeSet;

use glam::DVec2;

use super::companion::Party;
use super::enemy::Crowd;
use super::fighter::Fighter;
use super::flow_field::{FlowField, FlowFields};
use super::gait::Gait;
use super::inventory::Inventory;
use super::random::Random;
use super::switch::Switches;
use super::weapon::Hands;
use super::wilds::{CAMP, Profile};
use super::{Button, Command, Event, Game, Player, RoomState, Setup, Side, Surroundings};
use crate::level::{Cell, Room};
use crate::rules::{Monster, Rules, Stage};

pub(super) struct TickContext<'a> {
    pub(super) rules: &'a Rules,
    pub(super) room: &'a Room,
    /// The stage's row in the tables, or `None` in a `.cub` scene.
    pub(super) stage: Option<&'a Stage>,
    pub(super) setup: Setup,
    pub(super) tick: u64,
    /// The ticks since the stage began, which time its tides and its winds.
    pub(super) stage_tick: u64,
    pub(super) room_state: &'a mut RoomState,
    pub(super) player: &'a mut Player,
    pub(super) vitals: &'a mut Fighter,
    pub(super) inventory: &'a mut Inventory,
    pub(super) hands: &'a mut Hands,
    pub(super) random: &'a mut Random,
    pub(super) switches: &'a mut Switches,
    pub(super) monster_count: &'a mut u32,
    pub(super) profile: &'a mut Option<Profile>,
    pub(super) party: &'a mut Party,
    pub(super) is_in_camp: bool,
    flow_fields: &'a mut FlowFields,
    room_index: usize,
    pub(super) events: &'a mut Vec<Event>,
    pub(super) crowd: Crowd,
    /// Every monster that has been attacking in this tick, which spares counting over them all.
    pub(super) attackers: BTreeSet<usize>,
    /// The monsters on the player's side.
    pub(super) friends: Vec<usize>,
    /// The latest monster to have its row looked up, since each has that done many times in turn.
    pub(super) last_monster: cell::Cell<Option<(usize, &'a Monster)>>,
    /// The greatest [bulk](crate::level::Build::bulk) of any monster here, once that is known.
    greatest_bulk: Option<f64>,
    /// Whether the flow fields have been brought up to date since the doors and walls moved.
    is_flow_field_current: bool,
}

impl<'a> TickContext<'a> {
    pub(super) fn of(game: &'a mut Game, events: &'a mut Vec<Event>) -> Self {
        let Game { level, rules, state, flow_fields } = game;
        let enemies = state.rooms[state.room].enemies.iter().enumerate();
        let friends = enemies.filter(|it| it.1.side == Side::Friendly).map(|it| it.0).collect();
        Self {
            rules,
            room: &level.rooms[state.room],
            stage: level.number.map(|number| rules.stage(number)),
            setup: state.setup,
            tick: state.tick,
            stage_tick: state.tick.saturating_sub(state.stage_began),
            room_state: &mut state.rooms[state.room],
            player: &mut state.player,
            vitals: &mut state.vitals,
            inventory: &mut state.inventory,
            hands: &mut state.hands,
            random: &mut state.random,
            switches: &mut state.switches,
            monster_count: &mut state.monster_count,
            profile: &mut state.profile,
            party: &mut state.party,
            is_in_camp: level.number == Some(CAMP),
            flow_fields,
            room_index: state.room,
            events,
            crowd: Crowd::default(),
            attackers: BTreeSet::new(),
            friends,
            last_monster: cell::Cell::default(),
            greatest_bulk: None,
            is_flow_field_current: false,
        }
    }

    /// Runs one tick. Returns the direction that the player tried to go: a unit vector, or zero.
    pub(super) fn tick(&mut self, mut command: Command) -> DVec2 {
        if self.vitals.is_stunned() {
            command.buttons = Default::default();
        }
        self.player.footing.begin_tick();
        self.room_state.enemies.iter_mut().for_each(|enemy| enemy.footing.begin_tick());
        let before = self.player.position;
        let heading = self.move_player(command);
        self.blow();
        self.board_lifts(self.player.cells_pushed(heading, &self.rules.movement));
        self.interact(command.buttons.holds(Button::Use));
        self.move_doors();
        self.move_lifts();
        self.move_secret_walls();
        self.is_flow_field_current = false;
        self.take_pickups();
        self.handle_weapon(command);
        self.handle_snare(command.buttons.holds(Button::Snare));
        self.look_for_creatures();
        self.run_party(command.buttons.holds(Button::Send), self.player.position - before);
        self.update_enemies();
        self.run_traps();
        self.run_floors();
        self.move_shots();
        self.run_marks();
        self.run_conditions();
        heading
    }

    pub(super) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { room: self.room, room_state: self.room_state }
    }

    pub(super) fn greatest_bulk(&mut self) -> f64 {
        let bulks = self.room_state.enemies.iter().filter_map(|enemy| enemy.unusual_build);
        *self.greatest_bulk.get_or_insert_with(|| bulks.map(|it| it.bulk()).fold(0.0, f64::max))
    }

    /// The flow field towards a cell, brought up to date.
    pub(super) fn flow_field(&mut self, gait: Gait, goal: Cell) -> &FlowField {
        let around = Surroundings { room: self.room, room_state: self.room_state };
        if !std::mem::replace(&mut self.is_flow_field_current, true) {
            self.flow_fields.refresh(self.room_index, around);
        }
        self.flow_fields.get(gait.within(self.room), goal, around)
    }
}
