//! The typed rows of every table, before they are checked, and joining them into [`Rules`].

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;

use super::items::{RequirementEntry, RewardEntry};
use super::monsters::{Awakening, Boss, Growth, MonsterSkill};
use super::text::{Language, Strings, Translations};
use super::wilds::RawWilds;
use super::world::EncounterRow;
use super::{
    Battle, Currency, Difficulty, Element, EventSounds, Grade, Id, Item, ItemKind, Lock, Monster,
    Movement, Region, Requirement, RewardGroup, Rules, Skill, Stage, Table, Upgrade, Weapon,
};
use crate::source::Report;
use crate::tables::{Database, Files, Row};

#[derive(Deserialize)]
pub(super) struct StringRow {
    pub(super) string_id: String,
    pub(super) text: String,
}

#[derive(Deserialize)]
pub(super) struct Affinity {
    pub(super) attacker: Id<Element>,
    pub(super) value: Vec<u32>,
}

/// A column of the affinity matrix: its element's number, and its index in [`Affinity::value`].
#[derive(Deserialize)]
pub(super) struct AffinityColumn {
    id: i64,
    at: usize,
}

pub(super) struct RawTables {
    pub(super) movement: Row<Movement>,
    pub(super) battle: Row<Battle>,
    pub(super) sounds: EventSounds,
    pub(super) string_rows: Vec<Row<StringRow>>,
    pub(super) elements: Vec<Row<Element>>,
    pub(super) affinities: Vec<Row<Affinity>>,
    /// Each target element of the affinity matrix, with its index in [`Affinity::value`].
    pub(super) affinity_targets: Vec<(Id<Element>, usize)>,
    pub(super) skills: Vec<Row<Skill>>,
    pub(super) upgrades: Vec<Row<Upgrade>>,
    pub(super) weapons: Vec<Row<Weapon>>,
    pub(super) monsters: Vec<Row<Monster>>,
    pub(super) monster_skills: Vec<Row<MonsterSkill>>,
    pub(super) awakenings: Vec<Row<Awakening>>,
    pub(super) bosses: Vec<Row<Boss>>,
    pub(super) growth: Vec<Row<Growth>>,
    pub(super) items: Vec<Row<Item>>,
    pub(super) currencies: Vec<Row<Currency>>,
    pub(super) rewards: Vec<Row<RewardGroup>>,
    pub(super) reward_entries: Vec<Row<RewardEntry>>,
    pub(super) locks: Vec<Row<Lock>>,
    pub(super) requirements: Vec<Row<RequirementEntry>>,
    pub(super) regions: Vec<Row<Region>>,
    pub(super) encounters: Vec<Row<EncounterRow>>,
    pub(super) stages: Vec<Row<Stage>>,
    pub(super) wilds: Option<RawWilds>,
}

pub(super) fn values<T>(rows: &[Row<T>]) -> impl Iterator<Item = &T> + Clone {
    rows.iter().map(|row| &row.value)
}

pub(super) fn strings(rows: &[Row<StringRow>]) -> Strings {
    Strings(values(rows).map(|row| (row.string_id.clone(), row.text.clone())).collect())
}

pub(super) fn table<T>(rows: impl Iterator<Item = T>, key: fn(&T) -> &Id<T>) -> Table<T> {
    rows.map(|row| (key(&row).clone(), row)).collect()
}

