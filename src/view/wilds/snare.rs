//! A creature in a snare. The cage closes, shakes at each struggle, and bursts or shrinks away.

use glam::{DVec3, Vec3};

use super::{aim, ease};
use crate::game::{Activity, Enemy, TICKS_PER_SECOND};
use crate::level::Pose;
use crate::scene::{Actor, Sprite};
use crate::view::scene_builder::{ANIMATION_FRAMES_PER_SECOND, SceneBuilder};

const CLOSING_SECONDS: f64 = 0.25;
const SHAKING_SECONDS: f64 = 0.4;
/// A bound creature's cage shrinks to a spark, which then flies to the player.
const SHRINKING_SECONDS: f64 = 0.5;
const FLYING_SECONDS: f64 = 0.4;
const BURSTING_SECONDS: f64 = 0.14;
/// A cage's size for that of its creature, and the creature's for that of the closed cage.
const CAGE_SHARE: f64 = 1.4;
const CAPTIVE_SHARE: f64 = 0.66;
const SPARK_SIZE: f64 = 0.14;
/// The cage stands this much nearer the eye than its creature, so that it is drawn over it.
const IN_FRONT: f64 = 0.04;

/// Where a cage and its creature are in this frame.
#[derive(Clone, Copy)]
pub(in crate::view) struct Cage {
    pub(in crate::view) centre: DVec3,
    size: f64,
    captive_size: f64,
    /// How hard the creature is struggling, from 0 to 1.
    pub(in crate::view) jolt: f64,
    /// How far it has turned to light, from 0 to 1.
    blaze: f64,
}

