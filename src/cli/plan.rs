//! `cub3d plan MAP -o FILE`.

use std::path::PathBuf;

use clap::Args;

use super::console;
use super::options::{GameData, Loading, stage_name};
use super::picture::PictureFile;
use crate::content::{LoadOptions, campaign, read_draft, suggest_lenient};
use crate::source::{Report, printable};
use crate::{Error, plan};

#[derive(Debug, Args)]
// A plan opens no texture, but the flag is harmless in a script that passes it to every command.
#[command(mut_arg("default_textures", |flag| flag.hide(true)))]
pub(super) struct Arguments {
    /// A scene or a stage, valid or not
    #[arg(required_unless_present = "stage")]
    map: Option<PathBuf>,

    /// Draw this stage of the built-in campaign instead
    #[arg(long, value_name = "N", conflicts_with = "map", help_heading = "Game")]
    stage: Option<u32>,

    /// The .png or .bmp file to write
    #[arg(short, long, value_name = "FILE", default_value = "plan.png")]
    output: PathBuf,

    #[command(flatten)]
    loading: Loading,

    #[command(flatten)]
    game_data: GameData,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Error> {
    let output = PictureFile::check(&arguments.output)?;
    let mut report = Report::default();
    let options = arguments.loading.options(arguments.game_data.read_default()?);
    let (path, draft) = match (&arguments.map, arguments.stage.unwrap_or_default()) {
        (Some(map), _) => (map.clone(), read_draft(map, &options, &mut report)),
        (None, number) => {
            (stage_name(number, &options)?, campaign::draft(number, &options, &mut report))
        }
    };
    let title = path.file_name().unwrap_or_default().to_string_lossy();
    let drawn = plan::draw(&printable(&title), &draft, &report);
    if let Some(image) = report.keep(drawn).flatten() {
        output.save(&image)?;
        console::print(&format!("wrote {}", printable(&output.path().to_string_lossy())))?;
    }
    if report.has_errors() {
        suggest_lenient(&path, &LoadOptions { default_textures: true, ..options }, &mut report);
        return Err(Error::file(report));
    }
    console::message(&report.render(true));
    Ok(())
}
