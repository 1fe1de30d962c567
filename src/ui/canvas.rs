//! Drawing in dots, which grow with the picture. Every edge is moved to the nearest whole pixel.

use glam::{IVec2, UVec2, Vec2, ivec2};

use super::palette::{BRONZE, Colour, INK, PANEL, WHITE, faded};
use super::stamps::{Cutout, Shape};
use crate::scene::{Fill, Quad, TextureId};

/// A picture that has room for this many dots is given at least as many.
const ROOMY_SIZE: Vec2 = Vec2::new(640.0, 360.0);
/// Every layout fits in this many dots, so no zoom leaves fewer.
const MIN_SIZE: Vec2 = Vec2::new(426.0, 266.0);
/// Smaller text could not be read. In a picture under 320×200, things crowd instead.
const MIN_SCALE: f32 = 0.75;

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
    pub(super) scale: f32,
}

impl Canvas {
    pub(super) fn new(picture: UVec2) -> Self {
        Self::zoomed(picture, 1.0)
    }

    /// A canvas whose dots are `zoom` times their usual size, or as near to that as fits.
    pub(super) fn zoomed(picture: UVec2, zoom: f32) -> Self {
        let picture = picture.as_vec2();
        // There are 360 dots to the height at 360p, 480 at 720p, and 540 from 1080p up.
        let by_height = ((picture.y + 360.0) / 720.0).max(picture.y / 540.0);
        let usual = by_height.min((picture / ROOMY_SIZE).min_element());
        // Steps keep the dragging of a window's edge from drawing every stamp anew.
        let stepped = |scale: f32| (scale * 8.0).floor() / 8.0;
        let largest = stepped((picture / MIN_SIZE).min_element());
        let scale = (stepped(usual) * zoom).min(largest).max(MIN_SCALE);
        Self { quads: Vec::new(), picture, size: (picture / scale).as_ivec2(), scale }
    }

    /// The quads, with the pictures first, as a scene must have them.
    pub(super) fn finish(mut self) -> Vec<Quad> {
        self.quads.sort_by_key(|quad| !matches!(quad.fill, Fill::Picture { .. }));
        self.quads
    }

    pub(super) fn pixel(&self, dot: IVec2) -> Vec2 {
        (dot.as_vec2() * self.scale).round()
    }

    /// An area's corners in pixels.
    pub(super) fn corners(&self, area: Area) -> [Vec2; 2] {
        [area.low, area.high()].map(|dot| self.pixel(dot))
    }

    /// The thickness of a fine line, in pixels.
    pub(super) fn hair(&self) -> f32 {
        (0.6 * self.scale).round().max(1.0)
    }

    /// Adds a quad between two corners in pixels, unless it would not show.
    pub(super) fn push(&mut self, [low, high]: [Vec2; 2], colour: Colour, fill: Fill) {
        let shows = low.max(Vec2::ZERO).cmplt(high.min(self.picture)).all();
        if shows && colour[3] > 0 {
            self.quads.push(Quad { low, high, colour, fill });
        }
    }

    pub(super) fn fill(&mut self, area: Area, colour: Colour) {
        self.push(self.corners(area), colour, Fill::Solid);
    }

    pub(super) fn icon(&mut self, area: Area, texture: TextureId) {
        self.push(self.corners(area), WHITE, Fill::Picture { texture, frame: 0 });
    }

    /// Draws the left `share` of a cutout at a pixel. Any share above 0 shows some of it.
    pub(super) fn stamp(&mut self, pixel: Vec2, cutout: Cutout, share: f32, colour: Colour) {
        let low = pixel.round() + cutout.offset.as_vec2();
        let size = (cutout.stamp.size.as_vec2() * Vec2::new(share.clamp(0.0, 1.0), 1.0)).ceil();
        self.push([low, low + size], colour, Fill::Stamp(cutout.stamp));
    }

    pub(super) fn shape(&mut self, centre: IVec2, shape: Shape, colour: Colour) {
        self.shape_at_pixel(self.pixel(centre), shape, colour);
    }

    pub(super) fn shape_at_pixel(&mut self, centre: Vec2, shape: Shape, colour: Colour) {
        if colour[3] > 0 {
            self.stamp(centre, shape.cutout(self.scale), 1.0, colour);
        }
    }

