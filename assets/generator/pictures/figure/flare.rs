//! Fire, lightning and smoke: flat fields of heat over the unit disc. They are clear at 0, thin and
//! deeply coloured while cool, and nearly white at 1. Those that take a time loop as it goes from 0 to 1.

mod fire;
mod magic;

use glam::{Vec2, Vec3};

use super::Ray;
use crate::material::rgb;
use crate::noise::ramp;
use crate::picture::Sample;
pub use fire::{blast, cloud, fireball, flame, smoke};
pub use magic::{glint, halo, lightning, motes, slash, sparks, star, whirl};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Ember,
    Brine,
    Thorn,
    Spark,
    Gloom,
    /// The blue of an electric arc.
    Arc,
    /// Smoke takes light and gives none. Its heat is its thickness.
    Smoke,
}

impl Element {
    pub fn colour(self, heat: f32) -> Vec3 {
        let stops: [[u8; 3]; 4] = match self {
            Self::Ember => [[176, 34, 10], [250, 100, 18], [255, 186, 58], [255, 250, 220]],
            Self::Brine => [[14, 112, 134], [30, 184, 176], [134, 242, 218], [244, 255, 252]],
            Self::Thorn => [[34, 110, 36], [88, 190, 44], [184, 244, 84], [246, 255, 210]],
            Self::Spark => [[220, 120, 24], [255, 192, 52], [255, 238, 146], [255, 255, 250]],
            Self::Gloom => [[70, 24, 156], [138, 56, 236], [210, 138, 255], [252, 238, 255]],
            Self::Arc => [[26, 56, 186], [50, 134, 255], [140, 214, 255], [246, 252, 255]],
            Self::Smoke => [[132, 130, 132], [158, 156, 154], [186, 184, 178], [214, 212, 204]],
        };
        let place = heat.clamp(0.0, 0.999) * 3.0;
        let [from, to] = [0, 1].map(|next| stops[place as usize + next]);
        rgb(from[0], from[1], from[2]).lerp(rgb(to[0], to[1], to[2]), place.fract())
    }
}

pub(super) struct Flare {
    pub centre: Vec3,
    pub radius: f32,
    pub element: Element,
    pub heat: Box<dyn Fn(Vec2) -> f32>,
}

impl Flare {
    /// Returns what shows where the flare has this heat. It thins out as it cools.
    pub fn sample(&self, heat: f32) -> Sample {
        // White comes slowly, so that a core keeps its detail.
        let colour = self.element.colour(1.1 * (1.0 - (-1.3 * heat.powf(1.4)).exp()));
        if self.element == Element::Smoke {
            return Sample { coverage: 0.8 * heat.min(1.0), ..Sample::plain(colour) };
        }
        Sample { coverage: 1.0 - (1.0 - heat / 0.9).max(0.0).powf(1.7), ..Sample::glowing(colour) }
    }

    /// Returns the flare's heat on this ray, if it shows in front of a surface at `depth`.
    pub fn heat_on(&self, ray: Ray, depth: f32) -> Option<f32> {
        let own_depth = ray.depth_of(self.centre);
        let right = ray.direction.cross(Vec3::Y).normalize();
        let offset = (ray.at(own_depth) - self.centre) / self.radius;
        let point = Vec2::new(offset.dot(right), offset.dot(right.cross(ray.direction)));
        // It fades at its rim and where it meets a surface, so that neither shows as a cut.
        let fade =
            ramp(1.0, 0.9, point.length()) * ramp(0.0, 0.12 * self.radius, depth - own_depth);
        (fade > 0.0).then(|| fade * (self.heat)(point)).filter(|&heat| heat > 0.0)
    }

    /// Returns the direction of the flare from a point, and the light that it casts there, if any.
    pub fn light_at(&self, point: Vec3) -> Option<(Vec3, Vec3)> {
        let offset = (self.centre - point) / self.radius;
        let falloff = ramp(2.4, 0.0, offset.length()).powi(2);
        (falloff > 0.0 && self.element != Element::Smoke)
            .then(|| (offset.normalize_or_zero(), self.element.colour(0.45) * 1.2 * falloff))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flare(element: Element) -> Flare {
        Flare { centre: Vec3::ZERO, radius: 1.0, element, heat: Box::new(|_| 1.0) }
    }

    #[test]
    fn fire_glows_and_is_opaque_only_in_its_core() {
        let [cool, warm, hot] = [0.1, 0.4, 1.0].map(|heat| flare(Element::Ember).sample(heat));
        assert!(0.0 < cool.coverage && cool.coverage < 0.25 && warm.coverage > 0.5);
        assert_eq!((hot.coverage, cool.glow), (1.0, 1.0));
    }

    #[test]
    fn smoke_neither_glows_nor_lights_anything() {
        assert_eq!(flare(Element::Smoke).sample(1.0).glow, 0.0);
        assert_eq!(flare(Element::Smoke).light_at(Vec3::X), None);
    }

    #[test]
    fn what_takes_a_time_ends_its_loop_as_it_began() {
        let point = Vec2::new(0.125, 0.25);
        assert!((flame(0.0)(point) - flame(1.0)(point)).abs() < 1e-3);
        assert!((fireball(0.0)(point) - fireball(1.0)(point)).abs() < 1e-3);
        assert!((whirl(3.0, 0.0)(point) - whirl(3.0, 1.0)(point)).abs() < 1e-3);
    }
}