impl RawTables {
    /// Reads every table. `builtin_files` supplies the defaults for what older tables lack.
    pub(super) fn read(
        database: &Database,
        builtin_files: impl FnOnce() -> Files,
        report: &mut Report,
    ) -> Option<Self> {
        let (movement, battle) = (
            database.constants("MovementConst", report),
            database.constants("BattleConst", report),
        );
        let columns: Vec<Row<AffinityColumn>> = database.rows("ElementAffinityColumn", report);
        let target = |column: &AffinityColumn| {
            Some((Id::new(database.label("Element", column.id)?), column.at))
        };
        let is_wilds = RawWilds::are_in(database);
        let wilds = if is_wilds { Some(RawWilds::read(database, report)?) } else { None };
        // The Wilds have tables of these names too, but with other columns.
        let classic = Some(database).filter(|_| !is_wilds);
        Some(Self {
            wilds,
            string_rows: database.rows("StringTable", report),
            elements: database.rows("ElementStyle", report),
            affinities: database.rows("ElementAffinity", report),
            affinity_targets: values(&columns).filter_map(target).collect(),
            skills: database.rows("Skill", report),
            upgrades: classic.map_or_else(Vec::new, |it| it.rows("SkillGrowth", report)),
            weapons: database.rows("Weapon", report),
            monsters: database.rows("Monster", report),
            monster_skills: database.rows("MonsterSkill", report),
            awakenings: classic.map_or_else(Vec::new, |it| it.rows("MonsterAwakening", report)),
            bosses: database.rows("Boss", report),
            growth: database.rows("GrowthCurve", report),
            items: database.rows("Item", report),
            currencies: database.rows("Currency", report),
            rewards: database.rows("RewardGroup", report),
            reward_entries: classic.map_or_else(Vec::new, |it| it.rows("RewardEntry", report)),
            locks: classic.map_or_else(Vec::new, |it| it.rows("RequirementGroup", report)),
            requirements: classic.map_or_else(Vec::new, |it| it.rows("RequirementEntry", report)),
            regions: database.rows("Region", report),
            encounters: database.rows("EncounterTable", report),
            stages: database.rows("Stage", report),
            sounds: EventSounds::read(database, builtin_files, report)?,
            movement: movement?,
            battle: battle?,
        })
    }

    /// Joins the rows into [`Rules`]. They must have passed the checks.
    pub(super) fn assemble(
        &self,
        difficulty: Difficulty,
        language: Language,
        strings: Strings,
        translations: Translations,
    ) -> Rules {
        let affinity = |row: &Affinity| {
            let factor =
                |(target, at): &(Id<Element>, usize)| Some((target.clone(), *row.value.get(*at)?));
            (row.attacker.clone(), self.affinity_targets.iter().filter_map(factor).collect())
        };
        let curve = |grade: Grade| {
            let rows = values(&self.growth).filter(|row| row.grade == grade);
            (grade, rows.map(|row| row.factors()).collect())
        };
        let rewards = table(self.joined_rewards(), |row| &row.reward_group_id);
        Rules {
            wilds: self.wilds.as_ref().map(|wilds| Arc::new(wilds.assemble(&rewards))),
            difficulty,
            language,
            strings,
            translations: Arc::new(translations),
            movement: self.movement.value.clone(),
            battle: self.battle.value.clone(),
            sounds: self.sounds.clone(),
            elements: table(values(&self.elements).cloned(), |row| &row.element),
            skills: table(values(&self.skills).cloned(), |row| &row.skill_id),
            monsters: table(self.joined_monsters(), |row| &row.monster_id),
            weapons: table(self.joined_weapons(), |row| &row.weapon_id),
            items: table(values(&self.items).cloned(), |row| &row.item_id),
            currencies: table(values(&self.currencies).cloned(), |row| &row.currency_id),
            rewards,
            locks: table(self.joined_locks(), |row| &row.requirement_group_id),
            regions: table(self.joined_regions(), |row| &row.region_id),
            stages: values(&self.stages).cloned().collect(),
            affinities: values(&self.affinities).map(affinity).collect(),
            growth: self.grades().into_iter().map(curve).collect(),
        }
    }

    /// The grades that need a growth curve.
    pub(super) fn grades(&self) -> BTreeSet<Grade> {
        let classic = self.wilds.is_none().then_some([Grade::Common, Grade::Elite, Grade::Boss]);
        values(&self.monsters).map(|it| it.grade).chain(classic.into_iter().flatten()).collect()
    }

