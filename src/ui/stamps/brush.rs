//! Painting one pixel from its distances to shapes. A distance is negative inside its shape.

use glam::{Vec2, Vec3, Vec4};

pub(super) const BLACK: Vec3 = Vec3::new(0.03, 0.02, 0.035);

pub(super) struct Brush {
    /// The pixel's centre.
    pub(super) point: Vec2,
    /// The pixel's side, in the same units.
    pub(super) pixel: f32,
    /// What has been painted so far, multiplied by its opacity.
    colour: Vec4,
}

impl Brush {
    pub(super) fn new(point: Vec2, pixel: f32) -> Self {
        Self { point, pixel, colour: Vec4::ZERO }
    }

    pub(super) fn colour(&self) -> Vec4 {
        self.colour
    }

    /// The nearest length that is whole pixels, which keeps a straight edge crisp.
    pub(super) fn snapped(&self, length: f32) -> f32 {
        (length / self.pixel).round().max(1.0) * self.pixel
    }

    /// The share of the pixel that is inside a shape.
    pub(super) fn share(&self, distance: f32) -> f32 {
        (0.5 - distance / self.pixel).clamp(0.0, 1.0)
    }

    pub(super) fn wash(&mut self, colour: Vec3, opacity: f32) {
        self.colour = self.colour.lerp(colour.min(Vec3::ONE).extend(1.0), opacity);
    }

    pub(super) fn fill(&mut self, distance: f32, colour: Vec3) {
        self.wash(colour, self.share(distance));
    }

    /// Paints a shape and a halo round it, which fades out over `reach`.
    pub(super) fn halo(&mut self, distance: f32, reach: f32, colour: Vec3, opacity: f32) {
        let nearness = (1.0 - distance / reach).clamp(0.0, 1.0);
        self.wash(colour, opacity * nearness * nearness);
    }

    /// Fills a shape over a dark halo, so that it shows against anything.
    pub(super) fn outlined(&mut self, distance: f32, colour: Vec3) {
        self.halo(distance, 2.0, BLACK, 0.85);
        self.fill(distance, colour);
    }
}

/// The colour at `place` along stops that are in order.
pub(super) fn gradient(place: f32, stops: &[(f32, [f32; 3])]) -> Vec3 {
    stops.windows(2).fold(Vec3::from(stops[0].1), |colour, pair| {
        let share = (place - pair[0].0) / (pair[1].0 - pair[0].0);
        colour.lerp(pair[1].1.into(), share.clamp(0.0, 1.0))
    })
}

/// The distance to a square that stands on a corner, with its corners at `radius`.
pub(super) fn diamond(point: Vec2, radius: f32) -> f32 {
    (point.abs().element_sum() - radius) * std::f32::consts::FRAC_1_SQRT_2
}

pub(super) fn rounded_box(point: Vec2, half: Vec2, radius: f32) -> f32 {
    let beyond = point.abs() - half + radius;
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - radius
}

pub(super) fn segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    from_segment(point, from, to).length()
}

fn from_segment(point: Vec2, from: Vec2, to: Vec2) -> Vec2 {
    let (offset, along) = (point - from, to - from);
    offset - along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0)
}

pub(super) fn polygon(point: Vec2, corners: &[[f32; 2]]) -> f32 {
    let (mut nearest, mut is_inside) = (f32::MAX, false);
    let mut from = Vec2::from(corners[corners.len() - 1]);
    for to in corners.iter().copied().map(Vec2::from) {
        nearest = nearest.min(from_segment(point, from, to).length_squared());
        let is_level = (from.y > point.y) != (to.y > point.y);
        is_inside ^= is_level && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y);
        from = to;
    }
    if is_inside { -nearest.sqrt() } else { nearest.sqrt() }
}
