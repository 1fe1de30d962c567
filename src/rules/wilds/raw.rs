//! The rows of the Wilds' tables before they are checked, and joining them into [`Wilds`].

use std::collections::BTreeMap;

use super::creatures::{LevelCost, SkillRow};
use super::economy::{CurrencyRow, ItemRow, PassBenefit, RequirementEntry};
use super::world::EncounterRow;
use super::*;
use crate::rules::raw_tables::{table, values};
use crate::rules::text::Language;
use crate::source::Report;
use crate::tables::{Database, Row};

pub(in crate::rules) struct RawWilds {
    pub(super) party: Row<PartyConst>,
    pub(super) collection: Row<CollectionConst>,
    pub(super) growth: Row<GrowthConst>,
    pub(super) codex: Row<CodexConst>,
    pub(super) calendar: Row<MissionConst>,
    pub(super) idle: Row<IdleConst>,
    guardian: Row<GuardianConst>,
    field: Row<FieldConst>,
    sounds: Row<FieldSound>,
    camp_sounds: Row<CampSound>,
    pub(super) forms: Vec<Row<CreatureForm>>,
    pub(super) awakenings: Vec<Row<Awakening>>,
    pub(super) grades: Vec<Row<GradeTrait>>,
    pub(super) level_costs: Vec<Row<LevelCost>>,
    pub(super) ranks: Vec<Row<Rank>>,
    pub(super) ferocity: Vec<Row<Ferocity>>,
    pub(super) skills: Vec<Row<SkillRow>>,
    pub(super) skill_levels: Vec<Row<SkillLevel>>,
    pub(super) currencies: Vec<Row<CurrencyRow>>,
    pub(super) items: Vec<Row<ItemRow>>,
    pub(super) benefits: Vec<Row<PassBenefit>>,
    /// In the order of their `order`, as are `requirements`.
    pub(super) rewards: Vec<Row<RewardEntry>>,
    pub(super) requirement_groups: Vec<Row<RequirementGroup>>,
    pub(super) requirements: Vec<Row<RequirementEntry>>,
    pub(super) shops: Vec<Row<Shop>>,
    /// The stock of each of `shops`.
    pub(super) stocks: Vec<Vec<Row<ShopSlot>>>,
    pub(super) packages: Vec<Row<Package>>,
    /// The packages again, with the label of each column of `price_display`.
    translated_packages: Vec<(String, Vec<Row<Package>>)>,
    pub(super) regions: Vec<Row<WildRegion>>,
    pub(super) encounters: Vec<Row<EncounterRow>>,
    pub(super) yields: Vec<Row<HourYield>>,
    pub(super) drops: Vec<Row<DropTable>>,
    pub(in crate::rules) guardians: Vec<Row<Guardian>>,
    pub(super) chapters: Vec<Row<Chapter>>,
    pub(super) stage_rewards: Vec<Row<StageReward>>,
    pub(super) codex_rewards: Vec<Row<CodexReward>>,
    pub(super) missions: Vec<Row<Mission>>,
}

fn map<K: Ord, T: Clone>(rows: &[Row<T>], key: fn(&T) -> K) -> BTreeMap<K, T> {
    values(rows).map(|row| (key(row), row.clone())).collect()
}

impl RawWilds {
    /// Whether these are the tables of the Wilds.
    pub(in crate::rules) fn are_in(database: &Database) -> bool {
        database.has("PartyConst")
    }

