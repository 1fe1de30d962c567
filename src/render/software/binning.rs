//! The sprite passes, and the sizes of the lists that they build. The CPU only counts sprites.

use std::f32::consts::SQRT_2;
use std::iter::successors;
use std::mem::offset_of;

use glam::UVec2;

use super::data_texture::{self, DataTexture};
use super::dispatch::DispatchConfig;
use super::layout::{BIN_COLUMNS, FIRST_SLICE_ROW, Frame, MAX_WINDOWS};
use super::pass::{self, Recorder};
use super::rounds::Rounds;
use super::slab::PANEL_COLUMNS;
use crate::Error;
use crate::render::Gpu;
use crate::render::device::Buffer;
use crate::render::device::Resources;

pub(super) const CHUNK_ROWS: u32 = 32;
/// The most loop iterations that one entry can cost one chunk.
const ITERATIONS_PER_ENTRY: u32 = CHUNK_ROWS + 3;
/// Where there is no loop budget, the iterations that an invocation should still keep within.
const SHORT_LOOP: u32 = 16_384;
/// Up to this many sprites, one pass that tries them all in every bin is the quickest.
pub(in crate::render) const FEW_SPRITES: u32 = 200;
/// Up to this many entries there is room for every sprite in every bin.
const ALWAYS_AFFORDABLE: u64 = 1 << 20;

/// Under a loop budget, the sprites that one invocation projects. Each can cover every bin.
const SPRITES_PER_INVOCATION: u32 = 16;

/// An entry of a bin's list: a depth and a sprite's index.
type Entry = [u32; 2];
/// A projected sprite, as `bin.wgsl` stores it.
type Projected = [u32; 8];

pub(super) struct Binning {
    projected: DataTexture,
    bins: DataTexture,
    slices: Buffer,
    kept: Buffer,
    unsorted: DataTexture,
    entries: DataTexture,
    rounds: u32,
    /// The number of invocations that share the sorting of one bin.
    sorters: u32,
    most_entries: u64,
}

impl Binning {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            projected: DataTexture::of_fours(gpu, "projected"),
            bins: DataTexture::of_words(gpu, "bins"),
            slices: Buffer::storage(gpu, "slices"),
            kept: Buffer::storage(gpu, "kept"),
            unsorted: DataTexture::of_words(gpu, "unsorted"),
            entries: DataTexture::of_words(gpu, "entries"),
            rounds: 0,
            sorters: 0,
            most_entries: data_texture::most_texels(gpu) / 2,
        }
    }

    /// Sizes the lists for the worst view of these sprites, and fills in their fields of `frame`.
    pub(super) fn prepare(
        &mut self,
        frame: &mut Frame,
        actors: u32,
        dispatch: DispatchConfig,
    ) -> Result<(), Error> {
        let sprites = frame.sprite_count.max(1);
        frame.bin_count = frame.size[0].div_ceil(BIN_COLUMNS);
        frame.slice_count = (sprites / 16).isqrt().next_power_of_two();

        // A sprite lies within its cell, so a ray meets at most one for each cell that it crosses.
        // Actors may all be in one place.
        let on_one_ray = frame.map_size[0] + frame.map_size[1];
        // A bin's sprites either begin in it, or cross the ray along its left edge.
        // There is room for more actors than there are, so that play seldom outgrows the lists.
        let spare = actors.max(FEW_SPRITES).next_power_of_two() - actors;
        let (most, bins) = (u64::from(sprites + spare), u64::from(frame.bin_count));
        let in_all_bins = most + bins * u64::from(on_one_ray + actors + spare);
        let everywhere = most * bins;
        let capacity = everywhere.min(in_all_bins.max(ALWAYS_AFFORDABLE));
        frame.entry_capacity = capacity.min(self.most_entries) as u32;

        // Under a loop budget, long lists are drawn in several rounds from the farthest part to
        // the nearest, and short ones leave an invocation time for more than one chunk of rows.
        let in_one_bin =
            sprites.min(cells_in_a_bin(frame.map_size.into(), frame.focal_length) + actors);
        let affordable = dispatch.loop_budget.map(|budget| budget / ITERATIONS_PER_ENTRY);
        frame.round_entries =
            affordable.map_or(sprites, |affordable| (affordable - MAX_WINDOWS).min(sprites));
        frame.sprite_rows = dispatch.loop_budget.map_or(CHUNK_ROWS, |budget| {
            let halves = successors(Some(frame.size[1]), |rows| {
                (*rows > CHUNK_ROWS).then_some(rows.div_ceil(2))
            });
            let mut strips = halves.map(|rows| rows.next_multiple_of(CHUNK_ROWS));
            strips
                .find(|&rows| most_iterations(frame, actors, rows) <= budget as f32)
                .unwrap_or(CHUNK_ROWS)
        });
        self.rounds = in_one_bin.div_ceil(frame.round_entries);
        frame.round = self.rounds - 1;

        // Ranking an entry visits every other entry of its slice.
        let in_one_slice = sprites.min(BIN_COLUMNS * (on_one_ray / frame.slice_count + 2) + actors);
        let ranked_by_one = dispatch.loop_budget.unwrap_or(SHORT_LOOP) / (in_one_slice + 2);
        self.sorters = in_one_bin.div_ceil(ranked_by_one.max(1));

        self.projected.reserve_for::<Projected>(most as usize)?;
        self.entries.reserve_for::<Entry>(frame.entry_capacity as usize)?;
        self.kept.reserve_for::<Entry>((frame.bin_count * FEW_SPRITES) as usize)?;
        if frame.sprite_count > FEW_SPRITES {
            self.slices.reserve_for::<u32>(1 + (frame.bin_count * frame.slice_count) as usize)?;
            self.unsorted.reserve_for::<Entry>(frame.entry_capacity as usize)?;
        }
        let slices = frame.slice_count.max(16);
        self.bins.reserve_grid(UVec2::new(
            frame.bin_count.next_power_of_two(),
            FIRST_SLICE_ROW + slices + 1,
        ))
    }

    pub(super) fn resources(&self) -> Resources {
        let data_textures = [&self.projected, &self.bins, &self.unsorted, &self.entries];
        data_textures
            .map(DataTexture::resource)
            .into_iter()
            .chain([&self.slices, &self.kept].map(Buffer::resource))
            .collect()
    }

    pub(super) fn record<'a>(
        &'a self,
        recorder: &mut Recorder<'a>,
        sizes: &Frame,
        frame: &'a Buffer,
        rounds: &'a Rounds,
    ) {
        let each_bin = UVec2::new(sizes.bin_count, 1);
        if sizes.sprite_count <= FEW_SPRITES {
            recorder.run(pass::GATHER, each_bin.max(UVec2::new(sizes.sprite_count, 1)));
        } else {
            let share = recorder.variant.dispatch.loop_budget.map_or(1, |_| SPRITES_PER_INVOCATION);
            let each_sprite = UVec2::new(sizes.sprite_count.div_ceil(share), 1);
            recorder.between(|commands| commands.clear_buffer(&self.slices.raw, 0, None));
            recorder.run(pass::OPEN_BINS, each_bin);
            recorder.run(pass::COUNT, each_sprite);
            recorder.run(pass::ALLOT, each_bin);
            recorder.run(pass::SCATTER, each_sprite);
            recorder.run(pass::SORT, UVec2::new(self.sorters, sizes.bin_count));
        }
        let pass = if recorder.variant.features.is_smooth { pass::BLEND } else { pass::SPRITES };
        let strips = UVec2::new(
            sizes.panel_count * PANEL_COLUMNS,
            sizes.size[1].div_ceil(sizes.sprite_rows),
        );
        for round in (0..self.rounds).rev() {
            if round != sizes.round {
                rounds.set(recorder, frame, offset_of!(Frame, round), round);
            }
            recorder.run(pass, strips);
        }
    }
}

