//! How busy the machine is with other work.

use std::time::Duration;

use crate::platform::clock;
use crate::platform::threads::{cores, parallel_for_each};

/// A new thread often starts on its parent's core, and is moved within this time.
const SETTLING: Duration = Duration::from_millis(16);
/// Several of a scheduler's slices, so that other work gets its turn.
const WINDOW: Duration = Duration::from_millis(24);
pub(super) const PROBE: Duration = SETTLING.saturating_add(WINDOW);
/// Two readings of the clock are this far apart only if the thread was set aside between them.
const GAP: Duration = Duration::from_micros(100);
/// One stall can take a whole window, and must not outweigh all of a run's other probes.
const MOST: f64 = 16.0;

/// Keeps every core busy for a moment, and returns the time that passed over the time that the
/// threads got. That is 1 on an idle machine, and 2 if each core has one other busy thread.
pub(super) fn probe() -> f64 {
    let (mut got, started) = (vec![Duration::ZERO; cores()], clock::now());
    parallel_for_each(got.len(), got.iter_mut().collect(), |got| {
        let readings = std::iter::repeat_with(|| clock::since(started));
        let settled = readings.skip_while(|&reading| reading < SETTLING);
        *got = time_running(settled.take_while(|&reading| reading < PROBE));
    });
    let mean = got.iter().sum::<Duration>() / got.len() as u32;
    WINDOW.div_duration_f64(mean).min(MOST)
}

/// The time between readings of the clock, less the gaps.
fn time_running(mut readings: impl Iterator<Item = Duration>) -> Duration {
    let mut last = readings.next().unwrap_or_default();
    let steps = readings.map(|reading| reading - std::mem::replace(&mut last, reading));
    steps.filter(|&step| step < GAP).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_between_readings_is_time_lost() {
        let readings = [500, 510, 530, 4530, 4560].map(Duration::from_micros);
        assert_eq!(time_running(readings.into_iter()), Duration::from_micros(60));
        assert_eq!(time_running(std::iter::empty()), Duration::ZERO);
    }
}
