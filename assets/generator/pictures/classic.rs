//! The textures of plain scenes, which also stand in for a scene's own.

use glam::{IVec2, Vec2, Vec3};

use crate::masonry::{courses, cracks, mortar, mossy};
use crate::material::{Surface, rgb};
use crate::noise::{patches, ramp, random, rough, smooth};
use crate::shapes::{blend, rounded_box, turned};
use crate::solid::Solid;

pub fn brick(point: Vec2) -> Surface {
    let block = courses(point, IVec2::new(4, 10), 0.5);
    let chips = ramp(0.25, 0.7, rough(point, (12, 12), 1));
    let inset = block.inset - 0.003 - 0.012 * chips + 0.002 * rough(point, (24, 24), 2);
    let grain = rough(point + random(block.id, 3), (14, 22), 3);
    let pits = ramp(0.5, 0.7, rough(point, (36, 36), 4));
    let face =
        0.012 + 0.005 * random(block.id, 5) + 0.03 * block.offset.x * (random(block.id, 6) - 0.5);

    let fired = rgb(150, 68, 48).lerp(rgb(188, 110, 72), random(block.id, 7));
    let clay = fired.lerp(rgb(92, 54, 50), ramp(0.72, 1.0, random(block.id, 8)));
    let bloom = 0.18 * ramp(0.1, 0.8, rough(point, (3, 5), 9));
    let brick = Surface::new(
        face * ramp(-0.003, 0.011, inset) + 0.0011 * grain - 0.002 * pits,
        clay.lerp(rgb(205, 185, 160), bloom) * (1.0 + 0.28 * grain),
    );
    mossy(brick.over(mortar(point, 0.005, rgb(166, 156, 138))), point, -0.12)
}

pub fn ashlar(point: Vec2) -> Surface {
    let block = courses(point, IVec2::new(2, 4), 0.5);
    let own = point + random(block.id, 10);
    let inset = block.inset - 0.003 - 0.02 * ramp(0.2, 0.8, rough(point, (7, 7), 11));
    // Each block has a dressed margin, around a face left rough from the quarry.
    let boss = ramp(0.028, 0.06, inset) * (0.008 + 0.0055 * rough(own, (7, 7), 12));
    let (bedding, crack) = (rough(own, (2, 16), 13), cracks(own, 14));

    let sand = rgb(196, 170, 122).lerp(rgb(166, 150, 122), random(block.id, 15));
    let stain = 0.5 * ramp(0.0, 0.8, rough(point, (12, 2), 16)) * ramp(0.1, -0.12, block.offset.y);
    let stone = Surface::new(
        0.016 * ramp(-0.004, 0.013, inset) + boss + 0.0005 * rough(point, (30, 30), 17)
            - 0.004 * crack,
        sand.lerp(rgb(110, 92, 66), stain) * (1.0 + 0.25 * bedding - 0.4 * crack),
    );
    mossy(stone.over(mortar(point, 0.004, rgb(112, 100, 82))), point, 0.0)
}

pub fn cobble(point: Vec2) -> Surface {
    let warp = Vec2::new(rough(point, (5, 5), 20), rough(point, (5, 5), 21)) * 0.012;
    let patch = patches(point + warp, (4, 6), 22);
    let own = point + random(patch.id, 23);
    let dome = 1.0 - (-(patch.inset - 0.002).max(-0.01) / 0.018).exp();
    let facets = rough(own, (8, 8), 24);

    let slate = rgb(102, 116, 134).lerp(rgb(150, 154, 156), random(patch.id, 25));
    let rock = slate.lerp(rgb(142, 126, 108), ramp(0.7, 1.0, random(patch.id, 26)));
    let stone = Surface::new(
        dome * (0.022 + 0.008 * random(patch.id, 27) + 0.005 * facets),
        rock * (1.0 + 0.25 * facets + 0.2 * rough(own, (36, 36), 28)),
    );
    mossy(stone.over(mortar(point, 0.005, rgb(84, 80, 72))), point, 0.3)
}

