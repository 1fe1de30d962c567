//! The Rust side of the shaders' structs and constants. Their fields are explained there.

use bytemuck::{Pod, Zeroable};

use crate::scene::{self, Actor, Plane};

pub(super) const TILE_SIZE: u32 = 32;
pub(super) const LIST_LENGTH: u32 = 64;
pub(super) const LISTED_ACROSS: u32 = 16;
pub(super) const MAX_SPANS: u32 = 768;
pub(super) const MAX_WINDOWS: u32 = 16;
pub(super) const MAX_LIGHTS: u32 = 1024;
pub(super) const PLAIN_COLOUR: u32 = 1 << 24;
pub(super) const BACKDROP: u32 = 1 << 25;
pub(super) const LIQUID: u32 = 1 << 26;
pub(super) const DOOR: u32 = 1 << 27;
pub(super) const LABEL_SHIFT: u32 = 24;
pub(super) const FITTING: u32 = 1 << 31;
pub(super) const NOTHING: u32 = 0;
pub(super) const WALL: u32 = 1;
pub(super) const BOX: u32 = 2;
pub(super) const WINDOW: u32 = 3;
pub(super) const NO_JAMB: u32 = u32::MAX;
pub(super) const NO_TRIM: u32 = u32::MAX;
pub(super) const IN_OPEN_BLOCK: u32 = 1 << 31;
pub(super) const BLOCK_SIZE: u32 = 16;
pub(super) const BORDER_SHIFT: u32 = 16;
pub(super) const PAINTING: u32 = 1 << 31;
pub(super) const ANIMATED: u32 = u32::MAX;
pub(super) const PAGE_SIZE: u32 = 8;
pub(super) const PAGES_ACROSS: u32 = 256;
pub(super) const CLEARANCE_STEPS: f32 = 512.0;
pub(super) const SAMPLE_RISE: f32 = 0.25;
pub(super) const LAYER_HEIGHT: f32 = 0.75;
pub(super) const SUN_MAP_SIZE: u32 = 1024;
pub(super) const SUN_MAPS: u32 = 3;
pub(super) const BLOOM_ROWS: u32 = 270;
pub(super) const MAX_DECALS: u32 = 128;
pub(super) const CONTACT_RADIUS: f32 = 0.6;
pub(super) const CONTACT_DROP: f32 = 1.0;
pub(super) const SHADOW_DROP: f32 = 4.0;
pub(super) const MOLTEN_GLOW: f32 = 0.03;
pub(super) const MAX_EMITTERS: usize = 256;
pub(super) const PARTICLES_AN_EMITTER: u32 = 32;
pub(super) const IMPACT_ON_STONE: u32 = 0;
pub(super) const IMPACT_ON_BODY: u32 = 1;
pub(super) const FIRE: u32 = 2;
pub(super) const RAIN: u32 = 3;
pub(super) const SNOW: u32 = 4;
pub(super) const EMBERS: u32 = 5;
pub(super) const MOTES: u32 = 6;
pub(super) const FADE_STEPS: u32 = 16;
pub(super) const SPARK: u32 = 0;
pub(super) const CHIP: u32 = 1;
pub(super) const PUFF: u32 = 2;
pub(super) const STREAK: u32 = 3;
pub(super) const FLAKE: u32 = 4;
pub(super) const TRAIL: u32 = 5;
pub(super) const TRAIL_ANGLES: u32 = 8;

/// Declares structs that can be copied to the GPU, and lists their layouts for a test to compare
/// with the shaders'. A field named `padding` is one that WGSL adds by itself.
macro_rules! shared_structs {
    ($($name:ident { $($field:ident: $kind:ty,)* })*) => {
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
            #[repr(C)]
            pub(super) struct $name {
                $(pub(super) $field: $kind,)*
            }
        )*

        /// Each struct's name and size, and each field's name and offset.
        #[cfg(test)]
        pub(super) const LAYOUTS: &[(&str, usize, &[(&str, usize)])] = &[$((
            stringify!($name),
            size_of::<$name>(),
            &[$((stringify!($field), std::mem::offset_of!($name, $field))),*],
        )),*];
    };
}

