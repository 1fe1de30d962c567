use proptest::prelude::*;

use super::*;
use crate::platform::input::KeyCode::*;
use crate::platform::input::MouseButton;
use crate::platform::input::Wheel;
use crate::platform::input::gamepad::Pad;
use crate::platform::versioned::ProblemKind;
use crate::rules::text::Strings;
use crate::testing::seeded;
use crate::ui::page::Page;

const CLICK: Control = Control::Mouse(MouseButton::Left);
const CAMPAIGN: MenuContext = MenuContext {
    has_title: true,
    has_save: true,
    can_retry: true,
    can_restart: true,
    can_go_to_camp: false,
    campaign: Campaign::Classic,
    difficulty: Difficulty::Normal,
};

const WILDS: MenuContext =
    MenuContext { can_restart: false, can_go_to_camp: true, campaign: Campaign::Wilds, ..CAMPAIGN };

fn used_slot() -> Slot<ProfileSummary> {
    let party = vec![("Thunderhorn".to_owned(), 20); 3];
    let (codex, ticks) = ((26, 26), 9_999_999);
    Slot::Used(ProfileSummary { party, codex, ticks, difficulty: Difficulty::Normal })
}

struct Player {
    menu: Menu,
    preferences: Preferences,
    context: MenuContext,
}

impl Player {
    fn at(kind: MenuKind, context: MenuContext) -> Self {
        Self { menu: Menu::new(kind, context), preferences: Preferences::default(), context }
    }

    fn press(&mut self, control: Control, spot: Option<Spot>) -> Option<Request> {
        self.menu.press(control, spot, &mut self.preferences, self.context)
    }

    /// Presses each key in turn, and returns all the requests that result.
    fn keys(&mut self, keys: &[KeyCode]) -> Vec<Request> {
        keys.iter().filter_map(|&key| self.press(Control::Key(key), None)).collect()
    }

    fn page(&self) -> Page {
        self.menu.page(&self.preferences, self.context, &Strings::default())
    }

    fn labels(&self) -> Vec<String> {
        self.page().rows.into_iter().map(|row| row.label).collect()
    }

    fn action(&self, control: Control) -> Option<Action> {
        self.preferences.settings.controls.action(control)
    }
}

#[test]
fn the_title_offers_a_save_first_and_a_new_game_at_each_difficulty() {
    assert_eq!(Player::at(MenuKind::Title, CAMPAIGN).keys(&[Enter]), [Request::Continue]);
    let fresh = || Player::at(MenuKind::Title, MenuContext { has_save: false, ..CAMPAIGN });
    assert_eq!(fresh().labels(), ["menu_wilds", "menu_classic", "menu_settings", "menu_quit"]);
    assert_eq!(fresh().keys(&[Enter, Enter]), [Request::NewGame(Difficulty::Normal)]);
    assert_eq!(fresh().keys(&[Enter, ArrowDown, Enter]), [Request::NewGame(Difficulty::Hard)]);
    assert_eq!(fresh().keys(&[ArrowUp, Enter]), [Request::Slots]);
    assert_eq!(fresh().keys(&[ArrowUp, ArrowUp, Enter]), [Request::Quit]);
    assert_eq!(Player::at(MenuKind::Title, WILDS).keys(&[Enter]), [Request::Slots]);
}

#[test]
fn a_slot_offers_only_what_can_be_done_with_it_and_erasing_asks_first() {
    let at = |slot| Player::at(MenuKind::Slots(vec![slot]), WILDS);
    let normal = Request::NewProfile(0, Difficulty::Normal);
    assert_eq!(at(Slot::Empty).keys(&[Enter, Enter]), [normal]);
    assert_eq!(at(used_slot()).keys(&[Enter, Enter]), [Request::Play(0)]);
    assert_eq!(at(used_slot()).keys(&[Enter, ArrowDown, Enter, Enter, Enter, Enter]), []);
    let to_erase = [Enter, ArrowDown, Enter, ArrowDown, Enter];
    assert_eq!(at(used_slot()).keys(&to_erase), [Request::Erase(0)]);
    assert_eq!(at(Slot::Busy).keys(&[Enter, ArrowDown, Enter, Enter, ArrowUp, Enter]), []);
    assert_eq!(at(Slot::Unusable(ProblemKind::Newer)).keys(&[Enter; 9]), []);
}

