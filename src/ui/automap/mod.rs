//! The minimap, and the map of the rooms that have been visited. North is up on both.

mod known_cells;
mod relief;
mod stage;
#[cfg(test)]
mod tests;

use glam::{DVec2, IVec2, Vec2};

use super::canvas::{Area, Canvas};
use super::hud_state::{Automap, Blip};
use super::palette::*;
use super::stamps::{Heading, Shape};
use crate::scene::Fill;
use known_cells::{CellKind, KnownCells};
pub(super) use stage::stage_map;

pub(super) const MINIMAP_SIDE: i32 = 90;
const MINIMAP_DOTS_PER_CELL: i32 = 5;
/// The side of the square that is searched for the minimap, in cells. It is over twice what the
/// minimap shows, so that a secret room is seldom cut by its edge.
const MINIMAP_SEARCH_SIDE: i32 = 48;
/// A round map is cut to its circle in strips of this many dots, whose steps its ring hides.
const STRIP_DOTS: f32 = 3.0;
const MAX_BLIPS: usize = 256;
/// In smaller cells, the lines between floors would hide the floors.
const MIN_PIXELS_FOR_EDGES: i32 = 4;

pub(super) fn minimap(canvas: &mut Canvas, automap: &Automap, margin: i32) {
    let area = Area::new(canvas.size.x - margin - MINIMAP_SIDE, margin, MINIMAP_SIDE, MINIMAP_SIDE);
    if canvas.size.min_element() < 2 * MINIMAP_SIDE {
        return;
    }
    canvas.shape(area.centre(), Shape::CompassFace(MINIMAP_SIDE / 2), WHITE);
    let pixels_a_cell = (MINIMAP_DOTS_PER_CELL as f32 * canvas.scale).round() as i32;
    let player = (automap.pose.position() * f64::from(pixels_a_cell)).round().as_ivec2();
    let origin = canvas.pixel(area.centre()).as_ivec2() - player;
    let view = View { origin, pixels_a_cell, bounds: area, is_round: true };
    let known_cells = KnownCells::of(automap, automap.room, MINIMAP_SEARCH_SIDE);
    view.draw_cells(canvas, &known_cells, 1.0);
    view.draw_blips(canvas, &known_cells, automap);
    canvas.shape(area.centre(), Shape::CompassRing(MINIMAP_SIDE / 2), WHITE);
}

impl CellKind {
    fn colour(self) -> Colour {
        match self {
            Self::Unknown | Self::Floor => [74, 64, 58, 255],
            Self::Prop => [108, 96, 86, 255],
            Self::Liquid => [44, 96, 186, 255],
            Self::Hazard => [204, 52, 20, 255],
            Self::Lift => [44, 176, 156, 255],
            Self::Switch => [244, 120, 236, 255],
            Self::SwitchedDoor => [150, 70, 170, 255],
            Self::Wall => [204, 182, 138, 255],
            Self::Window => [96, 120, 132, 255],
            Self::Door => [150, 92, 44, 255],
            Self::Locked => GOLD,
            Self::Passage => FROST,
            Self::Exit => MOSS,
        }
    }
}

/// Maps a room's cells to the screen. It works in pixels, not dots, to scroll smoothly and to allow
/// small cells.
struct View {
    /// The top left corner of cell 0, 0, in pixels.
    origin: IVec2,
    pixels_a_cell: i32,
    /// The clipping rectangle, in dots.
    bounds: Area,
    /// Whether it is clipped further, to the circle within that.
    is_round: bool,
}

impl View {
    fn pixel_of(&self, position: DVec2) -> Vec2 {
        (self.origin.as_dvec2() + position * f64::from(self.pixels_a_cell)).as_vec2()
    }

    fn dot_of(&self, canvas: &Canvas, position: DVec2) -> IVec2 {
        (self.pixel_of(position) / canvas.scale).round().as_ivec2()
    }

