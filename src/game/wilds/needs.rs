//! Costs and requirements, in one shape that screens can show and orders can spend.

use super::{Creature, Holdings, Ledger};
use crate::rules::wilds::{CodexState, CreatureForm, Requirement, RequirementGroup, Species};
use crate::rules::{Cost, Currency, Id, Item, Weapon};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Need {
    pub(crate) subject: Subject,
    pub(crate) wanted: u32,
    pub(crate) held: u32,
    /// Whether it is used up, and not merely asked for.
    pub(crate) is_spent: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Currency(Id<Currency>),
    Item(Id<Item>),
    Shards(Id<Species>),
    Level,
    /// A per cent of the codex.
    Completion,
    /// This and those below are wanted once, and held once or not at all.
    Codex(CodexState),
    Stage(u32),
    Weapon(Id<Weapon>),
}

impl Need {
    pub(super) fn to_have(subject: Subject, wanted: u32, held: u32) -> Self {
        Self { subject, wanted, held, is_spent: false }
    }

    pub(super) fn fact(subject: Subject, is_so: bool) -> Self {
        Self::to_have(subject, 1, is_so.into())
    }

    pub(super) fn spent(self) -> Self {
        Self { is_spent: true, ..self }
    }

    pub(crate) fn is_met(&self) -> bool {
        self.held >= self.wanted
    }
}

/// Adds up what is spent of one thing, so that two costs cannot both count on the same coins.
pub(super) fn combined(needs: Vec<Need>) -> Vec<Need> {
    let mut all: Vec<Need> = Vec::new();
    for need in needs.into_iter().filter(|need| need.wanted > 0) {
        match all.iter_mut().find(|it| it.is_spent && need.is_spent && it.subject == need.subject) {
            Some(earlier) => earlier.wanted = earlier.wanted.saturating_add(need.wanted),
            None => all.push(need),
        }
    }
    all
}

impl Holdings<'_> {
    pub(super) fn cost(self, Cost { currency_id, amount }: &Cost) -> Need {
        let held = self.inventory.amount(currency_id);
        Need::to_have(Subject::Currency(currency_id.clone()), *amount, held).spent()
    }

    pub(super) fn shard_cost(self, species: &Id<Species>, amount: u32) -> Need {
        Need::to_have(Subject::Shards(species.clone()), amount, self.shards(species)).spent()
    }

    /// What a group asks of the player. Any creature will do for a level, and any form for an entry.
    pub(crate) fn requirements(self, group: Option<&Id<RequirementGroup>>) -> Vec<Need> {
        let entries = group.into_iter().flat_map(|id| &self.wilds.requirements[id].entries);
        entries.map(|requirement| self.requirement(requirement, None)).collect()
    }

    pub(crate) fn meets(self, group: Option<&Id<RequirementGroup>>) -> bool {
        self.requirements(group).iter().all(Need::is_met)
    }

    /// `of` is the creature that is to awaken, which uses the items up.
    pub(super) fn requirement(
        self,
        requirement: &Requirement,
        of: Option<(&Creature, &CreatureForm)>,
    ) -> Need {
        match requirement {
            Requirement::Level { level } => {
                let highest = || self.owned().map(|(creature, _)| creature.level).max();
                let held = of.map(|(creature, _)| creature.level).or_else(highest);
                Need::to_have(Subject::Level, *level, held.unwrap_or(0))
            }
            Requirement::Codex { codex_state } => {
                let is_so = |form: &CreatureForm| self.codex_state(form) >= *codex_state;
                let is_any = || self.wilds.forms.iter().any(is_so);
                Need::fact(Subject::Codex(*codex_state), of.map_or_else(is_any, |it| is_so(it.1)))
            }
            Requirement::Item { item_id, amount } => Need {
                is_spent: of.is_some(),
                ..Need::to_have(Subject::Item(item_id.clone()), *amount, self.kept(item_id))
            },
            Requirement::Stage { stage_id } => {
                Need::fact(Subject::Stage(*stage_id), self.profile.records.contains_key(stage_id))
            }
            Requirement::Completion { percent } => {
                Need::to_have(Subject::Completion, *percent, self.completion_percent())
            }
        }
    }
}

impl Ledger<'_> {
    /// Takes what a need uses up. It must be met.
    pub(super) fn spend(&mut self, need: &Need) {
        let held = match &need.subject {
            _ if !need.is_spent => None,
            Subject::Currency(id) => self.inventory.purse.get_mut(id),
            Subject::Item(id) => self.profile.satchel.get_mut(id),
            Subject::Shards(species) => self.profile.shards.get_mut(species),
            _ => None,
        };
        held.into_iter().for_each(|held| *held -= need.wanted);
    }
}
