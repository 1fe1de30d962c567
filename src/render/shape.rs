//! How the work is cut into invocations. Every shape draws the same pixels.

use glam::UVec2;

use super::slab::Slab;
use super::{Cut, Gpu};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) workgroup_size: u32,
    /// Rows that one invocation shades.
    pub(super) strip_rows: u32,
    /// Loop iterations that one invocation may run, if the driver has such a limit.
    pub(super) loop_budget: Option<u32>,
    /// Pixels are stored two to a 64-bit integer.
    pub(super) has_wide_stores: bool,
    /// The largest target drawn in one go.
    pub(super) slab_bytes: u64,
}

impl Shape {
    /// Few, long invocations, since each costs much to start.
    pub(super) const SOFTWARE: Self = Self {
        workgroup_size: 8,
        strip_rows: 16_384,
        // Mesa 22 silently ends an invocation's loops after 65,535 iterations in all.
        loop_budget: Some(60_000),
        has_wide_stores: false,
        slab_bytes: 128 << 20,
    };

    /// Enough short invocations to keep a large GPU busy.
    pub(super) const HARDWARE: Self =
        Self { workgroup_size: 64, strip_rows: 8, loop_budget: None, ..Self::SOFTWARE };

    pub(super) fn for_adapter(gpu: &Gpu) -> Self {
        let shape = if gpu.is_software() { Self::SOFTWARE } else { Self::HARDWARE };
        let has_wide_stores =
            gpu.is_software() && gpu.device.features().contains(wgpu::Features::SHADER_INT64);
        Self { has_wide_stores, slab_bytes: shape.slab_bytes.min(4 * gpu.longest_table()), ..shape }
    }

    pub(super) fn with_cut(self, cut: Cut) -> Self {
        Self { workgroup_size: cut.workgroup_size, strip_rows: cut.strip_rows, ..self }
    }

    /// The shape for `surfaces.wgsl`, where a pixel may loop over four fragments of four taps each.
    pub(super) fn for_surfaces(self) -> Self {
        const ITERATIONS_A_PIXEL: u32 = 32;
        Self {
            strip_rows: self
                .loop_budget
                .map_or(self.strip_rows, |budget| self.strip_rows.min(budget / ITERATIONS_A_PIXEL)),
            ..self
        }
    }

    /// The invocations that shade a slab, eight columns and a strip of rows each.
    pub(super) fn strips(self, slab: Slab) -> UVec2 {
        UVec2::new(slab.columns() / 8, slab.rows.div_ceil(self.strip_rows))
    }
}
