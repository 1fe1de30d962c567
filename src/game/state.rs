//! Everything in a game that changes. Saves hold it as it is, so a new field needs a default.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::companion::Party;
use super::fighter::Fighter;
use super::inventory::Inventory;
use super::random::Random;
use super::switch::Switches;
use super::weapon::Hands;
use super::wilds::{Holdings, Profile};
use super::{Activity, ActorId, Player, RoomState, Side, Status, populate};
use crate::level::{Level, Room, Start, Tile};
use crate::rules::{ItemKind, Rules};

/// What a game is begun with, besides its level and tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) seed: u64,
    pub(crate) has_enemies: bool,
    /// Whether a secret wall buries what it stops on, as it did in the first release's recordings.
    #[serde(default)]
    pub(crate) buries_items: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self { seed: 0, has_enemies: true, buries_items: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameState {
    pub(crate) setup: Setup,
    pub(crate) tick: u64,
    /// The tick on which this stage began.
    pub(crate) stage_began: u64,
    pub(crate) status: Status,
    pub(crate) room: usize,
    pub(crate) player: Player,
    pub(crate) vitals: Fighter,
    #[serde(rename = "kit")]
    pub(crate) inventory: Inventory,
    pub(crate) hands: Hands,
    pub(crate) rooms: Vec<RoomState>,
    #[serde(default)]
    pub(crate) switches: Switches,
    /// How many monsters the stage has had, and so the next one's id.
    #[serde(default)]
    pub(super) monster_count: u32,
    /// The inventory as it was when the stage began.
    #[serde(rename = "first_kit")]
    pub(super) starting_inventory: Inventory,
    pub(super) random: Random,
    /// The direction of the gate that the player came in by, for as long as they keep pushing that
    /// way. Gates do not work meanwhile, so a held key cannot bounce them straight back.
    pub(super) just_left: Option<DVec2>,
    /// A hash of the layout of the stage that `rooms` describes.
    floor_plan: u64,
    /// What lasts, in the Wilds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) profile: Option<Profile>,
    /// The x, y and yaw at which the player came into this room, in the Wilds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) entrance: Option<[f64; 3]>,
    #[serde(default, skip_serializing_if = "Party::is_blank")]
    pub(super) party: Party,
}

impl GameState {
    pub(super) fn new(
        level: &Level,
        rules: &Rules,
        start: Start,
        setup: Setup,
        inventory: Inventory,
        mut profile: Option<Profile>,
    ) -> Self {
        let visit = profile.as_mut().map_or(0, Profile::begin_visit);
        let mut random = Random::new(setup.seed.wrapping_add(visit), level.number.unwrap_or(1));
        let odds = rules.wilds.as_ref().zip(profile.as_ref()).map(|(wilds, profile)| {
            Holdings { rules, wilds, profile, inventory: &inventory, is_in_camp: false }.odds()
        });
        let mut rooms = populate::stage(level, rules, setup, odds.as_ref(), &mut random);
        rooms[start.room].is_visited = true;
        let floor = level.rooms[start.room].floor_height(start.pose.cell()).into();
        let mut state = Self {
            setup,
            tick: 0,
            stage_began: 0,
            status: Status::Playing,
            room: start.room,
            player: Player::new(start.pose, floor),
            vitals: Fighter::new(rules.battle.player()),
            inventory: inventory.clone(),
            hands: Hands::default(),
            rooms,
            switches: Switches::default(),
            monster_count: 0,
            starting_inventory: inventory,
            random,
            just_left: None,
            floor_plan: floor_plan(level),
            entrance: profile.as_ref().map(|_| [start.pose.x, start.pose.y, start.pose.yaw]),
            profile,
            party: Party::default(),
        };
        state.give_ids();
        state
    }

    /// Numbers the monsters of a new stage, or of a save from before they had ids. Such a save's
    /// shots name their users by index, so the current room is numbered first.
    pub(super) fn give_ids(&mut self) {
        if self.monster_count > 0 {
            return;
        }
        let (before, from_here) = self.rooms.split_at_mut(self.room);
        for room_state in from_here.iter_mut().chain(before) {
            for enemy in &mut room_state.enemies {
                enemy.id = ActorId::Monster(self.monster_count);
                self.monster_count += 1;
            }
            for shot in room_state.shots.iter_mut().filter(|shot| shot.attack.is_players()) {
                shot.attack.side = Side::Friendly;
            }
        }
    }

    pub(super) fn enter(&mut self, room: usize) {
        self.rooms[self.room].shots.clear();
        self.rooms[self.room].marks.clear();
        self.room = room;
        self.rooms[room].is_visited = true;
    }

    /// Whether the stage still has the same layout, and the tables every row that this state names.
    pub(crate) fn fits(&self, level: &Level, rules: &Rules) -> bool {
        let room_fits = |room_state: &RoomState| {
            let skill_fits =
                |activity: &Activity| activity.skill().is_none_or(|id| rules.skills.has(id));
            let is_trap = |kind: &ItemKind| matches!(kind, ItemKind::Trap { .. });
            room_state
                .enemies
                .iter()
                .all(|enemy| rules.monsters.has(&enemy.kind) && skill_fits(&enemy.activity))
                && room_state.pickups.iter().all(|pickup| rules.items.has(&pickup.item))
                && room_state
                    .traps
                    .iter()
                    .all(|trap| rules.items.get(&trap.item).is_some_and(|item| is_trap(&item.kind)))
                && room_state.shots.iter().all(|shot| rules.skills.has(&shot.attack.skill))
                && room_state.marks.iter().all(|mark| rules.skills.has(&mark.attack.skill))
        };
        self.floor_plan == floor_plan(level)
            && self.inventory == self.inventory.without_unknown_ids(rules)
            && self.rooms.iter().all(room_fits)
    }
}

/// A hash that changes with any room's shape, heights, doors or secret walls, but not with its
/// look.
fn floor_plan(level: &Level) -> u64 {
    let class = |tile: &Tile| match tile {
        Tile::Floor => b'.',
        Tile::Door(_) => b'D',
        Tile::Secret(_) => b'?',
        _ => b'W',
    };
    fingerprint(level.rooms.iter().flat_map(|room| {
        let tiles = room.tiles.values().iter().map(class);
        room.tiles.size().x.to_le_bytes().into_iter().chain(tiles).chain(relief(room))
    }))
}

/// A room's heights and lifts as bytes. A flat room has none, and so keeps its released hash.
fn relief(room: &Room) -> impl Iterator<Item = u8> {
    let cells = room.tiles.cells().take_while(|_| !room.is_flat());
    let clearances = cells.map(|cell| room.clearance(cell)).map(|it| [it.floor, it.ceiling]);
    let lifts = room.lifts.iter().flat_map(|it| [it.range(), it.cells[0].as_dvec2().into()]);
    clearances.chain(lifts).flatten().flat_map(|height| ((height * 16.0) as i16).to_le_bytes())
}

/// An FNV-1a hash. Saves hold its results, and the standard library's hashes may change between
/// releases.
pub(crate) fn fingerprint(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
