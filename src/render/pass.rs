//! Compiling, binding and dispatching one compute entry point.

use std::collections::HashMap;

use glam::UVec2;

use super::buffer::Buffer;
use super::features::Features;
use super::shape::Shape;
use super::{Gpu, PassTimer};

pub(super) const SHARED: &str = include_str!("../../shaders/include/shared.wgsl");

pub(super) struct Shader {
    /// What the benchmark calls the time spent in it.
    name: &'static str,
    /// The file and what it includes, other than [`SHARED`].
    text: &'static str,
}

macro_rules! shader {
    ($name:literal $(, $include:literal)*) => {
        Shader {
            name: $name,
            text: concat!(
                $(include_str!(concat!("../../shaders/include/", $include, ".wgsl")),)*
                include_str!(concat!("../../shaders/", $name, ".wgsl")),
            ),
        }
    };
}

pub(super) const CAST: Shader = shader!("cast", "tiles");
pub(super) const LIGHT: Shader = shader!("light", "tiles");
pub(super) const SHADE: Shader = shader!("shade", "store");
pub(super) const WIDE_SHADE: Shader = shader!("shade", "wide_store");
pub(super) const SURFACES: Shader = shader!("surfaces", "sampling", "atmosphere");
pub(super) const BIN: Shader = shader!("bin");
pub(super) const SPRITES: Shader = shader!("sprites", "sampling", "atmosphere", "layers");
pub(super) const BLEND: Shader = shader!("blend", "sampling", "atmosphere", "layers");
pub(super) const FADE: Shader = shader!("fade");
pub(super) const ENLARGE: Shader = shader!("enlarge", "store");
pub(super) const WIDE_ENLARGE: Shader = shader!("enlarge", "wide_store");
pub(super) const OVERLAY: Shader = shader!("overlay", "sampling");
pub(super) const FILL: Shader = shader!("fill", "store");
pub(super) const WIDE_FILL: Shader = shader!("fill", "wide_store");

/// Each buffer that an entry point uses, after its `@binding` number.
type Bindings<'a> = [(u32, &'a Buffer)];

/// It is compiled on first use, so that a scene pays only for the passes it needs.
pub(super) struct Pass {
    shader: &'static Shader,
    entry_point: &'static str,
    /// The overrides that the shader mentions. Only these make it worth compiling again.
    overrides: Vec<&'static str>,
    /// By the values of those.
    variants: HashMap<Vec<u32>, Variant>,
}

struct Variant {
    pipeline: wgpu::ComputePipeline,
    /// Kept until one of its buffers is replaced.
    bound: Option<(Vec<wgpu::Buffer>, wgpu::BindGroup)>,
}

fn overrides(shape: Shape, features: Features) -> impl Iterator<Item = (&'static str, u32)> {
    let shape = [("WORKGROUP_SIZE", shape.workgroup_size), ("STRIP_ROWS", shape.strip_rows)];
    shape.into_iter().chain(features.overrides().map(|(name, is_on)| (name, is_on.into())))
}

impl Pass {
    pub(super) fn new(shader: &'static Shader, entry_point: &'static str) -> Self {
        let names = overrides(Shape::HARDWARE, Features::default()).map(|(name, _)| name);
        Self {
            shader,
            entry_point,
            overrides: names.filter(|name| shader.text.contains(name)).collect(),
            variants: HashMap::new(),
        }
    }

    fn prepare(
        &mut self,
        gpu: &Gpu,
        shape: Shape,
        features: Features,
        bindings: &Bindings,
    ) -> (&wgpu::ComputePipeline, &wgpu::BindGroup) {
        let values = overrides(shape, features)
            .filter(|(name, _)| self.overrides.contains(name))
            .map(|(_, value)| value);
        let Variant { pipeline, bound } =
            self.variants.entry(values.collect()).or_insert_with_key(|values| {
                let constants: Vec<_> = self
                    .overrides
                    .iter()
                    .zip(values)
                    .map(|(&name, &value)| (name, value.into()))
                    .collect();
                Variant {
                    pipeline: compile(gpu, self.shader, self.entry_point, &constants),
                    bound: None,
                }
            });
        let buffers = || bindings.iter().map(|(_, buffer)| &buffer.raw);
        bound.take_if(|(bound, _)| !bound.iter().eq(buffers()));
        let (_, group) = bound
            .get_or_insert_with(|| (buffers().cloned().collect(), bind(gpu, pipeline, bindings)));
        (pipeline, group)
    }
}

fn compile(
    gpu: &Gpu,
    shader: &Shader,
    entry_point: &str,
    constants: &[(&str, f64)],
) -> wgpu::ComputePipeline {
    #[cfg(test)]
    super::tests::PIPELINES_COMPILED.set(super::tests::PIPELINES_COMPILED.get() + 1);
    let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(shader.name),
        source: wgpu::ShaderSource::Wgsl(format!("{SHARED}{}", shader.text).into()),
    });
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry_point),
        layout: None,
        module: &module,
        entry_point: Some(entry_point),
        compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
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
    pub(super) shape: Shape,
    pub(super) features: Features,
    timer: Option<&'a mut PassTimer>,
    pub(super) encoder: wgpu::CommandEncoder,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(
        gpu: &'a Gpu,
        shape: Shape,
        features: Features,
        timer: Option<&'a mut PassTimer>,
    ) -> Self {
        Self {
            gpu,
            shape,
            features,
            timer,
            encoder: gpu.device.create_command_encoder(&Default::default()),
        }
    }

    /// Runs at least `invocations`, rounded up to whole workgroups along x.
    pub(super) fn run(&mut self, pass: &mut Pass, bindings: &Bindings, invocations: UVec2) {
        let timestamp_writes =
            self.timer.as_mut().and_then(|timer| timer.next_pass(pass.shader.name));
        let descriptor =
            wgpu::ComputePassDescriptor { label: Some(pass.entry_point), timestamp_writes };
        let (pipeline, group) = pass.prepare(self.gpu, self.shape, self.features, bindings);
        let mut compute = self.encoder.begin_compute_pass(&descriptor);
        compute.set_pipeline(pipeline);
        compute.set_bind_group(0, group, &[]);
        compute.dispatch_workgroups(
            invocations.x.div_ceil(self.shape.workgroup_size),
            invocations.y,
            1,
        );
    }

    /// The same, for an entry point whose bindings count up from 0.
    pub(super) fn run_in_order(
        &mut self,
        pass: &mut Pass,
        buffers: &[&Buffer],
        invocations: UVec2,
    ) {
        self.run(pass, &(0..).zip(buffers.iter().copied()).collect::<Vec<_>>(), invocations);
    }

    /// Changes one word of a buffer, between two passes.
    pub(super) fn set_word(&mut self, buffer: &Buffer, offset: usize, value: u32) {
        let from = u64::from(value) * 4;
        self.encoder.copy_buffer_to_buffer(&self.gpu.numbers, from, &buffer.raw, offset as u64, 4);
    }

    pub(super) fn finish(self) -> wgpu::CommandEncoder {
        self.encoder
    }
}
