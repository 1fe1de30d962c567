//! What every theme shares: gateways, jambs, the locked door, the exit and the key.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::masonry::{Blocks, Metal, planks, stone};
use crate::material::{Surface, rgb};
use crate::noise::{ramp, random, rough};
use crate::shapes::{block, rod, round_arch, rounded_box, spun, stripes, turns, upright_ring};
use crate::solid::Solid;

pub const ARCH_HALF_WIDTH: f32 = 0.32;
pub const ARCH_SPRING: f32 = 0.44;

/// A wall with an arch of wedge stones in it, around whatever `inside` makes of a point's depth in
/// the opening.
fn archway(point: Vec2, wall: Surface, trim: Vec3, inside: impl Fn(f32) -> Surface) -> Surface {
    let opening = round_arch(point, ARCH_HALF_WIDTH, ARCH_SPRING);
    if opening < 0.0 {
        let filling = inside(-opening);
        return Surface { height: filling.height - 0.03, ..filling };
    }
    let from_spring = point - Vec2::new(0.5, ARCH_SPRING);
    let along = if from_spring.y > 0.0 {
        from_spring.y / 0.14
    } else {
        (turns(from_spring * Vec2::new(1.0, -1.0)) + 0.25) * 18.0 + 10.0
    };
    let inset = (stripes(along, 1.0) * 0.13).min(opening + 0.004).min(0.1 - opening);
    let shade = 0.8
        + 0.4 * random(IVec2::new(along as i32, (point.x > 0.5 && from_spring.y > 0.0).into()), 60);
    stone(
        point,
        0.022 + 0.016 * ramp(0.0, 0.012, inset),
        trim * shade * (0.4 + 0.6 * ramp(0.0, 0.005, inset)),
    )
    .where_inside(opening - 0.1)
    .or_else(wall)
}

/// The way to another room: double doors under an arch.
pub fn gate(point: Vec2, wall: Surface, trim: Vec3, wood: [Vec3; 2], metal: Metal) -> Surface {
    archway(point, wall, trim, |depth| {
        let from_middle = (point.x - 0.5).abs();
        let strap = ((point.y - 0.62).abs() - 0.22).abs();
        let rivet = Vec2::new(stripes(from_middle + 0.04, 0.08), strap).length();
        let ring = (Vec2::new(from_middle - 0.075, point.y - 0.64).length() - 0.04).abs();
        let boards = planks(point, 12, wood);
        Surface { colour: boards.colour * (0.2 + 0.8 * ramp(0.003, 0.009, from_middle)), ..boards }
            .over(metal.plate(
                point,
                (strap - 0.024).max(0.01 - from_middle).min(depth - 0.022),
                0.022,
            ))
            .over(metal.bar(point, rivet, 0.011, 0.022))
            .over(Metal::gold().bar(point, ring, 0.008, 0.016))
            .over(Metal::gold().bar(
                point,
                Vec2::new(from_middle - 0.075, point.y - 0.6).length(),
                0.016,
                0.014,
            ))
    })
}

fn exit_frame(point: Vec2, inside: impl Fn(f32) -> Surface) -> Surface {
    let wall = Blocks {
        count: (3, 6),
        stagger: 0.5,
        colours: [rgb(66, 68, 78), rgb(92, 92, 100)],
        joint: rgb(36, 36, 42),
        roughness: 0.5,
    };
    archway(point, wall.at(point), rgb(204, 186, 140), inside)
}

/// A whirl of light. `time` runs from 0 to 1 over the animation.
pub fn exit(point: Vec2, time: f32) -> Surface {
    exit_frame(point, |depth| {
        let from_eye = (point - Vec2::new(0.5, 0.56)) * Vec2::new(1.0, 0.75);
        let wind = turns(from_eye) + 0.42 * (from_eye.length() + 0.02).ln() + time / 3.0;
        // The whirl has three arms, so a third of a turn brings the picture back to its start.
        let arms = rough(Vec2::new(wind * 3.0, from_eye.length()), (2, 4), 61);
        let heat = (1.05 - 2.3 * from_eye.length() + 0.45 * arms + 0.5 * ramp(0.035, 0.0, depth))
            .clamp(0.0, 1.0);
        let colour = rgb(4, 52, 60)
            .lerp(rgb(40, 210, 150), ramp(0.0, 0.7, heat))
            .lerp(rgb(240, 255, 220), ramp(0.6, 1.0, heat));
        Surface::new(0.0, colour).glowing(colour)
    })
}

fn padlock(point: Vec2, centre: Vec2) -> Surface {
    let local = point - centre;
    let shackle =
        (Vec2::new(local.x, (local.y + 0.09).min(0.0)).length() - 0.055).abs().max(local.y + 0.04);
    let keyhole = (local.distance(Vec2::new(0.0, -0.012)) - 0.02).min(rounded_box(
        local,
        (0.0, 0.02),
        (0.009, 0.028),
        0.003,
    ));
    let body =
        Metal::gold().plate(point, rounded_box(local, Vec2::ZERO, (0.095, 0.078), 0.025), 0.066);
    let body = if keyhole < 0.0 { Surface::new(0.05, rgb(14, 10, 8)) } else { body };
    body.over(Metal(rgb(190, 194, 204), rgb(130, 132, 140)).bar(point, shackle, 0.016, 0.04))
}