    pub(super) fn monster(&self, id: &Id<Monster>) -> Option<&Monster> {
        values(&self.monsters).find(|monster| monster.monster_id == *id)
    }

    pub(super) fn skills_of(&self, id: &Id<Monster>) -> Vec<MonsterSkill> {
        let awakening = values(&self.awakenings).find(|row| row.to_monster_id == *id);
        let is_known = |row: &&MonsterSkill| {
            row.monster_id == *id
                || awakening.is_some_and(|awakening| awakening.from_monster_id == row.monster_id)
        };
        values(&self.monster_skills).filter(is_known).cloned().collect()
    }

    fn joined_monsters(&self) -> impl Iterator<Item = Monster> {
        let monsters = values(&self.monsters).map(|monster| Monster {
            skills: self.skills_of(&monster.monster_id),
            awakening: values(&self.awakenings)
                .find(|row| row.from_monster_id == monster.monster_id)
                .cloned(),
            ..monster.clone()
        });
        let boss = |boss: &Boss| {
            let base = self.monster(&boss.monster_id)?;
            let Some(wilds) = &self.wilds else { return Some(boss.as_monster(base, Grade::Boss)) };
            let guardian = values(&wilds.guardians).find(|it| it.boss_id == boss.boss_id)?;
            Some(guardian.embody(boss.as_monster(base, base.grade)))
        };
        monsters.chain(values(&self.bosses).filter_map(boss))
    }

    fn joined_weapons(&self) -> impl Iterator<Item = Weapon> {
        let mut weapons: Vec<Weapon> = values(&self.weapons).cloned().collect();
        weapons.sort_by_key(|weapon| weapon.slot);
        weapons.into_iter().map(|weapon| {
            let upgrades = values(&self.upgrades).filter(|row| row.skill_id == weapon.skill_id);
            Weapon { upgrades: upgrades.cloned().collect(), ..weapon }
        })
    }

    fn joined_rewards(&self) -> impl Iterator<Item = RewardGroup> {
        values(&self.rewards).map(|group| {
            let id = &group.reward_group_id;
            let entries = values(&self.reward_entries).filter(|entry| entry.reward_group_id == *id);
            let loot =
                self.wilds.iter().flat_map(|wilds| wilds.loot_of(id)).map(|(item, chance)| {
                    RewardEntry { reward_group_id: id.clone(), item_id: item.clone(), chance }
                });
            RewardGroup { entries: entries.cloned().chain(loot).collect(), ..group.clone() }
        })
    }

    /// Returns the locks in the tables, and a lock with the id of each key that has no such lock
    /// yet.
    fn joined_locks(&self) -> impl Iterator<Item = Lock> {
        let groups = values(&self.locks).map(|lock| {
            let entries = values(&self.requirements)
                .filter(|entry| entry.requirement_group_id == lock.requirement_group_id);
            let requirements = entries.map(|entry| entry.requirement.clone()).collect();
            Lock { requirements, ..lock.clone() }
        });
        let is_spare = |item: &&Item| {
            let is_taken =
                |lock: &Lock| lock.requirement_group_id.as_str() == item.item_id.as_str();
            item.kind == ItemKind::Key && !values(&self.locks).any(is_taken)
        };
        groups.chain(values(&self.items).filter(is_spare).map(|key| Lock {
            requirement_group_id: Id::new(key.item_id.as_str()),
            name: key.name.clone(),
            requirements: vec![Requirement::Item { item_id: key.item_id.clone() }],
        }))
    }

    fn joined_regions(&self) -> impl Iterator<Item = Region> {
        values(&self.regions).map(|region| {
            let row = values(&self.encounters).find(|row| row.region_id == region.region_id);
            let encounter = row.map(|row| row.encounter.clone()).unwrap_or_default();
            Region { encounter, ..region.clone() }
        })
    }
}
