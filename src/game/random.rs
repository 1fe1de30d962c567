//! The game's random numbers: SplitMix64. It is spelt out because recordings depend on every roll.

use serde::{Deserialize, Serialize};

use crate::rules::{RewardMode, WHOLE};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Random(u64);

impl Random {
    /// Seeds a generator for one stage, which is then the same however earlier ones were played.
    pub(super) fn new(seed: u64, stage: u32) -> Self {
        Self(Self(seed).next() ^ u64::from(stage))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub(super) fn below(&mut self, limit: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(limit)) >> 64) as u64
    }

    /// Returns true `chance` times in ten thousand.
    pub(super) fn chance(&mut self, chance: u32) -> bool {
        self.below(WHOLE.into()) < u64::from(chance)
    }

    /// A random number from -1 to 1.
    pub(super) fn signed(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }

    /// Removes a random element and returns it.
    pub(super) fn take<T>(&mut self, choices: &mut Vec<T>) -> Option<T> {
        (!choices.is_empty())
            .then(|| choices.swap_remove(self.below(choices.len() as u64) as usize))
    }

    /// Keeps `count` of the choices, in their order.
    pub(super) fn pick<T>(&mut self, mut choices: Vec<T>, count: usize) -> Vec<T> {
        while choices.len() > count {
            choices.remove(self.below(choices.len() as u64) as usize);
        }
        choices
    }

    /// Rolls a group of rewards: each by its own chance, or one by weight.
    pub(super) fn roll<T>(
        &mut self,
        mode: RewardMode,
        entries: impl Iterator<Item = (T, u32)> + Clone,
    ) -> Vec<T> {
        match mode {
            RewardMode::Each => {
                entries.filter_map(|(it, chance)| self.chance(chance).then_some(it)).collect()
            }
            RewardMode::One => self.weighted(entries).into_iter().collect(),
        }
    }

    pub(super) fn weighted<T>(
        &mut self,
        mut choices: impl Iterator<Item = (T, u32)> + Clone,
    ) -> Option<T> {
        let mut left = self.below(choices.clone().map(|(_, weight)| u64::from(weight)).sum());
        let is_chosen = |(_, weight): &(T, u32)| match left.checked_sub(u64::from(*weight)) {
            Some(rest) => {
                left = rest;
                false
            }
            None => true,
        };
        choices.find(is_chosen).map(|(choice, _)| choice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_published_sequence() {
        let mut random = Random(0);
        assert_eq!([random.next(), random.next()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn chooses_in_proportion_to_weight() {
        let (mut random, mut counts) = (Random(1), [0_u32; 3]);
        for _ in 0..4000 {
            counts[random.weighted([(0, 1), (1, 0), (2, 3)].into_iter()).unwrap()] += 1;
        }
        assert!(counts[0].abs_diff(1000) < 100 && counts[1] == 0, "{counts:?}");
        assert_eq!(random.weighted([((), 0)].into_iter()), None);
    }
}
