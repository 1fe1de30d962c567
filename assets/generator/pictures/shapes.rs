//! Signed distances to simple shapes, flat and solid: negative inside.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

pub fn rounded_box(
    point: Vec2,
    centre: impl Into<Vec2>,
    half: impl Into<Vec2>,
    radius: f32,
) -> f32 {
    let beyond = (point - centre.into()).abs() - half.into() + radius;
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - radius
}

/// An opening in the middle of a texture, with a semicircle on top whose centre is at `spring`.
pub fn round_arch(point: Vec2, half_width: f32, spring: f32) -> f32 {
    Vec2::new(point.x - 0.5, (point.y - spring).min(0.0)).length() - half_width
}

/// An opening like that of [`round_arch`], but whose top comes to a point.
pub fn pointed_arch(point: Vec2, half_width: f32, spring: f32) -> f32 {
    Vec2::new((point.x - 0.5).abs() + 0.7 * half_width, (point.y - spring).min(0.0)).length()
        - 1.7 * half_width
}

/// The distance from `value` to the nearest multiple of `period`.
pub fn stripes(value: f32, period: f32) -> f32 {
    (value - (value / period).round() * period).abs()
}

/// The height of a round bar of this radius, at a distance from its axis.
pub fn bulge(distance: f32, radius: f32) -> f32 {
    (radius * radius - distance * distance).max(0.0).sqrt()
}

/// Returns a point's angle round the origin, in turns from -0.5 to 0.5.
pub fn turns(point: Vec2) -> f32 {
    point.x.atan2(point.y) / std::f32::consts::TAU
}

/// Returns a point's distance from the upright axis and its height, for shapes turned on a lathe.
pub fn turned(point: Vec3) -> Vec2 {
    Vec2::new(point.xz().length(), point.y)
}

/// Converts a point to the space of something that has been turned about the upright axis.
pub fn spun(point: Vec3, turns: f32) -> Vec3 {
    Quat::from_rotation_y(turns * std::f32::consts::TAU) * point
}

pub fn block(point: Vec3, centre: impl Into<Vec3>, half: impl Into<Vec3>, radius: f32) -> f32 {
    let beyond = (point - centre.into()).abs() - half.into() + radius;
    beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0) - radius
}

pub fn egg(point: Vec3, centre: impl Into<Vec3>, radii: impl Into<Vec3>) -> f32 {
    let radii = radii.into();
    (((point - centre.into()) / radii).length() - 1.0) * radii.min_element()
}

/// A rod with round ends, whose radius changes from one to the other.
pub fn rod(point: Vec3, from: impl Into<Vec3>, to: impl Into<Vec3>, radii: [f32; 2]) -> f32 {
    let (from, to) = (from.into(), to.into());
    let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    point.distance(from.lerp(to, along)) - (radii[0] + (radii[1] - radii[0]) * along)
}

/// A ring that stands upright and faces the viewer.
pub fn upright_ring(point: Vec3, centre: impl Into<Vec2>, radius: f32, thickness: f32) -> f32 {
    Vec2::new(point.xy().distance(centre.into()) - radius, point.z).length() - thickness
}

/// A six-sided prism with a pointed tip, growing from the origin along `axis`.
pub fn crystal(point: Vec3, axis: Vec3, radius: f32) -> f32 {
    let local = Quat::from_rotation_arc(axis.normalize(), Vec3::Y) * point;
    let side = (local.x.abs() * 0.866 + local.z.abs() * 0.5).max(local.z.abs());
    (side - radius).max(0.85 * side + 0.5 * (local.y - axis.length())).max(-point.y)
}

/// A paw print with four toes, which spans about -1 to 1 with y upward.
pub fn paw(point: Vec2) -> f32 {
    let half = point.with_x(point.x.abs());
    let toe = |from: (f32, f32), to: (f32, f32)| segment(half, from.into(), to.into()) - 0.21;
    let heel = half.distance(Vec2::new(0.3, -0.56)) - 0.3;
    blend(half.distance(Vec2::Y * -0.22) - 0.33, heel, 0.25)
        .min(toe((0.28, 0.5), (0.31, 0.68)))
        .min(toe((0.72, 0.05), (0.78, 0.2)))
}

/// The union of two shapes, with a fillet of about `width` where they meet.
pub fn blend(a: f32, b: f32, width: f32) -> f32 {
    a.min(b) - (width - (a - b).abs()).max(0.0).powi(2) / (4.0 * width)
}

pub fn segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    point.distance(from.lerp(to, along))
}

pub fn polygon(point: Vec2, corners: &[Vec2]) -> f32 {
    let (mut squared, mut sign, mut from) = (f32::MAX, 1.0, corners[corners.len() - 1]);
    for &to in corners {
        let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        squared = squared.min(point.distance_squared(from.lerp(to, along)));
        let is_level = (from.y > point.y) != (to.y > point.y);
        if is_level && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y) {
            sign = -sign;
        }
        from = to;
    }
    squared.sqrt() * sign
}