    /// Fills between two corners in pixels, fading in over `length` dots. That points away from
    /// the side which is clear.
    pub(super) fn ramp(&mut self, [mut low, mut high]: [Vec2; 2], length: IVec2, colour: Colour) {
        if colour[3] == 0 {
            return;
        }
        let Cutout { offset, stamp } = Shape::Ramp(length).cutout(self.scale);
        if length.min_element() < 0 {
            // What is left of the clear end is too faint to repeat.
            let end = low + stamp.size.as_vec2();
            high = Vec2::select(length.cmplt(IVec2::ZERO), high.min(end), high);
        } else {
            low += offset.as_vec2();
        }
        self.push([low, high], colour, Fill::Stamp(stamp));
    }

    /// Fills an area, and fades out over `feather` dots to either side of it.
    pub(super) fn band(&mut self, area: Area, feather: i32, colour: Colour) {
        self.band_between(self.corners(area), feather, colour);
    }

    /// Draws a fine line along the top of an area, which fades out like a band.
    pub(super) fn rule(&mut self, area: Area, feather: i32, colour: Colour) {
        let [low, high] = self.corners(area);
        self.band_between([low, high.with_y(low.y + self.hair())], feather, colour);
    }

    fn band_between(&mut self, [low, high]: [Vec2; 2], feather: i32, colour: Colour) {
        let reach = Vec2::X * (feather as f32 * self.scale).ceil();
        self.ramp([low - reach, high.with_x(low.x)], ivec2(feather, 0), colour);
        self.push([low, high], colour, Fill::Solid);
        self.ramp([low.with_x(high.x), high + reach], ivec2(-feather, 0), colour);
    }

    /// Draws a fine line just inside an area.
    pub(super) fn border(&mut self, area: Area, colour: Colour) {
        let ([low, high], hair) = (self.corners(area), self.hair());
        for y in [low.y, high.y - hair] {
            self.push([low.with_y(y), high.with_y(y + hair)], colour, Fill::Solid);
        }
        for x in [low.x, high.x - hair] {
            let corners = [Vec2::new(x, low.y + hair), Vec2::new(x + hair, high.y - hair)];
            self.push(corners, colour, Fill::Solid);
        }
    }

    /// Draws a dark background in a double frame with brass corners.
    pub(super) fn panel(&mut self, area: Area, opacity: f32) {
        self.fill(area, faded(PANEL, opacity));
        self.border(area, BRONZE);
        self.border(area.grown(-3), faded(BRONZE, 0.3));
        for inward in [IVec2::ONE, IVec2::NEG_ONE, ivec2(1, -1), ivec2(-1, 1)] {
            let corner = IVec2::select(inward.cmpgt(IVec2::ZERO), area.low, area.high());
            self.shape(corner, Shape::Corner(inward), WHITE);
        }
    }

    /// Draws a framed bar. Each of `fills` is the share that a colour reaches to, the last on top.
    pub(super) fn gauge(&mut self, area: Area, fills: &[(f32, Colour)], opacity: f32) {
        self.shape(area.centre(), Shape::Gauge(area.size), faded(WHITE, opacity));
        for &(share, colour) in fills {
            let cutout = Shape::GaugeFill(area.size).cutout(self.scale);
            self.stamp(self.pixel(area.centre()), cutout, share, faded(colour, opacity));
        }
    }

    /// Draws a plain bar that is `share` full.
    pub(super) fn bar(&mut self, area: Area, share: f32, colour: Colour) {
        let ([low, high], hair) = (self.corners(area), self.hair());
        self.push([low - hair, high + hair], faded(INK, 0.7), Fill::Solid);
        let end = low.x + ((high.x - low.x) * share.clamp(0.0, 1.0)).ceil();
        self.push([low, high.with_x(end)], colour, Fill::Solid);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_grows_with_the_picture_and_the_zoom_and_leaves_room_for_every_layout() {
        let scale = |width, height, zoom| Canvas::zoomed(UVec2::new(width, height), zoom).scale;
        let sizes = [(1, 1), (320, 200), (640, 480), (1280, 720), (1920, 1080), (7680, 4320)];
        assert_eq!(sizes.map(|(x, y)| scale(x, y, 1.0)), [0.75, 0.75, 1.0, 1.5, 2.0, 8.0]);
        assert_eq!([0.5, 1.5].map(|zoom| scale(3840, 2160, zoom)), [2.0, 6.0]);
        for width in (320..8192).step_by(97) {
            for height in (200..8192).step_by(89) {
                let dots = Canvas::zoomed(UVec2::new(width, height), 1.5).size;
                assert!(dots.cmpge(MIN_SIZE.as_ivec2()).all(), "{width}x{height}");
            }
        }
    }
}
