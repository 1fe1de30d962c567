//! The layout of the camp's screens, and which part of one is under the pointer. `app::camp`
//! decides what they say and do.

mod blocks;
mod deed;
mod detail;
mod frame;
mod list;
mod model;
mod moment;
mod scroll;
mod sheet;

use glam::{IVec2, UVec2, Vec2, ivec2};

use super::canvas::Area;
use crate::scene::Quad;
pub(crate) use model::*;
use sheet::Sheet;

/// On a wider or taller picture, the screen keeps to the middle.
const MAX_SIZE: IVec2 = ivec2(960, 560);
const MARGIN: i32 = 8;
/// The heights in dots of the tabs, of the line with the purse, and of the hints.
const TABS: i32 = 32;
const HEAD: i32 = 36;
const FOOT: i32 = 30;

/// A screen as it is in a picture of some size.
pub(crate) struct Layout {
    pub(crate) quads: Vec<Quad>,
    /// The corners in pixels of all that can be clicked.
    pub(crate) spots: Vec<(Spot, [Vec2; 2])>,
    /// The pane that the wheel would scroll.
    pub(crate) pointed_pane: Pane,
    /// The first line of each pane, now that it is known how many fit.
    pub(crate) scroll: [usize; 2],
}

impl Layout {
    pub(crate) fn spot(&self, pixel: Vec2) -> Option<Spot> {
        let found = self.spots.iter().find(|(_, corners)| sheet::is_within(pixel, *corners));
        found.map(|&(spot, _)| spot)
    }
}

impl Screen {
    pub(crate) fn lay_out(&self, picture: UVec2) -> Layout {
        let mut sheet = Sheet::new(picture, self);
        let size = sheet.canvas.size;
        let whole = Area::around(size / 2, size.min(MAX_SIZE));
        let whole = whole.narrowed(MARGIN + (whole.size.x - sheet::MIN_SIZE.x) / 28);
        let (tabs, rest) = whole.split_top(TABS);
        let (head, rest) = rest.split_top(HEAD);
        let (body, foot) = rest.split_top(rest.size.y - FOOT);
        let (list, detail) = body.split_left((body.size.x * 3 / 10).max(212));
        let detail = detail.split_left(MARGIN).1;

        let mut is_long = false;
        if let Some(moment) = &self.moment {
            moment.draw(&mut sheet, whole.split_top(whole.size.y - FOOT).0);
            self.draw_purse(&mut sheet, tabs);
        } else {
            self.draw_tabs(&mut sheet, tabs);
            self.draw_head(&mut sheet, head);
            self.draw_list(&mut sheet, list);
            is_long = self.detail.draw(&mut sheet, detail, self.notice.as_ref());
        }
        self.draw_foot(&mut sheet, foot, is_long);
        let pointed_pane = if sheet.is_pointed_at(detail) { Pane::Detail } else { Pane::List };
        sheet.finish(pointed_pane)
    }
}
