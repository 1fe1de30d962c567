use glam::DVec3;

use super::*;
use crate::game::PartyEvent;
use crate::game::wilds::{Gain, News};
use crate::rules::wilds::{CodexState, Slot};

fn told(events: &[Event]) -> Yard {
    let mut yard = Yard::new(1, "@SPAWN ENEMY 1 11 sootling", &["nipper"]);
    yard.tell(events);
    (0..20).for_each(|_| yard.tell(&[]));
    yard
}

#[test]
fn every_event_is_heard_and_those_that_need_words_have_them() {
    let [foe, friend] = [0, 1].map(|index| told(&[]).game.state.rooms[0].enemies[index].id);
    let (wilds, party) = (Event::Wilds, Event::Party);
    let codex = |state| wilds(News::Codex { form: Id::new("sootling"), state });
    let gained = |gain| wilds(News::Gained(gain));
    for (event, sound, words) in [
        (wilds(News::Threw), "snare-throw", ""),
        (wilds(News::NoSnare), "empty", "Out of snares"),
        (wilds(News::Unbindable(foe)), "refused", "No snare can hold Sootling"),
        (wilds(News::Snared(foe)), "snare-catch", ""),
        (wilds(News::Struggled(foe)), "snare-struggle", ""),
        (wilds(News::BrokeFree(foe)), "snare-break", "Sootling breaks free"),
        (wilds(News::Bound(foe)), "bound", "Sootling is bound!"),
        (wilds(News::Met { who: foe, slot: Slot::Rare }), "secret", "A rare creature!"),
        (wilds(News::Met { who: foe, slot: Slot::Hidden }), "secret", "A hidden creature!"),
        (gained(Gain::Currency(Id::new("food"), 7)), "take-gold", "+7"),
        (gained(Gain::Item(Id::new("sap"), 2)), "take-gold", "Green sap"),
        (gained(Gain::Shards(Id::new("crab"), 3)), "take-gold", "Nipper shards"),
        (gained(Gain::Creature(Id::new("nipper"), 1)), "bound", "Nipper is yours!"),
        (codex(CodexState::Sighted), "codex", "Sootling sighted"),
        (codex(CodexState::Recorded), "codex", "Sootling recorded"),
        (codex(CodexState::Studied), "codex", "Sootling studied"),
        (wilds(News::MissionDone(Id::new("bind_any"))), "mission", "Mission complete"),
        (party(PartyEvent::Sent(foe)), "party-send", "The party goes for ???"),
        (party(PartyEvent::Recalled), "party-recall", "The party falls back"),
        (party(PartyEvent::Fainted(friend)), "party-faint", "Nipper faints"),
        (party(PartyEvent::Healed { who: Default::default(), amount: 12 }), "heal", "+12"),
        (party(PartyEvent::Struck(foe)), "hit-weak", ""),
        (party(PartyEvent::Puffed { who: friend, from: DVec3::ONE, to: DVec3::ONE }), "blink", ""),
    ] {
        let mut yard = told(std::slice::from_ref(&event));
        assert_eq!(yard.sounds(), [sound], "{event:?}");
        assert!(yard.says(words), "{event:?}");
    }
    assert!(told(&[wilds(News::Met { who: foe, slot: Slot::Common })]).sounds().is_empty());
}

#[test]
fn a_catch_that_ends_a_mission_has_one_fanfare_after_the_other() {
    let foe = told(&[]).first().id;
    let news = [
        News::Bound(foe),
        News::Gained(Gain::Shards(Id::new("imp"), 8)),
        News::Codex { form: Id::new("sootling"), state: CodexState::Recorded },
        News::MissionDone(Id::new("bind_any")),
    ];
    let mut yard = told(&news.map(Event::Wilds));
    assert_eq!(yard.sounds(), ["bound"]);
    assert!(yard.says("Already yours: shards +8") && !yard.says("Mission"));
    (0..180).for_each(|_| yard.tell(&[]));
    assert_eq!(yard.sounds(), ["mission"]);
    assert!(yard.says("Mission complete") && !yard.says("is bound"));
    (0..180).for_each(|_| yard.tell(&[]));
    assert!(!yard.says("Mission"));
}

#[test]
fn gains_of_a_kind_add_up_and_outlast_a_gate_but_the_camp_leaves_them_to_its_screens() {
    let food = |amount| Event::Wilds(News::Gained(Gain::Currency(Id::new("food"), amount)));
    assert!(told(&[food(30), food(12), Event::EnteredRoom]).says("+42"));
    let mut camp = Yard::new(0, "", &[]);
    camp.tell(&[food(42)]);
    (0..20).for_each(|_| camp.tell(&[]));
    assert!(camp.sounds().is_empty() && !camp.says("+42"));
}
