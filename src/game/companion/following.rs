//! Keeping up with the player: on foot if it can, and by a puff if it must.

use glam::DVec2;

use super::Mate;
use super::formation::Spot;
use super::steering::{ARRIVED, Progress};
use crate::game::collision::Obstacle;
use crate::game::footing::Footing;
use crate::game::{Activity, Event, PartyEvent, TickContext};
use crate::level::STEP;

impl TickContext<'_> {
    /// Takes a member to its spot, or lets it rest there.
    pub(super) fn follow(&mut self, mate: Mate) {
        let (creature, constants) = (self.creature(mate), mate.constants);
        let Some(spot) = self.party.members[mate.rank].spot else { return self.rest(mate) };
        let distance = spot.position.distance(creature.position);
        let is_near = distance < constants.slack && self.is_level_with_spot(mate, spot);
        // Once it stands it lets the player shuffle about, and once it walks it goes all the way.
        let stays = match creature.activity {
            Activity::Idle if !self.must_give_way(mate) => is_near,
            _ => is_near && distance < ARRIVED && self.party.drift == DVec2::ZERO,
        };
        if stays {
            self.party.members[mate.rank].astray = 0;
            return self.rest(mate);
        }
        let progress = self.run_to(mate, spot, self.party.drift, constants.run_speed);
        self.note_progress(mate, if is_near { Progress::Straight } else { progress });
    }

    /// Fetches a member that has gone too long without a straight way.
    pub(super) fn note_progress(&mut self, mate: Mate, progress: Progress) {
        let astray = &mut self.party.members[mate.rank].astray;
        *astray = if progress == Progress::Straight { 0 } else { astray.saturating_add(1) };
        let (astray, constants) = (*astray, mate.constants);
        let is_unseen = || !self.sees(self.lookout(mate.index), self.player_as_quarry());
        if astray > constants.detour_time
            || (astray > constants.lost_time && (progress == Progress::Stuck || is_unseen()))
        {
            self.catch_up(mate);
        }
    }

    pub(super) fn is_level_with_spot(&self, mate: Mate, spot: Spot) -> bool {
        (self.creature(mate).footing.ground - spot.ground).abs() <= 2.0 * STEP
    }

    fn rest(&mut self, mate: Mate) {
        let (creature, in_lane) = (self.creature(mate), self.party.members[mate.rank].in_lane);
        // It is glad to be looked at, once it is sure that the look is meant for it.
        let is_glad = self.party.cheering > 0 || in_lane == mate.constants.patience / 4 + 1;
        let looking = if self.has_target(mate) {
            self.quarry(mate.index).position() - creature.position
        } else if is_glad || in_lane > 0 {
            self.player.position - creature.position
        } else if creature.ticks < mate.constants.glance_time / 2 {
            creature.facing
        } else {
            self.glance(mate.index, mate.constants)
        };
        self.stand(mate.index, looking);
        if is_glad {
            self.hop(mate.index, mate.constants);
        }
    }

    /// Fetches a member at once, whatever it is doing, if it is far off, is being shut in, or has
    /// missed the player's lift.
    pub(super) fn keep_up(&mut self, mate: Mate) {
        let (around, walker) = (self.surroundings(), self.enemy_walker(mate.index));
        let cell = walker.position.floor().as_ivec2();
        let is_shut_in = around.obstacle(cell) == Obstacle::Block
            || !around.clearance_of(walker).fits(walker.headroom);
        let spot = self.party.members[mate.rank].spot;
        let has_missed_lift = self.is_player_riding()
            && !self.monster(mate.index).flies()
            && spot.is_some_and(|spot| !self.is_level_with_spot(mate, spot));
        // Its target is within the leash, and it may have to go round that.
        let is_far = !self.has_target(mate)
            && walker.position.distance(self.player.position) > mate.constants.leash;
        if is_shut_in || has_missed_lift || (is_far && spot.is_some()) {
            self.catch_up(mate);
        }
    }

    /// Puts a member by the player, and behind them if it can, so that it is seen to run up.
    fn catch_up(&mut self, mate: Mate) {
        let mut places = self.places(mate, None);
        places.sort_by_key(|place| place.x > 0.0);
        self.take_place(mate, places, usize::MAX);
        self.party.members[mate.rank].astray = 0;
        let Some(spot) = self.party.members[mate.rank].spot else { return };
        let middle = |context: &Self| context.body_of(context.creature(mate)).at(0.5);
        let from = middle(self);
        self.put(mate.index, spot);
        let who = self.creature(mate).id;
        self.events.push(Event::Party(PartyEvent::Puffed { who, from, to: middle(self) }));
    }

    /// Stands a friend on a spot, facing as the player does.
    pub(super) fn put(&mut self, index: usize, spot: Spot) {
        let enemy = &mut self.room_state.enemies[index];
        (enemy.position, enemy.earlier) = (spot.position, spot.position);
        (enemy.footing, enemy.facing) = (Footing::on(spot.ground), self.player.pose().forward());
        enemy.begin(Activity::Idle);
        self.crowd.follow(index, spot.position);
    }
}
