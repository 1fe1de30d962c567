//! Timing the shaders against the adapter's limit, a CPU baseline, and a user's own shaders.

mod across_runs;
mod baseline;
mod contest;
mod interval;
mod load;
mod measure;
mod pairs;
mod pictures;
mod timing;
mod verdict;
mod workloads;
mod yardsticks;

use glam::UVec2;

use crate::Error;
use crate::render::{Renderer, WorkgroupConfig};
use crate::scene::Scene;
pub(crate) use across_runs::{Comparison, RunTimes};
pub(crate) use measure::{Entry, Patience};
pub(crate) use pairs::{Clock, Paired};
pub(crate) use pictures::{PictureError, PicturePair};
use timing::Times;
pub(crate) use timing::{FrameStats, Timing, percentile};
pub(crate) use verdict::{Ratio, Verdict};
pub(crate) use workloads::{BuiltinWorkload, Workload};

/// The shaders and the yardsticks take turns this many frames at a time: long enough to warm their
/// caches, and short enough that the machine's noise falls on all alike.
const FRAMES_PER_TURN: u32 = 8;

/// One workload, to be timed at one picture size while the camera goes once round.
pub(crate) struct Benchmark<'a> {
    pub(crate) workload: &'a Workload,
    pub(crate) size: UVec2,
    pub(crate) frames: u32,
}

impl Benchmark<'_> {
    fn turn_count(&self) -> u32 {
        self.frames.div_ceil(FRAMES_PER_TURN)
    }

    /// The scenes to draw in one turn. The turns divide one circle of the camera evenly. Each takes
    /// its share from all round it, so that turns differ only by noise.
    fn turn(&self, index: u32) -> Vec<Scene> {
        let scene = |frame| {
            self.workload
                .scene_at_angle(360.0 * f64::from(frame) / f64::from(self.frames), self.size)
        };
        (index..self.frames).step_by(self.turn_count() as usize).map(scene).collect()
    }

    fn turns(&self) -> impl Iterator<Item = Vec<Scene>> {
        (0..self.turn_count()).map(|index| self.turn(index))
    }

    /// Every turn's index, in an order that is spread evenly wherever it is cut short.
    fn scattered_turns(&self) -> impl Iterator<Item = u32> + Clone {
        let mut indices = Vec::from_iter(0..self.turn_count());
        indices.sort_by_key(|index| index.reverse_bits());
        indices.into_iter()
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
    use super::baseline::Baseline;
    use super::*;
    use crate::render::{Gpu, RendererChoice};
    use crate::scene::Filter;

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
        let longer = Benchmark { frames: 48, ..benchmark };
        assert_eq!(Vec::from_iter(longer.scattered_turns()), [0, 4, 2, 1, 5, 3]);
    }
}
