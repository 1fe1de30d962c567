//! Gathering what is pressed and moved between two ticks into one command.

use glam::DVec2;

use super::{Action, Control};
use crate::game::{Angle, Button, Command};

/// The degrees right and up that a key turns the view in a tick: 150 and 60 a second.
const KEY_TURN: DVec2 = DVec2::new(2.5, 1.0);
/// The degrees right and up that a fully tilted stick turns the view in a tick.
const STICK_TURN: DVec2 = DVec2::new(3.5, 2.0);
const DEGREES_PER_MOUSE_COUNT: f64 = 0.1;

#[derive(Default)]
pub(in crate::app) struct Input {
    held: Vec<(Control, Action)>,
    /// The actions that were pressed since the last tick, so that a quick tap counts.
    begun: Vec<Action>,
    /// Degrees right and up that the mouse has moved since the last tick.
    unspent_motion: DVec2,
    /// Degrees right and up of the mouse's motion that the last tick used.
    spent_motion: DVec2,
    stick: DVec2,
}

impl Input {
    pub(in crate::app) fn press(&mut self, control: Control, action: Action) {
        self.hold(control, action);
        self.begun.push(action);
    }

    /// Holds a control that was down already, without counting a new press.
    pub(in crate::app) fn hold(&mut self, control: Control, action: Action) {
        self.release(control);
        self.held.push((control, action));
    }

    pub(in crate::app) fn release(&mut self, control: Control) {
        self.held.retain(|&(held, _)| held != control);
    }

    /// Releases every control. The mouse's motion stays, since the view has shown it already.
    pub(in crate::app) fn release_all(&mut self) {
        self.held.clear();
        self.begun.clear();
        self.stick = DVec2::ZERO;
    }

    /// Adds a movement of the mouse, in its own counts, right and up.
    pub(in crate::app) fn move_mouse(&mut self, counts: DVec2) {
        // No hand makes more than a full turn between two ticks. Keeping more would spin the view.
        let total = self.unspent_motion + counts * DEGREES_PER_MOUSE_COUNT;
        self.unspent_motion = total.clamp(DVec2::splat(-360.0), DVec2::splat(360.0));
    }

    /// Sets the looking stick's tilt, right and up, where 1 is the default full speed.
    pub(in crate::app) fn tilt_stick(&mut self, tilt: DVec2) {
        self.stick = tilt;
    }

    /// How far the mouse is ahead of a view that is `progress` of the way through the last tick.
    /// Adding it shows the mouse's every move in the very next frame.
    pub(in crate::app) fn mouse_lead(&self, progress: f64) -> DVec2 {
        self.unspent_motion + self.spent_motion * (1.0 - progress)
    }

    /// Makes the command for the next tick. `slot_after` gives the slot of the weapon that is so
    /// many steps from the one in hand.
    pub(in crate::app) fn next_command(&mut self, slot_after: impl Fn(i32) -> u8) -> Command {
        let count = |action| self.begun.iter().filter(|&&begun| begun == action).count() as i32;
        let is_on = |action| count(action) > 0 || self.held.iter().any(|held| held.1 == action);
        let axis = |more, less| f64::from(i8::from(is_on(more)) - i8::from(is_on(less)));

        // A tick takes less than half a turn, or frames between ticks would swing the other way.
        let motion = self.unspent_motion.clamp(DVec2::splat(-150.0), DVec2::splat(150.0));
        let keys = DVec2::new(
            axis(Action::TurnRight, Action::TurnLeft),
            axis(Action::LookUp, Action::LookDown),
        );
        let degrees = motion + keys * KEY_TURN + self.stick * STICK_TURN;
        let [turn, look] = degrees.to_array().map(Angle::from_degrees);

        let steps = count(Action::NextWeapon) - count(Action::PreviousWeapon);
        let chosen = self.begun.iter().rev().find_map(|action| action.slot());
        let weapon = chosen.or_else(|| (steps != 0).then(|| slot_after(steps)));

        let mut command = Command { turn, look, weapon, ..Command::default() };
        for (action, button) in [
            (Action::Forward, Button::Forward),
            (Action::Back, Button::Back),
            (Action::Left, Button::Left),
            (Action::Right, Button::Right),
            (Action::Run, Button::Run),
            (Action::Jump, Button::Jump),
            (Action::Crouch, Button::Crouch),
            (Action::Use, Button::Use),
            (Action::Fire, Button::Fire),
            (Action::Snare, Button::Snare),
            (Action::Send, Button::Send),
        ] {
            if is_on(action) {
                command.buttons.press(button);
            }
        }
        self.begun.clear();
        (self.spent_motion, self.unspent_motion) = (motion, self.unspent_motion - motion);
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::input::KeyCode;

    const KEY: Control = Control::Key(KeyCode::KeyK);

    fn next(input: &mut Input) -> Command {
        input.next_command(|steps| (10 + steps) as u8)
    }

    #[test]
    fn a_tap_between_ticks_counts_once() {
        let mut input = Input::default();
        input.press(KEY, Action::TurnLeft);
        input.release(KEY);
        assert_eq!(next(&mut input).turn.degrees(), -2.5);
        assert_eq!(next(&mut input), Command::default());
    }

    #[test]
    fn a_held_weapon_key_switches_once_and_notches_of_the_wheel_add_up() {
        let mut input = Input::default();
        input.press(KEY, Action::Weapon3);
        assert_eq!([next(&mut input).weapon, next(&mut input).weapon], [Some(3), None]);
        (0..2).for_each(|_| input.press(KEY, Action::PreviousWeapon));
        assert_eq!([next(&mut input).weapon, next(&mut input).weapon], [Some(8), None]);
    }

    #[test]
    fn the_mouse_shows_at_once_and_the_view_does_not_jump_when_a_tick_takes_it_over() {
        let mut input = Input::default();
        input.move_mouse(DVec2::new(100.0, -20.0));
        assert_eq!(input.mouse_lead(0.3), DVec2::new(10.0, -2.0));
        let turn = next(&mut input).turn.degrees();
        for progress in [0.0, 0.25, 1.0] {
            assert_eq!(turn * progress + input.mouse_lead(progress).x, 10.0);
        }
    }

    #[test]
    fn a_wild_report_turns_the_view_once_round_at_most() {
        let mut input = Input::default();
        input.move_mouse(DVec2::new(65_535.0, 0.0));
        assert_eq!([(); 4].map(|()| next(&mut input).turn.degrees()), [150.0, 150.0, 60.0, 0.0]);
    }

    #[test]
    fn releasing_everything_does_not_take_back_a_turn_that_was_shown() {
        let mut input = Input::default();
        input.press(KEY, Action::Forward);
        input.tilt_stick(DVec2::ONE);
        input.move_mouse(DVec2::new(100.0, 0.0));
        input.release_all();
        let turned = Command { turn: Angle::from_degrees(10.0), ..Command::default() };
        assert_eq!([next(&mut input), next(&mut input)], [turned, Command::default()]);
    }
}
