//! Capturing the cursor for looking around, in the order of steps that every system accepts.

use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

/// The system calls, apart from the decisions so that those can be tested.
pub(super) trait CursorControl {
    fn move_to_centre(&self);
    /// Returns whether the system agreed.
    fn grab(&self, mode: CursorGrabMode) -> bool;
    fn show(&self, is_visible: bool);
}

impl CursorControl for Window {
    fn move_to_centre(&self) {
        let size = self.inner_size();
        // Wayland refuses, and has no need of it: it locks a cursor only when it is over the window.
        let _ = self.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
    }

    fn grab(&self, mode: CursorGrabMode) -> bool {
        self.set_cursor_grab(mode).is_ok()
    }

    fn show(&self, is_visible: bool) {
        self.set_cursor_visible(is_visible);
    }
}

#[derive(Default)]
pub(super) struct Cursor {
    has_focus: bool,
    /// It is wanted and there is focus, though the system may not have granted it yet.
    is_due: bool,
    grab: Option<CursorGrabMode>,
    /// How many times it has been captured.
    captures: u32,
}

impl Cursor {
    pub(super) fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// While it is captured, a number that differs from that of every earlier capture.
    pub(super) fn capture(&self) -> Option<u32> {
        self.grab.map(|_| self.captures)
    }

    /// Call it often, since a grab can fail for a while, as when another program has one.
    pub(super) fn want(&mut self, is_wanted: bool, system: &impl CursorControl) {
        let was_due = std::mem::replace(&mut self.is_due, is_wanted && self.has_focus);
        match (self.is_due, self.grab) {
            (true, None) => {
                // A lock freezes the cursor where it is. Over another window, a click would go there.
                if !was_due {
                    system.move_to_centre();
                }
                // X11 cannot lock, and macOS cannot confine.
                let modes = [CursorGrabMode::Locked, CursorGrabMode::Confined];
                self.grab = modes.into_iter().find(|&mode| system.grab(mode));
                if self.grab.is_some() {
                    self.captures += 1;
                    system.show(false);
                }
            }
            (false, Some(_)) => self.release(system),
            _ => {}
        }
    }

    /// Call it within the event itself. On Windows a release works only while the window is still
    /// the active one, which by the end of the batch of events it is not.
    pub(super) fn focus_changed(&mut self, has_focus: bool, system: &impl CursorControl) {
        // Releasing on regaining the focus too clears a grab that outlived its release.
        if std::mem::replace(&mut self.has_focus, has_focus) != has_focus {
            self.release(system);
        }
    }

    /// A locked cursor stays where it is on the desktop, which may now be outside the window.
    pub(super) fn window_moved(&mut self, system: &impl CursorControl) {
        if self.grab == Some(CursorGrabMode::Locked) {
            self.release(system);
            self.want(true, system);
        }
    }

    fn release(&mut self, system: &impl CursorControl) {
        system.grab(CursorGrabMode::None);
        system.show(true);
        (self.is_due, self.grab) = (false, None);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use super::*;

    /// It grants one way to grab, and notes each call that has an effect.
    struct System(Cell<CursorGrabMode>, RefCell<Vec<String>>);

    impl System {
        fn calls(&self) -> String {
            self.1.take().join(" ")
        }
    }

    impl CursorControl for System {
        fn move_to_centre(&self) {
            self.1.borrow_mut().push("centre".into());
        }

        fn grab(&self, mode: CursorGrabMode) -> bool {
            let is_granted = [self.0.get(), CursorGrabMode::None].contains(&mode);
            self.1.borrow_mut().extend(is_granted.then(|| format!("{mode:?}")));
            is_granted
        }

        fn show(&self, is_visible: bool) {
            self.1.borrow_mut().push(if is_visible { "show" } else { "hide" }.into());
        }
    }

    fn focused(granted: CursorGrabMode) -> (Cursor, System) {
        let (mut cursor, system) = (Cursor::default(), System(granted.into(), RefCell::default()));
        cursor.want(true, &system);
        assert_eq!(system.calls(), "", "nothing is captured without the focus");
        cursor.focus_changed(true, &system);
        assert_eq!(system.calls(), "None show");
        (cursor, system)
    }

    #[test]
    fn it_is_centred_before_it_is_locked_and_again_when_the_window_moves() {
        let (mut cursor, system) = focused(CursorGrabMode::Locked);
        (0..3).for_each(|_| cursor.want(true, &system));
        assert_eq!((&*system.calls(), cursor.capture()), ("centre Locked hide", Some(1)));
        cursor.window_moved(&system);
        assert_eq!((&*system.calls(), cursor.capture()), ("None show centre Locked hide", Some(2)));
        (0..3).for_each(|_| cursor.want(false, &system));
        assert_eq!((&*system.calls(), cursor.capture()), ("None show", None));
    }

    #[test]
    fn it_is_released_within_the_event_that_takes_the_focus() {
        let (mut cursor, system) = focused(CursorGrabMode::Confined);
        cursor.want(true, &system);
        cursor.window_moved(&system);
        assert_eq!(system.calls(), "centre Confined hide");
        cursor.focus_changed(false, &system);
        assert_eq!((&*system.calls(), cursor.capture()), ("None show", None));
    }

    #[test]
    fn a_refused_grab_is_tried_again_and_meanwhile_the_cursor_is_left_free() {
        let (mut cursor, system) = focused(CursorGrabMode::None);
        (0..3).for_each(|_| cursor.want(true, &system));
        assert_eq!((&*system.calls(), cursor.capture()), ("centre", None));
        system.0.set(CursorGrabMode::Confined);
        cursor.want(true, &system);
        assert_eq!(system.calls(), "Confined hide");
    }
}
