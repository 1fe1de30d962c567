//! One picture, and the files that `--with` puts beside it.

use std::path::{Path, PathBuf};

use glam::UVec2;
use image::RgbImage;
use image::codecs::png::PngEncoder;

use super::npy;
use crate::Error;
use crate::cli::picture::{PictureFile, as_io_error};
use crate::platform::output::OutputFile;
use crate::platform::threads::Task;
use crate::render::{Geometry, HeadStart, Renderer};
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(in crate::cli) enum Extra {
    /// NAME.depth.npy: each pixel's view depth in tiles
    Depth,
    /// NAME.labels.png: what kind of thing each pixel shows
    Labels,
}

impl Extra {
    pub(super) const ALL: [Self; 2] = [Self::Depth, Self::Labels];

    /// What replaces the picture's own extension.
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Depth => "depth.npy",
            Self::Labels => "labels.png",
        }
    }

    pub(super) fn beside(self, picture: &Path) -> PathBuf {
        picture.with_extension(self.extension())
    }
}

/// A frame that has been drawn. It has geometry if any extra was asked for.
pub(super) struct Still {
    pub(super) image: RgbImage,
    pub(super) geometry: Option<Geometry>,
}

pub(in crate::cli) struct StillFiles {
    picture: PictureFile,
    extras: Vec<(Extra, OutputFile)>,
}

impl StillFiles {
    pub(super) fn check(picture: PictureFile, extras: &[Extra]) -> Result<Self, Error> {
        let wanted = Extra::ALL.into_iter().filter(|extra| extras.contains(extra));
        let check = |extra: Extra| Ok((extra, OutputFile::check(&extra.beside(picture.path()))?));
        Ok(Self { extras: wanted.map(check).collect::<Result<_, Error>>()?, picture })
    }

    /// For a run that draws only this frame. Starting the driver and closing it take about half of
    /// the time, so the other work overlaps them.
    pub(super) fn draw_and_save(
        &self,
        scene: Scene,
        size: UVec2,
        open_renderer: impl FnOnce() -> Result<Renderer, Error>,
    ) -> Result<(), Error> {
        let scene = scene.without_unseen_sheets();
        let for_geometry = (!self.extras.is_empty()).then(|| scene.clone());
        let head_start = HeadStart::new(scene, size);
        let mut renderer = open_renderer()?;
        let image = head_start?.capture(&mut renderer)?;
        let geometry =
            for_geometry.map(|scene| renderer.capture_geometry(&scene, size)).transpose()?;
        let closing = Task::spawn(|| drop(renderer));
        let saved = self.save(&Still { image, geometry });
        closing.join();
        saved
    }

    pub(super) fn save(&self, still: &Still) -> Result<(), Error> {
        self.picture.save(&still.image)?;
        let Some(Geometry { depth, labels }) = &still.geometry else { return Ok(()) };
        self.extras.iter().try_for_each(|(extra, file)| {
            file.write(|writer| match extra {
                Extra::Depth => npy::write(depth, writer),
                Extra::Labels => {
                    labels.write_with_encoder(PngEncoder::new(writer)).map_err(as_io_error)
                }
            })
        })
    }
}
