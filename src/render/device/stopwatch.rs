//! How long the GPU takes over a frame, found without ever waiting for it.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use super::{Gpu, PassTimer};

/// Times one frame at a time. Frames that are drawn before its result arrives go untimed.
pub(in crate::render) struct Stopwatch {
    timer: PassTimer,
    answer: Option<Receiver<bool>>,
}

pub(in crate::render) struct Reading {
    pub(in crate::render) frame: Duration,
    /// The milliseconds in each pass, if those were asked for.
    pub(in crate::render) pass_ms: BTreeMap<String, f64>,
}

impl Stopwatch {
    /// Returns `None` if the adapter has no timestamps.
    pub(in crate::render) fn new(gpu: &Gpu) -> Option<Self> {
        let mut timer = PassTimer::new(gpu)?;
        timer.lags = gpu.is_software();
        Some(Self { timer, answer: None })
    }

    /// The timer to draw the next frame with, unless an earlier one is still being timed.
    pub(in crate::render) fn timer(&mut self, times_each_pass: bool) -> Option<&mut PassTimer> {
        self.answer.is_none().then(|| {
            self.timer.times_each_pass = times_each_pass;
            &mut self.timer
        })
    }

    /// The time of an earlier frame, if it has arrived. Call this after each frame is submitted.
    pub(in crate::render) fn read(&mut self) -> Option<Reading> {
        let Some(answer) = &self.answer else {
            let (sender, answer) = channel();
            self.timer.request(move |is_mapped| _ = sender.send(is_mapped));
            self.answer = Some(answer);
            return None;
        };
        let is_mapped = answer.try_recv();
        self.answer.take_if(|_| is_mapped != Err(TryRecvError::Empty))?;
        let times = self.timer.collect().ok()?;
        let frame = Duration::from_secs_f64(times.values().sum::<f64>() / 1e3);
        Some(Reading { frame, pass_ms: if self.timer.times_each_pass { times } else { [].into() } })
    }
}
