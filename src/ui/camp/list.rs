//! The list at the left of a screen: groups of rows or of tiles.

use glam::{IVec2, ivec2};

use super::blocks::heading;
use super::scroll::BAR;
use super::sheet::{LINE, Sheet};
use super::{Entry, Group, Mark, Pane, Picture, Screen, Spot};
use crate::ui::canvas::Area;
use crate::ui::palette::*;
use crate::ui::stamps::Shape;
use crate::ui::text::{Align, BODY, CAPTION, SMALL};

const PADDING: i32 = 8;
const GAP: i32 = 4;
/// The side of a row's picture.
const THUMBNAIL: i32 = 38;
/// What a row takes from its width for all but its text.
const ROW_TRIMMINGS: i32 = THUMBNAIL + 16;

enum Line<'a> {
    Heading(&'a Group),
    Text(Vec<String>),
    /// An entry, its number, and the lines of its title.
    Row(&'a Entry, usize, Vec<String>),
    /// Entries, the number of the first, and how many there is room for.
    Tiles(&'a [Entry], usize, usize),
}

impl Screen {
    pub(super) fn draw_list(&self, sheet: &mut Sheet, area: Area) {
        sheet.panel(area);
        let mut area = area.grown(-PADDING);
        let mut lines = self.lines(area.size.x);
        if lines.iter().map(|line| line.height(area.size.x)).sum::<i32>() > area.size.y {
            area.size.x -= BAR - 2;
            lines = self.lines(area.size.x);
        }
        let heights = Vec::from_iter(lines.iter().map(|line| line.height(area.size.x)));
        let selected = lines.iter().position(|line| line.has(self.selected));
        let wanted = selected.filter(|_| self.follows_selection).map(|index| {
            // The headings above a group's first entry come into view with it.
            let headings = lines[..index].iter().rev().take_while(|line| line.is_words()).count();
            index - headings..index + 1
        });
        for (index, place) in sheet.scroll_pane(Pane::List, area, &heights, wanted) {
            lines[index].draw(sheet, place, self.selected);
        }
    }

    fn lines(&self, width: i32) -> Vec<Line<'_>> {
        let (mut lines, mut first) = (Vec::new(), 0);
        for group in &self.groups {
            lines.push(Line::Heading(group));
            if group.entries.is_empty() {
                lines.push(Line::Text(SMALL.wrapped(&group.if_empty, width - 4)));
            }
            for entries in group.entries.chunks(group.columns.max(1)) {
                let title = || BODY.wrapped(&entries[0].title, width - ROW_TRIMMINGS);
                lines.push(match group.columns {
                    0 => Line::Row(&entries[0], first, title()),
                    columns => Line::Tiles(entries, first, columns),
                });
                first += entries.len();
            }
        }
        lines
    }
}

impl Line<'_> {
    fn has(&self, entry: usize) -> bool {
        match *self {
            Self::Row(_, number, _) => number == entry,
            Self::Tiles(entries, first, _) => (first..first + entries.len()).contains(&entry),
            Self::Heading(_) | Self::Text(_) => false,
        }
    }

    fn is_words(&self) -> bool {
        matches!(self, Self::Heading(_) | Self::Text(_))
    }

    fn height(&self, width: i32) -> i32 {
        match self {
            Self::Heading(group) => 22 + if group.progress.is_some() { 14 } else { 0 },
            Self::Text(lines) => lines.len() as i32 * LINE + GAP,
            Self::Row(entry, _, title) => {
                let bar = if entry.progress.is_some() { 7 } else { 0 };
                let text = title.len().max(1) as i32 * (BODY.size + 3) + LINE + bar;
                text + 10 + GAP
            }
            Self::Tiles(_, _, columns) => (width + GAP) / *columns as i32 + LINE - 4,
        }
    }

    fn draw(&self, sheet: &mut Sheet, area: Area, selected: usize) {
        let card = area.split_top(area.size.y - GAP).0;
        match self {
            Self::Heading(group) => {
                let (line, rest) = area.split_top(20);
                heading(sheet, line.narrowed(2), &group.heading, &group.note);
                if let Some(share) = group.progress {
                    sheet.canvas.gauge(rest.split_top(10).0.narrowed(2), &[(share, GOLD)], 1.0);
                }
            }
            Self::Text(lines) => {
                sheet.lines(area.narrowed(2), Align::Left, lines, SMALL, ASH);
            }
            Self::Row(entry, number, title) => {
                sheet.card(card, Spot::Entry(*number), *number == selected);
                entry.draw_row(sheet, card, title, *number == selected);
            }
            Self::Tiles(entries, first, columns) => {
                let tiles = entries.iter().zip(*first..).zip(card.columns(*columns, GAP));
                for ((entry, number), tile) in tiles {
                    sheet.card(tile, Spot::Entry(number), number == selected);
                    entry.draw_tile(sheet, tile, number == selected);
                }
            }
        }
    }
}

impl Entry {
    fn draw_row(&self, sheet: &mut Sheet, area: Area, title: &[String], is_selected: bool) {
        let (side, text) = area.split_left(THUMBNAIL + 4);
        let picture = Area::around(side.centre(), IVec2::splat(THUMBNAIL - 2));
        sheet.lit_picture(picture, self.picture, self.colour);
        sheet.mark(picture.low + 5, self.mark);

        let colour = match self.mark {
            _ if is_selected => GOLD,
            Mark::Locked | Mark::Done => ASH,
            Mark::None | Mark::Ready | Mark::Seen => BONE,
        };
        let text = text.narrowed(6).split_top(5).1;
        let (mut line, rest) = sheet.lines(text, Align::Left, title, BODY, colour).split_top(LINE);
        if let Some(figure) = &self.figure {
            let colour = figure.tone.colour(BONE);
            line.size.x -= sheet.line(line, Align::Right, &figure.amount, CAPTION, colour) + 3;
            if figure.picture != Picture::None {
                let icon;
                (line, icon) = line.split_right(LINE + 1);
                sheet.picture(Area::around(icon.centre(), IVec2::splat(LINE + 1)), figure.picture);
            }
        }
        sheet.line(line, Align::Left, &self.subtitle, SMALL, ASH);
        if let Some(share) = self.progress {
            let bar = rest.split_top(3).1.split_top(3).0;
            sheet.canvas.bar(bar, share, if share < 1.0 { GOLD } else { MOSS });
        }
    }

    fn draw_tile(&self, sheet: &mut Sheet, area: Area, is_selected: bool) {
        let (top, caption) = area.split_top(area.size.y - LINE - 1);
        sheet.lit_picture(top.square().grown(-2), self.picture, self.colour);
        if self.picture == Picture::None {
            sheet.canvas.shape(top.centre() + ivec2(0, 3), Shape::Socket(10), BRONZE);
        }
        sheet.mark(ivec2(area.high().x - 8, area.low.y + 8), self.mark);
        let colour = if is_selected { GOLD } else { ASH };
        sheet.line(caption.narrowed(2), Align::Centre, &self.subtitle, SMALL, colour);
    }
}
