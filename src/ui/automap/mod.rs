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
use crate::scene::{Fill, Quad};
use known_cells::{CellKind, KnownCells};
pub(super) use stage::stage_map;

pub(super) const MINIMAP_SIDE: i32 = 95;
const MINIMAP_DOTS_PER_CELL: i32 = 5;
/// The side of the square that is searched for the minimap, in cells. It is over twice what the
/// minimap shows, so that a secret room is seldom cut by its edge.
const MINIMAP_SEARCH_SIDE: i32 = 48;
const MAX_BLIPS: usize = 256;
/// In smaller cells, the lines between floors would hide the floors.
const MIN_PIXELS_FOR_EDGES: i32 = 4;

pub(super) fn minimap(canvas: &mut Canvas, automap: &Automap, margin: i32) {
    let area = Area::new(canvas.size.x - margin - MINIMAP_SIDE, margin, MINIMAP_SIDE, MINIMAP_SIDE);
    if canvas.size.min_element() < 2 * MINIMAP_SIDE {
        return;
    }
    canvas.fill(area, faded(PANEL, 0.8));
    let pixels_a_cell = MINIMAP_DOTS_PER_CELL * canvas.scale;
    let player = (automap.pose.position() * f64::from(pixels_a_cell)).round().as_ivec2();
    let view = View { origin: area.centre() * canvas.scale - player, pixels_a_cell, bounds: area };
    let known_cells = KnownCells::of(automap, automap.room, MINIMAP_SEARCH_SIDE);
    view.draw_cells(canvas, &known_cells, 1.0);
    view.draw_blips(canvas, &known_cells, automap);
    canvas.frame(area);
}

impl CellKind {
    fn colour(self) -> Colour {
        match self {
            Self::Unknown | Self::Floor => [58, 52, 60, 255],
            Self::Prop => SLATE,
            Self::Liquid => [44, 96, 186, 255],
            Self::Hazard => [204, 52, 20, 255],
            Self::Lift => [44, 176, 156, 255],
            Self::Switch => [244, 120, 236, 255],
            Self::SwitchedDoor => [150, 70, 170, 255],
            Self::Wall => [168, 150, 120, 255],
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
}

impl View {
    fn dot_of(&self, canvas: &Canvas, position: DVec2) -> IVec2 {
        let pixel = self.origin.as_dvec2() + position * f64::from(self.pixels_a_cell);
        (pixel / f64::from(canvas.scale)).round().as_ivec2()
    }

    fn draw_cells(&self, canvas: &mut Canvas, known_cells: &KnownCells, brightness: f32) {
        let [least, most] = [self.bounds.low, self.bounds.high()].map(|dot| dot * canvas.scale);
        let scale = canvas.scale;
        let mut fill = |cells: Area, thickness: IVec2, colour: Colour| {
            let [low, high] = [cells.low, cells.high()]
                .map(|cell| self.origin + cell * self.pixels_a_cell - thickness / 2);
            let [low, high]: [Vec2; 2] =
                [low, high + thickness].map(|pixel| pixel.max(least).min(most).as_vec2());
            canvas.push(Quad { low, high, colour, fill: Fill::Solid });
        };
        for (run, kind) in known_cells.runs() {
            let mut colour = kind.colour();
            if let Some(height) = known_cells.height(run.low) {
                // Water and lava mostly lie low, and must still be told by their colours.
                let share =
                    if matches!(kind, CellKind::Floor | CellKind::Prop) { 1.0 } else { 0.4 };
                colour = mixed(colour, relief::shaded(colour, height), share);
            }
            fill(run, IVec2::ZERO, mixed(colour, INK, 1.0 - brightness));
        }
        if known_cells.has_heights() && self.pixels_a_cell >= MIN_PIXELS_FOR_EDGES {
            let thickness = scale.min(self.pixels_a_cell / MIN_PIXELS_FOR_EDGES);
            for relief::Edge { line, colour } in relief::edges(known_cells) {
                fill(line, (1 - line.size.signum()) * thickness, colour);
            }
        }
    }

    fn draw_blips(&self, canvas: &mut Canvas, known_cells: &KnownCells, automap: &Automap) {
        for &(position, blip) in automap.blips.iter().take(MAX_BLIPS) {
            let (colour, side) = match blip {
                Blip::Enemy => (ALARM, 3),
                Blip::Boss => (ALARM, 6),
                Blip::Item => (MOSS, 2),
                Blip::Key => (GOLD, 4),
            };
            if known_cells.get(position.floor().as_ivec2()) != CellKind::Unknown {
                let area = Area::around(self.dot_of(canvas, position), IVec2::splat(side));
                canvas.fill(area.within(self.bounds), colour);
            }
        }
        let player = self.dot_of(canvas, automap.pose.position());
        canvas.arrow(player, automap.pose.forward().as_vec2(), 5.5, WHITE);
    }
}
