//! What every theme shares: gateways, jambs, the locked door and the exit.

use glam::{IVec2, Vec2, Vec3};

use crate::catalogue::Catalogue;
use crate::masonry::bond::{Block, Bond};
use crate::masonry::metal::Metal;
use crate::masonry::patterns::grain;
use crate::masonry::rock::Rock;
use crate::masonry::timber::{painted, planks};
use crate::masonry::wall::Masonry;
use crate::material::{Surface, rgb};
use crate::noise::{mix, ramp, rough};
use crate::shapes::{bulge, round_arch, rounded_box, stripes, turns};
use crate::storage::Quality;

pub const ARCH_HALF_WIDTH: f32 = 0.32;
pub const ARCH_SPRING: f32 = 0.44;

pub fn add(catalogue: &mut Catalogue) {
    catalogue.material("jamb", jamb);
    catalogue.material("locked-door", locked_door);
    catalogue.material("exit-shut", shut_exit);
    catalogue.animated_material("exit", 6, exit).quality =
        Quality { colour: 45.0, ..Quality::COMPACT };
}

fn granite() -> Masonry {
    let rock = Rock {
        colours: [rgb(100, 98, 98), rgb(124, 120, 112)],
        stain: rgb(96, 86, 76),
        ruggedness: 0.5,
        wear: 0.7,
        roughness: 0.75,
    };
    Masonry {
        bond: Bond { courses: 6, blocks: 2, disorder: 0.4 },
        rock,
        mortar: rgb(74, 70, 66),
        joint: 0.007,
    }
}

/// A ring of wedge stones, `width` wide, round an opening whose curve is centred at `spring`.
/// `opening` is the point's distance from the opening.
pub fn voussoirs(point: Vec2, opening: f32, spring: f32, width: f32, stone: &Masonry) -> Surface {
    let from_spring = point - Vec2::new(0.5, spring);
    let along = if from_spring.y > 0.0 {
        20.0 + from_spring.y / 0.14
    } else {
        (turns(from_spring * Vec2::new(1.0, -1.0)) + 0.25) * 22.0
    };
    let id = IVec2::new(along as i32, 70 + i32::from(point.x > 0.5 && from_spring.y > 0.0));
    // Long and short stones take turns, and so key the arch into the wall.
    let reach = width * if id.x % 2 == 1 { 1.16 } else { 0.9 };
    if opening > reach {
        return Surface::HOLE;
    }
    let inset = (stripes(along, 1.0) * 0.12).min(opening + 0.012).min(reach - opening);
    let sawn = Masonry { rock: Rock { ruggedness: 0.3, wear: 0.5, ..stone.rock }, ..*stone };
    let roll = bulge(opening - 0.014, 0.014) - 0.005 * ramp(0.008, 0.0, (opening - 0.032).abs());
    sawn.laid(&Block { id, offset: point - 0.5, inset, is_inner: false }, point)
        .raised(0.012 * ramp(reach, reach - 0.008, opening) + 0.7 * roll)
}

/// A wall with an arch in it, around whatever `inside` makes of a point's depth in the opening.
fn archway(
    point: Vec2,
    wall: impl Fn(Vec2) -> Surface,
    stone: &Masonry,
    inside: impl Fn(f32) -> Surface,
) -> Surface {
    let opening = round_arch(point, ARCH_HALF_WIDTH, ARCH_SPRING);
    if opening < 0.0 {
        return inside(-opening).raised(-0.02);
    }
    let arch = voussoirs(point, opening, ARCH_SPRING, 0.1, stone);
    if arch.is_hole() { wall(point) } else { grimy(arch, point) }
}

/// Adds the dirt that feet and rain leave on a door.
pub fn grimy(surface: Surface, point: Vec2) -> Surface {
    let splashed = ramp(0.62, 1.05, point.y + 0.16 * grain(point, (14, 3), 100));
    surface.streaked(point.into(), 0.2).stained(rgb(150, 146, 130), splashed)
}

/// The way to another room: double doors under an arch.
pub fn gate(
    point: Vec2,
    wall: impl Fn(Vec2) -> Surface,
    stone: &Masonry,
    boards: impl Fn(Vec2) -> Surface,
    metal: Metal,
) -> Surface {
    archway(point, wall, stone, |depth| {
        let from_middle = (point.x - 0.5).abs();
        let below = point.y - if point.y < 0.61 { 0.38 } else { 0.84 };
        let stud =
            Vec2::new(stripes(point.x - 1.0 / 24.0, 1.0 / 12.0), stripes(point.y - 0.035, 0.115));
        let leaves = grimy(metal.bleeding(boards(point), point, below - 0.02), point)
            .over(metal.bar(point, stud.length(), 0.0075, 0.012))
            .over(hinge(point, Vec2::new(ARCH_HALF_WIDTH - from_middle, below), metal))
            .over(metal.plate(point, (from_middle - 0.014).abs() - 0.011, 0.02))
            .over(metal.pull(point, Vec2::new(from_middle - 0.083, point.y - 0.58), 0.04, 0.022));
        leaves.shaded(
            mix(0.1, 1.0, ramp(0.001, 0.005, from_middle)) * mix(0.4, 1.0, ramp(0.0, 0.06, depth)),
        )
    })
}

