//! Reading gamepads. Without the `gamepad` feature there never are any.

use glam::DVec2;
use serde::Deserialize;

/// A gamepad's buttons as an Xbox pad names them, and the ways that its left stick can be pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Pad {
    A,
    B,
    X,
    Y,
    L1,
    L2,
    L3,
    R1,
    R2,
    R3,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
    StickUp,
    StickDown,
    StickLeft,
    StickRight,
}

/// What all the pads together are doing. Sticks run from -1 to 1, right and up.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PadState {
    /// Presses and releases since the last poll.
    pub(crate) changes: Vec<(Pad, bool)>,
    pub(crate) left_stick: DVec2,
    pub(crate) right_stick: DVec2,
}

pub(crate) struct Gamepads {
    #[cfg(feature = "gamepad")]
    driver: Option<gilrs::Gilrs>,
}

impl Gamepads {
    pub(crate) fn open() -> Self {
        Self {
            // A system that cannot list pads is treated as one without any.
            #[cfg(feature = "gamepad")]
            driver: gilrs::Gilrs::new().ok(),
        }
    }

    pub(crate) fn poll(&mut self) -> PadState {
        #[cfg(feature = "gamepad")]
        if let Some(driver) = &mut self.driver {
            return driver::read(driver);
        }
        PadState::default()
    }
}

#[cfg(feature = "gamepad")]
mod driver {
    use gilrs::{Axis, Button, EventType, Gilrs};

    use super::*;

    const BUTTONS: [(Button, Pad); 16] = [
        (Button::South, Pad::A),
        (Button::East, Pad::B),
        (Button::West, Pad::X),
        (Button::North, Pad::Y),
        (Button::LeftTrigger, Pad::L1),
        (Button::LeftTrigger2, Pad::L2),
        (Button::LeftThumb, Pad::L3),
        (Button::RightTrigger, Pad::R1),
        (Button::RightTrigger2, Pad::R2),
        (Button::RightThumb, Pad::R3),
        (Button::Select, Pad::Select),
        (Button::Start, Pad::Start),
        (Button::DPadUp, Pad::Up),
        (Button::DPadDown, Pad::Down),
        (Button::DPadLeft, Pad::Left),
        (Button::DPadRight, Pad::Right),
    ];

    pub(super) fn read(driver: &mut Gilrs) -> PadState {
        let mut changes = Vec::new();
        while let Some(event) = driver.next_event() {
            let change = |(button, pad): (Button, Pad)| match event.event {
                EventType::ButtonPressed(which, _) if which == button => Some((pad, true)),
                EventType::ButtonReleased(which, _) if which == button => Some((pad, false)),
                EventType::Disconnected => Some((pad, false)),
                _ => None,
            };
            changes.extend(BUTTONS.into_iter().filter_map(change));
        }
        let stick = |axes: [Axis; 2]| -> DVec2 {
            let tilt = |(_, pad): (_, gilrs::Gamepad)| axes.map(|axis| pad.value(axis).into());
            driver.gamepads().map(tilt).map(DVec2::from).sum()
        };
        PadState {
            changes,
            left_stick: stick([Axis::LeftStickX, Axis::LeftStickY]),
            right_stick: stick([Axis::RightStickX, Axis::RightStickY]),
        }
    }
}
