//! The passes for flat rooms: their files, and what sets their overrides.

use super::dispatch::DispatchConfig;
use super::features::Features;
use crate::render::shader::{self, Pass, Shaders, Variant, embed};

const FILES: &[(&str, &str)] = embed! {
    "software": "bin" "blend" "cast" "enlarge" "fill" "light" "overlay" "shade" "sort" "sprites"
    "stamps" "surfaces" "include/atmosphere" "include/layers" "include/projection"
    "include/sampling" "include/shadows" "include/shared" "include/store" "include/texels"
    "include/tiles" "include/wide_store"
};

pub(in crate::render) fn shaders() -> Shaders {
    Shaders::default().with(FILES)
}

/// Puts `wide_store.wgsl` in the place of `store.wgsl` if the stores are to be wide.
pub(in crate::render) fn with_stores(mut shaders: Shaders, are_wide: bool) -> Shaders {
    if are_wide {
        let wide = shaders.files["include/wide_store"].clone();
        shaders.files.insert("include/store".to_owned(), wide);
    }
    shaders
}

macro_rules! passes {
    ($($name:ident: $file:literal $entry_point:literal,)*) => {
        $(pub(super) const $name: Pass = Pass { file: $file, entry_point: $entry_point };)*
        pub(in crate::render) const PASSES: &[Pass] = &[$($name),*];
    };
}

passes! {
    CAST: "cast" "cast_rays",
    LIGHT_WALLS: "light" "light_walls",
    LIGHT_DEPTHS: "light" "light_depths",
    SHADE: "shade" "shade",
    SURFACES: "surfaces" "shade_surfaces",
    GATHER: "bin" "gather",
    OPEN_BINS: "bin" "open_bins",
    COUNT: "bin" "count",
    ALLOT: "sort" "allot",
    SCATTER: "sort" "scatter",
    SORT: "sort" "sort",
    SPRITES: "sprites" "draw_sprites",
    BLEND: "blend" "blend_sprites",
    ENLARGE: "enlarge" "enlarge",
    OVERLAY: "overlay" "draw_overlay",
    STAMPS: "stamps" "draw_stamps",
    FILL: "fill" "fill",
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Overrides {
    pub(super) dispatch: DispatchConfig,
    pub(super) features: Features,
}

impl Variant for Overrides {
    fn overrides(self) -> Vec<(&'static str, u32)> {
        let (workgroup, features) = (self.dispatch.workgroup, self.features.overrides());
        let sizes =
            [("WORKGROUP_SIZE", workgroup.workgroup_size), ("STRIP_ROWS", workgroup.strip_rows)];
        sizes.into_iter().chain(features.map(|(name, is_on)| (name, is_on.into()))).collect()
    }
}

pub(super) type Recorder<'a> = shader::Recorder<'a, Overrides>;
