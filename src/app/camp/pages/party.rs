//! The party, the creatures that are left out of it, and the satchel.

use super::creatures::Owned;
use super::words::{out_of, tag};
use super::{Builder, Card, Errand, Page, Sequel, Text};
use crate::game::wilds::Order;
use crate::rules::{Id, Item};
use crate::ui::camp::{Block, Choice, Detail, Entry, Group, Mark, Tone};

const SATCHEL_COLUMNS: usize = 4;

impl<'a> Builder<'a> {
    pub(super) fn party(self) -> Page<'a> {
        let (mut page, held) = (Page::default(), self.held);
        let add = |page: &mut Page<'a>, owned: Owned<'a>| {
            let species = &owned.1.species_id;
            let mark =
                if self.is_ready(&Order::Lead(species.clone())) { Mark::Ready } else { Mark::None };
            let entry = Entry { mark, ..self.creature_entry(owned) };
            page.add(species.as_str(), entry, move |chosen| self.member_card(owned, chosen));
        };
        let (count, size) = (held.party().count(), usize::from(self.wilds.party.size));
        page.begin(Group { note: out_of(count, size), ..self.group(Text::Following) });
        held.party().for_each(|owned| add(&mut page, owned));
        for place in count..size {
            let entry = Entry { title: self.text(Text::Vacancy), ..Entry::default() };
            page.add(format!("place {place}"), entry, move |_| self.vacancy_card());
        }

        page.begin(Group { if_empty: self.text(Text::NobodyResting), ..self.group(Text::Resting) });
        held.residents().for_each(|owned| add(&mut page, owned));
        let away =
            held.owned().filter(|it| held.profile.expeditions.contains_key(&it.1.species_id));
        if away.clone().next().is_some() {
            page.begin(self.group(Text::Away));
            away.for_each(|owned| add(&mut page, owned));
        }

        let if_empty = self.text(Text::SatchelEmpty);
        page.begin(Group { columns: SATCHEL_COLUMNS, if_empty, ..self.group(Text::Satchel) });
        for (id, _) in self.rules.items.iter().filter(|(id, _)| held.kept(id) > 0) {
            let (picture, subtitle) = (self.item_picture(id), format!("×{}", held.kept(id)));
            let entry = Entry { picture, subtitle, ..Entry::default() };
            page.add(format!("item {}", id.as_str()), entry, move |_| self.keepsake_card(id));
        }
        page
    }

    fn vacancy_card(self) -> Card {
        let mut card = self.no_creatures();
        card.detail.title = self.text(Text::Vacancy);
        if self.held.residents().next().is_some() {
            card.detail.text = self.text(Text::HowToFill);
        }
        card
    }

    fn keepsake_card(self, id: &Id<Item>) -> Card {
        let (item, most) = (self.item(id), self.wilds.keepsakes.get(id).map(|it| it.stack_max));
        let count = most.map(|most| tag(out_of(self.held.kept(id), most)));
        Card::from(Detail {
            picture: item.picture,
            title: item.name,
            tags: count.into_iter().collect(),
            text: self.item_text(id),
            blocks: self.uses(id),
            ..Detail::default()
        })
    }

    /// If the party is full, the choices are whose place a creature takes.
    fn member_card(self, owned @ (creature, form): Owned, chosen: usize) -> Card {
        let (held, species, sounds) = (self.held, &form.species_id, &self.wilds.camp_sounds);
        let is_resting = held.residents().any(|(_, it)| it.species_id == *species);
        let rivals = Vec::from_iter(held.party().filter(|_| is_resting && held.is_party_full()));
        let chosen = if chosen < rivals.len() { chosen } else { 0 };
        let rival = rivals.get(chosen);

        let stats = [rival.map_or(creature, |it| it.0), creature].map(|it| held.stats(it));
        let swap = rival.map(|it| self.fill(Text::InPlaceOf, "name", self.name(it.1)));
        let mut blocks = vec![Block::Heading(swap.unwrap_or_else(|| self.text(Text::Stats)))];
        blocks.push(Block::Figures(self.stats(stats)));
        blocks.extend(self.skills(form, Some(creature)));
        if held.profile.expeditions.contains_key(species) {
            blocks.insert(0, Block::Text(self.text(Text::HowToRecall), Tone::Plain));
        }
        let choice = |(_, form): &Owned| Choice { name: self.name(form), is_ready: false };
        let detail = Detail {
            text: self.role_text(form),
            choices: rivals.iter().map(choice).collect(),
            chosen,
            blocks,
            ..self.creature_detail(owned)
        };

        let notice = |text| Sequel::Notice(self.fill(text, "name", self.name(form)));
        if held.is_in_party(species) {
            let errand =
                Errand::new(Order::Rest(species.clone()), &sounds.rested, notice(Text::Rested));
            return self.card(detail, Text::VerbRest, errand);
        }
        let mut errand =
            Errand::new(Order::Lead(species.clone()), &sounds.joined, notice(Text::Joined));
        errand.orders.splice(..0, rival.map(|it| Order::Rest(it.1.species_id.clone())));
        self.card(detail, if rival.is_some() { Text::VerbSwap } else { Text::VerbLead }, errand)
    }
}
