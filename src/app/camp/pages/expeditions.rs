//! Sending creatures to a region, and calling them back with what they have gathered.

use super::creatures::Owned;
use super::words::{out_of, percent, share, tag};
use super::{Builder, Card, Errand, Page, Sequel, Text};
use crate::game::wilds::{Expedition, Gain, Order};
use crate::rules::wilds::WildRegion;
use crate::rules::{WHOLE, scaled};
use crate::ui::camp::{Block, Choice, Detail, Entry, Good, Group, Mark, Moment, Tone};

const HOUR: u64 = 3600;

impl<'a> Builder<'a> {
    pub(super) fn expeditions(self) -> Page<'a> {
        let (mut page, held) = (Page::default(), self.held);
        let away =
            Vec::from_iter(held.owned().filter_map(|owned| {
                Some((owned, held.profile.expeditions.get(&owned.1.species_id)?))
            }));
        page.begin(Group {
            note: out_of(away.len(), self.wilds.idle.most_away),
            if_empty: self.text(Text::NobodyAway),
            ..self.group(Text::Away)
        });
        for (owned, expedition) in away {
            let (hours, most) = (held.haul(expedition).hours, self.most_hours());
            let region = self.wilds.regions.get(&expedition.region);
            let amount = self.fill(Text::Hours, "hours", format!("{hours}/{most}"));
            let entry = Entry {
                subtitle: region.map(|it| self.string(&it.name)).unwrap_or_default(),
                figure: Some(Good { amount, ..Good::default() }),
                progress: Some(self.time_share(expedition)),
                mark: if hours >= most { Mark::Ready } else { Mark::None },
                ..self.creature_entry(owned)
            };
            page.add(owned.1.species_id.as_str(), entry, move |_| {
                self.recall_card(owned, expedition)
            });
        }

