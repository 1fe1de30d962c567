//! A menu's layout, and which part of it is under the pointer. `app::menu` decides what it does.

mod draw;

use glam::{IVec2, UVec2, Vec2};

use super::canvas::{Area, Canvas};
use super::stamps::LOGO_NAME;
use super::text::SMALL;
pub(crate) use draw::banners;

// The heights of rows, in dots: of settings, of a bare list, of facts, of the guide and of a passage.
const ROW: i32 = 20;
const BUTTON_ROW: i32 = 24;
const FACT: i32 = 21;
const GUIDE_ROW: i32 = 20;
const PASSAGE_LINE: i32 = 17;
const PADDING: i32 = 14;
const NARROW: i32 = 280;
const WIDE: i32 = 480;
/// The width of the arrow at each end of a value, in dots.
const ARROW: i32 = 20;
/// The width that is kept for a slider's number, in dots.
const NUMBER: i32 = 80;
const GUIDE_COLUMNS: usize = 3;
/// A picture of fewer dots than this has no room for the guide.
const MIN_SIZE_FOR_GUIDE: IVec2 = IVec2::new(540, 340);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Page {
    pub(crate) heading: String,
    pub(crate) mood: Mood,
    /// A line below the heading.
    pub(crate) motto: Option<String>,
    /// A paragraph at the top of the panel.
    pub(crate) passage: Option<String>,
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
    passage: Vec<String>,
    heading: Area,
    panel: Area,
    /// The rows that show. They change a screenful at a time, so pointing at one never moves it.
    shown: std::ops::Range<usize>,
    rows_top: i32,
    row_height: i32,
    guide_rows: i32,
    foot_height: i32,
}

impl Layout {
    fn row(&self, index: usize) -> Area {
        let y = self.rows_top + (index - self.shown.start) as i32 * self.row_height;
        Area::new(self.panel.low.x + PADDING, y, self.panel.size.x - 2 * PADDING, self.row_height)
    }
}

/// The part of a row that holds its value, and within that a slider's track.
fn value_areas(row: Area) -> (Area, Area) {
    let width = row.size.x * 3 / 5;
    let value = Area::new(row.high().x - width, row.low.y, width, row.size.y);
    let length = (value.size.x - 2 * ARROW - NUMBER - 4).max(1);
    (value, Area::new(value.low.x + ARROW + 4, row.centre().y - 1, length, 2))
}

impl Page {
    fn is_wide(&self) -> bool {
        self.passage.is_some() || self.rows.iter().any(|row| row.value.is_some())
    }

    /// A mod may give the game another name, which is then set in type.
    fn has_logo(&self) -> bool {
        self.heading == LOGO_NAME
    }

    fn layout(&self, size: IVec2) -> Layout {
        let has_guide = size.cmpge(MIN_SIZE_FOR_GUIDE).all() && !self.guide.is_empty();
        let guide_rows =
            if has_guide { self.guide.len().div_ceil(GUIDE_COLUMNS) as i32 } else { 0 };
        let foot = 26 + guide_rows * GUIDE_ROW + if has_guide { 6 } else { 0 };
        let motto = if self.motto.is_some() { 24 } else { 0 };
        let width = if self.is_wide() { WIDE } else { NARROW }.min(size.x - 12);
        let passage = self.passage.as_ref().map(|it| SMALL.wrapped(it, width - 2 * PADDING));
        let passage = passage.unwrap_or_default();
        let facts = self.facts.len() as i32 * FACT + if self.facts.is_empty() { 0 } else { 18 };
        let facts = facts + passage.len() as i32 * PASSAGE_LINE;
        let row_height = if self.is_wide() { ROW } else { BUTTON_ROW };
        let room = size.y - foot - motto - facts - 20;
        let heading = match self.mood {
            // It is the same size with or without a row for Continue, and changes in steps.
            _ if self.has_logo() => {
                ((room - 5 * row_height) * 9 / 100 * 10).min(size.x / 2).clamp(40, 230)
            }
            Mood::Plain => 52,
            Mood::Grand | Mood::Grim => 68,
        };

        let rows_that_fit = ((room - heading) / row_height).max(1) as usize;
        let screenfuls = self.rows.len().div_ceil(rows_that_fit).max(1);
        let each = self.rows.len().div_ceil(screenfuls).max(1);
        let first = self.selected / each * each;

        let (head, height) = (heading + motto, facts + each as i32 * row_height + 20);
        let top = (size.y - foot - head - height).max(0) / 2;
        Layout {
            passage,
            heading: Area::new(0, top, size.x, heading),
            panel: Area::new((size.x - width) / 2, top + head, width, height),
            shown: first..self.rows.len().min(first + each),
            rows_top: top + head + 10 + facts,
            row_height,
            guide_rows,
            foot_height: foot,
        }
    }

    /// The row and the part of it that are at `pixel`, in a picture of `size`.
    pub(crate) fn spot(&self, size: UVec2, pixel: Vec2) -> Option<Spot> {
        let canvas = Canvas::new(size);
        let (layout, dot) = (self.layout(canvas.size), ((pixel + 0.5) / canvas.scale).as_ivec2());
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Fill, Quad};
    use crate::ui::palette::WINE;
    use crate::ui::reading::find;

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
                let label = find(&quads, &format!("row {selected}.")).unwrap();
                let is_highlight = |quad: &&Quad| quad.colour == WINE && quad.fill == Fill::Solid;
                let highlight = quads.iter().find(is_highlight).unwrap();
                assert!(highlight.high.cmple(size.as_vec2()).all());
                assert!(highlight.low.y < label.low.y && label.high.y < highlight.high.y);
                let spot = page.spot(size, label.low);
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
        let spots = (0..1280).filter_map(|x| page.spot(size, IVec2::new(x, y).as_vec2()));
        let mut parts: Vec<Part> = spots.map(|spot| spot.part).collect();
        parts.retain(|part| !matches!(part, Part::Track(share) if share.fract() != 0.0));
        parts.dedup();
        use Part::*;
        assert_eq!(parts, [Whole, Less, Track(0.0), Track(1.0), Whole, More]);
    }
}
