//! Compiling, binding and dispatching one compute entry point.

use glam::UVec2;

use super::buffer::Buffer;
use super::shape::Shape;
use super::{Gpu, PassTimer};

pub(super) const SHARED: &str = include_str!("../../shaders/shared.wgsl");

pub(super) struct Shader {
    /// What the benchmark calls the time spent in it.
    name: &'static str,
    text: &'static str,
}

macro_rules! shader {
    ($name:literal) => {
        Shader { name: $name, text: include_str!(concat!("../../shaders/", $name, ".wgsl")) }
    };
}

pub(super) const CAST: Shader = shader!("cast");
pub(super) const SHADE: Shader = shader!("shade");
pub(super) const BIN: Shader = shader!("bin");
pub(super) const SPRITES: Shader = shader!("sprites");
pub(super) const FILL: Shader = shader!("fill");

/// Each buffer that an entry point uses, after its `@binding` number.
type Bindings<'a> = [(u32, &'a Buffer)];

/// It is compiled on first use, so that a scene pays only for the passes it needs.
pub(super) struct Pass {
    shader: &'static Shader,
    entry_point: &'static str,
    pipeline: Option<wgpu::ComputePipeline>,
    /// Kept until one of its buffers is replaced.
    bound: Option<(Vec<wgpu::Buffer>, wgpu::BindGroup)>,
}

impl Pass {
    pub(super) fn new(shader: &'static Shader, entry_point: &'static str) -> Self {
        Self { shader, entry_point, pipeline: None, bound: None }
    }

    fn prepare(
        &mut self,
        gpu: &Gpu,
        shape: Shape,
        bindings: &Bindings,
    ) -> (&wgpu::ComputePipeline, &wgpu::BindGroup) {
        let pipeline =
            self.pipeline.get_or_insert_with(|| compile(gpu, self.shader, self.entry_point, shape));
        let buffers = || bindings.iter().map(|(_, buffer)| &buffer.raw);
        self.bound.take_if(|(bound, _)| !bound.iter().eq(buffers()));
        let (_, group) = self
            .bound
            .get_or_insert_with(|| (buffers().cloned().collect(), bind(gpu, pipeline, bindings)));
        (pipeline, group)
    }
}

fn compile(gpu: &Gpu, shader: &Shader, entry_point: &str, shape: Shape) -> wgpu::ComputePipeline {
    let text = format!("{SHARED}{}", shader.text);
    let mut constants = vec![
        ("WORKGROUP_SIZE", shape.workgroup_size.into()),
        ("STRIP_ROWS", shape.strip_rows.into()),
    ];
    // Setting an override that a shader does not declare is an error.
    constants.retain(|(name, _)| text.contains(&format!("override {name}")));
    let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(shader.name),
        source: wgpu::ShaderSource::Wgsl(text.into()),
    });
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry_point),
        layout: None,
        module: &module,
        entry_point: Some(entry_point),
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &constants,
            ..Default::default()
        },
        cache: None,
    })
}

fn bind(gpu: &Gpu, pipeline: &wgpu::ComputePipeline, bindings: &Bindings) -> wgpu::BindGroup {
    let entries: Vec<_> = bindings
        .iter()
        .map(|&(binding, buffer)| wgpu::BindGroupEntry {
            binding,
            resource: buffer.raw.as_entire_binding(),
        })
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &entries,
    })
}

/// Collects the passes of one submission.
pub(super) struct Recorder<'a> {
    gpu: &'a Gpu,
    shape: Shape,
    timer: Option<&'a mut PassTimer>,
    pub(super) encoder: wgpu::CommandEncoder,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(gpu: &'a Gpu, shape: Shape, timer: Option<&'a mut PassTimer>) -> Self {
        Self { gpu, shape, timer, encoder: gpu.device.create_command_encoder(&Default::default()) }
    }

    /// Runs at least `invocations`, rounded up to whole workgroups along x.
    pub(super) fn run(&mut self, pass: &mut Pass, bindings: &Bindings, invocations: UVec2) {
        let timestamp_writes =
            self.timer.as_mut().and_then(|timer| timer.next_pass(pass.shader.name));
        let descriptor =
            wgpu::ComputePassDescriptor { label: Some(pass.entry_point), timestamp_writes };
        let (pipeline, group) = pass.prepare(self.gpu, self.shape, bindings);
        let mut compute = self.encoder.begin_compute_pass(&descriptor);
        compute.set_pipeline(pipeline);
        compute.set_bind_group(0, group, &[]);
        compute.dispatch_workgroups(
            invocations.x.div_ceil(self.shape.workgroup_size),
            invocations.y,
            1,
        );
    }

    pub(super) fn finish(self) -> wgpu::CommandEncoder {
        self.encoder
    }
}
