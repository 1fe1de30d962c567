//! A menu's look, and which part of it is under the pointer. `app::menu` decides what it does.

use glam::{IVec2, UVec2, Vec2, ivec2};

use super::canvas::{Area, Canvas};
use super::palette::*;
use super::text::{self, Align, LINE};
use crate::scene::Quad;

const ROW: i32 = 20;
const PADDING: i32 = 14;
const NARROW: i32 = 260;
const WIDE: i32 = 580;
/// The width of the arrow at each end of a value, in dots.
const ARROW: i32 = 20;
/// The width that is kept for a slider's number, in dots.
const NUMBER: i32 = 88;
const GUIDE_COLUMNS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Page {
    pub(crate) heading: String,
    pub(crate) mood: Mood,
    /// A line below the heading.
    pub(crate) motto: Option<String>,
    /// Names and figures, above the rows.
    pub(crate) facts: Vec<(String, String)>,
    pub(crate) rows: Vec<Row>,
    pub(crate) selected: usize,
    /// Controls and what they do, at the foot of the picture.
    pub(crate) guide: Vec<(String, String)>,
    pub(crate) hint: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mood {
    #[default]
    Plain,
    Grand,
    Grim,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub(crate) label: String,
    pub(crate) value: Option<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Text(String),
    /// One of several options, shown between arrows.
    Choice(String),
    /// A slider's position from 0 to 1, and the number that is shown beside it.
    Slider(f32, String),
}

/// A row, and what a click there means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub(crate) row: usize,
    pub(crate) part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    Whole,
    Less,
    More,
    /// A point on a slider's track, from 0 to 1.
    Track(f32),
}

struct Layout {
    /// The top of the heading, and how many times as large as other text it is.
    heading: (i32, i32),
    panel: Area,
    /// The rows that show. They change a screenful at a time, so pointing at one never moves it.
    shown: std::ops::Range<usize>,
    rows_top: i32,
}

impl Layout {
    fn row(&self, index: usize) -> Area {
        let y = self.rows_top + (index - self.shown.start) as i32 * ROW;
        Area::new(self.panel.low.x + PADDING, y, self.panel.size.x - 2 * PADDING, ROW)
    }
}

/// The part of a row that holds its value, and within that a slider's track.
fn value_areas(row: Area) -> (Area, Area) {
    let value = Area::new(row.high().x - row.size.x * 3 / 5, row.low.y, row.size.x * 3 / 5, ROW);
    let length = (value.size.x - 2 * ARROW - NUMBER - 8).max(1);
    (value, Area::new(value.low.x + ARROW + 4, row.low.y + 8, length, 5))
}

impl Page {
    fn layout(&self, size: IVec2) -> Layout {
        let is_wide = self.rows.iter().any(|row| row.value.is_some());
        let zoom = match self.mood {
            Mood::Plain => 2,
            _ if self.guide.is_empty() => 3,
            _ => 5,
        };
        let zoom = zoom.min(size.x / text::width(&self.heading).max(1) * 8 / 9).min(size.y / 70);
        let zoom = zoom.max(1);
        let head = zoom * LINE + 14 + if self.motto.is_some() { LINE + 10 } else { 0 };
        let facts = self.facts.len() as i32 * ROW + if self.facts.is_empty() { 0 } else { 16 };
        let foot = self.foot_height();

        let rows_that_fit = ((size.y - head - facts - foot - 20) / ROW).max(1) as usize;
        let screenfuls = self.rows.len().div_ceil(rows_that_fit).max(1);
        let each = self.rows.len().div_ceil(screenfuls).max(1);
        let first = self.selected / each * each;

        let height = facts + each as i32 * ROW + 16;
        let top = (size.y - foot - head - height).max(0) / 2;
        let width = if is_wide { WIDE } else { NARROW }.min(size.x - 8);
        Layout {
            heading: (top, zoom),
            panel: Area::new((size.x - width) / 2, top + head, width, height),
            shown: first..self.rows.len().min(first + each),
            rows_top: top + head + 8 + facts,
        }
    }

    fn foot_height(&self) -> i32 {
        let guide = self.guide.len().div_ceil(GUIDE_COLUMNS) as i32;
        LINE + 10 + guide * (LINE + 2) + if guide > 0 { 8 } else { 0 }
    }

