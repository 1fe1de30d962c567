//! Moving and fighting through height. `tests/cli/terrain.rs` has the player's plain moves.

use glam::DVec2;

use super::*;
use crate::level::STEP;
use Button::{Back, Crouch, Fire, Forward, Jump, Run, Use};

const LEGEND: &str = "HEIGHT 5\nDEF a floor height=0.25\nDEF b floor height=0.5\n\
    DEF c floor height=0.75\nDEF d floor height=1\nDEF ^ floor height=2\nDEF _ floor height=-2\n\
    DEF v floor height=-1\nDEF L floor lift=2\nDEF U floor height=2 lift=0\nDEF l floor lift=-2\n\
    DEF C floor lift=2\nDEF C ceiling height=2.5\nDEF n ceiling height=0.75\n\
    DEF % floor hurts=30\nDEF ~ floor liquid\nDEF ! switch tag=a\nDEF g door tag=a\n\
    DEF B floor height=-2 lift=0 tag=a\nDEF ? secret\nDEF T item staff\nDEF p item pistol\n\
    DEF h monster thornhound\nDEF H monster thornhound\nDEF H floor height=2\n\
    DEF j monster thornhound\nDEF j floor height=1\nDEF u monster thornhound\nDEF u floor height=-2\n\
    DEF m monster drowned\nDEF M monster drowned\nDEF M floor height=2\nDEF w monster wisp\n\
    DEF i monster imp\nDEF G monster golem size=2.5\nDEF F monster golem\nDEF + item tonic\n\
    DEF K floor height=1 lift=0\nDEF k floor lift=1\nDEF O floor height=-2 lift=0.5\nDEF o floor height=0.25 lift=-2\nDEF o ceiling height=0.5\n\
    DEF r monster crab\nDEF R monster crab\nDEF R floor height=0.75\nDEF y monster crab\nDEF y floor height=1\n\
    DEF $ item chest\nDEF $ floor height=2\n";

/// A game in a scene of these rows, parted by blanks, with walls round them.
fn terrain(rows: &str, edits: Edits) -> Game {
    let mut text = format!("F 0,0,0\nC 0,0,0\n{LEGEND}");
    text.extend(["NO", "SO", "WE", "EA"].map(|side| format!("{side} builtin:brick\n")));
    let wall = "1".repeat(rows.split(' ').next().unwrap().len() + 2);
    open("test.cub", &format!("{text}{wall}\n1{}1\n{wall}", rows.replace(' ', "1\n1")), edits)
}

/// Such a game with its first monster awake, and a player who cannot die.
fn hunted(rows: &str) -> Game {
    let mut game = terrain(rows, &[IMMORTAL]);
    game.state.rooms[0].enemies[0].activity = Activity::Hunting;
    game
}

fn eye(game: &Game) -> f64 {
    game.state.player.eye(&game.rules.movement)
}

/// The places of the first monster's feet on each tick.
fn trail(game: &mut Game, ticks: u32) -> Vec<glam::DVec3> {
    let tick = |_| {
        game.tick(Command::default());
        enemy(game, 0).position.extend(enemy(game, 0).footing.height)
    };
    (0..ticks).map(tick).collect()
}

fn is_bitten_within(game: &mut Game, ticks: u32) -> bool {
    hold(game, ticks, &[]).iter().any(is_hurt)
}

fn look_at(game: &mut Game, slope: f64) {
    let pitch = slope.atan().to_degrees() - game.state.player.pose().pitch;
    game.tick(Command { look: Angle::from_degrees(pitch), ..Command::default() });
}

#[test]
fn the_eye_never_moves_faster_on_stairs_than_in_a_jump() {
    // A jump leaves the ground at 4 × 0.3 / 36 a tick. Running adds a step before the last is over.
    let mut game = terrain("Eabcdcba0", &[]);
    for buttons in [[Forward, Forward], [Back, Back], [Forward, Run], [Back, Run]] {
        for _ in 0..200 {
            let before = eye(&game);
            assert!(!game.tick(holding(&buttons)).contains(&Event::Landed));
            assert!((eye(&game) - before).abs() < 0.04, "{before} to {}", eye(&game));
        }
        assert_eq!(eye(&game), 0.5);
    }
}

