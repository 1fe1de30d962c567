//! What is different about a blow that a companion gives or takes.

use crate::game::combat::Attack;
use crate::game::{Activity, ActorId, Enemy, Event, PartyEvent, TickContext};
use crate::rules::wilds::{CodexState, Role};
use crate::rules::{WHOLE, scaled};

/// The factors on what a companion's skill does, in ten-thousandths.
#[derive(Clone, Copy)]
pub(in crate::game) struct Training {
    pub(in crate::game) damage: u32,
    pub(in crate::game) healing: u32,
}

impl TickContext<'_> {
    /// Returns `None` unless a member of the party made the attack.
    pub(in crate::game) fn training(&self, attack: &Attack) -> Option<Training> {
        let mate = self.mate(attack.user?)?;
        let factors = &self.party.members[mate.rank].skill_factors;
        let healing = factors.get(&attack.skill).copied().unwrap_or(WHOLE);
        let is_breaker = self.has_role(mate, Role::Breaker);
        let by_role = if is_breaker { mate.constants.breaker_factor } else { WHOLE };
        Some(Training { damage: scaled(healing, by_role), healing })
    }

    /// Whether the party leaves a creature alive for the player to bind.
    fn is_spared(&self, foe: &Enemy) -> bool {
        let Some(holdings) = self.holdings() else { return false };
        let form = holdings.wilds.form(&foe.kind);
        form.is_some_and(|form| holdings.codex_state(form) < CodexState::Recorded)
            && self.party.marked != Some(foe.id)
    }

    /// Whether the party may attack a creature. Its attacks pass through any other.
    pub(in crate::game) fn is_fair_game(&self, foe: &Enemy) -> bool {
        let is_weak = self.party_constants().is_some_and(|it| foe.fighter.is_below(it.spare_below));
        foe.is_living_foe()
            && !foe.is_untouchable()
            && (foe.is_awake() || self.party.marked == Some(foe.id))
            && !(is_weak && self.is_spared(foe))
    }

    /// As much of a companion's damage as leaves a spared creature its last point, once `other`
    /// damage has been done too.
    pub(in crate::game) fn tempered(&self, who: ActorId, amount: u32, other: u32) -> u32 {
        match self.room_state.enemy(who).filter(|foe| amount > 0 && self.is_spared(foe)) {
            Some(foe) => amount.min(foe.fighter.health.saturating_sub(other).saturating_sub(1)),
            None => amount,
        }
    }

    pub(in crate::game) fn faint(&mut self, index: usize) {
        let enemy = &mut self.room_state.enemies[index];
        enemy.begin(Activity::Fainted);
        enemy.fighter.conditions.clear();
        enemy.target = ActorId::Player;
        self.events.push(Event::Party(PartyEvent::Fainted(enemy.id)));
        let id = enemy.id;
        for member in self.party.members.iter_mut().filter(|member| member.id == id) {
            (member.place, member.spot) = (None, None);
        }
    }
}
