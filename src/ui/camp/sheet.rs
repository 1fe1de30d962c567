//! A canvas with two layers, which also notes what can be clicked. A scene's pictures must come
//! before its stamps, so pictures and whatever lies behind them are kept apart, as the ground.

use glam::{IVec2, UVec2, Vec2, ivec2};

use super::{Layout, Lights, Mark, Pane, Picture, Screen, Spot, Tone};
use crate::level::Rgb;
use crate::scene::{Fill, Quad, TextureId};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::palette::*;
use crate::ui::stamps::Shape;
use crate::ui::text::{Align, Style};

/// The layouts need this many dots, so in a small picture the dots are smaller.
pub(super) const MIN_SIZE: IVec2 = ivec2(640, 480);
/// The dots from one line of small text to the next.
pub(super) const LINE: i32 = 15;
pub(super) const CARD: Colour = [31, 26, 32, 255];
const SHADE: Colour = [84, 76, 98, 255];

pub(super) struct Sheet {
    pub(super) canvas: Canvas,
    pub(super) scroll: [usize; 2],
    pub(super) lights: Lights,
    ground: Vec<Quad>,
    spots: Vec<(Spot, [Vec2; 2])>,
    pointer: Option<Vec2>,
}

pub(super) fn is_within(pixel: Vec2, [low, high]: [Vec2; 2]) -> bool {
    pixel.cmpge(low).all() && pixel.cmplt(high).all()
}

/// The colour of an element or a grade, or that of what has none.
pub(super) fn accent(colour: Option<Rgb>) -> Colour {
    colour.map_or(mixed(BRONZE, GOLD, 0.6), opaque)
}

impl Tone {
    pub(super) fn colour(self, plain: Colour) -> Colour {
        match self {
            Self::Plain => plain,
            Self::Good => MOSS,
            Self::Bad => mixed(ALARM, WHITE, 0.2),
        }
    }
}

impl Sheet {
    pub(super) fn new(picture: UVec2, screen: &Screen) -> Self {
        let mut canvas = Canvas::new(picture);
        canvas.scale = canvas.scale.min((canvas.picture / MIN_SIZE.as_vec2()).min_element());
        canvas.size = (canvas.picture / canvas.scale).as_ivec2().max(MIN_SIZE);
        let Screen { scroll, lights, pointer, .. } = *screen;
        Self { canvas, scroll, lights, pointer, ground: Vec::new(), spots: Vec::new() }
    }

    pub(super) fn finish(mut self, pointed_pane: Pane) -> Layout {
        self.ground.append(&mut self.canvas.quads);
        Layout { quads: self.ground, spots: self.spots, pointed_pane, scroll: self.scroll }
    }

    pub(super) fn is_pointed_at(&self, area: Area) -> bool {
        self.pointer.is_some_and(|pixel| is_within(pixel, self.canvas.corners(area)))
    }

    /// Makes an area clickable. Returns whether the pointer is over it.
    pub(super) fn spot(&mut self, area: Area, spot: Spot) -> bool {
        self.spots.push((spot, self.canvas.corners(area)));
        self.is_pointed_at(area)
    }

    fn lay(&mut self, area: Area, colour: Colour, fill: Fill) {
        let count = self.canvas.quads.len();
        self.canvas.push(self.canvas.corners(area), colour, fill);
        self.ground.extend(self.canvas.quads.drain(count..));
    }

    pub(super) fn ground(&mut self, area: Area, colour: Colour) {
        self.lay(area, colour, Fill::Solid);
    }

    pub(super) fn texture(&mut self, area: Area, texture: Option<TextureId>, colour: Colour) {
        if let Some(texture) = texture {
            self.lay(area, colour, Fill::Picture { texture, frame: 0 });
        }
    }

    pub(super) fn glow(&mut self, area: Area, colour: Colour) {
        self.texture(area, self.lights.glow, colour);
    }

    pub(super) fn picture(&mut self, area: Area, picture: Picture) {
        let (texture, colour) = match picture {
            Picture::None => return,
            Picture::Whole(texture) | Picture::Postcard(texture) => (texture, WHITE),
            Picture::Dim(texture) => (texture, [190, 185, 195, 130]),
            Picture::Silhouette(texture) => (texture, SHADE),
        };
        self.texture(area, Some(texture), colour);
        if matches!(picture, Picture::Postcard(_)) {
            self.canvas.border(area, BRONZE);
        }
    }

