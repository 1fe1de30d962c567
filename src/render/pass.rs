//! The passes, and what they can bind.

/// A compute entry point. The benchmark names the time spent in it after its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pass {
    pub(super) file: &'static str,
    pub(super) entry_point: &'static str,
}

macro_rules! passes {
    ($($name:ident: $file:literal $entry_point:literal,)*) => {
        $(pub(super) const $name: Pass = Pass { file: $file, entry_point: $entry_point };)*
        pub(super) const PASSES: &[Pass] = &[$($name),*];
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
    FILL: "fill" "fill",
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Handle {
    Buffer(wgpu::Buffer),
    Table(wgpu::TextureView),
}

/// All that a shader can bind, by the name that its variable must have.
pub(super) type Resources = Vec<(&'static str, Handle)>;
