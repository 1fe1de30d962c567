//! What a room is made of and how it is lit, and the values that say so in either format.

use super::values::{colour, decimal};
use super::{Atmosphere, Height, Rgb, TextureRole, Textures, values};
use crate::scene::{Fog, Plane, Sun, TextureId};
use crate::source::{Diagnostic, Piece};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Look {
    /// The wall seen when looking north, east, south and west.
    pub(crate) walls: [TextureId; 4],
    pub(crate) floor: Plane,
    pub(crate) ceiling: Plane,
    /// The height of the ceiling or, under a sky, of the walls.
    pub(crate) height: Height,
    /// A second plane overhead, besides `ceiling`: the sky that holes in a roof show, or the
    /// ceiling that roofs have under a sky.
    pub(crate) other_overhead: Option<Plane>,
    pub(crate) fog: Option<Fog>,
    pub(crate) brightness: Option<Brightness>,
    pub(crate) atmosphere: Atmosphere,
    pub(crate) lantern: Option<Lantern>,
    pub(crate) fittings: Fittings,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            walls: [0; 4],
            floor: Plane::Colour([0; 3]),
            ceiling: Plane::Colour([0; 3]),
            height: Height::ONE,
            other_overhead: None,
            fog: None,
            brightness: None,
            atmosphere: Atmosphere::default(),
            lantern: None,
            fittings: Fittings::default(),
        }
    }
}

impl Look {
    /// The light that falls on everything, or `None` for a room that has no shading.
    pub(crate) fn ambient(&self, has_lights: bool) -> Option<Brightness> {
        let Atmosphere { sun, mist, weather } = self.atmosphere;
        self.brightness
            .or(sun.map(Brightness::under))
            .or((has_lights || self.lantern.is_some()).then_some(Brightness::DIM))
            .or((mist.is_some() || weather.is_some()).then_some(Brightness::FULL))
    }
}

/// Textures for doors, gates and exits that name none. Each is set only in a room that uses it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fittings {
    pub(crate) door: TextureId,
    pub(crate) locked_door: TextureId,
    pub(crate) jamb: TextureId,
    pub(crate) gate: TextureId,
    pub(crate) open_exit: TextureId,
    pub(crate) shut_exit: TextureId,
    /// A switch as it starts, and once it has been thrown.
    pub(crate) switch: [TextureId; 2],
}

/// Whether a value has `builtin:` or an image's extension. Anything else is read as a colour.
pub(super) fn names_texture(value: Piece) -> bool {
    const EXTENSIONS: [&str; 7] = ["xpm", "xpm42", "png", "bmp", "jpg", "jpeg", "tga"];
    let name = values::unquote(value.text).unwrap_or(value.text);
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    name.starts_with("builtin:")
        || EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Parses a colour or a texture.
pub(super) fn parse_plane(
    value: Piece,
    textures: &mut Textures,
    stand_in: &'static str,
) -> Result<Plane, Diagnostic> {
    if names_texture(value) {
        return textures.named(value, TextureRole::Opaque, stand_in).map(Plane::Texture);
    }
    let (_, surplus) = after_texture(value);
    if !surplus.is_empty() {
        let fault = Diagnostic::error("bad-colour", "this is neither a colour nor just a texture");
        return Err(fault.at(surplus, "").help("remove what follows the path"));
    }
    colour(value).map(Plane::Colour)
}

/// Splits a value after its first word that names a texture. Both parts are trimmed.
pub(super) fn after_texture(value: Piece) -> (Piece, Piece) {
    let mut rest = value.trim();
    while !rest.is_empty() {
        let word;
        (word, rest) = rest.first_word();
        if names_texture(word) {
            break;
        }
    }
    let value = value.trim();
    (value.slice(0..value.text.len() - rest.text.len()).trim_end(), rest)
}

/// Parses `r,g,b distance`.
pub(super) fn parse_fog(value: Piece) -> Result<Fog, Diagnostic> {
    let (colour, distance) = values::leading_colour(value)?;
    Ok(Fog { colour, distance: decimal(distance, "fog's distance", 0.01..=100_000.0)? })
}

/// A light that the player carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lantern {
    pub(crate) colour: Rgb,
    /// How far it reaches, in tiles.
    pub(crate) radius: f32,
}

impl Lantern {
    /// Parses `r,g,b radius`.
    pub(super) fn parse(value: Piece) -> Result<Self, Diagnostic> {
        let (colour, radius) = values::leading_colour(value)?;
        Ok(Self { colour, radius: decimal(radius, "lantern's radius", 1.0..=16.0)? })
    }
}

/// The light that falls on everything in a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Brightness {
    /// The factor on all colours, where 1 shows textures as they are.
    pub(crate) level: f32,
    pub(crate) tint: Rgb,
}

impl Brightness {
    /// The brightness of a room that has lights but sets none of its own.
    const DIM: Self = Self { level: 0.3, tint: [255; 3] };
    const FULL: Self = Self { level: 1.0, tint: [255; 3] };

    /// That of a room with a sun. It goes from dim under a faint moon to 0.85 in daylight.
    fn under(sun: Sun) -> Self {
        Self { level: Self::DIM.level + 0.55 * sun.colour.max_element().min(1.0), ..Self::DIM }
    }

    /// Parses `level [r,g,b]`.
    pub(super) fn parse(value: Piece) -> Result<Self, Diagnostic> {
        let (level, tint) = value.first_word();
        Ok(Self {
            level: decimal(level, "brightness", 0.0..=2.0)?,
            tint: if tint.is_empty() { [255; 3] } else { colour(tint)? },
        })
    }
}
