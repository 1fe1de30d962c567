//! Collecting frame times, and their statistics.

use std::collections::BTreeMap;

use glam::UVec2;
use serde::{Deserialize, Serialize};

use super::pairs::Sample;
use crate::Error;
use crate::platform::clock;
use crate::render::{PassTimer, Renderer};
use crate::scene::Scene;

/// With fewer turns than this, the noise is not estimated.
const MIN_TURNS: usize = 3;
/// However steady one run is, the next can differ by this part of it.
const MIN_NOISE: f64 = 0.02;

/// Statistics of a run's frame times, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FrameStats {
    pub(crate) median: f64,
    pub(crate) p99: f64,
    pub(crate) min: f64,
    /// How far the median could move with nothing changed: half the range of the middle four fifths
    /// of the turns' medians.
    #[serde(default)]
    pub(crate) noise: Option<f64>,
}

impl FrameStats {
    /// Whether the medians are further apart than their noise, if that is known. It is for two that
    /// took turns in one run, and so met the same load.
    pub(crate) fn differs_from(self, other: Self) -> Option<bool> {
        let noise = self.noise.or(other.noise)? + other.noise.or(self.noise)?;
        Some((self.median - other.median).abs() > noise)
    }
}

/// One renderer's frame times in milliseconds, grouped by turn.
#[derive(Default)]
pub(super) struct Times(Vec<Vec<f64>>);

impl Times {
    /// Times `draw` on each scene.
    pub(super) fn take_turn<T>(
        &mut self,
        scenes: &[Scene],
        mut draw: impl FnMut(&Scene) -> Result<T, Error>,
    ) -> Result<(), Error> {
        self.0.push(Vec::new());
        scenes.iter().try_for_each(|scene| self.time(|| draw(scene)).map(drop))
    }

    /// Adds the time of `draw` to the latest turn, and returns it.
    fn time<T>(&mut self, draw: impl FnOnce() -> Result<T, Error>) -> Result<f64, Error> {
        let start = clock::now();
        std::hint::black_box(draw()?);
        let time = clock::since(start).as_secs_f64() * 1e3;
        self.0.last_mut().into_iter().for_each(|turn| turn.push(time));
        Ok(time)
    }

    /// The statistics of all the frames so far. At least one turn must have been taken.
    pub(super) fn stats(&self) -> FrameStats {
        let all = self.0.concat();
        let turns = Vec::from_iter(self.0.iter().map(|turn| percentile(turn, 50)));
        let (median, range) =
            (percentile(&all, 50), percentile(&turns, 90) - percentile(&turns, 10));
        let noise = (turns.len() >= MIN_TURNS).then(|| (range / 2.0).max(median * MIN_NOISE));
        FrameStats { median, p99: percentile(&all, 99), min: percentile(&all, 0), noise }
    }
}

/// What one set of shaders took. All times are milliseconds, and medians unless named otherwise.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Timing {
    pub(crate) frame_ms: FrameStats,
    /// The time in each pass, by name. It is empty if the adapter has no timestamps.
    pub(crate) pass_ms: BTreeMap<String, f64>,
    /// The part of a frame that goes on uploads and on recording commands.
    pub(crate) cpu_ms: f64,
    /// The time that all threads spent on a frame. Only a software adapter has it, since only there
    /// is the drawing part of it.
    pub(crate) processor_ms: Option<f64>,
    /// How many frames were timed.
    pub(crate) frames: usize,
    /// Each of their times, in the order that they were drawn.
    #[serde(skip)]
    pub(crate) each_frame_ms: Vec<f64>,
}

/// A renderer that is being timed.
pub(super) struct TimedRenderer<'a> {
    pub(super) renderer: &'a mut Renderer,
    timer: Option<PassTimer>,
    frames: Times,
    cpu: Vec<f64>,
    processor: Vec<f64>,
    passes: BTreeMap<String, Vec<f64>>,
}

