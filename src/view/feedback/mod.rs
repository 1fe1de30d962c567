//! What lingers on screen after an event. It is only for show, and never reaches the game's state.

mod heralds;
mod impacts;
mod messages;
mod news;
mod sounds;
mod wilds;

use glam::{DVec2, DVec3};

use crate::game::wilds::News;
use crate::game::{ActorId, Event, Game, TICKS_PER_SECOND};
use crate::rules::{Element, Id};
use crate::scene::Emitter;
pub(super) use impacts::Impact;
pub(super) use wilds::Flourish;
use wilds::WildsFeedback;

/// After this long, nothing of an event is left to show.
const LINGER_TICKS: u64 = 4 * TICKS_PER_SECOND as u64;
const SCALD_TICKS: u64 = TICKS_PER_SECOND as u64 / 2;
/// How many hits, wounds, bursts, messages and sounds are kept, of each. The oldest go first.
const MAX_KEPT: usize = 64;
/// How many impacts are kept for their marks, which last as long as the player is in the room.
const MAX_IMPACTS: usize = 128;

/// The recent events that are still shown, each with the tick on which it happened.
#[derive(Clone, Debug, Default)]
pub(super) struct Feedback {
    /// The current tick. Unlike the game's, it goes on counting once the game is over.
    tick: u64,
    pub(super) entered: Option<u64>,
    pub(super) died: Option<u64>,
    pub(super) fired: Option<u64>,
    pub(super) hits: Vec<(u64, Hit)>,
    pub(super) wounds: Vec<(u64, Wound)>,
    pub(super) bursts: Vec<(u64, Burst)>,
    pub(super) impacts: Vec<(u64, Impact)>,
    pub(super) messages: Vec<(u64, String)>,
    /// The sounds that wait to be played, each with its position unless it is the player's own.
    pub(super) sounds: Vec<(String, Option<DVec2>)>,
    pub(super) wilds: WildsFeedback,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub(super) enemy: ActorId,
    pub(super) affinity: u32,
    pub(super) is_critical: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wound {
    pub(super) amount: u32,
    pub(super) from: Option<DVec2>,
}

#[derive(Clone, Debug)]
pub(super) struct Burst {
    pub(super) element: Id<Element>,
    pub(super) at: DVec3,
    pub(super) radius: f64,
    /// Whether it fills its radius, to show what ground was marked.
    pub(super) is_eruption: bool,
}

fn keep_latest<T>(list: &mut Vec<T>) {
    list.drain(..list.len().saturating_sub(MAX_KEPT));
}

fn drop_expired<T>(list: &mut Vec<(u64, T)>, now: u64) {
    list.retain(|(tick, _)| now - tick < LINGER_TICKS);
    keep_latest(list);
}

impl Feedback {
    /// Seconds since `tick`, at `progress` of the way through the latest one.
    pub(super) fn age(&self, tick: u64, progress: f64) -> f64 {
        ((self.tick - tick) as f64 + progress) / f64::from(TICKS_PER_SECOND)
    }

    /// Advances by one tick, and records that tick's events.
    pub(super) fn tick(&mut self, events: &[&Event], game: &Game) {
        self.tick += 1;
        let first_sound = self.sounds.len();
        let fanfare = self.wilds.tick(self.tick, events, game);
        self.sounds.extend(fanfare.iter().filter(|it| !it.is_empty()).map(|it| (it.clone(), None)));
        for &event in events {
            if self.joins_last_wound(event) {
                continue;
            }
            let is_repeat =
                messages::for_event(event, game).is_some_and(|text| self.add_message(text));
            // A held key repeats these events on every tick, so only the first makes a sound.
            let is_held = is_repeat
                && matches!(event, Event::Locked(_) | Event::Sealed | Event::OutOfAmmunition);
            let is_drowned = fanfare.is_some()
                && matches!(event, Event::Wilds(News::Gained(_) | News::Codex { .. }));
            if !(is_held || is_drowned) {
                self.add_sound(
                    sounds::for_event(event, game),
                    first_sound,
                    game.state.player.position,
                );
            }
            self.add_effect(event, game);
        }
        drop_expired(&mut self.hits, self.tick);
        drop_expired(&mut self.wounds, self.tick);
        drop_expired(&mut self.bursts, self.tick);
        drop_expired(&mut self.messages, self.tick);
        keep_latest(&mut self.sounds);
        let (now, life) = (self.tick, (Emitter::LIFE * TICKS_PER_SECOND as f32) as u64);
        self.impacts.retain(|(tick, impact)| impact.leaves_mark || now - tick < life);
        self.impacts.drain(..self.impacts.len().saturating_sub(MAX_IMPACTS));
    }

