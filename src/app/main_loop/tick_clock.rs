//! Turning wall time into a steady number of ticks.

use std::time::Duration;

use crate::game::TICKS_PER_SECOND;
use crate::platform::clock::Instant;

pub(super) const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer stall, such as a suspended process, the lost time is not played.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

pub(super) struct TickClock {
    latest: Instant,
    /// Time that has passed but makes no whole tick yet.
    owed: Duration,
}

impl TickClock {
    pub(super) fn starting_at(now: Instant) -> Self {
        Self { latest: now, owed: Duration::ZERO }
    }

    /// Lets the time until `now` pass unplayed.
    pub(super) fn skip_to(&mut self, now: Instant) {
        self.latest = now;
    }

    /// How many ticks have come due since the last call.
    pub(super) fn advance(&mut self, now: Instant) -> u32 {
        self.owed += now.saturating_duration_since(self.latest).min(MAX_CATCH_UP);
        self.latest = now;
        let ticks = (self.owed.as_nanos() / TICK.as_nanos()) as u32;
        self.owed -= TICK * ticks;
        ticks
    }

    /// How far the next tick has come, from 0 to 1.
    pub(super) fn progress(&self) -> f64 {
        self.owed.div_duration_f64(TICK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_sixty_times_a_second_at_any_frame_rate() {
        for frames in [5, 24, 60, 144, 1000] {
            let start = Instant::now();
            let mut clock = TickClock::starting_at(start);
            let ticks: u32 = (1..=frames)
                .map(|frame| clock.advance(start + Duration::from_secs(1) * frame / frames))
                .sum();
            assert_eq!(ticks, 60, "at {frames} frames a second");
        }
    }

    #[test]
    fn keeps_the_remainder_and_forgets_a_long_stall() {
        let start = Instant::now();
        let mut clock = TickClock::starting_at(start);
        assert_eq!(clock.advance(start + Duration::from_millis(25)), 1);
        assert!((clock.progress() - 0.5).abs() < 1e-6);
        assert_eq!(clock.advance(start + Duration::from_secs(60)), 15);
    }
}
