//! The lines before the map: resolution, textures, colours and definitions.

use std::collections::BTreeMap;

use super::identifier::{Identifier, explain_unknown};
use super::{Edition, Reading, resolution};
use crate::level::atmosphere::{parse_mist, parse_sun, parse_weather};
use crate::level::definitions::{Definitions, Meaning};
use crate::level::look::{names_texture, parse_fog, parse_plane};
use crate::level::texture::{
    STAND_IN_CEILING, STAND_IN_FLOOR, STAND_IN_SKY, STAND_IN_SPRITE, STAND_IN_WALLS,
};
use crate::level::{
    Brightness, Direction, Height, Level, Look, Name, Rgb, TextureOrigin, TextureRole, Vocabulary,
    values,
};
use crate::scene::{Plane, TextureId};
use crate::source::{Diagnostic, Piece, Report};

/// The characters that `DEF` cannot take: the 42 subject's cells, and those that begin a comment.
const RESERVED_CELLS: &str = "012NSEW#/";
/// The floor and the ceiling of a scene that gives none.
const STAND_IN_COLOURS: [Rgb; 2] = [[70, 66, 60], [120, 130, 145]];

#[derive(Default)]
pub(super) struct Elements<'a> {
    reading: Reading,
    /// Where each element was given, even with a bad value.
    given: BTreeMap<Identifier, Piece<'a>>,
    /// The elements that were misspelt, which need no second error for being missing.
    attempted: Vec<Identifier>,
    /// The level so far, without its one room.
    pub(super) level: Level,
    pub(super) definitions: Definitions,
    pub(super) music: Option<Name>,
    look: Look,
    sprite: TextureId,
    door: Option<TextureId>,
    /// `FT`, `CT` and `SKY` win over `F` and `C` in whatever order they come, and `SKY` over `CT`.
    floor_texture: Option<Plane>,
    ceiling_texture: Option<Plane>,
    sky: Option<Plane>,
}

impl<'a> Elements<'a> {
    pub(super) fn new(reading: Reading) -> Self {
        Self { reading, ..Self::default() }
    }

    pub(super) fn read_line(
        &mut self,
        line: Piece<'a>,
        vocabulary: &Vocabulary,
        report: &mut Report,
    ) {
        let (word, value) = line.first_word();
        let outcome = match Identifier::spelt(word.text) {
            Some(identifier) => self
                .check_allowed(identifier, word, value)
                .and_then(|()| self.read_value(identifier, value, vocabulary, report)),
            None => {
                let (fault, meant) = explain_unknown(word, value);
                self.attempted.extend(meant);
                Err(fault)
            }
        };
        report.keep(outcome);
    }

