//! A menu's look.

use glam::{IVec2, UVec2, Vec2, ivec2};

use super::{
    ARROW, FACT, GUIDE_COLUMNS, GUIDE_ROW, Layout, Mood, PADDING, PASSAGE_LINE, Page, Row, Value,
    value_areas,
};
use crate::scene::Quad;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::palette::*;
use crate::ui::stamps::{Heading, Shape};
use crate::ui::text::{Align, BODY, BUTTON, HEADING, LABEL, PROCLAMATION, SMALL, key_width};

impl Page {
    pub(crate) fn quads(&self, size: UVec2) -> Vec<Quad> {
        let mut canvas = Canvas::new(size);
        let layout = self.layout(canvas.size);
        let (panel, middle) = (layout.panel, canvas.size.x / 2);
        if self.is_wide() || !self.facts.is_empty() {
            canvas.panel(panel, 0.9);
        } else {
            // A bare list stands in a column of shade, from the top of the picture to its foot.
            canvas.band(Area::new(middle - 40, 0, 80, canvas.size.y + 1), 220, faded(INK, 0.62));
        }
        self.foot(&mut canvas, &layout);
        self.head(&mut canvas, &layout);

        for (line, row) in layout.passage.iter().zip(0..) {
            let at = ivec2(middle, panel.low.y + 18 + row * PASSAGE_LINE);
            canvas.text(at, Align::Centre, line, SMALL, BONE);
        }
        let facts_top = panel.low.y + 22 + layout.passage.len() as i32 * PASSAGE_LINE;
        for ((name, figure), row) in self.facts.iter().zip(0..) {
            let (y, inset) = (facts_top + row * FACT, 2 * PADDING);
            canvas.text(ivec2(panel.low.x + inset, y), Align::Left, name, BODY, ASH);
            canvas.text(ivec2(panel.high().x - inset, y), Align::Right, figure, LABEL, BONE);
        }
        if !self.facts.is_empty() {
            let line = Area::around(ivec2(middle, layout.rows_top - 7), ivec2(80, 0));
            canvas.rule(line, 70, BRONZE);
        }
        for index in layout.shown.clone() {
            let (area, is_selected) = (layout.row(index), index == self.selected);
            self.rows[index].draw(&mut canvas, area, is_selected, self.is_wide());
        }
        for (has_more, y, direction) in [
            (layout.shown.start > 0, panel.low.y, Vec2::NEG_Y),
            (layout.shown.end < self.rows.len(), panel.high().y, Vec2::Y),
        ] {
            if has_more {
                canvas.shape(ivec2(middle, y), Shape::Socket(9), GOLD);
                canvas.shape(ivec2(middle, y), Shape::Chevron(Heading::of(direction)), GOLD);
            }
        }
        canvas.finish()
    }

    fn head(&self, canvas: &mut Canvas, layout: &Layout) {
        let (area, room) = (layout.heading, canvas.size.x - 2 * PADDING);
        if self.has_logo() {
            canvas.shape(area.centre(), Shape::Logo(area.size.y), WHITE);
        } else {
            let style = if self.mood == Mood::Plain { HEADING } else { PROCLAMATION };
            let style = style.shrunk(&self.heading, room);
            let colour = if self.mood == Mood::Grim { mixed(BLOOD, ALARM, 0.2) } else { GOLD };
            let heading = style.fitted(&self.heading, room);
            canvas.text(area.centre() - ivec2(0, 10), Align::Centre, &heading, style, colour);
            canvas.shape(area.centre().with_y(area.high().y - 12), Shape::Flourish(280), WHITE);
        }
        if let Some(motto) = &self.motto {
            let at = area.centre().with_y(area.high().y + 9);
            canvas.text(at, Align::Centre, &BODY.fitted(motto, room), BODY, ASH);
        }
    }

