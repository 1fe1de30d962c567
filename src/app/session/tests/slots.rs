//! The slots that hold profiles of the Wilds, and what is done about bad files in them.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;
use crate::app::storage::Slot;
use crate::content::Ruleset;
use crate::game::GameState;
use crate::game::wilds::Order;
use crate::platform::versioned::ProblemKind;
use crate::rules::Id;

pub(super) const NOW: u64 = 1_800_000_000;

/// Opens the list of slots, on a day that stands still.
pub(super) fn at_slots(folder: &Path) -> Session {
    let options = LoadOptions { ruleset: Ruleset::wilds(), ..LoadOptions::default() };
    let mut session = open_session(begin(campaign::stage(0, options).unwrap()), Some(folder));
    session.wall_clock = Box::new(|| NOW);
    session.tap(&[Enter]);
    session
}

/// Plays the first slot that has a profile, or else begins one in the first.
pub(super) fn playing(folder: &Path) -> Session {
    let mut session = at_slots(folder);
    session.tap(&[Enter, Enter]);
    assert_eq!(session.open_menu(), None);
    session
}

pub(super) fn look(folder: &Path) -> Slot<GameState> {
    let file = fs::read(folder.join("profile-1.json")).unwrap();
    // A copy can be read while the slot itself is in use.
    let (copy, mut store) = store_with(&file);
    let slot = store.look_at_slot(0).and_then(|save| Slot::Used(save.state().unwrap()));
    drop(copy);
    slot
}

fn store_with(file: &[u8]) -> (TempDir, SaveStore) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("profile-1.json"), file).unwrap();
    let folders = StorageDirs { config: folder.path().into(), data: folder.path().into() };
    let store = SaveStore::open(&folders, true);
    (folder, store)
}

/// A folder whose first slot has made a purchase and gone on to stage 1, and that slot's text.
fn played() -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut session = playing(folder.path());
    session.give(&[Order::Buy(Id::new("snares")), Order::Travel(1)]);
    session.close();
    let text = fs::read_to_string(folder.path().join("profile-1.json")).unwrap();
    (folder, text)
}

impl Session {
    pub(super) fn give(&mut self, orders: &[Order]) {
        orders.iter().for_each(|order| drop(self.order(order).unwrap().unwrap()));
    }

    pub(super) fn game_state(&self) -> GameState {
        self.playthrough.game().state.clone()
    }

    fn brief(&self, row: usize) -> String {
        match self.page().unwrap().rows[row].value.clone() {
            Some(page::Value::Text(text)) => text,
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_profile_goes_on_as_if_nothing_had_happened_and_leaves_the_classic_save_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("save.json"), SAVE).unwrap();
    let mut before = playing(folder.path());
    before.give(&[Order::Travel(1)]);
    before.walk(100);
    before.close();

    let mut after = playing(folder.path());
    assert!(after.game_state() == before.game_state());
    assert_eq!(after.walk(200), before.walk(200));
    assert_eq!(fs::read_to_string(folder.path().join("save.json")).unwrap(), SAVE);
    assert!(after.take_warnings().is_empty());
}

#[test]
fn the_title_leads_from_one_campaign_to_the_other_and_each_keeps_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = playing(folder.path());
    session.walk(10);
    let in_camp = session.game_state();
    session.tap(&[KeyP, ArrowUp, ArrowUp, Enter, ArrowDown, Enter, Enter]);
    assert_eq!(session.playthrough.campaign(), Campaign::Classic);
    session.walk(10);
    let classic = session.game_state();
    session.tap(&[KeyP, ArrowUp, ArrowUp, Enter, ArrowUp, Enter, Enter, Enter]);
    assert!(session.game_state() == in_camp);
    session.close();
    assert!(session.store.save.unwrap().state().unwrap() == classic);
    assert!(look(folder.path()) == Slot::Used(in_camp));
}

#[test]
fn the_title_offers_the_wilds_first_to_all_but_those_with_only_a_classic_save() {
    let folder = tempfile::tempdir().unwrap();
    let offers_wilds = || {
        let mut session = open_asking_for(None, campaign(), Some(folder.path()));
        session.tap(&[Enter]);
        session.page().is_some_and(|page| page.rows[0].label.contains("Slot 1"))
    };
    assert!(offers_wilds());
    fs::write(folder.path().join("save.json"), SAVE).unwrap();
    assert!(!offers_wilds());
    playing(folder.path()).close();
    assert!(offers_wilds());
}

#[test]
fn an_order_is_on_the_disk_at_once_and_the_menus_alone_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut browsing = at_slots(folder.path());
    browsing.walk(5);
    browsing.close();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    let mut session = playing(folder.path());
    for order in [Order::Buy(Id::new("snares")), Order::Travel(1), Order::Camp] {
        session.give(&[order]);
        assert!(look(folder.path()) == Slot::Used(session.game_state()));
    }
}

