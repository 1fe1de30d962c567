//! The only drawing that is not a compute pass: one triangle that covers a window.

use super::Event;

/// Makes the pipeline for such a triangle. `shader` has one vertex and one fragment entry point,
/// and `constants` are the latter's overrides.
pub(in crate::render) fn fullscreen_pipeline(
    device: &wgpu::Device,
    shader: wgpu::ShaderModuleDescriptor,
    constants: &[(&str, f64)],
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    Event::ObjectMade.count(1);
    let (label, module) = (shader.label, &device.create_shader_module(shader));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                ..Default::default()
            },
            targets: &[Some(format.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Begins a pass that draws to a window's texture, which it first clears to black.
pub(in crate::render) fn begin_window_pass<'a>(
    commands: &'a mut wgpu::CommandEncoder,
    window: &wgpu::Texture,
) -> wgpu::RenderPass<'a> {
    commands.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &window.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
        })],
        ..Default::default()
    })
}
