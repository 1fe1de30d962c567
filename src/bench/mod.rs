//! Timing the shaders against the adapter's limit and against a CPU baseline.

mod baseline;
mod scenes;

use std::collections::BTreeMap;
use std::time::Instant;

use glam::UVec2;
use serde::Serialize;

use crate::Error;
use crate::render::{PassTimer, Renderer};
use crate::scene::Filter;
use baseline::Baseline;
pub(crate) use scenes::{BuiltinScene, Subject};

/// Contenders take turns this many frames at a time: long enough to warm their caches, and short
/// enough that the machine's noise falls on all alike.
const FRAMES_A_TURN: usize = 8;
const WARM_UP_FRAMES: usize = 3;

/// All times are milliseconds, and medians unless named otherwise.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Measurement {
    pub(crate) scene: String,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) filter: Filter,
    pub(crate) frame_ms: Spread,
    /// Empty if the adapter has no timestamps.
    pub(crate) pass_ms: BTreeMap<&'static str, f64>,
    pub(crate) fill_ms: f64,
    /// `None` for a scene that the baseline cannot draw.
    pub(crate) baseline_ms: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Spread {
    pub(crate) median: f64,
    pub(crate) p99: f64,
    pub(crate) min: f64,
}

impl Spread {
    /// Nearest-rank percentiles of at least one sample.
    fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        let percentile = |percent: usize| samples[(samples.len() * percent).div_ceil(100) - 1];
        Self { median: percentile(50), p99: percentile(99), min: samples[0] }
    }
}

/// Turns the camera once around over `frames`, calling `on_frames` with each batch's length.
pub(crate) fn measure(
    renderer: &mut Renderer,
    subject: &Subject,
    size: UVec2,
    frames: u32,
    mut on_frames: impl FnMut(u64),
) -> Result<Measurement, Error> {
    let scenes: Vec<_> = (0..frames)
        .map(|frame| subject.turned(360.0 * f64::from(frame) / f64::from(frames)))
        .collect();
    let mut baseline = Baseline::new(&scenes[0], size);
    let mut timer = PassTimer::new(renderer.gpu());
    for _ in 0..WARM_UP_FRAMES {
        renderer.fill_and_wait(&scenes[0], size)?;
        renderer.draw_and_wait(&scenes[0], size, None)?;
        if let Some(baseline) = &mut baseline {
            baseline.draw(&scenes[0]);
        }
    }

    let (mut ours, mut fill, mut cpu) = (Vec::new(), Vec::new(), Vec::new());
    let mut passes: BTreeMap<&'static str, Vec<f64>> = BTreeMap::new();
    for turn in scenes.chunks(FRAMES_A_TURN) {
        for scene in turn {
            fill.push(milliseconds(|| renderer.fill_and_wait(scene, size))?);
        }
        for scene in turn {
            ours.push(milliseconds(|| renderer.draw_and_wait(scene, size, None))?);
        }
        // Timestamps cost time themselves, so they get frames of their own.
        if let Some(timer) = &mut timer {
            for scene in turn {
                renderer.draw_and_wait(scene, size, Some(timer))?;
                timer
                    .take()?
                    .into_iter()
                    .for_each(|(name, time)| passes.entry(name).or_default().push(time));
            }
        }
        if let Some(baseline) = &mut baseline {
            for scene in turn {
                cpu.push(milliseconds(|| Ok(std::hint::black_box(baseline.draw(scene))))?);
            }
        }
        on_frames(turn.len() as u64);
    }
    Ok(Measurement {
        scene: subject.name.clone(),
        width: size.x,
        height: size.y,
        filter: scenes[0].filter,
        frame_ms: Spread::of(ours),
        pass_ms: passes.into_iter().map(|(name, times)| (name, Spread::of(times).median)).collect(),
        fill_ms: Spread::of(fill).median,
        baseline_ms: baseline.map(|_| Spread::of(cpu).median),
    })
}

fn milliseconds<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<f64, Error> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Gpu;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let spread = Spread::of((1..=200).rev().map(f64::from).collect());
        assert_eq!(spread, Spread { median: 100.0, p99: 198.0, min: 1.0 });
        assert_eq!(Spread::of(vec![7.0]), Spread { median: 7.0, p99: 7.0, min: 7.0 });
    }

    /// The ratio between them means something only if both do the same work.
    #[test]
    fn the_baseline_draws_the_same_picture_as_the_shaders() {
        let subject = Subject::builtin(BuiltinScene::Classic, Filter::Nearest).unwrap();
        assert_eq!(subject.turned(0.0).sprites.len(), 8);
        let size = UVec2::new(320, 180);
        let mut renderer = Renderer::new(Gpu::headless(None).unwrap());
        let mut baseline = Baseline::new(&subject.turned(0.0), size).unwrap();
        for degrees in (7..360).step_by(30) {
            let scene = subject.turned(degrees.into());
            let ours = renderer.capture(&scene, size).unwrap();
            let pairs = ours.pixels().zip(baseline.draw(&scene));
            let different =
                pairs.filter(|(ours, theirs)| ours.0 != theirs.to_le_bytes()[..3]).count();
            assert!(different < 320 * 180 / 100, "{different} pixels differ at {degrees} degrees");
        }
    }
}
