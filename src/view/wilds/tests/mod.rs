mod hud;
mod news;
mod world;

use glam::{DVec2, UVec2};

use crate::content::{LoadOptions, LoadedLevel, Ruleset};
use crate::game::wilds::Creature;
use crate::game::{Button, Command, Enemy, Event, Game, Setup};
use crate::rules::Id;
use crate::scene::{Actor, Quad};
use crate::ui::Sign;
use crate::ui::hud_state::Guidance;
use crate::view::{View, ViewOptions};

/// A game of the Wilds and its view, in a yard where the player stands at 6.5, 9.5 and faces north.
pub(crate) struct Yard {
    pub(crate) game: Game,
    view: View,
}

impl Yard {
    /// `lines` go into the room. The player owns each form in `owned` at level 3.
    pub(crate) fn new(stage: u32, lines: &str, owned: &[&str]) -> Self {
        let rows = "W...........W\n".repeat(10);
        let text = format!(
            "@STAGE {stage}\n@DEF s prop builtin:barrel opens=shop\n@ROOM 0 START\n@SIZE 13 13\n\
             @MAP\nWWWWWWEWWWWWW\nW.s.........W\n{rows}WWWWWWWWWWWWW\n@SPAWN PLAYER 6 9 NORTH\n{lines}\n@END\n"
        );
        let options = LoadOptions { ruleset: Ruleset::wilds(), ..LoadOptions::default() };
        let loaded = LoadedLevel::from_bytes("yard.stage", text.as_bytes(), options);
        let loaded = loaded.unwrap_or_else(|fault| panic!("{fault}"));
        let (level, rules) = (loaded.level.clone(), loaded.options.ruleset.rules.clone());
        let mut game = Game::new(level.clone(), rules.clone(), level.start, Setup::default());
        let (profile, wilds) =
            (game.state.profile.as_mut().unwrap(), rules.wilds.as_ref().unwrap());
        for form in owned.iter().map(|&id| wilds.form(&Id::new(id)).unwrap()) {
            profile
                .creatures
                .insert(form.species_id.clone(), Creature::new(form.monster_id.clone(), 3));
            profile.codex.entry(form.monster_id.clone()).or_default().is_recorded = true;
            profile.party.push(form.species_id.clone());
        }
        profile.party.truncate(3);
        game.start_stage(level);
        Self { view: View::new(&loaded, &game, ViewOptions::default()), game }
    }

    pub(crate) fn hold(&mut self, ticks: u32, buttons: &[Button]) -> Vec<Event> {
        let mut command = Command::default();
        buttons.iter().for_each(|&button| command.buttons.press(button));
        let tick = |_| {
            let previous = self.game.state.player;
            let events = self.game.tick(command);
            self.view.tick(&self.game, previous, &events);
            events
        };
        (0..ticks).flat_map(tick).collect()
    }

    /// Plays on until a tick has the event.
    fn wait_for(&mut self, is_wanted: impl Fn(&Event) -> bool) {
        assert!((0..600).any(|_| self.hold(1, &[]).iter().any(&is_wanted)), "it never came");
    }

    /// Shows events without playing a tick.
    fn tell(&mut self, events: &[Event]) {
        self.view.tick(&self.game, self.game.state.player, events);
    }

    /// The first monster, which is a foe if there is any.
    pub(crate) fn first(&mut self) -> &mut Enemy {
        &mut self.game.state.rooms[0].enemies[0]
    }

    fn put(&mut self, index: usize, x: f64, y: f64) {
        let enemy = &mut self.game.state.rooms[0].enemies[index];
        (enemy.position, enemy.earlier) = (DVec2::new(x, y), DVec2::new(x, y));
    }

    fn actors(&self, picture: &str) -> Vec<Actor> {
        let texture = self.view.picture(&self.game, picture);
        let actors = self.view.scene(&self.game, 1.0, DVec2::ZERO).actors.into_iter();
        actors.filter(|actor| Some(actor.sprite.texture) == texture).collect()
    }

    fn signs(&self, sign: Sign) -> Vec<Actor> {
        self.actors(super::SIGNS).into_iter().filter(|it| it.frame == sign as u32).collect()
    }

    fn hud(&self) -> Vec<Quad> {
        self.view.overlay(&self.game, &Guidance::default(), UVec2::new(1280, 720), 1.0)
    }

    fn says(&self, words: &str) -> bool {
        crate::ui::reading::spells(&self.hud(), words)
    }

    fn sounds(&mut self) -> Vec<String> {
        self.view.take_sounds().into_iter().map(|(name, _)| name).collect()
    }
}