#[test]
fn a_stair_holds_and_a_ledge_stops_at_any_speed() {
    let mut game =
        terrain("Eabcd^^", &[("Constants.tsv", "RunSpeed\tdouble\t5", "RunSpeed\tdouble\t100")]);
    hold(&mut game, 60, &[Forward, Run]);
    assert_eq!((game.state.player.position.x, eye(&game)), (5.75, 1.5));
}

#[test]
fn a_ceiling_cuts_a_jump_short() {
    let mut game = terrain("Enn", &[]);
    hold(&mut game, 20, &[Forward]);
    let highest = (0..80).map(|_| (game.tick(holding(&[Jump])), eye(&game)).1).fold(0.0, f64::max);
    assert!((highest - (0.75 - 0.05)).abs() < 1e-9, "{highest}");
}

#[test]
fn a_lift_waits_under_a_ceiling_until_its_rider_ducks() {
    let mut game = terrain("EC", &[]);
    hold(&mut game, 200, &[Forward]);
    assert_eq!((game.state.player.footing.height, health(&game)), (2.5 - 0.75, 100));
    assert_eq!(game.usable().map(|it| it.0), Some(Usable::Lift));
    hold(&mut game, 60, &[Crouch]);
    hold(&mut game, 60, &[]);
    assert_eq!((game.state.player.footing.height, eye(&game)), (2.0, 2.3));
}

#[test]
fn a_lift_that_rests_high_comes_down_to_whoever_walks_into_it() {
    let mut game = terrain("EU^$", &[]);
    hold(&mut game, 300, &[Forward]);
    assert_eq!((eye(&game), amount(&game, "gold")), (2.5, 60));
}

#[test]
fn an_item_on_a_ledge_is_not_taken_from_below() {
    let reach = ("Constants.tsv", "PickUpReach\tdouble\t0.7", "PickUpReach\tdouble\t1.2");
    let mut game = terrain("E$", &[reach]);
    hold(&mut game, 100, &[Forward, Jump]);
    assert_eq!(amount(&game, "gold"), 0);
}

#[test]
fn a_secret_wall_leaves_behind_the_item_that_it_stops_on() {
    let mut game = terrain("E?0T0", &[]);
    hold(&mut game, 100, &[Use]);
    assert_eq!(game.room_state().pickups[0].position, DVec2::new(3.5, 1.5));
    hold(&mut game, 40, &[Forward]);
    assert_eq!(game.state.inventory.in_hand.as_str(), "staff");
}

#[test]
fn a_switch_in_another_room_has_done_its_work_on_the_players_return() {
    let text = "@STAGE 1\n@DEF / switch tag=A\n@DEF g door tag=a\n@DEF t floor lift=0.25 tag=a\n\
        @ROOM 0 START\n@SIZE 5 3\n@MAP\nWWWWW\nEg.tD\nWWWWW\n@SPAWN PLAYER 2 1 EAST\n@CONNECT EAST 1\n@END\n\
        @ROOM 1 ITEM\n@SIZE 3 3\n@MAP\nWWW\nD./\nWWW\n@CONNECT WEST 0\n@END";
    let mut game = open("a.stage", text, &[]);
    hold_until(&mut game, &[Forward], |event| *event == Event::EnteredRoom);
    assert!(
        hold(&mut game, 30, &[Use]).iter().filter(|it| matches!(it, Event::Threw(_))).count() == 1
    );
    hold_until(&mut game, &[Back], |event| *event == Event::EnteredRoom);
    assert!(game.room_state().doors[0].is_passable());
    assert_eq!(eye(&game), 0.25 + 0.5);
}

