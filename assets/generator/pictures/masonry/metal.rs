//! Forged metal, and what is made of it.

use glam::{IVec2, Vec2, Vec3};

use super::patterns::{facets, grain, specks};
use crate::material::{Surface, rgb};
use crate::noise::{mix, ramp, random, smooth};
use crate::shapes::{bulge, stripes};

/// Hammered metal in two colours: its own, and that of its rust or patina.
#[derive(Clone, Copy)]
pub struct Metal(pub Vec3, pub Vec3);

impl Metal {
    pub fn iron() -> Self {
        Self(rgb(72, 73, 78), rgb(104, 62, 40))
    }

    pub fn gold() -> Self {
        Self(rgb(172, 138, 78), rgb(84, 66, 44))
    }

    pub fn at(self, point: Vec2, height: f32) -> Surface {
        self.worn(point, height, 0.0)
    }

    /// `rubbed` is 1 where hands and knocks keep the metal bright.
    fn worn(self, point: Vec2, height: f32, rubbed: f32) -> Surface {
        let (dents, fine) = (facets(point, (30, 30), 60), grain(point, (56, 56), 63));
        let decay = 0.06 + grain(point, (7, 5), 64) + 0.3 * fine - 0.5 * rubbed;
        let (bloom, scale) = (ramp(-0.3, 0.3, decay), ramp(0.24, 0.3, decay));
        let pit = specks(point, 84, 0.5 * bloom, 65).dome;
        let scratch = |slant: Vec2, seed| {
            ramp(0.72, 0.9, smooth(Vec2::new(point.dot(slant), point.y), (150, 7), seed))
        };
        let scratches = scratch(Vec2::ONE, 69).max(scratch(Vec2::new(1.0, -1.0), 70));
        let bright = self.0 * (0.72 + 0.6 * dents + 0.14 * fine + 0.7 * scratches + 1.1 * rubbed);
        Surface::new(
            height + 0.0024 * dents + scale * (0.0005 + 0.0007 * fine) - 0.0008 * pit,
            bright.lerp(self.1 * (0.75 + 0.7 * fine), 0.55 * bloom + 0.35 * scale)
                * (1.0 - 0.5 * pit),
        )
        .rough(0.3 + 0.25 * bloom + 0.4 * scale)
    }

    /// A flat plate with a bevel, wherever `distance` is negative.
    pub fn plate(self, point: Vec2, distance: f32, height: f32) -> Surface {
        if distance > 0.0 {
            return Surface::HOLE;
        }
        let distance = distance + 0.0016 * ramp(-0.2, 0.6, smooth(point, (45, 45), 71));
        let rubbed =
            ramp(0.0035, 0.0, (distance + 0.005).abs()) * (0.7 + smooth(point, (17, 17), 72));
        self.worn(point, height - 0.006 * ramp(-0.006, 0.001, distance), rubbed.max(0.0))
            .shaded(mix(0.45, 1.0, ramp(0.0, -0.003, distance)))
    }

    /// A round bar or a rivet, at `distance` from its axis.
    pub fn bar(self, point: Vec2, distance: f32, radius: f32, height: f32) -> Surface {
        if distance > radius {
            return Surface::HOLE;
        }
        let round = bulge(distance, radius);
        self.worn(point, height + round, 0.7 * (round / radius).powi(8))
            .shaded(0.35 + 0.65 * round / radius)
    }

    /// A level strap, with a rivet every `pitch`. `below` is measured from its middle.
    pub fn strap(self, point: Vec2, below: f32, half_width: f32, pitch: f32) -> Surface {
        let rivet = Vec2::new(stripes(point.x - 0.5 + pitch / 2.0, pitch), below).length();
        self.plate(point, below.abs() - half_width, 0.022)
            .shaded(mix(0.45, 1.0, ramp(0.4, 0.8, rivet / half_width)))
            .over(self.bar(point, rivet, 0.45 * half_width, 0.021))
    }

    /// A ring that hangs from a boss. `local` is measured from the boss.
    pub fn pull(self, point: Vec2, local: Vec2, radius: f32, height: f32) -> Surface {
        let ring = (local.distance(Vec2::Y * radius) - radius).abs();
        self.plate(point, local.length() - 0.7 * radius, height)
            .over(self.bar(point, ring, 0.19 * radius, height + 0.004))
            .over(self.bar(point, local.length(), 0.33 * radius, height + 0.004))
    }

    /// Lets rust run down a surface from something that is `below` above the point.
    pub fn bleeding(self, surface: Surface, point: Vec2, below: f32) -> Surface {
        if below < 0.0 {
            return surface;
        }
        let runs = 0.5
            + grain(point, (30, 2), 73)
            + 0.3 * random(IVec2::new((point.x * 90.0) as i32, 0), 74);
        let part = ramp(0.02 + 0.16 * runs.max(0.0).powi(2), 0.0, below);
        surface.tinted(self.1 * 0.45, 0.6 * part)
    }
}
