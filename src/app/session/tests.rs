mod display;
mod journeys;
mod kills;
mod slots;

use std::fs;
use std::path::Path;

use super::*;
use crate::app::controls::Action;
use crate::app::controls::Control;
use crate::app::summary::StateSummary;
use crate::content::{LoadOptions, LoadedLevel, campaign};
use crate::platform::folders::StorageDirs;
use crate::platform::input::KeyCode::{self, *};
use crate::platform::input::{MouseButton, Press, Wheel};
use crate::rules::Difficulty;
use crate::view::ViewOptions;

const SAVE: &str = include_str!("../../../tests/fixtures/save-1.json");
const CLICK: Control = Control::Mouse(MouseButton::Left);

fn begin(loaded: LoadedLevel) -> Playthrough {
    Playthrough::new(loaded.clone(), loaded.level.start, ViewOptions::default())
}

fn campaign() -> Playthrough {
    begin(campaign::stage(1, LoadOptions::default()).unwrap())
}

/// A corridor in which the player faces `ahead`, a definition such as `exit`.
fn facing(ahead: &str) -> Playthrough {
    let walls = ["NO", "SO", "WE", "EA"].map(|side| format!("{side} builtin:brick\n")).concat();
    let text = format!("{walls}F 9,9,9\nC 9,9,9\nDEF x {ahead}\n11111\n1E0x1\n11111\n");
    begin(LoadedLevel::from_text("corridor.cub", &text).unwrap())
}

/// Opens a session. With a `folder` for the settings and the save, it begins at the title menu, on
/// the playthrough's campaign.
fn open_session(playthrough: Playthrough, folder: Option<&Path>) -> Session {
    let campaign = Some(playthrough.campaign());
    open_asking_for(campaign, playthrough, folder)
}

fn open_asking_for(
    campaign: Option<Campaign>,
    playthrough: Playthrough,
    folder: Option<&Path>,
) -> Session {
    let folders = folder.map(|folder| StorageDirs { config: folder.into(), data: folder.into() });
    let store = folders.map(|folders| SaveStore::open(&folders, true)).unwrap_or_default();
    let has_title = folder.is_some();
    let mut options = Options { has_title, campaign, seed: Some(7), ..Options::default() };
    let mut session = Session::new(playthrough, &mut options, store);
    session.apply_language().unwrap();
    session
}

impl Session {
    fn tap(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|&key| self.hold(Control::Key(key), 0));
    }

    fn hold(&mut self, control: Control, ticks: u32) {
        self.press(control, Press::Fresh).unwrap();
        (0..ticks).for_each(|_| self.tick().unwrap());
        self.press(control, Press::Released).unwrap();
    }

    fn walk(&mut self, ticks: u32) -> StateSummary {
        self.hold(Control::Key(KeyW), ticks);
        self.playthrough.state()
    }

    fn saved_room(&self) -> usize {
        self.store.save.as_ref().unwrap().state().unwrap().room
    }
}

#[test]
fn quitting_saves_and_continuing_goes_on_as_if_nothing_had_happened() {
    let (folder, first, second) = (tempfile::tempdir().unwrap(), campaign(), campaign());
    let mut before = open_session(first, Some(folder.path()));
    before.tap(&[Enter, ArrowDown, Enter]);
    before.walk(40);
    before.close();

    let mut after = open_session(second, Some(folder.path()));
    after.tap(&[Enter]);
    assert_eq!(after.playthrough.game().rules.difficulty, Difficulty::Hard);
    assert_eq!(after.walk(400), before.walk(400));
    assert_ne!(after.playthrough.game().state.room, 0);
    assert_eq!(after.saved_room(), after.playthrough.game().state.room);
}

#[test]
fn the_first_version_of_the_save_opens_and_the_title_alone_writes_nothing() {
    let (folder, playthrough) = (tempfile::tempdir().unwrap(), campaign());
    let windows = format!("\u{feff}{}", SAVE.replace('\n', "\r\n"));
    fs::write(folder.path().join("save.json"), &windows).unwrap();
    let mut session = open_session(playthrough, Some(folder.path()));
    session.tick().unwrap();
    session.close();
    assert_eq!(fs::read_to_string(folder.path().join("save.json")).unwrap(), windows);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    session.tap(&[Enter]);
    let written: serde_json::Value = serde_json::from_str(SAVE).unwrap();
    let game = session.playthrough.game();
    assert_eq!((session.open_menu(), game.rules.difficulty), (None, Difficulty::Hard));
    assert_eq!(game.state.inventory.score, written["save"]["moment"]["kit"]["score"]);
    assert_eq!(game.state.tick, written["save"]["moment"]["tick"]);
}

