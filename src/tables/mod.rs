//! Typed, checked data tables. It knows nothing of the game. `docs/tables.md` has the notation.
//!
//! [`Files`] reads sheets and schemas, [`load`] checks them, and the [`Database`] hands their rows
//! to Rust types.

mod assets;
mod catalog;
mod cells;
mod config;
mod constants;
mod constraints;
mod database;
mod deserialize;
mod enums;
mod export;
mod faults;
mod files;
mod grid;
mod listing;
mod load;
mod name;
mod notation;
mod references;
mod schema;
mod site;
mod table;
#[cfg(test)]
mod tests;
mod texts;
mod types;
mod value;

pub(crate) use database::{Database, Row};
pub(crate) use export::Export;
pub(crate) use files::Files;
pub(crate) use load::{Choices, load};
pub(crate) use value::Side;
