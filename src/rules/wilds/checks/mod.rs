//! The rules of the Wilds' tables that their notation cannot state.

mod creatures;
mod economy;
mod links;
mod text;
mod world;

use super::RawWilds;
use crate::rules::raw_tables::RawTables;
use crate::source::Report;
pub(in crate::rules) use text::check as check_text;

pub(in crate::rules) fn check(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    links::check(tables, wilds, report);
    creatures::check(tables, wilds, report);
    economy::check(tables, wilds, report);
    world::check(tables, wilds, report);
    super::party::check(&wilds.party, &tables.movement.value, report);
}
