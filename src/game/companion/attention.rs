//! Whom the foes go for. A vanguard draws them and a blow may turn them, but only so many at once.

use super::Mate;
use crate::game::{ActorId, Enemy, TickContext};
use crate::rules::wilds::{PartyConst, Role};

impl TickContext<'_> {
    /// Lets each foe whose grudge is over choose between a vanguard and the player.
    pub(super) fn turn_foes(&mut self, constants: &PartyConst) {
        let mut vanguards = self.mates();
        vanguards.retain(|&mate| self.has_role(mate, Role::Vanguard) && self.party.recalled == 0);
        let awake = self.room_state.living().filter(|(_, foe)| foe.is_awake());
        for index in Vec::from_iter(awake.map(|(index, _)| index)) {
            let foe = &self.room_state.enemies[index];
            let is_diverted = foe.target != ActorId::Player;
            let target = self.room_state.enemy(foe.target);
            let is_over = is_diverted && target.is_none_or(|it| it.fighter.health == 0);
            let grudge = if is_over { 0 } else { foe.grudge.saturating_sub(1) };
            // An attack that has begun is not swung at someone who had no warning of it.
            let is_free = grudge == 0 && foe.activity.skill().is_none();
            let (target, grudge) = match is_free {
                false => (foe.target, grudge),
                // A guardian gives the player as long as it gave a companion.
                true if is_diverted && self.monster(index).phases.is_some() => {
                    (ActorId::Player, constants.grudge_time)
                }
                true => match self.vanguard_for(index, &vanguards, constants) {
                    Some(vanguard) => (vanguard, constants.grudge_time),
                    None => (ActorId::Player, 0),
                },
            };
            let foe = &mut self.room_state.enemies[index];
            (foe.target, foe.grudge) = (target, grudge);
        }
    }

    /// The nearest vanguard that draws a foe, unless the vanguards have their hands full.
    fn vanguard_for(
        &self,
        index: usize,
        vanguards: &[Mate],
        constants: &PartyConst,
    ) -> Option<ActorId> {
        let foe = &self.room_state.enemies[index];
        let distance = |it: &Enemy| it.position.distance(foe.position);
        let creatures = vanguards.iter().map(|&mate| self.creature(mate));
        let near = creatures.clone().filter(|it| {
            distance(it) <= constants.draw_range
                && self.sees(self.lookout(index), self.as_quarry(it))
        });
        let nearest = near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let is_drawn = |other: &Enemy| creatures.clone().any(|it| it.id == other.target);
        let drawn = self.room_state.living().filter(|it| it.0 != index && is_drawn(it.1));
        (drawn.count() < constants.most_diverted).then_some(nearest.id)
    }

    /// A foe that has been hurt may turn on whoever did it.
    pub(in crate::game) fn provoke(&mut self, who: ActorId, by: ActorId) {
        let Some((index, constants)) = self.room_state.index_of(who).zip(self.party_constants())
        else {
            return;
        };
        let foe = &self.room_state.enemies[index];
        if by == ActorId::Player {
            self.party.last_hit = Some(who);
        }
        if !foe.is_living_foe() || foe.target == by || foe.activity.skill().is_some() {
            return;
        }
        let diverted = self.room_state.living().filter(|it| it.1.target != ActorId::Player).count();
        let chance = match by {
            ActorId::Player => constants.player_grudge_chance,
            _ if foe.grudge == 0 && diverted < constants.most_diverted => constants.grudge_chance,
            _ => return,
        };
        if self.random.chance(chance) {
            let foe = &mut self.room_state.enemies[index];
            (foe.target, foe.grudge) = (by, constants.grudge_time);
        }
    }
}
