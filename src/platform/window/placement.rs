//! How large the window opens.

use glam::UVec2;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

/// In logical pixels, so that it looks the same on a HiDPI display.
const COMFORTABLE: UVec2 = UVec2::new(1280, 720);

pub(super) fn attributes(event_loop: &ActiveEventLoop, wanted: Option<UVec2>) -> WindowAttributes {
    // Wayland has no primary monitor.
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let display =
        monitor.as_ref().map(|monitor| UVec2::new(monitor.size().width, monitor.size().height));
    let display = display.filter(|size| size.min_element() > 0).unwrap_or(UVec2::MAX);
    let size = initial_size(wanted, display, monitor.map_or(1.0, |monitor| monitor.scale_factor()));
    Window::default_attributes().with_inner_size(PhysicalSize::new(size.x, size.y))
}

fn initial_size(wanted: Option<UVec2>, display: UVec2, scale_factor: f64) -> UVec2 {
    let comfortable = COMFORTABLE.as_dvec2();
    let scale = scale_factor.min((display.as_dvec2() * 0.8 / comfortable).min_element());
    wanted.unwrap_or((comfortable * scale).round().as_uvec2()).clamp(UVec2::ONE, display)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_follow_the_request_the_display_and_its_density() {
        let size = |wanted: Option<[u32; 2]>, display: [u32; 2], scale| {
            initial_size(wanted.map(UVec2::from), display.into(), scale).to_array()
        };
        assert_eq!(size(Some([640, 480]), [3840, 2160], 2.0), [640, 480]);
        assert_eq!(size(Some([8192, 480]), [1920, 1080], 1.0), [1920, 480]);
        assert_eq!(size(None, [3840, 2160], 2.0), [2560, 1440]);
        assert_eq!(size(None, [800, 600], 1.0), [640, 360]);
    }
}
