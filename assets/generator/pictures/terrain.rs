//! What every theme shares for play through height: the switch, the lift and water.

use glam::{IVec2, Vec2, Vec3};

use crate::catalogue::Catalogue;
use crate::fittings::{chain, frame, framed};
use crate::masonry::metal::Metal;
use crate::masonry::timber::planks;
use crate::material::{Surface, rgb};
use crate::noise::{patches, ramp, rough, smooth};
use crate::shapes::{rounded_box, segment, stripes, turns};

pub fn add(catalogue: &mut Catalogue) {
    catalogue.material("switch", |point| switch(point, -1.0, rgb(255, 44, 28)));
    catalogue.material("switch-on", |point| switch(point, 1.0, rgb(52, 255, 96)));
    catalogue.material("water", water);
    catalogue.material("lift", lift);
    catalogue.material("lift-side", lift_side);
}

fn steel() -> Metal {
    Metal(rgb(150, 154, 162), rgb(104, 92, 84))
}

fn timber() -> [Vec3; 2] {
    [rgb(104, 80, 56), rgb(134, 106, 72)]
}

/// A lever under a lamp. `throw` is -1 when it points up and 1 when it points down.
fn switch(point: Vec2, throw: f32, light: Vec3) -> Surface {
    const PIVOT: Vec2 = Vec2::new(0.5, 0.59);
    let (local, knob) = (point - PIVOT, PIVOT + Vec2::Y * 0.215 * throw);
    let mirrored = local.abs();

    let housing = rounded_box(local, Vec2::ZERO, (0.16, 0.285), 0.04);
    let slot = rounded_box(local, Vec2::ZERO, (0.04, 0.22), 0.03);
    let housing = if slot <= 0.0 {
        Surface::new(0.018, rgb(14, 12, 12))
    } else {
        Metal::gold().plate(point, housing.max(-slot), 0.03)
    };
    let screw = mirrored.distance(Vec2::new(0.115, 0.235));
    let axle = Vec2::new((mirrored.x - 0.075).max(0.0), local.y).length();
    // The arm leans out of the wall, so its shadow lengthens towards the knob.
    let lean = 0.035 + 0.16 * (local.y * throw).max(0.0);
    let from_knob = point.distance(knob);
    let grip = Metal(rgb(140, 36, 28), rgb(84, 40, 32)).bar(point, from_knob, 0.058, 0.065);

    let plate = Metal(rgb(84, 88, 98), rgb(88, 76, 70)).at(point, 0.012);
    let plate = Metal::iron().bleeding(plate, point, local.y - 0.28);
    let from_hub = Vec2::new(mirrored.x - 0.17, local.y);
    framed(lamp(point, plate, light), point, Metal::iron())
        .over(cog(point, from_hub, 0.17, steel()))
        .over(housing)
        .over(Metal::iron().bar(point, screw, 0.016, 0.03))
        .over(Metal::iron().bar(point, axle, 0.04, 0.03))
        .over(steel().bar(point, segment(point, PIVOT, knob), 0.024, lean))
        .over(grip)
}

/// A spoked wheel with teeth. `local` is measured from its hub.
pub fn cog(point: Vec2, local: Vec2, radius: f32, metal: Metal) -> Surface {
    let (around, out) = (turns(local), local.length() / radius);
    let teeth = out - 0.84 - 0.16 * ramp(0.33, 0.17, stripes(around * 16.0, 1.0));
    let window = (0.11 - stripes(around, 1.0 / 6.0) * 6.3 * out).max((out - 0.48).abs() - 0.17);
    metal.plate(point, teeth.max(-window) * radius, 0.024)
}

/// Sets a round lamp in a plate, and spills a little of its light around it.
fn lamp(point: Vec2, plate: Surface, light: Vec3) -> Surface {
    let from_lamp = point.distance(Vec2::new(0.5, 0.185));
    if from_lamp < 0.05 {
        let glass = light * (0.35 + 0.65 * ramp(0.052, 0.025, from_lamp));
        return Surface::new(0.02, glass)
            .rough(0.1)
            .glowing(glass.lerp(Vec3::ONE, 0.6 * ramp(0.026, 0.0, from_lamp)));
    }
    let spill = light * 0.16 * ramp(0.17, 0.05, from_lamp);
    let bezel = steel().bar(point, (from_lamp - 0.062).abs(), 0.013, 0.016);
    Surface { colour: plate.colour + spill, ..plate }.over(bezel)
}

/// Still water, with a faint net of light from its bed. The renderer adds the ripples.
fn water(point: Vec2) -> Surface {
    let sway = |seed| smooth(point, IVec2::splat(4), seed);
    let bent = point + 0.045 * Vec2::new(sway(110), sway(111));
    let net = |cells, seed| ramp(0.035, -0.012, patches(bent, (cells, cells), seed).inset);
    let light = (0.7 * net(4, 112) + 0.4 * net(7, 114)) * (0.6 + 0.5 * sway(116));
    let depths = rgb(16, 54, 68).lerp(rgb(22, 72, 78), 0.5 + 0.7 * rough(point, (3, 3), 117));
    Surface::new(0.0, depths.lerp(rgb(60, 126, 128), 0.3 * light)).rough(0.05)
}

/// A deck of boards in an iron rim, with a brass diamond that tells it from a floor.
fn lift(point: Vec2) -> Surface {
    let mirrored = (point - 0.5).abs();
    let diagonal = mirrored.element_sum() * 0.707;
    let rivet = mirrored.distance(Vec2::splat(0.385));
    planks(point, 8, timber())
        .over(Metal::iron().plate(point, 0.49 - diagonal, 0.022))
        .over(Metal::gold().bar(point, rivet, 0.018, 0.022))
        .over(Metal::gold().plate(point, (diagonal - 0.17).abs() - 0.022, 0.022))
        .over(Metal::gold().plate(point, diagonal - 0.06, 0.022))
        .over(frame(point, Metal::iron()))
}

/// Level boards between two toothed rails, with a chain that runs in a channel down the middle.
fn lift_side(point: Vec2) -> Surface {
    let from_middle = (point.x - 0.5).abs();
    let teeth = 0.375 + 0.035 * ramp(0.01, 0.022, stripes(point.y, 0.0625));
    let rivet = Vec2::new(from_middle - 0.458, stripes(point.y - 0.0625, 0.125)).length();
    let back = if from_middle < 0.085 {
        Surface::new(0.0, rgb(34, 30, 30) * (1.0 + 0.4 * rough(point, (12, 6), 118)))
    } else {
        planks(Vec2::new(point.y, point.x), 6, timber()).raised(0.012)
    };
    back.over(Metal::iron().plate(point, (from_middle - 0.1).abs() - 0.018, 0.036))
        .over(Metal::iron().plate(point, teeth - from_middle, 0.04))
        .over(Metal::gold().bar(point, rivet, 0.014, 0.04))
        .over(chain(point, Vec2::new(from_middle, point.y), 0.25, steel()).raised(0.008))
}
