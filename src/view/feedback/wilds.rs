//! What lingers of the Wilds' events, and which friends have ducked out of the player's view.

use std::collections::BTreeMap;

use glam::DVec3;

use super::drop_expired;
use super::heralds::{self, Heralds};
use crate::game::wilds::{Gain, News};
use crate::game::{ActorId, Event, Game, PartyEvent, Side};
use crate::rules::{Id, Item, ItemKind};
use crate::view::wilds::{is_in_the_way, purse};

/// A friend shrinks away, or comes back, in this many ticks.
const DUCKING_TICKS: u8 = 7;
/// It stays away this long after it was last in the way, so that it does not flicker.
const AWAY_TICKS: u32 = 15;
/// A catch appears beside the player once its cage has flown to them.
const ARRIVAL_TICKS: u32 = 54;

#[derive(Clone, Debug, Default)]
pub(in crate::view) struct WildsFeedback {
    pub(in crate::view) heralds: Heralds,
    pub(in crate::view) gains: Vec<(u64, Gain)>,
    pub(in crate::view) flourishes: Vec<(u64, Flourish)>,
    /// The creature that was last aimed at or hit.
    pub(in crate::view) noticed: Option<(u64, ActorId)>,
    pub(in crate::view) sent: Option<u64>,
    ducks: BTreeMap<ActorId, Duck>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::view) enum Flourish {
    Healed { who: ActorId, amount: u32 },
    Struck(ActorId),
    BrokeFree(ActorId),
    Puff(DVec3),
}

#[derive(Clone, Copy, Debug, Default)]
struct Duck {
    /// How far it has shrunk, up to `DUCKING_TICKS`: a tick ago, and now.
    depths: [u8; 2],
    ticks_left: u32,
}

/// What a pickup adds to the list of gains, in place of a message.
pub(super) fn gain_from(id: &Id<Item>, game: &Game) -> Option<Gain> {
    game.holdings()?;
    match &game.rules.items[id].kind {
        ItemKind::Supply { currency_id, amount }
            if purse(&game.rules).any(|it| it == currency_id) =>
        {
            Some(Gain::Currency(currency_id.clone(), *amount))
        }
        kind => kind.is_kept().then(|| Gain::Item(id.clone(), 1)),
    }
}

impl WildsFeedback {
    /// How much of a creature is shown, from 0 for a friend that has ducked, to 1.
    pub(in crate::view) fn presence(&self, who: ActorId, progress: f64) -> f64 {
        let [from, to] = self.ducks.get(&who).map_or([0.0; 2], |it| it.depths.map(f64::from));
        1.0 - (from + (to - from) * progress) / f64::from(DUCKING_TICKS)
    }

    pub(in crate::view) fn last_struck(&self, who: ActorId) -> Option<u64> {
        self.flourishes.iter().rfind(|(_, it)| *it == Flourish::Struck(who)).map(|&(tick, _)| tick)
    }

    /// Records a tick's events. Returns the sound of a herald that begins now.
    pub(super) fn tick(&mut self, now: u64, events: &[&Event], game: &Game) -> Option<String> {
        game.holdings()?;
        let aimed = game.aimed_creature();
        self.noticed = aimed.map(|it| (now, it.id)).or(self.noticed);
        for event in events {
            match event {
                Event::Wilds(news) => {
                    self.add_news(now, news, game);
                    let herald = heralds::for_news(news, events, game);
                    herald.into_iter().for_each(|it| self.heralds.add(it, now));
                }
                Event::Party(event) => self.add_party_event(now, *event),
                Event::Took(item) => {
                    gain_from(item, game).iter().for_each(|it| self.add_gain(now, it))
                }
                Event::Hit { enemy, .. } => self.noticed = Some((now, *enemy)),
                _ => {}
            }
        }
        for friend in game.room_state().enemies.iter().filter(|it| it.side == Side::Friendly) {
            let duck = self.ducks.entry(friend.id).or_default();
            let least = if is_in_the_way(game, friend, aimed) { AWAY_TICKS } else { 0 };
            duck.ticks_left = duck.ticks_left.saturating_sub(1).max(least);
            let step = if duck.ticks_left > 0 { 1 } else { -1 };
            duck.depths =
                [duck.depths[1], duck.depths[1].saturating_add_signed(step).min(DUCKING_TICKS)];
        }
        drop_expired(&mut self.gains, now);
        drop_expired(&mut self.flourishes, now);
        self.noticed = self.noticed.filter(|(tick, _)| now - tick < super::LINGER_TICKS);
        self.heralds.tick(now)
    }

    pub(super) fn cut_to_new_room(&mut self) {
        (self.noticed, self.sent) = (None, None);
        self.flourishes.clear();
        self.ducks.clear();
    }

    fn add_news(&mut self, now: u64, news: &News, game: &Game) {
        match news {
            News::BrokeFree(who) => self.flourishes.push((now, Flourish::BrokeFree(*who))),
            News::Bound(_) => self.noticed = None,
            News::Gained(Gain::Creature(form, _)) => {
                let newcomers = game.companions().filter(|(_, body)| body.kind == *form);
                let duck = Duck { depths: [DUCKING_TICKS; 2], ticks_left: ARRIVAL_TICKS };
                self.ducks.extend(newcomers.map(|(_, body)| (body.id, duck)));
            }
            News::Gained(gain) => self.add_gain(now, gain),
            _ => {}
        }
    }

    fn add_party_event(&mut self, now: u64, event: PartyEvent) {
        let mut add = |flourish| self.flourishes.push((now, flourish));
        match event {
            PartyEvent::Sent(_) => self.sent = Some(now),
            PartyEvent::Healed { who, amount } => add(Flourish::Healed { who, amount }),
            PartyEvent::Struck(who) => add(Flourish::Struck(who)),
            PartyEvent::Puffed { from, to, .. } => {
                [from, to].map(Flourish::Puff).into_iter().for_each(add)
            }
            PartyEvent::Recalled | PartyEvent::Fainted(_) => {}
        }
    }

    /// More of what is still listed adds to its row.
    fn add_gain(&mut self, now: u64, gain: &Gain) {
        match self.gains.iter_mut().position(|(_, row)| row.absorb(gain)) {
            Some(row) => self.gains[row].0 = now,
            None => self.gains.push((now, gain.clone())),
        }
    }
}
