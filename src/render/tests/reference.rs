//! The picture as the format defines it, in `f64` and by brute force: every ray is intersected with
//! every exposed wall face and every sprite. It shares no method with the shaders.

use glam::{DVec2, IVec2, UVec2};

use crate::scene::Scene;

/// In pixels. Where an edge passes this close to a pixel's centre, either side of it is right.
const TOLERANCE: f64 = 0.01;
const NUDGES: [f64; 3] = [0.0, -TOLERANCE, TOLERANCE];

pub(super) struct Picture<'a> {
    scene: &'a Scene,
    focal_length: f64,
    horizon: f64,
    /// For each column and nudge, what the ray meets up to its wall, nearest first.
    rays: Vec<[Vec<Crossing>; 3]>,
}

#[derive(Clone, Copy)]
struct Crossing {
    depth: f64,
    texture: u32,
    u: f64,
}

/// A wall face or a sprite from above: one unit long, from its left end as it is seen.
struct Panel {
    left: DVec2,
    along: DVec2,
    texture: u32,
    is_wall: bool,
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
        });
        let panels: Vec<Panel> = faces(scene).chain(sprites).collect();
        let ray = |x: f64| camera.forward + right * (x - size.x / 2.0) / focal_length;
        let column = |x: u32| {
            NUDGES.map(|nudge| crossings(&panels, camera.position, ray(f64::from(x) + 0.5 + nudge)))
        };
        let horizon = size.y / 2.0 + focal_length * camera.pitch.to_radians().tan();
        Self { scene, focal_length, horizon, rays: (0..size.x as u32).map(column).collect() }
    }

    pub(super) fn at_centre(&self, x: u32, y: u32) -> [u8; 3] {
        self.colour(&self.rays[x as usize][0], f64::from(y) + 0.5)
    }

    pub(super) fn allows(&self, x: u32, y: u32, colour: [u8; 3]) -> bool {
        let rows = NUDGES.map(|nudge| f64::from(y) + 0.5 + nudge);
        self.rays[x as usize].iter().any(|ray| rows.iter().any(|&y| self.colour(ray, y) == colour))
    }

    fn colour(&self, ray: &[Crossing], y: f64) -> [u8; 3] {
        for crossing in ray {
            let height = self.scene.camera.eye_height
                + (self.horizon - y) / self.focal_length * crossing.depth;
            if !(0.0..1.0).contains(&(1.0 - height)) {
                break;
            }
            let image = &self.scene.textures[crossing.texture as usize];
            let texel = image[(
                (crossing.u * f64::from(image.width())) as u32,
                ((1.0 - height) * f64::from(image.height())) as u32,
            )];
            if texel[3] != 0 {
                return [texel[0], texel[1], texel[2]];
            }
        }
        if y < self.horizon { self.scene.map.ceiling } else { self.scene.map.floor }
    }
}

fn faces(scene: &Scene) -> impl Iterator<Item = Panel> {
    let size = scene.map.size.as_ivec2();
    let tile = move |cell: IVec2| scene.map.tiles[(cell.y * size.x + cell.x) as usize];
    let cells = (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)));
    cells.filter(move |&cell| tile(cell) == 0).flat_map(move |cell| {
        // Looking north the right hand is east, looking east it is south, and so on round.
        let views = [
            (IVec2::NEG_Y, DVec2::X),
            (IVec2::X, DVec2::Y),
            (IVec2::Y, DVec2::NEG_X),
            (IVec2::NEG_X, DVec2::NEG_Y),
        ];
        views.into_iter().enumerate().filter(move |(_, (ahead, _))| tile(cell + ahead) != 0).map(
            move |(side, (ahead, along))| Panel {
                left: cell.as_dvec2() + 0.5 + (ahead.as_dvec2() - along) / 2.0,
                along,
                texture: scene.map.materials[tile(cell + ahead) as usize - 1][side],
                is_wall: true,
            },
        )
    })
}

fn crossings(panels: &[Panel], origin: DVec2, ray: DVec2) -> Vec<Crossing> {
    let crossing = |panel: &Panel| {
        let (to_left, facing) = (panel.left - origin, ray.perp_dot(panel.along));
        let (depth, u) = (to_left.perp_dot(panel.along) / facing, to_left.perp_dot(ray) / facing);
        let nearest = if panel.is_wall { 0.0 } else { 1e-4 };
        (facing > 0.0 && depth >= nearest && (0.0..1.0).contains(&u))
            .then_some((Crossing { depth, texture: panel.texture, u }, panel.is_wall))
    };
    let mut all: Vec<(Crossing, bool)> = panels.iter().filter_map(crossing).collect();
    all.sort_by(|a, b| a.0.depth.total_cmp(&b.0.depth));
    let seen = all.iter().position(|&(_, is_wall)| is_wall).map_or(0, |wall| wall + 1);
    all[..seen].iter().map(|&(crossing, _)| crossing).collect()
}
