//! The map of a stage: each visited room, and a question mark for each that a passage leads to.

use glam::{DVec2, IVec2, Vec2, ivec2};

use super::View;
use super::survey::{Ground, Survey};
use crate::level::{Level, RoomKind};
use crate::rules::text::{Strings, UiText};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::hud_state::Automap;
use crate::ui::palette::*;
use crate::ui::text::{self, Align, LINE};

/// Only this many of the nearest rooms are shown. Any more would be too small to read.
const MOST_ROOMS: usize = 24;
/// The most cells a side that are shown of each of several rooms.
const ROOM_SURVEY: i32 = 56;
/// The most cells a side that are shown of a stage's only room.
const LONE_SURVEY: i32 = 96;
/// The gap between rooms, in cells.
const GAP: i32 = 4;
const UNVISITED_SIDE: i32 = 9;
const MOST_DOTS_A_CELL: i32 = 8;

struct Plot {
    room: usize,
    /// Its column and row among the rooms.
    slot: IVec2,
    /// The cells to show, or `None` if the room has not been visited.
    survey: Option<Survey>,
}

impl Plot {
    fn cells(&self) -> Area {
        let unvisited = Area::new(0, 0, UNVISITED_SIDE, UNVISITED_SIDE);
        self.survey.as_ref().map_or(unvisited, |survey| survey.cells)
    }

    fn middle(&self) -> DVec2 {
        (self.cells().low + self.cells().high()).as_dvec2() / 2.0
    }
}

pub(in crate::ui) fn stage_map(canvas: &mut Canvas, automap: &Automap, strings: &Strings) {
    let size = canvas.size - 10;
    let panel = Area::around(canvas.size / 2, size);
    canvas.panel(panel);
    let top = ivec2(panel.centre().x, panel.low.y + 4);
    canvas.heading(top, Align::Centre, strings.text(UiText::MapTitle), 1, GOLD);
    legend(canvas, panel.high() - ivec2(0, LINE + 4), strings);

    let bounds = Area::around(panel.centre(), size - ivec2(16, 2 * LINE + 8));
    let plots = plots(automap);
    let views = arrange(canvas, &plots, bounds);
    for (plot, view) in plots.iter().zip(&views).filter(|(plot, _)| plot.survey.is_some()) {
        links(canvas, automap.level, (plot, view), plots.iter().zip(&views));
    }
    for (plot, view) in plots.iter().zip(&views) {
        let middle = view.dot_of(canvas, plot.middle());
        let Some(survey) = &plot.survey else {
            let area = Area::around(middle, IVec2::splat(20));
            canvas.fill(area, TROUGH);
            canvas.border(area, 1, SLATE);
            canvas.text(middle - ivec2(0, 9), Align::Centre, "?", BONE);
            continue;
        };
        if plot.room == automap.room {
            view.ground(canvas, survey, 1.0);
            view.occupants(canvas, survey, automap);
        } else {
            view.ground(canvas, survey, 0.65);
            if let Some(name) = name_of(automap.level.rooms[plot.room].kind) {
                canvas.text(middle - ivec2(0, 9), Align::Centre, strings.text(name), BONE);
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
fn plots(automap: &Automap) -> Vec<Plot> {
    let rooms = &automap.level.rooms;
    let side = if rooms.len() == 1 { LONE_SURVEY } else { ROOM_SURVEY };
    let plot = |room: usize, slot| {
        let is_visited = room == automap.room || automap.visited.get(room) == Some(&true);
        Plot { room, slot, survey: is_visited.then(|| Survey::of(automap, room, side)) }
    };
    let mut plots = vec![plot(automap.room, rooms[automap.room].position.unwrap_or_default())];
    for next in 0..MOST_ROOMS {
        let Some(from) = plots.get(next) else { break };
        let (gates, here) = (&rooms[from.room].gates, from.slot);
        let passages = gates.iter().filter_map(|gate| gate.passage);
        for passage in passages.take(if from.survey.is_some() { usize::MAX } else { 0 }) {
            if plots.len() < MOST_ROOMS && plots.iter().all(|plot| plot.room != passage.room) {
                let step = passage.side.step();
                let mut slot = rooms[passage.room].position.unwrap_or(here.saturating_add(step));
                while plots.iter().any(|plot| plot.slot == slot) {
                    slot = slot.wrapping_add(step.perp().abs());
                }
                plots.push(plot(passage.room, slot));
            }
        }
    }
    plots
}

/// A view for each room, all at the largest scale that fits.
fn arrange(canvas: &Canvas, plots: &[Plot], bounds: Area) -> Vec<View> {
    // The cells taken up by the columns, or rows, whose number passes `counts`.
    let span = |axis: usize, counts: &dyn Fn(i32) -> bool| -> i32 {
        let mut lines: Vec<(i32, i32)> =
            plots.iter().map(|plot| (plot.slot[axis], -plot.cells().size[axis])).collect();
        lines.sort_unstable();
        lines.dedup_by_key(|(line, _)| *line);
        lines.iter().filter(|(line, _)| counts(*line)).map(|(_, widest)| GAP - widest).sum()
    };
    let extent = IVec2::from([0, 1].map(|axis| span(axis, &|_| true)));
    let fit = (bounds.size * canvas.scale / extent).min_element();
    let pixels_a_cell = fit.clamp(1, MOST_DOTS_A_CELL * canvas.scale);
    let view = |plot: &Plot| {
        let middle = DVec2::from([0, 1].map(|axis| {
            let own = plot.slot[axis];
            f64::from(span(axis, &|line| line < own) + span(axis, &|line| line <= own)) / 2.0
        }));
        let corner = (middle - extent.as_dvec2() / 2.0 - plot.middle()) * f64::from(pixels_a_cell);
        let origin = bounds.centre() * canvas.scale + corner.round().as_ivec2();
        View { origin, pixels_a_cell, bounds }
    };
    plots.iter().map(view).collect()
}

/// Draws a line with two bends from each of a room's passages to where it leads.
fn links<'a>(
    canvas: &mut Canvas,
    level: &Level,
    (plot, view): (&Plot, &View),
    all: impl Iterator<Item = (&'a Plot, &'a View)> + Clone,
) {
    for gate in level.rooms[plot.room].gates.iter().take(MOST_ROOMS) {
        let Some(passage) = gate.passage else { continue };
        let Some((other, other_view)) = all.clone().find(|(other, _)| other.room == passage.room)
        else {
            continue;
        };
        let end = match other.survey {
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

fn legend(canvas: &mut Canvas, right: IVec2, strings: &Strings) {
    const SPACING: i32 = 32;
    let entries = [
        (UiText::MapYou, None),
        (UiText::MapPassage, Some(Ground::Passage)),
        (UiText::MapLocked, Some(Ground::Locked)),
        (UiText::MapExit, Some(Ground::Exit)),
    ];
    let widths = entries.map(|(label, _)| text::width(strings.text(label)) + SPACING);
    let mut at = right - ivec2(widths.iter().sum::<i32>() - SPACING * 3 / 4, 0);
    for (label, ground) in entries {
        let mark = at + ivec2(-9, 9);
        match ground {
            Some(ground) => canvas.fill(Area::around(mark, IVec2::splat(8)), ground.colour()),
            None => canvas.arrow(mark, Vec2::NEG_Y, 5.5, WHITE),
        }
        at.x += canvas.text(at, Align::Left, strings.text(label), ASH) + SPACING;
    }
}
