//! An hour of random input on random terrain. Nobody may ever be inside anything, and a game that
//! is saved and resumed at any moment must go on exactly as one that never stopped.

use glam::DVec2;

use super::random::Random;
use super::soak::random_command;
use super::*;
use crate::content::Ruleset;
use crate::level::stage;
use crate::source::{Report, Source};

const SIZE: i32 = 16;
const HEADING: &str = "@STAGE 1\n@PROPERTY height 4\n@DEF ? secret\n@DEF u prop builtin:urn\n\
    @DEF o door\n@DEF / switch tag=a\n@DEF d door tag=a\n@DEF h monster thornhound\n\
    @DEF w monster wisp\n@DEF r monster wraith\n@DEF c monster crab\n@DEF i monster imp\n\
    @DEF G monster golem size=2\n@DEF t floor lift=1.5 tag=a\n@DEF l floor lift=2\n\
    @DEF L floor height=1 lift=-1\n@DEF C floor lift=1.5\n@DEF C ceiling height=1.75\n\
    @DEF _ floor height=-0.5 liquid\n@DEF % floor height=-0.25 hurts=1\n@DEF n ceiling height=0.5\n\
    @DEF N ceiling height=0.875\n@DEF v floor height=-1\n@DEF v ceiling height=0.25\n@ROOM 0 START\n";

pub(super) fn random_level(random: &mut Random, ruleset: &Ruleset) -> Arc<Level> {
    let mut pick = |from: &str| from.as_bytes()[random.below(from.len() as u64) as usize] as char;
    let (mut map, mut terrain) = (String::new(), String::new());
    for y in 0..SIZE {
        for x in 0..SIZE {
            let (tile, height) = match (x, y) {
                (0, 1) => ('/', '.'),
                (1, 1) => ('.', 't'),
                (0 | 15, _) | (_, 0 | 15) => ('W', '.'),
                (8, 8) => ('G', '.'),
                (6..=10, 6..=10) => ('.', pick("....1_")),
                _ => match pick("........................................WWW//?uodhwrci") {
                    '.' => ('.', pick("......11122345_%nNvllLCtt")),
                    tile => (tile, pick("..12")),
                },
            };
            map.push(tile);
            terrain.push(height);
        }
        (map, terrain) = (map + "\n", terrain + "\n");
    }
    let text = format!(
        "{HEADING}@SIZE {SIZE} {SIZE}\n@MAP\n{map}@TERRAIN\n{terrain}@SPAWN PLAYER 1 1\n@END\n"
    );
    let mut report = Report::default();
    let draft =
        stage::parse(&Source::new("a.stage", text), false, &ruleset.vocabulary, &mut report);
    assert!(!report.has_errors(), "{}", report.render(false));
    Arc::new(draft.level)
}

/// What a cylinder is inside of, if anything. It shares no code with the rules that it checks.
pub(super) fn intrusion(
    game: &Game,
    centre: DVec2,
    radius: f64,
    [feet, head]: [f64; 2],
) -> Option<String> {
    let around = game.surroundings();
    around.room.tiles.cells().find_map(|cell| {
        let nearest = centre.clamp(cell.as_dvec2(), cell.as_dvec2() + 1.0);
        if nearest.distance(centre) > radius - 1e-6 {
            return None;
        }
        let (floor, tile) = (around.floor(cell, 1.0), around.room.tiles.get(cell));
        let lintel = if matches!(tile, Tile::Door(_)) { floor + 1.0 } else { f64::INFINITY };
        let ceiling = around.room.ceiling_height(cell).map_or(lintel, |it| lintel.min(it.into()));
        let is_solid = tile != Tile::Prop && !around.is_open(cell);
        (is_solid || floor > feet + 1e-6 || ceiling < head - 1e-6)
            .then(|| format!("{centre} from {feet} to {head} is in {tile:?} {cell}, open from {floor} to {ceiling}"))
    })
}