    /// The row and the part of it that are at `pixel`, in a picture of `size`.
    pub(crate) fn spot(&self, size: UVec2, pixel: Vec2) -> Option<Spot> {
        let canvas = Canvas::new(size);
        let (layout, dot) = (self.layout(canvas.size), (pixel / canvas.scale as f32).as_ivec2());
        let row = layout.shown.clone().find(|&row| layout.row(row).contains(dot))?;
        let (value, track) = value_areas(layout.row(row));
        let part = match self.rows[row].value {
            None | Some(Value::Text(_)) => Part::Whole,
            _ if dot.x < value.low.x => Part::Whole,
            _ if dot.x < value.low.x + ARROW => Part::Less,
            _ if dot.x >= value.high().x - ARROW => Part::More,
            Some(Value::Slider(..)) if dot.x < track.high().x + 8 => {
                Part::Track(((dot.x - track.low.x) as f32 / track.size.x as f32).clamp(0.0, 1.0))
            }
            _ => Part::Whole,
        };
        Some(Spot { row, part })
    }

    pub(crate) fn quads(&self, size: UVec2) -> Vec<Quad> {
        let mut canvas = Canvas::new(size);
        let layout = self.layout(canvas.size);
        let (panel, (top, zoom), middle) = (layout.panel, layout.heading, canvas.size.x / 2);
        let colour = if self.mood == Mood::Grim { mixed(BLOOD, ALARM, 0.35) } else { GOLD };
        canvas.heading(ivec2(middle, top), Align::Centre, &self.heading, zoom, colour);
        canvas.divider(ivec2(middle, top + zoom * LINE + 5), NARROW + 60);
        if let Some(motto) = &self.motto {
            let motto = text::fitted(motto, canvas.size.x);
            canvas.text(ivec2(middle, panel.low.y - LINE - 10), Align::Centre, &motto, BONE);
        }

        canvas.panel(panel);
        for ((name, figure), row) in self.facts.iter().zip(0..) {
            let (y, inset) = (panel.low.y + 10 + row * ROW, 2 * PADDING);
            canvas.text(ivec2(panel.low.x + inset, y), Align::Left, name, ASH);
            canvas.heading(ivec2(panel.high().x - inset, y), Align::Right, figure, 1, BONE);
        }
        if !self.facts.is_empty() {
            canvas.divider(ivec2(middle, layout.rows_top - 7), panel.size.x - 4 * PADDING);
        }
        for index in layout.shown.clone() {
            self.rows[index].draw(&mut canvas, layout.row(index), index == self.selected);
        }
        for (has_more, y, direction) in [
            (layout.shown.start > 0, panel.low.y, Vec2::NEG_Y),
            (layout.shown.end < self.rows.len(), panel.high().y, Vec2::Y),
        ] {
            if has_more {
                canvas.arrow(ivec2(middle, y), direction, 7.0, GOLD);
            }
        }
        self.foot(&mut canvas);
        canvas.quads
    }

    fn foot(&self, canvas: &mut Canvas) {
        let (middle, top) = (canvas.size.x / 2, canvas.size.y - self.foot_height());
        let pitch = canvas.size.x.min(690) / GUIDE_COLUMNS as i32;
        for (entries, row) in self.guide.chunks(GUIDE_COLUMNS).zip(0..) {
            for ((controls, action), column) in entries.iter().zip(-1..) {
                let at = ivec2(middle + column * pitch + 10, top + 4 + row * (LINE + 2));
                let controls = text::fitted(controls, pitch / 2);
                canvas.text(at - ivec2(4, 0), Align::Right, &controls, GOLD);
                canvas.text(at + ivec2(4, 0), Align::Left, action, BONE);
            }
        }
        let at = ivec2(middle, canvas.size.y - LINE - 5);
        canvas.text_backdrop(at, text::width(&self.hint), 1.0);
        canvas.text(at, Align::Centre, &self.hint, ASH);
    }
}

