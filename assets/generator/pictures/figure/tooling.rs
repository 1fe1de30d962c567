//! Shapes for made things: profiles that are cut from a board, and tubes of any section.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Pen;
use crate::shapes::blend;

/// A closed curve in a plane.
#[derive(Clone)]
pub struct Outline(Vec<Vec2>);

impl Outline {
    /// Returns a smooth curve that is pulled towards each point. A point given twice is a corner.
    pub fn smooth(points: &[(f32, f32)]) -> Self {
        let mut corners: Vec<Vec2> = points.iter().map(|&point| point.into()).collect();
        for _ in 0..2 {
            let pairs = corners.iter().zip(corners.iter().cycle().skip(1));
            corners = pairs.flat_map(|(a, &b)| [a.lerp(b, 0.25), a.lerp(b, 0.75)]).collect();
        }
        corners.dedup_by(|a, b| a.distance(*b) < 1e-4);
        Self(corners)
    }

    /// Returns the distance to the curve, which is negative inside it.
    pub fn distance(&self, point: Vec2) -> f32 {
        let (mut least, mut is_inside, mut from) = (f32::MAX, false, self.0[self.0.len() - 1]);
        for &to in &self.0 {
            let (edge, offset) = (to - from, point - from);
            let along = (offset.dot(edge) / (edge.length_squared() + 1e-12)).clamp(0.0, 1.0);
            least = least.min(offset.distance_squared(edge * along));
            let is_level = (from.y > point.y) != (to.y > point.y);
            is_inside ^= is_level & ((edge.perp_dot(offset) > 0.0) == (edge.y > 0.0));
            from = to;
        }
        if is_inside { -least.sqrt() } else { least.sqrt() }
    }

    /// Returns the centre and radius of a circle that holds the curve.
    pub fn circle(&self) -> (Vec2, f32) {
        let bound = |pick: fn(Vec2, Vec2) -> Vec2| self.0.iter().copied().fold(self.0[0], pick);
        let centre = bound(Vec2::min).midpoint(bound(Vec2::max));
        (centre, self.0.iter().map(|corner| corner.distance(centre)).fold(0.0, f32::max))
    }
}

/// The part that two shapes share, with the edge between them rounded to this radius.
pub fn bevelled(a: f32, b: f32, radius: f32) -> f32 {
    let beyond = Vec2::new(a, b) + radius;
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - radius
}

/// One shape less another, with a soft lip of about `width`.
pub fn scooped(whole: f32, hollow: f32, width: f32) -> f32 {
    -blend(-whole, hollow, width)
}

/// The distance to an ellipsoid. It stays true enough off the surface for fillets and shadows.
pub fn oval(point: Vec3, centre: Vec3, radii: Vec3) -> f32 {
    let scaled = (point - centre) / radii;
    let length = scaled.length();
    length * (length - 1.0) / (scaled / radii).length().max(1e-6)
}

impl Pen {
    /// Draws a side view, whose points are z and y, `half` thick each way along x.
    pub fn profile(&self, points: &[(f32, f32)], half: f32, rounding: f32) {
        let outline = Outline::smooth(points);
        let (centre, reach) = outline.circle();
        self.shape(Vec3::new(0.0, centre.y, centre.x), reach.hypot(half), move |point| {
            bevelled(outline.distance(point.zy()), point.x.abs() - half, rounding)
        });
    }

    /// Draws a length of the z axis, as thick as `radius` says at each point, and at most `widest`.
    pub fn tube(&self, ends: [f32; 2], widest: f32, radius: impl Fn(Vec3) -> f32 + 'static) {
        let (middle, half) = (ends[0].midpoint(ends[1]), (ends[1] - ends[0]) / 2.0);
        let rounding = (0.07 * widest).min(half);
        self.shape(Vec3::Z * middle, half.hypot(widest), move |point| {
            let wall = radius(point.with_z(point.z.clamp(ends[0], ends[1])));
            bevelled(0.85 * (point.xy().length() - wall), (point.z - middle).abs() - half, rounding)
        });
    }

    /// Draws a plain length of the z axis.
    pub fn band(&self, ends: [f32; 2], radius: f32) {
        self.tube(ends, radius, move |_| radius);
    }

    /// Draws a ring that lies round the z axis.
    pub fn hoop(&self, z: f32, radius: f32, thickness: f32) {
        self.pitch(90.0).ring(Vec3::Y * z, radius, thickness);
    }

    /// Draws a rod along a path, which gives a point and a radius for each part from 0 to 1.
    pub fn sweep(&self, steps: u32, path: impl Fn(f32) -> (Vec3, f32)) {
        for step in 0..steps {
            let [from, to] = [step, step + 1].map(|step| path(step as f32 / steps as f32));
            self.rod(from.0, to.0, [from.1, to.1]);
        }
    }

    /// Returns a pen whose z axis lies along `ahead`, and whose y axis is as near `up` as it can be.
    pub fn pointing(&self, ahead: Vec3, up: Vec3) -> Self {
        let level = self.facing(ahead);
        let up = level.locate(self, up) - level.locate(self, Vec3::ZERO);
        level.roll((-up.x).atan2(up.y).to_degrees())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_with_doubled_points_is_the_polygon_of_those_points() {
        let corners = [(0.0, 0.0), (4.0, 0.0), (4.0, 2.0), (0.0, 2.0)];
        let outline = Outline::smooth(corners.map(|corner| [corner; 2]).as_flattened());
        assert!((outline.distance(Vec2::new(1.0, 0.5)) + 0.5).abs() < 1e-5);
        assert!((outline.distance(Vec2::new(7.0, 6.0)) - 5.0).abs() < 1e-5);
    }
}
