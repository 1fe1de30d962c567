//! The facts about an entry, broken into lines that a pane can scroll by.

use glam::{IVec2, Vec2, ivec2};

use super::sheet::{CARD, LINE, Sheet, accent, flow};
use super::{Block, Figure, Good, Picture, Tag};
use crate::ui::canvas::Area;
use crate::ui::palette::*;
use crate::ui::stamps::{Heading, Shape};
use crate::ui::text::{Align, BODY, CAPTION, LABEL, SMALL};

pub(super) const COLUMN_GAP: i32 = 14;
pub(super) const TAGS: i32 = 20;
const TAG_GAP: i32 = 4;
const GOOD: i32 = 22;
const FACE: i32 = 40;
const TABLE_COLUMNS: usize = 8;

type Draw<'a> = Box<dyn Fn(&mut Sheet, Area) + 'a>;

pub(super) struct Line<'a> {
    pub(super) height: i32,
    pub(super) draw: Draw<'a>,
}

fn line<'a>(height: i32, draw: impl Fn(&mut Sheet, Area) + 'a) -> Line<'a> {
    Line { height, draw: Box::new(draw) }
}

/// Lines of things in equal columns: as many as there is room for, up to `most`.
fn grid<'a, T>(
    things: &'a [T],
    [widest, room, height]: [i32; 3],
    most: i32,
    draw: fn(&T, &mut Sheet, Area),
) -> Vec<Line<'a>> {
    let gap = if most > 2 { 4 } else { COLUMN_GAP };
    let columns = ((room + gap) / (widest + gap)).clamp(1, most) as usize;
    let row = |things: &'a [T]| {
        line(height, move |sheet, area| {
            let places = things.iter().zip(area.columns(columns, gap));
            places.for_each(|(thing, place)| draw(thing, sheet, place));
        })
    };
    things.chunks(columns).map(row).collect()
}

impl Block {
    pub(super) fn lines(&self, width: i32) -> Vec<Line<'_>> {
        match self {
            Self::Heading(name) => vec![line(21, |sheet, area| {
                heading(sheet, area.split_top(3).1, name, "");
            })],
            Self::Text(text, tone) => {
                let draw = |text: String| {
                    line(LINE + 1, move |sheet, area| {
                        sheet.line(area, Align::Left, &text, SMALL, tone.colour(ASH));
                    })
                };
                SMALL.wrapped(text, width).into_iter().map(draw).collect()
            }
            Self::Tags(tags) => tag_lines(tags, width, Align::Left),
            Self::Figures(figures) => {
                let widest = figures.iter().map(Figure::width).max().unwrap_or(0);
                grid(figures, [widest, width, 22], 2, Figure::draw)
            }
            Self::Goods(goods) => {
                let widest = goods.iter().map(Good::width).max().unwrap_or(0);
                grid(goods, [widest, width, GOOD], 2, Good::draw)
            }
            Self::Faces(faces) => {
                let widest = faces.iter().map(|face| SMALL.width(&face.name)).fold(FACE, i32::max);
                grid(faces, [widest, width, FACE + LINE + 2], 8, Good::draw_face)
            }
            Self::Skill { name, note, text } => vec![skill(name, note, text, width)],
            Self::Gauge { name, figure, share } => vec![line(34, move |sheet, area| {
                let (words, rest) = area.split_top(19);
                named(sheet, words, name, figure);
                let colour = if *share < 1.0 { GOLD } else { MOSS };
                sheet.canvas.gauge(rest.split_top(10).0, &[(*share, colour)], 1.0);
            })],
            &Self::Ranks { ref name, lit, count, is_rising } => {
                vec![line(24, move |sheet, area| ranks(sheet, area, name, [lit, count], is_rising))]
            }
            Self::Table { rows, done } => table(rows, *done),
        }
    }
}

