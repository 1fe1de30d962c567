use super::*;
use crate::game::Button;
use crate::game::wilds::Order;
use crate::level::Pose;
use crate::platform::input::KeyCode;
use crate::rules::Id;
use crate::view::Yard;

/// The hint's control, and its first word.
fn hint(prompts: &Prompts, yard: &Yard) -> String {
    let Some(hint) = prompts.guidance(&yard.game).hint else { return String::new() };
    format!("{}: {}", hint.control.unwrap_or_default(), hint.text.split(' ').next().unwrap())
}

fn play(prompts: &mut Prompts, yard: &mut Yard, ticks: u32, buttons: &[Button]) {
    for _ in 0..ticks {
        let events = yard.hold(1, buttons);
        prompts.learn(&yard.game, &events);
    }
}

#[test]
fn hints_lead_from_the_camp_through_a_first_catch_and_back() {
    let mut prompts = Prompts::default();
    assert_eq!(hint(&prompts, &Yard::new(0, "", &[])), ": Leave");
    let mut yard = Yard::new(1, "@SPAWN ENEMY 6 6 burrpup", &[]);
    assert_eq!(hint(&prompts, &yard), "Left click: Weaken");
    yard.first().fighter.health = 1;
    assert_eq!(hint(&prompts, &yard), "Q: It");
    play(&mut prompts, &mut yard, 1, &[Button::Snare]);
    play(&mut prompts, &mut yard, 40, &[]);
    assert_eq!(hint(&prompts, &yard), "");
    // The best of chances can fail, so it throws on.
    play(&mut prompts, &mut yard, 400, &[Button::Snare]);
    yard.game.state.profile.as_mut().unwrap().satchel.insert(Id::new("snare"), 1);
    assert_eq!((prompts.times_used.bind, &*hint(&prompts, &yard)), (1, "J: Open"));
    prompts.times_used.add_journal();
    for currency in ["gold", "food"] {
        yard.game.state.inventory.purse.insert(Id::new(currency), 9000);
    }
    assert_eq!(hint(&prompts, &yard), "P: Pause");

    yard.game.order(&Order::Camp).unwrap();
    yard.game.start_stage(Yard::new(0, "", &[]).game.level);
    play(&mut prompts, &mut yard, 1, &[]);
    assert_eq!((prompts.times_used.camp, &*hint(&prompts, &yard)), (1, "E: At"));
}

#[test]
fn sending_is_taught_until_it_is_done_twice_or_ignored_for_twelve_seconds() {
    let (mut prompts, mut yard) =
        (Prompts::default(), Yard::new(1, "@SPAWN ENEMY 6 2 imp", &["crab"]));
    let mut ignoring = prompts;
    for (ticks, wanted) in [(719, "R: Send"), (1, "J: Open")] {
        (0..ticks).for_each(|_| ignoring.learn(&yard.game, &[]));
        assert_eq!(hint(&ignoring, &yard), wanted);
    }
    // The second press calls the party back.
    for _ in 0..3 {
        play(&mut prompts, &mut yard, 1, &[Button::Send]);
        play(&mut prompts, &mut yard, 1, &[]);
    }
    assert_eq!(hint(&prompts, &Yard::new(1, "@SPAWN ENEMY 6 2 imp", &["crab"])), "J: Open");
}

#[test]
fn a_hint_names_the_players_own_control_and_is_left_out_if_there_is_none() {
    let (mut prompts, mut bindings) = (Prompts::default(), Bindings::default());
    let mut yard = Yard::new(1, "@SPAWN ENEMY 6 6 burrpup", &[]);
    yard.first().fighter.health = 1;
    bindings.bind(Action::Snare, Control::Key(KeyCode::KeyG));
    prompts.adopt(&bindings, false, TimesUsed::default());
    assert_eq!(hint(&prompts, &yard), "G: It");
    prompts.adopt(&bindings, true, TimesUsed::default());
    assert_eq!(
        hint(&prompts, &yard),
        if cfg!(feature = "gamepad") { "Pad R3: It" } else { "G: It" }
    );
    bindings.clear(Action::Snare);
    prompts.adopt(&bindings, false, TimesUsed::default());
    assert_eq!(hint(&prompts, &yard), "");
}

#[test]
fn a_station_is_named_however_often_it_is_used() {
    let (mut prompts, mut yard) = (Prompts::default(), Yard::new(0, "", &[]));
    yard.game.place_player(Pose::new(2.5, 2.6, 0.0));
    for _ in 0..5 {
        assert_eq!(prompts.current(&yard.game), Some(Prompt { control: "E".into(), verb: "Shop" }));
        play(&mut prompts, &mut yard, 1, &[Button::Use]);
        play(&mut prompts, &mut yard, 1, &[]);
    }
}

#[test]
fn the_counts_of_hints_are_written_only_once_they_count() {
    let mut used = TimesUsed::default();
    let classic = "version = 1\n\n[times_used]\ndoor = 0\nsecret = 0\nswitch = 0\nlift = 0\n";
    assert_eq!(used.put_into("version = 1\n"), classic);
    used.add_journal();
    assert_eq!(used.put_into(classic), format!("{classic}journal = 1\n"));
}
