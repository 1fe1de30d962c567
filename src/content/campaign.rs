//! Where an exit leads: to a scene's `NEXT`, or to the next stage of a folder or the campaign.

use std::path::{Path, PathBuf};

use super::loaded_level::draft_from_bytes;
use super::pictures::TextureSearch;
use super::{LoadOptions, LoadedLevel, read_draft, stage_heading};
use crate::Error;
use crate::level::stage::Heading;
use crate::level::{Draft, Level};
use crate::platform::{files, folders};
use crate::source::{Diagnostic, Place, Report, describe_io_error, quoted, unreadable};

/// Loads a stage of the store's campaign. Stages count from 1, and a camp is stage 0.
pub(crate) fn stage(number: u32, options: LoadOptions) -> Result<LoadedLevel, Error> {
    let asset = options.ruleset.store.stage(number).cloned().ok_or_else(|| {
        Error::file(Diagnostic::error(
            "missing-stage",
            format!("the campaign has no stage {number}"),
        ))
    })?;
    match &asset.path {
        // A mod's stage is the campaign's, and so leads on to the campaign's next.
        Some(path) => {
            LoadedLevel::from_file(path, options).map(|it| LoadedLevel { path: None, ..it })
        }
        None => LoadedLevel::from_bytes(&asset.file_name, asset.as_ref(), options),
    }
}

/// The name of the file that a stage of the store's campaign came from, if it has that stage.
pub(crate) fn stage_name(number: u32, options: &LoadOptions) -> Option<PathBuf> {
    options
        .ruleset
        .store
        .stage(number)
        .map(|it| it.path.clone().unwrap_or_else(|| PathBuf::from(&*it.file_name)))
}

/// Parses a stage of the store's campaign as far as it goes.
pub(crate) fn draft(number: u32, options: &LoadOptions, report: &mut Report) -> Draft {
    let asset = options.ruleset.store.stage(number);
    asset
        .map(|it| match &it.path {
            Some(path) => read_draft(path, options, report),
            None => draft_from_bytes(&it.file_name, it.as_ref(), options, report),
        })
        .unwrap_or_default()
}

/// Loads the campaign's first stage. With a user's tables or mods the other stages are checked too, since
/// any of them may name something that the tables lack.
pub(crate) fn open(options: LoadOptions) -> Result<LoadedLevel, Error> {
    let ruleset = &options.ruleset;
    let is_checked = |number: &u32| ruleset.is_users() && ruleset.store.stage(*number).is_some();
    let first = ruleset.campaign().first_stage();
    (first + 1..).take_while(is_checked).fold(stage(first, options.clone()), |first, number| {
        Error::both(first, stage(number, options.clone())).map(|(first, _)| first)
    })
}

/// Loads every stage of a folder, so that no fault waits until play reaches it, and returns the
/// first.
pub(super) fn open_folder(folder: &Path, options: LoadOptions) -> Result<LoadedLevel, Error> {
    let stages = stages_in(folder)?;
    let mut report = check_numbers(&stages, options.reading.strict().is_some());
    let mut first = None;
    for (path, _) in &stages {
        match LoadedLevel::from_file(path, options.clone()) {
            Ok(loaded) => {
                report.merge(loaded.warnings.clone());
                first = first.or(Some(loaded));
            }
            Err(error) => report.merge(error.report),
        }
    }
    if stages.is_empty() {
        let fault = Diagnostic::error(
            "empty-folder",
            format!("{} is a folder with no stages in it", folder.display()),
        );
        report.add(fault.help("to play a scene, name its `.cub` file"));
    }
    match first.filter(|_| !report.has_errors()) {
        Some(first) => Ok(LoadedLevel { warnings: report, ..first }),
        None => Err(Error::file(report)),
    }
}

