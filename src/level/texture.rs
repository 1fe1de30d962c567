//! The textures that a level names. The `content` module loads them.

use std::collections::HashMap;

use super::values;
use crate::scene::{TextureId, Trims};
use crate::source::{Diagnostic, Piece, Place};

/// The most textures in a level. It keeps every id, and every material made from one, in 16 bits.
const MAX_TEXTURES: usize = 10_000;
const MAX_FRAMES: u32 = 64;

/// The built-in walls that stand in for files, as seen looking north, east, south and west.
pub(super) const STAND_IN_WALLS: [&str; 4] = ["brick", "timber", "ashlar", "cobble"];
pub(super) const STAND_IN_SPRITE: &str = "urn";
pub(super) const STAND_IN_FLOOR: &str = "forest-floor";
pub(super) const STAND_IN_CEILING: &str = "timber";
pub(super) const STAND_IN_SKY: &str = "forest-sky";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextureRef {
    pub(crate) origin: TextureOrigin,
    pub(crate) role: TextureRole,
    /// How a file divides into frames and directions. A built-in texture knows its own division.
    pub(crate) sprite_sheet: SpriteSheet,
    /// The built-in texture that `--default-textures` puts in place of a file.
    pub(crate) stand_in: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextureOrigin {
    Builtin(String),
    File(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextureRole {
    /// A texture without transparency, for walls, doors, floors, ceilings and skies.
    Opaque,
    /// A texture that may have transparent texels, for sprites and windows.
    Cutout,
}

/// The layout of an image that has its frames side by side, and its directions one below another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SpriteSheet {
    pub(crate) frames: u32,
    pub(crate) directions: u32,
}

impl SpriteSheet {
    pub(crate) const SINGLE: Self = Self { frames: 1, directions: 1 };

    /// Takes `frames=N` or `directions=8`, and says whether the option was one of those.
    pub(super) fn read_option(&mut self, name: &str, value: Piece) -> Result<bool, Diagnostic> {
        let fault = |message: String| Err(Diagnostic::error("bad-option", message).at(value, ""));
        match name {
            "frames" => match values::whole_number(value, "number of frames")? {
                frames @ 1..=MAX_FRAMES => self.frames = frames,
                _ => return fault(format!("a texture has from 1 to {MAX_FRAMES} frames")),
            },
            "directions" => match values::whole_number(value, "number of directions")? {
                directions @ (1 | 8) => self.directions = directions,
                _ => return fault("a texture has 1 or 8 directions".to_owned()),
            },
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// A level's textures, with each distinct one listed once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Textures {
    /// Each texture, by id, with the first place that names it unless it is a default.
    pub(crate) list: Vec<(TextureRef, Option<Place>)>,
    /// What goes with its walls. Loading finds these, and adds their textures to the list.
    pub(crate) trims: Vec<Trims>,
    /// Every place that names a file, with the path that it gives.
    pub(crate) mentions: Vec<(String, Place)>,
    ids: HashMap<TextureRef, TextureId>,
}

impl Textures {
    /// Adds the single picture that `value` names.
    pub(super) fn named(
        &mut self,
        value: Piece,
        role: TextureRole,
        stand_in: &'static str,
    ) -> Result<TextureId, Diagnostic> {
        self.named_sprite_sheet(value, role, SpriteSheet::SINGLE, stand_in)
    }

    pub(super) fn named_sprite_sheet(
        &mut self,
        value: Piece,
        role: TextureRole,
        sprite_sheet: SpriteSheet,
        stand_in: &'static str,
    ) -> Result<TextureId, Diagnostic> {
        let texture = TextureRef { origin: values::texture(value)?, role, sprite_sheet, stand_in };
        if self.list.len() >= MAX_TEXTURES && !self.ids.contains_key(&texture) {
            let message = format!("the level has more than the limit of {MAX_TEXTURES} textures");
            return Err(Diagnostic::error("too-many", message).at(value, ""));
        }
        if let TextureOrigin::File(written) = &texture.origin {
            self.mentions.push((written.clone(), value.into()));
        }
        Ok(self.intern(texture, Some(value.into())))
    }

    /// Adds a built-in default.
    pub(super) fn builtin(&mut self, name: &str, role: TextureRole) -> TextureId {
        self.intern(
            TextureRef {
                origin: TextureOrigin::Builtin(name.to_owned()),
                role,
                sprite_sheet: SpriteSheet::SINGLE,
                stand_in: "",
            },
            None,
        )
    }

    /// Adds a texture that is used as `like` is, and that the same place answers for. These have
    /// room of their own, since a level must load whether or not it has any.
    pub(crate) fn add_like(&mut self, like: TextureId, origin: TextureOrigin) -> Option<TextureId> {
        let (texture, place) = self.list[like as usize].clone();
        (self.list.len() < 2 * MAX_TEXTURES)
            .then(|| self.intern(TextureRef { origin, ..texture }, place))
    }

    fn intern(&mut self, texture: TextureRef, place: Option<Place>) -> TextureId {
        *self.ids.entry(texture).or_insert_with_key(|texture| {
            self.list.push((texture.clone(), place));
            (self.list.len() - 1) as TextureId
        })
    }
}
