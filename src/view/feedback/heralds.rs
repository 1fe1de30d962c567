//! The news of the Wilds that is set in large letters, one piece at a time.

use std::collections::VecDeque;

use crate::game::wilds::{Gain, News};
use crate::game::{ActorId, Event, Game, TICKS_PER_SECOND};
use crate::level::Rgb;
use crate::rules::text::WildsText;
use crate::rules::wilds::{CreatureForm, Slot};
use crate::rules::{Id, Monster};

const SHOWN_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;
/// One that is pushed aside sooner than this comes back.
const READ_TICKS: u64 = TICKS_PER_SECOND as u64;
const MAX_WAITING: usize = 6;
const GOLD: Rgb = [240, 196, 96];

#[derive(Clone, Debug)]
pub(in crate::view) struct Herald {
    pub(in crate::view) heading: String,
    pub(in crate::view) line: String,
    pub(in crate::view) picture: Option<String>,
    pub(in crate::view) colour: Rgb,
    /// It is played when the herald first shows, so that two fanfares never clash.
    sound: Option<String>,
    /// Whether it is about what the player is looking at, and so cannot wait.
    is_urgent: bool,
}

#[derive(Clone, Debug, Default)]
pub(in crate::view) struct Heralds {
    /// The first is on show.
    queue: VecDeque<Herald>,
    began: u64,
}

impl Heralds {
    /// The one on show, the tick at which it began, and the seconds that it lasts.
    pub(in crate::view) fn current(&self) -> Option<(&Herald, u64, f32)> {
        Some((self.queue.front()?, self.began, SHOWN_TICKS as f32 / TICKS_PER_SECOND as f32))
    }

    pub(super) fn add(&mut self, herald: Herald, now: u64) {
        if herald.is_urgent && now - self.began >= READ_TICKS {
            self.queue.pop_front();
        }
        if herald.is_urgent || self.queue.is_empty() {
            self.began = now;
            self.queue.push_front(herald);
        } else {
            self.queue.push_back(herald);
        }
        self.queue.truncate(MAX_WAITING);
    }

    /// Moves on to the next when it is time. Returns the sound of one that has just begun.
    pub(super) fn tick(&mut self, now: u64) -> Option<String> {
        if now - self.began >= SHOWN_TICKS {
            self.queue.pop_front();
            self.began = now;
        }
        self.queue.front_mut()?.sound.take()
    }
}

/// The herald of some news, if it has one. `events` are all those of its tick.
pub(super) fn for_news(news: &News, events: &[&Event], game: &Game) -> Option<Herald> {
    let holdings = game.holdings()?;
    let (wilds, strings) = (holdings.wilds, &game.rules.strings);
    let form_of = |who: ActorId| wilds.form(&game.room_state().enemy(who)?.kind);
    let name = |form: &Id<Monster>| strings.get(&game.rules.monsters[form].name);
    let about = |form: &CreatureForm, heading: WildsText, line: String, sound: &String| Herald {
        heading: strings.fill(heading.id(), &[("name", name(&form.monster_id))]),
        line,
        picture: Some(form.icon.clone()),
        colour: GOLD,
        sound: Some(sound.clone()),
        is_urgent: true,
    };
    let whereabouts = |form: &CreatureForm| {
        let is_led = holdings.is_in_party(&form.species_id);
        strings
            .get(if is_led { WildsText::NewsJoins } else { WildsText::NewsWaits }.id())
            .to_owned()
    };
    let all_news = || {
        events.iter().filter_map(|event| match event {
            Event::Wilds(news) => Some(news),
            _ => None,
        })
    };
    Some(match news {
        &News::Met { who, slot: slot @ (Slot::Rare | Slot::Hidden) } => {
            let heading =
                if slot == Slot::Rare { WildsText::NewsRare } else { WildsText::NewsHidden };
            let form = form_of(who)?;
            let line = name(&form.monster_id).to_owned();
            let colour = wilds.grade_of(form).colour;
            Herald { picture: None, colour, ..about(form, heading, line, &wilds.sounds.met_rarity) }
        }
        &News::Roused(who) => {
            let guardian = game.room_state().enemy(who)?;
            let monster = &game.rules.monsters[&guardian.kind];
            Herald {
                heading: name(&guardian.kind).to_owned(),
                line: strings.get(monster.guardian()?.lines.get(guardian.phase)?).to_owned(),
                picture: None,
                colour: game.rules.elements[&monster.element].colour,
                sound: Some(wilds.sounds.toll.clone()),
                is_urgent: true,
            }
        }
        &News::Bound(who) => {
            let form = form_of(who)?;
            let line = match all_news().skip_while(|&it| it != news).nth(1) {
                Some(News::Gained(Gain::Shards(_, count))) => {
                    strings.fill(WildsText::NewsShards.id(), &[("count", &count.to_string())])
                }
                _ => whereabouts(form),
            };
            about(form, WildsText::NewsBound, line, &wilds.sounds.bound)
        }
        News::Gained(Gain::Creature(form, _)) => {
            let form = wilds.form(form)?;
            let is_catch = |it: &News| matches!(*it, News::Bound(who) if form_of(who).is_some_and(|it| it.monster_id == form.monster_id));
            (!all_news().any(is_catch)).then_some(())?;
            let gift = about(form, WildsText::NewsGift, whereabouts(form), &wilds.sounds.bound);
            Herald { is_urgent: false, ..gift }
        }
        News::MissionDone(id) => {
            let mission = wilds.missions.get(id)?;
            Herald {
                heading: strings.get(WildsText::NewsMission.id()).to_owned(),
                line: strings.fill(&mission.name, &[("count", &mission.goal_count.to_string())]),
                picture: None,
                colour: GOLD,
                sound: Some(wilds.sounds.mission_done.clone()),
                is_urgent: false,
            }
        }
        _ => return None,
    })
}
