//! The overlay's two passes. `overlay` is as it was released, and draws pictures. `stamps` follows
//! it, and draws all else from the first stamp on, so an old shader folder has today's text.

use glam::{IVec2, UVec2, Vec2};
use wgpu::BufferUsages;

use super::data_texture::DataTexture;
use super::dispatch::DispatchConfig;
use super::layout::{self, Canvas, NO_TEXTURE, StampQuad, pack_colour};
use super::pass::{self, Recorder};
use super::patches::Patches;
use super::rounds::Rounds;
use super::slab::Slab;
use super::world::SpriteSheet;
use crate::Error;
use crate::render::Gpu;
use crate::render::device::{Buffer, Resources};
use crate::render::quads::{self, Rectangle};
use crate::render::stamps::{StampStore, Stored};
use crate::scene::{Fill, Quad};

pub(super) struct Overlay {
    below: Patches<layout::Quad>,
    above: Patches<StampQuad>,
    stamps: StampStore,
    stamp_pixels: DataTexture,
    stamp_canvas: Buffer,
}

impl Overlay {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            below: Patches::new(gpu, ["quads", "patches", "listed"]),
            above: Patches::new(gpu, ["stamp_quads", "stamp_patches", "listed_stamps"]),
            stamps: StampStore::default(),
            stamp_pixels: DataTexture::of_words(gpu, "stamp_pixels"),
            stamp_canvas: Buffer::new(gpu, "stamp_canvas", BufferUsages::UNIFORM),
        }
    }

    /// Uploads what has changed, and fills in the `overlay` pass's fields of `canvas`.
    pub(super) fn prepare(
        &mut self,
        quads: &[Quad],
        sheets: &[SpriteSheet],
        slab: Slab,
        dispatch: DispatchConfig,
        canvas: &mut Canvas,
    ) -> Result<(), Error> {
        let first_stamp = quads.iter().position(|quad| matches!(quad.fill, Fill::Stamp(_)));
        let (below, above) = quads.split_at(first_stamp.unwrap_or(quads.len()));
        let placed = below.iter().filter_map(|quad| place(quad, sheets, slab));
        self.below.prepare(placed, slab, dispatch, canvas)?;

        if let Some(news) = self.stamps.add(above, slab.picture) {
            self.stamp_pixels.reserve_for::<u32>(news.capacity)?;
            self.stamp_pixels.write_at(news.first, &news.pixels);
        }
        let mut canvas = *canvas;
        let placed = above.iter().filter_map(|quad| place_stamp(quad, &self.stamps, slab));
        self.above.prepare(placed, slab, dispatch, &mut canvas)?;
        if canvas.patch_count > 0 { self.stamp_canvas.write(&[canvas]) } else { Ok(()) }
    }

    pub(super) fn resources(&self) -> Resources {
        let own = vec![self.stamp_pixels.resource(), self.stamp_canvas.resource()];
        [own, self.below.resources(), self.above.resources()].concat()
    }

    pub(super) fn record<'a>(
        &'a self,
        recorder: &mut Recorder<'a>,
        canvas: &'a Buffer,
        rounds: &'a Rounds,
    ) {
        self.below.record(recorder, pass::OVERLAY, canvas, rounds);
        self.above.record(recorder, pass::STAMPS, &self.stamp_canvas, rounds);
    }
}

/// The pixels of the slab that a quad can change, if there are any.
fn covered(quad: &Quad, used: [Vec2; 2], slab: Slab) -> Option<Rectangle> {
    let top = UVec2::new(0, slab.top);
    let within = [top, top + slab.picture.with_y(slab.rows)];
    Some(quads::covered(quad, used, within)?.map(|corner| corner - top))
}

/// Converts a quad for the `overlay` pass, which takes a solid one as a bitmap with every bit set.
fn place(quad: &Quad, sheets: &[SpriteSheet], slab: Slab) -> Option<(layout::Quad, Rectangle)> {
    let size = quad.high - quad.low;
    let (mut picture, mut upper_rows, mut used) = (NO_TEXTURE, [u32::MAX; 4], quads::WHOLE);
    if let Fill::Picture { texture, frame } = quad.fill {
        let SpriteSheet { stored, opaque, .. } = sheets.get(texture as usize)?;
        let frame = frame % stored.frames;
        picture = stored.first_texel + frame * stored.picture_words;
        upper_rows[0] = stored.width | stored.height << 16;
        // As far as smoothing can spread a texel.
        let reach = (1.0 + 4.0 * (stored.size() / size).max_element()) / stored.size();
        let [low, high] = opaque[frame as usize];
        used = [low - reach, high + reach];
    }
    let [first, end] = covered(quad, used, slab)?;
    let placed = layout::Quad {
        place_and_size: [quad.low.x, quad.low.y - slab.top as f32, size.x, size.y],
        upper_rows,
        lower_rows: [u32::MAX; 4],
        columns: first.x | end.x << 16,
        rows: first.y | end.y << 16,
        colour: pack_colour(quad.colour),
        picture,
    };
    Some((placed, [first, end]))
}

fn place_stamp(quad: &Quad, stamps: &StampStore, slab: Slab) -> Option<(StampQuad, Rectangle)> {
    let Stored { first: first_pixel, size } = stamps.get(&quad.fill)?;
    let [first, end] = covered(quad, quads::WHOLE, slab)?;
    let placed = StampQuad {
        columns: first.x | end.x << 16,
        rows: first.y | end.y << 16,
        colour: pack_colour(quad.colour),
        first_pixel,
        corner: quads::first_pixel(quad).saturating_sub(IVec2::new(0, slab.top as i32)).into(),
        size: size.as_ivec2().into(),
    };
    Some((placed, [first, end]))
}
