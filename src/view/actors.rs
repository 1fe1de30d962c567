//! Monsters, items, traps, shots and bursts, as the renderer's actors.

use glam::{DVec3, Vec3};

use super::feedback::Burst;
use super::scene_builder::{ANIMATION_FRAMES_PER_SECOND, SceneBuilder, ambient, unit_colour};
use crate::game::{Activity, ConditionKind, Enemy, Shot, TICKS_PER_SECOND, Trap, TrapPhase};
use crate::level::Pose;
use crate::rules::{Height, ItemKind, StatusKind};
use crate::scene::{Actor, Label, Sprite};

/// How far a monster as tall as a wall walks in one frame. A smaller one takes shorter steps.
const TILES_PER_WALK_FRAME: f64 = 0.4;
const TICKS_PER_DEATH_FRAME: u32 = 9;
const HIT_FLASH_SECONDS: f64 = 0.1;
/// A hit reddens a monster. More light in every channel would bleach out its shape.
const HIT_FLASH: Vec3 = Vec3::new(1.7, 1.1, 0.95);
const FAINTED: Vec3 = Vec3::new(0.7, 0.75, 0.85);
/// In a dim room a living monster is up to this much brighter than its light, so that it is seen.
const MOST_FILL: f32 = 1.3;
pub(super) const BURST_SECONDS: f64 = 0.35;
/// The player's own shot is hidden for this many tiles, or it would fill the view.
const MUZZLE: f64 = 0.7;
/// A companion's shot is hidden within this many tiles of the player.
const PAST_THE_EAR: f64 = 1.1;

