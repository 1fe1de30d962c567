//! The renderers that every picture is drawn with.

use std::fmt;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::*;
use crate::render::raycaster::Config;
use crate::render::{GpuRenderer, Quality, list_adapters, software};

#[derive(Clone)]
pub(super) struct Setup {
    pub(super) kind: RendererKind,
    pub(super) adapter: String,
    /// It takes the branches and the dispatch sizes of a GPU, whatever the adapter is.
    pub(super) is_as_on_hardware: bool,
}

impl fmt::Display for Setup {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = if self.is_as_on_hardware { ", as on hardware" } else { "" };
        write!(formatter, "{} on {}{how}", self.kind.name(), self.adapter)
    }
}

/// Both renderers on every adapter as it would run them, and on the first also as on hardware.
static RENDERERS: LazyLock<Mutex<Vec<(Setup, Renderer)>>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for adapter in list_adapters().unwrap().iter().map(ToString::to_string) {
        let gpu = Gpu::headless(Some(&adapter)).unwrap();
        for (kind, choice) in [
            (RendererKind::Gpu, RendererChoice::Gpu),
            (RendererKind::Software, RendererChoice::Software),
        ] {
            let setup = Setup { kind, adapter: adapter.clone(), is_as_on_hardware: false };
            all.push((setup, at_low_quality(gpu.clone(), choice)));
        }
    }
    let gpu = all[0].1.gpu.clone();
    let software = Some(software::tests::as_on_hardware(&gpu));
    let as_on_hardware = [
        (all[0].0.clone(), gpu_renderer_with(hardware_config(&gpu))),
        (all[1].0.clone(), Renderer { software, ..Renderer::new(gpu, RendererChoice::Software) }),
    ];
    all.extend(as_on_hardware.map(|(setup, it)| (Setup { is_as_on_hardware: true, ..setup }, it)));
    Mutex::new(all)
});

/// The reference draws only low quality, which hardware would not choose.
pub(super) fn at_low_quality(gpu: Gpu, choice: RendererChoice) -> Renderer {
    Renderer { quality: Quality::Low, ..Renderer::new(gpu, choice) }
}

/// Mesa's software drivers have an anisotropic filter that is unlike any GPU's, and blurs even
/// magnified texels. It belongs to the sampler, so the shaders run the same code without it.
pub(super) fn hardware_config(gpu: &Gpu) -> Config {
    let is_mesa = gpu.adapter.get_info().name.starts_with("llvmpipe");
    Config { anisotropy: if is_mesa { 1 } else { Config::HARDWARE.anisotropy }, ..Config::HARDWARE }
}

/// Its device has exactly WebGPU's default limits, and no optional feature.
pub(super) fn gpu_renderer_with(config: Config) -> Renderer {
    let adapter = Gpu::headless(None).unwrap().adapter;
    let gpu = Gpu::open_with(adapter, wgpu::Features::empty(), wgpu::Limits::defaults()).unwrap();
    let gpu_renderer = Some(GpuRenderer::new(&gpu, config));
    Renderer { gpu_renderer, ..at_low_quality(gpu, RendererChoice::Gpu) }
}

/// What `work` gives with each renderer that draws this scene itself.
pub(super) fn with_each<T>(scene: &Scene, work: impl Fn(&mut Renderer) -> T) -> Vec<(Setup, T)> {
    let mut all = RENDERERS.lock().unwrap_or_else(PoisonError::into_inner);
    let able = all.iter_mut().filter(|(setup, renderer)| renderer.kind_for(scene) == setup.kind);
    able.map(|(setup, renderer)| (setup.clone(), work(renderer))).collect()
}

#[test]
fn the_backends_that_ci_requires_are_all_tested() {
    let all = frames(&scene(&hall(3, 3, "."), [1.5, 1.5, 0.0]), [1, 1]);
    // Each adapter has both renderers, and the first has both again as on hardware.
    assert_eq!(all.len(), 2 * list_adapters().unwrap().len() + 2);
    for backend in std::env::var("CUB3D_REQUIRED_BACKENDS").iter().flat_map(|list| list.split(','))
    {
        let on_it = all.iter().filter(|(setup, _)| setup.adapter.contains(&format!("[{backend},")));
        assert!(on_it.count() >= 2, "no {backend}");
    }
}

#[test]
fn one_setup_has_only_what_webgpu_promises_and_there_auto_takes_the_gpu_renderer() {
    let gpu = gpu_renderer_with(Config::HARDWARE).gpu;
    let limits = gpu.device.limits();
    // These figures are from the WebGPU specification.
    assert_eq!(limits.max_storage_textures_per_shader_stage, 4);
    assert_eq!(limits.max_storage_buffers_per_shader_stage, 8);
    assert_eq!(limits.max_storage_buffer_binding_size, 128 << 20);
    assert_eq!(limits.max_texture_dimension_2d, 8192);
    assert_eq!(limits.max_compute_workgroup_storage_size, 16_384);
    let scene = scene(&hall(3, 3, "."), [1.5, 1.5, 0.0]);
    assert_eq!(Renderer::new(gpu, RendererChoice::Auto).kind_for(&scene), RendererKind::Gpu);
}

#[test]
fn above_low_quality_the_gpu_renderer_draws_unless_the_other_was_chosen() {
    let (gpu, scene) = (Gpu::headless(None).unwrap(), scene(&hall(3, 3, "."), [1.5, 1.5, 0.0]));
    for (choice, kind, quality) in [
        (RendererChoice::Auto, RendererKind::Gpu, Quality::Medium),
        (RendererChoice::Software, RendererKind::Software, Quality::Low),
    ] {
        let mut renderer = Renderer::new(gpu.clone(), choice);
        renderer.set_quality(Some(Quality::Medium));
        assert_eq!((renderer.kind_for(&scene), renderer.quality()), (kind, quality));
    }
}

#[test]
fn each_quality_is_warmed_up_for_itself() {
    let mut renderer = at_low_quality(Gpu::headless(None).unwrap(), RendererChoice::Gpu);
    let scenes = || std::iter::once(scene(&hall(3, 3, "."), [1.5, 1.5, 0.0]));
    renderer.warm_up(scenes()).unwrap();
    assert!(renderer.needing_warm_up(scenes()).is_empty());
    renderer.set_quality(Some(Quality::High));
    assert_eq!(renderer.needing_warm_up(scenes()).len(), 1);
}
