//! Showing the camp's screens in place of the game, which stands still meanwhile.

use glam::Vec2;

use super::Session;
use crate::Error;
use crate::app::camp::{Host, Screens};
use crate::app::controls::{Bindings, Control, Input};
use crate::game::Status;
use crate::level::Station;
use crate::platform::input::Press;
use crate::scene::{Filter, Scene};

/// How dark the world is behind a screen.
const FADE: f32 = 0.78;

impl Session {
    fn screens(&mut self) -> (&mut Screens, Host<'_>, &Bindings) {
        let (size, is_on_pad) = (self.size, self.is_on_pad);
        let is_smooth = self.playthrough.view_mut().filter == Filter::Smooth;
        let host = Host { playthrough: &mut self.playthrough, size, is_on_pad, is_smooth };
        (&mut self.screens, host, &self.preferences.settings.controls)
    }

    pub(in crate::app) fn is_screen_open(&self) -> bool {
        self.screens.is_open()
    }

    /// Opens a station's screen, or else the journal where it was left.
    pub(super) fn open_screen(&mut self, station: Option<Station>) -> Result<(), Error> {
        if self.playthrough.game().holdings().is_none()
            || self.playthrough.status() != Status::Playing
        {
            return Ok(());
        }
        self.screens.open(station, &self.playthrough);
        if station.is_none() {
            self.preferences.settings.times_used.add_journal();
        }
        self.input = Input::default();
        self.playthrough.view_mut().hud.shows_map = false;
        self.tell_time()
    }

    pub(super) fn tick_screen(&mut self) {
        let (screens, host, _) = self.screens();
        screens.tick(&host);
    }

    pub(super) fn press_on_screen(&mut self, control: Control, press: Press) -> Result<(), Error> {
        let (screens, mut host, bindings) = self.screens();
        let outcome = screens.press(control, press, bindings, &mut host);
        self.pointer.may_capture |= !self.is_screen_open();
        self.keep_profile();
        outcome
    }

    pub(super) fn point_on_screen(&mut self, position: Vec2) {
        let (screens, host, _) = self.screens();
        screens.point(position, &host);
    }

    pub(super) fn screen_scene(&mut self) -> Scene {
        let (screens, host, _) = self.screens();
        Scene { fade: FADE, overlay: screens.quads(&host), ..self.playthrough.scene() }
    }
}
