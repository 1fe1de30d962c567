//! Turning a wheel's or a touchpad's scrolling into notches, each of which changes weapon once.

use std::time::{Duration, Instant};

use glam::DVec2;
use winit::event::TouchPhase;

use super::{Desktop, Wheel};

const MAX_NOTCHES_AT_ONCE: f64 = 8.0;
/// How far fingers travel on a touchpad for one notch, in logical pixels.
const PIXELS_PER_NOTCH: f64 = 50.0;
/// Fingers make notches no faster than this, so that a flick is one notch.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(200);
/// A gesture that starts within this time of fingers lifting is only their momentum.
const MOMENTUM_DELAY: Duration = Duration::from_millis(80);

pub(in crate::platform) struct WheelFilter {
    desktop: Desktop,
    pub(in crate::platform) is_shift_down: bool,
    /// The part of a notch that has been scrolled so far. Up is positive.
    remainder: f64,
    is_momentum: bool,
    fingers_lifted: Option<Instant>,
    latest_notch: Option<Instant>,
}

impl WheelFilter {
    pub(in crate::platform) fn new(desktop: Desktop) -> Self {
        Self {
            desktop,
            is_shift_down: false,
            remainder: 0.0,
            is_momentum: false,
            fingers_lifted: None,
            latest_notch: None,
        }
    }

    /// For a wheel that reports lines. Fine wheels report fractions, which add up.
    pub(in crate::platform) fn lines(&mut self, lines: DVec2) -> Vec<Wheel> {
        let lines = self.upwards(lines);
        if self.desktop == Desktop::MacOs {
            // Each report is one notch, which macOS scales by speed from 0.1 lines to many.
            return notches(if lines == 0.0 { 0.0 } else { lines.signum() });
        }
        let total = self.add(lines);
        self.remainder = total.fract();
        notches(total)
    }

    /// For a touchpad, which reports logical pixels.
    pub(in crate::platform) fn pixels(
        &mut self,
        pixels: DVec2,
        phase: TouchPhase,
        now: Instant,
    ) -> Vec<Wheel> {
        let is_within = |then: Option<Instant>, time| then.is_some_and(|then| now - then < time);
        if phase == TouchPhase::Started {
            self.is_momentum = is_within(self.fingers_lifted.take(), MOMENTUM_DELAY);
            self.remainder = 0.0;
        }
        let was_momentum = self.is_momentum;
        if matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled) {
            (self.fingers_lifted, self.is_momentum) = ((!was_momentum).then_some(now), false);
        }
        if was_momentum || is_within(self.latest_notch, SHORTEST_INTERVAL) {
            return Vec::new();
        }
        let total = self.add(self.upwards(pixels) / PIXELS_PER_NOTCH);
        if total.abs() < 1.0 {
            self.remainder = total;
            return Vec::new();
        }
        (self.remainder, self.latest_notch) = (0.0, Some(now));
        notches(total.signum())
    }

    /// macOS turns a wheel sideways while Shift is down, and Shift is the key for running.
    fn upwards(&self, scrolled: DVec2) -> f64 {
        let is_turned = self.desktop == Desktop::MacOs && self.is_shift_down && scrolled.y == 0.0;
        if is_turned { scrolled.x } else { scrolled.y }
    }

    /// What was left over from the other direction does not count against this one.
    fn add(&self, notches: f64) -> f64 {
        if notches * self.remainder < 0.0 { notches } else { self.remainder + notches }
    }
}

fn notches(total: f64) -> Vec<Wheel> {
    let way = if total > 0.0 { Wheel::Up } else { Wheel::Down };
    vec![way; total.abs().min(MAX_NOTCHES_AT_ONCE) as usize]
}

#[cfg(test)]
mod tests {
    use TouchPhase::{Ended, Moved, Started};
    use Wheel::{Down, Up};

    use super::*;

    #[test]
    fn a_fine_wheels_fractions_add_up_and_a_fast_one_loses_no_notch() {
        let mut wheel = WheelFilter::new(Desktop::Other);
        let turned = [0.25, 0.5, 0.25, 0.75, -1.0, -2.0].map(|y| wheel.lines(DVec2::new(0.0, y)));
        assert_eq!(turned, [vec![], vec![], vec![Up], vec![], vec![Down], vec![Down; 2]]);
        wheel.is_shift_down = true;
        assert_eq!(wheel.lines(DVec2::X), []);
    }

    #[test]
    fn on_macos_a_notch_is_one_notch_at_any_speed_and_while_running() {
        let mut wheel = WheelFilter::new(Desktop::MacOs);
        assert_eq!([0.1, -7.3].map(|y| wheel.lines(DVec2::new(0.0, y))), [[Up], [Down]]);
        assert_eq!(wheel.lines(DVec2::new(0.1, 0.0)), []);
        wheel.is_shift_down = true;
        assert_eq!(wheel.lines(DVec2::new(-0.1, 0.0)), [Down]);
    }

    /// The notches of gestures that follow one another, with a report every 10 milliseconds. Each
    /// gesture is a number of reports, and the pixels upwards in each.
    fn swipe(gestures: &[(u32, f64)]) -> Vec<Wheel> {
        let (mut wheel, mut now) = (WheelFilter::new(Desktop::MacOs), Instant::now());
        let reports = gestures.iter().flat_map(|&(count, pixels)| {
            let moves = (0..count).map(move |_| (Moved, pixels));
            [(Started, 0.0)].into_iter().chain(moves).chain([(Ended, 0.0)])
        });
        Vec::from_iter(reports.flat_map(|(phase, pixels)| {
            now += Duration::from_millis(10);
            wheel.pixels(DVec2::new(0.0, pixels), phase, now)
        }))
    }

    #[test]
    fn a_flick_is_one_notch_whatever_momentum_follows_it() {
        assert_eq!(swipe(&[(10, 90.0), (150, 40.0)]), [Up]);
        assert_eq!(swipe(&[(10, 90.0), (50, 40.0), (10, -90.0), (150, -40.0)]), [Up, Down]);
    }

    #[test]
    fn a_slow_drag_goes_on_making_notches_and_a_brush_makes_none() {
        // Eight reports make a notch, and the next 19 fall within the shortest interval.
        assert_eq!(swipe(&[(8 + 2 * 27, -6.25)]), [Down; 3]);
        assert_eq!(swipe(&[(7, 6.25)]), []);
    }
}