shared_structs! {
    Frame {
        eye: [f32; 3],
        focal_length: f32,
        ambient: [f32; 3],
        exposure: f32,
        fog_colour: [f32; 3],
        fog_density: f32,
        lit_low: [f32; 3],
        softness: f32,
        lit_high: [f32; 3],
        highest: f32,
        forward: [f32; 2],
        centre: [f32; 2],
        size: [u32; 2],
        tile_count: [u32; 2],
        camera_cell: [i32; 2],
        map_size: [u32; 2],
        atlas_texel: [f32; 2],
        shadow_texel: [f32; 2],
        pixel: f32,
        sky: u32,
        void_paint: u32,
        animation_frame: u32,
        light_count: u32,
        sprite_count: u32,
        bin_capacity: u32,
        seconds: f32,
    }
    Atmosphere {
        to_sun: [f32; 3],
        mist_top: f32,
        sun_colour: [f32; 3],
        mist_density: f32,
        mist_colour: [f32; 3],
        wetness: f32,
        sun_slant: [f32; 2],
        sun_centre: [f32; 2],
        sun_heights: [f32; 2],
        caster_count: u32,
        mark_count: u32,
        first_particle: u32,
        particle_texture: u32,
        padding: [u32; 2],
    }
    Caster {
        covered: [u32; 4],
        outline: [f32; 4],
        ground: [f32; 4],
        foot: [f32; 3],
        size: f32,
        picture: Picture,
        strength: f32,
        padding: u32,
    }
    Mark {
        covered: [u32; 4],
        centre: [f32; 3],
        radius: f32,
        way: [f32; 3],
        seed: f32,
        glow: [f32; 3],
        padding: u32,
    }
    Emitter {
        place: [f32; 3],
        age: f32,
        way: [f32; 3],
        size: f32,
        kind: u32,
        seed: u32,
        tint: u32,
        floor: f32,
    }
    Span {
        bottom: f32,
        depth: f32,
        place: f32,
        heights: u32,
        look: u32,
    }
    Column {
        first_span: u32,
        window_count: u32,
    }
    Picture {
        origin: [f32; 2],
        size: [f32; 2],
        bounds: u32,
        page: u32,
    }
    Texture {
        picture: Picture,
        average: u32,
        padding: u32,
    }
    Billboard {
        covered: [u32; 4],
        picture: Picture,
        corner: [f32; 2],
        side: f32,
        depth: f32,
        tint: u32,
        sun: u32,
    }
    Tile {
        first_sprite: u32,
        sprite_count: u32,
        surface_light_count: u32,
        sprite_light_count: u32,
        reflected_sprite_count: u32,
    }
    Light {
        position: [f32; 3],
        radius: f32,
        colour: [f32; 3],
        page_at_origin: i32,
        page_strides: [i32; 2],
        padding: [u32; 2],
    }
    ShadowJob {
        light: [f32; 3],
        radius: f32,
        first: [i32; 3],
        first_page: u32,
        count: [u32; 3],
        padding: u32,
    }
    Sector {
        floor_sides: [u32; 4],
        ceiling_sides: [u32; 4],
        floor: f32,
        top: f32,
        ceiling: f32,
        roof: f32,
        floor_paint: u32,
        ceiling_paint: u32,
        fitting: u32,
        lowest_floor: f32,
    }
    Material {
        paints: [u32; 4],
        bounds: [f32; 4],
        shift: [f32; 2],
        jamb: u32,
        kind: u32,
        has_variants: u32,
        padding: [u32; 3],
    }
    Trims {
        has_any: u32,
        base: u32,
        cornice: u32,
        shaft: u32,
        variant_count: u32,
        variants: [u32; scene::Trims::MAX_VARIANTS],
    }
    Sheet {
        frames: u32,
        directions: u32,
        first_picture: u32,
    }
    SheetPicture {
        picture: Picture,
        outline: u32,
        padding: u32,
    }
    Sprite {
        position: [f32; 2],
        size: f32,
        foot: f32,
        texture: u32,
        frame: u32,
        yaw: f32,
        tint: u32,
    }
    Quad {
        covered: [u32; 4],
        picture: Picture,
        corner: [f32; 2],
        pixel: [f32; 2],
        stamp_size: [u32; 2],
        first_stamp_pixel: u32,
        colour: u32,
        padding: [u32; 2],
    }
}

