//! The pieces, and what they are written with.

pub mod instruments;
pub mod notation;
mod pieces;
mod song;

pub use pieces::ALL;
pub use song::Song;