#[test]
fn escape_goes_back_from_each_submenu_and_then_quits() {
    let mut player = Player::at(MenuKind::Pause, CAMPAIGN);
    assert_eq!(player.keys(&[ArrowDown, Enter, ArrowUp, ArrowUp, Enter, KeyP]), []);
    assert_eq!((&player.menu.kind, player.menu.root()), (&MenuKind::Controls, &MenuKind::Pause));
    assert_eq!(player.keys(&[Escape, Escape]), []);
    assert_eq!((&player.menu.kind, player.menu.selected), (&MenuKind::Pause, 1));
    assert_eq!(player.keys(&[KeyP, Escape]), [Request::Resume, Request::Quit]);
}

#[test]
fn a_gamepad_finds_its_way_round_and_its_back_button_never_quits() {
    let presses = |kind, buttons: &[Pad]| -> Vec<Request> {
        let mut player = Player::at(kind, CAMPAIGN);
        buttons.iter().filter_map(|&button| player.press(Control::Pad(button), None)).collect()
    };
    let to_easy = [Pad::B, Pad::Start, Pad::StickDown, Pad::A, Pad::B, Pad::A, Pad::Up, Pad::A];
    assert_eq!(presses(MenuKind::Title, &to_easy), [Request::NewGame(Difficulty::Easy)]);
    assert_eq!(presses(MenuKind::Pause, &[Pad::B, Pad::Start]), [Request::Resume; 2]);
    assert_eq!(presses(MenuKind::Death, &[Pad::B, Pad::A]), [Request::Retry]);
    assert_eq!(presses(MenuKind::Death, &[Pad::Down, Pad::A]), [Request::Restart]);
}

#[test]
fn the_mouse_selects_clicks_and_drags_only_the_slider_that_it_took() {
    let mut player = Player::at(MenuKind::Settings, CAMPAIGN);
    let (effects, music) = (4, 5);
    let track = |row, share| Spot { row, part: Part::Track(share) };
    assert_eq!(player.press(CLICK, None), None);
    player.menu.point(track(music, 0.1), false, &mut player.preferences);
    assert_eq!((player.menu.selected, &player.preferences), (music, &Preferences::default()));
    player.press(CLICK, Some(track(effects, 0.5)));
    player.menu.point(track(effects, 0.3), true, &mut player.preferences);
    player.menu.point(track(music, 0.1), true, &mut player.preferences);
    player.press(CLICK, Some(Spot { row: music, part: Part::Less }));
    assert_eq!(player.preferences.settings.volumes(), [0.3, 0.7]);
}

#[test]
fn every_action_can_be_given_a_key_a_button_or_the_wheel() {
    let mut player = Player::at(MenuKind::Controls, CAMPAIGN);
    for action in Action::all() {
        assert_eq!(player.keys(&[Delete, Enter, Escape]), []);
        assert_eq!(player.preferences.settings.controls.controls(action).count(), 0);
        for control in [Control::Key(Enter), CLICK, Control::Wheel(Wheel::Up)] {
            player.keys(&[Enter]);
            assert_eq!(player.page().hint, "hint_capture");
            player.press(control, None);
            assert_eq!(player.action(control), Some(action));
        }
        player.keys(&[ArrowDown]);
    }
    assert_eq!(player.action(Control::Key(Escape)), None);
    player.keys(&[Enter]);
    assert_eq!(player.preferences, Preferences::default());
}

