//! The finished picture, and the two ways out of it: to a window, and to an image.

use image::RgbImage;
use wgpu::{TextureFormat, TextureUsages};

use super::device::{Event, Gpu, Readback, Texture, begin_window_pass, fullscreen_pipeline};
use crate::Error;

pub(super) struct Canvas {
    gpu: Gpu,
    pub(super) texture: Texture,
    readback: Readback,
    /// The pipeline that copies to the window. It is made once, since the format never changes.
    blit: Option<wgpu::RenderPipeline>,
    /// The blit's bind group, and the view that it binds. It is kept until the texture is replaced.
    bound: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

/// A texture that passes can both read and write, with a colour packed in each word.
pub(super) fn picture_texture(gpu: &Gpu, label: &'static str) -> Texture {
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
    Texture::new(gpu, label, TextureFormat::R32Uint, usage | TextureUsages::COPY_SRC)
}

impl Canvas {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            texture: picture_texture(gpu, "canvas"),
            readback: Readback::new(gpu),
            blit: None,
            bound: None,
        }
    }

    /// Waits for the picture, and copies it into an image of the same size.
    pub(super) fn read_into(&mut self, image: &mut RgbImage) -> Result<(), Error> {
        self.readback.read(&self.texture, image, |[red, green, blue, _]| [red, green, blue])
    }

    /// The one draw that shows the picture in a window's texture of the same size.
    pub(super) fn present(&mut self, window: &wgpu::Texture) -> wgpu::CommandBuffer {
        let Self { gpu, texture, blit, bound, .. } = self;
        let blit = blit.get_or_insert_with(|| compile_blit(&gpu.device, window.format()));
        bound.take_if(|(view, _)| *view != texture.view);
        let (_, group) = bound.get_or_insert_with(|| {
            Event::ObjectMade.count(1);
            let resource = wgpu::BindingResource::TextureView(&texture.view);
            let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &blit.get_bind_group_layout(0),
                entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
            });
            (texture.view.clone(), group)
        });
        let mut commands = gpu.commands();
        let mut pass = begin_window_pass(&mut commands, window);
        pass.set_pipeline(blit);
        pass.set_bind_group(0, &*group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        commands.finish()
    }
}

fn compile_blit(device: &wgpu::Device, format: TextureFormat) -> wgpu::RenderPipeline {
    let constants = [("IS_SRGB", f64::from(u8::from(format.has_srgb_suffix())))];
    fullscreen_pipeline(
        device,
        wgpu::include_wgsl!("../../shaders/present.wgsl"),
        &constants,
        format,
    )
}
