//! Choosing among the machine's graphics adapters.

use std::fmt;

use serde::Serialize;
use wgpu::{Adapter, DeviceType, DownlevelFlags, Instance, Surface};

use crate::Error;
use crate::source::{Diagnostic, quoted};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct AdapterSummary {
    name: String,
    backend: &'static str,
    driver: String,
    #[serde(rename = "type")]
    kind: &'static str,
}

impl AdapterSummary {
    pub(super) fn of(adapter: &Adapter) -> Self {
        let info = adapter.get_info();
        let kind = match info.device_type {
            DeviceType::DiscreteGpu => "discrete",
            DeviceType::IntegratedGpu => "integrated",
            DeviceType::VirtualGpu => "virtual",
            DeviceType::Cpu => "software",
            DeviceType::Other => "other",
        };
        let driver = format!("{} {}", info.driver, info.driver_info).trim().to_owned();
        Self { name: info.name, backend: info.backend.to_str(), driver, kind }
    }

    /// A backend's name must match whole, since Vulkan drivers have "GL" in theirs.
    fn matches(&self, wanted: &str) -> bool {
        let wanted = wanted.to_lowercase();
        let is_backend = ["vulkan", "gl", "metal", "dx12"].contains(&wanted.as_str());
        if is_backend {
            wanted == self.backend
        } else {
            self.to_string().to_lowercase().contains(&wanted)
        }
    }
}

impl fmt::Display for AdapterSummary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} [{}, {}] {}", self.name, self.backend, self.kind, self.driver)
    }
}

/// An instance for the backends that `WGPU_BACKEND` allows. GL needs the display in order to present.
pub(super) fn instance(display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    // The default flags compile a validation shader for indirect calls, which nothing here makes.
    descriptor.flags = wgpu::InstanceFlags::empty();
    descriptor.display = display;
    Instance::new(descriptor.with_env())
}

/// The usable adapters, in order of preference.
pub(crate) fn list_adapters() -> Result<Vec<AdapterSummary>, Error> {
    Ok(usable(&instance(None), None)?.iter().map(AdapterSummary::of).collect())
}

/// The best adapter whose description contains `wanted`.
pub(super) fn choose(
    instance: &Instance,
    surface: Option<&Surface>,
    wanted: Option<&str>,
) -> Result<Adapter, Error> {
    let adapters = usable(instance, surface)?;
    let is_wanted = |adapter: &&Adapter| {
        wanted.is_none_or(|wanted| AdapterSummary::of(adapter).matches(wanted))
    };
    adapters.iter().find(is_wanted).cloned().ok_or_else(|| {
        let fault = Diagnostic::error(
            "no-adapter",
            format!("no adapter matches {}", quoted(wanted.unwrap_or(""))),
        );
        let fault = adapters.iter().fold(fault, |fault, adapter| {
            fault.note(format!("there is {}", AdapterSummary::of(adapter)))
        });
        Error::graphics(fault.help("give part of a name, or a backend such as `vulkan` or `gl`"))
    })
}

fn usable(instance: &Instance, surface: Option<&Surface>) -> Result<Vec<Adapter>, Error> {
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| {
        adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS)
            && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
    });
    adapters.sort_by_key(|adapter| {
        let info = adapter.get_info();
        (
            info.device_type == DeviceType::Cpu,
            info.backend == wgpu::Backend::Gl,
            info.device_type != DeviceType::DiscreteGpu,
        )
    });
    if adapters.is_empty() {
        return Err(none_usable(None));
    }
    Ok(adapters)
}

pub(super) fn none_usable(cause: Option<String>) -> Error {
    let mut fault =
        Diagnostic::error("no-adapter", "found no graphics adapter that can run compute shaders");
    if let Some(cause) = cause {
        fault = fault.note(cause);
    }
    if let Ok(backend) = std::env::var("WGPU_BACKEND") {
        fault = fault.note(format!("WGPU_BACKEND allows only {}", quoted(&backend)));
    }
    Error::graphics(fault.help(if cfg!(target_os = "linux") {
        "install your GPU's driver, or Mesa's software one: `apt install mesa-vulkan-drivers` on Debian and Ubuntu"
    } else {
        "install or update your GPU's driver"
    }))
}
