//! Levels, resonance, awakening and skills, each with the creature before and after.

use super::creatures::Owned;
use super::weapons::damage;
use super::words::{change, out_of, percent, share};
use super::{Builder, Card, Errand, Page, Sequel, Text};
use crate::game::wilds::{Creature, Order, Refusal, Subject};
use crate::rules::wilds::CreatureForm;
use crate::rules::{Id, Outcome, Skill, scaled};
use crate::ui::camp::{Block, Change, Choice, Detail, Entry, Figure, Group, Mark, Moment};

/// The stats that levels and resonance raise come first, and there are this many.
const GROWING_STATS: usize = 3;

impl<'a> Builder<'a> {
    pub(super) fn growth(self) -> Page<'a> {
        let (mut page, held) = (Page::default(), self.held);
        let others = Vec::from_iter(held.owned().filter(|it| !held.is_in_party(&it.1.species_id)));
        for (heading, creatures) in
            [(Text::Following, held.party().collect()), (Text::Others, others)]
        {
            page.begin(Group { if_empty: self.text(Text::NobodyYet), ..self.group(heading) });
            for owned @ (creature, form) in creatures {
                let species = &form.species_id;
                // A level can nearly always be bought, so only the rarer steps are pointed out.
                let steps = [Order::Awaken(species.clone()), Order::Resonate(species.clone())];
                let entry = Entry {
                    mark: if steps.iter().any(|it| self.is_ready(it)) {
                        Mark::Ready
                    } else {
                        Mark::None
                    },
                    progress: Some(share(creature.level, self.wilds.level_cap(form))),
                    ..self.creature_entry(owned)
                };
                page.add(species.as_str(), entry, move |chosen| self.growth_card(owned, chosen));
            }
        }
        page
    }

    fn growth_card(self, owned @ (creature, form): Owned, chosen: usize) -> Card {
        let species = || form.species_id.clone();
        let mut steps = vec![
            (self.text(Text::StepLevel), Order::Level(species())),
            (self.text(Text::StepResonance), Order::Resonate(species())),
            (self.text(Text::StepAwakening), Order::Awaken(species())),
        ];
        let skills = self.monster(form).skills.iter().map(|row| &row.skill_id);
        let trainable = skills.filter(|id| self.wilds.skill_levels.contains_key(id));
        steps
            .extend(trainable.map(|id| (self.skill_name(id), Order::Train(species(), id.clone()))));

        let chosen = chosen.min(steps.len() - 1);
        let order = steps[chosen].1.clone();
        let choice = |(name, order)| Choice { name, is_ready: self.is_ready(&order) };
        let choices = steps.into_iter().map(choice).collect();
        let detail = Detail { choices, chosen, ..self.creature_detail(owned) };
        let after = self.held.growth(&order).map_or_else(|_| creature.clone(), |(after, _)| after);
        let is_at_cap = self.held.quote(&order) == Err(Refusal::AtCap);
        let goes_on = self.wilds.awakenings.contains_key(&form.monster_id)
            && !matches!(order, Order::Resonate(_));

        let mut card = match &order {
            Order::Resonate(_) => self.resonance(detail, owned, &after, order),
            Order::Awaken(_) => self.awakening(detail, owned, &after, order),
            Order::Train(_, skill) => self.training(detail, owned, &after, skill),
            _ => self.levelling(detail, owned, &after, order),
        };
        if let Some(deed) = card.detail.deed.as_mut().filter(|_| is_at_cap && goes_on) {
            deed.refusal = Some(self.text(Text::WhyAwaken));
        }
        card
    }

    fn growing_stats(self, creatures: [&Creature; 2]) -> Vec<Figure> {
        let mut figures = self.stats(creatures.map(|it| self.held.stats(it)));
        figures.truncate(GROWING_STATS);
        figures
    }

    fn levelling(
        self,
        detail: Detail,
        (before, form): Owned,
        after: &Creature,
        order: Order,
    ) -> Card {
        let (levels, cap) = ([before.level, after.level], self.wilds.level_cap(form));
        let level = change(self.text(Text::StepLevel), levels, |it| it.to_string());
        let level = Figure { shares: Some(levels.map(|it| share(it, cap))), ..level };
        let blocks = vec![
            Block::Heading(self.fill(Text::LevelCapOf, "level", cap)),
            Block::Figures([vec![level], self.growing_stats([before, after])].concat()),
        ];
        let detail = Detail { text: self.text(Text::AboutLevels), blocks, ..detail };
        let notice = Sequel::Notice(self.fill(Text::Levelled, "level", after.level));
        self.card(detail, Text::VerbLevel, Errand::new(order, &self.wilds.camp_sounds.grew, notice))
    }

    fn resonance(
        self,
        detail: Detail,
        (before, form): Owned,
        after: &Creature,
        order: Order,
    ) -> Card {
        let count = self.wilds.grade_of(form).ranks.len() as u32;
        let name = self.fill(Text::Rank, "rank", out_of(before.rank.min(count), count));
        let blocks = vec![
            Block::Ranks { name, lit: before.rank, count, is_rising: after.rank > before.rank },
            Block::Figures(self.growing_stats([before, after])),
        ];
        let detail = Detail { text: self.text(Text::AboutResonance), blocks, ..detail };
        let notice = Sequel::Notice(self.fill(Text::Resonated, "rank", after.rank));
        self.card(
            detail,
            Text::VerbResonate,
            Errand::new(order, &self.wilds.camp_sounds.grew, notice),
        )
    }

    fn training(
        self,
        detail: Detail,
        (before, form): Owned,
        after: &Creature,
        id: &Id<Skill>,
    ) -> Card {
        let (skill, both) = (&self.rules.skills[id], [before, after]);
        let (levels, cap) = (both.map(|it| it.skill_level(id)), self.wilds.skill_cap(form, id));
        let factors = both.map(|it| self.held.skill_factor(it, id));
        let healing = skill.effects.iter().find_map(|effect| match effect.outcome {
            Outcome::Heal { power } => Some(power),
            _ => None,
        });
        let powers = [(Text::Damage, damage(skill)), (Text::Healing, healing.unwrap_or(0))];
        let figures = powers.into_iter().filter(|(_, power)| *power > 0).map(|(name, power)| {
            // A step of a small heal is less than one per cent.
            let tenths = |power: u32| format!("{}%", (f64::from(power) / 10.0).round() / 10.0);
            change(self.text(name), factors.map(|factor| scaled(power, factor)), tenths)
        });
        let ranks = Block::Ranks {
            name: self.fill(Text::LevelCapOf, "level", cap),
            lit: levels[0],
            count: cap,
            is_rising: levels[1] > levels[0],
        };
        let strength = change(self.text(Text::Strength), factors, percent);
        let figures = Block::Figures([strength].into_iter().chain(figures).collect());
        let blocks = vec![self.skill(id, Some(before)), ranks, figures];
        let detail = Detail { text: self.text(Text::AboutTraining), blocks, ..detail };
        let notice =
            format!("{} · {}", self.skill_name(id), self.fill(Text::Levelled, "level", levels[1]));
        let order = Order::Train(form.species_id.clone(), id.clone());
        let errand = Errand::new(order, &self.wilds.camp_sounds.grew, Sequel::Notice(notice));
        self.card(detail, Text::VerbTrain, errand)
    }

    fn awakening(
        self,
        detail: Detail,
        (before, form): Owned,
        after: &Creature,
        order: Order,
    ) -> Card {
        let next = self.wilds.form(&after.form).unwrap_or(form);
        let caps = [form, next].map(|it| self.wilds.level_cap(it));
        let mut figures = self.growing_stats([before, after]);
        figures.push(change(self.text(Text::LevelCap), caps, |it| it.to_string()));
        let mut blocks = vec![Block::Figures(figures)];
        let is_new =
            |id: &&Id<Skill>| self.monster(form).skills.iter().all(|it| it.skill_id != **id);
        let learnt = self.monster(next).skills.iter().map(|row| &row.skill_id).filter(is_new);
        for id in learnt {
            blocks.extend([self.heading(Text::NewSkill), self.skill(id, None)]);
        }

        let moment = Sequel::Moment(self.awakened([form, next], blocks.clone()).into());
        let detail = match next.stage > form.stage {
            true => Detail {
                picture: self.likeness(next),
                former: detail.picture,
                title: self.known_name(next),
                tags: self.traits(next),
                text: self.fill(Text::AboutAwakening, "name", self.name(form)),
                blocks,
                ..detail
            },
            false => Detail { text: self.string(&form.description), blocks, ..detail },
        };
        let needs = self.held.quote(&order).unwrap_or_default();
        let errand = Errand::new(order, &self.wilds.camp_sounds.gathering, moment);
        let mut card = self.card(detail, Text::VerbAwaken, errand);
        let shown = card.detail.deed.iter_mut().flat_map(|deed| &mut deed.needs);
        for (good, _) in shown.zip(needs).filter(|(_, it)| matches!(it.subject, Subject::Codex(_)))
        {
            let (met, wanted) = self.held.meetings(form);
            good.amount = out_of(met.min(wanted), wanted);
        }
        card
    }

    fn awakened(self, forms @ [old, new]: [&CreatureForm; 2], blocks: Vec<Block>) -> Moment {
        let former = self.picture(&old.icon);
        Moment {
            heading: self.name(new),
            text: self.fill(Text::Awakened, "name", self.name(old)),
            picture: self.picture(&new.icon),
            colour: self.colour(new),
            change: Some(Change { former, shapes: forms.map(|form| self.shape(form)) }),
            blocks,
            age: 0.0,
        }
    }
}
