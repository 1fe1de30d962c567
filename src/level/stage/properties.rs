//! `@PROPERTY` lines, and the look that they add up to.

use glam::DVec2;

use super::ParseContext;
use crate::level::atmosphere::{parse_mist, parse_sun, parse_weather, parse_wind};
use crate::level::look::{parse_fog, parse_plane};
use crate::level::texture::{STAND_IN_CEILING, STAND_IN_FLOOR, STAND_IN_SKY, STAND_IN_WALLS};
use crate::level::values::keyword;
use crate::level::vocabulary::as_warning;
use crate::level::{
    Atmosphere, Brightness, Height, Lantern, Look, Name, Room, TextureRole, Textures, Theme,
};
use crate::scene::{Fog, Mist, Plane, Sun, TextureId, Weather};
use crate::source::{Diagnostic, Piece, Place};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Brightness,
    Background,
    Wall,
    Gate,
    Floor,
    Ceiling,
    Height,
    Fog,
    Sun,
    Mist,
    Weather,
    Wind,
    Lantern,
    Music,
    Region,
}

const KEYS: [(&str, Key); 16] = [
    ("brightness", Key::Brightness),
    ("background", Key::Background),
    ("wall", Key::Wall),
    ("gate", Key::Gate),
    ("floor", Key::Floor),
    ("ceiling", Key::Ceiling),
    ("height", Key::Height),
    ("fog", Key::Fog),
    ("sun", Key::Sun),
    ("moon", Key::Sun),
    ("mist", Key::Mist),
    ("weather", Key::Weather),
    ("wind", Key::Wind),
    ("lantern", Key::Lantern),
    ("music", Key::Music),
    ("region", Key::Region),
];

#[derive(Default)]
pub(super) struct Properties {
    given: Vec<(Key, Place)>,
    brightness: Option<Brightness>,
    sky: Option<Plane>,
    wall: Option<TextureId>,
    gate: Option<TextureId>,
    floor: Option<Plane>,
    ceiling: Option<Plane>,
    height: Option<Height>,
    fog: Option<Fog>,
    /// Each of these four is `Some(None)` after a `none`, which hides the stage's or the theme's.
    sun: Option<Option<Sun>>,
    mist: Option<Option<Mist>>,
    weather: Option<Option<Weather>>,
    wind: Option<Option<DVec2>>,
    lantern: Option<Lantern>,
    music: Option<Name>,
    theme: Option<Theme>,
}

impl Properties {
    /// Reads `key value`.
    pub(super) fn read(
        &mut self,
        line: Piece,
        context: &mut ParseContext,
    ) -> Result<(), Diagnostic> {
        let (word, value) = line.first_word();
        let key = keyword(word, "property", &KEYS).map_err(as_warning)?;
        let outcome = self.read_value(key, word, value, context);
        match key {
            // The first release only warned of these, whatever their values, and its stages must load.
            Key::Sun | Key::Mist | Key::Weather | Key::Wind | Key::Lantern | Key::Gate => {
                outcome.map_err(as_warning)
            }
            _ => outcome,
        }
    }

