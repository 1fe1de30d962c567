//! The top of the command line, and the options that several commands share.

use std::path::Path;

use clap::{Args, Parser, Subcommand};
use glam::UVec2;

use super::{bench, check, plan, play, tables};
use crate::Error;
use crate::level::check_picture_size;
use crate::level::cub::Edition;
use crate::playthrough::{LoadOptions, Loaded, Ruleset, campaign};

const EXAMPLES: &str = "\
Keys: W A S D move, the mouse or the arrows look, a click fires, 1 to 5
choose a weapon, E opens, Shift runs, Space jumps, C crouches, Tab shows
the map, P pauses, and Esc quits.

Examples:
  cub3d                                   play the campaign
  cub3d scene.cub --save                  write the first frame to cub3d.bmp
  cub3d scene.cub -o a.png --pose 2,3,90  draw from another spot
  cub3d check maps/campaign               validate every level in a folder
  cub3d tables export -o my-tables        copy the game's data, to edit it
  cub3d --tables my-tables --watch        play with it, and see each change
  cub3d bench --scene game                time the shaders";

/// A raycaster drawn entirely by compute shaders. It plays and renders cub3D scenes.
#[derive(Debug, Parser)]
#[command(name = "cub3d", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES, max_term_width = 100)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Option<Command>,

    #[command(flatten)]
    pub(super) play: play::Arguments,

    /// List the usable graphics adapters, best first
    #[arg(long, help_heading = "Adapter")]
    pub(super) list_adapters: bool,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Validate scenes, stages and their textures; needs no GPU
    Check(check::Arguments),
    /// Draw a level from above with its faults marked; needs no GPU
    Plan(plan::Arguments),
    /// Validate or convert game data; needs no GPU
    #[command(subcommand)]
    Tables(tables::Command),
    /// Time the shaders
    Bench(bench::Arguments),
    /// Print the script that completes cub3d's arguments in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

#[derive(Clone, Copy, Debug, Args)]
pub(super) struct Loading {
    /// Accept only that edition of the subject: 2020 (if no year is given) or 2021.
    /// In a stage, warnings become errors
    #[arg(long, value_name = "YEAR", num_args = 0..=1, require_equals = true, default_missing_value = "2020", value_parser = edition)]
    pub(super) strict: Option<Edition>,

    /// Use built-in textures, and do not open the scene's own
    #[arg(long)]
    pub(super) default_textures: bool,
}

impl Loading {
    pub(super) fn options(self, ruleset: Ruleset) -> LoadOptions {
        LoadOptions { ruleset, strict: self.strict, default_textures: self.default_textures }
    }

    /// Loads `map`, or without one the built-in campaign.
    pub(super) fn load(self, map: Option<&Path>, ruleset: Ruleset) -> Result<Loaded, Error> {
        match map {
            Some(map) => Loaded::open(map, self.options(ruleset)),
            None => campaign::open_builtin(self.options(ruleset)),
        }
    }
}

fn edition(text: &str) -> Result<Edition, &'static str> {
    match text {
        "2020" => Ok(Edition::Of2020),
        "2021" => Ok(Edition::Of2021),
        _ => Err("the editions are 2020 and 2021"),
    }
}

pub(super) fn size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(u32::MAX))
    };
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    check_picture_size(size.ok_or("a size is WIDTHxHEIGHT, such as 1920x1080")?)
}

pub(super) fn field_of_view(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|degrees| (1.0..=179.0).contains(degrees))
        .ok_or("the field of view is from 1 to 179 degrees")
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_definition_is_consistent() {
        super::Arguments::command().debug_assert();
    }
}
