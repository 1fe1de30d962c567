//! The details of the selected entry. Its picture has a column of its own where there is room, and
//! otherwise stands above the facts.

use glam::{IVec2, Vec2, ivec2};

use super::blocks::{TAGS, tag_lines};
use super::scroll::BAR;
use super::sheet::{LINE, Sheet, accent, flow};
use super::{Choice, Detail, Mark, Notice, Pane, Picture, Spot};
use crate::ui::canvas::Area;
use crate::ui::palette::*;
use crate::ui::stamps::{Heading, Shape};
use crate::ui::text::{Align, BODY, BUTTON, HEADING, SMALL, Style};

const PADDING: i32 = 12;
/// The width that the facts need beside the picture's column.
const FACTS: i32 = 350;
const MIN_SHOWCASE: i32 = 180;
/// The side of the picture when it has no column.
const SMALL_PICTURE: i32 = 76;
const TITLE: Style = HEADING.sized(20);
const CHOICE: i32 = 23;
const CHOICE_GAP: i32 = 3;
const BURST_SECONDS: f32 = 0.8;

impl Detail {
    /// Returns whether the facts are too long to show at once.
    pub(super) fn draw(&self, sheet: &mut Sheet, area: Area, notice: Option<&Notice>) -> bool {
        sheet.panel(area);
        let burst = notice.filter(|it| !it.is_refusal).map_or(1.0, |it| it.age / BURST_SECONDS);
        let inner = area.grown(-PADDING);
        let mut facts = if self.blocks.is_empty() && self.deed.is_none() {
            self.draw_showcase(sheet, inner, burst);
            return false;
        } else if inner.size.x >= FACTS + MIN_SHOWCASE + PADDING {
            let width = ((inner.size.x - FACTS) * 9 / 10).max(MIN_SHOWCASE);
            let (showcase, rest) = inner.split_left(width);
            self.draw_showcase(sheet, showcase, burst);
            rest.split_left(PADDING).1
        } else {
            self.draw_banner(sheet, inner, burst)
        };
        facts = self.draw_choices(sheet, facts);
        if let Some(deed) = &self.deed {
            facts = deed.draw(sheet, facts, notice);
        }

        let lines_at = |width| Vec::from_iter(self.blocks.iter().flat_map(|it| it.lines(width)));
        let mut lines = lines_at(facts.size.x);
        let is_long = lines.iter().map(|line| line.height).sum::<i32>() > facts.size.y;
        if is_long {
            facts.size.x -= BAR / 2;
            lines = lines_at(facts.size.x);
        }
        let heights = Vec::from_iter(lines.iter().map(|line| line.height));
        for (index, place) in sheet.scroll_pane(Pane::Detail, facts, &heights, None) {
            (lines[index].draw)(sheet, place);
        }
        is_long
    }

    fn draw_showcase(&self, sheet: &mut Sheet, area: Area, burst: f32) {
        let area = Area { low: area.low - 4, size: area.size + ivec2(4, 8) };
        sheet.ground(area, mixed(INK, accent(self.colour), 0.05));
        sheet.canvas.border(area, faded(BRONZE, 0.3));
        let area = area.grown(-8).narrowed((area.size.x - 340).max(0) / 2);
        let width = area.size.x;
        let style = HEADING.shrunk(&self.title, width);
        let style = if style.size < BUTTON.size { BUTTON } else { style };
        let (title, tags) = (style.wrapped(&self.title, width), &self.tags);
        let (tags, text) = (tag_lines(tags, width, Align::Centre), BODY.wrapped(&self.text, width));
        let words = title.len() as i32 * (style.size + 3)
            + tags.len() as i32 * TAGS
            + text.len() as i32 * (BODY.size + 3)
            + 32;
        // The picture keeps its place from one entry to the next, unless the words are very long.
        let side = width.min(area.size.y / 2 + 10).min(area.size.y - words).max(0);
        let above = (area.size.y / 2 + 10 - side).min(area.size.y - words - side).max(0);
        let (picture, rest) = area.split_top(above).1.split_top(side);
        self.draw_picture(sheet, picture.square(), burst);

        let rest = sheet.lines(rest.split_top(10).1, Align::Centre, &title, style, GOLD);
        let (flourish, mut rest) = rest.split_top(16);
        sheet.canvas.shape(flourish.centre(), Shape::Flourish(width.min(200)), WHITE);
        for line in tags {
            (line.draw)(sheet, rest);
            rest = rest.split_top(line.height).1;
        }
        sheet.lines(rest.split_top(6).1, Align::Centre, &text, BODY, ASH);
    }

