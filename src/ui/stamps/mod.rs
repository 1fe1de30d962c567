//! Glyphs and shapes, each drawn once at the size that it is shown, and then kept.

mod brush;
mod cache;
mod logo;
mod shape;
mod signs;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec4, ivec2};

use crate::font::{CAPITAL_HEIGHT, Glyph};
use crate::scene::Stamp;
use brush::Brush;
use cache::Cache;
pub(super) use logo::NAME as LOGO_NAME;
pub(super) use shape::{Heading, Shape};
pub(crate) use signs::Sign;

/// Each budget holds all that a frame shows at 8K. A cache takes at most twice its budget.
const GLYPH_BYTES: usize = 16 << 20;
const SHAPE_BYTES: usize = 48 << 20;
/// A small glyph is drawn at this many places within a pixel, or letters would be spaced unevenly.
pub(super) const PHASES: i32 = 4;

thread_local! {
    // Shapes that turn come and go all the time, and must not push out the glyphs.
    static GLYPHS: RefCell<Cache<Letter, 2>> = RefCell::new(Cache::new(GLYPH_BYTES));
    static SHAPES: RefCell<Cache<(Shape, u32), 1>> = RefCell::new(Cache::new(SHAPE_BYTES));
}

/// A stamp with no empty margin, and the pixels from the point that it is placed by to its corner.
#[derive(Clone, Debug)]
pub(super) struct Cutout {
    pub(super) offset: IVec2,
    pub(super) stamp: Arc<Stamp>,
}

impl Cutout {
    /// Takes the colours of a rectangle of pixels, from 0 to 1 and multiplied by their opacity.
    fn from_fn(corner: IVec2, size: IVec2, colour_at: impl Fn(IVec2) -> Vec4) -> Self {
        let by_columns = |low: IVec2, high: IVec2| {
            (low.x..high.x).flat_map(move |x| (low.y..high.y).map(move |y| ivec2(x, y)))
        };
        let (mut low, mut high) = (size, IVec2::ZERO);
        let all = Vec::from_iter(by_columns(IVec2::ZERO, size).map(|at| {
            let bytes = colour_at(corner + at).to_array().map(|share| (share * 255.0 + 0.5) as u8);
            if bytes != [0; 4] {
                (low, high) = (low.min(at), high.max(at + 1));
            }
            bytes
        }));
        let pixels = by_columns(low, high).map(|at| all[(at.x * size.y + at.y) as usize]).collect();
        let size = (high - low).max(IVec2::ZERO).as_uvec2();
        Self { offset: corner + low, stamp: Arc::new(Stamp { size, pixels }) }
    }
}

/// A glyph as it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Letter {
    pub(super) glyph: Glyph,
    /// Sixteenths of a pixel to the em.
    pub(super) size: u32,
    /// How far right of a whole pixel it stands, in `PHASES` to the pixel.
    pub(super) phase: i32,
    /// Whether it darkens towards its foot, like metal.
    pub(super) is_gilded: bool,
}

impl Letter {
    /// Its shadow and its ink, both placed by the pen.
    pub(super) fn cutouts(self) -> [Cutout; 2] {
        GLYPHS.with_borrow_mut(|cache| cache.get(self, || self.draw()))
    }

    fn draw(self) -> [Cutout; 2] {
        let size = self.size as f32 / 16.0;
        let ink = self.glyph.rasterise(size, self.phase as f32 / PHASES as f32);
        // The shadow reaches all round, so that text shows against a bright sky.
        let (soft, drop) = (ink.blurred(1.3 + 0.07 * size), ivec2(0, (0.03 * size).round() as i32));
        let shadow = |pixel| {
            let clear = 1.0 - soft.at(pixel - drop);
            Vec4::W * 0.9 * (1.0 - clear.powi(5))
        };
        let tone = |pixel: IVec2| {
            let depth = (1.0 + pixel.y as f32 / (size * CAPITAL_HEIGHT)).clamp(0.0, 1.0);
            let shade = if self.is_gilded { depth * depth } else { 0.0 };
            // Bytes are blended as they are stored, which thins light strokes on a dark ground.
            let share = ink.at(pixel) * (1.3 - 0.3 * ink.at(pixel));
            Vec3::ONE.lerp(Vec3::new(0.8, 0.68, 0.56), shade).extend(1.0) * share
        };
        [
            Cutout::from_fn(soft.corner + drop, soft.size, shadow),
            Cutout::from_fn(ink.corner, ink.size, tone),
        ]
    }
}

impl Shape {
    /// The shape at `scale` pixels to the dot, placed by its centre.
    pub(super) fn cutout(self, scale: f32) -> Cutout {
        let draw = || {
            let [low, high] = self.bounds().map(|corner| corner * scale);
            let corner = low.floor().as_ivec2();
            // A shape with no width or height is one pixel of it, which its quad repeats.
            let size = (high.ceil().as_ivec2() - corner).max(IVec2::ONE);
            [Cutout::from_fn(corner, size, |pixel| {
                let mut brush =
                    Brush::new((pixel.as_vec2() + Vec2::splat(0.5)) / scale, 1.0 / scale);
                self.paint(&mut brush);
                brush.colour()
            })]
        };
        let [cutout] = SHAPES.with_borrow_mut(|cache| cache.get((self, scale.to_bits()), draw));
        cutout
    }
}

/// The character whose ink a stamp is, if it is any's.
#[cfg(test)]
pub(super) fn character_of(stamp: &Arc<Stamp>) -> Option<char> {
    GLYPHS.with_borrow(|cache| {
        let found = cache.entries().find(|(_, [_, ink])| Arc::ptr_eq(&ink.stamp, stamp));
        found.map(|(letter, _)| letter.glyph.character)
    })
}
