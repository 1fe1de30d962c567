//! Leaving the camp, dying, winning and telling the time, and recording all of that.

use proptest::prelude::*;
use tempfile::TempDir;

use super::slots::{NOW, look};
use super::*;
use crate::app::script::{Beginning, Recording, Script};
use crate::app::storage::Slot;
use crate::content::Ruleset;
use crate::game::Setup;
use crate::game::wilds::Order;
use crate::platform::output::OutputFile;
use crate::rules::Id;
use crate::rules::wilds::Cycle;
use crate::testing::seeded;

const COINS: &str = "@SPAWN ITEM 3 1 coins";
const GUARDIAN: &str = "@SPAWN ENEMY 3 1 boss_coast";

/// A camp and then as many stages as the Wilds have. Each is a corridor with an exit ahead.
fn corridors(in_the_first: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..=Ruleset::wilds().rules.stages.len() {
        let more = if number == 1 { in_the_first } else { "" };
        let text = format!(
            "@STAGE {number}\n@ROOM 0 START\n@SIZE 7 3\n@SPAWN PLAYER 1 1 EAST\n{more}\n\
            @MAP\nWWWWWWW\nW.....E\nWWWWWWW\n@END\n"
        );
        fs::write(folder.path().join(format!("{number}.stage")), text).unwrap();
    }
    folder
}

fn in_stage(folder: &TempDir, number: usize) -> Playthrough {
    let options = LoadOptions { ruleset: Ruleset::wilds(), ..LoadOptions::default() };
    begin(LoadedLevel::open(&folder.path().join(format!("{number}.stage")), options).unwrap())
}

/// Plays a stage of the folder, and keeps its profile there in the first slot.
fn session_in(folder: &TempDir, number: usize) -> Session {
    let mut session = open_session(in_stage(folder, number), Some(folder.path()));
    (session.menu, session.wall_clock) = (None, Box::new(|| NOW));
    session.store.open_slot(0);
    session
}

impl Session {
    fn labels(&self) -> Vec<String> {
        self.page().unwrap().rows.into_iter().map(|row| row.label).collect()
    }

    fn place(&self) -> (Option<u32>, Status) {
        (self.playthrough.game().level.number, self.playthrough.status())
    }

    fn stored(&mut self, folder: &TempDir) -> crate::game::GameState {
        self.store.write_profile(true);
        let Slot::Used(state) = look(folder.path()) else { panic!("no profile") };
        state
    }
}

#[test]
fn a_pickup_is_stored_together_with_its_absence_and_an_exit_with_what_it_pays() {
    let folder = corridors(COINS);
    let mut session = session_in(&folder, 1);
    session.walk(1);
    let before = session.stored(&folder);
    session.walk(50);
    let (after, gold) = (session.stored(&folder), Id::new("gold"));
    assert!(after.inventory.amount(&gold) > before.inventory.amount(&gold));
    assert_eq!([before, after].map(|state| state.rooms[0].pickups.len()), [1, 0]);

    session.walk(100);
    assert!(matches!(session.open_menu(), Some(MenuKind::Tally(_))));
    assert_eq!(session.place(), (Some(0), Status::Playing));
    assert!(session.stored(&folder) == session.game_state());
}

#[test]
fn the_pause_menu_leads_to_camp_from_a_region_and_never_restarts_one() {
    let folder = corridors("");
    let mut session = session_in(&folder, 1);
    session.tap(&[KeyP]);
    assert_eq!(session.labels(), ["Resume", "Settings", "Return to camp", "Title screen", "Quit"]);
    session.tap(&[ArrowDown, ArrowDown, Enter, KeyP]);
    assert_eq!(session.place(), (Some(0), Status::Playing));
    assert_eq!(session.labels(), ["Resume", "Settings", "Title screen", "Quit"]);
}

