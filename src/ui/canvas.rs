//! Drawing in dots. A dot is a whole number of pixels, so that every edge is crisp at any size.

use glam::{IVec2, UVec2, Vec2, ivec2};

use super::palette::{BRONZE, Colour, GOLD, INK, PANEL, TROUGH, WHITE, faded, mixed};
use crate::scene::{Fill, Quad, TextureId};

/// Every layout fits in this many dots. In a smaller picture a dot is one pixel, and things crowd.
const MIN_SIZE: UVec2 = UVec2::new(640, 360);

/// A rectangle of dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) low: IVec2,
    pub(super) size: IVec2,
}

impl Area {
    pub(super) fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { low: ivec2(x, y), size: ivec2(width, height) }
    }

    pub(super) fn around(centre: IVec2, size: IVec2) -> Self {
        Self { low: centre - size / 2, size }
    }

    pub(super) fn high(self) -> IVec2 {
        self.low + self.size
    }

    pub(super) fn centre(self) -> IVec2 {
        self.low + self.size / 2
    }

    pub(super) fn grown(self, by: i32) -> Self {
        Self { low: self.low - by, size: self.size + 2 * by }
    }

    pub(super) fn within(self, bounds: Self) -> Self {
        let low = self.low.max(bounds.low);
        Self { low, size: (self.high().min(bounds.high()) - low).max(IVec2::ZERO) }
    }

    pub(super) fn contains(self, point: IVec2) -> bool {
        point.cmpge(self.low).all() && point.cmplt(self.high()).all()
    }
}

pub(super) struct Canvas {
    pub(super) quads: Vec<Quad>,
    /// The picture's size in pixels.
    pub(super) picture: Vec2,
    /// The picture's size in dots.
    pub(super) size: IVec2,
    /// The side of a dot, in pixels.
    pub(super) scale: i32,
}

impl Canvas {
    pub(super) fn new(picture: UVec2) -> Self {
        // Dots grow more slowly than the picture, from 360 of them at 720p to 540 at 1080p and up.
        let by_height = (picture.y + MIN_SIZE.y) / (MIN_SIZE.y * 3 / 2);
        let scale = (picture.x / MIN_SIZE.x).min(by_height).max(1);
        Self {
            quads: Vec::new(),
            picture: picture.as_vec2(),
            size: (picture / scale).as_ivec2(),
            scale: scale as i32,
        }
    }

    /// Adds a quad that is measured in pixels, unless it would not show.
    pub(super) fn push(&mut self, quad: Quad) {
        let shows = quad.low.max(Vec2::ZERO).cmplt(quad.high.min(self.picture)).all();
        if shows && quad.colour[3] > 0 {
            self.quads.push(quad);
        }
    }

    pub(super) fn paint(&mut self, area: Area, colour: Colour, fill: Fill) {
        let [low, high] = [area.low, area.high()].map(|corner| (corner * self.scale).as_vec2());
        self.push(Quad { low, high, colour, fill });
    }

    pub(super) fn fill(&mut self, area: Area, colour: Colour) {
        self.paint(area, colour, Fill::Solid);
    }

    pub(super) fn icon(&mut self, area: Area, texture: TextureId) {
        self.paint(area, WHITE, Fill::Picture { texture, frame: 0 });
    }

    /// Draws a border just inside `area`.
    pub(super) fn border(&mut self, area: Area, thickness: i32, colour: Colour) {
        let (Area { low, size }, far) = (area, area.high() - thickness);
        for y in [low.y, far.y] {
            self.fill(Area::new(low.x, y, size.x, thickness), colour);
        }
        for x in [low.x, far.x] {
            self.fill(Area::new(x, low.y + thickness, thickness, size.y - 2 * thickness), colour);
        }
    }

    /// Draws a shape of up to 16 dots a side, with a shadow. `has` says whether it covers an offset
    /// from its centre.
    pub(super) fn shape(&mut self, centre: IVec2, colour: Colour, has: impl Fn(Vec2) -> bool) {
        self.large_shape(centre, 1, colour, has);
    }

