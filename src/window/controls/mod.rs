//! From keys, the mouse and gamepads to the game's commands.

mod bindings;
mod control;
mod gamepad;
mod input;

pub(super) use bindings::{Action, Bindings};
pub(super) use control::{Control, Pad, Wheel};
pub(super) use gamepad::Gamepads;
pub(super) use input::Input;
