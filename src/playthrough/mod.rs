//! A level being played: loading it, feeding it commands, and showing it as a [`Scene`].

pub(crate) mod campaign;
mod load;
pub(crate) mod poses;
mod scenery;
pub(crate) mod script;
mod state;
mod textures;
mod watch;

use glam::DVec2;

use crate::Error;
use crate::game::{Command, Event, Game, Player, Status};
use crate::level::{Pose, Room, Start};
use crate::scene::{Camera, Filter, Scene};
pub(crate) use load::{LoadOptions, Loaded, read_draft};
use scenery::Scenery;
pub(crate) use scenery::ViewOptions;
use script::Recording;
pub(crate) use state::State;
pub(crate) use watch::Watcher;

/// How long a new room takes to come up from black.
const FADE_TICKS: f64 = 15.0;
/// How dark the picture is once the game is won.
const FADE_WHEN_WON: f32 = 0.6;

pub(crate) struct Playthrough {
    loaded: Loaded,
    view: ViewOptions,
    scenery: Scenery,
    game: Game,
    /// The player a tick ago, for frames that fall between ticks.
    earlier: Player,
    /// The tick on which the player came into this room from another.
    entered: Option<u64>,
    recording: Option<Recording>,
}

impl Playthrough {
    /// `start` must be on the floor of one of the level's rooms.
    pub(crate) fn new(loaded: Loaded, start: Start, view: ViewOptions) -> Self {
        let game = Game::new(loaded.level.clone(), start);
        Self {
            scenery: Scenery::new(&loaded, &game),
            earlier: game.player,
            entered: None,
            recording: None,
            game,
            loaded,
            view,
        }
    }

    /// The current stage.
    pub(crate) fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    #[cfg(test)]
    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn room(&self) -> &Room {
        self.game.surroundings().room
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game.status != Status::Playing
    }

    pub(crate) fn state(&self) -> State {
        State::of(&self.game)
    }

    pub(crate) fn set_filter(&mut self, filter: Filter) {
        self.view.filter = filter;
    }

    /// Every command from now on also goes to `recording`.
    pub(crate) fn record_to(&mut self, recording: Recording) {
        self.recording = Some(recording);
    }

    pub(crate) fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
    }

    /// Fails if the next stage cannot be loaded, or the recording cannot be written.
    pub(crate) fn tick(&mut self, command: Command) -> Result<(), Error> {
        self.earlier = self.game.player;
        if self.is_over() {
            return Ok(());
        }
        if let Some(recording) = &mut self.recording {
            recording.add(command)?;
        }
        match self.game.tick(command) {
            Some(Event::EnteredRoom) => self.cut_to_new_room(),
            Some(Event::ReachedExit) => match campaign::next_after(&self.loaded)? {
                Some(next) => {
                    self.game.start_stage(next.level.clone());
                    self.loaded = next;
                    self.cut_to_new_room();
                }
                None => self.game.status = Status::Won,
            },
            None if self.scenery.is_stale(&self.game) => {
                self.scenery = Scenery::new(&self.loaded, &self.game)
            }
            None => {}
        }
        Ok(())
    }

    /// Swaps in an edited version of the stage, from the same spot.
    pub(crate) fn replace_level(&mut self, loaded: Loaded) {
        self.game.replace_level(loaded.level.clone());
        self.loaded = loaded;
        self.cut_to_new_room();
        self.entered = None;
    }

    fn cut_to_new_room(&mut self) {
        self.scenery = Scenery::new(&self.loaded, &self.game);
        self.earlier = self.game.player;
        self.entered = Some(self.game.tick);
    }

    /// The view after the latest tick.
    pub(crate) fn scene(&self) -> Scene {
        self.scene_between_ticks(1.0, DVec2::ZERO)
    }

    /// The view at `progress` of the way, from 0 to 1, from the previous tick to the latest,
    /// turned further by `lead`: degrees right and up that the mouse is ahead of that.
    pub(crate) fn scene_between_ticks(&self, progress: f64, lead: DVec2) -> Scene {
        let (progress, lead) = if self.is_over() { (1.0, DVec2::ZERO) } else { (progress, lead) };
        // Measured back from the latest tick, which a progress of 1 then gives exactly.
        let blend = |from: f64, to: f64| to + (from - to) * (1.0 - progress);
        let (from, to) = (self.earlier.pose(), self.game.player.pose());
        let shortest_turn = (to.yaw - from.yaw + 180.0).rem_euclid(360.0) - 180.0;
        let pose = Pose {
            x: blend(from.x, to.x),
            y: blend(from.y, to.y),
            yaw: blend(to.yaw - shortest_turn, to.yaw) + lead.x,
            pitch: (blend(from.pitch, to.pitch) + lead.y).clamp(-Pose::MAX_PITCH, Pose::MAX_PITCH),
        };
        let camera =
            self.camera(pose, blend(self.earlier.eye_height(), self.game.player.eye_height()));
        let fading_in = self.entered.map_or(0.0, |entered| {
            1.0 - ((self.game.tick - entered) as f64 + progress) / FADE_TICKS
        });
        let fade = if self.is_over() { FADE_WHEN_WON } else { fading_in.max(0.0) as f32 };
        Scene { fade, ..self.scenery.scene(&self.game, progress, camera, self.view) }
    }

    /// The room as it is now, from any pose on its floor.
    pub(crate) fn scene_from(&self, pose: Pose) -> Scene {
        self.scenery.scene(
            &self.game,
            1.0,
            self.camera(pose, self.game.player.eye_height()),
            self.view,
        )
    }

    /// A view of each room, so that the shaders it needs can be compiled before play.
    pub(crate) fn previews(&self) -> impl Iterator<Item = Scene> {
        let mut game = self.game.clone();
        (0..game.level.rooms.len()).map(move |room| {
            game.room = room;
            let camera = self.camera(game.level.rooms[room].entry, game.player.eye_height());
            Scenery::new(&self.loaded, &game).scene(&game, 1.0, camera, self.view)
        })
    }

    fn camera(&self, pose: Pose, eye_height: f64) -> Camera {
        Camera {
            position: pose.position(),
            forward: pose.forward(),
            pitch: pose.pitch,
            eye_height,
            field_of_view: self.view.field_of_view,
        }
    }
}
