//! What every screen has: the tabs, the heading, the purse and the hints.

use glam::{IVec2, ivec2};

use super::sheet::Sheet;
use super::{Coin, Hint, Mark, Notice, Screen, Spot, Tone};
use crate::ui::canvas::Area;
use crate::ui::palette::*;
use crate::ui::stamps::Shape;
use crate::ui::text::{Align, BODY, HEADING, LABEL, SMALL, key_width};

const COIN: i32 = 24;
const HINT_GAP: i32 = 16;

impl Screen {
    pub(super) fn draw_tabs(&self, sheet: &mut Sheet, area: Area) {
        let across = Area::new(0, area.low.y, sheet.canvas.size.x + 1, area.size.y);
        sheet.ground(across, faded(INK, 0.8));
        let foot = Area { low: area.low.with_y(area.high().y), ..area };
        sheet.canvas.rule(foot.narrowed(60), 120, BRONZE);

        let ends = self.tab_controls.iter().map(|control| key_width(control)).max().unwrap_or(0);
        let count = self.tabs.len();
        let places = [area.split_left(ends).0, area.split_right(ends).1];
        for ((control, place), step) in self.tab_controls.iter().zip(places).zip([count - 1, 1]) {
            let is_hovered = sheet.spot(place, Spot::Tab((self.tab + step) % count));
            let at = place.centre().with_x(place.low.x);
            sheet.canvas.key(at, control, if is_hovered { GOLD } else { BONE });
        }

        let mut rest = area.narrowed(ends + 6);
        let words: i32 = self.tabs.iter().map(|tab| LABEL.width(&tab.name)).sum();
        let spare = (rest.size.x - words) / count as i32;
        for (index, tab) in self.tabs.iter().enumerate() {
            let place;
            (place, rest) = rest.split_left(LABEL.width(&tab.name) + spare);
            let is_hovered = sheet.spot(place, Spot::Tab(index));
            if index == self.tab {
                let (feather, foot) = (place.size.x / 3, place.high().y);
                sheet.canvas.band(place.narrowed(feather), feather, WINE);
                let line = Area { low: place.low.with_y(foot), ..place };
                sheet.canvas.rule(line.narrowed(feather), feather, GOLD);
                sheet.canvas.shape(place.centre().with_y(foot), Shape::Diamond(3), GOLD);
            }
            let colour = match index == self.tab {
                true => GOLD,
                false if is_hovered => WHITE,
                false => ASH,
            };
            let width = sheet.line(place, Align::Centre, &tab.name, LABEL, colour);
            if tab.is_ready {
                sheet.mark(place.centre() + ivec2(width / 2 + 6, -6), Mark::Ready);
            }
        }
    }

    pub(super) fn draw_head(&self, sheet: &mut Sheet, area: Area) {
        let area = self.draw_purse(sheet, area).narrowed(4);
        let width = sheet.line(area, Align::Left, &self.tabs[self.tab].name, HEADING, GOLD);
        let mut rest = area.split_left(width + 14).1;
        rest.low.y += HEADING.drop() - SMALL.drop();
        if SMALL.width(&self.motto) <= rest.size.x {
            sheet.line(rest, Align::Left, &self.motto, SMALL, ASH);
        }
    }

    /// Draws the purse at the right of an area. Returns what is left of the area.
    pub(super) fn draw_purse(&self, sheet: &mut Sheet, area: Area) -> Area {
        self.purse.iter().rev().fold(area, |area, coin| {
            let figures = LABEL.width(&coin.amount.to_string()).max(LABEL.width("000"));
            let (rest, place) = area.split_right(COIN + figures + 12);
            coin.draw(sheet, Area::around(place.centre(), place.size.with_y(22)));
            rest.split_right(4).0
        })
    }

    /// `is_long` is whether the details can be scrolled.
    pub(super) fn draw_foot(&self, sheet: &mut Sheet, area: Area, is_long: bool) {
        if let Some(notice) = &self.notice {
            return notice.draw(sheet, area);
        }
        let hints = Vec::from_iter(self.hints.iter().chain(is_long.then_some(&self.scroll_hint)));
        let width: i32 = hints.iter().map(|hint| hint.width() + HINT_GAP).sum();
        let mut rest = area.narrowed((area.size.x - width + HINT_GAP) / 2);
        for hint in hints {
            let place = rest.split_left(hint.width()).0;
            let is_hovered = hint.spot.is_some_and(|spot| sheet.spot(place, spot));
            sheet.canvas.key(place.centre().with_x(place.low.x), &hint.control, BONE);
            let colour = if is_hovered { GOLD } else { ASH };
            sheet.line(place, Align::Right, &hint.verb, SMALL, colour);
            rest = rest.split_left(hint.width() + HINT_GAP).1;
        }
    }
}

impl Hint {
    fn width(&self) -> i32 {
        key_width(&self.control) + 5 + SMALL.width(&self.verb)
    }
}

impl Coin {
    fn draw(&self, sheet: &mut Sheet, area: Area) {
        let tone = match self.change {
            0 => Tone::Plain,
            1.. => Tone::Good,
            _ => Tone::Bad,
        };
        sheet.ground(area, faded(INK, 0.8));
        sheet.canvas.border(area, tone.colour(faded(BRONZE, 0.6)));
        let (picture, figure) = area.narrowed(3).split_left(COIN);
        sheet.picture(Area::around(picture.centre(), IVec2::splat(COIN - 2)), self.picture);
        let figure = figure.split_right(3).0;
        sheet.line(figure, Align::Right, &self.amount.to_string(), LABEL, tone.colour(BONE));
    }
}

impl Notice {
    fn draw(&self, sheet: &mut Sheet, area: Area) {
        let opacity = (4.0 * (Self::SECONDS - self.age)).min(1.0);
        let (colour, shape) =
            if self.is_refusal { (ALARM, Shape::Cross) } else { (MOSS, Shape::Tick) };
        let room = area.narrowed(24);
        let width = BODY.shrunk(&self.text, room.size.x).width(&self.text).min(room.size.x);
        let plate = Area::around(area.centre(), ivec2(width, 22));
        sheet.canvas.band(plate, 110, faded(mixed(INK, colour, 0.3), opacity));
        sheet.canvas.shape(area.centre() - ivec2(width / 2 + 12, 0), shape, faded(colour, opacity));
        sheet.line(room, Align::Centre, &self.text, BODY, faded(WHITE, opacity));
    }
}
