//! The pictures of a gate as it opens.
//!
//! They are made from two: the shut gate, and the passage behind it, which is clear outside the
//! arch. Storing them all would add over a megabyte to the binary.

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};

use crate::scene::Texture;

/// The number of pictures after the shut one. The last is of the gate wide open.
pub(in crate::view) const FRAMES: u32 = 16;
/// How far in front of the gate the eye is, in tiles. The passages are drawn from there too.
const EYE_DISTANCE: f32 = 1.0;
const WIDEST_DEGREES: f32 = 86.0;

/// Draws the leaves swinging away from the viewer. There are no frames unless the two pictures are
/// of one size and the passage has an opening.
pub(in crate::view) fn frames(shut: &RgbaImage, passage: &RgbaImage) -> Option<Vec<Texture>> {
    let opening = passage.enumerate_pixels().filter(|(.., texel)| texel[3] > 0);
    let hinge = opening.map(|(x, ..)| x).min()? as f32 / passage.width() as f32;
    let frame = |number: u32| {
        let angle = (WIDEST_DEGREES * number as f32 / FRAMES as f32).to_radians();
        let (sin, cos) = libm::sincosf(angle);
        let image = Swing { shut, passage, hinge, sin, cos }.draw();
        Texture { image, frames: 1, directions: 1 }
    };
    (shut.dimensions() == passage.dimensions()).then(|| (1..=FRAMES).map(frame).collect())
}

/// The two leaves at one angle. Lengths are in tiles, from the picture's top left corner.
struct Swing<'a> {
    shut: &'a RgbaImage,
    passage: &'a RgbaImage,
    /// The distance from each side of the picture to that side's hinge.
    hinge: f32,
    sin: f32,
    cos: f32,
}

/// The upright strip of a leaf that a column of the picture shows.
struct Strip {
    /// Its column in the shut gate.
    column: u32,
    /// How much smaller it looks for being further away.
    shrinkage: f32,
    light: f32,
}

impl Swing<'_> {
    fn draw(&self) -> RgbaImage {
        let (mut image, size) = (self.shut.clone(), self.size());
        for x in 0..image.width() {
            // Two samples a texel keep the boards and the leaves' edges from crawling.
            let strips = [0.25, 0.75].map(|part| (part, self.strip((x as f32 + part) / size.x)));
            for y in (0..image.height()).filter(|&y| self.passage[(x, y)][3] > 0) {
                let behind = colour(self.passage[(x, y)]);
                let sample = |(part, strip): &(f32, Option<Strip>)| {
                    let down = (y as f32 + part) / size.y;
                    strip.as_ref().and_then(|strip| self.leaf(strip, down)).unwrap_or(behind)
                };
                let mean = (sample(&strips[0]) + sample(&strips[1])) / 2.0;
                image[(x, y)] = Rgba([mean.x as u8, mean.y as u8, mean.z as u8, u8::MAX]);
            }
        }
        image
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.shut.width() as f32, self.shut.height() as f32)
    }

    /// Finds where the eye's ray through a column meets the leaf on that side, if it does.
    fn strip(&self, across: f32) -> Option<Strip> {
        let (width, from_middle) = (0.5 - self.hinge, (across - 0.5).abs());
        let from_hinge = (width - from_middle) / (self.cos + from_middle * self.sin / EYE_DISTANCE);
        let depth = from_hinge * self.sin;
        (0.0..width).contains(&from_hinge).then(|| Strip {
            column: ((0.5 + (width - from_hinge).copysign(across - 0.5)) * self.size().x) as u32,
            shrinkage: 1.0 + depth / EYE_DISTANCE,
            light: (1.0 - 0.15 * self.sin) / (1.0 + 2.2 * depth),
        })
    }

    /// The colour of a strip at a height in the picture, or `None` above and below the leaf.
    fn leaf(&self, strip: &Strip, down: f32) -> Option<Vec3> {
        let row = (0.5 + (down - 0.5) * strip.shrinkage) * self.size().y;
        let outline = self.passage.get_pixel_checked(strip.column, row as u32)?;
        (row >= 0.0 && outline[3] > 0)
            .then(|| colour(self.shut[(strip.column, row as u32)]) * strip.light)
    }
}

fn colour(Rgba([red, green, blue, _]): Rgba<u8>) -> Vec3 {
    Vec3::new(red.into(), green.into(), blue.into())
}
