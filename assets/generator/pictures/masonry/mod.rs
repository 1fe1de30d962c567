//! Building materials and the marks of time, which the themes combine in their own colours.

pub mod bond;
pub mod bones;
pub mod foliage;
pub mod metal;
pub mod patterns;
pub mod rock;
pub mod runes;
pub mod timber;
pub mod trims;
pub mod wall;
mod weather;
