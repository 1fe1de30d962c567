//! Deserializers for the kinds of number in the tables. Each refuses values that the game cannot
//! handle, whatever a user's schema allows.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

pub(crate) const TICKS_PER_SECOND: u32 = 60;

/// The factor 1, or 100%. Chances and factors are given in ten-thousandths.
pub(crate) const WHOLE: u32 = 10_000;

/// `value` times a factor in ten-thousandths, to the nearest whole number.
pub(crate) fn scaled(value: u32, factor: u32) -> u32 {
    let whole = u64::from(WHOLE);
    u32::try_from((u64::from(value) * u64::from(factor) + whole / 2) / whole).unwrap_or(u32::MAX)
}

/// Reads a number from `MIN` to `MAX`, which are given in hundredths.
pub(super) fn within<'de, D: Deserializer<'de>, const MIN: u32, const MAX: u32>(
    deserializer: D,
) -> Result<f64, D::Error> {
    let (value, [least, most]) =
        (f64::deserialize(deserializer)?, [MIN, MAX].map(|end| f64::from(end) / 100.0));
    match (least..=most).contains(&value) {
        true => Ok(value),
        false => Err(D::Error::custom(format!("the game takes {least} to {most}, not {value}"))),
    }
}

/// Reads a distance in tiles, or a speed in tiles a second.
pub(super) fn length<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    within::<D, 0, 10_000>(deserializer)
}

/// Reads the radius of the player, who has to fit in a cell.
pub(super) fn radius<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    within::<D, 5, 45>(deserializer)
}

/// Reads the size of a monster.
pub(super) fn large_size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    within::<D, 5, 800>(deserializer).map(|size| size as f32)
}

/// Reads the size of a sprite that has to fit under any ceiling.
pub(super) fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    within::<D, 5, 100>(deserializer).map(|size| size as f32)
}

/// Reads the radius of a light, where 0 means no light.
pub(super) fn glow<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    within::<D, 0, 1600>(deserializer).map(|radius| radius as f32)
}

/// Reads how many shots or monsters there are at one time.
pub(super) fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    within::<D, 0, 50_000>(deserializer).map(|count| count as u32)
}

/// Reads a time in seconds, and returns it in ticks.
pub(super) fn ticks<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let seconds = within::<D, 0, 360_000>(deserializer)?;
    Ok((seconds * f64::from(TICKS_PER_SECOND)).round() as u32)
}

/// Reads a time in seconds, and returns it in ticks, of which there is at least one.
pub(super) fn nonzero_ticks<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    ticks(deserializer).map(|ticks| ticks.max(1))
}

/// Reads a `color32`, and drops its alpha.
pub(super) fn colour<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[u8; 3], D::Error> {
    #[derive(Deserialize)]
    struct Colour {
        r: u8,
        g: u8,
        b: u8,
    }
    Colour::deserialize(deserializer).map(|Colour { r, g, b }| [r, g, b])
}
