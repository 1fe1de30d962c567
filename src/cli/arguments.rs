//! The top of the command line, which gathers the arguments of every command.

use clap::{Parser, Subcommand};

use super::{bench, check, convert, diff, pack, plan, play, tables};

const EXAMPLES: &str = "\
Keys: W A S D move, the mouse or the arrows look, a click fires, 1 to 5
choose a weapon, E opens, Shift runs, Space jumps, C crouches, Tab shows
the map, P pauses, and Esc quits.

Examples:
  cub3d                                   play either campaign
  cub3d --campaign wilds --stage 1        try a stage of the Wilds, unsaved
  cub3d scene.cub --save                  write the first frame to cub3d.bmp
  cub3d scene.cub -o a.png --pose 2,3,90  draw from another spot
  cub3d --script s.txt -o play.y4m        save a script as video
  cub3d diff a.png mine.bmp -o d.png      mark where two pictures differ
  cub3d check maps/campaign               validate every level in a folder
  cub3d tables export -o my-tables        copy the game's data, to edit it
  cub3d --tables my-tables --watch        play with it, and see each change
  cub3d --mod my-mod --watch              lay pictures, sounds, rows and maps over it
  cub3d convert a.stage -o a.world        draw a level in Tiled
  cub3d pack my-mod -o my-mod.zip         one file to share, which `cub3d` plays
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
    /// Convert a level for the Tiled editor, or back; needs no GPU
    Convert(convert::Arguments),
    /// Put a level, a campaign or a mod in one zip, with all that it needs; needs no GPU
    Pack(pack::Arguments),
    /// Compare two pictures; needs no GPU
    Diff(diff::Arguments),
    /// Validate or convert game data; needs no GPU
    #[command(subcommand)]
    Tables(tables::Command),
    /// Time the shaders
    Bench(Box<bench::Arguments>),
    /// Print the script that completes cub3d's arguments in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_definition_is_consistent() {
        super::Arguments::command().debug_assert();
    }
}
