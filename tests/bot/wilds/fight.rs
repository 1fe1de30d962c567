//! A fight as a person has it: shooting, binding and dodging what has been noticed.

use glam::{DVec2, DVec3};

use super::super::explore::is_of_use;
use super::super::fight::best_weapon;
use super::super::route::cell_of;
use super::super::{TICKS_PER_DECISION, turn_towards};
use super::flaws::{has_noticed, way_to, whim};
use super::travel::{find_way, hurts, is_straight, waypoint};
use crate::game::{
    Activity, Angle, Button, Command, Enemy, Game, Shot, Side, TICKS_PER_SECOND, sight,
};
use crate::rules::wilds::CodexState;
use crate::rules::{Height, ItemKind};

const FARTHEST_FIGHT: f64 = 10.0;
/// It throws at this chance, or at any once another shot might kill.
const GOOD_CHANCE: u32 = 5000;
const NEARLY_DEAD: f64 = 0.35;
const THROWING_RANGE: f64 = 8.0;
/// How far ahead it looks when it weighs a move, in tiles.
const STRIDE: f64 = 0.9;

fn middle(game: &Game, enemy: &Enemy) -> DVec3 {
    let monster = &game.rules.monsters[&enemy.kind];
    let up = monster.hover + f64::from(enemy.build(monster).size).min(2.0) / 2.0;
    enemy.position.extend(enemy.footing.height + up)
}

fn eye(game: &Game) -> DVec3 {
    game.state.player.position.extend(game.state.player.eye(&game.rules.movement))
}

/// How far a foe's body is from the player.
fn gap(game: &Game, enemy: &Enemy) -> f64 {
    enemy.position.distance(game.state.player.position)
        - enemy.build(&game.rules.monsters[&enemy.kind]).bulk()
}

/// Turns to a foe, and draws the best weapon for it. Returns whether it believes that it is on target,
/// and the weapon's reach.
pub(super) fn aim(game: &Game, target: &Enemy) -> (Command, bool, f64) {
    let (weapon, way) = (best_weapon(game, target), way_to(game, target));
    let (mut command, left_to_turn) = turn_towards(game, way);
    command.weapon = (weapon.weapon_id != game.state.inventory.in_hand).then_some(weapon.slot);
    let pitch = libm::atan2(middle(game, target).z - eye(game).z, way.length()).to_degrees();
    let a_tick = (pitch - game.state.player.pose().pitch) / f64::from(TICKS_PER_DECISION);
    command.look = Angle::from_degrees((a_tick * 2.0).round() / 2.0);
    let reach = game.rules.skills[game.holdings().unwrap().skill_of(weapon)].delivery.reach;
    (command, left_to_turn < 2.0, reach)
}

pub(super) fn decide(game: &Game) -> Option<Command> {
    let is_seen = |foe: &&Enemy| {
        let is_near = gap(game, foe) < FARTHEST_FIGHT;
        is_near
            && !foe.is_snared()
            && sight::is_visible(game.surroundings(), eye(game), middle(game, foe))
    };
    let foes = game.room_state().living().map(|(_, foe)| foe).filter(is_seen);
    let is_warded = game.room_state().warders(&game.rules).next().is_some();
    let urgency =
        |foe: &Enemy| gap(game, foe) + if foe.is_guardian && is_warded { 100.0 } else { 0.0 };
    let seen = foes.min_by(|a, b| urgency(a).total_cmp(&urgency(b)));
    let target = seen.or(game.boss())?;
    let (mut command, is_on_target, reach) = aim(game, target);
    let is_in_reach = seen.is_some() && gap(game, target) < reach + 0.3;

    let is_spared = is_wanted(game, target);
    let is_pressed = [
        (Button::Snare, is_spared && is_on_target && gap(game, target) < THROWING_RANGE),
        (Button::Fire, !is_spared && is_on_target && is_in_reach && !target.is_untouchable()),
    ];
    let range = (reach - 0.1).min(if target.is_guardian { 5.5 } else { 4.0 });
    let pressed = is_pressed.into_iter().filter(|it| it.1).map(|it| it.0);
    let moves = step(game, target, range, seen.is_some());
    pressed.chain(moves).chain(evasion(game)).for_each(|button| command.buttons.press(button));
    Some(command)
}

/// Whether a creature is weak enough for a snare, and worth one.
fn is_wanted(game: &Game, target: &Enemy) -> bool {
    let Some((held, chance)) = game.holdings().zip(game.bind_chance(target)) else { return false };
    let form = held.wilds.form(&target.kind).unwrap();
    let awakening =
        held.creature(&form.species_id).and_then(|it| held.wilds.awakenings.get(&it.0.form));
    let is_of_use = held.codex_state(form) < CodexState::Recorded
        || awakening.is_some_and(|it| held.shards(&form.species_id) < it.shard_cost);
    let is_weak = chance >= GOOD_CHANCE || target.fighter.health_left() < NEARLY_DEAD;
    is_of_use && is_weak && held.snares() > 0 && game.boss().is_none()
}

/// The hostile shots that it has seen, each with the seconds until it is level with the player.
fn shots(game: &Game) -> impl Iterator<Item = (&Shot, f64)> {
    game.room_state().shots.iter().filter_map(|shot| {
        let speed = game.rules.skills[&shot.attack.skill].projectile()?.speed;
        let age = (shot.flown / speed * f64::from(TICKS_PER_SECOND)) as u32;
        let ahead = (game.state.player.position - shot.position.truncate()).dot(shot.direction);
        (shot.attack.side() == Side::Hostile && has_noticed(game, age))
            .then_some((shot, ahead / speed))
    })
}

