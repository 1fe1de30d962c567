//! Rooms from above: their tiles, marks for what stands on them, and the links between them.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2};

use super::canvas::{Canvas, Colour, text_width};
use super::contents::Legend;
use super::marks::Mark;
use super::relief::{self, Relief};
use super::{FAINT_INK, INK};
use crate::level::{Cell, Draft, Gate, Room};

/// How much darker than the floor its grid is.
const GRID_LINE: Colour = [18, 19, 22];
const LEDGE: Colour = [84, 70, 56];

/// Where a room lies on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) corner: IVec2,
    /// The side of a cell, in pixels.
    pub(super) scale: i32,
}

impl Placement {
    fn has_large_cells(self) -> bool {
        self.scale >= 8
    }

    fn corner_of(self, cell: Cell) -> IVec2 {
        self.corner + cell * self.scale
    }

    fn centre_of(self, cell: Cell) -> Vec2 {
        self.corner_of(cell).as_vec2() + self.scale as f32 / 2.0
    }
}

pub(super) fn marks_used(draft: &Draft, legend: &Legend) -> BTreeSet<Mark> {
    let drawn = draft.level.rooms.iter().flat_map(|room| legend.contents(room));
    let (walls, mut marks): (BTreeSet<_>, BTreeSet<_>) =
        drawn.map(|(_, mark)| mark).partition(|mark| matches!(mark, Mark::WallOfHeight(..)));
    marks.extend(legend.relief.legend(walls).chain([Mark::Player]));
    marks.extend(draft.faulty_cells.iter().map(|fault| Mark::of_fault(fault.severity)));
    marks
}

pub(super) fn draw_all(
    canvas: &mut Canvas,
    draft: &Draft,
    placements: &[Placement],
    legend: &Legend,
) {
    let rooms = &draft.level.rooms;
    for (room, &placement) in rooms.iter().zip(placements) {
        draw_floor(canvas, room, placement, &legend.relief);
        legend.contents(room).for_each(|(cell, mark)| {
            mark.draw(canvas, placement.corner_of(cell), placement.scale, Vec2::ZERO)
        });
    }
    let centre = |gate: &Gate, room: usize| {
        placements[room].corner.as_vec2() + gate.centre().as_vec2() * placements[room].scale as f32
    };
    for (index, room) in rooms.iter().enumerate() {
        for (gate, to) in room
            .gates
            .iter()
            .filter_map(|gate| Some((gate, gate.passage?)))
            .filter(|(_, to)| to.room >= index)
        {
            canvas.line(
                centre(gate, index),
                centre(&rooms[to.room].gates[to.gate], to.room),
                Mark::Gate.colour(),
            );
        }
    }
    draw_faults(canvas, draft, placements);
    for start in &draft.starts {
        let placement = placements[start.room];
        Mark::Player.draw(
            canvas,
            placement.corner_of(start.pose.cell()),
            placement.scale,
            start.pose.forward().as_vec2(),
        );
    }
}

fn draw_floor(canvas: &mut Canvas, room: &Room, placement: Placement, relief: &Relief) {
    let square = IVec2::splat(placement.scale);
    for cell in room.tiles.cells().filter(|&cell| relief::is_floor(room, cell)) {
        let (corner, height) = (placement.corner_of(cell), room.floor_height(cell));
        let colour = relief.floor_colour(height);
        canvas.rectangle(corner, square, [0, 1, 2].map(|at| colour[at] - GRID_LINE[at]));
        canvas.rectangle(corner, square - i32::from(placement.has_large_cells()), colour);
        if relief::has_own_ceiling(room, cell) {
            Mark::Ceiling.draw(canvas, corner, placement.scale, Vec2::ZERO);
        }
        for side in [IVec2::X, IVec2::Y].into_iter().filter(|_| placement.has_large_cells()) {
            if relief::is_floor(room, cell + side) && room.floor_height(cell + side) != height {
                let along = side * (placement.scale - 1);
                canvas.rectangle(corner + along, square - along, LEDGE);
            }
        }
    }
}

fn draw_faults(canvas: &mut Canvas, draft: &Draft, placements: &[Placement]) {
    let mut latest_ring = Vec2::NEG_INFINITY;
    for (fault, placement) in
        draft.faulty_cells.iter().filter_map(|fault| Some((fault, *placements.get(fault.room)?)))
    {
        if !draft.level.rooms[fault.room].tiles.contains(fault.cell) {
            continue;
        }
        let (mark, centre) = (Mark::of_fault(fault.severity), placement.centre_of(fault.cell));
        // A border is left, to show what kind of tile is at fault.
        let inset = placement.scale / 6;
        mark.draw(
            canvas,
            placement.corner_of(fault.cell) + inset,
            placement.scale - 2 * inset,
            Vec2::ZERO,
        );
        // A ring makes the fault easy to find on a large map.
        if !placement.has_large_cells() && centre.distance(latest_ring) > 28.0 {
            canvas.ring(centre, 14.0, mark.colour());
            latest_ring = centre;
        }
    }
}

pub(super) fn draw_labels(canvas: &mut Canvas, rooms: &[Room], placements: &[Placement]) {
    for (id, (room, placement)) in rooms.iter().zip(placements).enumerate() {
        canvas.text(placement.corner - IVec2::Y * 40, &format!("{id} {}", room.kind.name()), INK);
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
