//! A fight with a guardian: its entrance, its phases and their rules, its marks, and its death.

use glam::DVec2;

use super::*;
use crate::content::LoadedLevel;
use crate::game::{Activity, Angle, Button, Command, Event, Setup, Status};
use crate::level::{Cell, Pose};

const STURDY: Edit = ("Constants.tsv", "PlayerHp\tint\t100", "PlayerHp\tint\t1000000");
const NO_CRITICALS: Edit = ("Constants.tsv", "PlayerCritRate\tint\t800", "PlayerCritRate\tint\t0");
const PLENTY: Edit = ("Item.tsv", "item-cells\t80\t200", "item-cells\t9000\t9000");

/// The player faces a guardian five tiles off, and has woken it.
fn duel(boss: &str, outfit: &str) -> Play {
    let edits = [NO_MISSIONS[0], NO_MISSIONS[1], STURDY, NO_CRITICALS, PLENTY];
    let mut play =
        Play::edited(outfit, &format!("@PROPERTY height 5\n@SPAWN ENEMY 7 3 {boss}"), &edits);
    play.run("travel 1");
    play.until("wait", |it| it.foe().is_awake());
    play
}

fn guardian(play: &mut Play) -> &mut Enemy {
    &mut play.0.game_mut().state.rooms[0].enemies[0]
}

/// Keeps a guardian and its helpers where they are, with no time to attack.
fn pin(play: &mut Play) {
    for foe in play.0.game_mut().state.rooms[0].enemies.iter_mut().filter(|it| it.is_living_foe()) {
        foe.fighter.stats.speed = 0;
        foe.hold_fire();
    }
}

/// What one shot takes from a guardian that is ready for it, before any later one.
fn shot(play: &mut Play) -> u32 {
    play.until("wait", |it| it.foe().activity != Activity::Rousing);
    pin(play);
    play.run("30 wait");
    let before = play.foe().fighter.health;
    play.run("1 fire");
    before - play.foe().fighter.health
}

fn leave_at(play: &mut Play, thirds: u32) {
    let fighter = &mut guardian(play).fighter;
    fighter.health = fighter.stats.hp * thirds / 3 + 1;
}

#[test]
fn nothing_hurts_it_during_its_entrance() {
    let mut play = duel("boss_forest", "");
    let taken = play.until("fire", |it| it.foe().activity != Activity::Rousing);
    assert_eq!(
        (taken, play.foe().fighter.health_left()),
        (ticks("GuardianConst", "EntranceTime"), 1.0)
    );
    assert!(shot(&mut play) > 0);
}

#[test]
fn no_blow_carries_over_into_the_next_phase_and_a_ward_holds_while_its_helpers_live() {
    let mut play = duel("boss_forest", "");
    let whole = shot(&mut play);
    leave_at(&mut play, 2);
    assert_eq!((shot(&mut play), play.foe().phase), (1, 1));
    let taken = play.until("wait", |it| it.foe().activity != Activity::Rousing);
    // The tick of the blow is the first.
    assert_eq!(taken + 1, ticks("GuardianConst", "PhaseTime"));
    for helper in &mut play.0.game_mut().state.rooms[0].enemies[1..] {
        helper.position = DVec2::new(10.5, 1.5);
    }
    assert_eq!(shot(&mut play), times(whole, constant("GuardianConst", "WardFactor")));
    play.0.game_mut().state.rooms[0].enemies.truncate(1);
    assert_eq!(shot(&mut play), whole);
}

#[test]
fn it_dies_slowly_with_its_helpers_and_then_gives_a_creature_and_opens_the_way() {
    let mut play = duel("boss_forest", "");
    for thirds in [2, 1, 0] {
        for helper in &mut play.0.game_mut().state.rooms[0].enemies[1..] {
            helper.position = DVec2::new(10.5, 1.5);
        }
        leave_at(&mut play, thirds);
        assert!(shot(&mut play) <= 1);
        play.until("wait", |it| it.foe().activity != Activity::Rousing);
    }
    assert_eq!(play.foe().activity, Activity::Dying);
    play.run(&format!("{} fire", ticks("GuardianConst", "DeathTime") - 2));
    assert_eq!((play.game().room_state().living().count(), play.held().owned().count()), (1, 0));
    assert!(play.game().is_sealed());
    play.run("1 wait");
    let gift = row("RewardEntry", &[row("Boss", &["boss_forest"]).text("gift_group_id")]);
    let (creature, _) = play.held().party().next().unwrap();
    assert_eq!(
        (creature.form.as_str(), creature.level),
        (gift.text("reward.monster_id"), gift.number("reward.amount"))
    );
    assert!(!play.game().is_sealed());
}

#[test]
fn its_gift_raises_a_lesser_creature_of_that_species_and_is_otherwise_shards() {
    let level = row("RewardEntry", &["gift_founder"]).number("reward.amount");
    let shards = grade_of("grovehart").number("shards");
    for (owned, wanted) in [("fawnlet 3", (level, 0)), ("grovehart 14", (14, shards))] {
        let mut play = duel("boss_ash", owned);
        guardian(&mut play).activity = Activity::Dying;
        play.until("wait", |it| it.game().boss().is_none());
        assert_eq!((play.creature("hart").level, play.shards("hart")), wanted);
        assert_eq!(play.leaders_stats(), stats("grovehart", wanted.0, 0));
    }
}

