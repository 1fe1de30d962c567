//! Keys to commands. Keys are physical, so the layout and any input method do not matter.

use winit::keyboard::KeyCode;

use crate::game::{Angle, Button, Command};

/// 150 degrees a second.
const TURN_A_TICK: i64 = Angle::PER_DEGREE * 5 / 2;

#[derive(Clone, Copy)]
enum Action {
    Press(Button),
    /// To the right, or with -1 to the left.
    Turn(i64),
}

fn action(key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::KeyW => Action::Press(Button::Forward),
        KeyCode::KeyS => Action::Press(Button::Back),
        KeyCode::KeyA => Action::Press(Button::Left),
        KeyCode::KeyD => Action::Press(Button::Right),
        KeyCode::ShiftLeft | KeyCode::ShiftRight => Action::Press(Button::Run),
        KeyCode::ArrowLeft => Action::Turn(-1),
        KeyCode::ArrowRight => Action::Turn(1),
        _ => return None,
    })
}

#[derive(Default)]
pub(super) struct Keyboard {
    held: Vec<KeyCode>,
    /// The keys that were down at any time since the last tick, so that a quick tap counts.
    touched: Vec<KeyCode>,
}

impl Keyboard {
    pub(super) fn set(&mut self, key: KeyCode, is_down: bool) {
        self.held.retain(|&held| held != key);
        if is_down {
            self.held.push(key);
            if !self.touched.contains(&key) {
                self.touched.push(key);
            }
        }
    }

    /// For losing focus, after which the releases go to another window.
    pub(super) fn release_all(&mut self) {
        *self = Self::default();
    }

    pub(super) fn next_command(&mut self) -> Command {
        let mut command = Command::default();
        for action in self.touched.iter().copied().filter_map(action) {
            match action {
                Action::Press(button) => command.buttons.press(button),
                Action::Turn(sign) => command.turn.0 += sign * TURN_A_TICK,
            }
        }
        self.touched.clone_from(&self.held);
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_ticks_counts_once() {
        let mut keyboard = Keyboard::default();
        keyboard.set(KeyCode::ArrowLeft, true);
        keyboard.set(KeyCode::ArrowLeft, false);
        assert_eq!(keyboard.next_command().turn.degrees(), -2.5);
        assert_eq!(keyboard.next_command(), Command::default());
    }
}
