//! The constant set `PartyConst`.

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct PartyConst {
    pub(crate) size: u8,
}
