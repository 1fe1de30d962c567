//! Typed, checked data tables. It knows nothing of the game. `docs/tables.md` has the notation.
//!
//! [`Files`] reads sheets and schemas, [`load`] checks them, and the [`Database`] hands their rows
//! to Rust types. [`Validation`] runs a designer's rules, and [`build()`] writes for other programs.
//!
//! The modules are in layers, listed lowest first. Each imports only those that come before it.
//!
//! | Layer | Modules |
//! |---|---|
//! | Words and sheets of text | `name`, `suggest`, `version`, `grid`, `site` |
//! | Values, and the syntax inside a cell | `value`, `deserialize`, `notation` |
//! | Settings and reporting | `targets`, `scripts`, `config`, `faults`, `naming`, `assets` |
//! | Inputs | `files`, `entity`, `listing` |
//! | Types | `constraints`, `types`, `structs`, `enums` |
//! | Looking names up | `catalog`, `constrain`, `references`, `texts` |
//! | The checked data | `model`, `describe`, `variants`, `database` |
//! | Readers | `cells`, `schema`, `constants`, `table` |
//! | Entry points | `layers`, `load`, `export`, `validation`, `build` |

mod assets;
mod build;
mod catalog;
mod cells;
mod config;
mod constants;
mod constrain;
mod constraints;
mod database;
mod describe;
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
mod model;
mod name;
mod naming;
mod notation;
mod references;
mod schema;
mod scripts;
mod site;
mod structs;
mod suggest;
mod table;
mod targets;
#[cfg(test)]
mod tests;
mod texts;
mod types;
mod validation;
mod value;
mod variants;
mod version;

pub(crate) use build::{Cache, Written, build};
pub(crate) use database::{Database, Row};
pub(crate) use export::{Export, is_untouched_workbook};
pub(crate) use files::{Files, is_source};
pub(crate) use load::{Choices, load};
pub(crate) use validation::Validation;
pub(crate) use value::Side;