impl SceneBuilder<'_> {
    /// The seconds since a monster's activity began.
    pub(super) fn activity_seconds(&self, enemy: &Enemy) -> f64 {
        (f64::from(enemy.ticks) - 1.0 + self.progress).max(0.0) / f64::from(TICKS_PER_SECOND)
    }

    /// How many struggles a snared creature has begun, of how many, and how much is left of the
    /// latest, from 1 to 0.
    pub(super) fn struggles(&self, enemy: &Enemy) -> Option<(u32, u32, f64)> {
        let constants = &self.game.rules.wilds.as_ref()?.collection;
        let count = u32::from(constants.struggles.get());
        let done = (enemy.ticks / constants.struggle_time).min(count);
        let began = f64::from(done * constants.struggle_time) / f64::from(TICKS_PER_SECOND);
        let left = 1.0 - (self.activity_seconds(enemy) - began) / SHAKING_SECONDS;
        Some((done, count, if done == 0 { 0.0 } else { left.clamp(0.0, 1.0) }))
    }

    /// The cage as it hangs once it has closed, and the creature's own size.
    fn closed_cage(&self, enemy: &Enemy) -> (Cage, f64) {
        let monster = &self.game.rules.monsters[&enemy.kind];
        let own = f64::from(enemy.build(monster).size);
        let size = (own * CAGE_SHARE).min(own.max(1.0));
        let height = enemy.footing.shown(self.progress) + monster.hover.max(0.05) + size / 2.0;
        let centre = enemy.earlier.lerp(enemy.position, self.progress).extend(height);
        (Cage { centre, size, captive_size: size * CAPTIVE_SHARE, jolt: 0.0, blaze: 0.0 }, own)
    }

    /// Returns `None` unless the creature is snared, or has just been bound.
    pub(in crate::view) fn cage(&self, enemy: &Enemy) -> Option<Cage> {
        if !matches!(enemy.activity, Activity::Snared | Activity::Bound) {
            return None;
        }
        let ((cage, own), seconds) = (self.closed_cage(enemy), self.activity_seconds(enemy));
        if enemy.activity == Activity::Bound {
            let shrunk = ease(seconds / SHRINKING_SECONDS);
            let flown =
                Some((seconds - SHRINKING_SECONDS) / FLYING_SECONDS).filter(|&it| it < 1.0)?;
            let hand = aim::eye(self.game) - DVec3::Z * 0.3;
            return Some(Cage {
                centre: cage.centre.lerp(hand, 0.85 * flown.max(0.0).powi(2)),
                size: cage.size + (SPARK_SIZE - cage.size) * shrunk,
                captive_size: cage.captive_size * (1.0 - shrunk),
                blaze: ease(4.0 * seconds),
                ..cage
            });
        }
        let open = 1.0 - ease(seconds / CLOSING_SECONDS);
        let (done, count, jolt) = self.struggles(enemy)?;
        // Each struggle is wilder than the one before.
        let reach = cage.size * jolt * (0.08 + 0.12 * f64::from(done) / f64::from(count));
        let right = self.game.state.player.pose().forward().perp();
        let swing = libm::sin((1.0 - jolt) * 16.0);
        let shake = (right * swing).extend(0.4 * swing.abs()) * reach;
        Some(Cage {
            centre: cage.centre + shake - DVec3::Z * open * (cage.size - own) / 2.0,
            size: cage.size * (1.0 + 0.8 * open + 0.12 * jolt),
            captive_size: cage.captive_size + (own - cage.captive_size) * open,
            jolt,
            blaze: 0.0,
        })
    }

    /// The creature within a cage, unless nothing is left of it.
    pub(in crate::view) fn captive(&self, enemy: &Enemy) -> Option<Actor> {
        let (cage, monster) = (self.cage(enemy)?, &self.game.rules.monsters[&enemy.kind]);
        let actor = self.spot(&monster.picture, cage.centre, cage.captive_size)?;
        let light = Vec3::new(1.0, 1.25, 1.3).lerp(Vec3::splat(2.0), cage.blaze as f32);
        let to_player = self.game.state.player.position - enemy.position;
        Some(Actor {
            sprite: Sprite { yaw: Pose::yaw_of(to_player) as f32, ..actor.sprite },
            frame: if cage.jolt > 0.3 { monster.frames.strike } else { monster.frames.pain },
            tint: (Vec3::from(monster.tint.map(f32::from)) * light).to_array().map(|it| it as u8),
        })
    }

    pub(super) fn bars(&self, enemy: &Enemy) -> Option<Actor> {
        self.bars_of(self.cage(enemy)?)
    }

    /// The cage of a creature that broke out so many seconds ago, as it gives way.
    pub(super) fn bursting_bars(&self, enemy: &Enemy, seconds: f64) -> Option<Actor> {
        let done = Some(seconds / BURSTING_SECONDS).filter(|&it| it < 1.0)?;
        let (cage, _) = self.closed_cage(enemy);
        self.bars_of(Cage { size: cage.size * (1.1 + 0.6 * done), jolt: 1.0, ..cage })
    }

    fn bars_of(&self, cage: Cage) -> Option<Actor> {
        let picture = &self.game.rules.wilds.as_ref()?.field.cage_picture;
        let actor = self.spot(picture, self.nearer(cage.centre, IN_FRONT), cage.size)?;
        let strained = Vec3::splat(128.0).lerp(Vec3::new(255.0, 110.0, 70.0), cage.jolt as f32);
        Some(Actor {
            frame: (self.seconds() * ANIMATION_FRAMES_PER_SECOND) as u32,
            tint: strained
                .lerp(Vec3::splat(255.0), cage.blaze as f32)
                .to_array()
                .map(|it| it as u8),
            ..actor
        })
    }

    /// A point that is moved level towards the player.
    pub(super) fn nearer(&self, point: DVec3, by: f64) -> DVec3 {
        point
            + ((self.game.state.player.position - point.truncate()).normalize_or_zero() * by)
                .extend(0.0)
    }

    /// An actor round a point, unless it is too small to see. A flat room has none above one tile.
    pub(in crate::view) fn spot(&self, picture: &str, centre: DVec3, size: f64) -> Option<Actor> {
        let size = if self.game.surroundings().room.is_flat() { size.min(1.0) } else { size };
        self.floating(picture, centre, Some(size as f32).filter(|&it| it > 0.01)?)
    }
}