#[test]
fn a_walker_takes_the_stairs_up_and_down() {
    let mut game = hunted("E00h 000a 0dcb");
    game.place_player(Pose::new(2.5, 3.5, 0.0));
    assert!(is_bitten_within(&mut game, 300));
    assert!(enemy(&game, 0).footing.height >= 0.75);
    game.place_player(Pose::new(1.5, 1.5, 0.0));
    assert!(is_bitten_within(&mut game, 300));
}

#[test]
fn a_walker_rides_a_lift_up_and_calls_one_that_is_away() {
    for rows in ["h0L^^E", "h0U^^E"] {
        let mut game = hunted(rows);
        game.place_player(Pose::new(5.5, 1.5, 0.0));
        assert!(is_bitten_within(&mut game, 600), "{rows}");
        assert_eq!(enemy(&game, 0).footing.height, 2.0, "{rows}");
    }
    // With the lift at the bottom of its shaft, it waits for a ride down, and does not jump.
    let mut game = hunted("H^L000E");
    let trail = trail(&mut game, 600);
    assert!(
        trail.windows(2).all(|pair| pair[0].z - pair[1].z < 1.5 / 60.0 + 1e-9 || pair[0].z <= STEP)
    );
    assert!(health(&game) < 1_000_000);
}

#[test]
fn a_walker_drops_where_it_can_come_back_or_must_but_not_into_a_pit_on_the_way() {
    // The drop is shorter than the stairs, by which it could return.
    let mut game = hunted("jdddd 0111c 0111b E000a");
    assert!(trail(&mut game, 200).iter().all(|at| at.x < 2.5));
    assert!(health(&game) < 1_000_000);
    assert!(is_bitten_within(&mut hunted("H^00E"), 300));
    // The pit leads straight to the player's own level no more than the way round it does.
    let mut game = hunted("h___E 0___0 00000");
    assert!(trail(&mut game, 400).iter().all(|at| at.z == 0.0));
    assert!(health(&game) < 1_000_000);
}

#[test]
fn a_walker_finds_the_player_by_any_steps_and_lifts_that_lead_there() {
    let mut random = random::Random::new(1, 0);
    let floors = |symbol: u8| match symbol {
        b'k' | b'K' => vec![0.0, 1.0],
        b'1' | b'%' => vec![],
        b'a'..=b'd' => vec![f64::from(symbol - b'a' + 1) / 4.0],
        b'y' | b'j' => vec![1.0],
        _ => vec![0.0],
    };
    let mut tried = 0;
    while tried < crate::testing::seeded(300).cases {
        let palette =
            ["00abcdd", "000dddk", "000dddkK1", "00ddk%1ab", "0aabbcc1"][random.below(5) as usize];
        let mut pick = |from: &str| from.as_bytes()[random.below(from.len() as u64) as usize];
        let mut rows = [(); 3].map(|()| [(); 6].map(|()| pick(palette)));
        (rows[0][0], rows[2][5]) = (b'E', pick("ryhj"));
        let at = |cell: Cell| floors(rows[cell.y as usize][cell.x as usize]);
        let joins =
            |from, to| at(from).iter().any(|a| at(to).iter().any(|b: &f64| (a - b).abs() <= STEP));
        if crate::level::Grid::<bool>::new(Cell::new(6, 3))
            .flood_by([Cell::ZERO], joins)
            .get(Cell::new(5, 2))
        {
            let rows = rows.map(|row| String::from_utf8_lossy(&row).into_owned()).join(" ");
            let mut game = hunted(&rows);
            assert!(
                (0..3600).any(|_| game.tick(Command::default()).iter().any(is_hurt)),
                "{rows}: {:?}",
                enemy(&game, 0)
            );
            tried += 1;
        }
    }
}

#[test]
fn a_walker_gets_past_a_lift_that_overshoots_and_the_lip_of_a_ledge() {
    for rows in ["uO00E", "E00R"] {
        assert!(is_bitten_within(&mut hunted(rows), 900), "{rows}");
    }
    let mut game = hunted("E00R");
    game.place_player(Pose::new(3.75, 1.5, 90.0));
    assert!(is_bitten_within(&mut game, 600));
}

