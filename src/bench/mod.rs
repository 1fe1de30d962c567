//! Timing the shaders against the adapter's limit, a CPU baseline, and a user's own shaders.

mod baseline;
mod timing;
mod workloads;

use glam::UVec2;
use serde::Serialize;

use crate::Error;
use crate::render::{Renderer, RendererKind, WorkgroupConfig};
use crate::scene::{Filter, Scene};
use baseline::Baseline;
pub(crate) use timing::{FrameStats, Timing};
use timing::{TimedRenderer, Times};
pub(crate) use workloads::{BuiltinWorkload, Workload};

/// Renderers take turns this many frames at a time: long enough to warm their caches, and short
/// enough that the machine's noise falls on all alike.
const FRAMES_PER_TURN: u32 = 8;
const WARM_UP_FRAMES: usize = 3;

/// One workload, to be timed at one picture size while the camera goes once round.
pub(crate) struct Benchmark<'a> {
    pub(crate) workload: &'a Workload,
    pub(crate) size: UVec2,
    pub(crate) frames: u32,
}

/// One renderer's result in one benchmark, as the JSON has it. All times are milliseconds, and
/// medians unless named otherwise.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Measurement {
    pub(crate) scene: String,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) filter: Filter,
    pub(crate) renderer: RendererKind,
    #[serde(flatten)]
    pub(crate) timing: Timing,
    pub(crate) fill_ms: f64,
    /// The CPU baseline's time, or `None` for a workload that it cannot draw.
    pub(crate) baseline_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) shaders: Option<UserShaderResult>,
}

/// How a user's shaders did against the built-in ones.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct UserShaderResult {
    #[serde(flatten)]
    pub(crate) timing: Timing,
    /// Their median frame time over the built-in shaders'. Below 1, the user's are faster.
    pub(crate) ratio: f64,
    pub(crate) different_pixels: u64,
    pub(crate) compared_pixels: u64,
}

