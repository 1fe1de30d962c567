//! The built-in regions, as they are shipped.

use std::path::Path;

use super::*;
use crate::content::Ruleset;
use crate::game::{Command, TICKS_PER_SECOND};
use crate::level::Start;

#[test]
fn every_stage_file_is_built_in() {
    for (folder, ruleset) in [("campaign", Ruleset::default()), ("wilds", Ruleset::wilds())] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps").join(folder);
        let paths = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
        let files = paths.filter(|it| it.extension().is_some_and(|it| it == "stage")).count();
        let options = LoadOptions { ruleset, ..Default::default() };
        let built_in = (0..20).filter(|&it| campaign::stage(it, options.clone()).is_ok()).count();
        assert_eq!(built_in, files);
    }
}

#[test]
fn a_player_who_starts_in_any_room_is_unhurt_for_three_seconds() {
    for stage in 1..=5 {
        let options = LoadOptions { ruleset: Ruleset::wilds(), ..Default::default() };
        let loaded = campaign::stage(stage, options).unwrap();
        for room in 0..loaded.level.rooms.len() {
            let start = Start { room, pose: loaded.level.rooms[room].entry };
            let rules = loaded.options.ruleset.rules.clone();
            let mut game = Game::new(loaded.level.clone(), rules, start, Default::default());
            (0..3 * TICKS_PER_SECOND).for_each(|_| _ = game.tick(Command::default()));
            let vitals = &game.state.vitals;
            assert_eq!(vitals.health, vitals.stats.hp, "stage {stage}, room {room}");
        }
    }
}
