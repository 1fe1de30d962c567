//! Lighting for what is seen close up and carries all its light in its picture: a room of soft
//! lamps for metal to mirror, wear on edges, grime in hollows, and a film's response.

use glam::Vec3;

use super::flare::Flare;
use super::{Parts, Ray, v};
use crate::noise::{lumps, mix, ramp};
use crate::picture::Sample;

/// A round lamp, far away. `size` is its radius in radians.
struct Lamp {
    towards: Vec3,
    light: Vec3,
    size: f32,
}

/// This lamp casts the shadows.
const KEY: Lamp = Lamp { towards: v(-0.52, 0.74, 0.43), light: v(1.3, 1.2, 1.05), size: 0.36 };
/// A barrel that points away mirrors only what is ahead, so most of these are there.
const FILLS: [Lamp; 4] = [
    Lamp { towards: v(-0.3, 0.82, -0.49), light: v(0.55, 0.56, 0.58), size: 0.26 },
    Lamp { towards: v(0.77, 0.42, -0.48), light: v(0.5, 0.68, 0.95), size: 0.33 },
    Lamp { towards: v(-0.92, -0.12, -0.37), light: v(0.4, 0.26, 0.14), size: 0.3 },
    Lamp { towards: v(0.45, -0.1, 0.89), light: v(0.13, 0.14, 0.17), size: 0.5 },
];

impl Lamp {
    fn mirrored(&self, direction: Vec3, blur: f32) -> Vec3 {
        let (off, width) = (direction.distance(self.towards), self.size.hypot(blur));
        let edge = (0.25 * self.size + 1.2 * blur).min(width);
        self.light * ramp(width + edge, width - edge, off) * 0.62 / (width * width)
    }
}

fn room(direction: Vec3, blur: f32) -> Vec3 {
    let up = direction.y + 0.25 * lumps(direction * 3.5) * ramp(0.6, 0.1, blur);
    v(0.05, 0.04, 0.033).lerp(v(0.17, 0.195, 0.24), ramp(-0.05 - blur, 0.35 + blur, up))
}

/// What the rest of the figure does to a point. It is measured once for each texel.
#[derive(Clone, Copy)]
pub struct Surroundings {
    key: f32,
    open: f32,
    /// The share of the room that is not hidden in the mirror direction.
    mirror: f32,
    /// This is 1 on a sharp edge and -1 in a crease.
    edge: f32,
}

impl Surroundings {
    pub(super) fn new(all: &Parts, point: Vec3, normal: Vec3, to_viewer: Vec3, texel: f32) -> Self {
        let near = all.around(point + normal * 0.03, 0.07);
        let clearance = |run: f32| (near.distance(point + normal * run) / run).clamp(0.0, 1.0);
        let open = [0.004, 0.011, 0.028, 0.06].map(clearance).iter().sum::<f32>() / 4.0;

        let (close, step) = (near.around(point, 0.02), 1.8 * texel);
        let (across, along) = normal.any_orthonormal_pair();
        let beside = [across, -across, along, -along].map(|way| close.distance(point + way * step));
        let edge = (beside.iter().sum::<f32>() - 4.0 * close.distance(point)) / step;

        let unhidden = |direction: Vec3, reach: f32, hardness: f32| {
            let ray = Ray { origin: point + normal * 0.003, direction };
            let blockers = all.along(ray, 0.0);
            let (mut share, mut run) = (1.0_f32, 0.005);
            while run < reach && share > 0.0 {
                let distance = blockers.distance(ray.at(run));
                share = share.min(hardness * distance / run);
                run += distance.max(0.004 + 0.12 * run);
            }
            ramp(0.0, 1.0, share)
        };
        let is_lit = normal.dot(KEY.towards) > -0.2;
        Self {
            key: if is_lit { unhidden(KEY.towards, 0.45, 5.0) } else { 0.0 },
            open,
            mirror: unhidden((-to_viewer).reflect(normal), 0.12, 5.0),
            edge: edge.clamp(-1.0, 1.0),
        }
    }
}