#[test]
fn the_list_sums_up_each_slot_and_erasing_one_keeps_its_file() {
    let (folder, text) = played();
    let mut session = at_slots(folder.path());
    let total = Ruleset::wilds().rules.wilds.as_ref().unwrap().forms.len();
    assert!(session.brief(0).ends_with(&format!(" / {total} · 0:00")), "{}", session.brief(0));
    assert_eq!([session.brief(1), session.brief(2)], ["Empty", "Empty"]);
    session.tap(&[Enter, ArrowDown, Enter]);
    assert_eq!(session.page().unwrap().heading, "Erase slot 1?");
    session.tap(&[ArrowDown, Enter]);
    assert_eq!(session.brief(0), "Empty");
    assert_eq!(fs::read_to_string(folder.path().join("profile-1.erased-1.json")).unwrap(), text);
}

#[test]
fn a_file_cut_short_anywhere_or_with_any_lasting_digit_changed_is_refused() {
    let (_folder, text) = played();
    let is_refused = |bytes: &[u8]| {
        let (_copy, mut store) = store_with(bytes);
        store.open_slot(0) == Slot::Unusable(ProblemKind::Damaged) && store.problems.len() == 1
    };
    let bytes = text.trim_end().as_bytes();
    for length in (0..bytes.len()).step_by(bytes.len() / 40).chain([bytes.len() - 1]) {
        assert!(is_refused(&bytes[..length]), "{length}");
    }
    let whole: Value = serde_json::from_str(&text).unwrap();
    for part in ["kit", "profile"] {
        let written = format!("\"{part}\":{}", whole["save"]["moment"][part]);
        let start = text.find(&written).unwrap();
        for at in (start..start + written.len()).filter(|&at| bytes[at].is_ascii_digit()).step_by(3)
        {
            let mut changed = bytes.to_vec();
            changed[at] ^= 1;
            assert!(is_refused(&changed), "{}", &text[start..=at]);
        }
    }
    assert!(!is_refused(bytes));
}

#[test]
fn a_damaged_or_newer_profile_is_reported_and_outlives_play_in_another_slot() {
    let (folder, text) = played();
    let files =
        [text[..text.len() / 2].to_owned(), text.replacen("\"version\":1", "\"version\":2", 1)];
    let path = |index: usize| folder.path().join(format!("profile-{}.json", index + 1));
    (0..2).for_each(|index| fs::write(path(index), &files[index]).unwrap());
    let mut session = at_slots(folder.path());
    assert_eq!([session.brief(0), session.brief(1)], ["Damaged, and kept", "From a newer version"]);
    let warnings = Vec::from_iter(session.take_warnings().into_iter().map(|it| it.code));
    assert_eq!(warnings, ["damaged-file", "newer-file"]);
    session.tap(&[Enter, Enter, ArrowDown, Enter, Enter, ArrowDown, Enter, Enter]);
    session.walk(5);
    session.close();
    (0..2).for_each(|index| assert_eq!(fs::read_to_string(path(index)).unwrap(), files[index]));
    assert!(path(2).exists());
}

#[test]
fn a_fault_in_the_stage_alone_costs_only_the_way_back_from_camp() {
    let (folder, text) = played();
    let Slot::Used(sound) = look(folder.path()) else { panic!() };
    let mut changed: Value = serde_json::from_str(&text).unwrap();
    changed["save"]["moment"]["room"] = json!(99);
    fs::write(folder.path().join("profile-1.json"), changed.to_string()).unwrap();
    let mut session = playing(folder.path());
    let game = session.playthrough.game();
    assert!(game.is_in_camp() && game.state.inventory == sound.inventory);
    assert_eq!(game.state.profile.as_ref().unwrap().satchel, sound.profile.unwrap().satchel);
    assert!(session.take_warnings()[0].message.contains("only a part of it is used"));
    let kept = fs::read_to_string(folder.path().join("profile-1.damaged-1.json")).unwrap();
    assert_eq!(kept, changed.to_string());
}

#[test]
fn a_second_game_can_neither_play_nor_erase_a_slot_until_the_first_leaves_it() {
    let folder = tempfile::tempdir().unwrap();
    // Its list is from before the first game began, and so shows the slot as empty.
    let mut late = at_slots(folder.path());
    let mut first = playing(folder.path());
    first.give(&[Order::Buy(Id::new("snares"))]);
    late.tap(&[Enter, Enter]);
    assert_eq!(late.brief(0), "Open in another window");
    late.store.erase_slot(0);
    late.close();
    assert!(look(folder.path()) == Slot::Used(first.game_state()));
    first.close();
    assert!(playing(folder.path()).game_state() == first.game_state());
}

#[test]
fn a_file_that_arrives_during_play_is_never_written_over() {
    let (folder, other) = played();
    let (path, mut session) = (folder.path().join("profile-1.json"), playing(folder.path()));
    session.give(&[Order::Camp]);
    for (text, kept) in [
        (&*other, "profile-1.other-1.json"),
        ("{", "profile-1.damaged-1.json"),
        ("{\"version\":2}", "profile-1.json"),
    ] {
        fs::write(&path, text).unwrap();
        session.save();
        assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), text);
        assert!(session.take_warnings()[0].message.contains(kept));
    }
}