#[test]
fn the_end_of_a_stage_counts_kills_secrets_and_time() {
    let name = "The Salt Harbour".to_owned();
    let tally = Tally {
        stage: 2,
        name,
        kills: (7, 9),
        secrets: (1, 3),
        ticks: 11_159,
        score: 850,
        visit: None,
    };
    let mut player = Player::at(MenuKind::Tally(tally), CAMPAIGN);
    let figures: Vec<String> = player.page().facts.into_iter().map(|fact| fact.1).collect();
    assert_eq!(figures, ["7 / 9", "1 / 3", "3:05", "850"]);
    assert_eq!(player.keys(&[KeyP, Enter]), [Request::Resume]);
}

#[test]
fn a_scene_has_no_title_to_go_back_to() {
    let labels = |kind| Player::at(kind, MenuContext::default()).labels();
    assert_eq!(labels(MenuKind::Pause), ["menu_resume", "menu_settings", "menu_quit"]);
    assert_eq!(labels(MenuKind::Victory), ["menu_quit"]);
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn after_any_keys_four_escapes_are_enough_to_quit(
        keys in prop::collection::vec(
            prop::sample::select(&[ArrowUp, ArrowUp, ArrowDown, ArrowLeft, Enter, Delete][..]),
            0..60,
        ),
    ) {
        let mut player = Player::at(MenuKind::Title, CAMPAIGN);
        player.keys(&keys);
        prop_assert!(player.page().selected < player.labels().len());
        prop_assert!(player.keys(&[Escape; 4]).contains(&Request::Quit));
    }
}

#[test]
fn every_menu_fits_any_picture_in_either_language_with_no_word_cut_short() {
    use MenuKind::*;

    use crate::rules::text::Language;
    use crate::ui::reading::{assert_legible, find, lines};

    let (kills, secrets, name) = ((120, 130), (3, 4), "The Verdant Seal".to_owned());
    let tally =
        super::Tally { stage: 5, name, kills, secrets, ticks: 99_999, score: 123_456, visit: None };
    let sizes = [[320, 200], [480, 800], [640, 360], [1280, 720]].map(glam::UVec2::from);
    for language in [Language::EN, Language::KO] {
        let ruleset = crate::content::Ruleset::default().in_language(language).unwrap();
        let newer = super::Slot::Unusable(ProblemKind::Newer);
        let of_the_wilds = [
            Title,
            Slots(vec![used_slot(), newer.clone(), super::Slot::Busy]),
            Slot(0, used_slot()),
            Slot(1, newer),
            Erase(2),
            Difficulty(Some(2)),
            Pause,
            Death,
            Victory,
        ];
        let classic = [
            Title,
            Difficulty(None),
            Pause,
            Settings,
            Controls,
            Tally(tally.clone()),
            Death,
            Victory,
        ];
        let of_the_wilds = of_the_wilds.map(|kind| (kind, WILDS));
        for (kind, context) in classic.map(|kind| (kind, CAMPAIGN)).into_iter().chain(of_the_wilds)
        {
            let menu = Menu::new(kind, context);
            let page = menu.page(&Preferences::default(), context, &ruleset.rules.strings);
            for (size, selected) in
                sizes.into_iter().flat_map(|it| (0..page.rows.len()).map(move |row| (it, row)))
            {
                let page = Page { selected, ..page.clone() };
                let quads = page.quads(size);
                assert_legible(&quads, size);
                let lines = lines(&quads);
                assert!(lines.iter().all(|line| !line.text.contains('…')), "{lines:?} at {size}");
                // Both ends of the selected row's label are over that row.
                let label = page.rows[selected].label.replace(' ', "");
                let is_on_row = |at| page.spot(size, at).is_some_and(|spot| spot.row == selected);
                let mut labels = lines.iter().filter(|line| line.text == label);
                assert!(
                    labels.any(|it| is_on_row(it.low) && is_on_row(it.high - 1.0)),
                    "{label} at {size}"
                );
                assert!(find(&quads, &page.hint).is_some());
            }
        }
    }
}
