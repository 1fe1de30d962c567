//! Unifont's glyphs as quads.

use glam::{IVec2, ivec2};
use unifont::Glyph;

use super::canvas::{Area, Canvas, shadow_of};
use super::palette::{Colour, INK, WHITE, faded, mixed};
use crate::scene::Fill;

/// A line's height in dots.
pub(super) const LINE: i32 = 16;

/// Which part of the top edge of a text is at the given point.
#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    fn start(self, at: IVec2, width: i32) -> IVec2 {
        ivec2(at.x - width * self as i32 / 2, at.y)
    }
}

/// A glyph's rows of bits, and its width in dots.
type GlyphBitmap = ([u16; 16], i32);

fn glyph(character: char) -> GlyphBitmap {
    match unifont::get_glyph(character).or_else(|| unifont::get_glyph('\u{fffd}')) {
        Some(Glyph::Halfwidth(rows)) => (rows.map(|row| u16::from(row) << 8), 8),
        Some(Glyph::Fullwidth(rows)) => (*rows, 16),
        None => ([0; 16], 8),
    }
}

fn bold_glyph(character: char) -> GlyphBitmap {
    // Thickening would fill in a slashed zero, so `O` stands in. One-dot gaps are kept open too.
    let (rows, width) = glyph(if character == '0' { 'O' } else { character });
    (rows.map(|row| row | (row >> 1 & !(row << 1))), (width + 1).min(16))
}

pub(super) fn width(text: &str) -> i32 {
    text.chars().map(|character| glyph(character).1).sum()
}

/// The text, cut short with an ellipsis if it is wider than `max_width`.
pub(super) fn fitted(text: &str, max_width: i32) -> String {
    if width(text) <= max_width {
        return text.to_owned();
    }
    let mut left = max_width - width("…");
    let fits = |&character: &char| {
        left -= glyph(character).1;
        left >= 0
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// Breaks text at spaces into lines no wider than `max_width`.
pub(super) fn wrapped(text: &str, max_width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| width(line) + width(" ") + width(word) <= max_width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(fitted(word, max_width)),
        }
    }
    lines
}

impl Canvas {
    /// Draws one line with a dark outline, which shows against any sky. Returns its width.
    pub(super) fn text(&mut self, at: IVec2, align: Align, text: &str, colour: Colour) -> i32 {
        let start = align.start(at, width(text));
        self.outlines(start, text.chars().map(glyph), 1, colour);
        self.glyphs(start, text.chars().map(glyph), 1, colour);
        width(text)
    }

    /// Darkens the background for a line of this `width` centred on `at`, which may be over the
    /// sky.
    pub(super) fn text_backdrop(&mut self, at: IVec2, width: i32, opacity: f32) {
        let area = Area::new(at.x - width / 2 - 6, at.y - 1, width + 12, LINE + 2);
        self.fill(area, faded(INK, 0.55 * opacity.min(1.0)));
    }

    /// Draws one line in bold, `zoom` times as large and lit from above. Returns its width.
    pub(super) fn heading(
        &mut self,
        at: IVec2,
        align: Align,
        text: &str,
        zoom: i32,
        colour: Colour,
    ) -> i32 {
        let bold = text.chars().map(bold_glyph);
        let width = bold.clone().map(|(_, width)| width * zoom).sum();
        let start = align.start(at, width);
        if zoom > 3 {
            self.glyphs(start + (zoom + 1) / 2, bold.clone(), zoom, shadow_of(colour));
        } else {
            self.outlines(start, bold.clone(), zoom, colour);
        }
        let bands =
            [(0..7, mixed(colour, WHITE, 0.4)), (7..11, colour), (11..16, mixed(colour, INK, 0.2))];
        for (band, colour) in bands {
            let cut = |(rows, width): GlyphBitmap| {
                (std::array::from_fn(|y| if band.contains(&y) { rows[y] } else { 0 }), width)
            };
            self.glyphs(start, bold.clone().map(cut), zoom, colour);
        }
        width
    }

    fn outlines(
        &mut self,
        mut at: IVec2,
        glyphs: impl Iterator<Item = GlyphBitmap>,
        zoom: i32,
        colour: Colour,
    ) {
        for (rows, width) in glyphs {
            // A narrow glyph has bits to spare for a column on each side. A wide one has margins.
            let spare = i32::from(width < 15);
            let wide = rows.map(|row| row >> spare).map(|row| row << 1 | row | row >> 1);
            let rows = std::array::from_fn(|y| wide[y.max(1) - 1] | wide[y] | wide[y.min(14) + 1]);
            let outline = std::iter::once((rows, width + 2 * spare));
            self.glyphs(at - ivec2(spare * zoom, 0), outline, zoom, shadow_of(colour));
            at.x += width * zoom;
        }
    }

    fn glyphs(
        &mut self,
        mut at: IVec2,
        glyphs: impl Iterator<Item = GlyphBitmap>,
        zoom: i32,
        colour: Colour,
    ) {
        for (rows, width) in glyphs {
            if rows != [0; 16] {
                let area = Area { low: at, size: ivec2(width, LINE) * zoom };
                self.paint(area, colour, Fill::Bitmap { rows, width: width as u8 });
            }
            at.x += width * zoom;
        }
    }
}

/// Whether `quads` spell out `words` as ordinary text, in any colour.
#[cfg(test)]
pub(crate) fn spells(quads: &[crate::scene::Quad], words: &str) -> bool {
    let letters = words.chars().filter(|&character| character != ' ').map(glyph);
    let wanted: Vec<Fill> =
        letters.map(|(rows, width)| Fill::Bitmap { rows, width: width as u8 }).collect();
    quads.windows(wanted.len()).any(|run| run.iter().map(|quad| &quad.fill).eq(&wanted))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hangul_is_twice_as_wide_and_long_text_is_wrapped_or_cut() {
        assert_eq!([width("key"), width("열쇠")], [24, 32]);
        assert_ne!(glyph('열'), glyph('\u{fffd}'));
        assert_eq!(glyph('\u{1f5dd}'), glyph('\u{fffd}'));
        assert_eq!(wrapped("a long way down", 48), ["a long", "way", "down"]);
        assert_eq!(fitted("황금 열쇠", 56), "황금 …");
        assert_eq!(fitted("key", -5), "…");
    }
}
