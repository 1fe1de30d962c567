//! The missions of each day and week. One pays as it is done, so none expires unpaid.

use serde::{Deserialize, Serialize};

use super::{Holdings, Ledger, News};
use crate::game::random::Random;
use crate::rules::wilds::{CreatureForm, Cycle, Mission, MissionGoal};
use crate::rules::{Id, Item, Region};

const CYCLES: [Cycle; 2] = [Cycle::Daily, Cycle::Weekly];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MissionProgress {
    mission: Id<Mission>,
    pub(crate) count: u32,
    pub(crate) is_paid: bool,
}

/// Something that a mission may count.
#[derive(Clone, Copy)]
pub(in crate::game) enum Deed<'a> {
    Sighted(&'a CreatureForm),
    Bound(&'a CreatureForm),
    Defeated(&'a CreatureForm),
    Collected(&'a Id<Item>),
    Cleared(&'a Id<Region>),
}

impl<'a> Holdings<'a> {
    /// The missions of this day or week.
    pub(crate) fn missions(self, cycle: Cycle) -> Vec<(&'a Mission, &'a MissionProgress)> {
        let dealt = self.profile.missions.get(&cycle).and_then(|it| it.get(&self.period(cycle)));
        let known = |it: &'a MissionProgress| Some((self.wilds.missions.get(&it.mission)?, it));
        dealt.into_iter().flatten().filter_map(known).collect()
    }

    fn deal(self, cycle: Cycle) -> Vec<MissionProgress> {
        let calendar = &self.wilds.calendar;
        let count = if cycle == Cycle::Daily { calendar.daily } else { calendar.weekly };
        let open = (self.wilds.missions.values())
            .filter(|it| it.cycle == cycle && self.meets(it.requirement_group_id.as_ref()));
        let seed = self.profile.seed.wrapping_add(self.period(cycle));
        let picked = Random::new(seed, 0x3155 + cycle as u32).pick(open.collect(), count.into());
        let fresh = |it: &Mission| MissionProgress {
            mission: it.mission_id.clone(),
            count: 0,
            is_paid: false,
        };
        picked.into_iter().map(fresh).collect()
    }
}

impl Ledger<'_> {
    /// Deals the missions of this day and week, unless that has been done.
    pub(in crate::game) fn deal_missions(&mut self) {
        for cycle in CYCLES {
            let (now, fresh) = (self.holdings().period(cycle), self.holdings().deal(cycle));
            let periods = self.profile.missions.entry(cycle).or_default();
            periods.retain(|&period, dealt| period == now || dealt.iter().any(|it| it.count > 0));
            periods.entry(now).or_insert(fresh);
        }
    }

    fn counts(&self, mission: &Mission, deed: Deed) -> bool {
        let target = mission.target_id.as_str();
        let is_kin = |form: &CreatureForm| {
            self.wilds.form(&Id::new(target)).is_some_and(|it| it.species_id == form.species_id)
        };
        let (goal, is_target) = match deed {
            Deed::Sighted(form) => (MissionGoal::Sight, is_kin(form)),
            Deed::Bound(form) => (MissionGoal::Bind, is_kin(form)),
            Deed::Defeated(form) => (MissionGoal::Defeat, is_kin(form)),
            Deed::Collected(item) => (MissionGoal::Collect, item.as_str() == target),
            Deed::Cleared(region) => (MissionGoal::Clear, region.as_str() == target),
        };
        mission.goal == goal && (is_target || target.is_empty())
    }

    pub(in crate::game) fn count(&mut self, deed: Deed) {
        let wilds = self.wilds;
        let counting = Vec::from_iter(wilds.missions.values().filter(|it| self.counts(it, deed)));
        for mission in counting {
            let now = self.holdings().period(mission.cycle);
            let dealt =
                self.profile.missions.get_mut(&mission.cycle).and_then(|it| it.get_mut(&now));
            let is_open =
                |it: &&mut MissionProgress| it.mission == mission.mission_id && !it.is_paid;
            let Some(progress) = dealt.into_iter().flatten().find(is_open) else { continue };
            progress.count += 1;
            progress.is_paid = progress.count >= mission.goal_count;
            if progress.is_paid {
                self.report(News::MissionDone(mission.mission_id.clone()));
                self.grant(&mission.reward_group_id);
            }
        }
    }
}
