//! The overlay pass, and the lists that tell it which quads touch which patch of the picture.

use std::mem::offset_of;

use glam::{UVec2, Vec2};

use super::data_texture::DataTexture;
use super::dispatch::DispatchConfig;
use super::layout::{self, Canvas, NO_TEXTURE, PATCH_COLUMNS, PATCHES_A_ROW, Patch, pack_colour};
use super::pass::{self, Recorder};
use super::rounds::Rounds;
use super::slab::Slab;
use super::world::SpriteSheet;
use crate::Error;
use crate::render::Gpu;
use crate::render::device::Buffer;
use crate::render::device::Resources;
use crate::render::quads::{self, Bitmap};
use crate::scene::{Fill, Quad};

pub(super) struct Overlay {
    quads: DataTexture,
    patches: DataTexture,
    listed: DataTexture,
    /// The slab, the patch height and the quads that were last uploaded.
    uploaded: Option<(Slab, u32, Vec<layout::Quad>)>,
    patch_count: u32,
    longest_list: u32,
}

impl Overlay {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            quads: DataTexture::of_fours(gpu, "quads"),
            patches: DataTexture::of_fours(gpu, "patches"),
            listed: DataTexture::of_words(gpu, "listed"),
            uploaded: None,
            patch_count: 0,
            longest_list: 0,
        }
    }

    /// Uploads the quads if they have changed, and fills in their fields of `canvas`.
    pub(super) fn prepare(
        &mut self,
        quads: &[Quad],
        sheets: &[SpriteSheet],
        slab: Slab,
        dispatch: DispatchConfig,
        canvas: &mut Canvas,
    ) -> Result<(), Error> {
        let patch_rows = dispatch.workgroup.strip_rows.clamp(16, 64);
        let quads = quads.iter().filter_map(|quad| place(quad, sheets, slab)).collect();
        let wanted = (slab, patch_rows, quads);
        if self.uploaded.as_ref() != Some(&wanted) {
            self.uploaded = None;
            let (patches, listed) = list(&wanted.2, slab, patch_rows);
            self.patch_count = patches.len() as u32;
            self.longest_list = patches.iter().map(|patch| patch.listed_count).max().unwrap_or(0);
            self.quads.write(&wanted.2)?;
            self.patches.write(&patches)?;
            self.listed.write(&listed)?;
            self.uploaded = Some(wanted);
        }
        canvas.patch_count = self.patch_count;
        canvas.round_quads =
            dispatch.loop_budget.map_or(u32::MAX, |budget| budget / (patch_rows + 6));
        Ok(())
    }

    pub(super) fn resources(&self) -> Resources {
        vec![self.quads.resource(), self.patches.resource(), self.listed.resource()]
    }

    /// Records the overlay pass. A list too long for the loop budget is drawn in several rounds.
    pub(super) fn record<'a>(
        &'a self,
        recorder: &mut Recorder<'a>,
        sizes: &Canvas,
        canvas: &'a Buffer,
        rounds: &'a Rounds,
    ) {
        let invocations = UVec2::new(
            self.patch_count.min(PATCHES_A_ROW) * PATCH_COLUMNS,
            self.patch_count.div_ceil(PATCHES_A_ROW),
        );
        for round in 0..self.longest_list.div_ceil(sizes.round_quads) {
            if round > 0 {
                rounds.set(recorder, canvas, offset_of!(Canvas, round), round);
            }
            recorder.run(pass::OVERLAY, invocations);
        }
    }
}

/// A quad's fill as the shader takes it.
struct Pattern {
    picture: u32,
    rows: [u16; 16],
    /// The part of the shader's `u` that the quad shows.
    width: f32,
    /// The corners of the part that is not empty, from 0 to 1.
    used: [Vec2; 2],
}

impl Pattern {
    fn of(quad: &Quad, sheets: &[SpriteSheet]) -> Option<Self> {
        let Fill::Picture { texture, frame } = quad.fill else {
            let Bitmap { rows, width, used } = Bitmap::of(quad.fill)?;
            return Some(Self { picture: NO_TEXTURE, rows, width, used });
        };
        let SpriteSheet { stored, opaque } = sheets.get(texture as usize)?;
        let (frame, mut rows) = (frame % stored.frames, [0; 16]);
        (rows[0], rows[1]) = (stored.width as u16, stored.height as u16);
        // As far as smoothing can spread a texel.
        let texels_a_pixel = (stored.size() / (quad.high - quad.low)).max_element();
        let (reach, [low, high]) =
            ((1.0 + 4.0 * texels_a_pixel) / stored.size(), opaque[frame as usize]);
        let picture = stored.first_texel + frame * stored.picture_words;
        Some(Self { picture, rows, width: 1.0, used: [low - reach, high + reach] })
    }
}

/// Converts a quad for the shader. Returns `None` if it changes no pixel of the slab.
fn place(quad: &Quad, sheets: &[SpriteSheet], slab: Slab) -> Option<layout::Quad> {
    let Pattern { picture, rows, width, used } = Pattern::of(quad, sheets)?;
    let size = (quad.high - quad.low) / Vec2::new(width, 1.0);
    let top = UVec2::new(0, slab.top);
    let within = [top, top + slab.picture.with_y(slab.rows)];
    let [first, end] = quads::covered(quad, size, used, within)?.map(|corner| corner - top);
    let [upper_rows, lower_rows] = bytemuck::cast(quads::pack_lines(rows));
    Some(layout::Quad {
        place_and_size: [quad.low.x, quad.low.y - slab.top as f32, size.x, size.y],
        upper_rows,
        lower_rows,
        columns: first.x | end.x << 16,
        rows: first.y | end.y << 16,
        colour: pack_colour(quad.colour),
        picture,
    })
}

/// The patches that any quad touches, and their lists of quads in order.
fn list(quads: &[layout::Quad], slab: Slab, patch_rows: u32) -> (Vec<Patch>, Vec<u32>) {
    let corners = |quad: &layout::Quad| {
        let ranges = UVec2::new(quad.columns, quad.rows);
        [ranges & 0xffff, ranges >> 16]
    };
    let (size, patch) = (slab.picture.with_y(slab.rows), UVec2::new(PATCH_COLUMNS, patch_rows));
    let (tiles, listed) = quads::list_by_tile(quads.iter().map(corners), size, patch);
    let patches = tiles.into_iter().map(|tile| Patch {
        left: tile.corner[0],
        rows: tile.corner[1] | (tile.corner[1] + patch_rows) << 16,
        first_listed: tile.first_listed,
        listed_count: tile.listed_count,
    });
    (patches.collect(), listed)
}
