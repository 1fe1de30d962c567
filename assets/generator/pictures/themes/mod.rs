//! The five themes. A material is a function from a point of the unit square, with y downward, to
//! its height and colour. A prop is a distance field.

pub mod ash;
pub mod coast;
pub mod forest;
pub mod shadow;
pub mod storm;
