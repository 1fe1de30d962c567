//! Opening the screens, moving about them and giving every order, by keys, pad and mouse.

use super::*;
use crate::level::{Pose, Station};
use crate::platform::input::Wheel;
use crate::platform::input::gamepad::Pad;

/// The line beside each screen's heading, in the order of the tabs.
const MOTTOES: [&str; 7] = [
    "Who walks beside you",
    "All that you have met",
    "Feed, train and awaken",
    "Goods for the road",
    "Work that pays by itself",
    "They gather as you rest",
    "Where to go next",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Device {
    Keys,
    Pad,
    Mouse,
}

impl Session {
    /// Presses a key or a pad's button until the words are on screen, or else clicks on `target`.
    #[track_caller]
    fn seek(&mut self, device: Device, (key, pad): (KeyCode, Pad), target: &str, words: &str) {
        for _ in 0..40 {
            match device {
                _ if self.says(words) => return,
                Device::Keys => self.push(Control::Key(key)),
                Device::Pad => self.push(Control::Pad(pad)),
                Device::Mouse if self.written().contains(&target.replace(' ', "")) => {
                    self.click_on(target)
                }
                Device::Mouse => self.push(Control::Wheel(Wheel::Down)),
            }
        }
        panic!("{device:?} does not reach {words}: {:?}", self.written());
    }

    #[track_caller]
    fn turn_to(&mut self, device: Device, name: &str, tab: usize) {
        self.seek(device, (KeyE, Pad::R1), name, MOTTOES[tab]);
    }

    #[track_caller]
    fn select(&mut self, device: Device, entry: &str, words: &str) {
        self.seek(device, (ArrowDown, Pad::Down), entry, words);
    }

    #[track_caller]
    fn choose(&mut self, device: Device, choice: &str, words: &str) {
        self.seek(device, (ArrowRight, Pad::StickRight), choice, words);
    }

    #[track_caller]
    fn accept(&mut self, device: Device, verb: &str) {
        self.must_say(&[verb]);
        match device {
            Device::Keys => self.push(Control::Key(Enter)),
            Device::Pad => self.push(Control::Pad(Pad::A)),
            Device::Mouse => self.click_on(verb),
        }
    }

    #[track_caller]
    fn sit_through(&mut self, device: Device, words: &str) {
        self.pass(200);
        self.must_say(&[words]);
        self.accept(device, "Continue");
        assert!(!self.says("Continue"));
    }
}

fn gives_every_order(device: Device) {
    let mut session = play(stocked_profile());
    session.push(if device == Device::Pad { Control::Pad(Pad::Y) } else { Control::Key(KeyJ) });
    session.select(device, "Sporecap", "It heals the party");
    session.accept(device, "Rest");
    assert_eq!(session.party(), ["hound", "crab"]);
    session.accept(device, "Take along");
    assert_eq!(session.party(), ["hound", "crab", "toadstool"]);
    session.select(device, "Fawnlet", "Seed shot");
    session.choose(device, "Saltshell", "In place of Saltshell");
    session.accept(device, "Swap");
    assert_eq!(session.party(), ["hound", "toadstool", "hart"]);

    session.turn_to(device, "Codex", 1);
    session.accept(device, "Collect");
    session.sit_through(device, "Codex at 25%");
    assert!(session.held().profile.claimed.contains(&25));

    session.turn_to(device, "Growth", 2);
    session.choose(device, "Resonance", "Rank 0 / 5");
    session.accept(device, "Resonate");
    session.choose(device, "Awakening", "What Burrpup will become");
    session.accept(device, "Awaken");
    session.sit_through(device, "Burrpup has awakened");
    session.choose(device, "Burr volley", "Three burrs, which may poison. Up to level");
    session.accept(device, "Train");
    session.choose(device, "Level", "Gold and food buy levels");
    session.accept(device, "Level up");
    let hound = session.creature("hound");
    assert_eq!((hound.form.as_str(), hound.level, hound.rank), ("thornhound", 9, 1));
    assert_eq!(hound.skill_level(&Id::new("burr_volley")), 2);

    session.turn_to(device, "Shop", 3);
    session.accept(device, "Collect");
    session.sit_through(device, "Daily gift");
    assert!(session.held().allows(&Order::Gift).is_err());
    session.select(device, "Twin lock", "two rays for one cell");
    session.accept(device, "Buy");
    assert_eq!(session.held().kept(&Id::new("twin_lock")), 1);

    session.turn_to(device, "Expeditions", 5);
    session.accept(device, "Recall");
    session.sit_through(device, "Driftbell is back in camp");
    assert!(!session.held().profile.expeditions.contains_key(&Id::new("jelly")));
    session.accept(device, "Send out");
    assert_eq!(session.held().profile.expeditions[&Id::new("jelly")].seconds, 0);

    session.turn_to(device, "Regions", 6);
    session.accept(device, "Travel");
    assert_eq!(session.playthrough.game().level.number, Some(2));
    assert!(!session.is_screen_open() && session.wants_cursor());
}

#[test]
fn keys_give_every_order() {
    gives_every_order(Device::Keys);
}

#[test]
fn a_pad_gives_every_order() {
    gives_every_order(Device::Pad);
}

#[test]
fn the_mouse_gives_every_order() {
    gives_every_order(Device::Mouse);
}

#[test]
fn each_station_opens_its_screen_and_the_key_that_did_so_turns_no_tab() {
    let mut session = play(new_profile());
    for ((_, station), motto) in Station::NAMES.into_iter().zip(MOTTOES) {
        let room = session.playthrough.room();
        let cell = room.stations.iter().find(|it| it.opens == station).unwrap().cell;
        let [x, y] = [cell.x, cell.y].map(|at| f64::from(at) + 0.5);
        let sides = [(0.0, 1.0, 0.0), (-1.0, 0.0, 90.0), (0.0, -1.0, 180.0), (1.0, 0.0, 270.0)];
        for (east, south, yaw) in sides {
            if !session.is_screen_open() {
                let pose = Pose { x: x + east, y: y + south, yaw, pitch: 0.0 };
                session.playthrough.game_mut().place_player(pose);
                session.press(Control::Key(KeyE), Press::Fresh).unwrap();
                session.pass(1);
                session.press(Control::Key(KeyE), Press::Repeated).unwrap();
                session.press(Control::Key(KeyE), Press::Released).unwrap();
                session.pass(1);
            }
        }
        session.must_say(&[motto]);
        session.keys(&[Escape]);
        session.pass(2);
        assert!(!session.is_screen_open() && !session.is_finished);
    }
}

#[test]
fn the_journal_stops_the_game_frees_the_cursor_and_opens_where_it_was_left() {
    let mut session = reading_at(Digit4);
    let tick = session.playthrough.game().state.tick;
    session.pass(30);
    assert_eq!(session.playthrough.game().state.tick, tick);
    let closers = [KeyJ, Escape, KeyP].map(Control::Key);
    for closer in
        closers.into_iter().chain([Control::Pad(Pad::B), Control::Mouse(MouseButton::Right)])
    {
        session.lose_focus();
        assert!(!session.wants_cursor() && session.open_menu().is_none());
        session.must_say(&[MOTTOES[3]]);
        session.push(closer);
        assert!(session.wants_cursor() && !session.is_finished, "{closer:?}");
        session.keys(&[KeyJ]);
    }
    session.click_on("Close");
    session.pass(3);
    assert_eq!(session.playthrough.game().state.tick, tick + 3);
}

#[test]
fn classic_has_no_journal() {
    let loaded = campaign::stage(1, LoadOptions::default()).unwrap();
    let mut session =
        play(Playthrough::new(loaded.clone(), loaded.level.start, ViewOptions::default()));
    session.keys(&[KeyJ]);
    assert!(!session.is_screen_open());
}

#[test]
fn tabs_wrap_round_and_arrows_walk_the_codex_as_a_grid() {
    let mut session = reading_at(Digit1);
    session.keys(&[KeyQ]);
    session.must_say(&[MOTTOES[6]]);
    session.keys(&[Tab, KeyE, ArrowDown]);
    // There are four tiles to a line, so the fifth form is below the first.
    session.must_say(&["It rolls through hedges"]);
    session.keys(&[ArrowDown]);
    session.must_say(&["Hurt animals shelter"]);
    session.keys(&[ArrowRight]);
    session.must_say(&["Clover springs up"]);
    session.keys(&[ArrowUp, ArrowUp]);
    session.must_say(&["Codex at 50%"]);
}

#[test]
fn a_held_direction_repeats_on_a_pad_and_a_held_button_buys_once() {
    let mut session = reading_at(Digit2);
    session.press(Control::Pad(Pad::Down), Press::Fresh).unwrap();
    session.pass(22);
    session.press(Control::Pad(Pad::Down), Press::Released).unwrap();
    session.pass(60);
    session.must_say(&["Hurt animals shelter", "L1", "R1"]);

    session.keys(&[Digit3, ArrowDown]);
    session.press(Control::Key(Enter), Press::Fresh).unwrap();
    (0..3).for_each(|_| session.press(Control::Key(Enter), Press::Repeated).unwrap());
    assert_eq!(session.creature("toadstool").level, 10);
}

#[test]
fn the_wheel_and_the_bar_scroll_a_list_and_a_key_brings_the_selection_back() {
    let mut session = reading_at(Digit4);
    assert!(!session.says("Merchant's chest"));
    session.aim_at("Supplies");
    (0..40).for_each(|_| session.push(Control::Wheel(Wheel::Down)));
    assert!(session.says("Merchant's chest") && !session.says("You have 14"));
    session.keys(&[ArrowDown]);
    assert!(!session.says("Merchant's chest") && session.says("You have 14"));

    // The bar is at the right of the list, which ends 396 pixels across at this size.
    session.point(Vec2::new(382.0, 130.0));
    session.press(CLICK, Press::Fresh).unwrap();
    session.point(Vec2::new(382.0, 655.0));
    session.press(CLICK, Press::Released).unwrap();
    session.point(Vec2::new(382.0, 130.0));
    assert!(session.says("Merchant's chest"));
}

#[test]
fn long_details_scroll_by_key_and_by_pad() {
    for [down, up] in [[PageDown, PageUp].map(Control::Key), [Pad::R2, Pad::L2].map(Control::Pad)] {
        let mut session = reading_at(Digit7);
        session.size = UVec2::new(640, 480);
        session.keys(&[ArrowUp]);
        assert!(session.says("Scroll") && !session.says("Best time"));
        (0..5).for_each(|_| session.push(down));
        session.must_say(&["4:12 Best time"]);
        (0..5).for_each(|_| session.push(up));
        assert!(!session.says("Best time"));
    }
}
