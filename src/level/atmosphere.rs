//! A room's sun, mist, weather and wind, and the values that give them in either format.

use glam::{DVec2, DVec3, Vec3};

use super::values::{decimal, keyword, leading_colour};
use super::{Direction, Rgb};
use crate::scene::{Mist, Sun, Weather};
use crate::source::{Diagnostic, Piece};

const WEATHERS: [(&str, Option<Weather>); 5] = [
    ("rain", Some(Weather::Rain)),
    ("snow", Some(Weather::Snow)),
    ("embers", Some(Weather::Embers)),
    ("motes", Some(Weather::Motes)),
    ("none", None),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Atmosphere {
    pub(crate) sun: Option<Sun>,
    pub(crate) mist: Option<Mist>,
    pub(crate) weather: Option<Weather>,
}

/// The sun that stands `yaw` degrees clockwise from north, and `elevation` above the horizon.
pub(crate) fn sun_at(yaw: f64, elevation: f64, colour: Rgb, strength: f32) -> Sun {
    let (east, north) = libm::sincos(yaw.to_radians());
    let (up, level) = libm::sincos(elevation.to_radians());
    Sun {
        direction: DVec3::new(east * level, -north * level, up).as_vec3(),
        colour: Vec3::from(colour.map(f32::from)) / 255.0 * strength,
    }
}

fn is_none(value: Piece) -> bool {
    value.text.eq_ignore_ascii_case("none")
}

/// Parses `r,g,b yaw elevation [strength]`, or `none`.
pub(super) fn parse_sun(value: Piece) -> Result<Option<Sun>, Diagnostic> {
    if is_none(value) {
        return Ok(None);
    }
    let (colour, rest) = leading_colour(value)?;
    let (yaw, rest) = rest.first_word();
    let (elevation, strength) = rest.first_word();
    let yaw = decimal(yaw, "yaw", -360.0..=360.0)?;
    let elevation = decimal(elevation, "elevation", 5.0..=90.0)?;
    let strength =
        if strength.is_empty() { 1.0 } else { decimal(strength, "strength", 0.0..=4.0)? };
    Ok(Some(sun_at(yaw.into(), elevation.into(), colour, strength)))
}

/// Parses `r,g,b top distance`, or `none`.
pub(super) fn parse_mist(value: Piece) -> Result<Option<Mist>, Diagnostic> {
    if is_none(value) {
        return Ok(None);
    }
    let (colour, rest) = leading_colour(value)?;
    let (top, distance) = rest.first_word();
    Ok(Some(Mist {
        colour,
        top: decimal(top, "mist's top", -64.0..=64.0)?,
        distance: decimal(distance, "mist's distance", 0.01..=100_000.0)?,
    }))
}

pub(super) fn parse_weather(value: Piece) -> Result<Option<Weather>, Diagnostic> {
    keyword(value, "weather", &WEATHERS)
}

/// Parses `side speed`, or `none`. The side is the one that it blows from. Returns a gust's velocity.
pub(super) fn parse_wind(value: Piece) -> Result<Option<DVec2>, Diagnostic> {
    if is_none(value) {
        return Ok(None);
    }
    let (side, speed) = value.first_word();
    let from = keyword(side, "direction", &Direction::NAMES)?.step().as_dvec2();
    Ok(Some(from * -f64::from(decimal(speed, "wind's speed", 0.1..=8.0)?)))
}
