//! How the software renderer divides its work into dispatches and invocations. Every config draws
//! the same pixels.

use glam::UVec2;

use super::data_texture;
use super::slab::Slab;
use crate::render::{Gpu, WorkgroupConfig};

/// A strip height that is taller than any picture, so that one invocation takes a whole column.
pub(in crate::render) const TALLEST_STRIP: u32 = 16_384;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DispatchConfig {
    pub(super) workgroup: WorkgroupConfig,
    /// The loop iterations that one invocation may run, if the driver has such a limit.
    pub(super) loop_budget: Option<u32>,
    /// Whether pixels are stored two to a 64-bit integer.
    pub(super) has_wide_stores: bool,
    /// The size of the largest target that is drawn in one go.
    pub(super) slab_bytes: u64,
}

impl DispatchConfig {
    /// The config for a software driver: few, long invocations, since each costs much to start.
    pub(super) const SOFTWARE: Self = Self {
        workgroup: WorkgroupConfig { workgroup_size: 8, strip_rows: TALLEST_STRIP },
        // Mesa 22 silently ends an invocation's loops after 65,535 iterations in all.
        loop_budget: Some(60_000),
        has_wide_stores: false,
        slab_bytes: 128 << 20,
    };

    /// The config for hardware: enough short invocations to keep a large GPU busy.
    pub(super) const HARDWARE: Self = Self {
        workgroup: WorkgroupConfig { workgroup_size: 64, strip_rows: 8 },
        loop_budget: None,
        ..Self::SOFTWARE
    };

    pub(super) fn for_adapter(gpu: &Gpu) -> Self {
        let dispatch = if gpu.is_software() { Self::SOFTWARE } else { Self::HARDWARE };
        let has_wide_stores =
            gpu.is_software() && gpu.device.features().contains(wgpu::Features::SHADER_INT64);
        Self {
            has_wide_stores,
            slab_bytes: dispatch.slab_bytes.min(4 * data_texture::most_texels(gpu)),
            ..dispatch
        }
    }

    /// The config for `surfaces.wgsl`, where a pixel may loop over four fragments of four taps
    /// each.
    pub(super) fn for_surfaces(self) -> Self {
        const ITERATIONS_PER_PIXEL: u32 = 32;
        let affordable = self.loop_budget.map_or(u32::MAX, |budget| budget / ITERATIONS_PER_PIXEL);
        Self {
            workgroup: WorkgroupConfig {
                strip_rows: self.workgroup.strip_rows.min(affordable),
                ..self.workgroup
            },
            ..self
        }
    }

    /// The invocations that shade a slab, eight columns and a strip of rows each.
    pub(super) fn strips(self, slab: Slab) -> UVec2 {
        UVec2::new(slab.columns() / 8, slab.rows.div_ceil(self.workgroup.strip_rows))
    }
}
