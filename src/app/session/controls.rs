//! Sending the player's presses and movements to an open menu or screen, or else to the game.

use glam::{DVec2, Vec2};

use super::Session;
use crate::Error;
use crate::app::controls::{Action, Control};
use crate::app::menu::MenuKind;
use crate::game::Status;
use crate::platform::input::KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Escape, F3};
use crate::platform::input::{MouseButton, Press};
use crate::rules::Campaign;
use crate::ui::page::Spot;

const CLICK: Control = Control::Mouse(MouseButton::Left);

pub(super) struct Pointer {
    /// The cursor's position in pixels, once it has moved over the window.
    position: Option<Vec2>,
    is_dragging: bool,
    /// Whether the cursor may be captured for mouse look. A plain scene waits for a click first.
    pub(super) may_capture: bool,
}

impl Pointer {
    pub(super) fn new(may_capture: bool) -> Self {
        Self { position: None, is_dragging: false, may_capture }
    }
}

impl Session {
    pub(in crate::app) fn wants_cursor(&self) -> bool {
        self.pointer.may_capture
            && self.menu.is_none()
            && !self.is_screen_open()
            && self.script.is_none()
    }

    pub(in crate::app) fn press(&mut self, control: Control, press: Press) -> Result<(), Error> {
        let is_arrow =
            matches!(control, Control::Key(ArrowUp | ArrowDown | ArrowLeft | ArrowRight));
        if press == Press::Fresh {
            self.is_on_pad = matches!(control, Control::Pad(_));
        }
        if control == CLICK {
            self.pointer.is_dragging = press == Press::Fresh && self.menu.is_some();
        }
        match (press, &self.menu) {
            (Press::Fresh, _) if self.toggles_timings(control) => self.shows_timings ^= true,
            _ if self.is_screen_open() => return self.press_on_screen(control, press),
            (Press::Released, _) => self.input.release(control),
            (Press::Fresh, Some(_)) => return self.press_in_menu(control),
            (Press::Repeated, Some(_)) if is_arrow => return self.press_in_menu(control),
            (_, Some(_)) => {}
            (Press::Fresh, None) if control == Control::Key(Escape) => {
                let was_map_open = std::mem::take(&mut self.playthrough.view_mut().hud.shows_map);
                self.is_finished |= !was_map_open;
            }
            (_, None) if self.script.is_some() => {}
            (_, None) => return self.press_in_play(control, press == Press::Fresh),
        }
        Ok(())
    }

    /// The key for frame times is no action of the game's, and gives way to any that is bound to it.
    fn toggles_timings(&self, control: Control) -> bool {
        control == Control::Key(F3)
            && self.preferences.settings.controls.action(control).is_none()
            && !self.menu.as_ref().is_some_and(|menu| menu.is_capturing)
    }

    fn press_in_play(&mut self, control: Control, is_fresh: bool) -> Result<(), Error> {
        let bindings = &self.preferences.settings.controls;
        let action = match self.playthrough.campaign() {
            Campaign::Classic => bindings.classic_action(control),
            Campaign::Wilds => bindings.action(control),
        };
        match action {
            _ if matches!(control, Control::Mouse(_)) && !self.pointer.may_capture => {
                self.pointer.may_capture = true;
            }
            Some(Action::Pause) if is_fresh => self.pause(),
            Some(Action::Journal) if is_fresh => return self.open_screen(None),
            Some(Action::Map) if is_fresh => self.playthrough.view_mut().hud.shows_map ^= true,
            Some(action) if is_fresh => self.input.press(control, action),
            Some(action) => self.input.hold(control, action),
            None => {}
        }
        Ok(())
    }

    fn pause(&mut self) {
        let is_still = self.menu.is_some() || self.is_screen_open();
        if !is_still && self.playthrough.status() == Status::Playing {
            self.open(MenuKind::Pause);
        }
    }

    fn press_in_menu(&mut self, control: Control) -> Result<(), Error> {
        let (spot, context, before) = (self.spot(), self.context(), self.page());
        let Some(menu) = &mut self.menu else { return Ok(()) };
        let request = menu.press(control, spot, &mut self.preferences, context);
        // Settings are written on leaving their menu, and not at each step of a slider, since
        // writing waits for the disk.
        if !menu.edits_settings() {
            self.store.write_settings(&self.preferences.settings);
        }
        self.apply_language()?;
        request.map(|request| self.handle_request(request)).transpose()?;
        let sounds = &self.playthrough.game().rules.sounds;
        match (before, self.page()) {
            (before, after) if before == after => {}
            (Some(before), Some(after)) if before.heading == after.heading => {
                self.menu_sounds.push(sounds.menu_move.clone());
            }
            _ => self.menu_sounds.push(sounds.menu_select.clone()),
        }
        Ok(())
    }

    fn spot(&self) -> Option<Spot> {
        self.page()?.spot(self.size, self.pointer.position?)
    }

    /// Follows the cursor to `position`, in pixels.
    pub(in crate::app) fn point(&mut self, position: Vec2) {
        self.point_on_screen(position);
        // Releasing a captured cursor reports its old position, which must not select a row.
        let has_moved = self.pointer.position.replace(position).is_some_and(|old| old != position);
        if let (Some(spot), Some(menu)) = (self.spot().filter(|_| has_moved), &mut self.menu) {
            menu.point(spot, self.pointer.is_dragging, &mut self.preferences);
        }
    }

    /// Adds a movement of the mouse, in its own counts, right and up.
    pub(in crate::app) fn move_mouse(&mut self, counts: DVec2) {
        if self.wants_cursor() {
            self.input.move_mouse(counts * self.preferences.settings.look_factors());
        }
    }

    /// Sets the looking stick's tilt, from -1 to 1, right and up.
    pub(in crate::app) fn tilt_stick(&mut self, tilt: DVec2) {
        self.input.tilt_stick(tilt * self.preferences.settings.look_factors());
    }

    pub(in crate::app) fn lose_focus(&mut self) {
        // The releases of held keys will go to another window.
        self.input.release_all();
        self.screens.release_all();
        self.pointer = Pointer::new(false);
        if self.pauses_unfocused && !self.playthrough.is_plain() && self.script.is_none() {
            self.pause();
        }
    }
}