/// Rolls bright light off towards white, as film does.
fn developed(light: Vec3) -> Vec3 {
    let light = light + 0.12 * (light.max_element() - 1.0).max(0.0);
    (light * (1.9 * light + 0.45) / (light * (1.8 * light + 0.85) + 0.78)).min(Vec3::ONE)
}

/// Returns what is seen where a ray meets a surface. Its normal is in the figure's space.
pub(super) fn shade(
    parts: &Parts,
    flares: &[Flare],
    point: Vec3,
    to_viewer: Vec3,
    texel: f32,
    surroundings: impl FnOnce(Vec3) -> Surroundings,
) -> Option<Sample> {
    let step = 0.4 * texel;
    let (distance, part) = parts.nearest(point);
    let part = part?;
    let slope = |axis: Vec3| parts.distance(point + axis * step) - distance;
    let form = Vec3::from(Vec3::AXES.map(slope)).normalize_or(to_viewer);
    let finish_at = |point: Vec3| (part.paint)(part.to_local.transform_point3(point));
    let finish = finish_at(point);
    if let Some((element, heat)) = finish.fire {
        let facing = form.dot(to_viewer).max(0.0);
        return Some(Sample::glowing(element.colour(heat * (0.45 + 0.55 * facing * facing))));
    }

    let Surroundings { key, open, mirror, edge } = surroundings(form);
    let tilt = |way: Vec3| {
        let rise = (finish_at(point + way * step).relief - finish.relief) * part.scale / step;
        way * rise.clamp(-1.0, 1.0)
    };
    let (across, along) = form.any_orthonormal_pair();
    let normal = (form - tilt(across) - tilt(along)).normalize();
    let facing = normal.dot(to_viewer).max(0.0);

    let patchy = 0.5 + 0.5 * lumps(part.to_local.transform_point3(point) * part.scale * 130.0);
    let worn = ramp(0.12, 0.6, edge * (0.4 + patchy));
    let bare = if finish.is_metal { finish.colour * 0.9 + 0.2 } else { finish.colour * 1.6 };
    let colour = finish.colour.lerp(bare, worn) * mix(1.0, 0.4, ramp(-0.05, -0.7, edge));

    let blur = 0.04 + 0.95 * (1.0 - finish.gloss).powi(2);
    let mirrored = (-to_viewer).reflect(normal);
    let lit = |towards: Vec3| ((normal.dot(towards) + 0.12) / 1.12).max(0.0);
    let (mut diffuse, mut specular) = (room(normal, 1.0), room(mirrored, blur));
    for lamp in &FILLS {
        diffuse += 0.5 * lamp.light * lit(lamp.towards);
        specular += lamp.mirrored(mirrored, blur);
    }
    // Light that bounces in a hollow takes on its colour.
    let bounced = colour / colour.max_element().max(1e-3) * 0.3 * open * (1.0 - open);
    diffuse =
        diffuse * (open * open + bounced) + KEY.light * lit(KEY.towards) * mix(0.05, 1.0, key);
    specular = specular * mix(0.18, 1.0, mirror) * open + KEY.mirrored(mirrored, blur) * key;
    for (towards, light) in flares.iter().filter_map(|flare| flare.light_at(point)) {
        diffuse += light * (0.12 + lit(towards)) * open;
        specular += Lamp { towards, light, size: 0.45 }.mirrored(mirrored, blur) * 0.6 * open;
    }

    let grazing = (1.0 - facing).powi(5) * finish.gloss;
    let light = if finish.is_metal {
        specular * colour.lerp(Vec3::ONE, 0.5 * grazing) + 0.1 * colour * diffuse
    } else {
        colour * diffuse + specular * (0.008 + 0.036 * finish.gloss + 0.3 * grazing)
    };
    let light = if finish.is_self_lit { 1.45 * light + 0.13 * colour * open } else { light };
    Some(Sample {
        colour: developed(light),
        // A highlight hides what is behind glass.
        coverage: 1.0 - finish.clearness * ramp(0.9, 0.2, light.max_element()),
        glow: f32::from(finish.is_self_lit),
        normal,
        roughness: 1.0 - finish.gloss,
    })
}
