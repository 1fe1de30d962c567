//! What pairs of times say: faster, slower, or no different.

use serde::Serialize;

use super::interval;
use super::timing::percentile;

/// Two renderers with the same code have buffers at different addresses, and so differ steadily by
/// a little. A verdict must clear this factor.
const MARGIN: f64 = 1.02;
/// It must also clear this many milliseconds, which is about what a timer can resolve.
const MARGIN_MS: f64 = 0.005;
/// Two times are the same once their interval lies within this many margins of 1.
const MARGINS_FOR_SAME: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Faster,
    Slower,
    Same,
    Undecided,
}

/// A challenger's time against a reference's, for the frame or for one pass.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Ratio {
    pub(crate) verdict: Verdict,
    /// The median of the pairs' ratios. Below 1, the challenger is faster.
    pub(crate) ratio: f64,
    /// The confidence interval of that, or `None` if there are too few pairs.
    pub(crate) interval: Option<[f64; 2]>,
    pub(crate) pairs: usize,
    pub(crate) reference_ms: f64,
    pub(crate) ms: f64,
}

impl Ratio {
    /// Each of `pairs` is the reference's milliseconds and the challenger's. There must be one.
    pub(super) fn of(pairs: &[[f64; 2]], risk: f64) -> Self {
        // A coarse timer gives 0 for a short pass. A nanosecond keeps the ratio finite.
        let ratio = |pair: &[f64; 2]| pair[1].max(1e-6) / pair[0].max(1e-6);
        let mut ratios = Vec::from_iter(pairs.iter().map(ratio));
        ratios.sort_by(f64::total_cmp);
        let interval = interval::of_median(&ratios, risk);
        let [reference_ms, ms] =
            [0, 1].map(|side| percentile(&Vec::from_iter(pairs.iter().map(|it| it[side])), 50));

        let margin = (MARGIN - 1.0).max(MARGIN_MS / reference_ms.min(ms).max(1e-6));
        let (differs, agrees) = (1.0 + margin, 1.0 + MARGINS_FOR_SAME * margin);
        let verdict = match interval {
            Some([low, _]) if low > differs => Verdict::Slower,
            Some([_, high]) if high < differs.recip() => Verdict::Faster,
            Some([low, high]) if low >= agrees.recip() && high <= agrees => Verdict::Same,
            _ => Verdict::Undecided,
        };
        let middle = [(ratios.len() - 1) / 2, ratios.len() / 2].map(|rank| ratios[rank]);
        let ratio = (middle[0] * middle[1]).sqrt();
        Self { verdict, ratio, interval, pairs: pairs.len(), reference_ms, ms }
    }

    /// The largest part by which the two could still differ, either way.
    pub(crate) fn largest_difference(&self) -> Option<f64> {
        self.interval.map(|[low, high]| (1.0 - low).max(high - 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steady(reference_ms: f64, ms: f64, count: usize) -> Ratio {
        Ratio::of(&vec![[reference_ms, ms]; count], 0.05)
    }

    #[test]
    fn a_verdict_needs_enough_pairs_and_clears_both_margins() {
        use Verdict::*;
        for (reference_ms, ms, count, wanted) in [
            (10.0, 150.0, 7, Undecided),
            (10.0, 10.3, 8, Slower),
            (10.0, 9.7, 8, Faster),
            (10.0, 10.1, 8, Same),
            (0.010, 0.014, 8, Same),
            (0.010, 0.016, 8, Slower),
            (0.0, 0.0, 8, Same),
            (0.0, 0.001, 8, Same),
            (1.0, 0.0, 8, Faster),
            (0.0, 1.0, 8, Slower),
        ] {
            let found = steady(reference_ms, ms, count);
            assert_eq!(found.verdict, wanted, "{found:?}");
            assert!(found.ratio.is_finite());
        }
    }

    #[test]
    fn a_wide_interval_is_undecided_and_says_how_wide() {
        let pairs = [0.8, 0.9, 1.0, 1.0, 1.21, 1.25, 1.25, 1.3].map(|ms| [1.0, ms]);
        let found = Ratio::of(&pairs, 0.05);
        assert_eq!((found.verdict, found.interval), (Verdict::Undecided, Some([0.8, 1.3])));
        assert!((found.ratio - 1.1).abs() < 1e-9);
        assert!((found.largest_difference().unwrap() - 0.3).abs() < 1e-9);
    }
}
