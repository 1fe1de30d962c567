//! Filling a stage's rooms: with what their files place, and otherwise with what their types imply.

use std::collections::VecDeque;

use glam::DVec2;

use super::door::DoorState;
use super::lift::LiftState;
use super::pickup::{Pickup, roll_reward};
use super::random::Random;
use super::wilds::Odds;
use super::{Enemy, RoomState, Setup, Trap};
use crate::level::{Build, Cell, Grid, Level, Room, RoomKind, STEP, SpawnKind, Tile};
use crate::rules::wilds::Slot;
use crate::rules::{Id, Monster, Region, Rules};

pub(super) fn stage(
    level: &Level,
    rules: &Rules,
    setup: Setup,
    odds: Option<&Odds>,
    random: &mut Random,
) -> Vec<RoomState> {
    let stage = rules.stage(level.number.unwrap_or(1));
    let depths = Vec::from_iter(depths(level));
    let lairs = odds.map(|_| lairs(level, random)).unwrap_or_default();
    let fill = |(index, (room, &depth)): (usize, (&Room, &u32))| {
        let leading = room.gates.iter().filter_map(|gate| Some((gate.passage?.room, gate.arrival)));
        let from_start = leading.min_by_key(|&(other, _)| depths[other]);
        let region = room.region.clone().map_or_else(|| stage.region_id.clone(), Id::new);
        let mut spawner = Spawner {
            rules,
            room,
            entrance: from_start.map_or(room.entry, |(_, arrival)| arrival).position(),
            region: &rules.regions[&region],
            level: stage.level.saturating_add(depth / rules.battle.rooms_a_level),
            odds,
            random: &mut *random,
            room_state: RoomState::default(),
        };
        spawner.place_things();
        spawner.place_enemies();
        lairs.iter().filter(|it| it.1 == index).for_each(|it| spawner.place_rarity(it.0));
        // Enemies are rolled even when they are off, so that the rewards come out the same.
        spawner.room_state.enemies.retain(|_| setup.has_enemies);
        spawner.room_state
    };
    level.rooms.iter().zip(&depths).enumerate().map(fill).collect()
}

/// The room that holds this visit's rare creature, and the one that holds its hidden one.
fn lairs(level: &Level, random: &mut Random) -> Vec<(Slot, usize)> {
    let rooms = (0..level.rooms.len()).filter(|&it| level.rooms[it].kind == RoomKind::Normal);
    let lair = |slot| Some((slot, random.take(&mut rooms.clone().collect())?));
    [Slot::Rare, Slot::Hidden].into_iter().filter_map(lair).collect()
}

/// For each room, how many gates lie between it and the start.
fn depths(level: &Level) -> impl Iterator<Item = u32> {
    let mut depths = vec![None; level.rooms.len()];
    let mut frontier = VecDeque::from([(level.start.room, 0)]);
    while let Some((room, depth)) = frontier.pop_front() {
        if depths[room].is_none() {
            depths[room] = Some(depth);
            let passages = level.rooms[room].gates.iter().filter_map(|gate| gate.passage);
            frontier.extend(passages.map(|passage| (passage.room, depth + 1)));
        }
    }
    depths.into_iter().map(Option::unwrap_or_default)
}

fn centre_of(cell: Cell) -> DVec2 {
    cell.as_dvec2() + 0.5
}

struct Spawner<'a> {
    rules: &'a Rules,
    room: &'a Room,
    /// Where a player who comes the shortest way steps in.
    entrance: DVec2,
    region: &'a Region,
    level: u32,
    /// In the Wilds, these stand in for the weights of the region's encounter.
    odds: Option<&'a Odds>,
    random: &'a mut Random,
    room_state: RoomState,
}

