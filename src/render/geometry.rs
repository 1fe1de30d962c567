//! What each pixel shows, and how far away that is. The GPU renderer finds it for both renderers.

use glam::UVec2;
use image::{GrayImage, ImageBuffer, Luma};

use super::canvas::picture_texture;
use super::device::{Gpu, Readback, Resources, Texture};
use super::zeroed_image;
use crate::Error;

/// What the centre of each pixel shows. Neither the filter nor the overlay changes it.
pub(crate) struct Geometry {
    /// The distance in tiles along the direction of view. The sky's is infinite.
    pub(crate) depth: ImageBuffer<Luma<f32>, Vec<f32>>,
    /// A [`Label`](crate::scene::Label) for each pixel.
    pub(crate) labels: GrayImage,
}

/// The textures that `geometry.wgsl` writes.
pub(super) struct GeometryTargets {
    pub(super) depths: Texture,
    labels: Texture,
    readback: Readback,
}

impl GeometryTargets {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let [depths, labels] = ["depths", "labels"].map(|name| picture_texture(gpu, name));
        Self { depths, labels, readback: Readback::new(gpu) }
    }

    pub(super) fn resize(&mut self, size: UVec2) -> Result<(), Error> {
        self.depths.resize(size).and(self.labels.resize(size))
    }

    pub(super) fn resources(&self) -> Resources {
        vec![self.depths.resource(), self.labels.resource()]
    }

    /// Waits for the textures, and copies them.
    pub(super) fn read(&mut self) -> Result<Geometry, Error> {
        let size = self.depths.size();
        let mut read = Geometry { depth: zeroed_image(size)?, labels: zeroed_image(size)? };
        self.readback.read(&self.depths, &mut read.depth, |word| [f32::from_le_bytes(word)])?;
        self.readback.read(&self.labels, &mut read.labels, |[label, ..]| [label])?;
        Ok(read)
    }
}
