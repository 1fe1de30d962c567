//! What no shader changes: the adapter's limit, the processor's speed, and the machine's load.

use glam::UVec2;

use super::baseline::Baseline;
use super::load;
use super::timing::Times;
use crate::Error;
use crate::platform::clock::{self, Instant};
use crate::render::Renderer;
use crate::scene::Scene;

/// The time between probes of the load, in probes' lengths.
const PROBES_APART: u32 = 8;

pub(super) struct Yardsticks {
    size: UVec2,
    /// For each renderer that has its built-in shaders.
    fills: Vec<Times>,
    baseline: Option<(Baseline, Times)>,
    loads: Vec<f64>,
    next_probe: Instant,
}

impl Yardsticks {
    pub(super) fn new(renderers: usize, scene: &Scene, size: UVec2) -> Self {
        let baseline = Baseline::new(scene, size).map(|baseline| (baseline, Times::default()));
        let fills = (0..renderers).map(|_| Times::default()).collect();
        // A benchmark that is over sooner than a probe would be gets none.
        Self { size, fills, baseline, loads: Vec::new(), next_probe: clock::now() + load::PROBE }
    }

    pub(super) fn warm_up(
        &mut self,
        renderers: &mut [Renderer],
        scene: &Scene,
    ) -> Result<(), Error> {
        if let Some((baseline, _)) = &mut self.baseline {
            baseline.draw(scene);
        }
        renderers.iter_mut().try_for_each(|renderer| renderer.fill_and_wait(scene, self.size))
    }

    /// Any renderers beyond the number that it was made for are left out.
    pub(super) fn take_turn<'a>(
        &mut self,
        renderers: impl Iterator<Item = &'a mut Renderer>,
        scenes: &[Scene],
    ) -> Result<(), Error> {
        if clock::now() >= self.next_probe {
            self.loads.push(load::probe());
            self.next_probe = clock::now() + PROBES_APART * load::PROBE;
        }
        if let Some((baseline, times)) = &mut self.baseline {
            times.take_turn(scenes, |scene| Ok(baseline.draw(scene).as_ptr()))?;
        }
        self.fills.iter_mut().zip(renderers).try_for_each(|(times, renderer)| {
            times.take_turn(scenes, |scene| renderer.fill_and_wait(scene, self.size))
        })
    }

    pub(super) fn fill_ms(&self, renderer: usize) -> f64 {
        self.fills[renderer].stats().median
    }

    pub(super) fn load(&self) -> Option<f64> {
        (!self.loads.is_empty()).then(|| self.loads.iter().sum::<f64>() / self.loads.len() as f64)
    }

    pub(super) fn baseline_ms(&self) -> Option<f64> {
        self.baseline.as_ref().map(|(_, times)| times.stats().median)
    }
}
