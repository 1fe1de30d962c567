//! What `cub3d bench --json` prints. Times are milliseconds, and medians unless named otherwise.

use serde::Serialize;

use crate::bench::{Comparison, Entry, PictureError};
use crate::render::{AdapterSummary, Quality, RendererKind};
use crate::scene::Filter;

/// The JSON has a version, since people keep results to compare with later.
pub(super) const VERSION: u32 = 1;

#[derive(Serialize)]
pub(super) struct Results {
    pub(super) version: u32,
    pub(super) adapter: AdapterSummary,
    pub(super) results: Vec<Row>,
    /// Only with `--shaders`. A file counts as unused here if it was in every result.
    #[serde(flatten)]
    pub(super) edits: Option<Edits>,
    /// Only with `--check`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) check: Option<Check>,
}

/// One renderer's result for one scene at one size.
#[derive(Serialize)]
pub(super) struct Row {
    pub(super) scene: String,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) filter: Filter,
    pub(super) renderer: RendererKind,
    pub(super) quality: Quality,
    pub(super) effects: Vec<String>,
    #[serde(flatten)]
    pub(super) builtin: Entry,
    pub(super) fill_ms: f64,
    /// The CPU baseline's time, or `None` for a workload that it cannot draw.
    pub(super) baseline_ms: Option<f64>,
    /// How busy the machine was, where 1 is idle. `None` if the benchmark was too short to tell.
    pub(super) load: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shaders: Option<UserShaders>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) comparison: Option<Comparison>,
}

impl Row {
    pub(super) fn size(&self) -> String {
        format!("{}x{}", self.width, self.height)
    }

    pub(super) fn place(&self) -> String {
        format!("{} at {}", self.scene, self.size())
    }
}

/// How a user's shaders did against the built-in ones.
#[derive(Serialize)]
pub(super) struct UserShaders {
    #[serde(flatten)]
    pub(super) entry: Entry,
    /// Their median frame time over the built-in shaders'. Below 1, the user's are faster.
    pub(super) ratio: f64,
    #[serde(flatten)]
    pub(super) picture: PictureError,
    #[serde(flatten)]
    pub(super) edits: Edits,
}

#[derive(Clone, Serialize)]
pub(super) struct Edits {
    /// The files of the folder that are new, or differ from the built-in ones.
    pub(super) edited_files: Vec<String>,
    /// Those of them that changed nothing in any pass that ran.
    pub(super) unused_edits: Vec<String>,
}

impl Edits {
    /// Whether there are edits, and yet only built-in code ran.
    pub(super) fn none_ran(&self) -> bool {
        !self.edited_files.is_empty() && self.unused_edits.len() == self.edited_files.len()
    }

    /// What is still unused after both runs of one folder.
    pub(super) fn and(mut self, other: Self) -> Self {
        self.unused_edits.retain(|file| other.unused_edits.contains(file));
        self
    }
}

#[derive(Serialize)]
pub(super) struct Check {
    pub(super) ok: bool,
    pub(super) failures: Vec<String>,
}