    /// Draws like [`Self::shape`], but up to `blocks` times 16 dots a side.
    pub(super) fn large_shape(
        &mut self,
        centre: IVec2,
        blocks: i32,
        colour: Colour,
        has: impl Fn(Vec2) -> bool,
    ) {
        let block = |index: i32| {
            let corner = ivec2(index % blocks, index / blocks) * 16 - blocks * 8;
            let rows: [u16; 16] = std::array::from_fn(|y| {
                let set = (0..16).filter(|&x| has((corner + ivec2(x, y as i32)).as_vec2() + 0.5));
                set.fold(0, |row, x| row | 0x8000 >> x)
            });
            (rows != [0; 16]).then_some((corner, rows))
        };
        let blocks: Vec<_> = (0..blocks * blocks).filter_map(block).collect();
        for (offset, colour) in [(1, shadow_of(colour)), (0, colour)] {
            for &(corner, rows) in &blocks {
                let area = Area { low: centre + corner + offset, size: IVec2::splat(16) };
                self.paint(area, colour, Fill::Bitmap { rows, width: 16 });
            }
        }
    }

    pub(super) fn diamond(&mut self, centre: IVec2, radius: f32, colour: Colour) {
        self.shape(centre, colour, |dot| dot.abs().element_sum() <= radius);
    }

    /// Draws an arrowhead that points along the unit vector `direction`.
    pub(super) fn arrow(&mut self, centre: IVec2, direction: Vec2, radius: f32, colour: Colour) {
        self.shape(centre, colour, |dot| {
            let (along, across) =
                (dot.dot(direction) / radius, dot.perp_dot(direction).abs() / radius);
            along <= 1.0 - 2.0 * across && along >= -0.4 - 0.6 * across
        });
    }

    /// Draws a dark background in a bronze frame with gold corners.
    pub(super) fn panel(&mut self, area: Area) {
        self.fill(area, PANEL);
        self.frame(area);
    }

    pub(super) fn frame(&mut self, area: Area) {
        self.border(area.grown(2), 1, INK);
        self.border(area.grown(1), 1, BRONZE);
        let (low, high) = (area.low - 1, area.high());
        for (x, inward_x) in [(low.x, 0), (high.x, 6)] {
            for (y, inward_y) in [(low.y, 0), (high.y, 6)] {
                self.fill(Area::new(x - inward_x, y, 7, 1), GOLD);
                self.fill(Area::new(x, y - inward_y, 1, 7), GOLD);
            }
        }
    }

    /// Draws a bar that is `share` full. Any share above 0 fills at least one dot.
    pub(super) fn bar(&mut self, area: Area, share: f32, colour: Colour) {
        let opacity = f32::from(colour[3]) / 255.0;
        self.border(area.grown(1), 1, faded(INK, opacity));
        self.fill(area, faded(TROUGH, opacity));
        let (Area { low, size }, rim) = (area, area.size.y / 4);
        let width = (size.x as f32 * share.clamp(0.0, 1.0)).ceil() as i32;
        self.fill(Area::new(low.x, low.y, width, size.y), colour);
        self.fill(Area::new(low.x, low.y, width, rim), mixed(colour, WHITE, 0.25));
        self.fill(Area::new(low.x, low.y + size.y - rim, width, rim), mixed(colour, INK, 0.35));
    }

    /// Draws a horizontal line with a diamond in its middle.
    pub(super) fn divider(&mut self, centre: IVec2, width: i32) {
        for x in [centre.x - width / 2, centre.x + 8] {
            self.fill(Area::new(x, centre.y - 1, width / 2 - 8, 1), BRONZE);
        }
        self.diamond(centre, 4.0, GOLD);
    }
}

pub(super) fn shadow_of(colour: Colour) -> Colour {
    [INK[0], INK[1], INK[2], colour[3]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_is_whole_pixels_and_leaves_room_for_every_layout() {
        let scale = |width, height| Canvas::new(UVec2::new(width, height)).scale;
        assert_eq!([scale(1, 1), scale(640, 480), scale(1280, 720)], [1, 1, 2]);
        assert_eq!([scale(1920, 1080), scale(3840, 2160), scale(7680, 4320)], [2, 4, 8]);
        for width in (640..8192).step_by(97) {
            for height in (360..8192).step_by(89) {
                let dots = Canvas::new(UVec2::new(width, height)).size;
                assert!(dots.cmpge(MIN_SIZE.as_ivec2()).all(), "{width}x{height}");
            }
        }
    }
}
