//! Running one benchmark for everyone in the lineup, and making rows of what comes out.

use std::path::PathBuf;

use super::lineup::Lineup;
use super::results::{Edits, Row, UserShaders};
use crate::Error;
use crate::bench::{Benchmark, Patience, PicturePair};
use crate::render::{Gpu, Renderer};
use crate::source::printable;

pub(super) struct Runner<'a> {
    gpu: Gpu,
    lineup: &'a Lineup,
    pub(super) builtin: Vec<Renderer>,
    tolerance: u8,
}

pub(super) struct Outcome {
    /// One for each built-in renderer. The first has the user's shaders too.
    pub(super) rows: Vec<Row>,
    /// The view in which the user's shaders are furthest from the built-in ones.
    pub(super) worst: Option<PicturePair>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(gpu: Gpu, lineup: &'a Lineup, tolerance: u8) -> Result<Self, Error> {
        Ok(Self { builtin: lineup.open_builtin(&gpu)?, gpu, lineup, tolerance })
    }

    pub(super) fn run(
        &mut self,
        benchmark: &Benchmark,
        patience: Patience,
        on_frames: impl Fn(u64),
    ) -> Result<Outcome, Error> {
        // A new renderer has a black target, so no earlier picture can pass for the user's, and it
        // knows of no edit that ran in another scene.
        let mut user = self.lineup.open_users(&self.gpu)?;
        let compare = |user| benchmark.compare_pictures(&mut self.builtin[0], user, self.tolerance);
        let (picture, worst) = user.as_mut().map(compare).transpose()?.unzip();
        let measured = benchmark.measure(&mut self.builtin, user.as_mut(), patience, on_frames)?;

        let edited_files = names(self.lineup.edited_paths());
        let unused_edits = names(user.as_mut().map(Renderer::unused_edits).unwrap_or_default());
        let mut shaders = measured.user.zip(picture).map(|(entry, picture)| UserShaders {
            ratio: entry.timing.frame_ms.median / measured.builtin[0].timing.frame_ms.median,
            entry,
            picture,
            edits: Edits { edited_files, unused_edits },
        });
        let scene = benchmark.workload.scene_at_angle(0.0, benchmark.size);
        let each = measured.builtin.into_iter().zip(measured.fills_ms).zip(&self.builtin);
        let rows = each.map(|((builtin, fill_ms), renderer)| Row {
            scene: benchmark.workload.name.clone(),
            width: benchmark.size.x,
            height: benchmark.size.y,
            filter: scene.filter,
            renderer: renderer.kind_for(&scene),
            quality: renderer.quality(),
            effects: self.lineup.effect_names(),
            builtin,
            fill_ms,
            baseline_ms: measured.baseline_ms,
            load: measured.load,
            shaders: shaders.take(),
            comparison: None,
        });
        Ok(Outcome { rows: rows.collect(), worst })
    }
}

fn names(paths: Vec<PathBuf>) -> Vec<String> {
    paths.iter().map(|path| printable(&path.to_string_lossy())).collect()
}
