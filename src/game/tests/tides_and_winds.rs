//! The sea and the wind. A tide takes 32 seconds, and a gust comes every 8.

use super::*;
use Button::{Crouch, Forward};

const LEGEND: &str = "@DEF _ floor height=-1 tide=1\n@DEF s floor tide=1\n@DEF q floor height=1.25\n\
    @DEF c floor height=-1\n@DEF c ceiling height=0\n";
const SECOND: u32 = 60;

/// One row of a stage, with the player on its first cell and facing along it.
fn strand(row: &str, lines: &str) -> Game {
    let (wall, width) = ("W".repeat(row.len() + 1), row.len() + 2);
    let text = format!(
        "@STAGE 1\n@PROPERTY height 3\n{LEGEND}@ROOM 0 START\n@SIZE {width} 3\n@MAP\n{wall}W\nW{row}W\n\
         {wall}W\n@SPAWN PLAYER 1 1 EAST\n{lines}\n@END\n"
    );
    open("test.stage", &text, &[IMMORTAL])
}

fn floors(game: &Game) -> [f64; 2] {
    [1, 2].map(|x| game.surroundings().floor(Cell::new(x, 1), 1.0))
}

fn x(game: &Game) -> f64 {
    game.state.player.position.x
}

#[test]
fn the_sea_has_one_level_which_covers_each_floor_as_it_gets_there() {
    let mut game = strand("_s", "");
    let wanted = [[-1.0, 0.0], [-0.5, 0.0], [0.0; 2], [0.5; 2], [1.0; 2]];
    for (seconds, wanted) in [8, 2, 2, 2, 2].into_iter().zip(wanted) {
        hold(&mut game, seconds * SECOND, &[]);
        assert_eq!((floors(&game), game.state.player.footing.height), (wanted, wanted[0]));
        assert_eq!(game.surroundings().is_flooded(1), wanted[1] > 0.0);
    }
    let events = hold(&mut game, 16 * SECOND, &[]);
    assert_eq!((floors(&game), events), ([-1.0, 0.0], Vec::new()));
}

#[test]
fn sand_is_walked_at_the_ebb_and_waded_at_the_flood() {
    for (seconds, tiles) in [(0, 3.0), (16, 1.8)] {
        let mut game = strand("ssssss", "");
        hold(&mut game, seconds * SECOND, &[]);
        hold(&mut game, SECOND, &[Forward]);
        assert!((x(&game) - 1.5 - tiles).abs() < 1e-9, "{}", x(&game));
    }
}

#[test]
fn the_flood_lifts_the_player_to_a_quay_and_shuts_a_cave() {
    let mut game = strand("sq", "");
    hold(&mut game, 15 * SECOND, &[Forward]);
    assert_eq!(x(&game), 1.75);
    hold(&mut game, 2 * SECOND, &[Forward]);
    assert_eq!(x(&game), 2.75);

    let mut game = strand("_c", "");
    hold(&mut game, 16 * SECOND, &[]);
    hold(&mut game, 14 * SECOND, &[Forward]);
    assert_eq!(x(&game), 1.75);
    hold(&mut game, 3 * SECOND, &[Forward]);
    assert_eq!(x(&game), 2.75);
}

#[test]
fn a_game_saved_on_a_rising_tide_goes_on_as_the_unbroken_one_does() {
    let mut unbroken = strand("q_sss_s_s.", "@SPAWN ENEMY 10 1 thornhound");
    unbroken.state.rooms[0].enemies[0].activity = Activity::Hunting;
    hold(&mut unbroken, 11 * SECOND + 7, &[]);
    let state = serde_json::from_str(&serde_json::to_string(&unbroken.state).unwrap()).unwrap();
    let mut resumed = Game::resume(unbroken.level.clone(), unbroken.rules.clone(), state);
    assert_eq!(hold(&mut resumed, 30 * SECOND, &[]), hold(&mut unbroken, 30 * SECOND, &[]));
    assert_eq!(resumed.state, unbroken.state);
    assert!(enemy(&unbroken, 0).position.x < 4.0, "it crosses while the tide is in");
}

#[test]
fn a_gust_warns_and_then_pushes_whoever_is_not_braced_or_sheltered() {
    let blown = |side: &str, start: f64, buttons: &[Button]| {
        let mut game = strand("............", &format!("@PROPERTY wind {side} 2"));
        game.place_player(Pose::new(start, 1.5, 90.0));
        assert_eq!(hold_until(&mut game, buttons, |it| *it == Event::Gusted), 4 * SECOND + 1);
        hold(&mut game, 90, buttons);
        assert_eq!(x(&game), start);
        hold(&mut game, 3 * SECOND, buttons);
        ((x(&game) - start) * 10.0).round() / 10.0
    };
    // It pushes for the last 2.4 seconds.
    assert_eq!([blown("west", 4.0, &[]), blown("east", 9.0, &[])], [4.8, -4.8]);
    assert_eq!([blown("west", 4.0, &[Crouch]), blown("west", 2.0, &[])], [0.0; 2]);
}
