//! The time that each pass takes, by the GPU's own clock.

use std::collections::BTreeMap;

use super::Gpu;
use super::buffer::Buffer;
use crate::Error;

const MOST_PASSES: u32 = 256;
const BYTES_A_PASS: u64 = 2 * wgpu::QUERY_SIZE as u64;

pub(crate) struct PassTimer {
    gpu: Gpu,
    queries: wgpu::QuerySet,
    resolved: Buffer,
    readback: Buffer,
    names: Vec<&'static str>,
}

impl PassTimer {
    /// `None` if the adapter has no timestamps.
    pub(crate) fn new(gpu: &Gpu) -> Option<Self> {
        let descriptor = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: 2 * MOST_PASSES,
        };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            gpu: gpu.clone(),
            queries: gpu.device.create_query_set(&descriptor),
            resolved: Buffer::new(
                gpu,
                "timestamps",
                wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
            ),
            readback: Buffer::new(gpu, "timestamp readback", wgpu::BufferUsages::MAP_READ),
            names: Vec::new(),
        })
    }

    pub(super) fn next_pass(
        &mut self,
        name: &'static str,
    ) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        let index = Some(self.names.len() as u32).filter(|&index| index < MOST_PASSES)?;
        self.names.push(name);
        Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(2 * index),
            end_of_pass_write_index: Some(2 * index + 1),
        })
    }

    /// The milliseconds spent in each shader since the last call.
    pub(crate) fn take(&mut self) -> Result<BTreeMap<&'static str, f64>, Error> {
        let names = std::mem::take(&mut self.names);
        let bytes = names.len() as u64 * BYTES_A_PASS;
        self.resolved.reserve(bytes)?;
        self.readback.reserve(bytes)?;
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        commands.resolve_query_set(&self.queries, 0..2 * names.len() as u32, &self.resolved.raw, 0);
        commands.copy_buffer_to_buffer(&self.resolved.raw, 0, &self.readback.raw, 0, bytes);
        self.gpu.submit(commands);

        let milliseconds_a_tick = f64::from(self.gpu.queue.get_timestamp_period()) / 1e6;
        self.readback.read(bytes, |stamps| {
            let mut times = BTreeMap::new();
            for (name, pair) in names.into_iter().zip(stamps.chunks_exact(BYTES_A_PASS as usize)) {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(pair);
                *times.entry(name).or_default() +=
                    end.saturating_sub(start) as f64 * milliseconds_a_tick;
            }
            times
        })
    }
}
