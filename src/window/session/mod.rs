//! One sitting: the game, its menus and its saves, with no window or clock.

mod banners;
mod controls;
#[cfg(test)]
mod tests;

use glam::{DVec2, UVec2};

use super::Options;
use super::controls::Input;
use super::menu::{Menu, Request, Situation, Topic};
use super::settings::Preferences;
use super::storage::Keeper;
use crate::Error;
use crate::game::{Command, Status, TICKS_PER_SECOND};
use crate::playthrough::{self, Playthrough};
use crate::scene::{Filter, Scene};
use crate::source::Diagnostic;
use crate::ui::page::{self, Page};
use banners::Banners;
use controls::Pointer;
pub(super) use controls::Press;

/// How dark the world is behind the title, and behind the other menus.
const TITLE_FADE: f32 = 0.45;
const MENU_FADE: f32 = 0.75;
/// Between dying and its menu, so that a last desperate click chooses nothing.
const MOURNING_TICKS: u32 = TICKS_PER_SECOND;

pub(super) struct Session<'a> {
    pub(super) playthrough: &'a mut Playthrough,
    pub(super) preferences: Preferences,
    /// Of the picture, in pixels.
    pub(super) size: UVec2,
    /// The filter that suits the adapter.
    pub(super) usual_filter: Filter,
    /// A watched file has a fault, so an older version is being shown.
    pub(super) is_outdated: bool,
    pub(super) is_finished: bool,
    pub(super) keeper: Keeper,
    banners: Banners,
    menu: Option<Menu>,
    menu_sounds: Vec<&'static str>,
    input: Input,
    pointer: Pointer,
    script: Option<Box<dyn Iterator<Item = Command>>>,
    is_closed: bool,
    has_title: bool,
    /// Not for someone who has only turned to their editor, to watch a change take effect.
    pauses_unfocused: bool,
    seed: Option<u64>,
    ticks_dead: u32,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        playthrough: &'a mut Playthrough,
        options: &mut Options,
        keeper: Keeper,
    ) -> Result<Self, Error> {
        let mut session = Self {
            preferences: Preferences { settings: keeper.settings.clone(), flags: options.flags },
            size: UVec2::ONE,
            usual_filter: Filter::Smooth,
            is_outdated: false,
            is_finished: false,
            is_closed: false,
            keeper,
            banners: Banners::default(),
            menu: None,
            menu_sounds: Vec::new(),
            input: Input::default(),
            pointer: Pointer::new(!playthrough.is_plain()),
            script: options.script.take().map(|script| Box::new(script.into_commands()) as _),
            has_title: options.has_title,
            pauses_unfocused: !options.watch,
            seed: options.seed,
            ticks_dead: 0,
            playthrough,
        };
        session.playthrough.set_language(session.preferences.language())?;
        if session.has_title {
            session.open(Topic::Title);
        }
        Ok(session)
    }

    /// The first of the menus that are open.
    pub(super) fn topic(&self) -> Option<&Topic> {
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
        self.playthrough.tick(command)?;

        let (tally, status) = (self.playthrough.take_tally(), self.playthrough.status());
        if self.playthrough.take_checkpoint() || tally.is_some() {
            self.save();
        }
        self.ticks_dead = if status == Status::Dead { self.ticks_dead + 1 } else { 0 };
        match tally {
            Some(tally) => self.open(Topic::Tally(tally)),
            None if self.ticks_dead >= MOURNING_TICKS => self.open(Topic::Death),
            None => {}
        }
        Ok(())
    }

    /// Only a game that can go on is saved. After death or victory the last save stands.
    fn save(&mut self) {
        let is_under_way = self.has_title && self.topic() != Some(&Topic::Title);
        if is_under_way && self.playthrough.status() == Status::Playing {
            self.keeper.keep_save(self.playthrough.save());
        }
    }

    /// Writes what has not been written, however the sitting ended.
    pub(super) fn close(&mut self) {
        if std::mem::replace(&mut self.is_closed, true) {
            return;
        }
        self.save();
        self.keeper.keep_settings(&self.preferences.settings);
        // If the program gets as far as saving it again, any failure is reported then.
        let _ = self.playthrough.recording().filter(|it| !it.is_empty()).map(|it| it.save());
    }

    fn situation(&self) -> Situation {
        Situation {
            has_title: self.has_title,
            has_save: self.keeper.save.is_some(),
            // A recording cannot say that the stage began again.
            can_restart: !self.playthrough.is_plain() && self.playthrough.recording().is_none(),
            difficulty: self.playthrough.game().rules.difficulty,
        }
    }

    fn open(&mut self, topic: Topic) {
        self.menu = Some(Menu::new(topic, self.situation()));
        self.input = Input::default();
        self.playthrough.view_mut().hud.shows_map = false;
    }

    fn grant(&mut self, request: Request) -> Result<(), Error> {
        match request {
            Request::Resume if self.playthrough.status() == Status::Won => {
                self.open(Topic::Victory)
            }
            Request::Resume => self.menu = None,
            Request::Continue => {
                let resumed = self.keeper.save.clone().map(|save| self.playthrough.resume(save));
                if let Some(Err(cause)) = resumed {
                    self.keeper.reject_save(&cause);
                    self.open(Topic::Title);
                } else {
                    self.menu = None;
                }
            }
            Request::NewGame(difficulty) => {
                let seed = self.seed.unwrap_or_else(playthrough::fresh_seed);
                self.playthrough.new_game(difficulty, seed)?;
                self.menu = None;
                self.save();
            }
            Request::Restart => {
                self.playthrough.restart_stage();
                self.menu = None;
                self.save();
            }
            Request::Title => {
                self.save();
                self.open(Topic::Title);
                // For its first room, to stand behind the menu.
                self.playthrough.new_game(self.situation().difficulty, 0)?;
            }
            Request::Quit => self.is_finished = true,
        }
        self.pointer.is_invited |= !self.playthrough.is_plain();
        Ok(())
    }

    fn page(&self) -> Option<Page> {
        let strings = self.playthrough.strings();
        Some(self.menu.as_ref()?.page(&self.preferences, self.situation(), strings))
    }

    /// The picture at `progress` of the way, from 0 to 1, from the previous tick to the latest.
    pub(super) fn scene(&mut self, progress: f64) -> Scene {
        self.apply_view();
        let mut scene = if let Some(page) = self.page() {
            let fade = if self.topic() == Some(&Topic::Title) { TITLE_FADE } else { MENU_FADE };
            Scene { fade, overlay: page.quads(self.size), ..self.playthrough.scene() }
        } else {
            let lead = self.input.mouse_lead(progress);
            let overlay = self.playthrough.overlay(self.size, progress);
            Scene { overlay, ..self.playthrough.scene_between_ticks(progress, lead) }
        };
        let lines = self.banners.lines(self.is_outdated, self.playthrough.strings());
        scene.overlay.extend(page::banners(&lines, self.size));
        scene
    }

    fn apply_view(&mut self) {
        let (view, settings) = (self.playthrough.view_mut(), &self.preferences.settings);
        view.field_of_view = self.preferences.field_of_view();
        view.filter = self.preferences.filter().unwrap_or(self.usual_filter);
        view.has_head_bob = settings.head_bob;
        (view.hud.has_sway, view.hud.has_flashes) = (settings.head_bob, settings.flashes);
    }

    /// Each with its place, if it has one.
    pub(super) fn take_sounds(&mut self) -> Vec<(String, Option<DVec2>)> {
        let mut sounds = self.playthrough.take_sounds();
        sounds.extend(self.menu_sounds.drain(..).map(|name| (name.to_owned(), None)));
        sounds
    }

    /// Puts any new troubles on screen, and returns what the terminal has not yet been told.
    pub(super) fn take_warnings(&mut self) -> Vec<Diagnostic> {
        self.keeper.troubles.drain(..).filter_map(|trouble| self.banners.raise(trouble)).collect()
    }
}