/// A tapering strap with two scrolls. `local` is measured along it from its pin.
pub fn hinge(point: Vec2, local: Vec2, metal: Metal) -> Surface {
    let half = Vec2::new(local.x, local.y.abs());
    let spear =
        ((half - Vec2::X * 0.235).abs().dot(Vec2::new(0.55, 0.83)) - 0.022).max(0.2 - half.x);
    let strap = (half.y - 0.023 + 0.055 * half.x).max(half.x - 0.22).min(spear);
    let from_eye = half - Vec2::new(0.115, 0.056);
    let wound = turns(from_eye * -1.0).rem_euclid(1.0);
    let scroll = (from_eye.length() - 0.016 - 0.03 * wound)
        .abs()
        .min(from_eye.distance(Vec2::Y * -0.016) - 0.004);
    let rivet = Vec2::new(stripes(half.x - 0.025, 0.07), half.y).length().max(half.x - 0.25);
    metal
        .plate(point, strap, 0.023)
        .over(metal.bar(point, scroll.max(0.0), 0.0065, 0.013))
        .over(metal.bar(point, rivet, 0.008, 0.022))
}

fn exit_frame(point: Vec2, inside: impl Fn(f32) -> Surface) -> Surface {
    let pale = Rock {
        colours: [rgb(196, 180, 140), rgb(180, 170, 146)],
        stain: rgb(160, 134, 96),
        ..granite().rock
    };
    archway(
        point,
        |point| granite().at(point).shaded(0.6),
        &Masonry { rock: pale, ..granite() },
        inside,
    )
}

/// A whirl of light. `time` runs from 0 to 1 over the animation.
fn exit(point: Vec2, time: f32) -> Surface {
    let frame = exit_frame(point, |depth| {
        let from_eye = (point - Vec2::new(0.5, 0.56)) * Vec2::new(1.0, 0.75);
        let wind = turns(from_eye) + 0.42 * (from_eye.length() + 0.02).ln() + time / 3.0;
        // The whirl has three arms, so a third of a turn brings the picture back to its start.
        let wound = Vec2::new(wind * 3.0, from_eye.length());
        let threads = ramp(0.14, 0.0, rough(wound, (3, 7), 62).abs());
        let heat = 0.85 - 2.3 * from_eye.length()
            + 0.45 * rough(wound, (2, 4), 61)
            + 0.22 * threads
            + 0.7 * ramp(0.04, 0.0, depth);
        let colour = rgb(2, 26, 34)
            .lerp(rgb(34, 190, 140), ramp(0.0, 0.75, heat))
            .lerp(rgb(236, 255, 224), ramp(0.65, 1.05, heat));
        Surface::new(0.0, colour).glowing(colour)
    });
    frame.stained(
        Vec3::new(0.8, 1.5, 1.2),
        ramp(0.09, 0.0, round_arch(point, ARCH_HALF_WIDTH, ARCH_SPRING).abs()),
    )
}

fn padlock(point: Vec2, centre: Vec2) -> Surface {
    let local = point - centre;
    let shackle =
        (Vec2::new(local.x, (local.y + 0.095).min(0.0)).length() - 0.052).abs().max(local.y + 0.04);
    let keyhole = (local.distance(Vec2::Y * -0.008) - 0.014).min(rounded_box(
        local,
        (0.0, 0.018),
        (0.006, 0.022),
        0.002,
    ));
    let shield = (Vec2::new(local.x.abs() + 0.04, (local.y + 0.01).max(0.0)).length() - 0.128)
        .max(-local.y - 0.07);
    if keyhole < 0.0 {
        return Surface::new(0.05, rgb(10, 8, 6));
    }
    let (gold, rivet) =
        (Metal::gold(), Vec2::new(local.x.abs() - 0.054, (local.y + 0.004).abs() - 0.034).length());
    gold.plate(point, shield, 0.06)
        .shaded(mix(0.5, 1.0, ramp(0.0, 0.02, keyhole.min(-shield - 0.01))))
        .over(gold.bar(point, (shield + 0.008).abs(), 0.007, 0.058))
        .over(gold.plate(point, keyhole - 0.011, 0.067))
        .over(gold.bar(point, rivet, 0.007, 0.06))
        .over(Metal(rgb(150, 152, 160), rgb(100, 84, 72)).bar(point, shackle, 0.015, 0.038))
}

