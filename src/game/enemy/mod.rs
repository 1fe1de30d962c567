//! A monster in play: what it is doing, and being woken, hurt and killed.

mod aim;
mod boss;
mod crowd;
mod foresight;
mod guardian;
mod movement;
mod quarry;
mod route;
mod senses;
mod tactics;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::actor::Body;
use super::fighter::Fighter;
use super::footing::Footing;
use super::walking::Walker;
use super::wilds::Wildness;
use super::{ActorId, Event, Side, TickContext};
use crate::level::{Build, Room, STEP};
use crate::rules::{Id, Monster, Rules, Skill, WHOLE};
pub(super) use aim::Lookout;
pub(super) use crowd::Crowd;
use guardian::Duel;
pub(super) use quarry::Quarry;
pub(super) use route::Course;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Enemy {
    #[serde(default)]
    pub(crate) id: ActorId,
    /// Its stored name differs, since released saves have `side` for the way that it circles.
    #[serde(default, rename = "team")]
    pub(crate) side: Side,
    pub(crate) kind: Id<Monster>,
    /// Its measures, if they are not its kind's or if it is wider than a cell.
    #[serde(default)]
    pub(super) unusual_build: Option<Build>,
    pub(crate) position: DVec2,
    #[serde(default)]
    pub(crate) footing: Footing,
    /// The position a tick ago, for drawing between ticks.
    pub(crate) earlier: DVec2,
    /// The direction that it faces, as a unit vector.
    pub(crate) facing: DVec2,
    pub(crate) fighter: Fighter,
    pub(crate) activity: Activity,
    /// Ticks since the activity began.
    pub(crate) ticks: u32,
    /// The total distance walked, in tiles, which drives the walk animation.
    pub(crate) walked: f64,
    /// Whether the room's gates and exits stay shut while this enemy lives.
    pub(crate) is_guardian: bool,
    /// Whom it is after. For a friend, the player stands for nobody.
    #[serde(default)]
    pub(crate) target: ActorId,
    /// Ticks for which a foe keeps to that target, whoever else draws it.
    #[serde(default)]
    pub(super) grudge: u32,
    /// Ticks until it may attack again.
    pub(super) cooldown: u32,
    /// The side to which it circles or weaves: 1 or -1.
    #[serde(rename = "side")]
    veer: f64,
    /// A boss's current phase, counted from 0.
    pub(crate) phase: usize,
    /// The index of a boss's next action within its phase.
    action: usize,
    #[serde(default)]
    pub(crate) wildness: Wildness,
    /// Only a guardian of the Wilds has one, once it is awake.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    duel: Option<Duel>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Activity {
    Idle,
    Hunting,
    WindingUp(Id<Skill>),
    Charging(Id<Skill>),
    Striking,
    Flinching,
    /// A companion with no health left lies dazed until the next room.
    Fainted,
    Dead,
    /// It struggles in a snare, where nothing can hurt it.
    Snared,
    /// A snare has taken it out of the room.
    Bound,
    /// A guardian makes its entrance or begins a phase, and nothing can hurt it.
    Rousing,
    /// A guardian reels from the party's blows.
    Dazed,
    /// A guardian is beaten, and has yet to fall.
    Dying,
}

impl Activity {
    pub(crate) fn skill(&self) -> Option<&Id<Skill>> {
        match self {
            Self::WindingUp(skill) | Self::Charging(skill) => Some(skill),
            _ => None,
        }
    }
}

impl Enemy {
    pub(super) fn new(
        rules: &Rules,
        kind: &Id<Monster>,
        level: u32,
        position: DVec2,
        facing: DVec2,
    ) -> Self {
        let monster = &rules.monsters[kind];
        Self {
            id: ActorId::default(),
            side: Side::Hostile,
            kind: kind.clone(),
            unusual_build: None,
            position,
            footing: Footing::default(),
            earlier: position,
            facing,
            fighter: Fighter::new(rules.stats_at(monster, level)),
            activity: Activity::Idle,
            ticks: 0,
            walked: 0.0,
            is_guardian: monster.phases.is_some(),
            target: ActorId::Player,
            grudge: 0,
            cooldown: 0,
            veer: 1.0,
            phase: 0,
            action: 0,
            wildness: Wildness::new(level, position, facing),
            duel: None,
        }
    }

    /// The same monster as it was placed: whole, and unaware of the player.
    pub(super) fn at_home(&self, rules: &Rules, room: &Room) -> Self {
        let ([position, facing], monster) = (self.wildness.home, &rules.monsters[&self.kind]);
        let fresh = Self::new(rules, &self.kind, self.wildness.level, position, facing);
        let fresh = fresh.stand_in(room, monster, self.unusual_build);
        Self { id: self.id, is_guardian: self.is_guardian, wildness: self.wildness, ..fresh }
    }

    /// Stands it on the floor of its cell, as large as its kind or as `wanted`, if it has room.
    pub(super) fn stand_in(
        mut self,
        room: &Room,
        monster: &Monster,
        wanted: Option<Build>,
    ) -> Self {
        let usual = self.build(monster);
        let (build, ground) = room.fit(wanted.unwrap_or(usual), self.position.floor().as_ivec2());
        self.unusual_build = Some(build).filter(|&it| it != usual || it.bulk() > 0.0);
        self.footing = Footing::on(ground);
        self
    }

    pub(crate) fn build(&self, monster: &Monster) -> Build {
        self.unusual_build.unwrap_or(Build { size: monster.size, radius: monster.radius })
    }

