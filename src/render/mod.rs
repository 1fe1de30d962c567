//! Draws a [`Scene`] with compute shaders. `docs/architecture.md` describes the passes.

mod adapter;
mod binning;
mod blocks;
mod buffer;
mod capture;
mod features;
mod gpu;
mod head_start;
mod layout;
mod lighting;
mod overlay;
mod pass;
mod passes;
mod pipelines;
mod present;
mod program;
mod prune;
mod recorder;
mod shaders;
mod shape;
mod slab;
mod table;
mod texels;
mod timer;
mod tuning;
#[cfg(target_os = "linux")]
mod workers;
mod world;

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};

use crate::Error;
use crate::scene::{Actor, Fill, Filter, Quad, Scene, Sprite};
use crate::source::Diagnostic;
pub(crate) use adapter::{AdapterSummary, list_adapters};
use buffer::Buffer;
use features::Features;
pub(crate) use gpu::Gpu;
pub(crate) use head_start::HeadStart;
use layout::Frame;
use passes::Passes;
use pipelines::Pipelines;
pub(crate) use present::{Outcome, Presenter};
use recorder::Recorder;
pub(crate) use shaders::Shaders;
use shape::Shape;
use slab::Slab;
pub(crate) use timer::PassTimer;
pub(crate) use tuning::{Cut, Tuning};

/// Large enough to be enlarged to.
const TINY: Slab = Slab { picture: UVec2::splat(2), top: 0, rows: 2 };

pub(crate) struct Renderer {
    gpu: Gpu,
    shape: Shape,
    pipelines: Pipelines,
    passes: Passes,
    readback: Buffer,
}

struct Submitted {
    index: Option<wgpu::SubmissionIndex>,
    /// Spent on uploads and on recording commands.
    cpu_time: Duration,
}

