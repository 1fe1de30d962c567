//! Turning, walking, jumping and crouching.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Angle, Button, Command, Event, TICKS_PER_SECOND, TickContext, collision};
use crate::level::{Cell, Direction, Pose};
use crate::rules::Movement;

const STANDING_EYE: f64 = 0.5;
const FULL_TURN: i64 = 360 * Angle::PER_DEGREE;

/// The player's body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) position: DVec2,
    yaw: Angle,
    pitch: Angle,
    /// Ticks since leaving the floor, or 0 on it.
    airborne: u32,
    /// How far the player has crouched, from 0 when upright to the ticks that crouching takes.
    crouched: u32,
    /// The distance walked, in strides. Each whole one is a footstep.
    pub(crate) strides: f64,
}

impl Player {
    pub(super) fn new(pose: Pose) -> Self {
        let mut player = Self::default();
        player.move_to(pose);
        player
    }

    pub(crate) fn move_to(&mut self, pose: Pose) {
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

    /// The height of the feet above the floor, in tiles.
    pub(crate) fn feet_height(&self, movement: &Movement) -> f64 {
        let flight = (f64::from(self.airborne) / f64::from(movement.jump_time)).min(1.0);
        movement.jump_height * 4.0 * flight * (1.0 - flight)
    }

    /// The height of the eye above the floor, in tiles.
    pub(crate) fn eye_height(&self, movement: &Movement) -> f64 {
        let crouch = (f64::from(self.crouched) / f64::from(movement.crouch_time)).min(1.0);
        STANDING_EYE + self.feet_height(movement) - movement.crouch_depth * crouch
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

impl TickContext<'_> {
    /// Turns and moves the player. Returns the direction that they tried to go: a unit vector, or
    /// zero.
    pub(super) fn move_player(&mut self, command: Command) -> DVec2 {
        let (player, movement, buttons) =
            (&mut *self.player, &self.rules.movement, command.buttons);
        let steepest = Angle::from_degrees(Pose::MAX_PITCH).0;
        player.yaw.0 = (player.yaw.0 + command.turn.0).rem_euclid(FULL_TURN);
        player.pitch.0 = (player.pitch.0 + command.look.0).clamp(-steepest, steepest);

        let is_crouching = buttons.holds(Button::Crouch);
        player.crouched = if is_crouching {
            movement.crouch_time.min(player.crouched + 1)
        } else {
            player.crouched.saturating_sub(1)
        };
        if player.airborne > 0 || buttons.holds(Button::Jump) {
            player.airborne = (player.airborne + 1) % movement.jump_time;
            match player.airborne {
                0 => self.events.push(Event::Landed),
                1 => self.events.push(Event::Jumped),
                _ => {}
            }
        }

        let forward = player.pose().forward();
        let wish = forward * buttons.axis(Button::Forward, Button::Back)
            + forward.perp() * buttons.axis(Button::Right, Button::Left);
        let Some(heading) = wish.try_normalize() else { return DVec2::ZERO };
        let speed = match (is_crouching, buttons.holds(Button::Run)) {
            (true, _) => movement.crouch_speed,
            (false, true) => movement.run_speed,
            (false, false) => movement.walk_speed,
        };
        self.walk(heading * (speed * self.vitals.speed_factor() / f64::from(TICKS_PER_SECOND)));
        heading
    }

    fn walk(&mut self, step: DVec2) {
        let (from, movement) = (self.player.position, &self.rules.movement);
        let intrusion = |position: DVec2| {
            let pushes = self.room_state.living().map(|(_, enemy)| {
                let radii = movement.radius + self.rules.monsters[&enemy.kind].radius;
                collision::separation(position - enemy.position, radii)
            });
            pushes.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
        };
        let to = self.slide(from, step + intrusion(from + step), movement.radius);
        // Refuse a step that goes deeper into a monster, so that the player cannot squeeze past
        // one.
        if intrusion(to).length() > intrusion(from).length() + 1e-9 {
            return;
        }
        self.player.position = to;
        if self.player.airborne == 0 {
            let before = self.player.strides;
            self.player.strides += from.distance(to) / movement.stride;
            if self.player.strides.floor() > before.floor() {
                self.events.push(Event::Stepped);
            }
        }
    }
}
