//! The weight of the weapon in hand: it kicks, trails a turn and dips on landing, all on springs.

use glam::{DVec2, DVec3};

use crate::game::{Event, Game, Player, TICKS_PER_SECOND};

const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// Each spring's stiffness, in radians a second.
const KICK_RATE: f64 = 24.0;
const SWAY_RATE: f64 = 13.0;
/// The share of critical damping. A spring swings back past rest once, by a sixth as far.
const DAMPING: f64 = 0.5;
/// The way that a kick goes for each unit of a weapon's recoil: right, down and nearer.
const KICK: DVec3 = DVec3::new(0.25, 1.0, 1.3);
/// The farthest that the weapon trails, and the degrees a second that take it most of the way.
const MAX_LAG: DVec2 = DVec2::new(0.08, 0.04);
const FAST_TURN: f64 = 240.0;
/// How far it dips for each tile a second of a fall, and at most.
const DIP: f64 = 0.018;
const MAX_DIP: f64 = 0.11;

/// Places are in sides of the weapon's picture: right, down and nearer.
#[derive(Clone, Copy, Debug, Default)]
struct Spring {
    place: DVec3,
    /// The place a tick ago.
    earlier: DVec3,
    velocity: DVec3,
}

impl Spring {
    /// Strikes it so that, from rest, it would swing out as far as `peak`.
    fn strike(&mut self, peak: DVec3, rate: f64) {
        let turned = libm::acos(DAMPING) / (1.0 - DAMPING * DAMPING).sqrt();
        self.velocity += peak * rate * libm::exp(DAMPING * turned);
    }

    /// Moves it towards `rest` for one tick. This is the exact solution, so no stiffness is unstable.
    fn tick(&mut self, rest: DVec3, rate: f64) {
        let (decay, swing) = (DAMPING * rate, (1.0 - DAMPING * DAMPING).sqrt() * rate);
        let ((sin, cos), left) =
            (libm::sincos(swing * TICK_SECONDS), libm::exp(-decay * TICK_SECONDS));
        let (offset, velocity) = (self.place - rest, self.velocity);
        self.earlier = self.place;
        self.place = rest + left * (offset * cos + (velocity + decay * offset) * sin / swing);
        self.velocity =
            left * (velocity * cos - (decay * velocity + rate * rate * offset) * sin / swing);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WeaponMotion {
    kick: Spring,
    sway: Spring,
    /// In tiles a second. It is kept because a fall's last tick is cut short by the floor.
    fall_speed: f64,
}

impl WeaponMotion {
    /// Follows one tick of the game. `before` is the player as they were before it.
    pub(super) fn tick(&mut self, game: &Game, before: &Player, events: &[Event]) {
        let (player, rules) = (&game.state.player, &game.rules);
        if events.contains(&Event::Fired) {
            let recoil = rules.weapons[&game.state.inventory.in_hand].recoil;
            self.kick.strike(KICK * f64::from(recoil), KICK_RATE);
        }
        if events.contains(&Event::Landed) {
            self.sway.strike(DVec3::Y * (DIP * self.fall_speed).clamp(0.0, MAX_DIP), SWAY_RATE);
        }
        self.fall_speed =
            (before.feet(&rules.movement) - player.feet(&rules.movement)) / TICK_SECONDS;

        let (from, to) = (before.pose(), player.pose());
        let turn = (to.yaw - from.yaw + 180.0).rem_euclid(360.0) - 180.0;
        let speed = DVec2::new(-turn, to.pitch - from.pitch) / TICK_SECONDS;
        self.sway.tick((MAX_LAG * (speed / FAST_TURN).map(libm::tanh)).extend(0.0), SWAY_RATE);
        self.kick.tick(DVec3::ZERO, KICK_RATE);
    }

    /// The weapon's place at `progress` of the way from the previous tick to the latest.
    pub(super) fn place(&self, progress: f64) -> DVec3 {
        [self.kick, self.sway].iter().map(|it| it.earlier.lerp(it.place, progress)).sum()
    }
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, Vec2};

    use crate::app::Playthrough;
    use crate::content::LoadedLevel;
    use crate::game::{Angle, Button, Command};
    use crate::view::ViewOptions;

    /// The side of the weapon's picture is 680 pixels at this size.
    const SIZE: UVec2 = UVec2::new(2000, 1000);

    /// Gives a command for some ticks and then waits. Returns how far the middle of the weapon's
    /// lower edge has moved at each tick, and how much the weapon has grown, in its own sides.
    fn follow(command: Command, ticks: usize) -> Vec<(Vec2, f32)> {
        let walls = ["NO", "SO", "WE", "EA"].map(|side| format!("{side} builtin:brick\n")).concat();
        let text = format!("{walls}F 9,9,9\nC 9,9,9\n111\n1N1\n111\n");
        let loaded = LoadedLevel::from_text("cell.cub", &text).unwrap();
        let options = ViewOptions { shows_hud: Some(true), ..ViewOptions::default() };
        let mut playthrough = Playthrough::new(loaded.clone(), loaded.level.start, options);
        let measure = |playthrough: &Playthrough| {
            let weapon = &playthrough.overlay(SIZE, 1.0)[0];
            let side = weapon.high.x - weapon.low.x;
            ((weapon.high - Vec2::X * side / 2.0) / 680.0, side / 680.0)
        };
        let (rest, _) = measure(&playthrough);
        let each = |tick| {
            playthrough.tick(if tick < ticks { command } else { Command::default() }).unwrap();
            let (foot, side) = measure(&playthrough);
            (foot - rest, side - 1.0)
        };
        let path = Vec::from_iter((0..ticks + 100).map(each));
        assert_eq!(path.last(), Some(&(Vec2::ZERO, 0.0)));
        path
    }

    fn pressing(button: Button) -> Command {
        let mut command = Command::default();
        command.buttons.press(button);
        command
    }

    #[test]
    fn a_shot_kicks_the_weapon_back_by_its_recoil_and_it_swings_past_rest_before_it_settles() {
        let growth = Vec::from_iter(follow(pressing(Button::Fire), 1).iter().map(|(_, it)| *it));
        let [least, most] = [f32::min, f32::max].map(|pick| growth.iter().copied().fold(0.0, pick));
        // The pistol's recoil is 0.05. At half of critical damping each swing is exp(-π/√3) of the last.
        assert!((most - 0.05 * 1.3).abs() < 0.002, "{most}");
        assert!((least / most + 0.163).abs() < 0.03, "{least}");
        assert!(growth.iter().position(|&it| it == most) < Some(5));
    }

    #[test]
    fn the_weapon_trails_a_turn_either_way_and_no_speed_takes_it_far() {
        let lag = |degrees| {
            follow(Command { turn: Angle::from_degrees(degrees), ..Command::default() }, 50)[49].0
        };
        let [left, slow, fast, wild] = [-1.0, 1.0, 4.0, 170.0].map(lag);
        // Its place is rounded to a pixel.
        let is_mirrored = left.abs_diff_eq(-slow, 1.1 / 680.0);
        assert!(left.x > 0.01 && is_mirrored && slow.y == 0.0, "{left}, {slow}");
        assert!(fast.x < 2.0 * slow.x && (wild.x + 0.08).abs() < 0.002, "{fast}, {wild}");
    }

    #[test]
    fn the_weapon_dips_on_landing_and_not_before() {
        let path = follow(pressing(Button::Jump), 10);
        let first = path.iter().position(|(foot, _)| foot.y != 0.0).unwrap();
        assert!(first > 15 && path[first + 4].0.y > 0.015, "{first}: {path:?}");
    }
}
