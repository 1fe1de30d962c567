//! The messages and the sounds of the Wilds' events, apart from those that have a herald.

use glam::DVec2;

use crate::game::wilds::{Gain, News};
use crate::game::{ActorId, Game, PartyEvent};
use crate::rules::text::WildsText;
use crate::rules::wilds::CodexState;
use crate::rules::{Id, Monster};

type Sound<'a> = (&'a str, Option<DVec2>);

fn named(text: WildsText, kind: &Id<Monster>, game: &Game) -> Option<String> {
    let strings = &game.rules.strings;
    Some(strings.fill(text.id(), &[("name", strings.get(&game.rules.monsters[kind].name))]))
}

fn about(text: WildsText, who: ActorId, game: &Game) -> Option<String> {
    named(text, &game.room_state().enemy(who)?.kind, game)
}

fn place(who: ActorId, game: &Game) -> Option<DVec2> {
    game.room_state().enemy(who).map(|enemy| enemy.position)
}

pub(super) fn message(news: &News, game: &Game) -> Option<String> {
    match *news {
        News::NoSnare => Some(game.rules.strings.get(WildsText::NewsNoSnare.id()).to_owned()),
        News::Unbindable(who) => about(WildsText::NewsUnbindable, who, game),
        News::BrokeFree(who) => about(WildsText::NewsBrokeFree, who, game),
        News::Dazed(who) => about(WildsText::NewsDazed, who, game),
        News::Codex { ref form, state } => {
            let text = match state {
                CodexState::Unknown | CodexState::Sighted => WildsText::NewsSighted,
                CodexState::Recorded => WildsText::NewsRecorded,
                CodexState::Studied => WildsText::NewsStudied,
            };
            named(text, form, game)
        }
        News::Threw | News::Snared(_) | News::Struggled(_) => None,
        News::Roused(_) | News::Falling(_) => None,
        News::Bound(_) | News::Met { .. } | News::Gained(_) | News::MissionDone(_) => None,
    }
}

pub(super) fn party_message(event: PartyEvent, game: &Game) -> Option<String> {
    match event {
        PartyEvent::Sent(who) => {
            let (holdings, foe) = (game.holdings()?, game.room_state().enemy(who)?);
            let state = holdings.wilds.form(&foe.kind).map(|form| holdings.codex_state(form));
            let strings = &game.rules.strings;
            match state {
                Some(CodexState::Unknown) => {
                    let name = strings.get(WildsText::HudUnknown.id());
                    Some(strings.fill(WildsText::NewsSent.id(), &[("name", name)]))
                }
                _ => about(WildsText::NewsSent, who, game),
            }
        }
        PartyEvent::Recalled => {
            Some(game.rules.strings.get(WildsText::NewsRecalled.id()).to_owned())
        }
        PartyEvent::Fainted(who) => about(WildsText::NewsFainted, who, game),
        PartyEvent::Healed { .. } | PartyEvent::Struck(_) | PartyEvent::Puffed { .. } => None,
    }
}

/// A snare is heard as the player's own, since its outcome matters from any distance.
pub(super) fn sound<'a>(news: &News, game: &'a Game) -> Option<Sound<'a>> {
    let wilds = game.rules.wilds.as_ref()?;
    let sounds = &wilds.sounds;
    let name = match news {
        News::Threw => &game.rules.skills[&wilds.collection.snare_skill].sound,
        News::NoSnare => &sounds.no_snare,
        News::Unbindable(_) => &sounds.unbindable,
        News::Snared(_) => &sounds.snared,
        News::Struggled(_) => &sounds.struggled,
        News::BrokeFree(_) => &sounds.broke_free,
        News::Gained(Gain::Currency(..) | Gain::Item(..) | Gain::Shards(..)) => &sounds.gained,
        News::Codex { .. } => &sounds.codex,
        News::Roused(_) | News::Dazed(_) | News::Falling(_) => return None,
        News::Bound(_) | News::Met { .. } | News::Gained(_) | News::MissionDone(_) => return None,
    };
    Some((name, None))
}

pub(super) fn party_sound(event: PartyEvent, game: &Game) -> Option<Sound<'_>> {
    let sounds = &game.rules.wilds.as_ref()?.sounds;
    Some(match event {
        PartyEvent::Sent(_) => (&sounds.sent, None),
        PartyEvent::Recalled => (&sounds.recalled, None),
        PartyEvent::Fainted(_) => (&sounds.fainted, None),
        PartyEvent::Healed { who, .. } => (&sounds.healed, place(who, game)),
        PartyEvent::Struck(who) => (&sounds.struck, place(who, game)),
        PartyEvent::Puffed { to, .. } => (&sounds.puffed, Some(to.truncate())),
    })
}
