//! Typed, checked data tables. It knows nothing of the game. `docs/tables.md` has the notation.
//!
//! [`Files`] reads sheets and schemas, [`load`] checks them, and the [`Database`] hands their rows
//! to Rust types.
//!
//! The modules are in layers, listed lowest first. Each imports only those that come before it.
//!
//! | Layer | Modules |
//! |---|---|
//! | Words and sheets of text | `name`, `suggest`, `version`, `grid`, `site` |
//! | Values, and the syntax inside a cell | `value`, `deserialize`, `notation` |
//! | Settings and reporting | `config`, `faults`, `naming`, `assets` |
//! | Inputs | `files`, `entity`, `listing` |
//! | Types | `constraints`, `types`, `structs`, `enums` |
//! | Looking names up | `catalog`, `constrain`, `references`, `texts` |
//! | The checked data | `variants`, `database` |
//! | Readers | `cells`, `schema`, `constants`, `table` |
//! | Entry points | `layers`, `load`, `export` |

mod assets;
mod catalog;
mod cells;
mod config;
mod constants;
mod constrain;
mod constraints;
mod database;
mod deserialize;
mod entity;
mod enums;
mod export;
mod faults;
mod files;
mod grid;
mod layers;
mod listing;
mod load;
mod name;
mod naming;
mod notation;
mod references;
mod schema;
mod site;
mod structs;
mod suggest;
mod table;
#[cfg(test)]
mod tests;
mod texts;
mod types;
mod value;
mod variants;
mod version;

pub(crate) use database::{Database, Row};
pub(crate) use export::{Export, is_untouched_workbook};
pub(crate) use files::Files;
pub(crate) use load::{Choices, load};
pub(crate) use value::Side;