fn shut_exit(point: Vec2) -> Surface {
    exit_frame(point, |_| {
        let heat =
            ramp(0.55, 0.0, point.distance(Vec2::new(0.5, 0.7))) + 0.5 * rough(point, (7, 3), 62);
        let embers = rgb(16, 3, 5).lerp(rgb(150, 26, 18), heat.max(0.0).powi(2));
        Surface::new(0.0, embers)
            .glowing(embers)
            .over(Metal::iron().bar(point, stripes(point.x - 0.5, 0.09), 0.015, 0.003))
            .over(Metal::iron().strap(point, (point.y + 0.05).rem_euclid(0.26) - 0.13, 0.02, 0.09))
            .over(padlock(point, Vec2::new(0.5, 0.6)))
    })
}

/// A riveted frame around the edge of a door or window, with a gusset in each corner.
pub fn frame(point: Vec2, metal: Metal) -> Surface {
    let inside = 0.5 - (point - 0.5).abs();
    let rivet = Vec2::new(stripes(inside.max_element() - 0.03, 0.094), inside.min_element() - 0.03)
        .length();
    let gusset = (inside.element_sum() - 0.2) * 0.707;
    metal
        .plate(point, (inside.min_element() - 0.06).max(0.002 - inside.min_element()), 0.028)
        .shaded(mix(0.45, 1.0, ramp(0.01, 0.02, rivet)))
        .over(metal.plate(point, gusset, 0.023).shaded(0.8))
        .over(metal.bar(point, rivet.min(inside.distance(Vec2::splat(0.078))), 0.011, 0.026))
        .over(Surface::new(0.02, metal.1 * 0.2).where_inside(inside.min_element() - 0.002))
}

/// Sets a door's panel in its frame, which shades the panel's edge.
pub fn framed(panel: Surface, point: Vec2, metal: Metal) -> Surface {
    let from_edge = (0.5 - (point - 0.5).abs()).min_element();
    let weathered = grimy(metal.bleeding(panel, point, point.y - 0.05), point);
    let panel = if panel.glows {
        panel
    } else {
        weathered.shaded(mix(0.5, 1.0, ramp(0.05, 0.14, from_edge)))
    };
    panel.over(frame(point, metal))
}

fn locked_door(point: Vec2) -> Surface {
    let local = (point - Vec2::new(0.5, 0.54)).abs();
    let (across, along) = ((local.x - local.y) * 0.707, local.element_sum() * 0.707);
    let boards = planks(point, 7, [rgb(92, 66, 48), rgb(112, 84, 60)]);
    let panel = painted(boards, point, rgb(132, 44, 36), 0.35)
        .over(Metal::iron().plate(point, across.abs() - 0.024, 0.019))
        .over(
            chain(
                point,
                Vec2::new(across, along),
                0.13,
                Metal(rgb(128, 130, 136), rgb(104, 72, 52)),
            )
            .raised(0.02),
        );
    framed(panel, point, Metal::iron()).over(padlock(point, Vec2::new(0.5, 0.56)))
}

/// A chain along the y axis of `local`. Each pair of links is `pitch` long.
pub fn chain(point: Vec2, local: Vec2, pitch: f32, metal: Metal) -> Surface {
    let link = |shift: f32, half: f32| {
        Vec2::new(local.x, (stripes(local.y - shift, pitch) - half).max(0.0)).length()
    };
    let wire = 0.062 * pitch;
    metal.bar(point, (link(0.0, 0.16 * pitch) - 0.15 * pitch).abs(), wire, 0.0).over(metal.bar(
        point,
        link(pitch / 2.0, 0.28 * pitch),
        wire,
        1.1 * wire,
    ))
}

/// The side of a doorway, with the slot that the door runs in.
fn jamb(point: Vec2) -> Surface {
    let from_slot = (point.x - 0.5).abs();
    if from_slot < 0.022 {
        return Surface::new(0.0, rgb(18, 16, 16)).rough(0.3);
    }
    let rivet = Vec2::new(from_slot - 0.065, stripes(point.y - 0.05, 0.1)).length();
    let rusted = ramp(0.2, 0.1, from_slot + 0.08 * grain(point, (12, 3), 101));
    granite()
        .at(point)
        .stained(rgb(200, 160, 130), rusted)
        .over(Metal::iron().plate(point, (from_slot - 0.065).abs() - 0.044, 0.032))
        .over(Metal::iron().bar(point, rivet, 0.013, 0.031))
}
