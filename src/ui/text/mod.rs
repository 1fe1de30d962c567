//! Lines of text as quads, in a few styles.

#[cfg(test)]
pub(crate) mod reading;

use glam::{IVec2, Vec2, ivec2};

use super::canvas::{Area, Canvas};
use super::palette::{Colour, INK, WHITE, faded};
use super::stamps::{Letter, PHASES, Shape};
use crate::font::{CAPITAL_HEIGHT, Typeface};

/// Text of more pixels to the em than this stands on whole pixels.
const MAX_PHASED_SIZE: f32 = 24.0;
const KEY_HEIGHT: i32 = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    typeface: Typeface,
    /// Dots to the em.
    pub(super) size: i32,
    /// Ems that are added between letters.
    tracking: f32,
}

pub(super) const BODY: Style = Style { typeface: Typeface::Text, size: 14, tracking: 0.0 };
pub(super) const SMALL: Style = Style { size: 12, tracking: 0.01, ..BODY };
pub(super) const LABEL: Style = Style { typeface: Typeface::Title, size: 14, tracking: 0.03 };
pub(super) const CAPTION: Style = Style { size: 12, ..LABEL };
pub(super) const BUTTON: Style = Style { size: 17, tracking: 0.05, ..LABEL };
pub(super) const FIGURE: Style = Style { size: 30, tracking: -0.02, ..LABEL };
pub(super) const HEADING: Style = Style { size: 26, tracking: 0.08, ..LABEL };
pub(super) const PROCLAMATION: Style = Style { size: 42, tracking: 0.1, ..LABEL };

/// Which part of a line is at the given point. Up and down, it is the middle of a capital letter.
#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl Style {
    pub(super) const fn sized(self, size: i32) -> Self {
        Self { size, ..self }
    }

    /// A line's width in dots.
    pub(super) fn width(self, text: &str) -> i32 {
        (self.typeface.lay_out(text, self.tracking).1 * self.size as f32).ceil() as i32
    }

    /// The text, cut short with an ellipsis if it is wider than `max_width`.
    pub(super) fn fitted(self, text: &str, max_width: i32) -> String {
        let (glyphs, width) = self.typeface.lay_out(text, self.tracking);
        if width * self.size as f32 <= max_width as f32 {
            return text.to_owned();
        }
        let room = (max_width - self.width("…") - 1) as f32 / self.size as f32;
        let kept = glyphs.windows(2).take_while(|pair| pair[1].1 <= room);
        kept.map(|pair| pair[0].0.character).chain(['…']).collect()
    }

    /// Breaks text at spaces into lines no wider than `max_width`.
    pub(super) fn wrapped(self, text: &str, max_width: i32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut().filter(|line| self.width(&format!("{line} {word}")) <= max_width)
            {
                Some(line) => line.extend([" ", word]),
                None => lines.push(self.fitted(word, max_width)),
            }
        }
        lines
    }

    /// The style, made smaller if that is what it takes to fit the text in `max_width`.
    pub(super) fn shrunk(self, text: &str, max_width: i32) -> Self {
        let fitting = self.size * max_width / self.width(text).max(1);
        Self { size: fitting.max(SMALL.size).min(self.size), ..self }
    }

    /// How far below its middle a line's baseline is, in dots.
    pub(super) fn drop(self) -> i32 {
        (self.size as f32 * CAPITAL_HEIGHT / 2.0).round() as i32
    }
}

/// The width of the key cap that `Canvas::key` draws for a control.
pub(super) fn key_width(control: &str) -> i32 {
    (SMALL.width(control) + 10).max(KEY_HEIGHT + 1) / 2 * 2
}

impl Canvas {
    /// Draws one line over a soft shadow, which shows against any sky. Returns its width in dots.
    pub(super) fn text(
        &mut self,
        at: IVec2,
        align: Align,
        text: &str,
        style: Style,
        colour: Colour,
    ) -> i32 {
        let (glyphs, width) = style.typeface.lay_out(text, style.tracking);
        let em = style.size as f32 * self.scale;
        let left = at.x as f32 * self.scale - width * em * f32::from(align as u8) / 2.0;
        let start = Vec2::new(left, (at.y + style.drop()) as f32 * self.scale).round();
        let step = if em > MAX_PHASED_SIZE { PHASES } else { 1 };

        let shown = glyphs.into_iter().filter(|_| colour[3] > 0).map(|(glyph, pen)| {
            let place = (pen * em * (PHASES / step) as f32).round() as i32 * step;
            let letter = Letter {
                glyph,
                size: (em * 16.0).round() as u32,
                phase: place.rem_euclid(PHASES),
                is_gilded: style.typeface == Typeface::Title && style.size > BUTTON.size,
            };
            (start + Vec2::X * place.div_euclid(PHASES) as f32, letter.cutouts())
        });
        let shown = Vec::from_iter(shown);
        // No letter's shadow may fall on the one before it.
        for layer in 0..2 {
            for (pen, cutouts) in &shown {
                self.stamp(*pen, cutouts[layer].clone(), 1.0, colour);
            }
        }
        (width * style.size as f32).ceil() as i32
    }

    /// Darkens the background for a line of this `width` centred on `at`, which may be over the
    /// sky.
    pub(super) fn text_backdrop(&mut self, at: IVec2, width: i32, opacity: f32) {
        let area = Area::around(at, ivec2((width - 16).max(0), 16));
        self.band(area, 30, faded(INK, 0.5 * opacity.min(1.0)));
    }

    /// Draws a control's name on a key cap, whose left end is at `at`.
    pub(super) fn key(&mut self, at: IVec2, control: &str, colour: Colour) {
        let size = ivec2(key_width(control), KEY_HEIGHT);
        let centre = at + ivec2(size.x / 2, 0);
        self.shape(centre, Shape::KeyCap(size), WHITE);
        self.text(centre, Align::Centre, control, SMALL, colour);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_is_wrapped_or_cut_to_fit_and_no_sooner() {
        for text in ["a long way down to the vault", "별 없는 묘실까지 다섯 개의 봉인"]
        {
            let whole = BODY.width(text);
            assert_eq!([BODY.fitted(text, whole)], *BODY.wrapped(text, whole));
            for room in 60..whole - 1 {
                let cut = BODY.fitted(text, room);
                assert!(text.starts_with(cut.strip_suffix('…').unwrap()));
                assert!((room - BODY.size - 2..=room).contains(&BODY.width(&cut)), "{cut}");
                let lines = BODY.wrapped(text, room);
                assert!(lines.iter().all(|line| BODY.width(line) <= room));
                assert_eq!(lines.join(" "), text);
            }
        }
        assert_eq!(BODY.fitted("key", -5), "…");
    }
}