#[test]
fn a_lift_with_no_room_on_it_comes_down_too() {
    let mut game = terrain("Eo", &[]);
    hold(&mut game, 60, &[Forward, Crouch]);
    assert!(game.state.player.position.x > 2.0);
}

#[test]
fn each_jump_from_a_floor_that_hurts_costs_a_third_of_a_second_on_it() {
    let mut game = terrain("E%0", &[]);
    hold(&mut game, 36, &[Forward, Jump]);
    assert_eq!(health(&game), 100, "a jump from firm ground clears it");
    game.place_player(Pose::new(2.5, 1.5, 90.0));
    hold(&mut game, 3 * 36 - 1, &[Jump]);
    assert!((3 * 10..=3 * 10 + 2).contains(&(100 - health(&game))), "{}", health(&game));
}

#[test]
fn a_stage_starts_beside_a_floor_that_hurts_and_not_on_it() {
    let text = "@STAGE 1\n@DEF % floor hurts=50\n@ROOM 0 START\n@SIZE 5 3\n@MAP\nWWWWW\nE.%.W\nWWWWW\n@END";
    assert_eq!(open("a.stage", text, &[]).state.player.position, DVec2::new(1.5, 1.5));
}

#[test]
fn a_flier_crosses_a_gap_at_which_a_walker_stops() {
    let across = |rows: &str| {
        trail(&mut hunted(rows), 900).into_iter().max_by(|a, b| a.x.total_cmp(&b.x)).unwrap()
    };
    let (flier, walker) = (across("w0________E"), across("h0________E"));
    assert!(flier.x > 6.0 && flier.z == 0.0, "{flier}");
    assert!(walker.x <= 3.0 - 0.3 + 1e-9 && walker.z == 0.0, "{walker}");
    let mut game = hunted("w00^0000000E");
    assert!(trail(&mut game, 600).iter().any(|at| at.z >= 2.0));
    assert!(health(&game) < 1_000_000);
}

#[test]
fn a_dead_flier_falls() {
    let mut game = hunted("w0________E");
    trail(&mut game, 120);
    assert!(enemy(&game, 0).position.x > 3.5);
    TickContext::of(&mut game, &mut Vec::new()).hurt_enemy(0, 1000);
    assert_eq!(trail(&mut game, 60)[59].z, -2.0);
}

#[test]
fn a_shooter_holds_high_ground_and_hits_from_it() {
    let mut game = hunted("^M000000000E dcba00000000");
    assert!(trail(&mut game, 900).iter().all(|at| *at == glam::dvec3(2.5, 1.5, 2.0)));
    assert!(health(&game) < 1_000_000);
}

#[test]
fn a_ledge_hides_a_crouching_player_and_stops_a_level_shot() {
    let wakes = |buttons: &[Button]| {
        let mut game = terrain("m0000bE", &[]);
        game.state.player.arrive(
            Pose::new(7.5, 1.5, 0.0),
            crate::level::Clearance { floor: 0.0, ceiling: 0.5 },
            &game.rules.movement,
        );
        hold(&mut game, 60, buttons);
        enemy(&game, 0).is_awake()
    };
    assert_eq!([wakes(&[Crouch]), wakes(&[Jump])], [false, true]);

    let mut game = terrain("Ep00H", &[BLIND, NO_CRITICALS]);
    hold(&mut game, 20, &[Forward]);
    hold(&mut game, 20, &[Back]);
    hold(&mut game, 20, &[Fire]);
    assert_eq!(lost(&game, 0), 0);
    // Its back is 2.62 up and 3.7 away, and the edge of its ledge is 2 up and 3.5 away.
    look_at(&mut game, (2.5 - 0.5) / 3.7);
    hold(&mut game, 20, &[Fire]);
    assert!(lost(&game, 0) > 0);
}

