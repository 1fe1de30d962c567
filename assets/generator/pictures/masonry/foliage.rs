//! Leaves on walls and floors.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::patterns::{grain, sites};
use crate::material::{Surface, rgb};
use crate::noise::{heading, mix, ramp, random, smooth};
use crate::shapes::{bulge, stripes, turns};

/// A leaf of five lobes, 1 in radius, that points along y. Its height is in the same unit.
fn leaf(local: Vec2, colour: Vec3) -> Surface {
    let (around, radius) = (turns(local), local.length());
    let from_vein = stripes(around, 0.17);
    let outline = (1.0 - 2.2 * around.abs()).max(0.62 - 0.6 * around.abs())
        * (1.0 - 1.1 * from_vein.sqrt() + 0.1);
    let vein = ramp(0.06, 0.01, from_vein * TAU * radius);
    let rim = ramp(0.7, 1.0, radius / outline);
    Surface::new(0.35 * from_vein * radius * TAU - 0.2 * radius * radius, colour)
        .tinted(colour * 2.0 + 0.02, 0.6 * vein + 0.2 * rim)
        .rough(0.42)
        .where_inside(radius - outline)
}

/// Stems and leaves that climb a wall. `growth` gives the share of leaves at a place.
pub fn ivy(wall: Surface, point: Vec2, growth: impl Fn(Vec2) -> f32) -> Surface {
    let mut top = wall.shaded(1.0 - 0.6 * ramp(0.1, 0.9, growth(point)));
    for (count, radius, seed) in [(3.0, 0.009, 1), (5.0, 0.005, 2), (8.0, 0.003, 3)] {
        let stem = stripes(
            point.x + 0.11 * smooth(point, (3, 3), seed) + 0.012 * smooth(point, (9, 14), seed),
            1.0 / count,
        );
        if stem < radius && growth(point) > -8.0 * radius {
            let bark = rgb(92, 74, 54) * (1.0 + grain(point, (64, 20), 4));
            top = top.over(Surface::new(0.024 + bulge(stem, radius), bark));
        }
    }
    for (layer, count) in [(0, 22), (1, 20), (2, 17)] {
        for (id, offset) in sites(point, (count, count), 20 * layer) {
            let chance = |seed: u32| random(id, 20 * layer + seed);
            let (size, cell) = (0.66 + 0.3 * chance(2), 1.0 / count as f32);
            if offset.length() > size
                || chance(3) > growth(point - offset * cell) - 0.14 * layer as f32
            {
                continue;
            }
            let local = (Vec2::X + 0.8 * heading(id, layer)).normalize().rotate(offset) / size;
            let green = rgb(44, 66, 44).lerp(rgb(88, 108, 60), chance(4));
            let colour = green.lerp(rgb(104, 96, 54), ramp(0.85, 1.0, chance(5)));
            let blade = leaf(local, colour * mix(0.55, 1.15, layer as f32 / 2.0));
            let lean = local.dot(0.3 * heading(id, layer + 5) + Vec2::Y * 0.2);
            let lift = 0.034 + 0.009 * layer as f32 + 0.008 * chance(6);
            if !blade.is_hole() {
                top = top.over(Surface {
                    height: lift + (blade.height + lean) * size * cell * 0.6,
                    ..blade
                });
            }
        }
    }
    top
}

/// Strews dead leaves over a `share` of a floor.
pub fn littered(floor: Surface, point: Vec2, share: f32) -> Surface {
    sites(point, (24, 24), 80).into_iter().fold(floor, |under, (id, offset)| {
        let size = 0.45 + 0.4 * random(id, 82);
        if random(id, 83) > share || offset.length() > size {
            return under;
        }
        let colour = rgb(74, 56, 40).lerp(rgb(122, 98, 60), random(id, 84));
        let blade = leaf(heading(id, 85).rotate(offset) * Vec2::new(1.7, 1.0) / size, colour);
        if blade.is_hole() {
            return under;
        }
        Surface { height: under.height + 0.004 - 0.008 * blade.height, ..blade }.rough(0.7)
    })
}
