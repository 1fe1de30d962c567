//! Bones set into a wall.

use glam::Vec2;

use super::patterns::grain;
use super::rock::mortar;
use crate::material::{Surface, rgb};
use crate::noise::{mix, ramp};
use crate::shapes::{bulge, rounded_box, segment, stripes};

/// A skull, 1 in radius, that faces the viewer. Its height is in the same unit.
fn skull(local: Vec2) -> Surface {
    let half = local.with_x(local.x.abs());
    let jaw = rounded_box(half, (0.0, 0.55), (0.45, 0.45), 0.25);
    let cranium = half.distance(Vec2::Y * -0.15);
    let cheek = half.distance(Vec2::new(0.52, 0.36));
    let height =
        bulge(cranium, 0.85).max(0.9 * (-jaw).max(0.0).sqrt()).max(0.4 + bulge(cheek, 0.22));
    let socket = ((half - Vec2::new(0.36, 0.1 - 0.15 * (half.x - 0.36))) * Vec2::new(1.0, 1.2))
        .length()
        - 0.24;
    let nose = segment(half, Vec2::Y * 0.34, Vec2::new(0.05, 0.52)) - 0.06;
    let gaps = (stripes(half.x, 0.14) - 0.012).min((half.y - 0.9).abs()).max(0.7 - half.y);
    let hollow = ramp(0.06, -0.04, socket.min(nose)).max(0.7 * ramp(0.025, 0.0, gaps));
    Surface::new(
        height - 0.4 * hollow,
        rgb(176, 164, 140) * (0.15 + height) * (1.0 - 0.96 * hollow),
    )
    .rough(0.55)
    .where_inside((cranium - 0.85).min(jaw).min(cheek - 0.22))
}

/// Opens a shelf of skulls in a wall.
pub fn ossuary(wall: Surface, point: Vec2) -> Surface {
    let opening =
        rounded_box(point, (0.5, 0.47), (0.25, 0.085), 0.01) + 0.006 * grain(point, (12, 12), 3);
    if opening > 0.0 {
        return wall.raised(-0.012 * ramp(0.012, 0.0, opening)).shaded(mix(
            0.6,
            1.0,
            ramp(0.0, 0.03, opening),
        ));
    }
    let back = mortar(point, -0.03, rgb(30, 27, 32));
    [
        (0.325, 0.5, 0.6, 0.0),
        (0.41, 0.465, -0.2, -0.03),
        (0.5, 0.5, 0.1, 0.0),
        (0.6, 0.46, 0.3, -0.03),
        (0.675, 0.51, -0.9, -0.01),
    ]
    .into_iter()
    .fold(back, |behind, (x, y, lean, depth)| {
        let bone = skull(Vec2::from_angle(lean).rotate(point - Vec2::new(x, y)) / 0.058);
        if bone.is_hole() {
            return behind;
        }
        behind.over(
            Surface { height: 0.04 * bone.height - 0.026 + 0.3 * depth, ..bone }
                .shaded((0.5 + 10.0 * depth) * (1.0 + grain(point, (24, 24), 4))),
        )
    })
}