#[test]
fn only_companions_of_a_strong_element_daze_it_and_then_it_takes_more() {
    let mut play = duel("boss_forest", "sootling 8");
    let whole = shot(&mut duel("boss_forest", ""));
    play.until("wait", |it| it.foe().activity != Activity::Rousing);
    pin(&mut play);
    play.until("wait", |it| it.foe().activity == Activity::Dazed);
    let (fighter, share) = (&play.foe().fighter, constant("GuardianConst", "DazeShare"));
    assert!(fighter.stats.hp - fighter.health >= times(fighter.stats.hp, share));
    guardian(&mut play).fighter.conditions.clear();
    play.0.game_mut().state.rooms[0].shots.clear();
    let before = play.foe().fighter.health;
    play.run("1 fire");
    assert_eq!(
        before - play.foe().fighter.health,
        times(whole, constant("GuardianConst", "DazeFactor"))
    );

    let mut play = duel("boss_forest", "burrpup 8");
    play.until("wait", |it| it.foe().activity != Activity::Rousing);
    pin(&mut play);
    play.until("wait", |it| {
        assert_ne!(it.foe().activity, Activity::Dazed);
        it.foe().fighter.health_left() < 0.8
    });
}

/// A wide yard with a guardian in the middle, a pillar that its second phase lowers, and a pool.
fn yard(boss: &str, edits: &[Edit]) -> Game {
    let (wall, floor) = ("W".repeat(41), format!("W{}W\n", ".".repeat(39)).repeat(38));
    let text = format!(
        "@STAGE 1\n@PROPERTY height 5\n@DEF p floor height=2 lift=0 phase=2\n@DEF s floor tide=1\n\
         @ROOM 0 START\n@SIZE 41 41\n@MAP\n{wall}\nWp.s{}E\n{floor}{wall}\n@SPAWN PLAYER 20 26 NORTH\n\
         @SPAWN ENEMY 20 20 {boss}\n@END\n",
        ".".repeat(36)
    );
    let ruleset = edited_wilds(edits, &[]).unwrap();
    let (rules, options) = (ruleset.rules.clone(), LoadOptions { ruleset, ..Default::default() });
    let level = LoadedLevel::from_bytes("yard.stage", text.as_bytes(), options).unwrap().level;
    Game::new(level.clone(), rules, level.start, Setup::default())
}

fn holding(buttons: &[Button], degrees: f64) -> Command {
    let mut command = Command { turn: Angle::from_degrees(degrees), ..Command::default() };
    buttons.iter().for_each(|&button| command.buttons.press(button));
    command
}

#[test]
fn a_phase_moves_floors_and_the_sea_and_a_retry_puts_them_back() {
    let mut game = yard("boss_coast", &[]);
    let heights = |game: &Game| [1, 3].map(|x| game.surroundings().floor(Cell::new(x, 1), 1.0));
    let fighter = &mut game.state.rooms[0].enemies[0].fighter;
    fighter.health = fighter.stats.hp * 2 / 3 + 1;
    game.tick(holding(&[Button::Fire], 0.0));
    assert_eq!(game.boss().unwrap().phase, 1);
    (0..4 * 60).for_each(|_| _ = game.tick(Command::default()));
    assert_eq!(heights(&game).map(|it| (it * 100.0).round()), [0.0, 100.0]);
    (0..3600).for_each(|_| _ = game.tick(Command::default()));
    assert_eq!(game.state.status, Status::Dead);
    game.order(&crate::game::wilds::Order::Retry).unwrap();
    assert_eq!((heights(&game)[0], game.boss().is_some()), (2.0, false));
}

/// Whether the first marks hurt a player who holds one course until they show, and then another.
fn is_caught(before: Command, after: Command) -> bool {
    let only_marks =
        ("Boss.tsv", "tusk_rush\tbriar_burst\tburr_storm", "briar_burst\tbriar_burst\tbriar_burst");
    let one_mark = ("Skill.tsv", "Eruption\t24\t3\t3\t", "Eruption\t24\t1\t3\t");
    let mut game = yard("boss_forest", &[only_marks, one_mark]);
    (0..10).for_each(|_| _ = game.tick(Command::default()));
    game.state.rooms[0].enemies[0].fighter.stats.speed = 0;
    while game.boss().unwrap().activity == Activity::Rousing {
        game.tick(Command::default());
    }
    game.place_player(Pose::new(20.5, 26.5, 0.0));
    while game.room_state().marks.is_empty() {
        game.tick(before);
    }
    let mut events = Vec::new();
    while !game.room_state().marks.is_empty() {
        events.extend(game.tick(after));
    }
    events.iter().any(|it| matches!(it, Event::Hurt { .. }))
}

#[test]
fn a_mark_catches_whoever_keeps_to_a_line_or_a_circle_and_misses_whoever_turns_back() {
    let (right, left) = ([Button::Right, Button::Run], [Button::Left, Button::Run]);
    // At 5 tiles a second, a turn of 1.2° a tick makes a circle with a radius of 4.
    for course in [
        holding(&[], 0.0),
        holding(&[Button::Right], 0.0),
        holding(&right, -1.2),
        holding(&right, 3.0),
    ] {
        assert!(is_caught(course, course), "{course:?}");
        assert!(!is_caught(course, holding(&left, 0.0)), "{course:?}");
    }
}

#[test]
fn its_shots_lead_a_player_who_runs_across_them() {
    let only_shots = ("Boss.tsv", "tusk_rush\tbriar_burst\tburr_storm", "bubble\tbubble\tbubble");
    let mut game = yard("boss_forest", &[only_shots]);
    game.state.rooms[0].enemies[0].fighter.stats.speed = 0;
    while game.boss().is_none_or(|it| it.activity.skill().is_none()) {
        game.tick(Command::default());
    }
    let events = Vec::from_iter((0..180).flat_map(|_| game.tick(holding(&[Button::Right], 0.0))));
    assert!(events.iter().any(|it| matches!(it, Event::Hurt { .. })));
}
