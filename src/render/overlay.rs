//! The overlay pass, and the lists that tell it which quads touch which patch of the picture.

use std::mem::offset_of;
use std::ops::Range;

use glam::{UVec2, Vec2};

use super::Gpu;
use super::buffer::Buffer;
use super::layout::{self, Canvas, NO_TEXTURE, PATCH_COLUMNS, PATCHES_A_ROW, Patch, pack_colour};
use super::pass::{self, Resources};
use super::recorder::Recorder;
use super::shape::Shape;
use super::slab::{PANEL_COLUMNS, Slab};
use super::table::{TABLE_WIDTH, Table};
use crate::Error;
use crate::scene::{Fill, Quad};

pub(super) struct Overlay {
    quads: Table,
    patches: Buffer,
    listed: Table,
    /// What the buffers hold.
    uploaded: Option<(Slab, u32, Vec<layout::Quad>)>,
    patch_count: u32,
    longest_list: u32,
    /// The rows that the patches lie in, when the target is seen as a table.
    pub(super) touched: Vec<Range<u32>>,
}

impl Overlay {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            quads: Table::of_fours(gpu, "quads"),
            patches: Buffer::storage(gpu, "patches"),
            listed: Table::of_words(gpu, "listed"),
            uploaded: None,
            patch_count: 0,
            longest_list: 0,
            touched: Vec::new(),
        }
    }

    /// Uploads the quads if they have changed, and fills in their fields of `canvas`.
    pub(super) fn prepare(
        &mut self,
        quads: &[Quad],
        textures: &[layout::Texture],
        slab: Slab,
        shape: Shape,
        canvas: &mut Canvas,
    ) -> Result<(), Error> {
        let patch_rows = shape.strip_rows.clamp(16, 64);
        let quads = quads.iter().filter_map(|quad| place(quad, textures, slab)).collect();
        let wanted = (slab, patch_rows, quads);
        if self.uploaded.as_ref() != Some(&wanted) {
            self.uploaded = None;
            let (patches, listed) = list(&wanted.2, slab, patch_rows);
            self.patch_count = patches.len() as u32;
            self.longest_list = patches.iter().map(|patch| patch.listed_count).max().unwrap_or(0);
            self.touched = touched_rows(&patches, slab);
            self.quads.write(&wanted.2)?;
            self.patches.write(&patches)?;
            self.listed.write(&listed)?;
            self.uploaded = Some(wanted);
        }
        canvas.patch_count = self.patch_count;
        canvas.round_quads = shape.loop_budget.map_or(u32::MAX, |budget| budget / (patch_rows + 4));
        Ok(())
    }

    pub(super) fn resources(&self) -> Resources {
        vec![self.quads.resource(), self.patches.resource(), self.listed.resource()]
    }

    /// A list too long for the loop budget is drawn in several rounds.
    pub(super) fn record(
        &self,
        recorder: &mut Recorder,
        sizes: &Canvas,
        canvas: &Buffer,
    ) -> Result<(), Error> {
        let invocations = UVec2::new(
            self.patch_count.min(PATCHES_A_ROW) * PATCH_COLUMNS,
            self.patch_count.div_ceil(PATCHES_A_ROW),
        );
        for round in 0..self.longest_list.div_ceil(sizes.round_quads) {
            if round > 0 {
                recorder.set_word(canvas, offset_of!(Canvas, round), round);
            }
            recorder.run(pass::OVERLAY, invocations)?;
        }
        Ok(())
    }
}

/// `None` if it changes no pixel of the slab.
fn place(quad: &Quad, textures: &[layout::Texture], slab: Slab) -> Option<layout::Quad> {
    let origin = UVec2::new(0, slab.top);
    let pixel = |corner: Vec2| {
        let within = (corner - 0.5).ceil().as_uvec2().saturating_sub(origin);
        within.min(UVec2::new(slab.picture.x, slab.rows))
    };
    let (first, end, size) = (pixel(quad.low), pixel(quad.high), quad.high - quad.low);
    let (picture, rows, width) = match quad.fill {
        Fill::Solid => (NO_TEXTURE, [u16::MAX; 16], 16),
        Fill::Bitmap { rows, width } => (NO_TEXTURE, rows, width.min(16)),
        Fill::Picture { texture, frame } => {
            let texture = textures.get(texture as usize)?;
            let mut sides = [0; 16];
            (sides[0], sides[1]) = (texture.width as u16, texture.height as u16);
            (texture.first_texel + frame % texture.frames * texture.picture_words, sides, 16)
        }
    };
    let shows = first.cmplt(end).all() && size.is_finite() && quad.colour[3] > 0 && width > 0;
    let pairs = |top: usize| {
        [0, 2, 4, 6].map(|row| u32::from(rows[top + row]) | u32::from(rows[top + row + 1]) << 16)
    };
    // The shader stretches all 16 bits of a row, so those beyond the width lie beyond the quad.
    let size = size * Vec2::new(16.0 / f32::from(width), 1.0);
    shows.then(|| layout::Quad {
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

fn touched_rows(patches: &[Patch], slab: Slab) -> Vec<Range<u32>> {
    let mut is_touched = vec![false; slab.table_rows() as usize];
    for patch in patches {
        let row = |y: u32| {
            let pixel = (patch.left / PANEL_COLUMNS * slab.rows + y) * PANEL_COLUMNS;
            (pixel / TABLE_WIDTH) as usize
        };
        is_touched[row(patch.rows & 0xffff)..=row((patch.rows >> 16).min(slab.rows) - 1)]
            .fill(true);
    }
    let mut end = 0;
    let runs = is_touched.chunk_by(PartialEq::eq).filter_map(|run| {
        let start = end;
        end += run.len() as u32;
        run[0].then_some(start..end)
    });
    runs.collect()
}
