//! Compiling and binding passes. Each is compiled on first use, so that a scene pays only for those
//! that it needs.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::features::Features;
use super::pass::{Handle, Pass, Resources};
use super::program::{Interface, Program};
use super::shape::Shape;
use super::{Gpu, Shaders, share_out};
use crate::Error;

/// A pass, and what sets its overrides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    pub(super) pass: Pass,
    pub(super) shape: Shape,
    pub(super) features: Features,
}

pub(super) struct Pipelines {
    gpu: Gpu,
    pub(super) shaders: Shaders,
    files: HashMap<&'static str, File>,
}

#[derive(Default)]
struct File {
    parsed: Option<(Program, wgpu::ShaderModule)>,
    /// With each variant by the values of the overrides that the pass uses.
    passes: HashMap<Pass, (Interface, HashMap<Vec<u32>, Variant>)>,
}

struct Variant {
    first_job: Job,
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

impl Job {
    fn overrides(self, interface: &Interface) -> impl Iterator<Item = (&'static str, u32)> {
        let Self { shape, features, .. } = self;
        [("WORKGROUP_SIZE", shape.workgroup_size), ("STRIP_ROWS", shape.strip_rows)]
            .into_iter()
            .chain(features.overrides().map(|(name, is_on)| (name, is_on.into())))
            .filter(|(name, _)| interface.overrides.iter().any(|used| used == name))
    }

    fn key(self, interface: &Interface) -> Vec<u32> {
        self.overrides(interface).map(|(_, value)| value).collect()
    }
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu, shaders: Shaders) -> Self {
        Self { gpu: gpu.clone(), shaders, files: HashMap::new() }
    }

    /// One for each variant that has been compiled so far.
    pub(super) fn compiled(&self) -> impl Iterator<Item = Job> {
        let passes = self.files.values().flat_map(|file| file.passes.values());
        passes.flat_map(|(_, variants)| variants.values().map(|variant| variant.first_job))
    }

    /// Compiles on all cores what `prepare` would compile one pass at a time. A user's shaders are
    /// left to that, since the adapter's refusals can be caught only on this thread.
    pub(super) fn compile_ahead(&mut self, jobs: impl Iterator<Item = Job>) {
        let missing = Vec::from_iter(
            jobs.filter(|&job| !self.files.entry(job.pass.file).or_default().has(job)),
        );
        if missing.len() < 2 || self.shaders.folder().is_some() {
            return;
        }
        let jobs_of = |name: &'static str| missing.iter().filter(move |job| job.pass.file == name);
        let files = Vec::from_iter(
            self.files.iter_mut().filter(|(name, _)| jobs_of(name).next().is_some()),
        );
        share_out(files.len(), files, |(name, file)| {
            // Any fault comes again when the pass is prepared.
            let _ = jobs_of(name)
                .try_for_each(|&job| file.variant(&self.gpu, &self.shaders, job).map(drop));
        });
    }

    pub(super) fn prepare(&mut self, job: Job, resources: &Resources) -> Result<Ready<'_>, Error> {
        let file = self.files.entry(job.pass.file).or_default();
        let (program, interface, variant) = file.variant(&self.gpu, &self.shaders, job)?;
        let handles = interface.bindings.iter().map(|(_, name)| {
            let found = resources.iter().find(|(known, _)| known == name);
            found.map(|(_, handle)| handle.clone()).ok_or_else(|| program.unknown_variable(name))
        });
        let handles = handles.collect::<Result<Vec<_>, _>>()?;
        let Variant { pipeline, bound, .. } = variant;
        bound.take_if(|(bound, _)| *bound != handles);
        let (_, group) = bound.get_or_insert_with(|| {
            let group = bind(&self.gpu.device, pipeline, interface, &handles);
            (handles, group)
        });
        let workgroup_size = interface.workgroup_size.unwrap_or(job.shape.workgroup_size);
        Ok(Ready { pipeline, group, workgroup_size })
    }
}

impl File {
    fn has(&self, job: Job) -> bool {
        let known = self.passes.get(&job.pass);
        known.is_some_and(|(interface, variants)| variants.contains_key(&job.key(interface)))
    }

    fn variant(
        &mut self,
        gpu: &Gpu,
        shaders: &Shaders,
        job: Job,
    ) -> Result<(&Program, &Interface, &mut Variant), Error> {
        let Pass { file, entry_point } = job.pass;
        let (program, module) = match &mut self.parsed {
            Some(parsed) => parsed,
            new => {
                let program = Program::new(shaders, file, job.shape.has_wide_stores)?;
                let source = wgpu::ShaderSource::Wgsl(program.text().into());
                let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: Some(file),
                    source,
                });
                new.insert((program, module))
            }
        };
        let (interface, variants) = match self.passes.entry(job.pass) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert((program.interface(entry_point)?, HashMap::new())),
        };
        let variant = variants.entry(job.key(interface)).or_insert_with(|| {
            let constants =
                &Vec::from_iter(job.overrides(interface).map(|(name, value)| (name, value.into())));
            let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry_point),
                layout: None,
                module,
                entry_point: Some(entry_point),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants,
                    ..Default::default()
                },
                cache: None,
            });
            Variant { first_job: job, pipeline, bound: None }
        });
        Ok((program, interface, variant))
    }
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
