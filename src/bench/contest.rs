//! Timing several renderers against the first of them, in pairs on the same views.

use std::time::Duration;

use glam::UVec2;

use super::pairs::{Paired, Pairs, Sample};
use super::timing::TimedRenderer;
use crate::Error;
use crate::scene::Scene;

/// Other work on the machine only ever adds time, and stretches a short frame to a whole number of
/// the scheduler's slices, which hides a small change. So each side draws a view for about this
/// long, and its best try counts. A frame that is longer than this evens the slices out by itself.
const TIME_A_VIEW: Duration = Duration::from_millis(32);
const MOST_TRIES: u32 = 8;

pub(super) struct Contest {
    /// For each renderer but the first.
    pairs: Vec<Pairs>,
    /// For each view of the turn in progress, each renderer's best so far.
    best: Vec<Vec<Sample>>,
    random: fastrand::Rng,
}

/// How many times to draw each view, if a frame takes this long.
pub(super) fn tries_for(frame: Duration) -> u32 {
    (TIME_A_VIEW.div_duration_f64(frame) as u32).clamp(1, MOST_TRIES)
}

impl Contest {
    pub(super) fn new(renderers: usize) -> Self {
        let pairs = (1..renderers).map(|_| Pairs::default()).collect();
        Self { pairs, best: Vec::new(), random: fastrand::Rng::new() }
    }

    /// Has every renderer draw one of a turn's views, which must come in sequence. Who draws first is
    /// random, so that whatever the order does to a time, equal renderers are equally likely to win.
    pub(super) fn try_view(
        &mut self,
        renderers: &mut [TimedRenderer],
        turn: &[Scene],
        view: usize,
        size: UVec2,
    ) -> Result<(), Error> {
        let mut order = Vec::from_iter(0..renderers.len());
        self.random.shuffle(&mut order);
        let mut samples = vec![Sample::default(); renderers.len()];
        for index in order {
            samples[index] =
                renderers[index].sample(&turn[(view + 1) % turn.len()], &turn[view], size)?;
        }
        for (pairs, challenger) in self.pairs.iter_mut().zip(&samples[1..]) {
            pairs.add_try(&samples[0], challenger);
        }
        match self.best.get_mut(view) {
            Some(best) => best.iter_mut().zip(samples).for_each(|(best, new)| best.keep_best(new)),
            None => self.best.push(samples),
        }
        Ok(())
    }

    /// Makes a pair of the best tries at each view of this turn.
    pub(super) fn end_turn(&mut self) {
        for best in self.best.drain(..) {
            for (pairs, challenger) in self.pairs.iter_mut().zip(&best[1..]) {
                pairs.add_best(&best[0], challenger);
            }
        }
    }

    /// The verdicts on each renderer but the first, which share `risk`. A turn must have ended.
    pub(super) fn judge(&self, risk: f64, load: Option<f64>) -> Vec<Paired> {
        self.pairs.iter().map(|pairs| pairs.judge(risk / self.pairs.len() as f64, load)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_frames_get_more_tries() {
        let tries = [0, 1, 10, 17, 5000].map(|ms| tries_for(Duration::from_millis(ms)));
        assert_eq!(tries, [8, 8, 3, 1, 1]);
    }
}