impl Row {
    fn draw(&self, canvas: &mut Canvas, area: Area, is_selected: bool) {
        let (colour, accent) = if is_selected { (GOLD, GOLD) } else { (BONE, BRONZE) };
        let (y, middle) = (area.low.y + 2, area.centre().y);
        if is_selected {
            canvas.fill(area, [74, 28, 28, 255]);
            for x in [area.low.x, area.high().x] {
                canvas.diamond(ivec2(x, middle), 4.0, GOLD);
            }
        }
        let Some(value) = &self.value else {
            canvas.text(ivec2(area.centre().x, y), Align::Centre, &self.label, colour);
            return;
        };
        let (place, track) = value_areas(area);
        let label = text::fitted(&self.label, place.low.x - area.low.x - 10);
        canvas.text(ivec2(area.low.x + 10, y), Align::Left, &label, colour);
        match value {
            Value::Text(words) => {
                let words = text::fitted(words, place.size.x - 8);
                canvas.text(ivec2(place.low.x, y), Align::Left, &words, colour);
                return;
            }
            Value::Choice(words) => {
                canvas.text(ivec2(place.centre().x, y), Align::Centre, words, colour);
            }
            Value::Slider(share, number) => {
                canvas.bar(track, *share, accent);
                let knob = track.low.x + (track.size.x as f32 * share.clamp(0.0, 1.0)) as i32;
                canvas.diamond(ivec2(knob, middle), 5.0, colour);
                canvas.text(ivec2(place.high().x - ARROW - 6, y), Align::Right, number, colour);
            }
        }
        canvas.arrow(ivec2(place.low.x + 8, middle), Vec2::NEG_X, 5.5, accent);
        canvas.arrow(ivec2(place.high().x - 14, middle), Vec2::X, 5.5, accent);
    }
}

/// Lays out error messages, each on a panel at the top of the picture.
pub(crate) fn banners(lines: &[String], size: UVec2) -> Vec<Quad> {
    let mut canvas = Canvas::new(size);
    for (line, row) in lines.iter().zip(0..) {
        let line = text::fitted(line, canvas.size.x - 24);
        let centre = ivec2(canvas.size.x / 2, 14 + row * 26);
        canvas.panel(Area::around(centre, ivec2(text::width(&line) + 16, ROW)));
        canvas.text(centre - ivec2(0, LINE / 2), Align::Centre, &line, ALARM);
    }
    canvas.quads
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::text::spells;

    fn sliders(count: usize, selected: usize) -> Page {
        let row = |index| Row {
            label: format!("row {index}."),
            value: Some(Value::Slider(0.5, "50%".into())),
        };
        Page { rows: (0..count).map(row).collect(), selected, ..Page::default() }
    }

    #[test]
    fn the_selected_row_shows_and_can_be_pointed_at_in_any_picture() {
        for size in [[320, 200], [640, 360], [640, 480], [3840, 2160]].map(UVec2::from) {
            for selected in 0..30 {
                let page = sliders(30, selected);
                let quads = page.quads(size);
                assert!(spells(&quads, &format!("row {selected}.")), "{selected} at {size}");
                let highlight = quads.iter().find(|quad| quad.colour == [74, 28, 28, 255]).unwrap();
                assert!(highlight.high.cmple(size.as_vec2()).all());
                let spot = page.spot(size, highlight.low + 1.0);
                assert_eq!(spot, Some(Spot { row: selected, part: Part::Whole }));
            }
        }
        assert_eq!(sliders(30, 7).spot(UVec2::ONE, Vec2::ZERO), None);
        assert!(sliders(30, 7).quads(UVec2::ONE).len() < 10);
    }

    #[test]
    fn from_left_to_right_a_slider_is_its_label_less_its_whole_track_its_number_and_more() {
        let (page, size) = (sliders(1, 0), UVec2::new(1280, 720));
        let y = (0..720).find(|&y| page.spot(size, Vec2::new(640.0, y as f32)).is_some()).unwrap();
        let spots = (0..1280).filter_map(|x| page.spot(size, ivec2(x, y).as_vec2()));
        let mut parts: Vec<Part> = spots.map(|spot| spot.part).collect();
        parts.retain(|part| !matches!(part, Part::Track(share) if share.fract() != 0.0));
        parts.dedup();
        use Part::*;
        assert_eq!(parts, [Whole, Less, Track(0.0), Track(1.0), Whole, More]);
    }
}