impl<'a> Spawner<'a> {
    fn place_things(&mut self) {
        let doors = self.room.doors.iter();
        self.room_state.doors =
            doors.map(|door| DoorState::new(door.lock.is_some(), &self.rules.movement)).collect();
        self.room_state.lifts = self.room.lifts.iter().map(LiftState::new).collect();
        for spawn in &self.room.spawns {
            match (spawn.what.kind, spawn.what.id.clone().map(Id::new)) {
                (SpawnKind::Trap, Some(item)) => {
                    self.room_state.traps.push(Trap::new(item, spawn.cell))
                }
                (SpawnKind::Key | SpawnKind::Item, Some(item)) => {
                    self.room_state.pickups.push(Pickup::new(item, centre_of(spawn.cell)))
                }
                _ => {}
            }
        }
        if self.room.kind == RoomKind::Item
            && self.room_state.pickups.is_empty()
            && let Some(middle) = self.middle()
        {
            let reward =
                roll_reward(&self.rules.rewards[&self.region.reward_group_id], self.random);
            self.room_state
                .pickups
                .extend(reward.into_iter().map(|item| Pickup::new(item, centre_of(middle))));
        }
    }

    fn place_enemies(&mut self) {
        let (room, region) = (self.room, self.region);
        let mut boss = (room.kind == RoomKind::Boss).then_some(&region.boss_id);
        for spawn in room.spawns.iter().filter(|spawn| spawn.what.kind == SpawnKind::Monster) {
            // In a boss's room, the first monster that is left to chance is the boss.
            let named = spawn.what.id.clone().map(Id::new).or_else(|| boss.take().cloned());
            if let Some(kind) = named.or_else(|| self.roll_monster()) {
                self.add_enemy(&kind, spawn.cell, spawn.what.build);
            }
        }
        match room.kind {
            _ if !self.room_state.enemies.is_empty() => {}
            RoomKind::Normal => self.place_encounter(),
            RoomKind::Boss => {
                if let Some(cell) = self.middle() {
                    self.add_enemy(&region.boss_id, cell, None);
                }
            }
            _ => {}
        }
        if room.kind == RoomKind::Boss
            && self.room_state.enemies.iter().all(|enemy| !enemy.is_guardian)
        {
            self.room_state.enemies.iter_mut().for_each(|enemy| enemy.is_guardian = true);
        }
        // A guardian that the player might not get at would shut them in for good.
        if let Some(gate) = room.gates.first()
            && self.room_state.enemies.iter().any(|enemy| enemy.is_guardian)
        {
            let reached = self.walkable_from([gate.arrival.cell()]);
            let is_one_space = room.gates.iter().all(|gate| reached.get(gate.arrival.cell()));
            for enemy in &mut self.room_state.enemies {
                enemy.is_guardian &= is_one_space && reached.get(enemy.position.floor().as_ivec2());
            }
        }
    }

    /// The free cells that are not near a way in.
    fn far_cells(&self, distance: f64) -> Vec<Cell> {
        let mut cells = self.free_cells();
        // A small room has no cell at the safe distance, so its farthest part will do.
        const FAR_SHARE: f64 = 0.7;
        let clearance = self.distance_from_entries(distance / FAR_SHARE);
        let farthest = cells.iter().map(&clearance).fold(0.0, f64::max);
        let safe = distance.min(farthest * FAR_SHARE);
        cells.retain(|cell| clearance(cell) >= safe.max(1.0));
        cells
    }

    /// It is to be searched for, so it starts too far off to notice the player.
    fn place_rarity(&mut self, slot: Slot) {
        let mut cells = self.far_cells(self.rules.battle.sight_range);
        cells.retain(|&cell| {
            self.room_state.enemies.iter().all(|it| it.position != centre_of(cell))
        });
        let kind = self.odds.and_then(|it| it.roll(&self.region.region_id, slot, self.random));
        if let Some((cell, kind)) = self.random.take(&mut cells).zip(kind) {
            self.add_enemy(&kind, cell, None).wildness.slot = slot;
        }
    }

    fn place_encounter(&mut self) {
        let (mut cells, encounter) =
            (self.far_cells(self.rules.battle.safe_distance), &self.region.encounter);
        let count = u64::from(encounter.fewest)
            + self.random.below(u64::from(encounter.most - encounter.fewest) + 1);
        for _ in 0..count {
            if let Some((cell, kind)) = self.random.take(&mut cells).zip(self.roll_monster()) {
                self.add_enemy(&kind, cell, None);
            }
        }
    }