impl Renderer {
    pub(crate) fn new(gpu: Gpu) -> Self {
        Self {
            shape: Shape::for_adapter(&gpu),
            pipelines: Pipelines::new(&gpu, Shaders::builtin()),
            passes: Passes::new(&gpu),
            readback: Buffer::new(&gpu, "readback", wgpu::BufferUsages::MAP_READ),
            gpu,
        }
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The filter that this adapter can afford in a window.
    pub(crate) fn default_filter(&self) -> Filter {
        if self.gpu.is_software() { Filter::Nearest } else { Filter::Smooth }
    }

    /// Draws with these from now on. It first compiles every pass that has been used so far, and
    /// keeps the old ones if the adapter refuses any.
    pub(crate) fn set_shaders(&mut self, shaders: Shaders) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.pipelines, Pipelines::new(&self.gpu, shaders));
        let outcome = self.guarded(|renderer| {
            let resources = renderer.passes.resources();
            old.compiled()
                .try_for_each(|job| renderer.pipelines.prepare(job, &resources).map(drop))?;
            let latest = renderer.passes.world.uploaded.clone();
            latest.map_or(Ok(()), |scene| renderer.draw_slab(&scene, TINY, 1.0, None).map(drop))
        });
        if outcome.is_err() {
            self.pipelines = old;
        }
        outcome
    }

    /// Takes the cut that was found best for this adapter, if one was. Call it before `warm_up`.
    pub(crate) fn set_tuning(&mut self, tuning: &Tuning) {
        if let Some(cut) = tuning.cut_for(&self.gpu) {
            self.set_cut(cut);
        }
    }

    pub(crate) fn cut(&self) -> Cut {
        Cut { workgroup_size: self.shape.workgroup_size, strip_rows: self.shape.strip_rows }
    }

    pub(crate) fn set_cut(&mut self, cut: Cut) {
        self.shape = self.shape.with_cut(cut);
    }

    /// Draws tiny frames of each kind of scene with everything that play can add, so that none
    /// stalls later while shaders compile.
    pub(crate) fn warm_up(&mut self, scenes: impl Iterator<Item = Scene>) -> Result<(), Error> {
        let sprite = Sprite { position: Vec2::ZERO, texture: 0, yaw: 0.0 };
        let actor = Actor { sprite, frame: 0, size: 1.0, lift: 0.0, tint: Actor::UNTINTED };
        let quad = Quad { low: Vec2::ZERO, high: Vec2::ONE, colour: [255; 4], fill: Fill::Solid };
        let mut seen = HashSet::new();
        for scene in scenes.filter(|scene| seen.insert(Features::of(scene))) {
            for (count, tint) in [(1, Actor::UNTINTED), (binning::FEW_SPRITES as usize + 1, [0; 3])]
            {
                let (actors, overlay) = (vec![Actor { tint, ..actor }; count], vec![quad]);
                let busy =
                    Scene { fade: 0.5, sprites: [].into(), actors, overlay, ..scene.clone() };
                self.draw_slab(&busy, TINY, 0.5, None)?;
            }
        }
        self.gpu.wait()
    }

    /// Draws a frame and waits for it, without reading it back. Returns the CPU's own part of that
    /// time: the uploads, and recording commands.
    pub(crate) fn draw_and_wait(
        &mut self,
        scene: &Scene,
        size: UVec2,
        mut timer: Option<&mut PassTimer>,
    ) -> Result<Duration, Error> {
        let mut cpu_time = Duration::ZERO;
        for slab in Slab::cover(size, self.shape.slab_bytes) {
            cpu_time += self.draw_slab(scene, slab, 1.0, timer.as_deref_mut())?.cpu_time;
        }
        self.gpu.wait().map(|()| cpu_time)
    }

    /// Only writes every pixel, and waits: the least that any frame can cost.
    pub(crate) fn fill_and_wait(&mut self, scene: &Scene, size: UVec2) -> Result<(), Error> {
        let Self { gpu, shape, pipelines, passes, .. } = self;
        for slab in Slab::cover(size, shape.slab_bytes) {
            passes.prepare_target(&Frame::new(scene, slab), slab)?;
            let mut recorder = Recorder::new(gpu, *shape, Features::default());
            recorder.run(pass::FILL, shape.strips(slab));
            gpu.queue.submit([recorder.finish(pipelines, &passes.resources(), None)?]);
        }
        gpu.wait()
    }

    /// Submits the passes that leave one slab in the target.
    fn draw_slab(
        &mut self,
        scene: &Scene,
        slab: Slab,
        scale: f32,
        timer: Option<&mut PassTimer>,
    ) -> Result<Submitted, Error> {
        let started = Instant::now();
        let plan = self.passes.prepare(scene, slab, scale, self.shape)?;
        let commands = self.guarded(|Self { gpu, shape, pipelines, passes, .. }| {
            let mut recorder = Recorder::new(gpu, *shape, Features::of(scene));
            passes.record(&mut recorder, &plan);
            recorder.finish(pipelines, &passes.resources(), timer)
        })?;
        let cpu_time = started.elapsed();
        Ok(Submitted { index: self.gpu.queue.submit([commands]), cpu_time })
    }

    /// What the adapter refuses in a user's shaders is a fault in them, and leaves it usable.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let Some(folder) = self.pipelines.shaders.folder().map(ToOwned::to_owned) else {
            return work(self);
        };
        let [outer, inner] = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
            .map(|filter| self.gpu.device.push_error_scope(filter));
        let outcome = work(self);
        let [invalid, internal] = [inner, outer].map(|scope| pollster::block_on(scope.pop()));
        let Some(refusal) = internal.or(invalid) else { return outcome };
        let message = format!("the adapter cannot run the shaders in {}", folder.display());
        Err(Error::file(gpu::explain(Diagnostic::error("shader", message), &refusal.to_string())))
    }
}

/// Does `work` on every item, with up to `threads` of them at a time.
fn share_out<T: Send>(threads: usize, items: Vec<T>, work: impl Fn(T) + Sync) {
    let queue = Mutex::new(items);
    let next = || queue.lock().ok()?.pop();
    let take_all = || std::iter::from_fn(next).for_each(&work);
    thread::scope(|scope| {
        for _ in 1..threads.min(thread::available_parallelism().map_or(1, usize::from)) {
            // Without another thread, this one does it all.
            let _ = thread::Builder::new().spawn_scoped(scope, take_all);
        }
        take_all();
    });
}

#[cfg(test)]
mod tests;
