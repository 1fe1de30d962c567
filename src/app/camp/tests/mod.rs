//! The screens as a player meets them: through a session, by what is written on them.

mod devices;
mod layout;
mod pages;

use glam::{UVec2, Vec2};

use crate::app::controls::Control;
use crate::app::session::Session;
use crate::app::storage::SaveStore;
use crate::app::{Options, Playthrough};
use crate::content::{LoadOptions, Ruleset, campaign};
use crate::game::wilds::{CAMP, Creature, Expedition, Holdings, Order};
use crate::platform::input::KeyCode::{self, *};
use crate::platform::input::{MouseButton, Press};
use crate::rules::{Id, WHOLE};
use crate::scene::Quad;
use crate::ui::reading;
use crate::view::ViewOptions;

const CLICK: Control = Control::Mouse(MouseButton::Left);
const HOUR: u64 = 3600;
/// Wednesday 6 January 2027, at noon in UTC.
const NOON: u64 = 1_799_236_800;

pub(super) fn new_profile() -> Playthrough {
    let options = LoadOptions { ruleset: Ruleset::wilds(), ..LoadOptions::default() };
    let loaded = campaign::stage(CAMP, options).unwrap();
    let view = ViewOptions { is_live: true, ..ViewOptions::default() };
    let mut playthrough = Playthrough::new(loaded.clone(), loaded.level.start, view);
    playthrough.order(&Order::Clock(NOON)).unwrap().unwrap();
    playthrough
}

/// A full party led by a burrpup that can awaken, four creatures in camp, two away, and a pass.
pub(super) fn stocked_profile() -> Playthrough {
    let mut playthrough = new_profile();
    let state = &mut playthrough.game_mut().state;
    for (currency, amount) in [("gold", 2480), ("food", 315), ("gems", 42)] {
        state.inventory.purse.insert(Id::new(currency), amount);
    }
    let profile = state.profile.as_mut().unwrap();
    for (species, form, level, meetings) in [
        ("hound", "burrpup", 8, 9),
        ("toadstool", "sporecap", 9, 2),
        ("crab", "crab", 11, 9),
        ("hart", "fawnlet", 4, 1),
        ("imp", "sootling", 5, 9),
        ("golem", "clinker", 3, 2),
        ("wisp", "glimmer", 6, 3),
        ("jelly", "driftbell", 7, 1),
        ("wraith", "wraith", 14, 9),
    ] {
        profile.creatures.insert(Id::new(species), Creature::new(Id::new(form), level));
        let entry = profile.codex.entry(Id::new(form)).or_default();
        (entry.is_recorded, entry.meetings) = (true, meetings);
    }
    for form in ["puffling", "nipper", "zapgrub"] {
        profile.codex.entry(Id::new(form)).or_default().meetings = 1;
    }
    profile.party = ["hound", "toadstool", "crab"].map(Id::new).into();
    profile.shards.insert(Id::new("hound"), 9);
    for (item, count) in [("snare", 14), ("sap", 3), ("cinder", 1), ("pearl", 4), ("pass", 1)] {
        profile.satchel.insert(Id::new(item), count);
    }
    profile.records.insert(1, serde_json::from_str(r#"{"clears":3,"best_ticks":15120}"#).unwrap());
    for (species, seconds) in [("wisp", 3 * HOUR + 900), ("jelly", 8 * HOUR)] {
        let expedition = Expedition { region: Id::new("forest_ruin"), seconds, factor: WHOLE };
        profile.expeditions.insert(Id::new(species), expedition);
    }
    playthrough
}

/// A session whose clock stands at `NOON`.
pub(super) fn play(playthrough: Playthrough) -> Session {
    let mut session = Session::new(playthrough, &mut Options::default(), SaveStore::default());
    (session.size, session.wall_clock) = (UVec2::new(1280, 720), Box::new(|| NOON));
    session
}

/// The stocked profile, with the journal open at a tab.
fn reading_at(tab: KeyCode) -> Session {
    let mut session = play(stocked_profile());
    session.keys(&[KeyJ, tab]);
    session
}

impl Session {
    pub(super) fn push(&mut self, control: Control) {
        self.press(control, Press::Fresh).unwrap();
        self.press(control, Press::Released).unwrap();
    }

    pub(super) fn keys(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|&key| self.push(Control::Key(key)));
    }

    pub(super) fn pass(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick().unwrap());
    }

    fn quads(&mut self) -> Vec<Quad> {
        self.scene(1.0).overlay
    }

    fn written(&mut self) -> Vec<String> {
        reading::lines(&self.quads()).into_iter().map(|line| line.text).collect()
    }

    /// Whether the words are on screen, in one line or in lines that are drawn in a row.
    fn says(&mut self, words: &str) -> bool {
        self.written().concat().contains(&words.replace(' ', ""))
    }

    #[track_caller]
    fn must_say(&mut self, phrases: &[&str]) {
        let written = self.written();
        for words in phrases {
            assert!(written.concat().contains(&words.replace(' ', "")), "{words} in {written:?}");
        }
    }

    /// Moves the cursor onto the highest line that is these words and no more.
    #[track_caller]
    fn aim_at(&mut self, words: &str) {
        let lines = reading::lines(&self.quads());
        let Some(line) = lines
            .iter()
            .filter(|line| line.text == words.replace(' ', ""))
            .min_by_key(|line| line.low.y as u32)
        else {
            panic!("{words} in {lines:?}")
        };
        self.point(Vec2::ZERO);
        self.point(line.low.midpoint(line.high));
    }

    #[track_caller]
    fn click_on(&mut self, words: &str) {
        self.aim_at(words);
        self.push(CLICK);
    }

    fn held(&self) -> Holdings<'_> {
        self.playthrough.game().holdings().unwrap()
    }

    fn purse(&self) -> [u32; 3] {
        ["gold", "food", "gems"].map(|id| self.held().inventory.amount(&Id::new(id)))
    }

    fn creature(&self, species: &str) -> &Creature {
        &self.held().profile.creatures[&Id::new(species)]
    }

    fn party(&self) -> Vec<&str> {
        self.held().profile.party.iter().map(Id::as_str).collect()
    }

    fn heard(&mut self, sound: &str) -> bool {
        self.take_sounds().iter().any(|(name, _)| name == sound)
    }
}
