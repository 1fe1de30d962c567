// A species' `max_stage` is the length of its chain of awakenings.
// That no two forms share a species and a stage needs no rule, since the two are a key.

let awakenings = table("MonsterAwakening");
for form in rows {
    let link = awakenings.find(form);
    if link == () {
        if form.stage != form.max_stage {
            error(form, "max_stage", `${form} awakens no further, so its species has ${form.stage} forms`);
        }
        continue;
    }
    let next = link.to_monster_id;
    if next.species_id != form.species_id || next.stage != form.stage + 1 {
        error(link, "to_monster_id", `${next} is not form ${form.stage + 1} of ${form.species_id}`);
    } else if next.max_stage != form.max_stage {
        error(form, "max_stage", `${next} has a max_stage of ${next.max_stage}`);
    }
}
