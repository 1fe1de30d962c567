//! Gamepads: reading them needs the `gamepad` feature, and making sense of their sticks does not.

use glam::DVec2;

use super::Pad;

/// A worn stick does not come quite back to the middle.
const DEAD_ZONE: f64 = 0.15;
/// A push counts from the first, and until it is below the second, so that it does not chatter.
const PUSHED: f64 = 0.45;
const RELEASED: f64 = 0.3;

/// What all the pads together are doing. Sticks run from -1 to 1, right and up.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::window) struct Reading {
    /// Presses and releases since the last reading.
    pub(in crate::window) changes: Vec<(Pad, bool)>,
    pub(in crate::window) left_stick: DVec2,
    pub(in crate::window) right_stick: DVec2,
}

impl Reading {
    /// How fast to look right and up, from -1 to 1. It is slow near the middle, for fine aim.
    pub(in crate::window) fn look(&self) -> DVec2 {
        let tilt = (self.right_stick.length().min(1.0) - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
        self.right_stick.normalize_or_zero() * tilt * tilt
    }
}

pub(in crate::window) struct Gamepads {
    #[cfg(feature = "gamepad")]
    driver: Option<gilrs::Gilrs>,
    /// The ways that the left stick is pushed.
    pushed: Vec<Pad>,
}

impl Gamepads {
    pub(in crate::window) fn open() -> Self {
        Self {
            // A system that cannot list pads is one without any.
            #[cfg(feature = "gamepad")]
            driver: gilrs::Gilrs::new().ok(),
            pushed: Vec::new(),
        }
    }

    pub(in crate::window) fn poll(&mut self) -> Reading {
        #[cfg(feature = "gamepad")]
        let reading = self.driver.as_mut().map(driver::read).unwrap_or_default();
        #[cfg(not(feature = "gamepad"))]
        let reading = Reading::default();
        self.with_stick_as_buttons(reading)
    }

    fn with_stick_as_buttons(&mut self, mut reading: Reading) -> Reading {
        let DVec2 { x, y } = reading.left_stick;
        let ways = [Pad::StickUp, Pad::StickDown, Pad::StickLeft, Pad::StickRight];
        for (way, tilt) in ways.into_iter().zip([y, -y, -x, x]) {
            let was_pushed = self.pushed.contains(&way);
            let is_pushed = tilt > if was_pushed { RELEASED } else { PUSHED };
            if is_pushed != was_pushed {
                self.pushed.retain(|&other| other != way);
                self.pushed.extend(is_pushed.then_some(way));
                reading.changes.push((way, is_pushed));
            }
        }
        reading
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

    pub(super) fn read(driver: &mut Gilrs) -> Reading {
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
        Reading {
            changes,
            left_stick: stick([Axis::LeftStickX, Axis::LeftStickY]),
            right_stick: stick([Axis::RightStickX, Axis::RightStickY]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_left_stick_presses_once_and_does_not_chatter() {
        let mut pads = Gamepads::open();
        let mut push = |x, y| {
            let reading = Reading { left_stick: DVec2::new(x, y), ..Reading::default() };
            pads.with_stick_as_buttons(reading).changes
        };
        assert_eq!(push(0.1, 0.4), []);
        assert_eq!(push(-0.7, 0.7), [(Pad::StickUp, true), (Pad::StickLeft, true)]);
        assert_eq!(push(-0.4, 0.9), []);
        assert_eq!(push(0.0, 0.9), [(Pad::StickLeft, false)]);
        assert_eq!(push(0.0, -1.0), [(Pad::StickUp, false), (Pad::StickDown, true)]);
    }

    #[test]
    fn the_right_stick_is_still_near_the_middle_and_a_quarter_as_fast_halfway_out() {
        let look = |x| Reading { right_stick: DVec2::new(x, 0.0), ..Reading::default() }.look().x;
        assert_eq!([look(0.1), look(-1.0), look(2.0)], [0.0, -1.0, 1.0]);
        assert!((look(0.575) - 0.25).abs() < 1e-9);
    }
}