    fn foot(&self, canvas: &mut Canvas, layout: &Layout) {
        let (middle, top) = (canvas.size.x / 2, canvas.size.y - layout.foot_height);
        let low = canvas.pixel(ivec2(0, top - 24));
        canvas.ramp([low, canvas.picture], ivec2(0, 56), faded(INK, 0.7));
        let pitch = canvas.size.x.min(570) / GUIDE_COLUMNS as i32;
        for (entries, row) in self.guide.chunks(GUIDE_COLUMNS).zip(0..layout.guide_rows) {
            for ((controls, action), column) in entries.iter().zip(-1..) {
                let at = ivec2(middle + column * pitch + 12, top + 10 + row * GUIDE_ROW);
                let controls = SMALL.fitted(controls, pitch / 2 - 4);
                canvas.key(at - ivec2(key_width(&controls) + 4, 0), &controls, BONE);
                let action = SMALL.fitted(action, pitch / 2 - 18);
                canvas.text(at + ivec2(4, 0), Align::Left, &action, SMALL, ASH);
            }
        }
        let (at, hint) =
            (ivec2(middle, canvas.size.y - 14), SMALL.fitted(&self.hint, canvas.size.x));
        canvas.text(at, Align::Centre, &hint, SMALL, mixed(ASH, SLATE, 0.3));
    }
}

impl Row {
    fn draw(&self, canvas: &mut Canvas, area: Area, is_selected: bool, is_wide: bool) {
        let (colour, y) = (if is_selected { GOLD } else { BONE }, area.centre().y);
        if is_selected {
            let feather = area.size.x / 3;
            let core =
                Area::new(area.low.x + feather, area.low.y, area.size.x - 2 * feather, area.size.y);
            canvas.band(core, feather, WINE);
            for y in [core.low.y, core.high().y] {
                canvas.rule(Area { low: core.low.with_y(y), ..core }, feather, faded(GOLD, 0.55));
            }
        }
        let Some(value) = &self.value else {
            let style = if is_wide { LABEL } else { BUTTON };
            let label = style.fitted(&self.label, area.size.x - 24);
            let width = canvas.text(area.centre(), Align::Centre, &label, style, colour);
            for side in [-1, 1].into_iter().filter(|_| is_selected) {
                canvas.shape(
                    area.centre() + ivec2(side * (width / 2 + 12), 0),
                    Shape::Diamond(3),
                    GOLD,
                );
            }
            return;
        };
        let (place, track) = value_areas(area);
        let label = BODY.fitted(&self.label, place.low.x - area.low.x - 18);
        canvas.text(ivec2(area.low.x + 14, y), Align::Left, &label, BODY, colour);
        if is_selected {
            canvas.shape(ivec2(area.low.x + 4, y), Shape::Diamond(3), GOLD);
        }
        let (colour, accent) = if is_selected { (WHITE, GOLD) } else { (ASH, BRONZE) };
        match value {
            Value::Text(words) => {
                let words = BODY.fitted(words, place.size.x - 8);
                canvas.text(ivec2(place.low.x, y), Align::Left, &words, BODY, colour);
                return;
            }
            Value::Choice(words) => {
                let words = BODY.fitted(words, place.size.x - 2 * ARROW);
                canvas.text(ivec2(place.centre().x, y), Align::Centre, &words, BODY, colour);
            }
            Value::Slider(share, number) => {
                slider(canvas, track, *share, accent);
                let right = place.high().x - ARROW - 2;
                let number = BODY.fitted(number, right - track.high().x - 6);
                canvas.text(ivec2(right, y), Align::Right, &number, BODY, colour);
            }
        }
        for (x, direction) in [(place.low.x + 8, Vec2::NEG_X), (place.high().x - 10, Vec2::X)] {
            canvas.shape(ivec2(x, y), Shape::Chevron(Heading::of(direction)), accent);
        }
    }
}

fn slider(canvas: &mut Canvas, track: Area, share: f32, accent: Colour) {
    let length = (track.size.x as f32 * share.clamp(0.0, 1.0)) as i32;
    canvas.fill(track, mixed(TROUGH, SLATE, 0.4));
    canvas.fill(Area { size: track.size.with_x(length), ..track }, accent);
    let knob = track.centre().with_x(track.low.x + length);
    canvas.shape(knob, Shape::Diamond(5), mixed(accent, GOLD, 0.5));
}

/// Lays out error messages, each on a plate at the top of the picture.
pub(crate) fn banners(lines: &[String], size: UVec2) -> Vec<Quad> {
    let mut canvas = Canvas::new(size);
    for (line, row) in lines.iter().zip(0..) {
        let line = BODY.fitted(line, canvas.size.x - 32);
        let centre = ivec2(canvas.size.x / 2, 16 + row * 26);
        let plate = Area::around(centre, IVec2::new(BODY.width(&line) + 24, 22));
        canvas.fill(plate, PANEL);
        canvas.border(plate, ALARM);
        canvas.text(centre, Align::Centre, &line, BODY, mixed(ALARM, WHITE, 0.25));
    }
    canvas.finish()
}
