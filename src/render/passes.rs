//! The GPU renderer's WGSL files, and what sets their overrides.

use super::WorkgroupConfig;
use super::shader::{self, Pass, Shaders, Variant, embed};

const FILES: &[(&str, &str)] = embed! {
    ".": "raycast" "depth_bounds" "bin_sprites" "bitonic_sort" "cull_tiles" "shadow_maps"
    "shade_spans" "shade_reflections" "shade_liquid" "antialias_edges" "blend_sprites" "upscale"
    "overlay" "geometry" "fill"
    "move_particles" "light_spans" "trace_sun" "sunlight" "sprite_shadows" "shot_marks" "draw_mist"
    "bloom_gather" "bloom_across" "bloom_down" "tone_map"
    "cut_storeys" "include/storeys"
    "include/shared" "include/grid" "include/spans" "include/surface" "include/atlas"
    "include/shadows" "include/lighting" "include/strip" "include/layers" "include/opening"
    "include/paint" "include/span_light" "include/reflection" "include/waves" "include/sprite"
    "include/hdr" "include/noise" "include/sun" "include/light_buffer" "include/decals"
    "include/relief" "include/lit_surface" "include/lit_layer" "include/mist" "include/bloom"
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
    pub(super) is_hdr: bool,
    pub(super) is_high: bool,
    pub(super) has_sun: bool,
    pub(super) has_mist: bool,
    pub(super) first_column: u32,
}

impl Overrides {
    /// The overrides with every feature on, or with every one off.
    pub(super) fn all(workgroup: WorkgroupConfig, is_on: bool) -> Self {
        Self {
            workgroup,
            is_lit: is_on,
            has_windows: is_on,
            has_liquid: is_on,
            traces_shadows: is_on,
            is_hdr: is_on,
            is_high: is_on,
            has_sun: is_on,
            has_mist: is_on,
            first_column: 0,
        }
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
            ("IS_HDR", self.is_hdr.into()),
            ("IS_HIGH", self.is_high.into()),
            ("HAS_SUN", self.has_sun.into()),
            ("HAS_MIST", self.has_mist.into()),
            ("FIRST_COLUMN", self.first_column),
        ]
    }
}

pub(super) type Recorder<'a> = shader::Recorder<'a, Overrides>;
