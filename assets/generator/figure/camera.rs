//! Framing a figure, and turning it into texels.

use std::cell::OnceCell;

use glam::{Quat, UVec2, Vec2, Vec3};
use image::RgbaImage;

use super::light::{Exposure, shade};
use super::{Figure, Parts, Ray, v};
use crate::material::resolve;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// As large as the sheet's largest pose allows, with y = 0 at the lower edge.
    Standing,
    /// As large as it can be, in the middle.
    Centred,
    /// One unit a side, with the origin just above the middle of the lower edge.
    Fixed,
    /// From -1 to 1 each way.
    Flat,
    /// In perspective from the origin, looking along -z.
    Held,
}

/// A held picture's width at a depth of 1, and where in it the lines of sight meet.
const HELD_WIDTH: f32 = 0.75;
const HELD_CENTRE: Vec2 = Vec2::new(0.5, 0.85);

/// The point that shows this far across and up a held picture.
pub fn in_view(across: f32, up: f32, depth: f32) -> Vec3 {
    ((Vec2::new(across, up) - HELD_CENTRE) * HELD_WIDTH).extend(-1.0) * depth
}

#[derive(Clone, Copy)]
pub struct Camera {
    framing: Framing,
    /// The picture's lower edge and its side, in the figure's units.
    bottom: f32,
    side: f32,
}

impl Camera {
    pub fn new(framing: Framing, poses: impl Iterator<Item = Figure>) -> Self {
        let camera = |bottom: f32, side: f32| Self { framing, bottom, side };
        let extents = poses.map(|figure| camera(0.0, 1.0).extent(&figure));
        match framing {
            Framing::Fixed => camera(-0.06, 1.0),
            Framing::Flat => camera(-1.0, 2.0),
            Framing::Held => camera(0.0, 1.0),
            Framing::Standing => {
                let sides = extents.map(|[low, high, wide]| (high - low.min(0.0)).max(wide));
                camera(0.0, sides.fold(0.0, f32::max))
            }
            Framing::Centred => {
                let [low, high, wide] = extents
                    .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1]), a[2].max(b[2])])
                    .unwrap_or_default();
                let side = (high - low).max(wide);
                camera((low + high - side) / 2.0, side)
            }
        }
    }

    /// Through a point of the picture, from (0, 0) at its lower left to (1, 1).
    fn ray(self, point: Vec2) -> Ray {
        let tilt = match self.framing {
            Framing::Held => {
                let direction = in_view(point.x, point.y, 1.0).normalize();
                return Ray { origin: Vec3::ZERO, direction };
            }
            Framing::Flat => 0.0,
            Framing::Standing => 0.12,
            Framing::Fixed => 0.16,
            Framing::Centred => 0.3,
        };
        let turn = Quat::from_rotation_x(-tilt);
        let origin = v((point.x - 0.5) * self.side, self.bottom + point.y * self.side, 2.0);
        Ray { origin: turn * origin, direction: turn * Vec3::NEG_Z }
    }

    /// The lowest and highest that a figure shows, and the width that holds it when centred.
    fn extent(self, figure: &Figure) -> [f32; 3] {
        const STEPS: u32 = 128;
        let wide = Self { bottom: -0.9, side: 2.4, ..self };
        let step = wide.side / STEPS as f32;
        let mut extent = [f32::MAX, f32::MIN, 0.0];
        wide.each_texel(figure, STEPS, |texel, parts| {
            let point = (texel.as_vec2() + 0.5) / STEPS as f32;
            let (height, width) =
                (wide.bottom + point.y * wide.side, (2.0 * point.x - 1.0).abs() * wide.side);
            let [low, high, widest] = extent;
            let grown = [low.min(height), high.max(height + step / 2.0), widest.max(width + step)];
            let ray = wide.ray(point);
            if grown != extent
                && (figure.flares.iter().any(|flare| flare.heat_on(ray, f32::MAX).is_some())
                    || parts.march(ray, step / 2.0).is_some())
            {
                extent = grown;
            }
        });
        extent
    }

    /// Visits each texel that anything is near, with the parts that are. Rows count upward.
    fn each_texel(self, figure: &Figure, size: u32, mut visit: impl FnMut(UVec2, &Parts)) {
        const TILE: u32 = 8;
        let (all, texel_width) = (Parts(figure.parts.iter().collect()), self.side / size as f32);
        let square = |side: u32| (0..side * side).map(move |at| UVec2::new(at % side, at / side));
        for corner in square(size / TILE).map(|tile| tile * TILE) {
            let ray = self.ray((corner + TILE / 2).as_vec2() / size as f32);
            let margin = texel_width * TILE as f32;
            let near = all.along(ray, margin);
            let has_flare =
                figure.flares.iter().any(|it| ray.passes(it.centre, it.radius + margin));
            if has_flare || near.march(ray, margin).is_some() {
                for texel in square(TILE).map(|within| corner + within) {
                    let ray = self.ray((texel.as_vec2() + 0.5) / size as f32);
                    visit(texel, &near.along(ray, texel_width));
                }
            }
        }
    }

    /// `size` is a multiple of 8.
    pub fn render(mut self, figure: &Figure, size: u32) -> RgbaImage {
        // A grid turned so that no two samples share a row or a column.
        const SAMPLES: [(f32, f32); 4] = [(0.37, 0.12), (0.62, 0.87), (0.87, 0.37), (0.12, 0.62)];
        if self.framing == Framing::Standing {
            // Seen from above, whatever is nearer than the origin shows below it.
            self.bottom = self.extent(figure)[0].min(0.0);
        }
        let all = Parts(figure.parts.iter().collect());
        let mut image = RgbaImage::new(size, size);
        self.each_texel(figure, size, |texel, parts| {
            let exposure = OnceCell::new();
            let sample = |within: (f32, f32)| {
                let ray = self.ray((texel.as_vec2() + Vec2::from(within)) / size as f32);
                let depth = parts.march(ray, 0.15 * self.side / size as f32);
                let heats = figure.flares.iter().filter_map(|flare| {
                    Some((flare.element, flare.heat_on(ray, depth.unwrap_or(f32::MAX))?))
                });
                if let Some((element, heat)) = heats.max_by(|a, b| a.1.total_cmp(&b.1)) {
                    return Some((element.colour(heat), true));
                }
                let point = ray.at(depth?);
                shade(parts, &figure.flares, point, -ray.direction, |normal| {
                    *exposure.get_or_init(|| Exposure::new(&all, point, normal))
                })
            };
            // Two samples that agree are enough.
            let first = [SAMPLES[0], SAMPLES[1]].map(sample);
            let agree = match first {
                [Some((a, _)), Some((b, _))] => a.distance(b) < 0.15 * (a + b).length(),
                [a, b] => a.is_none() && b.is_none(),
            };
            let rest = if agree { first } else { [SAMPLES[2], SAMPLES[3]].map(sample) };
            let clamped = first
                .into_iter()
                .chain(rest)
                .map(|sample| sample.map(|(colour, glows)| (colour.min(Vec3::ONE), glows)));
            image[(texel.x, size - 1 - texel.y)] = resolve(clamped);
        });
        image
    }
}
