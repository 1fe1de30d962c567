//! Finding the way through a whole stage, by gates, stairs, lifts and tides, and walking it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::super::explore::is_of_use;
use super::super::route::{cell_of, has_trap};
use super::super::turn_towards;
use crate::game::{Angle, Button, Command, Game, Surroundings, Usable};
use crate::level::{Cell, Direction, Grid, RoomKind, STANDING_HEADROOM, STEP, Tile, cells_along};
use crate::rules::Id;

/// A room, and a cell of it.
pub(super) type Spot = (usize, Cell);

/// What a drop, a wait for a lift or a tide, a trap and a floor that hurts each cost, in steps.
const DROP_COST: u32 = 6;
const WAIT_COST: u32 = 8;
const TRAP_COST: u32 = 12;
const HURT_COST: u32 = 200;
/// How many cells ahead it looks for a straight line.
const LOOKAHEAD: usize = 6;

fn around(game: &Game, room: usize) -> Surroundings<'_> {
    Surroundings { room: &game.level.rooms[room], room_state: &game.state.rooms[room] }
}

/// The lowest and highest that a cell's floor can be had at, and its ceiling.
fn heights(game: &Game, (room, cell): Spot) -> ([f64; 2], f64) {
    let around = around(game, room);
    let clearance = around.clearance(cell);
    let lift = around.room.lift_at(cell).map(|it| &around.room.lifts[it]);
    let floors = match lift.map(|lift| (lift, lift.tag())) {
        Some((lift, _)) if lift.is_free() => lift.range(),
        Some((lift, Some(tag))) => {
            [lift.ends[usize::from(game.state.switches.is_on(tag))].into(); 2]
        }
        _ => [clearance.floor; 2],
    };
    (floors, clearance.ceiling)
}

pub(super) fn hurts(game: &Game, (room, cell): Spot) -> bool {
    game.level.rooms[room].terrain.floor_at(cell).is_some_and(|floor| floor.hurts > 0)
}

/// The cost of a step to a neighbour, if it needs no jump.
fn step_cost(game: &Game, (room, from): Spot, to: Cell) -> Option<u32> {
    let around = around(game, room);
    let is_free = match around.room.tiles.get(to) {
        Tile::Door(index) => {
            let door = &around.room.doors[usize::from(index)];
            let opens = |lock| game.state.inventory.opens(&game.rules.locks[&Id::new(lock)]);
            door.lock.clone().is_none_or(opens)
                && door.tag.is_none_or(|it| game.state.switches.is_on(it))
        }
        Tile::Gate(_) | Tile::Exit => true,
        Tile::Switch(_) => return Some(1),
        _ => around.is_open(to),
    };
    let ((here, over_here), (there, over_there)) =
        (heights(game, (room, from)), heights(game, (room, to)));
    let has_room = over_here.min(over_there) - here[0].max(there[0]) >= STANDING_HEADROOM;
    let is_trapped = around.room_state.traps.iter().any(|trap| trap.cell == to);
    let extras = [
        (here[0] - there[1] > STEP, DROP_COST),
        (there[0] - here[0] > STEP, WAIT_COST),
        (is_trapped, TRAP_COST),
        (hurts(game, (room, to)), HURT_COST),
    ];
    let cost = 1 + extras.into_iter().filter(|it| it.0).map(|it| it.1).sum::<u32>();
    (is_free && has_room && there[0] - here[1] <= STEP).then_some(cost)
}

/// The cheapest way from the player to a spot that `is_goal`, with the goal first. It goes into the
/// rooms that `may_enter`.
pub(super) fn find_way(
    game: &Game,
    is_goal: impl Fn(Spot) -> bool,
    may_enter: impl Fn(usize) -> bool,
) -> Option<Vec<Spot>> {
    let rooms = &game.level.rooms;
    let mut came_from =
        Vec::from_iter(rooms.iter().map(|it| Grid::<Option<Spot>>::new(it.tiles.size())));
    let start = (game.state.room, game.state.player.pose().cell());
    let key = |(room, cell): Spot| (room, cell.to_array());
    let mut frontier = BinaryHeap::from([Reverse((0, key(start), key(start)))]);
    while let Some(Reverse((cost, (room, cell), before))) = frontier.pop() {
        let spot @ (_, cell) = (room, Cell::from(cell));
        if came_from[room].get(cell).is_some() {
            continue;
        }
        came_from[room].set(cell, Some((before.0, before.1.into())));
        if is_goal(spot) {
            let back = |&it: &Spot| came_from[it.0].get(it.1).filter(|_| it != start);
            return Some(std::iter::successors(Some(spot), back).collect());
        }
        match rooms[room].tiles.get(cell) {
            Tile::Gate(gate) => {
                let passage = rooms[room].gates[usize::from(gate)].passage.unwrap();
                let arrival =
                    (passage.room, rooms[passage.room].gates[passage.gate].arrival.cell());
                frontier.extend(may_enter(passage.room).then_some(Reverse((
                    cost + 1,
                    key(arrival),
                    key(spot),
                ))));
            }
            Tile::Switch(_) | Tile::Exit => {}
            _ => {
                let sides = Direction::ALL.map(|side| cell + side.step());
                for next in sides.into_iter().filter(|&it| came_from[room].get(it).is_none()) {
                    let step = step_cost(game, spot, next);
                    frontier
                        .extend(step.map(|it| Reverse((cost + it, key((room, next)), key(spot)))));
                }
            }
        }
    }
    None
}

