//! Turning, walking, jumping and crouching.

use glam::DVec2;

use super::collision::{self, Obstacle};
use super::{Angle, Button, Command, TICKS_PER_SECOND};
use crate::level::{Cell, Direction, Pose};

// Lengths are in tiles, and speeds in tiles a second.
const RADIUS: f64 = 0.25;
const CROUCH_SPEED: f64 = 1.5;
const WALK_SPEED: f64 = 3.0;
const RUN_SPEED: f64 = 5.0;
const STANDING_EYE: f64 = 0.5;
const CROUCH_DEPTH: f64 = 0.2;
const CROUCH_TICKS: u8 = 8;
const JUMP_HEIGHT: f64 = 0.3;
const JUMP_TICKS: u8 = 36;
const FULL_TURN: i64 = 360 * Angle::PER_DEGREE;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Player {
    pub(crate) position: DVec2,
    yaw: Angle,
    pitch: Angle,
    /// Ticks since leaving the floor, or 0 on it.
    airborne: u8,
    /// From 0, upright, to `CROUCH_TICKS`.
    crouched: u8,
    pub(crate) health: u32,
    pub(crate) score: u32,
}

impl Player {
    pub(super) fn new(pose: Pose) -> Self {
        let mut player = Self { health: 100, ..Self::default() };
        player.move_to(pose);
        player
    }

    pub(super) fn move_to(&mut self, pose: Pose) {
        self.position = pose.position();
        self.yaw = Angle(Angle::from_degrees(pose.yaw % 360.0).0.rem_euclid(FULL_TURN));
        self.pitch = Angle::from_degrees(pose.pitch);
    }

    pub(crate) fn pose(&self) -> Pose {
        Pose {
            x: self.position.x,
            y: self.position.y,
            yaw: self.yaw.degrees(),
            pitch: self.pitch.degrees(),
        }
    }

    /// Above the floor.
    pub(crate) fn eye_height(&self) -> f64 {
        let flight = f64::from(self.airborne) / f64::from(JUMP_TICKS);
        let crouch = f64::from(self.crouched) / f64::from(CROUCH_TICKS);
        STANDING_EYE + JUMP_HEIGHT * 4.0 * flight * (1.0 - flight) - CROUCH_DEPTH * crouch
    }

    /// Returns the way that the player tried to go: a unit vector, or zero.
    pub(super) fn obey(&mut self, command: Command, obstacle: &impl Fn(Cell) -> Obstacle) -> DVec2 {
        let steepest = Angle::from_degrees(Pose::MAX_PITCH).0;
        self.yaw.0 = (self.yaw.0 + command.turn.0).rem_euclid(FULL_TURN);
        self.pitch.0 = (self.pitch.0 + command.look.0).clamp(-steepest, steepest);

        let buttons = command.buttons;
        let is_crouching = buttons.holds(Button::Crouch);
        self.crouched = if is_crouching {
            CROUCH_TICKS.min(self.crouched + 1)
        } else {
            self.crouched.saturating_sub(1)
        };
        if self.airborne > 0 || buttons.holds(Button::Jump) {
            self.airborne = (self.airborne + 1) % JUMP_TICKS;
        }

        let forward = self.pose().forward();
        let wish = forward * buttons.axis(Button::Forward, Button::Back)
            + forward.perp() * buttons.axis(Button::Right, Button::Left);
        let Some(heading) = wish.try_normalize() else { return DVec2::ZERO };
        let speed = match (is_crouching, buttons.holds(Button::Run)) {
            (true, _) => CROUCH_SPEED,
            (false, true) => RUN_SPEED,
            (false, false) => WALK_SPEED,
        };
        self.position = collision::slide(
            self.position,
            heading * (speed / f64::from(TICKS_PER_SECOND)),
            RADIUS,
            obstacle,
        );
        heading
    }

    /// The neighbouring cells that the player is up against and heading into, not just brushing.
    pub(super) fn cells_pushed(&self, heading: DVec2) -> impl Iterator<Item = Cell> + use<> {
        const LEAST_PUSH: f64 = 0.2;
        let (cell, from_centre) =
            (self.position.floor().as_ivec2(), self.position.fract_gl() - 0.5);
        let is_pushed = move |side: DVec2| {
            heading.dot(side) > LEAST_PUSH && from_centre.dot(side) > 0.5 - RADIUS - 1e-9
        };
        Direction::ALL
            .map(Direction::step)
            .into_iter()
            .filter(move |side| is_pushed(side.as_dvec2()))
            .map(move |side| cell + side)
    }

    pub(super) fn overlaps(&self, cell: Cell) -> bool {
        let nearest = self.position.clamp(cell.as_dvec2(), cell.as_dvec2() + 1.0);
        nearest.distance(self.position) < RADIUS - 1e-9
    }
}
