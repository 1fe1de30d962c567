//! What a playthrough gives the screen and the speakers.

use std::path::Path;

use glam::{DVec2, UVec2};

use super::Playthrough;
use super::ruleset::MUSIC_PREFIX;
use super::scenery::{Gallery, Instant, Scenery, ViewOptions};
use crate::level::Pose;
use crate::rules::Id;
use crate::rules::text::Strings;
use crate::scene::{Quad, Scene};
use crate::ui::{self, readout::Tally};

impl Playthrough {
    pub(crate) fn view_mut(&mut self) -> &mut ViewOptions {
        &mut self.view
    }

    pub(crate) fn strings(&self) -> &Strings {
        &self.game.rules.strings
    }

    pub(super) fn is_armed(&self) -> bool {
        !self.is_plain() || self.view.shows_hud == Some(true)
    }

    fn at(&self, progress: f64) -> Instant<'_> {
        Instant {
            game: &self.game,
            earlier: &self.earlier,
            scenery: &self.scenery,
            gallery: self
                .gallery
                .get_or_init(|| Gallery::new(&self.loaded, &self.game, self.is_armed())),
            feedback: &self.feedback,
            view: self.view,
            is_armed: self.is_armed(),
            progress: if self.is_over() { 1.0 } else { progress },
        }
    }

    /// The view after the latest tick, without the HUD.
    pub(crate) fn scene(&self) -> Scene {
        self.scene_between_ticks(1.0, DVec2::ZERO)
    }

    /// The same with the HUD, for a picture of this size.
    pub(crate) fn frame(&self, size: UVec2) -> Scene {
        Scene { overlay: self.overlay(size, 1.0), ..self.scene() }
    }

    /// The view at `progress` of the way, from 0 to 1, from the previous tick to the latest,
    /// turned further by `lead`: degrees right and up that the mouse is ahead of that.
    pub(crate) fn scene_between_ticks(&self, progress: f64, lead: DVec2) -> Scene {
        self.at(progress).scene(if self.is_over() { DVec2::ZERO } else { lead })
    }

    /// The room as it is now, from any pose on its floor.
    pub(crate) fn scene_from(&self, pose: Pose) -> Scene {
        self.at(1.0).scene_from(pose)
    }

    /// The frame that a player at `pose` would have, HUD and all.
    pub(crate) fn frame_from(&self, pose: Pose, size: UVec2) -> Scene {
        let mut game = self.game.clone();
        game.now.player.move_to(pose);
        let instant = Instant { game: &game, ..self.at(1.0) };
        Scene { overlay: self.hud(&instant, size), ..instant.scene_from(pose) }
    }

    /// The HUD, if it is shown.
    pub(crate) fn overlay(&self, size: UVec2, progress: f64) -> Vec<Quad> {
        self.hud(&self.at(progress), size)
    }

    fn hud(&self, instant: &Instant, size: UVec2) -> Vec<Quad> {
        match self.view.shows_hud.unwrap_or(!self.is_plain()) {
            true => ui::hud(&instant.readout(), self.strings(), size, self.view.hud),
            false => Vec::new(),
        }
    }

    /// A view of each room, so that the shaders it needs can be compiled before play.
    pub(crate) fn previews(&self) -> impl Iterator<Item = Scene> {
        let (mut game, feedback) = (self.game.clone(), Default::default());
        (0..game.level.rooms.len()).map(move |room| {
            game.now.room = room;
            let instant = Instant {
                game: &game,
                scenery: &Scenery::new(&game),
                feedback: &feedback,
                ..self.at(1.0)
            };
            instant.scene_from(game.level.rooms[room].entry)
        })
    }

    /// Those since the last call, each with its place unless it is the player's own.
    pub(crate) fn take_sounds(&mut self) -> Vec<(String, Option<DVec2>)> {
        std::mem::take(&mut self.feedback.sounds)
    }

    /// The name of the sound that should be looping.
    pub(crate) fn music(&self) -> Option<String> {
        let (room, rules) = (self.room(), &self.game.rules);
        let boss = self.game.boss().and_then(|boss| rules.monsters[&boss.kind].phases.as_ref());
        let own = room.music.as_ref().map(|track| format!("{MUSIC_PREFIX}{track}"));
        let regions = || Some(rules.regions[&Id::new(room.region.clone()?)].music.clone());
        boss.map(|phases| phases.music.clone()).or(own).or_else(regions)
    }

    /// Its `@NAME`, or else the tables' name for its number, or else its file's.
    pub(crate) fn stage_name(&self) -> String {
        let (level, rules) = (&self.loaded.level, &self.game.rules);
        let by_number = level.number.map(|number| rules.strings.get(&rules.stage(number).name));
        let file = self.loaded.path.as_deref().and_then(Path::file_name).unwrap_or_default();
        level
            .name
            .as_deref()
            .or(by_number)
            .map_or_else(|| file.to_string_lossy().into_owned(), str::to_owned)
    }

    pub(super) fn count_up(&self) -> Tally {
        let (level, now) = (&self.loaded.level, &self.game.now);
        let total =
            |count: &dyn Fn(usize) -> usize| (0..now.rooms.len()).map(count).sum::<usize>() as u32;
        let enemies = total(&|room| now.rooms[room].enemies.len());
        Tally {
            stage: level.number.unwrap_or(1),
            name: self.stage_name(),
            kills: (enemies - total(&|room| now.rooms[room].living().count()), enemies),
            secrets: (
                total(&|room| now.rooms[room].slides.len()),
                total(&|room| level.rooms[room].secrets.len()),
            ),
            ticks: now.tick - now.stage_began,
            score: now.kit.score,
        }
    }
}
