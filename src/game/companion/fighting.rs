//! Which foe a member takes on, and where it stands to do so.

use glam::DVec2;

use super::Mate;
use super::formation::{MARGIN, Spot};
use super::steering::Progress;
use crate::game::{Activity, ActorId, Enemy, TickContext, sight};
use crate::rules::{Form, WHOLE};

/// A member stands within this share of its shortest reach from a foe's body.
const STANCE_SHARE: f64 = 0.65;
/// The turns round a foe, in degrees from the player's side of it, at which a member would stand.
const FLANKS: [f64; 5] = [90.0, 125.0, -90.0, -125.0, 55.0];

impl TickContext<'_> {
    pub(super) fn has_target(&self, mate: Mate) -> bool {
        self.creature(mate).target != ActorId::Player
    }

    /// The creature that the player has marked, or else the most pressing one near them.
    pub(super) fn choose_target(&self, mate: Mate) -> Option<ActorId> {
        if self.party.recalled > 0 || self.party.marked.is_some() {
            return self.party.marked;
        }
        let is_seen = |index: usize, foe: &Enemy| {
            self.sees(self.lookout(index), self.player_as_quarry())
                || self.sees(self.lookout(mate.index), self.as_quarry(foe))
        };
        let foes = self.room_state.living().filter(|&(index, foe)| {
            foe.position.distance(self.player.position) <= mate.constants.fight_range
                && self.is_fair_game(foe)
                && is_seen(index, foe)
        });
        let scored = foes.map(|(_, foe)| (self.appeal(mate, foe), foe.id));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// How much a member wants to fight a foe, in the tiles that it would go out of its way for it.
    fn appeal(&self, mate: Mate, foe: &Enemy) -> f64 {
        let (creature, constants) = (self.creature(mate), mate.constants);
        let element = |it: &Enemy| Some(&self.rules.monsters[&it.kind].element);
        let affinity = self.rules.affinity(element(creature), element(foe));
        let reasons = [
            (foe.target == ActorId::Player || foe.target == creature.id, constants.threat_appeal),
            (self.party.last_hit == Some(foe.id), constants.last_hit_appeal),
            (affinity > WHOLE, constants.element_appeal),
            (affinity < WHOLE, -constants.element_appeal),
            (creature.target == foe.id, constants.loyalty),
        ];
        let appeal: f64 = reasons.iter().filter(|(holds, _)| *holds).map(|(_, it)| it).sum();
        appeal - foe.position.distance(creature.position)
    }

    /// How far from its target's centre a member stands to strike.
    fn stance_distance(&self, mate: Mate) -> f64 {
        let reaches = self.attacks(mate).map(|(_, skill)| skill.delivery.reach);
        let reach = reaches.reduce(f64::min).unwrap_or_default().min(mate.constants.slack * 2.0);
        let own = self.enemy_walker(mate.index).radius;
        self.quarry(mate.index).radius + (reach * STANCE_SHARE).max(own)
    }

    /// A spot on its target's flank, from which a member does not hide it from the player.
    pub(super) fn stance(&self, mate: Mate) -> Option<Spot> {
        let (quarry, creature) = (self.quarry(mate.index), self.creature(mate));
        let centre = Spot { position: quarry.position(), ground: quarry.ground };
        let front = (self.player.position - centre.position).normalize_or(DVec2::X);
        let side = front.perp_dot(creature.position - centre.position).signum();
        let is_free = |point: DVec2| {
            let others = self.mates().into_iter().filter(|other| other.rank != mate.rank);
            others.map(|other| self.creature(other).position).all(|position| {
                let distance = position.distance(point);
                distance > mate.constants.spacing / 2.0
                    || distance > creature.position.distance(point)
            })
        };
        let distance = self.stance_distance(mate);
        let points = FLANKS.map(|it| centre.position + sight::rotated(front, it * side) * distance);
        let free = points.into_iter().filter(|&point| is_free(point));
        let mut spots = free.filter_map(|point| self.spot_towards(mate.index, centre, point));
        spots.find(|spot| !self.is_in_way(mate, spot.position, MARGIN))
    }

    /// Takes a member nearer to its target. Returns false if it had better stay by the player: it
    /// shoots from there, it is needed there, or it has no way.
    pub(super) fn close_in(&mut self, mate: Mate) -> bool {
        let is_brawler = self.monster(mate.index).range == 0.0;
        if !(is_brawler || self.lacks_shot(mate)) || self.is_needed_by_player(mate) {
            return false;
        }
        let (quarry, position) = (self.quarry(mate.index), self.creature(mate).position);
        let (way, stance) = (quarry.position() - position, self.stance(mate));
        let is_in_reach = way.length() <= self.stance_distance(mate) + MARGIN
            && self.body_of(self.creature(mate)).gap_to(quarry.body) == 0.0;
        if is_in_reach && (stance.is_none() || !self.is_in_way(mate, position, 0.0)) {
            self.stand(mate.index, way);
            return true;
        }
        let spot = stance.unwrap_or(Spot { position: quarry.position(), ground: quarry.ground });
        let gait = self.gait(mate.index);
        let has_way = self.flow_field(gait, quarry.cell()).steps(gait.cell_of(position)).is_some();
        if !has_way {
            return false;
        }
        let is_stuck =
            self.run_to(mate, spot, DVec2::ZERO, mate.constants.fight_speed) == Progress::Stuck;
        if is_stuck {
            self.room_state.enemies[mate.index].turn(way.normalize_or_zero(), DVec2::X);
        }
        // Its path may have a shut door or a lift on it. That is worth a puff only if the player
        // is on the other side.
        let is_lost = is_stuck
            && !(self.is_level_with_spot(mate, self.players_spot())
                && self.sees(self.lookout(mate.index), self.player_as_quarry()));
        self.note_progress(mate, if is_lost { Progress::Stuck } else { Progress::Straight });
        true
    }

    /// Keeps an attack that has begun on a foe that moves. It is dropped if the foe is no longer
    /// fair game, so that a call or a snare takes effect at once.
    pub(super) fn press_attack(&mut self, mate: Mate) {
        let creature = self.creature(mate);
        let Some(skill) = creature.activity.skill().map(|id| &self.rules.skills[id]) else {
            return;
        };
        let target = self.room_state.enemy(creature.target);
        let is_wanted = self.party.recalled == 0 && target.is_some_and(|it| self.is_fair_game(it));
        let quarry = self.quarry(mate.index);
        let way = quarry.position() - creature.position;
        match skill.delivery.form {
            Form::Aura => {}
            _ if !is_wanted => self.room_state.enemies[mate.index].begin(Activity::Hunting),
            Form::Melee { .. } if way.length() > self.stance_distance(mate) + MARGIN => {
                let lunge = way.normalize() * mate.constants.fight_speed;
                self.trot(mate.index, lunge.into(), quarry.ground);
            }
            Form::Charge { .. } => {
                self.room_state.enemies[mate.index].facing = way.normalize_or(creature.facing);
            }
            _ => {}
        }
    }
}
