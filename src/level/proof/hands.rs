//! The switches and secret walls that the use button reaches, also over props and pits.

use glam::DVec2;

use super::ground::{Ground, Stand};
use super::moves::Action;
use super::{Bound, gap_between};
use crate::level::{Cell, Clearance, Direction, STANDING_HEADROOM, Tile, cells_along};

impl Ground<'_> {
    /// What a player can work who is over the cell `hand`, at the heights of `here`. They end up on
    /// the cell `from`.
    pub(super) fn actions(&self, hand: Cell, here: Stand, from: Cell) -> Vec<Action> {
        let (agility, mut actions) = (self.puzzle.agility(), Vec::new());
        if self.room.switches.is_empty() && self.room.secrets.is_empty() {
            return actions;
        }
        let body = if self.room.tiles.get(hand) == Tile::Prop { from } else { hand };
        let (mut cells, mut next) = (vec![hand], 0);
        while let Some(&cell) = cells.get(next).filter(|_| self.puzzle.budget.spend(cells.len())) {
            next += 1;
            // A straight line never turns back.
            for direction in Direction::ALL.into_iter().filter(|it| it.step().dot(cell - hand) >= 0)
            {
                let target = cell + direction.step();
                if self.is_past_panel(hand.as_dvec2() + 0.5, cell, target.as_dvec2() + 0.5)
                    || gap_between(body, target) > agility.use_reach + agility.radius
                    || !self.may_be_at_hand(target, here)
                {
                    continue;
                }
                let action = match self.room.tiles.get(target) {
                    Tile::Switch(index) => Some(Action::Throw(
                        self.room.switches[usize::from(index)].tag,
                        (self.index, from),
                    )),
                    Tile::Secret(_) => self
                        .slide(target, direction)
                        .map(|it| Action::Push((self.index, target), it)),
                    _ => None,
                };
                let counts = |_: &Action| {
                    self.bound == Bound::Possible || self.has_ray(hand, here, [cell, target])
                };
                actions.extend(action.filter(counts));
                if !cells.contains(&target) && self.lets_hand_in(target) {
                    cells.push(target);
                }
            }
        }
        actions
    }

    /// A shut door fills only the middle of its cell.
    fn lets_hand_in(&self, cell: Cell) -> bool {
        matches!(self.room.tiles.get(cell), Tile::Door(_)) || self.is_open(cell)
    }

    /// Whether two points are on opposite sides of a shut door on this cell.
    fn is_past_panel(&self, one: DVec2, cell: Cell, other: DVec2) -> bool {
        let across = if self.room.spans_west_to_east(cell) { DVec2::Y } else { DVec2::X };
        let side = |point: DVec2| (point - cell.as_dvec2() - 0.5).dot(across);
        side(one) * side(other) < 0.0 && !self.is_open(cell)
    }

    fn for_hand(&self, cell: Cell) -> Clearance {
        match self.room.lift_at(cell) {
            Some(_) => Clearance { floor: self.heights(cell).rest, ..self.room.clearance(cell) },
            None => self.room.clearance_for_hand(cell),
        }
    }

    /// Whether a cell is low enough for the hand at the top of a jump.
    fn may_be_at_hand(&self, cell: Cell, here: Stand) -> bool {
        let floor =
            self.room.lift_at(cell).map_or(self.for_hand(cell).floor, |_| self.heights(cell).low);
        floor < here.high + self.puzzle.agility().jump_height + STANDING_HEADROOM
    }

    /// Whether a straight line from well within a cell enters `target` from `before`, within reach.
    fn has_ray(&self, from: Cell, here: Stand, [before, target]: [Cell; 2]) -> bool {
        let (agility, step) = (self.puzzle.agility(), (target - before).as_dvec2());
        let face = before.as_dvec2() + 0.5 + step / 2.0;
        let corners =
            [DVec2::ZERO, DVec2::ONE, DVec2::NEG_ONE, DVec2::ONE.perp(), -DVec2::ONE.perp()];
        let origins = corners.map(|it| from.as_dvec2() + 0.5 + it * (0.5 - agility.radius));
        let ends = [0.0, -0.4, 0.4].map(|along| face + step.perp() * along);
        let level = self.for_hand(target).floor.clamp(here.low, here.high);
        let is_clear = |origin: DVec2, end: DVec2, feet: f64| {
            let crossed = cells_along(origin, end - origin).take_while(|it| it.1 < 1.0 - 1e-6);
            origin.distance(end) < agility.use_reach
                && self.for_hand(target).is_at_hand(feet)
                && (end - origin).dot(step) > 0.0
                && crossed.clone().last().is_some_and(|(last, _)| last == before)
                && crossed.skip(1).all(|(cell, _)| {
                    self.lets_hand_in(cell)
                        && !self.is_past_panel(origin, cell, end)
                        && self.for_hand(cell).is_at_hand(feet)
                })
        };
        // A jump raises the hand, if there is room overhead.
        let jumped = (level + agility.height_after(0.0)).min(here.ceiling - STANDING_HEADROOM);
        [level, jumped.max(level)].iter().any(|&feet| {
            origins.iter().any(|&origin| ends.iter().any(|&end| is_clear(origin, end, feet)))
        })
    }
}
