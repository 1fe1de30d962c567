//! What a press means in a menu. These cannot be rebound, so nobody can lock themselves out.

use crate::app::controls::Control::{Key, Mouse};
use crate::app::controls::{Action, Bindings, Control};
use crate::platform::input::KeyCode::*;
use crate::platform::input::gamepad::Pad;
use crate::platform::input::{MouseButton, Wheel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MenuInput {
    Up,
    Down,
    /// A step to the right, 1, or to the left, -1.
    Step(i32),
    Accept,
    Click,
    Clear,
    /// Goes back to the parent menu, or quits if there is none.
    Escape,
    /// Goes back to the parent menu or leaves the pause menu, and never quits.
    Back,
    Pause,
}

impl MenuInput {
    pub(super) fn of(control: Control, bindings: &Bindings) -> Option<Self> {
        Some(match control {
            Key(ArrowUp | KeyW) | Control::Pad(Pad::Up | Pad::StickUp) => Self::Up,
            Key(ArrowDown | KeyS) | Control::Pad(Pad::Down | Pad::StickDown) => Self::Down,
            Control::Wheel(Wheel::Up) => Self::Up,
            Control::Wheel(Wheel::Down) => Self::Down,
            Key(ArrowLeft | KeyA) | Control::Pad(Pad::Left | Pad::StickLeft) => Self::Step(-1),
            Key(ArrowRight | KeyD) | Control::Pad(Pad::Right | Pad::StickRight) => Self::Step(1),
            Key(Enter | NumpadEnter | Space) | Control::Pad(Pad::A) => Self::Accept,
            Mouse(MouseButton::Left) => Self::Click,
            Key(Delete | Backspace) | Control::Pad(Pad::X) => Self::Clear,
            Key(Escape) => Self::Escape,
            Mouse(MouseButton::Right) | Control::Pad(Pad::B) => Self::Back,
            _ if bindings.action(control) == Some(Action::Pause) => Self::Pause,
            _ => return None,
        })
    }
}