impl<'a> TimedRenderer<'a> {
    pub(super) fn new(renderer: &'a mut Renderer) -> Self {
        let timer = PassTimer::new(renderer.gpu());
        let (frames, passes) = Default::default();
        Self { renderer, timer, frames, cpu: Vec::new(), processor: Vec::new(), passes }
    }

    pub(super) fn begin_turn(&mut self) {
        self.frames.0.push(Vec::new());
    }

    pub(super) fn take_turn(&mut self, scenes: &[Scene], size: UVec2) -> Result<(), Error> {
        self.begin_turn();
        scenes.iter().try_for_each(|scene| self.time_frame(scene, size).map(drop))?;
        if self.timer.is_some() {
            scenes.iter().try_for_each(|scene| self.time_passes(scene, size).map(drop))?;
        }
        Ok(())
    }

    /// Times the passes of one scene and then the whole of another. The first also fills the caches
    /// with this renderer's data, whichever drew last.
    pub(super) fn sample(
        &mut self,
        for_passes: &Scene,
        for_frame: &Scene,
        size: UVec2,
    ) -> Result<Sample, Error> {
        let passes = self.time_passes(for_passes, size)?;
        Ok(Sample { passes, ..self.time_frame(for_frame, size)? })
    }

    fn time_frame(&mut self, scene: &Scene, size: UVec2) -> Result<Sample, Error> {
        let before = clock::processor_time().filter(|_| self.renderer.gpu().is_software());
        let frame = self.frames.time(|| {
            let cpu_time = self.renderer.draw_and_wait(scene, size, None)?;
            self.cpu.push(cpu_time.as_secs_f64() * 1e3);
            Ok(())
        })?;
        let spent = before.and_then(|before| clock::processor_time()?.checked_sub(before));
        let processor = spent.map(|spent| spent.as_secs_f64() * 1e3);
        self.processor.extend(processor);
        Ok(Sample { frame, processor, passes: BTreeMap::new() })
    }

    /// Timestamps cost time themselves, so they get frames of their own.
    fn time_passes(&mut self, scene: &Scene, size: UVec2) -> Result<BTreeMap<String, f64>, Error> {
        self.renderer.draw_and_wait(scene, size, self.timer.as_mut())?;
        let times = self.timer.as_mut().map(PassTimer::take).transpose()?.unwrap_or_default();
        for (name, &time) in &times {
            self.passes.entry(name.clone()).or_default().push(time);
        }
        Ok(times)
    }

    pub(super) fn into_timing(self) -> Timing {
        let passes = self.passes.into_iter().map(|(name, times)| (name, percentile(&times, 50)));
        Timing {
            frame_ms: self.frames.stats(),
            pass_ms: passes.collect(),
            cpu_ms: percentile(&self.cpu, 50),
            processor_ms: (!self.processor.is_empty())
                .then(|| percentile(&self.processor, 50))
                .filter(|&time| time > 0.0),
            frames: self.cpu.len(),
            each_frame_ms: self.frames.0.concat(),
        }
    }
}

/// A percentile by the nearest-rank method. There must be at least one sample.
pub(crate) fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100).saturating_sub(1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let stats = Times(vec![(1..=200).rev().map(f64::from).collect()]).stats();
        assert_eq!(stats, FrameStats { median: 100.0, p99: 198.0, min: 1.0, noise: None });
    }

    #[test]
    fn only_a_difference_beyond_both_runs_noise_counts() {
        let run =
            |median: f64| Times(vec![vec![median - 1.0], vec![median], vec![median + 1.0]]).stats();
        assert_eq!(run(10.0).noise, Some(1.0));
        assert_eq!(run(10.0).differs_from(run(11.9)), Some(false));
        assert_eq!(run(10.0).differs_from(run(7.9)), Some(true));
        let short = FrameStats { noise: None, ..run(10.0) };
        assert_eq!((short.differs_from(short), short.differs_from(run(13.0))), (None, Some(true)));
    }
}