    fn roll_monster(&mut self) -> Option<Id<Monster>> {
        if let Some(odds) = self.odds {
            return odds.roll(&self.region.region_id, Slot::Common, self.random);
        }
        let entries = self.region.encounter.entries.iter();
        let kind = self.random.weighted(entries.map(|entry| (&entry.monster_id, entry.weight)))?;
        let awakening = self.rules.monsters[kind].awakening.as_ref();
        let elite =
            awakening.filter(|row| self.level >= row.from_level && self.random.chance(row.chance));
        Some(elite.map_or(kind, |row| &row.to_monster_id).clone())
    }

    fn add_enemy(&mut self, kind: &Id<Monster>, cell: Cell, build: Option<Build>) -> &mut Enemy {
        let position = centre_of(cell);
        let facing = (self.room.centre() - position).try_normalize();
        let facing = facing.or_else(|| (self.entrance - position).try_normalize());
        let enemy = Enemy::new(self.rules, kind, self.level, position, facing.unwrap_or(DVec2::Y));
        let index = self.room_state.enemies.len();
        self.room_state.enemies.push(enemy.stand_in(self.room, &self.rules.monsters[kind], build));
        &mut self.room_state.enemies[index]
    }

    fn entry_points(&self) -> impl Iterator<Item = DVec2> + use<'a> {
        let arrivals = self.room.gates.iter().map(|gate| gate.arrival.position());
        arrivals.chain(self.room.gates.is_empty().then_some(self.room.entry.position()))
    }

    /// Measures a cell's distance from the nearest way in. Beyond `limit` it may give too much, so
    /// that the work does not grow with the doors times the cells.
    fn distance_from_entries(&self, limit: f64) -> impl Fn(&Cell) -> f64 + use<> {
        let (entries, size) = (Vec::from_iter(self.entry_points()), self.room.tiles.size());
        // Entries count from 1 here, so that 0 can mean that none is near.
        let distance = |entries: &[DVec2], number: u32, cell: Cell| {
            let entry = number.checked_sub(1).map(|index| entries[index as usize]);
            entry.map_or(f64::INFINITY, |entry| entry.distance(centre_of(cell)))
        };
        let mut nearest = Grid::<u32>::new(size);
        for (number, &entry) in (1..).zip(&entries) {
            let low = (entry - limit - 2.0).as_ivec2().max(Cell::ZERO);
            let high = (entry + limit + 2.0).as_ivec2().min(size - 1);
            for cell in
                (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Cell::new(x, y)))
            {
                if distance(&entries, number, cell) < distance(&entries, nearest.get(cell), cell) {
                    nearest.set(cell, number);
                }
            }
        }
        move |&cell| distance(&entries, nearest.get(cell), cell)
    }

    /// The cells that can be reached from `seeds` and left again, without a key, a switch or a
    /// secret wall.
    fn walkable_from(&self, seeds: impl IntoIterator<Item = Cell>) -> Grid<bool> {
        let (room, climb) = (self.room, STEP + self.rules.movement.jump_height);
        let is_open = |tile: Tile| match tile {
            Tile::Door(index) => {
                let door = &room.doors[usize::from(index)];
                door.lock.is_none() && door.tag.is_none()
            }
            _ => tile == Tile::Floor,
        };
        room.tiles.flood_by(seeds, |from, to| {
            is_open(room.tiles.get(to)) && (room.is_flat() || room.joins([from, to], climb))
        })
    }

    /// The bare, firm and harmless floor that the player can walk to.
    fn free_cells(&self) -> Vec<Cell> {
        let room = self.room;
        let mut reached =
            self.walkable_from(self.entry_points().map(|entry| entry.floor().as_ivec2()));
        room.spawns.iter().for_each(|spawn| reached.set(spawn.cell, false));
        room.tiles
            .cells()
            .filter(|&cell| reached.get(cell) && room.tiles.get(cell) == Tile::Floor)
            .filter(|&cell| {
                room.terrain.floor_at(cell).is_none_or(|it| it.hurts == 0 && it.lift.is_none())
            })
            .collect()
    }

    fn middle(&self) -> Option<Cell> {
        let distance = |cell: &Cell| centre_of(*cell).distance_squared(self.room.centre());
        self.free_cells().into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
