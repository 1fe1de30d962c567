//! The pictures of a gate as it opens.
//!
//! They are made from two: the shut gate, and the passage behind it, which is clear outside the
//! arch. Storing them all would add over a megabyte to the binary.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use image::{ImageBuffer, Pixel, RgbImage, Rgba, RgbaImage};

use crate::scene::Texture;

/// The number of pictures after the shut one. The last is of the gate wide open.
pub(in crate::view) const FRAMES: u32 = 16;
/// How far in front of the gate the eye is, in tiles. The passages are drawn from there too.
const EYE_DISTANCE: f32 = 1.0;
const WIDEST_DEGREES: f32 = 86.0;
/// The opening is where the passage covers at least half of a texel.
const OPEN_ALPHA: u8 = 126;

type Image<P> = ImageBuffer<P, Vec<u8>>;

/// Draws the leaves swinging away from the viewer. There are no frames unless the two pictures are
/// of one size and the passage has an opening.
pub(in crate::view) fn frames(shut: &Arc<Texture>, passage: &Texture) -> Option<Vec<Texture>> {
    let (size, passage) = (shut.picture_size(), Arc::new(passage.whole_sheet()));
    let opening = passage.enumerate_pixels().filter(|(.., texel)| texel[3] >= OPEN_ALPHA);
    let hinge = opening.map(|(x, ..)| x).min()? as f32 / passage.width() as f32;
    let frame = |number: u32| {
        let angle = (WIDEST_DEGREES * number as f32 / FRAMES as f32).to_radians();
        let (sin, cos) = libm::sincosf(angle);
        let swing = Swing { shut: shut.clone(), passage: passage.clone(), hinge, sin, cos };
        let for_relief = swing.clone();
        let frame = Texture::painting(size, UVec2::ONE, move || swing.colour());
        if shut.has_relief() { frame.with_relief_from(move || for_relief.relief()) } else { frame }
    };
    let is_single = shut.frames * shut.directions == 1;
    (is_single && size == passage.dimensions().into()).then(|| (1..=FRAMES).map(frame).collect())
}

/// The two leaves at one angle. Lengths are in tiles, from the picture's top left corner.
#[derive(Clone)]
struct Swing {
    shut: Arc<Texture>,
    passage: Arc<RgbaImage>,
    /// The distance from each side of the picture to that side's hinge.
    hinge: f32,
    sin: f32,
    cos: f32,
}

/// The upright strip of a leaf that a column of the picture shows.
struct Strip {
    /// How far across the shut gate it is.
    across: f32,
    /// How much smaller it looks for being further away.
    shrinkage: f32,
    light: f32,
}

impl Swing {
    fn colour(&self) -> RgbaImage {
        self.draw(self.shut.image(), |leaf, strip| leaf * strip.light, channels)
    }

    fn relief(&self) -> RgbImage {
        let flat = Vec3::from(Texture::FLAT.map(f32::from));
        self.draw(&self.shut.relief().unwrap_or_default(), |leaf, _| leaf, |_| flat)
    }

    /// Opens an image of the shut gate, which may have any size. `lit` changes what a leaf shows,
    /// and `behind` says what shows for a texel of the passage.
    fn draw<P: Pixel<Subpixel = u8>>(
        &self,
        shut: &Image<P>,
        lit: impl Fn(Vec3, &Strip) -> Vec3,
        behind: impl Fn(&Rgba<u8>) -> Vec3,
    ) -> Image<P> {
        let (mut image, size) = (shut.clone(), UVec2::from(shut.dimensions()).as_vec2());
        // Two samples a texel keep the boards and the leaves' edges from crawling.
        let strips =
            |x: u32| [0.25, 0.75].map(|part| (part, self.strip((x as f32 + part) / size.x)));
        let columns = Vec::from_iter((0..image.width()).map(strips));
        for (x, y, texel) in image.enumerate_pixels_mut() {
            let Some(passage) = self.opening((Vec2::new(x as f32, y as f32) + 0.5) / size) else {
                continue;
            };
            let [first, second] = columns[x as usize].each_ref().map(|(part, strip)| {
                let leaf = strip.as_ref().and_then(|strip| {
                    let down = 0.5 + ((y as f32 + part) / size.y - 0.5) * strip.shrinkage;
                    let place = Vec2::new(strip.across, down);
                    self.opening(place)
                        .and(texel_at(shut, place))
                        .map(|it| lit(channels(it), strip))
                });
                leaf.unwrap_or_else(|| behind(passage))
            });
            let mean = (first + second) / 2.0;
            let opaque = [mean.x as u8, mean.y as u8, mean.z as u8, u8::MAX];
            *texel = *P::from_slice(&opaque[..P::CHANNEL_COUNT.into()]);
        }
        image
    }

    /// The passage's texel at a place, if that is within the opening.
    fn opening(&self, place: Vec2) -> Option<&Rgba<u8>> {
        texel_at(&self.passage, place).filter(|texel| texel[3] >= OPEN_ALPHA)
    }

    /// Finds where the eye's ray through a column meets the leaf on that side, if it does.
    fn strip(&self, across: f32) -> Option<Strip> {
        let (width, from_middle) = (0.5 - self.hinge, (across - 0.5).abs());
        let from_hinge = (width - from_middle) / (self.cos + from_middle * self.sin / EYE_DISTANCE);
        let depth = from_hinge * self.sin;
        (0.0..width).contains(&from_hinge).then(|| Strip {
            across: 0.5 + (width - from_hinge).copysign(across - 0.5),
            shrinkage: 1.0 + depth / EYE_DISTANCE,
            light: (1.0 - 0.15 * self.sin) / (1.0 + 2.2 * depth),
        })
    }
}

fn texel_at<P: Pixel<Subpixel = u8>>(image: &Image<P>, place: Vec2) -> Option<&P> {
    let at = (place * UVec2::from(image.dimensions()).as_vec2()).as_uvec2();
    image.get_pixel_checked(at.x, at.y).filter(|_| place.y >= 0.0)
}

fn channels<P: Pixel<Subpixel = u8>>(texel: &P) -> Vec3 {
    Vec3::from([0, 1, 2].map(|at| f32::from(texel.channels()[at])))
}
