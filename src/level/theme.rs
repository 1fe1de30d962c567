//! A region's look, which supplies the textures, fog and weather that a level does not set.

use super::texture::STAND_IN_SKY;
use super::{Atmosphere, Look, Name, Room, TextureOrigin, TextureRole, Textures};
use crate::scene::{Fog, Plane, TextureId};

#[derive(Clone, Debug)]
pub(crate) struct Theme {
    pub(crate) region: Name,
    /// What the names of its built-in textures begin with.
    pub(crate) prefix: Name,
    pub(crate) has_sky: bool,
    pub(crate) fog: Fog,
    /// What a lit room has under this theme's sky.
    pub(crate) atmosphere: Atmosphere,
}

impl Theme {
    pub(super) fn texture(&self, part: &str, textures: &mut Textures) -> TextureId {
        textures.builtin(&format!("{}-{part}", self.prefix), TextureRole::Opaque)
    }

    pub(super) fn ceiling(&self, textures: &mut Textures) -> Plane {
        if self.has_sky {
            Plane::Sky(self.texture("sky", textures))
        } else {
            Plane::Texture(self.texture("ceiling", textures))
        }
    }

    /// Whether a room shows this theme's sky, overhead or through holes in its roof.
    pub(super) fn has_sky_in(&self, look: &Look, textures: &Textures) -> bool {
        let own = TextureOrigin::Builtin(format!("{}-sky", self.prefix));
        [Some(look.ceiling), look.other_overhead].into_iter().any(
            |plane| matches!(plane, Some(Plane::Sky(sky)) if textures.list[sky as usize].0.origin == own),
        )
    }

    /// Gives a room the default textures that it needs, and no others, since each has to be loaded.
    /// `gate` is the room's own texture for its gates.
    pub(super) fn add_default_textures(
        &self,
        room: &mut Room,
        gate: Option<TextureId>,
        textures: &mut Textures,
    ) {
        let mut ceilings = room.terrain.profiles().iter().filter_map(|profile| profile.ceiling);
        let has_sky = room.is_under_sky() || room.look.other_overhead.is_some();
        if !has_sky && ceilings.any(|ceiling| ceiling.is_hole) {
            room.look.other_overhead = Some(match self.has_sky {
                true => self.ceiling(textures),
                false => Plane::Sky(textures.builtin(STAND_IN_SKY, TextureRole::Opaque)),
            });
        }
        let fittings = &mut room.look.fittings;
        let has_plain_door = |locked: bool| {
            room.doors.iter().any(|door| door.texture.is_none() && door.lock.is_some() == locked)
        };
        if has_plain_door(false) {
            fittings.door = self.texture("door", textures);
        }
        if has_plain_door(true) {
            fittings.locked_door = textures.builtin("locked-door", TextureRole::Opaque);
        }
        if !room.doors.is_empty() {
            fittings.jamb = textures.builtin("jamb", TextureRole::Opaque);
        }
        if !room.gates.is_empty() {
            fittings.gate = gate.unwrap_or_else(|| self.texture("gate", textures));
        }
        if room.switches.iter().any(|switch| switch.texture.is_none()) {
            fittings.switch =
                ["switch", "switch-on"].map(|name| textures.builtin(name, TextureRole::Opaque));
        }
        if !room.exits.is_empty() {
            fittings.open_exit = textures.builtin("exit", TextureRole::Opaque);
            fittings.shut_exit = textures.builtin("exit-shut", TextureRole::Opaque);
        }
    }
}
