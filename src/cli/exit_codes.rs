//! The exit codes. Scripts depend on them.

pub(super) const BAD_FILE: u8 = 1;
/// `diff` found a difference beyond its tolerance.
pub(super) const DIFFERENT: u8 = 1;
pub(super) const BAD_COMMAND_LINE: u8 = 2;
pub(super) const NO_GRAPHICS: u8 = 3;
