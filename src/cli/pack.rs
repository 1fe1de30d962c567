//! `cub3d pack PATH -o FILE.zip`.

use std::path::PathBuf;

use clap::Args;

use super::console::{self, counted};
use super::options::GameData;
use crate::Error;
use crate::content::{LoadOptions, Pack, campaign, mods};
use crate::platform::archives;
use crate::platform::output::OutputFile;
use crate::source::printable;

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// A scene, a stage, a folder of stages, or a mod
    path: PathBuf,

    /// The .zip file to write
    #[arg(short, long, value_name = "FILE.zip")]
    output: PathBuf,

    #[command(flatten)]
    game_data: GameData,
}

pub(super) fn run(Arguments { path, output, game_data }: &Arguments) -> Result<(), Error> {
    if !output.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) {
        return Err(Error::argument(format!("{} must end in .zip", output.display())));
    }
    let file = OutputFile::check(output)?;
    let has_stages = || campaign::stages_in(path).is_ok_and(|stages| !stages.is_empty());
    let is_mod = archives::has_extension(path) || (mods::has_parts(path) && !has_stages());
    let mut game_data = game_data.clone();
    game_data.mods.extend(is_mod.then(|| path.clone()));
    let ruleset = game_data.read_default()?;
    ruleset.check_tables()?;
    let mut warnings = ruleset.all_warnings();
    let options = LoadOptions { ruleset, ..LoadOptions::default() };
    let pack = Pack::gather((!is_mod).then_some(path), &options)?;
    file.write(|writer| pack.write(writer))?;
    let (name, count) = (printable(&output.to_string_lossy()), counted(pack.len(), "file"));
    console::print(&format!("wrote {name}, with {count}"))?;
    warnings.merge(pack.warnings);
    console::message(&warnings.render(true));
    Ok(())
}