    /// Draws a picture with a light behind it, without which a dark one would not show.
    pub(super) fn lit_picture(&mut self, area: Area, picture: Picture, colour: Option<Rgb>) {
        if let Picture::Whole(_) | Picture::Dim(_) = picture {
            self.glow(area.grown(area.size.y / 12), faded(accent(colour), 0.42));
        }
        self.picture(area, picture);
    }

    pub(super) fn panel(&mut self, area: Area) {
        self.ground(area, faded(PANEL, 0.94));
        self.canvas.panel(area, 0.0);
    }

    /// Draws the plate of something that can be selected, and makes it clickable.
    pub(super) fn card(&mut self, area: Area, spot: Spot, is_selected: bool) {
        let is_hovered = self.spot(area, spot);
        let (face, rim) = match is_selected {
            true => (mixed(CARD, WINE, 0.62), GOLD),
            false if is_hovered => (mixed(CARD, BRONZE, 0.3), mixed(BRONZE, GOLD, 0.4)),
            false => (CARD, faded(BRONZE, 0.35)),
        };
        self.ground(area, face);
        self.canvas.border(area, rim);
    }

    /// Draws one line in the middle of an area's height, as small or short as it must be to fit.
    /// Returns its width.
    pub(super) fn line(
        &mut self,
        area: Area,
        align: Align,
        text: &str,
        style: Style,
        colour: Colour,
    ) -> i32 {
        let style = style.shrunk(text, area.size.x);
        let at = area.centre().with_x(area.low.x + area.size.x * align as i32 / 2);
        self.canvas.text(at, align, &style.fitted(text, area.size.x), style, colour)
    }

    /// Draws lines that are wrapped already, from the top of an area. Returns what is left of it.
    pub(super) fn lines(
        &mut self,
        area: Area,
        align: Align,
        lines: &[String],
        style: Style,
        colour: Colour,
    ) -> Area {
        lines.iter().fold(area, |area, text| {
            let (line, rest) = area.split_top(style.size + 3);
            self.line(line, align, text, style, colour);
            rest
        })
    }

    pub(super) fn mark(&mut self, centre: IVec2, mark: Mark) {
        match mark {
            Mark::None => {}
            Mark::Ready => self.canvas.shape(centre, Shape::Diamond(4), mixed(GOLD, WHITE, 0.3)),
            Mark::Seen => self.canvas.shape(centre, Shape::Disc(3), FROST),
            Mark::Done => self.canvas.shape(centre, Shape::Tick, MOSS),
            Mark::Locked => self.canvas.shape(centre, Shape::Padlock, ASH),
        }
    }
}

/// Splits things of these widths into lines no wider than `room`. Returns how many are in each.
pub(super) fn flow(widths: impl IntoIterator<Item = i32>, gap: i32, room: i32) -> Vec<usize> {
    let (mut counts, mut used) = (Vec::new(), 0);
    for width in widths {
        match counts.last_mut().filter(|_| used + gap + width <= room) {
            Some(count) => (*count, used) = (*count + 1, used + gap + width),
            None => {
                counts.push(1);
                used = width;
            }
        }
    }
    counts
}

impl Area {
    pub(super) fn split_top(self, height: i32) -> (Self, Self) {
        let rest = Self { low: self.low + ivec2(0, height), size: self.size - ivec2(0, height) };
        (Self { size: self.size.with_y(height), ..self }, rest)
    }

    pub(super) fn split_left(self, width: i32) -> (Self, Self) {
        let rest = Self { low: self.low + ivec2(width, 0), size: self.size - ivec2(width, 0) };
        (Self { size: self.size.with_x(width), ..self }, rest)
    }

    pub(super) fn split_right(self, width: i32) -> (Self, Self) {
        self.split_left(self.size.x - width)
    }

    /// The area less a margin at its left and its right.
    pub(super) fn narrowed(self, by: i32) -> Self {
        Self { low: self.low + ivec2(by, 0), size: self.size - ivec2(2 * by, 0) }
    }

    /// The area as `count` columns with a gap between them.
    pub(super) fn columns(self, count: usize, gap: i32) -> impl Iterator<Item = Self> {
        let edge = move |index: i32| self.low.x + (self.size.x + gap) * index / count as i32;
        (0..count as i32).map(move |index| {
            Self::new(edge(index), self.low.y, edge(index + 1) - edge(index) - gap, self.size.y)
        })
    }

    /// The largest square that fits in the middle.
    pub(super) fn square(self) -> Self {
        Self::around(self.centre(), IVec2::splat(self.size.min_element()))
    }
}
