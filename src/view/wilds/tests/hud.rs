use super::*;
use crate::level::Pose;
use crate::ui::wilds_state::{Dial, Tone};

#[test]
fn the_plate_names_a_creature_once_it_is_met_and_follows_its_wounds() {
    let mut yard = Yard::new(1, "@SPAWN ENEMY 6 4 imp", &[]);
    let level = format!("Lv {}", yard.game.rules.stage(1).level);
    assert!(["???", &level, "Ember", "New!", "Bind 0%"].iter().all(|it| yard.says(it)));
    yard.hold(6, &[]);
    assert!(!yard.says("???"));

    let fighter = &mut yard.first().fighter;
    (fighter.stats.hp, fighter.health) = (200, 50);
    let wilds = yard.game.rules.wilds.as_ref().unwrap();
    let chance = wilds.grade_of(wilds.form(&Id::new("imp")).unwrap()).bind_rate * 3 / 4;
    assert!(yard.says(&format!("Bind {}%", chance / 100)));
    let state = yard.view.builder(&yard.game, 1.0).hud_state(&Guidance::default());
    assert_eq!(state.wilds.unwrap().dial, Some(Dial::Chance(chance as f32 / 1e4, Tone::Good)));

    yard.game.place_player(Pose::new(6.5, 9.5, 180.0));
    yard.tell(&[]);
    assert!(yard.says("New!"));
    (0..90).for_each(|_| yard.tell(&[]));
    assert!(!yard.says("New!"));
}

#[test]
fn the_plate_says_what_a_catch_would_give() {
    let says =
        |foe: &str, words| Yard::new(1, &format!("@SPAWN ENEMY 6 4 {foe}"), &["imp"]).says(words);
    assert!(
        says("imp", "Owned: shards +1") && says("sootling", "New form!") && says("crab", "New!")
    );
    assert!(says("boss_forest", "Cannot be bound") && !says("boss_forest", "%"));
}

#[test]
fn the_party_has_portraits_and_the_purse_is_whole_only_in_camp() {
    for (stage, shows_gems) in [(0, true), (1, false)] {
        let mut yard = Yard::new(stage, "", &["crab", "wisp"]);
        yard.game.state.inventory.purse.insert(Id::new("gems"), 4321);
        let snares = yard.game.holdings().unwrap().snares().to_string();
        assert_eq!(yard.says("4321"), shows_gems);
        assert!(yard.says("Lv 3") && !yard.says("Score"));
        assert!(crate::ui::reading::lines(&yard.hud()).iter().any(|line| line.text == snares));
        for portrait in ["portrait-crab", "portrait-wisp"] {
            let texture = yard.view.picture(&yard.game, portrait).unwrap();
            let fill = crate::scene::Fill::Picture { texture, frame: 0 };
            assert!(yard.hud().iter().any(|quad| quad.fill == fill));
        }
    }
}

#[test]
fn in_camp_a_station_or_a_creature_is_named_when_it_is_faced() {
    let mut yard = Yard::new(0, "", &["crab"]);
    yard.put(0, 6.5, 7.5);
    assert!(yard.says("Vanguard") && !yard.says("Shop"));
    yard.game.place_player(Pose::new(2.5, 9.5, 0.0));
    assert!(yard.says("Shop") && !yard.says("Vanguard"));
}
