//! The few drawing tools that a plan needs. All of them clip to the image.

use glam::{IVec2, Vec2};
use image::{Rgb, RgbImage};

use crate::font::Typeface;

pub(super) type Colour = [u8; 3];
pub(super) const LINE_HEIGHT: i32 = 20;
/// Pixels to the em, and from the top of a line to its baseline.
const TEXT_SIZE: f32 = 16.0;
const ASCENT: i32 = 13;

pub(super) struct Canvas(pub(super) RgbImage);

impl Canvas {
    pub(super) fn new(size: IVec2, background: Colour) -> Self {
        Self(RgbImage::from_pixel(size.x as u32, size.y as u32, Rgb(background)))
    }

    pub(super) fn rectangle(&mut self, corner: IVec2, size: IVec2, colour: Colour) {
        for y in 0..size.y {
            for x in 0..size.x {
                self.blend(corner + IVec2::new(x, y), colour, 1.0);
            }
        }
    }

    /// Diagonal lines over a square, which join up with those of its neighbours.
    pub(super) fn hatch(&mut self, corner: IVec2, side: i32, colour: Colour) {
        let pixels = (0..side * side).map(|index| corner + IVec2::new(index % side, index / side));
        pixels.filter(|at| at.element_sum() % 6 == 0).for_each(|at| self.blend(at, colour, 0.6));
    }

    /// Fills, with smooth edges, the points within `reach` of `centre` whose `distance` is
    /// negative.
    pub(super) fn shape(
        &mut self,
        centre: Vec2,
        reach: f32,
        colour: Colour,
        distance: impl Fn(Vec2) -> f32,
    ) {
        let (low, high) =
            ((centre - reach - 1.0).floor().as_ivec2(), (centre + reach + 1.0).ceil().as_ivec2());
        for y in low.y..high.y {
            for x in low.x..high.x {
                let pixel = IVec2::new(x, y);
                self.blend(
                    pixel,
                    colour,
                    (0.5 - distance(pixel.as_vec2() + 0.5 - centre)).clamp(0.0, 1.0),
                );
            }
        }
    }

    pub(super) fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        self.shape(centre, radius, colour, |offset| offset.length() - radius);
    }

    pub(super) fn ring(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        self.shape(centre, radius + 1.0, colour, |offset| (offset.length() - radius).abs() - 1.0);
    }

    pub(super) fn line(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        let steps = from.distance(to).ceil().max(1.0);
        (0..=steps as u32)
            .for_each(|step| self.disc(from.lerp(to, step as f32 / steps), 1.3, colour));
    }

    /// An arrowhead that points along the unit vector `forward`.
    pub(super) fn arrow(&mut self, centre: Vec2, radius: f32, forward: Vec2, colour: Colour) {
        self.shape(centre, 1.5 * radius, colour, |offset| {
            let (ahead, aside) = (offset.dot(forward), offset.perp_dot(forward).abs());
            let flank = 0.4 * (ahead - radius) + 0.92 * aside;
            let notch = -0.9 * (ahead + 0.45 * radius) - 0.44 * aside;
            flank.max(notch)
        });
    }

    pub(super) fn text(&mut self, corner: IVec2, text: &str, colour: Colour) {
        for (glyph, pen) in Typeface::Text.lay_out(text, 0.0).0 {
            let x = pen * TEXT_SIZE;
            let coverage = glyph.rasterise(TEXT_SIZE, x.fract());
            for pixel in coverage.pixels() {
                self.blend(
                    corner + IVec2::new(x as i32, ASCENT) + pixel,
                    colour,
                    coverage.at(pixel),
                );
            }
        }
    }

    fn blend(&mut self, at: IVec2, colour: Colour, opacity: f32) {
        if let Some(pixel) = self.0.get_pixel_mut_checked(at.x as u32, at.y as u32) {
            for (old, new) in pixel.0.iter_mut().zip(colour) {
                *old = (f32::from(*old) + (f32::from(new) - f32::from(*old)) * opacity + 0.5) as u8;
            }
        }
    }
}

pub(super) fn text_width(text: &str) -> i32 {
    (Typeface::Text.lay_out(text, 0.0).1 * TEXT_SIZE).ceil() as i32
}
