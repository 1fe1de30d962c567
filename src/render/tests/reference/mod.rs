//! The picture as the format defines it, in `f64` and by brute force: every ray is intersected with
//! every sprite, and with every exposed wall face or every block of terrain. It shares no method
//! with the shaders.

mod blocks;
mod storeys;

use glam::{DVec2, IVec2, UVec2};

use crate::scene::{Actor, Label, Material, Plane, Scene, Sector, Terrain};
use blocks::{Block, Passage};

/// In pixels. Where an edge passes this close to a pixel's centre, either side of it is right.
const TOLERANCE: f64 = 0.01;
const NUDGES: [f64; 3] = [0.0, -TOLERANCE, TOLERANCE];

// The labels, as `docs/headless.md` numbers them.
const SKY: u8 = 0;
const CEILING: u8 = 1;
const FLOOR: u8 = 2;
const WALL: u8 = 3;
const DOOR: u8 = 4;

/// Looking north the right hand is east, looking east it is south, and so on round.
const VIEWS: [(IVec2, DVec2); 4] = [
    (IVec2::NEG_Y, DVec2::X),
    (IVec2::X, DVec2::Y),
    (IVec2::Y, DVec2::NEG_X),
    (IVec2::NEG_X, DVec2::NEG_Y),
];

pub(super) struct Picture<'a> {
    scene: &'a Scene,
    focal_length: f64,
    horizon: f64,
    width: f64,
    /// For each column and nudge, what the ray meets up to its wall, nearest first.
    rays: Vec<[Vec<Crossing>; 3]>,
    /// Likewise the blocks that it passes over, under or through. A flat room has none.
    passages: Vec<[Vec<Passage>; 3]>,
}

/// What a line of sight meets.
struct Seen {
    colour: [f64; 3],
    /// It is infinite for the sky and the void, which take no fog.
    depth: f64,
    label: u8,
}

#[derive(Clone, Copy)]
struct Crossing {
    depth: f64,
    texture: u32,
    u: f64,
    stature: Stature,
}

/// How a picture stands.
#[derive(Clone, Copy)]
struct Stature {
    top: f64,
    size: f64,
    /// It is cut off below this.
    foot: f64,
    tint: [u8; 3],
    label: u8,
}

impl Stature {
    const ONE_TILE: Self =
        Self { top: 1.0, size: 1.0, foot: 0.0, tint: Actor::UNTINTED, label: WALL };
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
    stature: Stature,
}

