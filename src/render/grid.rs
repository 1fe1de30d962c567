//! The GPU's copy of the map. It is uploaded once a room, and after that only its materials change.

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureUsages};

use super::device::{Buffer, Gpu, Resources, Texture, Uploads};
use super::layout::{self, BACKDROP, BLOCK_SIZE, IN_OPEN_BLOCK, PLAIN_COLOUR, SAMPLE_RISE};
use crate::Error;
use crate::scene::{Material, Plane, Scene, Sector, TileMap};

pub(super) struct Grid {
    cells: Buffer,
    sector_buffer: Buffer,
    material_buffer: Buffer,
    clearances: Texture,
    /// The map that was last uploaded. `sectors` and `materials` are those uploaded with it.
    map: Option<Arc<TileMap>>,
    sectors: Vec<layout::Sector>,
    materials: Vec<Material>,
    has_clearances: bool,
    /// For each material that can move, a cell that has it.
    moving_cells: Vec<Option<UVec2>>,
}

/// What has changed in the map since the last frame, as far as shadows can tell.
pub(super) enum Change {
    Everything,
    /// Something has moved in each of these cells.
    Cells(Vec<UVec2>),
}

impl Grid {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let usage = TextureUsages::STORAGE_BINDING;
        Self {
            cells: Buffer::storage(gpu, "cells"),
            sector_buffer: Buffer::storage(gpu, "sectors"),
            material_buffer: Buffer::storage(gpu, "materials"),
            clearances: Texture::new(gpu, "clearances", TextureFormat::R32Uint, usage),
            map: None,
            sectors: Vec::new(),
            materials: Vec::new(),
            has_clearances: false,
            moving_cells: Vec::new(),
        }
    }

    pub(super) fn resources(&self) -> Resources {
        let buffers = [&self.cells, &self.sector_buffer, &self.material_buffer];
        buffers.map(Buffer::resource).into_iter().chain([self.clearances.resource()]).collect()
    }

    pub(super) fn update(&mut self, scene: &Scene, uploads: &mut Uploads) -> Result<Change, Error> {
        let sectors = sectors_of(scene);
        let is_same_room = self.map.take().is_some_and(|map| Arc::ptr_eq(&map, &scene.map))
            && self.sectors == sectors
            && self.materials.iter().map(can_move).eq(scene.materials.iter().map(can_move));
        if !is_same_room {
            self.cells.write(&cell_words(&scene.map))?;
            self.sector_buffer.write(&sectors)?;
            self.material_buffer.reserve_for::<layout::Material>(scene.materials.len() + 1)?;
            self.moving_cells = moving_cells(scene);
            (self.sectors, self.materials, self.has_clearances) = (sectors, Vec::new(), false);
        }
        let old = std::mem::take(&mut self.materials);
        if old != scene.materials {
            let all = scene.materials.iter().map(layout::Material::new);
            let all = Vec::from_iter([layout::Material::EMPTY].into_iter().chain(all));
            uploads.write(&self.material_buffer, 0, &all);
        }
        (self.map, self.materials) = (Some(scene.map.clone()), scene.materials.clone());

        let mut moved = Vec::new();
        for ((old, new), moving_cell) in old.iter().zip(&scene.materials).zip(&self.moving_cells) {
            let Some(cell) = moving_cell.filter(|_| old.part != new.part) else { continue };
            if self.has_clearances && fills_cell(old) != fills_cell(new) {
                let word =
                    self.clearance(&scene.map, (cell.y * scene.map.size.x + cell.x) as usize);
                self.clearances.write(cell, UVec2::ONE, &word.to_le_bytes());
            }
            moved.push(cell);
        }
        if scene.environment.ambient.is_some() && !self.has_clearances {
            let words = (0..scene.map.tiles.len()).map(|index| self.clearance(&scene.map, index));
            let words = Vec::from_iter(words);
            self.clearances.resize(scene.map.size)?;
            self.clearances.write(UVec2::ZERO, scene.map.size, bytemuck::cast_slice(&words));
            self.has_clearances = true;
        }
        Ok(if is_same_room { Change::Cells(moved) } else { Change::Everything })
    }

    pub(super) fn has_windows(&self) -> bool {
        self.materials.iter().any(|material| material.part.is_some_and(|part| part.is_see_through))
    }

    /// The height of the tallest thing in the map. With any indoor sector, that is endless.
    pub(super) fn highest(&self) -> f32 {
        let top = |sector: &layout::Sector| match sector.ceiling < Sector::ENDLESS {
            true => sector.roof,
            false => sector.top.max(sector.floor),
        };
        self.sectors.iter().map(top).fold(f32::MIN, f32::max)
    }

    /// The heights between which the map's surfaces can look up shadows.
    pub(super) fn heights(&self) -> Range<f32> {
        let each = |sector: &layout::Sector| {
            [sector.floor, sector.top, sector.ceiling - SAMPLE_RISE, sector.ceiling, sector.roof]
        };
        let all = || self.sectors.iter().flat_map(each).filter(|&at| at < Sector::ENDLESS / 2.0);
        all().fold(f32::MAX, f32::min)..all().fold(f32::MIN, f32::max)
    }

    /// One cell's solid heights, packed as `clearance_of` in `shadows.wgsl` reads them.
    fn clearance(&self, map: &TileMap, index: usize) -> u32 {
        let sector = self.sectors[map.terrain.as_ref().map_or(0, |it| it.cells[index].into())];
        let material = usize::from(map.tiles[index]).checked_sub(1).map(|at| &self.materials[at]);
        let ground = if material.is_some_and(fills_cell) { sector.top } else { sector.floor };
        let sixteenths = |height: f32| (((height + 16.0) * 16.0) as u32).min(0x7fff);
        let has_box = material.is_some_and(can_move);
        sixteenths(ground) | sixteenths(sector.ceiling) << 15 | u32::from(has_box) << 30
    }
}

