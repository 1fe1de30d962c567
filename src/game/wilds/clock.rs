//! Real time, as orders have told it to the game. It may go back, or jump far forward.

use serde::{Deserialize, Serialize};

use super::{Holdings, Ledger};
use crate::rules::wilds::Cycle;

pub(super) const HOUR: u64 = 3600;
const DAY: u64 = 24 * HOUR;
/// 1970 began on a Thursday, which is this many days into a week that begins on Monday.
const FIRST_WEEKDAY: u64 = 3;
/// A date from before the profile began is believed after this many seconds of play under it.
const PLAY_TO_BELIEVE: u64 = HOUR / 2;
/// The game is told the time at least this often while it is played.
const LONGEST_STEP: u64 = 60;

/// Times are in seconds since 1970 began, in UTC.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Clock {
    now: u64,
    /// The start and end of each span that has been counted, in order and apart. Each second counts
    /// once. A mere latest time would not do, since one wrong date would then stop time for years.
    counted: Vec<[u64; 2]>,
    began: Option<u64>,
    /// The last time that was told from before `began`, and the seconds of play at such times.
    doubted: (u64, u64),
}

impl Clock {
    /// The time to go by. The days before a profile began would all be new, and pay, so an earlier
    /// date counts as the first. If play goes on under it, it was the first date that was wrong.
    fn believe(&mut self, told: u64) -> u64 {
        let began = *self.began.get_or_insert(told);
        let (last, played) = std::mem::take(&mut self.doubted);
        let played = played + told.checked_sub(last).filter(|&it| it <= LONGEST_STEP).unwrap_or(0);
        if told < began && played < PLAY_TO_BELIEVE {
            self.doubted = (told, played);
            return began;
        }
        self.began = Some(began.min(told));
        told
    }

    /// Sets the time, and returns how many seconds have newly passed. A jump forward counts only
    /// its last `most` seconds, and a jump back counts nothing.
    fn set(&mut self, now: u64, most: u64) -> u64 {
        let start = std::mem::replace(&mut self.now, now).max(now.saturating_sub(most));
        if start >= now {
            return 0;
        }
        let first = self.counted.partition_point(|&[_, end]| end < start);
        let last = self.counted.partition_point(|&[begin, _]| begin <= now);
        let touched = &self.counted[first..last];
        let overlap: u64 =
            touched.iter().map(|&[begin, end]| end.min(now) - begin.max(start)).sum();
        let joined = touched.iter().fold([start, now], |[a, b], &[c, d]| [a.min(c), b.max(d)]);
        self.counted.splice(first..last, [joined]);
        now - start - overlap
    }
}

impl Holdings<'_> {
    /// The number of this day or week, and the seconds until the next one.
    fn place_in(self, cycle: Cycle) -> (u64, u64) {
        let (length, days_ahead) = match cycle {
            Cycle::Daily => (DAY, 1),
            Cycle::Weekly => (7 * DAY, FIRST_WEEKDAY),
        };
        let reset = u64::from(self.wilds.calendar.reset_hour % 24) * HOUR;
        let time = self.profile.clock.now.saturating_add(days_ahead * DAY - reset);
        (time / length, length - time % length)
    }

    pub(super) fn period(self, cycle: Cycle) -> u64 {
        self.place_in(cycle).0
    }

    pub(crate) fn seconds_left(self, cycle: Cycle) -> u64 {
        self.place_in(cycle).1
    }

    pub(super) fn longest_expedition(self) -> u64 {
        u64::from(self.wilds.idle.most_hours.get()) * HOUR
    }
}

impl Ledger<'_> {
    pub(super) fn set_clock(&mut self, now: u64) {
        let most = self.holdings().longest_expedition();
        let now = self.profile.clock.believe(now);
        let passed = self.profile.clock.set(now, most);
        for expedition in self.profile.expeditions.values_mut() {
            expedition.seconds = expedition.seconds.saturating_add(passed).min(most);
        }
        self.deal_missions();
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn it_counts_what_a_set_of_single_seconds_would(
            times in prop::collection::vec(0..200_u64, 1..40),
            most in 1..30_u64,
        ) {
            let (mut clock, mut seen, mut last) = (Clock::default(), BTreeSet::new(), 0);
            for now in times {
                let passed = (last..now).rev().take(most as usize);
                let fresh = passed.filter(|&second| seen.insert(second)).count();
                prop_assert_eq!(clock.set(now, most), fresh as u64);
                prop_assert!(clock.counted.is_sorted_by(|a, b| a[1] < b[0]));
                last = now;
            }
        }
    }
}
