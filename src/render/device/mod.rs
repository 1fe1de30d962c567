//! What both renderers need of wgpu: an adapter, a device, and memory and clocks on it.

pub(super) mod adapter;
mod buffer;
mod fullscreen;
mod gpu;
mod readback;
mod stopwatch;
mod texture;
mod timer;
mod uploads;

pub(super) use buffer::Buffer;
pub(super) use fullscreen::{begin_window_pass, fullscreen_pipeline};
pub(crate) use gpu::Gpu;
pub(super) use gpu::{explain, failed};
pub(super) use readback::Readback;
pub(super) use stopwatch::Stopwatch;
pub(super) use texture::{Texture, extent};
pub(crate) use timer::PassTimer;
pub(super) use uploads::Uploads;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Handle {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

/// All that a shader can bind, by the name that its variable must have.
pub(super) type Resources = Vec<(&'static str, Handle)>;

/// The kinds of work with a device that tests count, separately for each thread.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    ObjectMade,
    /// A pass was compiled. That also counts as an `ObjectMade`.
    Compiled,
    ByteUploaded,
    Wait,
}

#[cfg(test)]
thread_local! {
    static COUNTS: [std::cell::Cell<usize>; 4] = Default::default();
}

impl Event {
    #[cfg_attr(not(test), expect(unused_variables))]
    pub(super) fn count(self, times: usize) {
        #[cfg(test)]
        COUNTS.with(|counts| counts[self as usize].update(|count| count + times));
    }

    /// How many such events there have been since this was last called.
    #[cfg(test)]
    pub(super) fn take(self) -> usize {
        COUNTS.with(|counts| counts[self as usize].take())
    }
}
