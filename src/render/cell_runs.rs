//! Runs of cells along a row of the map, in which a lift is uploaded and its shadows are dropped.

use std::collections::HashMap;

use glam::UVec2;

use crate::scene::Scene;

#[derive(Clone, Copy)]
pub(super) struct CellRun {
    /// Its westernmost cell.
    pub(super) first: UVec2,
    pub(super) length: u32,
}

/// The cells of each of a scene's lifts.
pub(super) fn of_lifts(scene: &Scene) -> Vec<Vec<CellRun>> {
    let mut runs = vec![Vec::new(); scene.lifts.len()];
    let Some(terrain) = scene.map.terrain.as_ref().filter(|_| !runs.is_empty()) else {
        return runs;
    };
    let lift_of: HashMap<u16, usize> = scene.lifts.iter().map(|it| it.sector).zip(0..).collect();
    for (y, row) in (0..).zip(terrain.cells.chunks_exact(scene.map.size.x as usize)) {
        let mut x = 0;
        for alike in row.chunk_by(|left, right| left == right) {
            let length = alike.len() as u32;
            if let Some(&lift) = lift_of.get(&alike[0]) {
                runs[lift].push(CellRun { first: UVec2::new(x, y), length });
            }
            x += length;
        }
    }
    runs
}
