//! In a fight: shoot the nearest enemy with the best weapon, from the safest place within a step.

use glam::DVec2;

use super::explore::useful_pickups;
use super::route::{Costs, cell_of, has_trap, is_straight};
use super::{TICKS_PER_DECISION, turn_towards};
use crate::game::{Angle, Button, Command, Enemy, Game, sight};
use crate::level::Cell;
use crate::rules::{Form, Height, ItemKind, Outcome, Weapon};

const FARTHEST_FIGHT: f64 = 10.0;
/// How far ahead the bot looks when it weighs a move, in tiles.
const STRIDE: f64 = 0.9;

pub(super) fn decide(game: &Game) -> Option<Command> {
    let position = game.state.player.position;
    let distance = |enemy: &Enemy| enemy.position.distance(position);
    let (around, eye) =
        (game.surroundings(), position.extend(game.state.player.eye(&game.rules.movement)));
    let middle = |enemy: &Enemy| {
        let monster = &game.rules.monsters[&enemy.kind];
        let up = monster.hover + f64::from(enemy.build(monster).size) / 2.0;
        enemy.position.extend(enemy.footing.height + up)
    };
    let is_target = |enemy: &&Enemy| {
        distance(enemy) < FARTHEST_FIGHT
            && sight::is_clear(around, position, enemy.position)
            && (around.room.is_flat() || sight::is_visible(around, eye, middle(enemy)))
    };
    let enemies = game.room_state().living().map(|(_, enemy)| enemy);
    let target = enemies.filter(is_target).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;

    let weapon = best_weapon(game, target);
    let reach = game.rules.skills[&weapon.skill_id].delivery.reach;

    let (mut command, left_to_turn) = turn_towards(game, target.position - position);
    command.weapon = (weapon.weapon_id != game.state.inventory.in_hand).then_some(weapon.slot);
    if !around.room.is_flat() {
        let pitch = libm::atan2(middle(target).z - eye.z, distance(target)).to_degrees();
        let a_tick = (pitch - game.state.player.pose().pitch) / f64::from(TICKS_PER_DECISION);
        command.look = Angle::from_degrees((a_tick * 4.0).round() / 4.0);
    }
    if left_to_turn < 2.0 && distance(target) < reach + 0.3 {
        command.buttons.press(Button::Fire);
    }
    step(game, target, (reach - 0.1).min(4.0))
        .into_iter()
        .chain(evasion(game))
        .for_each(|button| command.buttons.press(button));
    Some(command)
}

pub(super) fn best_weapon<'a>(game: &'a Game, target: &Enemy) -> &'a Weapon {
    let loaded = game.rules.weapons.values().filter(|weapon| {
        game.state.inventory.weapons.contains_key(&weapon.weapon_id)
            && game.state.inventory.can_pay(&weapon.ammunition)
    });
    let weapon = loaded
        .max_by(|a, b| weapon_score(game, a, target).total_cmp(&weapon_score(game, b, target)));
    weapon.unwrap_or(&game.rules.weapons[&game.state.inventory.in_hand])
}

/// A weapon's rough damage a tick. The one in hand is favoured, so that the bot does not dither.
fn weapon_score(game: &Game, weapon: &Weapon, target: &Enemy) -> f64 {
    let (rules, distance) = (&game.rules, target.position.distance(game.state.player.position));
    let skill = &rules.skills[&weapon.skill_id];
    let hits = match skill.delivery.form {
        Form::Melee { .. } => 0.1,
        Form::Hitscan { count, spread } => {
            f64::from(count) * (0.7 / (distance * spread.to_radians())).min(1.0)
        }
        _ => (5.0 / distance).min(1.0),
    };
    let power =
        |outcome| if let Outcome::Damage { power } = outcome { f64::from(power) } else { 0.0 };
    let affinity =
        rules.affinity(skill.element.as_ref(), Some(&rules.monsters[&target.kind].element));
    let bias = if weapon.weapon_id == game.state.inventory.in_hand { 1.3 } else { 1.0 };
    skill.effects.iter().map(|effect| power(effect.outcome)).sum::<f64>()
        * hits
        * bias
        * f64::from(affinity)
        / f64::from(skill.cooldown)
}

