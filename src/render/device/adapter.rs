//! Choosing among the machine's graphics adapters.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use wgpu::{Adapter, Backends, DeviceType, DownlevelFlags, Instance, Surface};

use crate::Error;
use crate::platform::files;
use crate::platform::window::SurfaceTarget;
use crate::source::{Diagnostic, quoted};

/// The storage textures that an adapter must allow in one pass: as many as WebGPU promises.
const STORAGE_TEXTURES: u32 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AdapterSummary {
    name: String,
    backend: String,
    driver: String,
    #[serde(rename = "type")]
    kind: String,
}

impl AdapterSummary {
    pub(in crate::render) fn of(adapter: &Adapter) -> Self {
        let info = adapter.get_info();
        let kind = match info.device_type {
            DeviceType::DiscreteGpu => "discrete",
            DeviceType::IntegratedGpu => "integrated",
            DeviceType::VirtualGpu => "virtual",
            DeviceType::Cpu => "software",
            DeviceType::Other => "other",
        };
        let driver = format!("{} {}", info.driver, info.driver_info).trim().to_owned();
        Self { name: info.name, backend: info.backend.to_string(), driver, kind: kind.to_owned() }
    }

    /// A name for the adapter that stays the same when its driver is updated.
    pub(in crate::render) fn identity(&self) -> String {
        format!("{} [{}]", self.name, self.backend)
    }

    /// Whether `--adapter` picks this one. A backend's name must match whole, since Vulkan drivers
    /// have "GL" in theirs.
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

pub(in crate::render) fn create_surface(
    target: &SurfaceTarget,
    instance: &Instance,
) -> Result<Surface<'static>, Error> {
    let target = wgpu::SurfaceTarget::from_window_without_display(target.window.clone());
    instance.create_surface(target).map_err(|cause| none_usable(Some(cause.to_string())))
}

/// Starts wgpu with these `backends`, unless the variable `WGPU_BACKEND` names others.
fn instance(backends: Backends, target: Option<&SurfaceTarget>) -> Instance {
    let descriptor = wgpu::InstanceDescriptor {
        backends,
        // The default flags compile a validation shader for indirect calls. The only count that a
        // pass supplies here is of tiles, which is always within the limits.
        flags: wgpu::InstanceFlags::empty(),
        display: target.map(|target| Box::new(target.display.clone()) as _),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    Instance::new(descriptor.with_env())
}

/// The usable adapters, in order of preference.
pub(crate) fn list_adapters() -> Result<Vec<AdapterSummary>, Error> {
    Ok(usable(&instance(Backends::all(), None), None)?.iter().map(AdapterSummary::of).collect())
}

/// The best adapter whose description contains `wanted`, and the instance that it belongs to.
pub(in crate::render) fn choose(
    target: Option<&SurfaceTarget>,
    wanted: Option<&str>,
) -> Result<(Instance, Adapter), Error> {
    let among = |backends: Backends| {
        let instance = instance(backends, target);
        let surface = target.map(|target| create_surface(target, &instance)).transpose()?;
        best_match(usable(&instance, surface.as_ref())?, wanted).map(|adapter| (instance, adapter))
    };
    // Starting GL costs time and memory, so it is left alone unless it could do better.
    let is_good_enough = |(_, adapter): &(Instance, Adapter)| {
        adapter.get_info().device_type != DeviceType::Cpu || !may_have_gpu()
    };
    among(Backends::PRIMARY).ok().filter(is_good_enough).map_or_else(|| among(Backends::all()), Ok)
}

fn may_have_gpu() -> bool {
    !cfg!(target_os = "linux")
        || ["/dev/dri", "/dev/dxg", "/dev/nvidiactl"]
            .iter()
            .any(|node| files::exists(Path::new(node)))
}

fn best_match(adapters: Vec<Adapter>, wanted: Option<&str>) -> Result<Adapter, Error> {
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
    let mut adapters = pollster::block_on(instance.enumerate_adapters(Backends::all()));
    adapters.retain(|adapter| {
        adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS)
            && adapter.limits().max_storage_textures_per_shader_stage >= STORAGE_TEXTURES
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

pub(in crate::render) fn none_usable(cause: Option<String>) -> Error {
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
