//! Where each room of a stage goes on the plan.

use std::collections::BTreeMap;

use glam::IVec2;

use super::room::Placement;
use crate::level::{Room, slots};

/// Cells shrink to keep the plan near this many pixels a side.
const PREFERRED_SIDE: i32 = 1400;
const MAX_SCALE: i32 = 32;
/// The pixels between rooms, which leave space for their labels, rulers and links.
const GAP: i32 = 72;
/// The least width of a column, in pixels. With the gap it fits a label such as `4095 NORMAL`.
const NARROWEST_COLUMN: i32 = 48;

pub(super) struct Layout {
    /// Where each room goes, measured from the top left of the first row and column.
    pub(super) placements: Vec<Placement>,
    pub(super) extent: IVec2,
}

impl Layout {
    pub(super) fn of(rooms: &[Room]) -> Self {
        let slots = slots(rooms);
        // Each column is as wide as its widest room, and each row as high. Empty ones are left out.
        let [columns, rows] = [0, 1].map(|axis| {
            let mut lengths: BTreeMap<i32, i32> = BTreeMap::new();
            for (slot, room) in slots.iter().zip(rooms) {
                let length = lengths.entry(slot[axis]).or_default();
                *length = room.tiles.size()[axis].max(*length);
            }
            lengths
        });
        let cells = columns.values().sum::<i32>().max(rows.values().sum());
        // Small rooms keep a legible scale even when there are many, and the picture grows instead.
        let largest_room =
            rooms.iter().map(|room| room.tiles.size().max_element()).max().unwrap_or(1);
        let scale = (PREFERRED_SIDE / cells.max(1))
            .max((160 / largest_room.max(1)).min(4))
            .clamp(1, MAX_SCALE);

        let [(columns, width), (rows, height)] =
            [(columns, NARROWEST_COLUMN), (rows, 0)].map(|(lengths, least)| {
                let mut next = 0;
                let middles = lengths.into_iter().map(|(slot, cells)| {
                    let pixels = (cells * scale).max(least);
                    next += pixels + GAP;
                    (slot, next - GAP - pixels / 2)
                });
                (middles.collect::<BTreeMap<i32, i32>>(), next - GAP)
            });
        let place = |(slot, room): (&IVec2, &Room)| Placement {
            corner: IVec2::new(columns[&slot.x], rows[&slot.y]) - room.tiles.size() * scale / 2,
            scale,
        };
        Self {
            placements: slots.iter().zip(rooms).map(place).collect(),
            extent: IVec2::new(width, height),
        }
    }
}
