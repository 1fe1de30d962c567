//! The shop's counters, its attachments for weapons, and the daily gift of a pass.

use super::words::{change, tag};
use super::{Builder, Card, Errand, Page, Sequel, Text};
use crate::game::wilds::{Gain, Offer, Order};
use crate::rules::wilds::{Benefit, Cycle, Package, Shop};
use crate::rules::{Id, Item};
use crate::ui::camp::{Block, Detail, Entry, Good, Group, Mark, Moment, Tone};

/// The item that an offer is, if it is one and no more.
fn sole_item<'b>(offer: &'b Offer) -> Option<&'b Id<Item>> {
    match &offer.contents[..] {
        [Gain::Item(id, _)] => Some(id),
        _ => None,
    }
}

impl<'a> Builder<'a> {
    pub(super) fn shop(self) -> Page<'a> {
        let mut page = Page::default();
        if self.held.gifts().next().is_some() {
            page.begin(Group { note: self.renewal(Cycle::Daily), ..self.group(Text::DailyGift) });
            let is_due = self.is_ready(&Order::Gift);
            let pass = self.pass();
            let entry = Entry {
                picture: pass.picture,
                title: pass.name,
                subtitle: self.text(if is_due { Text::GiftWaiting } else { Text::Collected }),
                mark: if is_due { Mark::Ready } else { Mark::Done },
                ..Entry::default()
            };
            page.add("the gift", entry, move |_| self.gift_card());
        }
        for shop in &self.wilds.shops {
            let is_attachment = |offer: &Offer| {
                sole_item(offer).is_some_and(|id| self.rules.items[id].kind.attachment().is_some())
            };
            let (attachments, goods): (Vec<_>, _) =
                self.held.offers(shop).into_iter().partition(is_attachment);
            let counters =
                [(self.string(&shop.name), goods), (self.text(Text::Upgrades), attachments)];
            for (heading, offers) in counters.into_iter().filter(|it| !it.1.is_empty()) {
                let note = shop.cycle.map(|cycle| self.renewal(cycle)).unwrap_or_default();
                page.begin(Group { heading, note, ..Group::default() });
                for offer in offers {
                    let (key, entry) =
                        (offer.slot.slot_id.as_str(), self.offer_entry(shop, &offer));
                    page.add(key, entry, move |_| self.offer_card(shop, &offer));
                }
            }
        }
        page
    }

    pub(super) fn renewal(self, cycle: Cycle) -> String {
        self.fill(Text::TimeLeft, "time", self.duration(self.held.seconds_left(cycle)))
    }

    fn package(self, offer: &Offer) -> Option<&'a Package> {
        offer.slot.package_id.as_ref().map(|id| &self.wilds.packages[id])
    }

    /// An offer's picture and name: those of its package, or else of the first thing in it.
    fn ware(self, offer: &Offer) -> Good {
        if let Some(package) = self.package(offer) {
            let (picture, name) = (self.picture(&package.icon), self.string(&package.name));
            return Good { picture, name, ..Good::default() };
        }
        let Some(first) = offer.contents.first() else { return Good::default() };
        let mut good = self.gain(first);
        if let Some([_, count]) = self.stock(first).filter(|[_, count]| *count > 1) {
            good.name += &format!(" ×{count}");
        }
        good
    }

    fn limit(self, shop: &Shop, offer: &Offer) -> Option<String> {
        Some(match offer.left? {
            0 if shop.cycle.is_none() => self.text(Text::Owned),
            0 => self.text(Text::SoldOut),
            left => self.fill(Text::Left, "count", left),
        })
    }

    fn offer_entry(self, shop: &Shop, offer: &Offer) -> Entry {
        let (ware, cost, needs) = (self.ware(offer), &offer.slot.cost, self.held.needs_of(offer));
        let lacks = |is_spent| needs.iter().any(|it| it.is_spent == is_spent && !it.is_met());
        let mark = match offer.left {
            Some(0) => Mark::Done,
            _ if lacks(false) => Mark::Locked,
            _ => Mark::None,
        };
        let price = self.package(offer).map(|it| it.price(cost.amount, self.rules.language));
        let price = Good {
            amount: price.unwrap_or_else(|| cost.amount.to_string()),
            tone: if lacks(true) { Tone::Bad } else { Tone::Plain },
            ..self.currency(&cost.currency_id)
        };
        let stock = offer.contents.first().and_then(|gain| self.stock(gain));
        let held = stock.filter(|_| offer.contents.len() == 1);
        let held = held.map(|[held, _]| self.fill(Text::Held, "count", held));
        Entry {
            picture: if mark == Mark::None { ware.picture } else { ware.picture.dimmed() },
            title: ware.name,
            subtitle: self.limit(shop, offer).or(held).unwrap_or_default(),
            figure: (mark != Mark::Done).then_some(price),
            mark,
            ..Entry::default()
        }
    }

    fn offer_card(self, shop: &Shop, offer: &Offer) -> Card {
        let (ware, item) = (self.ware(offer), sole_item(offer));
        let mut blocks = item.map(|id| self.uses(id)).unwrap_or_default();
        if blocks.is_empty() {
            let stock = |gain: &Gain| {
                let [held, more] = self.stock(gain)?;
                let after = if offer.left == Some(0) { held } else { held.saturating_add(more) };
                Some(change(self.gain(gain).name, [held, after], |it| it.to_string()))
            };
            blocks = vec![
                self.heading(Text::YouGet),
                self.rewards(&offer.slot.reward_group_id),
                self.heading(Text::YouHave),
                Block::Figures(offer.contents.iter().filter_map(stock).collect()),
            ];
        }
        let text = match (item, &offer.contents[..]) {
            (Some(id), _) => self.item_text(id),
            (_, [Gain::Shards(..)]) => self.text(Text::AboutShards),
            (_, [Gain::Currency(id, _)]) if *id == self.wilds.idle.food => {
                self.text(Text::AboutFood)
            }
            (_, [Gain::Currency(id, _)]) => {
                let weapon =
                    self.rules.weapons.values().find(|it| it.ammunition.currency_id == *id);
                let name = weapon.map(|weapon| self.string(&weapon.name));
                name.map(|name| self.fill(Text::AboutAmmunition, "weapon", name))
                    .unwrap_or_default()
            }
            _ => String::new(),
        };
        let (picture, bought) = (ware.picture, self.text(Text::Bought));
        let sequel = match self.package(offer) {
            Some(_) => {
                let text = ware.name.clone();
                Sequel::Moment(
                    Moment { heading: bought, text, picture, ..Moment::default() }.into(),
                )
            }
            None => Sequel::Notice(format!("{bought} · {}", ware.name)),
        };
        let tags = [Some(self.string(&shop.name)), self.limit(shop, offer)].into_iter().flatten();
        let (title, tags) = (ware.name, tags.map(tag).collect());
        let detail = Detail { picture, title, tags, text, blocks, ..Detail::default() };
        let order = Order::Buy(offer.slot.slot_id.clone());
        self.card(detail, Text::VerbBuy, Errand::new(order, &self.wilds.camp_sounds.bought, sequel))
    }

    /// The first item in the satchel that brings a gift.
    fn pass(self) -> Good {
        let is_gift = |benefit: &Benefit| matches!(benefit, Benefit::DailyGift { .. });
        let mut passes = self.wilds.keepsakes.iter().filter(|it| it.1.benefits.iter().any(is_gift));
        let pass = passes.find(|(id, _)| self.held.kept(id) > 0);
        pass.map(|(id, _)| self.item(id)).unwrap_or_default()
    }

    fn gift_card(self) -> Card {
        let (Good { picture, name, .. }, title) = (self.pass(), self.text(Text::DailyGift));
        let moment = Moment { heading: title.clone(), text: name, picture, ..Moment::default() };
        let gifts = self.held.gifts().map(|group| self.rewards(group));
        let detail = Detail {
            picture,
            title,
            tags: vec![tag(self.renewal(Cycle::Daily))],
            text: self.text(Text::AboutGift),
            blocks: [self.heading(Text::YouGet)].into_iter().chain(gifts).collect(),
            ..Detail::default()
        };
        let sound = &self.wilds.camp_sounds.rewarded;
        self.card(
            detail,
            Text::VerbCollect,
            Errand::new(Order::Gift, sound, Sequel::Moment(moment.into())),
        )
    }
}
