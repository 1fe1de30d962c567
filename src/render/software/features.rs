//! What a scene uses. Each set of features gets shaders without the code for the others.

use crate::scene::{Actor, Filter, Plane, Scene};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Features {
    pub(super) is_smooth: bool,
    pub(super) is_lit: bool,
    has_fog: bool,
    has_parts: bool,
    pub(super) has_windows: bool,
    has_floor: bool,
    has_ceiling: bool,
    has_sky: bool,
    shades_sprites: bool,
}

impl Features {
    pub(super) fn of(scene: &Scene) -> Self {
        let environment = scene.environment;
        let parts = || scene.materials.iter().filter_map(|material| material.part);
        Self {
            is_smooth: scene.filter == Filter::Smooth,
            is_lit: environment.ambient.is_some(),
            has_fog: environment.fog.is_some(),
            has_parts: parts().next().is_some(),
            has_windows: parts().any(|part| part.is_see_through),
            has_floor: !matches!(environment.floor, Plane::Colour(_)),
            has_ceiling: matches!(environment.ceiling, Plane::Texture(_)),
            has_sky: matches!(environment.ceiling, Plane::Sky(_)),
            shades_sprites: environment.ambient.is_some()
                || environment.fog.is_some()
                || scene.actors.iter().any(|actor| actor.tint != Actor::UNTINTED),
        }
    }

    /// Each feature's value, by the name of its override in `shared.wgsl`.
    pub(super) fn overrides(self) -> [(&'static str, bool); 9] {
        [
            ("IS_SMOOTH", self.is_smooth),
            ("IS_LIT", self.is_lit),
            ("HAS_FOG", self.has_fog),
            ("HAS_PARTS", self.has_parts),
            ("HAS_WINDOWS", self.has_windows),
            ("HAS_FLOOR", self.has_floor),
            ("HAS_CEILING", self.has_ceiling),
            ("HAS_SKY", self.has_sky),
            ("SHADES_SPRITES", self.shades_sprites),
        ]
    }
}
