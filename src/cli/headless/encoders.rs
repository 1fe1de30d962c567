//! How far drawing may run ahead of the threads that encode poses, video and GIFs.

use glam::UVec2;

use crate::platform::threads;

/// The limit on the pixels of all the frames being encoded at once, which bounds their memory. It is
/// eight frames at 8K.
const MAX_PIXELS_IN_FLIGHT: usize = 256 << 20;

/// How many frames of this size may be drawn but not yet written.
pub(super) fn frames_in_flight(size: UVec2) -> usize {
    limit_for(threads::cores(), size)
}

/// Two frames a core keep every core busy even while half of the encoders wait for the disk, or for
/// their turn to write.
fn limit_for(cores: usize, size: UVec2) -> usize {
    (2 * cores).min(MAX_PIXELS_IN_FLIGHT / size.element_product() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_core_has_a_frame_to_encode_unless_memory_forbids() {
        let sizes = [(1920, 1080), (3840, 2160), (7680, 4320), (8192, 8192)].map(UVec2::from);
        assert_eq!(sizes.map(|size| limit_for(2, size)), [4, 4, 4, 4]);
        assert_eq!(sizes.map(|size| limit_for(16, size)), [32, 32, 8, 4]);
    }
}
