//! A whole frame, slab by slab.
//!
//! An effect can read any pixel. So for effects the slabs of the world are first gathered in one
//! texture, and then come back one at a time for their overlay.

use std::time::Duration;

use super::SoftwareRenderer;
use super::slab::Slab;
use crate::Error;
use crate::platform::clock;
use crate::render::canvas::picture_texture;
use crate::render::device::Texture;
use crate::render::effects::{ByteOrder, EffectChain};
use crate::render::{PassTimer, Request};
use crate::scene::Scene;

impl SoftwareRenderer {
    /// Leaves each slab of a finished frame in the target in turn, and calls `take` for it. Returns
    /// the time that the CPU spent on uploads and on recording commands.
    pub(super) fn draw_slabs(
        &mut self,
        Request { scene, size, scale, effects, mut timer, .. }: Request,
        most_bytes: u64,
        mut take: impl FnMut(&mut Self, Slab) -> Result<(), Error>,
    ) -> Result<Duration, Error> {
        let (slabs, mut cpu_time) = (Vec::from_iter(Slab::cover(size, most_bytes)), Duration::ZERO);
        let Some(effects) = effects else {
            for slab in slabs {
                cpu_time += self.draw_slab(scene, slab, scale, timer.as_deref_mut())?;
                take(self, slab)?;
            }
            return Ok(cpu_time);
        };
        let mut picture =
            self.gathered.take().unwrap_or_else(|| picture_texture(&self.gpu, "world"));
        picture.resize(size)?;
        let world = Scene { overlay: Vec::new(), ..scene.clone() };
        for &slab in &slabs {
            cpu_time += self.draw_slab(&world, slab, scale, timer.as_deref_mut())?;
            self.copy_to_texture(slab, &picture.raw);
        }
        cpu_time += self.apply(effects, &picture, scene.seconds, timer.as_deref_mut())?;
        for slab in slabs {
            self.copy_from_texture(slab, &picture.raw);
            cpu_time += self.draw_overlay(scene, slab, timer.as_deref_mut())?;
            take(self, slab)?;
        }
        self.gathered = Some(picture);
        Ok(cpu_time)
    }

    fn apply(
        &self,
        effects: &mut EffectChain,
        picture: &Texture,
        seconds: f64,
        timer: Option<&mut PassTimer>,
    ) -> Result<Duration, Error> {
        let started = clock::now();
        let commands = effects.encode(picture, ByteOrder::BlueFirst, seconds, timer)?;
        let cpu_time = clock::since(started);
        self.gpu.queue.submit(commands);
        Ok(cpu_time)
    }
}
