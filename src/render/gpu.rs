//! An open device, whose failures come back as errors instead of panics.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use wgpu::naga::valid::Capabilities;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::adapter::{self, AdapterSummary};
use super::table::TABLE_WIDTH;
use crate::Error;
use crate::source::Diagnostic;

const MOST_ROUNDS: u32 = 4096;

#[derive(Clone, Debug)]
pub(crate) struct Gpu {
    pub(super) adapter: wgpu::Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The first thing that went wrong. wgpu reports it on the side, some time after the call.
    failure: Arc<OnceLock<String>>,
    is_lost: Arc<AtomicBool>,
    /// The words 0, 1, 2 and so on, which number the rounds of a pass that needs several.
    pub(super) numbers: wgpu::Buffer,
}

impl Gpu {
    /// Opens the best adapter, or the best one whose description contains `wanted`.
    pub(crate) fn headless(wanted: Option<&str>) -> Result<Self, Error> {
        Self::open(adapter::choose(None, wanted)?.1)
    }

    pub(super) fn open(adapter: wgpu::Adapter) -> Result<Self, Error> {
        let mut wanted = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::SHADER_INT64;
        // On a GPU it would move the target to slow memory.
        wanted.set(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS, is_software(&adapter));
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wanted,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|cause| failed(&cause.to_string()))?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string());
        }));
        let is_lost = Arc::new(AtomicBool::new(false));
        let loss = is_lost.clone();
        device.set_device_lost_callback(move |_, message| {
            loss.store(true, Ordering::Relaxed);
            on_loss.get_or_init(|| format!("the device was lost: {message}"));
        });
        let numbers = device.create_buffer_init(&BufferInitDescriptor {
            label: Some("numbers"),
            contents: bytemuck::cast_slice(&Vec::from_iter(0..MOST_ROUNDS)),
            usage: wgpu::BufferUsages::COPY_SRC,
        });
        let gpu = Self { adapter, device, queue, failure, is_lost, numbers };
        #[cfg(target_os = "linux")]
        if gpu.is_software() {
            // The driver's threads have their names once they have run.
            gpu.queue.submit([]);
            gpu.wait()?;
            super::workers::spread();
        }
        Ok(gpu)
    }

    pub(crate) fn summary(&self) -> AdapterSummary {
        AdapterSummary::of(&self.adapter)
    }

    pub(super) fn is_software(&self) -> bool {
        is_software(&self.adapter)
    }

    /// What its shaders may use.
    pub(super) fn capabilities(&self) -> Capabilities {
        let downlevel = self.adapter.get_downlevel_capabilities().flags;
        wgpu::wgc::device::features_to_naga_capabilities(self.device.features(), downlevel)
    }

    /// Whether the CPU can read a storage buffer where it is.
    pub(super) fn maps_storage(&self) -> bool {
        self.device.features().contains(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS)
    }

    /// Whether the driver has reset or the adapter has gone. Another device may still work.
    pub(super) fn is_lost(&self) -> bool {
        // A loss is reported only once the device has been polled, and may cause no error before.
        let has_failed = self.check().is_err();
        let how =
            if has_failed { wgpu::PollType::wait_indefinitely() } else { wgpu::PollType::Poll };
        let _ = self.device.poll(how);
        self.is_lost.load(Ordering::Relaxed)
    }

    /// The most bytes that a shader can see of one buffer, and can index with 32 bits.
    pub(super) fn largest_buffer(&self) -> u64 {
        let limits = self.device.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(1 << 30)
    }

    /// The most texels that one table can hold as a list.
    pub(super) fn longest_table(&self) -> u64 {
        let rows = self.device.limits().max_texture_dimension_2d;
        (u64::from(rows) * u64::from(TABLE_WIDTH)).min(self.largest_buffer() / 4)
    }

    pub(super) fn submit(&self, commands: wgpu::CommandEncoder) {
        self.queue.submit([commands.finish()]);
    }

    /// Waits until the device is idle.
    pub(super) fn wait(&self) -> Result<(), Error> {
        self.wait_for(None)
    }

    /// Waits for one submission, or for all.
    pub(super) fn wait_for(
        &self,
        submission_index: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), Error> {
        let outcome = self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        self.check()?;
        outcome.map(drop).map_err(|cause| failed(&cause.to_string()))
    }

    /// Fails if anything has gone wrong so far.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |cause| Err(failed(cause)))
    }
}

fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

pub(super) fn failed(cause: &str) -> Error {
    let fault = Diagnostic::error("adapter-failed", "the graphics adapter failed");
    let fault = explain(fault, cause);
    Error::graphics(
        fault.help("`--list-adapters` shows any others, and `--adapter NAME` picks one"),
    )
}

/// Adds what wgpu said, a note a line.
pub(super) fn explain(fault: Diagnostic, cause: &str) -> Diagnostic {
    cause.lines().map(str::trim).filter(|line| !line.is_empty()).fold(fault, Diagnostic::note)
}