/// Draws a heading with a note at its right, and a fine line between them.
pub(super) fn heading(sheet: &mut Sheet, area: Area, name: &str, note: &str) {
    let rest = area.split_right(sheet.line(area, Align::Right, note, SMALL, ASH) + 4).0;
    let width = sheet.line(rest, Align::Left, name, CAPTION, mixed(GOLD, BRONZE, 0.2));
    let rest = rest.split_left(width + 6).1;
    if rest.size.x > 8 {
        let rule = Area::new(rest.low.x, rest.centre().y + 1, rest.size.x - 2, 0);
        let [low, high] = sheet.canvas.corners(rule);
        let corners = [low, high + Vec2::Y * sheet.canvas.hair()];
        sheet.canvas.push(corners, faded(BRONZE, 0.55), crate::scene::Fill::Solid);
    }
}

fn named(sheet: &mut Sheet, area: Area, name: &str, figure: &str) {
    let width = sheet.line(area, Align::Right, figure, LABEL, BONE);
    sheet.line(area.split_right(width + 6).0, Align::Left, name, SMALL, ASH);
}

pub(super) fn tag_lines(tags: &[Tag], width: i32, align: Align) -> Vec<Line<'_>> {
    let width_of = move |tag: &Tag| (SMALL.width(&tag.name) + 12).min(width);
    let mut rest = tags;
    let lines = flow(tags.iter().map(width_of), TAG_GAP, width).into_iter().map(|count| {
        let tags;
        (tags, rest) = rest.split_at(count);
        line(TAGS, move |sheet, area| {
            let used = tags.iter().map(|tag| width_of(tag) + TAG_GAP).sum::<i32>() - TAG_GAP;
            let mut x = area.low.x + (area.size.x - used) * align as i32 / 2;
            for tag in tags {
                let plate = Area::new(x, area.low.y + 1, width_of(tag), TAGS - 3);
                let colour = tag.colour.map_or(ASH, opaque);
                sheet.ground(plate, mixed(PANEL, colour, 0.16));
                sheet.canvas.border(plate, faded(colour, 0.45));
                let ink = mixed(colour, WHITE, 0.35);
                sheet.line(plate.narrowed(4), Align::Centre, &tag.name, SMALL, ink);
                x += plate.size.x + TAG_GAP;
            }
        })
    });
    lines.collect()
}

fn skill<'a>(name: &'a Tag, note: &'a str, text: &str, width: i32) -> Line<'a> {
    const INDENT: i32 = 14;
    let lines = SMALL.wrapped(text, width - INDENT);
    line(19 + lines.len() as i32 * LINE, move |sheet, area| {
        let (gem, area) = area.split_left(INDENT);
        sheet.canvas.shape(gem.low + ivec2(5, 9), Shape::Diamond(4), accent(name.colour));
        let (top, rest) = area.split_top(17);
        let width = sheet.line(top, Align::Right, note, SMALL, mixed(GOLD, ASH, 0.5));
        sheet.line(top.split_right(width + 6).0, Align::Left, &name.name, BODY, BONE);
        sheet.lines(rest, Align::Left, &lines, SMALL, ASH);
    })
}

fn ranks(sheet: &mut Sheet, area: Area, name: &str, [lit, count]: [u32; 2], is_rising: bool) {
    let pitch = (area.size.x / 2 / count.max(1) as i32).min(18);
    let (words, gems) = area.split_right(pitch * count as i32);
    sheet.line(words, Align::Left, name, SMALL, ASH);
    for (place, rank) in gems.columns(count as usize, 0).zip(0..) {
        let (shape, colour) = match rank {
            _ if rank < lit => (Shape::Diamond(6), GOLD),
            _ if rank == lit && is_rising => (Shape::Socket(7), MOSS),
            _ => (Shape::Socket(6), SLATE),
        };
        sheet.canvas.shape(place.centre(), shape, colour);
    }
}

