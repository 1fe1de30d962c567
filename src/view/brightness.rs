//! The player's own brightness, as a last step on a scene's light.

use crate::scene::Scene;

/// Multiplies all the light of a lit room by `factor`. A room with no lighting has none to change.
pub(super) fn apply(scene: &mut Scene, factor: f32) {
    let environment = &mut scene.environment;
    let sun = environment.sun.iter_mut().map(|sun| &mut sun.colour);
    let lamps = scene.lights.iter_mut().map(|light| &mut light.colour);
    environment.ambient.iter_mut().chain(sun).chain(lamps).for_each(|colour| *colour *= factor);
}
