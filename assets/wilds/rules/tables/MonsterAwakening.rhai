// A later form can be bound at level 1, and must be worth more even then than the one before is at
// its cap: it has more health and attack, and no less of anything.

// Factors are in ten-thousandths, and the game rounds to the nearest.
fn scaled(value, factor) {
    (value * factor + 5000) / 10000
}

let caps = constants("GrowthConst").LevelCaps;
for row in rows {
    let before = row.from_monster_id;
    let after = row.to_monster_id;
    let cap = caps[before.stage - 1];
    let growth = table("GrowthCurve").find([before.grade, cap]);
    let least = #{
        hp: scaled(before.base.hp, growth.hp_factor) + 1,
        attack: scaled(before.base.attack, growth.attack_factor) + 1,
        defence: scaled(before.base.defence, growth.defence_factor),
        speed: before.base.speed,
        crit_rate: before.base.crit_rate,
        crit_power: before.base.crit_power,
    };
    for stat in least.keys() {
        if after.base[stat] < least[stat] {
            error(after.base, stat, `${after} needs ${least[stat]} ${stat} to beat ${before} at its cap, level ${cap}`);
        }
    }
}