#[test]
fn a_save_with_a_changed_number_is_reported_and_kept() {
    let (folder, playthrough) = (tempfile::tempdir().unwrap(), campaign());
    let changed = SAVE.replacen("\"tick\":", "\"tick\":1", 1);
    fs::write(folder.path().join("save.json"), &changed).unwrap();
    let mut session = open_session(playthrough, Some(folder.path()));
    session.tap(&[Enter]);
    assert_eq!(session.open_menu(), Some(&MenuKind::Title));
    assert!(session.take_warnings()[0].render(false).contains("checksum"));
    let lines = session.banners.lines(false, session.playthrough.strings());
    assert_eq!(lines, ["save.json is damaged. It is kept, but not used"]);
    session.tap(&[Enter, Enter]);
    assert_eq!(fs::read_to_string(folder.path().join("save.damaged-1.json")).unwrap(), changed);
}

#[test]
fn the_dead_are_not_saved_and_can_restart_the_stage() {
    let (folder, playthrough) = (tempfile::tempdir().unwrap(), facing("monster golem"));
    let start = playthrough.game().state.vitals.health;
    let mut session = open_session(playthrough, Some(folder.path()));
    session.menu = None;
    session.save();
    let living = fs::read(folder.path().join("save.json")).unwrap();
    session.walk(10_000);
    assert_eq!(session.open_menu(), Some(&MenuKind::Death));
    session.close();
    assert_eq!(fs::read(folder.path().join("save.json")).unwrap(), living);
    session.tap(&[Enter]);
    assert_eq!(
        (session.open_menu(), session.playthrough.game().state.vitals.health),
        (None, start)
    );
}

#[test]
fn after_a_death_enter_retries_the_room_and_keeps_its_save() {
    let folder = tempfile::tempdir().unwrap();
    let saved = || fs::read(folder.path().join("save.json")).unwrap();
    let stage = "@STAGE 1\n@ROOM 0 START\n@SIZE 4 3\n@MAP\nWWWW\nE..D\nWWWW\n@CONNECT EAST 1\n@END\n\
        @ROOM 1 NORMAL\n@SIZE 5 3\n@MAP\nWWWWW\nD...W\nWWWWW\n@CONNECT WEST 0\n@SPAWN ENEMY 3 1 golem\n@END";
    let loaded = LoadedLevel::from_text("den.stage", stage).unwrap();
    let mut session = open_session(begin(loaded), Some(folder.path()));
    session.menu = None;
    session.walk(60);
    let (checkpoint, file) = (session.store.save.as_ref().unwrap().state().unwrap(), saved());
    assert_eq!(checkpoint.room, 1);
    for _ in 0..2 {
        session.walk(10_000);
        assert_eq!(session.open_menu(), Some(&MenuKind::Death));
        assert_eq!(session.page().unwrap().rows[0].label, "Retry the room");
        session.tap(&[Enter]);
        assert!(session.playthrough.game().state == checkpoint);
        session.tick().unwrap();
        assert!(session.open_menu().is_none() && saved() == file);
    }
}

#[test]
fn escape_closes_an_open_map_and_only_then_quits() {
    let mut session = open_session(facing("exit"), None);
    session.tap(&[Tab, Escape]);
    assert!(!session.playthrough.view_mut().hud.shows_map && !session.is_finished);
    session.tap(&[Escape]);
    assert!(session.is_finished);
}

#[test]
fn the_last_exit_leads_to_its_tally_and_then_to_victory_and_the_save_stays_playable() {
    let (folder, playthrough) = (tempfile::tempdir().unwrap(), facing("exit"));
    let mut session = open_session(playthrough, Some(folder.path()));
    session.menu = None;
    session.save();
    session.walk(100);
    assert!(matches!(session.open_menu(), Some(MenuKind::Tally(_))));
    session.tap(&[Enter]);
    assert_eq!(session.open_menu(), Some(&MenuKind::Victory));
    session.close();
    assert_eq!(session.store.save.unwrap().state().unwrap().status, Status::Playing);
}

#[test]
fn a_game_pauses_on_losing_the_focus_and_a_plain_scene_only_when_asked() {
    for (ahead, is_game) in [("exit", true), ("sprite builtin:barrel", false)] {
        let playthrough = facing(ahead);
        let mut session = open_session(playthrough, None);
        assert_eq!((session.open_menu(), session.wants_cursor()), (None, is_game));
        session.lose_focus();
        assert_eq!(session.open_menu(), is_game.then_some(&MenuKind::Pause));
        session.tap(if is_game { &[] } else { &[KeyP] });
        let paused = session.playthrough.state();
        assert_eq!(session.walk(5), paused);
        session.tap(&[KeyP]);
        assert_ne!(session.walk(5), paused);
        assert_eq!(session.wants_cursor(), is_game);
        session.press(Control::Key(Escape), Press::Inherited).unwrap();
        assert!(!session.is_finished);
        session.tap(&[Escape]);
        assert!(session.is_finished);
    }
}

#[test]
fn the_button_fires_the_wheel_changes_weapon_and_tab_shows_the_map() {
    let playthrough = facing("exit");
    let mut session = open_session(playthrough, None);
    let mut after = |control| {
        session.hold(control, 60);
        serde_json::to_value(session.playthrough.state()).unwrap()
    };
    let sickle = after(Control::Key(Digit1));
    let pistol = after(Control::Wheel(Wheel::Down));
    assert_eq!([&sickle["weapon"], &pistol["weapon"]], ["sickle", "pistol"]);
    assert!(after(CLICK)["ammunition"].as_u64() < pistol["ammunition"].as_u64());

    session.size = UVec2::new(640, 480);
    let hud = session.scene(1.0).overlay;
    session.tap(&[Tab]);
    assert!(session.scene(1.0).overlay != hud);
    session.tap(&[Tab]);
    assert!(session.scene(1.0).overlay == hud);
}

