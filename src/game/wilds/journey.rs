//! Coming and going: the camp, a region's exit, and rising after death.

use super::missions::Deed;
use super::{Holdings, Ledger, Need, Record, Refusal, Visit};
use crate::game::fighter::Fighter;
use crate::game::pickup::Pickup;
use crate::game::{Activity, Event, Game, Status};
use crate::level::{Pose, SpawnKind, Station};
use crate::rules::{Id, Item, ItemKind};

/// The camp's number as a stage.
pub(crate) const CAMP: u32 = 0;

impl Holdings<'_> {
    pub(super) fn quote_travel(self, number: u32) -> Result<Vec<Need>, Refusal> {
        let stage = number.checked_sub(1).and_then(|index| self.rules.stages.get(index as usize));
        let stage = stage
            .ok_or_else(|| Refusal::unknown("row of Stage with the number", &number.to_string()))?;
        Ok(self.requirements(self.wilds.regions[&stage.region_id].requirement_group_id.as_ref()))
    }
}

impl Ledger<'_> {
    fn clear_stage(&mut self, number: u32, visit: Visit) {
        let Some(rewards) = self.wilds.stage_rewards.get(&number) else { return };
        let record = Record::after(self.profile.records.get(&number).copied(), visit);
        let is_first = self.profile.records.insert(number, record).is_none();
        self.profile.is_victory_due = is_first && number as usize == self.rules.stages.len();
        self.grant(if is_first {
            &rewards.first_reward_group_id
        } else {
            &rewards.reward_group_id
        });
        self.count(Deed::Cleared(&self.rules.stage(number).region_id));
    }
}

impl Game {
    pub(crate) fn is_in_camp(&self) -> bool {
        self.level.number == Some(CAMP)
    }

    /// Gives a new profile what it starts with.
    pub(in crate::game) fn fit_out(&mut self) {
        self.with_ledger(|ledger| {
            ledger.grant(&ledger.wilds.collection.outfit);
            ledger.deal_missions();
        });
        self.muster();
    }

    /// Settles the player and the party into a stage that has just begun.
    pub(in crate::game) fn arrive(&mut self) {
        let is_in_camp = self.is_in_camp();
        let Some(profile) = &mut self.state.profile else { return };
        if std::mem::take(&mut profile.is_victory_due) {
            self.state.status = Status::Won;
        }
        if is_in_camp {
            self.state.vitals.health = self.state.vitals.stats.hp;
        }
        self.muster();
    }

    /// What follows from walking into an open exit.
    pub(in crate::game) fn leave_by_exit(&mut self) -> Vec<Event> {
        let Some(number) = self.level.number.filter(|_| self.state.profile.is_some()) else {
            return vec![Event::ReachedExit];
        };
        if number == CAMP {
            // A held key must not open the screen again as soon as it is shut.
            self.state.just_left = Some(self.state.player.pose().forward());
            return vec![Event::Opened(Station::Regions)];
        }
        let cleared =
            self.visit().map(|visit| self.with_ledger(|it| it.clear_stage(number, visit)));
        let mut events = cleared.unwrap_or_default();
        events.extend([Event::ReachedExit, Event::Left(CAMP)]);
        events
    }

    pub(super) fn return_to_camp(&mut self) -> Result<Vec<Event>, Refusal> {
        match self.state.status {
            Status::Playing if self.is_in_camp() => Err(Refusal::AlreadyInCamp),
            Status::Won if self.is_in_camp() => {
                self.state.status = Status::Playing;
                Ok(Vec::new())
            }
            _ => Ok(vec![Event::Left(CAMP)]),
        }
    }

    /// Puts back the room's own potions and ammunition. Each try at a guardian would otherwise be
    /// harder than the last.
    fn restock_room(&mut self) {
        let (room, rules) = (self.state.room, &self.rules);
        let is_supply = |id: &Id<Item>| match rules.items.get(id).map(|item| &item.kind) {
            Some(ItemKind::Potion) => true,
            Some(ItemKind::Supply { currency_id, .. }) => rules.is_ammunition(currency_id),
            _ => false,
        };
        let spawns =
            self.level.rooms[room].spawns.iter().filter(|it| it.what.kind == SpawnKind::Item);
        let pickups = &mut self.state.rooms[room].pickups;
        for spawn in spawns {
            let (item, position) =
                (spawn.what.id.clone().map(Id::new), spawn.cell.as_dvec2() + 0.5);
            if pickups.iter().all(|it| it.position != position) {
                pickups.extend(item.filter(is_supply).map(|item| Pickup::new(item, position)));
            }
        }
    }

    /// Nothing is rolled back. The foes that live are whole again, and a guardian is alone again,
    /// since it will call new helpers.
    pub(super) fn rise_again(&mut self) -> Event {
        let (index, room) = (self.state.room, &self.level.rooms[self.state.room]);
        self.state.rooms[index].enemies.retain(|enemy| !enemy.wildness.is_summoned);
        for enemy in &mut self.state.rooms[index].enemies {
            if enemy.is_living_foe() && enemy.activity != Activity::Dying {
                *enemy = enemy.at_home(&self.rules, room);
            }
        }
        if self.is_sealed() {
            self.restock_room();
        }
        let room = &self.level.rooms[index];
        (self.state.status, self.state.vitals) =
            (Status::Playing, Fighter::new(self.rules.battle.player()));
        self.state.party = Default::default();
        let entrance = self.state.entrance.map(|[x, y, yaw]| Pose { x, y, yaw, pitch: 0.0 });
        self.enter(index, entrance.unwrap_or(room.entry));
        Event::EnteredRoom
    }
}
