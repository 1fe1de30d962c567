//! A frame's emitters, as `move_particles.wgsl` takes them.

use bytemuck::Zeroable;

use crate::render::Quality;
use crate::render::layout::{self, MAX_EMITTERS};
use crate::scene::{Emitter, EmitterKind, Scene, Weather};

/// The weather's emitters, and then as many of the scene's own as there is room for.
pub(super) fn emitters(scene: &Scene, quality: Quality) -> Vec<layout::Emitter> {
    let (kind, count) = match scene.environment.weather {
        None => (0, 0),
        Some(Weather::Rain) => (layout::RAIN, 144),
        Some(Weather::Snow) => (layout::SNOW, 144),
        Some(Weather::Embers) => (layout::EMBERS, 36),
        Some(Weather::Motes) => (layout::MOTES, 36),
    };
    let count = if quality == Quality::High { count } else { count / 3 };
    let weather = (0..count).map(|seed| layout::Emitter { kind, seed, ..Zeroable::zeroed() });
    let origin = scene.camera.cell_and_offset().0.extend(0).as_vec3();
    let own = scene.decor.emitters.iter().map(|emitter: &Emitter| layout::Emitter {
        place: (emitter.place - origin).into(),
        age: emitter.age,
        way: emitter.way.into(),
        size: emitter.size,
        kind: match emitter.kind {
            EmitterKind::ImpactOnStone => layout::IMPACT_ON_STONE,
            EmitterKind::ImpactOnBody => layout::IMPACT_ON_BODY,
            EmitterKind::Fire => layout::FIRE,
        },
        seed: emitter.seed,
        // A tint is in 128ths, so this makes a spark half as bright again as its colour.
        tint: layout::pack_rgb(emitter.colour.map(|byte| byte - byte / 4)),
        floor: emitter.floor,
    });
    weather.chain(own).take(MAX_EMITTERS).collect()
}