pub(super) fn pack_rgb([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_le_bytes([red, green, blue, 0])
}

pub(super) fn paint(plane: Plane) -> u32 {
    match plane {
        Plane::Colour(colour) => PLAIN_COLOUR | pack_rgb(colour),
        Plane::Texture(texture) => texture,
        Plane::Sky(texture) => BACKDROP | texture,
    }
}

impl Sector {
    /// Converts a scene's sector. The textures `walls` are for the sides that have no texture of
    /// their own.
    pub(super) fn new(sector: &scene::Sector, walls: [u32; 4], void_paint: u32) -> Self {
        let is_void = matches!(sector.floor_plane, Plane::Sky(_));
        let liquid = if sector.is_liquid { LIQUID } else { 0 };
        Self {
            floor_sides: sector.floor_side.map_or(walls, |own| [own; 4]),
            ceiling_sides: sector.ceiling_side.map_or(walls, |own| [own; 4]),
            floor: sector.floor,
            top: sector.top,
            ceiling: sector.ceiling,
            roof: sector.roof,
            floor_paint: if is_void { void_paint } else { paint(sector.floor_plane) | liquid },
            ceiling_paint: paint(sector.ceiling_plane),
            fitting: if sector.is_fitting { FITTING } else { 0 },
            lowest_floor: sector.floor,
        }
    }

    /// Makes it a lift. Its sides hang from its top, so that they move with it.
    pub(super) fn lift_to(&mut self, lift: &scene::Lift) {
        (self.floor, self.top, self.lowest_floor) = (lift.floor, lift.floor, lift.range[0]);
        self.floor_sides = self.floor_sides.map(|paint| paint | FITTING);
    }
}

impl Material {
    pub(super) const EMPTY: Self = Self {
        paints: [0; 4],
        bounds: [0.0, 0.0, 1.0, 1.0],
        shift: [0.0; 2],
        jamb: NO_JAMB,
        kind: NOTHING,
        has_variants: 0,
        padding: [0; 3],
    };

    pub(super) fn new(material: &scene::Material) -> Self {
        let flag = if material.is_door { DOOR } else { 0 };
        let wall = Self {
            paints: material.textures.map(|paint| paint | flag),
            kind: WALL,
            has_variants: material.has_variants.into(),
            ..Self::EMPTY
        };
        let Some(part) = material.part else { return wall };
        let [low, high] = part.bounds.unwrap_or_default();
        let kind = if part.is_see_through { WINDOW } else { BOX };
        Self {
            bounds: [low.x, low.y, high.x, high.y],
            shift: part.shift.into(),
            jamb: part.jamb.unwrap_or(NO_JAMB),
            kind: part.bounds.map_or(NOTHING, |_| kind),
            ..wall
        }
    }
}

impl Trims {
    const NONE: Self = Self {
        has_any: 0,
        base: NO_TRIM,
        cornice: NO_TRIM,
        shaft: NO_TRIM,
        variant_count: 0,
        variants: [0; _],
    };

    /// An entry for each of the scene's textures.
    pub(super) fn table(scene: &scene::Scene) -> Vec<Self> {
        let mut table = vec![Self::NONE; scene.textures.len()];
        for trims in scene.trims() {
            table[trims.wall as usize] = Self {
                has_any: 1,
                // Under a shaft the wall itself is the base, if there is no other.
                base: trims.base.or(trims.shaft.and(Some(trims.wall))).unwrap_or(NO_TRIM),
                cornice: trims.cornice.unwrap_or(NO_TRIM),
                shaft: trims.shaft.unwrap_or(NO_TRIM),
                variant_count: trims.variants.len() as u32,
                variants: std::array::from_fn(|at| trims.variants.get(at).copied().unwrap_or(0)),
            };
        }
        table
    }
}

impl Sprite {
    pub(super) fn still(&sprite: &scene::Sprite) -> Self {
        Self { frame: ANIMATED, ..Self::acting(&Actor { sprite, frame: 0, tint: Actor::UNTINTED }) }
    }

    pub(super) fn acting(&Actor { sprite, frame, tint }: &Actor) -> Self {
        Self {
            position: sprite.position.into(),
            size: sprite.size,
            foot: sprite.foot,
            texture: sprite.texture,
            frame: frame.min(ANIMATED - 1),
            yaw: sprite.yaw / 360.0,
            tint: pack_rgb(tint) | (sprite.label as u32) << LABEL_SHIFT,
        }
    }
}