    fn bulk(&self) -> f64 {
        self.unusual_build.map_or(0.0, Build::bulk)
    }

    pub(crate) fn is_living_foe(&self) -> bool {
        self.fighter.health > 0 && self.side == Side::Hostile
    }

    pub(crate) fn is_snared(&self) -> bool {
        self.activity == Activity::Snared
    }

    /// Whether nothing can hurt it for now.
    pub(crate) fn is_untouchable(&self) -> bool {
        matches!(self.activity, Activity::Snared | Activity::Rousing | Activity::Dying)
    }

    pub(crate) fn is_awake(&self) -> bool {
        self.activity != Activity::Idle
    }

    /// Keeps it from attacking.
    #[cfg(test)]
    pub(crate) fn hold_fire(&mut self) {
        self.cooldown = u32::MAX;
    }

    pub(super) fn begin(&mut self, activity: Activity) {
        (self.activity, self.ticks) = (activity, 0);
    }
}

impl<'a> TickContext<'a> {
    pub(super) fn monster(&self, index: usize) -> &'a Monster {
        let known = self.last_monster.get().filter(|&(last, _)| last == index);
        let look_up = || (index, &self.rules.monsters[&self.room_state.enemies[index].kind]);
        let found = known.unwrap_or_else(look_up);
        self.last_monster.set(Some(found));
        found.1
    }

    pub(super) fn enemy_walker(&self, index: usize) -> Walker {
        let enemy = &self.room_state.enemies[index];
        let build = enemy.build(self.monster(index));
        let (position, feet, headroom) = (enemy.position, enemy.footing.height, build.headroom());
        Walker { position, radius: build.radius, feet, step: STEP, headroom, crown: headroom }
    }

    /// Whether a monster is in the player's way, and not above or below them.
    pub(super) fn is_level_with_player(&self, enemy: &Enemy) -> bool {
        self.is_level_with(enemy, self.player_body())
    }

    fn is_level_with(&self, enemy: &Enemy, body: Body) -> bool {
        self.room.is_flat() || self.body_of(enemy).gap_to(body) == 0.0
    }

    pub(super) fn update_enemies(&mut self) {
        let enemies = self.room_state.enemies.iter().enumerate();
        self.attackers =
            enemies.filter(|it| it.1.activity.skill().is_some()).map(|it| it.0).collect();
        for index in 0..self.room_state.enemies.len() {
            self.fall(index);
            let enemy = &mut self.room_state.enemies[index];
            enemy.earlier = enemy.position;
            enemy.ticks = enemy.ticks.saturating_add(1);
            enemy.cooldown = enemy.cooldown.saturating_sub(1);
            enemy.duel.iter_mut().for_each(|duel| duel.track.follow(self.player.position));
            if enemy.fighter.is_stunned() {
                enemy.activity = Activity::Flinching;
                continue;
            }
            match enemy.activity.clone() {
                Activity::Idle | Activity::Hunting if enemy.side == Side::Friendly => {
                    self.act_as_friend(index)
                }
                Activity::Idle => self.look_for_player(index),
                Activity::Hunting => self.hunt(index),
                Activity::WindingUp(skill) => self.wind_up(index, &skill),
                Activity::Charging(skill) => self.charge(index, &skill),
                Activity::Striking if enemy.ticks >= self.rules.battle.strike_time => {
                    enemy.begin(Activity::Hunting)
                }
                Activity::Flinching if enemy.ticks >= self.rules.battle.flinch_time => {
                    enemy.begin(Activity::Hunting)
                }
                Activity::Snared => self.struggle(index),
                Activity::Rousing | Activity::Dazed | Activity::Dying => {
                    self.act_as_guardian(index)
                }
                Activity::Striking | Activity::Flinching => {}
                Activity::Fainted | Activity::Dead | Activity::Bound => {}
            }
            self.crowd.follow(index, self.room_state.enemies[index].position);
        }
    }

    pub(super) fn hurt_enemy(&mut self, index: usize, amount: u32) {
        if let Some(constants) = self.guardian_constants(index) {
            return self.hurt_guardian(index, amount, constants);
        }
        let monster = self.monster(index);
        let fighter = &mut self.room_state.enemies[index].fighter;
        fighter.health = fighter.health.saturating_sub(amount);
        let is_dead = fighter.health == 0;
        self.wake(index);
        let stagger = u64::from(amount) * u64::from(WHOLE) / u64::from(monster.poise.max(1));
        if is_dead && self.room_state.enemies[index].side == Side::Friendly {
            self.faint(index);
        } else if is_dead {
            self.kill(index);
        } else if let Some(phases) = &monster.phases {
            self.advance_phase(index, phases);
        } else if self.random.chance(stagger.min(WHOLE.into()) as u32) {
            self.room_state.enemies[index].begin(Activity::Flinching);
            self.events.push(Event::Flinched(self.room_state.enemies[index].id));
        }
    }

    fn kill(&mut self, index: usize) {
        let (monster, enemy) = (self.monster(index), &mut self.room_state.enemies[index]);
        enemy.begin(Activity::Dead);
        enemy.fighter.conditions.clear();
        let (id, position) = (enemy.id, enemy.position);
        self.inventory.add_score(monster.score);
        self.drop_loot(&self.rules.rewards[&monster.reward_group_id], position);
        self.events.push(Event::Killed(id));
        self.note_defeat(index);
    }
}
