//! `bench --compare`: this run against an earlier one's JSON.

use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Results, VERSION};
use crate::Error;
use crate::bench::{Measurement, Spread};
use crate::render::{AdapterSummary, Kind};
use crate::scene::Filter;
use crate::source::{Diagnostic, Report, Source};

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
    renderer: Option<Kind>,
    frame_ms: Spread,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Comparison {
    pub(super) old_ms: f64,
    /// Below 1 this run is faster.
    pub(super) ratio: f64,
    /// `None` if both runs were too short to tell.
    pub(super) exceeds_noise: Option<bool>,
}

impl OldResults {
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let mut report = Report::default();
        let source = Source::read(path, &mut report).ok_or_else(|| Error::file(report))?;
        let Header { version } = parse(&source)?;
        if version > VERSION {
            return Err(unusable(path, &format!("its version is {version}, from a newer cub3d")));
        }
        let old: Self = parse(&source)?;
        match old.results.iter().all(|result| result.frame_ms.median > 0.0) {
            true => Ok(old),
            false => Err(unusable(path, "a median is not above 0")),
        }
    }

    /// `None` if the earlier run did not have this scene, size and filter. If it had them with both
    /// renderers, the same one is taken.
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

fn parse<T: DeserializeOwned>(source: &Arc<Source>) -> Result<T, Error> {
    serde_json::from_str(source.whole().text)
        .map_err(|cause| unusable(source.path(), &cause.to_string()))
}

fn unusable(path: &Path, cause: &str) -> Error {
    let message = format!("cannot compare with {}: {cause}", path.display());
    Error::file(
        Diagnostic::error("comparison", message).help("`cub3d bench --json` prints such a file"),
    )
}
