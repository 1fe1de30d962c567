//! The foot of the details: what a choice needs, its button, and why it would be refused.

use glam::ivec2;

use super::blocks::COLUMN_GAP;
use super::sheet::{LINE, Sheet};
use super::{Deed, Good, Notice, Spot, Tone};
use crate::ui::canvas::Area;
use crate::ui::palette::*;
use crate::ui::stamps::Shape;
use crate::ui::text::{Align, LABEL, SMALL, key_width};

const NEED: i32 = 18;
const BUTTON: i32 = 28;
/// The width of the tick or the cross after a need.
const VERDICT: i32 = 15;
const SHAKE_SECONDS: f32 = 0.3;

impl Deed {
    /// Draws it at the foot of an area. Returns what is left of the area.
    pub(super) fn draw(&self, sheet: &mut Sheet, area: Area, notice: Option<&Notice>) -> Area {
        let key = self.control.as_deref().map_or(0, |control| key_width(control) + 7);
        let width = (key + LABEL.width(&self.verb) + 24).clamp(128, area.size.x * 3 / 5);
        let reason = self.refusal.as_deref().unwrap_or_default();
        let reason = SMALL.wrapped(reason, area.size.x - width - 10);
        let reason_height = reason.len() as i32 * LINE;

        let widest = self.needs.iter().map(Good::width).max().unwrap_or(0) + VERDICT;
        let columns = if 2 * widest + COLUMN_GAP <= area.size.x { 2 } else { 1 };
        let needs = self.needs.len().div_ceil(columns) as i32 * NEED;
        let height = 5 + needs + 4 + reason_height.max(BUTTON);
        let (above, own) = area.split_top(area.size.y - height);
        sheet.canvas.rule(own.narrowed(40), 40, BRONZE);

        let mut rest = own.split_top(5).1;
        for needs in self.needs.chunks(columns) {
            let line;
            (line, rest) = rest.split_top(NEED);
            for (need, place) in needs.iter().zip(line.columns(columns, COLUMN_GAP)) {
                let (words, verdict) = place.split_right(VERDICT);
                need.draw(sheet, words);
                let shape = if need.tone == Tone::Good { Shape::Tick } else { Shape::Cross };
                sheet.canvas.shape(verdict.centre() + ivec2(2, 0), shape, need.tone.colour(ASH));
            }
        }
        let (words, button) = rest.split_top(4).1.split_right(width);
        let words = words.split_top((words.size.y - reason_height) / 2).1;
        sheet.lines(words, Align::Left, &reason, SMALL, Tone::Bad.colour(ASH));
        self.draw_button(sheet, button.split_top(button.size.y - BUTTON).1, key, notice);
        above.split_top(above.size.y - 3).0
    }

    fn draw_button(&self, sheet: &mut Sheet, mut area: Area, key: i32, notice: Option<&Notice>) {
        let is_hovered = sheet.spot(area, Spot::Deed);
        if let Some(notice) = notice.filter(|it| it.is_refusal && it.age < SHAKE_SECONDS) {
            let reach = 4.0 * (1.0 - notice.age / SHAKE_SECONDS);
            area.low.x += (reach * libm::sinf(notice.age * 60.0)) as i32;
        }
        let wine = [122, 28, 28, 255];
        let (face, rim, ink) = match (self.refusal.is_some(), is_hovered) {
            (true, false) => (TROUGH, SLATE, mixed(ASH, SLATE, 0.3)),
            (true, true) => (TROUGH, ASH, ASH),
            (false, false) => (wine, GOLD, mixed(GOLD, WHITE, 0.5)),
            (false, true) => (mixed(wine, ALARM, 0.3), WHITE, WHITE),
        };
        sheet.ground(area, face);
        sheet.canvas.ramp(sheet.canvas.corners(area), ivec2(0, BUTTON), faded(INK, 0.45));
        sheet.canvas.border(area, rim);
        sheet.canvas.border(area.grown(-2), faded(rim, 0.25));
        let spare = area.size.x - key - LABEL.width(&self.verb);
        let (cap, words) = area.narrowed((spare / 2).max(6)).split_left(key);
        if let Some(control) = &self.control {
            sheet.canvas.key(cap.centre().with_x(cap.low.x), control, ink);
        }
        sheet.line(words, Align::Left, &self.verb, LABEL, ink);
    }
}
