//! What lies along the player's line of sight, of the things that are not foes.

use glam::{DVec2, DVec3};

use crate::game::{Enemy, Game, Side, sight};
use crate::level::Station;

/// A friend is too near the eye within this many tiles, and `NEAR_BY_SIZE` of its own size.
const NEAR: f64 = 0.4;
const NEAR_BY_SIZE: f64 = 0.55;
/// The share of a sprite's side that its body reaches to either side of its middle.
const HALF_WIDTH: f64 = 0.36;
/// In camp, a creature is named from this far, and a station from that.
const FRIEND_RANGE: f64 = 5.0;
const STATION_RANGE: f64 = 14.0;

#[derive(Clone, Copy)]
pub(super) enum CampSight<'a> {
    Friend(&'a Enemy),
    Station(Station),
}

pub(super) fn eye(game: &Game) -> DVec3 {
    let player = &game.state.player;
    player.position.extend(player.eye(&game.rules.movement))
}

/// A monster's size, and the middle of its sprite.
fn measure(game: &Game, enemy: &Enemy) -> (f64, DVec3) {
    let monster = &game.rules.monsters[&enemy.kind];
    let size = f64::from(enemy.build(monster).size);
    (size, enemy.position.extend(enemy.footing.height + monster.hover + size / 2.0))
}

/// Whether a friend would fill the view, or hide the middle of the creature that is `aimed` at.
pub(in crate::view) fn is_in_the_way(game: &Game, friend: &Enemy, aimed: Option<&Enemy>) -> bool {
    let (eye, (size, middle)) = (eye(game), measure(game, friend));
    let offset = middle - eye;
    let hides = |aimed: &Enemy| {
        let line = measure(game, aimed).1 - eye;
        let share = offset.truncate().dot(line.truncate()) / line.truncate().length_squared();
        let miss = offset - line * share;
        (0.0..1.0).contains(&share)
            && miss.truncate().length() < HALF_WIDTH * size
            && miss.z.abs() < size / 2.0
    };
    let is_near = offset.truncate().length() < NEAR + NEAR_BY_SIZE * size && offset.z.abs() < 1.0;
    is_near || (friend.fighter.health > 0 && aimed.is_some_and(hides))
}

/// The nearest creature or station of the camp that the player faces, however high they look.
pub(super) fn camp_sight(game: &Game) -> Option<CampSight<'_>> {
    let (around, eye, forward) =
        (game.surroundings(), eye(game), game.state.player.pose().forward());
    let depth = |position: DVec2, size: f64, range: f64| {
        let offset = position - eye.truncate();
        let middle = position.extend(around.floor(position.floor().as_ivec2(), 1.0) + size / 2.0);
        let is_faced = (0.0..range).contains(&offset.dot(forward))
            && offset.perp_dot(forward).abs() < size / 2.0;
        (is_faced && sight::is_visible(around, eye, middle)).then_some(offset.dot(forward))
    };
    let friends = around.room_state.enemies.iter().filter(|it| it.side == Side::Friendly);
    let friends = friends.filter_map(|it| {
        Some((depth(it.position, measure(game, it).0, FRIEND_RANGE)?, CampSight::Friend(it)))
    });
    let stations = around.room.stations.iter().filter_map(|it| {
        let depth = depth(it.cell.as_dvec2() + 0.5, it.size.into(), STATION_RANGE)?;
        Some((depth, CampSight::Station(it.opens)))
    });
    friends.chain(stations).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, sight)| sight)
}
