//! `cub3d MAP --poses FILE -o DIR`: many frames on one device.

use std::path::Path;
use std::thread::{self, ScopedJoinHandle};
use std::{collections::VecDeque, fs};

use glam::UVec2;

use super::console;
use super::picture::PictureFile;
use crate::Error;
use crate::level::Pose;
use crate::output::cannot_write;
use crate::playthrough::{Playthrough, poses};
use crate::render::Renderer;

/// Bounds the frames that are being encoded at once, and so the memory that they take.
const MOST_PIXELS_IN_FLIGHT: u32 = 32 << 20;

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
        fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, &cause))?;
        let batch = Self { playthrough, poses, folder };
        batch.file(0)?;
        Ok(batch)
    }

    /// Numbered from 1, and padded so that the names sort.
    fn file(&self, index: usize) -> Result<PictureFile, Error> {
        let digits = self.poses.len().to_string().len().max(4);
        PictureFile::check(&self.folder.join(format!("{:0digits$}.png", index + 1)))
    }

    /// Earlier frames are encoded on other threads while the next one is drawn.
    pub(super) fn render(&self, size: UVec2, mut renderer: Renderer) -> Result<(), Error> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let most_in_flight =
            cores.min((MOST_PIXELS_IN_FLIGHT / size.element_product()).max(1) as usize);
        let progress = console::progress_bar(self.poses.len() as u64);
        let finish = |encoder: ScopedJoinHandle<Result<(), Error>>| {
            encoder
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                .inspect(|()| progress.inc(1))
        };
        thread::scope(|scope| {
            let mut encoders = VecDeque::new();
            for (index, &pose) in self.poses.iter().enumerate() {
                let image = renderer.capture(&self.playthrough.frame_from(pose, size), size)?;
                if encoders.len() == most_in_flight {
                    encoders.pop_front().map(finish).transpose()?;
                }
                encoders.push_back(scope.spawn(move || self.file(index)?.save(&image)));
            }
            encoders.into_iter().try_for_each(finish)
        })
    }
}
