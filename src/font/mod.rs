//! The built-in fonts: where each glyph of a line goes, and which pixels it covers.
//!
//! Lengths are in ems unless they are said to be in pixels. A font is parsed when first used.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use ab_glyph::{Font, FontVec, GlyphId, OutlinedGlyph, PxScaleFactor, point};
use glam::{IVec2, Vec2, ivec2};
use miniz_oxide::inflate::decompress_to_vec_zlib;

/// The height of a capital letter.
pub(crate) const CAPITAL_HEIGHT: f32 = 0.68;
/// Unifont's glyphs are this many dots high, and stand on the line below `UNIFONT_ASCENT` of them.
const UNIFONT_ROWS: f32 = 16.0;
const UNIFONT_ASCENT: f32 = 14.0;

static TEXT: LazyLock<FontVec> =
    LazyLock::new(|| unpack(include_bytes!("../../assets/fonts/text.ttf.zlib")));
static TITLE: LazyLock<FontVec> =
    LazyLock::new(|| unpack(include_bytes!("../../assets/fonts/title.ttf.zlib")));
static HANGUL: LazyLock<FontVec> =
    LazyLock::new(|| unpack(include_bytes!("../../assets/fonts/hangul.ttf.zlib")));

fn unpack(bytes: &[u8]) -> FontVec {
    let font = decompress_to_vec_zlib(bytes).ok().and_then(|it| FontVec::try_from_vec(it).ok());
    font.expect("the tests parse every built-in font")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Typeface {
    Text,
    /// Bold, with small capitals for lower case.
    Title,
    /// Korean. The other two turn to it by themselves.
    Hangul,
}

impl Typeface {
    fn font(self) -> &'static FontVec {
        match self {
            Self::Text => &TEXT,
            Self::Title => &TITLE,
            Self::Hangul => &HANGUL,
        }
    }

    /// The length of one of the font's own units.
    fn unit(self) -> f32 {
        // A syllable fills its em, and would tower over the letters beside it.
        let size = if self == Self::Hangul { 0.92 } else { 1.0 };
        size / self.font().units_per_em().unwrap_or(1000.0)
    }

    /// A character's glyph, from the first font that has one. Unifont is the last resort.
    pub(crate) fn glyph(self, character: char) -> Glyph {
        let find = |typeface: Self| {
            Some((typeface, typeface.font().glyph_id(character))).filter(|(_, id)| id.0 != 0)
        };
        Glyph { character, outline: find(self).or_else(|| find(Self::Hangul)) }
    }

    /// Each glyph of a line with the distance to its start, and the line's width. `tracking` is
    /// added between glyphs.
    pub(crate) fn lay_out(self, text: &str, tracking: f32) -> (Vec<(Glyph, f32)>, f32) {
        let (mut placed, mut pen) = (Vec::<(Glyph, f32)>::with_capacity(text.len()), 0.0);
        for glyph in text.chars().map(|character| self.glyph(character)) {
            pen += placed.last().map_or(0.0, |&(before, _)| tracking + before.kerning(glyph));
            placed.push((glyph, pen));
            pen += glyph.advance();
        }
        (placed, pen)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Glyph {
    pub(crate) character: char,
    /// Without one, it is drawn from Unifont's dots.
    outline: Option<(Typeface, GlyphId)>,
}

impl Glyph {
    fn dots(self) -> Option<&'static unifont::Glyph> {
        unifont::get_glyph(self.character).or_else(|| unifont::get_glyph('\u{fffd}'))
    }

    fn advance(self) -> f32 {
        match self.outline {
            Some((typeface, id)) => typeface.font().h_advance_unscaled(id) * typeface.unit(),
            None => self.dots().map_or(0.0, |dots| dots.get_width() as f32 / UNIFONT_ROWS),
        }
    }

    fn kerning(self, next: Self) -> f32 {
        match (self.outline, next.outline) {
            (Some((typeface, left)), Some((other, right))) if typeface == other => {
                typeface.font().kern_unscaled(left, right) * typeface.unit()
            }
            _ => 0.0,
        }
    }

    /// Draws the glyph at `size` pixels to the em, moved right by `shift` of a pixel.
    pub(crate) fn rasterise(self, size: f32, shift: f32) -> Coverage {
        let Some((typeface, id)) = self.outline else {
            return self.dots().map(|dots| enlarged(dots, size, shift)).unwrap_or_default();
        };
        let Some(outline) = typeface.font().outline(id) else { return Coverage::default() };
        let factor = size * typeface.unit();
        let scale = PxScaleFactor { horizontal: factor, vertical: factor };
        let glyph = id.with_scale_and_position(size, point(shift, 0.0));
        let outlined = OutlinedGlyph::new(glyph, outline, scale);
        let bounds = outlined.px_bounds();
        let corner = Vec2::new(bounds.min.x, bounds.min.y).as_ivec2();
        let size = Vec2::new(bounds.width(), bounds.height()).as_ivec2();
        let mut shares = vec![0.0; size.element_product() as usize];
        // Where strokes overlap, their shares add up.
        outlined.draw(|x, y, share| shares[(y * size.x as u32 + x) as usize] = share.min(1.0));
        Coverage { corner, size, shares }
    }
}

fn enlarged(dots: &unifont::Glyph, size: f32, shift: f32) -> Coverage {
    const SAMPLES: i32 = 4;
    let (dot, count) = (size / UNIFONT_ROWS, Vec2::new(dots.get_width() as f32, UNIFONT_ROWS));
    let origin = Vec2::new(shift, -UNIFONT_ASCENT * dot);
    let is_set = |point: Vec2| {
        let at = (point - origin) / dot;
        let is_within = at.cmpge(Vec2::ZERO).all() && at.cmplt(count).all();
        is_within && dots.get_pixel(at.x as usize, at.y as usize)
    };
    let corner = origin.floor().as_ivec2();
    Coverage::from_fn(corner, (origin + count * dot).ceil().as_ivec2() - corner, |pixel| {
        let offset =
            |index| (ivec2(index % SAMPLES, index / SAMPLES).as_vec2() + 0.5) / SAMPLES as f32;
        let set = (0..SAMPLES * SAMPLES).filter(|&index| is_set(pixel.as_vec2() + offset(index)));
        set.count() as f32 / (SAMPLES * SAMPLES) as f32
    })
}

/// How much of each pixel a glyph covers. Pixels are counted right and down from the pen, which is
/// on the baseline.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Coverage {
    pub(crate) corner: IVec2,
    pub(crate) size: IVec2,
    /// Row by row, from 0 to 1.
    shares: Vec<f32>,
}

