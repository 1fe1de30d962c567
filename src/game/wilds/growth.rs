//! A creature's stats, and the four ways to raise them: levels, skills, resonance and awakening.

use std::collections::BTreeMap;

use super::{Creature, Holdings, Ledger, Need, Order, Refusal};
use crate::rules::wilds::{CreatureForm, Species};
use crate::rules::{Id, Monster, Skill, StatBlock, WHOLE};

/// A creature as it fights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    pub(crate) species: Id<Species>,
    pub(crate) form: Id<Monster>,
    pub(crate) level: u32,
    pub(crate) stats: StatBlock,
    /// For each of its skills, the factor on damage and healing.
    pub(crate) skill_factors: BTreeMap<Id<Skill>, u32>,
}

impl<'a> Holdings<'a> {
    /// Its base stats, times its grade's curve, times its resonance. Each product is rounded.
    pub(crate) fn stats(self, creature: &Creature) -> StatBlock {
        let monster = &self.rules.monsters[&creature.form];
        let grown = self.rules.grown(monster, creature.level);
        let mut ranks = self.wilds.grades[&monster.grade].ranks.iter().take(creature.rank as usize);
        ranks.next_back().map_or(grown, |rank| grown.scaled(rank.factors()))
    }

    pub(crate) fn skill_factor(self, creature: &Creature, skill: &Id<Skill>) -> u32 {
        let levels = self.wilds.skill_levels.get(skill).into_iter().flatten();
        let reached = levels.take(creature.skill_level(skill).saturating_sub(1) as usize);
        reached.last().map_or(WHOLE, |level| level.power_factor)
    }

    pub(crate) fn member(self, (creature, form): (&Creature, &CreatureForm)) -> Member {
        let skills = self.rules.monsters[&creature.form].skills.iter().map(|row| &row.skill_id);
        Member {
            species: form.species_id.clone(),
            form: creature.form.clone(),
            level: creature.level,
            stats: self.stats(creature),
            skill_factors: skills.map(|id| (id.clone(), self.skill_factor(creature, id))).collect(),
        }
    }

    pub(crate) fn members(self) -> Vec<Member> {
        self.party().map(|it| self.member(it)).collect()
    }

    pub(super) fn owned_or_refused(
        self,
        species: &Id<Species>,
    ) -> Result<(&'a Creature, &'a CreatureForm), Refusal> {
        Refusal::unknown("species", species.as_str()).when(!self.wilds.species.has(species))?;
        self.creature(species).ok_or(Refusal::NotOwned)
    }

    /// The creature as a `Level`, `Train`, `Resonate` or `Awaken` would leave it, and what that needs.
    pub(crate) fn growth(self, order: &Order) -> Result<(Creature, Vec<Need>), Refusal> {
        let species = order.species().ok_or(Refusal::NotOwned)?;
        let (creature, form) = self.owned_or_refused(species)?;
        let (grade, mut after) = (self.wilds.grade_of(form), creature.clone());
        let costs = |costs: &[_]| Vec::from_iter(costs.iter().map(|cost| self.cost(cost)));
        let needs = match order {
            Order::Level(_) => {
                Refusal::AtCap.when(creature.level >= self.wilds.level_cap(form))?;
                after.level = creature.level.max(1) + 1;
                costs(&grade.level_costs[after.level as usize - 2])
            }
            Order::Train(_, skill) => {
                let mut known = self.rules.monsters[&creature.form].skills.iter();
                Refusal::unknown("skill of that creature", skill.as_str())
                    .when(known.all(|row| row.skill_id != *skill))?;
                let level = creature.skill_level(skill).max(1);
                Refusal::AtCap.when(level >= self.wilds.skill_cap(form, skill))?;
                after.skill_levels.insert(skill.clone(), level + 1);
                costs(&self.wilds.skill_levels[skill][level as usize - 1].costs)
            }
            Order::Resonate(_) => {
                let rank = grade.ranks.get(creature.rank as usize).ok_or(Refusal::AtCap)?;
                after.rank += 1;
                vec![self.shard_cost(species, rank.shard_cost)]
            }
            Order::Awaken(_) => {
                let row = self.wilds.awakenings.get(&creature.form).ok_or(Refusal::LastForm)?;
                after.form = row.to_monster_id.clone();
                let asked = self.wilds.requirements[&row.requirement_group_id].entries.iter();
                let asked = asked.map(|it| self.requirement(it, Some((creature, form))));
                let shards = self.shard_cost(species, row.shard_cost);
                asked.chain([shards]).chain(costs(&row.costs)).collect()
            }
            _ => Vec::new(),
        };
        Ok((after, needs))
    }
}

impl Ledger<'_> {
    pub(super) fn grow(&mut self, species: &Id<Species>, order: &Order) -> Result<(), Refusal> {
        let (after, _) = self.holdings().growth(order)?;
        let form = self.wilds.form(&after.form);
        self.profile.creatures.insert(species.clone(), after);
        form.into_iter().for_each(|form| self.note(form, 0, true));
        Ok(())
    }
}
