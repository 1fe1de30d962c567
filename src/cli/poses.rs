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

/// The limit on the pixels of all the frames being encoded at once, which bounds their memory.
const MAX_PIXELS_IN_FLIGHT: u32 = 32 << 20;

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
    ) -> Result<Self, Error> {
        let poses = poses::read_file(poses, playthrough.room())?;
        folders::create_with_parents(folder)?;
        let batch = Self { playthrough, poses, folder };
        batch.file(0)?;
        Ok(batch)
    }

    /// The file for a pose. Files are numbered from 1, and padded so that their names sort.
    fn file(&self, index: usize) -> Result<PictureFile, Error> {
        let digits = self.poses.len().to_string().len().max(4);
        PictureFile::check(&self.folder.join(format!("{:0digits$}.png", index + 1)))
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
