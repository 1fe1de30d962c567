//! What `cub3d bench --json` prints.

use serde::Serialize;

use crate::bench::Measurement;
use crate::render::AdapterSummary;

/// The JSON has a version, since people keep results to compare with later.
pub(super) const VERSION: u32 = 1;

#[derive(Serialize)]
pub(super) struct Results {
    pub(super) version: u32,
    pub(super) adapter: AdapterSummary,
    pub(super) results: Vec<Row>,
}

#[derive(Serialize)]
pub(super) struct Row {
    #[serde(flatten)]
    pub(super) measurement: Measurement,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) comparison: Option<Comparison>,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Comparison {
    pub(super) old_ms: f64,
    /// This run's median over the earlier run's. Below 1, this run is faster.
    pub(super) ratio: f64,
    /// Whether the medians differ by more than the noise. `None` if both runs were too short to
    /// tell.
    pub(super) exceeds_noise: Option<bool>,
}
