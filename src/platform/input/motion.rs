//! Turning what the system calls raw mouse motion into how far the hand has moved.
//!
//! winit passes on each report as it comes, and there are three ways in which that is wrong:
//!
//! - An X server sends every raw report twice to a client that has grabbed the pointer: once for
//!   the grab, and once for the root window.
//! - macOS adds the distance that the cursor was warped to the next report.
//! - Virtual machines, remote desktops and pen tablets report positions in place of distances,
//!   with nothing to say so.

use glam::DVec2;

use super::Desktop;

/// A position is at least this far from the top and the left, nearly everywhere on a desktop.
const MIN_POSITION: f64 = 32.0;
/// Many devices spread the desktop over this many steps along each side, whatever its pixels.
const DEVICE_RANGE: f64 = 65_536.0;

/// It lasts for one capture of the cursor, since the device may have changed by the next.
pub(in crate::platform) struct MotionFilter {
    desktop: Desktop,
    /// The size of the display, in pixels.
    display: DVec2,
    is_first_report: bool,
    /// The latest report, until its copy has come.
    awaited_copy: Option<DVec2>,
    reports: Reports,
    /// What one step of a position is, in pixels.
    step: DVec2,
}

/// What the device's reports have shown themselves to be.
#[derive(Clone, Copy)]
enum Reports {
    Unknown,
    /// The latest could be a position, so it is held back until the next one tells.
    Suspect(DVec2),
    /// They are positions, of which this was the latest.
    Positions(DVec2),
    /// One was negative, which no position is.
    Distances,
}

impl MotionFilter {
    pub(in crate::platform) fn new(desktop: Desktop, display: DVec2) -> Self {
        Self {
            desktop,
            display,
            is_first_report: true,
            awaited_copy: None,
            reports: Reports::Unknown,
            step: DVec2::ONE,
        }
    }

    /// The distance that a report stands for, right and down, in counts or else in pixels.
    pub(in crate::platform) fn distance(&mut self, report: DVec2) -> DVec2 {
        let is_first = std::mem::take(&mut self.is_first_report);
        match self.desktop {
            Desktop::MacOs if is_first => DVec2::ZERO,
            // macOS works out distances itself, for every kind of device.
            Desktop::MacOs => report,
            Desktop::X11 if self.awaited_copy.take() == Some(report) => DVec2::ZERO,
            Desktop::X11 | Desktop::Other => {
                self.awaited_copy = Some(report);
                self.classify(report)
            }
        }
    }

    fn classify(&mut self, report: DVec2) -> DVec2 {
        // Some drivers leave out an axis that has not changed, and winit then gives 0 for it.
        let after = |last: DVec2| DVec2::select(report.cmpeq(DVec2::ZERO), last, report);
        let could_be_position = |at: DVec2| {
            at.min_element() >= MIN_POSITION || at.max_element() > self.display.max_element()
        };
        let held_back = match self.reports {
            Reports::Suspect(held_back) => held_back,
            _ => DVec2::ZERO,
        };
        let distance;
        (self.reports, distance) = match self.reports {
            Reports::Distances => (Reports::Distances, report),
            _ if report.min_element() < 0.0 => (Reports::Distances, held_back + report),
            // A hand cannot go from rest to a high speed, and hold that, within two reports.
            Reports::Suspect(last) if (after(last) - last).length() < last.length() / 8.0 => {
                (Reports::Positions(after(last)), self.between(last, after(last)))
            }
            Reports::Positions(last) if report.max_element() >= MIN_POSITION => {
                (Reports::Positions(after(last)), self.between(last, after(last)))
            }
            Reports::Suspect(last) if could_be_position(report) => {
                let is_too_far_for_a_hand = last.max_element() > self.display.max_element();
                (Reports::Suspect(report), if is_too_far_for_a_hand { DVec2::ZERO } else { last })
            }
            _ if could_be_position(report) => (Reports::Suspect(report), DVec2::ZERO),
            _ => (Reports::Unknown, held_back + report),
        };
        distance
    }

    /// The distance in pixels from one position to the next.
    fn between(&mut self, from: DVec2, to: DVec2) -> DVec2 {
        // Three displays side by side are the widest desktop that is taken to be in pixels.
        if to.max_element() > 3.0 * self.display.max_element() {
            self.step = self.display / DEVICE_RANGE;
        }
        let distance = (to - from) * self.step;
        // A long jump is the pointer leaving the virtual machine's window and coming back elsewhere.
        if distance.abs().cmpgt(self.display / 4.0).any() { DVec2::ZERO } else { distance }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The distance that each report gives, on a display of 2048 by 1024 pixels.
    fn distances<const N: usize>(desktop: Desktop, reports: [[i32; 2]; N]) -> [[i32; 2]; N] {
        let mut filter = MotionFilter::new(desktop, DVec2::new(2048.0, 1024.0));
        reports.map(|report| filter.distance(report.map(f64::from).into()).as_ivec2().to_array())
    }

    fn total<const N: usize>(reports: [[i32; 2]; N]) -> [i32; 2] {
        [0, 1].map(|axis| reports.iter().map(|report| report[axis]).sum())
    }

    #[test]
    fn a_mouse_passes_unchanged_however_fast_it_moves() {
        let usual = [[1, 0], [1, 0], [100, 0], [3, -2], [400, 300], [410, 305], [0, 1]];
        assert_eq!(distances(Desktop::Other, usual), usual);
        // Until it has moved left or up, a fast report may wait for the next, but none is lost.
        let flick = [[4, 3], [50, 40], [120, 90], [60, 45], [5, 2]];
        assert_eq!(total(distances(Desktop::Other, flick)), total(flick));
    }

    #[test]
    fn x11_counts_each_pair_of_reports_once() {
        let reports = [[5, 0], [5, 0], [5, 0], [5, 0], [-2, 1], [-2, 1]];
        assert_eq!(total(distances(Desktop::X11, reports)), [8, 1]);
    }

    #[test]
    fn macos_drops_the_report_that_has_the_warp_in_it() {
        assert_eq!(distances(Desktop::MacOs, [[-600, 250], [70, 70]]), [[0, 0], [70, 70]]);
    }

    #[test]
    fn positions_in_pixels_become_distances() {
        let reports = [[640, 360], [643, 360], [650, 355], [0, 350], [1900, 900], [1890, 900]];
        assert_eq!(
            distances(Desktop::Other, reports),
            [[0, 0], [3, 0], [7, -5], [0, -5], [0, 0], [-10, 0]]
        );
    }

    #[test]
    fn positions_in_a_devices_own_steps_become_pixels() {
        // A pixel is 32 steps across and 64 down.
        let reports = [[9000, 60_000], [32_768, 32_768], [33_088, 32_768], [33_056, 32_896]];
        assert_eq!(distances(Desktop::Other, reports), [[0, 0], [0, 0], [10, 0], [-1, 2]]);
    }

    #[test]
    fn a_mouse_takes_over_from_a_tablet_at_once() {
        let reports = [[640, 360], [641, 360], [2, 1], [700, 400], [701, 400], [-3, 0], [90, 90]];
        assert_eq!(
            distances(Desktop::Other, reports),
            [[0, 0], [1, 0], [2, 1], [0, 0], [1, 0], [-3, 0], [90, 90]]
        );
    }
}
