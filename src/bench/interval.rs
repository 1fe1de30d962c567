//! A confidence interval for a median, which stays valid however often it is looked at.
//!
//! It inverts the sign test. If `m` is the median, each sample falls below it by the toss of a fair
//! coin. After `n` samples with `k` below, a coin of unknown bias explains them better than a fair
//! one by the factor `2^n / ((n + 1) C(n, k))`. For a fair coin that factor is a martingale with a
//! mean of 1, so by Ville's inequality the chance that it *ever* reaches `1 / risk` is at most
//! `risk`. The interval is every `m` for which it has not. Only signs count, so a frame that the
//! system held up weighs no more than any other.

use std::f64::consts::LN_2;

/// The ends of the interval for the median of what `sorted` samples, or `None` if there are too few
/// samples. `risk` is the chance that the interval ever misses, as the samples grow.
pub(super) fn of_median(sorted: &[f64], risk: f64) -> Option<[f64; 2]> {
    let count = sorted.len();
    let is_too_lopsided = |&below: &usize| log_evidence(count, below) >= -libm::log(risk);
    let outside = (0..count / 2).take_while(is_too_lopsided).last()?;
    Some([sorted[outside], sorted[count - 1 - outside]])
}

/// The logarithm of the factor, for `count` tosses with this many `heads`.
fn log_evidence(count: usize, heads: usize) -> f64 {
    let log_factorial = |n: usize| libm::lgamma(n as f64 + 1.0);
    count as f64 * LN_2 + log_factorial(heads) + log_factorial(count - heads)
        - log_factorial(count + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_are_those_that_whole_numbers_give() {
        // A row of Pascal's triangle.
        let mut ways = vec![1_u128];
        for count in 1..=100_usize {
            ways = Vec::from_iter((0..=count).map(|heads| {
                ways.get(heads).unwrap_or(&0) + heads.checked_sub(1).map_or(0, |fewer| ways[fewer])
            }));
            let ranks = Vec::from_iter((0..count).map(|rank| rank as f64));
            for odds in [20_u128, 1000] {
                let is_rejected =
                    |&heads: &usize| 1 << count >= odds * (count as u128 + 1) * ways[heads];
                let wanted = (0..count / 2).filter(is_rejected).max();
                let wanted = wanted.map(|rank| [rank as f64, (count - 1 - rank) as f64]);
                assert_eq!(of_median(&ranks, 1.0 / odds as f64), wanted, "{count} at {odds}");
            }
        }
    }

    #[test]
    fn eight_samples_are_the_fewest_at_one_in_twenty() {
        // 2^7 / 8 is 16, and 2^8 / 9 is 28.
        let samples = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0];
        assert_eq!(of_median(&[], 0.05), None);
        assert_eq!(of_median(&samples[..7], 0.05), None);
        assert_eq!(of_median(&samples, 0.05), Some([1.0, 8.0]));
    }

    /// An interval for a fixed number of samples would miss far more often than its risk.
    #[test]
    fn looking_after_every_sample_keeps_the_risk_even_with_heavy_tails() {
        let mut random = fastrand::Rng::with_seed(1);
        let ever_misses = |_: &u32| {
            let mut sorted = Vec::new();
            (0..300).any(|_| {
                let cauchy = libm::tan(std::f64::consts::PI * (random.f64() - 0.5));
                sorted.insert(sorted.partition_point(|&known| known < cauchy), cauchy);
                of_median(&sorted, 0.05).is_some_and(|[low, high]| low > 0.0 || high < 0.0)
            })
        };
        let misses = (0..1000).filter(ever_misses).count();
        assert!((10..=50).contains(&misses), "{misses}");
    }
}
