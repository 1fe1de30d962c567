use super::*;
use crate::game::wilds::News;
use crate::game::{Activity, PartyEvent};
use crate::ui::hud_state::Blip;

fn sheets(yard: &Yard) -> Vec<&str> {
    let forms = yard.game.rules.wilds.iter().flat_map(|it| &it.forms).map(|it| &it.monster_id);
    let is_loaded =
        |id: &&Id<_>| yard.view.picture(&yard.game, &format!("monster-{}", id.as_str())).is_some();
    forms.filter(is_loaded).map(Id::as_str).collect()
}

#[test]
fn a_stage_has_the_sheets_of_its_foes_its_waves_and_the_party_and_no_others() {
    let yard = Yard::new(1, "@SPAWN ENEMY 6 3 imp", &["crab", "wisp", "golem", "wraith"]);
    let mut wanted = vec!["imp", "crab", "wisp", "golem"];
    wanted.extend(yard.game.rules.stage(1).wave_monster_ids.iter().map(Id::as_str));
    let mut found = sheets(&yard);
    [&mut wanted, &mut found].into_iter().for_each(|it| it.sort());
    assert_eq!(found, wanted);
    assert!(yard.view.picture(&yard.game, "portrait-wraith").is_some());
}

#[test]
fn a_camp_has_the_sheets_of_all_that_are_owned_and_of_what_they_have_the_shards_for() {
    let owned = ["thornhound", "golem", "crab", "wraith"];
    assert_eq!(sheets(&Yard::new(0, "", &owned)), owned);
    let mut yard = Yard::new(0, "", &owned);
    yard.game.state.profile.as_mut().unwrap().shards.insert(Id::new("hound"), 999);
    assert_eq!(sheets(&yard), ["thornhound", "briarwolf", "golem", "crab", "wraith"]);
}

#[test]
fn a_friend_of_an_unexpected_form_gets_its_sheet_and_the_rest_keep_their_places() {
    let mut yard = Yard::new(0, "", &["crab"]);
    let textures = |yard: &Yard| yard.view.scene(&yard.game, 1.0, DVec2::ZERO).textures;
    let before = textures(&yard);
    yard.tell(&[]);
    assert!(std::sync::Arc::ptr_eq(&before, &textures(&yard)));
    yard.first().kind = Id::new("imp");
    yard.put(0, 6.5, 5.5);
    (0..30).for_each(|_| yard.tell(&[]));
    assert_eq!(yard.actors("monster-imp")[0].sprite.texture as usize, before.len());
}

#[test]
fn members_have_marks_over_them_and_the_map_and_the_tally_tell_them_from_foes() {
    let mut yard = Yard::new(1, "@SPAWN ENEMY 6 3 imp", &["crab", "wisp"]);
    yard.put(1, 4.5, 5.5);
    yard.put(2, 8.5, 5.5);
    let (marks, crab) = (yard.actors("ally-mark"), yard.actors("monster-crab")[0].sprite);
    assert_eq!(marks.len(), 2);
    assert!(marks[0].sprite.position.distance(crab.position) < 0.1);
    assert!(marks[0].sprite.foot > crab.foot + 0.9 * crab.size);

    let state = yard.view.builder(&yard.game, 1.0).hud_state(&Guidance::default());
    let blips = Vec::from_iter(state.automap.blips.iter().map(|it| it.1));
    assert_eq!(blips, [Blip::Friend, Blip::Friend, Blip::Enemy]);
    assert_eq!(crate::view::tally(&yard.game, None).kills, (0, 1));
}

