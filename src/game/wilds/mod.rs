//! The Wilds: binding creatures, raising them, and all that the camp offers.
//!
//! A [`Profile`] is what lasts. [`Holdings`] reads it together with the purse and the tables, and a
//! [`Ledger`] changes it. Each system adds its methods to those two in a file of its own.

mod binding;
mod clock;
mod codex;
mod encounters;
mod expeditions;
mod goal;
mod growth;
mod journey;
mod ledger;
mod missions;
mod needs;
mod order;
mod profile;
mod records;
mod rewards;
mod shop;

pub(crate) use binding::Wildness;
pub(super) use encounters::Odds;
pub(crate) use expeditions::Expedition;
pub(crate) use goal::Goal;
pub(crate) use growth::Member;
pub(crate) use journey::CAMP;
pub(super) use ledger::Ledger;
pub(crate) use ledger::{Holdings, News};
pub(super) use missions::Deed;
pub(crate) use missions::MissionProgress;
pub(crate) use needs::{Need, Subject};
pub(crate) use order::{Order, Refusal};
pub(crate) use profile::{Creature, Profile};
pub(crate) use records::{Record, StageRank, Visit};
pub(crate) use rewards::Gain;
pub(crate) use shop::Offer;
