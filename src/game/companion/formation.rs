//! Where each member belongs: beside the player and a little ahead, and never in the way.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Mate;
use crate::game::TickContext;
use crate::game::walking::Walker;
use crate::level::{Cell, STEP, TOLERANCE, Tile, cells_under};

/// A walk that ends this near to where it was meant to has got there, though a wall turned it.
const NEAR_ENOUGH: f64 = 0.35;
/// A spot is this far clear of being in the way, so that one who stands on it is left in peace.
pub(super) const MARGIN: f64 = 0.1;
/// With no room anywhere, a member keeps at the player's heels, behind the eye.
const HEEL: DVec2 = DVec2::new(-0.25, 0.0);

/// A place to stand, with the height of its floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Spot {
    pub(super) position: DVec2,
    pub(super) ground: f64,
}

impl TickContext<'_> {
    /// How far a point is ahead of the player, and how far to their right.
    pub(super) fn as_seen(&self, point: DVec2) -> DVec2 {
        let (forward, offset) = (self.player.pose().forward(), point - self.player.position);
        DVec2::new(offset.dot(forward), offset.dot(forward.perp()))
    }

    /// The point that is seen at a place.
    pub(super) fn point_at(&self, place: DVec2) -> DVec2 {
        self.player.position + self.player.pose().forward().rotate(place)
    }

    /// How near to the player a member's centre may be, unless it is behind them.
    pub(super) fn face_radius(&self, mate: Mate) -> f64 {
        mate.constants.face_range + self.body_of(self.creature(mate)).radius
    }

    fn lane_radius(&self, mate: Mate) -> f64 {
        mate.constants.lane_width + self.body_of(self.creature(mate)).radius
    }

    pub(super) fn is_in_face(&self, mate: Mate, point: DVec2, margin: f64) -> bool {
        let seen = self.as_seen(point);
        seen.x > 0.0 && seen.length() < self.face_radius(mate) + margin
    }

    fn is_in_lane(&self, mate: Mate, point: DVec2, margin: f64) -> bool {
        let seen = self.as_seen(point);
        seen.x > 0.0 && seen.y.abs() < self.lane_radius(mate) + margin
    }

    pub(super) fn is_in_way(&self, mate: Mate, point: DVec2, margin: f64) -> bool {
        self.is_in_face(mate, point, margin) || self.is_in_lane(mate, point, margin)
    }

    /// Whether a member has to get out of the way now. A player at rest may look at it for a while.
    pub(super) fn must_give_way(&self, mate: Mate) -> bool {
        let creature = self.creature(mate);
        let is_busy =
            self.party.drift != DVec2::ZERO || self.hands.cooldown > 0 || self.has_target(mate);
        let patience = if is_busy { 0 } else { mate.constants.patience };
        self.party.members[mate.rank].in_lane > patience
            || self.is_in_face(mate, creature.position, 0.0)
    }

    /// The spot that a friend would get to by walking straight from a spot to a point, if it is
    /// near that point and fit to stay on.
    pub(super) fn spot_towards(&self, index: usize, from: Spot, point: DVec2) -> Option<Spot> {
        const STRIDE: f64 = 0.3;
        const FARTHEST: f64 = 12.0;
        let around = self.surroundings();
        let mut walker =
            Walker { position: from.position, feet: from.ground, ..self.enemy_walker(index) };
        let way = (point - from.position).clamp_length_max(FARTHEST);
        let strides = (way.length() / STRIDE).ceil().max(1.0);
        let floor_under = |walker: Walker| around.floor(walker.position.floor().as_ivec2(), 1.0);
        for _ in 0..strides as u32 {
            let lowest = floor_under(walker) - STEP - TOLERANCE;
            let is_drop = |cell: Cell| around.floor(cell, 1.0) < lowest;
            (walker.position, walker.feet) = around.walk(walker, way / strides, &is_drop);
        }
        let is_fit = walker.position.distance(point) <= NEAR_ENOUGH
            && walker.feet - floor_under(walker) <= STEP + TOLERANCE
            && around.clearance_of(walker).fits(walker.headroom)
            && cells_under(walker.position, walker.radius).all(|cell| self.is_safe(cell));
        is_fit.then_some(Spot { position: walker.position, ground: walker.feet })
    }

    /// Whether a cell is one to linger on. A lift is so only while it has the player on it.
    fn is_safe(&self, cell: Cell) -> bool {
        let lift = self.room.platform_at(cell);
        !self.surroundings().hurts(cell)
            && !matches!(self.room.tiles.get(cell), Tile::Door(_))
            && self.room_state.traps.iter().all(|trap| trap.cell != cell)
            && (lift == self.room.platform_at(self.player.pose().cell())
                || (lift.is_none() && !self.is_player_riding()))
    }

    pub(super) fn is_player_riding(&self) -> bool {
        let lift = self.room.platform_at(self.player.pose().cell());
        lift.is_some_and(|lift| !self.room_state.lifts[lift].is_at_rest())
    }

    pub(super) fn players_spot(&self) -> Spot {
        Spot { position: self.player.position, ground: self.player.footing.ground }
    }

    /// The spot at a place in the formation, if it is out of the way and none of `others` has it.
    fn spot_at(&self, mate: Mate, place: DVec2, others: usize) -> Option<Spot> {
        let is_taken = |point: DVec2| {
            let members = self.party.members.iter().enumerate().take(others);
            let mut spots = members.filter(|it| it.0 != mate.rank).filter_map(|it| it.1.spot);
            spots.any(|spot| spot.position.distance(point) < mate.constants.spacing)
        };
        let point = Some(self.point_at(place)).filter(|&point| !is_taken(point))?;
        let spot = self.spot_towards(mate.index, self.players_spot(), point)?;
        (!self.is_in_way(mate, spot.position, MARGIN) && !is_taken(spot.position)).then_some(spot)
    }

    /// The side of the line of sight that a member is on, if it could not cross unseen.
    pub(super) fn side_in_view(&self, mate: Mate) -> Option<f64> {
        let seen = self.as_seen(self.creature(mate).position);
        (seen.x > NEAR_ENOUGH).then_some(seen.y.signum())
    }

    /// The formation's places, best first, on one side or else on both.
    pub(super) fn places(&self, mate: Mate, side: Option<f64>) -> Vec<DVec2> {
        let own = if mate.rank.is_multiple_of(2) { -1.0 } else { 1.0 };
        let sides = side.map_or(vec![own, -own], |side| vec![side]);
        let mirrored = |place: DVec2| sides.iter().map(move |side| place.with_y(place.y * side));
        let mut places = Vec::from_iter(mate.constants.places().flat_map(mirrored));
        places.dedup();
        places
    }

    /// Gives a member the first of some places that it can have. It yields to the first `others`
    /// of the party.
    pub(super) fn take_place(&mut self, mate: Mate, places: Vec<DVec2>, others: usize) {
        let found = places.into_iter().find_map(|it| Some((it, self.spot_at(mate, it, others)?)));
        let at_heel = || self.spot_towards(mate.index, self.players_spot(), self.point_at(HEEL));
        let spot = found.map(|(_, spot)| spot).or_else(at_heel);
        let member = &mut self.party.members[mate.rank];
        (member.place, member.spot) = (found.map(|(place, _)| place), spot);
    }

    /// Moves a member's spot along with the player. While they only look about it stays put, so
    /// that they can turn to see their party.
    pub(super) fn keep_place(&mut self, mate: Mate) {
        let position = self.creature(mate).position;
        let is_in_lane = self.is_in_lane(mate, position, 0.0);
        let member = &mut self.party.members[mate.rank];
        member.in_lane = if is_in_lane { member.in_lane.saturating_add(1) } else { 0 };
        let (place, spot) = (member.place, member.spot);
        if !self.player.footing.is_on_ground() {
            return;
        }
        let side = self.side_in_view(mate);
        let is_due =
            (self.tick + mate.rank as u64).is_multiple_of(mate.constants.regroup_time.into());
        let is_left = |spot: Spot| {
            let levels = spot.position.distance(self.player.position).ceil() + 1.0;
            (spot.ground - self.player.footing.ground).abs() > levels * STEP
        };
        let is_stale = spot.is_none_or(is_left) && is_due;
        if self.party.drift != DVec2::ZERO || self.is_player_riding() || is_stale {
            // It looks for a better place only now and then, or it would waver between two.
            let kept = place.filter(|place| !is_due && side.is_none_or(|it| it * place.y >= 0.0));
            let places = kept.into_iter().chain(self.places(mate, side)).collect();
            self.take_place(mate, places, mate.rank);
        } else if self.must_give_way(mate)
            && spot.is_some_and(|spot| self.is_in_way(mate, spot.position, MARGIN / 2.0))
        {
            // One step aside is enough, and leaves it in view.
            let seen = self.as_seen(position);
            let aside = (self.lane_radius(mate) + 3.0 * MARGIN).copysign(seen.y);
            let is_near = mate
                .constants
                .places()
                .any(|place| seen.length() <= place.length() + mate.constants.slack);
            let steps = [aside, -aside].map(|aside| seen.with_y(aside));
            let places = steps.into_iter().filter(|_| is_near).chain(self.places(mate, side));
            self.take_place(mate, places.collect(), usize::MAX);
            self.party.members[mate.rank].place = None;
        }
    }
}
