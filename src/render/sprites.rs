//! The GPU's copy of the sprites, and room for the lists that the passes make of them.

use std::sync::Arc;

use wgpu::BufferUsages;

use super::device::{Buffer, Gpu, Resources, Uploads};
use super::layout::{self, Billboard, Frame, LISTED_ACROSS, MAX_EMITTERS, PARTICLES_AN_EMITTER};
use crate::Error;
use crate::scene::{Actor, Scene, Sprite};

/// There is always room for this many actors, so that play does not outgrow the buffers.
const USUAL_ACTORS: usize = 2048;
/// The most entries in all the bins together. That leaves each at least 65,536, at the widest
/// picture.
const MAX_BINNED: u32 = 1 << 24;

pub(super) struct Sprites {
    sprites: Buffer,
    billboards: Buffer,
    bin_counts: Buffer,
    bin_depths: Buffer,
    sprite_tile_count: Buffer,
    /// The workgroups that the tiles with sprites need. The GPU counts them for an indirect
    /// dispatch.
    pub(super) workgroups: Buffer,
    /// What `sprites` holds: the still sprites, and after them the actors.
    uploaded: Option<(Arc<[Sprite]>, Vec<Actor>)>,
    /// The height of the top of the tallest still sprite.
    pub(super) highest: f32,
}

impl Sprites {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            sprites: Buffer::storage(gpu, "sprites"),
            billboards: Buffer::storage(gpu, "billboards"),
            bin_counts: Buffer::storage(gpu, "bin_counts"),
            bin_depths: Buffer::storage(gpu, "bin_depths"),
            sprite_tile_count: Buffer::new(
                gpu,
                "sprite_tile_count",
                BufferUsages::STORAGE | BufferUsages::UNIFORM,
            ),
            workgroups: Buffer::new(
                gpu,
                "sprite_workgroups",
                BufferUsages::STORAGE | BufferUsages::INDIRECT,
            ),
            uploaded: None,
            highest: f32::MIN,
        }
    }

    pub(super) fn resources(&self) -> Resources {
        let Self {
            sprites, billboards, bin_counts, bin_depths, sprite_tile_count, workgroups, ..
        } = self;
        [sprites, billboards, bin_counts, bin_depths, sprite_tile_count, workgroups]
            .map(Buffer::resource)
            .into()
    }

    /// Uploads what has changed, and fills in the sprites' fields of `frame`. Any `particles`
    /// come after the actors, and the GPU writes them.
    pub(super) fn update(
        &mut self,
        scene: &Scene,
        particles: Option<u32>,
        bins: u32,
        frame: &mut Frame,
        uploads: &mut Uploads,
    ) -> Result<(), Error> {
        let capacity = scene.sprites.len()
            + scene.actors.len().max(USUAL_ACTORS).next_power_of_two()
            + particles.map_or(0, |_| MAX_EMITTERS * PARTICLES_AN_EMITTER as usize);
        let old_size = self.sprites.raw.size();
        self.sprites.reserve_for::<layout::Sprite>(capacity)?;
        self.billboards.reserve_for::<Billboard>(capacity)?;
        let kept = self.uploaded.take().filter(|(stills, _)| {
            Arc::ptr_eq(stills, &scene.sprites) && self.sprites.raw.size() == old_size
        });
        if kept.is_none() {
            self.sprites.write(&Vec::from_iter(scene.sprites.iter().map(layout::Sprite::still)))?;
            let tops = scene.sprites.iter().map(|sprite| sprite.foot + sprite.size);
            self.highest = tops.fold(f32::MIN, f32::max);
        }
        if kept.is_none_or(|(_, actors)| actors != scene.actors) {
            let actors = Vec::from_iter(scene.actors.iter().map(layout::Sprite::acting));
            uploads.write(&self.sprites, scene.sprites.len(), &actors);
        }
        self.uploaded = Some((scene.sprites.clone(), scene.actors.clone()));

        frame.sprite_count =
            (scene.sprites.len() + scene.actors.len()) as u32 + particles.unwrap_or(0);
        frame.bin_capacity = (capacity as u32).min(MAX_BINNED / bins);
        Ok(())
    }

    /// Empties the bins, and the list of tiles that have sprites.
    pub(super) fn empty_lists(&mut self, bins: u32, uploads: &mut Uploads) -> Result<(), Error> {
        for buffer in [&mut self.bin_counts, &mut self.bin_depths] {
            buffer.reserve_for::<u32>(bins as usize)?;
            uploads.clear(buffer);
        }
        uploads.clear(&self.sprite_tile_count);
        uploads.write(&self.workgroups, 0, &[LISTED_ACROSS, 0, 1]);
        Ok(())
    }
}
