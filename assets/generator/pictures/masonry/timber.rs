//! Weathered boards.

use glam::{IVec2, Vec2, Vec3};

use super::patterns::{grain, specks};
use crate::material::{Surface, rgb};
use crate::noise::{mix, ramp, random, smooth};

/// Upright boards. Pass the point with its axes swapped for level ones.
pub fn planks(point: Vec2, count: i32, colours: [Vec3; 2]) -> Surface {
    let (number, width) = ((point.x * count as f32).floor(), 1.0 / count as f32);
    let chance = |seed| random(IVec2::new(number as i32, count), seed);
    let across = point.x - (number + 0.5) * width;
    let own = Vec2::new(across + chance(1), point.y + chance(2));

    let from_knot =
        Vec2::new(across - 0.6 * width * (chance(3) - 0.5), 0.55 * (own.y.fract() - 0.5));
    let knot =
        (-from_knot.length() / (0.006 + 0.012 * chance(4))).exp() * f32::from(chance(5) < 0.7);
    // The saw cuts a slice through the tree's rings, at a depth that wanders along the board.
    let from_pith =
        Vec2::new(across + width * (chance(6) - 0.5), 0.05 + 0.035 * smooth(own, (3, 2), 7));
    let fibre = grain(own, (60, 3), 8);
    let year = 150.0 * from_pith.length() + 4.0 * knot + 0.5 * fibre + smooth(own, (16, 3), 9);
    let latewood = ramp(0.3, 0.9, year.fract()) * ramp(1.0, 0.9, year.fract());
    let split = ramp(0.05, 0.0, (smooth(own, (22, 1), 10) + 0.1 * fibre).abs())
        * ramp(0.05, 0.45, smooth(own, (12, 3), 11));
    let worm = specks(own, 90, 0.015, 12).dome;

    let inset = width / 2.0 - across.abs() - 0.003 * ramp(-0.3, 0.7, grain(own, (4, 9), 16));
    let (edge, blotch) = (ramp(-0.001, 0.006, inset), grain(own, (7, 4), 17));
    let colour = colours[0].lerp(colours[1], chance(18));
    let bleached = rgb(250, 246, 240) * colour.element_sum() / 2.6;
    let tone = (1.1 - 0.36 * latewood + 0.5 * fibre + 0.3 * blotch)
        * (1.0 - 0.8 * ramp(0.25, 0.6, knot))
        * mix(0.66, 1.0, ramp(0.0, 0.03, inset + 0.012 * fibre));
    Surface::new(
        edge * (0.011 + 0.003 * chance(19) + 0.02 * across * (chance(20) - 0.5))
            + 0.0007 * latewood
            + 0.0013 * fibre,
        colour.lerp(bleached, 0.5 * ramp(-0.1, 0.7, blotch + 0.4 * fibre)),
    )
    .shaded(tone * mix(0.1, 1.0, edge))
    .cracked(split.max(worm))
    .rough(0.78 + 0.2 * fibre)
}

/// Paints boards, and flakes the paint off again along the grain. `wear` runs from 0 to 1.
pub fn painted(bare: Surface, point: Vec2, paint: Vec3, wear: f32) -> Surface {
    let left = grain(point, (14, 4), 21) + 0.3 * grain(point, (64, 16), 22) + 0.7
        - 1.1 * wear
        - 130.0 * (0.0105 - bare.height).max(0.0);
    let faded = paint.lerp(Vec3::splat(paint.max_element()), 0.3 * ramp(0.5, 0.0, left));
    let through = (bare.colour.element_sum() * 2.0).clamp(0.1, 1.0).sqrt();
    let coat = Surface::new(
        bare.height + 0.0007,
        faded * through * (1.0 + 0.3 * grain(point, (6, 3), 23)),
    );
    bare.shaded(1.0 - 0.35 * ramp(-0.15, 0.0, left)).covered(coat.rough(0.5), ramp(0.0, 0.03, left))
}
