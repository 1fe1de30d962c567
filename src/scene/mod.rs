//! Plain data for one frame: all that the renderer knows of the world.
//!
//! The large parts are behind `Arc`s. The renderer uploads one again only when it is a different
//! `Arc` from the frame before, so a scene is cheap to build every frame.

mod decor;
mod texture;
mod unseen;

use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2, UVec3, UVec4, Vec2, Vec3};

pub(crate) use decor::{Decor, Emitter, EmitterKind, Mark};
pub(crate) use texture::{Cut, Texture};

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) camera: Camera,
    pub(crate) filter: Filter,
    pub(crate) environment: Environment,
    /// How far the picture has faded, from 0 for clear to 1 for black.
    pub(crate) fade: f32,
    /// A counter that rises with time. An animated texture shows this frame, modulo its length.
    pub(crate) animation_frame: u32,
    /// The time that has been played, for ripples and effects.
    pub(crate) seconds: f64,
    pub(crate) textures: Arc<[Arc<Texture>]>,
    pub(crate) map: Arc<TileMap>,
    pub(crate) lifts: Vec<Lift>,
    pub(crate) sprites: Arc<[Sprite]>,
    pub(crate) actors: Vec<Actor>,
    pub(crate) materials: Vec<Material>,
    pub(crate) lights: Vec<Light>,
    pub(crate) decor: Decor,
    /// The quads that are drawn over the picture after the fade, the last on top. Any with a
    /// picture must come before the first with a stamp.
    pub(crate) overlay: Vec<Quad>,
}

impl Scene {
    /// The seconds after which ripples repeat exactly.
    pub(crate) const RIPPLE_PERIOD: f64 = 120.0;

    /// Whether the scene has these textures and this filter, which together decide how a renderer
    /// stores textures.
    pub(crate) fn has_textures(&self, (textures, filter): &(Arc<[Arc<Texture>]>, Filter)) -> bool {
        Arc::ptr_eq(textures, &self.textures) && *filter == self.filter
    }

    /// What the fade multiplies colours by.
    pub(crate) fn exposure(&self) -> f32 {
        1.0 - self.fade.clamp(0.0, 1.0)
    }

    pub(crate) fn has_liquid(&self) -> bool {
        self.map.terrain.iter().flat_map(|terrain| &terrain.sectors).any(|it| it.is_liquid)
    }

    fn moves_by_itself(&self) -> bool {
        let Environment { mist, weather, .. } = self.environment;
        self.has_liquid() || mist.is_some() || weather.is_some() || !self.decor.emitters.is_empty()
    }

    /// The trims that the renderer chooses among. A flat room's are in its materials.
    pub(crate) fn trims(&self) -> &[Trims] {
        self.map.terrain.as_ref().map_or(&[], |terrain| &terrain.trims)
    }

    /// What shows beyond the map, below the horizon: the fog's colour, or else the floor's.
    pub(crate) fn void_colour(&self) -> [u8; 3] {
        match (self.environment.fog, self.environment.floor) {
            (Some(Fog { colour, .. }), _) | (None, Plane::Colour(colour)) => colour,
            (None, Plane::Texture(texture) | Plane::Sky(texture)) => {
                // A few texels from all over the texture are near enough to its average.
                let image = self.textures[texture as usize].image();
                let texel = |index: u32| {
                    let at =
                        UVec2::new(index, index * 23 % 64) * UVec2::from(image.dimensions()) / 64;
                    UVec4::from(image[(at.x, at.y)].0.map(u32::from)).truncate()
                };
                ((0..64).map(texel).sum::<UVec3>() / 64).to_array().map(|channel| channel as u8)
            }
        }
    }

