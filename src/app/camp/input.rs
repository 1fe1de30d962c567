//! What a press means on a screen. As in the menus, these cannot be rebound.

use crate::app::controls::Control::{Key, Mouse};
use crate::app::controls::{Action, Bindings, Control};
use crate::platform::input::KeyCode::*;
use crate::platform::input::gamepad::Pad;
use crate::platform::input::{MouseButton, Wheel};

/// Each step is 1 for down or right, and -1 for up or left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Down(isize),
    Across(isize),
    Turn(isize),
    Tab(usize),
    /// Scrolls the details.
    Scroll(isize),
    /// Scrolls the pane that is under the cursor.
    Wheel(isize),
    Accept,
    Click,
    Close,
}

impl Input {
    pub(super) fn of(control: Control, bindings: &Bindings) -> Option<Self> {
        let is_journal = matches!(bindings.action(control), Some(Action::Journal | Action::Pause));
        Self::fixed(control).or(is_journal.then_some(Self::Close))
    }

    pub(super) fn fixed(control: Control) -> Option<Self> {
        Some(match control {
            Key(ArrowUp | KeyW) | Control::Pad(Pad::Up | Pad::StickUp) => Self::Down(-1),
            Key(ArrowDown | KeyS) | Control::Pad(Pad::Down | Pad::StickDown) => Self::Down(1),
            Key(ArrowLeft | KeyA) | Control::Pad(Pad::Left | Pad::StickLeft) => Self::Across(-1),
            Key(ArrowRight | KeyD) | Control::Pad(Pad::Right | Pad::StickRight) => Self::Across(1),
            Key(KeyQ) | Control::Pad(Pad::L1) => Self::Turn(-1),
            Key(KeyE | Tab) | Control::Pad(Pad::R1) => Self::Turn(1),
            Key(PageUp) | Control::Pad(Pad::L2) => Self::Scroll(-1),
            Key(PageDown) | Control::Pad(Pad::R2) => Self::Scroll(1),
            Control::Wheel(Wheel::Up) => Self::Wheel(-1),
            Control::Wheel(Wheel::Down) => Self::Wheel(1),
            Key(Enter | NumpadEnter | Space) | Control::Pad(Pad::A) => Self::Accept,
            Mouse(MouseButton::Left) => Self::Click,
            Key(Escape) | Mouse(MouseButton::Right) | Control::Pad(Pad::B) => Self::Close,
            Key(key) => {
                let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7];
                Self::Tab(digits.iter().position(|digit| *digit == key)?)
            }
            _ => return None,
        })
    }

    /// Whether holding it does it again. Nothing that spends does.
    pub(super) fn repeats(self) -> bool {
        matches!(self, Self::Down(_) | Self::Across(_) | Self::Scroll(_))
    }
}

/// What is printed on the controls of one device.
pub(super) struct Caps {
    pub(super) tabs: [&'static str; 2],
    pub(super) accept: &'static str,
    pub(super) close: &'static str,
    pub(super) scroll: &'static str,
}

impl Caps {
    pub(super) fn of(is_on_pad: bool) -> Self {
        match is_on_pad {
            true => Self { tabs: ["L1", "R1"], accept: "A", close: "B", scroll: "L2 R2" },
            false => Self { tabs: ["Q", "E"], accept: "Enter", close: "Esc", scroll: "PgUp PgDn" },
        }
    }
}
