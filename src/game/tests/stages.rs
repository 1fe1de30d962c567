use super::*;

/// A stage of 13 by 7 rooms in a row after a `START` room. Each of `rooms` is a type and any tags.
fn stage(number: u32, rooms: &[&str], edits: Edits) -> Game {
    let mut text = format!("@STAGE {number}\n");
    for (id, room) in ["START"].iter().chain(rooms).enumerate() {
        let (west, east) =
            (if id > 0 { 'D' } else { 'W' }, if id < rooms.len() { 'D' } else { 'E' });
        let (wall, floor) = ("W".repeat(13), "W...........W\n".repeat(2));
        text += &format!(
            "@ROOM {id} {room}\n@SIZE 13 7\n@MAP\n{wall}\n{floor}{west}...........{east}\n{floor}{wall}\n"
        );
        text.extend((id > 0).then(|| format!("@CONNECT WEST {}\n", id - 1)));
        text.extend((id < rooms.len()).then(|| format!("@CONNECT EAST {}\n", id + 1)));
        text += "@END\n";
    }
    open("test.stage", &text, edits)
}

fn kinds(game: &Game, room: usize) -> Vec<&str> {
    game.state.rooms[room].enemies.iter().map(|enemy| enemy.kind.as_str()).collect()
}

#[test]
fn each_type_of_room_is_filled_as_the_format_says() {
    let game = stage(2, &["NORMAL", "ITEM", "KEY", "BOSS", "EXIT"], &[]);
    let counts =
        game.state.rooms.iter().map(|room| (room.enemies.len().min(1), room.pickups.len()));
    assert!(counts.eq([(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (0, 0)]));
    let is_coastal = |kind: &&str| {
        ["crab", "drowned", "thornhound", "wisp"].contains(&kind.trim_end_matches("_elite"))
    };
    assert!((4..=6).contains(&kinds(&game, 1).len()) && kinds(&game, 1).iter().all(is_coastal));
    assert_eq!(kinds(&game, 4), ["boss_coast"]);
}

#[test]
fn spawn_lines_take_the_place_of_what_the_type_implies() {
    let rooms = [
        "NORMAL\n@SPAWN ENEMY 5 2 golem",
        "ITEM\n@SPAWN ITEM 5 2 tonic",
        "BOSS\n@SPAWN ENEMY 9 2",
        "BOSS\n@SPAWN ENEMY 9 2 imp",
    ];
    let game = stage(1, &rooms, &[]);
    assert_eq!([1, 3, 4].map(|room| kinds(&game, room)), [["golem"], ["boss_forest"], ["imp"]]);
    assert_eq!(game.state.rooms[2].pickups.len(), 1);
    assert!([3, 4].iter().all(|&room| game.state.rooms[room].enemies[0].is_guardian));
}

#[test]
fn monsters_grow_with_the_stage_and_with_depth() {
    let health = |number: u32| {
        let game = stage(number, &["NORMAL\n@SPAWN ENEMY 5 2 golem"; 3], &[]);
        [1, 3].map(|room| game.state.rooms[room].enemies[0].fighter.health)
    };
    // The health is 180 times the factors of levels 1 and 2, and of 5 and 6.
    assert_eq!([health(1), health(3)], [[180, 189], [216, 225]]);
}

#[test]
fn the_seed_decides_an_encounter_and_a_sure_awakening_makes_it_elite() {
    let game = stage(5, &["NORMAL"], &[("MonsterAwakening.tsv", "\t1200", "\t10000")]);
    assert!(kinds(&game, 1).iter().all(|kind| kind.ends_with("_elite")));
    let with = |seed, has_enemies| {
        Game::new(
            game.level.clone(),
            game.rules.clone(),
            game.level.start,
            Setup { seed, has_enemies, ..Setup::default() },
        )
        .state
        .rooms
    };
    assert!(with(0, true) == game.state.rooms && with(1, true) != game.state.rooms);
    assert!(with(0, false)[1].enemies.is_empty());
}

#[test]
fn a_boss_seals_its_room_and_calls_a_wave_with_each_phase() {
    let mut game = stage(1, &["BOSS"], &[IMMORTAL]);
    hold_until(&mut game, &[Button::Forward], |event| *event == Event::EnteredRoom);
    hold(&mut game, 1, &[]);
    assert!(hold(&mut game, 30, &[Button::Back]).contains(&Event::Sealed));
    TickContext::of(&mut game, &mut Vec::new()).hurt_enemy(0, 300);
    assert_eq!(kinds(&game, 1), ["boss_forest", "thornhound", "thornhound"]);
    TickContext::of(&mut game, &mut Vec::new()).hurt_enemy(0, 9999);
    hold_until(&mut game, &[Button::Back], |event| *event == Event::EnteredRoom);
    assert!(game.state.rooms[1].enemies[0].activity == Activity::Dead && game.state.room == 0);
}

#[test]
fn a_state_that_no_longer_fits_begins_its_stage_again_with_the_players_things() {
    let mut old = stage(1, &["KEY"], &[]);
    hold(&mut old, 300, &[Button::Forward, Button::Fire]);
    let same = Game::resume(old.level.clone(), old.rules.clone(), old.state.clone());
    assert_eq!((&same.state, same.state.room), (&old.state, 1));

    let new = stage(1, &["KEY", "NORMAL"], &[]);
    let moved = Game::resume(new.level, new.rules, old.state.clone());
    assert_eq!(
        (moved.state.room, moved.state.inventory.score, amount(&moved, "cells")),
        (0, 200, 45)
    );
}

#[test]
fn a_boss_in_the_middle_faces_the_way_in_whichever_door_that_is() {
    for (back, on, facing) in [("WEST", "EAST", -1.0), ("EAST", "WEST", 1.0)] {
        let end = |side: &str| if side == "EAST" { "W.D" } else { "D.W" };
        let (first, last) = (end(on), end(back));
        let text = format!(
            "@STAGE 1\n\
            @ROOM 0 START\n@SIZE 3 3\n@MAP\nWWW\n{first}\nWWW\n@CONNECT {on} 1\n@END\n\
            @ROOM 1 BOSS\n@SIZE 7 3\n@MAP\nWWWWWWW\nD.....D\nWWWWWWW\n\
            @CONNECT {back} 0\n@CONNECT {on} 2\n@END\n\
            @ROOM 2 EXIT\n@SIZE 3 3\n@MAP\nWEW\n{last}\nWWW\n@CONNECT {back} 1\n@END"
        );
        let game = open("test.stage", &text, &[]);
        assert_eq!(game.state.rooms[1].enemies[0].facing, glam::DVec2::new(facing, 0.0));
    }
}

#[test]
fn a_boss_out_of_reach_seals_nothing() {
    let is_sealing = |tile: &str| {
        let text = format!(
            "@STAGE 1\n@DEF L locked toll\n@DEF d door\n\
            @ROOM 0 START\n@SIZE 3 3\n@MAP\nWWW\nE.D\nWWW\n@CONNECT EAST 1\n@END\n\
            @ROOM 1 BOSS\n@SIZE 5 3\n@SPAWN ENEMY 3 1\n@MAP\nWWWWW\nD.{tile}.W\nWWWWW\n@CONNECT WEST 0\n@END"
        );
        open("test.stage", &text, &[]).state.rooms[1].enemies[0].is_guardian
    };
    assert_eq!(["d", "L", "W"].map(is_sealing), [true, false, false]);
}
