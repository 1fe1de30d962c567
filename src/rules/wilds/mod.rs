//! What the Wilds' tables add to the rules. The sheets in `assets/wilds` explain each field.
//!
//! Some sheets are read twice: into the types that every campaign has, and into the ones here.

mod checks;
mod constants;
mod creatures;
mod economy;
mod guardians;
mod party;
mod presentation;
mod raw;
mod world;

use std::collections::BTreeMap;

use super::{Currency, Grade, Id, Item, Monster, Region, RewardGroup, Skill, Table};
pub(super) use checks::{check, check_text};
pub(crate) use constants::{CodexConst, CollectionConst, GrowthConst, IdleConst, MissionConst};
pub(crate) use creatures::{
    Awakening, CodexState, CreatureForm, Ferocity, GradeTrait, Rank, Role, SkillLevel, SkillText,
    Species, Standing,
};
pub(crate) use economy::{
    Benefit, Cycle, Keepsake, Package, Requirement, RequirementGroup, Reward, RewardEntry, Shop,
    ShopSlot,
};
pub(crate) use guardians::{Guardian, GuardianConst, Twist};
pub(crate) use party::PartyConst;
pub(crate) use presentation::{CampSound, FieldConst, FieldSound};
pub(super) use raw::RawWilds;
pub(crate) use world::{
    Chapter, CodexReward, DropTable, EncounterEntry, Encounters, HourYield, Mission, MissionGoal,
    Slot, StageReward, WildRegion,
};

/// Each id in it has its row, and each list of levels, ranks or hours counts up without gaps.
#[derive(Clone, Debug)]
pub(crate) struct Wilds {
    pub(crate) party: PartyConst,
    pub(crate) collection: CollectionConst,
    pub(crate) growth: GrowthConst,
    pub(crate) codex: CodexConst,
    pub(crate) calendar: MissionConst,
    pub(crate) idle: IdleConst,
    pub(crate) guardian: GuardianConst,
    pub(crate) field: FieldConst,
    pub(crate) sounds: FieldSound,
    pub(crate) camp_sounds: CampSound,
    pub(crate) species: Table<Species>,
    /// Every monster but the guardians, in the order of the codex.
    pub(crate) forms: Vec<CreatureForm>,
    /// By the form that awakens.
    pub(crate) awakenings: BTreeMap<Id<Monster>, Awakening>,
    pub(crate) grades: BTreeMap<Grade, GradeTrait>,
    pub(crate) ferocity: BTreeMap<Standing, Ferocity>,
    pub(crate) skill_texts: BTreeMap<Id<Skill>, SkillText>,
    /// The levels of each skill that can be trained, from 2.
    pub(crate) skill_levels: BTreeMap<Id<Skill>, Vec<SkillLevel>>,
    /// The id of each currency's name in the string table.
    pub(crate) currency_names: BTreeMap<Id<Currency>, String>,
    /// The items that go into the satchel.
    pub(crate) keepsakes: BTreeMap<Id<Item>, Keepsake>,
    pub(crate) rewards: BTreeMap<Id<RewardGroup>, Vec<RewardEntry>>,
    pub(crate) requirements: Table<RequirementGroup>,
    pub(crate) shops: Vec<Shop>,
    pub(crate) packages: Table<Package>,
    pub(crate) regions: BTreeMap<Id<Region>, WildRegion>,
    pub(crate) drops: Table<DropTable>,
    /// By the stage's number, as are the next.
    pub(crate) chapters: BTreeMap<u32, Chapter>,
    pub(crate) stage_rewards: BTreeMap<u32, StageReward>,
    pub(crate) codex_rewards: Vec<CodexReward>,
    pub(crate) missions: Table<Mission>,
}

impl Wilds {
    /// Returns `None` for a guardian.
    pub(crate) fn form(&self, id: &Id<Monster>) -> Option<&CreatureForm> {
        self.forms.iter().find(|form| form.monster_id == *id)
    }

    pub(crate) fn grade_of(&self, form: &CreatureForm) -> &GradeTrait {
        &self.grades[&form.grade]
    }

    pub(crate) fn level_cap(&self, form: &CreatureForm) -> u32 {
        self.growth.level_caps[form.stage as usize - 1]
    }

    /// The highest level that a form can train a skill to. It is 1 if the skill has no levels.
    pub(crate) fn skill_cap(&self, form: &CreatureForm, skill: &Id<Skill>) -> u32 {
        let levels = self.skill_levels.get(skill).map_or(0, Vec::len) as u32 + 1;
        levels.min(self.growth.skill_caps[form.stage as usize - 1])
    }

    /// A shop's slot, with that shop. No two shops have a slot of one id.
    pub(crate) fn slot(&self, id: &Id<ShopSlot>) -> Option<(&Shop, &ShopSlot)> {
        let mut slots =
            self.shops.iter().flat_map(|it| it.slots.iter().map(move |slot| (it, slot)));
        slots.find(|(_, slot)| slot.slot_id == *id)
    }
}
