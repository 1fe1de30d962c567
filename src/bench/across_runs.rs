//! Comparing times from two runs, which may have met quite different loads.
//!
//! Nothing pairs their frames, and load can stretch a median fifty times over. So this leans on what
//! load leaves alone: it spares a run's fastest frame most, it hardly changes processor time, and it
//! shows in the yardsticks.

use serde::Serialize;

use super::timing::FrameStats;
use super::verdict::Verdict;

/// A change by this factor is never put down to the machine, once its load is allowed for.
const GROSS: f64 = 3.0;
/// The fastest frame is never excused a change by this factor, whatever the load.
const BEYOND_DOUBT: f64 = 10.0;
/// Processor time moves by up to this factor with what shares the caches and the cores.
const PROCESSOR_NOISE: f64 = 2.0;
/// With fewer frames, even the fastest may have been held up.
const MIN_FRAMES: usize = 4;

/// What one run says of one benchmark, in milliseconds. The first release had only the first three.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunTimes {
    pub(crate) frame_ms: FrameStats,
    pub(crate) fill_ms: Option<f64>,
    pub(crate) baseline_ms: Option<f64>,
    pub(crate) processor_ms: Option<f64>,
    pub(crate) load: Option<f64>,
    pub(crate) frames: Option<usize>,
}

/// One run's times over another's.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Ratios {
    /// Of the medians.
    pub(crate) ratio: f64,
    /// Of the fastest frames.
    pub(crate) min_ratio: f64,
    pub(crate) processor_ratio: Option<f64>,
    pub(crate) fill_ratio: Option<f64>,
    pub(crate) baseline_ratio: Option<f64>,
    pub(crate) load_ratio: f64,
    /// The factor by which noise alone could part the medians, if that is known.
    pub(crate) noise_ratio: Option<f64>,
}

impl Ratios {
    fn of(run: RunTimes, other: RunTimes) -> Self {
        let over = |time: fn(RunTimes) -> Option<f64>| Some(time(run)? / time(other)?);
        let fastest = |it: RunTimes| it.frame_ms.min.min(it.frame_ms.median);
        // Noise is a factor too. As milliseconds, a slow run's own could cover any slowdown.
        let [a, b] = [run, other].map(|it| Some(1.0 + it.frame_ms.noise? / it.frame_ms.median));
        Self {
            ratio: run.frame_ms.median / other.frame_ms.median,
            min_ratio: fastest(run) / fastest(other),
            processor_ratio: over(|it| it.processor_ms),
            fill_ratio: over(|it| it.fill_ms),
            baseline_ratio: over(|it| it.baseline_ms),
            load_ratio: run.load.unwrap_or(1.0) / other.load.unwrap_or(1.0),
            noise_ratio: a.or(b).zip(b.or(a)).map(|(a, b)| a * b),
        }
    }

    /// How much slower the machine itself may have been. Equal loads can hinder two runs unequally,
    /// so the whole of this run's `load` counts.
    fn drift(&self, load: Option<f64>) -> f64 {
        let signs = [self.fill_ratio, self.baseline_ratio, load];
        signs.into_iter().flatten().fold(1.0, f64::max)
    }

    /// Whether the median is slower by more than the noise and the machine explain.
    fn is_slower(&self, load: Option<f64>) -> bool {
        let Some(allowed) = self.noise_ratio.map(|noise| noise * self.drift(load)) else {
            return false;
        };
        // Load that the yardsticks missed leaves the fastest frame behind the median.
        self.ratio > allowed && (self.min_ratio > allowed || self.ratio > BEYOND_DOUBT * allowed)
    }

