//! A game with its menus and its saves, but no window. Its ticks come from outside.

mod banners;
mod camp;
mod controls;
mod profiles;
mod requests;
#[cfg(test)]
mod tests;

use glam::{DVec2, UVec2};

use super::camp::Screens;
use super::controls::Input;
use super::menu::{Menu, MenuContext, MenuKind};
use super::script::Playback;
use super::settings::{Preferences, Setting};
use super::storage::SaveStore;
use super::{Options, Playthrough};
use crate::Error;
use crate::game::{Status, TICKS_PER_SECOND};
use crate::platform::clock;
use crate::rules::Campaign;
use crate::rules::text::Language;
use crate::scene::{Filter, Scene};
use crate::source::Diagnostic;
use crate::ui::page::{self, Page};
use banners::Banners;
use controls::Pointer;

/// How dark the world is behind the title menu. `MENU_FADE` is for the other menus.
const TITLE_FADE: f32 = 0.3;
const MENU_FADE: f32 = 0.6;
/// The death menu waits this long, so that a last desperate click chooses nothing.
const DEATH_MENU_DELAY_TICKS: u32 = TICKS_PER_SECOND;

pub(super) struct Session {
    pub(super) playthrough: Playthrough,
    pub(super) preferences: Preferences,
    /// The size of the picture, in pixels.
    pub(super) size: UVec2,
    /// The filter that suits the adapter, which is used unless the player has chosen one.
    pub(super) default_filter: Filter,
    /// Whether a watched file has a fault, so that an older version is being shown.
    pub(super) is_outdated: bool,
    pub(super) shows_timings: bool,
    pub(super) is_finished: bool,
    pub(super) store: SaveStore,
    banners: Banners,
    menu: Option<Menu>,
    menu_sounds: Vec<String>,
    screens: Screens,
    input: Input,
    pointer: Pointer,
    /// Whether the latest press was on a gamepad.
    is_on_pad: bool,
    script: Option<Playback>,
    is_closed: bool,
    has_title: bool,
    /// Whether losing focus pauses the game. With `--watch` it does not, since someone who turns to
    /// their editor wants to see the change.
    pauses_unfocused: bool,
    seed: Option<u64>,
    ticks_dead: u32,
    /// Gives the seconds since 1970. Tests put their own here.
    pub(super) wall_clock: Box<dyn Fn() -> u64>,
    /// The ticks since the game was last told the time.
    ticks_untold: u32,
}

impl Session {
    pub(super) fn new(playthrough: Playthrough, options: &mut Options, store: SaveStore) -> Self {
        let mut session = Self {
            preferences: Preferences {
                settings: store.settings.clone(),
                flags: options.flags,
                other_languages: Vec::new(),
            },
            size: UVec2::ONE,
            default_filter: Filter::Smooth,
            is_outdated: false,
            shows_timings: false,
            is_finished: false,
            is_closed: false,
            store,
            banners: Banners::default(),
            menu: None,
            menu_sounds: Vec::new(),
            screens: Screens::default(),
            input: Input::default(),
            pointer: Pointer::new(!playthrough.is_plain()),
            is_on_pad: false,
            script: options.script.take().map(Playback::new),
            has_title: options.has_title,
            pauses_unfocused: !options.watch,
            seed: options.seed,
            ticks_dead: 0,
            wall_clock: Box::new(clock::seconds_since_1970),
            ticks_untold: u32::MAX,
            playthrough,
        };
        session.playthrough.view_mut().is_live = true;
        if session.has_title {
            // Only someone who is in the middle of the classic game and no other is offered that first.
            let has_only_save = session.store.save.is_some() && !session.store.has_profiles();
            let is_wilds_player = options.campaign.is_none() && !has_only_save;
            session.open(MenuKind::Title);
            session.menu.iter_mut().filter(|_| is_wilds_player).for_each(Menu::select_wilds);
        }
        session
    }

    /// Switches the text to the preferred language. Fails if the tables' text in it is faulty.
    pub(super) fn apply_language(&mut self) -> Result<(), Error> {
        let mut others = self.playthrough.game().rules.languages();
        others.retain(|it| ![Language::EN, Language::KO].contains(it));
        self.preferences.other_languages = others;
        self.playthrough.set_language(self.preferences.language())
    }

    /// The open menu, or the one that it was reached from if it is a submenu.
    pub(super) fn open_menu(&self) -> Option<&MenuKind> {
        self.menu.as_ref().map(Menu::root)
    }

    pub(super) fn tick(&mut self) -> Result<(), Error> {
        self.banners.age();
        let outcome = self.keep_time().and_then(|()| self.tick_game());
        self.keep_profile();
        outcome
    }

    fn tick_game(&mut self) -> Result<(), Error> {
        if self.menu.is_some() {
            return Ok(());
        }
        if self.is_screen_open() {
            self.tick_screen();
            return Ok(());
        }
        if let Some(script) = &mut self.script {
            self.is_finished |= !script.tick(&mut self.playthrough)?;
            return Ok(());
        }
        let command = self.input.next_command(|steps| self.playthrough.next_weapon(steps));
        self.apply_prompts();
        self.playthrough.tick(command)?;
        self.preferences.settings.times_used = self.playthrough.prompts.times_used;

        let (tally, status) = (self.playthrough.take_tally(), self.playthrough.status());
        let is_classic = self.playthrough.campaign() == Campaign::Classic;
        if is_classic && (self.playthrough.take_checkpoint() || tally.is_some()) {
            self.save();
        }
        if let Some(station) = self.playthrough.take_opened() {
            self.open_screen(Some(station))?;
        }
        self.ticks_dead = if status == Status::Dead { self.ticks_dead + 1 } else { 0 };
        match tally {
            Some(tally) => self.open(MenuKind::Tally(tally)),
            None if self.ticks_dead >= DEATH_MENU_DELAY_TICKS => self.open(MenuKind::Death),
            None => {}
        }
        Ok(())
    }

