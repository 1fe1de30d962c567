//! The pictures that a stage of the Wilds needs besides those of any stage.

use crate::game::wilds::Holdings;
use crate::rules::{Id, Monster};

/// The name of the sheet of signs in a texture set. No file can have it.
pub(in crate::view) const SIGNS: &str = "/signs";

/// The forms that may yet walk into a camp: all that are owned, and those that they have the shards
/// to awaken into. Anywhere else, each form has its body from the start, or gets it by a catch.
pub(in crate::view) fn forms(holdings: Holdings<'_>) -> impl Iterator<Item = &Id<Monster>> {
    let owned = holdings.owned().filter(move |_| holdings.is_in_camp);
    owned.flat_map(move |(creature, form)| {
        let next = holdings.wilds.awakenings.get(&creature.form);
        let next = next.filter(|it| it.shard_cost <= holdings.shards(&form.species_id));
        std::iter::once(&creature.form).chain(next.map(|it| &it.to_monster_id))
    })
}