#[test]
fn death_is_stored_and_its_menu_offers_the_room_again_or_the_camp() {
    let folder = corridors(GUARDIAN);
    let mut session = session_in(&folder, 1);
    for (keys, stage) in [(&[Enter][..], 1), (&[ArrowDown, Enter], 0)] {
        session.walk(20_000);
        assert_eq!(session.labels(), ["Retry the room", "Return to camp", "Title screen", "Quit"]);
        assert_eq!(session.stored(&folder).status, Status::Dead);
        session.tap(keys);
        assert_eq!((session.open_menu(), session.place()), (None, (Some(stage), Status::Playing)));
        let vitals = session.stored(&folder).vitals;
        assert_eq!(vitals.health, vitals.stats.hp);
    }
}

#[test]
fn after_the_last_stage_come_the_totals_and_victory_and_then_play_goes_on() {
    let folder = corridors("");
    let mut session = session_in(&folder, Ruleset::wilds().rules.stages.len());
    session.walk(200);
    session.tap(&[Enter]);
    assert!(matches!(session.open_menu(), Some(MenuKind::Ending(_))));
    session.tap(&[Enter]);
    assert_eq!(session.labels(), ["Play on", "Title screen", "Quit"]);
    session.tap(&[Enter]);
    assert_eq!((session.open_menu(), session.place()), (None, (Some(0), Status::Playing)));
    assert_eq!(session.stored(&folder).status, Status::Playing);
}

#[test]
fn the_game_is_told_the_time_at_once_then_twice_a_minute_and_on_opening_a_screen() {
    let folder = corridors("");
    let mut session = session_in(&folder, 0);
    let left = |session: &Session| {
        session.playthrough.game().holdings().unwrap().seconds_left(Cycle::Daily)
    };
    session.tick().unwrap();
    let at_first = left(&session);
    session.wall_clock = Box::new(|| NOW + 30);
    session.hold(Control::Key(KeyZ), 1799);
    assert_eq!(left(&session), at_first);
    session.tick().unwrap();
    assert_eq!(left(&session), at_first - 30);
    // The camp's exit opens the screen of regions.
    session.wall_clock = Box::new(|| NOW + 33);
    session.walk(180);
    assert_eq!(left(&session), at_first - 33);
}

#[derive(Clone, Debug)]
enum Deed {
    Hold(KeyCode, u32),
    Give(Order),
}

fn any_deed() -> impl Strategy<Value = Deed> {
    let keys = prop::sample::select(&[KeyW, KeyW, KeyW, KeyS, KeyF, KeyQ, KeyE, Enter][..]);
    let orders = prop::sample::select(vec![
        Order::Travel(1),
        Order::Travel(1),
        Order::Travel(99),
        Order::Camp,
        Order::Retry,
        Order::Buy(Id::new("snares")),
        Order::Level(Id::new("toadstool")),
        Order::Rest(Id::new("toadstool")),
        Order::Clock(NOW + 90_000),
    ]);
    prop_oneof![
        (keys, 1..400_u32).prop_map(|(key, ticks)| Deed::Hold(key, ticks)),
        orders.prop_map(Deed::Give),
    ]
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_recording_of_any_session_replays_to_the_same_state(
        deeds in prop::collection::vec(any_deed(), 10..30),
        in_the_first in prop::sample::select(&[COINS, GUARDIAN, "@SPAWN ENEMY 4 1 burrpup"][..]),
    ) {
        let folder = corridors(in_the_first);
        let (path, mut playthrough) = (folder.path().join("play.txt"), in_stage(&folder, 0));
        let (setup, start) = (Setup::default(), playthrough.loaded().level.start);
        let (campaign, difficulty) = (Campaign::Wilds, Difficulty::Normal);
        let beginning = Beginning { campaign, stage: None, setup, difficulty, start };
        playthrough.record_to(Recording::new(OutputFile::check(&path).unwrap(), beginning));
        let mut session = open_session(playthrough, None);
        session.wall_clock = Box::new(|| NOW);
        for deed in deeds {
            match deed {
                Deed::Hold(key, ticks) => session.hold(Control::Key(key), ticks),
                Deed::Give(order) => session.order_from_menu(&order).unwrap(),
            }
        }
        session.playthrough.recording().unwrap().save().unwrap();

        let (mut playback, mut again) = (Playback::new(Script::read(&path).unwrap()), in_stage(&folder, 0));
        while playback.tick(&mut again).unwrap() {}
        prop_assert!(again.game().state == session.game_state());
    }
}
