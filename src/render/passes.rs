//! The GPU renderer's WGSL files, and what sets their overrides.

use super::WorkgroupConfig;
use super::shader::{self, Pass, Shaders, Variant, embed};

const FILES: &[(&str, &str)] = embed! {
    ".": "raycast" "depth_bounds" "bin_sprites" "bitonic_sort" "cull_tiles" "shadow_maps"
    "shade_spans" "shade_reflections" "shade_liquid" "antialias_edges" "blend_sprites" "upscale"
    "overlay" "geometry" "fill"
    "include/shared" "include/grid" "include/spans" "include/surface" "include/atlas"
    "include/shadows" "include/lighting" "include/strip" "include/layers" "include/opening"
    "include/paint" "include/span_light" "include/reflection" "include/waves"
};

pub(super) fn shaders() -> Shaders {
    Shaders::default().with(FILES)
}

/// The pass in the file of this name. Each file has one entry point, named after the file.
pub(super) const fn pass(name: &'static str) -> Pass {
    Pass { file: name, entry_point: name }
}

pub(super) fn all() -> impl Iterator<Item = Pass> {
    FILES.iter().filter(|(name, _)| !name.starts_with("include/")).map(|(name, _)| pass(name))
}

/// The values of the passes' overrides, which `shared.wgsl` and `antialias_edges.wgsl` explain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overrides {
    pub(super) workgroup: WorkgroupConfig,
    pub(super) is_lit: bool,
    pub(super) has_windows: bool,
    pub(super) has_liquid: bool,
    pub(super) traces_shadows: bool,
    pub(super) first_column: u32,
}

impl Overrides {
    pub(super) fn with_every_feature(workgroup: WorkgroupConfig) -> Self {
        let [is_lit, has_windows, has_liquid, traces_shadows] = [true; 4];
        Self { workgroup, is_lit, has_windows, has_liquid, traces_shadows, first_column: 0 }
    }
}

impl Variant for Overrides {
    fn overrides(self) -> Vec<(&'static str, u32)> {
        vec![
            ("WORKGROUP_SIZE", self.workgroup.workgroup_size),
            ("STRIP_ROWS", self.workgroup.strip_rows),
            ("IS_LIT", self.is_lit.into()),
            ("HAS_WINDOWS", self.has_windows.into()),
            ("HAS_LIQUID", self.has_liquid.into()),
            ("TRACES_SHADOWS", self.traces_shadows.into()),
            ("FIRST_COLUMN", self.first_column),
        ]
    }
}

pub(super) type Recorder<'a> = shader::Recorder<'a, Overrides>;