fn assert_nobody_is_inside_anything(game: &Game, when: &str) {
    let (player, movement) = (&game.state.player, &game.rules.movement);
    let (feet, eye) = (player.feet(movement), player.footing.height + player.eye_height(movement));
    assert_eq!(
        intrusion(game, player.position, 0.25, [feet, eye + 0.05]),
        None,
        "the player, {when}"
    );
    assert_eq!(
        intrusion(game, player.position, 1e-3, [player.eye(movement); 2]),
        None,
        "the eye, {when}"
    );
    for (_, enemy) in game.room_state().living() {
        let (build, feet) = (enemy.build(&game.rules.monsters[&enemy.kind]), enemy.footing.height);
        let heights = [feet, feet + f64::from(build.size)];
        assert_eq!(
            intrusion(game, enemy.position, build.radius, heights),
            None,
            "{enemy:?}, {when}"
        );
    }
}

#[test]
fn an_hour_on_random_terrain_leaves_nobody_inside_anything_and_saves_change_nothing() {
    let minutes: u64 = std::env::var("CUB3D_SOAK_MINUTES").map_or(60, |it| it.parse().unwrap());
    let ruleset = edited_tables(&[IMMORTAL]).unwrap();
    let (mut saves_in_the_air, mut saves_on_lifts, mut fastest_eye) = (0, 0, 0.0_f64);
    for minute in 0..minutes {
        let mut random = Random::new(minute, 0);
        let level = random_level(&mut random, &ruleset);
        let mut game =
            Game::new(level.clone(), ruleset.rules.clone(), level.start, Setup::default());
        let (mut resumed, mut command) = (game.clone(), Command::default());
        let floors = Vec::from_iter(
            level.rooms[0].tiles.cells().filter(|&it| level.rooms[0].tiles.get(it) == Tile::Floor),
        );
        for tick in 0..3600 {
            if tick % 15 == 0 {
                command = random_command(&mut random);
            }
            // Chance alone would seldom get out of a pit.
            let cell = floors[random.below(floors.len() as u64) as usize];
            let around = game.surroundings();
            if tick % 400 == 399 && around.is_open(cell) && around.clearance(cell).fits(0.5) {
                let pose = Pose::centred(cell, crate::level::Direction::North);
                [&mut game, &mut resumed].into_iter().for_each(|it| it.place_player(pose));
            }
            let before = game.state.player;
            game.tick(command);
            resumed.tick(command);
            assert_nobody_is_inside_anything(&game, &format!("minute {minute}, tick {tick}"));

            let (player, movement) = (game.state.player, &game.rules.movement);
            let moved = (player.eye(movement) - before.eye(movement)).abs();
            fastest_eye = fastest_eye.max(moved - before.footing.fall_speed);
            let lift = level.rooms[0].lift_at(player.pose().cell());
            let is_riding = lift.is_some_and(|it| !game.room_state().lifts[it].is_still())
                && player.is_on_ground();
            if tick % 50 == 0 && (is_riding || !player.is_on_ground()) {
                assert_eq!(resumed.state, game.state, "minute {minute}, tick {tick}");
                let saved = serde_json::from_str(&serde_json::to_string(&game.state).unwrap());
                resumed = Game::resume(level.clone(), ruleset.rules.clone(), saved.unwrap());
                *if is_riding { &mut saves_on_lifts } else { &mut saves_in_the_air } += 1;
            }
        }
        assert_eq!(resumed.state, game.state, "minute {minute}");
    }
    println!(
        "saved {saves_in_the_air} times in the air and {saves_on_lifts} on lifts; eye {fastest_eye}"
    );
    assert!(saves_in_the_air > minutes && saves_on_lifts > minutes);
    // A jump, a step, a lift and a crouch can all move the eye at once, by 0.025 to 0.06 each.
    assert!(fastest_eye < 0.125, "{fastest_eye}");
}
