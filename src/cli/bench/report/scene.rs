//! One scene's part of the report.

use maud::{Markup, html};

use super::{Extras, plots, summary};
use crate::bench::{Entry, Paired};
use crate::cli::bench::phrases::{self, precise};
use crate::cli::bench::results::Row;

/// One of those who drew a benchmark.
struct Side<'a> {
    name: String,
    entry: &'a Entry,
}

/// Everyone in one benchmark's rows, with the reference first.
fn sides(rows: &[Row]) -> Vec<Side<'_>> {
    let yours = rows.iter().filter_map(|row| row.shaders.as_ref());
    let yours = yours.map(|shaders| Side { name: "yours".to_owned(), entry: &shaders.entry });
    let builtin = rows.iter().map(|row| {
        let name = match (rows.len(), &row.shaders) {
            (1, Some(_)) => "built-in".to_owned(),
            _ => phrases::entrant(row.renderer, row.quality),
        };
        Side { name, entry: &row.builtin }
    });
    builtin.chain(yours).collect()
}

/// `rows` are all the results for the scene, and there must be one.
pub(super) fn section(rows: &[Row], extras: &Extras) -> Markup {
    let benchmarks = || rows.chunks(extras.rows_a_size);
    let mut by_size = Vec::from_iter(extras.smaller.chunks(extras.rows_a_size).chain(benchmarks()));
    by_size.sort_by_key(|rows| u64::from(rows[0].width) * u64::from(rows[0].height));
    let points = Vec::from_iter(by_size.into_iter().map(|rows| plots::AtSize {
        name: rows[0].size(),
        megapixels: f64::from(rows[0].width) * f64::from(rows[0].height) / 1e6,
        frame_ms: sides(rows).iter().map(|side| side.entry.timing.frame_ms.median).collect(),
        fill_ms: rows[0].fill_ms,
    }));
    html! {
        section {
            h2 { (rows[0].scene) }
            (extras.gallery)
            @for rows in benchmarks() { (benchmark(rows)) }
            h3 { "Scaling with size" }
            div.plots {
                figure {
                    figcaption {
                        b { "Median frame time" }
                        (legend(&sides(&rows[..extras.rows_a_size])))
                        span.key.yardstick { "fill" }
                    }
                    (plots::scaling(&points))
                }
                figure { (scaling_table(&sides(&rows[..extras.rows_a_size]), &points)) }
            }
        }
    }
}

fn benchmark(rows: &[Row]) -> Markup {
    let sides = sides(rows);
    let timings = Vec::from_iter(sides.iter().map(|side| &side.entry.timing));
    html! {
        h3 { "At " (rows[0].size()) }
        @if let Some(shaders) = &rows[0].shaders {
            p {
                "Your picture is " b { (phrases::users_picture(shaders)) } ". "
                @let picture = shaders.picture;
                (picture.different_pixels) " of " (picture.compared_pixels) " pixels differ"
                @if picture.psnr.is_some() {
                    ", the largest error is " (picture.largest_error)
                    ", and the PSNR is " (phrases::psnr(&picture))
                }
                "."
            }
        }
        @for side in &sides {
            @if let Some(paired) = &side.entry.paired { (verdicts(&sides[0].name, &side.name, paired)) }
        }
        div.plots {
            figure {
                figcaption { b { "Frame times" } (legend(&sides)) }
                (plots::frame_times(&timings))
            }
            figure {
                figcaption { b { "Median pass times" } (legend(&sides)) }
                @match plots::passes(&timings) {
                    Some(plot) => (plot),
                    None => p.quiet { "This adapter has no timestamps." },
                }
            }
        }
    }
}

fn legend(sides: &[Side]) -> Markup {
    html! {
        @for (index, side) in sides.iter().enumerate() { span.key.(plots::series(index)) { (side.name) } }
    }
}

fn verdicts(reference: &str, challenger: &str, paired: &Paired) -> Markup {
    let reach = plots::reach(phrases::parts(paired).map(|(_, ratio)| ratio));
    html! {
        div.scroll { table.verdicts {
            tr {
                th { "part" }
                @for title in [reference, challenger, "ratio", "interval", "pairs"] { th.number { (title) } }
                th.middle { "faster | slower" }
                th { "verdict" }
            }
            @for (name, ratio) in phrases::parts(paired) { tr {
                td.wraps { (name) }
                @for value in [ratio.reference_ms, ratio.ms, ratio.ratio] { td.number { (precise(value)) } }
                td.number { (phrases::interval(ratio)) }
                td.number { (ratio.pairs) }
                td.middle { (plots::interval(ratio, reach, summary::tone(ratio.verdict))) }
                td { (summary::verdict(ratio)) }
            } }
        } }
        p.quiet.small { "Timed in pairs;  " (phrases::CONFIDENCE) "." }
    }
}

fn scaling_table(sides: &[Side], points: &[plots::AtSize]) -> Markup {
    html! {
        div.scroll { table {
            tr {
                th { "size" } th.number { "megapixels" }
                @for side in sides { th.number { (side.name) } }
                th.number { "fill" }
            }
            @for point in points { tr {
                td { (point.name) } td.number { (precise(point.megapixels)) }
                @for &time in point.frame_ms.iter().chain([&point.fill_ms]) { td.number { (precise(time)) } }
            } }
        } }
    }
}
