//! How an attack finds its targets: in an arc, along rays, by shots that fly, or all around.

use glam::{DVec2, DVec3};

use super::combat::{Attack, Combatant};
use super::{Event, TickContext, sight};
use crate::rules::{Form, Height, Skill};

/// The share of a monster's sprite width that can be hit, if that is wider than its body.
const SPRITE_WIDTH_SHARE: f64 = 0.8;
/// How far in front of a wall an impact is placed, in tiles, so that the wall does not hide it.
const IMPACT_WALL_OFFSET: f64 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) origin: DVec3,
    /// The horizontal direction, as a unit vector.
    pub(super) direction: DVec2,
    /// How many tiles the aim rises for each tile that it travels.
    pub(super) slope: f64,
}

impl Aim {
    /// A horizontal aim, at a height that shows whether to jump over the skill or duck under it.
    pub(super) fn level(skill: &Skill, from: DVec2, direction: DVec2) -> Self {
        let height = match skill.height {
            Height::Low => 0.1,
            Height::Middle => 0.36,
            Height::High => 0.55,
        };
        Self { origin: from.extend(height), direction, slope: 0.0 }
    }

    pub(super) fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction.extend(self.slope) * distance
    }
}

#[derive(Clone, Copy)]
struct Body {
    who: Combatant,
    position: DVec2,
    radius: f64,
    height: f64,
}

impl TickContext<'_> {
    /// Sends an attack on its way. Charges and blinks move their user, so `enemy` handles those.
    pub(super) fn deliver(&mut self, attack: &Attack, aim: Aim) {
        let delivery = &self.rules.skills[&attack.skill].delivery;
        let origin = aim.origin.truncate();
        match delivery.form {
            Form::Melee { spread } => {
                let mut struck = self.within(self.opponents(attack), origin, delivery.reach);
                struck
                    .retain(|body| sight::is_in_arc(aim.direction, body.position - origin, spread));
                self.strike_all(attack, &struck, origin);
            }
            Form::Hitscan { count, spread } => {
                for _ in 0..count {
                    let direction =
                        sight::rotated(aim.direction, self.random.signed() * spread / 2.0);
                    let aim = Aim { direction, ..aim };
                    if let Some((distance, target)) = self.trace(attack, aim, delivery.reach, 0.0) {
                        self.resolve_impact(attack, aim.at(distance), target, 0.0, origin);
                    }
                }
            }
            Form::Projectile(ref projectile) => self.launch(attack, projectile, aim),
            Form::Aura => {
                let allies = self.within(self.side(attack.is_players()), origin, delivery.reach);
                self.strike_all(attack, &allies, origin);
            }
            Form::Charge { .. } | Form::Blink => {}
        }
    }

    fn body(&self, who: Combatant) -> Body {
        let Combatant::Enemy(index) = who else {
            let radius = self.rules.movement.radius;
            return Body { who, position: self.player.position, radius, height: 1.0 };
        };
        let enemy = &self.room_state.enemies[index];
        let monster = &self.rules.monsters[&enemy.kind];
        let radius = monster.radius.max(SPRITE_WIDTH_SHARE * f64::from(monster.size) / 2.0);
        let height = (f64::from(monster.size) + monster.hover).min(1.0);
        Body { who, position: enemy.position, radius, height }
    }

    fn side(&self, is_players: bool) -> Vec<Body> {
        match is_players {
            true => vec![self.body(Combatant::Player)],
            false => self
                .room_state
                .living()
                .map(|(index, _)| self.body(Combatant::Enemy(index)))
                .collect(),
        }
    }

    fn opponents(&self, attack: &Attack) -> Vec<Body> {
        if !attack.is_players() && self.is_evaded(&self.rules.skills[&attack.skill]) {
            return Vec::new();
        }
        self.side(!attack.is_players())
    }

    fn within(&self, mut bodies: Vec<Body>, centre: DVec2, reach: f64) -> Vec<Body> {
        bodies.retain(|body| {
            centre.distance(body.position) <= reach + body.radius
                && sight::is_clear(self.surroundings(), centre, body.position)
        });
        bodies
    }

    fn strike_all(&mut self, attack: &Attack, bodies: &[Body], from: DVec2) {
        for body in bodies {
            if body.who != Combatant::Player {
                let facing_side = (from - body.position).clamp_length_max(body.radius);
                let at = (body.position + facing_side).extend(body.height / 2.0);
                self.events.push(Event::Impact { skill: attack.skill.clone(), at, radius: 0.0 });
            }
            self.strike(attack, body.who, Some(from));
        }
    }

    /// How far a ray of some width gets before it meets anything, and whom it meets.
    pub(super) fn trace(
        &self,
        attack: &Attack,
        aim: Aim,
        reach: f64,
        width: f64,
    ) -> Option<(f64, Option<Combatant>)> {
        let (origin, margin) = (aim.origin.truncate(), self.rules.battle.aim_margin);
        let wall = sight::first_hit(self.surroundings(), origin, aim.direction, reach)
            .map(|(_, distance)| (distance - IMPACT_WALL_OFFSET).max(0.0));
        let plane = if aim.slope < 0.0 { -margin } else { 1.0 + margin };
        let plane = Some((plane - aim.origin.z) / aim.slope)
            .filter(|distance| (0.0..=reach).contains(distance));
        let meets = |body: Body| {
            let (offset, radius) = (body.position - origin, body.radius + width / 2.0);
            let (along, aside) = (offset.dot(aim.direction), offset.perp_dot(aim.direction));
            let distance = (along - (radius * radius - aside * aside).sqrt()).max(0.0);
            let is_level = (-margin..=body.height + margin).contains(&aim.at(distance).z);
            (aside.abs() < radius && along > 0.0 && distance <= reach && is_level)
                .then_some((distance, Some(body.who)))
        };
        let bodies = self.opponents(attack).into_iter().filter_map(meets);
        let surfaces = wall.into_iter().chain(plane).map(|distance| (distance, None));
        bodies.chain(surfaces).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Ends a ray or a shot on a target or a surface, and strikes whoever is within `splash`.
    pub(super) fn resolve_impact(
        &mut self,
        attack: &Attack,
        at: DVec3,
        target: Option<Combatant>,
        splash: f64,
        from: DVec2,
    ) {
        if target != Some(Combatant::Player) {
            // A shot that only the aim's margin made a hit still shows on the body.
            let body = target.map(|who| self.body(who));
            let at =
                body.map_or(at, |body| at.with_z(at.z.clamp(0.3 * body.height, 0.7 * body.height)));
            self.events.push(Event::Impact { skill: attack.skill.clone(), at, radius: splash });
        }
        let mut struck = Vec::from_iter(target);
        if splash > 0.0 {
            let near = self.within(self.opponents(attack), at.truncate(), splash);
            struck.extend(near.iter().map(|body| body.who).filter(|&who| Some(who) != target));
        }
        struck.into_iter().for_each(|who| self.strike(attack, who, Some(from)));
    }
}
