//! Coming and going: the camp, a region's exit, and rising after death.

use super::missions::Deed;
use super::profile::Record;
use super::{Holdings, Ledger, Need, Refusal};
use crate::game::fighter::Fighter;
use crate::game::{Event, Game, Side, Status};
use crate::level::{Pose, Station};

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
    fn clear_stage(&mut self, number: u32, ticks: u64) {
        let Some(rewards) = self.wilds.stage_rewards.get(&number) else { return };
        let record = Record { clears: 0, best_ticks: ticks };
        let record = self.profile.records.entry(number).or_insert(record);
        let is_first = record.clears == 0;
        (record.clears, record.best_ticks) =
            (record.clears.saturating_add(1), record.best_ticks.min(ticks));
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
        let ticks = self.state.tick - self.state.stage_began;
        let mut events = self.with_ledger(|ledger| ledger.clear_stage(number, ticks));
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

    /// Nothing is rolled back. The foes that live are whole again, and a guardian is alone again,
    /// since it will call new helpers.
    pub(super) fn rise_again(&mut self) -> Event {
        let (index, room) = (self.state.room, &self.level.rooms[self.state.room]);
        self.state.rooms[index].enemies.retain(|enemy| !enemy.wildness.is_summoned);
        for enemy in &mut self.state.rooms[index].enemies {
            if enemy.side == Side::Hostile && enemy.fighter.health > 0 {
                *enemy = enemy.at_home(&self.rules, room);
            }
        }
        (self.state.status, self.state.vitals) =
            (Status::Playing, Fighter::new(self.rules.battle.player()));
        self.state.party = Default::default();
        let entrance = self.state.entrance.map(|[x, y, yaw]| Pose { x, y, yaw, pitch: 0.0 });
        self.enter(index, entrance.unwrap_or(room.entry));
        Event::EnteredRoom
    }
}