impl Coverage {
    fn from_fn(corner: IVec2, size: IVec2, share_at: impl Fn(IVec2) -> f32) -> Self {
        let mut coverage = Self { corner, size, shares: Vec::new() };
        coverage.shares = coverage.pixels().map(share_at).collect();
        coverage
    }

    pub(crate) fn pixels(&self) -> impl Iterator<Item = IVec2> + use<> {
        let Self { corner, size, .. } = *self;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + ivec2(x, y)))
    }

    pub(crate) fn at(&self, pixel: IVec2) -> f32 {
        let at = pixel - self.corner;
        let is_within = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all();
        if is_within { self.shares[(at.y * self.size.x + at.x) as usize] } else { 0.0 }
    }

    /// The same ink, spread by up to `radius` pixels each way.
    pub(crate) fn blurred(&self, radius: f32) -> Self {
        let reach = radius.ceil() as i32 - 1;
        let taps = Vec::from_iter((-reach..=reach).map(|step| (step, radius - step.abs() as f32)));
        let total: f32 = taps.iter().map(|(_, weight)| weight).sum();
        let spread = |from: &Self, axis: IVec2| {
            Self::from_fn(from.corner - reach * axis, from.size + 2 * reach * axis, |pixel| {
                let tap = |&(step, weight): &(i32, f32)| weight * from.at(pixel + step * axis);
                taps.iter().map(tap).sum::<f32>() / total
            })
        };
        spread(&spread(self, IVec2::X), IVec2::Y)
    }
}
