use super::*;
use crate::rules::wilds::CodexState::{self, *};

impl Play {
    pub(super) fn entry(&self, form: &str) -> CodexState {
        self.held().codex_state(self.held().wilds.form(&Id::new(form)).unwrap())
    }
}

#[test]
fn an_entry_goes_from_unknown_to_studied() {
    let mut play = Play::new("snare 30", "@SPAWN ENEMY 6 3 nipper");
    play.run("travel 1\n1 turn=180\n12 wait");
    assert_eq!(play.entry("nipper"), Unknown, "it is behind the player");
    play.run("1 turn=180\n12 wait");
    assert_eq!(play.entry("nipper"), Sighted);
    play.catch();
    // It has been seen once, and has been in the party as a room was cleared.
    let met = 1 + constant("CodexConst", "FightMeetings");
    play.run("camp\nrest crab");
    for _ in met..grade_of("nipper").number("meetings") {
        assert_eq!(play.entry("nipper"), Recorded);
        play.run("travel 1\n30 wait\ncamp");
    }
    assert_eq!((play.entry("nipper"), play.entry("crab")), (Studied, Unknown));
}

#[test]
fn each_quarter_pays_once_when_enough_forms_are_recorded() {
    let forms = Vec::from_iter(
        rows("Monster", &[]).iter().map(|it| format!("{} 1", it.text("monster_id"))),
    );
    for reward in rows("CodexReward", &[]) {
        let (percent, group) = (reward.number("percent"), reward.text("reward_group_id"));
        let enough = (forms.len() * percent as usize).div_ceil(100);
        let claim = format!("claim {percent}");
        Play::new(&forms[..enough - 1].join(","), "")
            .is_refused(&claim, &format!("{percent}% of the codex"));
        let mut play = Play::new(&forms[..enough].join(","), "");
        assert_eq!(play.run(&claim), pay(group));
        play.is_refused(&claim, "collected already");
    }
}

#[test]
fn completion_and_a_cleared_stage_together_open_the_next_region() {
    let percent = row("RequirementEntry", &["opens_coast", "2"]).number("req.percent");
    let enough = (rows("Monster", &[]).len() * percent as usize).div_ceil(100);
    let forms = ["burrpup 1", "nipper 1", "glimmer 1", "sootling 1", "clinker 1", "zapgrub 1"];
    let mut few = Play::new(&forms[..enough - 1].join(","), "");
    few.run(CLEAR);
    few.is_refused("travel 2", &format!("{percent}% of the codex"));
    let mut play = Play::new(&forms[..enough].join(","), "");
    play.is_refused("travel 2", "stage 1 to be cleared");
    play.run(&format!("{CLEAR}travel 2"));
    assert_eq!(play.game().level.number, Some(2));
}
