//! The party by script. `src/game/tests/party` looks closer at following and at each role.

use super::*;

#[test]
fn three_follow_and_a_fourth_waits_in_camp() {
    let mut play = Play::new("burrpup 1, nipper 1, puffling 1, glimmer 1", "");
    let party =
        |play: &Play| Vec::from_iter(play.game().companions().map(|it| it.0.as_str().to_owned()));
    assert_eq!(party(&play).len() as u32, constant("PartyConst", "Size"));
    play.is_refused("lead wisp", "the party is full");
    play.is_refused("lead imp", "no creature of that species");
    play.run("rest crab\nlead wisp\ntravel 1\n90 forward\n90 wait");
    assert_eq!(party(&play), ["hound", "toadstool", "wisp"]);
    let player = play.game().state.player.position;
    assert!(
        player.x > 6.0 && play.game().companions().all(|it| it.1.position.distance(player) < 4.0)
    );
    play.is_refused("rest hound", "only be done in camp");
}

#[test]
fn a_breaker_that_is_sent_strikes_by_its_stats_its_role_and_its_training() {
    // With its rush out of reach and no critical hits, the first blow is a plain nip.
    let edits = [
        ("MonsterSkill.tsv", "burrpup\tthorn_rush\t2\t2.5", "burrpup\tthorn_rush\t2\t30"),
        ("Monster.tsv", "\t280\t800\t15000\t44\t", "\t280\t0\t15000\t44\t"),
    ];
    let mut play = Play::edited("burrpup 5, gold 500, food 50", "@SPAWN ENEMY 11 3 nipper", &edits);
    play.run("train hound nip\ntravel 1\n1 send");
    play.until("wait", |it| it.foe().fighter.health_left() < 1.0);

    let factors = [
        row("Skill", &["nip"]).number("effects[].power"),
        row("SkillGrowth", &["nip", "2"]).number("power_factor"),
        constant("PartyConst", "BreakerFactor"),
    ];
    let [_, _, defence] = stats("nipper", row("Stage", &["1"]).number("level"), 0);
    // Thorn is neither strong nor weak against Brine.
    let force = f64::from(stats("burrpup", 5, 0)[1]) * 100.0 / f64::from(100 + defence);
    let damage = factors.iter().fold(force, |damage, &factor| damage * f64::from(factor) / 1e4);
    let foe = &play.foe().fighter;
    assert_eq!(foe.stats.hp - foe.health, damage.round() as u32);
}

#[test]
fn a_warden_heals_the_player_by_its_skills_share() {
    let mut play = Play::new("puffling 1", "");
    play.run("travel 1");
    let vitals = &mut play.0.game_mut().state.vitals;
    let full = vitals.stats.hp;
    vitals.health = 10;
    play.until("wait", |it| it.game().state.vitals.health > 10);
    let share = row("Skill", &["soothe"]).number("effects[].power");
    assert_eq!(play.game().state.vitals.health, 10 + times(full, share));
}
