//! Where a monster or a trap looks from, and how it aims up and down at its quarry.

use glam::{DVec2, DVec3};

use super::Quarry;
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

/// Whoever looks for a quarry, or attacks it.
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
    pub(in crate::game) fn lookout(&self, index: usize) -> Lookout {
        let enemy = &self.room_state.enemies[index];
        let scale = f64::from(enemy.build(self.monster(index)).size).max(1.0);
        Lookout { feet: enemy.position.extend(enemy.footing.height), scale }
    }

    /// The highest or else the lowest part of a quarry that can be seen from an eye.
    fn visible_part(&self, lookout: Lookout, quarry: Quarry) -> Option<DVec3> {
        let heights = [quarry.crown - height_of(Height::Low) / 2.0, height_of(Height::Low)];
        // In a flat room one look answers for every height.
        let parts = heights.into_iter().take(if self.room.is_flat() { 1 } else { 2 });
        let mut parts = parts.map(|height| quarry.position().extend(quarry.feet + height));
        parts.find(|&part| sight::is_visible(self.surroundings(), lookout.eye(), part))
    }

    pub(in crate::game) fn sees(&self, lookout: Lookout, quarry: Quarry) -> bool {
        self.visible_part(lookout, quarry).is_some()
    }

    /// A monster's aim in a direction. A wide one attacks from its edge.
    pub(super) fn aim_of(&self, index: usize, skill: &Skill, direction: DVec2) -> Aim {
        let mut lookout = self.lookout(index);
        lookout.feet += (direction * self.room_state.enemies[index].bulk()).extend(0.0);
        let mut quarry = self.quarry(index);
        if self.monster(index).guardian().is_none() {
            return self.aim_at(quarry, skill, lookout, direction);
        }
        // A giant's ring would slope into the floor, so it goes out level from the middle.
        if skill.projectile().is_some_and(|it| it.spread >= 360.0) {
            let height = quarry.body.foot.min(lookout.feet.z) + height_of(skill.height);
            let origin = self.room_state.enemies[index].position.extend(height);
            return Aim { origin, direction, slope: 0.0 };
        }
        quarry.body.position = self.meeting_point(index, skill, 0);
        self.aim_at(quarry, skill, lookout, direction)
    }

    /// An aim in a direction, sloped to pass a quarry at the skill's own height. If a ledge is in
    /// the way of that, it goes from the eye to whatever shows of it.
    pub(in crate::game) fn aim_at(
        &self,
        quarry: Quarry,
        skill: &Skill,
        lookout: Lookout,
        direction: DVec2,
    ) -> Aim {
        let height = quarry.body.foot + height_of(skill.height);
        let (mut origin, mut target) = (lookout.at(skill.height), quarry.position().extend(height));
        if let Form::Melee { .. } = skill.delivery.form {
            origin.z = height.clamp(lookout.at(Height::Low).z, lookout.eye().z);
        }
        if !self.room.is_flat()
            && !sight::is_visible(self.surroundings(), origin, target)
            && let Some(part) = self.visible_part(lookout, quarry)
        {
            (origin, target) = (lookout.eye(), part);
        }
        let distance = origin.truncate().distance(target.truncate());
        Aim { origin, direction, slope: (target.z - origin.z) / distance.max(0.1) }
    }
}
