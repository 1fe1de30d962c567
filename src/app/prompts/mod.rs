//! Naming the use control at a door, a secret wall, a switch or a lift, until it has been learnt,
//! and teaching the Wilds.

mod hints;
#[cfg(test)]
mod tests;
mod times_used;
#[cfg(test)]
mod wilds_tests;

use super::controls::{Action, Bindings, Control};
use crate::game::{Event, Game, Status, Usable};
use crate::level::{Cell, Tile, nearest_in};
use crate::rules::text::{Strings, UiText};
use crate::ui::hud_state::{Guidance, Prompt};
use crate::view::station_name;
use hints::Patience;
pub(super) use times_used::TimesUsed;

/// The actions whose controls are ever named.
const NAMED: [Action; 6] =
    [Action::Use, Action::Fire, Action::Snare, Action::Send, Action::Journal, Action::Pause];

/// What decides the prompts, besides the game. By default they are those of a new player.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prompts {
    /// The control to name for each of `NAMED`, or `None` if nothing is bound to it.
    controls: [Option<Control>; NAMED.len()],
    pub(super) times_used: TimesUsed,
    patience: Patience,
}

impl Default for Prompts {
    fn default() -> Self {
        let bindings = Bindings::default();
        let controls = NAMED.map(|action| bindings.main_control(action, false));
        Self { controls, times_used: TimesUsed::default(), patience: Patience::default() }
    }
}

impl Prompts {
    /// Takes on the player's own controls, the device that they are using, and their counts.
    pub(super) fn adopt(&mut self, bindings: &Bindings, is_on_pad: bool, times_used: TimesUsed) {
        self.controls = NAMED.map(|action| bindings.main_control(action, is_on_pad));
        self.times_used = times_used;
    }

    fn control(&self, action: Action) -> Option<Control> {
        self.controls[NAMED.iter().position(|&it| it == action)?]
    }

    fn label(&self, action: Action, strings: &Strings) -> Option<String> {
        Some(self.control(action)?.label(strings))
    }

    pub(super) fn guidance<'a>(&self, game: &'a Game) -> Guidance<'a> {
        let label = |action| game.holdings().and_then(|_| self.label(action, &game.rules.strings));
        Guidance {
            prompt: self.current(game),
            hint: self.hint(game),
            snare_control: label(Action::Snare),
            send_control: label(Action::Send),
            journal_control: label(Action::Journal),
        }
    }

    /// The prompt for what the player could use now.
    pub(super) fn current<'a>(&self, game: &'a Game) -> Option<Prompt<'a>> {
        let (kind, _) = game.usable().filter(|_| game.state.status == Status::Playing)?;
        let control = self.control(Action::Use).filter(|_| !self.times_used.is_learnt(kind))?;
        let strings = &game.rules.strings;
        let verb = match kind {
            Usable::Door => strings.text(UiText::PromptDoor),
            Usable::Secret => strings.text(UiText::PromptSecret),
            Usable::Switch => strings.text(UiText::PromptSwitch),
            Usable::Lift => strings.text(UiText::PromptLift),
            // Outside the Wilds a station has no screen to open.
            Usable::Station(it) => game.holdings().map(|_| strings.get(station_name(it).id()))?,
        };
        Some(Prompt { control: control.label(strings), verb })
    }

    /// Counts what was worked in a tick on which Use was held. `offered` was usable before it.
    pub(super) fn count(&mut self, game: &Game, offered: Option<(Usable, Cell)>, events: &[Event]) {
        let room = game.surroundings().room;
        // Monsters and switches open doors too. A walker who holds Use opens one on the very tick
        // that it comes in reach, so `offered` cannot tell whose doing it is.
        let is_by_hand = |cell: Cell| {
            let position = game.state.player.position;
            position.distance(nearest_in(cell, position)) <= game.rules.movement.use_reach
                && matches!(room.tiles.get(cell), Tile::Door(index)
                    if room.doors[usize::from(index)].tag.is_none())
        };
        let is_underfoot = |cell: Cell| matches!(offered, Some((Usable::Lift, at)) if room.lift_at(at) == room.lift_at(cell));
        let used = events.iter().find_map(|event| match *event {
            Event::DoorMoved { cell, is_opening: true } if is_by_hand(cell) => Some(Usable::Door),
            Event::LiftMoved { cell, is_starting: true } if is_underfoot(cell) => {
                Some(Usable::Lift)
            }
            Event::FoundSecret(_) => Some(Usable::Secret),
            Event::Threw(_) => Some(Usable::Switch),
            _ => None,
        });
        if let Some(kind) = used {
            self.times_used.add(kind);
        }
    }
}