fn table(rows: &[(String, Vec<String>)], done: usize) -> Vec<Line<'_>> {
    let count = rows.first().map_or(0, |(_, cells)| cells.len());
    let names = rows.iter().map(|(name, _)| SMALL.width(name)).max().unwrap_or(0) + 6;
    let part = |first: usize| {
        line(rows.len() as i32 * (LINE + 1) + 6, move |sheet, area| {
            let (names, cells) = area.split_top(2).1.split_top(area.size.y - 6).0.split_left(names);
            let row = |area: Area, index: usize| {
                area.split_top(index as i32 * (LINE + 1)).1.split_top(LINE + 1).0
            };
            for (index, (name, _)) in rows.iter().enumerate() {
                sheet.line(row(names, index), Align::Left, name, SMALL, ASH);
            }
            for (place, column) in cells.columns(TABLE_COLUMNS, 2).zip(first..count) {
                sheet.ground(place, if column < done { mixed(CARD, MOSS, 0.2) } else { CARD });
                for (index, (_, cells)) in rows.iter().enumerate() {
                    let colour = if index == 0 { GOLD } else { BONE };
                    sheet.line(row(place, index), Align::Centre, &cells[column], SMALL, colour);
                }
            }
        })
    };
    (0..count).step_by(TABLE_COLUMNS).map(part).collect()
}

impl Figure {
    const ARROW: i32 = 16;

    fn width(&self) -> i32 {
        let after = self.after.as_ref().map_or(0, |(after, _)| BODY.width(after) + Self::ARROW);
        SMALL.width(&self.name) + 6 + BODY.width(&self.value) + after
    }

    fn draw(&self, sheet: &mut Sheet, area: Area) {
        let (mut words, rest) = area.split_top(17);
        let mut colour = BONE;
        if let Some((after, tone)) = &self.after {
            let width = sheet.line(words, Align::Right, after, BODY, tone.colour(WHITE));
            words.size.x -= width + Self::ARROW;
            let at = words.centre().with_x(words.high().x + Self::ARROW / 2);
            sheet.canvas.shape(at, Shape::Chevron(Heading::of(Vec2::X)), tone.colour(GOLD));
            colour = ASH;
        }
        words.size.x -= sheet.line(words, Align::Right, &self.value, BODY, colour) + 6;
        sheet.line(words, Align::Left, &self.name, SMALL, ASH);

        let Some([before, after]) = self.shares else {
            return sheet.ground(rest.split_top(1).1.split_top(1).0, TROUGH);
        };
        let bar = rest.split_top(3).0;
        let part = |share: f32| bar.split_left((bar.size.x as f32 * share.min(1.0)) as i32).0;
        sheet.ground(bar, TROUGH);
        sheet.ground(part(before.max(after)), if after < before { ALARM } else { MOSS });
        sheet.ground(part(before.min(after)), mixed(BRONZE, GOLD, 0.6));
    }
}

impl Good {
    pub(super) fn width(&self) -> i32 {
        GOOD + 2 + SMALL.width(&self.name) + 6 + CAPTION.width(&self.amount)
    }

    pub(super) fn draw(&self, sheet: &mut Sheet, area: Area) {
        let (icon, words) = area.split_left(GOOD + 2);
        let icon = Area::around(icon.centre() - IVec2::X, IVec2::splat(area.size.y - 1));
        match self.picture {
            Picture::None => sheet.canvas.shape(icon.centre(), Shape::Socket(5), BRONZE),
            picture => sheet.picture(icon, picture),
        }
        let width = sheet.line(words, Align::Right, &self.amount, CAPTION, self.tone.colour(GOLD));
        sheet.line(words.split_right(width + 6).0, Align::Left, &self.name, SMALL, BONE);
    }

    fn draw_face(&self, sheet: &mut Sheet, area: Area) {
        let (picture, rest) = area.split_top(FACE);
        sheet.lit_picture(picture.square(), self.picture, None);
        sheet.line(rest.split_top(LINE).0, Align::Centre, &self.name, SMALL, self.tone.colour(ASH));
    }
}
