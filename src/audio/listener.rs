//! How loud a sound at some position is, and from which side it comes.

use glam::DVec2;
use kira::Panning;

/// A sound this many tiles away or nearer is at full volume.
const NEAR: f64 = 2.0;
/// A sound this many tiles away or farther is silent.
const EARSHOT: f64 = 25.0;
/// The widest panning. It is below 1, since a sound in one ear alone is tiring on headphones.
const MAX_PAN: f64 = 0.85;
/// The part of its amplitude that a sound loses straight behind, which tells back from front.
const HEAD_SHADOW: f64 = 0.25;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Listener {
    position: DVec2,
    forward: DVec2,
}

#[derive(Clone, Copy)]
pub(super) struct Heard {
    pub(super) amplitude: f32,
    pub(super) panning: Panning,
}

impl Listener {
    pub(super) fn new(position: DVec2, forward: DVec2) -> Self {
        Self { position, forward: forward.normalize_or_zero() }
    }

    pub(super) fn hears(&self, at: Option<DVec2>) -> Heard {
        let Some(at) = at else { return Heard { amplitude: 1.0, panning: Panning::CENTER } };
        let offset = at - self.position;
        let distance = offset.length();
        if distance.is_nan() || distance >= EARSHOT {
            return Heard { amplitude: 0.0, panning: Panning::CENTER };
        }
        // The direction shrinks within a tile, so that a sound underfoot does not jump between
        // ears.
        let direction = offset / distance.max(1.0);
        let nearness = ((EARSHOT - distance) / (EARSHOT - NEAR)).min(1.0);
        let behind = (-self.forward.dot(direction)).max(0.0);
        Heard {
            amplitude: (nearness * nearness * (1.0 - HEAD_SHADOW * behind)) as f32,
            // With y south, a quarter turn from x towards y is a turn to the right.
            panning: Panning((self.forward.perp_dot(direction) * MAX_PAN) as f32),
        }
    }
}
