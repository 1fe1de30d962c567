//! Finding monsters by place, so that a tick takes time in proportion to their number.

use std::collections::HashMap;

use glam::DVec2;

use super::Enemy;
use crate::level::Cell;

/// Looking in one cell takes about as long as looking at this many monsters.
const CELL_COST: f64 = 8.0;

/// A spatial hash of a room's monsters. It lasts for one tick, and fills when it is first asked.
#[derive(Default)]
pub(in crate::game) struct Crowd {
    in_cell: HashMap<Cell, Vec<usize>>,
    /// The cell that each monster is filed under.
    cells: Vec<Cell>,
}

fn cell_of(position: DVec2) -> Cell {
    position.floor().as_ivec2()
}

impl Crowd {
    /// The living monsters within `reach` of a point, and some that are just beyond it. They come
    /// in order, so that a sum over them rounds just as one over all monsters does.
    pub(in crate::game) fn near(
        &mut self,
        enemies: &[Enemy],
        point: DVec2,
        reach: f64,
    ) -> Vec<usize> {
        let (low, high) = (cell_of(point - reach), cell_of(point + reach));
        let is_near = |&index: &usize| {
            let Enemy { position, fighter, .. } = &enemies[index];
            // The margin is for rounding, as callers measure the distance in ways of their own.
            position.distance_squared(point) <= reach * reach + 1e-6 && fighter.health > 0
        };
        let cells = (high.as_dvec2() - low.as_dvec2() + 1.0).element_product();
        if cells * CELL_COST >= enemies.len() as f64 {
            return (0..enemies.len()).filter(is_near).collect();
        }
        for (index, enemy) in enemies.iter().enumerate().skip(self.cells.len()) {
            self.cells.push(cell_of(enemy.position));
            self.in_cell.entry(self.cells[index]).or_default().push(index);
        }
        let cells = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Cell::new(x, y)));
        let filed = cells.filter_map(|cell| self.in_cell.get(&cell)).flatten();
        let mut found: Vec<usize> = filed.copied().filter(is_near).collect();
        found.sort_unstable();
        found
    }

    /// Call it whenever a monster may have moved.
    pub(in crate::game) fn follow(&mut self, index: usize, position: DVec2) {
        let Some(cell) = self.cells.get_mut(index).filter(|it| **it != cell_of(position)) else {
            return;
        };
        self.in_cell.entry(*cell).or_default().retain(|&other| other != index);
        *cell = cell_of(position);
        self.in_cell.entry(*cell).or_default().push(index);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::content::Ruleset;
    use crate::rules::Id;
    use crate::testing::seeded;

    fn point() -> impl Strategy<Value = DVec2> {
        (0.0..9.0, 0.0..9.0).prop_map(DVec2::from)
    }

    proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn it_finds_whom_a_look_at_everyone_would_as_they_move_and_multiply(
            places in prop::collection::vec(point(), 200),
            moves in prop::collection::vec((0..200_usize, point(), point(), 0.1..2.0), 30),
        ) {
            let rules = Ruleset::default().rules;
            let monster = |at| Enemy::new(&rules, &Id::new("crab"), 1, at, DVec2::X);
            let mut enemies: Vec<Enemy> = places.into_iter().map(monster).collect();
            let mut crowd = Crowd::default();
            for (index, to, centre, reach) in moves {
                enemies[index].position = to;
                crowd.follow(index, to);
                enemies.push(monster(centre));
                enemies[index / 2].fighter.health = 0;
                let is_wanted = |&it: &usize| {
                    enemies[it].fighter.health > 0 && enemies[it].position.distance(centre) <= reach
                };
                let mut found = crowd.near(&enemies, centre, reach);
                prop_assert!(found.iter().all(|&it| enemies[it].position.distance(centre) < reach + 0.01));
                found.retain(is_wanted);
                prop_assert_eq!(found, (0..enemies.len()).filter(is_wanted).collect::<Vec<_>>());
            }
        }
    }
}
