//! `cub3d plan MAP -o FILE`.

use std::path::{Path, PathBuf};

use clap::Args;
use image::RgbImage;

use super::console;
use super::options::{GameData, Loading, level_of, stage_name};
use super::picture::PictureFile;
use crate::content::{LoadOptions, campaign, is_level, mods, read_draft, suggest_lenient};
use crate::level::{Draft, Name};
use crate::platform::{files, folders};
use crate::source::{Diagnostic, Report, describe_io_error, printable, unreadable};
use crate::{Error, plan};

#[derive(Debug, Args)]
// A plan opens no texture, but the flag is harmless in a script that passes it to every command.
#[command(mut_arg("default_textures", |flag| flag.hide(true)))]
pub(super) struct Arguments {
    /// A scene or a stage, valid or not; or a folder or a zip, for all its levels in one picture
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
    let as_mod = arguments.map.as_deref().filter(|map| mods::is_mod(map));
    let options = arguments.loading.options(arguments.game_data.over_mod(as_mod).read_default()?);
    let map = arguments.map.as_ref().and_then(|it| level_of(it, false, &options.ruleset));
    let of_file = |path: &Path, report: &mut Report| {
        let mut own = Report::default();
        let image = draw(path, &read_draft(path, &options, &mut own), &options, &mut own);
        report.merge(own);
        image
    };
    let image = match (&map, arguments.stage.unwrap_or_default()) {
        (Some(folder), _) if files::is_folder(folder) => {
            let levels = levels_in(folder).map_err(Error::file)?;
            let plans = levels.iter().filter_map(|path| of_file(path, &mut report));
            let gathered = plan::gather(plans, levels.len());
            report.keep(gathered)
        }
        (Some(map), _) => of_file(map, &mut report),
        (None, number) => {
            let name = stage_name(number, &options)?;
            draw(&name, &campaign::draft(number, &options, &mut report), &options, &mut report)
        }
    };
    if let Some(image) = image {
        output.save(&image)?;
        console::print(&format!("wrote {}", printable(&output.path().to_string_lossy())))?;
    }
    if report.has_errors() {
        let options = LoadOptions { default_textures: true, ..options };
        map.inspect(|map| suggest_lenient(map, &options, &mut report));
        return Err(Error::file(report));
    }
    console::message(&report.render(true));
    Ok(())
}

fn draw(
    path: &Path,
    draft: &Draft,
    options: &LoadOptions,
    report: &mut Report,
) -> Option<RgbImage> {
    let monsters = options.ruleset.rules.monsters.iter().filter(|(_, it)| it.phases.is_some());
    let bosses = Vec::from_iter(monsters.map(|(id, _)| Name::from(id.as_str())));
    let title = path.file_name().unwrap_or_default().to_string_lossy();
    let drawn = plan::draw(&printable(&title), draft, &bosses, report);
    report.keep(drawn).flatten()
}

fn levels_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let found = folders::files_under(folder, |_| false);
    let mut levels = found.map_err(|cause| unreadable(folder, &describe_io_error(&cause)))?;
    levels.retain(|path| is_level(path));
    let message = format!("{} has no scenes or stages in it", folder.display());
    if levels.is_empty() { Err(Diagnostic::error("empty-folder", message)) } else { Ok(levels) }
}
