//! What the Wilds add to a playthrough: orders, journeys from the camp, and knowing when to save.

use super::Playthrough;
use crate::Error;
use crate::content::{LoadedLevel, campaign};
use crate::game::wilds::{CAMP, News, Order, Refusal};
use crate::game::{Event, Status};
use crate::level::Station;
use crate::rules::Campaign;

/// Why a profile needs writing, the more pressing last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::app) enum Unsaved {
    /// Play or the clock has changed it.
    Progress,
    /// The player has given an order.
    Order,
}

/// A user's stage can be played with the tables of the Wilds and no camp beside it.
pub(super) fn has_camp(loaded: &LoadedLevel) -> bool {
    loaded.options.ruleset.campaign() == Campaign::Wilds && campaign::has_stage(loaded, CAMP)
}

fn is_worth_saving(event: &Event) -> bool {
    use Event::{Died, EnteredRoom, Killed, ReachedExit, Took, Upgraded, Wilds};
    match event {
        Wilds(news) => matches!(
            news,
            News::Bound(_)
                | News::BrokeFree(_)
                | News::Met { .. }
                | News::Gained(_)
                | News::Codex { .. }
                | News::MissionDone(_)
        ),
        other => matches!(other, Died | EnteredRoom | Killed(_) | ReachedExit | Took(_) | Upgraded),
    }
}

impl Playthrough {
    /// Carries out an order and records it, and returns what happened. An order that is refused
    /// changes nothing. The outer failure is that of a stage that cannot be loaded.
    pub(crate) fn order(&mut self, order: &Order) -> Result<Result<Vec<Event>, Refusal>, Error> {
        let was_dead = self.status() == Status::Dead;
        let events = match self.game.order(order) {
            Ok(events) => events,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if let Some(&Event::Left(number)) = events.last() {
            let Some(loaded) = campaign::numbered(&self.loaded, number)? else {
                return Ok(Err(Refusal::Unknown {
                    what: "stage file with the number",
                    id: number.to_string(),
                }));
            };
            self.view.forget_events();
            self.start_stage(loaded);
        } else if !events.is_empty() {
            if was_dead && !self.is_over() {
                self.view.forget_events();
            }
            self.view.tick(&self.game, self.game.state.player, &events);
        }
        self.recording.iter_mut().for_each(|recording| recording.add_order(order));
        let why = if matches!(order, Order::Clock(_)) { Unsaved::Progress } else { Unsaved::Order };
        self.unsaved = self.unsaved.max(Some(why));
        Ok(Ok(events))
    }

    /// Notes what a tick's events ask of the session.
    pub(super) fn note(&mut self, events: &[Event]) {
        if self.campaign() != Campaign::Wilds {
            return;
        }
        for event in events {
            if let Event::Opened(station) = event {
                self.opened = Some(*station);
            } else if is_worth_saving(event) {
                self.unsaved = self.unsaved.max(Some(Unsaved::Progress));
            }
        }
    }

    /// Whether [`Order::Camp`] would do anything.
    pub(crate) fn can_go_to_camp(&self) -> bool {
        self.has_camp && (!self.game.is_in_camp() || self.is_over())
    }

    /// Returns a station once after the player has used it.
    pub(in crate::app) fn take_opened(&mut self) -> Option<Station> {
        self.opened.take()
    }

    pub(in crate::app) fn take_unsaved(&mut self) -> Option<Unsaved> {
        self.unsaved.take()
    }
}
