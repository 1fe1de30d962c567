//! A room's `@TERRAIN`: a second map, of floors and ceilings alone.

use super::ParseContext;
use super::outline::{Outline, RoomOutline, character_at};
use crate::level::definitions::{self, planes_of};
use crate::level::terrain::Profile;
use crate::level::{Cell, Height, PlaneDefinition, Room};
use crate::source::{Diagnostic, Piece, Severity};

/// Applies the `@TERRAIN` rows to the room's cells. Returns whether that went without a fault.
pub(super) fn read(
    index: usize,
    outline: &RoomOutline,
    stage: &Outline,
    room: &mut Room,
    context: &mut ParseContext,
) -> bool {
    let Some((tag, rows)) = &outline.terrain else { return true };
    if context.report.keep(check_size(*tag, rows, outline, room)).is_none() {
        return false;
    }
    let mut reported = Vec::new();
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.text.chars()).filter(|&(_, symbol)| symbol != '.') {
            let cell = Cell::new(x, y);
            let place = || character_at(rows, cell).unwrap_or(*tag);
            let Some(profile) = profile_of(symbol, outline, stage) else {
                context.draft.mark(index, cell, Severity::Error);
                if !context.report.is_full(Severity::Error) && !reported.contains(&symbol) {
                    reported.push(symbol);
                    context.add(unknown_terrain(place(), symbol));
                }
                continue;
            };
            if let Err(overflow) = definitions::set_profile(profile, cell, room) {
                context.add_at(index, cell, overflow.explain(place()));
                return false;
            }
        }
    }
    reported.is_empty()
}

/// The floor and ceiling that a character stands for. A digit that is defined as something else,
/// such as an item, is still a height here.
fn profile_of(symbol: char, outline: &RoomOutline, stage: &Outline) -> Option<Profile> {
    // A character whose `@DEF` was faulty has no meanings, and needs no second error.
    let defined = outline
        .meanings(symbol, stage)
        .filter(|meanings| meanings.is_empty() || planes_of(meanings) != Profile::default());
    defined.map(planes_of).or_else(|| {
        let height = Some(Height::of_quarters(symbol.to_digit(10)?));
        Some(Profile {
            floor: Some(PlaneDefinition { height, ..PlaneDefinition::default() }),
            ..Profile::default()
        })
    })
}

fn check_size(
    tag: Piece,
    rows: &[Piece],
    outline: &RoomOutline,
    room: &Room,
) -> Result<(), Diagnostic> {
    let size = room.tiles.size();
    if rows.len() != size.y as usize {
        let message = format!(
            "the terrain of room {} should have {} rows, as its map has, but has {}",
            outline.id,
            size.y,
            rows.len()
        );
        return Err(Diagnostic::error("row-count", message).at(tag, ""));
    }
    let mut widths = rows.iter().map(|row| (row, row.text.chars().count()));
    widths.find(|&(_, width)| width != size.x as usize).map_or(Ok(()), |(&row, width)| {
        let message = format!("this row of terrain should have {} tiles, but has {width}", size.x);
        Err(Diagnostic::error("row-width", message).at(row, "").with_surroundings())
    })
}

fn unknown_terrain(place: Piece, symbol: char) -> Diagnostic {
    let message = format!("{} is not a floor or a ceiling", definitions::name_of(symbol));
    Diagnostic::error("unknown-cell", message).at(place, "").help(
        "terrain takes `.` for none, `0` to `9` for a floor at that many quarters, and characters that `@DEF` makes a `floor` or a `ceiling`",
    )
}

pub(super) fn check_headroom(
    index: usize,
    outline: &RoomOutline,
    room: &Room,
    context: &mut ParseContext,
) {
    for (cell, no_headroom) in room.cells_without_headroom() {
        context.draft.mark(index, cell, Severity::Error);
        if let Some(no_headroom) = no_headroom {
            let in_terrain =
                outline.terrain.as_ref().and_then(|(_, rows)| character_at(rows, cell));
            let place = in_terrain.filter(|place| place.text != ".");
            context
                .add(no_headroom.explain(place.unwrap_or(outline.place(cell)), "@PROPERTY height"));
        }
    }
}
