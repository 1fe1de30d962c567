//! Compiling and binding passes. Each is compiled on first use, so that a scene pays only for those
//! that it needs.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::features::Features;
use super::pass::{Handle, Pass, Resources};
use super::program::{Program, Specialised};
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
    program: Option<Program>,
    passes: HashMap<Pass, EntryPoint>,
}

struct EntryPoint {
    /// The names of the overrides that it uses.
    overrides: Vec<String>,
    /// By the values of those.
    variants: HashMap<Vec<u32>, Variant>,
}

struct Variant {
    first_job: Job,
    pipeline: wgpu::ComputePipeline,
    bindings: Vec<(u32, String)>,
    workgroup_size: u32,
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
    fn overrides(self, used: &[String]) -> impl Iterator<Item = (&'static str, u32)> {
        let Self { shape, features, .. } = self;
        [("WORKGROUP_SIZE", shape.workgroup_size), ("STRIP_ROWS", shape.strip_rows)]
            .into_iter()
            .chain(features.overrides().map(|(name, is_on)| (name, is_on.into())))
            .filter(|(name, _)| used.iter().any(|used| used == name))
    }

    fn key(self, used: &[String]) -> Vec<u32> {
        self.overrides(used).map(|(_, value)| value).collect()
    }
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu, shaders: Shaders) -> Self {
        Self { gpu: gpu.clone(), shaders, files: HashMap::new() }
    }

    /// Takes a file that was parsed from these shaders.
    pub(super) fn adopt(&mut self, file: &'static str, program: Program) {
        self.files.entry(file).or_default().program.get_or_insert(program);
    }

    /// One for each variant that has been compiled so far.
    pub(super) fn compiled(&self) -> impl Iterator<Item = Job> {
        let passes = self.files.values().flat_map(|file| file.passes.values());
        passes.flat_map(|pass| pass.variants.values().map(|variant| variant.first_job))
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
        let mut files = Vec::from_iter(
            self.files.iter_mut().filter(|(name, _)| jobs_of(name).next().is_some()),
        );
        // In the order of a frame, and not of the map, so that the threads' shares are not luck.
        files.sort_by_key(|(name, _)| missing.iter().position(|job| job.pass.file == **name));
        share_out(files.len(), files, |(name, file)| {
            // Any fault comes again when the pass is prepared.
            let _ = jobs_of(name)
                .try_for_each(|&job| file.variant(&self.gpu, &self.shaders, job).map(drop));
        });
    }

    pub(super) fn prepare(&mut self, job: Job, resources: &Resources) -> Result<Ready<'_>, Error> {
        let file = self.files.entry(job.pass.file).or_default();
        let (program, variant) = file.variant(&self.gpu, &self.shaders, job)?;
        let Variant { pipeline, bindings, workgroup_size, bound, .. } = variant;
        let handles = bindings.iter().map(|(_, name)| {
            let found = resources.iter().find(|(known, _)| known == name);
            found.map(|(_, handle)| handle.clone()).ok_or_else(|| program.unknown_variable(name))
        });
        let handles = handles.collect::<Result<Vec<_>, _>>()?;
        bound.take_if(|(bound, _)| *bound != handles);
        let (_, group) = bound.get_or_insert_with(|| {
            let group = bind(&self.gpu.device, pipeline, bindings, &handles);
            (handles, group)
        });
        Ok(Ready { pipeline, group, workgroup_size: *workgroup_size })
    }
}

impl File {
    fn has(&self, job: Job) -> bool {
        let known = self.passes.get(&job.pass);
        known.is_some_and(|pass| pass.variants.contains_key(&job.key(&pass.overrides)))
    }

    fn variant(
        &mut self,
        gpu: &Gpu,
        shaders: &Shaders,
        job: Job,
    ) -> Result<(&Program, &mut Variant), Error> {
        let Pass { file, entry_point } = job.pass;
        let program = match &mut self.program {
            Some(program) => program,
            new => new.insert(Program::new(shaders, file, job.shape.has_wide_stores)?),
        };
        let EntryPoint { overrides, variants } = match self.passes.entry(job.pass) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let overrides = program.overrides(entry_point)?;
                new.insert(EntryPoint { overrides, variants: HashMap::new() })
            }
        };
        let variant = match variants.entry(job.key(overrides)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let specialised = program.specialise(
                    entry_point,
                    job.overrides(overrides),
                    gpu.capabilities(),
                )?;
                new.insert(Variant::compile(&gpu.device, job, specialised))
            }
        };
        Ok((program, variant))
    }
}

impl Variant {
    fn compile(device: &wgpu::Device, job: Job, specialised: Specialised) -> Self {
        let Specialised { module, bindings, workgroup_size } = specialised;
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(job.pass.file),
            source: wgpu::ShaderSource::Naga(Cow::Owned(module)),
        });
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(job.pass.entry_point),
            layout: None,
            module: &module,
            entry_point: Some(job.pass.entry_point),
            compilation_options: Default::default(),
            cache: None,
        });
        Self { first_job: job, pipeline, bindings, workgroup_size, bound: None }
    }
}

fn bind(
    device: &wgpu::Device,
    pipeline: &wgpu::ComputePipeline,
    bindings: &[(u32, String)],
    handles: &[Handle],
) -> wgpu::BindGroup {
    #[cfg(test)]
    super::tests::OBJECTS_MADE.set(super::tests::OBJECTS_MADE.get() + 1);
    let entries = bindings.iter().zip(handles).map(|(&(binding, _), handle)| {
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