    /// Whether two scenes would draw the same picture with no effects, judged without comparing the
    /// large parts.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let small = |scene: &Self| {
            (scene.camera, scene.filter, scene.environment, scene.fade, scene.animation_frame)
        };
        small(self) == small(other)
            && (self.seconds == other.seconds || !self.moves_by_itself())
            && Arc::ptr_eq(&self.textures, &other.textures)
            && Arc::ptr_eq(&self.map, &other.map)
            && Arc::ptr_eq(&self.sprites, &other.sprites)
            && self.lifts == other.lifts
            && self.materials == other.materials
            && self.lights == other.lights
            && self.decor == other.decor
            && self.actors == other.actors
            && self.overlay == other.overlay
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The position in tiles; x grows east and y south.
    pub(crate) position: DVec2,
    /// The horizontal direction of view, as a unit vector.
    pub(crate) forward: DVec2,
    /// Degrees above the horizon.
    pub(crate) pitch: f64,
    /// The eye's height in tiles above level 0. In a flat room it is between 0 and 1.
    pub(crate) eye_height: f64,
    /// The horizontal field of view, in degrees. Without it the focal length is the picture's
    /// height.
    pub(crate) field_of_view: Option<f64>,
}

impl Camera {
    /// The camera's cell and its offset within it, split so that far cells lose no `f32` precision.
    pub(crate) fn cell_and_offset(&self) -> (IVec2, Vec2) {
        let cell = self.position.floor();
        // Rounding must not carry the camera into the next cell.
        (cell.as_ivec2(), (self.position - cell).as_vec2().min(Vec2::splat(1.0_f32.next_down())))
    }

    /// The focal length in pixels: a wall at view depth `d` is `focal_length / d` tall.
    pub(crate) fn focal_length(&self, picture: UVec2) -> f64 {
        match self.field_of_view {
            Some(degrees) => f64::from(picture.x) / 2.0 / libm::tan(degrees.to_radians() / 2.0),
            None => f64::from(picture.y),
        }
    }

    /// The horizon's distance from the top, in pixels. Pitch shifts it, so walls stay upright.
    pub(crate) fn horizon(&self, picture: UVec2) -> f64 {
        f64::from(picture.y) / 2.0 + self.focal_length(picture) * libm::tan(self.pitch.to_radians())
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Filter {
    /// The exact texel
    Nearest,
    /// No shimmer at a distance, crisp texels up close, and smooth edges
    Smooth,
}

/// An index into [`Scene::textures`], which begin with the level's own in the order of its list.
pub(crate) type TextureId = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Environment {
    pub(crate) floor: Plane,
    pub(crate) ceiling: Plane,
    pub(crate) fog: Option<Fog>,
    /// The light that falls everywhere; 1 changes nothing. Without it there is no shading at all.
    pub(crate) ambient: Option<Vec3>,
    pub(crate) sun: Option<Sun>,
    pub(crate) mist: Option<Mist>,
    pub(crate) weather: Option<Weather>,
}

/// What a floor or a ceiling shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Plane {
    Colour([u8; 3]),
    Texture(TextureId),
    /// A sky, which wraps all the way round from the horizon up. As a floor it is the void beyond
    /// the map.
    Sky(TextureId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fog {
    pub(crate) colour: [u8; 3],
    /// The view depth at which the fog hides everything, in tiles.
    pub(crate) distance: f32,
}

/// A sun or a moon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sun {
    /// The unit vector towards it; x grows east, y south and z up.
    pub(crate) direction: Vec3,
    /// What it adds to the ambient light on a surface that faces it.
    pub(crate) colour: Vec3,
}

impl Sun {
    /// The light in its shadows. A room's `ambient` light is what it has without a sun drawn, and so
    /// includes a part of the sun's.
    pub(crate) fn shade(self, ambient: Vec3) -> Vec3 {
        (ambient - 0.3 * self.colour).max(0.6 * ambient)
    }
}

/// Fog that lies in low places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mist {
    pub(crate) colour: [u8; 3],
    /// The height that it reaches, in tiles above level 0.
    pub(crate) top: f32,
    /// How many tiles of its thickest part hide about two thirds.
    pub(crate) distance: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Weather {
    Rain,
    Snow,
    Embers,
    Motes,
}

#[derive(Clone, Debug)]
pub(crate) struct TileMap {
    pub(crate) size: UVec2,
    /// The tiles, row by row: 0 is open, and `n` is made of material `n - 1`.
    pub(crate) tiles: Vec<u16>,
    /// The cells' heights, or `None` for a flat room: one tile high everywhere, with no larger
    /// sprite.
    pub(crate) terrain: Option<Terrain>,
}

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    /// Row by row, each cell's index into `sectors`.
    pub(crate) cells: Vec<u16>,
    pub(crate) sectors: Vec<Sector>,
    /// For each of the room's wall textures that has any.
    pub(crate) trims: Vec<Trims>,
}

/// The textures that take a wall texture's place on some of its tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Trims {
    pub(crate) wall: TextureId,
    /// For the lowest tile of a tall wall, its top tile, and those between.
    pub(crate) base: Option<TextureId>,
    pub(crate) cornice: Option<TextureId>,
    pub(crate) shaft: Option<TextureId>,
    pub(crate) variants: Vec<TextureId>,
}

