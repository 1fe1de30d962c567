//! The software renderer's passes for liquid, which run only on the tiles that show any.

use glam::UVec2;
use wgpu::BufferUsages;

use crate::Error;
use crate::render::device::{Buffer, Resources, Uploads};
use crate::render::layout::{Frame, TILE_SIZE};
use crate::render::passes::{Recorder, pass};
use crate::render::reflections::Reflections;
use crate::render::{Gpu, WorkgroupConfig};

/// The reflections have one texel for this many pixels each way, as in `liquid_tiles.wgsl`.
const PIXELS_A_TEXEL: u32 = 2;

pub(super) struct Liquid {
    reflections: Reflections,
    tiles: Buffer,
    workgroups: Buffer,
}

impl Liquid {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let indirect = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        Self {
            reflections: Reflections::new(gpu),
            tiles: Buffer::storage(gpu, "liquid_tiles"),
            workgroups: Buffer::new(gpu, "liquid_workgroups", indirect),
        }
    }

    pub(super) fn resources(&self) -> Resources {
        let buffers = [self.tiles.resource(), self.workgroups.resource()];
        self.reflections.resources().into_iter().chain(buffers).collect()
    }

    /// Makes room for a picture of the `largest` size, and empties the list of tiles.
    pub(super) fn prepare(
        &mut self,
        largest: UVec2,
        workgroup: WorkgroupConfig,
        uploads: &mut Uploads,
    ) -> Result<(), Error> {
        let tiles = largest.map(|side| side.div_ceil(TILE_SIZE));
        self.tiles.reserve_for::<u32>(tiles.element_product() as usize)?;
        uploads.write(&self.workgroups, 0, &[0, TILE_SIZE / workgroup.strip_rows, 1]);
        self.reflections.reserve(largest.map(|side| side.div_ceil(PIXELS_A_TEXEL)))
    }

    pub(super) fn record(&self, recorder: &mut Recorder, frame: &Frame) {
        recorder.run(pass("list_liquid"), frame.tile_count.into());
        recorder.run_indirect(pass("terrain_reflections"), &self.workgroups);
        recorder.run_indirect(pass("terrain_liquid"), &self.workgroups);
    }
}
