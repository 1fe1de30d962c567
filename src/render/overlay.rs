//! The overlay pass, and the lists that tell it which quads touch which tile.

use bytemuck::Zeroable;
use glam::UVec2;

use super::device::{Buffer, Gpu, Resources, Uploads};
use super::layout::{self, LISTED_ACROSS, TILE_SIZE};
use super::pictures::Pictures;
use super::quads::{self, OverlayTile};
use super::stamps::{StampStore, Stored};
use crate::Error;
use crate::scene::{Fill, Quad};

/// There is always room for this many quads, and this many over every tile, so that play does not
/// outgrow the buffers.
const USUAL_QUADS: usize = 4096;
const USUAL_DEPTH: usize = 8;

pub(super) struct Overlay {
    quads: Buffer,
    tiles: Buffer,
    listed: Buffer,
    stamp_pixels: Buffer,
    stamps: StampStore,
    /// The picture size and the quads that were last uploaded.
    uploaded: (UVec2, Vec<layout::Quad>),
    /// The size in pixels of the dispatch, which has the listed tiles in rows of `LISTED_ACROSS`.
    pub(super) extent: UVec2,
    pub(super) most_a_tile: u32,
}

impl Overlay {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            quads: Buffer::storage(gpu, "quads"),
            tiles: Buffer::storage(gpu, "overlay_tiles"),
            listed: Buffer::storage(gpu, "listed_quads"),
            stamp_pixels: Buffer::storage(gpu, "stamp_pixels"),
            stamps: StampStore::default(),
            uploaded: Default::default(),
            extent: UVec2::ZERO,
            most_a_tile: 0,
        }
    }

    pub(super) fn resources(&self) -> Resources {
        [&self.quads, &self.tiles, &self.listed, &self.stamp_pixels].map(Buffer::resource).into()
    }

    /// Uploads the quads if they have changed.
    pub(super) fn update(
        &mut self,
        quads: &[Quad],
        pictures: &Pictures,
        size: UVec2,
        uploads: &mut Uploads,
    ) -> Result<(), Error> {
        if let Some(news) = self.stamps.add(quads, size) {
            self.stamp_pixels.reserve_for::<u32>(news.capacity)?;
            uploads.write(&self.stamp_pixels, news.first, &news.pixels);
        }
        let quads = quads.iter().filter_map(|quad| place(quad, pictures, &self.stamps, size));
        let quads = Vec::from_iter(quads);
        if self.uploaded.0 == size && self.uploaded.1 == quads {
            return Ok(());
        }
        self.uploaded = Default::default();
        let corners = |quad: &layout::Quad| [0, 2].map(|at| UVec2::from_slice(&quad.covered[at..]));
        let (mut tiles, listed) =
            quads::list_by_tile(quads.iter().map(corners), size, UVec2::splat(TILE_SIZE));
        let rows = (tiles.len() as u32).div_ceil(LISTED_ACROSS);
        self.extent = UVec2::new(LISTED_ACROSS, rows) * TILE_SIZE;
        self.most_a_tile = tiles.iter().map(|tile| tile.listed_count).max().unwrap_or(0);
        tiles.resize((rows * LISTED_ACROSS) as usize, OverlayTile::zeroed());

        let tile_count = size.map(|side| side.div_ceil(TILE_SIZE)).element_product() as usize;
        self.quads.reserve_for::<layout::Quad>(quads.len().max(USUAL_QUADS))?;
        self.tiles.reserve_for::<OverlayTile>(tile_count + LISTED_ACROSS as usize)?;
        self.listed.reserve_for::<u32>(listed.len().max(USUAL_DEPTH * tile_count + USUAL_QUADS))?;
        uploads.write(&self.quads, 0, &quads);
        uploads.write(&self.tiles, 0, &tiles);
        uploads.write(&self.listed, 0, &listed);
        self.uploaded = (size, quads);
        Ok(())
    }
}

/// Converts a quad for the shader. Returns `None` if it changes no pixel.
fn place(
    quad: &Quad,
    pictures: &Pictures,
    stamps: &StampStore,
    picture: UVec2,
) -> Option<layout::Quad> {
    let size = quad.high - quad.low;
    let mut placed = layout::Quad { colour: u32::from_le_bytes(quad.colour), ..Zeroable::zeroed() };
    let used = if let Fill::Picture { texture, frame } = quad.fill {
        let [low, high];
        (placed.picture, [low, high]) = pictures.get(texture, frame)?;
        (placed.corner, placed.pixel) = (quad.low.into(), size.recip().into());
        // Smoothing spreads a texel by up to two pixels.
        [low - 2.0 / size, high + 2.0 / size]
    } else {
        let Stored { first, size } = stamps.get(&quad.fill)?;
        (placed.first_stamp_pixel, placed.stamp_size) = (first, size.into());
        placed.corner = quads::first_pixel(quad).as_vec2().into();
        quads::WHOLE
    };
    let [first, end] = quads::covered(quad, used, [UVec2::ZERO, picture])?;
    Some(layout::Quad { covered: [first.x, first.y, end.x, end.y], ..placed })
}
