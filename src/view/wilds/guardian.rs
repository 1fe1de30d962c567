//! A guardian as it is seen: asleep in stone, rousing, reeling and dying, and what it does to the
//! room's light and to the camera.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3};

use super::ease;
use crate::game::{Activity, Enemy, TICKS_PER_SECOND};
use crate::rules::wilds::{GuardianConst, Twist};
use crate::scene::Actor;
use crate::ui::Sign;
use crate::view::actors::BURST_SECONDS;
use crate::view::scene_builder::SceneBuilder;

/// The factor on the colours of one that sleeps.
const STONE: Vec3 = Vec3::new(0.5, 0.55, 0.6);
/// The shares of an entrance by which it has stood up, and has begun to roar.
const RISEN: f64 = 0.3;
const ROARING: f64 = 0.55;
/// The share of its dying for which it stays on its feet.
const THRASHING: f64 = 0.75;
/// How far a tremor turns the view, in degrees.
const TREMOR: f64 = 0.45;
const DARKENING_SECONDS: f64 = 1.0;
const BURSTS: u32 = 4;
const WARD_SPARKS: u32 = 7;

impl SceneBuilder<'_> {
    fn guardian_constants(&self, enemy: &Enemy) -> Option<&GuardianConst> {
        let wilds = self.game.rules.wilds.as_ref()?;
        self.game.rules.monsters[&enemy.kind].guardian().map(|_| &wilds.guardian)
    }

    /// How far a guardian is through its rousing or its dying, from 0 to 1.
    fn act_share(&self, enemy: &Enemy) -> Option<f64> {
        let constants = self.guardian_constants(enemy)?;
        let ticks = match enemy.activity {
            Activity::Rousing => constants.rousing_time(enemy.phase),
            Activity::Dying => constants.death_time,
            _ => return None,
        };
        Some(self.activity_seconds(enemy) * f64::from(TICKS_PER_SECOND) / f64::from(ticks))
    }

    /// A guardian's frame and the factor on its colours, where they are not those of any monster.
    pub(in crate::view) fn guardian_look(&self, enemy: &Enemy) -> Option<(u32, Vec3)> {
        self.guardian_constants(enemy)?;
        let frames = self.game.rules.monsters[&enemy.kind].frames;
        let (done, reeling) = (self.act_share(enemy).unwrap_or(0.0), frames.first_death);
        let fallen = frames.last_death.min(reeling + 1);
        Some(match enemy.activity {
            Activity::Idle => (fallen, STONE),
            Activity::Rousing if enemy.phase == 0 && done < RISEN => {
                (fallen, STONE.lerp(Vec3::ONE, ease(done / RISEN) as f32))
            }
            Activity::Rousing if done < ROARING => {
                (if enemy.phase == 0 { 0 } else { frames.pain }, Vec3::ONE)
            }
            Activity::Rousing => (frames.wind_up, Vec3::splat(1.25)),
            Activity::Dazed => (reeling, Vec3::ONE),
            Activity::Dying if done < THRASHING => {
                let is_flinching = ((14.0 * done.sqrt()) as u32).is_multiple_of(2);
                (
                    if is_flinching { frames.pain } else { reeling },
                    Vec3::splat(1.0 + 0.6 * done as f32),
                )
            }
            Activity::Dying => (fallen, Vec3::ONE),
            Activity::Dead => (frames.last_death, Vec3::ONE),
            _ => return None,
        })
    }

    /// The degrees right and up by which a guardian's roar or its death shakes the view.
    pub(in crate::view) fn tremor(&self) -> DVec2 {
        let boss = self.game.boss().filter(|_| self.options.has_head_bob);
        let strength = boss.and_then(|boss| {
            let done = self.act_share(boss)?;
            let is_shaking = boss.activity == Activity::Dying || done >= ROARING;
            is_shaking.then(|| ease(4.0 * (1.0 - done)))
        });
        let wave = |speed: f64| libm::sin(self.seconds() * speed);
        DVec2::new(wave(47.0), wave(61.0)) * TREMOR * strength.unwrap_or(0.0)
    }

    /// How far a guardian has put the room's lights out, from 0 to 1.
    pub(in crate::view) fn darkness(&self) -> f32 {
        let is_dark = self.game.room_state().twist(&self.game.rules) == Twist::Dark;
        let Some(boss) = self.game.boss().filter(|_| is_dark) else { return 0.0 };
        let twists = self.game.rules.monsters[&boss.kind].guardian().map(|it| &it.twists);
        let before = twists.and_then(|twists| twists.get(boss.phase.checked_sub(1)?));
        match boss.activity {
            Activity::Rousing if before != Some(&Twist::Dark) => {
                ease(self.activity_seconds(boss) / DARKENING_SECONDS) as f32
            }
            Activity::Dying => 1.0 - self.act_share(boss).map_or(0.0, ease) as f32,
            _ => 1.0,
        }
    }

    /// The bursts of a guardian that roars or dies, and the sparks that its warders send it.
    pub(super) fn guardian_signs(&self) -> Vec<Actor> {
        let Some(boss) = self.game.boss().filter(|it| self.guardian_constants(it).is_some()) else {
            return Vec::new();
        };
        let (rules, figure) = (&self.game.rules, self.figure(boss));
        let element = &rules.elements[&rules.monsters[&boss.kind].element];
        let is_bursting = self
            .act_share(boss)
            .is_some_and(|done| boss.activity == Activity::Dying || done >= ROARING);
        let bursts = (0..BURSTS).filter(|_| is_bursting).filter_map(|index| {
            let time =
                self.seconds() / (1.5 * BURST_SECONDS) + f64::from(index) / f64::from(BURSTS);
            // The golden angle puts each burst far from the last few.
            let way =
                DVec2::from_angle(2.4 * (f64::from(BURSTS) * time.floor() + f64::from(index)));
            let centre = self.beside(figure, way * (0.14 + 0.06 * f64::from(index)));
            let actor = self.spot(&element.burst, centre, 0.4 * figure.size)?;
            let frames = f64::from(self.texture_set.frames(actor.sprite.texture));
            Some(Actor { frame: (time.fract() * frames) as u32, ..actor })
        });
        let sparks = self.game.room_state().warders(rules).flat_map(|warder| {
            (0..WARD_SPARKS).filter_map(move |index| {
                let done =
                    (0.5 * self.seconds() + f64::from(index) / f64::from(WARD_SPARKS)).fract();
                let arch = DVec3::Z * libm::sin(done * TAU / 2.0);
                let centre = self.figure(warder).middle.lerp(figure.middle, done) + arch;
                self.sign(Sign::Sparkle, centre, 0.34, element.colour)
            })
        });
        bursts.chain(sparks).collect()
    }
}
