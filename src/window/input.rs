//! Keys and the mouse, to commands. Keys are physical, so the layout and any input method do not
//! matter.

use glam::DVec2;
use winit::keyboard::KeyCode;

use crate::game::{Angle, Button, Command};

/// 150 degrees a second.
const TURN_A_TICK: i64 = Angle::PER_DEGREE * 5 / 2;
/// 60 degrees a second.
const LOOK_A_TICK: i64 = Angle::PER_DEGREE;
const DEGREES_A_MOUSE_COUNT: f64 = 0.1;

#[derive(Clone, Copy)]
enum Action {
    Press(Button),
    /// To the right, or with -1 to the left.
    Turn(i64),
    /// Up, or with -1 down.
    Look(i64),
}

fn action(key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::KeyW => Action::Press(Button::Forward),
        KeyCode::KeyS => Action::Press(Button::Back),
        KeyCode::KeyA => Action::Press(Button::Left),
        KeyCode::KeyD => Action::Press(Button::Right),
        KeyCode::KeyE => Action::Press(Button::Use),
        KeyCode::Space => Action::Press(Button::Jump),
        KeyCode::ShiftLeft | KeyCode::ShiftRight => Action::Press(Button::Run),
        KeyCode::ControlLeft | KeyCode::ControlRight | KeyCode::KeyC => {
            Action::Press(Button::Crouch)
        }
        KeyCode::ArrowLeft => Action::Turn(-1),
        KeyCode::ArrowRight => Action::Turn(1),
        KeyCode::ArrowUp => Action::Look(1),
        KeyCode::ArrowDown => Action::Look(-1),
        _ => return None,
    })
}

#[derive(Default)]
pub(super) struct Input {
    held: Vec<KeyCode>,
    /// The keys that were down at any time since the last tick, so that a quick tap counts.
    touched: Vec<KeyCode>,
    /// Degrees right and up that the mouse has moved since the last tick.
    unspent_motion: DVec2,
    /// The same, as the last tick took it.
    spent_motion: DVec2,
}

impl Input {
    pub(super) fn set_key(&mut self, key: KeyCode, is_down: bool) {
        self.held.retain(|&held| held != key);
        if is_down {
            self.held.push(key);
            if !self.touched.contains(&key) {
                self.touched.push(key);
            }
        }
    }

    /// For losing focus, after which the releases go to another window.
    pub(super) fn release_keys(&mut self) {
        self.held.clear();
        self.touched.clear();
    }

    /// In the mouse's own counts, right and down.
    pub(super) fn move_mouse(&mut self, right: f64, down: f64) {
        self.unspent_motion += DVec2::new(right, -down) * DEGREES_A_MOUSE_COUNT;
    }

    /// How far the mouse is ahead of a view that is `progress` of the way through the last tick.
    /// Adding it shows the mouse's every move in the very next frame.
    pub(super) fn mouse_lead(&self, progress: f64) -> DVec2 {
        self.unspent_motion + self.spent_motion * (1.0 - progress)
    }

    pub(super) fn next_command(&mut self) -> Command {
        // Less than half a turn, or frames between ticks would swing the other way.
        self.spent_motion = self.unspent_motion.clamp(DVec2::splat(-170.0), DVec2::splat(170.0));
        self.unspent_motion -= self.spent_motion;
        let [turn, look] = self.spent_motion.to_array().map(Angle::from_degrees);
        let mut command = Command { turn, look, ..Command::default() };
        for action in self.touched.iter().copied().filter_map(action) {
            match action {
                Action::Press(button) => command.buttons.press(button),
                Action::Turn(sign) => command.turn.0 += sign * TURN_A_TICK,
                Action::Look(sign) => command.look.0 += sign * LOOK_A_TICK,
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
        let mut input = Input::default();
        input.set_key(KeyCode::ArrowLeft, true);
        input.set_key(KeyCode::ArrowLeft, false);
        assert_eq!(input.next_command().turn.degrees(), -2.5);
        assert_eq!(input.next_command(), Command::default());
    }

    #[test]
    fn the_mouse_shows_at_once_and_the_view_does_not_jump_when_a_tick_takes_it_over() {
        let mut input = Input::default();
        input.move_mouse(100.0, 20.0);
        assert_eq!(input.mouse_lead(0.3), DVec2::new(10.0, -2.0));
        let turn = input.next_command().turn.degrees();
        for progress in [0.0, 0.25, 1.0] {
            assert_eq!(turn * progress + input.mouse_lead(progress).x, 10.0);
        }
    }
}