    /// Returns the area that is left below it.
    fn draw_banner(&self, sheet: &mut Sheet, area: Area, burst: f32) -> Area {
        let (side, words) = area.split_left(SMALL_PICTURE);
        self.draw_picture(sheet, side.split_top(SMALL_PICTURE).0, burst);
        let words = words.split_left(PADDING).1;
        let (tags, text) = (&self.tags, SMALL.wrapped(&self.text, words.size.x));
        let tags = tag_lines(tags, words.size.x, Align::Left);
        let height = 25 + tags.len() as i32 * TAGS + text.len() as i32 * LINE;

        let (title, mut rest) =
            words.split_top((SMALL_PICTURE - height).max(0) / 2).1.split_top(24);
        sheet.line(title, Align::Left, &self.title, TITLE, GOLD);
        for line in tags {
            (line.draw)(sheet, rest);
            rest = rest.split_top(line.height).1;
        }
        sheet.lines(rest.split_top(1).1, Align::Left, &text, SMALL, ASH);
        area.split_top(height.max(SMALL_PICTURE) + 4).1
    }

    /// `burst` runs from 0 to 1 after a deed is done.
    fn draw_picture(&self, sheet: &mut Sheet, area: Area, burst: f32) {
        if burst < 1.0 {
            let reach = (area.size.y as f32 * 0.16 * burst.sqrt()) as i32;
            let colour = faded(mixed(accent(self.colour), WHITE, 0.6), 1.0 - burst * burst);
            sheet.texture(area.grown(reach), sheet.lights.rays, colour);
        }
        let hop = libm::sinf((burst * 3.0).min(1.0) * std::f32::consts::PI) * 0.05;
        let area = area.grown((area.size.y as f32 * hop) as i32);
        sheet.lit_picture(area, self.picture, self.colour);
        if self.former != Picture::None && area.size.y > 2 * SMALL_PICTURE {
            let former = Area { low: area.low, size: IVec2::splat(area.size.y / 4) };
            sheet.picture(former, self.former);
            sheet.canvas.shape(former.high(), Shape::Arrow(Heading::of(Vec2::ONE)), GOLD);
        }
    }

    /// Returns the area that is left below them.
    fn draw_choices(&self, sheet: &mut Sheet, mut area: Area) -> Area {
        // Many choices go three to a line, which sets a creature's skills apart from the rest.
        let least = if self.choices.len() > 4 { (area.size.x - 2 * CHOICE_GAP) / 3 } else { 0 };
        let width_of = |choice: &Choice| least.max(SMALL.width(&choice.name) + 22);
        let mut first = 0;
        for count in flow(self.choices.iter().map(width_of), CHOICE_GAP, area.size.x) {
            let choices = &self.choices[first..first + count];
            let used: i32 = choices.iter().map(|choice| width_of(choice) + CHOICE_GAP).sum();
            let mut spare = area.size.x + CHOICE_GAP - used;
            let mut rest = area.split_top(CHOICE - CHOICE_GAP).0;
            for (index, choice) in (first..).zip(choices) {
                let extra = spare / (first + count - index) as i32;
                let place = rest.split_left(width_of(choice) + extra).0;
                sheet.card(place, Spot::Choice(index), index == self.chosen);
                let colour = if index == self.chosen { GOLD } else { BONE };
                sheet.line(place.narrowed(4), Align::Centre, &choice.name, SMALL, colour);
                if choice.is_ready {
                    sheet.mark(place.centre().with_x(place.high().x - 6), Mark::Ready);
                }
                (spare, rest) = (spare - extra, rest.split_left(place.size.x + CHOICE_GAP).1);
            }
            (first, area) = (first + count, area.split_top(CHOICE).1);
        }
        area
    }
}