    pub(in crate::rules) fn read(database: &Database, report: &mut Report) -> Option<Self> {
        let shops: Vec<Row<Shop>> = database.rows("Shop", report);
        let stock = |shop: &Shop| match shop.row_set.as_str() {
            "" => database.rows("ShopSlot", report),
            set => database.rows_in_set("ShopSlot", set, report),
        };
        let stocks = values(&shops).map(stock).collect();
        let mut packages_in =
            |label: &str| database.rows_with_variant("Package", "price_display", label, report);
        let packages = packages_in(Language::EN.label());
        let labels = database.variant_labels("Package", "price_display").into_iter();
        let translated_packages = labels.map(|it| (it.to_owned(), packages_in(it))).collect();
        let mut rewards: Vec<Row<RewardEntry>> = database.rows("RewardEntry", report);
        rewards.sort_by_key(|row| row.value.order);
        let mut requirements: Vec<Row<RequirementEntry>> =
            database.rows("RequirementEntry", report);
        requirements.sort_by_key(|row| row.value.order);
        Some(Self {
            shops,
            stocks,
            packages,
            translated_packages,
            rewards,
            requirements,
            forms: database.rows("Monster", report),
            awakenings: database.rows("MonsterAwakening", report),
            grades: database.rows("GradeTrait", report),
            level_costs: database.rows("GrowthCurve", report),
            ranks: database.rows("ResonanceRank", report),
            ferocity: database.rows("Ferocity", report),
            skills: database.rows("Skill", report),
            skill_levels: database.rows("SkillGrowth", report),
            currencies: database.rows("Currency", report),
            items: database.rows("Item", report),
            benefits: database.rows("PassBenefit", report),
            requirement_groups: database.rows("RequirementGroup", report),
            regions: database.rows("Region", report),
            encounters: database.rows("EncounterTable", report),
            yields: database.rows("RegionYield", report),
            drops: database.rows("DropTable", report),
            guardians: database.rows("Boss", report),
            chapters: database.rows("Stage", report),
            stage_rewards: database.rows("StageReward", report),
            codex_rewards: database.rows("CodexReward", report),
            missions: database.rows("Mission", report),
            party: database.constants("PartyConst", report)?,
            collection: database.constants("CollectionConst", report)?,
            growth: database.constants("GrowthConst", report)?,
            codex: database.constants("CodexConst", report)?,
            calendar: database.constants("MissionConst", report)?,
            idle: database.constants("IdleConst", report)?,
            guardian: database.constants("GuardianConst", report)?,
            field: database.constants("FieldConst", report)?,
            sounds: database.constants("FieldSound", report)?,
            camp_sounds: database.constants("CampSound", report)?,
        })
    }

    /// Joins the rows. They must have passed the checks.
    pub(in crate::rules) fn assemble(&self, groups: &Table<RewardGroup>) -> Wilds {
        let skill_text = |row: &SkillRow| {
            let (name, description) = (row.name.clone()?, row.description.clone()?);
            Some((row.skill_id.clone(), SkillText { name, description }))
        };
        let mut skill_levels = BTreeMap::<_, Vec<_>>::new();
        for row in values(&self.skill_levels) {
            skill_levels.entry(row.skill_id.clone()).or_default().push(row.clone());
        }
        let currency_name = |row: &CurrencyRow| (row.currency_id.clone(), row.name.clone());
        let entries = |(id, _): (&Id<RewardGroup>, _)| {
            (id.clone(), self.entries_of(id).map(|row| row.value.clone()).collect())
        };
        let requirements = values(&self.requirement_groups).map(|group| RequirementGroup {
            entries: self.requirements_of(&group.requirement_group_id).cloned().collect(),
            ..group.clone()
        });
        let shop = |(shop, stock): (&Shop, &Vec<_>)| Shop {
            slots: values(stock).cloned().collect(),
            ..shop.clone()
        };
        let packages = values(&self.packages).enumerate().map(|(index, package)| {
            let translated = self.translated_packages.iter().filter_map(|(label, rows)| {
                Some((label.clone(), rows.get(index)?.value.price_display.clone()))
            });
            Package { translated: translated.collect(), ..package.clone() }
        });
        Wilds {
            party: self.party.value.clone(),
            collection: self.collection.value.clone(),
            growth: self.growth.value.clone(),
            codex: self.codex.value.clone(),
            calendar: self.calendar.value.clone(),
            idle: self.idle.value.clone(),
            guardian: self.guardian.value.clone(),
            field: self.field.value.clone(),
            sounds: self.sounds.value.clone(),
            camp_sounds: self.camp_sounds.value.clone(),
            species: self.species(),
            forms: values(&self.forms).cloned().collect(),
            awakenings: map(&self.awakenings, |row| row.from_monster_id.clone()),
            grades: values(&self.grades).map(|row| (row.grade, self.joined_grade(row))).collect(),
            ferocity: map(&self.ferocity, |row| row.standing),
            skill_texts: values(&self.skills).filter_map(skill_text).collect(),
            skill_levels,
            currency_names: values(&self.currencies).map(currency_name).collect(),
            keepsakes: values(&self.items).filter_map(|row| self.keepsake(row)).collect(),
            rewards: groups.iter().map(entries).collect(),
            requirements: table(requirements, |row| &row.requirement_group_id),
            shops: values(&self.shops).zip(&self.stocks).map(shop).collect(),
            packages: table(packages, |row| &row.package_id),
            regions: values(&self.regions).map(|row| self.joined_region(row)).collect(),
            drops: table(values(&self.drops).cloned(), |row| &row.drop_group_id),
            chapters: map(&self.chapters, |row| row.number),
            stage_rewards: map(&self.stage_rewards, |row| row.stage_id),
            codex_rewards: values(&self.codex_rewards).cloned().collect(),
            missions: table(values(&self.missions).cloned(), |row| &row.mission_id),
        }
    }

