//! Choosing the render scale at which frames are drawn within their budget.

use std::time::Duration;

use glam::UVec2;

const SCALES: [f32; 7] = [1.0, 0.85, 0.75, 0.625, 0.5, 0.375, 0.25];
/// The least that the world's shorter side may have. With fewer, a distant enemy cannot be made out.
const MIN_PIXELS: f32 = 270.0;
/// A scale is judged by the median of this many frames, or of fewer slow ones.
const SAMPLES: usize = 30;
const MIN_SAMPLES: usize = 5;
const MAX_SAMPLING: Duration = Duration::from_millis(400);
/// How many judgements a scale that proved too slow waits before it is tried again.
const PATIENCE: u32 = 20;

#[derive(Default)]
pub(super) struct DynamicResolution {
    size: UVec2,
    budget: Duration,
    /// An index into [`SCALES`].
    step: usize,
    samples: Vec<Duration>,
    /// The step that it has just come down from, and how long frames took there.
    came_from: Option<(usize, Duration)>,
    /// How many judgements must pass before the scale may go up again, and down again.
    waits: (u32, u32),
}

impl DynamicResolution {
    pub(super) fn scale(&self) -> f32 {
        SCALES[self.step]
    }

    /// A frame for a window of `size` took `time` at the current scale.
    pub(super) fn record(&mut self, size: UVec2, budget: Duration, time: Duration) {
        if (size, budget) != (self.size, self.budget) {
            *self = Self { size, budget, ..Self::default() };
        }
        self.samples.push(time);
        let is_slow = self.samples.iter().sum::<Duration>() > MAX_SAMPLING;
        if self.samples.len() >= if is_slow { MIN_SAMPLES } else { SAMPLES } {
            self.samples.sort_unstable();
            let median = self.samples[self.samples.len() / 2];
            self.samples.clear();
            self.judge(median);
        }
    }

    fn judge(&mut self, time: Duration) {
        let is_readable =
            |&step: &usize| SCALES[step] * self.size.min_element() as f32 >= MIN_PIXELS;
        let lowest = (0..SCALES.len()).rfind(is_readable).unwrap_or(0);
        let expected = |step: usize| time.mul_f32((SCALES[step] / self.scale()).powi(2));
        let (rise, fall) = self.waits;
        (self.step, self.waits, self.came_from) = match self.came_from {
            _ if time > self.budget && self.step < lowest && fall == 0 => {
                let step = (self.step..lowest).find(|&step| expected(step) <= self.budget);
                let came_from = self.came_from.or(Some((self.step, time)));
                (step.unwrap_or(lowest), (PATIENCE, 0), came_from)
            }
            // Enlarging has its own cost, and where it eats the gain the picture may as well be sharp.
            Some((step, before)) if time > self.budget && time > before.mul_f32(0.9) => {
                (step, (0, 3 * PATIENCE), None)
            }
            _ if self.step > 0
                && rise == 0
                && expected(self.step - 1) < self.budget.mul_f32(0.95) =>
            {
                (self.step - 1, (0, fall), None)
            }
            _ => (self.step, (rise.saturating_sub(1), fall.saturating_sub(1)), None),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME_BUDGET: Duration = Duration::from_millis(15);

    /// The scale of each frame, on an adapter where one takes so many milliseconds at a scale.
    fn play(
        dynamic_resolution: &mut DynamicResolution,
        height: u32,
        cost: impl Fn(f32) -> f32,
    ) -> Vec<f32> {
        let frame = |_| {
            let time = Duration::from_secs_f32(cost(dynamic_resolution.scale()) / 1000.0);
            dynamic_resolution.record(UVec2::new(2 * height, height), FRAME_BUDGET, time);
            dynamic_resolution.scale()
        };
        (0..900).map(frame).collect()
    }

    fn settles_at(height: u32, cost: impl Fn(f32) -> f32) -> f32 {
        let scales = play(&mut DynamicResolution::default(), height, cost);
        let usual = scales[100];
        assert!(scales.iter().filter(|&&scale| scale == usual).count() > 800, "{scales:?}");
        usual
    }

    #[test]
    fn it_takes_the_largest_scale_that_keeps_up_and_stays_there() {
        assert_eq!(settles_at(1080, |scale| 14.0 * scale * scale), 1.0);
        assert_eq!(settles_at(1080, |scale| 25.0 * scale * scale), 0.75);
        assert_eq!(settles_at(1080, |scale| 4.0 + 40.0 * scale * scale), 0.5);
    }

    #[test]
    fn a_slow_display_keeps_a_sharp_picture_that_a_faster_one_could_not() {
        let mut dynamic_resolution = DynamicResolution::default();
        let mut scale_within = |budget| {
            let [budget, time] = [budget, 25].map(Duration::from_millis);
            (0..17).for_each(|_| dynamic_resolution.record(UVec2::new(3840, 2160), budget, time));
            dynamic_resolution.scale()
        };
        assert_eq!([scale_within(30), scale_within(15), scale_within(30)], [1.0, 0.75, 1.0]);
    }

    #[test]
    fn it_keeps_the_world_readable_however_slow_the_adapter() {
        let scales = [200, 720, 2160].map(|height| settles_at(height, |scale| 900.0 * scale));
        assert_eq!(scales, [1.0, 0.375, 0.25]);
    }

    #[test]
    fn it_stays_sharp_where_a_smaller_world_is_no_faster() {
        assert_eq!(settles_at(2160, |_| 25.0), 1.0);
    }

    #[test]
    fn it_ignores_a_hitch_and_climbs_back_when_the_load_lifts() {
        let mut dynamic_resolution = DynamicResolution::default();
        dynamic_resolution.record(UVec2::new(2160, 1080), FRAME_BUDGET, Duration::from_secs(60));
        assert!(play(&mut dynamic_resolution, 1080, |_| 5.0).iter().all(|&scale| scale == 1.0));
        assert_eq!(play(&mut dynamic_resolution, 1080, |scale| 50.0 * scale * scale)[899], 0.5);
        assert_eq!(play(&mut dynamic_resolution, 1080, |scale| 5.0 * scale * scale)[899], 1.0);
    }
}
