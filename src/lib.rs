//! A raycaster drawn entirely by compute shaders. This library renders its levels without a window.
//!
//! ```
//! use cub3d::{Level, Pose, Renderer};
//!
//! let level = Level::load("maps/maze.cub")?;
//! let mut renderer = Renderer::new(&level)?;
//!
//! let first_frame = renderer.render(level.start(), 640, 360)?;
//! let looking_east = renderer.render(Pose::new(1.5, 1.5, 90.0), 640, 360)?;
//!
//! assert_eq!(first_frame.dimensions(), (640, 360));
//! assert_eq!(first_frame.get_pixel(320, 0).0, [34, 38, 50, 255]); // the scene's `C`
//! assert_ne!(first_frame, looking_east);
//! # Ok::<(), cub3d::Error>(())
//! ```

#![cfg_attr(not(test), deny(clippy::disallowed_methods))]

mod api;
mod app;
mod audio;
mod bench;
#[cfg(test)]
#[path = "../tests/bot/mod.rs"]
mod bot;
mod cli;
mod content;
mod difference;
mod error;
mod font;
mod game;
mod level;
mod plan;
mod platform;
mod render;
mod rules;
mod scene;
mod source;
mod tables;
#[cfg(test)]
mod testing;
mod ui;
mod view;
#[cfg(test)]
#[path = "../tests/wilds/mod.rs"]
mod wilds_tests;

pub use api::{Filter, Level, Quality, Renderer};
/// The binary's entry point, and no part of the library's API.
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::{Error, ErrorKind};
pub use level::Pose;
