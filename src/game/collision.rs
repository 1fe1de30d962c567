//! Moving a circle among solid cells.

use glam::DVec2;

use crate::level::{Cell, Direction};

/// Moves a circle by `movement`, sliding along walls and around corners.
///
/// The centre must start in an open cell, and `radius` must be under half a cell.
pub(super) fn slide(
    start: DVec2,
    movement: DVec2,
    radius: f64,
    is_solid: &impl Fn(Cell) -> bool,
) -> DVec2 {
    // A centre that is a radius clear of every wall cannot reach one in a step of half that.
    let steps = (movement.length() / (radius / 2.0)).ceil().max(1.0);
    let clear = push_out(start, radius, is_solid);
    (0..steps as u64).fold(clear, |centre, _| push_out(centre + movement / steps, radius, is_solid))
}

/// The nearby point of the same cell at which the circle overlaps nothing.
fn push_out(centre: DVec2, radius: f64, is_solid: &impl Fn(Cell) -> bool) -> DVec2 {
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

    #[test]
    fn stops_a_radius_from_a_wall_and_keeps_the_motion_along_it() {
        let end = slide(DVec2::new(0.5, 0.5), DVec2::new(2.0, -2.0), RADIUS, &|cell| cell.y < 0);
        assert!(end.abs_diff_eq(DVec2::new(2.5, 0.25), 1e-9), "{end}");
    }

    #[test]
    fn cannot_pass_between_diagonal_walls_at_any_speed() {
        let is_solid = |cell: Cell| cell.x + cell.y == 1;
        for speed in [0.3, 1.0, 2.0, 1000.0] {
            let end = slide(DVec2::splat(0.5), DVec2::splat(speed), RADIUS, &is_solid);
            assert_eq!(end, DVec2::splat(0.75), "at {speed}");
        }
    }

    #[test]
    fn slips_around_a_corner_that_it_grazes() {
        let end =
            slide(DVec2::new(0.5, 0.85), DVec2::new(2.0, 0.0), RADIUS, &|cell| cell == Cell::ONE);
        assert!(end.x > 2.0 && end.y <= 0.75, "{end}");
    }

    #[test]
    fn leaves_a_start_exactly_on_a_corner() {
        let end = slide(DVec2::ONE, DVec2::splat(-0.05), RADIUS, &|cell| cell == Cell::ZERO);
        assert!(
            (end.distance(DVec2::ONE) - RADIUS).abs() < 1e-9 && end.min_element() > 1.0,
            "{end}"
        );
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn never_overlaps_a_wall_or_leaves_its_region(
            walls in prop::collection::vec(prop::bool::weighted(0.4), 64),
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
                centre = slide(centre, DVec2::new(x, y) * speed, RADIUS, &|cell| !open.get(cell));
                prop_assert!(region.get(centre.floor().as_ivec2()));
                for wall in (-1..9).flat_map(|y| (-1..9).map(move |x| Cell::new(x, y))).filter(|&cell| !open.get(cell)) {
                    let nearest = centre.clamp(wall.as_dvec2(), wall.as_dvec2() + 1.0);
                    prop_assert!(centre.distance(nearest) > RADIUS - 1e-9, "{centre} overlaps {wall}");
                }
            }
        }
    }
}
