//! `bench --report`: one page of verdicts, plots and pictures, which needs no script and no other
//! file. `maud` escapes all text, so a user's names stay text.

mod axes;
mod gallery;
mod plots;
mod scene;
mod summary;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use glam::UVec2;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::arguments::Arguments;
use super::results::{Results, Row};
use super::runner::Runner;
use crate::Error;
use crate::bench::{Benchmark, Patience, PicturePair, Workload};
use crate::platform::output::OutputFile;
use crate::source::Report;

/// One size shows no scaling, so these quarters of its sides are timed too, for the plot alone.
const SMALLER_QUARTERS: [u32; 3] = [1, 2, 3];
const FRAMES_WHEN_SMALLER: u32 = 32;

pub(super) struct Page {
    file: OutputFile,
    scenes: Vec<Extras>,
}

/// What the page shows of a scene beyond its results.
struct Extras {
    /// How many of the results are this scene's, and how many of them each size has.
    rows: usize,
    rows_a_size: usize,
    smaller: Vec<Row>,
    gallery: Markup,
}

impl Page {
    pub(super) fn check(path: &Path) -> Result<Self, Error> {
        let ending = path.extension().unwrap_or_default();
        if !["html", "htm"].iter().any(|known| ending.eq_ignore_ascii_case(known)) {
            let path = path.display();
            return Err(Error::argument(format!(
                "cannot write a report to {path}: end its name in `.html`"
            )));
        }
        Ok(Self { file: OutputFile::check(path)?, scenes: Vec::new() })
    }

    /// Gathers what the page needs of a scene whose results have just been added to the others.
    pub(super) fn add_scene(
        &mut self,
        workload: &Workload,
        arguments: &Arguments,
        runner: &mut Runner,
        users_worst: Option<&PicturePair>,
    ) -> Result<(), Error> {
        let (sizes, frames) = (&arguments.sizes, arguments.frames.min(FRAMES_WHEN_SMALLER));
        let mut smaller = Vec::new();
        if let &[only] = &sizes[..] {
            let hasty = Patience { risk: 1.0, time_limit: Duration::ZERO };
            for size in SMALLER_QUARTERS.map(|quarters| (only * quarters / 4).max(UVec2::ONE)) {
                smaller
                    .extend(runner.run(&Benchmark { workload, size, frames }, hasty, drop)?.rows);
            }
        }
        let benchmark = Benchmark { workload, size: sizes[0], frames };
        let gallery =
            gallery::of(&benchmark, &mut runner.builtin, users_worst, arguments.tolerance)?;
        let rows_a_size = runner.builtin.len();
        self.scenes.push(Extras { rows: rows_a_size * sizes.len(), rows_a_size, smaller, gallery });
        Ok(())
    }

    pub(super) fn write(self, results: &Results, warnings: &Report) -> Result<(), Error> {
        let mut rest = &results.results[..];
        let scenes = Vec::from_iter(
            self.scenes.iter().filter_map(|extras| Some((rest.split_off(..extras.rows)?, extras))),
        );
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "cub3d bench" }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    (summary::heading(results))
                    (summary::findings(results, warnings))
                    @for (rows, extras) in scenes { (scene::section(rows, extras)) }
                }
            }
        };
        self.file.write(|file| file.write_all(page.0.as_bytes()))
    }
}
