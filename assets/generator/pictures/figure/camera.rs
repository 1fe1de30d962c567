//! Framing a figure, and turning it into texels.

use std::cell::OnceCell;

use glam::{Quat, UVec2, Vec2, Vec3};

use super::clearance::Clearance;
use super::light::{Exposure, shade};
use super::studio::{self, Surroundings};
use super::{Figure, Parts, Ray};
use crate::mask::Mask;
use crate::picture::{Picture, Sample};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// The figure is as large as the sheet's largest pose allows, with y = 0 at the lower edge.
    Standing,
    /// The figure is in the middle of the picture, and as large as it can be.
    Centred,
    /// The picture is one unit a side, with the origin just above the middle of its lower edge.
    Fixed,
    /// The picture spans -1 to 1 each way.
    Flat,
    /// The figure is seen in perspective from the origin, looking along -z.
    Held,
}

/// A held picture's width at a depth of 1, and where in it the lines of sight meet. That is near the
/// crosshair, since the HUD puts the picture to the right of the middle.
const HELD_WIDTH: f32 = 0.75;
const HELD_CENTRE: Vec2 = Vec2::new(0.24, 0.826);

/// Returns the point at `depth` that shows this far across and up a held picture.
pub fn in_view(across: f32, up: f32, depth: f32) -> Vec3 {
    ((Vec2::new(across, up) - HELD_CENTRE) * HELD_WIDTH).extend(-1.0) * depth
}

#[derive(Clone, Copy)]
pub struct Camera {
    framing: Framing,
    /// The picture's lower left corner and its side, in the figure's units.
    corner: Vec2,
    side: f32,
}

impl Camera {
    pub fn new(framing: Framing, poses: impl Iterator<Item = Figure>) -> Self {
        let camera =
            |bottom: f32, side: f32| Self { framing, corner: Vec2::new(-side / 2.0, bottom), side };
        let extents = poses.map(|figure| camera(0.0, 1.0).extent(&figure));
        match framing {
            Framing::Fixed => camera(-0.048, 1.0),
            Framing::Flat => camera(-1.0, 2.0),
            Framing::Held => camera(0.0, 1.0),
            Framing::Standing => {
                let sizes = extents.map(|(low, high)| high - low.with_y(low.y.min(0.0)));
                camera(0.0, sizes.fold(Vec2::ZERO, Vec2::max).max_element())
            }
            Framing::Centred => {
                let (low, high) =
                    extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
                let side = (high - low).max_element();
                Self { framing, corner: (low + high - side) / 2.0, side }
            }
        }
    }

    /// Returns the ray through a point of the picture, which spans (0, 0) at lower left to (1, 1).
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
        let origin = (self.corner + point * self.side).extend(2.0);
        Ray { origin: turn * origin, direction: turn * Vec3::NEG_Z }
    }

    /// Returns the picture's side at a depth, in the figure's units.
    fn side_at(self, depth: f32) -> f32 {
        if self.framing == Framing::Held { HELD_WIDTH * depth } else { self.side }
    }

    /// Finds the lower left and upper right corners of what a figure covers, on a coarse grid.
    fn extent(self, figure: &Figure) -> (Vec2, Vec2) {
        const STEPS: u32 = 160;
        let wide = Self { corner: Vec2::new(-1.0, -0.6), side: 2.0, ..self };
        let step = wide.side / STEPS as f32;
        let mut extent = (Vec2::MAX, Vec2::MIN);
        wide.each_texel(figure, STEPS, Mask::All, |texel, parts, start| {
            let point = (texel.as_vec2() + 0.5) / STEPS as f32;
            let (ray, place) = (wide.ray(point), wide.corner + point * wide.side);
            let grown = (extent.0.min(place), extent.1.max(place));
            if grown != extent
                && (figure.flares.iter().any(|flare| flare.heat_on(ray, f32::MAX).is_some())
                    || parts.march(start, ray, step / 2.0).is_some())
            {
                extent = grown;
            }
        });
        (extent.0 - Vec2::X * step, extent.1 + step)
    }

    /// Visits each texel that the figure comes near, with the parts near it and a depth before
    /// which it meets none. Rows count upward.
    fn each_texel(
        self,
        figure: &Figure,
        size: u32,
        mask: Mask,
        mut visit: impl FnMut(UVec2, &Parts, f32),
    ) {
        const TILE: u32 = 8;
        let (all, texel_width) = (Parts(figure.parts.iter().collect()), self.side / size as f32);
        let square = |side: u32| (0..side * side).map(move |at| UVec2::new(at % side, at / side));
        // This reaches a tile's corners. In perspective, a tile widens with its depth.
        let margin =
            texel_width * TILE as f32 * if self.framing == Framing::Held { 1.3 } else { 0.75 };
        for corner in square(size / TILE).map(|tile| tile * TILE) {
            let ray = self.ray((corner + TILE / 2).as_vec2() / size as f32);
            let near = all.grazing(ray, margin);
            let start = near.march(0.0, ray, margin).map(|depth| depth - margin);
            let has_flare =
                figure.flares.iter().any(|it| ray.passes(it.centre, it.radius + margin));
            if has_flare || start.is_some() {
                let texels = square(TILE).map(|within| corner + within);
                for texel in texels.filter(|texel| mask.has(texel.x, size - 1 - texel.y)) {
                    visit(texel, &near, start.unwrap_or(f32::MAX));
                }
            }
        }
    }

    /// Renders a square picture, whose side `size` must be a multiple of 8.
    pub fn render(mut self, figure: &Figure, size: u32, mask: Mask) -> Picture {
        if self.framing == Framing::Standing {
            // The camera slides only as far as it must to hold this pose.
            let (low, high) = self.extent(figure);
            self.corner = self.corner.max(high - self.side).min(low);
        }
        let (all, clearance) = (Parts(figure.parts.iter().collect()), OnceCell::new());
        let mut picture = Picture::clear(size, size);
        self.each_texel(figure, size, mask, |texel, parts, start| {
            let (exposure, surroundings) = (OnceCell::new(), OnceCell::new());
            let sample = Sample::of_texel(|within| {
                let ray = self.ray((texel.as_vec2() + Vec2::from(within)) / size as f32);
                let depth = parts.march(start, ray, 0.15 * self.side / size as f32);
                let surface = depth.and_then(|depth| {
                    let (point, to_viewer) = (ray.at(depth), -ray.direction);
                    if figure.is_in_studio {
                        let width = self.side_at(depth) / size as f32;
                        return studio::shade(
                            parts,
                            &figure.flares,
                            point,
                            to_viewer,
                            width,
                            |normal| {
                                *surroundings.get_or_init(|| {
                                    Surroundings::new(&all, point, normal, to_viewer, width)
                                })
                            },
                        );
                    }
                    shade(parts, &figure.flares, point, to_viewer, |normal| {
                        let clearance = clearance.get_or_init(|| Clearance::new(figure));
                        *exposure.get_or_init(|| Exposure::new(clearance, parts, point, normal))
                    })
                });
                let surface = surface.map_or(Sample::CLEAR, |surface| as_seen(surface, ray));
                with_flares(figure, ray, depth.unwrap_or(f32::MAX), surface)
            });
            picture.set(texel.x, size - 1 - texel.y, sample);
        });
        picture
    }
}

