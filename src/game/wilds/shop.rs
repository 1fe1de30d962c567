//! What the shop has on sale, its limits, and the daily gift of a pass.

use super::{Gain, Holdings, Ledger, Need, Refusal, Subject};
use crate::game::random::Random;
use crate::rules::wilds::{Benefit, Cycle, Shop, ShopSlot};
use crate::rules::{Id, RewardGroup};

/// Keeps the shop's dice apart from those that deal missions.
const DICE: u32 = 0x5409;

pub(crate) struct Offer<'a> {
    pub(crate) slot: &'a ShopSlot,
    pub(crate) contents: Vec<Gain>,
    /// How many more can be bought until the shop restocks, if there is a limit.
    pub(crate) left: Option<u32>,
}

impl<'a> Holdings<'a> {
    /// A shop that never restocks has one period for ever.
    fn period_of(self, shop: &Shop) -> u64 {
        shop.cycle.map_or(0, |cycle| self.period(cycle))
    }

    /// What a shop has in this period, in the order of its rows.
    pub(crate) fn offers(self, shop: &'a Shop) -> Vec<Offer<'a>> {
        let period = self.period_of(shop);
        let mut random = Random::new(self.profile.seed.wrapping_add(period), DICE);
        let picked = random.pick(shop.slots.iter().collect(), shop.shown.unwrap_or(usize::MAX));
        let offer = |slot: &'a ShopSlot| {
            let bought = self.profile.purchases.get(&slot.slot_id).and_then(|it| it.get(&period));
            Offer {
                slot,
                contents: self.contents(&slot.reward_group_id).into_iter().map(|it| it.0).collect(),
                left: slot.limit.map(|limit| limit.saturating_sub(bought.copied().unwrap_or(0))),
            }
        };
        picked.into_iter().map(offer).collect()
    }

    /// An offer's price and requirements, even if it is sold out.
    pub(crate) fn needs_of(self, offer: &Offer) -> Vec<Need> {
        let weapon = |gain: &Gain| {
            let Gain::Item(id, _) = gain else { return None };
            let (weapon, _) = self.rules.items[id].kind.attachment()?;
            let is_owned = self.inventory.weapons.contains_key(weapon);
            Some(Need::fact(Subject::Weapon(weapon.clone()), is_owned))
        };
        let mut needs = self.requirements(offer.slot.requirement_group_id.as_ref());
        needs.extend(offer.contents.iter().filter_map(weapon).chain([self.cost(&offer.slot.cost)]));
        needs
    }

    pub(super) fn quote_purchase(self, id: &Id<ShopSlot>) -> Result<Vec<Need>, Refusal> {
        let (shop, slot) =
            self.wilds.slot(id).ok_or_else(|| Refusal::unknown("slot of the shop", id.as_str()))?;
        let offer = self.offers(shop).into_iter().find(|offer| offer.slot.slot_id == *id);
        let offer = offer.ok_or(Refusal::NotInStock)?;
        Refusal::SoldOut.when(offer.left == Some(0))?;
        Refusal::NoRoom.when(!self.has_room_for(&slot.reward_group_id))?;
        Ok(self.needs_of(&offer))
    }

    /// The groups that the player's passes give each day.
    pub(crate) fn gifts(self) -> impl Iterator<Item = &'a Id<RewardGroup>> {
        self.benefits().filter_map(|benefit| match benefit {
            Benefit::DailyGift { reward_group_id } => Some(reward_group_id),
            _ => None,
        })
    }

    pub(super) fn quote_gift(self) -> Result<Vec<Need>, Refusal> {
        Refusal::NoPass.when(self.gifts().next().is_none())?;
        Refusal::AlreadyClaimed.when(self.profile.gifts.contains(&self.period(Cycle::Daily)))?;
        Ok(Vec::new())
    }
}

impl Ledger<'_> {
    pub(super) fn buy(&mut self, id: &Id<ShopSlot>) {
        let Some((shop, slot)) = self.wilds.slot(id) else { return };
        if slot.limit.is_some() {
            let period = self.holdings().period_of(shop);
            *self.profile.purchases.entry(id.clone()).or_default().entry(period).or_default() += 1;
        }
        self.grant(&slot.reward_group_id);
    }

    pub(super) fn collect_gift(&mut self) {
        self.profile.gifts.insert(self.holdings().period(Cycle::Daily));
        Vec::from_iter(self.holdings().gifts().cloned()).iter().for_each(|group| self.grant(group));
    }
}
