//! A creature as every screen shows it: its picture, its tags, its stats and its skills.

use super::words::{change, percent, share, tag};
use super::{Builder, Text};
use crate::game::wilds::Creature;
use crate::rules::wilds::{CodexState, CreatureForm, Role};
use crate::rules::{Element, Id, Monster, Skill, StatBlock};
use crate::scene::TextureId;
use crate::ui::camp::{Block, Detail, Entry, Figure, Good, Picture, Tag};
use crate::view::screen_pictures::shape_of;

/// A creature that the player has, and its form.
pub(super) type Owned<'a> = (&'a Creature, &'a CreatureForm);

impl<'a> Builder<'a> {
    pub(super) fn monster(self, form: &CreatureForm) -> &'a Monster {
        &self.rules.monsters[&form.monster_id]
    }

    pub(super) fn name(self, form: &CreatureForm) -> String {
        self.string(&self.monster(form).name)
    }

    /// Its name, once it has been sighted.
    pub(super) fn known_name(self, form: &CreatureForm) -> String {
        match self.held.codex_state(form) {
            CodexState::Unknown => self.text(Text::Nameless),
            _ => self.name(form),
        }
    }

    pub(super) fn is_recorded(self, form: &CreatureForm) -> bool {
        self.held.codex_state(form) >= CodexState::Recorded
    }

    pub(super) fn shape(self, form: &CreatureForm) -> Option<TextureId> {
        self.playthrough.picture(&shape_of(&form.icon))
    }

    /// Its portrait once it is recorded, and its silhouette until then.
    pub(super) fn likeness(self, form: &CreatureForm) -> Picture {
        match self.is_recorded(form) {
            true => self.picture(&form.icon),
            false => self.shape(form).map_or(Picture::None, Picture::Silhouette),
        }
    }

    pub(super) fn face(self, form: &CreatureForm) -> Good {
        Good { picture: self.likeness(form), name: self.known_name(form), ..Good::default() }
    }

    pub(super) fn element(self, id: &Id<Element>) -> Tag {
        let element = &self.rules.elements[id];
        Tag { name: self.string(&element.name), colour: Some(element.colour) }
    }

    pub(super) fn colour(self, form: &CreatureForm) -> Option<[u8; 3]> {
        Some(self.rules.elements[&self.monster(form).element].colour)
    }

    /// Its element, its role and its grade.
    pub(super) fn traits(self, form: &CreatureForm) -> Vec<Tag> {
        let grade = self.wilds.grade_of(form);
        vec![
            self.element(&self.monster(form).element),
            tag(self.string(form.role.name())),
            Tag { name: self.string(&grade.name), colour: Some(grade.colour) },
        ]
    }

    pub(super) fn role_text(self, form: &CreatureForm) -> String {
        self.text(match form.role {
            Role::Vanguard => Text::AboutVanguard,
            Role::Breaker => Text::AboutBreaker,
            Role::Warden => Text::AboutWarden,
            Role::Tuner => Text::AboutTuner,
        })
    }

    pub(super) fn creature_entry(self, (creature, form): Owned) -> Entry {
        Entry {
            picture: self.picture(&form.icon),
            colour: self.colour(form),
            title: self.name(form),
            subtitle: self.string(form.role.name()),
            figure: Some(Good { amount: self.level(creature.level), ..Good::default() }),
            ..Entry::default()
        }
    }

    pub(super) fn creature_detail(self, (creature, form): Owned) -> Detail {
        Detail {
            picture: self.picture(&form.icon),
            colour: self.colour(form),
            title: self.name(form),
            tags: [vec![tag(self.level(creature.level))], self.traits(form)].concat(),
            ..Detail::default()
        }
    }

    /// Health, attack, defence, speed and the two critical stats, before and after.
    pub(super) fn stats(self, stats: [StatBlock; 2]) -> Vec<Figure> {
        let best = |form: &CreatureForm| {
            let level = self.wilds.level_cap(form);
            self.held.stats(&Creature {
                rank: u32::MAX,
                ..Creature::new(form.monster_id.clone(), level)
            })
        };
        let bests = Vec::from_iter(self.wilds.forms.iter().map(best));
        let figure = |name, stat: fn(&StatBlock) -> u32, show: fn(u32) -> String| {
            let (values, most) = (stats.each_ref().map(stat), bests.iter().map(stat).max());
            // The root leaves room to see a young creature's bar grow.
            let shares = values.map(|value| share(value, most.unwrap_or(1)).sqrt());
            Figure { shares: Some(shares), ..change(self.text(name), values, show) }
        };
        let plain = |value: u32| value.to_string();
        vec![
            figure(Text::Health, |it| it.hp, plain),
            figure(Text::Attack, |it| it.attack, plain),
            figure(Text::Defence, |it| it.defence, plain),
            figure(Text::Speed, |it| it.speed, plain),
            figure(Text::CritRate, |it| it.crit_rate, percent),
            figure(Text::CritPower, |it| it.crit_power, percent),
        ]
    }

    pub(super) fn skill_name(self, id: &Id<Skill>) -> String {
        self.string(self.wilds.skill_texts.get(id).map_or(id.as_str(), |texts| &texts.name))
    }

    /// A skill with its cooldown, and with its level if a `creature` can train it.
    pub(super) fn skill(self, id: &Id<Skill>, creature: Option<&Creature>) -> Block {
        let skill = &self.rules.skills[id];
        let colour = skill.element.as_ref().map(|element| self.rules.elements[element].colour);
        let trained = creature.filter(|_| self.wilds.skill_levels.contains_key(id));
        let level = trained.map(|creature| self.level(creature.skill_level(id)));
        let text = self.wilds.skill_texts.get(id).map(|texts| self.string(&texts.description));
        Block::Skill {
            name: Tag { name: self.skill_name(id), colour },
            note: Vec::from_iter(level.into_iter().chain([self.seconds(skill.cooldown)]))
                .join(" · "),
            text: text.unwrap_or_default(),
        }
    }

    pub(super) fn skills(self, form: &CreatureForm, creature: Option<&Creature>) -> Vec<Block> {
        let skills =
            self.monster(form).skills.iter().map(|row| self.skill(&row.skill_id, creature));
        [self.heading(Text::Skills)].into_iter().chain(skills).collect()
    }
}
