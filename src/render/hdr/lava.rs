//! The lights that a molten liquid has along its banks.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};

use crate::render::layout::MOLTEN_GLOW;
use crate::render::pictures::Pictures;
use crate::scene::{Light, Plane, Scene, Terrain, TileMap};

/// Each block of this side that has a bank gets one light.
const BLOCK: i32 = 2;
/// The lights are found again when the camera enters another square of this side.
const SQUARE: i32 = 8;
/// A light fades out over the last quarter of this distance from the camera.
const REACH: f32 = 32.0;
const MOST_LIGHTS: usize = 96;
const RADIUS: f32 = 3.0;
const HEIGHT: f32 = 0.4;
const STRENGTH: f32 = 0.55;

#[derive(Default)]
pub(super) struct LavaLights {
    /// The map and the camera's square, the lights round that, and how far they are complete.
    found: Option<(Arc<TileMap>, IVec2, Vec<Light>, f32)>,
}

impl LavaLights {
    pub(super) fn near_camera(&mut self, scene: &Scene, pictures: &Pictures) -> Vec<Light> {
        let Some(terrain) = scene.map.terrain.as_ref().filter(|_| scene.has_liquid()) else {
            return Vec::new();
        };
        let camera = scene.camera.position.as_vec2();
        let square = camera.as_ivec2() / SQUARE;
        self.found.take_if(|(map, old, ..)| !Arc::ptr_eq(map, &scene.map) || *old != square);
        let (.., lights, reach) = self.found.get_or_insert_with(|| {
            let middle = square * SQUARE + SQUARE / 2;
            let mut lights = on_banks(&scene.map, terrain, pictures, middle);
            let distance = |light: &Light| light.position.distance(middle.as_vec2());
            let mut distances = Vec::from_iter(lights.iter().map(distance));
            distances.sort_by(f32::total_cmp);
            let complete = distances.get(MOST_LIGHTS).copied().unwrap_or(f32::MAX);
            // They stay in the map's order, so that most keep their shadow maps' pages.
            lights.retain(|light| distance(light) < complete);
            (scene.map.clone(), square, lights, REACH.min(complete - SQUARE as f32 / 2.0))
        });
        let faded = |light: &Light| {
            let kept = (4.0 - 4.0 * light.position.distance(camera) / *reach).clamp(0.0, 1.0);
            Light { colour: light.colour * kept, ..*light }
        };
        lights.iter().map(faded).collect()
    }
}

/// A light for each block within reach of `middle` that has a molten cell beside one that is not.
fn on_banks(map: &TileMap, terrain: &Terrain, pictures: &Pictures, middle: IVec2) -> Vec<Light> {
    let molten = |cell: IVec2| {
        let size = map.size.as_ivec2();
        (cell.cmpge(IVec2::ZERO) & cell.cmplt(size)).all().then_some(())?;
        let sector =
            &terrain.sectors[usize::from(terrain.cells[(cell.y * size.x + cell.x) as usize])];
        let (true, Plane::Texture(texture)) = (sector.is_liquid, sector.floor_plane) else {
            return None;
        };
        let average = pictures.average(texture);
        (average.w > MOLTEN_GLOW).then_some((sector, average.truncate()))
    };
    let light = |cell: IVec2| {
        let (sector, colour) = molten(cell)?;
        let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        sides.iter().any(|&side| molten(cell + side).is_none()).then_some(())?;
        let position = cell.as_vec2() + Vec2::splat(0.5);
        Some(Light {
            position,
            height: sector.floor + HEIGHT.min((sector.ceiling - sector.floor) / 2.0),
            anchor: Some(position),
            casts_shadows: true,
            radius: RADIUS,
            colour: colour / colour.max_element().max(1e-3) * Vec3::splat(STRENGTH),
        })
    };
    let reach = (REACH as i32 + SQUARE) / BLOCK;
    let square = |side: i32| (0..side * side).map(move |at| IVec2::new(at % side, at / side));
    let blocks = square(2 * reach).map(|block| middle + (block - reach) * BLOCK);
    blocks.filter_map(|corner| square(BLOCK).find_map(|cell| light(corner + cell))).collect()
}