pub fn shut_exit(point: Vec2) -> Surface {
    exit_frame(point, |_| {
        let embers = rgb(20, 4, 6).lerp(
            rgb(150, 24, 20),
            ramp(0.5, 0.0, point.distance(Vec2::new(0.5, 0.62))) + 0.2 * rough(point, (6, 6), 62),
        );
        Surface::new(0.0, embers)
            .glowing(embers)
            .over(Metal::iron().bar(point, stripes(point.x - 0.5, 0.09), 0.015, 0.01))
            .over(Metal::iron().plate(point, stripes(point.y - 0.08, 0.26) - 0.018, 0.032))
            .over(padlock(point, Vec2::new(0.5, 0.6)))
    })
}

/// A riveted frame around the edge of a door or window.
pub fn frame(point: Vec2, metal: Metal) -> Surface {
    let from_edge = (0.5 - (point - 0.5).abs()).min_element();
    let along = if (point.x - 0.5).abs() > (point.y - 0.5).abs() { point.y } else { point.x };
    let rivet = Vec2::new(stripes(along - 0.034, 0.1165), from_edge - 0.034).length();
    metal.plate(point, from_edge - 0.068, 0.028).over(metal.bar(point, rivet, 0.013, 0.028))
}

pub fn locked_door(point: Vec2) -> Surface {
    let diagonal = ((point.x - 0.5).abs() - (point.y - 0.54).abs()).abs() * 0.707;
    planks(point, 7, [rgb(96, 36, 32), rgb(124, 52, 40)])
        .over(Metal::iron().plate(point, diagonal - 0.03, 0.022))
        .over(
            Metal::gold().bar(
                point,
                Vec2::new(
                    diagonal,
                    stripes((point - Vec2::new(0.5, 0.54)).abs().element_sum() * 0.707, 0.15),
                )
                .length(),
                0.013,
                0.022,
            ),
        )
        .over(frame(point, Metal::iron()))
        .over(padlock(point, Vec2::new(0.5, 0.55)))
}

/// The side of a doorway, with the slot that the door runs in.
pub fn jamb(point: Vec2) -> Surface {
    let from_slot = (point.x - 0.5).abs();
    if from_slot < 0.022 {
        return Surface::new(0.0, rgb(18, 16, 16));
    }
    let blocks = Blocks {
        count: (2, 5),
        stagger: 0.0,
        colours: [rgb(108, 104, 100), rgb(134, 128, 118)],
        joint: rgb(56, 52, 48),
        roughness: 0.4,
    };
    let rivet = Vec2::new(from_slot - 0.065, stripes(point.y - 0.05, 0.1)).length();
    blocks
        .at(point)
        .over(Metal::iron().plate(point, from_slot - 0.11, 0.03))
        .over(Metal::iron().bar(point, rivet, 0.014, 0.03))
}

/// A key that turns and bobs above a ring of light.
pub fn key(point: Vec3, time: f32) -> Solid {
    let local = spun(point - Vec3::Y * 0.015 * (time * TAU).sin(), time / 2.0 + 0.03);
    let mirrored = local.with_x(local.x.abs());
    let bow = upright_ring(local, (0.0, 0.55), 0.062, 0.017).min(upright_ring(
        mirrored,
        (0.075, 0.52),
        0.026,
        0.009,
    ));
    let shaft = rod(local, (0.0, 0.49, 0.0), (0.0, 0.22, 0.0), [0.016; 2])
        .min(Vec2::new(local.xz().length() - 0.017, local.y - 0.45).length() - 0.011);
    let teeth = block(mirrored, (0.03, 0.245, 0.0), (0.034, 0.012, 0.009), 0.004).min(block(
        mirrored,
        (0.02, 0.29, 0.0),
        (0.028, 0.012, 0.009),
        0.004,
    ));
    let gold = Solid::new(bow.min(shaft).min(teeth), rgb(255, 200, 70)).glossy(1.0).self_lit();
    let gem =
        Solid::new((local - Vec3::Y * 0.55).abs().element_sum() * 0.577 - 0.026, rgb(60, 240, 170))
            .glossy(1.0)
            .self_lit();
    let halo = Solid::new(
        Vec2::new(point.xz().length() - 0.13, point.y - 0.01).length() - 0.006,
        rgb(255, 220, 120),
    )
    .glowing();
    gold.or(gem).or(halo)
}

/// A tongue of fire on the origin. `time` runs from 0 to 1 over the animation.
pub fn flame(point: Vec3, size: f32, time: f32, colours: [Vec3; 3]) -> Solid {
    let local = point / size;
    let lick = rough(Vec2::new(local.x * 0.5 + local.z * 0.3, local.y * 0.33 - time), (5, 3), 63);
    let swayed = local + Vec3::X * 0.1 * local.y * (TAU * (local.y * 0.7 - time)).sin();
    let distance =
        rod(swayed, Vec3::Y * 0.2, Vec3::Y, [0.33, 0.0]) + 0.26 * lick * local.y.clamp(0.0, 1.0);
    let heat = 1.1 - 0.85 * local.y - 2.0 * swayed.x.abs() - 0.5 * lick;
    let colour =
        colours[0].lerp(colours[1], ramp(0.0, 0.5, heat)).lerp(colours[2], ramp(0.45, 0.95, heat));
    Solid::new(distance * size * 0.7, colour).glowing()
}

pub fn fire_colours() -> [Vec3; 3] {
    [rgb(214, 56, 14), rgb(255, 160, 36), rgb(255, 246, 196)]
}
