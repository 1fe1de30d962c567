//! What lies behind a gate: a vaulted passage that runs off into the dark.
//!
//! The picture is clear outside the gate's opening. The game takes its outline for that of the
//! leaves, which it cuts from the gate's own picture and swings over this one.

use glam::{Vec2, Vec3};

use crate::fittings::{ARCH_HALF_WIDTH, ARCH_SPRING};
use crate::masonry::wall::Masonry;
use crate::material::Surface;
use crate::noise::ramp;
use crate::shapes::{round_arch, stripes};

/// How far in front of the gate the eye is, in tiles. `view/gates/frames.rs` has the same figure.
const EYE_DISTANCE: f32 = 1.0;
/// The distance from each rib of the vault to the next.
const BAY: f32 = 0.55;

/// A point of the passage, which is built of the same stone as the gate's arch.
pub fn passage(point: Vec2, stone: &Masonry, floor: fn(Vec2) -> Surface) -> Surface {
    let opening = round_arch(point, ARCH_HALF_WIDTH, ARCH_SPRING);
    if opening >= 0.0 {
        return Surface::HOLE;
    }
    let (hit, depth) = first_hit(point);
    let colour = if hit.y >= 1.0 {
        let paving = floor(Vec2::new(hit.x, depth).fract_gl());
        paving.colour * (0.45 + 0.55 * ramp(0.32, 0.2, (hit.x - 0.5).abs()))
    } else {
        vault(hit, depth, stone)
    };
    let light = 0.8 * (-1.9 * depth).exp();
    Surface::new(0.0, colour * light + Vec3::new(0.0008, 0.0008, 0.0014)).rough(1.0)
}

/// Follows the eye's ray through `point`. Returns where it leaves the passage's cross-section, and
/// how far behind the gate that is.
fn first_hit(point: Vec2) -> (Vec2, f32) {
    let at = |depth: f32| 0.5 + (point - 0.5) * (1.0 + depth / EYE_DISTANCE);
    let (mut inside, mut outside) = (0.0, 8.0);
    for _ in 0..20 {
        let middle = (inside + outside) / 2.0;
        let hit = at(middle);
        if hit.y < 1.0 && round_arch(hit, ARCH_HALF_WIDTH, ARCH_SPRING) < 0.0 {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    (at(outside), outside)
}

fn vault(hit: Vec2, depth: f32, stone: &Masonry) -> Vec3 {
    let from_spring = Vec2::new((hit.x - 0.5).abs(), ARCH_SPRING - hit.y);
    let (up, overhead) = match from_spring.y > 0.0 {
        true => (from_spring.to_angle() * ARCH_HALF_WIDTH, from_spring.y / ARCH_HALF_WIDTH),
        false => (from_spring.y, 0.0),
    };
    let from_rib = stripes(depth, BAY);
    let rib = 1.0 + 0.9 * ramp(0.075, 0.065, from_rib) - 0.55 * ramp(0.2, 0.07, from_rib);
    0.6 * stone.at(Vec2::new(depth, up).fract_gl()).colour * rib * (1.0 - 0.45 * overhead)
}
