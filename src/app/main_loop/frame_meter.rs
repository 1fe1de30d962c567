//! Averaging frame and pass times, so that the figures on screen stay still enough to read.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::platform::clock::Instant;
use crate::render::FrameReport;
use crate::ui::timings::Timings;

const INTERVAL: Duration = Duration::from_millis(500);

pub(super) struct FrameMeter {
    /// The averages over the last whole interval.
    pub(super) timings: Option<Timings>,
    began: Instant,
    reports: Vec<FrameReport>,
}

impl FrameMeter {
    pub(super) fn starting_at(now: Instant) -> Self {
        Self { timings: None, began: now, reports: Vec::new() }
    }

    /// Counts a frame that was shown at `now`.
    pub(super) fn record(&mut self, now: Instant, report: FrameReport) {
        let (renderer, world, elapsed) = (report.renderer.name(), report.world, now - self.began);
        let quality = report.quality.name();
        self.reports.push(report);
        if elapsed < INTERVAL {
            return;
        }
        let reports = std::mem::take(&mut self.reports);
        // Times come late from a GPU, and not every frame brings any.
        let frames = Vec::from_iter(reports.iter().filter_map(|report| report.time));
        let frame = frames.iter().sum::<Duration>().checked_div(frames.len() as u32);
        let timed = Vec::from_iter(reports.iter().filter(|report| !report.pass_ms.is_empty()));
        let mut passes = BTreeMap::<String, f64>::new();
        for (name, time) in timed.iter().flat_map(|report| &report.pass_ms) {
            *passes.entry(name.clone()).or_default() += time / timed.len() as f64;
        }
        // When frames are slow, a whole interval can pass without any.
        let earlier = self.timings.take().unwrap_or_default();
        self.began = now;
        self.timings = Some(Timings {
            frames_per_second: reports.len() as f64 / elapsed.as_secs_f64(),
            frame: frame.map(|time| time.as_secs_f64() * 1e3).or(earlier.frame),
            renderer,
            quality,
            world,
            passes: if timed.is_empty() { earlier.passes } else { passes.into_iter().collect() },
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::{Quality, RendererKind};

    #[test]
    fn only_the_frames_that_bring_times_count_towards_their_means() {
        let start = Instant::now();
        let mut meter = FrameMeter::starting_at(start);
        let timed: [&[(&str, f64)]; 5] = [&[], &[("a", 1.0), ("b", 3.0)], &[], &[("a", 2.0)], &[]];
        for (frame, passes) in (1..).zip(timed) {
            assert_eq!(meter.timings, None);
            let whole: f64 = passes.iter().map(|pass| pass.1).sum();
            let report = FrameReport {
                renderer: RendererKind::Gpu,
                quality: Quality::Low,
                world: [64, 48].into(),
                fault: None,
                time: (whole > 0.0).then(|| Duration::from_millis(whole as u64)),
                pass_ms: passes.iter().map(|&(name, time)| (name.to_owned(), time)).collect(),
            };
            meter.record(start + frame * Duration::from_millis(100), report);
        }
        let timings = meter.timings.unwrap();
        assert_eq!((timings.frames_per_second, timings.frame), (10.0, Some(3.0)));
        assert_eq!(timings.passes, [("a".to_owned(), 1.5), ("b".to_owned(), 1.5)]);
    }
}
