//! The passes, and compiling and binding them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::features::Features;
use super::program::{Interface, Program};
use super::shape::Shape;
use super::{Gpu, Shaders};
use crate::Error;

/// A compute entry point. The benchmark names the time spent in it after its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pass {
    pub(super) file: &'static str,
    pub(super) entry_point: &'static str,
}

macro_rules! passes {
    ($($name:ident: $file:literal $entry_point:literal,)*) => {
        $(pub(super) const $name: Pass = Pass { file: $file, entry_point: $entry_point };)*
        pub(super) const PASSES: &[Pass] = &[$($name),*];
    };
}

passes! {
    CAST: "cast" "cast_rays",
    LIGHT_WALLS: "light" "light_walls",
    LIGHT_DEPTHS: "light" "light_depths",
    SHADE: "shade" "shade",
    SURFACES: "surfaces" "shade_surfaces",
    GATHER: "bin" "gather",
    OPEN_BINS: "bin" "open_bins",
    COUNT: "bin" "count",
    ALLOT: "sort" "allot",
    SCATTER: "sort" "scatter",
    SORT: "sort" "sort",
    SPRITES: "sprites" "draw_sprites",
    BLEND: "blend" "blend_sprites",
    ENLARGE: "enlarge" "enlarge",
    OVERLAY: "overlay" "draw_overlay",
    FILL: "fill" "fill",
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Handle {
    Buffer(wgpu::Buffer),
    Table(wgpu::TextureView),
}

/// All that a shader can bind, by the name that its variable must have.
pub(super) type Resources = Vec<(&'static str, Handle)>;

/// Each is compiled on first use, so that a scene pays only for the passes it needs.
pub(super) struct Pipelines {
    gpu: Gpu,
    pub(super) shaders: Shaders,
    programs: HashMap<&'static str, (Program, wgpu::ShaderModule)>,
    /// With each variant by the values of the overrides that the pass uses.
    passes: HashMap<Pass, (Interface, HashMap<Vec<u32>, Variant>)>,
}

struct Variant {
    first_used_for: (Shape, Features),
    pipeline: wgpu::ComputePipeline,
    /// Kept until one of its resources is replaced.
    bound: Option<(Vec<Handle>, wgpu::BindGroup)>,
}

/// A pass that can be dispatched.
pub(super) struct Ready<'a> {
    pub(super) pipeline: &'a wgpu::ComputePipeline,
    pub(super) group: &'a wgpu::BindGroup,
    pub(super) workgroup_size: u32,
}

fn overrides(shape: Shape, features: Features) -> impl Iterator<Item = (&'static str, u32)> {
    let shape = [("WORKGROUP_SIZE", shape.workgroup_size), ("STRIP_ROWS", shape.strip_rows)];
    shape.into_iter().chain(features.overrides().map(|(name, is_on)| (name, is_on.into())))
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu, shaders: Shaders) -> Self {
        Self { gpu: gpu.clone(), shaders, programs: HashMap::new(), passes: HashMap::new() }
    }

    /// Everything that has been compiled so far.
    pub(super) fn compiled(&self) -> impl Iterator<Item = (Pass, Shape, Features)> {
        self.passes.iter().flat_map(|(&pass, (_, variants))| {
            let uses = variants.values().map(|variant| variant.first_used_for);
            uses.map(move |(shape, features)| (pass, shape, features))
        })
    }

    pub(super) fn prepare(
        &mut self,
        pass: Pass,
        shape: Shape,
        features: Features,
        resources: &Resources,
    ) -> Result<Ready<'_>, Error> {
        let device = &self.gpu.device;
        let (program, module) = match self.programs.entry(pass.file) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let program = Program::new(&self.shaders, pass.file, shape.has_wide_stores)?;
                let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: Some(pass.file),
                    source: wgpu::ShaderSource::Wgsl(program.text().into()),
                });
                new.insert((program, module))
            }
        };
        let (interface, variants) = match self.passes.entry(pass) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert((program.interface(pass.entry_point)?, HashMap::new()))
            }
        };
        let handles = interface.bindings.iter().map(|(_, name)| {
            let found = resources.iter().find(|(known, _)| known == name);
            found.map(|(_, handle)| handle.clone()).ok_or_else(|| program.unknown_variable(name))
        });
        let handles = handles.collect::<Result<Vec<_>, _>>()?;

        let used = || {
            overrides(shape, features)
                .filter(|(name, _)| interface.overrides.iter().any(|used| used == name))
        };
        let key = used().map(|(_, value)| value).collect();
        let Variant { pipeline, bound, .. } = variants.entry(key).or_insert_with(|| {
            let constants = Vec::from_iter(used().map(|(name, value)| (name, value.into())));
            let pipeline = compile(device, module, pass, &constants);
            Variant { first_used_for: (shape, features), pipeline, bound: None }
        });
        bound.take_if(|(bound, _)| *bound != handles);
        let (_, group) = bound.get_or_insert_with(|| {
            let group = bind(device, pipeline, interface, &handles);
            (handles, group)
        });
        let workgroup_size = interface.workgroup_size.unwrap_or(shape.workgroup_size);
        Ok(Ready { pipeline, group, workgroup_size })
    }
}

fn compile(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    pass: Pass,
    constants: &[(&str, f64)],
) -> wgpu::ComputePipeline {
    #[cfg(test)]
    super::tests::PIPELINES_COMPILED.set(super::tests::PIPELINES_COMPILED.get() + 1);
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(pass.entry_point),
        layout: None,
        module,
        entry_point: Some(pass.entry_point),
        compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
        cache: None,
    })
}

fn bind(
    device: &wgpu::Device,
    pipeline: &wgpu::ComputePipeline,
    interface: &Interface,
    handles: &[Handle],
) -> wgpu::BindGroup {
    #[cfg(test)]
    super::tests::OBJECTS_MADE.set(super::tests::OBJECTS_MADE.get() + 1);
    let entries = interface.bindings.iter().zip(handles).map(|(&(binding, _), handle)| {
        let resource = match handle {
            Handle::Buffer(buffer) => buffer.as_entire_binding(),
            Handle::Table(view) => wgpu::BindingResource::TextureView(view),
        };
        wgpu::BindGroupEntry { binding, resource }
    });
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &Vec::from_iter(entries),
    })
}
