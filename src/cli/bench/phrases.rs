//! The words for each finding, which the terminal and the report share.

use super::results::{Edits, Results, Row, UserShaders};
use crate::bench::{Clock, Comparison, Paired, PictureError, Ratio, Verdict};
use crate::render::{Quality, RendererKind};

pub(super) const CONFIDENCE: &str = "all intervals hold together in 19 runs of 20";

pub(super) fn number(value: f64) -> String {
    format!("{value:.2}")
}

pub(super) fn optional(value: Option<f64>) -> String {
    value.map_or("-".to_owned(), number)
}

/// A time or a ratio that is small, or whose last per cent matters.
pub(super) fn precise(value: f64) -> String {
    format!("{value:.3}")
}

/// A short name for one of those who are timed. The software renderer has only one quality.
pub(super) fn entrant(renderer: RendererKind, quality: Quality) -> String {
    match renderer {
        RendererKind::Gpu => format!("{} {}", renderer.name(), quality.name()),
        RendererKind::Software => renderer.name().to_owned(),
    }
}

/// How a time compares with another, given their ratio.
fn change(ratio: f64) -> String {
    match ratio {
        2.0.. => format!("{ratio:.1} times slower"),
        1.0.. => format!("{:.0}% slower", 100.0 * (ratio - 1.0)),
        0.5.. => format!("{:.0}% faster", 100.0 * (1.0 - ratio)),
        _ => format!("{:.1} times faster", ratio.recip()),
    }
}

pub(super) fn verdict(ratio: &Ratio) -> String {
    let Some(part) = ratio.largest_difference() else {
        return "undecided: too few pairs".to_owned();
    };
    // It is a bound, so it is rounded up.
    let bound = format!("no difference larger than {}%", (100.0 * part).ceil().max(1.0));
    match ratio.verdict {
        Verdict::Faster | Verdict::Slower => change(ratio.ratio),
        Verdict::Same => bound,
        Verdict::Undecided if part < 1.0 => format!("undecided: {bound}"),
        Verdict::Undecided => "undecided".to_owned(),
    }
}

pub(super) fn interval(ratio: &Ratio) -> String {
    let ends = |[low, high]: [f64; 2]| format!("{} to {}", precise(low), precise(high));
    ratio.interval.map_or("-".to_owned(), ends)
}

/// The frame and then each pass, by name.
pub(super) fn parts(paired: &Paired) -> impl Iterator<Item = (&str, &Ratio)> {
    let passes = paired.passes.iter().map(|(name, ratio)| (name.as_str(), ratio));
    let frame = if paired.frame_clock == Clock::Wall { "frame" } else { "frame*" };
    [(frame, &paired.frame)].into_iter().chain(passes)
}

pub(super) fn picture(picture: &PictureError) -> String {
    match (picture.pixels_beyond_tolerance, picture.different_pixels) {
        (1.., _) => "wrong".to_owned(),
        (0, 1..) => format!("within the tolerance of {}", picture.tolerance),
        (0, 0) => "the same".to_owned(),
    }
}

/// The same picture proves nothing about an edit that did not run, so this says both.
pub(super) fn users_picture(shaders: &UserShaders) -> String {
    let (picture, edits) = (picture(&shaders.picture), &shaders.edits);
    match &edits.unused_edits[..] {
        _ if edits.edited_files.is_empty() => format!("{picture}, as no file is edited"),
        [] => picture,
        unused => format!("{picture}; {} did not run", unused.join(", ")),
    }
}

pub(super) fn psnr(picture: &PictureError) -> String {
    picture.psnr.map_or("-".to_owned(), |decibels| format!("{decibels:.1} dB"))
}

pub(super) fn comparison(comparison: &Comparison) -> &'static str {
    match comparison.verdict {
        Verdict::Faster => "faster",
        Verdict::Slower => "slower",
        Verdict::Same => "within the noise",
        Verdict::Undecided if comparison.blames_machine() => "may be the machine",
        Verdict::Undecided => "too few frames to tell",
    }
}

pub(super) const COMPARISON_COLUMNS: [&str; 9] =
    ["earlier", "now", "/earlier", "noise", "min", "processor", "fill", "baseline", "load"];
pub(super) const COMPARISON_TITLE: &str =
    "Against the earlier run: the two medians, and then ratios";

/// The numbers under [`COMPARISON_COLUMNS`].
pub(super) fn comparison_numbers(row: &Row) -> Option<[String; 9]> {
    let Comparison { old_ms, ratios, .. } = row.comparison?;
    let numbers = [
        Some(old_ms),
        Some(row.builtin.timing.frame_ms.median),
        Some(ratios.ratio),
        ratios.noise_ratio,
        Some(ratios.min_ratio),
        ratios.processor_ratio,
        ratios.fill_ratio,
        ratios.baseline_ratio,
        Some(ratios.load_ratio),
    ];
    Some(numbers.map(optional))
}

/// What to say if any frame was judged by processor time.
pub(super) fn busy_machine(results: &Results) -> Option<&'static str> {
    let rows = results.results.iter();
    let entries = rows.flat_map(|row| row.shaders.iter().map(|it| &it.entry).chain([&row.builtin]));
    let mut verdicts = entries.filter_map(|entry| entry.paired.as_ref());
    verdicts.any(|paired| paired.frame_clock == Clock::Processor).then_some(
        "frame*: the machine was busy, so this is the processor time of all threads, without their waits",
    )
}

/// A sentence for each file that no result used.
pub(super) fn unused_edits(results: &Results) -> impl Iterator<Item = String> {
    let files = results.edits.iter().flat_map(|Edits { unused_edits, .. }| unused_edits);
    files.map(|file| format!("{file} did not run: its edits change no code that was timed"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_a_percentage_until_it_is_twofold() {
        let wanted = ["10% slower", "15.0 times slower", "10% faster", "4.0 times faster"];
        assert_eq!([1.1, 15.0, 0.9, 0.25].map(change), wanted);
    }

    #[test]
    fn the_bound_on_no_difference_is_the_far_end_rounded_up() {
        let said = |verdict, interval| {
            let ratio =
                Ratio { verdict, ratio: 1.0, interval, pairs: 9, reference_ms: 1.0, ms: 1.0 };
            super::verdict(&ratio)
        };
        assert_eq!(said(Verdict::Same, Some([0.979, 1.01])), "no difference larger than 3%");
        let wide = said(Verdict::Undecided, Some([0.99, 1.25]));
        assert_eq!(wide, "undecided: no difference larger than 25%");
        assert_eq!(said(Verdict::Undecided, None), "undecided: too few pairs");
    }
}
