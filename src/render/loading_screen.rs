//! The picture that a window shows while the renderer's shaders compile.

use glam::{UVec2, Vec2};

use super::device::{Gpu, begin_window_pass, fullscreen_pipeline};

/// The size of the panel that `shaders/loading.wgsl` draws, in dots.
const PANEL: Vec2 = Vec2::new(29.0, 12.0);
/// A dot is this many times smaller than the window's shorter side.
const DOTS_ACROSS: u32 = 80;

pub(super) struct LoadingScreen(wgpu::RenderPipeline);

impl LoadingScreen {
    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let shader = wgpu::include_wgsl!("../../shaders/loading.wgsl");
        Self(fullscreen_pipeline(&gpu.device, shader, &[], format))
    }

    /// `progress` runs from 0 to 1.
    pub(super) fn draw(&self, gpu: &Gpu, window: &wgpu::Texture, progress: f32) {
        let size = UVec2::new(window.width(), window.height());
        let panel = PANEL * (size.min_element() / DOTS_ACROSS).max(1) as f32;
        let corner = ((size.as_vec2() - panel) / 2.0).floor();
        let mut commands = gpu.commands();
        let mut pass = begin_window_pass(&mut commands, window);
        if corner.min_element() >= 0.0 {
            pass.set_viewport(corner.x, corner.y, panel.x, panel.y, 0.0, 1.0);
            pass.set_pipeline(&self.0);
            // The number of the instance carries the length of the bar, which spares a buffer.
            let filled = (progress * PANEL.x) as u32;
            pass.draw(0..3, filled..filled + 1);
        }
        drop(pass);
        gpu.submit(commands);
    }
}
