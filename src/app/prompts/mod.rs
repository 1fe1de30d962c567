//! Naming the use control at a door, a secret wall, a switch or a lift, until it has been learnt.

#[cfg(test)]
mod tests;
mod times_used;

use super::controls::{Action, Bindings, Control};
use crate::game::{Event, Game, Status, Usable};
use crate::level::{Cell, Tile, nearest_in};
use crate::rules::text::UiText;
use crate::ui::hud_state::Prompt;
pub(super) use times_used::TimesUsed;

/// What decides the prompts, besides the game. By default they are those of a new player.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prompts {
    /// The control to name, or `None` if nothing is bound to Use.
    pub(super) control: Option<Control>,
    pub(super) times_used: TimesUsed,
}

impl Default for Prompts {
    fn default() -> Self {
        let control = Bindings::default().main_control(Action::Use, false);
        Self { control, times_used: TimesUsed::default() }
    }
}

impl Prompts {
    /// The prompt for what the player could use now.
    pub(super) fn current<'a>(&self, game: &'a Game) -> Option<Prompt<'a>> {
        let (kind, _) = game.usable().filter(|_| game.state.status == Status::Playing)?;
        let control = self.control.filter(|_| !self.times_used.is_learnt(kind))?;
        let verb = match kind {
            Usable::Door => UiText::PromptDoor,
            Usable::Secret => UiText::PromptSecret,
            Usable::Switch => UiText::PromptSwitch,
            Usable::Lift => UiText::PromptLift,
            Usable::Station(_) => UiText::PromptDoor,
        };
        let strings = &game.rules.strings;
        Some(Prompt { control: control.label(strings), verb: strings.text(verb) })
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
