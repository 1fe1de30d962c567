//! Random inputs, for as long as `CUB3D_SOAK_MINUTES` says: two by default.

use random::Random;

use super::*;
use crate::content::campaign;

fn random_command(random: &mut Random) -> Command {
    use Button::{Back, Crouch, Fire, Forward, Jump, Left, Right, Run, Use};
    let odds = [
        (Forward, 7),
        (Back, 2),
        (Left, 2),
        (Right, 2),
        (Run, 5),
        (Jump, 1),
        (Crouch, 1),
        (Use, 5),
        (Fire, 4),
    ];
    let held: Vec<_> = odds
        .into_iter()
        .filter(|(_, odds)| random.below(10) < *odds)
        .map(|(button, _)| button)
        .collect();
    Command {
        turn: Angle::from_degrees(random.signed() * 6.0),
        look: Angle::from_degrees(random.signed() * 2.0),
        weapon: random.chance(1000).then(|| random.below(10) as u8),
        ..holding(&held)
    }
}

#[test]
fn no_body_ever_enters_a_wall_and_the_state_does_not_grow() {
    let minutes: u64 =
        std::env::var("CUB3D_SOAK_MINUTES").map_or(2, |minutes| minutes.parse().unwrap());
    let mut random = Random::new(1, 1);
    for stage in 1..=5 {
        let level = campaign::stage(stage, LoadOptions::default()).unwrap().level;
        let rules = edited_tables(&[IMMORTAL]).unwrap().rules;
        let mut game = Game::new(level.clone(), rules, level.start, Setup::default());
        let size = |game: &Game| serde_json::to_string(&game.state).unwrap().len();
        let (first_size, mut command) = (size(&game), Command::default());
        for tick in 0..minutes * 3600 / 5 {
            if tick % 20 == 0 {
                command = random_command(&mut random);
            }
            // Chance alone would seldom get past the first room.
            if tick % 240 == 0 {
                let room = random.below(level.rooms.len() as u64) as usize;
                game.enter(room, level.rooms[room].gates[0].arrival);
            }
            game.tick(command);
            let enemies = game.room_state().living().map(|(_, enemy)| enemy.position);
            for body in enemies.chain([game.state.player.position]) {
                let clear = game.surroundings().clear_of_walls(body, 0.24);
                assert_eq!(
                    clear,
                    Some(body),
                    "stage {stage}, room {}, tick {tick}",
                    game.state.room
                );
            }
        }
        assert!(size(&game) < 2 * first_size, "{} from {first_size}", size(&game));
    }
}
