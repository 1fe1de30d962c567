//! Collecting the passes of one submission.

use glam::{UVec2, UVec3};

use super::pipelines::{Job, Pipelines};
use super::{Pass, Variant};
use crate::Error;
use crate::render::device::{Buffer, PassTimer, Resources};

/// A list of steps that are encoded only in `finish`, so that all their shaders can be compiled
/// together.
pub(in crate::render) struct Recorder<'a, V> {
    /// The overrides for the passes that are added from now on.
    pub(in crate::render) variant: V,
    /// The name to time them all under, in place of each one's file.
    pub(in crate::render) label: Option<&'a str>,
    steps: Vec<Step<'a, V>>,
}

enum Step<'a, V> {
    Dispatch(Job<V>, Size),
    Between(Box<dyn FnOnce(&mut wgpu::CommandEncoder) + 'a>),
}

enum Size {
    Invocations(UVec2),
    Workgroups(UVec3),
    /// The workgroups are in a buffer, which an earlier pass fills.
    Indirect(wgpu::Buffer),
}

impl Size {
    fn is_empty(&self) -> bool {
        match self {
            Self::Invocations(count) => count.min_element() == 0,
            Self::Workgroups(count) => count.min_element() == 0,
            Self::Indirect(_) => false,
        }
    }
}

impl<'a, V: Variant> Recorder<'a, V> {
    pub(in crate::render) fn new(variant: V) -> Self {
        Self { variant, label: None, steps: Vec::new() }
    }

    /// Runs at least `invocations`, rounded up to whole workgroups. With none, the pass is still
    /// compiled, and so is ready for when it has some.
    pub(in crate::render) fn run(&mut self, pass: Pass, invocations: UVec2) {
        let job = Job { pass, variant: self.variant };
        self.steps.push(Step::Dispatch(job, Size::Invocations(invocations)));
    }

    /// Runs exactly these `workgroups`. There may be none, as above.
    pub(in crate::render) fn run_workgroups(&mut self, pass: Pass, workgroups: UVec3) {
        let job = Job { pass, variant: self.variant };
        self.steps.push(Step::Dispatch(job, Size::Workgroups(workgroups)));
    }

    pub(in crate::render) fn run_indirect(&mut self, pass: Pass, workgroups: &Buffer) {
        let job = Job { pass, variant: self.variant };
        self.steps.push(Step::Dispatch(job, Size::Indirect(workgroups.raw.clone())));
    }

    /// Adds commands between two passes.
    pub(in crate::render) fn between(
        &mut self,
        encode: impl FnOnce(&mut wgpu::CommandEncoder) + 'a,
    ) {
        self.steps.push(Step::Between(Box::new(encode)));
    }

    pub(in crate::render) fn finish(
        self,
        pipelines: &mut Pipelines<V>,
        resources: &Resources,
        timer: Option<&mut PassTimer>,
    ) -> Result<wgpu::CommandBuffer, Error> {
        pipelines.guarded(|pipelines| self.encode(pipelines, resources, timer))
    }

    fn encode(
        self,
        pipelines: &mut Pipelines<V>,
        resources: &Resources,
        mut timer: Option<&mut PassTimer>,
    ) -> Result<wgpu::CommandBuffer, Error> {
        pipelines.compile_ahead(self.steps.iter().filter_map(|step| match step {
            Step::Dispatch(job, _) => Some(*job),
            Step::Between(_) => None,
        }));
        let mut commands = pipelines.gpu.commands();
        // Dispatches share a compute pass, unless each is to be timed.
        let times_each = timer.as_ref().is_some_and(|timer| timer.times_each_pass);
        let mut open = None;
        for step in self.steps {
            open.take_if(|_| times_each || matches!(step, Step::Between(_)));
            let (job, size) = match step {
                Step::Dispatch(job, size) => (job, size),
                Step::Between(encode) => {
                    encode(&mut commands);
                    continue;
                }
            };
            let ready = pipelines.prepare(job, resources)?;
            if size.is_empty() {
                continue;
            }
            *ready.has_run = true;
            let name = self.label.unwrap_or(job.pass.file);
            let compute = open.get_or_insert_with(|| {
                let timestamp_writes =
                    timer.as_mut().and_then(|timer| timer.next_pass(name, &mut commands));
                let descriptor = wgpu::ComputePassDescriptor { label: None, timestamp_writes };
                commands.begin_compute_pass(&descriptor).forget_lifetime()
            });
            compute.set_pipeline(ready.pipeline);
            compute.set_bind_group(0, ready.group, &[]);
            match size {
                Size::Invocations(UVec2 { x, y }) => {
                    let each = ready.workgroup_size;
                    compute.dispatch_workgroups(x.div_ceil(each.x), y.div_ceil(each.y), 1)
                }
                Size::Workgroups(UVec3 { x, y, z }) => compute.dispatch_workgroups(x, y, z),
                Size::Indirect(buffer) => compute.dispatch_workgroups_indirect(&buffer, 0),
            }
        }
        drop(open);
        Ok(commands.finish())
    }
}
