//! The panel of frame and pass times.

use glam::{UVec2, ivec2};

use super::canvas::{Area, Canvas};
use super::palette::{ASH, BONE, FROST, GOLD, PANEL, faded};
use super::text::{Align, SMALL};
use crate::scene::Quad;

const WIDTH: i32 = 204;
const NAME_WIDTH: i32 = 112;
const BAR_WIDTH: i32 = 48;
const LINE: i32 = 13;
/// It starts below the HUD's top left corner.
const CORNER: glam::IVec2 = ivec2(22, 90);
const PADDING: i32 = 6;

/// Averages over a short while. Times are in milliseconds.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Timings {
    pub(crate) frames_per_second: f64,
    /// How long a frame takes to draw, if the adapter can tell.
    pub(crate) frame: Option<f64>,
    /// The renderer's name, its quality, and the size that it draws the world at.
    pub(crate) renderer: &'static str,
    pub(crate) quality: &'static str,
    pub(crate) world: UVec2,
    pub(crate) passes: Vec<(String, f64)>,
}

impl Timings {
    pub(crate) fn quads(&self, size: UVec2) -> Vec<Quad> {
        let mut canvas = Canvas::new(size);
        let height = LINE * (2 + self.passes.len() as i32);
        let area = Area { low: CORNER, size: ivec2(WIDTH, height) }.grown(PADDING);
        canvas.fill(area, faded(PANEL, 0.85));
        canvas.fill(Area { size: area.size.with_x(2), ..area }, GOLD);

        let mut line = |row: i32, left: &str, right: &str, colour| {
            let start = CORNER + ivec2(0, row * LINE + LINE / 2);
            canvas.text(start, Align::Left, &SMALL.fitted(left, NAME_WIDTH), SMALL, colour);
            canvas.text(start + ivec2(WIDTH, 0), Align::Right, right, SMALL, colour);
        };
        let frame = self.frame.map(|time| format!("{time:.2} ms")).unwrap_or_default();
        line(0, &format!("{:.0} fps", self.frames_per_second), &frame, GOLD);
        let renderer = format!("{}, {}", self.renderer, self.quality);
        line(1, &renderer, &format!("{}×{}", self.world.x, self.world.y), ASH);
        for (row, (name, time)) in (2..).zip(&self.passes) {
            line(row, name, &format!("{time:.2}"), BONE);
        }

        let longest = self.passes.iter().map(|&(_, time)| time).fold(f64::MIN_POSITIVE, f64::max);
        for (row, (_, time)) in (2..).zip(&self.passes) {
            let low = CORNER + ivec2(NAME_WIDTH + 4, row * LINE + LINE / 2 - 1);
            canvas.bar(Area { low, size: ivec2(BAR_WIDTH, 3) }, (time / longest) as f32, FROST);
        }
        canvas.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_panel_spells_out_the_frame_and_every_pass_in_the_smallest_window() {
        let passes = Vec::from_iter((0..16).map(|it| (format!("pass_{it}."), f64::from(it) / 8.0)));
        let world = UVec2::new(480, 270);
        let timings = Timings {
            frames_per_second: 59.6,
            frame: Some(4.256),
            renderer: "gpu",
            quality: "medium",
            world,
            passes,
        };
        let quads = timings.quads(UVec2::new(640, 360));
        for wanted in
            ["60 fps", "4.26 ms", "gpu,", "medium", "480×270", "pass_0.", "pass_15.", "1.75"]
        {
            assert!(crate::ui::reading::spells(&quads, wanted), "{wanted}");
        }
    }
}
