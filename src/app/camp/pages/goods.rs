//! What the player holds, needs and gains, each with its picture and its name.

use super::words::{out_of, percent};
use super::{Builder, Text};
use crate::game::wilds::{Gain, Need, Subject};
use crate::rules::text::WildsText;
use crate::rules::wilds::{Benefit, Species};
use crate::rules::{Currency, Id, Item, ItemKind, RewardGroup, RewardMode, WHOLE, Weapon};
use crate::ui::camp::{Block, Coin, Good, Picture, Tone};

fn good(picture: Picture, name: String) -> Good {
    Good { picture, name, ..Good::default() }
}

impl Builder<'_> {
    /// The currencies that the camp deals in, and the snares.
    pub(in crate::app::camp) fn purse(self) -> Vec<Coin> {
        let slots = self.wilds.shops.iter().flat_map(|shop| &shop.slots);
        let is_used = |id: &Id<Currency>| {
            [&self.rules.battle.gold, &self.wilds.idle.food].contains(&id)
                || slots.clone().any(|slot| slot.cost.currency_id == *id)
        };
        let used = self.rules.currencies.iter().filter(|(id, _)| is_used(id));
        let coins = used.map(|(id, row)| (self.picture(&row.icon), self.held.inventory.amount(id)));
        let snares = (self.item_picture(&self.wilds.collection.snare_item), self.held.snares());
        coins.chain([snares]).map(|(picture, amount)| Coin { picture, amount, change: 0 }).collect()
    }

    pub(super) fn item_picture(self, id: &Id<Item>) -> Picture {
        self.picture(&self.rules.items[id].picture)
    }

    pub(super) fn item(self, id: &Id<Item>) -> Good {
        good(self.item_picture(id), self.string(&self.rules.items[id].name))
    }

    pub(super) fn currency(self, id: &Id<Currency>) -> Good {
        let name = self.string(&self.wilds.currency_names[id]);
        good(self.picture(&self.rules.currencies[id].icon), name)
    }

    /// A weapon has the picture of the item that gives it.
    pub(super) fn weapon(self, id: &Id<Weapon>) -> Good {
        let gives = |kind: &ItemKind| matches!(kind, ItemKind::Armament { weapon_id, .. } if weapon_id == id);
        let item = self.rules.items.values().find(|item| gives(&item.kind));
        let picture = item.map_or(Picture::None, |item| self.picture(&item.picture));
        good(picture, self.string(&self.rules.weapons[id].name))
    }

    /// Shards go by the first form of their species.
    fn shards(self, species: &Id<Species>) -> Good {
        let first = &self.wilds.species[species].forms[0];
        let picture = self.picture(&self.wilds.field.shard_picture);
        let name = self.string(&self.rules.monsters[first].name);
        good(picture, self.rules.strings.fill(WildsText::Shards.id(), &[("species", &name)]))
    }

    pub(super) fn need(self, need: &Need) -> Good {
        let words = |name| good(Picture::None, name);
        let counted = out_of(need.held, need.wanted);
        let (good, amount) = match &need.subject {
            Subject::Currency(id) => (self.currency(id), counted),
            Subject::Item(id) => (self.item(id), counted),
            Subject::Shards(species) => (self.shards(species), counted),
            Subject::Level => (words(self.text(Text::NeedLevel)), counted),
            Subject::Completion => {
                (words(self.text(Text::TabCodex)), format!("{}% / {}%", need.held, need.wanted))
            }
            Subject::Codex(state) => {
                (words(self.fill(Text::NeedCodex, "state", self.string(state.name()))), "".into())
            }
            Subject::Stage(number) => {
                let name = self.string(&self.rules.stage(*number).name);
                (words(self.fill(Text::NeedStage, "stage", name)), String::new())
            }
            Subject::Weapon(id) => (self.weapon(id), String::new()),
        };
        Good { amount, tone: if need.is_met() { Tone::Good } else { Tone::Bad }, ..good }
    }

    pub(super) fn needs(self, needs: &[Need]) -> Vec<Good> {
        needs.iter().map(|need| self.need(need)).collect()
    }

    pub(super) fn gain(self, gain: &Gain) -> Good {
        let (good, amount) = match gain {
            Gain::Currency(id, amount) => (self.currency(id), amount),
            Gain::Item(id, amount) => (self.item(id), amount),
            Gain::Shards(species, amount) => (self.shards(species), amount),
            Gain::Creature(id, level) => {
                let picture = self.wilds.form(id).map_or(Picture::None, |it| self.likeness(it));
                let name = self.string(&self.rules.monsters[id].name);
                return Good { amount: self.level(*level), ..good(picture, name) };
            }
        };
        Good { amount: format!("+{amount}"), ..good }
    }

    /// How much of a gain's kind the player has, and how much the gain is.
    pub(super) fn stock(self, gain: &Gain) -> Option<[u32; 2]> {
        match gain {
            Gain::Currency(id, amount) => Some([self.held.inventory.amount(id), *amount]),
            Gain::Item(id, amount) => Some([self.held.kept(id), *amount]),
            Gain::Shards(species, amount) => Some([self.held.shards(species), *amount]),
            Gain::Creature(..) => None,
        }
    }

    /// Gains, with those of one kind added up.
    pub(in crate::app::camp) fn sums(self, gains: Vec<Gain>) -> Vec<Good> {
        Gain::summed(gains).iter().map(|gain| self.gain(gain)).collect()
    }

    /// All that a group can give, each with its chance.
    pub(super) fn chances(self, group: &Id<RewardGroup>) -> Vec<(Gain, u32)> {
        let contents = self.held.contents(group);
        let all = match self.rules.rewards[group].mode {
            RewardMode::Each => WHOLE.into(),
            RewardMode::One => contents.iter().map(|(_, rate)| u64::from(*rate)).sum::<u64>(),
        };
        let chance = |rate: u32| (u64::from(rate) * u64::from(WHOLE) / all.max(1)) as u32;
        contents.into_iter().map(|(gain, rate)| (gain, chance(rate))).collect()
    }

    pub(super) fn rewards(self, group: &Id<RewardGroup>) -> Block {
        let show = |(gain, chance): (Gain, u32)| {
            let mut good = self.gain(&gain);
            if chance < WHOLE {
                good.name += &format!(" ({})", percent(chance));
            }
            good
        };
        Block::Goods(self.chances(group).into_iter().map(show).collect())
    }

    pub(super) fn item_text(self, id: &Id<Item>) -> String {
        self.wilds.keepsakes.get(id).map(|it| self.string(&it.description)).unwrap_or_default()
    }

    /// What an item does while it is in the satchel.
    pub(super) fn uses(self, id: &Id<Item>) -> Vec<Block> {
        let mut blocks = self.attachment(id);
        for benefit in self.wilds.keepsakes.get(id).into_iter().flat_map(|it| &it.benefits) {
            let bonus = |name, factor: &u32| {
                let value = format!("×{}", f64::from(*factor) / f64::from(WHOLE));
                vec![Block::Figures(vec![self.figure(name, value)])]
            };
            blocks.extend(match benefit {
                Benefit::DailyGift { reward_group_id } => {
                    vec![self.heading(Text::DailyGift), self.rewards(reward_group_id)]
                }
                Benefit::BindBonus { factor } => bonus(Text::BindChance, factor),
                Benefit::YieldBonus { factor } => bonus(Text::Yield, factor),
            });
        }
        blocks
    }
}