    /// Whether it is so much slower that neither run's noise matters.
    fn is_far_slower(&self) -> bool {
        let allowed = (GROSS * self.load_ratio.max(1.0)).min(BEYOND_DOUBT);
        self.min_ratio > allowed || self.processor_ratio.is_some_and(|it| it > PROCESSOR_NOISE)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Comparison {
    pub(crate) old_ms: f64,
    /// This run's over the earlier run's. Below 1, this run is faster.
    #[serde(flatten)]
    pub(crate) ratios: Ratios,
    /// Whether the medians differ by more than the noise. `None` if the runs were too short to tell.
    pub(crate) exceeds_noise: Option<bool>,
    /// It is undecided if the runs were too short, or if only the machine explains the medians.
    pub(crate) verdict: Verdict,
}

impl Comparison {
    pub(crate) fn between(old: RunTimes, new: RunTimes) -> Self {
        let (ratios, reversed) = (Ratios::of(new, old), Ratios::of(old, new));
        let are_long = [old, new].iter().all(|it| it.frames.is_none_or(|it| it >= MIN_FRAMES));
        let medians_apart = ratios.ratio.max(reversed.ratio);
        let findings = [
            (are_long && ratios.is_far_slower(), Verdict::Slower),
            (are_long && reversed.is_far_slower(), Verdict::Faster),
            (ratios.is_slower(new.load), Verdict::Slower),
            (reversed.is_slower(old.load), Verdict::Faster),
            (ratios.noise_ratio.is_some_and(|noise| medians_apart <= noise), Verdict::Same),
        ];
        let first = findings.into_iter().find_map(|(holds, verdict)| holds.then_some(verdict));
        let verdict = first.unwrap_or(Verdict::Undecided);
        // Readers of this field take its direction from the medians, which load can reverse.
        let exceeds_noise = match verdict {
            Verdict::Slower => Some(ratios.ratio > 1.0),
            Verdict::Faster => Some(ratios.ratio < 1.0),
            Verdict::Same | Verdict::Undecided => ratios.noise_ratio.map(|_| false),
        };
        Self { old_ms: old.frame_ms.median, ratios, exceeds_noise, verdict }
    }

    /// Whether the medians are apart, and a change in the machine could be why.
    pub(crate) fn blames_machine(&self) -> bool {
        self.verdict == Verdict::Undecided && self.exceeds_noise.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;

    /// A run as the first release wrote it.
    fn run(median: f64, noise: f64, min: f64, fill_ms: f64) -> RunTimes {
        RunTimes {
            frame_ms: FrameStats { median, p99: 2.0 * median, min, noise: Some(noise) },
            fill_ms: Some(fill_ms),
            baseline_ms: None,
            processor_ms: None,
            load: None,
            frames: None,
        }
    }

    /// Swapping the runs must swap faster and slower.
    #[track_caller]
    fn assert_verdict(old: RunTimes, new: RunTimes, wanted: Verdict) {
        let reversed = match wanted {
            Slower => Faster,
            other => other,
        };
        let found = [Comparison::between(old, new), Comparison::between(new, old)];
        assert_eq!(found.map(|it| it.verdict), [wanted, reversed], "{found:#?}");
    }

    #[test]
    fn on_a_steady_machine_a_tenth_shows_unless_the_yardsticks_moved_too() {
        let old = run(10.0, 0.2, 9.0, 1.0);
        assert_verdict(old, run(10.3, 0.2, 9.3, 1.0), Same);
        assert_verdict(old, run(11.0, 0.2, 9.9, 1.0), Slower);
        assert_verdict(old, run(11.0, 0.2, 9.9, 1.1), Undecided);
        assert!(Comparison::between(old, run(20.0, 0.4, 18.0, 2.0)).blames_machine());
    }

    #[test]
    fn no_noise_and_no_load_hides_a_fifteenfold_slowdown() {
        let (quiet, loaded) = (run(1.0, 0.05, 0.9, 0.4), run(20.0, 14.0, 1.1, 6.0));
        assert_verdict(quiet, RunTimes { load: Some(8.0), ..run(90.0, 95.0, 14.0, 6.0) }, Slower);
        assert_verdict(loaded, run(90.0, 95.0, 14.0, 6.0), Slower);
        // Here the earlier run's load outweighs the slowdown in the medians.
        let slow = run(15.0, 0.5, 13.5, 0.4);
        assert_verdict(loaded, slow, Slower);
        assert_eq!(Comparison::between(loaded, slow).exceeds_noise, Some(false));
    }

    #[test]
    fn load_alone_is_no_slowdown() {
        assert_verdict(run(0.67, 0.03, 0.6, 0.39), run(2.85, 1.7, 0.68, 0.4), Undecided);
        let long_frames = RunTimes { load: Some(4.0), ..run(39.4, 9.1, 17.7, 0.64) };
        assert_verdict(run(4.64, 1.2, 3.48, 0.37), long_frames, Undecided);
    }

    #[test]
    fn processor_time_sees_through_load() {
        let old = RunTimes { processor_ms: Some(8.0), ..run(4.0, 0.2, 3.5, 0.4) };
        let loaded = RunTimes { load: Some(4.0), ..run(30.0, 9.0, 12.0, 3.0) };
        assert_verdict(old, RunTimes { processor_ms: Some(9.0), ..loaded }, Undecided);
        assert_verdict(old, RunTimes { processor_ms: Some(17.0), ..loaded }, Slower);
    }

    #[test]
    fn short_runs_tell_only_a_gross_change() {
        let short = |ms: f64, frames| RunTimes {
            frame_ms: FrameStats { median: ms, p99: ms, min: ms, noise: None },
            frames: Some(frames),
            ..run(1.0, 0.0, 1.0, 1.0)
        };
        let exceeds = |new| Comparison::between(short(1.0, 8), new).exceeds_noise;
        assert_eq!(
            [short(2.0, 8), short(15.0, 8), short(15.0, 3)].map(exceeds),
            [None, Some(true), None]
        );
        assert_verdict(short(1.0, 8), run(2.0, 0.1, 1.9, 1.0), Slower);
    }
}
