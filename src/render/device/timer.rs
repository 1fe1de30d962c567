//! The time that each pass takes, by the GPU's own clock.

use std::collections::BTreeMap;

use wgpu::BufferUsages;

use super::{Buffer, Gpu};
use crate::Error;
use crate::render::software::timestamps::stamp_promptly;

const MAX_PASSES: u32 = 256;
const SPARE_QUERY: u32 = 2 * MAX_PASSES;
const BYTES_PER_PASS: u64 = 2 * wgpu::QUERY_SIZE as u64;

pub(crate) struct PassTimer {
    gpu: Gpu,
    queries: wgpu::QuerySet,
    resolved: Buffer,
    readback: Buffer,
    names: Vec<String>,
    /// Whether each pass is timed alone. If not, a run of passes is timed as one, which costs less.
    pub(in crate::render) times_each_pass: bool,
    /// Whether the driver takes its timestamps late.
    pub(super) lags: bool,
}

impl PassTimer {
    /// Returns `None` if the adapter has no timestamps.
    pub(crate) fn new(gpu: &Gpu) -> Option<Self> {
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then_some(())?;
        let descriptor = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: SPARE_QUERY + 2,
        };
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        let mut resolved = Buffer::new(gpu, "timestamps", usage);
        let mut readback = Buffer::new(gpu, "timestamp readback", BufferUsages::MAP_READ);
        for buffer in [&mut resolved, &mut readback] {
            buffer.reserve(u64::from(MAX_PASSES) * BYTES_PER_PASS).ok()?;
        }
        let (gpu, queries) = (gpu.clone(), gpu.device.create_query_set(&descriptor));
        Some(Self {
            gpu,
            queries,
            resolved,
            readback,
            names: Vec::new(),
            times_each_pass: true,
            lags: false,
        })
    }

    pub(in crate::render) fn next_pass(
        &mut self,
        name: &str,
        commands: &mut wgpu::CommandEncoder,
    ) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        let index = Some(self.names.len() as u32).filter(|&index| index < MAX_PASSES)?;
        self.names.push(name.to_owned());
        if self.lags {
            stamp_promptly(commands, &self.queries, 2 * index, SPARE_QUERY);
        }
        Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: (!self.lags).then_some(2 * index),
            end_of_pass_write_index: Some(2 * index + 1),
        })
    }

    /// The milliseconds spent in each shader since the last call. It waits for the device.
    pub(crate) fn take(&mut self) -> Result<BTreeMap<String, f64>, Error> {
        self.request(drop);
        self.gpu.wait()?;
        self.collect()
    }

    /// Asks for the times so far. `on_done` is told whether they can be collected.
    pub(super) fn request(&self, on_done: impl FnOnce(bool) + Send + 'static) {
        let mut commands = self.gpu.commands();
        let (count, resolved) = (self.names.len() as u32, &self.resolved.raw);
        commands.resolve_query_set(&self.queries, 0..2 * count, resolved, 0);
        commands.copy_buffer_to_buffer(resolved, 0, &self.readback.raw, 0, self.bytes());
        self.gpu.submit(commands);
        self.readback.raw.map_async(wgpu::MapMode::Read, .., |mapped| on_done(mapped.is_ok()));
    }

    pub(super) fn collect(&mut self) -> Result<BTreeMap<String, f64>, Error> {
        let (bytes, names) = (self.bytes(), std::mem::take(&mut self.names));
        let milliseconds_a_tick = f64::from(self.gpu.queue.get_timestamp_period()) / 1e6;
        self.readback.read_mapped(bytes, |stamps| {
            let mut times = BTreeMap::new();
            for (name, pair) in names.into_iter().zip(stamps.chunks_exact(BYTES_PER_PASS as usize))
            {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(pair);
                *times.entry(name).or_default() +=
                    end.saturating_sub(start) as f64 * milliseconds_a_tick;
            }
            times
        })
    }

    fn bytes(&self) -> u64 {
        self.names.len() as u64 * BYTES_PER_PASS
    }
}
