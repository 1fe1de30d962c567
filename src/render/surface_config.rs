//! The format and the pacing that a window's surface is asked for.

use wgpu::{PresentMode, TextureFormat, TextureUsages};

/// Chooses among what a surface offers, starting from wgpu's `usual` choices.
pub(super) fn configure(
    usual: wgpu::SurfaceConfiguration,
    offered: &wgpu::SurfaceCapabilities,
    vsync: bool,
) -> wgpu::SurfaceConfiguration {
    let formats = [
        TextureFormat::Bgra8Unorm,
        TextureFormat::Rgba8Unorm,
        TextureFormat::Bgra8UnormSrgb,
        TextureFormat::Rgba8UnormSrgb,
    ];
    let format = formats.into_iter().find(|format| offered.formats.contains(format));
    let format = format.unwrap_or(usual.format);
    // The software renderer copies its frames straight in, where it can.
    let mut usage = usual.usage;
    if format.remove_srgb_suffix() == TextureFormat::Bgra8Unorm {
        usage |= offered.usages & TextureUsages::COPY_DST;
    }
    // wgpu's `AutoVsync` would prefer `FifoRelaxed`, which tears whenever a frame is late.
    let unpaced = [PresentMode::Immediate, PresentMode::Mailbox];
    let present_mode =
        unpaced.into_iter().find(|mode| !vsync && offered.present_modes.contains(mode));
    wgpu::SurfaceConfiguration {
        format,
        usage,
        present_mode: present_mode.unwrap_or(PresentMode::Fifo),
        // Each queued frame is a refresh of lag. The CPU's part of a frame is too short to need one.
        desired_maximum_frame_latency: if present_mode.is_none() { 1 } else { 2 },
        ..usual
    }
}

#[cfg(test)]
mod tests {
    use PresentMode::{Fifo, FifoRelaxed, Immediate, Mailbox};

    use super::*;

    #[test]
    fn vsync_never_tears_and_queues_one_frame_and_without_it_the_fastest_mode_is_taken() {
        let choose = |modes: &[PresentMode], vsync| {
            let usual = wgpu::SurfaceConfiguration {
                usage: TextureUsages::RENDER_ATTACHMENT,
                format: TextureFormat::Bgra8Unorm,
                color_space: Default::default(),
                width: 1,
                height: 1,
                present_mode: modes[0],
                desired_maximum_frame_latency: 2,
                alpha_mode: Default::default(),
                view_formats: Vec::new(),
            };
            let offered =
                wgpu::SurfaceCapabilities { present_modes: modes.into(), ..Default::default() };
            let chosen = configure(usual, &offered, vsync);
            (chosen.present_mode, chosen.desired_maximum_frame_latency)
        };
        let all = [FifoRelaxed, Mailbox, Immediate, Fifo];
        assert_eq!([choose(&all, true), choose(&all, false)], [(Fifo, 1), (Immediate, 2)]);
        assert_eq!(
            [choose(&[Fifo, Mailbox], false), choose(&[Fifo], false)],
            [(Mailbox, 2), (Fifo, 1)]
        );
    }
}
