//! Choosing an attack, signalling it, and letting it go.

use glam::DVec2;

use super::Activity;
use crate::game::attack::Aim;
use crate::game::combat::Combatant;
use crate::game::{Event, TICKS_PER_SECOND, TickContext};
use crate::level::{Cell, Tile};
use crate::rules::{Form, Id, Skill, only_heal};

/// A monster begins a skill within this share of its reach, so that a small step does not escape
/// it.
const ATTACK_REACH_SHARE: f64 = 0.85;

impl TickContext<'_> {
    pub(super) fn hunt(&mut self, index: usize) {
        let (monster, sees_player) = (self.monster(index), self.has_line_of_sight(index));
        // Taking turns keeps a crowd's attacks readable.
        let has_turn = || {
            let (enemies, most) = (&self.room_state.enemies, self.rules.battle.most_attackers);
            let attackers =
                self.attackers.iter().filter(|&&it| enemies[it].activity.skill().is_some());
            monster.phases.is_some() || attackers.take(most).count() < most
        };
        let is_ready = self.room_state.enemies[index].cooldown == 0 && has_turn();
        let choice = match &monster.phases {
            _ if !(is_ready && sees_player) => None,
            Some(phases) => self.next_action(index, phases),
            None => {
                let distance = self.distance_to_player(index);
                let known = monster.skills.iter().filter(|row| distance >= row.least_range);
                let usable = known.filter(|row| self.is_of_use(index, &row.skill_id));
                let usable: Vec<_> = usable.map(|row| (&row.skill_id, row.weight)).collect();
                self.random.weighted(usable.into_iter()).cloned()
            }
        };
        match choice {
            Some(skill) => {
                self.face_player(index);
                self.room_state.enemies[index].begin(Activity::WindingUp(skill));
                self.attackers.insert(index);
                self.events.push(Event::WoundUp(index));
            }
            None => self.chase(index, sees_player, is_ready),
        }
    }

    fn distance_to_player(&self, index: usize) -> f64 {
        self.room_state.enemies[index].position.distance(self.player.position)
    }

    pub(super) fn is_of_use(&mut self, index: usize, skill: &Id<Skill>) -> bool {
        let (skill, position) =
            (&self.rules.skills[skill], self.room_state.enemies[index].position);
        let reach = skill.delivery.reach;
        match skill.delivery.form {
            Form::Aura if only_heal(&skill.effects) => {
                let enemies = &self.room_state.enemies;
                let mut allies =
                    self.crowd.near(enemies, position, reach).into_iter().map(|it| &enemies[it]);
                allies
                    .any(|ally| ally.fighter.is_hurt() && ally.position.distance(position) <= reach)
            }
            Form::Aura => self.room_state.enemies[index].fighter.conditions.is_empty(),
            _ => {
                self.distance_to_player(index)
                    <= reach * ATTACK_REACH_SHARE + self.rules.movement.radius
            }
        }
    }

    fn face_player(&mut self, index: usize) {
        let enemy = &mut self.room_state.enemies[index];
        enemy.facing = (self.player.position - enemy.position).normalize_or(enemy.facing);
    }

    pub(super) fn wind_up(&mut self, index: usize, id: &Id<Skill>) {
        let (skill, ticks) = (&self.rules.skills[id], self.room_state.enemies[index].ticks);
        // An instant attack stops tracking the player early, so that it can be dodged.
        if skill.projectile().is_some() || ticks + self.rules.battle.aim_lock_time < skill.windup {
            self.face_player(index);
        }
        if ticks < skill.windup {
            return;
        }
        let enemy = &mut self.room_state.enemies[index];
        let (position, facing) = (enemy.position, enemy.facing);
        enemy.cooldown = skill.cooldown + self.random.below(u64::from(skill.cooldown) / 2) as u32;
        enemy.begin(Activity::Striking);
        self.events.push(Event::Used { skill: id.clone(), at: position });
        match skill.delivery.form {
            Form::Charge { .. } => enemy.begin(Activity::Charging(id.clone())),
            Form::Blink => self.blink(index, id),
            _ => {
                let attack = self.attack_by(Combatant::Enemy(index), id);
                self.deliver(&attack, Aim::level(skill, position, facing));
            }
        }
    }

    pub(super) fn charge(&mut self, index: usize, id: &Id<Skill>) {
        let skill = &self.rules.skills[id];
        let speed = if let Form::Charge { speed } = skill.delivery.form { speed } else { 0.0 };
        let enemy = &self.room_state.enemies[index];
        let has_run_out =
            f64::from(enemy.ticks) * speed / f64::from(TICKS_PER_SECOND) >= skill.delivery.reach;
        let is_moving = self.move_enemy(index, enemy.facing * speed) && speed > 0.0;
        let touching = self.monster(index).radius + self.rules.movement.radius + 0.1;
        let has_met = self.distance_to_player(index) <= touching;
        if has_met && !self.is_evaded(skill) {
            let attack = self.attack_by(Combatant::Enemy(index), id);
            self.strike(&attack, Combatant::Player, Some(self.room_state.enemies[index].position));
        }
        let enemy = &mut self.room_state.enemies[index];
        if (has_met || has_run_out || !is_moving) && enemy.fighter.health > 0 {
            enemy.cooldown = skill.cooldown;
            enemy.begin(Activity::Striking);
        }
    }

    fn blink(&mut self, index: usize, skill: &Id<Skill>) {
        let Some(to) = self.random_spot(self.rules.battle.blink_steps) else { return };
        let enemy = &mut self.room_state.enemies[index];
        let puff =
            |at: DVec2| Event::Impact { skill: skill.clone(), at: at.extend(0.4), radius: 0.8 };
        self.events.extend([puff(enemy.position), puff(to)]);
        (enemy.position, enemy.earlier) = (to, to);
        self.face_player(index);
    }

    /// The centre of a random floor cell that is from `fewest` to `most` steps from the player.
    pub(super) fn random_spot(&mut self, [fewest, most]: [u16; 2]) -> Option<DVec2> {
        let mut cells = self.flow_field().cells_at(fewest.max(1)..=most);
        cells.retain(|&cell: &Cell| self.room.tiles.get(cell) == Tile::Floor);
        self.random.take(&mut cells).map(|cell| cell.as_dvec2() + 0.5)
    }
}