#[test]
fn a_splash_and_a_blade_do_not_reach_down_a_cliff() {
    let hurts = |rows: &str, slot: u8| {
        let mut game = terrain(rows, &[BLIND]);
        hold(&mut game, 20, &[Forward]);
        equip(&mut game, slot);
        hold(&mut game, 1, &[Fire]);
        hold(&mut game, 30, &[]);
        lost(&game, 0) > 0
    };
    // The fireball bursts on the wall, beside the hound or high above it.
    assert_eq!([hurts("ET00 111h", 4), hurts("ET00 111u", 4)], [true, false]);
    assert_eq!([hurts("ETh", 1), hurts("ETu", 1)], [true, false]);
}

#[test]
fn noise_goes_over_a_ledge_but_a_great_height_deadens_it() {
    let wakes = |rows: &str| {
        let mut game = terrain(rows, &[BLIND]);
        game.tick(Command { turn: Angle::from_degrees(180.0), ..Command::default() });
        TickContext::of(&mut game, &mut Vec::new()).make_noise(5.0);
        enemy(&game, 0).is_awake()
    };
    assert_eq!(["E0^0h", "E00H", "E000H"].map(wakes), [true, true, false]);
}

#[test]
fn a_large_monster_strikes_from_its_edge_but_fits_no_small_door() {
    let mut game = hunted("00000000 0G00000E 00000000");
    assert!(
        (enemy(&game, 0).build(&game.rules.monsters[&enemy(&game, 0).kind]).radius
            - 0.4 * 2.5 / 0.86)
            .abs()
            < 1e-6
    );
    assert!(is_bitten_within(&mut game, 900));
    let farthest =
        |rows: &str| trail(&mut hunted(rows), 1200).iter().map(|at| at.x).fold(0.0, f64::max);
    assert!(farthest("0000100000 0G00D0000E 0000100000") < 5.0);
    assert!(farthest("0000100000 0F00D0000E 0000100000") > 5.5);
    // It goes round by a way that is wide enough.
    assert!(
        farthest("000010000 0G000000E 000010000 000010000 000000000 000000000 000000000") > 6.0
    );
}

#[test]
fn a_monster_that_is_too_large_for_its_place_shrinks_with_a_warning() {
    let game = terrain("E0G0", &[]);
    // A radius of 0.5 is the most that the corridor takes: 1.075 in size, or 1.0625 in sixteenths.
    assert_eq!(enemy(&game, 0).unusual_build.map(|it| it.size), Some(1.0625));
}

#[test]
fn a_walker_goes_round_lava_wades_slowly_and_burns_if_it_stands_in_it() {
    let mut game = hunted("h%%%E 0%%%0 00000");
    assert!(is_bitten_within(&mut game, 400) && lost(&game, 0) == 0);
    let covered = |rows: &str| {
        let trail = trail(&mut hunted(rows), 120);
        trail[119].x - trail[59].x
    };
    let (dry, wet) = (covered("F000000000000000000E"), covered("F~~~~~~~~~~~~~~~~~~E"));
    assert!((dry - 0.95).abs() < 1e-9 && (wet - 0.95 * 0.6).abs() < 1e-9, "{dry} {wet}");

    let mut game = terrain("F%1E", &[]);
    game.state.rooms[0].enemies[0].position.x = 2.5;
    game.state.rooms[0].enemies[0].fighter.stats.speed = 0;
    hold(&mut game, 120, &[]);
    assert_eq!(lost(&game, 0), 60);
}

#[test]
fn attacks_pass_a_friend_and_harm_only_the_other_side() {
    let mut game = terrain("Ep0h00m", &[IMMORTAL, BLIND]);
    game.state.rooms[0].enemies[0].side = Side::Friendly;
    game.state.rooms[0].enemies[0].fighter.health = 40;
    hold(&mut game, 20, &[Forward]);
    hold(&mut game, 20, &[Fire]);
    assert!(lost(&game, 0) == 0 && lost(&game, 1) > 0);
    hold_until(&mut game, &[], |event| matches!(event, Event::Hit { enemy: FIRST, .. }));
    assert_eq!(health(&game), 1_000_000);
}

