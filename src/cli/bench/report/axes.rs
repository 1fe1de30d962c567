//! A plot's frame: axes from zero to a round number, and where a value falls on them.

use maud::{Markup, html};

pub(super) const WIDTH: f64 = 520.0;

/// Maps values from zero upward onto a stretch of the drawing.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    step: f64,
    steps: u32,
    from: f64,
    to: f64,
}

impl Axis {
    /// An axis that reaches `largest` in at most six steps of 1, 2 or 5 times a power of ten.
    pub(super) fn new(largest: f64, from: f64, to: f64) -> Self {
        let largest = largest.max(1e-6);
        let power = libm::pow(10.0, libm::log10(largest / 6.0).floor());
        let mut steps = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter();
        let step = steps.find(|step| largest / step <= 6.0).unwrap_or(10.0 * power);
        Self { step, steps: (largest / step).ceil() as u32, from, to }
    }

    /// Where a value is drawn, to a tenth of a unit. One beyond the axis is drawn at its end.
    pub(super) fn at(&self, value: f64) -> f64 {
        let part = (value / (self.step * f64::from(self.steps))).min(1.0);
        (10.0 * (self.from + part * (self.to - self.from))).round() / 10.0
    }

    /// The place and the label of each tick.
    pub(super) fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-libm::log10(self.step) - 1e-9).ceil().max(0.0) as usize;
        let values = (0..=self.steps).map(|index| f64::from(index) * self.step);
        values.map(move |value| (self.at(value), format!("{value:.decimals$}")))
    }
}

/// Milliseconds upward, against something else across.
pub(super) struct Axes {
    pub(super) x: Axis,
    pub(super) y: Axis,
}

impl Axes {
    const HEIGHT: f64 = 250.0;

    pub(super) fn new(largest_x: f64, largest_ms: f64) -> Self {
        let x = Axis::new(largest_x, 48.0, WIDTH - 22.0);
        Self { x, y: Axis::new(largest_ms, Self::HEIGHT - 38.0, 22.0) }
    }

    pub(super) fn around(&self, description: &str, x_title: &str, marks: Markup) -> Markup {
        let Self { x, y } = self;
        let grid = html! {
            @for (at, label) in y.ticks() {
                line.grid x1=(x.from) x2=(x.to) y1=(at) y2=(at) {}
                text.end x=(x.from - 7.0) y=(at + 4.0) { (label) }
            }
            @for (at, label) in x.ticks() { text.centre x=(at) y=(y.from + 16.0) { (label) } }
            text.end x=(x.from - 7.0) y="10" { "ms" }
            text.centre x=((x.from + x.to) / 2.0) y=(Self::HEIGHT - 5.0) { (x_title) }
            (marks)
        };
        drawing(description, Self::HEIGHT, grid)
    }
}

pub(super) fn drawing(description: &str, height: f64, contents: Markup) -> Markup {
    html! {
        svg.plot viewBox={ "0 0 " (WIDTH) " " (height) } role="img" aria-label=(description) {
            (contents)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_reach_the_largest_value() {
        let labels = |largest| {
            Vec::from_iter(Axis::new(largest, 0.0, 1.0).ticks().map(|(_, label)| label)).join(" ")
        };
        assert_eq!(labels(0.37), "0.0 0.1 0.2 0.3 0.4");
        assert_eq!(labels(7.0), "0 2 4 6 8");
        assert_eq!(labels(240.0), "0 50 100 150 200 250");
        assert!(labels(0.0).starts_with("0.0"));
    }

    #[test]
    fn a_value_beyond_the_axis_is_drawn_at_its_end() {
        let axis = Axis::new(7.0, 200.0, 40.0);
        assert_eq!([0.0, 2.0, 8.0, 900.0].map(|value| axis.at(value)), [200.0, 160.0, 40.0, 40.0]);
    }
}