#[test]
fn a_friend_ducks_by_the_eye_or_before_the_target_and_comes_back_after() {
    let mut yard = Yard::new(1, "@SPAWN ENEMY 6 3 imp", &["golem"]);
    for (x, y, is_shown) in
        [(6.5, 6.5, false), (7.5, 6.5, true), (6.9, 9.0, false), (6.5, 2.0, true)]
    {
        yard.put(1, x, y);
        (0..30).for_each(|_| yard.tell(&[]));
        assert_eq!(yard.actors("monster-golem").len(), usize::from(is_shown), "{x}, {y}");
        assert_eq!(yard.actors("ally-mark").len(), 1);
    }
    // With nothing to hide, it may stand straight ahead.
    yard.put(0, 1.5, 9.5);
    yard.put(1, 6.5, 6.5);
    (0..30).for_each(|_| yard.tell(&[]));
    assert_eq!(yard.actors("monster-golem").len(), 1);
}

#[test]
fn the_target_the_healed_and_the_fainted_each_have_their_sign() {
    let mut yard = Yard::new(1, "@SPAWN ENEMY 6 3 imp", &["crab"]);
    assert_eq!(yard.actors(super::super::SIGNS), []);
    yard.hold(1, &[Button::Send]);
    let foe = yard.first().position.as_vec2();
    assert!(yard.signs(Sign::Target)[0].sprite.position.distance(foe) < 0.1);

    yard.put(1, 8.5, 5.5);
    let who = yard.game.state.rooms[0].enemies[1].id;
    yard.tell(&[Event::Party(PartyEvent::Healed { who, amount: 5 })]);
    (0..20).for_each(|_| yard.tell(&[]));
    assert!(!yard.signs(Sign::Cross).is_empty());
    (0..60).for_each(|_| yard.tell(&[]));
    assert_eq!(yard.signs(Sign::Cross), []);

    let crab = &mut yard.game.state.rooms[0].enemies[1];
    (crab.activity, crab.fighter.health) = (Activity::Fainted, 0);
    assert_eq!((yard.signs(Sign::Star).len(), yard.actors("ally-mark").len()), (3, 0));
    assert!(yard.says("Fainted"));
}

#[test]
fn a_cage_closes_shakes_at_each_struggle_and_shrinks_away_with_its_catch() {
    let mut yard = Yard::new(1, "@SPAWN ENEMY 6 6 sootling", &[]);
    yard.first().fighter.health = 1;
    yard.hold(1, &[Button::Snare]);
    yard.wait_for(|it| matches!(it, Event::Wilds(News::Snared(_))));
    let cage = |yard: &Yard| yard.actors("snare-cage")[0].sprite;
    let open = cage(&yard);
    yard.hold(20, &[]);
    let closed = cage(&yard);
    assert!(
        closed.size < open.size && yard.actors("monster-sootling")[0].sprite.size < closed.size
    );
    for _ in 0..yard.game.rules.wilds.as_ref().unwrap().collection.struggles.get() {
        assert!(cage(&yard).position.distance(closed.position) < 0.01);
        yard.wait_for(|it| matches!(it, Event::Wilds(News::Struggled(_))));
        yard.hold(3, &[]);
        assert!(cage(&yard).position.distance(closed.position) > 0.05);
        yard.hold(24, &[]);
    }
    yard.wait_for(|it| matches!(it, Event::Wilds(News::Bound(_))));
    yard.hold(25, &[]);
    assert!(cage(&yard).size < closed.size / 3.0);
    yard.hold(40, &[]);
    assert_eq!(yard.actors("snare-cage"), []);
    let place = yard.first().position.as_vec2();
    assert!(yard.actors("monster-sootling").iter().all(|it| it.sprite.position != place));
}

#[test]
fn a_cage_bursts_and_the_creature_that_broke_it_shows_its_rage() {
    let mut yard = Yard::new(1, "@SPAWN ENEMY 6 6 imp", &[]);
    yard.hold(1, &[Button::Snare]);
    yard.wait_for(|it| matches!(it, Event::Wilds(News::BrokeFree(_))));
    yard.hold(12, &[]);
    assert_eq!((yard.actors("snare-cage").len(), yard.signs(Sign::Sparkle).len()), (0, 9));
    assert!(!yard.signs(Sign::Rise).is_empty() && yard.says("breaks free"));
}