#[test]
fn settings_take_effect_and_are_written_on_leaving_their_menu() {
    let (folder, playthrough) = (tempfile::tempdir().unwrap(), campaign());
    let mut session = open_session(playthrough, Some(folder.path()));
    session.tap(&[ArrowDown, Enter]);
    // This changes the language, the sensitivity, inverted look and the field of view.
    (0..4).for_each(|_| session.tap(&[ArrowRight, ArrowDown]));
    assert_eq!(session.page().unwrap().heading, "설정");
    assert!(!folder.path().join("settings.toml").exists());
    session.tap(&[Escape]);

    let playthrough = campaign();
    let mut session = open_session(playthrough, Some(folder.path()));
    session.tap(&[Enter, Enter]);
    session.move_mouse(DVec2::new(0.0, 100.0));
    session.tick().unwrap();
    let camera = session.scene(1.0).camera;
    assert_eq!((camera.pitch, camera.field_of_view), (-11.0, Some(60.0)));
    assert_eq!(session.playthrough.strings().get("menu_quit"), "끝내기");
}

/// Opens a session on a plain scene with a switch ahead, and with `settings.toml` in `folder`.
fn at_a_switch(folder: &Path) -> Session {
    let walls = ["NO", "SO", "WE", "EA"].map(|side| format!("{side} builtin:brick\n")).concat();
    let lines = "F 9,9,9\nC 9,9,9\nDEF x switch tag=a\nDEF d door tag=a\n111111\n10dEx1\n111111\n";
    let playthrough = begin(LoadedLevel::from_text("switch.cub", &(walls + lines)).unwrap());
    let store = SaveStore::open(&StorageDirs { config: folder.into(), data: folder.into() }, false);
    let mut session = Session::new(playthrough, &mut Options::default(), store);
    session.size = UVec2::new(640, 480);
    session
}

impl Session {
    /// The control that the prompt on screen names.
    fn prompted(&mut self) -> Option<String> {
        let is_drawn = !self.scene(1.0).overlay.is_empty();
        let prompt = self.playthrough.prompts.current(self.playthrough.game());
        assert_eq!(is_drawn, prompt.is_some());
        prompt.map(|prompt| prompt.control)
    }

    fn use_thrice(&mut self, key: KeyCode) {
        for _ in 0..3 {
            self.hold(Control::Key(key), 2);
            self.hold(Control::Key(KeyZ), 2);
        }
    }
}

#[test]
fn a_prompt_names_the_bound_key_and_once_learnt_is_stored_among_the_players_comments() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) =
        (folder.path().join("settings.toml"), "version = 1 # Mine\n[controls]\nuse = ['KeyG']\n");
    fs::write(&path, format!("{text}\n[times_used]\ndoor = 2\n")).unwrap();
    let mut session = at_a_switch(folder.path());
    assert_eq!(session.prompted().as_deref(), Some("G"));
    session.use_thrice(KeyG);
    assert_eq!(session.prompted(), None);
    session.close();
    let counts = "\n[times_used]\ndoor = 2\nsecret = 0\nswitch = 3\nlift = 0\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), text.to_owned() + counts);
    assert_eq!(at_a_switch(folder.path()).prompted(), None);
}

#[test]
fn learning_is_stored_in_any_usable_settings_file_and_leaves_others_alone() {
    let inline = "version = 1\ntimes_used = { door = 1 }\n";
    for (text, is_usable) in [(None, true), (Some(inline), true), (Some("version = "), false)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        text.into_iter().for_each(|text| fs::write(&path, text).unwrap());
        let mut session = at_a_switch(folder.path());
        session.use_thrice(KeyE);
        session.close();
        assert_eq!(at_a_switch(folder.path()).prompted().is_none(), is_usable);
        assert_eq!(fs::read_to_string(&path).ok().as_deref() == text, !is_usable);
    }
}

#[test]
fn changing_the_controls_of_use_or_restoring_them_all_brings_the_prompts_back() {
    let row = |action: Action| vec![ArrowDown; action as usize];
    for (keys, wanted) in [
        ([row(Action::Jump), vec![Enter, KeyG]].concat(), None),
        ([row(Action::Use), vec![Enter, KeyG]].concat(), Some("G")),
        ([row(Action::Jump), vec![Enter, KeyE]].concat(), None),
        (vec![ArrowUp, ArrowUp, Enter], Some("E")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut session = at_a_switch(folder.path());
        session.use_thrice(KeyE);
        session.open(MenuKind::Controls);
        session.tap(&keys);
        session.menu = None;
        assert_eq!(session.prompted().as_deref(), wanted);
    }
}
