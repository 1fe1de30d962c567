// Each monster of a wave has its level at the same place in the other array.

for stage in rows {
    let monsters = stage.wave_monster_ids.len();
    let levels = stage.wave_levels.len();
    if monsters != levels {
        error(stage, "wave_levels", `the wave has ${monsters} monsters, but ${levels} levels`);
    }
}
