//! One room from above: its tiles, and marks for what stands on them.

use glam::{IVec2, Vec2};

use super::canvas::{Canvas, Colour, text_width};
use super::{FAINT_INK, severity_colour};
use crate::level::{Cell, Draft, Tile};

pub(super) const WALL: Colour = [62, 70, 88];
pub(super) const SPRITE: Colour = [28, 150, 110];
pub(super) const PLAYER: Colour = [30, 100, 230];
const FLOOR: Colour = [238, 230, 210];
const GRID_LINE: Colour = [220, 211, 188];

/// Where a room lies on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) corner: IVec2,
    /// Pixels a cell.
    pub(super) scale: i32,
}

impl Placement {
    fn corner_of(self, cell: Cell) -> IVec2 {
        self.corner + cell * self.scale
    }

    fn centre_of(self, cell: Cell) -> Vec2 {
        self.corner_of(cell).as_vec2() + self.scale as f32 / 2.0
    }
}

pub(super) fn draw(canvas: &mut Canvas, draft: &Draft, index: usize, placement: Placement) {
    let room = &draft.level.rooms[index];
    let (scale, square) = (placement.scale as f32, IVec2::splat(placement.scale));
    let has_grid = placement.scale >= 8;
    for cell in room.tiles.cells() {
        let corner = placement.corner_of(cell);
        match room.tiles.get(cell) {
            Tile::Outside => {}
            Tile::Wall => canvas.rectangle(corner, square, WALL),
            Tile::Floor if has_grid => {
                canvas.rectangle(corner, square, GRID_LINE);
                canvas.rectangle(corner, square - 1, FLOOR);
            }
            Tile::Floor => canvas.rectangle(corner, square, FLOOR),
        }
    }
    for sprite in &room.sprites {
        canvas.disc(placement.centre_of(sprite.cell), (scale * 0.28).max(0.5), SPRITE);
    }
    // Faults and players have a least size, so that they can be found on the largest map.
    let mut latest_ring = Vec2::NEG_INFINITY;
    for fault in draft.faults.iter().filter(|fault| fault.room == index) {
        let (centre, colour) = (placement.centre_of(fault.cell), severity_colour(fault.severity));
        canvas.rectangle(placement.corner_of(fault.cell), square, colour);
        if !has_grid && centre.distance(latest_ring) > 28.0 {
            canvas.ring(centre, 14.0, colour);
            latest_ring = centre;
        }
    }
    for start in draft.starts.iter().filter(|start| start.room == index) {
        let (centre, radius) = (placement.centre_of(start.pose.cell()), (scale * 0.42).max(8.0));
        canvas.arrow(centre, radius, start.pose.forward().as_vec2(), PLAYER);
    }
}

/// Numbers the columns above the room and the rows to its left, as `--pose` counts them.
pub(super) fn draw_rulers(canvas: &mut Canvas, size: IVec2, placement: Placement) {
    let every =
        [1, 2, 5, 10, 20, 50].into_iter().find(|step| step * placement.scale >= 40).unwrap_or(100)
            as usize;
    for x in (0..size.x).step_by(every) {
        let label = x.to_string();
        let centre = placement.centre_of(Cell::new(x, 0)).x as i32;
        canvas.text(
            IVec2::new(centre - text_width(&label) / 2, placement.corner.y - 20),
            &label,
            FAINT_INK,
        );
    }
    for y in (0..size.y).step_by(every) {
        let label = y.to_string();
        let centre = placement.centre_of(Cell::new(0, y)).y as i32;
        canvas.text(
            IVec2::new(placement.corner.x - 6 - text_width(&label), centre - 8),
            &label,
            FAINT_INK,
        );
    }
}
