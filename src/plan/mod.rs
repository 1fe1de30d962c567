//! A level drawn from above, with its faults marked and listed. It needs no GPU.

mod canvas;
mod layout;
mod marks;
mod relief;
mod room;

use std::collections::BTreeSet;

use glam::{IVec2, Vec2};
use image::RgbImage;

use crate::level::Draft;
use crate::source::{Diagnostic, Report, printable};
use canvas::{Canvas, Colour, LINE_HEIGHT, text_width};
use layout::Layout;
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
    report: &Report,
) -> Result<Option<RgbImage>, Diagnostic> {
    let rooms = &draft.level.rooms;
    if rooms.iter().all(|room| room.tiles.values().is_empty()) {
        return Ok(None);
    }
    let layout = Layout::of(rooms);
    let origin = IVec2::new(MARGIN, MARGIN + LINE_HEIGHT);
    let placements: Vec<Placement> = layout
        .placements
        .iter()
        .map(|placement| Placement { corner: placement.corner + origin, ..*placement })
        .collect();

    let is_scene = rooms.len() == 1 && draft.level.number.is_none();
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
    let relief = Relief::of(rooms);
    let marks = room::marks_used(draft, &relief);
    let legend =
        lay_out_legend(&marks, origin + IVec2::new(0, layout.extent.y + LINE_HEIGHT), width);
    let caption_top = |index: usize| {
        legend.last().map_or(0, |(_, corner)| corner.y) + LINE_HEIGHT * (index as i32 + 1) + 10
    };

    let size = IVec2::new(width + 2 * MARGIN, caption_top(captions.len()) + LINE_HEIGHT);
    if size.as_i64vec2().element_product() > MAX_PIXELS {
        return Err(Diagnostic::error(
            "plan-too-large",
            format!("the plan would be {}x{}, and the limit is 100 million pixels", size.x, size.y),
        ));
    }
    let mut canvas = Canvas::new(size, PAPER);
    canvas.text(IVec2::new(MARGIN, 16), &title, INK);
    room::draw_all(&mut canvas, draft, &placements, &relief);
    if is_scene {
        room::draw_rulers(&mut canvas, rooms[0].tiles.size(), placements[0]);
    } else {
        room::draw_labels(&mut canvas, rooms, &placements);
    }
    for &(mark, corner) in &legend {
        mark.draw(&mut canvas, corner, 16, Vec2::NEG_Y);
        canvas.text(corner + IVec2::new(22, 0), &mark.name(), INK);
    }
    for (index, (text, colour)) in captions.iter().enumerate() {
        canvas.text(IVec2::new(MARGIN, caption_top(index)), text, *colour);
    }
    Ok(Some(canvas.0))
}

fn stage_title(file_name: &str, draft: &Draft) -> String {
    let number = draft.level.number.map(|number| format!(", stage {number}")).unwrap_or_default();
    let name =
        draft.level.name.as_ref().map(|name| format!(": {}", printable(name))).unwrap_or_default();
    format!("{file_name}{number}{name}").chars().take(MAX_CAPTION_LENGTH).collect()
}

fn caption(diagnostic: &Diagnostic) -> (String, Colour) {
    let place = diagnostic.place().map(|place| place.line_and_column());
    let place =
        place.map(|(line, column)| format!("line {line}, column {column}: ")).unwrap_or_default();
    (
        place.chars().chain(diagnostic.message.chars()).take(MAX_CAPTION_LENGTH).collect(),
        Mark::of_fault(diagnostic.severity).colour(),
    )
}

/// Each mark's place, in as many lines as it takes.
fn lay_out_legend(marks: &BTreeSet<Mark>, start: IVec2, width: i32) -> Vec<(Mark, IVec2)> {
    let mut pen = start;
    let place = |&mark: &Mark| {
        let length = text_width(&mark.name()) + 44;
        if pen.x + length > start.x + width {
            pen = IVec2::new(start.x, pen.y + LINE_HEIGHT + 4);
        }
        pen.x += length;
        (mark, pen - IVec2::X * length)
    };
    marks.iter().map(place).collect()
}
