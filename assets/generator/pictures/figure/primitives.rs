//! The shapes that a pen draws.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Pen, scatter};
use crate::noise::mix;
use crate::shapes::{block, polygon, turned};

/// Returns a point on the curve from `from` to `to` that is pulled towards `via`.
fn bezier([from, via, to]: [Vec3; 3], part: f32) -> Vec3 {
    from.lerp(via, part).lerp(via.lerp(to, part), part)
}

/// Returns an outline's corners, and the centre and radius of a circle that holds them.
fn enclosed(outline: &[(f32, f32)]) -> (Vec<Vec2>, Vec2, f32) {
    let corners: Vec<Vec2> = outline.iter().map(|&corner| corner.into()).collect();
    let bound = |pick: fn(Vec2, Vec2) -> Vec2| corners.iter().copied().fold(corners[0], pick);
    let (low, high) = (bound(Vec2::min), bound(Vec2::max));
    (corners, low.midpoint(high), low.distance(high) / 2.0)
}

impl Pen {
    pub fn ball(&self, centre: Vec3, radius: f32) {
        self.shape(centre, radius, move |point| point.distance(centre) - radius);
    }

    pub fn egg(&self, centre: Vec3, radii: Vec3) {
        // Shadows and fillets need truer distances off the surface than `shapes::egg` gives.
        let shrink = radii.recip();
        self.shape(centre, radii.max_element(), move |point| {
            let scaled = (point - centre) * shrink;
            scaled.length() * (scaled.length() - 1.0) / (scaled * shrink).length().max(1e-6)
        });
    }

    /// Draws an egg from one point to another, with its paint's y axis between them.
    pub fn muscle(&self, from: Vec3, to: Vec3, radius: f32) {
        let radii = Vec3::new(radius, from.distance(to) / 2.0, radius);
        self.at(from.midpoint(to)).growing(to - from).egg(Vec3::ZERO, radii);
    }

    pub fn block(&self, centre: Vec3, half: Vec3, rounding: f32) {
        self.shape(centre, half.length(), move |point| block(point, centre, half, rounding));
    }

    pub fn rod(&self, from: Vec3, to: Vec3, radii: [f32; 2]) {
        let reach = from.distance(to) / 2.0 + radii[0].max(radii[1]);
        let ahead = (to - from) / from.distance_squared(to).max(1e-12);
        self.shape(from.midpoint(to), reach, move |point| {
            let share = (point - from).dot(ahead).clamp(0.0, 1.0);
            point.distance(from + (to - from) * share) - mix(radii[0], radii[1], share)
        });
    }

    pub fn spike(&self, from: Vec3, along: Vec3, radius: f32) {
        self.rod(from, from + along, [radius, radius * 0.08]);
    }

    /// Draws a rod from each joint to the next.
    pub fn limb<const N: usize>(&self, joints: [Vec3; N], radii: [f32; N]) {
        for next in 1..N {
            self.rod(joints[next - 1], joints[next], [radii[next - 1], radii[next]]);
        }
    }

    /// Draws a rod from the first point to the last, bent towards the middle one.
    pub fn curve(&self, points: [Vec3; 3], [first, last]: [f32; 2]) {
        let parts: [f32; 7] = std::array::from_fn(|index| index as f32 / 6.0);
        self.limb(
            parts.map(|part| bezier(points, part)),
            parts.map(|part| first + (last - first) * part),
        );
    }

    /// Draws a ring that lies round the y axis.
    pub fn ring(&self, centre: Vec3, radius: f32, thickness: f32) {
        self.shape(centre, radius + thickness, move |point| {
            turned(point - centre).distance(Vec2::X * radius) - thickness
        });
    }

    /// Draws an outline in x and y, `half` thick each way and bevelled to an edge over `bevel`.
    pub fn plate(&self, outline: &[(f32, f32)], half: f32, bevel: f32) {
        let (corners, centre, reach) = enclosed(outline);
        let slope = Vec2::new(half, bevel).normalize();
        self.shape(centre.extend(0.0), reach + half, move |point| {
            let flat = Vec2::new(polygon(point.xy(), &corners), point.z.abs());
            flat.dot(slope).max(flat.y - half).max(flat.x)
        });
    }

    /// Draws an outline of radii and heights, turned about the y axis.
    pub fn lathe(&self, outline: &[(f32, f32)], rounding: f32) {
        let (corners, centre, _) = enclosed(outline);
        let middle = Vec2::Y * centre.y;
        let reach = corners.iter().map(|corner| corner.distance(middle)).fold(0.0, f32::max);
        self.shape(middle.extend(0.0), reach + rounding, move |point| {
            polygon(turned(point), &corners) - rounding
        });
    }

    /// Draws a rounded block with facets knocked off it.
    pub fn rock(&self, centre: Vec3, half: Vec3, seed: u32) {
        let facets: Vec<(Vec3, f32)> = scatter(22, seed)
            .map(Vec3::normalize)
            .map(|normal| (normal, (normal * half).length() * 0.94))
            .collect();
        self.shape(centre, half.max_element() * 1.3, move |point| {
            let whole = block(point, centre, half, half.min_element() * 0.7);
            facets
                .iter()
                .map(|(normal, out)| normal.dot(point - centre) - out)
                .fold(whole, f32::max)
        });
    }
}