    /// Fills what is in view of a rectangle of pixels.
    fn fill(&self, canvas: &mut Canvas, corners: [IVec2; 2], colour: Colour) {
        let [least, most] = canvas.corners(self.bounds);
        let [low, high] = corners.map(|pixel| pixel.as_vec2().max(least).min(most));
        let (centre, radius) = ((least + most) / 2.0, (most.x - least.x) / 2.0);
        let farthest = |low: Vec2, high: Vec2| (centre - low).max(high - centre);
        if !self.is_round || farthest(low, high).length() <= radius {
            return canvas.push([low, high], colour, Fill::Solid);
        }
        let step = (STRIP_DOTS * canvas.scale) as usize;
        for top in (low.y as i32..high.y as i32).step_by(step) {
            let (low, high) =
                (low.with_y(top as f32), high.with_y(high.y.min((top + step as i32) as f32)));
            let half = (radius.powi(2) - farthest(low, high).y.powi(2)).max(0.0).sqrt();
            let ends = [(centre.x - half).ceil().max(low.x), (centre.x + half).floor().min(high.x)];
            canvas.push([low.with_x(ends[0]), high.with_x(ends[1])], colour, Fill::Solid);
        }
    }

    fn draw_cells(&self, canvas: &mut Canvas, known_cells: &KnownCells, brightness: f32) {
        let has_edges = self.pixels_a_cell >= MIN_PIXELS_FOR_EDGES;
        let thickness = (canvas.scale as i32).min(self.pixels_a_cell / MIN_PIXELS_FOR_EDGES).max(1);
        let mut fill = |cells: Area, thickness: IVec2, colour: Colour| {
            let [low, high] = [cells.low, cells.high()]
                .map(|cell| self.origin + cell * self.pixels_a_cell - thickness / 2);
            self.fill(canvas, [low, high + thickness], mixed(colour, INK, 1.0 - brightness));
        };
        // Where there is room for lines, a wall is only its face.
        let is_filled = |(_, kind): &(Area, CellKind)| !(has_edges && *kind == CellKind::Wall);
        for (run, kind) in known_cells.runs().into_iter().filter(is_filled) {
            let mut colour = kind.colour();
            if let Some(height) = known_cells.height(run.low) {
                // Water and lava mostly lie low, and must still be told by their colours.
                let share =
                    if matches!(kind, CellKind::Floor | CellKind::Prop) { 1.0 } else { 0.4 };
                colour = mixed(colour, relief::shaded(colour, height), share);
            }
            fill(run, IVec2::ZERO, colour);
        }
        if has_edges {
            for relief::Edge { line, colour } in relief::ledges(known_cells) {
                fill(line, (1 - line.size.signum()) * thickness, colour);
            }
            for relief::Edge { line, colour } in relief::wall_faces(known_cells) {
                fill(line, IVec2::splat(thickness), colour);
            }
        }
    }

    fn draw_blips(&self, canvas: &mut Canvas, known_cells: &KnownCells, automap: &Automap) {
        let inside = self.bounds.grown(-4);
        let is_in_view = |dot: IVec2| match self.is_round {
            true => dot.as_vec2().distance(inside.centre().as_vec2()) < inside.size.x as f32 / 2.0,
            false => inside.contains(dot),
        };
        for &(position, blip) in automap.blips.iter().take(MAX_BLIPS) {
            let (colour, shape) = match blip {
                Blip::Enemy => (ALARM, Shape::Disc(2)),
                Blip::Boss => (ALARM, Shape::Diamond(5)),
                Blip::Friend => (ALLY, Shape::Disc(2)),
                Blip::Item => (MOSS, Shape::Diamond(2)),
                Blip::Key => (GOLD, Shape::Diamond(4)),
            };
            let is_known = known_cells.get(position.floor().as_ivec2()) != CellKind::Unknown;
            if is_known && is_in_view(self.dot_of(canvas, position)) {
                canvas.shape_at_pixel(self.pixel_of(position), shape, colour);
            }
        }
        let arrow = Shape::Arrow(Heading::of(automap.pose.forward().as_vec2()));
        canvas.shape_at_pixel(self.pixel_of(automap.pose.position()), arrow, WHITE);
    }
}