impl Trims {
    pub(crate) const MAX_VARIANTS: usize = 8;
}

/// The heights of a cell, from the bottom up. Solid ground reaches to `floor`, any material stands
/// from there to `top`, and a slab hangs from `ceiling` to `roof`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sector {
    pub(crate) floor: f32,
    pub(crate) top: f32,
    /// The height of the slab's underside, or [`Self::ENDLESS`] under the open sky.
    pub(crate) ceiling: f32,
    /// The height of the slab's top, or [`Self::ENDLESS`] both under the open sky and indoors.
    pub(crate) roof: f32,
    pub(crate) floor_plane: Plane,
    /// What both the underside of the slab and its top show.
    pub(crate) ceiling_plane: Plane,
    /// The texture of the ground's upright faces. Without one they take the first material's.
    pub(crate) floor_side: Option<TextureId>,
    /// The texture of the slab's upright faces. Without one they take the first material's.
    pub(crate) ceiling_side: Option<TextureId>,
    /// Whether the material's textures hang from `top`, as a door's do, and not from whole heights.
    pub(crate) is_fitting: bool,
    /// Whether its floor ripples and reflects.
    pub(crate) is_liquid: bool,
}

impl Sector {
    pub(crate) const ENDLESS: f32 = 1e9;

    /// What every cell of a flat room is like.
    pub(crate) fn flat(environment: Environment) -> Self {
        let is_under_sky = matches!(environment.ceiling, Plane::Sky(_));
        Self {
            floor: 0.0,
            top: 1.0,
            ceiling: if is_under_sky { Self::ENDLESS } else { 1.0 },
            roof: Self::ENDLESS,
            floor_plane: environment.floor,
            ceiling_plane: environment.ceiling,
            floor_side: None,
            ceiling_side: None,
            is_fitting: false,
            is_liquid: false,
        }
    }
}

/// Where a moving floor is in this frame. A room lists the same lifts in every frame, in one order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lift {
    /// An index into [`Terrain::sectors`]. Only this lift's cells have it. They hold no material.
    pub(crate) sector: u16,
    /// The height that replaces the sector's `floor` and `top`. It need not be a sixteenth.
    pub(crate) floor: f32,
    /// The lowest and the highest that `floor` can be.
    pub(crate) range: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Material {
    /// The textures that are seen looking north, east, south and west.
    pub(crate) textures: [TextureId; 4],
    /// The shape of a material that does not fill its cell.
    pub(crate) part: Option<Part>,
    /// Whether it is labelled as a door or a window, and not as a wall.
    pub(crate) is_door: bool,
    /// Whether it may show its textures' variants. Those go by the cell, so a wall that can be
    /// pushed to another has none.
    pub(crate) has_variants: bool,
}