    pub(super) fn entries_of(
        &self,
        group: &Id<RewardGroup>,
    ) -> impl Iterator<Item = &Row<RewardEntry>> {
        self.rewards.iter().filter(move |row| row.value.reward_group_id == *group)
    }

    /// A group's items with their rates, for leaving on the floor.
    pub(in crate::rules) fn loot_of(
        &self,
        group: &Id<RewardGroup>,
    ) -> impl Iterator<Item = (&Id<Item>, u32)> {
        self.entries_of(group).filter_map(|row| match &row.value.reward {
            Reward::Item { item_id, .. } => Some((item_id, row.value.rate)),
            _ => None,
        })
    }

    pub(super) fn requirements_of(
        &self,
        group: &Id<RequirementGroup>,
    ) -> impl Iterator<Item = &Requirement> + Clone {
        let entries = values(&self.requirements);
        entries.filter(move |row| row.requirement_group_id == *group).map(|row| &row.req)
    }

    pub(super) fn form(&self, id: &Id<Monster>) -> Option<&CreatureForm> {
        values(&self.forms).find(|form| form.monster_id == *id)
    }

    fn species(&self) -> Table<Species> {
        let species = |first: &CreatureForm| {
            let mut forms = Vec::from_iter(values(&self.forms));
            forms.retain(|form| form.species_id == first.species_id);
            forms.sort_by_key(|form| form.stage);
            let forms = forms.into_iter().map(|form| form.monster_id.clone()).collect();
            (first.species_id.clone(), Species { forms })
        };
        values(&self.forms).filter(|form| form.stage == 1).map(species).collect()
    }

    fn joined_grade(&self, row: &GradeTrait) -> GradeTrait {
        let levels = values(&self.level_costs).filter(|it| it.grade == row.grade && it.level > 1);
        GradeTrait {
            level_costs: levels.map(|it| it.costs.iter().flatten().cloned().collect()).collect(),
            ranks: values(&self.ranks).filter(|it| it.grade == row.grade).cloned().collect(),
            ..row.clone()
        }
    }

    fn keepsake(&self, row: &ItemRow) -> Option<(Id<Item>, Keepsake)> {
        let passes = values(&self.benefits).filter(|pass| pass.item_id == row.item_id);
        let benefits = passes.flat_map(|pass| pass.benefits.clone()).collect();
        let (description, stack_max) = (row.description.clone()?, row.stack_max?);
        Some((row.item_id.clone(), Keepsake { description, stack_max, benefits }))
    }

    fn joined_region(&self, row: &WildRegion) -> (Id<Region>, WildRegion) {
        let id = &row.region_id;
        let encounters = values(&self.encounters).find(|it| it.region_id == *id).map(|it| {
            let requirement_group_id = it.requirement_group_id.clone();
            Encounters { requirement_group_id, entries: it.entries.clone() }
        });
        let yields = values(&self.yields).filter(|it| it.region_id == *id).cloned().collect();
        (
            id.clone(),
            WildRegion { encounters: encounters.unwrap_or_default(), yields, ..row.clone() },
        )
    }
}
