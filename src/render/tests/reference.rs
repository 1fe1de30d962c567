//! The picture as the format defines it, in `f64` and by brute force: every ray is intersected with
//! every exposed wall face and every sprite. It shares no method with the shaders.

use glam::{DVec2, IVec2, UVec2};

use crate::scene::{Actor, Plane, Scene};

/// In pixels. Where an edge passes this close to a pixel's centre, either side of it is right.
const TOLERANCE: f64 = 0.01;
const NUDGES: [f64; 3] = [0.0, -TOLERANCE, TOLERANCE];

pub(super) struct Picture<'a> {
    scene: &'a Scene,
    focal_length: f64,
    horizon: f64,
    width: f64,
    /// For each column and nudge, what the ray meets up to its wall, nearest first.
    rays: Vec<[Vec<Crossing>; 3]>,
}

#[derive(Clone, Copy)]
struct Crossing {
    depth: f64,
    texture: u32,
    u: f64,
    actor: Option<Actor>,
}

/// A face or a sprite from above: from its left end as it is seen.
struct Panel {
    left: DVec2,
    along: DVec2,
    texture: u32,
    /// Nothing behind it shows.
    is_wall: bool,
    /// The part of it that is there.
    extent: [f64; 2],
    actor: Option<Actor>,
}

impl<'a> Picture<'a> {
    pub(super) fn new(scene: &'a Scene, size: UVec2) -> Self {
        let (camera, size) = (scene.camera, size.as_dvec2());
        let focal_length = camera
            .field_of_view
            .map_or(size.y, |degrees| size.x / 2.0 / (degrees / 2.0).to_radians().tan());
        let right = DVec2::new(-camera.forward.y, camera.forward.x);
        let sprites = scene.sprites.iter().map(|sprite| Panel {
            left: sprite.position.as_dvec2() - right / 2.0,
            along: right,
            texture: sprite.texture,
            is_wall: false,
            extent: [0.0, 1.0],
            actor: None,
        });
        let actors = scene.actors.iter().map(|&actor| Panel {
            left: actor.sprite.position.as_dvec2() - right * f64::from(actor.size) / 2.0,
            along: right * f64::from(actor.size),
            texture: actor.sprite.texture,
            is_wall: false,
            extent: [0.0, 1.0],
            actor: Some(actor),
        });
        let panels: Vec<Panel> = faces(scene).into_iter().chain(sprites).chain(actors).collect();
        let ray = |x: f64| camera.forward + right * (x - size.x / 2.0) / focal_length;
        let column = |x: u32| {
            NUDGES.map(|nudge| crossings(&panels, camera.position, ray(f64::from(x) + 0.5 + nudge)))
        };
        let horizon = size.y / 2.0 + focal_length * camera.pitch.to_radians().tan();
        Self {
            scene,
            focal_length,
            horizon,
            width: size.x,
            rays: (0..size.x as u32).map(column).collect(),
        }
    }

    pub(super) fn at_centre(&self, x: u32, y: u32) -> [u8; 3] {
        self.colour(x, 0, f64::from(y) + 0.5).map(|channel| channel.round() as u8)
    }

    pub(super) fn allows(&self, x: u32, y: u32, colour: [u8; 3]) -> bool {
        // Fog gives fractions, which may be rounded either way when they are near a half.
        let is_close = |wanted: [f64; 3]| {
            wanted
                .iter()
                .zip(colour)
                .all(|(wanted, found)| (wanted.min(255.0) - f64::from(found)).abs() < 0.6)
        };
        (0..NUDGES.len()).any(|across| {
            NUDGES.iter().any(|down| is_close(self.colour(x, across, f64::from(y) + 0.5 + down)))
        })
    }

    fn colour(&self, x: u32, nudge: usize, y: f64) -> [f64; 3] {
        let (colour, depth) = self.surface(x, nudge, y);
        let Some(fog) = self.scene.environment.fog else { return colour };
        let part = (depth / f64::from(fog.distance)).min(1.0);
        std::array::from_fn(|channel| {
            colour[channel] * (1.0 - part) + f64::from(fog.colour[channel]) * part
        })
    }