/// A door, a window, or a piece of a moving wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Part {
    /// Its lowest and highest corner within the cell, or `None` if it is out of the way.
    pub(crate) bounds: Option<[Vec2; 2]>,
    /// How far its texture has moved with it.
    pub(crate) shift: Vec2,
    /// Whether its transparent texels show what is behind. Such a part casts no shadow.
    pub(crate) is_see_through: bool,
    /// The door frame's texture, which replaces that of any wall that faces into the cell.
    pub(crate) jamb: Option<TextureId>,
}

/// What kind of thing a sprite is. The numbers are those in a picture of labels, where the ones
/// below them are for the map's own surfaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// Scenery, and also a shot or a burst.
    Prop = 5,
    /// An item or a trap.
    Item = 6,
    Monster = 7,
}

/// A billboard: an upright square picture, parallel to the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprite {
    pub(crate) position: Vec2,
    pub(crate) texture: TextureId,
    /// The way that it faces, in degrees clockwise from north.
    pub(crate) yaw: f32,
    /// The sprite's width and height, in tiles.
    pub(crate) size: f32,
    /// The height of its picture's lower edge. In a flat room it is from 0 to `1 - size`.
    pub(crate) foot: f32,
    pub(crate) label: Label,
}

impl Sprite {
    /// A sprite that is one tile in size, stands at level 0, and faces north.
    pub(crate) fn at(position: Vec2, texture: TextureId) -> Self {
        Self { position, texture, yaw: 0.0, size: 1.0, foot: 0.0, label: Label::Prop }
    }
}

/// A sprite that can change from frame to frame. Any number of them may share a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Actor {
    pub(crate) sprite: Sprite,
    /// The frame of its texture to show, modulo the number of frames.
    pub(crate) frame: u32,
    /// The factor on its colours, in 128ths, so that it can brighten as well as darken.
    pub(crate) tint: [u8; 3],
}

impl Actor {
    pub(crate) const UNTINTED: [u8; 3] = [128; 3];
}

/// A rectangle of the overlay. It covers the pixels whose centres are within it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Quad {
    /// The quad's top left corner, in pixels from the top left of the picture.
    pub(crate) low: Vec2,
    pub(crate) high: Vec2,
    /// Red, green, blue and opacity. They multiply the fill's, in 255ths.
    pub(crate) colour: [u8; 4],
    pub(crate) fill: Fill,
}

/// What a [`Quad`] shows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fill {
    /// Plain white, so that the quad has its own colour.
    Solid,
    /// One frame, seen from the front and stretched over the quad. Texels that glow ignore the
    /// quad's red, green and blue.
    Picture { texture: TextureId, frame: u32 },
    /// A stamp, from the quad's first pixel. A smaller quad cuts it short, and a larger one repeats
    /// its last column or row.
    Stamp(Arc<Stamp>),
}

/// A glyph or a shape that was drawn for the picture's size, and so is shown pixel for pixel. A
/// renderer uploads each `Arc` of one once.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub(crate) size: UVec2,
    /// Column by column: red, green and blue, each multiplied by the opacity, and the opacity.
    pub(crate) pixels: Vec<[u8; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Light {
    /// The position in tiles, at least a quarter of a tile from any wall.
    pub(crate) position: Vec2,
    /// The height in tiles above level 0.
    pub(crate) height: f32,
    /// Where the shadows are cast from, if the light stays put apart from any flicker. They can
    /// then be kept from frame to frame.
    pub(crate) anchor: Option<Vec2>,
    /// A moving light's shadow map is traced anew for each frame, so it pays to go without one
    /// where it would hardly show. The software renderer's flat rooms have no maps, and ignore this.
    pub(crate) casts_shadows: bool,
    /// How far the light reaches, in tiles.
    pub(crate) radius: f32,
    /// What it adds to the ambient light at its brightest.
    pub(crate) colour: Vec3,
}
