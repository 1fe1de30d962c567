//! A level being played: loading it, feeding it commands, and showing it as a [`Scene`].

mod load;
pub(crate) mod poses;
mod scenery;
pub(crate) mod script;
mod state;
mod textures;

use crate::Error;
use crate::game::{Command, Game, Player};
use crate::level::{Pose, Start};
use crate::scene::Scene;
pub(crate) use load::{LoadOptions, Loaded, read_draft};
pub(crate) use scenery::{Scenery, ViewOptions};
pub(crate) use state::State;

pub(crate) struct Playthrough {
    scenery: Scenery,
    game: Game,
    /// The player a tick ago, for frames that fall between ticks.
    earlier: Player,
}

impl Playthrough {
    /// Starts at `pose`, or where the level says.
    pub(crate) fn new(
        loaded: Loaded,
        pose: Option<Pose>,
        view: ViewOptions,
    ) -> Result<Self, Error> {
        let mut start: Start = loaded.level.start;
        if let Some(pose) = pose {
            start.pose =
                poses::check(pose, &loaded.level.rooms[start.room]).map_err(Error::argument)?;
        }
        let game = Game::new(loaded.level.clone(), start);
        Ok(Self { scenery: Scenery::new(&loaded, start.room, view), earlier: game.player, game })
    }

    pub(crate) fn tick(&mut self, command: Command) {
        self.earlier = self.game.player;
        self.game.tick(command);
    }

    /// The view at `progress` of the way, from 0 to 1, from the previous tick to the latest.
    pub(crate) fn scene(&self, progress: f64) -> Scene {
        // Measured back from the latest tick, which a progress of 1 then gives exactly.
        let blend = |from: f64, to: f64| to + (from - to) * (1.0 - progress);
        let (from, to) = (self.earlier.pose(), self.game.player.pose());
        let shortest_turn = (to.yaw - from.yaw + 180.0).rem_euclid(360.0) - 180.0;
        let pose = Pose {
            x: blend(from.x, to.x),
            y: blend(from.y, to.y),
            yaw: blend(to.yaw - shortest_turn, to.yaw),
            pitch: blend(from.pitch, to.pitch),
        };
        self.scenery.seen_from(pose)
    }

    pub(crate) fn state(&self) -> State {
        State::of(&self.game)
    }
}