pub fn timber(point: Vec2) -> Surface {
    const PLANKS: i32 = 5;
    let plank = IVec2::new((point.x * PLANKS as f32) as i32, 0);
    let across = ((point.x * PLANKS as f32).fract() - 0.5) / PLANKS as f32;
    let own = point + random(plank, 30);

    let to_knot = Vec2::new(
        across - 0.1 * (random(plank, 31) - 0.5),
        (point.y - 0.32 - 0.36 * random(plank, 32)) * 0.5,
    );
    let knot = (-to_knot.length() / 0.016).exp() * ramp(0.3, 0.4, random(plank, 33));
    let rings = ((across * 34.0 + 1.4 * smooth(own, IVec2::new(5, 2), 34) + 4.0 * knot)
        * std::f32::consts::TAU)
        .sin();
    let fibre = rough(own, (50, 3), 35);
    let inset = 0.5 / PLANKS as f32 - across.abs() + 0.003 * rough(point, (5, 9), 36);

    let oak = rgb(128, 86, 50).lerp(rgb(164, 122, 76), random(plank, 37));
    let wood = Surface::new(
        0.016 * ramp(0.0, 0.012, inset) + 0.0003 * rings + 0.0007 * fibre,
        oak * (1.0 + 0.13 * rings + 0.35 * fibre - 0.7 * knot)
            * (0.3 + 0.7 * ramp(0.0, 0.008, inset)),
    );
    wood.over(iron_strap(point, Vec2::new(across, (point.y - 0.5).abs() - 0.32)))
}

/// `from_rivet` is measured from the nearest of the rivets along the strap's middle.
fn iron_strap(point: Vec2, from_rivet: Vec2) -> Surface {
    let rivet = (0.016_f32.powi(2) - from_rivet.length_squared()).max(0.0).sqrt();
    let rust =
        ramp(0.05, 0.6, rough(point, (9, 9), 38) + 0.4 * ramp(0.04, 0.016, from_rivet.length()));
    Surface::new(
        0.025 * ramp(0.046, 0.034, from_rivet.y.abs())
            + 0.8 * rivet
            + 0.0009 * rough(point, (18, 18), 39)
            - 0.001,
        if rivet > 0.0 { rgb(126, 128, 134) } else { rgb(74, 78, 86).lerp(rgb(112, 66, 42), rust) },
    )
}

/// A glazed urn with gilt handles, on a stone plinth.
pub fn urn(point: Vec3) -> Solid {
    let profile = turned(point);
    let around = point.x.atan2(point.z) / std::f32::consts::TAU;
    let mottle = rough(Vec2::new(around, point.y), (12, 12), 50);

    let step =
        |height: f32, radius: f32| rounded_box(profile, (0.0, height), (radius, 0.026), 0.01);
    let plinth = Solid::new(
        step(0.026, 0.2).min(step(0.074, 0.16)) + 0.002 * mottle,
        rgb(150, 144, 132) * (1.0 + 0.4 * mottle),
    );

    let belly = blend(
        profile.distance(Vec2::Y * 0.38) - 0.165,
        profile.distance(Vec2::Y * 0.24) - 0.075,
        0.12,
    );
    let neck = rounded_box(profile, Vec2::Y * 0.38, Vec2::new(0.052, 0.27), 0.01);
    let foot = rounded_box(profile, Vec2::Y * 0.112, Vec2::new(0.095, 0.014), 0.012);
    let flutes = 0.003
        * (around * 20.0 * std::f32::consts::TAU).cos()
        * ramp(0.34, 0.3, point.y)
        * ramp(0.15, 0.2, point.y);
    let zigzag = ((around * 14.0).rem_euclid(1.0) - 0.5).abs() * 0.08 + 0.385;
    let in_band = (0.37..0.44).contains(&point.y);
    let colour = match (in_band, (point.y - zigzag).abs() < 0.008) {
        (true, true) => rgb(130, 52, 36),
        (true, false) => rgb(232, 216, 176),
        (false, _) => rgb(22, 112, 124).lerp(rgb(60, 160, 150), 0.4 + mottle),
    };
    let body = Solid::new(blend(blend(belly, neck, 0.05), foot, 0.04) + flutes, colour)
        .glossy(0.7)
        .rough(0.2);

    let hoop = |radius: f32, height: f32, thickness: f32| {
        profile.distance(Vec2::new(radius, height)) - thickness
    };
    let from_handle = Vec2::new(point.x.abs() - 0.125, point.y - 0.545).length() - 0.066;
    let handles = Vec2::new(from_handle, point.z).length() - 0.012;
    let gilt = Solid::new(
        handles
            .min(hoop(0.066, 0.65, 0.016))
            .min(hoop(0.165, 0.366, 0.007))
            .min(hoop(0.152, 0.444, 0.007)),
        rgb(224, 170, 66),
    )
    .glossy(1.0);
    plinth.or(body).or(gilt)
}