    fn read_value(
        &mut self,
        key: Key,
        word: Piece,
        value: Piece,
        context: &mut ParseContext,
    ) -> Result<(), Diagnostic> {
        if let Some((_, first)) = self.given.iter().find(|(given, _)| *given == key) {
            let fault = Diagnostic::error(
                "duplicate-tag",
                format!("the property `{}` is given twice", word.text),
            );
            return Err(fault.at(word, "given again here").at(first.clone(), "first given here"));
        }
        self.given.push((key, word.into()));
        if value.is_empty() {
            return Err(Diagnostic::error(
                "missing-value",
                format!("the property `{}` has no value", word.text),
            )
            .at(value, ""));
        }
        let textures = &mut context.draft.level.textures;
        match key {
            Key::Brightness => self.brightness = Some(Brightness::parse(value)?),
            Key::Background => {
                self.sky =
                    Some(Plane::Sky(textures.named(value, TextureRole::Opaque, STAND_IN_SKY)?))
            }
            Key::Wall => {
                self.wall = Some(textures.named(value, TextureRole::Opaque, STAND_IN_WALLS[0])?)
            }
            Key::Gate => {
                self.gate = Some(textures.named(value, TextureRole::Opaque, "forest-gate")?)
            }
            Key::Floor => self.floor = Some(parse_plane(value, textures, STAND_IN_FLOOR)?),
            Key::Ceiling => self.ceiling = Some(parse_plane(value, textures, STAND_IN_CEILING)?),
            Key::Height => self.height = Some(Height::parse_for_room(value)?),
            Key::Fog => self.fog = Some(parse_fog(value)?),
            Key::Sun => self.sun = Some(parse_sun(value)?),
            Key::Mist => self.mist = Some(parse_mist(value)?),
            Key::Weather => self.weather = Some(parse_weather(value)?),
            Key::Wind => self.wind = Some(parse_wind(value)?),
            Key::Lantern => self.lantern = Some(Lantern::parse(value)?),
            Key::Music => self.music = Some(context.vocabulary.track(value)?),
            Key::Region => self.theme = Some(context.vocabulary.theme(value)?),
        }
        Ok(())
    }

    pub(super) fn theme<'a>(&'a self, stage: &'a Self) -> Option<&'a Theme> {
        self.theme.as_ref().or(stage.theme.as_ref())
    }

    pub(super) fn gate(&self, stage: &Self) -> Option<TextureId> {
        self.gate.or(stage.gate)
    }

    pub(super) fn music(&self, stage: &Self) -> Option<Name> {
        self.music.as_ref().or(stage.music.as_ref()).cloned()
    }

    pub(super) fn wind(&self, stage: &Self) -> Option<DVec2> {
        self.wind.or(stage.wind).flatten()
    }

    /// The room's look. Its own properties come first, then the stage's, and then the theme.
    pub(super) fn look(&self, stage: &Self, theme: &Theme, textures: &mut Textures) -> Look {
        let ceiling = self.sky.or(self.ceiling).or(stage.sky).or(stage.ceiling);
        let ceiling = ceiling.unwrap_or_else(|| theme.ceiling(textures));
        Look {
            walls: [self.wall.or(stage.wall).unwrap_or_else(|| theme.texture("wall", textures)); 4],
            floor: self
                .floor
                .or(stage.floor)
                .unwrap_or_else(|| Plane::Texture(theme.texture("floor", textures))),
            ceiling,
            height: self.height.or(stage.height).unwrap_or(Height::ONE),
            other_overhead: match ceiling {
                Plane::Sky(_) => self.ceiling.or(stage.ceiling),
                _ => stage.sky,
            },
            fog: self.fog.or(stage.fog).or(Some(theme.fog)),
            brightness: self.brightness.or(stage.brightness),
            atmosphere: self.atmosphere(stage, Atmosphere::default()),
            lantern: self.lantern.or(stage.lantern),
            ..Look::default()
        }
    }

    /// Gives a lit room under its theme's sky the sun, mist and weather that it does not set.
    pub(super) fn add_default_atmosphere(
        &self,
        stage: &Self,
        theme: &Theme,
        room: &mut Room,
        textures: &Textures,
    ) {
        let Some(brightness) = room.look.ambient(!room.lights.is_empty()) else { return };
        if theme.has_sky_in(&room.look, textures) {
            // The theme's sun must not dim a room whose own mist turned the shading on.
            room.look.brightness = Some(brightness);
            room.look.atmosphere = self.atmosphere(stage, theme.atmosphere);
        }
    }

    fn atmosphere(&self, stage: &Self, usual: Atmosphere) -> Atmosphere {
        Atmosphere {
            sun: self.sun.or(stage.sun).unwrap_or(usual.sun),
            mist: self.mist.or(stage.mist).unwrap_or(usual.mist),
            weather: self.weather.or(stage.weather).unwrap_or(usual.weather),
        }
    }
}
