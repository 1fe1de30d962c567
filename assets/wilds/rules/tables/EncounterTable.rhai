// A region is worth a second visit: it has four species, and a creature in every slot.

const LEAST_SPECIES = 4;

for row in rows {
    let species = row.entries.map(|entry| entry.monster_id.species_id);
    species.sort();
    species.dedup();
    if species.len() < LEAST_SPECIES {
        error(row, `a region needs ${LEAST_SPECIES} species, and ${row} has ${species.len()}`);
    }
    for slot in ["Common", "Rare", "Hidden"] {
        if !row.entries.some(|entry| entry.encounter_slot == slot) {
            error(row, `${row} has no creature in the ${slot} slot`);
        }
    }
}
