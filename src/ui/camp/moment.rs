//! An awakening, or a gain that is worth the whole screen.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, Vec2};

use super::sheet::{Sheet, accent};
use super::{Change, Moment, Picture, Spot};
use crate::ui::canvas::Area;
use crate::ui::palette::*;
use crate::ui::stamps::Shape;
use crate::ui::text::{Align, BODY, PROCLAMATION};

const FACTS_WIDTH: i32 = 400;
const WORDS: i32 = 84;
const MIN_PICTURE: i32 = 96;
const MOTES: i32 = 28;
/// How long the light takes to settle once the picture shows.
const SETTLE_SECONDS: f32 = 1.2;

impl Moment {
    pub(super) fn draw(&self, sheet: &mut Sheet, area: Area) {
        let all = Area { low: IVec2::ZERO, size: sheet.canvas.size + 1 };
        sheet.ground(all, faded(INK, 0.8));
        sheet.spot(all, Spot::Deed);

        let area = area.split_top(30).1;
        let mut lines = Vec::from_iter(self.blocks.iter().flat_map(|it| it.lines(FACTS_WIDTH)));
        let mut facts = 20;
        lines.retain(|line| {
            facts += line.height;
            facts <= area.size.y - WORDS - MIN_PICTURE
        });
        let facts = 20 + lines.iter().map(|line| line.height).sum::<i32>();
        let largest = if self.change.is_some() { 280 } else { 170 };
        let side = (area.size.y - WORDS - facts - 8).min(largest);
        let area = area.split_top((area.size.y - side - WORDS - facts) / 2).1;
        let (picture, rest) = area.split_top(side);
        let (picture, colour) = (picture.square(), accent(self.colour));

        let age = self.age - if self.change.is_some() { Change::SECONDS } else { 0.0 };
        if let Some(change) = self.change.as_ref().filter(|_| age < 0.0) {
            return change.draw(sheet, picture, colour, self.age / Change::SECONDS);
        }
        let done = (age / SETTLE_SECONDS).min(1.0);
        let eased = 1.0 - (1.0 - done).powi(3);
        let rays = picture.grown((side as f32 * (0.1 + 0.3 * eased)) as i32);
        sheet.texture(
            rays,
            sheet.lights.rays,
            faded(mixed(WHITE, colour, eased), 1.0 - 0.5 * eased),
        );
        sheet.lit_picture(picture, self.picture, self.colour);
        let shape = self.change.as_ref().and_then(|change| change.shapes[1]);
        sheet.texture(picture, shape, faded(WHITE, 1.0 - 2.5 * done));
        motes(sheet, picture, 0.3 + 0.8 * eased, faded(mixed(colour, WHITE, 0.5), 1.0 - done));

        let opacity = 5.0 * age;
        let (heading, rest) = rest.split_top(44);
        sheet.line(heading, Align::Centre, &self.heading, PROCLAMATION, faded(GOLD, opacity));
        let (flourish, rest) = rest.split_top(14);
        sheet.canvas.shape(flourish.centre(), Shape::Flourish(280), faded(WHITE, opacity));
        let (text, rest) = rest.split_top(WORDS - 58);
        sheet.line(text, Align::Centre, &self.text, BODY, faded(BONE, opacity));

        let panel = rest.split_top(facts).0.narrowed((rest.size.x - FACTS_WIDTH) / 2 - 14);
        sheet.panel(panel);
        lines.iter().fold(panel.narrowed(14).split_top(10).1, |rest, line| {
            let (place, rest) = rest.split_top(line.height);
            (line.draw)(sheet, place);
            rest
        });
    }
}

impl Change {
    /// The old form turns white as light gathers on it, and then gives way to the new one's shape.
    /// `done` runs from 0 to 1.
    fn draw(&self, sheet: &mut Sheet, area: Area, colour: Colour, done: f32) {
        let light = area.grown((area.size.y as f32 * 0.4 * done) as i32);
        sheet.glow(light, faded(mixed(colour, WHITE, 0.5 * done), 0.4 + 0.5 * done));
        let (whiteness, turned) = ((done / 0.35).min(1.0), ((done - 0.35) / 0.65).max(0.0));
        // It swells to the new shape, sinks back, and swells again for good.
        let new = 0.5 - 0.5 * libm::cosf(3.0 * PI * turned);
        let shrunk = |share: f32| area.grown(-(area.size.y as f32 * 0.3 * share) as i32);
        sheet.picture(area, if whiteness < 1.0 { self.former } else { Picture::None });
        sheet.texture(shrunk(new), self.shapes[0], faded(WHITE, whiteness * 2.0 * (1.0 - new)));
        sheet.texture(shrunk(1.0 - new), self.shapes[1], faded(WHITE, 2.0 * new));
        let inward = (2.0 * done).fract();
        let mote = faded(mixed(colour, WHITE, 0.5), libm::sinf(PI * inward));
        motes(sheet, area, 1.1 - 0.9 * inward, mote);
    }
}

/// Draws a ring of sparks round an area, at about `reach` times its side.
fn motes(sheet: &mut Sheet, area: Area, reach: f32, colour: Colour) {
    for index in 0..MOTES {
        let spread = 0.55 + 0.45 * (index as f32 * 0.618).fract();
        let way = Vec2::from_angle(TAU * index as f32 / MOTES as f32);
        let offset = way * area.size.y as f32 * reach * spread * sheet.canvas.scale;
        let at = sheet.canvas.pixel(area.centre()) + offset;
        sheet.canvas.shape_at_pixel(at, Shape::Diamond(2 + index % 3), colour);
    }
}
