//! The creatures that live in camp. Each has a home, which it strolls about and rests near.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::formation::Spot;
use super::steering::{ARRIVED, Progress};
use crate::game::gait::Gait;
use crate::game::{ActorId, TICKS_PER_SECOND, TickContext, sight};
use crate::level::{Cell, Tile};
use crate::rules::Id;
use crate::rules::wilds::Species;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Resident {
    pub(super) id: ActorId,
    pub(super) species: Id<Species>,
    home: Spot,
    /// Where it goes once it has rested.
    goal: Spot,
    /// Ticks until it does.
    resting: u32,
    /// Ticks for which the player has been near.
    watching: u32,
}

impl Resident {
    pub(super) fn new(id: ActorId, species: Id<Species>, home: Spot) -> Self {
        Self { id, species, home, goal: home, resting: 0, watching: 0 }
    }
}

impl TickContext<'_> {
    /// A species' own spot, whichever others are here. Homes are on open, level ground, spread
    /// outwards from the middle of the camp in the order of the codex.
    pub(super) fn home_of(&mut self, species: &Id<Species>) -> Spot {
        let (room, Some(wilds)) = (self.room, &self.rules.wilds) else {
            return self.players_spot();
        };
        let mut cells = self.flow_field(Gait::SMALLEST, room.entry.cell()).cells_at(2..=u16::MAX);
        cells.retain(|&cell| {
            let mut around = (0..9).map(|it| cell + Cell::new(it % 3 - 1, it / 3 - 1));
            around.all(|other| room.tiles.get(other) == Tile::Floor)
                && room.clearance(cell).fits(1.0)
        });
        let centre = |cell: Cell| cell.as_dvec2() + 0.5;
        let distance = |cell: Cell| centre(cell).distance(room.centre());
        cells.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let mut homes: Vec<Cell> = Vec::new();
        let order = wilds.species.iter().position(|(id, _)| id == species).unwrap_or_default();
        for cell in cells {
            let is_apart =
                |&it: &Cell| centre(it).distance(centre(cell)) >= wilds.party.home_spacing;
            if homes.len() <= order && homes.iter().all(is_apart) {
                homes.push(cell);
            }
        }
        match homes.get(order % homes.len().max(1)) {
            Some(&cell) => Spot { position: centre(cell), ground: room.floor_height(cell).into() },
            None => self.players_spot(),
        }
    }

    pub(super) fn live_in_camp(&mut self, index: usize) {
        let enemy = &self.room_state.enemies[index];
        let rank = self.party.residents.iter().position(|it| it.id == enemy.id);
        let Some((rank, constants)) = rank.zip(self.party_constants()) else { return };
        let is_near = enemy.position.distance(self.player.position) < constants.notice_range;
        let resident = &mut self.party.residents[rank];
        resident.watching = if is_near { resident.watching.saturating_add(1) } else { 0 };
        let Resident { home, goal, resting, watching, .. } = *resident;
        let (to_player, way) =
            (self.player.position - enemy.position, goal.position - enemy.position);
        let crowded = constants.face_range + self.body_of(enemy).radius - to_player.length();
        if crowded > 0.0 {
            // It makes way to the side, so that a player who walks on does not herd it along.
            let aside =
                self.player.pose().forward().perp() * self.as_seen(enemy.position).y.signum();
            let speed = constants.stroll_speed + self.party.drift.length();
            let heading = (aside - to_player.normalize_or_zero() / 2.0).normalize();
            self.trot(index, (heading * speed).into(), enemy.footing.ground);
        } else if (1..=constants.notice_time).contains(&watching) {
            self.stand(index, to_player);
            if watching <= constants.cheer_time / 4 {
                self.hop(index, constants);
            }
        } else if resting > 0 {
            self.party.residents[rank].resting -= 1;
            self.stand(index, self.glance(index, constants));
        } else if way.length() < ARRIVED + constants.stroll_speed / f64::from(TICKS_PER_SECOND)
            || self.head_for(index, goal, way.normalize() * constants.stroll_speed)
                == Progress::Stuck
        {
            let mut whim = self.whim(index, 1);
            let reach = constants.wander_range * (0.75 + whim.signed() / 4.0);
            let point = home.position + sight::rotated(DVec2::X, whim.signed() * 180.0) * reach;
            let goal = self.spot_towards(index, home, point).unwrap_or(home);
            let resident = &mut self.party.residents[rank];
            let rest = constants.rest_time;
            (resident.goal, resident.resting) = (goal, rest / 2 + whim.below(rest.into()) as u32);
        }
    }
}