/// The panorama that shows overhead or through holes in the roof, or black if there is none.
pub(super) fn sky_paint(scene: &Scene) -> u32 {
    let own = scene.map.terrain.iter().flat_map(|terrain| &terrain.sectors);
    let mut overhead =
        [scene.environment.ceiling].into_iter().chain(own.map(|it| it.ceiling_plane));
    overhead
        .find(|plane| matches!(plane, Plane::Sky(_)))
        .map_or(PLAIN_COLOUR | BACKDROP, layout::paint)
}

pub(super) fn void_paint(scene: &Scene) -> u32 {
    PLAIN_COLOUR | BACKDROP | layout::pack_rgb(scene.void_colour())
}

fn can_move(material: &Material) -> bool {
    material.part.is_some_and(|part| !part.is_see_through)
}

fn fills_cell(material: &Material) -> bool {
    material.part.is_none_or(|part| part.bounds == Some([Vec2::ZERO, Vec2::ONE]))
}

fn sectors_of(scene: &Scene) -> Vec<layout::Sector> {
    let (flat, void_paint) = ([Sector::flat(scene.environment)], void_paint(scene));
    let sectors = scene.map.terrain.as_ref().map_or(&flat[..], |terrain| &terrain.sectors);
    sectors
        .iter()
        .map(|sector| layout::Sector::new(sector, scene.materials[0].textures, void_paint))
        .collect()
}

fn moving_cells(scene: &Scene) -> Vec<Option<UVec2>> {
    let (mut moving_cells, width) = (vec![None; scene.materials.len()], scene.map.size.x);
    for (index, &tile) in (0..).zip(&scene.map.tiles).filter(|(_, tile)| **tile > 0) {
        let material = usize::from(tile) - 1;
        if can_move(&scene.materials[material]) {
            moving_cells[material] = Some(UVec2::new(index % width, index / width));
        }
    }
    moving_cells
}

/// Each cell's material and sector, and whether a ray can leap over the block that it is in.
fn cell_words(map: &TileMap) -> Vec<u32> {
    let mut words = Vec::from_iter(map.tiles.iter().map(|&tile| u32::from(tile)));
    for (word, &sector) in words.iter_mut().zip(map.terrain.iter().flat_map(|it| &it.cells)) {
        *word |= u32::from(sector) << 16;
    }
    let (width, side) = (map.size.x as usize, BLOCK_SIZE as usize);
    for band in words.chunks_exact_mut(width * side) {
        for left in (0..width / side).map(|block| block * side) {
            let (first, rows) = (band[left], (0..side).map(|y| y * width + left));
            let is_alike = |row: usize| band[row..row + side].iter().all(|&word| word == first);
            if first & 0xffff == 0 && rows.clone().all(is_alike) {
                rows.for_each(|row| band[row..row + side].fill(first | IN_OPEN_BLOCK));
            }
        }
    }
    words
}