    /// Saves the game. After death or victory the last classic save stands. A profile is always written.
    fn save(&mut self) {
        // The game behind the title menu is nobody's.
        if !self.has_title || self.open_menu() == Some(&MenuKind::Title) {
            return;
        }
        if self.playthrough.campaign() == Campaign::Wilds {
            self.store.queue_profile(|| self.playthrough.moment());
            self.store.write_profile(true);
        } else if self.playthrough.status() == Status::Playing {
            self.store.write_save(self.playthrough.moment().into());
        }
    }

    /// Writes the save, the settings and the recording, however the session ended.
    pub(super) fn close(&mut self) {
        if std::mem::replace(&mut self.is_closed, true) {
            return;
        }
        self.save();
        self.store.close_slot();
        self.store.write_settings(&self.preferences.settings);
        // The command line saves the recording again, and reports any failure then.
        let _ = self.playthrough.recording().filter(|it| !it.is_empty()).map(|it| it.save());
    }

    fn context(&self) -> MenuContext {
        let campaign = self.playthrough.campaign();
        let is_wilds = campaign == Campaign::Wilds;
        // A recording cannot say that the stage began again.
        let can_go_back = !self.playthrough.is_plain() && self.playthrough.recording().is_none();
        MenuContext {
            has_title: self.has_title,
            has_save: self.store.save.is_some(),
            can_retry: can_go_back || is_wilds,
            can_restart: can_go_back && !is_wilds,
            can_go_to_camp: self.playthrough.can_go_to_camp(),
            campaign,
            difficulty: self.playthrough.game().rules.difficulty,
        }
    }

    fn open(&mut self, kind: MenuKind) {
        self.menu = Some(Menu::new(kind, self.context()));
        self.input = Input::default();
        self.playthrough.view_mut().hud.shows_map = false;
    }

    fn page(&self) -> Option<Page> {
        let strings = self.playthrough.strings();
        Some(self.menu.as_ref()?.page(&self.preferences, self.context(), strings))
    }

    /// The picture at `progress` of the way, from 0 to 1, from the previous tick to the latest.
    pub(super) fn scene(&mut self, progress: f64) -> Scene {
        self.keep_profile();
        self.apply_view();
        // A script has no settings, so its own count stands.
        if self.script.is_none() {
            self.apply_prompts();
        }
        let mut scene = if let Some(page) = self.page() {
            self.menu_scene(&page)
        } else if self.is_screen_open() {
            self.screen_scene()
        } else {
            let lead = self.input.mouse_lead(progress);
            let overlay = self.playthrough.overlay(self.size, progress);
            Scene { overlay, ..self.playthrough.scene_between_ticks(progress, lead) }
        };
        let lines = self.banners.lines(self.is_outdated, self.playthrough.strings());
        scene.overlay.extend(page::banners(&lines, self.size));
        scene
    }

    /// A menu over the darkened world. While a setting that shows there is selected, it can be seen.
    fn menu_scene(&self, page: &Page) -> Scene {
        let (fade, mut overlay) = match self.menu.as_ref().and_then(Menu::selected_setting) {
            Some(Setting::Brightness) => (0.0, Vec::new()),
            Some(Setting::HudSize) => (TITLE_FADE, self.playthrough.overlay(self.size, 1.0)),
            _ if self.open_menu() == Some(&MenuKind::Title) => (TITLE_FADE, Vec::new()),
            _ => (MENU_FADE, Vec::new()),
        };
        overlay.extend(page.quads(self.size));
        Scene { fade, overlay, ..self.playthrough.scene() }
    }

    fn apply_view(&mut self) {
        let (view, settings) = (self.playthrough.view_mut(), &self.preferences.settings);
        view.field_of_view = self.preferences.field_of_view();
        view.filter = self.preferences.filter().unwrap_or(self.default_filter);
        view.has_head_bob = settings.head_bob;
        (view.brightness, view.hud.size) = (settings.brightness(), settings.hud_size());
        (view.hud.has_sway, view.hud.has_flashes) = (settings.head_bob, settings.flashes);
    }

    fn apply_prompts(&mut self) {
        let settings = &self.preferences.settings;
        self.playthrough.prompts.adopt(&settings.controls, self.is_on_pad, settings.times_used);
    }

    /// Takes the sounds since the last call, each with its position if it has one.
    pub(super) fn take_sounds(&mut self) -> Vec<(String, Option<DVec2>)> {
        let mut sounds = self.playthrough.take_sounds();
        self.menu_sounds.extend(self.screens.take_sounds());
        sounds.extend(
            self.menu_sounds.drain(..).filter(|name| !name.is_empty()).map(|name| (name, None)),
        );
        sounds
    }

    /// Puts any new problems with files on screen, and returns what the terminal has not yet been
    /// told.
    pub(super) fn take_warnings(&mut self) -> Vec<Diagnostic> {
        self.store.problems.drain(..).filter_map(|problem| self.banners.raise(problem)).collect()
    }
}
