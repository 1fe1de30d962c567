//! The overlay pass, and the lists that tell it which quads touch which patch of the picture.

use std::mem::offset_of;

use glam::{UVec2, Vec2};

use super::Gpu;
use super::buffer::Buffer;
use super::layout::{self, Canvas, NO_TEXTURE, PATCH_COLUMNS, PATCHES_A_ROW, Patch, pack_colour};
use super::pass::{self, Resources};
use super::recorder::Recorder;
use super::shape::Shape;
use super::slab::Slab;
use super::table::Table;
use super::world::Sheet;
use crate::Error;
use crate::scene::{Fill, Quad};

pub(super) struct Overlay {
    quads: Table,
    patches: Table,
    listed: Table,
    /// What the buffers hold.
    uploaded: Option<(Slab, u32, Vec<layout::Quad>)>,
    patch_count: u32,
    longest_list: u32,
}

impl Overlay {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            quads: Table::of_fours(gpu, "quads"),
            patches: Table::of_fours(gpu, "patches"),
            listed: Table::of_words(gpu, "listed"),
            uploaded: None,
            patch_count: 0,
            longest_list: 0,
        }
    }

    /// Uploads the quads if they have changed, and fills in their fields of `canvas`.
    pub(super) fn prepare(
        &mut self,
        quads: &[Quad],
        sheets: &[Sheet],
        slab: Slab,
        shape: Shape,
        canvas: &mut Canvas,
    ) -> Result<(), Error> {
        let patch_rows = shape.strip_rows.clamp(16, 64);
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
        canvas.round_quads = shape.loop_budget.map_or(u32::MAX, |budget| budget / (patch_rows + 6));
        Ok(())
    }

    pub(super) fn resources(&self) -> Resources {
        vec![self.quads.resource(), self.patches.resource(), self.listed.resource()]
    }

    /// A list too long for the loop budget is drawn in several rounds.
    pub(super) fn record<'a>(
        &'a self,
        recorder: &mut Recorder<'a>,
        sizes: &Canvas,
        canvas: &'a Buffer,
    ) {
        let invocations = UVec2::new(
            self.patch_count.min(PATCHES_A_ROW) * PATCH_COLUMNS,
            self.patch_count.div_ceil(PATCHES_A_ROW),
        );
        for round in 0..self.longest_list.div_ceil(sizes.round_quads) {
            if round > 0 {
                recorder.set_word(canvas, offset_of!(Canvas, round), round);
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
    fn of(quad: &Quad, sheets: &[Sheet]) -> Option<Self> {
        let (texture, frame) = match quad.fill {
            Fill::Solid => return Self::bitmap([u16::MAX; 16], 16),
            Fill::Bitmap { rows, width } => return Self::bitmap(rows, width.min(16)),
            Fill::Picture { texture, frame } => (texture, frame),
        };
        let Sheet { stored, opaque } = sheets.get(texture as usize)?;
        let (frame, mut rows) = (frame % stored.frames, [0; 16]);
        (rows[0], rows[1]) = (stored.width as u16, stored.height as u16);
        // As far as smoothing can spread a texel.
        let texels_a_pixel = (stored.size() / (quad.high - quad.low)).max_element();
        let (reach, [low, high]) =
            ((1.0 + 4.0 * texels_a_pixel) / stored.size(), opaque[frame as usize]);
        let picture = stored.first_texel + frame * stored.picture_words;
        Some(Self { picture, rows, width: 1.0, used: [low - reach, high + reach] })
    }

    fn bitmap(rows: [u16; 16], width: u8) -> Option<Self> {
        let columns = rows.iter().fold(0, |all, row| all | row);
        let (top, bottom) =
            (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)?);
        let low = Vec2::new(columns.leading_zeros() as f32, top as f32);
        let high = Vec2::new(16.0 - columns.trailing_zeros() as f32, bottom as f32 + 1.0);
        let width = f32::from(width) / 16.0;
        Some(Self { picture: NO_TEXTURE, rows, width, used: [low / 16.0, high / 16.0] })
    }
}

/// `None` if it changes no pixel of the slab.
fn place(quad: &Quad, sheets: &[Sheet], slab: Slab) -> Option<layout::Quad> {
    let Pattern { picture, rows, width, used } = Pattern::of(quad, sheets)?;
    let size = (quad.high - quad.low) / Vec2::new(width, 1.0);
    let pixel = |corner: Vec2| {
        let within = (corner - 0.5).ceil().as_uvec2().saturating_sub(UVec2::new(0, slab.top));
        within.min(UVec2::new(slab.picture.x, slab.rows))
    };
    // The margin keeps rounding from cutting off a pixel.
    let first = pixel(quad.low.max(quad.low + used[0] * size - 0.01));
    let end = pixel(quad.high.min(quad.low + used[1] * size + 0.01));
    let pairs = |top: usize| {
        [0, 2, 4, 6].map(|row| u32::from(rows[top + row]) | u32::from(rows[top + row + 1]) << 16)
    };
    (first.cmplt(end).all() && size.is_finite() && quad.colour[3] > 0).then(|| layout::Quad {
        place_and_size: [quad.low.x, quad.low.y - slab.top as f32, size.x, size.y],
        upper_rows: pairs(0),
        lower_rows: pairs(8),
        columns: first.x | end.x << 16,
        rows: first.y | end.y << 16,
        colour: pack_colour(quad.colour),
        picture,
    })
}

/// The patches that any quad touches, and their lists of quads in order: a counting sort.
fn list(quads: &[layout::Quad], slab: Slab, patch_rows: u32) -> (Vec<Patch>, Vec<u32>) {
    let across = slab.picture.x.div_ceil(PATCH_COLUMNS);
    let touched = |quad: &layout::Quad| {
        let span = |range: u32, side: u32| (range & 0xffff) / side..(range >> 16).div_ceil(side);
        let columns = span(quad.columns, PATCH_COLUMNS);
        span(quad.rows, patch_rows).map(move |y| {
            (y * across + columns.start) as usize..(y * across + columns.end) as usize
        })
    };
    // First each patch's count, and then where its next quad goes.
    let mut counters = vec![0; (across * slab.rows.div_ceil(patch_rows)) as usize];
    for row in quads.iter().flat_map(touched) {
        counters[row].iter_mut().for_each(|counter| *counter += 1);
    }
    let (mut patches, mut total) = (Vec::new(), 0);
    for (index, counter) in (0..).zip(&mut counters).filter(|(_, counter)| **counter > 0) {
        let top = index / across * patch_rows;
        patches.push(Patch {
            left: index % across * PATCH_COLUMNS,
            rows: top | (top + patch_rows) << 16,
            first_listed: total,
            listed_count: *counter,
        });
        total += std::mem::replace(counter, total);
    }
    let mut listed = vec![0; total as usize];
    for (index, quad) in (0..).zip(quads) {
        for patch in touched(quad).flatten() {
            listed[counters[patch] as usize] = index;
            counters[patch] += 1;
        }
    }
    (patches, listed)
}
