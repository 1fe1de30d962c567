//! A level drawn from above, with its faults marked and listed. It needs no GPU.

mod canvas;
mod room;

use glam::{IVec2, Vec2};
use image::RgbImage;

use crate::level::Draft;
use crate::source::{Diagnostic, Report, Severity};
use canvas::{Canvas, Colour, LINE_HEIGHT, text_width};
use room::Placement;

const PAPER: Colour = [255, 255, 255];
const INK: Colour = [30, 34, 44];
const FAINT_INK: Colour = [130, 136, 150];
const MARGIN: i32 = 48;
const LEGEND_WIDTH: i32 = 480;
/// Cells shrink to keep the map near this many pixels a side, down to one pixel each.
const PREFERRED_SIDE: i32 = 1400;
const LARGEST_SCALE: i32 = 32;

/// `None` if the file has no map to draw.
pub(crate) fn draw(title: &str, draft: &Draft, report: &Report) -> Option<RgbImage> {
    let size = draft.level.rooms.first()?.tiles.size();
    if size.min_element() == 0 {
        return None;
    }
    let placement = Placement {
        corner: IVec2::new(MARGIN, MARGIN + LINE_HEIGHT),
        scale: (PREFERRED_SIDE / size.max_element()).clamp(1, LARGEST_SCALE),
    };
    let extent = size * placement.scale;

    let title = format!("{title}, {}x{}", size.x, size.y);
    let captions: Vec<(String, Colour)> = report.diagnostics().into_iter().map(caption).collect();
    let widest_text =
        captions.iter().map(|(text, _)| text_width(text)).fold(text_width(&title), i32::max);
    let legend = placement.corner + IVec2::new(0, extent.y + LINE_HEIGHT);
    let caption_top = |index: usize| legend.y + LINE_HEIGHT * (index as i32 + 1) + 10;

    let width = extent.x.max(widest_text).max(LEGEND_WIDTH) + 2 * MARGIN;
    let mut canvas =
        Canvas::new(IVec2::new(width, caption_top(captions.len()) + LINE_HEIGHT), PAPER);
    canvas.text(IVec2::new(MARGIN, 16), &title, INK);
    room::draw_rulers(&mut canvas, size, placement);
    room::draw(&mut canvas, draft, 0, placement);
    draw_legend(&mut canvas, legend, report);
    for (index, (text, colour)) in captions.iter().enumerate() {
        canvas.text(IVec2::new(MARGIN, caption_top(index)), text, *colour);
    }
    Some(canvas.0)
}

fn severity_colour(severity: Severity) -> Colour {
    match severity {
        Severity::Error => [226, 44, 44],
        Severity::Warning => [226, 134, 0],
    }
}

fn caption(diagnostic: &Diagnostic) -> (String, Colour) {
    let place = diagnostic.place().map(|place| place.line_and_column());
    let place =
        place.map(|(line, column)| format!("line {line}, column {column}: ")).unwrap_or_default();
    (place + &diagnostic.message, severity_colour(diagnostic.severity))
}

fn draw_legend(canvas: &mut Canvas, corner: IVec2, report: &Report) {
    let mut pen = corner;
    let mut entry = |canvas: &mut Canvas, name: &str| {
        let swatch = pen;
        canvas.text(pen + IVec2::new(22, 0), name, INK);
        pen.x += text_width(name) + 44;
        swatch
    };
    let swatch = entry(canvas, "player");
    canvas.arrow(swatch.as_vec2() + 8.0, 8.0, Vec2::NEG_Y, room::PLAYER);
    let swatch = entry(canvas, "sprite");
    canvas.disc(swatch.as_vec2() + 8.0, 6.0, room::SPRITE);
    let swatch = entry(canvas, "wall");
    canvas.rectangle(swatch, IVec2::splat(16), room::WALL);
    for (severity, name) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
        if report.diagnostics().iter().any(|diagnostic| diagnostic.severity == severity) {
            let swatch = entry(canvas, name);
            canvas.rectangle(swatch, IVec2::splat(16), severity_colour(severity));
        }
    }
}
