//! Collecting the passes of one submission.

use glam::UVec2;

use super::buffer::Buffer;
use super::features::Features;
use super::pass::{Pass, Pipelines, Resources};
use super::shape::Shape;
use super::{Gpu, PassTimer};
use crate::Error;

pub(super) struct Recorder<'a> {
    gpu: &'a Gpu,
    pipelines: &'a mut Pipelines,
    resources: Resources,
    pub(super) shape: Shape,
    pub(super) features: Features,
    pub(super) timer: Option<&'a mut PassTimer>,
    /// Dispatches share it, unless each is to be timed.
    compute: Option<wgpu::ComputePass<'static>>,
    encoder: wgpu::CommandEncoder,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(
        gpu: &'a Gpu,
        pipelines: &'a mut Pipelines,
        resources: Resources,
        shape: Shape,
        features: Features,
    ) -> Self {
        let encoder = gpu.device.create_command_encoder(&Default::default());
        Self { gpu, pipelines, resources, shape, features, timer: None, compute: None, encoder }
    }

    /// Runs at least `invocations`, rounded up to whole workgroups along x.
    pub(super) fn run(&mut self, pass: Pass, invocations: UVec2) -> Result<(), Error> {
        let ready = self.pipelines.prepare(pass, self.shape, self.features, &self.resources)?;
        self.compute.take_if(|_| self.timer.is_some());
        let compute = self.compute.get_or_insert_with(|| {
            let timestamp_writes = self.timer.as_mut().and_then(|timer| timer.next_pass(pass.file));
            let descriptor = wgpu::ComputePassDescriptor { label: None, timestamp_writes };
            self.encoder.begin_compute_pass(&descriptor).forget_lifetime()
        });
        compute.set_pipeline(ready.pipeline);
        compute.set_bind_group(0, ready.group, &[]);
        compute.dispatch_workgroups(invocations.x.div_ceil(ready.workgroup_size), invocations.y, 1);
        Ok(())
    }

    /// For commands between two passes.
    pub(super) fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.compute = None;
        &mut self.encoder
    }

    /// Changes one word of a buffer, between two passes.
    pub(super) fn set_word(&mut self, buffer: &Buffer, offset: usize, value: u32) {
        let (numbers, from) = (&self.gpu.numbers, u64::from(value) * 4);
        self.encoder().copy_buffer_to_buffer(numbers, from, &buffer.raw, offset as u64, 4);
    }

    pub(super) fn finish(mut self) -> wgpu::CommandBuffer {
        self.compute = None;
        self.encoder.finish()
    }
}
