// Each material for an awakening comes from two regions, so that no one place has to be farmed.

const LEAST_REGIONS = 2;

// The reward groups that play in a region gives again and again. Expeditions take real time, and
// do not count.
fn groups_of(region) {
    let groups = [];
    for encounter in table("EncounterTable").having("region_id", region) {
        groups += encounter.entries.map(|entry| entry.monster_id.reward_group_id);
    }
    for stage in table("Stage").having("region_id", region) {
        groups += table("StageReward").having("stage_id", stage).map(|row| row.reward_group_id);
    }
    groups
}

// For each item, the regions that give it.
let sources = #{};
for region in table("Region").rows {
    for group in groups_of(region) {
        for entry in table("RewardEntry").having("reward_group_id", group) {
            if entry.reward.variant() == "ItemReward" {
                let item = entry.reward.item_id.key();
                sources[item] = sources[item] ?? #{};
                sources[item][region.key()] = true;
            }
        }
    }
}

for awakening in table("MonsterAwakening").rows {
    for entry in table("RequirementEntry").having("requirement_group_id", awakening.requirement_group_id) {
        if entry.req.variant() == "ItemRequirement" {
            let item = entry.req.item_id;
            let count = sources[item.key()]?.len() ?? 0;
            if count < LEAST_REGIONS {
                error(entry, "req.item_id", `a material must come from ${LEAST_REGIONS} regions, and ${item} comes from ${count}`);
            }
        }
    }
}