        let add = |page: &mut Page<'a>, owned: Owned<'a>, mark| {
            let entry = Entry { mark, ..self.creature_entry(owned) };
            page.add(owned.1.species_id.as_str(), entry, move |it| self.dispatch_card(owned, it));
        };
        page.begin(Group { if_empty: self.text(Text::NobodyResting), ..self.group(Text::Resting) });
        held.residents().for_each(|owned| add(&mut page, owned, Mark::None));
        if held.party().next().is_some() {
            page.begin(self.group(Text::Following));
            held.party().for_each(|owned| add(&mut page, owned, Mark::Locked));
        }
        page
    }

    fn most_hours(self) -> u32 {
        self.wilds.idle.most_hours.get().into()
    }

    fn time_share(self, expedition: &Expedition) -> f32 {
        share(expedition.seconds.try_into().unwrap_or(u32::MAX), self.most_hours() * HOUR as u32)
    }

    fn dispatch_card(self, owned @ (_, form): Owned, chosen: usize) -> Card {
        let mut regions = Vec::from_iter(self.wilds.regions.values());
        regions.sort_by_key(|region| region.order);
        let chosen = chosen.min(regions.len().saturating_sub(1));
        let plan =
            regions.get(chosen).and_then(|it| self.held.plan(&form.species_id, &it.region_id));
        let Some(plan) = plan else { return self.creature_detail(owned).into() };
        let region = regions[chosen];

        let choice =
            |region: &&WildRegion| Choice { name: self.string(&region.name), is_ready: false };
        let mut detail = self.away_detail(owned, region);
        (detail.choices, detail.chosen) = (regions.iter().map(choice).collect(), chosen);
        detail.blocks = self.prospects(&plan, region);
        let notice = Sequel::Notice(self.fill(Text::Dispatched, "name", self.name(form)));
        let order = Order::Dispatch(form.species_id.clone(), region.region_id.clone());
        self.card(
            detail,
            Text::VerbDispatch,
            Errand::new(order, &self.wilds.camp_sounds.dispatched, notice),
        )
    }

    /// The region's postcard, with the creature in its corner.
    fn away_detail(self, owned @ (creature, form): Owned, region: &WildRegion) -> Detail {
        let (own, element) = (self.creature_detail(owned), &self.monster(form).element);
        let bonus = percent(self.wilds.idle.element_factor.saturating_sub(WHOLE));
        let values = [("element", &*self.element(&region.theme_element).name), ("bonus", &*bonus)];
        Detail {
            picture: self.postcard(&region.background),
            former: own.picture,
            tags: vec![tag(self.level(creature.level)), self.element(element)],
            text: self.rules.strings.fill(Text::AboutRegion.id(), &values),
            ..own
        }
    }

    fn recall_card(self, owned @ (_, form): Owned, expedition: &Expedition) -> Card {
        let (region, haul) =
            (self.wilds.regions.get(&expedition.region), self.held.haul(expedition));
        let mut detail =
            region.map_or_else(|| self.creature_detail(owned), |it| self.away_detail(owned, it));
        let name = match haul.hours >= self.most_hours() {
            true => self.text(Text::Laden),
            false => {
                self.fill(Text::NextHour, "time", self.duration(HOUR - expedition.seconds % HOUR))
            }
        };
        let figure = self.fill(Text::Hours, "hours", out_of(haul.hours, self.most_hours()));
        detail.blocks = vec![Block::Gauge { name, figure, share: self.time_share(expedition) }];
        detail.blocks.push(match haul.hours {
            0 => Block::Text(self.text(Text::NothingYet), Tone::Bad),
            _ => Block::Goods(self.sums(vec![
                Gain::Currency(self.rules.battle.gold.clone(), haul.gold),
                Gain::Currency(self.wilds.idle.food.clone(), haul.food),
            ])),
        });
        detail.blocks.extend(region.into_iter().flat_map(|it| self.prospects(expedition, it)));

        let (back, sounds) =
            (self.fill(Text::Recalled, "name", self.name(form)), &self.wilds.camp_sounds);
        let moment = Moment {
            heading: self.text(Text::WelcomeBack),
            text: back.clone(),
            picture: self.picture(&form.icon),
            colour: self.colour(form),
            ..Moment::default()
        };
        let order = Order::Recall(form.species_id.clone());
        let errand = match haul.hours {
            0 => Errand::new(order, &sounds.rested, Sequel::Notice(back)),
            _ => Errand::new(order, &sounds.rewarded, Sequel::Moment(moment.into())),
        };
        self.card(detail, Text::VerbRecall, errand)
    }

    /// The totals after each hour, and all that may be found.
    fn prospects(self, expedition: &Expedition, region: &WildRegion) -> Vec<Block> {
        let hauls =
            Vec::from_iter((1..=self.most_hours()).map(|it| self.held.haul_after(expedition, it)));
        let names =
            [&self.rules.battle.gold, &self.wilds.idle.food].map(|id| self.currency(id).name);
        let [gold, food] = names;
        let rows = vec![
            (self.text(Text::Hour), hauls.iter().map(|it| it.hours.to_string()).collect()),
            (gold, hauls.iter().map(|it| it.gold.to_string()).collect()),
            (food, hauls.iter().map(|it| it.food.to_string()).collect()),
        ];
        vec![
            Block::Heading(format!("{} {}", self.text(Text::Yield), percent(expedition.factor))),
            Block::Table { rows, done: self.held.haul(expedition).hours as usize },
            self.heading(Text::Finds),
            Block::Goods(self.finds(region)),
        ]
    }

    /// Each find, with its chance of coming at least once in a whole expedition.
    fn finds(self, region: &WildRegion) -> Vec<Good> {
        let mut misses: Vec<(Gain, u32)> = Vec::new();
        for hour in region.yields.iter().take(self.most_hours() as usize) {
            for drop in &self.wilds.drops[&hour.drop_group_id].drops {
                for (gain, chance) in self.chances(&drop.reward_group_id) {
                    let miss = WHOLE.saturating_sub(scaled(drop.rate, chance));
                    match misses.iter_mut().find(|(earlier, _)| *earlier == gain) {
                        Some((_, so_far)) => *so_far = scaled(*so_far, miss),
                        None => misses.push((gain, miss)),
                    }
                }
            }
        }
        let show =
            |(gain, miss): (Gain, u32)| Good { amount: percent(WHOLE - miss), ..self.gain(&gain) };
        misses.into_iter().map(show).collect()
    }
}
