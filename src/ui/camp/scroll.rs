//! Which lines of a pane show, and its scroll bar. A picture cannot be cut short, so a pane scrolls
//! by whole lines.

use std::ops::Range;

use glam::{Vec2, ivec2};

use super::sheet::Sheet;
use super::{Pane, Spot};
use crate::ui::canvas::Area;
use crate::ui::palette::*;
use crate::ui::stamps::{Heading, Shape};

/// The width that a scroll bar takes at the right of its pane.
pub(super) const BAR: i32 = 10;

/// The first of the lines before `end` from which all of them fit in `room`.
fn earliest(heights: &[i32], end: usize, room: i32) -> usize {
    let fits = |first: &usize| heights[*first..end].iter().sum::<i32>() <= room;
    (0..end).find(fits).unwrap_or(end.saturating_sub(1))
}

impl Sheet {
    /// Scrolls a pane as far as it must to show the lines `wanted`, and draws its bar to the right
    /// of `area` if it needs one. Returns each line that shows, with its place.
    pub(super) fn scroll_pane(
        &mut self,
        pane: Pane,
        area: Area,
        heights: &[i32],
        wanted: Option<Range<usize>>,
    ) -> Vec<(usize, Area)> {
        let last = earliest(heights, heights.len(), area.size.y);
        let mut first = self.scroll[pane as usize].min(last);
        if let Some(wanted) = wanted {
            first = first.min(wanted.start).max(earliest(heights, wanted.end, area.size.y));
        }
        self.scroll[pane as usize] = first;

        let (mut shown, mut rest) = (Vec::new(), area);
        for (index, &height) in heights.iter().enumerate().skip(first) {
            if height > rest.size.y {
                break;
            }
            let line;
            (line, rest) = rest.split_top(height);
            shown.push((index, line));
        }
        if last > 0 {
            let bar = Area::new(area.high().x, area.low.y, BAR, area.size.y);
            self.scroll_bar(pane, bar, last, shown.len() as f32 / heights.len() as f32);
        }
        shown
    }

    /// `last` is the furthest that the pane scrolls, and `share` is how much of it shows.
    fn scroll_bar(&mut self, pane: Pane, area: Area, last: usize, share: f32) {
        let (first, stops) = (self.scroll[pane as usize] as i32, last as i32 + 1);
        for stop in 0..stops {
            let [top, foot] = [stop, stop + 1].map(|edge| area.size.y * edge / stops);
            let part = Area::new(area.low.x, area.low.y + top, area.size.x + 4, foot - top);
            self.spot(part, Spot::Scroll(pane, stop as usize));
        }
        let track = Area::new(area.centre().x, area.low.y + 11, 3, area.size.y - 22);
        let length = ((track.size.y as f32 * share) as i32).max(12);
        let top = track.low.y + (track.size.y - length) * first / last as i32;
        let thumb = if self.is_pointed_at(area) { GOLD } else { mixed(BRONZE, GOLD, 0.4) };
        self.canvas.fill(track, TROUGH);
        self.canvas.fill(Area::new(track.low.x, top, track.size.x, length), thumb);
        for (y, direction, has_more) in [
            (area.low.y + 4, Vec2::NEG_Y, first > 0),
            (area.high().y - 4, Vec2::Y, first < last as i32),
        ] {
            let (at, arrow) = (ivec2(track.centre().x, y), Shape::Chevron(Heading::of(direction)));
            self.canvas.shape(at, arrow, if has_more { GOLD } else { SLATE });
        }
    }
}
