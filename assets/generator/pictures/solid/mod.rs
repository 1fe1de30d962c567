//! Things that stand still: a model is a list of distance fields, leaves and flames.
//!
//! Each part is drawn alone into a depth buffer, so a tree can have tens of thousands. Models stand
//! on the origin, with y upward, z towards the viewer, and the side of the picture as the unit.

mod depth;
mod light;
pub mod paint;

use glam::{Vec2, Vec3};

use crate::mask::Mask;
use crate::noise::mix;
use crate::picture::{Picture, Sample};
use crate::shapes::{block, egg, polygon, rod, turned};
use depth::{Depths, View};
use paint::Paint;

/// The roughness of a surface that has only been given a gloss.
pub fn roughness_of(gloss: f32) -> f32 {
    mix(0.9, 0.25, gloss)
}

#[derive(Default)]
pub struct Model {
    parts: Vec<Part>,
    flames: Vec<Flame>,
    /// A landmark is seen from the level, and a small prop from a little above.
    pub is_landmark: bool,
}

enum Part {
    Field { bounds: [Vec3; 2], distance: Box<dyn Fn(Vec3) -> f32>, paint: Paint },
    Blade(Blade),
}

/// A leaf or a needle, which always shows its whole width.
#[derive(Clone, Copy)]
pub struct Blade {
    pub root: Vec3,
    pub tip: Vec3,
    pub half_width: f32,
    /// Foliage is lit as a mass, so this points out of the mass and not out of the leaf.
    pub normal: Vec3,
    pub colour: Vec3,
}

/// A flat, translucent light that faces the viewer.
struct Flame {
    centre: Vec3,
    half: Vec2,
    /// The light that it casts on the model.
    light: Vec3,
    at: Box<dyn Fn(Vec2) -> Sample>,
}

impl Model {
    /// Adds a distance field that lies within `half` of `centre`.
    pub fn field(
        &mut self,
        paint: &Paint,
        centre: Vec3,
        half: Vec3,
        distance: impl Fn(Vec3) -> f32 + 'static,
    ) {
        let bounds = [centre - half, centre + half];
        self.parts.push(Part::Field { bounds, distance: Box::new(distance), paint: paint.clone() });
    }

    /// Adds a distance field that stands round the upright axis, between two heights.
    pub fn upright(
        &mut self,
        paint: &Paint,
        radius: f32,
        [low, high]: [f32; 2],
        distance: impl Fn(Vec3) -> f32 + 'static,
    ) {
        self.field(
            paint,
            Vec3::Y * (low + high) / 2.0,
            Vec3::new(radius, (high - low) / 2.0, radius),
            distance,
        );
    }

    pub fn blade(&mut self, blade: Blade) {
        self.parts.push(Part::Blade(blade));
    }

    /// Adds a flame. `at` covers the square from -1 to 1, with y upward.
    pub fn flame(
        &mut self,
        centre: Vec3,
        half: Vec2,
        light: Vec3,
        at: impl Fn(Vec2) -> Sample + 'static,
    ) {
        self.flames.push(Flame { centre, half, light, at: Box::new(at) });
    }

    pub fn rod(&mut self, paint: &Paint, from: Vec3, to: Vec3, radii: [f32; 2]) {
        let half = (to - from).abs() / 2.0 + radii[0].max(radii[1]);
        self.field(paint, from.midpoint(to), half, move |point| rod(point, from, to, radii));
    }

    /// Adds a rod from the first point to the last, bent towards the middle one.
    pub fn curve(&mut self, paint: &Paint, points: [Vec3; 3], [first, last]: [f32; 2]) {
        for [from, to] in (0..10).map(|step| [step, step + 1].map(|end| end as f32 / 10.0)) {
            let radii = [from, to].map(|part| mix(first, last, part));
            self.rod(paint, bezier(points, from), bezier(points, to), radii);
        }
    }

    pub fn egg(&mut self, paint: &Paint, centre: Vec3, radii: Vec3) {
        self.field(paint, centre, radii, move |point| egg(point, centre, radii));
    }

    pub fn block(&mut self, paint: &Paint, centre: Vec3, half: Vec3, rounding: f32) {
        self.field(paint, centre, half, move |point| block(point, centre, half, rounding));
    }

    /// Adds an outline of radii and heights, turned about an upright axis through `foot`.
    pub fn lathe(&mut self, paint: &Paint, foot: Vec3, outline: &[(f32, f32)], rounding: f32) {
        let corners: Vec<Vec2> = outline.iter().map(|&corner| corner.into()).collect();
        let [low, high] =
            [Vec2::min, Vec2::max].map(|pick| corners.iter().copied().fold(corners[0], pick));
        let half = Vec3::new(high.x, (high.y - low.y) / 2.0, high.x) + rounding;
        self.field(paint, foot + Vec3::Y * low.midpoint(high).y, half, move |point| {
            polygon(turned(point - foot), &corners) - rounding
        });
    }

    /// Adds a level ring.
    pub fn hoop(&mut self, paint: &Paint, centre: Vec3, radius: f32, thickness: f32) {
        self.field(paint, centre, Vec3::new(radius, 0.0, radius) + thickness, move |point| {
            turned(point - centre).distance(Vec2::X * radius) - thickness
        });
    }

    /// Renders a square picture of the model, from this many turns round to its right.
    pub fn render(&self, size: u32, turn: f32, mask: Mask) -> Picture {
        let depths = Depths::of(self, View::new(self.is_landmark, turn), size);
        mask.draw(size, |x, y| light::texel(self, &depths, x, y))
    }
}

/// Returns a point on the curve from `from` to `to` that is pulled towards `via`.
pub fn bezier([from, via, to]: [Vec3; 3], part: f32) -> Vec3 {
    from.lerp(via, part).lerp(via.lerp(to, part), part)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::material::Surface;

    fn ball() -> Model {
        let mut model = Model { is_landmark: true, ..Model::default() };
        let paint = Paint::new(|_| Surface::new(0.0, Vec3::ONE).rough(0.2));
        model.egg(&paint, Vec3::Y * 0.5, Vec3::splat(0.25));
        model
    }

    #[test]
    fn a_ball_has_the_area_and_the_normals_of_a_sphere() {
        let picture = ball().render(128, 0.0, Mask::All);
        let area: f32 = picture.colour.pixels().map(|texel| f32::from(texel[3]) / 255.0).sum();
        assert!((area / (std::f32::consts::PI * 32.0 * 32.0) - 1.0).abs() < 0.02, "{area}");
        // This texel's middle is 16.5 right of the centre and 8.5 above, on a radius of 32.
        let [right, up, roughness] = picture.relief[(80, 55)].0;
        assert!(right.abs_diff(193) <= 2 && up.abs_diff(161) <= 2 && roughness == 51);
    }

    #[test]
    fn a_flame_is_translucent_and_is_hidden_by_what_stands_before_it() {
        let mut model = ball();
        let veil = |_| Sample { coverage: 0.5, ..Sample::glowing(Vec3::X) };
        model.flame(Vec3::new(0.0, 0.5, -0.3), Vec2::splat(0.4), Vec3::ZERO, veil);
        let picture = model.render(64, 0.0, Mask::All).colour;
        assert_eq!(picture[(10, 10)].0, [255, 0, 0, 126]);
        assert_eq!(picture[(32, 32)][3], 255);
    }
}