/// A jump or a crouch, if something is about to hit that it would avoid. Its timing varies.
fn evasion(game: &Game) -> Option<Button> {
    let lead = 0.1 + 0.45 * whim(game, 3, 60);
    let is_in_line = |shot: &Shot| {
        (game.state.player.position - shot.position.truncate()).perp_dot(shot.direction).abs() < 0.9
    };
    let is_gusting =
        game.gust().is_some_and(|it| it.strength > 0.9) && game.room_state().marks.is_empty();
    let mut coming = shots(game).filter(|it| is_in_line(it.0));
    let dodge =
        coming.find_map(|(shot, seconds)| match game.rules.skills[&shot.attack.skill].height {
            Height::Low => (0.0..lead).contains(&seconds).then_some(Button::Jump),
            Height::High => (-0.2..lead + 0.2).contains(&seconds).then_some(Button::Crouch),
            Height::Middle => None,
        });
    let is_stuck = || hurts(game, (game.state.room, game.state.player.pose().cell()));
    dodge
        .or((is_gusting && game.boss().is_none()).then_some(Button::Crouch))
        .or(is_stuck().then_some(Button::Jump))
}

fn way_to_place(game: &Game, places: &[DVec2]) -> Option<DVec2> {
    let cells = Vec::from_iter(places.iter().copied().map(cell_of));
    let way =
        (!cells.is_empty()).then(|| find_way(game, |it| cells.contains(&it.1), |_| false))??;
    Some(waypoint(game, &way))
}

/// The next point on the way to badly needed health or ammunition, or to a target that is hidden
/// or out of reach.
fn detour(game: &Game, target: &Enemy, range: f64, is_seen: bool) -> Option<DVec2> {
    let (is_hurt, is_unarmed) = (game.state.vitals.health_left() < 0.5, range < 2.0);
    let needed = game.room_state().pickups.iter().filter(|pickup| {
        let item = &game.rules.items[&pickup.item];
        let is_needed = match &item.kind {
            ItemKind::Potion => is_hurt,
            ItemKind::Supply { currency_id, .. } => {
                is_unarmed && game.rules.is_ammunition(currency_id)
            }
            _ => false,
        };
        is_needed
            && is_of_use(game, item)
            && pickup.position.distance(game.state.player.position) < 16.0
    });
    let is_far = !is_seen || gap(game, target) > range + if is_unarmed { 0.5 } else { 4.0 };
    way_to_place(game, &Vec::from_iter(needed.map(|it| it.position)))
        .or_else(|| is_far.then(|| way_to_place(game, &[target.position]))?)
}

fn step(game: &Game, target: &Enemy, range: f64, is_seen: bool) -> Vec<Button> {
    use Button::{Back, Forward, Left, Right, Run};
    let (position, forward) = (game.state.player.position, game.state.player.pose().forward());
    let detour = detour(game, target, range, is_seen);
    let bulk = target.position.distance(position) - gap(game, target);
    let moves = [(0, 0), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let cost = |(ahead, right): (i32, i32)| {
        let heading =
            (forward * f64::from(ahead) + forward.perp() * f64::from(right)).normalize_or_zero();
        let place = position + heading * STRIDE;
        // On a detour it trusts its way, which may have a drop or a lift on it.
        let is_on_way =
            detour.is_some_and(|it| heading.dot((it - position).normalize_or_zero()) > 0.9);
        let is_barred = place != position && !is_on_way && !is_straight(game, place);
        let wish = detour.map_or((place.distance(target.position) - bulk - range).abs(), |it| {
            3.0 * place.distance(it)
        });
        100.0 * f64::from(is_barred) + wish + danger(game, place, range)
    };
    let costs = moves.map(|it| (cost(it), it));
    let (_, (ahead, right)) = costs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let buttons = [
        (Forward, ahead > 0),
        (Back, ahead < 0),
        (Right, right > 0),
        (Left, right < 0),
        (Run, (ahead, right) != (0, 0)),
    ];
    buttons.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}

fn danger(game: &Game, place: DVec2, range: f64) -> f64 {
    let (rules, room_state) = (&game.rules, game.room_state());
    let in_line = |from: DVec2, direction: DVec2, within: f64, width: f64| {
        let offset = place - from;
        f64::from((0.0..within).contains(&offset.dot(direction)))
            * (1.0 - offset.perp_dot(direction).abs() / width).max(0.0)
    };
    let level = shots(game)
        .map(|it| it.0)
        .filter(|it| rules.skills[&it.attack.skill].height == Height::Middle);
    let from_shots =
        level.map(|shot| 10.0 * in_line(shot.position.truncate(), shot.direction, 4.0, 0.8));
    let from_marks = room_state.marks.iter().filter_map(|mark| {
        let eruption = rules.skills[&mark.attack.skill].eruption()?;
        let depth = (eruption.splash + 0.4 - mark.position.distance(place)).max(0.0);
        has_noticed(game, eruption.delay - mark.ticks_left).then_some(20.0 * depth)
    });
    let from_foes = room_state.living().map(|(_, foe)| {
        let radius = foe.build(&rules.monsters[&foe.kind]).radius;
        let crowding = 3.0 * (range.min(2.5) + radius - foe.position.distance(place)).max(0.0);
        // A charge follows a wind-up, so it is old news from its first tick.
        let is_attacking = matches!(foe.activity, Activity::Charging(_))
            || (foe.activity.skill().is_some() && has_noticed(game, foe.ticks));
        crowding
            + 8.0 * f64::from(is_attacking) * in_line(foe.position, foe.facing, 12.0, radius + 0.6)
    });
    from_shots.chain(from_marks).chain(from_foes).sum::<f64>()
        + 50.0 * f64::from(hurts(game, (game.state.room, cell_of(place))))
}
