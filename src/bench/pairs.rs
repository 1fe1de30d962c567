//! Collecting pairs of times for the frame and for each pass, and judging them together.

use std::collections::BTreeMap;

use serde::Serialize;

use super::verdict::{Ratio, Verdict};

/// A pass is not waited for once its doubt is less than this part of the frame.
const NEGLIGIBLE: f64 = 0.005;
/// Above this load, waiting for a core drowns a small change in a software adapter's wall time.
const BUSY: f64 = 1.15;

/// What a frame is timed by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Clock {
    Wall,
    /// The time that all threads ran, which leaves out their waits for a core.
    Processor,
}

/// The verdicts on one challenger.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Paired {
    pub(crate) frame_clock: Clock,
    pub(crate) frame: Ratio,
    /// For each pass that both sides ran.
    pub(crate) passes: BTreeMap<String, Ratio>,
}

impl Paired {
    /// Whether more pairs could tell nothing that matters.
    pub(super) fn is_settled(&self) -> bool {
        let is_negligible = |pass: &Ratio| {
            let doubt_ms = pass.largest_difference().map(|part| part * pass.reference_ms);
            doubt_ms.is_some_and(|doubt| doubt < NEGLIGIBLE * self.frame.reference_ms)
        };
        let is_decided = |ratio: &Ratio| ratio.verdict != Verdict::Undecided;
        is_decided(&self.frame)
            && self.passes.values().all(|it| is_decided(it) || is_negligible(it))
    }
}

/// What one side took to draw one view, in milliseconds.
#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    pub(super) frame: f64,
    pub(super) processor: Option<f64>,
    pub(super) passes: BTreeMap<String, f64>,
}

impl Sample {
    /// Keeps the shorter of each time that waiting can stretch.
    pub(super) fn keep_best(&mut self, other: Self) {
        self.frame = self.frame.min(other.frame);

        for (name, time) in other.passes {
            self.passes.entry(name).and_modify(|best| *best = best.min(time)).or_insert(time);
        }
    }
}

/// The reference's and a challenger's times for the same views.
#[derive(Default)]
pub(super) struct Pairs {
    frames: Vec<[f64; 2]>,
    processor: Vec<[f64; 2]>,
    passes: BTreeMap<String, Vec<[f64; 2]>>,
}

impl Pairs {
    /// Waiting does not stretch processor time, so there every try makes a pair.
    pub(super) fn add_try(&mut self, reference: &Sample, challenger: &Sample) {
        self.processor.extend(reference.processor.zip(challenger.processor).map(<[f64; 2]>::from));
    }

    pub(super) fn add_best(&mut self, reference: &Sample, challenger: &Sample) {
        self.frames.push([reference.frame, challenger.frame]);

        for (name, &time) in &reference.passes {
            if let Some(&other) = challenger.passes.get(name) {
                self.passes.entry(name.clone()).or_default().push([time, other]);
            }
        }
    }

    /// `risk` is the chance that any interval misses. The frame's two clocks get a quarter each, and
    /// the passes share the rest. There must be a pair.
    pub(super) fn judge(&self, risk: f64, load: Option<f64>) -> Paired {
        let (frame_clock, frames) =
            match load.is_some_and(|load| load > BUSY) && !self.processor.is_empty() {
                true => (Clock::Processor, &self.processor),
                false => (Clock::Wall, &self.frames),
            };
        let for_a_pass = risk / 2.0 / self.passes.len() as f64;
        let passes =
            self.passes.iter().map(|(name, pairs)| (name.clone(), Ratio::of(pairs, for_a_pass)));
        Paired { frame_clock, frame: Ratio::of(frames, risk / 4.0), passes: passes.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds pairs until they settle, on a machine whose speed wanders, that holds up one time in
    /// ten by up to twenty times, and that favours whoever goes second.
    fn simulate(true_ratio: f64, random: &mut fastrand::Rng) -> Paired {
        let (mut pairs, mut speed) = (Pairs::default(), 1.0_f64);
        for count in 1..=2000 {
            speed = (speed * (0.9 + 0.2 * random.f64())).clamp(0.5, 3.0);
            let order = if random.bool() { [1.0, 0.97] } else { [0.97, 1.0] };
            let mut sample = |ms: f64| {
                let mut time = || {
                    let delay = if random.u8(..10) == 0 { 20.0 * random.f64() } else { 0.0 };
                    ms * speed * (1.0 + 0.2 * random.f64() + delay)
                };
                let passes = ["a", "b", "c", "d"].map(|name| (name.to_owned(), time() / 4.0));
                Sample { frame: time(), processor: None, passes: passes.into() }
            };
            pairs.add_best(&sample(4.0 * order[0]), &sample(4.0 * true_ratio * order[1]));
            if count % 8 == 0 && pairs.judge(0.05, None).is_settled() {
                break;
            }
        }
        pairs.judge(0.05, None)
    }

    #[test]
    fn on_a_noisy_machine_equals_are_the_same_and_a_tenth_is_found() {
        let mut random = fastrand::Rng::with_seed(7);
        for (true_ratio, wanted) in
            [(1.0, Verdict::Same), (1.1, Verdict::Slower), (0.9, Verdict::Faster)]
        {
            let is_right = |_: &u32| {
                let Paired { frame, passes, .. } = simulate(true_ratio, &mut random);
                passes.values().chain([&frame]).all(|ratio| ratio.verdict == wanted)
            };
            let right = (0..100).filter(is_right).count();
            assert!(right >= 95, "{right} at {true_ratio}");
        }
    }

    #[test]
    fn a_busy_machine_is_judged_by_processor_time_where_there_is_any() {
        let judged = |processor: [Option<f64>; 2], load| {
            let mut pairs = Pairs::default();
            let [a, b] =
                processor.map(|processor| Sample { frame: 8.0, processor, passes: [].into() });
            for _ in 0..20 {
                pairs.add_try(&a, &b);
                pairs.add_best(&a, &b);
            }
            let paired = pairs.judge(0.05, load);
            (paired.frame_clock, paired.frame.verdict)
        };
        let (known, by_wall) = ([Some(4.0), Some(4.4)], (Clock::Wall, Verdict::Same));
        assert_eq!(judged(known, Some(2.0)), (Clock::Processor, Verdict::Slower));
        assert_eq!(
            [judged(known, Some(1.05)), judged(known, None), judged([None; 2], Some(2.0))],
            [by_wall; 3]
        );
    }

    #[test]
    fn only_a_pass_that_matters_is_waited_for() {
        let with_pass = |ms: f64| {
            let pass = Ratio::of(&[[ms, 0.8 * ms], [ms, 1.2 * ms]].repeat(8), 0.05);
            assert_eq!(pass.verdict, Verdict::Undecided);
            Paired {
                frame_clock: Clock::Wall,
                frame: Ratio::of(&[[100.0; 2]; 8], 0.05),
                passes: [("pass".to_owned(), pass)].into(),
            }
        };
        assert!(with_pass(2.0).is_settled() && !with_pass(3.0).is_settled());
    }
}
