//! Terrain as solid blocks, each of which a line of sight enters by a side, the top or the bottom.

use glam::{DVec2, IVec2};

use super::storeys::Wall;
use super::{VIEWS, material_at, sector_at};
use crate::scene::{Plane, Scene, Sector};

#[derive(Clone, Copy)]
pub(super) struct Block {
    /// The lowest and the highest, from above.
    corners: [DVec2; 2],
    heights: [f64; 2],
    /// As seen looking north, east, south and west.
    sides: [u32; 4],
    /// Its top and its bottom.
    level: Plane,
    /// The place and the height that the pictures on its sides repeat from.
    origin: DVec2,
    anchor: f64,
    is_door: bool,
    cell: IVec2,
    /// Whether it stands on its cell's floor and fills only a part of the cell.
    is_part: bool,
    is_slab: bool,
    has_trims: bool,
    has_variants: bool,
}

/// Where a column's ray, seen from above, is within a block's outline.
pub(super) struct Passage {
    block: Block,
    depths: [f64; 2],
    texture: u32,
    u: f64,
    wall: Option<Wall>,
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub(super) depth: f64,
    pub(super) plane: Plane,
    /// `None` on a top or a bottom, whose texture lies on the map.
    pub(super) uv: Option<DVec2>,
    pub(super) is_door: bool,
}

impl Block {
    pub(super) fn all(scene: &Scene) -> Vec<Self> {
        let size = scene.map.terrain.as_ref().map_or(IVec2::ZERO, |_| scene.map.size.as_ivec2());
        let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        cells.flat_map(|cell| Self::in_cell(scene, cell)).flatten().collect()
    }

    /// The ground, the slab overhead, and what stands between them.
    fn in_cell(scene: &Scene, cell: IVec2) -> [Option<Self>; 3] {
        let (sector, corner) = (sector_at(scene, cell), cell.as_dvec2());
        let whole = |heights: [f32; 2], side: Option<u32>, level: Plane| Self {
            corners: [corner, corner + 1.0],
            heights: heights.map(f64::from),
            sides: side.map_or(scene.materials[0].textures, |own| [own; 4]),
            level,
            origin: corner,
            anchor: 0.0,
            is_door: false,
            cell,
            is_part: false,
            is_slab: false,
            has_trims: true,
            has_variants: true,
        };
        let ground = whole([-Sector::ENDLESS, sector.floor], sector.floor_side, sector.floor_plane);
        let slab = whole([sector.ceiling, sector.roof], sector.ceiling_side, sector.ceiling_plane);
        let slab = Self { is_slab: true, ..slab };
        let standing = material_at(scene, cell).and_then(|material| {
            let block = Self {
                sides: material.textures,
                is_door: material.is_door,
                has_trims: !sector.is_fitting,
                has_variants: material.has_variants,
                anchor: if sector.is_fitting { sector.top.into() } else { 0.0 },
                ..whole([sector.floor, sector.top], None, Plane::Texture(material.textures[0]))
            };
            let Some(part) = material.part else {
                let jamb = |side: usize| material_at(scene, cell - VIEWS[side].0)?.part?.jamb;
                let sides = std::array::from_fn(|side| jamb(side).unwrap_or(block.sides[side]));
                return Some(Self { sides, ..block });
            };
            let bounds = part.bounds.filter(|_| !part.is_see_through)?;
            let corners = bounds.map(|within| corner + within.as_dvec2());
            Some(Self { corners, origin: corner + part.shift.as_dvec2(), is_part: true, ..block })
        });
        [Some(ground), (sector.ceiling < Sector::ENDLESS).then_some(slab), standing]
    }

    pub(super) fn passage(&self, scene: &Scene, ray: DVec2) -> Option<Passage> {
        let eye = scene.camera.position;
        let [first, second] = self.corners.map(|corner| (corner - eye) / ray);
        let (near, far) = (first.min(second), first.max(second));
        let depths = [near.max_element(), far.min_element()];
        let ahead = if near.x > near.y { ray.with_y(0.0) } else { ray.with_x(0.0) };
        let side = VIEWS.iter().position(|view| view.0.as_dvec2().dot(ahead) > 0.0)?;
        let u = (eye + ray * depths[0] - self.origin).dot(VIEWS[side].1);
        (depths[0] <= depths[1] && depths[1] > 0.0).then(|| Passage {
            block: *self,
            depths,
            texture: self.sides[side],
            u,
            wall: self.wall(scene, side),
        })
    }

    /// The wall that one of its sides is part of, as the cell before that side bounds it.
    fn wall(&self, scene: &Scene, side: usize) -> Option<Wall> {
        let before = self.cell - VIEWS[side].0;
        if !self.has_trims || !before.as_uvec2().cmplt(scene.map.size).all() {
            return None;
        }
        let (sector, [lowest, top]) = (sector_at(scene, before), self.heights);
        let ground = f64::from(sector.floor);
        Some(Wall {
            foot: if self.is_part {
                lowest
            } else if self.is_slab {
                ground
            } else {
                ground.max(lowest)
            },
            top: if top < f64::from(Sector::ENDLESS) { top } else { sector.ceiling.into() },
            lowest,
            place: self.has_variants.then_some((self.cell.as_uvec2(), side as u32)),
        })
    }
}

impl Passage {
    /// For a line of sight that gains `rise` of height for each tile of depth.
    pub(super) fn hit(&self, scene: &Scene, rise: f64) -> Option<Hit> {
        let Self { block, depths: [near, far], texture, u, wall } = *self;
        let eye = scene.camera.eye_height;
        let [first, second] = block.heights.map(|height| (height - eye) / rise);
        let depth = near.max(first.min(second));
        let hit = if depth == near {
            let height = eye + rise * depth;
            let trims = scene.trims().iter().find(|trims| trims.wall == texture);
            let tile = wall.zip(trims).map(|(wall, trims)| wall.tile_at(trims, height));
            let (texture, anchor) = tile.unwrap_or((texture, block.anchor));
            let v = anchor - height;
            Hit {
                depth,
                plane: Plane::Texture(texture),
                uv: Some(DVec2::new(u, v)),
                is_door: block.is_door,
            }
        } else {
            Hit { depth, plane: block.level, uv: None, is_door: block.is_door }
        };
        (depth >= 0.0 && depth <= far.min(first.max(second))).then_some(hit)
    }
}
