//! Making sense of a gamepad's sticks: the left one as four buttons, and the right one for looking.

use glam::DVec2;

use crate::platform::input::gamepad::Pad;

/// Tilts below this are ignored, since a worn stick does not come quite back to the middle.
const DEAD_ZONE: f64 = 0.15;
/// A direction is pressed above `PUSHED` and stays so until it is below `RELEASED`, so that it does
/// not flicker.
const PUSHED: f64 = 0.45;
const RELEASED: f64 = 0.3;

/// How fast to look right and up, from -1 to 1. It is slow near the middle, for fine aim.
pub(in crate::app) fn look_speed(stick: DVec2) -> DVec2 {
    let tilt = (stick.length().min(1.0) - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
    stick.normalize_or_zero() * tilt * tilt
}

/// The directions in which a stick is pushed, as buttons.
#[derive(Default)]
pub(in crate::app) struct StickButtons(Vec<Pad>);

impl StickButtons {
    /// Returns the presses and releases that result from moving the stick to this position.
    pub(in crate::app) fn update(&mut self, DVec2 { x, y }: DVec2) -> Vec<(Pad, bool)> {
        let mut changes = Vec::new();
        let ways = [Pad::StickUp, Pad::StickDown, Pad::StickLeft, Pad::StickRight];
        for (way, tilt) in ways.into_iter().zip([y, -y, -x, x]) {
            let was_pushed = self.0.contains(&way);
            let is_pushed = tilt > if was_pushed { RELEASED } else { PUSHED };
            if is_pushed != was_pushed {
                self.0.retain(|&other| other != way);
                self.0.extend(is_pushed.then_some(way));
                changes.push((way, is_pushed));
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_left_stick_presses_once_and_does_not_chatter() {
        let mut stick = StickButtons::default();
        let mut push = |x, y| stick.update(DVec2::new(x, y));
        assert_eq!(push(0.1, 0.4), []);
        assert_eq!(push(-0.7, 0.7), [(Pad::StickUp, true), (Pad::StickLeft, true)]);
        assert_eq!(push(-0.4, 0.9), []);
        assert_eq!(push(0.0, 0.9), [(Pad::StickLeft, false)]);
        assert_eq!(push(0.0, -1.0), [(Pad::StickUp, false), (Pad::StickDown, true)]);
    }

    #[test]
    fn the_right_stick_is_still_near_the_middle_and_a_quarter_as_fast_halfway_out() {
        let look = |x| look_speed(DVec2::new(x, 0.0)).x;
        assert_eq!([look(0.1), look(-1.0), look(2.0)], [0.0, -1.0, 1.0]);
        assert!((look(0.575) - 0.25).abs() < 1e-9);
    }
}
