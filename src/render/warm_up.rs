//! Compiling, before play begins, every shader that it can need.

use std::collections::HashSet;

use glam::{UVec2, Vec2};

use super::{Renderer, software};
use crate::Error;
use crate::scene::{Actor, Fill, Quad, Scene, Sprite};

impl Renderer {
    /// One scene of each kind among these that has not been warmed up for.
    pub(crate) fn needing_warm_up(&self, scenes: impl Iterator<Item = Scene>) -> Vec<Scene> {
        let mut seen = HashSet::new();
        let is_new = |scene: &Scene| {
            let needs = software::Needs::of(scene);
            !self.warmed_up.contains(&needs) && seen.insert(needs)
        };
        scenes.filter(is_new).collect()
    }

    /// Draws tiny frames of each kind of scene with everything that play can add, so that none
    /// stalls later while shaders compile.
    pub(crate) fn warm_up(&mut self, scenes: impl Iterator<Item = Scene>) -> Result<(), Error> {
        let quad = Quad { low: Vec2::ZERO, high: Vec2::ONE, colour: [255; 4], fill: Fill::Solid };
        let actor = Actor { sprite: Sprite::at(Vec2::ZERO, 0), frame: 0, tint: Actor::UNTINTED };
        for scene in self.needing_warm_up(scenes) {
            // The software renderer has other passes for a crowd, and for a tint.
            for (count, tint) in
                [(1, Actor::UNTINTED), (software::FEW_SPRITES as usize + 1, [0; 3])]
            {
                let (actors, overlay) = (vec![Actor { tint, ..actor }; count], vec![quad]);
                let sprites =
                    if scene.map.terrain.is_some() { scene.sprites.clone() } else { [].into() };
                let busy = Scene { fade: 0.5, sprites, actors, overlay, ..scene.clone() };
                self.run(&busy, UVec2::splat(2), 0.5, None, |backend, it| backend.draw(it))?;
            }
            self.warmed_up.insert(software::Needs::of(&scene));
        }
        self.gpu.wait()
    }
}
