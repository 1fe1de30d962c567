//! Collecting the passes of one submission.

use glam::UVec2;

use super::buffer::Buffer;
use super::features::Features;
use super::pass::{Pass, Resources};
use super::pipelines::{Job, Pipelines};
use super::shape::Shape;
use super::{Gpu, PassTimer};
use crate::Error;

/// It only lists the steps, so that all their shaders can be compiled together.
pub(super) struct Recorder<'a> {
    gpu: &'a Gpu,
    pub(super) shape: Shape,
    pub(super) features: Features,
    steps: Vec<Step<'a>>,
}

enum Step<'a> {
    Dispatch(Job, UVec2),
    Between(Box<dyn FnOnce(&mut wgpu::CommandEncoder) + 'a>),
}

impl<'a> Recorder<'a> {
    pub(super) fn new(gpu: &'a Gpu, shape: Shape, features: Features) -> Self {
        Self { gpu, shape, features, steps: Vec::new() }
    }

    /// Runs at least `invocations`, rounded up to whole workgroups along x.
    pub(super) fn run(&mut self, pass: Pass, invocations: UVec2) {
        let job = Job { pass, shape: self.shape, features: self.features };
        self.steps.push(Step::Dispatch(job, invocations));
    }

    /// Adds commands between two passes.
    pub(super) fn between(&mut self, encode: impl FnOnce(&mut wgpu::CommandEncoder) + 'a) {
        self.steps.push(Step::Between(Box::new(encode)));
    }

    /// Changes one word of a buffer, between two passes.
    pub(super) fn set_word(&mut self, buffer: &'a Buffer, offset: usize, value: u32) {
        let (numbers, from) = (&self.gpu.numbers, u64::from(value) * 4);
        self.between(move |commands| {
            commands.copy_buffer_to_buffer(numbers, from, &buffer.raw, offset as u64, 4)
        });
    }

    pub(super) fn finish(
        self,
        pipelines: &mut Pipelines,
        resources: &Resources,
        mut timer: Option<&mut PassTimer>,
    ) -> Result<wgpu::CommandBuffer, Error> {
        pipelines.compile_ahead(self.steps.iter().filter_map(|step| match step {
            Step::Dispatch(job, _) => Some(*job),
            Step::Between(_) => None,
        }));
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        // Dispatches share a compute pass, unless each is to be timed.
        let mut open = None;
        for step in self.steps {
            open.take_if(|_| timer.is_some() || matches!(step, Step::Between(_)));
            match step {
                Step::Between(encode) => encode(&mut commands),
                Step::Dispatch(job, invocations) => {
                    let ready = pipelines.prepare(job, resources)?;
                    let compute = open.get_or_insert_with(|| {
                        let timestamp_writes =
                            timer.as_mut().and_then(|timer| timer.next_pass(job.pass.file));
                        let descriptor =
                            wgpu::ComputePassDescriptor { label: None, timestamp_writes };
                        commands.begin_compute_pass(&descriptor).forget_lifetime()
                    });
                    compute.set_pipeline(ready.pipeline);
                    compute.set_bind_group(0, ready.group, &[]);
                    compute.dispatch_workgroups(
                        invocations.x.div_ceil(ready.workgroup_size),
                        invocations.y,
                        1,
                    );
                }
            }
        }
        drop(open);
        Ok(commands.finish())
    }
}
