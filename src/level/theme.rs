//! The five built-in looks, one for each region, which dress whatever a level leaves unsaid.

use super::{Room, SpawnKind, Surface, TextureId, TextureRole, Textures};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Theme {
    pub(super) region: &'static str,
    /// What the names of its built-in textures begin with.
    prefix: &'static str,
    has_sky: bool,
}

impl Theme {
    pub(super) const ALL: [Self; 5] = [
        Self { region: "forest_ruin", prefix: "forest", has_sky: true },
        Self { region: "salt_coast", prefix: "coast", has_sky: true },
        Self { region: "ash_crater", prefix: "ash", has_sky: true },
        Self { region: "storm_peak", prefix: "storm", has_sky: true },
        Self { region: "shadow_vault", prefix: "shadow", has_sky: false },
    ];

    /// Stages past the fifth go round again.
    pub(super) fn of_stage(number: u32) -> Self {
        Self::ALL[number.saturating_sub(1) as usize % Self::ALL.len()]
    }

    /// By its region's id or number.
    pub(super) fn named(id: &str) -> Option<Self> {
        let is_named = |&(number, theme): &(u32, Self)| {
            theme.region.eq_ignore_ascii_case(id) || id.parse() == Ok(number)
        };
        (1..).zip(Self::ALL).find(is_named).map(|(_, theme)| theme)
    }

    pub(super) fn texture(self, part: &str, textures: &mut Textures) -> TextureId {
        textures.builtin(&format!("{}-{part}", self.prefix), TextureRole::Opaque)
    }

    pub(super) fn ceiling(self, textures: &mut Textures) -> Surface {
        if self.has_sky {
            Surface::Sky(self.texture("sky", textures))
        } else {
            Surface::Texture(self.texture("ceiling", textures))
        }
    }

    /// Gives a room the default textures that it needs, and no others, since each has to be loaded.
    pub(super) fn fit_out(self, room: &mut Room, textures: &mut Textures) {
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
            fittings.gate = self.texture("gate", textures);
        }
        if !room.exits.is_empty() {
            fittings.open_exit = textures.builtin("exit", TextureRole::Opaque);
            fittings.shut_exit = textures.builtin("exit-shut", TextureRole::Opaque);
        }
        if room.spawns.iter().any(|spawn| spawn.kind == SpawnKind::Key) {
            fittings.key = textures.builtin("key", TextureRole::Cutout);
        }
    }
}
