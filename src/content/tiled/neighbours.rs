//! What the places of a world's maps say: each room's column and row, and where its gates lead.

use glam::{DVec2, IVec2};

use crate::level::{Cell, Direction};

/// Each room's column and row from 0, given its corners. Rooms that are roughly in line share one.
pub(super) fn slots(rooms: &[(DVec2, DVec2)]) -> Vec<IVec2> {
    let mut slots = vec![IVec2::ZERO; rooms.len()];
    let middle = |room: usize| rooms[room].0.midpoint(rooms[room].1);
    for axis in [0, 1] {
        let mut order = Vec::from_iter(0..rooms.len());
        order.sort_by(|&a, &b| middle(a)[axis].total_cmp(&middle(b)[axis]));
        let (mut first, mut rank) = (order.first().copied().unwrap_or(0), 0);
        for room in order {
            if middle(room)[axis] >= rooms[first].1[axis]
                && rooms[room].0[axis] >= middle(first)[axis]
            {
                (first, rank) = (room, rank + 1);
            }
            slots[room][axis] = rank;
        }
    }
    slots
}

/// For each gate in a room's border, its side and the nearest room that way, if there is one.
pub(super) fn connections(
    room: usize,
    slots: &[IVec2],
    size: IVec2,
    is_gate: impl Fn(Cell) -> bool,
) -> Vec<(Direction, usize)> {
    let mut found = Vec::new();
    for side in Direction::ALL {
        let (step, along) = (side.step(), side.step().perp().abs());
        let start = (size - 1) * step.max(IVec2::ZERO);
        let border = (0..size.dot(along)).map(|at| start + along * at);
        let gates =
            border.filter(|&cell| is_gate(cell) && (cell == start || !is_gate(cell - along)));
        let offsets = slots.iter().map(|slot| *slot - slots[room]).zip(0..);
        let ahead = offsets.filter(|(offset, _)| offset.signum() == step);
        if let Some((_, nearest)) = ahead.min_by_key(|(offset, _)| offset.dot(step)) {
            found.extend(gates.map(|_| (side, nearest)));
        }
    }
    found
}
