//! Compiling and binding passes. Each is compiled on first use, so that a scene pays only for those
//! that it needs.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::UVec2;

use super::program::{Program, Specialised};
use super::{Pass, Shaders, Variant};
use crate::Error;
use crate::platform::threads::parallel_for_each;
use crate::render::device::{Event, Gpu, Handle, Resources};

/// A pass, and what sets its overrides.
#[derive(Clone, Copy, Debug)]
pub(in crate::render) struct Job<V> {
    pub(super) pass: Pass,
    pub(in crate::render) variant: V,
}

pub(in crate::render) struct Pipelines<V> {
    pub(super) gpu: Gpu,
    pub(in crate::render) shaders: Shaders,
    files: HashMap<&'static str, File<V>>,
}

struct File<V> {
    program: Option<Program>,
    passes: HashMap<Pass, EntryPoint<V>>,
}

impl<V> Default for File<V> {
    fn default() -> Self {
        Self { program: None, passes: HashMap::new() }
    }
}

struct EntryPoint<V> {
    /// The names of the overrides that it uses.
    overrides: Vec<String>,
    /// The compiled pipelines, by the values of those overrides.
    variants: HashMap<Vec<u32>, Compiled<V>>,
}

struct Compiled<V> {
    first_job: Job<V>,
    has_run: bool,
    pipeline: wgpu::ComputePipeline,
    bindings: Vec<(u32, String)>,
    workgroup_size: UVec2,
    /// The bind group and the resources in it. It is kept until one of them is replaced.
    bound: Option<(Vec<Handle>, wgpu::BindGroup)>,
}

/// A pass that can be dispatched.
pub(in crate::render) struct Ready<'a> {
    pub(in crate::render) pipeline: &'a wgpu::ComputePipeline,
    pub(in crate::render) group: &'a wgpu::BindGroup,
    pub(in crate::render) workgroup_size: UVec2,
    /// Whoever dispatches it sets this.
    pub(super) has_run: &'a mut bool,
}

impl<V: Variant> Job<V> {
    pub(super) fn overrides(self, used: &[String]) -> impl Iterator<Item = (&'static str, u32)> {
        self.variant
            .overrides()
            .into_iter()
            .filter(|(name, _)| used.iter().any(|used| used == name))
    }

    fn key(self, used: &[String]) -> Vec<u32> {
        self.overrides(used).map(|(_, value)| value).collect()
    }
}

impl<V: Variant> Pipelines<V> {
    pub(in crate::render) fn new(gpu: &Gpu, shaders: Shaders) -> Self {
        Self { gpu: gpu.clone(), shaders, files: HashMap::new() }
    }

    /// Takes a file that was parsed ahead of time. It must come from these same shaders.
    pub(in crate::render) fn adopt(&mut self, file: &'static str, program: Program) {
        self.files.entry(file).or_default().program.get_or_insert(program);
    }

    /// A job for each variant that has been compiled so far.
    pub(in crate::render) fn compiled(&self) -> impl Iterator<Item = Job<V>> {
        self.variants().map(|variant| variant.first_job)
    }

    /// A job for each variant that has been dispatched so far.
    pub(super) fn dispatched(&self) -> impl Iterator<Item = Job<V>> {
        self.variants().filter(|variant| variant.has_run).map(|variant| variant.first_job)
    }

    fn variants(&self) -> impl Iterator<Item = &Compiled<V>> {
        let passes = self.files.values().flat_map(|file| file.passes.values());
        passes.flat_map(|pass| pass.variants.values())
    }

    /// Compiles on all cores what `prepare` would compile one pass at a time. A user's shaders are
    /// left to that, since the adapter's refusals can be caught only on this thread.
    pub(in crate::render) fn compile_ahead(&mut self, jobs: impl Iterator<Item = Job<V>>) {
        let missing = Vec::from_iter(
            jobs.filter(|&job| !self.files.entry(job.pass.file).or_default().has(job)),
        );
        Event::Compiled.count(missing.len());
        Event::ObjectMade.count(missing.len());
        if missing.len() < 2 || self.shaders.origin.is_some() {
            return;
        }
        let jobs_of = |name: &'static str| missing.iter().filter(move |job| job.pass.file == name);
        let mut files = Vec::from_iter(
            self.files.iter_mut().filter(|(name, _)| jobs_of(name).next().is_some()),
        );
        // Files go in the frame's order and not the hash map's, so the threads' shares are
        // repeatable.
        files.sort_by_key(|(name, _)| missing.iter().position(|job| job.pass.file == **name));
        parallel_for_each(files.len(), files, |(name, file)| {
            // Any fault comes again when the pass is prepared.
            let _ = jobs_of(name)
                .try_for_each(|&job| file.variant(&self.gpu, &self.shaders, job).map(drop));
        });
    }

    /// Compiles a pass, and checks that it binds only these `names`.
    pub(super) fn check(&mut self, job: Job<V>, names: &[&str]) -> Result<(), Error> {
        let mut file = File::default();
        let (program, compiled) = file.variant(&self.gpu, &self.shaders, job)?;
        let unknown = compiled.bindings.iter().find(|(_, name)| !names.contains(&name.as_str()));
        unknown.map_or(Ok(()), |(_, name)| Err(program.unknown_variable(name)))
    }

    pub(in crate::render) fn prepare(
        &mut self,
        job: Job<V>,
        resources: &Resources,
    ) -> Result<Ready<'_>, Error> {
        let file = self.files.entry(job.pass.file).or_default();
        let (program, variant) = file.variant(&self.gpu, &self.shaders, job)?;
        let Compiled { pipeline, bindings, workgroup_size, bound, has_run, .. } = variant;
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
        Ok(Ready { pipeline, group, workgroup_size: *workgroup_size, has_run })
    }
}

impl<V: Variant> File<V> {
    fn has(&self, job: Job<V>) -> bool {
        let known = self.passes.get(&job.pass);
        known.is_some_and(|pass| pass.variants.contains_key(&job.key(&pass.overrides)))
    }

    fn variant(
        &mut self,
        gpu: &Gpu,
        shaders: &Shaders,
        job: Job<V>,
    ) -> Result<(&Program, &mut Compiled<V>), Error> {
        let Pass { file, entry_point } = job.pass;
        let program = match &mut self.program {
            Some(program) => program,
            new => new.insert(Program::new(shaders, file)?),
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
                new.insert(Compiled::new(&gpu.device, job, specialised, shaders))
            }
        };
        Ok((program, variant))
    }
}

impl<V: Variant> Compiled<V> {
    fn new(
        device: &wgpu::Device,
        job: Job<V>,
        specialised: Specialised,
        shaders: &Shaders,
    ) -> Self {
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
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: shaders.zeroes_workgroup_memory,
                ..Default::default()
            },
            cache: None,
        });
        Self { first_job: job, has_run: false, pipeline, bindings, workgroup_size, bound: None }
    }
}

fn bind(
    device: &wgpu::Device,
    pipeline: &wgpu::ComputePipeline,
    bindings: &[(u32, String)],
    handles: &[Handle],
) -> wgpu::BindGroup {
    Event::ObjectMade.count(1);
    let entries = bindings.iter().zip(handles).map(|(&(binding, _), handle)| {
        let resource = match handle {
            Handle::Buffer(buffer) => buffer.as_entire_binding(),
            Handle::Texture(view) => wgpu::BindingResource::TextureView(view),
            Handle::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        };
        wgpu::BindGroupEntry { binding, resource }
    });
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &Vec::from_iter(entries),
    })
}
