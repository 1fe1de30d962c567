//! Between fights: gather what is of use, clear the room, and go on to the next.

use std::collections::VecDeque;

use glam::DVec2;

use super::route::{Costs, cell_of, has_trap};
use super::turn_towards;
use crate::game::{Button, Command, Game};
use crate::level::{Cell, RoomKind, Tile};
use crate::rules::{Item, ItemKind, Outcome, scaled};

pub(super) fn decide(game: &Game) -> Command {
    let position = game.state.player.position;
    let costs = Costs::from(game, position);
    let nearest = |places: Vec<DVec2>| {
        let reachable = places.into_iter().filter_map(|place| Some((costs.to(place)?, place)));
        reachable.min_by_key(|&(cost, _)| cost).map(|(_, place)| place)
    };
    let goal = nearest(useful_pickups(game, |_| true))
        .or_else(|| nearest(game.room_state().living().map(|(_, enemy)| enemy.position).collect()))
        .or_else(|| {
            nearest(next_goal_cells(game).iter().map(|cell| cell.as_dvec2() + 0.5).collect())
        });
    let direction = costs.waypoint(game, goal.expect("there is a way on")) - position;

    let (mut command, left_to_turn) = turn_towards(game, direction);
    let ahead = |distance: f64| cell_of(position + direction.normalize_or_zero() * distance);
    if left_to_turn < 10.0 {
        command.buttons.press(Button::Forward);
        command.buttons.press(Button::Run);
        if has_trap(game, ahead(0.9)) {
            command.buttons.press(Button::Jump);
        }
    }
    if matches!(game.surroundings().room.tiles.get(ahead(1.0)), Tile::Door(_)) {
        command.buttons.press(Button::Use);
    }
    command
}

pub(super) fn is_of_use(game: &Game, item: &Item) -> bool {
    let (inventory, vitals, rules) = (&game.state.inventory, &game.state.vitals, &game.rules);
    match &item.kind {
        ItemKind::Supply { currency_id, .. } => {
            inventory.amount(currency_id) < rules.currencies[currency_id].capacity
        }
        ItemKind::Potion => item.effects.iter().any(|effect| match effect.outcome {
            Outcome::Heal { power } => {
                vitals.health + scaled(vitals.stats.hp, power) / 3 <= vitals.stats.hp
            }
            _ => true,
        }),
        ItemKind::Armament { weapon_id, .. } => !inventory.weapons.contains_key(weapon_id),
        ItemKind::Rune => inventory
            .next_upgrade(rules)
            .is_some_and(|upgrade| upgrade.cost <= inventory.amount(&rules.battle.gold)),
        ItemKind::Key => true,
        ItemKind::Keepsake | ItemKind::Attachment { .. } => game
            .holdings()
            .is_some_and(|it| it.kept(&item.item_id) < it.wilds.keepsakes[&item.item_id].stack_max),
        ItemKind::Trap { .. } => false,
    }
}

pub(super) fn useful_pickups(game: &Game, is_wanted: fn(&Item) -> bool) -> Vec<DVec2> {
    let pickups =
        game.room_state().pickups.iter().filter(|pickup| !has_trap(game, cell_of(pickup.position)));
    let items = pickups.map(|pickup| (&game.rules.items[&pickup.item], pickup.position));
    items
        .filter(|(item, _)| is_wanted(item) && is_of_use(game, item))
        .map(|(_, position)| position)
        .collect()
}

/// The cells of the gate towards the nearest new room, with the boss's last, or else the exit's.
fn next_goal_cells(game: &Game) -> Vec<Cell> {
    let rooms = &game.level.rooms;
    let gate_towards = |is_wanted: &dyn Fn(usize) -> bool| {
        let mut is_seen = vec![false; rooms.len()];
        let mut frontier = VecDeque::from([(game.state.room, None)]);
        while let Some((room, first_gate)) = frontier.pop_front() {
            if first_gate.is_some() && is_wanted(room) {
                return first_gate;
            }
            if game.state.rooms[room].is_visited && !std::mem::replace(&mut is_seen[room], true) {
                let gates = rooms[room].gates.iter();
                frontier.extend(
                    gates.map(|gate| (gate.passage.unwrap().room, first_gate.or(Some(gate)))),
                );
            }
        }
        None
    };
    let is_new = |room: usize| !game.state.rooms[room].is_visited;
    let gate = gate_towards(&|room| is_new(room) && rooms[room].kind != RoomKind::Boss)
        .or_else(|| gate_towards(&is_new));
    let exits = &rooms[game.state.room].exits;
    let gate =
        gate.or_else(|| gate_towards(&|room| exits.is_empty() && !rooms[room].exits.is_empty()));
    gate.map_or(exits, |gate| &gate.cells).clone()
}
