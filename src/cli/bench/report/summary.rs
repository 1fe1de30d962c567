//! The top of the report: what was run, and each result's verdicts on one line.

use maud::{Markup, html};

use crate::bench::{Entry, Ratio, Verdict};
use crate::cli::bench::phrases::{self, number, optional};
use crate::cli::bench::results::{Results, Row, UserShaders};
use crate::cli::console::counted;
use crate::source::Report;

pub(super) fn heading(results: &Results) -> Markup {
    html! {
        header {
            h1 { "cub3d bench" }
            p.quiet { (results.adapter) }
            @if let Some(row) = results.results.first() {
                p.quiet {
                    "cub3d " (env!("CARGO_PKG_VERSION"))
                    " · filter " (format!("{:?}", row.filter).to_lowercase())
                    @if !row.effects.is_empty() { " · effects " (row.effects.join(", ")) }
                    " · times in milliseconds"
                }
            }
        }
    }
}

pub(super) fn findings(results: &Results, warnings: &Report) -> Markup {
    let rows = &results.results;
    html! {
        @if let Some(check) = &results.check {
            @if check.ok { p.notice.good { b { "The check passed." } } }
            @for failure in &check.failures { p.notice.bad { b { "Check failed: " } (failure) } }
        }
        @for warning in warnings.diagnostics() {
            p.notice.doubtful { b { "Warning: " } (warning.message) }
        }
        section {
            h2 { "Results" }
            (overview(rows))
            @if let Some(note) = phrases::busy_machine(results) { p.quiet.small { (note) "." } }
            @if rows.iter().any(|row| row.comparison.is_some()) {
                h3 { (phrases::COMPARISON_TITLE) }
                (comparisons(rows))
            }
        }
    }
}

fn overview(rows: &[Row]) -> Markup {
    let has_rivals = rows.iter().any(|row| row.builtin.paired.is_some());
    let has_shaders = rows.iter().any(|row| row.shaders.is_some());
    let frame = |entry: &Entry| html! { @if let Some(it) = &entry.paired { (verdict(&it.frame)) } };
    html! {
        div.scroll { table {
            tr {
                th { "scene" } th { "size" } th { "renderer" } th { "quality" }
                @for title in ["median", "p99", "min", "fill", "baseline", "load"] { th.number { (title) } }
                @if has_rivals { th { "against the first" } }
                @if has_shaders { th { "your frame" } th { "your picture" } }
            }
            @for row in rows { tr {
                (label(row))
                @let times = row.builtin.timing.frame_ms;
                @for time in [times.median, times.p99, times.min, row.fill_ms] {
                    td.number { (number(time)) }
                }
                @for value in [row.baseline_ms, row.load] { td.number { (optional(value)) } }
                @if has_rivals { td { (frame(&row.builtin)) } }
                @if let Some(shaders) = &row.shaders {
                    td { (frame(&shaders.entry)) }
                    td.wraps { (picture(shaders)) }
                } @else if has_shaders { td {} td {} }
            } }
        } }
    }
}

fn comparisons(rows: &[Row]) -> Markup {
    let compared = |row| Some((row, phrases::comparison_numbers(row)?, row.comparison?));
    html! {
        div.scroll { table {
            tr {
                th { "scene" } th { "size" } th { "renderer" } th { "quality" }
                @for title in phrases::COMPARISON_COLUMNS { th.number { (title) } }
                th { "verdict" }
            }
            @for (row, numbers, comparison) in rows.iter().filter_map(compared) { tr {
                (label(row))
                @for number in numbers { td.number { (number) } }
                td { span.badge.(tone(comparison.verdict)) { (phrases::comparison(&comparison)) } }
            } }
        } }
    }
}

fn label(row: &Row) -> Markup {
    html! {
        td.wraps { b { (row.scene) } } td { (row.size()) }
        td { (row.renderer.name()) } td { (row.quality.name()) }
    }
}

pub(super) fn verdict(ratio: &Ratio) -> Markup {
    html! { span.badge.(tone(ratio.verdict)) { (phrases::verdict(ratio)) } }
}

/// The class that colours a verdict.
pub(super) fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Faster => "good",
        Verdict::Slower => "bad",
        Verdict::Same => "plain",
        Verdict::Undecided => "doubtful",
    }
}

fn picture(shaders: &UserShaders) -> Markup {
    let unused = shaders.edits.unused_edits.len();
    let tone = match shaders.picture.pixels_beyond_tolerance {
        1.. => "bad",
        0 if unused > 0 => "plain",
        0 => "good",
    };
    html! {
        span.badge.(tone) { (phrases::picture(&shaders.picture)) }
        @if unused > 0 { " " span.badge.doubtful { (counted(unused, "file")) " did not run" } }
    }
}
