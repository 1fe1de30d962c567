//! An open device, whose failures come back as errors instead of panics.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use wgpu::naga::valid::Capabilities;

use super::Event;
use super::adapter::{self, AdapterSummary};
use crate::Error;
use crate::source::Diagnostic;

#[derive(Clone, Debug)]
pub(crate) struct Gpu {
    pub(in crate::render) adapter: wgpu::Adapter,
    pub(in crate::render) device: wgpu::Device,
    pub(in crate::render) queue: wgpu::Queue,
    /// The first thing that went wrong. wgpu reports it on the side, some time after the call.
    failure: Arc<OnceLock<String>>,
    is_lost: Arc<AtomicBool>,
}

impl Gpu {
    /// Opens the best adapter, or the best one whose description contains `wanted`.
    pub(crate) fn headless(wanted: Option<&str>) -> Result<Self, Error> {
        Self::open(adapter::choose(None, wanted)?.1)
    }

    pub(in crate::render) fn open(adapter: wgpu::Adapter) -> Result<Self, Error> {
        let mut wanted = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::SHADER_INT64;
        // Only for software: on a GPU, a mappable render target would move to slow memory.
        wanted.set(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS, is_software(&adapter));
        let (features, limits) = (adapter.features() & wanted, adapter.limits());
        Self::open_with(adapter, features, limits)
    }

    pub(in crate::render) fn open_with(
        adapter: wgpu::Adapter,
        required_features: wgpu::Features,
        required_limits: wgpu::Limits,
    ) -> Result<Self, Error> {
        let descriptor = wgpu::DeviceDescriptor {
            required_features,
            required_limits,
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
        let gpu = Self { adapter, device, queue, failure, is_lost };
        #[cfg(target_os = "linux")]
        if gpu.is_software() {
            // The driver's threads have their names once they have run.
            gpu.queue.submit([]);
            gpu.wait()?;
            crate::render::software::workers::spread();
        }
        Ok(gpu)
    }

    pub(crate) fn summary(&self) -> AdapterSummary {
        AdapterSummary::of(&self.adapter)
    }

    pub(crate) fn is_software(&self) -> bool {
        is_software(&self.adapter)
    }

    /// The WGSL features that shaders may use on this device.
    pub(in crate::render) fn capabilities(&self) -> Capabilities {
        let downlevel = self.adapter.get_downlevel_capabilities().flags;
        wgpu::wgc::device::features_to_naga_capabilities(self.device.features(), downlevel)
    }

    /// Whether the CPU can map a storage buffer directly, with no copy to read from.
    pub(in crate::render) fn maps_storage(&self) -> bool {
        self.device.features().contains(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS)
    }

    /// Whether the driver has reset or the adapter has gone. Another device may still work.
    pub(crate) fn is_lost(&self) -> bool {
        // A loss is reported only once the device has been polled, and may cause no error before.
        let has_failed = self.check().is_err();
        let how =
            if has_failed { wgpu::PollType::wait_indefinitely() } else { wgpu::PollType::Poll };
        let _ = self.device.poll(how);
        self.is_lost.load(Ordering::Relaxed)
    }

    /// The most bytes that a shader can see of one buffer, and can index with 32 bits.
    pub(in crate::render) fn largest_buffer(&self) -> u64 {
        let limits = self.device.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(1 << 30)
    }

    pub(in crate::render) fn commands(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub(in crate::render) fn submit(&self, commands: wgpu::CommandEncoder) {
        self.queue.submit([commands.finish()]);
    }

    /// Waits until the device is idle.
    pub(in crate::render) fn wait(&self) -> Result<(), Error> {
        Event::Wait.count(1);
        let outcome = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.check()?;
        outcome.map(drop).map_err(|cause| failed(&cause.to_string()))
    }

    /// Fails if anything has gone wrong so far.
    pub(in crate::render) fn check(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |cause| Err(failed(cause)))
    }
}

fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

pub(in crate::render) fn failed(cause: &str) -> Error {
    let fault = Diagnostic::error("adapter-failed", "the graphics adapter failed");
    let fault = explain(fault, cause);
    Error::graphics(
        fault.help("`--list-adapters` shows any others, and `--adapter NAME` picks one"),
    )
}

/// Adds wgpu's message to a diagnostic, with a note for each line.
pub(in crate::render) fn explain(fault: Diagnostic, cause: &str) -> Diagnostic {
    cause.lines().map(str::trim).filter(|line| !line.is_empty()).fold(fault, Diagnostic::note)
}
