//! Insects that feed on lightning. Their armour is blue, and a forked horn holds the charge.

pub mod thunderhorn;
pub mod zapgrub;

use glam::Vec3;

use super::coats::{light, shaded};
use crate::figure::paint::{Paint, glossy};
use crate::figure::{Pen, dice, spread};
use crate::material::rgb;
use crate::monsters::Pose;

/// Paints a shell that is brightest at the height `top`.
fn armour(top: f32) -> Paint {
    let blues = [rgb(22, 24, 66), rgb(34, 56, 136), rgb(52, 104, 184)];
    shaded(blues, 0.9, move |point| 0.35 + 0.65 * point.y / top)
}

fn brass() -> Paint {
    glossy(rgb(206, 160, 60), 0.85)
}

fn charge(pose: Pose) -> Paint {
    light(rgb(255, 222, 84), pose)
}

/// Draws a jagged spark between two points, which jumps about from frame to frame.
fn arc(pen: &Pen, from: Vec3, to: Vec3, girth: f32, pose: Pose) {
    if pose.heat() < 1.0 {
        return;
    }
    let jump = 0.16 * from.distance(to);
    let corner = |(share, index): (f32, i32)| {
        let zig =
            Vec3::new(0.0, 0.8, 0.5) * if (index + pose.0 as i32) % 2 == 0 { 1.0 } else { -1.0 };
        let stray = (zig + 0.7 * dice(index, pose.seed())) * jump;
        from.lerp(to, share) + if index % 5 == 0 { Vec3::ZERO } else { stray }
    };
    let corners = Vec::from_iter(spread(6, 0.0, 1.0).zip(0..).map(corner));
    for pair in corners.windows(2) {
        pen.with(light(rgb(190, 236, 255), pose)).rod(pair[0], pair[1], [girth; 2]);
    }
}
