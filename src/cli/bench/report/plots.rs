//! The report's plots, as SVG. The style sheet colours them.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::axes::{self, Axes, Axis, WIDTH};
use crate::bench::{Ratio, Timing, percentile};
use crate::cli::bench::phrases::precise;

/// More frames than this are plotted in groups, so that a long run makes no larger a page.
const MOST_DOTS: usize = 300;
const COLOURS: usize = 4;

/// The class that colours one side's marks.
pub(super) fn series(index: usize) -> String {
    format!("series-{}", index % COLOURS)
}

/// A dot for each frame or group of frames, a stroke over a group's range, and a line at the median.
pub(super) fn frame_times(sides: &[&Timing]) -> Markup {
    let count = sides.iter().map(|side| side.frames).max().unwrap_or(1);
    // One frame that the system held up must not flatten all the others.
    let highest = |side: &&Timing| side.frame_ms.p99.min(4.0 * side.frame_ms.median);
    let axes = Axes::new(count.max(4) as f64, 1.05 * largest(sides.iter().map(highest)));
    let (Axes { x, y }, group) = (&axes, count.div_ceil(MOST_DOTS));
    let marks = sides.iter().enumerate().map(|(index, side)| {
        let (mut ranges, mut dots) = (String::new(), String::new());
        for (place, times) in side.each_frame_ms.chunks(group).enumerate() {
            let across = x.at((place * group + 1) as f64);
            let [low, middle, high] = [0, 50, 100].map(|percent| y.at(percentile(times, percent)));
            dots += &format!("M{across} {middle}h0");
            if group > 1 {
                ranges += &format!("M{across} {low}V{high}");
            }
        }
        let median = format!("M{} {}H{}", x.at(0.0), y.at(side.frame_ms.median), x.at(f64::MAX));
        html! { g.(series(index)) { path.range d=(ranges) {} path.dots d=(dots) {} path.line d=(median) {} } }
    });
    let title = match group {
        1 => "frame".to_owned(),
        _ => format!("frame, with a dot for the median of every {group}"),
    };
    axes.around("The time of each frame", &title, html! { @for side in marks { (side) } })
}

/// A bar for each pass and side, with the longest pass first. `None` if no pass was timed.
pub(super) fn passes(sides: &[&Timing]) -> Option<Markup> {
    const BAR: f64 = 12.0;
    const LONGEST_NAME: usize = 18;
    let names = BTreeSet::from_iter(sides.iter().flat_map(|side| side.pass_ms.keys()));
    let longest = |name: &str| largest(sides.iter().filter_map(|it| it.pass_ms.get(name).copied()));
    let mut names = Vec::from_iter(names);
    names.sort_by(|a, b| longest(b).total_cmp(&longest(a)));
    let x = Axis::new(longest(names.first()?), 128.0, WIDTH - 48.0);
    let pitch = BAR * sides.len() as f64 + 12.0;
    let bottom = pitch * names.len() as f64 + 8.0;
    let shortened = |name: &str| match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    };
    let bars = html! {
        @for (at, label) in x.ticks() {
            line.grid x1=(at) x2=(at) y1="4" y2=(bottom) {}
            text.centre x=(at) y=(bottom + 16.0) { (label) }
        }
        text.centre x=((x.at(0.0) + x.at(f64::MAX)) / 2.0) y=(bottom + 33.0) { "ms" }
        @for (row, name) in names.iter().enumerate() {
            @let top = 12.0 + pitch * row as f64;
            text.end.name x=(x.at(0.0) - 8.0) y=(top + pitch / 2.0 - 2.0) { (shortened(name)) }
            @for (index, side) in sides.iter().enumerate() {
                @if let Some(&time) = side.pass_ms.get(*name) {
                    @let y = top + BAR * index as f64;
                    path.bar.(series(index)) d={ "M" (x.at(0.0)) " " (y + BAR / 2.0) "H" (x.at(time)) } {}
                    text.value x=(x.at(time) + 4.0) y=(y + BAR - 2.5) { (precise(time)) }
                }
            }
        }
    };
    Some(axes::drawing("The median time of each pass", bottom + 38.0, bars))
}

/// The medians at one picture size.
pub(super) struct AtSize {
    pub(super) name: String,
    pub(super) megapixels: f64,
    /// For each side.
    pub(super) frame_ms: Vec<f64>,
    pub(super) fill_ms: f64,
}

/// `points` must be in order of size, and there must be one.
pub(super) fn scaling(points: &[AtSize]) -> Markup {
    let times = points.iter().flat_map(|it| it.frame_ms.iter().copied().chain([it.fill_ms]));
    let axes = Axes::new(largest(points.iter().map(|it| it.megapixels)), largest(times));
    let curve = |class: &str, time: &dyn Fn(&AtSize) -> f64| {
        let place = |it: &AtSize| format!("{} {}", axes.x.at(it.megapixels), axes.y.at(time(it)));
        let places = Vec::from_iter(points.iter().map(place));
        html! { g.(class) {
            path.line d={ "M" (places.join("L")) } {}
            path.points d={ "M" (places.join("h0M")) "h0" } {}
        } }
    };
    let curves = html! {
        (curve("yardstick", &|point| point.fill_ms))
        @for side in 0..points[0].frame_ms.len() { (curve(&series(side), &|point| point.frame_ms[side])) }
    };
    axes.around("The median frame time at each size", "megapixels", curves)
}

/// How far from 1 a table's intervals are drawn, as a logarithm.
pub(super) fn reach<'a>(ratios: impl Iterator<Item = &'a Ratio>) -> f64 {
    let furthest = largest(ratios.map(|it| libm::log(it.ratio).abs()));
    (1.5 * furthest).max(0.1)
}

/// A ratio and its interval, either side of a line at 1.
pub(super) fn interval(ratio: &Ratio, reach: f64, tone: &str) -> Markup {
    let at =
        |ratio: f64| format!("{:.1}", 80.0 + 75.0 * (libm::log(ratio) / reach).clamp(-1.0, 1.0));
    html! {
        svg.interval.(tone) viewBox="0 0 160 20" aria-hidden="true" {
            line.one x1="80" x2="80" y1="0" y2="20" {}
            @if let Some([low, high]) = ratio.interval { path.line d={ "M" (at(low)) " 10H" (at(high)) } {} }
            path.points d={ "M" (at(ratio.ratio)) " 10h0" } {}
        }
    }
}

fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::FrameStats;

    fn plotted(frames: usize) -> String {
        let timing = Timing {
            frame_ms: FrameStats { median: 2.0, p99: 3.0, min: 1.0, noise: None },
            pass_ms: Default::default(),
            cpu_ms: 0.1,
            processor_ms: None,
            frames,
            each_frame_ms: (0..frames).map(|frame| 1.0 + (frame % 3) as f64).collect(),
        };
        assert!(passes(&[&timing]).is_none());
        frame_times(&[&timing]).0
    }

    #[test]
    fn a_long_run_is_plotted_in_groups() {
        assert_eq!(
            [1, 240, 100_000].map(|frames| plotted(frames).matches("h0").count()),
            [1, 240, 300]
        );
        assert!(plotted(100_000).len() < 15_000);
    }
}