/// The way to whatever is nearest of all that is left to do, with the guardian after the rest, and
/// the exit last. Once it has the guardian behind it, it goes back for nothing.
fn plan(game: &Game) -> Vec<Spot> {
    let (rooms, state) = (&game.level.rooms, &game.state);
    let chores =
        Vec::from_iter(rooms.iter().zip(&state.rooms).enumerate().map(|(index, (room, it))| {
            let items = it.pickups.iter().filter(|pickup| {
                let is_here = index == state.room || !it.is_visited;
                let item = &game.rules.items[&pickup.item];
                (is_here || item.kind == crate::rules::ItemKind::Key) && is_of_use(game, item)
            });
            let places =
                items.map(|it| it.position).chain(it.living().map(|(_, foe)| foe.position));
            let levers = room.switches.iter().filter(|it| !state.switches.is_on(it.tag));
            let mut cells = Vec::from_iter(places.map(cell_of).chain(levers.map(|it| it.cell)));
            cells.retain(|&cell| !hurts(game, (index, cell)));
            cells
        }));
    let is_chore = |(room, cell): Spot| chores[room].contains(&cell);
    let is_arena = |room: usize| rooms[room].kind == RoomKind::Boss;
    let is_in_arena = is_arena(state.room);
    find_way(game, is_chore, |_| false)
        .or_else(|| find_way(game, is_chore, |room| !is_in_arena && !is_arena(room)))
        .or_else(|| find_way(game, is_chore, |_| !is_in_arena))
        .or_else(|| find_way(game, |(room, cell)| rooms[room].exits.contains(&cell), |_| true))
        .unwrap_or_else(|| {
            panic!("there is no way on from {:?} in room {}", state.player.pose(), state.room)
        })
}

/// Whether the player's whole width can walk straight to a point now, with no harm and no drop.
pub(super) fn is_straight(game: &Game, to: DVec2) -> bool {
    let (from, around) = (game.state.player.position, game.surroundings());
    let aside = (to - from).normalize_or_zero().perp() * (game.rules.movement.radius - 0.01);
    [aside, -aside].iter().all(|&offset| {
        let cells = cells_along(from + offset, to - from).take_while(|&(_, share)| share <= 1.0);
        let mut floor = game.state.player.footing.ground;
        cells.map(|it| it.0).filter(|&cell| cell != cell_of(from)).all(|cell| {
            let clearance = around.clearance(cell);
            let rise = clearance.floor - std::mem::replace(&mut floor, clearance.floor);
            let is_harmless = !has_trap(game, cell) && !hurts(game, (game.state.room, cell));
            around.is_open(cell)
                && is_harmless
                && rise.abs() <= STEP
                && clearance.fits(STANDING_HEADROOM)
        })
    })
}

/// The point to make for on a way, whose last spot is the player's.
pub(super) fn waypoint(game: &Game, way: &[Spot]) -> DVec2 {
    let here = way.iter().rev().skip(1).take(LOOKAHEAD).take_while(|it| it.0 == game.state.room);
    let points = Vec::from_iter(here.map(|it| it.1.as_dvec2() + 0.5));
    let straight = points.iter().rev().find(|&&point| is_straight(game, point));
    *straight.or(points.first()).unwrap_or(&(way[0].1.as_dvec2() + 0.5))
}

/// Pushes on along the way. That also calls a lift, and waits for it or for the tide.
#[derive(Default)]
pub(super) struct Traveller {
    way: Vec<Spot>,
    /// The tick at which it will think again.
    stale_at: u64,
}

impl Traveller {
    pub(super) fn decide(&mut self, game: &Game) -> Command {
        let (player, around) = (&game.state.player, game.surroundings());
        let is_near = |it: &Spot| it.0 == game.state.room && it.1 == player.pose().cell();
        match self
            .way
            .iter()
            .position(is_near)
            .filter(|&at| at > 0 && game.state.tick < self.stale_at)
        {
            Some(at) => self.way.truncate(at + 1),
            None => (self.way, self.stale_at) = (plan(game), game.state.tick + 60),
        }
        let mut pickups = game.room_state().pickups.iter().map(|it| it.position);
        let underfoot = pickups.rfind(|&it| self.way.len() == 1 && cell_of(it) == self.way[0].1);
        let direction = underfoot.unwrap_or_else(|| waypoint(game, &self.way)) - player.position;
        let (mut command, left_to_turn) = turn_towards(game, direction);
        command.look = Angle::from_degrees((-player.pose().pitch * 0.5).round() / 4.0);
        if left_to_turn > 10.0 {
            return command;
        }
        command.buttons.press(Button::Forward);
        let next = self.way[self.way.len().saturating_sub(2)].1;
        let is_too_high =
            heights(game, (game.state.room, next)).0[0] > player.footing.ground + STEP;
        let is_to_use = match game.usable() {
            Some((Usable::Door, _)) => true,
            Some((Usable::Switch, cell)) => cell == self.way[0].1,
            Some((Usable::Lift, _)) => is_too_high,
            _ => false,
        };
        let is_thrown =
            |index: u16| game.state.switches.is_on(around.room.switches[usize::from(index)].tag);
        if matches!(around.room.tiles.get(self.way[0].1), Tile::Switch(index) if self.way[0].0 == game.state.room && is_thrown(index))
        {
            self.way.clear();
            return Command::default();
        }
        // It runs only with a clear stretch ahead, and braces itself in a gust.
        let is_gusting = game.gust().is_some_and(|it| it.strength > 0.9);
        let buttons = [
            (Button::Use, is_to_use),
            (Button::Crouch, is_gusting),
            (Button::Run, direction.length() > 4.0),
            (
                Button::Jump,
                has_trap(game, cell_of(player.position + direction.normalize_or_zero() * 0.9))
                    || hurts(game, (game.state.room, player.pose().cell())),
            ),
        ];
        buttons.into_iter().filter(|it| it.1).for_each(|it| command.buttons.press(it.0));
        command
    }
}
