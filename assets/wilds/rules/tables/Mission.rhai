// `refs` lets a target be in any of three tables. It must be in the one that its goal counts.

for mission in rows {
    let catalogue = switch mission.goal {
        "Collect" => "Item",
        "Clear" => "Region",
        _ => "Monster",
    };
    if mission.target_id != "" && table(catalogue).find(mission.target_id) == () {
        error(mission, "target_id", `the target of the goal ${mission.goal} must be a row of ${catalogue}`);
    }
}