impl<'a> Picture<'a> {
    pub(super) fn new(scene: &'a Scene, size: UVec2) -> Self {
        let (camera, size) = (scene.camera, size.as_dvec2());
        let focal_length = camera
            .field_of_view
            .map_or(size.y, |degrees| size.x / 2.0 / (degrees / 2.0).to_radians().tan());
        let right = DVec2::new(-camera.forward.y, camera.forward.x);
        let still = scene.sprites.iter().map(|&sprite| (sprite, Actor::UNTINTED));
        let moving = scene.actors.iter().map(|actor| (actor.sprite, actor.tint));
        let sprites = still.chain(moving).map(|(sprite, tint)| {
            let (size, foot) = (f64::from(sprite.size), f64::from(sprite.foot));
            let label = match sprite.label {
                Label::Prop => 5,
                Label::Item => 6,
                Label::Monster => 7,
            };
            Panel {
                left: sprite.position.as_dvec2() - right * size / 2.0,
                along: right * size,
                texture: sprite.texture,
                is_wall: false,
                extent: [0.0, 1.0],
                stature: Stature { top: foot + size, size, foot, tint, label },
            }
        });
        let blocks = Block::all(scene);
        // Where there are blocks, only windows are left for faces to stand for.
        let faces = faces(scene).into_iter().filter(|face| blocks.is_empty() || !face.is_wall);
        let panels: Vec<Panel> = faces.chain(sprites).collect();
        let ray = |x: f64| camera.forward + right * (x - size.x / 2.0) / focal_length;
        let rays =
            || (0..size.x as u32).map(|x| NUDGES.map(|nudge| ray(f64::from(x) + 0.5 + nudge)));
        let crossings = |ray: DVec2| crossings(&panels, camera.position, ray);
        let passages =
            |ray: DVec2| blocks.iter().filter_map(|block| block.passage(scene, ray)).collect();
        let horizon = size.y / 2.0 + focal_length * camera.pitch.to_radians().tan();
        Self {
            scene,
            focal_length,
            horizon,
            width: size.x,
            rays: rays().map(|rays| rays.map(crossings)).collect(),
            passages: rays().map(|rays| rays.map(passages)).collect(),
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

    /// The depth and the label at a pixel's centre.
    pub(super) fn geometry_at(&self, x: u32, y: u32) -> (f64, u8) {
        let seen = self.surface(x, 0, f64::from(y) + 0.5);
        (seen.depth, seen.label)
    }

    /// A depth may be any that something with the label has within the tolerance of the centre.
    pub(super) fn allows_geometry(&self, x: u32, y: u32, (depth, label): (f64, u8)) -> bool {
        let nudges = (0..NUDGES.len()).flat_map(|across| NUDGES.map(|down| (across, down)));
        let seen = nudges.map(|(across, down)| self.surface(x, across, f64::from(y) + 0.5 + down));
        let (mut has_nearer, mut has_further) = (false, false);
        seen.filter(|seen| seen.label == label).any(|seen| {
            has_nearer |= seen.depth <= depth * (1.0 + 1e-5) + 1e-5;
            has_further |= seen.depth >= depth * (1.0 - 1e-5) - 1e-5;
            has_nearer && has_further
        })
    }

    fn colour(&self, x: u32, nudge: usize, y: f64) -> [f64; 3] {
        let Seen { colour, depth, label } = self.surface(x, nudge, y);
        let Some(fog) = self.scene.environment.fog.filter(|_| label != SKY) else { return colour };
        let part = (depth / f64::from(fog.distance)).min(1.0);
        std::array::from_fn(|channel| {
            colour[channel] * (1.0 - part) + f64::from(fog.colour[channel]) * part
        })
    }

    fn surface(&self, x: u32, nudge: usize, y: f64) -> Seen {
        let backdrop = |colour: [f64; 3]| Seen { colour, depth: f64::INFINITY, label: SKY };
        let (camera, environment) = (self.scene.camera, self.scene.environment);
        let rise = (self.horizon - y) / self.focal_length;
        let passages = self.passages[x as usize][nudge].iter();
        let hits = passages.filter_map(|passage| passage.hit(self.scene, rise));
        let hit = hits.min_by(|a, b| a.depth.total_cmp(&b.depth));
        let is_before = |crossing: &&Crossing| hit.is_none_or(|hit| crossing.depth < hit.depth);
        for crossing in self.rays[x as usize][nudge].iter().take_while(is_before) {
            let Stature { top, size, foot, tint, label } = crossing.stature;
            let height = camera.eye_height + rise * crossing.depth;
            let texel = self.texel(crossing.texture, DVec2::new(crossing.u, (top - height) / size));
            if let Some(colour) = texel.filter(|_| height >= foot) {
                let tinted = |at: usize| colour[at] * f64::from(tint[at]) / 128.0;
                return Seen { colour: std::array::from_fn(tinted), depth: crossing.depth, label };
            }
        }
        let (plane, depth, uv) = match hit {
            Some(hit) => (hit.plane, hit.depth, hit.uv),
            None if self.scene.map.terrain.is_some() && rise <= 0.0 => {
                return backdrop(self.scene.void_colour().map(f64::from));
            }
            None if rise > 0.0 => (environment.ceiling, (1.0 - camera.eye_height) / rise, None),
            None => (environment.floor, -camera.eye_height / rise, None),
        };
        let aside = (f64::from(x) + 0.5 + NUDGES[nudge] - self.width / 2.0) / self.focal_length;
        let spot = camera.position + (camera.forward + camera.forward.perp() * aside) * depth;
        let texel =
            |texture: u32, uv: DVec2| self.texel(texture, uv - uv.floor()).unwrap_or_default();
        let label = match uv {
            _ if hit.is_some_and(|hit| hit.is_door) => DOOR,
            Some(_) => WALL,
            None if rise > 0.0 => CEILING,
            None => FLOOR,
        };
        let seen = |colour: [f64; 3]| Seen { colour, depth, label };
        match plane {
            Plane::Colour(colour) => seen(colour.map(f64::from)),
            Plane::Texture(texture) => seen(texel(texture, uv.unwrap_or(spot))),
            Plane::Sky(_) if rise <= 0.0 => backdrop(self.scene.void_colour().map(f64::from)),
            // Only a sky of one colour is modelled.
            Plane::Sky(texture) => backdrop(texel(texture, DVec2::ZERO)),
        }
    }

    /// `None` off the texture, or on a hole in it.
    fn texel(&self, texture: u32, uv: DVec2) -> Option<[f64; 3]> {
        let image = self.scene.textures[texture as usize].image();
        let at = (uv * UVec2::from(image.dimensions()).as_dvec2()).floor().as_ivec2();
        let texel =
            image.get_pixel_checked(at.x as u32, at.y as u32).filter(|texel| texel[3] != 0)?;
        Some([texel[0], texel[1], texel[2]].map(f64::from))
    }
}

fn material_at(scene: &Scene, cell: IVec2) -> Option<&Material> {
    let (cell, size) = (cell.as_uvec2(), scene.map.size);
    let tile =
        cell.cmplt(size).all().then(|| scene.map.tiles[(cell.y * size.x + cell.x) as usize])?;
    Some(&scene.materials[usize::from(tile.checked_sub(1)?)])
}

fn sector_at(scene: &Scene, cell: IVec2) -> Sector {
    let index = cell.y as usize * scene.map.size.x as usize + cell.x as usize;
    let own = |terrain: &Terrain| terrain.sectors[usize::from(terrain.cells[index])];
    scene.map.terrain.as_ref().map_or(Sector::flat(scene.environment), own)
}

/// The faces of every part, and those of whole walls that look into a cell which is not one.
fn faces(scene: &Scene) -> Vec<Panel> {
    let size = scene.map.size.as_ivec2();
    let material = |cell: IVec2| material_at(scene, cell);
    let whole = |cell: IVec2| material(cell).filter(|material| material.part.is_none());
    let label = |cell: IVec2| if material(cell).is_some_and(|it| it.is_door) { DOOR } else { WALL };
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
                    stature: Stature { label: label(cell + ahead), ..Stature::ONE_TILE },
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
            let Sector { floor, top, .. } = sector_at(scene, cell);
            panels.push(Panel {
                left,
                along,
                texture: textures[side],
                is_wall: !part.is_see_through,
                extent: [a.min(b), a.max(b)],
                stature: Stature {
                    top: top.into(),
                    foot: floor.into(),
                    label: label(cell),
                    ..Stature::ONE_TILE
                },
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
                Crossing { depth, texture: panel.texture, u, stature: panel.stature },
                panel.is_wall,
            ))
    };
    let mut all: Vec<(Crossing, bool)> = panels.iter().filter_map(crossing).collect();
    all.sort_by(|a, b| a.0.depth.total_cmp(&b.0.depth));
    let seen = all.iter().position(|&(_, is_wall)| is_wall).map_or(all.len(), |wall| wall + 1);
    all[..seen].iter().map(|&(crossing, _)| crossing).collect()
}