/// A jump or a crouch, if something is about to hit that it would avoid.
fn evasion(game: &Game) -> Option<Button> {
    let (position, skills) = (game.state.player.position, &game.rules.skills);
    let is_coming = |from: DVec2, direction: DVec2, within: f64| {
        let offset = position - from;
        (-0.5..within).contains(&offset.dot(direction)) && offset.perp_dot(direction).abs() < 0.7
    };
    let shots = game
        .room_state()
        .shots
        .iter()
        .filter(|shot| is_coming(shot.position.truncate(), shot.direction, 1.8));
    let aimed = game
        .room_state()
        .living()
        .filter_map(|(_, enemy)| enemy.activity.skill().filter(|_| enemy.ticks > 40));
    let aimed = aimed.filter(|id| skills[id].projectile().is_none());
    shots.map(|shot| &shot.attack.skill).chain(aimed).find_map(|id| match skills[id].height {
        Height::Low => Some(Button::Jump),
        Height::Middle => None,
        Height::High => Some(Button::Crouch),
    })
}

fn step(game: &Game, target: &Enemy, range: f64) -> Vec<Button> {
    use Button::{Back, Forward, Left, Right, Run};
    let (position, forward) = (game.state.player.position, game.state.player.pose().forward());
    let detour = detour(game, target, range);
    let moves = [(0, 0), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let cost_of_move = |&(ahead, right): &(i32, i32)| {
        let place = position
            + (forward * f64::from(ahead) + forward.perp() * f64::from(right)).normalize_or_zero()
                * STRIDE;
        let is_barred =
            has_trap(game, cell_of(place)) || (place != position && !is_straight(game, place));
        let wish = detour.map_or((place.distance(target.position) - range).abs(), |detour| {
            3.0 * place.distance(detour)
        });
        100.0 * f64::from(is_barred) + wish + danger(game, place, range)
    };
    let (ahead, right) =
        moves.into_iter().min_by(|a, b| cost_of_move(a).total_cmp(&cost_of_move(b))).unwrap();
    let buttons = [
        (Forward, ahead > 0),
        (Back, ahead < 0),
        (Right, right > 0),
        (Left, right < 0),
        (Run, (ahead, right) != (0, 0)),
    ];
    buttons.into_iter().filter(|&(_, is_held)| is_held).map(|(button, _)| button).collect()
}

/// The next point on the way to badly needed health or ammunition, or into melee range.
fn detour(game: &Game, target: &Enemy, range: f64) -> Option<DVec2> {
    let (position, is_unarmed) = (game.state.player.position, range < 2.0);
    let mut places = match game.state.vitals.health_left() < 0.55 {
        true => useful_pickups(game, |item| item.kind == ItemKind::Potion),
        false if is_unarmed => {
            useful_pickups(game, |item| matches!(item.kind, ItemKind::Supply { .. }))
        }
        false => Vec::new(),
    };
    if places.is_empty() && !is_unarmed {
        return None;
    }
    places.extend(
        (is_unarmed && position.distance(target.position) > 2.0).then_some(target.position),
    );
    let costs = Costs::from(game, position);
    let goal = places
        .into_iter()
        .filter_map(|place| Some((costs.to(place)?, place)))
        .min_by_key(|&(cost, _)| cost);
    goal.map(|(_, goal)| costs.waypoint(game, goal))
}

fn danger(game: &Game, place: DVec2, range: f64) -> f64 {
    let in_line = |from: DVec2, direction: DVec2, within: f64| {
        let offset = place - from;
        f64::from((0.0..within).contains(&offset.dot(direction)))
            * (0.8 - offset.perp_dot(direction).abs()).max(0.0)
    };
    let room_state = game.room_state();
    let shots = room_state
        .shots
        .iter()
        .filter(|shot| !shot.attack.is_players() && !shot.attack.is_companions());
    let from_shots =
        shots.map(|shot| 12.0 * in_line(shot.position.truncate(), shot.direction, 4.0));
    let from_enemies = room_state.living().map(|(_, enemy)| {
        let crowding = 3.0 * (range.min(2.5) - enemy.position.distance(place)).max(0.0);
        crowding
            + 5.0
                * f64::from(enemy.activity.skill().is_some())
                * in_line(enemy.position, enemy.facing, 10.0)
    });
    // The bot keeps out of corners, where it could be boxed in.
    let around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| cell_of(place) + Cell::new(x, y)));
    let walls = around.filter(|&cell| !game.surroundings().is_open(cell)).count();
    from_shots.chain(from_enemies).sum::<f64>() + 0.35 * walls as f64
}
