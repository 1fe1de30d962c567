//! A level drawn from above, with its faults marked and listed. It needs no GPU.

mod canvas;
mod contents;
mod layout;
mod locks;
mod marks;
mod relief;
mod room;

use std::collections::BTreeSet;

use glam::{IVec2, UVec2, Vec2};
use image::{RgbImage, imageops};

use crate::level::{Draft, Name};
use crate::source::{Diagnostic, Place, Report, printable};
use canvas::{Canvas, Colour, LINE_HEIGHT, text_width};
use contents::Legend;
use layout::Layout;
use locks::Locks;
use marks::Mark;
use relief::Relief;
use room::Placement;

const PAPER: Colour = [255, 255, 255];
const INK: Colour = [30, 34, 44];
const FAINT_INK: Colour = [130, 136, 150];
const MARGIN: i32 = 48;
const NARROWEST: i32 = 640;
const MAX_PIXELS: i64 = 100_000_000;
const MAX_CAPTION_LENGTH: usize = 140;

/// Draws the plan of a level. Returns `Ok(None)` if the file has no map to draw.
pub(crate) fn draw(
    file_name: &str,
    draft: &Draft,
    bosses: &[Name],
    report: &Report,
) -> Result<Option<RgbImage>, Diagnostic> {
    let rooms = &draft.level.rooms;
    if rooms.iter().all(|room| room.tiles.values().is_empty()) {
        return Ok(None);
    }
    let layout = Layout::of(rooms);
    let is_scene = rooms.len() == 1 && draft.level.number.is_none();
    // A stage's rooms have their labels above their rulers.
    let origin = IVec2::new(MARGIN, MARGIN + LINE_HEIGHT * if is_scene { 1 } else { 2 });
    let placements: Vec<Placement> = layout
        .placements
        .iter()
        .map(|placement| Placement { corner: placement.corner + origin, ..*placement })
        .collect();

    let title = if is_scene {
        format!("{file_name}, {}x{}", rooms[0].tiles.size().x, rooms[0].tiles.size().y)
    } else {
        stage_title(file_name, draft)
    };
    let captions: Vec<(String, Colour)> = report.diagnostics().into_iter().map(caption).collect();
    let width = captions
        .iter()
        .map(|(text, _)| text_width(text))
        .fold(text_width(&title), i32::max)
        .max(layout.extent.x)
        .max(NARROWEST);
    let key = Legend { relief: Relief::of(rooms), locks: Locks::of(rooms), bosses };
    let marks = room::marks_used(draft, &key);
    let legend = lay_out_legend(
        &marks,
        &key.locks,
        origin + IVec2::new(0, layout.extent.y + LINE_HEIGHT),
        width,
    );
    let caption_top = |index: usize| {
        legend.last().map_or(0, |(_, corner)| corner.y) + LINE_HEIGHT * (index as i32 + 1) + 10
    };

    let size = IVec2::new(width + 2 * MARGIN, caption_top(captions.len()) + LINE_HEIGHT);
    check_size(size)?;
    let mut canvas = Canvas::new(size, PAPER);
    canvas.text(IVec2::new(MARGIN, 16), &title, INK);
    room::draw_all(&mut canvas, draft, &placements, &key);
    for (room, &placement) in rooms.iter().zip(&placements) {
        room::draw_rulers(&mut canvas, room.tiles.size(), placement);
    }
    if !is_scene {
        room::draw_labels(&mut canvas, rooms, &placements);
    }
    for &(mark, corner) in &legend {
        mark.draw(&mut canvas, corner, 16, Vec2::NEG_Y);
        canvas.text(corner + IVec2::new(22, 0), &mark.name(&key.locks), INK);
    }
    for (index, (text, colour)) in captions.iter().enumerate() {
        canvas.text(IVec2::new(MARGIN, caption_top(index)), text, *colour);
    }
    Ok(Some(canvas.0))
}

/// Several plans as one picture, in rows. It fails as soon as they pass the limit.
pub(crate) fn gather(
    plans: impl Iterator<Item = RgbImage>,
    count: usize,
) -> Result<RgbImage, Diagnostic> {
    let columns = (1..).find(|it| it * it >= count).unwrap_or(1);
    let (mut placed, mut pen, mut size) = (Vec::new(), IVec2::ZERO, IVec2::ONE);
    for (index, plan) in plans.enumerate() {
        if index > 0 && index % columns == 0 {
            pen = IVec2::new(0, size.y);
        }
        size = size.max(pen + UVec2::from(plan.dimensions()).as_ivec2());
        check_size(size)?;
        placed.push((pen, plan));
        pen.x += placed[index].1.width() as i32;
    }
    let mut canvas = Canvas::new(size, PAPER);
    for (corner, plan) in placed {
        imageops::replace(&mut canvas.0, &plan, corner.x.into(), corner.y.into());
    }
    Ok(canvas.0)
}

fn check_size(size: IVec2) -> Result<(), Diagnostic> {
    let message =
        format!("the plan would be {}x{}, and the limit is 100 million pixels", size.x, size.y);
    match size.as_i64vec2().element_product() > MAX_PIXELS {
        true => Err(Diagnostic::error("plan-too-large", message)),
        false => Ok(()),
    }
}

fn stage_title(file_name: &str, draft: &Draft) -> String {
    let number = draft.level.number.map(|number| format!(", stage {number}")).unwrap_or_default();
    let name =
        draft.level.name.as_ref().map(|name| format!(": {}", printable(name))).unwrap_or_default();
    format!("{file_name}{number}{name}").chars().take(MAX_CAPTION_LENGTH).collect()
}

fn caption(diagnostic: &Diagnostic) -> (String, Colour) {
    let describe = |place: &Place| {
        let (line, column) = place.line_and_column();
        let origin =
            place.origin().map(|it| printable(it.rsplit(['/', '\\']).next().unwrap_or_default()));
        origin.unwrap_or_else(|| format!("line {line}, column {column}")) + ": "
    };
    let place = diagnostic.place().map(describe).unwrap_or_default();
    (
        place.chars().chain(diagnostic.message.chars()).take(MAX_CAPTION_LENGTH).collect(),
        Mark::of_fault(diagnostic.severity).colour(),
    )
}

/// Each mark's place, in as many lines as it takes.
fn lay_out_legend(
    marks: &BTreeSet<Mark>,
    locks: &Locks,
    start: IVec2,
    width: i32,
) -> Vec<(Mark, IVec2)> {
    let mut pen = start;
    let place = |&mark: &Mark| {
        let length = text_width(&mark.name(locks)) + 44;
        if pen.x + length > start.x + width {
            pen = IVec2::new(start.x, pen.y + LINE_HEIGHT + 4);
        }
        pen.x += length;
        (mark, pen - IVec2::X * length)
    };
    marks.iter().map(place).collect()
}
