//! The parts of a scene that take time to build and seldom change: the map and its still sprites.

use std::sync::Arc;

use glam::DVec2;

use super::materials::MaterialPalette;
use super::sectors::{self, LiftSector};
use crate::game::Game;
use crate::level::PlacedSprite;
use crate::scene::{Label, Lift, Sector, Sprite, TileMap};

#[derive(Clone, Debug)]
pub(super) struct StaticScene {
    built_for: Revision,
    pub(super) map: Arc<TileMap>,
    pub(super) palette: MaterialPalette,
    pub(super) sprites: Arc<[Sprite]>,
    /// The sprites that stand on lifts, and so are not still.
    pub(super) riders: Vec<Sprite>,
    lift_sectors: Vec<LiftSector>,
}

/// The index of the room, how many secret walls have been pushed in it, and how many of its tidal
/// floors are under the sea.
type Revision = [usize; 3];

fn revision(game: &Game) -> Revision {
    let around = game.surroundings();
    let flooded = (0..around.room.lifts.len()).filter(|&lift| around.is_flooded(lift));
    [game.state.room, around.room_state.slides.len(), flooded.count()]
}

impl StaticScene {
    pub(super) fn new(game: &Game) -> Self {
        let around = game.surroundings();
        let (tiles, palette) = MaterialPalette::lay_out(around, &game.level.textures);
        let size = around.room.tiles.size().as_uvec2();
        let (terrain, lift_sectors) = sectors::lay_out(around, &game.level.textures.trims).unzip();
        let sprite = |each: &PlacedSprite| Sprite {
            position: each.cell.as_vec2() + 0.5,
            texture: each.texture,
            yaw: each.facing.yaw() as f32,
            size: each.size,
            foot: around.room.floor_height(each.cell).tiles(),
            label: Label::Prop,
        };
        let rides = |each: &&PlacedSprite| around.room.lift_at(each.cell).is_some();
        let all = around.room.sprites.iter();
        Self {
            built_for: revision(game),
            map: Arc::new(TileMap { size, tiles, terrain }),
            palette,
            sprites: all.clone().filter(|each| !rides(each)).map(sprite).collect(),
            riders: all.filter(rides).map(sprite).collect(),
            lift_sectors: lift_sectors.unwrap_or_default(),
        }
    }

    /// Where the moving sectors are at `progress` through the latest tick.
    pub(super) fn lifts(&self, game: &Game, progress: f64) -> Vec<Lift> {
        let around = game.surroundings();
        let lift = |&LiftSector { sector, lift }: &LiftSector| Lift {
            sector,
            floor: around.room_state.lifts[lift].floor(progress) as f32,
            range: around.room.lifts[lift].range().map(|height| height as f32),
        };
        self.lift_sectors.iter().map(lift).collect()
    }

    /// The height of the ceiling over a position. A flat room sets no limit.
    pub(super) fn ceiling_at(&self, position: DVec2) -> f32 {
        let (map, cell) = (&self.map, position.as_uvec2().min(self.map.size - 1));
        map.terrain.as_ref().map_or(Sector::ENDLESS, |terrain| {
            let sector = terrain.cells[(cell.y * map.size.x + cell.x) as usize];
            terrain.sectors[usize::from(sector)].ceiling
        })
    }

    pub(super) fn is_stale(&self, game: &Game) -> bool {
        self.built_for != revision(game)
    }
}
