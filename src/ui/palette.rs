//! The interface's colours.

use crate::level::Rgb;

/// Red, green, blue and opacity.
pub(super) type Colour = [u8; 4];

pub(super) const WHITE: Colour = [255; 4];
pub(super) const INK: Colour = [10, 8, 12, 255];
pub(super) const PANEL: Colour = [16, 13, 17, 255];
pub(super) const WINE: Colour = [104, 22, 24, 200];
pub(super) const TROUGH: Colour = [38, 31, 38, 255];
pub(super) const BRONZE: Colour = [122, 94, 56, 255];
pub(super) const GOLD: Colour = [240, 196, 96, 255];
pub(super) const BONE: Colour = [238, 229, 210, 255];
pub(super) const ASH: Colour = [190, 180, 166, 255];
pub(super) const SLATE: Colour = [88, 82, 90, 255];
pub(super) const BLOOD: Colour = [214, 36, 38, 255];
pub(super) const ALARM: Colour = [255, 88, 72, 255];
pub(super) const MOSS: Colour = [128, 212, 112, 255];
pub(super) const FROST: Colour = [120, 190, 240, 255];
pub(super) const ALLY: Colour = [90, 240, 225, 255];

pub(super) fn opaque([red, green, blue]: Rgb) -> Colour {
    [red, green, blue, 255]
}

/// The colour with `share` of its opacity.
pub(super) fn faded([red, green, blue, opacity]: Colour, share: f32) -> Colour {
    [red, green, blue, (f32::from(opacity) * share.clamp(0.0, 1.0)) as u8]
}

/// The colour that is `share` of the way to `other`, with the opacity of `colour`.
pub(super) fn mixed(colour: Colour, other: Colour, share: f32) -> Colour {
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (f32::from(colour[channel]), f32::from(other[channel]));
        (from + (to - from) * share) as u8
    });
    [red, green, blue, colour[3]]
}