    /// The colour that a ray meets, and at what depth.
    fn surface(&self, x: u32, nudge: usize, y: f64) -> ([f64; 3], f64) {
        let (camera, environment) = (self.scene.camera, self.scene.environment);
        let rise = (self.horizon - y) / self.focal_length;
        for crossing in &self.rays[x as usize][nudge] {
            let (size, lift, tint) = crossing
                .actor
                .map_or((1.0, 0.0, Actor::UNTINTED), |actor| (actor.size, actor.lift, actor.tint));
            let height = camera.eye_height + rise * crossing.depth;
            let v = 1.0 - (height - f64::from(lift)) / f64::from(size);
            if let Some(colour) = self.texel(crossing.texture, DVec2::new(crossing.u, v)) {
                let tinted = |at: usize| colour[at] * f64::from(tint[at]) / 128.0;
                return (std::array::from_fn(tinted), crossing.depth);
            }
        }
        let (plane, height) =
            if rise > 0.0 { (environment.ceiling, 1.0) } else { (environment.floor, 0.0) };
        let depth = (height - camera.eye_height) / rise;
        let aside = (f64::from(x) + 0.5 + NUDGES[nudge] - self.width / 2.0) / self.focal_length;
        let spot = camera.position + (camera.forward + camera.forward.perp() * aside) * depth;
        match plane {
            Plane::Colour(colour) => (colour.map(f64::from), depth),
            Plane::Texture(texture) | Plane::Sky(texture) => {
                (self.texel(texture, spot - spot.floor()).unwrap_or_default(), depth)
            }
        }
    }

    /// `None` off the texture, or on a hole in it.
    fn texel(&self, texture: u32, uv: DVec2) -> Option<[f64; 3]> {
        let image = &self.scene.textures[texture as usize].image;
        let at = (uv * UVec2::from(image.dimensions()).as_dvec2()).floor().as_ivec2();
        let texel =
            image.get_pixel_checked(at.x as u32, at.y as u32).filter(|texel| texel[3] != 0)?;
        Some([texel[0], texel[1], texel[2]].map(f64::from))
    }
}

/// The faces of every part, and those of whole walls that look into a cell which is not one.
fn faces(scene: &Scene) -> Vec<Panel> {
    // Looking north the right hand is east, looking east it is south, and so on round.
    const VIEWS: [(IVec2, DVec2); 4] = [
        (IVec2::NEG_Y, DVec2::X),
        (IVec2::X, DVec2::Y),
        (IVec2::Y, DVec2::NEG_X),
        (IVec2::NEG_X, DVec2::NEG_Y),
    ];
    let size = scene.map.size.as_ivec2();
    let material = |cell: IVec2| {
        scene.map.tiles[(cell.y * size.x + cell.x) as usize]
            .checked_sub(1)
            .map(|index| &scene.materials[usize::from(index)])
    };
    let whole = |cell: IVec2| material(cell).filter(|material| material.part.is_none());
    let mut panels = Vec::new();
    for cell in (0..size.y)
        .flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)))
        .filter(|&cell| whole(cell).is_none())
    {
        let (centre, own) = (
            cell.as_dvec2() + 0.5,
            material(cell).and_then(|material| Some((material.textures, material.part?))),
        );
        for (side, (ahead, along)) in VIEWS.into_iter().enumerate() {
            if let Some(wall) = whole(cell + ahead) {
                let texture = own.and_then(|(_, part)| part.jamb).unwrap_or(wall.textures[side]);
                panels.push(Panel {
                    left: centre + (ahead.as_dvec2() - along) / 2.0,
                    along,
                    texture,
                    is_wall: true,
                    extent: [0.0, 1.0],
                    actor: None,
                });
            }
            let Some((textures, part, corners)) =
                own.and_then(|(textures, part)| Some((textures, part, part.bounds?)))
            else {
                continue;
            };
            let (corners, ahead) =
                (corners.map(|corner| corner.as_dvec2() - 0.5), ahead.as_dvec2());
            let start = part.shift.as_dvec2().dot(along) - 0.5;
            let [a, b] = corners.map(|corner| corner.dot(along) - start);
            let left =
                centre + along * start + ahead * corners[0].dot(ahead).min(corners[1].dot(ahead));
            panels.push(Panel {
                left,
                along,
                texture: textures[side],
                is_wall: !part.is_see_through,
                extent: [a.min(b), a.max(b)],
                actor: None,
            });
        }
    }
    panels
}

fn crossings(panels: &[Panel], origin: DVec2, ray: DVec2) -> Vec<Crossing> {
    let crossing = |panel: &Panel| {
        let (to_left, facing) = (panel.left - origin, ray.perp_dot(panel.along));
        let (depth, u) = (to_left.perp_dot(panel.along) / facing, to_left.perp_dot(ray) / facing);
        let nearest = if panel.is_wall { 0.0 } else { 1e-4 };
        (facing > 0.0 && depth >= nearest && (panel.extent[0]..panel.extent[1]).contains(&u))
            .then_some((
                Crossing { depth, texture: panel.texture, u, actor: panel.actor },
                panel.is_wall,
            ))
    };
    let mut all: Vec<(Crossing, bool)> = panels.iter().filter_map(crossing).collect();
    all.sort_by(|a, b| a.0.depth.total_cmp(&b.0.depth));
    let seen = all.iter().position(|&(_, is_wall)| is_wall).map_or(0, |wall| wall + 1);
    all[..seen].iter().map(|&(crossing, _)| crossing).collect()
}