/// A bound on the cells whose still sprites show in one bin. Each is crossed by a column's ray.
/// Each is also crossed by the ray at one of the bin's edges, or lies wholly between those two.
fn cells_in_a_bin(map_size: UVec2, focal_length: f32) -> u32 {
    let on_one_ray = map_size.element_sum();
    let between = map_size.as_vec2().length_squared() / 2.0 * BIN_COLUMNS as f32 / focal_length;
    (BIN_COLUMNS * on_one_ray).min((between as u32).saturating_add(2 * on_one_ray))
}

/// A bound on the loop iterations that drawing a strip of one bin can take. Any actor or window may
/// cover it all, but still sprites stand one to a cell, so most of them are far away and short.
fn most_iterations(frame: &Frame, actors: u32, strip_rows: u32) -> f32 {
    let cost = |rows: f32| {
        let rows = rows.min(strip_rows as f32);
        rows + 3.0 * (rows / CHUNK_ROWS as f32 + 2.0)
    };
    let focal_length = frame.focal_length;
    let longest_ray = (frame.centre[0] / focal_length).hypot(1.0);
    let deepest = (frame.map_size[0] as f32).hypot(frame.map_size[1] as f32);
    let (mut total, mut left, mut near) =
        ((actors + MAX_WINDOWS) as f32 * cost(f32::MAX), (frame.sprite_count - actors) as f32, 0.0);
    while near < deepest && left > 0.0 {
        let far = near * 1.25 + 1.0;
        // The cells that a bin's two edges cross, and those between them.
        let across = 2.0 * SQRT_2 * longest_ray + BIN_COLUMNS as f32 * far / focal_length;
        let count = (across * (far - near) + if near == 0.0 { 4.0 } else { 0.0 }).min(left);
        total += count * cost(focal_length / near + 1.0);
        (left, near) = (left - count, far);
    }
    total
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    #[test]
    fn no_bin_of_a_full_hall_has_more_sprites_than_its_bound() {
        const SIDE: u32 = 150;
        let (camera, cells) = (Vec2::splat(0.1), 0..SIDE * SIDE);
        for (focal_length, degrees) in [(20.0, 45.0), (100.0, 45.0), (300.0, 3.0), (3e3, 44.0_f32)]
        {
            let forward = Vec2::from_angle(degrees.to_radians());
            let shows = |cell: &u32| {
                let away = UVec2::new(cell % SIDE, cell / SIDE).as_vec2() + 0.5 - camera;
                let (depth, aside) = (away.dot(forward), away.dot(forward.perp()));
                (0..BIN_COLUMNS).any(|x| (x as f32 * depth / focal_length - aside).abs() < 0.5)
            };
            let found = cells.clone().filter(shows).count() as u32;
            let bound = cells_in_a_bin(UVec2::splat(SIDE), focal_length);
            assert!(found <= bound && bound < 5 * found, "{found} of {bound} at {focal_length}");
        }
    }
}
