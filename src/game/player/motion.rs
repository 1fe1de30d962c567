//! Turning, walking, jumping, falling and crouching.

use glam::DVec2;

use super::{BROW, FULL_TURN, Player};
use crate::game::{Angle, Button, Command, Event, TICKS_PER_SECOND, TickContext, collision};
use crate::level::{Clearance, Pose, TOLERANCE};

impl TickContext<'_> {
    /// Turns and moves the player. Returns the direction that they tried to go: a unit vector, or
    /// zero.
    pub(in crate::game) fn move_player(&mut self, command: Command) -> DVec2 {
        let (player, movement, buttons) =
            (&mut *self.player, &self.rules.movement, command.buttons);
        let steepest = Angle::from_degrees(Pose::MAX_PITCH).0;
        player.yaw.0 = (player.yaw.0 + command.turn.0).rem_euclid(FULL_TURN);
        player.pitch.0 = (player.pitch.0 + command.look.0).clamp(-steepest, steepest);

        let (here, was_on_ground) = (self.player_clearance(), self.player.is_on_ground());
        let is_crouching = self.crouch(buttons.holds(Button::Crouch), here);
        let has_landed = self.jump_or_fall(buttons.holds(Button::Jump), here);
        self.events.extend(has_landed.then_some(Event::Landed));
        if self.player.airborne == 1 {
            self.pay_for_jump();
        }

        let forward = self.player.pose().forward();
        let wish = forward * buttons.axis(Button::Forward, Button::Back)
            + forward.perp() * buttons.axis(Button::Right, Button::Left);
        let heading = wish.try_normalize();
        let mut speed = match (is_crouching, buttons.holds(Button::Run)) {
            (true, _) => movement.crouch_speed,
            (false, true) => movement.run_speed,
            (false, false) => movement.walk_speed,
        };
        if self.is_wading(self.player.position, self.player.feet(movement)) {
            speed *= movement.wade_factor;
        }
        if let Some(heading) = heading {
            self.walk(heading * (speed * self.vitals.speed_factor() / f64::from(TICKS_PER_SECOND)));
        }
        if !was_on_ground && !has_landed && self.player.is_on_ground() {
            self.events.push(Event::Landed);
        }
        self.keep_eye_clear();
        heading.unwrap_or_default()
    }

    fn player_clearance(&self) -> Clearance {
        self.surroundings().clearance_of(self.player.walker(&self.rules.movement))
    }

    /// Crouches, or stands up as far as there is room. Returns whether the player has to creep.
    fn crouch(&mut self, is_held: bool, here: Clearance) -> bool {
        let (player, movement) = (&mut *self.player, &self.rules.movement);
        let risen = Player { crouched: player.crouched.saturating_sub(1), ..*player };
        if !is_held && risen.fits(here, movement) {
            *player = risen;
            return false;
        }
        if is_held || !player.fits(here, movement) {
            player.crouched = movement.crouch_time.min(player.crouched + 1);
        }
        true
    }

    /// Moves the feet up or down for a tick. Returns whether they have landed.
    fn jump_or_fall(&mut self, is_held: bool, here: Clearance) -> bool {
        let (player, movement) = (&mut *self.player, &self.rules.movement);
        if player.airborne == 0 && !player.footing.is_on_ground() {
            player.footing.fall();
            return player.is_on_ground();
        } else if player.airborne == 0 && !is_held {
            return false;
        }
        player.airborne = (player.airborne + 1) % movement.jump_time;
        self.events.extend((player.airborne == 1).then_some(Event::Jumped));
        let (feet, highest) = (player.feet(movement), here.ceiling - player.walker(movement).crown);
        if player.airborne == 0 && !player.footing.is_on_ground() {
            // The fall goes on at the speed at which the arc ends.
            player.footing.fall_speed = 4.0 * movement.jump_height / f64::from(movement.jump_time);
        } else if feet < player.footing.ground || feet > highest + TOLERANCE {
            (player.footing.height, player.airborne) = (feet.min(highest).max(here.floor), 0);
        }
        player.is_on_ground()
    }

    /// Moves the player up or down with a lift under them.
    pub(in crate::game) fn carry_player(&mut self, ground: f64) {
        let (player, movement) = (&mut *self.player, &self.rules.movement);
        if player.airborne > 0 && player.feet(movement) >= ground {
            player.footing.ground = ground;
            return;
        }
        let was_on_ground = player.is_on_ground();
        player.end_jump(movement);
        player.footing.ride(ground);
        self.events.extend((!was_on_ground && player.is_on_ground()).then_some(Event::Landed));
        self.keep_eye_clear();
    }

    /// Keeps an eye that lags behind a step from being left in that step, or in a ceiling. It
    /// hurries once any of the body is over such a place, so that it seldom has to leap.
    fn keep_eye_clear(&mut self) {
        const HURRY: f64 = 0.04;
        let lag = self.player.footing.lag;
        if lag == 0.0 {
            return;
        }
        let eye = self.player.footing.height + self.player.eye_height(&self.rules.movement);
        let within = |lag: f64, Clearance { floor, ceiling }| {
            lag.clamp((eye - ceiling + BROW).min(0.0), (eye - floor - BROW).max(0.0))
        };
        let hurried = within(lag, self.player_clearance()).clamp(lag - HURRY, lag + HURRY);
        let own = self.surroundings().clearance(self.player.pose().cell());
        self.player.footing.lag = within(hurried, own);
    }

    /// Moves the player across the map, as far as walls and monsters allow.
    pub(in crate::game) fn shift_player(&mut self, step: DVec2) {
        let (from, movement) = (self.player.position, &self.rules.movement);
        let intrusion = |position: DVec2| {
            let beside = self.room_state.living().filter(|it| self.is_level_with_player(it.1));
            let pushes = beside.map(|(_, enemy)| {
                let radii = movement.radius + enemy.build(&self.rules.monsters[&enemy.kind]).radius;
                collision::separation(position - enemy.position, radii)
            });
            pushes.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
        };
        let walker = self.player.walker(movement);
        let (to, ground) =
            self.surroundings().walk(walker, step + intrusion(from + step), &|_| false);
        // Refuse a step that goes deeper into a monster, so that the player cannot squeeze past
        // one.
        if intrusion(to).length() > intrusion(from).length() + 1e-9 {
            return;
        }
        self.player.position = to;
        if self.player.airborne > 0 && walker.feet >= ground {
            self.player.footing.ground = ground;
        } else {
            self.player.end_jump(movement);
            self.player.footing.walk_onto(ground);
        }
    }

    fn walk(&mut self, step: DVec2) {
        let (from, movement) = (self.player.position, &self.rules.movement);
        self.shift_player(step);
        let (to, ground) = (self.player.position, self.player.footing.ground);
        if self.player.is_on_ground() {
            let before = self.player.strides;
            self.player.strides += from.distance(to) / movement.stride;
            if self.player.strides.floor() > before.floor() {
                self.events.push(if self.is_wading(to, ground) {
                    Event::Waded
                } else {
                    Event::Stepped
                });
            }
        }
    }
}
