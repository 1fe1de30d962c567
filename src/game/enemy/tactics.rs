//! Choosing an attack, signalling it, and letting it go.

use glam::DVec2;

use super::Activity;
use crate::game::footing::Footing;
use crate::game::gait::Gait;
use crate::game::{ActorId, Event, Side, TICKS_PER_SECOND, TickContext};
use crate::level::{Cell, STEP, Tile, cells_under};
use crate::rules::{Form, Height, Id, Skill, only_heal};

/// A monster begins a skill within this share of its reach, so that a small step does not escape
/// it.
const ATTACK_REACH_SHARE: f64 = 0.85;

fn is_earthbound(skill: &Skill) -> bool {
    skill.height == Height::Low || matches!(skill.delivery.form, Form::Charge { .. })
}

impl TickContext<'_> {
    pub(super) fn hunt(&mut self, index: usize) {
        let (monster, sees_quarry) = (self.monster(index), self.has_line_of_sight(index));
        // Taking turns keeps a crowd's attacks readable.
        let has_turn = || {
            let (enemies, most) = (&self.room_state.enemies, self.rules.battle.most_attackers);
            let attackers = self.attackers.iter().map(|&it| &enemies[it]).filter(|other| {
                other.activity.skill().is_some()
                    && other.side == Side::Hostile
                    && other.target == enemies[index].target
            });
            monster.phases.is_some() || attackers.take(most).count() < most
        };
        let is_ready = self.room_state.enemies[index].cooldown == 0 && has_turn();
        let choice = match &monster.phases {
            _ if !is_ready => None,
            _ if !sees_quarry => self.blind_action(index),
            Some(phases) => self.next_action(index, phases),
            None => {
                let distance = self.distance_to_quarry(index);
                let known = monster.skills.iter().filter(|row| distance >= row.least_range);
                let usable = known.filter(|row| self.is_of_use(index, &row.skill_id));
                let usable: Vec<_> = usable.map(|row| (&row.skill_id, row.weight)).collect();
                self.random.weighted(usable.into_iter()).cloned()
            }
        };
        match choice {
            Some(skill) => {
                // No vanguard can draw a guardian's marks, or the player could stand at ease.
                if monster.guardian().is_some() && self.rules.skills[&skill].eruption().is_some() {
                    self.room_state.enemies[index].target = ActorId::Player;
                }
                self.face_quarry(index);
                self.room_state.enemies[index].begin(Activity::WindingUp(skill));
                self.attackers.insert(index);
                self.events.push(Event::WoundUp(self.room_state.enemies[index].id));
            }
            None => self.chase(index, sees_quarry, is_ready),
        }
    }

    /// The distance that a monster's attacks have to cover. A wide one strikes from its edge.
    pub(in crate::game) fn distance_to_quarry(&self, index: usize) -> f64 {
        let enemy = &self.room_state.enemies[index];
        enemy.position.distance(self.quarry(index).position()) - enemy.bulk()
    }

    /// Whether a walker stands above its quarry, and can shoot at it from there.
    pub(super) fn has_high_ground(&mut self, index: usize) -> bool {
        let mut known = self.monster(index).skills.iter();
        self.rise_to_quarry(index) <= -2.0 * STEP
            && !self.monster(index).flies()
            && known.any(|row| {
                let form = &self.rules.skills[&row.skill_id].delivery.form;
                matches!(form, Form::Hitscan { .. } | Form::Projectile(_))
                    && self.distance_to_quarry(index) >= row.least_range
                    && self.is_of_use(index, &row.skill_id)
            })
    }

    pub(in crate::game) fn is_of_use(&mut self, index: usize, skill: &Id<Skill>) -> bool {
        let (skill, position) =
            (&self.rules.skills[skill], self.room_state.enemies[index].position);
        let (reach, rise) = (skill.delivery.reach, self.rise_to_quarry(index).abs());
        match skill.delivery.form {
            Form::Aura if only_heal(&skill.effects) => {
                let enemies = &self.room_state.enemies;
                let near = self.crowd.near(enemies, position, reach).into_iter();
                let mut allies =
                    near.map(|it| &enemies[it]).filter(|it| it.side == enemies[index].side);
                allies
                    .any(|ally| ally.fighter.is_hurt() && ally.position.distance(position) <= reach)
            }
            Form::Eruption(_) => self.distance_to_quarry(index) <= reach,
            Form::Aura => self.room_state.enemies[index].fighter.conditions.is_empty(),
            // A charge and a wave along the floor go nowhere but along it.
            Form::Charge { .. } | Form::Projectile(_) if rise > STEP && is_earthbound(skill) => {
                false
            }
            Form::Melee { .. } if !self.room.is_flat() && !self.would_land(index, skill) => false,
            _ => {
                let quarry = self.quarry(index);
                let above = self.body_of(&self.room_state.enemies[index]).gap_to(quarry.body);
                self.distance_to_quarry(index) + above <= reach * ATTACK_REACH_SHARE + quarry.radius
            }
        }
    }

    /// Whether a blow would get to the quarry, past the lip of any ledge.
    fn would_land(&self, index: usize, skill: &Skill) -> bool {
        let aim = self.aim_of(index, skill, self.way_to_quarry(index).normalize_or_zero());
        !self.within(vec![self.quarry(index).body], aim.origin, skill.delivery.reach).is_empty()
    }

    fn face_quarry(&mut self, index: usize) {
        let way = self.way_to_quarry(index);
        let enemy = &mut self.room_state.enemies[index];
        enemy.facing = way.normalize_or(enemy.facing);
    }

    pub(super) fn wind_up(&mut self, index: usize, id: &Id<Skill>) {
        let (skill, ticks) = (&self.rules.skills[id], self.room_state.enemies[index].ticks);
        // An instant attack stops tracking its quarry early, so that it can be dodged.
        if let Some(aim) = self.companions_aim(index, skill) {
            let enemy = &mut self.room_state.enemies[index];
            enemy.facing = aim.normalize_or(enemy.facing);
        } else if skill.projectile().is_some()
            || ticks + self.rules.battle.aim_lock_time < skill.windup
        {
            let meeting = self.meeting_point(index, skill, skill.windup.saturating_sub(ticks));
            let enemy = &mut self.room_state.enemies[index];
            enemy.facing = (meeting - enemy.position).normalize_or(enemy.facing);
        }
        if ticks < skill.windup {
            return;
        }
        let pause = self.begin_cooldown(self.room_state.enemies[index].id, skill);
        let enemy = &mut self.room_state.enemies[index];
        let (position, facing) = (enemy.position, enemy.facing);
        enemy.cooldown = pause.unwrap_or_else(|| {
            skill.cooldown + self.random.below(u64::from(skill.cooldown) / 2) as u32
        });
        enemy.begin(Activity::Striking);
        self.events.push(Event::Used { skill: id.clone(), at: position });
        match skill.delivery.form {
            Form::Charge { .. } => enemy.begin(Activity::Charging(id.clone())),
            Form::Blink => self.blink(index, id),
            Form::Eruption(eruption) => self.mark_ground(index, id, eruption),
            _ => self.deliver(&self.attack_by(Some(index), id), self.aim_of(index, skill, facing)),
        }
    }

    pub(super) fn charge(&mut self, index: usize, id: &Id<Skill>) {
        let skill = &self.rules.skills[id];
        let speed = if let Form::Charge { speed } = skill.delivery.form { speed } else { 0.0 };
        let (enemy, quarry) = (&self.room_state.enemies[index], self.quarry(index));
        let has_run_out =
            f64::from(enemy.ticks) * speed / f64::from(TICKS_PER_SECOND) >= skill.delivery.reach;
        let is_moving =
            self.move_enemy(index, (enemy.facing * speed).into(), quarry.ground) && speed > 0.0;
        let touching = self.enemy_walker(index).radius + quarry.radius + 0.1;
        let enemy = &self.room_state.enemies[index];
        let has_met = enemy.position.distance(quarry.position()) <= touching
            && self.is_level_with(enemy, quarry.body);
        if has_met && !(quarry.body.who == ActorId::Player && self.is_evaded(skill)) {
            let attack = self.attack_by(Some(index), id);
            self.strike(&attack, quarry.body.who, Some(self.room_state.enemies[index].position));
        }
        let enemy = &self.room_state.enemies[index];
        if (has_met || has_run_out || !is_moving) && enemy.fighter.health > 0 {
            let pause = self.begin_cooldown(enemy.id, skill);
            let enemy = &mut self.room_state.enemies[index];
            enemy.cooldown = pause.unwrap_or(skill.cooldown);
            enemy.begin(Activity::Striking);
        }
    }

    fn blink(&mut self, index: usize, skill: &Id<Skill>) {
        let (near, steps) = (self.quarry(index).cell(), self.rules.battle.blink_steps);
        let Some(to) = self.random_spot(self.gait(index), near, steps) else { return };
        let under = cells_under(to, self.enemy_walker(index).radius);
        let ground =
            under.map(|cell| self.surroundings().floor(cell, 1.0)).fold(f64::MIN, f64::max);
        let enemy = &mut self.room_state.enemies[index];
        let puff = |at: DVec2, feet: f64| Event::Impact {
            skill: skill.clone(),
            at: at.extend(feet + 0.4),
            radius: 0.8,
            ray: None,
        };
        self.events.extend([puff(enemy.position, enemy.footing.height), puff(to, ground)]);
        (enemy.position, enemy.earlier, enemy.footing) = (to, to, Footing::on(ground));
        self.face_quarry(index);
    }

    /// A random place on firm floor that is from `fewest` to `most` steps from a cell.
    pub(super) fn random_spot(
        &mut self,
        gait: Gait,
        from: Cell,
        [fewest, most]: [u16; 2],
    ) -> Option<DVec2> {
        let mut corners = self.flow_field(gait, from).cells_at(fewest.max(1)..=most);
        let is_firm = |cell: Cell| {
            self.room.tiles.get(cell) == Tile::Floor && self.room.platform_at(cell).is_none()
        };
        corners.retain(|&corner| gait.cells(corner).all(is_firm));
        self.random.take(&mut corners).map(|corner| gait.centre_of(corner))
    }
}
