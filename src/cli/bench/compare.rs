//! `bench --compare`: this run against an earlier one's JSON.

use std::path::Path;

use serde::Deserialize;

use super::results::{Comparison, Results, VERSION};
use crate::Error;
use crate::bench::{FrameStats, Measurement};
use crate::platform::files;
use crate::platform::versioned::{self, Format, Json, Refusal};
use crate::render::{AdapterSummary, RendererKind};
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
    frame_ms: FrameStats,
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

    /// Compares a result with the earlier run's for the same workload, size and filter, if there is
    /// one. Where there are several, the one from the same renderer is taken.
    pub(super) fn compare(&self, new: &Measurement) -> Option<Comparison> {
        let alike = self.results.iter().filter(|old| {
            (&old.scene, old.width, old.height, old.filter)
                == (&new.scene, new.width, new.height, new.filter)
        });
        let old = alike.min_by_key(|old| old.renderer != Some(new.renderer))?;
        let (old, new) = (old.frame_ms, new.timing.frame_ms);
        let ratio = new.median / old.median;
        Some(Comparison { old_ms: old.median, ratio, exceeds_noise: new.differs_from(old) })
    }

    pub(super) fn caveats(&self, new: &Results) -> impl Iterator<Item = Diagnostic> {
        let adapter = (self.adapter != new.adapter)
            .then(|| format!("the earlier run was on another adapter: {}", self.adapter));
        let unmatched = new.results.iter().filter(|row| row.comparison.is_none()).map(|row| {
            let Measurement { scene, width, height, .. } = &row.measurement;
            format!("the earlier run has no {scene} at {width}x{height} with this filter")
        });
        adapter.into_iter().chain(unmatched).map(|caveat| Diagnostic::warning("comparison", caveat))
    }
}

impl Format for OldResults {
    type Syntax = Json;
    const VERSION: u32 = VERSION;

    fn validate(&self) -> Result<(), String> {
        let is_usable = self.results.iter().all(|result| result.frame_ms.median > 0.0);
        is_usable.then_some(()).ok_or_else(|| "a median is not above 0".to_owned())
    }
}
