//! `bench --check`: the results that fail a build.

use super::phrases;
use super::results::{Check, Results, Row};
use crate::bench::Verdict;

pub(super) fn of(results: &Results, is_compared: bool) -> Check {
    let rows = || results.results.iter();
    let idle = results.edits.iter().filter(|edits| edits.none_ran()).map(|edits| {
        let files = edits.unused_edits.join(", ");
        format!("none of the edits ran, so only built-in code was checked: {files}")
    });
    let unmatched = (is_compared && rows().all(|row| row.comparison.is_none()))
        .then(|| "no result has a match in the earlier run, so no time was checked".to_owned());
    let wrong_or_slow = rows().filter_map(wrong_picture).chain(rows().filter_map(slowdown));
    let failures = Vec::from_iter(wrong_or_slow.chain(idle).chain(unmatched));
    Check { ok: failures.is_empty(), failures }
}

fn wrong_picture(row: &Row) -> Option<String> {
    let picture = row.shaders.as_ref()?.picture;
    (picture.pixels_beyond_tolerance > 0).then(|| {
        format!(
            "the picture is wrong in {}: {} of {} pixels differ by more than {}, and the largest \
             error is {}",
            row.place(),
            picture.pixels_beyond_tolerance,
            picture.compared_pixels,
            picture.tolerance,
            picture.largest_error,
        )
    })
}

fn slowdown(row: &Row) -> Option<String> {
    let comparison = row.comparison.filter(|comparison| comparison.verdict == Verdict::Slower)?;
    Some(format!(
        "{} is slower than in the earlier run, on the {} renderer at {} quality: the median is {} ms \
         against {}, and the fastest frame takes {} times as long",
        row.place(),
        row.renderer.name(),
        row.quality.name(),
        phrases::number(row.builtin.timing.frame_ms.median),
        phrases::number(comparison.old_ms),
        phrases::number(comparison.ratios.min_ratio),
    ))
}
