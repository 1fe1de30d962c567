//! The finished picture, and the two ways out of it: to a window, and to an image.

use glam::UVec2;
use image::RgbImage;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::device::{Buffer, Event, Gpu, Texture, begin_window_pass, extent, fullscreen_pipeline};
use crate::Error;

/// The most bytes to read back at once, which holds a 4K frame. A larger one is read back in parts,
/// to spare memory.
const MAX_READBACK_BYTES: u32 = 32 << 20;

pub(super) struct Canvas {
    gpu: Gpu,
    pub(super) texture: Texture,
    readback: Buffer,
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
            readback: Buffer::new(gpu, "readback", BufferUsages::MAP_READ),
            blit: None,
            bound: None,
        }
    }

    /// Waits for the picture, and copies it into an image of the same size.
    pub(super) fn read_into(&mut self, image: &mut RgbImage) -> Result<(), Error> {
        let size = self.texture.size();
        let padded = size.x.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        let (row_bytes, part_rows) = (3 * size.x as usize, MAX_READBACK_BYTES / (4 * padded));
        let tops = (0..size.y).step_by(part_rows as usize);
        for (top, part) in tops.zip(image.chunks_mut(row_bytes * part_rows as usize)) {
            let rows = part_rows.min(size.y - top);
            let bytes = u64::from(4 * padded * rows);
            self.readback.reserve(bytes)?;
            let mut commands = self.gpu.commands();
            let layout = self.texture.rows_of(padded);
            commands.copy_texture_to_buffer(
                self.texture.at(UVec2::new(0, top)),
                wgpu::TexelCopyBufferInfo { buffer: &self.readback.raw, layout },
                extent(size.with_y(rows)),
            );
            self.gpu.submit(commands);
            self.readback.read(bytes, |drawn| {
                let drawn = drawn.as_chunks().0.chunks_exact(padded as usize);
                for (row, words) in part.chunks_exact_mut(row_bytes).zip(drawn) {
                    for (pixel, &[red, green, blue, _]) in
                        row.as_chunks_mut().0.iter_mut().zip(words)
                    {
                        *pixel = [red, green, blue];
                    }
                }
            })?;
        }
        Ok(())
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
