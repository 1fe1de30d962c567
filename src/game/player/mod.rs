//! The player's body: where it is, how it is held, and how much room it needs.

mod motion;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Angle;
use super::footing::Footing;
use super::interact::UseButton;
use super::walking::Walker;
use crate::level::{CROUCHING_HEADROOM, Cell, Clearance, Direction, Pose, STANDING_HEADROOM};
use crate::rules::Movement;

const STANDING_EYE: f64 = 0.5;
/// How far the top of the head is above the eye.
const BROW: f64 = 0.05;
const FULL_TURN: i64 = 360 * Angle::PER_DEGREE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) position: DVec2,
    yaw: Angle,
    pitch: Angle,
    #[serde(default)]
    pub(crate) footing: Footing,
    /// Ticks along the arc of a jump, or 0 in none. After the arc the player may still be falling.
    airborne: u32,
    /// How far the player has crouched, from 0 when upright to the ticks that crouching takes.
    crouched: u32,
    /// The distance walked, in strides. Each whole one is a footstep.
    pub(crate) strides: f64,
    #[serde(default)]
    pub(super) use_button: UseButton,
}

impl Player {
    pub(super) fn new(pose: Pose, floor: f64) -> Self {
        let mut player = Self { footing: Footing::on(floor), ..Self::default() };
        player.move_to(pose);
        player
    }

    /// Moves to a place with this clearance, ducking at once if it is low.
    pub(super) fn arrive(&mut self, pose: Pose, clearance: Clearance, movement: &Movement) {
        self.move_to(pose);
        self.footing = Footing::on(clearance.floor);
        if !self.fits(clearance, movement) {
            (self.airborne, self.crouched) = (0, movement.crouch_time);
        }
    }

    fn move_to(&mut self, pose: Pose) {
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

    /// How far the jump has lifted the feet.
    fn arc(&self, movement: &Movement) -> f64 {
        let flight = (f64::from(self.airborne) / f64::from(movement.jump_time)).min(1.0);
        movement.jump_height * 4.0 * flight * (1.0 - flight)
    }

    /// From 0 when upright to 1 when fully crouched.
    fn crouch(&self, movement: &Movement) -> f64 {
        (f64::from(self.crouched) / f64::from(movement.crouch_time)).min(1.0)
    }

    /// The height of the feet above level 0.
    pub(crate) fn feet(&self, movement: &Movement) -> f64 {
        self.footing.height + self.arc(movement)
    }

    /// The height of the eye above the player's footing.
    pub(crate) fn eye_height(&self, movement: &Movement) -> f64 {
        STANDING_EYE + self.arc(movement) - movement.crouch_depth * self.crouch(movement)
    }

    /// The height of the eye above level 0. It takes a step gradually.
    pub(crate) fn eye(&self, movement: &Movement) -> f64 {
        self.footing.shown(1.0) + self.eye_height(movement)
    }

    pub(super) fn is_on_ground(&self) -> bool {
        self.airborne == 0 && self.footing.is_on_ground()
    }

    /// Whether the player crouches on the ground, where no wind can move them.
    pub(super) fn is_braced(&self, movement: &Movement) -> bool {
        self.is_on_ground() && self.crouch(movement) == 1.0
    }

    pub(super) fn walker(&self, movement: &Movement) -> Walker {
        let crouch = self.crouch(movement);
        let headroom = STANDING_HEADROOM + (CROUCHING_HEADROOM - STANDING_HEADROOM) * crouch;
        Walker {
            position: self.position,
            radius: movement.radius,
            feet: self.feet(movement),
            step: self.footing.step(),
            headroom,
            crown: headroom.min(STANDING_EYE + BROW - movement.crouch_depth * crouch),
        }
    }

    fn fits(&self, clearance: Clearance, movement: &Movement) -> bool {
        let walker = self.walker(movement);
        walker.can_enter(clearance, clearance)
    }

    /// Ends a jump where it is, and returns to plain footing.
    fn end_jump(&mut self, movement: &Movement) {
        (self.footing.height, self.airborne) = (self.feet(movement), 0);
    }

    /// The neighbouring cells that the player is up against and heading into, not just brushing.
    pub(super) fn cells_pushed(
        &self,
        heading: DVec2,
        movement: &Movement,
    ) -> impl Iterator<Item = Cell> + use<> {
        const MIN_PUSH: f64 = 0.2;
        let (cell, from_centre) = (self.pose().cell(), self.position.fract_gl() - 0.5);
        let touching = 0.5 - movement.radius - 1e-9;
        let is_pushed =
            move |side: DVec2| heading.dot(side) > MIN_PUSH && from_centre.dot(side) > touching;
        Direction::ALL
            .map(Direction::step)
            .into_iter()
            .filter(move |side| is_pushed(side.as_dvec2()))
            .map(move |side| cell + side)
    }
}
