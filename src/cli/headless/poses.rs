//! `cub3d MAP --poses FILE -o DIR`: many frames on one device.

use std::path::{Path, PathBuf};

use glam::UVec2;

use super::animation::Format;
use super::cameras::{self, Cameras};
use super::encoders::frames_in_flight;
use super::interruption::Interruption;
use super::still::{Extra, Still, StillFiles};
use crate::Error;
use crate::app::Playthrough;
use crate::cli::console;
use crate::cli::picture::PictureFile;
use crate::content::poses;
use crate::level::Pose;
use crate::platform::output::OutputFile;
use crate::platform::{files, folders, pipeline};
use crate::render::Renderer;
use crate::source::{Diagnostic, Report};

const MIN_DIGITS: usize = 4;

/// Poses that are all valid, and a folder that can take their pictures.
pub(in crate::cli) struct Batch<'a> {
    playthrough: &'a Playthrough,
    poses: Vec<Pose>,
    folder: NumberedFolder<'a>,
    cameras: Option<OutputFile>,
}

impl<'a> Batch<'a> {
    pub(in crate::cli) fn check(
        playthrough: &'a Playthrough,
        poses: &Path,
        path: &'a Path,
        extras: &'a [Extra],
        warnings: &mut Report,
    ) -> Result<Self, Error> {
        let poses = poses::read_file(poses, playthrough.room())?;
        folders::create_with_parents(path)?;
        let folder = NumberedFolder { path, extras, count: poses.len() };
        folder.files(0)?;
        if Format::of(path).is_some() {
            let message = format!(
                "`--poses` draws no video, so `-o {}` is a folder of pictures",
                path.display()
            );
            warnings.add(Diagnostic::warning("output", message));
        }
        folder.check_old_pictures(warnings)?;
        let check_cameras = || OutputFile::check(&path.join(cameras::FILE_NAME));
        let cameras = (!extras.is_empty()).then(check_cameras).transpose()?;
        Ok(Self { playthrough, poses, folder, cameras })
    }

    /// Draws every pose on this thread, and leaves all that touches a file to the encoders.
    pub(in crate::cli) fn render(&self, size: UVec2, mut renderer: Renderer) -> Result<(), Error> {
        let folder = &self.folder;
        let progress = console::progress_bar(self.poses.len() as u64);
        let save = |(index, still)| folder.files(index)?.save(&still).map(|()| progress.inc(1));
        let mut cameras = Cameras::new(size);
        // However this run ends, an earlier one's cameras must not pass for its pictures'.
        let mut old_cameras = self.cameras.iter().filter(|file| files::exists(file.path()));
        old_cameras.try_for_each(|file| cameras.save(file))?;
        let interruption = Interruption::catch(folder.path);
        pipeline::run(frames_in_flight(size), save, |submit| {
            let poses = self.poses.iter().take_while(|_| interruption.check().is_ok());
            poses.enumerate().try_for_each(|(index, &pose)| {
                let scene = self.playthrough.frame_from(pose, size);
                let mut still = Still { image: renderer.capture(&scene, size)?, geometry: None };
                if !folder.extras.is_empty() {
                    still.geometry = Some(renderer.capture_geometry(&scene, size)?);
                    cameras.add(&folder.picture_name(index), folder.extras, pose, &scene.camera);
                }
                submit((index, still))
            })
        })?;
        self.cameras.as_ref().map_or(Ok(()), |file| cameras.save(file))?;
        interruption.check()
    }
}

/// The folder for `count` pictures and their extras.
struct NumberedFolder<'a> {
    path: &'a Path,
    extras: &'a [Extra],
    count: usize,
}

impl NumberedFolder<'_> {
    /// Files are numbered from 1, and padded so that their names sort.
    fn picture_name(&self, index: usize) -> PathBuf {
        let digits = self.count.to_string().len().max(MIN_DIGITS);
        format!("{:0digits$}.png", index + 1).into()
    }

    fn files(&self, index: usize) -> Result<StillFiles, Error> {
        let picture = PictureFile::check(&self.path.join(self.picture_name(index)))?;
        StillFiles::check(picture, self.extras)
    }

    /// Whether this run writes a file with this name, whose number is `number`.
    fn writes(&self, name: &Path, number: usize) -> bool {
        (1..=self.count).contains(&number) && {
            let picture = self.picture_name(number - 1);
            picture == name || self.extras.iter().any(|extra| extra.beside(&picture) == name)
        }
    }

    /// Checks that those with this run's names can be replaced, and warns of the others.
    fn check_old_pictures(&self, warnings: &mut Report) -> Result<(), Error> {
        let mut left_over = Vec::new();
        for name in folders::list(self.path).into_iter().flatten().map(PathBuf::from) {
            match number_of(&name) {
                Some(number) if self.writes(&name, number) => {
                    OutputFile::check(&self.path.join(name))?;
                }
                Some(_) => left_over.push(name),
                None => {}
            }
        }
        let Some(first) = left_over.iter().min() else { return Ok(()) };
        let message = format!(
            "{} also has {} from before, starting at {}",
            self.path.display(),
            console::counted(left_over.len(), "numbered picture"),
            first.display()
        );
        let mut warning = Diagnostic::warning("old-pictures", message);
        if self.extras.is_empty() && files::exists(&self.path.join(cameras::FILE_NAME)) {
            warning = warning.note(format!("its {} is from before too", cameras::FILE_NAME));
        }
        let help = "remove the old ones or name a new folder, or they will pass for this run's";
        warnings.add(warning.help(help));
        Ok(())
    }
}

/// The number in a name that some run could have written, such as `0012.depth.npy`.
fn number_of(name: &Path) -> Option<usize> {
    let (digits, extension) = name.to_str()?.split_once('.')?;
    let is_known = extension == "png" || Extra::ALL.iter().any(|it| it.extension() == extension);
    digits.parse().ok().filter(|_| is_known && digits.len() >= MIN_DIGITS)
}