/// Turns a sample's normal into the picture's own axes, and holds its colour to white.
fn as_seen(sample: Sample, ray: Ray) -> Sample {
    let right = ray.direction.cross(Vec3::Y).normalize();
    let axes = [right, right.cross(ray.direction), -ray.direction];
    let normal = Vec3::from(axes.map(|axis| axis.dot(sample.normal)));
    Sample { normal, colour: sample.colour.min(Vec3::ONE), ..sample }
}

/// Lays over a surface the flares that are in front of it, with the hottest on top.
fn with_flares(figure: &Figure, ray: Ray, depth: f32, surface: Sample) -> Sample {
    let seen = figure.flares.iter().filter_map(|flare| Some((flare, flare.heat_on(ray, depth)?)));
    let mut seen = Vec::from_iter(seen);
    seen.sort_by(|a, b| a.1.total_cmp(&b.1));
    seen.into_iter().fold(surface, |behind, (flare, heat)| flare.sample(heat).over(behind))
}

#[cfg(test)]
mod tests {
    use image::RgbaImage;

    use super::*;
    use crate::figure::flare::Element;
    use crate::figure::paint::burning;
    use crate::figure::{Pen, v};

    const GLOWING: u8 = 254;

    fn picture(framing: Framing, draw: fn(&Pen)) -> RgbaImage {
        let camera = Camera::new(framing, [Figure::drawn(draw)].into_iter());
        camera.render(&Figure::drawn(draw), 64, Mask::All).colour
    }

    fn count(image: &RgbaImage, alpha: u8) -> f32 {
        image.pixels().filter(|texel| texel[3] == alpha).count() as f32
    }

    #[test]
    fn a_ball_off_to_one_side_is_framed_to_fill_its_picture() {
        let image = picture(Framing::Centred, |pen| pen.ball(v(0.3, 0.5, 0.0), 0.4));
        // A disc covers 0.785 of its square.
        assert!((0.68..0.8).contains(&(count(&image, 255) / 4096.0)));
    }

    #[test]
    fn a_carved_hollow_takes_the_paint_of_what_carved_it() {
        let image = picture(Framing::Flat, |pen| {
            pen.block(Vec3::ZERO, Vec3::splat(0.75), 0.0);
            pen.with(burning(Element::Ember, 1.0)).carving().ball(Vec3::Z * 0.75, 0.5);
        });
        let disc = std::f32::consts::PI * 16.0 * 16.0;
        assert!((count(&image, GLOWING) / disc - 1.0).abs() < 0.05);
        assert_eq!(count(&image, GLOWING) + count(&image, 255), 48.0 * 48.0);
    }
}
