//! `bench --tune`: finding the best workgroup config for this adapter, and keeping it for play.

use serde::Serialize;

use super::arguments::{Arguments, workloads};
use super::phrases::number;
use super::results::VERSION;
use super::text::align;
use crate::Error;
use crate::bench::{Benchmark, BuiltinWorkload, FrameStats};
use crate::cli::{console, drivers};
use crate::render::{
    AdapterSummary, Quality, RenderOptions, RendererKind, Tuning, WorkgroupConfig,
};
use crate::source::Report;

#[derive(Serialize)]
struct Sweep {
    version: u32,
    adapter: AdapterSummary,
    renderer: RendererKind,
    quality: Quality,
    /// Each config that was tried, with the default first. `cuts` is its key in the JSON.
    cuts: Vec<Trial>,
    kept: WorkgroupConfig,
}

#[derive(Clone, Copy, Serialize)]
struct Trial {
    #[serde(flatten)]
    config: WorkgroupConfig,
    frame_ms: FrameStats,
}

pub(super) fn run(arguments: &Arguments, warnings: &mut Report) -> Result<(), Error> {
    // A tuning file that cannot be read is reported now, and not after the long sweep.
    Tuning::load().map_err(|problem| problem.to_error())?;
    let workloads = workloads(arguments, &[BuiltinWorkload::Game], warnings)?;
    let ([workload], &[size], &[(choice, quality)]) =
        (&workloads[..], &arguments.sizes[..], &arguments.entrants()[..])
    else {
        return Err(Error::argument(
            "`--tune` takes one scene, one size, one renderer and one quality",
        ));
    };
    let options = RenderOptions { choice, quality, ..RenderOptions::default() }.checked()?;
    let gpu = drivers::headless_gpu(arguments.adapter.as_deref())?;
    let mut renderer = options.open(gpu, Tuning::default())?;
    let scene = workload.scene_at_angle(0.0, size);
    let (kind, usual) = (renderer.kind_for(&scene), *renderer.workgroup_for(&scene));
    if kind == RendererKind::Software && !workload.is_flat() {
        return Err(Error::argument("`--tune` needs a flat scene for the software renderer"));
    }
    let mut candidates = WorkgroupConfig::candidates(renderer.gpu(), kind);
    candidates.retain(|&config| config != usual);
    candidates.insert(0, usual);

    let progress = console::progress_bar(candidates.len() as u64 * u64::from(arguments.frames));
    let benchmark = Benchmark { workload, size, frames: arguments.frames };
    let times = benchmark.sweep(&mut renderer, &candidates, |frames| progress.inc(frames))?;
    drop(progress);
    let trials = Vec::from_iter(
        candidates.into_iter().zip(times).map(|(config, frame_ms)| Trial { config, frame_ms }),
    );
    let kept = best(&trials);
    let path = Tuning::keep(renderer.gpu(), kind, kept)?;

    let sweep = Sweep {
        version: VERSION,
        adapter: renderer.gpu().summary(),
        renderer: kind,
        quality: renderer.quality(),
        cuts: trials,
        kept,
    };
    if arguments.json {
        return console::print_json(&sweep);
    }
    console::print(&format!(
        "{}\n\n{}\n\nKept in {}",
        sweep.adapter,
        sweep_text(&sweep),
        path.display()
    ))
}

/// The config to keep: the default, unless the fastest beats it by more than the noise.
fn best(trials: &[Trial]) -> WorkgroupConfig {
    let default = trials[0];
    let fastest = trials.iter().min_by(|a, b| a.frame_ms.median.total_cmp(&b.frame_ms.median));
    let is_clear = |fastest: &&Trial| fastest.frame_ms.differs_from(default.frame_ms) == Some(true);
    fastest.filter(is_clear).unwrap_or(&default).config
}

fn sweep_text(sweep: &Sweep) -> String {
    let default = sweep.cuts[0];
    let row = |&Trial { config, frame_ms }: &Trial| {
        let remarks = [(config == default.config, "default"), (config == sweep.kept, "kept")];
        let remarks = remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark));
        vec![
            config.workgroup_size.to_string(),
            config.strip_rows.to_string(),
            number(frame_ms.median),
            number(frame_ms.median / default.frame_ms.median),
            Vec::from_iter(remarks).join(", "),
        ]
    };
    align(
        &["workgroup", "strip rows", "median ms", "/default", ""],
        sweep.cuts.iter().map(row).collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_stays_unless_another_config_is_clearly_faster() {
        let trial = |strip_rows: u32, median: f64| Trial {
            config: WorkgroupConfig { workgroup_size: 8, strip_rows },
            frame_ms: FrameStats { median, p99: median, min: median, noise: Some(0.5) },
        };
        assert_eq!(best(&[trial(1, 10.0), trial(2, 9.1), trial(3, 20.0)]).strip_rows, 1);
        assert_eq!(best(&[trial(1, 10.0), trial(2, 8.9), trial(3, 8.0)]).strip_rows, 3);
    }
}
