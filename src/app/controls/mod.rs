//! From keys, the mouse and gamepads to the game's commands.

mod bindings;
mod control;
mod input;
mod sticks;

pub(super) use bindings::{Action, Bindings};
pub(super) use control::Control;
pub(super) use input::Input;
pub(super) use sticks::{StickButtons, look_speed};
