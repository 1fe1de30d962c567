//! Moving a circle among solid cells.

use glam::DVec2;

use crate::level::{Build, Cell, Direction, POST_RADIUS, cells_under, nearest_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    None,
    /// An obstacle that fills the whole cell.
    Block,
    /// A circle in the middle of the cell.
    Post,
}

/// Moves a circle by `movement`, sliding along walls and around corners and posts.
///
/// The centre must start outside every block.
pub(super) fn slide(
    start: DVec2,
    movement: DVec2,
    radius: f64,
    obstacle: &impl Fn(Cell) -> Obstacle,
) -> DVec2 {
    if radius > Build::NARROW {
        return slide_wide(start, movement, radius, &|cell| obstacle(cell) != Obstacle::None);
    }
    let is_solid = |cell: Cell| obstacle(cell) == Obstacle::Block;
    let intrusion = |centre: DVec2| out_of_post(centre, radius, obstacle);
    // A centre that is a radius clear of every wall cannot reach one in a step of half that.
    // Steps start out shorter still, since a post may lengthen them.
    let steps = (movement.length() / (radius / 4.0)).ceil().max(1.0);
    (0..steps as u64).fold(push_out(start, radius, &is_solid), |centre, _| {
        let moved = centre + movement / steps;
        let step = (moved + intrusion(moved) - centre).clamp_length_max(radius / 2.0);
        let settled = push_out(centre + step, radius, &is_solid);
        // Refuse a step that goes deeper into a post, so that nothing squeezes past one.
        if intrusion(settled).length() <= intrusion(centre).length() + 1e-9 {
            settled
        } else {
            centre
        }
    })
}

/// Moves a circle that is wider than a cell. It can be pressed from opposite sides at once, so a
/// step that cannot be freed is refused.
fn slide_wide(
    start: DVec2,
    movement: DVec2,
    radius: f64,
    is_solid: &impl Fn(Cell) -> bool,
) -> DVec2 {
    const LONGEST_STEP: f64 = 0.1;
    const MOST_PUSHES: usize = 4;
    let free = |mut centre: DVec2| {
        for _ in 0..=MOST_PUSHES {
            let solid = cells_under(centre, radius).filter(|&cell| is_solid(cell));
            let away = solid.map(|cell| centre - nearest_in(cell, centre));
            match away.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())) {
                Some(nearest) => centre += separation(nearest, radius),
                None => return Some(centre),
            }
        }
        None
    };
    let steps = (movement.length() / LONGEST_STEP).ceil().max(1.0);
    (0..steps as u64).fold(start, |centre, _| {
        let freed = free(centre + movement / steps);
        freed.filter(|to| to.distance(centre) <= 2.0 * LONGEST_STEP).unwrap_or(centre)
    })
}

/// The move that would part two circles whose centres are `away` apart, or zero.
pub(super) fn separation(away: DVec2, radii: f64) -> DVec2 {
    if away.length_squared() >= radii * radii {
        return DVec2::ZERO;
    }
    away.normalize_or(DVec2::X) * (radii - away.length())
}

/// The move that would free the circle from the post that it overlaps most, or zero.
fn out_of_post(centre: DVec2, radius: f64, obstacle: &impl Fn(Cell) -> Obstacle) -> DVec2 {
    let corner = centre.round().as_ivec2();
    let posts = [Cell::NEG_ONE, Cell::NEG_X, Cell::NEG_Y, Cell::ZERO]
        .map(|offset| corner + offset)
        .into_iter()
        .filter(|&cell| obstacle(cell) == Obstacle::Post);
    let moves = posts
        .map(|cell| centre - (cell.as_dvec2() + 0.5))
        .map(|away| separation(away, radius + POST_RADIUS));
    moves.fold(DVec2::ZERO, |most, other| if other.length() > most.length() { other } else { most })
}

