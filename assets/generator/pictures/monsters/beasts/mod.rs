//! The species that live only in the Wilds. Each has a folder, with what its forms have in common.

pub mod beetle;
mod coats;
pub mod dragon;
mod gaze;
pub mod guardians;
pub mod hart;
pub mod jelly;
pub mod moth;
mod spine;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Pose;
use crate::figure::Pen;
use crate::figure::flare::{Element, glint, star};
use crate::figure::tooling::bevelled;

impl Pose {
    /// Returns a pen that leans forward by these angles to walk, wind up and strike, rocks as it
    /// walks, flinches when hurt, and topples to the corpse's angles.
    fn posture(self, pen: &Pen, [walk, wind, strike]: [f32; 3], rock: f32, end: [f32; 3]) -> Pen {
        let angles = [
            [walk, rock * self.sway(0.0), 0.7 * rock * self.sway(0.25)],
            [wind, 0.0, 0.0],
            [strike, 0.0, 0.0],
            [walk - 10.0, -10.0, 9.0],
            [walk - 13.0, 10.0, -11.0],
            [0.5 * (walk + end[0]), 0.5 * end[1], 0.4 * end[2] + 8.0],
            end,
        ];
        self.turn(pen, angles)
    }

    /// Returns the first value in the wind-up, the second in the strike, and otherwise 0.
    fn attack(self, wind: f32, strike: f32) -> f32 {
        self.pick([0.0, wind, strike, 0.0, 0.0, 0.0, 0.0])
    }

    /// Draws a spell that gathers at one point in the wind-up, and bursts at another in the strike.
    fn cast(self, pen: &Pen, [gathers, bursts]: [Vec3; 2], radius: f32, element: Element) {
        pen.flare(gathers, self.attack(radius, 0.0), element, glint);
        pen.flare(bursts, self.attack(0.0, radius), element, star(8, 3));
    }
}

/// Draws a thin sheet in x and y, such as a wing or a leaf. `outline` is the distance to its edge,
/// which lies within `reach` of `centre`. Its rim is bowed towards z by `bow`.
fn sheet(
    pen: &Pen,
    (centre, reach): (Vec2, f32),
    [thickness, bow]: [f32; 2],
    outline: impl Fn(Vec2) -> f32 + 'static,
) {
    pen.shape(centre.extend(0.0), reach.hypot(bow) + thickness, move |point| {
        let out = (point.xy().distance_squared(centre) / (reach * reach)).min(1.5);
        0.85 * bevelled(outline(point.xy()), (point.z - bow * out).abs() - thickness, thickness)
    });
}

/// Returns the distance to a pointed leaf that runs from the origin up y.
fn lens(point: Vec2, length: f32, half_width: f32) -> f32 {
    let radius = (0.25 * length * length + half_width * half_width) / (2.0 * half_width);
    Vec2::new(point.x.abs() + radius - half_width, point.y - 0.5 * length).length() - radius
}

/// Draws a leaf, an ear or a fin, which grows along y and is hollow towards z.
fn blade(pen: &Pen, length: f32, half_width: f32) {
    let (circle, thickness) = ((Vec2::Y * 0.5 * length, 0.55 * length), 0.004 + 0.02 * length);
    sheet(pen, circle, [thickness, 0.14 * length], move |at| lens(at, length, half_width));
}
