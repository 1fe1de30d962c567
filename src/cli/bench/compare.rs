//! `bench --compare`: this run against an earlier one's JSON.

use std::path::Path;

use serde::Deserialize;

use super::results::{Results, Row, VERSION};
use crate::Error;
use crate::bench::{Comparison, FrameStats, RunTimes};
use crate::platform::files;
use crate::platform::versioned::{self, Format, Json, Refusal};
use crate::render::{AdapterSummary, Quality, RendererKind};
use crate::scene::Filter;
use crate::source::{Diagnostic, Report};

#[derive(Deserialize)]
pub(super) struct OldResults {
    adapter: AdapterSummary,
    results: Vec<OldResult>,
}

#[derive(Deserialize)]
struct OldResult {
    scene: String,
    width: u32,
    height: u32,
    filter: Filter,
    /// The first release had one renderer, and did not name it.
    renderer: Option<RendererKind>,
    /// The first release had what is now the lowest.
    #[serde(default = "lowest")]
    quality: Quality,
    #[serde(default)]
    effects: Vec<String>,
    frame_ms: FrameStats,
    frames: Option<usize>,
    fill_ms: Option<f64>,
    baseline_ms: Option<f64>,
    processor_ms: Option<f64>,
    load: Option<f64>,
}

fn lowest() -> Quality {
    Quality::Low
}

impl OldResults {
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let mut report = Report::default();
        let source = files::read_source(path, &mut report).ok_or_else(|| Error::file(report))?;
        versioned::parse(&source).map_err(|refusal| {
            let (cause, place) = match refusal {
                Refusal::Newer { version } => {
                    (format!("its version is {version}, from a newer cub3d"), None)
                }
                Refusal::Damaged { cause, place } => (cause, place),
            };
            let message = format!("cannot compare with {}: {cause}", path.display());
            let fault = Diagnostic::error("comparison", message)
                .help("`cub3d bench --json` prints such a file");
            Error::file(place.into_iter().fold(fault, |fault, place| fault.at(place, "")))
        })
    }

    /// The earlier result for the same workload, size and filter. Where there are several, the one
    /// with the same effects, quality and renderer is taken.
    fn find(&self, new: &Row) -> Option<&OldResult> {
        let alike = self.results.iter().filter(|old| {
            (&old.scene, old.width, old.height, old.filter)
                == (&new.scene, new.width, new.height, new.filter)
        });
        alike.min_by_key(|old| {
            (
                old.effects != new.effects,
                old.quality != new.quality,
                old.renderer != Some(new.renderer),
            )
        })
    }

    pub(super) fn compare(&self, new: &Row) -> Option<Comparison> {
        let &OldResult { frame_ms, frames, fill_ms, baseline_ms, processor_ms, load, .. } =
            self.find(new)?;
        let before = RunTimes { frame_ms, frames, fill_ms, baseline_ms, processor_ms, load };
        let now = RunTimes {
            frame_ms: new.builtin.timing.frame_ms,
            frames: Some(new.builtin.timing.frames),
            fill_ms: Some(new.fill_ms),
            baseline_ms: new.baseline_ms,
            processor_ms: new.builtin.timing.processor_ms,
            load: new.load,
        };
        Some(Comparison::between(before, now))
    }

    /// What makes a comparison mean less than it seems to.
    pub(super) fn caveats(&self, new: &Results) -> Vec<String> {
        let mut caveats = Vec::from_iter(
            (self.adapter != new.adapter)
                .then(|| format!("the earlier run was on another adapter: {}", self.adapter)),
        );
        for caveat in new.results.iter().flat_map(|row| self.caveats_for(row)) {
            if !caveats.contains(&caveat) {
                caveats.push(caveat);
            }
        }
        caveats
    }

    fn caveats_for(&self, new: &Row) -> Vec<String> {
        let Some(old) = self.find(new) else {
            return vec![format!("the earlier run has no {} with this filter", new.place())];
        };
        let list = |effects: &[String]| match effects {
            [] => "no effect".to_owned(),
            _ => effects.join(", "),
        };
        let effects = (old.effects != new.effects).then(|| {
            let (before, now) = (list(&old.effects), list(&new.effects));
            format!("the earlier run drew {before}, and this one {now}: the ratios include that")
        });
        let quality = (old.quality != new.quality).then(|| {
            let (before, now) = (old.quality.name(), new.quality.name());
            format!("the earlier run was at {before} quality, and this one at {now}: the ratios include that")
        });
        let machine = new.comparison.filter(Comparison::blames_machine).map(|_| {
            let place = new.place();
            format!("the time of {place} changed, but the machine's speed or load could explain it")
        });
        let short = new.comparison.filter(|it| it.exceeds_noise.is_none()).map(|_| {
            "the runs are too short to know their noise: give one at least 17 `--frames`".to_owned()
        });
        [effects, quality, machine, short].into_iter().flatten().collect()
    }
}

impl Format for OldResults {
    type Syntax = Json;
    const VERSION: u32 = VERSION;

    fn validate(&self) -> Result<(), String> {
        for (index, result) in self.results.iter().enumerate() {
            let FrameStats { median, min, noise, .. } = result.frame_ms;
            let times = [
                ("median", Some(median)),
                ("min", Some(min)),
                ("fill_ms", result.fill_ms),
                ("baseline_ms", result.baseline_ms),
                ("processor_ms", result.processor_ms),
                ("load", result.load),
            ];
            let number = index + 1;
            if let Some((name, _)) = times.iter().find(|(_, time)| time.is_some_and(|it| it <= 0.0))
            {
                return Err(format!("the `{name}` of result {number} is not above 0"));
            }
            if noise.is_some_and(|noise| noise < 0.0) {
                return Err(format!("the `noise` of result {number} is below 0"));
            }
        }
        Ok(())
    }
}
