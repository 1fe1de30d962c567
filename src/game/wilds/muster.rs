//! Giving the party bodies in the player's room.

use crate::game::{Enemy, Game, Side, TickContext};

impl Game {
    /// Makes the friends in this room those that the profile has now.
    pub(in crate::game) fn muster(&mut self) {
        let Some(members) = self.holdings().map(|it| it.members()) else { return };
        for room in &mut self.state.rooms {
            room.enemies.retain(|enemy| enemy.side == Side::Hostile);
        }
        let mut unheard = Vec::new();
        let mut context = TickContext::of(self, &mut unheard);
        let (position, facing) = (context.player.position, context.player.pose().forward());
        for member in members {
            let mut friend =
                Enemy::new(context.rules, &member.form, member.level, position, facing);
            (friend.side, friend.fighter.stats) = (Side::Friendly, member.stats);
            friend.fighter.health = member.stats.hp;
            context.add_enemy(friend);
        }
    }
}
