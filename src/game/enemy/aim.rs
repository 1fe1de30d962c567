//! Where a monster or a trap looks from, and how it aims up and down at the player.

use glam::{DVec2, DVec3};

use crate::game::attack::Aim;
use crate::game::{TickContext, sight};
use crate::rules::{Form, Height, Skill};

/// A height that shows whether to jump over an attack or duck under it.
fn height_of(attack: Height) -> f64 {
    match attack {
        Height::Low => 0.1,
        Height::Middle => 0.36,
        Height::High => 0.55,
    }
}

/// Whoever looks for the player, or attacks them.
#[derive(Clone, Copy)]
pub(in crate::game) struct Lookout {
    pub(in crate::game) feet: DVec3,
    /// The factor on the heights of its eye and its attacks.
    pub(in crate::game) scale: f64,
}

impl Lookout {
    fn at(self, attack: Height) -> DVec3 {
        self.feet + DVec3::Z * height_of(attack) * self.scale
    }

    pub(super) fn eye(self) -> DVec3 {
        self.at(Height::High)
    }
}

impl TickContext<'_> {
    pub(super) fn lookout(&self, index: usize) -> Lookout {
        let enemy = &self.room_state.enemies[index];
        let scale = f64::from(enemy.build(self.monster(index)).size).max(1.0);
        Lookout { feet: enemy.position.extend(enemy.footing.height), scale }
    }

    /// The highest or else the lowest part of the player that can be seen from an eye.
    fn visible_part_of_player(&self, lookout: Lookout) -> Option<DVec3> {
        let player = self.player.walker(&self.rules.movement);
        let heights = [player.crown - height_of(Height::Low) / 2.0, height_of(Height::Low)];
        // In a flat room one look answers for every height.
        let parts = heights.into_iter().take(if self.room.is_flat() { 1 } else { 2 });
        let mut parts = parts.map(|height| player.position.extend(player.feet + height));
        parts.find(|&part| sight::is_visible(self.surroundings(), lookout.eye(), part))
    }

    pub(in crate::game) fn sees_player(&self, lookout: Lookout) -> bool {
        self.visible_part_of_player(lookout).is_some()
    }

    /// A monster's aim in a direction. A wide one attacks from its edge.
    pub(super) fn aim_of(&self, index: usize, skill: &Skill, direction: DVec2) -> Aim {
        let mut lookout = self.lookout(index);
        lookout.feet += (direction * self.room_state.enemies[index].bulk()).extend(0.0);
        self.aim_at_player(skill, lookout, direction)
    }

    /// An aim in a direction, sloped to pass the player at the skill's own height. If a ledge is in
    /// the way of that, it goes from the eye to whatever shows of them.
    pub(in crate::game) fn aim_at_player(
        &self,
        skill: &Skill,
        lookout: Lookout,
        direction: DVec2,
    ) -> Aim {
        let height = self.player.footing.height + height_of(skill.height);
        let (mut origin, mut target) =
            (lookout.at(skill.height), self.player.position.extend(height));
        if let Form::Melee { .. } = skill.delivery.form {
            origin.z = height.clamp(lookout.at(Height::Low).z, lookout.eye().z);
        }
        if !self.room.is_flat()
            && !sight::is_visible(self.surroundings(), origin, target)
            && let Some(part) = self.visible_part_of_player(lookout)
        {
            (origin, target) = (lookout.eye(), part);
        }
        let distance = origin.truncate().distance(target.truncate());
        Aim { origin, direction, slope: (target.z - origin.z) / distance.max(0.1) }
    }
}
