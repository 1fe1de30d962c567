//! Keys, mice, wheels and gamepads, with each system's quirks taken out.

pub(crate) mod gamepad;
pub(super) mod motion;
pub(super) mod wheel;

use serde::Deserialize;
pub(crate) use winit::event::MouseButton;
pub(crate) use winit::keyboard::KeyCode;

/// What has happened to a key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    Fresh,
    /// The keyboard says again that it is down.
    Repeated,
    /// It went down in another window, and is still down on arrival.
    Inherited,
    Released,
}

impl Press {
    pub(crate) fn of(is_down: bool) -> Self {
        if is_down { Self::Fresh } else { Self::Released }
    }
}

/// One notch of a wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Wheel {
    Up,
    Down,
}

/// The systems whose input needs correcting in different ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Desktop {
    MacOs,
    X11,
    Other,
}
