//! Long shapes that flow through a list of points: horns, roots, tails and rags.
//!
//! A strand's paint is bent with it, so that the paint's y axis runs along its length.

use std::ops::{Add, Mul};
use std::rc::Rc;

use glam::{Vec3, Vec4};

use super::{Pen, spread};
use crate::noise::ramp;

/// Returns the value this share of the way along a smooth curve through all of `values`.
pub fn along<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(values: &[T], share: f32) -> T {
    let last = values.len() - 1;
    let index = ((share * last as f32) as usize).min(last - 1);
    let part = share * last as f32 - index as f32;
    let (from, to) = (values[index], values[index + 1]);
    let before = if index > 0 { values[index - 1] } else { from * 2.0 + to * -1.0 };
    let after = if index + 1 < last { values[index + 2] } else { to * 2.0 + from * -1.0 };
    let (rest, ease) = (1.0 - part, part * part * (3.0 - 2.0 * part));
    from * (1.0 - ease)
        + to * ease
        + (to + before * -1.0) * (0.5 * part * rest * rest)
        + (from + after * -1.0) * (0.5 * part * part * rest)
}

/// One straight piece of a strand.
struct Link {
    from: Vec3,
    ahead: Vec3,
    across: Vec3,
    /// The length of all the links before this one.
    start: f32,
    length: f32,
    radii: [f32; 2],
}

impl Link {
    /// Converts a point to the space of the strand's paint.
    fn unbent(&self, point: Vec3) -> Vec3 {
        let (offset, third) = (point - self.from, self.across.cross(self.ahead));
        Vec3::new(self.across.dot(offset), self.ahead.dot(offset) + self.start, third.dot(offset))
    }
}

/// Four links, one in each lane, since measuring them is much of the time that a picture takes.
struct FourLinks {
    from: [Vec4; 3],
    ahead: [Vec4; 3],
    across: [Vec4; 3],
    length: Vec4,
    radius: Vec4,
    taper: Vec4,
}

impl FourLinks {
    fn new(links: &[Link]) -> Self {
        let lanes = |of: &dyn Fn(&Link) -> f32| Vec4::from([0, 1, 2, 3].map(|at| of(&links[at])));
        let axes = |of: fn(&Link) -> Vec3| [0, 1, 2].map(|axis| lanes(&|link| of(link)[axis]));
        Self {
            from: axes(|link| link.from),
            ahead: axes(|link| link.ahead),
            across: axes(|link| link.across),
            length: lanes(&|link| link.length),
            radius: lanes(&|link| link.radii[0]),
            taper: lanes(&|link| (link.radii[1] - link.radii[0]) / link.length),
        }
    }

    /// With a `thickness` a link is flat, and its radius is half its width.
    fn distances(&self, point: Vec3, thickness: Option<f32>) -> Vec4 {
        let offset = [point.x - self.from[0], point.y - self.from[1], point.z - self.from[2]];
        let dot =
            |axis: &[Vec4; 3]| axis[0] * offset[0] + axis[1] * offset[1] + axis[2] * offset[2];
        // Sliding to the nearest point of a stretch takes this much from the squared distance.
        let gain = |wanted: Vec4, slid: Vec4| slid * (2.0 * wanted - slid);
        let run = dot(&self.ahead).clamp(Vec4::ZERO, self.length);
        let squared = dot(&offset) - gain(dot(&self.ahead), run);
        let radius = self.radius + self.taper * run;
        let (squared, radius) = thickness.map_or((squared, radius), |half| {
            let across = dot(&self.across);
            (squared - gain(across, across.max(-radius).min(radius)), Vec4::splat(half))
        });
        squared.abs().map(f32::sqrt) - radius
    }
}

fn links(points: &[Vec3], radii: &[f32]) -> Vec<Link> {
    let count = 4 * (points.len() - 1).max(radii.len() / 2).min(4);
    let shares: Vec<f32> = spread(count as u32 + 1, 0.0, 1.0).collect();
    let (mut across, mut start) = (Vec3::X, 0.0);
    let link = |pair: &[f32]| {
        let [from, to] = [pair[0], pair[1]].map(|share| along(points, share));
        let (ahead, length) = ((to - from).normalize_or(Vec3::Y), from.distance(to).max(1e-6));
        across = across.reject_from_normalized(ahead).normalize_or(ahead.any_orthonormal_vector());
        start += length;
        let radii = [pair[0], pair[1]].map(|share| along(radii, share).max(0.0));
        Link { from, ahead, across, start: start - length, length, radii }
    };
    shares.windows(2).map(link).collect()
}

impl Pen {
    /// Draws a round strand through two or more points. Two or more radii are spread along it.
    pub fn strand(&self, points: &[Vec3], radii: &[f32]) {
        self.flowing(points, radii, None);
    }

    /// Draws a strand that comes to a point.
    pub fn horn(&self, points: &[Vec3], radius: f32) {
        self.strand(points, &[radius, 0.66 * radius, 0.07 * radius]);
    }

    /// Draws a flat strand, which starts out wide along x. Widths are from its middle to its edge.
    pub fn ribbon(&self, points: &[Vec3], widths: &[f32], thickness: f32) {
        self.flowing(points, widths, Some(thickness));
    }

    fn flowing(&self, points: &[Vec3], radii: &[f32], thickness: Option<f32>) {
        let links = links(points, radii);
        let fours: Rc<[FourLinks]> = links.chunks(4).map(FourLinks::new).collect();
        let centre = points[0].midpoint(points[points.len() - 1]).midpoint(along(points, 0.5));
        let reach = |link: &Link| {
            let ends = [link.from, link.from + link.ahead * link.length];
            ends[0].distance(centre).max(ends[1].distance(centre))
                + link.radii[0].max(link.radii[1])
        };
        let reach = links.iter().map(reach).fold(0.0, f32::max) + thickness.unwrap_or(0.0);
        let whole: f32 = links.iter().map(|link| link.length).sum();

        let (painted, paint, tip) = (fours.clone(), self.paint.clone(), self.tip.clone());
        // This keeps the strands of one pen from all having the same pattern.
        let shift = Vec3::X * (1000.0 * whole).fract();
        let mut pen = self.clone();
        pen.paint = Rc::new(move |point| {
            let distances = painted.iter().flat_map(|it| it.distances(point, thickness).to_array());
            let nearest = distances.zip(&links).min_by(|a, b| a.0.total_cmp(&b.0));
            let point = nearest.map_or(point, |(_, link)| link.unbent(point)) + shift;
            match &tip {
                Some(tip) => paint(point).towards(tip(point), ramp(0.25, 0.9, point.y / whole)),
                None => paint(point),
            }
        });
        pen.shape(centre, reach, move |point| {
            let distances = fours.iter().map(|four| four.distances(point, thickness));
            distances.fold(Vec4::MAX, Vec4::min).min_element()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::{Figure, v};

    #[test]
    fn a_curve_passes_through_each_of_its_values() {
        let values = [2.0, -1.0, 7.0, 3.0, 4.0];
        assert_eq!([0.0, 0.25, 0.5, 0.75, 1.0].map(|share| along(&values, share)), values);
    }

    #[test]
    fn a_ribbon_is_wide_along_x_and_thin_along_z() {
        let figure = Figure::drawn(|pen| pen.ribbon(&[Vec3::ZERO, Vec3::Y], &[0.2, 0.2], 0.01));
        let distance = |point| figure.parts[0].distance(point);
        assert!((distance(v(0.5, 0.5, 0.0)) - 0.29).abs() < 1e-5);
        assert!((distance(v(0.1, 0.5, 0.5)) - 0.49).abs() < 1e-5);
    }
}
