//! Deciding when the next frame may be drawn, and how long it may take.

use std::time::Duration;

use super::tick_clock::TICK;
use crate::platform::clock::Instant;
use crate::render::Outcome;

/// A driver takes a moment to come back from a reset.
const RECOVERY_INTERVAL: Duration = Duration::from_millis(500);
/// The longest time between frames that still counts as 60 a second, as on a 59.94 Hz display.
const SLOWEST_SMOOTH_FRAME: Duration = Duration::from_millis(17);

#[derive(Clone, Copy, Debug)]
pub(super) struct Pacing {
    pub(super) vsync: bool,
    /// The time between refreshes of the display, if the system knows it.
    pub(super) refresh: Option<Duration>,
    /// Software drivers return at once from presenting, whatever vsync says.
    pub(super) driver_ignores_vsync: bool,
}

impl Pacing {
    /// The earliest time for the frame after one that began at `started`.
    pub(super) fn next_frame(self, started: Instant, outcome: Outcome) -> Instant {
        let refresh = self.refresh.or(self.driver_ignores_vsync.then_some(TICK));
        match outcome {
            Outcome::Skipped => started + TICK,
            Outcome::Lost => started + RECOVERY_INTERVAL,
            // This is a little fast, which leaves the last word to a driver that does wait.
            Outcome::Done if self.vsync => started + refresh.unwrap_or_default() * 9 / 10,
            Outcome::Done => started,
        }
    }

    /// How long drawing a frame may take. With vsync a frame lasts a whole number of refreshes, so
    /// this aims at the slowest such rate that is at least 60 a second, or else at the display's.
    pub(super) fn budget(self) -> Duration {
        let refresh = self.refresh.filter(|_| self.vsync).unwrap_or(TICK);
        let refreshes = (SLOWEST_SMOOTH_FRAME.div_duration_f64(refresh) as u32).max(1);
        // The other tenth is for the game.
        refresh * refreshes * 9 / 10
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(hertz: Option<f64>) -> Pacing {
        let refresh = hertz.map(|hertz| Duration::from_secs_f64(1.0 / hertz));
        Pacing { vsync: true, refresh, driver_ignores_vsync: false }
    }

    fn tenths_of_a_millisecond(time: Duration) -> u32 {
        (time.as_secs_f64() * 1e4).round() as u32
    }

    #[test]
    fn frames_keep_up_with_the_display_and_an_unknown_one_slows_no_gpu() {
        let now = Instant::now();
        let wait =
            |pacing: Pacing| tenths_of_a_millisecond(pacing.next_frame(now, Outcome::Done) - now);
        assert_eq!([at(Some(60.0)), at(Some(150.0)), at(None)].map(wait), [150, 60, 0]);
        assert_eq!(wait(Pacing { driver_ignores_vsync: true, ..at(None) }), 150);
        assert_eq!(wait(Pacing { vsync: false, ..at(Some(60.0)) }), 0);
    }

    #[test]
    fn the_budget_is_nine_tenths_of_a_whole_number_of_refreshes() {
        let budget = |hertz| tenths_of_a_millisecond(at(Some(hertz)).budget());
        // These hold 30, 59.94, 75, 60, 72 and 60 frames a second.
        assert_eq!(
            [30.0, 59.94, 75.0, 120.0, 144.0, 240.0].map(budget),
            [300, 150, 120, 150, 125, 150]
        );
        for unpaced in [at(None), Pacing { vsync: false, ..at(Some(144.0)) }] {
            assert_eq!(tenths_of_a_millisecond(unpaced.budget()), 150);
        }
    }
}