/// The nearby point of the same cell at which the circle overlaps nothing.
pub(super) fn push_out(centre: DVec2, radius: f64, is_solid: &impl Fn(Cell) -> bool) -> DVec2 {
    let cell = centre.floor().as_ivec2();
    let margin = |side: Direction| if is_solid(cell + side.step()) { radius } else { 0.0 };
    let low = cell.as_dvec2() + DVec2::new(margin(Direction::West), margin(Direction::North));
    let high =
        cell.as_dvec2() + 1.0 - DVec2::new(margin(Direction::East), margin(Direction::South));
    let centre = centre.clamp(low, high);

    // Only the nearest corner can be within a radius.
    let corner = centre.round();
    let diagonal = 2 * (corner.as_ivec2() - cell) - 1;
    let away = centre - corner;
    if away.length_squared() < radius * radius && is_solid(cell + diagonal) {
        return corner + away.normalize_or(-diagonal.as_dvec2().normalize()) * radius;
    }
    centre
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const RADIUS: f64 = 0.25;

    fn among_walls(
        start: DVec2,
        movement: DVec2,
        radius: f64,
        is_wall: &impl Fn(Cell) -> bool,
    ) -> DVec2 {
        slide(start, movement, radius, &|cell| {
            if is_wall(cell) { Obstacle::Block } else { Obstacle::None }
        })
    }

    #[test]
    fn goes_round_a_post_but_not_through_a_row_of_them() {
        let push = |is_post: fn(Cell) -> bool, y: f64| {
            slide(DVec2::new(0.5, y), DVec2::new(6.0, 0.0), RADIUS, &|cell| {
                if is_post(cell) { Obstacle::Post } else { Obstacle::None }
            })
        };
        assert!(push(|cell| cell == Cell::new(2, 0), 0.5).abs_diff_eq(DVec2::new(1.9, 0.5), 1e-9));
        assert!(push(|cell| cell == Cell::new(2, 0), 0.6).x > 3.0);
        assert!([0.6, 0.9, 1.0].iter().all(|&y| push(|cell| cell.x == 2, y).x < 2.2));
    }

    #[test]
    fn stops_a_radius_from_a_wall_and_keeps_the_motion_along_it() {
        let end =
            among_walls(DVec2::new(0.5, 0.5), DVec2::new(2.0, -2.0), RADIUS, &|cell| cell.y < 0);
        assert!(end.abs_diff_eq(DVec2::new(2.5, 0.25), 1e-9), "{end}");
    }

    #[test]
    fn cannot_pass_between_diagonal_walls_at_any_speed() {
        let is_solid = |cell: Cell| cell.x + cell.y == 1;
        for speed in [0.3, 1.0, 2.0, 1000.0] {
            let end = among_walls(DVec2::splat(0.5), DVec2::splat(speed), RADIUS, &is_solid);
            assert_eq!(end, DVec2::splat(0.75), "at {speed}");
        }
    }

    #[test]
    fn slips_around_a_corner_that_it_grazes() {
        let end = among_walls(DVec2::new(0.5, 0.85), DVec2::new(2.0, 0.0), RADIUS, &|cell| {
            cell == Cell::ONE
        });
        assert!(end.x > 2.0 && end.y <= 0.75, "{end}");
    }

    #[test]
    fn leaves_a_start_exactly_on_a_corner() {
        let end = among_walls(DVec2::ONE, DVec2::splat(-0.05), RADIUS, &|cell| cell == Cell::ZERO);
        assert!(
            (end.distance(DVec2::ONE) - RADIUS).abs() < 1e-9 && end.min_element() > 1.0,
            "{end}"
        );
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_wide_body_never_overlaps_a_wall_or_passes_a_gap_narrower_than_itself(
            radius in 0.51..3.9_f64,
            pillars in prop::collection::vec((-12..12, -12..-4), 0..20),
            moves in prop::collection::vec((-1.0..1.0, -1.0..1.0, prop::sample::select(vec![0.05, 1.0, 30.0])), 1..20),
        ) {
            // A wall runs down x = 5, with the widest gap that is still too narrow.
            let gap = 0..(2.0 * radius).ceil() as i32 - 1;
            let is_wall = |cell: Cell| pillars.contains(&cell.into()) || (cell.x == 5 && !gap.contains(&cell.y));
            let mut centre = DVec2::new(0.0, f64::from(gap.end) / 2.0);
            for (x, y, speed) in moves.into_iter().chain([(1.0, 0.0, 30.0)]) {
                centre = among_walls(centre, DVec2::new(x, y) * speed, radius, &is_wall);
                prop_assert!(centre.x < 5.0, "{centre}");
                for offset in (-5..=5).flat_map(|y| (-5..=5).map(move |x| Cell::new(x, y))) {
                    let cell = centre.floor().as_ivec2() + offset;
                    let nearest = centre.clamp(cell.as_dvec2(), cell.as_dvec2() + 1.0);
                    prop_assert!(!is_wall(cell) || centre.distance(nearest) > radius - 1e-6, "{centre} overlaps {cell}");
                }
            }
        }

        #[test]
        fn never_overlaps_a_wall_or_leaves_its_region(
            walls in prop::collection::vec(prop::bool::weighted(0.4), 64),
            posts in prop::collection::vec((0..8, 0..8), 0..8),
            offset in (prop_oneof![Just(0.0), 0.0..1.0], prop_oneof![Just(0.0), 0.0..1.0]),
            moves in prop::collection::vec((-1.0..1.0, -1.0..1.0, prop::sample::select(vec![0.05, 1.0, 30.0])), 1..20),
        ) {
            let home = Cell::splat(4);
            let mut open = crate::level::Grid::<bool>::new(Cell::splat(8));
            for (cell, wall) in open.cells().zip(walls) {
                open.set(cell, !wall || cell == home);
            }
            let region = open.flood([home], |is_open| is_open);
            let mut centre = home.as_dvec2() + DVec2::from(offset);
            for (x, y, speed) in moves {
                centre = slide(centre, DVec2::new(x, y) * speed, RADIUS, &|cell| match open.get(cell) {
                    false => Obstacle::Block,
                    true if cell != home && posts.contains(&cell.into()) => Obstacle::Post,
                    true => Obstacle::None,
                });
                prop_assert!(region.get(centre.floor().as_ivec2()));
                for wall in (-1..9).flat_map(|y| (-1..9).map(move |x| Cell::new(x, y))).filter(|&cell| !open.get(cell)) {
                    let nearest = centre.clamp(wall.as_dvec2(), wall.as_dvec2() + 1.0);
                    prop_assert!(centre.distance(nearest) > RADIUS - 1e-9, "{centre} overlaps {wall}");
                }
            }
        }
    }
}
