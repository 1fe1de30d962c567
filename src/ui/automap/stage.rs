//! The map of a stage: each visited room, and a question mark for each that a passage leads to.

use glam::{DVec2, IVec2, Vec2, ivec2};

use super::View;
use super::known_cells::{CellKind, KnownCells};
use crate::level::{Level, RoomKind};
use crate::rules::text::{Strings, UiText};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::hud_state::Automap;
use crate::ui::palette::*;
use crate::ui::stamps::{Heading, Shape};
use crate::ui::text::{Align, BUTTON, CAPTION, SMALL};

/// Only this many of the nearest rooms are shown. Any more would be too small to read.
const MAX_ROOMS: usize = 24;
/// The most cells a side that are shown of each of several rooms.
const MAX_ROOM_SIDE: i32 = 56;
/// The most cells a side that are shown of a stage's only room.
const MAX_LONE_ROOM_SIDE: i32 = 96;
/// The gap between rooms, in cells.
const GAP: i32 = 4;
const UNVISITED_SIDE: i32 = 9;
const MAX_DOTS_PER_CELL: f32 = 10.0;
/// The height of a line of the legend, in dots.
const LINE: i32 = 16;

/// A name in the legend, and the kind of cell that it is for. The player's arrow has none.
type Entry = (UiText, Option<CellKind>);

const LEGEND: [Entry; 4] = [
    (UiText::MapYou, None),
    (UiText::MapPassage, Some(CellKind::Passage)),
    (UiText::MapLocked, Some(CellKind::Locked)),
    (UiText::MapExit, Some(CellKind::Exit)),
];
/// Each of these is named only while the map shows one.
const TERRAIN_LEGEND: [Entry; 4] = [
    (UiText::MapSwitch, Some(CellKind::Switch)),
    (UiText::MapLift, Some(CellKind::Lift)),
    (UiText::MapLiquid, Some(CellKind::Liquid)),
    (UiText::MapHazard, Some(CellKind::Hazard)),
];

struct MappedRoom {
    room: usize,
    /// Its column and row among the rooms.
    slot: IVec2,
    /// The cells to show, or `None` if the room has not been visited.
    known_cells: Option<KnownCells>,
}

impl MappedRoom {
    fn cells(&self) -> Area {
        let unvisited = Area::new(0, 0, UNVISITED_SIDE, UNVISITED_SIDE);
        self.known_cells.as_ref().map_or(unvisited, |known_cells| known_cells.cells)
    }

    fn middle(&self) -> DVec2 {
        (self.cells().low + self.cells().high()).as_dvec2() / 2.0
    }
}

pub(in crate::ui) fn stage_map(canvas: &mut Canvas, automap: &Automap, strings: &Strings) {
    let panel = Area::around(canvas.size / 2, canvas.size - 12);
    canvas.panel(panel, 1.0);
    let top = ivec2(panel.centre().x, panel.low.y + 16);
    canvas.text(top, Align::Centre, strings.text(UiText::MapTitle), BUTTON, GOLD);
    canvas.shape(top + ivec2(0, 14), Shape::Flourish(200), WHITE);
    let legend_at = panel.high() - 15;
    legend(canvas, legend_at, &LEGEND, strings);

    let mut bounds = Area { low: panel.low + ivec2(8, 36), size: panel.size - ivec2(16, 60) };
    let mapped_rooms = mapped_rooms(automap);
    let known = || mapped_rooms.iter().flat_map(|mapped| &mapped.known_cells);
    let is_shown = |&(_, kind): &Entry| kind.is_some_and(|kind| known().any(|it| it.has(kind)));
    let terrain = Vec::from_iter(TERRAIN_LEGEND.into_iter().filter(is_shown));
    if !terrain.is_empty() {
        legend(canvas, legend_at - ivec2(0, LINE), &terrain, strings);
        bounds.size.y -= LINE;
    }
    let views = arrange(canvas, &mapped_rooms, bounds);
    for (mapped, view) in
        mapped_rooms.iter().zip(&views).filter(|(mapped, _)| mapped.known_cells.is_some())
    {
        links(canvas, automap.level, (mapped, view), mapped_rooms.iter().zip(&views));
    }
    for (mapped, view) in mapped_rooms.iter().zip(&views) {
        let middle = view.dot_of(canvas, mapped.middle());
        let Some(known_cells) = &mapped.known_cells else {
            canvas.shape(middle, Shape::Socket(13), ASH);
            canvas.text(middle, Align::Centre, "?", CAPTION, BONE);
            continue;
        };
        if mapped.room == automap.room {
            view.draw_cells(canvas, known_cells, 1.0);
            view.draw_blips(canvas, known_cells, automap);
        } else {
            view.draw_cells(canvas, known_cells, 0.65);
            if let Some(name) = name_of(automap.level.rooms[mapped.room].kind) {
                canvas.text(middle, Align::Centre, strings.text(name), CAPTION, BONE);
            }
        }
    }
}

fn name_of(kind: RoomKind) -> Option<UiText> {
    match kind {
        RoomKind::Start | RoomKind::Normal => None,
        RoomKind::Item => Some(UiText::RoomItem),
        RoomKind::Key => Some(UiText::RoomKey),
        RoomKind::Boss => Some(UiText::RoomBoss),
        RoomKind::Exit => Some(UiText::MapExit),
    }
}

