use super::*;
use crate::game::{Activity, ConditionKind};

const NIPPER: &str = "@SPAWN ENEMY 6 3 nipper";

impl Play {
    fn chance(&self) -> u32 {
        self.game().bind_chance(self.foe()).unwrap()
    }

    /// Shoots the foe until it has no more than a share of its health.
    fn wound(&mut self, share: f64) {
        self.until("fire", |it| it.foe().fighter.health_left() <= share);
    }

    /// Throws a snare, and waits for the outcome. Returns whether it held.
    fn throw(&mut self) -> bool {
        self.until("snare", |it| it.foe().is_snared());
        self.until("wait", |it| !it.foe().is_snared());
        self.foe().activity == Activity::Bound
    }

    /// Wounds the foe and throws until it is bound.
    pub(super) fn catch(&mut self) {
        self.wound(0.6);
        while !self.throw() {}
    }
}

/// The chance from the cells, for the wounds and statuses that a foe has.
fn expected_chance(foe: &Enemy) -> u32 {
    let form = foe.kind.as_str();
    let [full, ..] = stats(form, row("Stage", &["1"]).number("level"), 0);
    let full = times(full, row("Ferocity", &["Wild"]).number("hp_factor"));
    let by_wounds = grade_of(form).number("bind_rate") * (full - foe.fighter.health) / full;
    let statuses = foe.fighter.conditions.iter();
    let statuses = statuses.filter(|it| matches!(it.kind, ConditionKind::Status(_)));
    let bonus = 10_000 + constant("CollectionConst", "StatusBonus");
    statuses.fold(by_wounds, |chance, _| times(chance, bonus))
}

#[test]
fn the_chance_rises_with_wounds_and_falls_with_grade() {
    for form in ["nipper", "clinker"] {
        let mut play = Play::new("", &format!("@SPAWN ENEMY 9 3 {form}"));
        play.run("travel 1");
        assert_eq!(play.chance(), 0);
        for share in [0.9, 0.6] {
            play.wound(share);
            assert!(play.chance() > 0);
            assert_eq!(play.chance(), expected_chance(play.foe()), "{form}");
        }
    }
    assert!(grade_of("clinker").number("bind_rate") < grade_of("nipper").number("bind_rate"));
}

#[test]
fn a_status_and_a_charm_each_multiply_it_up_to_the_best_chance() {
    // The long haft's blow always slows.
    let mut play = Play::new("long_haft 1, charm 1", NIPPER);
    play.run("travel 1\n1 weapon=1");
    play.wound(0.9);
    assert_eq!(play.foe().fighter.conditions.len(), 1);
    let charm = row("PassBenefit", &["charm"]).number("benefits[].factor");
    assert_eq!(play.chance(), times(expected_chance(play.foe()), charm));
    play.0.game_mut().state.rooms[0].enemies[0].fighter.health = 1;
    assert_eq!(play.chance(), constant("CollectionConst", "BestChance"));
}

#[test]
fn a_snare_holds_as_often_as_its_chance_says_and_a_second_of_a_species_is_shards() {
    const THROWS: u32 = 90;
    let mut play =
        Play::new(&format!("snare {THROWS}, cells 200, clinker 1"), "@SPAWN ENEMY 6 3 clinker");
    play.run("rest golem");
    let (mut held, mut chances) = (0, 0);
    for _ in 0..THROWS {
        play.run("travel 1");
        let foe = &mut play.0.game_mut().state.rooms[0].enemies[0].fighter;
        foe.health /= 2;
        chances += expected_chance(play.foe());
        held += u32::from(play.throw());
        play.run("camp");
    }
    assert_likely(held, THROWS, f64::from(chances / THROWS) / 1e4);
    assert_eq!(play.shards("golem"), held * grade_of("clinker").number("shards"));
    assert_eq!((play.kept("snare"), play.held().owned().count()), (0, 1));
}

#[test]
fn a_first_catch_joins_the_party_at_its_level_and_leaves_no_loot() {
    let mut play = Play::new("snare 20", NIPPER);
    play.run("travel 1");
    play.catch();
    let level = row("Stage", &["1"]).number("level");
    assert_eq!(
        (play.creature("crab").level, play.leaders_stats()),
        (level, stats("nipper", level, 0))
    );
    assert!(play.game().room_state().pickups.is_empty() && play.shards("crab") == 0);
}

#[test]
fn an_unhurt_creature_breaks_free_at_its_first_struggle_and_rages() {
    let mut play = Play::new("snare 1", NIPPER);
    play.run("travel 1");
    play.until("snare", |it| it.foe().is_snared());
    let struggle = play.until("fire", |it| !it.foe().is_snared());
    assert!(struggle.abs_diff(ticks("CollectionConst", "StruggleTime")) <= 1, "{struggle}");
    let foe = &play.foe().fighter;
    assert_eq!(foe.health, foe.stats.hp, "nothing hurts it in the snare");
    let durations = Vec::from_iter(foe.conditions.iter().map(|it| it.duration));
    assert_eq!(durations, [ticks("CollectionConst", "RageTime"); 2]);
    play.run("120 snare");
    assert!(play.kept("snare") == 0 && !play.foe().is_snared());
}

#[test]
fn no_snare_holds_a_guardian_and_none_is_spent_in_camp() {
    let mut play = Play::new("snare 3", "@SPAWN ENEMY 6 3 boss_forest");
    play.run("30 snare\ntravel 1\n1 snare\n30 wait");
    assert_eq!((play.kept("snare"), play.game().bind_chance(play.foe())), (2, None));
    assert!(play.foe().is_awake() && !play.foe().is_snared());
}

#[test]
fn a_snare_flies_after_the_creature_that_is_aimed_at_and_one_that_misses_can_be_picked_up() {
    // The foe weaves, and begins a tile to one side of the aim.
    let mut play = Play::new("snare 2", "@SPAWN ENEMY 10 4 burrpup");
    play.run("travel 1\n1 snare");
    assert!(play.until("wait", |it| it.foe().is_snared()) < 60);
    play.run("1 turn=-90\n45 wait\n1 snare\n20 wait");
    assert_eq!((play.kept("snare"), play.game().room_state().pickups.len()), (0, 1));
    play.run("60 forward");
    assert_eq!((play.kept("snare"), play.game().room_state().pickups.len()), (1, 0));
}
