//! The goal under the minimap, and the story in the middle.

use glam::ivec2;

use super::party::SNARES_RISE;
use super::state::Story;
use super::{MARGIN, side_width};
use crate::ui::automap::MINIMAP_SIDE;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::palette::*;
use crate::ui::stamps::Shape;
use crate::ui::text::{Align, BODY, BUTTON, SMALL};

const GOAL_LINE: i32 = 15;
const STORY_LINE: i32 = 18;
const MAX_STORY_WIDTH: i32 = 440;
const PADDING: i32 = 12;
const FADE_SECONDS: f32 = 0.5;

/// Draws the goal, if there is one. Returns the first free row under the minimap.
pub(super) fn goal(canvas: &mut Canvas, goal: Option<&str>) -> i32 {
    let (mut at, width) =
        (ivec2(canvas.size.x - MARGIN, MARGIN + MINIMAP_SIDE + 22), side_width(canvas) - 12);
    let room = ((canvas.size.y - SNARES_RISE - at.y - 4) / GOAL_LINE).clamp(0, 3) as usize;
    let lines = Vec::from_iter(goal.into_iter().flat_map(|it| SMALL.wrapped(it, width)).take(room));
    for (index, line) in lines.iter().enumerate() {
        let span = SMALL.width(line);
        canvas.text_backdrop(at - ivec2(span / 2, 0), span, 1.0);
        canvas.text(at, Align::Right, line, SMALL, mixed(GOLD, WHITE, 0.55));
        if index == 0 {
            canvas.shape(at - ivec2(span + 8, 0), Shape::Diamond(3), GOLD);
        }
        at.y += GOAL_LINE;
    }
    at.y + if lines.is_empty() { 0 } else { 8 }
}

/// Draws a story from the row `top`, within `width`. Returns the first free row below it.
pub(super) fn story(canvas: &mut Canvas, top: i32, width: i32, story: &Story) -> i32 {
    let opacity = (story.age.min(story.remaining) / FADE_SECONDS).min(1.0);
    let room = width.min(MAX_STORY_WIDTH) - 2 * PADDING;
    let style = if room < MAX_STORY_WIDTH * 3 / 4 { SMALL } else { BODY };
    let mut lines = style.wrapped(story.text, room);
    lines.truncate(((canvas.size.y * 3 / 4 - top) / STORY_LINE - 2).max(0) as usize);
    let size = ivec2(room + 2 * PADDING, lines.len() as i32 * STORY_LINE + 42);
    let area = Area { low: ivec2((canvas.size.x - size.x) / 2, top - 6), size };
    canvas.fill(area, faded(PANEL, 0.72 * opacity));
    canvas.border(area, faded(BRONZE, opacity));
    let (at, heading) = (ivec2(canvas.size.x / 2, top + 11), BUTTON.fitted(story.heading, room));
    canvas.text(at, Align::Centre, &heading, BUTTON, faded(GOLD, opacity));
    for (line, row) in lines.iter().zip(0..) {
        let at = at + ivec2(0, 22 + row * STORY_LINE);
        canvas.text(at, Align::Centre, line, style, faded(BONE, opacity));
    }
    area.high().y + 14
}
