//! The lines before the map: resolution, textures and colours.

use std::collections::BTreeMap;

use glam::UVec2;

use super::Edition;
use super::identifier::{Identifier, explain_unknown};
use super::map::Map;
use crate::level::{
    Level, MAX_PICTURE_SIDE, Rgb, Room, Sprite, Texture, TextureId, TextureOrigin, TextureRole,
    values,
};
use crate::source::{Diagnostic, Piece, Report};

/// The built-in wall seen looking north, east, south and west.
const STAND_IN_WALLS: [&str; 4] = ["brick", "timber", "ashlar", "cobble"];
const STAND_IN_SPRITE: &str = "urn";

#[derive(Default)]
pub(super) struct Elements<'a> {
    strict: Option<Edition>,
    /// Where each was given, even with a bad value.
    given: BTreeMap<Identifier, Piece<'a>>,
    /// Misspelt ones, which need no second error for being missing.
    attempted: Vec<Identifier>,
    resolution: Option<UVec2>,
    textures: Vec<Texture>,
    walls: [TextureId; 4],
    sprite: TextureId,
    floor: Rgb,
    ceiling: Rgb,
}

impl<'a> Elements<'a> {
    pub(super) fn new(strict: Option<Edition>) -> Self {
        Self { strict, ..Self::default() }
    }

    pub(super) fn read_line(&mut self, line: Piece<'a>, report: &mut Report) {
        let (word, value) = line.first_word();
        let outcome = match Identifier::spelt(word.text) {
            Some(identifier) => self
                .admit(identifier, word, value)
                .and_then(|()| self.read_value(identifier, value, report)),
            None => {
                let (fault, meant) = explain_unknown(word);
                self.attempted.extend(meant);
                Err(fault)
            }
        };
        report.keep(outcome);
    }

    /// Checks that the element may stand here, and that it has a value.
    fn admit(
        &mut self,
        identifier: Identifier,
        word: Piece<'a>,
        value: Piece,
    ) -> Result<(), Diagnostic> {
        let name = identifier.spelling();
        if self.strict == Some(Edition::Of2021)
            && matches!(identifier, Identifier::Resolution | Identifier::Sprite)
        {
            let fault = Edition::Of2021.refuses(&format!("the `{name}` element")).at(word, "");
            return Err(fault.help("remove the line, or use `--strict=2020`"));
        }
        if let Some(first) = self.given.get(&identifier) {
            return Err(Diagnostic::error("duplicate-element", format!("`{name}` is given twice"))
                .at(word, "given again here")
                .at(*first, "first given here")
                .help("remove one of the two lines"));
        }
        self.given.insert(identifier, word);
        if value.is_empty() {
            return Err(Diagnostic::error("missing-value", format!("`{name}` has no value"))
                .at(word.end(), format!("expected the {}", identifier.meaning()))
                .help(format!("write it like `{}`", identifier.example())));
        }
        Ok(())
    }

    fn read_value(
        &mut self,
        identifier: Identifier,
        value: Piece,
        report: &mut Report,
    ) -> Result<(), Diagnostic> {
        match identifier {
            Identifier::Resolution => self.resolution = Some(resolution(value, report)?),
            Identifier::Wall(side) => {
                self.walls[side as usize] =
                    self.add_texture(value, TextureRole::Wall, STAND_IN_WALLS[side as usize])?;
            }
            Identifier::Sprite => {
                self.sprite = self.add_texture(value, TextureRole::Sprite, STAND_IN_SPRITE)?
            }
            Identifier::Floor => self.floor = values::colour(value)?,
            Identifier::Ceiling => self.ceiling = values::colour(value)?,
        }
        Ok(())
    }

    fn add_texture(
        &mut self,
        value: Piece,
        role: TextureRole,
        stand_in: &'static str,
    ) -> Result<TextureId, Diagnostic> {
        let origin = values::texture(value)?;
        if let Some(edition) = self.strict {
            let refuse =
                |what: &str, help: &str| Err(edition.refuses(what).at(value, "").help(help));
            match origin {
                TextureOrigin::Builtin(_) => {
                    return refuse("built-in textures", "give the path of an image file");
                }
                _ if values::unquote(value.text).is_some() => {
                    return refuse("quotes around a path", "remove the quotes");
                }
                _ if value.text.contains('\\') => {
                    return refuse("backslashes in a path", "write `/` instead");
                }
                TextureOrigin::File(_) => {}
            }
        }
        self.textures.push(Texture { origin, role, stand_in, place: Some(value.into()) });
        Ok(self.textures.len() - 1)
    }

    /// Reports the elements that should have come before `map_start`.
    pub(super) fn require_all(
        &self,
        map_start: Piece,
        first_sprite: Option<Piece>,
        report: &mut Report,
    ) {
        let is_absent = |identifier: &Identifier| {
            !self.given.contains_key(identifier) && !self.attempted.contains(identifier)
        };
        for identifier in Identifier::all().filter(is_absent) {
            let (place, label) = match (identifier, self.strict, first_sprite) {
                (Identifier::Resolution | Identifier::Sprite, Some(Edition::Of2020), _) => (
                    map_start,
                    "the 2020 subject requires it before this; `--strict=2021` does not",
                ),
                (Identifier::Sprite, None, Some(sprite)) => (sprite, "this sprite needs it"),
                (Identifier::Resolution | Identifier::Sprite, ..) => continue,
                _ => (map_start, "expected it before this"),
            };
            let message =
                format!("the {}, `{}`, is missing", identifier.meaning(), identifier.spelling());
            let help = format!("add a line like `{}` above the map", identifier.example());
            report.add(Diagnostic::error("missing-element", message).at(place, label).help(help));
        }
    }

    /// Makes the map the level's one room, and dresses it.
    pub(super) fn furnish(self, map: Map, level: &mut Level) {
        let sprites =
            map.sprites.into_iter().map(|cell| Sprite { cell, texture: self.sprite }).collect();
        level.rooms = vec![Room {
            tiles: map.tiles,
            walls: self.walls,
            floor: self.floor,
            ceiling: self.ceiling,
            sprites,
        }];
        level.resolution = self.resolution;
        level.textures = self.textures;
    }
}

fn resolution(value: Piece, report: &mut Report) -> Result<UVec2, Diagnostic> {
    let (width, rest) = value.first_word();
    let (height, surplus) = rest.first_word();
    let example = format!("write it like `{}`", Identifier::Resolution.example());
    if height.is_empty() || !surplus.is_empty() {
        let (place, label) =
            if height.is_empty() { (value, "only one value") } else { (surplus, "one too many") };
        let fault = Diagnostic::error("bad-resolution", "`R` takes a width and a height");
        return Err(fault.at(place, label).help(example));
    }
    let side = |word: Piece, name: &str| match values::whole_number(word, name)? {
        0 => Err(Diagnostic::error("bad-resolution", format!("the {name} must be above 0"))
            .at(word, "")
            .help(&example)),
        pixels => Ok(pixels),
    };
    let wanted = UVec2::new(side(width, "width")?, side(height, "height")?);
    let size = wanted.min(UVec2::splat(MAX_PICTURE_SIDE));
    if size != wanted {
        let message = format!("the resolution is above the limit of {MAX_PICTURE_SIDE} a side");
        report.add(
            Diagnostic::warning("resolution-clamped", message)
                .at(value, format!("read as {} {}", size.x, size.y)),
        );
    }
    Ok(size)
}