    /// A floor hurts on tick after tick. That is shown and heard as one wound now and then.
    fn joins_last_wound(&mut self, event: &Event) -> bool {
        let (&Event::Scalded(amount), Some((tick, wound))) = (event, self.wounds.last_mut()) else {
            return false;
        };
        let is_recent = wound.from.is_none() && self.tick - *tick < SCALD_TICKS;
        wound.amount = wound.amount.saturating_add(if is_recent { amount } else { 0 });
        is_recent
    }

    /// Forgets whatever belongs to the room that was left.
    pub(super) fn cut_to_new_room(&mut self) {
        self.entered = Some(self.tick);
        self.died = None;
        self.hits.clear();
        self.wounds.clear();
        self.bursts.clear();
        self.impacts.clear();
        self.wilds.cut_to_new_room();
    }

    /// Shows a message. Returns whether the same one was added in the last few ticks.
    fn add_message(&mut self, text: String) -> bool {
        let is_repeat =
            self.messages.iter().any(|(tick, shown)| *shown == text && self.tick - tick < 10);
        self.messages.retain(|(_, shown)| *shown != text);
        self.messages.push((self.tick, text));
        is_repeat
    }

    /// Queues a sound. Of equal sounds from index `first` on, such as a row of vents makes, only
    /// the nearest is kept.
    fn add_sound(&mut self, sound: Option<(&str, Option<DVec2>)>, first: usize, listener: DVec2) {
        let Some((name, at)) = sound.filter(|(name, _)| !name.is_empty()) else { return };
        let distance = |at: Option<DVec2>| at.map_or(0.0, |at| at.distance(listener));
        match self.sounds[first..].iter_mut().find(|(other, _)| other == name) {
            Some((_, other)) if distance(at) < distance(*other) => *other = at,
            Some(_) => {}
            None => self.sounds.push((name.to_owned(), at)),
        }
    }

    fn add_effect(&mut self, event: &Event, game: &Game) {
        match *event {
            Event::Fired => self.fired = Some(self.tick),
            Event::Switched => self.fired = None,
            Event::Died => self.died = Some(self.tick),
            Event::Hit { enemy, affinity, is_critical } => {
                self.hits.push((self.tick, Hit { enemy, affinity, is_critical }))
            }
            Event::Hurt { amount, from } => self.wounds.push((self.tick, Wound { amount, from })),
            Event::Scalded(amount) => self.wounds.push((self.tick, Wound { amount, from: None })),
            Event::Impact { ref skill, at, radius, ray } => {
                let element = game.rules.skills[skill].element.clone();
                let number =
                    self.impacts.last().map_or(self.tick as u32, |it| it.1.number.wrapping_add(1));
                let impact = Impact::new(game, element.clone(), (at, radius, ray), number);
                self.impacts.extend(impact.map(|impact| (self.tick, impact)));
                let is_eruption = game.rules.skills[skill].eruption().is_some();
                let burst = element.map(|element| Burst { element, at, radius, is_eruption });
                self.bursts.extend(burst.map(|burst| (self.tick, burst)));
            }
            _ => {}
        }
    }
}