    /// Takes an element that is new and has a valid value. Otherwise nothing changes.
    pub(super) fn take(
        &mut self,
        identifier: Identifier,
        (word, value): (Piece<'a>, Piece),
        vocabulary: &Vocabulary,
        report: &mut Report,
    ) -> Result<(), Diagnostic> {
        let was_given = self.has(identifier);
        let outcome = (self.check_allowed(identifier, word, value))
            .and_then(|()| self.read_value(identifier, value, vocabulary, report));
        if outcome.is_err() && !was_given {
            self.given.remove(&identifier);
        }
        outcome
    }

    pub(super) fn has(&self, identifier: Identifier) -> bool {
        self.given.contains_key(&identifier)
    }

    /// Gives a built-in wall or a plain colour to each required element that is missing, and
    /// returns those.
    pub(super) fn fill_gaps(&mut self) -> Vec<Identifier> {
        let is_optional =
            |it: &Identifier| matches!(it, Identifier::Resolution | Identifier::Sprite);
        let missing: Vec<_> = self.absent().filter(|it| !is_optional(it)).collect();
        for &identifier in &missing {
            match identifier {
                Identifier::Wall(side) => {
                    self.look.walls[side as usize] = self
                        .level
                        .textures
                        .builtin(STAND_IN_WALLS[side as usize], TextureRole::Opaque)
                }
                Identifier::Floor => self.look.floor = Plane::Colour(STAND_IN_COLOURS[0]),
                _ => self.look.ceiling = Plane::Colour(STAND_IN_COLOURS[1]),
            }
        }
        self.attempted.extend(&missing);
        missing
    }

    /// The elements of the 42 subject that no line has given, or tried to give.
    fn absent(&self) -> impl Iterator<Item = Identifier> {
        let is_there = |identifier| self.has(identifier) || self.attempted.contains(&identifier);
        Identifier::all().filter(move |&identifier| match identifier {
            Identifier::Floor if is_there(Identifier::FloorTexture) => false,
            Identifier::Ceiling
                if is_there(Identifier::CeilingTexture) || is_there(Identifier::Sky) =>
            {
                false
            }
            _ => !identifier.is_extension() && !is_there(identifier),
        })
    }

    /// Checks that the element may stand here, and that it has a value.
    fn check_allowed(
        &mut self,
        identifier: Identifier,
        word: Piece<'a>,
        value: Piece,
    ) -> Result<(), Diagnostic> {
        let name = word.text;
        if let Some(edition) = self.reading.strict().filter(|_| identifier.is_extension()) {
            return Err(edition
                .refuses(&format!("the `{name}` element"))
                .at(word, "")
                .help("remove the line"));
        }
        if self.reading.strict() == Some(Edition::Of2021)
            && matches!(identifier, Identifier::Resolution | Identifier::Sprite)
        {
            let fault = Edition::Of2021.refuses(&format!("the `{name}` element")).at(word, "");
            return Err(fault.help("remove the line, or use `--strict=2020`"));
        }
        if let Some(first) =
            self.given.get(&identifier).filter(|_| identifier != Identifier::Definition)
        {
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
        vocabulary: &Vocabulary,
        report: &mut Report,
    ) -> Result<(), Diagnostic> {
        use TextureRole::{Cutout, Opaque};
        match identifier {
            Identifier::Resolution => {
                self.level.resolution = Some(resolution::parse(value, self.reading, report)?)
            }
            Identifier::Wall(side) => {
                self.look.walls[side as usize] =
                    self.texture(value, Opaque, STAND_IN_WALLS[side as usize])?
            }
            Identifier::Sprite => self.sprite = self.texture(value, Cutout, STAND_IN_SPRITE)?,
            Identifier::Floor => self.look.floor = self.plane(value, STAND_IN_FLOOR)?,
            Identifier::Ceiling => self.look.ceiling = self.plane(value, STAND_IN_CEILING)?,
            Identifier::Door => self.door = Some(self.texture(value, Opaque, "forest-door")?),
            Identifier::FloorTexture => {
                self.floor_texture =
                    Some(Plane::Texture(self.texture(value, Opaque, STAND_IN_FLOOR)?))
            }
            Identifier::CeilingTexture => {
                self.ceiling_texture =
                    Some(Plane::Texture(self.texture(value, Opaque, STAND_IN_CEILING)?))
            }
            Identifier::Sky => {
                self.sky = Some(Plane::Sky(self.texture(value, Opaque, STAND_IN_SKY)?))
            }
            Identifier::Height => self.look.height = Height::parse_for_room(value)?,
            Identifier::Fog => self.look.fog = Some(parse_fog(value)?),
            Identifier::Brightness => self.look.brightness = Some(Brightness::parse(value)?),
            Identifier::Sun => self.look.atmosphere.sun = parse_sun(value)?,
            Identifier::Mist => self.look.atmosphere.mist = parse_mist(value)?,
            Identifier::Weather => self.look.atmosphere.weather = parse_weather(value)?,
            Identifier::Music => self.music = Some(vocabulary.track(value)?),
            Identifier::Next => self.level.next = Some((values::path(value)?, value.into())),
            Identifier::Definition => {
                self.definitions.read(value, RESERVED_CELLS, vocabulary, &mut self.level)?
            }
        }
        Ok(())
    }

    fn plane(&mut self, value: Piece, stand_in: &'static str) -> Result<Plane, Diagnostic> {
        match self.reading.strict().filter(|_| names_texture(value)) {
            Some(edition) => Err(edition
                .refuses("a texture here")
                .at(value, "")
                .help("give a colour, such as `220,100,0`")),
            None => parse_plane(value, &mut self.level.textures, stand_in),
        }
    }

    fn texture(
        &mut self,
        value: Piece,
        role: TextureRole,
        stand_in: &'static str,
    ) -> Result<TextureId, Diagnostic> {
        if let Some(edition) = self.reading.strict() {
            let refuse =
                |what: &str, help: &str| Err(edition.refuses(what).at(value, "").help(help));
            match values::texture(value)? {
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
        self.level.textures.named(value, role, stand_in)
    }

    /// What a `2` in the map means.
    pub(super) fn sprite(&self) -> Meaning {
        Meaning::Sprite {
            texture: self.sprite,
            facing: Direction::South,
            size: 1.0,
            is_solid: false,
            opens: None,
        }
    }

    /// What a `D` in the map means, unless a `DEF` gives it another meaning.
    pub(super) fn door(&self) -> Meaning {
        Meaning::Door { texture: self.door, lock: None, tag: None }
    }

    pub(super) fn look(&self) -> Look {
        let plain = self.given.contains_key(&Identifier::Ceiling).then_some(self.look.ceiling);
        let roof = self.ceiling_texture.or(plain);
        Look {
            floor: self.floor_texture.unwrap_or(self.look.floor),
            ceiling: self.sky.or(roof).unwrap_or(self.look.ceiling),
            other_overhead: self.sky.and(roof),
            ..self.look
        }
    }

    /// Reports the elements that should have come before `map_start`.
    pub(super) fn require_all(
        &self,
        map_start: Piece,
        first_sprite: Option<Piece>,
        report: &mut Report,
    ) {
        for identifier in self.absent() {
            let (place, label) = match (identifier, self.reading.strict(), first_sprite) {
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
            let fault = Diagnostic::error("missing-element", message).at(place, label).help(help);
            report.add(match (identifier, self.reading.strict()) {
                (Identifier::Sprite, None) => fault.help(
                    "in other projects `2` may be a door or a wall, which here are `D` and `1`",
                ),
                _ => fault,
            });
        }
    }
}