/// The rooms to show, found outwards from the player's through the passages of visited rooms.
fn mapped_rooms(automap: &Automap) -> Vec<MappedRoom> {
    let rooms = &automap.level.rooms;
    let side = if rooms.len() == 1 { MAX_LONE_ROOM_SIDE } else { MAX_ROOM_SIDE };
    let mapped = |room: usize, slot| {
        let is_visited = room == automap.room || automap.visited.get(room) == Some(&true);
        MappedRoom {
            room,
            slot,
            known_cells: is_visited.then(|| KnownCells::of(automap, room, side)),
        }
    };
    let mut mapped_rooms =
        vec![mapped(automap.room, rooms[automap.room].position.unwrap_or_default())];
    for next in 0..MAX_ROOMS {
        let Some(from) = mapped_rooms.get(next) else { break };
        let (gates, here) = (&rooms[from.room].gates, from.slot);
        let passages = gates.iter().filter_map(|gate| gate.passage);
        for passage in passages.take(if from.known_cells.is_some() { usize::MAX } else { 0 }) {
            if mapped_rooms.len() < MAX_ROOMS
                && mapped_rooms.iter().all(|mapped| mapped.room != passage.room)
            {
                let step = passage.side.step();
                let mut slot = rooms[passage.room].position.unwrap_or(here.saturating_add(step));
                while mapped_rooms.iter().any(|mapped| mapped.slot == slot) {
                    slot = slot.wrapping_add(step.perp().abs());
                }
                mapped_rooms.push(mapped(passage.room, slot));
            }
        }
    }
    mapped_rooms
}

/// A view for each room, all at the largest scale that fits.
fn arrange(canvas: &Canvas, mapped_rooms: &[MappedRoom], bounds: Area) -> Vec<View> {
    // The cells taken up by the columns, or rows, whose number passes `counts`.
    let span = |axis: usize, counts: &dyn Fn(i32) -> bool| -> i32 {
        let mut lines: Vec<(i32, i32)> = mapped_rooms
            .iter()
            .map(|mapped| (mapped.slot[axis], -mapped.cells().size[axis]))
            .collect();
        lines.sort_unstable();
        lines.dedup_by_key(|(line, _)| *line);
        lines.iter().filter(|(line, _)| counts(*line)).map(|(_, widest)| GAP - widest).sum()
    };
    let extent = IVec2::from([0, 1].map(|axis| span(axis, &|_| true)));
    let fit = (canvas.pixel(bounds.size).as_ivec2() / extent).min_element();
    let pixels_a_cell = fit.clamp(1, (MAX_DOTS_PER_CELL * canvas.scale) as i32);
    let view = |mapped: &MappedRoom| {
        let middle = DVec2::from([0, 1].map(|axis| {
            let own = mapped.slot[axis];
            f64::from(span(axis, &|line| line < own) + span(axis, &|line| line <= own)) / 2.0
        }));
        let corner =
            (middle - extent.as_dvec2() / 2.0 - mapped.middle()) * f64::from(pixels_a_cell);
        let origin = canvas.pixel(bounds.centre()).as_ivec2() + corner.round().as_ivec2();
        View { origin, pixels_a_cell, bounds, is_round: false }
    };
    mapped_rooms.iter().map(view).collect()
}

/// Draws a line with two bends from each of a room's passages to where it leads.
fn links<'a>(
    canvas: &mut Canvas,
    level: &Level,
    (mapped, view): (&MappedRoom, &View),
    all: impl Iterator<Item = (&'a MappedRoom, &'a View)> + Clone,
) {
    for gate in level.rooms[mapped.room].gates.iter().take(MAX_ROOMS) {
        let Some(passage) = gate.passage else { continue };
        let Some((other, other_view)) = all.clone().find(|(other, _)| other.room == passage.room)
        else {
            continue;
        };
        let end = match other.known_cells {
            Some(_) => level.rooms[passage.room].gates[passage.gate].centre(),
            None => other.middle(),
        };
        let (from, to) = (view.dot_of(canvas, gate.centre()), other_view.dot_of(canvas, end));
        let half = (from + to) / 2;
        let bend = |end: IVec2| IVec2::select(passage.side.step().cmpeq(IVec2::ZERO), end, half);
        for pair in [from, bend(from), bend(to), to].windows(2) {
            let line = Area { low: pair[0].min(pair[1]) - 1, size: (pair[0] - pair[1]).abs() + 2 };
            canvas.fill(line.within(view.bounds), mixed(FROST, INK, 0.5));
        }
    }
}

/// Draws one line of the legend, which ends at `at`.
fn legend(canvas: &mut Canvas, mut at: IVec2, entries: &[Entry], strings: &Strings) {
    for &(label, kind) in entries.iter().rev() {
        at.x -= canvas.text(at, Align::Right, strings.text(label), SMALL, ASH) + 8;
        match kind {
            Some(kind) => canvas.shape(at, Shape::Diamond(4), kind.colour()),
            None => canvas.shape(at, Shape::Arrow(Heading::of(Vec2::NEG_Y)), WHITE),
        }
        at.x -= 14;
    }
}
