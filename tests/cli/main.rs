//! Runs the `cub3d` binary as a user would. It is one test crate, so that it links once.

mod baseline;
mod bench;
mod bench_compare;
mod bench_report;
mod bench_shaders;
mod bonus;
mod builds;
mod campaign;
mod check;
mod csharp;
mod depth;
mod diff;
mod effects;
mod failures;
mod game_tables;
#[cfg(unix)]
mod install;
mod lenient;
mod library;
#[cfg(target_os = "linux")]
mod limits;
mod lost_work;
#[cfg(unix)]
mod mishaps;
mod mods;
mod orders;
mod pack;
mod plan;
mod quality;
mod released;
mod renderers;
mod sandbox;
mod save;
mod script;
mod stage;
mod table_rules;
mod tables;
mod terrain;
#[cfg(target_os = "linux")]
mod tiled;
mod trims;
mod video;
#[cfg(target_os = "linux")]
mod window;
mod world;
