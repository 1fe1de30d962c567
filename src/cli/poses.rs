//! `cub3d MAP --poses FILE -o DIR`: many frames on one device.

use std::collections::VecDeque;
use std::path::Path;

use glam::UVec2;

use super::console;
use super::picture::PictureFile;
use crate::Error;
use crate::app::Playthrough;
use crate::content::poses;
use crate::level::Pose;
use crate::platform::folders;
use crate::platform::threads::{self, Task};
use crate::render::Renderer;
use crate::source::{Diagnostic, Report};

/// The limit on the pixels of all the frames being encoded at once, which bounds their memory.
const MAX_PIXELS_IN_FLIGHT: u32 = 32 << 20;
const MIN_DIGITS: usize = 4;

/// Poses that are all valid, and a folder that can take their pictures.
pub(super) struct Batch<'a> {
    playthrough: &'a Playthrough,
    poses: Vec<Pose>,
    folder: &'a Path,
}

impl<'a> Batch<'a> {
    pub(super) fn check(
        playthrough: &'a Playthrough,
        poses: &Path,
        folder: &'a Path,
        warnings: &mut Report,
    ) -> Result<Self, Error> {
        let poses = poses::read_file(poses, playthrough.room())?;
        folders::create_with_parents(folder)?;
        let batch = Self { playthrough, poses, folder };
        batch.file(0)?;
        batch.check_old_pictures(warnings)?;
        Ok(batch)
    }

    /// Checks that those with this run's numbers can be replaced, and warns of the others.
    fn check_old_pictures(&self, warnings: &mut Report) -> Result<(), Error> {
        let mut left_over = Vec::new();
        for name in folders::list(self.folder).into_iter().flatten() {
            let name = name.to_string_lossy().into_owned();
            let digits = name.strip_suffix(".png").filter(|stem| stem.len() >= MIN_DIGITS);
            let Some(number) = digits.and_then(|it| it.parse::<usize>().ok()) else { continue };
            match number.checked_sub(1).filter(|&at| at < self.poses.len()) {
                Some(index) if self.name(index) == name => drop(self.file(index)?),
                _ => left_over.push(name),
            }
        }
        if let Some(first) = left_over.iter().min() {
            let message = format!(
                "{} also has {} from before, starting at {first}",
                self.folder.display(),
                console::counted(left_over.len(), "numbered picture")
            );
            let help = "remove the old ones or name a new folder, or they will pass for this run's";
            warnings.add(Diagnostic::warning("old-pictures", message).help(help));
        }
        Ok(())
    }

    /// Files are numbered from 1, and padded so that their names sort.
    fn name(&self, index: usize) -> String {
        let digits = self.poses.len().to_string().len().max(MIN_DIGITS);
        format!("{:0digits$}.png", index + 1)
    }

    fn file(&self, index: usize) -> Result<PictureFile, Error> {
        PictureFile::check(&self.folder.join(self.name(index)))
    }

    /// Draws and saves every pose. Earlier frames are encoded on other threads during the drawing.
    pub(super) fn render(&self, size: UVec2, mut renderer: Renderer) -> Result<(), Error> {
        let cores = threads::cores();
        let most_in_flight =
            cores.min((MAX_PIXELS_IN_FLIGHT / size.element_product()).max(1) as usize);
        let progress = console::progress_bar(self.poses.len() as u64);
        let finish =
            |encoder: Task<Result<(), Error>>| encoder.join().inspect(|()| progress.inc(1));
        let mut encoders = VecDeque::new();
        let drawn = self.poses.iter().enumerate().try_for_each(|(index, &pose)| {
            let image = renderer.capture(&self.playthrough.frame_from(pose, size), size)?;
            if encoders.len() == most_in_flight {
                encoders.pop_front().map(finish).transpose()?;
            }
            let file = self.file(index)?;
            encoders.push_back(Task::spawn(move || file.save(&image)));
            Ok(())
        });
        // Every encoder is waited for even after a failure, so that none leaves a temporary file.
        encoders.into_iter().map(finish).fold(drawn, Result::and)
    }
}
