//! The five themes' walls, floors and skies. A material is a function from a point of the unit
//! square, with y downward, to its height, colour and roughness.

pub mod ash;
pub mod coast;
pub mod forest;
pub mod shadow;
pub mod storm;
pub mod wilds;
