//! The stages that can be travelled to: what lives in each, what it pays, and what opens it.

use super::words::{out_of, tag};
use super::{Builder, Card, Errand, Page, Sequel, Text};
use crate::app::menu::clock_time;
use crate::game::wilds::Order;
use crate::rules::text::WildsText;
use crate::rules::wilds::{Slot, WildRegion};
use crate::rules::{Monster, Stage, WHOLE};
use crate::ui::camp::{Block, Detail, Entry, Figure, Good, Mark};

impl<'a> Builder<'a> {
    pub(super) fn regions(self) -> Page<'a> {
        let mut page = Page::default();
        page.begin(self.group(Text::Destinations));
        for (number, stage) in (1..).zip(&self.rules.stages) {
            let region = &self.wilds.regions[&stage.region_id];
            let entry = Entry {
                picture: self.postcard(&region.background),
                title: self.string(&stage.name),
                subtitle: self.string(&region.name),
                figure: Some(Good { amount: self.level(stage.level), ..Good::default() }),
                mark: match self.is_ready(&Order::Travel(number)) {
                    false => Mark::Locked,
                    true if self.held.profile.records.contains_key(&number) => Mark::Done,
                    true => Mark::Ready,
                },
                ..Entry::default()
            };
            page.add(number, entry, move |_| self.stage_card(number, stage, region));
        }
        page
    }

    fn stage_card(self, number: u32, stage: &Stage, region: &WildRegion) -> Card {
        let record = self.held.profile.records.get(&number);
        let mut blocks = self.wildlife(region);
        if let Some(rewards) = self.wilds.stage_rewards.get(&number) {
            let (heading, group) = match record {
                None => (Text::FirstReward, &rewards.first_reward_group_id),
                Some(_) => (Text::Reward, &rewards.reward_group_id),
            };
            blocks.extend([self.heading(heading), self.rewards(group)]);
        }
        if !self.held.is_hidden_slot_open(region) {
            let needs = self.held.requirements(region.encounters.requirement_group_id.as_ref());
            blocks.extend([self.heading(Text::HiddenNeeds), Block::Goods(self.needs(&needs))]);
        }
        blocks.extend([self.heading(Text::Records), Block::Figures(self.records(number))]);
        let guardian = &self.rules.monsters[&self.rules.regions[&stage.region_id].boss_id];
        let element = self.element(&region.theme_element);
        let detail = Detail {
            picture: self.postcard(&region.background),
            colour: element.colour,
            title: self.string(&stage.name),
            tags: vec![tag(self.string(&region.name)), element, tag(self.level(stage.level))],
            text: self.guardian_text(guardian),
            blocks,
            ..Detail::default()
        };
        let errand =
            Errand::new(Order::Travel(number), &self.wilds.camp_sounds.set_out, Sequel::Departure);
        self.card(detail, Text::VerbTravel, errand)
    }

    fn records(self, number: u32) -> Vec<Figure> {
        let figure = |id: &str, value: String| Figure {
            name: self.string(id),
            value,
            after: None,
            shares: None,
        };
        let par = self.wilds.chapters.get(&number).map(|it| clock_time(it.par.into()));
        let bests = self.held.profile.records.get(&number).into_iter().flat_map(|record| {
            [
                self.figure(Text::BestTime, clock_time(record.best_ticks)),
                figure(WildsText::ResultRank.id(), record.best_rank.letter().to_owned()),
                self.figure(Text::Clears, record.clears),
            ]
        });
        par.map(|par| figure(WildsText::ResultPar.id(), par)).into_iter().chain(bests).collect()
    }

    /// Names a guardian, and the elements whose companions can daze it.
    fn guardian_text(self, guardian: &Monster) -> String {
        let is_strong = |id| self.rules.affinity(Some(id), Some(&guardian.element)) > WHOLE;
        let strong = self.rules.elements.iter().filter(|(id, _)| is_strong(id));
        let names = Vec::from_iter(strong.map(|(_, element)| self.string(&element.name)));
        let bane = (!names.is_empty())
            .then(|| self.fill(Text::GuardianBane, "elements", names.join(", ")));
        let name = self.fill(Text::Guardian, "name", self.string(&guardian.name));
        Vec::from_iter([name].into_iter().chain(bane)).join(" ")
    }

    /// A region's creatures. One that is out of the common run says so until it has been sighted.
    fn wildlife(self, region: &WildRegion) -> Vec<Block> {
        let entries = region.encounters.entries.iter();
        let forms =
            entries.filter_map(|it| Some((self.wilds.form(&it.monster_id)?, it.encounter_slot)));
        let recorded = forms.clone().filter(|(form, _)| self.is_recorded(form)).count();
        let count = out_of(recorded, forms.clone().count());
        let faces = forms.map(|(form, slot)| {
            let is_sighted = self.held.profile.codex.contains_key(&form.monster_id);
            match slot {
                Slot::Rare if !is_sighted => {
                    Good { name: self.text(Text::SlotRare), ..self.face(form) }
                }
                Slot::Hidden if !is_sighted => {
                    Good { name: self.text(Text::SlotHidden), ..self.face(form) }
                }
                _ => self.face(form),
            }
        });
        vec![
            Block::Heading(self.fill(Text::Wildlife, "count", count)),
            Block::Faces(faces.collect()),
        ]
    }
}
