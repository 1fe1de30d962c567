//! Turns the whole mix down just enough that it never clips. kira's compressor lets peaks through.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// The highest amplitude of the mix. It is below 1, to leave room for the device's resampling.
pub(super) const CEILING: f32 = 0.9;
const RECOVERY_SECONDS: f64 = 0.2;

#[derive(Default)]
pub(super) struct Limiter {
    /// The amplitude of the loudest recent sample, which decays over time.
    peak: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], seconds_per_frame: f64, _: &Info) {
        let kept = (-seconds_per_frame / RECOVERY_SECONDS).exp() as f32;
        for frame in frames {
            let now = frame.left.abs().max(frame.right.abs());
            self.peak = (self.peak * kept).max(now).max(CEILING);
            *frame *= CEILING / self.peak;
        }
    }
}
