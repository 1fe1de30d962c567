//! Compiling, before play begins, every shader that it can need.

use std::collections::HashSet;

use glam::{UVec2, Vec2};

use super::{Quality, Renderer, software};
use crate::Error;
use crate::scene::{Actor, Fill, Quad, Scene, Sprite, Stamp, Weather};

/// What decides which shaders a scene needs.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Needs {
    at_low_quality: software::Needs,
    quality: Quality,
    has_sun: bool,
    has_mist: bool,
    weather: Option<Weather>,
}

impl Renderer {
    fn needs(&self, scene: &Scene) -> Needs {
        Needs {
            at_low_quality: software::Needs::of(scene),
            quality: self.quality(),
            has_sun: scene.environment.sun.is_some(),
            has_mist: scene.environment.mist.is_some(),
            weather: scene.environment.weather,
        }
    }

    /// One scene of each kind among these that has not been warmed up for.
    pub(crate) fn needing_warm_up(&self, scenes: impl Iterator<Item = Scene>) -> Vec<Scene> {
        let mut seen = HashSet::new();
        let is_new = |scene: &Scene| {
            let needs = self.needs(scene);
            !self.warmed_up.contains(&needs) && seen.insert(needs)
        };
        scenes.filter(is_new).collect()
    }

    /// Draws tiny frames of each kind of scene with everything that play can add, so that none
    /// stalls later while shaders compile.
    pub(crate) fn warm_up(&mut self, scenes: impl Iterator<Item = Scene>) -> Result<(), Error> {
        let stamp = Fill::Stamp(Stamp { size: UVec2::ONE, pixels: vec![[255; 4]] }.into());
        let quad = |fill| Quad { low: Vec2::ZERO, high: Vec2::ONE, colour: [255; 4], fill };
        let quads = [Fill::Solid, stamp].map(quad);
        let actor = Actor { sprite: Sprite::at(Vec2::ZERO, 0), frame: 0, tint: Actor::UNTINTED };
        for scene in self.needing_warm_up(scenes) {
            // The software renderer has other passes for a crowd, and for a tint.
            for (count, tint) in
                [(1, Actor::UNTINTED), (software::FEW_SPRITES as usize + 1, [0; 3])]
            {
                let (actors, overlay) = (vec![Actor { tint, ..actor }; count], quads.to_vec());
                let sprites =
                    if scene.map.terrain.is_some() { scene.sprites.clone() } else { [].into() };
                let busy = Scene { fade: 0.5, sprites, actors, overlay, ..scene.clone() };
                self.run(&busy, UVec2::splat(2), 0.5, None, |backend, it| backend.draw(it))?;
            }
            self.warmed_up.insert(self.needs(&scene));
        }
        self.gpu.wait()
    }
}