#[test]
fn ids_are_unique_in_a_stage_and_a_save_without_them_gets_them() {
    let level = crate::content::campaign::stage(1, LoadOptions::default()).unwrap().level;
    let game = Game::new(
        level.clone(),
        crate::content::Ruleset::default().rules,
        level.start,
        Setup::default(),
    );
    let ids = |game: &Game| {
        Vec::from_iter(game.state.rooms.iter().flat_map(|it| &it.enemies).map(|it| it.id))
    };
    let unique = std::collections::BTreeSet::from_iter(ids(&game));
    assert!(
        unique.len() == ids(&game).len() && unique.len() > 10 && !unique.contains(&ActorId::Player)
    );

    let mut old = game.state.clone();
    (old.room, old.monster_count) =
        (old.rooms.iter().rposition(|it| !it.enemies.is_empty()).unwrap(), 0);
    old.rooms.iter_mut().flat_map(|it| &mut it.enemies).for_each(|it| it.id = ActorId::default());
    let resumed = Game::resume(level, game.rules.clone(), old);
    assert_eq!(std::collections::BTreeSet::from_iter(ids(&resumed)), unique);
    assert_eq!(enemy(&resumed, 0).id, FIRST, "a released shot names its user by index");
}

#[test]
fn in_the_waterworks_the_giant_stops_at_the_open_door_and_the_wisp_keeps_above_the_lava() {
    let scene = include_str!("../../../maps/showcase/waterworks.cub");
    let mut game = open("waterworks.cub", scene, &[IMMORTAL]);
    let index_of =
        |kind: &str| game.room_state().enemies.iter().position(|it| it.kind.as_str() == kind);
    let (giant, wisp) = (index_of("golem").unwrap(), index_of("wisp").unwrap());
    game.place_player(Pose::new(16.5, 12.5, 0.0));
    hold(&mut game, 600, &[]);
    let flier = enemy(&game, wisp);
    assert!(
        flier.position.y > 7.0 && flier.footing.height == 0.0 && lost(&game, wisp) == 0,
        "{flier:?}"
    );

    game.place_player(Pose::new(13.5, 12.5, 90.0));
    hold(&mut game, 40, &[Use]);
    game.place_player(Pose::new(11.5, 14.5, 90.0));
    game.state.rooms[0].enemies[giant].position = DVec2::new(20.5, 14.5);
    game.state.rooms[0].enemies[giant].activity = Activity::Hunting;
    let places =
        (0..3600).map(|_| (game.tick(Command::default()), enemy(&game, giant).position.x).1);
    let nearest = places.fold(f64::MAX, f64::min);
    // The wall is at x = 15, and the giant's radius is 0.4 × 2.5 / 0.86. It comes on until the
    // lintel hides the player from it.
    assert!(game.room_state().doors[0].is_passable());
    assert!((15.0 + 0.4 * 2.5 / 0.86..17.0).contains(&nearest), "{nearest}");
}

#[test]
fn a_monster_that_the_tables_make_large_rides_a_lift_that_is_wide_enough() {
    let large =
        ("Monster.tsv", "0.38\t200\tbrute\tmonster-crab\t0.68", "0.9\t200\tbrute\tmonster-crab\t2");
    let highest = |rows: &str| {
        let mut game = terrain(rows, &[IMMORTAL, large]);
        game.place_player(Pose::new(10.5, 2.5, 0.0));
        game.state.rooms[0].enemies[0].activity = Activity::Hunting;
        trail(&mut game, 900).iter().map(|at| at.z).fold(0.0, f64::max)
    };
    assert_eq!(highest("0000LLL^^^^ 0r00LLL^^^^ E000LLL^^^^"), 2.0);
    assert_eq!(highest("000000L^^^^ 0r0000L^^^^ E00000L^^^^"), 0.0);
}
