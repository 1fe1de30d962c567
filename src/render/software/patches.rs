//! The quads of one pass over the picture, and the lists that tell it which touch which patch.

use std::mem::offset_of;

use bytemuck::Pod;
use glam::UVec2;

use super::data_texture::DataTexture;
use super::dispatch::DispatchConfig;
use super::layout::{Canvas, PATCH_COLUMNS, PATCHES_A_ROW, Patch};
use super::pass::Recorder;
use super::rounds::Rounds;
use super::slab::Slab;
use crate::Error;
use crate::render::Gpu;
use crate::render::device::{Buffer, Resources};
use crate::render::quads::{self, Rectangle};
use crate::render::shader::Pass;

/// There is always room for this many quads, and this many over every patch, so that play does not
/// outgrow the data textures.
const USUAL_QUADS: usize = 2048;
const USUAL_DEPTH: usize = 2;

pub(super) struct Patches<Quad> {
    quads: DataTexture,
    patches: DataTexture,
    listed: DataTexture,
    /// The slab, the patch height and the quads that were last uploaded.
    uploaded: Option<(Slab, u32, Vec<Quad>)>,
    count: u32,
    round_count: u32,
    longest_list: u32,
}

impl<Quad: Pod + PartialEq> Patches<Quad> {
    /// Takes the names that the pass binds its quads, its patches and their lists by.
    pub(super) fn new(gpu: &Gpu, [quads, patches, listed]: [&'static str; 3]) -> Self {
        Self {
            quads: DataTexture::of_fours(gpu, quads),
            patches: DataTexture::of_fours(gpu, patches),
            listed: DataTexture::of_words(gpu, listed),
            uploaded: None,
            count: 0,
            round_count: 0,
            longest_list: 0,
        }
    }

    pub(super) fn resources(&self) -> Resources {
        vec![self.quads.resource(), self.patches.resource(), self.listed.resource()]
    }

    /// Uploads the quads if they have changed, and fills in their fields of `canvas`. Each comes
    /// with the pixels of the slab that it covers.
    pub(super) fn prepare(
        &mut self,
        placed: impl Iterator<Item = (Quad, Rectangle)>,
        slab: Slab,
        dispatch: DispatchConfig,
        canvas: &mut Canvas,
    ) -> Result<(), Error> {
        let (quads, rectangles): (Vec<Quad>, Vec<Rectangle>) = placed.unzip();
        (canvas.patch_count, self.round_count) = (0, 0);
        if quads.is_empty() {
            return Ok(());
        }
        let rows = dispatch.workgroup.strip_rows.clamp(16, 64);
        let wanted = (slab, rows, quads);
        if self.uploaded.as_ref() != Some(&wanted) {
            self.uploaded = None;
            self.upload(&wanted.2, &rectangles, slab.picture.with_y(slab.rows), rows)?;
            self.uploaded = Some(wanted);
        }
        canvas.patch_count = self.count;
        canvas.round_quads = dispatch.loop_budget.map_or(u32::MAX, |budget| budget / (rows + 6));
        self.round_count = self.longest_list.div_ceil(canvas.round_quads);
        Ok(())
    }

    fn upload(
        &mut self,
        quads: &[Quad],
        rectangles: &[Rectangle],
        size: UVec2,
        rows: u32,
    ) -> Result<(), Error> {
        let patch = UVec2::new(PATCH_COLUMNS, rows);
        let (tiles, listed) = quads::list_by_tile(rectangles.iter().copied(), size, patch);
        let patches = Vec::from_iter(tiles.into_iter().map(|tile| Patch {
            left: tile.corner[0],
            rows: tile.corner[1] | (tile.corner[1] + rows) << 16,
            first_listed: tile.first_listed,
            listed_count: tile.listed_count,
        }));
        self.count = patches.len() as u32;
        self.longest_list = patches.iter().map(|patch| patch.listed_count).max().unwrap_or(0);

        let most_patches = ((size + patch - 1) / patch).element_product() as usize;
        self.quads.reserve_for::<Quad>(USUAL_QUADS)?;
        self.patches.reserve_for::<Patch>(most_patches)?;
        self.listed.reserve_for::<u32>(USUAL_DEPTH * most_patches + USUAL_QUADS)?;
        self.quads.write(quads)?;
        self.patches.write(&patches)?;
        self.listed.write(&listed)
    }

    /// Records the pass, if it has any quads. A list too long for the loop budget is drawn in
    /// several rounds.
    pub(super) fn record<'a>(
        &self,
        recorder: &mut Recorder<'a>,
        pass: Pass,
        canvas: &'a Buffer,
        rounds: &'a Rounds,
    ) {
        let invocations = UVec2::new(
            self.count.min(PATCHES_A_ROW) * PATCH_COLUMNS,
            self.count.div_ceil(PATCHES_A_ROW),
        );
        for round in 0..self.round_count {
            if round > 0 {
                rounds.set(recorder, canvas, offset_of!(Canvas, round), round);
            }
            recorder.run(pass, invocations);
        }
    }
}
