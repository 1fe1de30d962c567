//! Numbering the rounds of a pass that needs several, between one dispatch and the next.

use super::pass::Recorder;
use crate::render::Gpu;
use crate::render::device::Buffer;

const MAX_ROUNDS: u32 = 4096;

/// A buffer of the words 0, 1, 2 and so on, to copy a round's number from.
pub(super) struct Rounds(Buffer);

impl Rounds {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let mut numbers = Buffer::new(gpu, "rounds", wgpu::BufferUsages::COPY_SRC);
        // Writing fails only on a device that has failed, which the first frame reports.
        let _ = numbers.write(&Vec::from_iter(0..MAX_ROUNDS));
        Self(numbers)
    }

    /// Changes the word at `offset` in a buffer, for the passes that follow.
    pub(super) fn set<'a>(
        &'a self,
        recorder: &mut Recorder<'a>,
        buffer: &'a Buffer,
        offset: usize,
        round: u32,
    ) {
        recorder.between(move |commands| {
            commands.copy_buffer_to_buffer(
                &self.0.raw,
                u64::from(round) * 4,
                &buffer.raw,
                offset as u64,
                4,
            )
        });
    }
}
