//! The GPU's copy of the map. It is uploaded once a room, and after that only its materials and its
//! lifts change.

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureUsages};

use super::cell_runs::{self, CellRun};
use super::device::{Buffer, Gpu, Resources, Texture, Uploads};
use super::layout::{
    self, BACKDROP, BLOCK_SIZE, CLEARANCE_STEPS, IN_OPEN_BLOCK, PLAIN_COLOUR, SAMPLE_RISE,
};
use crate::Error;
use crate::scene::{Lift, Material, Plane, Scene, Sector, TileMap};

pub(super) struct Grid {
    cells: Buffer,
    sector_buffer: Buffer,
    material_buffer: Buffer,
    trims: Buffer,
    clearances: Texture,
    /// The map that was last uploaded. `sectors`, `materials` and `lifts` are as the GPU has them.
    map: Option<Arc<TileMap>>,
    sectors: Vec<layout::Sector>,
    materials: Vec<Material>,
    lifts: Vec<Lift>,
    has_clearances: bool,
    /// For each material that can move, a cell that has it.
    moving_cells: Vec<Option<UVec2>>,
    lift_cells: Vec<Vec<CellRun>>,
}

/// What has changed in the map since the last frame, as far as shadows can tell.
pub(super) enum Change {
    Everything,
    /// Something has moved in each of these cells.
    Cells(Vec<CellRun>),
}

impl Grid {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let usage = TextureUsages::STORAGE_BINDING;
        Self {
            cells: Buffer::storage(gpu, "cells"),
            sector_buffer: Buffer::storage(gpu, "sectors"),
            material_buffer: Buffer::storage(gpu, "materials"),
            trims: Buffer::storage(gpu, "trims"),
            clearances: Texture::new(gpu, "clearances", TextureFormat::R32Uint, usage),
            map: None,
            sectors: Vec::new(),
            materials: Vec::new(),
            lifts: Vec::new(),
            has_clearances: false,
            moving_cells: Vec::new(),
            lift_cells: Vec::new(),
        }
    }

    pub(super) fn resources(&self) -> Resources {
        let buffers = [&self.cells, &self.sector_buffer, &self.material_buffer, &self.trims];
        buffers.map(Buffer::resource).into_iter().chain([self.clearances.resource()]).collect()
    }

    pub(super) fn update(&mut self, scene: &Scene, uploads: &mut Uploads) -> Result<Change, Error> {
        let sector_of = |lift: &Lift| lift.sector;
        let is_same_room = self.map.take().is_some_and(|map| Arc::ptr_eq(&map, &scene.map))
            && self.lifts.iter().map(sector_of).eq(scene.lifts.iter().map(sector_of))
            && self.sectors == sectors_of(scene, &self.lifts)
            && self.materials.iter().map(can_move).eq(scene.materials.iter().map(can_move));
        if !is_same_room {
            let sectors = sectors_of(scene, &scene.lifts);
            self.cells.write(&cell_words(&scene.map))?;
            self.sector_buffer.write(&sectors)?;
            if !scene.trims().is_empty() {
                self.trims.write(&layout::Trims::table(scene))?;
            }
            self.material_buffer.reserve_for::<layout::Material>(scene.materials.len() + 1)?;
            self.moving_cells = moving_cells(scene);
            (self.lifts, self.lift_cells) = (scene.lifts.clone(), cell_runs::of_lifts(scene));
            (self.sectors, self.materials, self.has_clearances) = (sectors, Vec::new(), false);
        }
        let old = std::mem::take(&mut self.materials);
        if old != scene.materials {
            let all = scene.materials.iter().map(layout::Material::new);
            let all = Vec::from_iter([layout::Material::EMPTY].into_iter().chain(all));
            uploads.write(&self.material_buffer, 0, &all);
        }
        (self.map, self.materials) = (Some(scene.map.clone()), scene.materials.clone());

        let mut moved = self.move_lifts(scene, uploads);
        for ((old, new), moving_cell) in old.iter().zip(&scene.materials).zip(&self.moving_cells) {
            let Some(cell) = moving_cell.filter(|_| old.part != new.part) else { continue };
            let run = CellRun { first: cell, length: 1 };
            if fills_cell(old) != fills_cell(new) {
                self.update_clearances(&scene.map, run, uploads);
            }
            moved.push(run);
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

    /// Uploads the lifts that have moved, and returns their cells.
    fn move_lifts(&mut self, scene: &Scene, uploads: &mut Uploads) -> Vec<CellRun> {
        let mut moved = Vec::new();
        for ((old, new), cells) in self.lifts.iter().zip(&scene.lifts).zip(&self.lift_cells) {
            if old.floor != new.floor {
                let index = usize::from(new.sector);
                self.sectors[index].lift_to(new);
                uploads.write(&self.sector_buffer, index, &self.sectors[index..=index]);
                moved.extend(cells);
            }
        }
        self.lifts.clone_from(&scene.lifts);
        moved.iter().for_each(|&run| self.update_clearances(&scene.map, run, uploads));
        moved
    }

    /// Uploads the clearances of a run of cells that are all alike.
    fn update_clearances(&self, map: &TileMap, run: CellRun, uploads: &mut Uploads) {
        if self.has_clearances {
            let word = self.clearance(map, (run.first.y * map.size.x + run.first.x) as usize);
            uploads.write_row(&self.clearances, run.first, &vec![word; run.length as usize]);
        }
    }

    pub(super) fn has_trims(&self) -> bool {
        self.map.iter().flat_map(|map| &map.terrain).any(|terrain| !terrain.trims.is_empty())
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

    /// The heights between which the map's surfaces can look up shadows. They take in all that a
    /// lift can reach, so that the shadow maps keep their places as it moves.
    pub(super) fn heights(&self) -> Range<f32> {
        let each = |sector: &layout::Sector| {
            [sector.floor, sector.top, sector.ceiling - SAMPLE_RISE, sector.ceiling, sector.roof]
        };
        let all = || {
            let still = self.sectors.iter().flat_map(each).filter(|&at| at < Sector::ENDLESS / 2.0);
            still.chain(self.lifts.iter().flat_map(|lift| lift.range))
        };
        all().fold(f32::MAX, f32::min)..all().fold(f32::MIN, f32::max)
    }

    /// One cell's solid heights, packed as `clearance_of` in `shadows.wgsl` reads them.
    fn clearance(&self, map: &TileMap, index: usize) -> u32 {
        let sector = self.sectors[map.terrain.as_ref().map_or(0, |it| it.cells[index].into())];
        let material = usize::from(map.tiles[index]).checked_sub(1).map(|at| &self.materials[at]);
        let ground = if material.is_some_and(fills_cell) { sector.top } else { sector.floor };
        let steps = |height: f32| (((height + 16.0) * CLEARANCE_STEPS) as u32).min(0x7fff);
        let has_box = material.is_some_and(can_move);
        steps(ground) | steps(sector.ceiling) << 15 | u32::from(has_box) << 30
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

fn sectors_of(scene: &Scene, lifts: &[Lift]) -> Vec<layout::Sector> {
    let (flat, void_paint) = ([Sector::flat(scene.environment)], void_paint(scene));
    let sectors = scene.map.terrain.as_ref().map_or(&flat[..], |terrain| &terrain.sectors);
    let convert = |sector| layout::Sector::new(sector, scene.materials[0].textures, void_paint);
    let mut sectors = Vec::from_iter(sectors.iter().map(convert));
    lifts.iter().for_each(|lift| sectors[usize::from(lift.sector)].lift_to(lift));
    sectors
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
