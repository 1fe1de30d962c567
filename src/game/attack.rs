//! How an attack finds its targets: in an arc, along rays, by shots that fly, or all around.

use glam::{DVec2, DVec3};

use super::actor::Body;
use super::combat::Attack;
use super::{ActorId, Event, Side, TickContext, sight};
use crate::level::TOLERANCE;
use crate::rules::Form;

/// How far in front of a wall an impact is placed, in tiles, so that the wall does not hide it.
pub(crate) const IMPACT_WALL_OFFSET: f64 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) origin: DVec3,
    /// The horizontal direction, as a unit vector.
    pub(super) direction: DVec2,
    /// How many tiles the aim rises for each tile that it travels.
    pub(super) slope: f64,
}

impl Aim {
    pub(super) fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction.extend(self.slope) * distance
    }
}

impl TickContext<'_> {
    /// Sends an attack on its way. Charges and blinks move their user, and an eruption needs a
    /// quarry, so `enemy` handles those.
    pub(super) fn deliver(&mut self, attack: &Attack, aim: Aim) {
        let delivery = &self.rules.skills[&attack.skill].delivery;
        let origin = aim.origin.truncate();
        match delivery.form {
            Form::Melee { spread } => {
                let mut struck = self.within(self.opponents(attack), aim.origin, delivery.reach);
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
                        self.resolve_impact(attack, (aim, distance), target, 0.0, origin);
                    }
                }
            }
            Form::Projectile(ref projectile) => self.launch(attack, projectile, aim),
            Form::Aura => {
                let allies = self.within(self.bodies_on(attack.side), aim.origin, delivery.reach);
                self.strike_all(attack, &allies, origin);
            }
            Form::Charge { .. } | Form::Blink | Form::Eruption(_) => {}
        }
    }

    pub(super) fn opponents(&self, attack: &Attack) -> Vec<Body> {
        let mut bodies = self.bodies_on(attack.side.other());
        if attack.side == Side::Hostile && self.is_evaded(&self.rules.skills[&attack.skill]) {
            bodies.retain(|body| body.who != ActorId::Player);
        } else if attack.user.is_some_and(|user| self.party.has(user)) {
            let foe = |body: &Body| self.room_state.enemy(body.who);
            bodies.retain(|body| foe(body).is_some_and(|foe| self.is_fair_game(foe)));
        }
        bodies
    }

    /// Those of the bodies that are in reach of a point, and in its sight.
    pub(super) fn within(&self, mut bodies: Vec<Body>, centre: DVec3, reach: f64) -> Vec<Body> {
        let around = self.surroundings();
        bodies.retain(|&body| {
            let distance = centre.truncate().distance(body.position);
            // Released recordings rely on height not counting in a flat room.
            let above =
                if self.room.is_flat() { 0.0 } else { centre.z - body.nearest_height(centre.z) };
            distance <= reach + body.radius
                && DVec2::new((distance - body.radius).max(0.0), above).length()
                    <= reach + TOLERANCE
                && [0.2, 0.7].iter().any(|&part| sight::is_visible(around, centre, body.at(part)))
        });
        bodies
    }

    fn strike_all(&mut self, attack: &Attack, bodies: &[Body], from: DVec2) {
        for body in bodies {
            if body.who != ActorId::Player {
                let facing_side = (from - body.position).clamp_length_max(body.radius);
                let at = body.at(0.5) + facing_side.extend(0.0);
                let skill = attack.skill.clone();
                self.events.push(Event::Impact { skill, at, radius: 0.0, ray: None });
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
    ) -> Option<(f64, Option<ActorId>)> {
        let bodies = self.opponents(attack).into_iter();
        let met = bodies.filter_map(|it| Some((self.meets(aim, it, reach, width)?, Some(it.who))));
        let surface = self.first_surface(aim, reach).map(|distance| (distance, None));
        met.chain(surface).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The distance at which a ray of some width meets a body.
    fn meets(&self, aim: Aim, body: Body, reach: f64, width: f64) -> Option<f64> {
        let (offset, radius) = (body.position - aim.origin.truncate(), body.radius + width / 2.0);
        let (along, aside) = (offset.dot(aim.direction), offset.perp_dot(aim.direction));
        let half_chord = (radius * radius - aside * aside).sqrt();
        let mut distance = (along - half_chord).max(0.0);
        let margin = if body.who == ActorId::Player { 0.0 } else { self.rules.battle.aim_margin };
        let (low, high) = (body.foot - margin, body.foot + body.height + margin);
        let entry = aim.at(distance).z;
        if !(low..=high).contains(&entry) {
            // A steep ray can come in by the top or the bottom.
            let further = (entry.clamp(low, high) - entry) / aim.slope;
            if self.room.is_flat() || !(0.0..=along + half_chord - distance).contains(&further) {
                return None;
            }
            distance += further;
        }
        (aside.abs() < radius && along > 0.0 && distance <= reach).then_some(distance)
    }

    /// The distance at which a ray ends on the room itself.
    fn first_surface(&self, aim: Aim, reach: f64) -> Option<f64> {
        let (around, short) =
            (self.surroundings(), |distance: f64| (distance - IMPACT_WALL_OFFSET).max(0.0));
        if !self.room.is_flat() {
            let ray = aim.direction.extend(aim.slope);
            return sight::first_solid(around, aim.origin, ray, reach).map(short);
        }
        // A flat room's floor and ceiling yield by the aim's margin, and its sky is a ceiling too.
        let margin = self.rules.battle.aim_margin;
        let plane = if aim.slope < 0.0 { -margin } else { 1.0 + margin };
        let plane =
            Some((plane - aim.origin.z) / aim.slope).filter(|it| (0.0..=reach).contains(it));
        let wall = sight::first_hit(around, aim.origin.truncate(), aim.direction, reach);
        wall.map(|(_, distance)| short(distance)).into_iter().chain(plane).reduce(f64::min)
    }

    /// Ends a ray or a shot on a target or a surface, and strikes whoever is within `splash`.
    pub(super) fn resolve_impact(
        &mut self,
        attack: &Attack,
        (aim, distance): (Aim, f64),
        target: Option<ActorId>,
        splash: f64,
        from: DVec2,
    ) {
        let at = aim.at(distance);
        if target != Some(ActorId::Player) {
            // A shot that only the aim's margin made a hit still shows on the body.
            let body = target.and_then(|who| self.room_state.enemy(who)).map(|it| self.body_of(it));
            let at = body.map_or(at, |it| at.with_z(at.z.clamp(it.at(0.3).z, it.at(0.7).z)));
            let ray = target.is_none().then_some(aim.direction.extend(aim.slope));
            self.events.push(Event::Impact {
                skill: attack.skill.clone(),
                at,
                radius: splash,
                ray,
            });
        }
        let mut struck = Vec::from_iter(target);
        if splash > 0.0 {
            let near = self.within(self.opponents(attack), at, splash);
            struck.extend(near.iter().map(|body| body.who).filter(|&who| Some(who) != target));
        }
        struck.into_iter().for_each(|who| self.strike(attack, who, Some(from)));
    }
}
