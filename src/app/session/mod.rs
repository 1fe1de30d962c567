//! A game with its menus and its saves, but no window or clock.

mod banners;
mod controls;
#[cfg(test)]
mod tests;

use glam::{DVec2, UVec2};

use super::controls::{Action, Input};
use super::menu::{Menu, MenuContext, MenuKind, Request};
use super::prompts::Prompts;
use super::settings::{Preferences, Setting};
use super::storage::SaveStore;
use super::{Options, Playthrough};
use crate::Error;
use crate::game::{Command, Status, TICKS_PER_SECOND};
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
    input: Input,
    pointer: Pointer,
    /// Whether the latest press was on a gamepad.
    is_on_pad: bool,
    script: Option<Box<dyn Iterator<Item = Command>>>,
    is_closed: bool,
    has_title: bool,
    /// Whether losing focus pauses the game. With `--watch` it does not, since someone who turns to
    /// their editor wants to see the change.
    pauses_unfocused: bool,
    seed: Option<u64>,
    ticks_dead: u32,
}

impl Session {
    pub(super) fn new(playthrough: Playthrough, options: &mut Options, store: SaveStore) -> Self {
        let mut session = Self {
            preferences: Preferences { settings: store.settings.clone(), flags: options.flags },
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
            input: Input::default(),
            pointer: Pointer::new(!playthrough.is_plain()),
            is_on_pad: false,
            script: options.script.take().map(|script| Box::new(script.into_commands()) as _),
            has_title: options.has_title,
            pauses_unfocused: !options.watch,
            seed: options.seed,
            ticks_dead: 0,
            playthrough,
        };
        session.playthrough.view_mut().is_live = true;
        if session.has_title {
            session.open(MenuKind::Title);
        }
        session
    }

    /// Switches the text to the preferred language. Fails if the tables' text in it is faulty.
    pub(super) fn apply_language(&mut self) -> Result<(), Error> {
        self.playthrough.set_language(self.preferences.language())
    }

    /// The open menu, or the one that it was reached from if it is a submenu.
    pub(super) fn open_menu(&self) -> Option<&MenuKind> {
        self.menu.as_ref().map(Menu::root)
    }

    pub(super) fn tick(&mut self) -> Result<(), Error> {
        self.banners.age();
        if self.menu.is_some() {
            return Ok(());
        }
        if let Some(script) = &mut self.script {
            let command = script.next().filter(|_| self.playthrough.status() == Status::Playing);
            self.is_finished |= command.is_none();
            return command.map_or(Ok(()), |command| self.playthrough.tick(command));
        }
        let command = self.input.next_command(|steps| self.playthrough.next_weapon(steps));
        self.apply_prompts();
        self.playthrough.tick(command)?;
        self.preferences.settings.times_used = self.playthrough.prompts.times_used;

        let (tally, status) = (self.playthrough.take_tally(), self.playthrough.status());
        if self.playthrough.take_checkpoint() || tally.is_some() {
            self.save();
        }
        self.ticks_dead = if status == Status::Dead { self.ticks_dead + 1 } else { 0 };
        match tally {
            Some(tally) => self.open(MenuKind::Tally(tally)),
            None if self.ticks_dead >= DEATH_MENU_DELAY_TICKS => self.open(MenuKind::Death),
            None => {}
        }
        Ok(())
    }

    /// Saves the game if it can go on. After death or victory the last save stands.
    fn save(&mut self) {
        let is_under_way = self.has_title && self.open_menu() != Some(&MenuKind::Title);
        if is_under_way && self.playthrough.status() == Status::Playing {
            self.store.write_save(self.playthrough.save());
        }
    }

    /// Writes the save, the settings and the recording, however the session ended.
    pub(super) fn close(&mut self) {
        if std::mem::replace(&mut self.is_closed, true) {
            return;
        }
        self.save();
        self.store.write_settings(&self.preferences.settings);
        // The command line saves the recording again, and reports any failure then.
        let _ = self.playthrough.recording().filter(|it| !it.is_empty()).map(|it| it.save());
    }

    fn context(&self) -> MenuContext {
        MenuContext {
            has_title: self.has_title,
            has_save: self.store.save.is_some(),
            // A recording cannot say that the stage began again.
            can_restart: !self.playthrough.is_plain() && self.playthrough.recording().is_none(),
            difficulty: self.playthrough.game().rules.difficulty,
        }
    }

    fn open(&mut self, kind: MenuKind) {
        self.menu = Some(Menu::new(kind, self.context()));
        self.input = Input::default();
        self.playthrough.view_mut().hud.shows_map = false;
    }

    fn handle_request(&mut self, request: Request) -> Result<(), Error> {
        match request {
            Request::Resume if self.playthrough.status() == Status::Won => {
                self.open(MenuKind::Victory)
            }
            Request::Resume => self.menu = None,
            Request::Continue => {
                let resumed = self.store.save.clone().map(|save| self.playthrough.resume(save));
                if let Some(Err(cause)) = resumed {
                    self.store.reject_save(&cause);
                    self.open(MenuKind::Title);
                } else {
                    self.menu = None;
                }
            }
            Request::NewGame(difficulty) => {
                let seed = self.seed.unwrap_or_else(crate::platform::random_seed);
                self.playthrough.new_game(difficulty, seed)?;
                self.menu = None;
                self.save();
            }
            Request::Retry => {
                self.playthrough.retry_room();
                self.menu = None;
            }
            Request::Restart => {
                self.playthrough.restart_stage();
                self.menu = None;
                self.save();
            }
            Request::Title => {
                self.save();
                self.open(MenuKind::Title);
                // A new game is begun so that its first room stands behind the menu.
                self.playthrough.new_game(self.context().difficulty, 0)?;
            }
            Request::Quit => self.is_finished = true,
        }
        self.pointer.may_capture |= !self.playthrough.is_plain();
        Ok(())
    }

    fn page(&self) -> Option<Page> {
        let strings = self.playthrough.strings();
        Some(self.menu.as_ref()?.page(&self.preferences, self.context(), strings))
    }

    /// The picture at `progress` of the way, from 0 to 1, from the previous tick to the latest.
    pub(super) fn scene(&mut self, progress: f64) -> Scene {
        self.apply_view();
        // A script has no settings, so its own count stands.
        if self.script.is_none() {
            self.apply_prompts();
        }
        let mut scene = if let Some(page) = self.page() {
            self.menu_scene(&page)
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
        let control = settings.controls.main_control(Action::Use, self.is_on_pad);
        self.playthrough.prompts = Prompts { control, times_used: settings.times_used };
    }

    /// Takes the sounds since the last call, each with its position if it has one.
    pub(super) fn take_sounds(&mut self) -> Vec<(String, Option<DVec2>)> {
        let mut sounds = self.playthrough.take_sounds();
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
