//! Turning and walking.

use glam::DVec2;

use super::{Angle, Button, Command, TICKS_PER_SECOND, collision};
use crate::level::{Cell, Pose};

/// In tiles.
const RADIUS: f64 = 0.25;
/// In tiles a second.
const WALK_SPEED: f64 = 3.0;
const RUN_SPEED: f64 = 5.0;
const FULL_TURN: i64 = 360 * Angle::PER_DEGREE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Player {
    pub(crate) position: DVec2,
    yaw: Angle,
    pitch: Angle,
    /// Above the floor, in tiles.
    pub(crate) eye_height: f64,
    pub(crate) health: u32,
    pub(crate) score: u32,
}

impl Player {
    pub(crate) fn new(pose: Pose) -> Self {
        Self {
            position: pose.position(),
            yaw: Angle(Angle::from_degrees(pose.yaw % 360.0).0.rem_euclid(FULL_TURN)),
            pitch: Angle::from_degrees(pose.pitch),
            eye_height: 0.5,
            health: 100,
            score: 0,
        }
    }

    pub(crate) fn pose(&self) -> Pose {
        Pose {
            x: self.position.x,
            y: self.position.y,
            yaw: self.yaw.degrees(),
            pitch: self.pitch.degrees(),
        }
    }

    pub(super) fn obey(&mut self, command: Command, is_solid: impl Fn(Cell) -> bool) {
        let steepest = Angle::from_degrees(Pose::MAX_PITCH).0;
        self.yaw.0 = (self.yaw.0 + command.turn.0).rem_euclid(FULL_TURN);
        self.pitch.0 = (self.pitch.0 + command.look.0).clamp(-steepest, steepest);

        let buttons = command.buttons;
        let forward = self.pose().forward();
        let wish = forward * buttons.axis(Button::Forward, Button::Back)
            + forward.perp() * buttons.axis(Button::Right, Button::Left);
        if let Some(direction) = wish.try_normalize() {
            let speed = if buttons.holds(Button::Run) { RUN_SPEED } else { WALK_SPEED };
            let step = direction * (speed / f64::from(TICKS_PER_SECOND));
            self.position = collision::slide(self.position, step, RADIUS, &is_solid);
        }
    }
}