impl Benchmark<'_> {
    /// The scenes to draw in each turn. Together they divide one circle of the camera evenly. Each
    /// turn takes its share from all round it, so that turns differ only by noise.
    fn turns(&self) -> impl Iterator<Item = Vec<Scene>> {
        let count = self.frames.div_ceil(FRAMES_PER_TURN);
        let scene = |frame| {
            self.workload
                .scene_at_angle(360.0 * f64::from(frame) / f64::from(self.frames), self.size)
        };
        (0..count).map(move |turn| (turn..self.frames).step_by(count as usize).map(scene).collect())
    }

    /// Times each of `renderers`, which take turns. A `user_renderer` has a user's shaders, and is
    /// compared with the first of them. Calls `on_frames` with each turn's length.
    pub(crate) fn measure(
        &self,
        renderers: &mut [Renderer],
        user_renderer: Option<&mut Renderer>,
        on_frames: impl Fn(u64),
    ) -> Result<Vec<Measurement>, Error> {
        let (size, first) = (self.size, self.workload.scene_at_angle(0.0, self.size));
        let mut baseline = Baseline::new(&first, size);
        let mut ours = Vec::from_iter(renderers.iter_mut().map(TimedRenderer::new));
        let mut theirs = user_renderer.map(TimedRenderer::new);
        for _ in 0..WARM_UP_FRAMES {
            ours.iter_mut().try_for_each(|ours| ours.renderer.fill_and_wait(&first, size))?;
            for timed in theirs.iter_mut().chain(&mut ours) {
                timed.renderer.draw_and_wait(&first, size, None)?;
            }
            if let Some(baseline) = &mut baseline {
                baseline.draw(&first);
            }
        }

        let mut fills = Vec::from_iter(ours.iter().map(|_| Times::default()));
        let mut on_cpu = Times::default();
        for turn in self.turns() {
            for (ours, fill) in ours.iter_mut().zip(&mut fills) {
                fill.take_turn(&turn, |scene| ours.renderer.fill_and_wait(scene, size))?;
            }
            for timed in theirs.iter_mut().chain(&mut ours) {
                timed.take_turn(&turn, size)?;
            }
            if let Some(baseline) = &mut baseline {
                on_cpu.take_turn(&turn, |scene| Ok(baseline.draw(scene).as_ptr()))?;
            }
            on_frames(turn.len() as u64);
        }
        let result = |(mut ours, fill): (TimedRenderer, Times)| {
            Ok(Measurement {
                scene: self.workload.name.clone(),
                width: size.x,
                height: size.y,
                filter: first.filter,
                renderer: ours.renderer.kind_for(&first),
                timing: ours.timing(),
                fill_ms: fill.stats().median,
                baseline_ms: baseline.as_ref().map(|_| on_cpu.stats().median),
                shaders: theirs
                    .take()
                    .map(|theirs| self.compare_user_shaders(&mut ours, theirs))
                    .transpose()?,
            })
        };
        ours.into_iter().zip(fills).map(result).collect()
    }

    /// Compares the pictures of one turn, so that a shader which is fast and wrong shows.
    fn compare_user_shaders(
        &self,
        ours: &mut TimedRenderer,
        theirs: TimedRenderer,
    ) -> Result<UserShaderResult, Error> {
        let (mut different_pixels, mut compared_pixels) = (0, 0);
        for scene in self.turns().take(1).flatten() {
            let wanted = ours.renderer.capture(&scene, self.size)?;
            let found = theirs.renderer.capture(&scene, self.size)?;
            let pairs = wanted.pixels().zip(found.pixels());
            compared_pixels += pairs.len() as u64;
            different_pixels += pairs.filter(|(wanted, found)| wanted != found).count() as u64;
        }
        let timing = theirs.timing();
        let ratio = timing.frame_ms.median / ours.timing().frame_ms.median;
        Ok(UserShaderResult { timing, ratio, different_pixels, compared_pixels })
    }

    /// Times the renderer with each of `configs`, which take turns. Calls `on_frames` with each
    /// turn's length.
    pub(crate) fn sweep(
        &self,
        renderer: &mut Renderer,
        configs: &[WorkgroupConfig],
        on_frames: impl Fn(u64),
    ) -> Result<Vec<FrameStats>, Error> {
        let mut times = Vec::from_iter(configs.iter().map(|_| Times::default()));
        for (first, turn) in self.turns().enumerate() {
            // Whichever goes first finds the caches cold, so each goes first in turn.
            for index in (first..first + configs.len()).map(|index| index % configs.len()) {
                *renderer.workgroup_for(&turn[0]) = configs[index];
                // An untimed frame, which also compiles the shaders if this config is new.
                renderer.draw_and_wait(&turn[0], self.size, None)?;
                times[index]
                    .take_turn(&turn, |scene| renderer.draw_and_wait(scene, self.size, None))?;
                on_frames(turn.len() as u64);
            }
        }
        Ok(times.iter().map(Times::stats).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::{Gpu, RendererChoice};

    /// The ratio of their times means something only if both do the same work.
    #[test]
    fn the_baseline_draws_the_same_picture_as_the_shaders() {
        let size = UVec2::new(320, 180);
        let mut renderer = Renderer::new(Gpu::headless(None).unwrap(), RendererChoice::Auto);
        // The baseline's fog is in whole 256ths, rounded down.
        for (builtin, sprites, tolerance) in [
            (BuiltinWorkload::Classic, 8, 0),
            (BuiltinWorkload::Full, 8, 2),
            (BuiltinWorkload::Crowd, 50_175, 0),
        ] {
            let workload = Workload::builtin(builtin, Filter::Nearest).unwrap();
            assert_eq!(workload.scene_at_angle(0.0, size).sprites.len(), sprites);
            let mut baseline = Baseline::new(&workload.scene_at_angle(0.0, size), size).unwrap();
            for degrees in (7..360).step_by(100) {
                let scene = workload.scene_at_angle(degrees.into(), size);
                let ours = renderer.capture(&scene, size).unwrap();
                let differs = |(ours, theirs): &(&image::Rgb<u8>, &u32)| {
                    ours.0.iter().zip(theirs.to_le_bytes()).any(|(a, b)| a.abs_diff(b) > tolerance)
                };
                let count = ours.pixels().zip(baseline.draw(&scene)).filter(differs).count();
                assert!(
                    count < 320 * 180 / 100,
                    "{count} differ in {} at {degrees}",
                    workload.name
                );
            }
        }
    }

    #[test]
    fn the_turns_share_out_one_circle() {
        let workload = Workload::builtin(BuiltinWorkload::Classic, Filter::Nearest).unwrap();
        let benchmark = Benchmark { workload: &workload, size: UVec2::ONE, frames: 18 };
        let yaw = |scene: Scene| {
            (scene.camera.forward.x.atan2(-scene.camera.forward.y).to_degrees().round() as i32)
                .rem_euclid(360)
        };
        let turns: Vec<Vec<i32>> =
            benchmark.turns().map(|turn| turn.into_iter().map(yaw).collect()).collect();
        assert_eq!(turns, [0, 20, 40].map(|first| Vec::from_iter((first..360).step_by(60))));
    }
}