/// The stage files directly in a folder, by number and then by name.
pub(crate) fn stages_in(folder: &Path) -> Result<Vec<(PathBuf, Heading)>, Error> {
    let names = folders::list(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
        .map_err(|cause| Error::file(unreadable(folder, &describe_io_error(&cause))))?;
    let files = names.map(|name| folder.join(name)).filter(|path| !files::is_folder(path));
    let mut stages: Vec<_> =
        files.filter_map(|path| stage_heading(&path).map(|heading| (path, heading))).collect();
    stages.sort_by_cached_key(|(path, heading)| {
        (heading.number.as_ref().map(|(number, _)| *number), path.clone())
    });
    Ok(stages)
}

/// Warns of a mod's stage that no exit of the campaign leads to.
pub(crate) fn check_sequence(options: &LoadOptions) -> Option<Diagnostic> {
    let (store, first) = (&options.ruleset.store, options.ruleset.campaign().first_stage());
    let gap = (first..).find(|&number| store.stage(number).is_none())?;
    let stages = store.mods().all().iter().flat_map(|it| &it.assets);
    let mut stages = stages.filter_map(|it| it.name().parse::<u32>().ok().zip(it.path.as_ref()));
    let (_, path) = stages.find(|(number, _)| *number > gap)?;
    let message =
        format!("the campaign has no stage {gap}, so nothing leads to {}", path.display());
    Some(Diagnostic::warning("missing-stage", message))
}

/// The faults of a stage whose number cannot be read.
pub(super) fn why_unnumbered(path: &Path) -> Report {
    let mut report = Report::default();
    read_draft(path, &LoadOptions::default(), &mut report);
    report
}

/// Reports numbers that are repeated or missing among the stages of one folder.
pub(crate) fn check_numbers(stages: &[(PathBuf, Heading)], strict: bool) -> Report {
    let mut report = Report::default();
    let numbers: Vec<&(u32, Place)> =
        stages.iter().filter_map(|(_, heading)| heading.number.as_ref()).collect();
    if let Some((first @ 2.., place)) = numbers.first() {
        report.add(
            Diagnostic::warning(
                "missing-stage",
                format!("this folder begins with stage {first}, and has no stage 1"),
            )
            .at(place.clone(), ""),
        );
    }
    for ((earlier, earlier_place), (number, place)) in numbers.iter().zip(numbers.iter().skip(1)) {
        if number == earlier {
            report.add(repeated(*number, place, earlier_place));
        } else if number - earlier > 1 {
            let fault = Diagnostic::error(
                "missing-stage",
                format!(
                    "this folder has no stage {}, so nothing leads to stage {number}",
                    earlier + 1
                ),
            );
            report.add(
                fault
                    .at(place.clone(), "")
                    .at(earlier_place.clone(), "the game ends after this")
                    .help("number the stages without gaps"),
            );
        }
    }
    if strict { report.warnings_as_errors() } else { report }
}

fn repeated(number: u32, second: &Place, first: &Place) -> Diagnostic {
    let fault =
        Diagnostic::error("repeated-stage", format!("two files in this folder are stage {number}"));
    fault
        .at(second.clone(), "one")
        .at(first.clone(), "the other")
        .help("renumber one, or move it to another folder")
}

/// The level that the exit of `current` leads to, if there is one.
pub(crate) fn next_after(current: &LoadedLevel) -> Result<Option<LoadedLevel>, Error> {
    if let Some(number) = current.level.number {
        return numbered(current, number.saturating_add(1));
    }
    let Some(path) = &current.path else { return Ok(None) };
    let next = find_next_scene(&current.level, path).map_err(Error::file)?;
    next.map(|next| LoadedLevel::from_file(&next, current.options.clone())).transpose()
}

/// Loads a stage of the campaign or the folder that `current` is a stage of, if it has that one.
pub(crate) fn numbered(current: &LoadedLevel, number: u32) -> Result<Option<LoadedLevel>, Error> {
    let options = current.options.clone();
    match file_beside(current, number)? {
        Some(path) => LoadedLevel::from_file(&path, options).map(Some),
        None => is_built_in(current, number).then(|| stage(number, options)).transpose(),
    }
}

/// Whether [`numbered`] would find a stage.
pub(crate) fn has_stage(current: &LoadedLevel, number: u32) -> bool {
    is_built_in(current, number) || matches!(file_beside(current, number), Ok(Some(_)))
}

fn is_built_in(current: &LoadedLevel, number: u32) -> bool {
    current.is_campaign() && current.options.ruleset.store.stage(number).is_some()
}

fn file_beside(current: &LoadedLevel, number: u32) -> Result<Option<PathBuf>, Error> {
    let (Some(path), Some(_)) = (&current.path, current.level.number) else { return Ok(None) };
    stage_file(number, &stages_in(path.parent().unwrap_or(Path::new("")))?)
}

/// The file of stage `wanted` among the `stages` of a folder.
pub(super) fn stage_file(
    wanted: u32,
    stages: &[(PathBuf, Heading)],
) -> Result<Option<PathBuf>, Error> {
    let numbered =
        stages.iter().filter_map(|(path, heading)| Some((path, heading.number.as_ref()?)));
    let mut found = numbered.filter(|(_, (number, _))| *number == wanted);
    match (found.next(), found.next()) {
        (Some((_, (_, first))), Some((_, (_, second)))) => {
            Err(Error::file(repeated(wanted, second, first)))
        }
        (only, _) => Ok(only.map(|(path, _)| path.clone())),
    }
}

/// The file that a scene's `NEXT` names: beside the scene, or else wherever a texture could be.
pub(super) fn find_next_scene(level: &Level, scene: &Path) -> Result<Option<PathBuf>, Diagnostic> {
    let Some((written, place)) = &level.next else { return Ok(None) };
    let beside = files::beside(scene, written).filter(|path| files::is_file(path));
    let found = beside.or_else(|| TextureSearch::for_scene(scene).find(Path::new(written)));
    found.map(Some).ok_or_else(|| {
        let fault = Diagnostic::error(
            "missing-scene",
            format!("cannot find the next scene, {}", quoted(written)),
        )
        .at(place.clone(), "");
        fault.help("give its path from this scene's folder")
    })
}

/// Warns if the Wilds' table of stages and the stages beside `camp` differ in number. The camp
/// offers just those in the table, and the last of them wins the game.
pub(crate) fn check_destinations(camp: &LoadedLevel) -> Option<Diagnostic> {
    let rows = camp.options.ruleset.rules.stages.len() as u32;
    let message = match (1..=rows + 1).find(|&it| has_stage(camp, it) != (it <= rows))? {
        number if number <= rows => {
            format!("Stage has a row for stage {number}, which has no file")
        }
        number => format!("stage {number} has no row in Stage, so the camp does not offer it"),
    };
    Some(Diagnostic::warning("unmatched-stage", message))
}
