//! The codex: an entry for each form, which tells more as more is learnt, and what completion pays.

use super::words::{out_of, percent, share, tag};
use super::{Builder, Card, Errand, Page, Sequel, Text};
use crate::game::wilds::Order;
use crate::rules::WHOLE;
use crate::rules::wilds::{CodexReward, CodexState, CreatureForm};
use crate::ui::camp::{Block, Detail, Entry, Good, Group, Mark, Moment, Picture, Tag, Tone};

const COLUMNS: usize = 4;

impl<'a> Builder<'a> {
    pub(super) fn codex(self) -> Page<'a> {
        let (mut page, (recorded, total)) = (Page::default(), self.held.completion());
        page.begin(Group {
            note: format!("{}%", self.held.completion_percent()),
            progress: Some(share(recorded, total)),
            columns: COLUMNS,
            ..self.group(Text::Completion)
        });
        for reward in &self.wilds.codex_rewards {
            let (picture, subtitle) = (self.prize_picture(reward), format!("{}%", reward.percent));
            let (mark, picture) = match self.held.profile.claimed.contains(&reward.percent) {
                true => (Mark::Done, picture.dimmed()),
                false if self.is_ready(&Order::Claim(reward.percent)) => (Mark::Ready, picture),
                false => (Mark::Locked, picture.dimmed()),
            };
            let entry = Entry { picture, subtitle: subtitle.clone(), mark, ..Entry::default() };
            page.add(subtitle, entry, move |_| self.prize_card(reward));
        }

        page.start = page.topics.len();
        let note = out_of(recorded, total);
        page.begin(Group { note, columns: COLUMNS, ..self.group(Text::Forms) });
        for form in &self.wilds.forms {
            let state = self.held.codex_state(form);
            let entry = Entry {
                picture: self.likeness(form),
                colour: self.colour(form),
                subtitle: form.display_code.to_uppercase(),
                mark: match state {
                    CodexState::Studied => Mark::Done,
                    CodexState::Sighted => Mark::Seen,
                    CodexState::Unknown | CodexState::Recorded => Mark::None,
                },
                ..Entry::default()
            };
            page.add(form.monster_id.as_str(), entry, move |_| self.form_detail(form).into());
        }
        page
    }

    fn prize_picture(self, reward: &CodexReward) -> Picture {
        let first = self.held.contents(&reward.reward_group_id).into_iter().next();
        first.map_or(Picture::None, |(gain, _)| self.gain(&gain).picture)
    }

    fn prize_card(self, reward: &CodexReward) -> Card {
        let title = self.fill(Text::Prize, "percent", reward.percent);
        let (picture, (recorded, total)) = (self.prize_picture(reward), self.held.completion());
        let wanted = (reward.percent * total).div_ceil(100);
        let gauge = Block::Gauge {
            name: self.text(Text::FormsRecorded),
            figure: out_of(recorded.min(wanted), wanted),
            share: share(recorded, wanted),
        };
        let heading = self.text(Text::Rewarded);
        let moment = Moment { heading, text: title.clone(), picture, ..Moment::default() };
        let detail = Detail {
            picture,
            title,
            text: self.text(Text::AboutPrize),
            blocks: vec![gauge, self.heading(Text::Reward), self.rewards(&reward.reward_group_id)],
            ..Detail::default()
        };
        let (order, sound) = (Order::Claim(reward.percent), &self.wilds.camp_sounds.rewarded);
        self.card(
            detail,
            Text::VerbCollect,
            Errand::new(order, sound, Sequel::Moment(moment.into())),
        )
    }

    fn form_detail(self, form: &CreatureForm) -> Detail {
        let state = self.held.codex_state(form);
        let mut detail = Detail {
            picture: self.likeness(form),
            title: self.known_name(form),
            tags: vec![tag(form.display_code.to_uppercase()), tag(self.string(state.name()))],
            ..Detail::default()
        };
        if state < CodexState::Recorded {
            let is_wild = self.wilds.regions.values().any(|region| region.is_habitat_of(form));
            detail.text = self.text(match state {
                CodexState::Sighted => Text::AboutSighted,
                _ if is_wild => Text::AboutUnknown,
                _ => Text::NeverWild,
            });
            return detail;
        }
        detail.tags.extend(self.traits(form));
        (detail.colour, detail.text) = (self.colour(form), self.string(&form.description));
        detail.blocks = [self.habitat(form), self.lineage(form)].concat();
        if state == CodexState::Studied {
            detail.blocks.extend([self.weaknesses(form), self.skills(form, None)].concat());
        } else {
            let (met, wanted) = self.held.meetings(form);
            let (name, figure) = (self.text(Text::Meetings), out_of(met, wanted));
            let gauge = Block::Gauge { name, figure, share: share(met, wanted) };
            detail.blocks.extend([
                self.heading(Text::WeakTo),
                gauge,
                self.remark(Text::HowToStudy),
            ]);
        }
        detail
    }

    fn habitat(self, form: &CreatureForm) -> Vec<Block> {
        let mut regions =
            Vec::from_iter(self.wilds.regions.values().filter(|it| it.is_habitat_of(form)));
        regions.sort_by_key(|region| region.order);
        let places = Vec::from_iter(regions.iter().map(|region| Good {
            picture: self.postcard(&region.background),
            name: self.string(&region.name),
            ..Good::default()
        }));
        let block =
            if places.is_empty() { self.remark(Text::NeverWild) } else { Block::Goods(places) };
        vec![self.heading(Text::Habitat), block]
    }

    /// The forms of its species, with this one picked out.
    fn lineage(self, form: &CreatureForm) -> Vec<Block> {
        let kin =
            self.wilds.species[&form.species_id].forms.iter().filter_map(|id| self.wilds.form(id));
        let face = |kin: &CreatureForm| {
            let tone = if kin.stage == form.stage { Tone::Good } else { Tone::Plain };
            Good { tone, ..self.face(kin) }
        };
        let heading = self.fill(Text::FormOf, "place", out_of(form.stage, form.max_stage));
        vec![Block::Heading(heading), Block::Faces(kin.map(face).collect())]
    }

    fn weaknesses(self, form: &CreatureForm) -> Vec<Block> {
        let own = &self.monster(form).element;
        let part = |heading, is_wanted: fn(u32) -> bool| {
            let tags = Vec::from_iter(self.rules.elements.iter().filter_map(|(id, _)| {
                let (factor, element) =
                    (self.rules.affinity(Some(id), Some(own)), self.element(id));
                let name = format!("{} {}", element.name, percent(factor));
                is_wanted(factor).then_some(Tag { name, ..element })
            }));
            if tags.is_empty() {
                Vec::new()
            } else {
                vec![self.heading(heading), Block::Tags(tags)]
            }
        };
        [part(Text::WeakTo, |it| it > WHOLE), part(Text::Resists, |it| it < WHOLE)].concat()
    }
}
