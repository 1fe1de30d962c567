//! The workloads that the benchmark draws. The command line and the JSON call them scenes.

use std::sync::Arc;

use clap::ValueEnum;
use glam::UVec2;
use image::imageops::{self, FilterType};

use crate::Error;
use crate::app::Playthrough;
use crate::content::{LoadOptions, LoadedLevel, campaign};
use crate::game::{Button, Command};
use crate::level::{Pose, Start};
use crate::scene::{Filter, Scene, Texture};
use crate::view::ViewOptions;

const WALLS: &str =
    "NO builtin:brick\nSO builtin:ashlar\nWE builtin:cobble\nEA builtin:timber\nS builtin:urn\n";
const FLAT: &str = "F 74,66,58\nC 34,38,50\n";
const TEXTURED: &str = "FT builtin:cobble\nCT builtin:timber\nFOG 0,0,0 16\n";
const PILLARS: &str = include_str!("pillars.txt");
const HALLS: &str = include_str!("halls.cub");
const VISTA: &str = include_str!("vista.cub");
const TEXTURE_SIDE: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum BuiltinWorkload {
    /// A 24x24 pillared room with 64-texel walls, a flat floor and ceiling, and 8 sprites
    Classic,
    /// The same with a textured floor and ceiling, and darkness in the distance
    Full,
    /// A lit room of the campaign in a fight, with the HUD
    Game,
    /// A hall with a sprite on each of 50,000 cells
    Crowd,
    /// Long rays in an open 4096x4096 map
    Vast,
    /// A lit fight in a tall hall with stairs and galleries, with the HUD
    Halls,
    /// An open landscape of towers and terraces
    Vista,
}

impl BuiltinWorkload {
    pub(crate) fn is_flat(self) -> bool {
        !matches!(self, Self::Halls | Self::Vista)
    }
}

/// What a benchmark draws: a room, and the spot in it where the camera goes round.
pub(crate) struct Workload {
    pub(crate) name: String,
    playthrough: Playthrough,
}

impl Workload {
    pub(crate) fn new(name: String, loaded: LoadedLevel, filter: Filter) -> Self {
        let start = loaded.level.start;
        Self::at(name, loaded, start, filter)
    }

    fn at(name: String, loaded: LoadedLevel, start: Start, filter: Filter) -> Self {
        let view = ViewOptions { filter, ..ViewOptions::default() };
        Self { name, playthrough: Playthrough::new(loaded, start, view) }
    }

    pub(crate) fn builtin(builtin: BuiltinWorkload, filter: Filter) -> Result<Self, Error> {
        let name = format!("{builtin:?}").to_lowercase();
        let text = match builtin {
            BuiltinWorkload::Classic => [WALLS, FLAT, PILLARS].concat(),
            BuiltinWorkload::Full => [WALLS, TEXTURED, PILLARS].concat(),
            BuiltinWorkload::Game => return Self::foundry(name, filter)?.in_a_fight(),
            BuiltinWorkload::Halls => return Self::from_text(name, HALLS, filter)?.in_a_fight(),
            BuiltinWorkload::Vista => return Self::from_text(name, VISTA, filter),
            BuiltinWorkload::Crowd => [WALLS, FLAT, &hall(226, "2")].concat(),
            BuiltinWorkload::Vast => [WALLS, FLAT, &hall(4096, "0")].concat(),
        };
        let mut loaded = LoadedLevel::from_text(&format!("{name}.cub"), &text)?;
        let shrink = |texture: &Arc<Texture>| {
            let image = imageops::resize(
                &texture.whole_sheet(),
                TEXTURE_SIDE,
                TEXTURE_SIDE,
                FilterType::Nearest,
            );
            Arc::new(Texture::new(image, texture.frames, texture.directions))
        };
        loaded.textures = loaded.textures.iter().map(shrink).collect();
        // These stand for a user's own textures, which have no variants in a flat room.
        Arc::make_mut(&mut loaded.level).textures.trims.clear();
        Ok(Self::new(name, loaded, filter))
    }

    fn from_text(name: String, text: &str, filter: Filter) -> Result<Self, Error> {
        let loaded = LoadedLevel::from_text(&format!("{name}.cub"), text)?;
        Ok(Self::new(name, loaded, filter))
    }

    /// The yard of the campaign's third stage.
    fn foundry(name: String, filter: Filter) -> Result<Self, Error> {
        let start = Start { room: 1, pose: Pose::new(8.5, 10.5, 90.0) };
        Ok(Self::at(name, campaign::stage(3, LoadOptions::default())?, start, filter))
    }

    /// The player stands and shoots, while the room's monsters close in.
    fn in_a_fight(mut self) -> Result<Self, Error> {
        const TICKS: u32 = 100;
        let mut command = Command::default();
        command.buttons.press(Button::Fire);
        (0..TICKS).try_for_each(|_| self.playthrough.tick(command)).map(|()| self)
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.playthrough.room().is_flat()
    }

    pub(crate) fn scene_at_angle(&self, degrees: f64, size: UVec2) -> Scene {
        let pose = self.playthrough.game().state.player.pose();
        self.playthrough.frame_from(Pose { yaw: pose.yaw + degrees, ..pose }, size)
    }
}

/// A walled square of `cell`, with the player in the middle.
fn hall(side: usize, cell: &str) -> String {
    let (wall, half) = ("1".repeat(side), side / 2 - 1);
    let row = format!("1{}1\n", cell.repeat(side - 2));
    let middle = format!("1{}N{}1\n", cell.repeat(half), cell.repeat(half - 1));
    format!("{wall}\n{}{middle}{}{wall}\n", row.repeat(half), row.repeat(half - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// These two workloads depend on the campaign and its tables, which can change.
    #[test]
    fn the_game_and_halls_workloads_are_lit_fights_with_a_hud() {
        for builtin in [BuiltinWorkload::Game, BuiltinWorkload::Halls] {
            let workload = Workload::builtin(builtin, Filter::Nearest).unwrap();
            let scene = workload.scene_at_angle(0.0, UVec2::new(1920, 1080));
            let is_near =
                |position: glam::Vec2| position.as_dvec2().distance(scene.camera.position) < 7.0;
            let monsters = scene.actors.iter().filter(|actor| {
                scene.textures[actor.sprite.texture as usize].directions == 8
                    && is_near(actor.sprite.position)
            });
            assert!(monsters.count() >= 2 && !workload.playthrough.is_over());
            assert!(scene.environment.ambient.is_some() && scene.lights.len() >= 8);
            assert!(scene.overlay.len() >= 50, "{}", scene.overlay.len());
            assert_eq!(scene.map.terrain.is_none(), builtin.is_flat());
        }
    }
}