impl SceneBuilder<'_> {
    pub(super) fn actors(&self) -> Vec<Actor> {
        let room_state = self.game.room_state();
        let pickups = room_state.pickups.iter().filter_map(|pickup| {
            let item = &self.game.rules.items[&pickup.item];
            let hovers = !matches!(item.kind, ItemKind::Supply { .. });
            let time = self.seconds() + pickup.position.element_sum();
            let lift = if hovers { 0.06 + 0.025 * libm::sin(time * 2.5) } else { 0.0 };
            let base = pickup.position.extend(self.floor_at(pickup.position));
            let actor = self.actor(&item.picture, base, item.size, lift)?;
            Some(Actor { frame: (time * ANIMATION_FRAMES_PER_SECOND) as u32, ..actor })
        });
        let enemies = room_state.enemies.iter().filter_map(|enemy| self.enemy(enemy));
        let traps = room_state.traps.iter().filter_map(|trap| self.trap(trap));
        let shots = room_state.shots.iter().filter_map(|shot| self.shot(shot));
        let bursts =
            self.feedback.bursts.iter().filter_map(|(tick, burst)| self.burst(*tick, burst));
        let riders = self.static_scene.riders.iter().map(|sprite| Actor {
            sprite: Sprite { foot: self.floor_at(sprite.position.into()) as f32, ..*sprite },
            frame: match self.texture_set.frames(sprite.texture) {
                1 => 0,
                _ => (self.seconds() * ANIMATION_FRAMES_PER_SECOND) as u32,
            },
            tint: Actor::UNTINTED,
        });
        let labelled = |label: Label| {
            move |actor: Actor| Actor { sprite: Sprite { label, ..actor.sprite }, ..actor }
        };
        pickups
            .map(labelled(Label::Item))
            .chain(enemies.map(labelled(Label::Monster)))
            .chain(traps.map(labelled(Label::Item)))
            .chain(shots.chain(bursts).chain(riders).chain(self.signs()))
            .chain(self.wind_specks())
            .collect()
    }

    /// An actor that is `lift` above `base`, as far as it then stays within a tile's height.
    fn actor(&self, picture: &str, base: DVec3, size: f32, lift: f64) -> Option<Actor> {
        let foot = base.z as f32 + (lift as f32).clamp(0.0, (1.0 - size).max(0.0));
        let texture = self.texture_set.get(picture)?;
        let sprite = Sprite { size, foot, ..Sprite::at(base.truncate().as_vec2(), texture) };
        Some(Actor { sprite, frame: 0, tint: Actor::UNTINTED })
    }

    /// An actor round a point in the air. It is kept out of the floor and the ceiling.
    pub(super) fn floating(&self, picture: &str, centre: DVec3, size: f32) -> Option<Actor> {
        let (position, foot) = (centre.truncate(), centre.z - f64::from(size) / 2.0);
        if self.game.surroundings().room.is_flat() {
            return self.actor(picture, position.extend(0.0), size, foot);
        }
        let highest = self.static_scene.ceiling_at(position) - size;
        // A point that is above the ceiling has gone over a roof.
        let foot =
            if centre.z < f64::from(highest + size) { foot.min(highest.into()) } else { foot };
        self.actor(picture, position.extend(foot.max(self.floor_at(position))), size, 0.0)
    }

    fn enemy(&self, enemy: &Enemy) -> Option<Actor> {
        let monster = &self.game.rules.monsters[&enemy.kind];
        let presence = self.feedback.wilds.presence(enemy.id, self.progress);
        let (position, whole) =
            (enemy.earlier.lerp(enemy.position, self.progress), enemy.build(monster).size);
        let size = Some(whole * presence as f32).filter(|&size| size > 0.0)?;
        let base = position.extend(enemy.footing.shown(self.progress));
        let is_down = matches!(enemy.activity, Activity::Dead | Activity::Fainted);
        let dying = if is_down { enemy.ticks } else { 0 };
        let aloft = 1.0 - f64::from(dying) / f64::from(2 * TICKS_PER_DEATH_FRAME);
        let spare = f64::from(self.static_scene.ceiling_at(position) - size) - base.z;
        // A friend that ducks out of the way shrinks into the mark over its head.
        let lift = monster.hover * aloft + f64::from(whole - size);
        let actor = self.actor(&monster.picture, base, size, spare.min(lift))?;
        let frames = monster.frames;
        let frame = match enemy.activity {
            Activity::Idle => 0,
            Activity::Hunting | Activity::Charging(_) => {
                (enemy.walked / (TILES_PER_WALK_FRAME * f64::from(whole))) as u32
                    % frames.walk_count
            }
            Activity::WindingUp(_) => frames.wind_up,
            Activity::Striking => frames.strike,
            Activity::Flinching | Activity::Rousing | Activity::Dazed | Activity::Dying => {
                frames.pain
            }
            Activity::Snared | Activity::Bound => return self.captive(enemy),
            Activity::Fainted => frames.first_death,
            Activity::Dead => {
                frames.last_death.min(frames.first_death + enemy.ticks / TICKS_PER_DEATH_FRAME)
            }
        };
        let (frame, shade) = self.guardian_look(enemy).unwrap_or((frame, Vec3::ONE));
        let is_alive = enemy.activity != Activity::Dead;
        let ambient = ambient(self.game.surroundings().room).filter(|_| is_alive);
        let fill = ambient.map_or(1.0, |light| (1.0 / light.max_element()).clamp(1.0, MOST_FILL));
        // A signal is bright enough by itself, so the fill gives way to it.
        let signal = self.tint_factor(enemy);
        let factor = if signal == Vec3::ONE { Vec3::splat(fill) } else { signal };
        let tint = Vec3::from(monster.tint.map(f32::from)) * factor * shade;
        Some(Actor {
            sprite: Sprite { yaw: Pose::yaw_of(enemy.facing) as f32, ..actor.sprite },
            frame,
            tint: tint.to_array().map(|channel| channel as u8),
        })
    }

    /// The factor on a monster's colours that shows a hit, a coming attack, or a status.
    fn tint_factor(&self, enemy: &Enemy) -> Vec3 {
        let rules = &self.game.rules;
        let mut hits = self.feedback.hits.iter().filter(|(_, hit)| hit.enemy == enemy.id);
        let hit =
            hits.next_back().map(|&(tick, _)| tick).max(self.feedback.wilds.last_struck(enemy.id));
        if self.options.hud.has_flashes
            && hit.is_some_and(|tick| self.age(tick) < HIT_FLASH_SECONDS)
        {
            return HIT_FLASH;
        }
        if enemy.activity == Activity::Fainted {
            return FAINTED;
        }
        if let Activity::WindingUp(skill) = &enemy.activity {
            let skill = &rules.skills[skill];
            let colour = skill
                .element
                .as_ref()
                .map_or(Vec3::ONE, |id| unit_colour(rules.elements[id].colour));
            return 1.0 + colour * (enemy.ticks as f32 / skill.windup.max(1) as f32);
        }
        let shade = |kind: ConditionKind| match kind {
            ConditionKind::Status(StatusKind::Burn) => Vec3::new(1.5, 1.0, 0.7),
            ConditionKind::Status(StatusKind::Poison) => Vec3::new(0.85, 1.3, 0.7),
            ConditionKind::Status(StatusKind::Slow) => Vec3::new(0.75, 1.1, 1.5),
            ConditionKind::Status(StatusKind::Stun) => Vec3::new(1.4, 1.4, 0.8),
            ConditionKind::Buff { .. } => Vec3::ONE,
        };
        enemy.fighter.conditions.iter().map(|condition| shade(condition.kind)).product()
    }

    fn trap(&self, trap: &Trap) -> Option<Actor> {
        let item = &self.game.rules.items[&trap.item];
        let frame = match trap.phase {
            TrapPhase::Resting => 0,
            TrapPhase::Warning => 1,
            TrapPhase::Striking { .. } => {
                2 + (self.seconds() * ANIMATION_FRAMES_PER_SECOND) as u32 % 2
            }
        };
        let centre = trap.cell.as_dvec2() + 0.5;
        let base = centre.extend(self.floor_at(centre));
        Some(Actor { frame, ..self.actor(&item.picture, base, item.size, 0.0)? })
    }

    fn shot(&self, shot: &Shot) -> Option<Actor> {
        let skill = &self.game.rules.skills[&shot.attack.skill];
        let projectile =
            skill.projectile().filter(|_| !shot.attack.is_players() || shot.flown > MUZZLE)?;
        let mut centre = shot.earlier.lerp(shot.position, self.progress);
        // A companion shoots from behind the player, and past their ear.
        let is_by_ear = centre.truncate().distance(self.game.state.player.position) < PAST_THE_EAR;
        if is_by_ear && shot.attack.is_companions() {
            return None;
        }
        if skill.height == Height::Low {
            centre.z -= f64::from(projectile.size);
        } else if shot.attack.is_players() {
            // The shot rises from the weapon, which is held below the eye, to the line of sight.
            centre.z -= 0.16 / (1.0 + shot.flown / 3.0);
        }
        let frame = (shot.flown / projectile.speed * f64::from(TICKS_PER_SECOND) / 4.0) as u32;
        Some(Actor { frame, ..self.floating(&projectile.picture, centre, projectile.size)? })
    }

    fn burst(&self, tick: u64, burst: &Burst) -> Option<Actor> {
        let done = self.age(tick) / BURST_SECONDS;
        // A burst above a flat room's walls is not drawn, since there may be only sky to hit.
        if done >= 1.0 || (burst.at.z > 1.0 && self.game.surroundings().room.is_flat()) {
            return None;
        }
        let size = if burst.is_eruption {
            2.0 * burst.radius as f32
        } else {
            (0.24 + burst.radius as f32 / 2.0).min(1.0)
        };
        let actor =
            self.spot(&self.game.rules.elements[&burst.element].burst, burst.at, size.into())?;
        Some(Actor {
            frame: (done * f64::from(self.texture_set.frames(actor.sprite.texture))) as u32,
            ..actor
        })
    }
}
