//! What a session does for the Wilds: choosing a slot, keeping its profile, and telling the time.

use super::Session;
use crate::Error;
use crate::app::menu::{MenuKind, ProfileSummary, Totals};
use crate::app::playthrough::{Resumed, Unsaved};
use crate::app::save::Save;
use crate::app::storage::{SLOT_COUNT, Slot};
use crate::game::wilds::{Order, Refusal};
use crate::game::{Event, Status, TICKS_PER_SECOND};
use crate::platform::versioned::ProblemKind;
use crate::rules::{Campaign, Difficulty};

/// How often the game is told the time. The profile is written each time.
const CLOCK_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// The same while a screen is open, where the time left is on show.
const SCREEN_CLOCK_TICKS: u32 = 10 * TICKS_PER_SECOND;

impl Session {
    /// Opens the list of slots, with the camp behind it.
    pub(super) fn show_slots(&mut self, selected: Option<usize>) -> Result<(), Error> {
        self.store.close_slot();
        if self.playthrough.campaign() != Campaign::Wilds {
            self.playthrough.new_game(Campaign::Wilds, self.context().difficulty, 0)?;
        }
        let look = |slot| self.store.look_at_slot(slot).and_then(|save| self.summarise(&save));
        let slots: Vec<_> = (0..SLOT_COUNT).map(look).collect();
        let first_used = slots.iter().position(|slot| matches!(slot, Slot::Used(_)));
        self.open(MenuKind::Title);
        let context = self.context();
        if let Some(menu) = &mut self.menu {
            menu.enter(MenuKind::Slots(slots), context);
            menu.select(selected.or(first_used).unwrap_or(0));
        }
        Ok(())
    }

    fn summarise(&self, save: &Save) -> Slot<ProfileSummary> {
        let summary = self.playthrough.with_profile_of(save).and_then(|game| {
            let (holdings, rules) = (game.holdings()?, &game.rules);
            let name = |form| rules.strings.get(&rules.monsters[form].name).to_owned();
            Some(ProfileSummary {
                party: holdings.party().map(|(it, _)| (name(&it.form), it.level)).collect(),
                codex: holdings.completion(),
                ticks: game.state.tick,
                difficulty: save.difficulty,
            })
        });
        summary.map_or(Slot::Unusable(ProblemKind::Damaged), Slot::Used)
    }

    /// Goes on with a slot's profile, or with a `difficulty` begins one. If the slot is no longer
    /// as the menu showed it, the list comes back instead.
    pub(super) fn play_slot(
        &mut self,
        slot: usize,
        difficulty: Option<Difficulty>,
    ) -> Result<(), Error> {
        match (self.store.open_slot(slot), difficulty) {
            (Slot::Empty, Some(difficulty)) => {
                self.playthrough.new_game(Campaign::Wilds, difficulty, self.new_seed())?;
            }
            (Slot::Used(save), None) => {
                if let Resumed::Salvaged(cause) = self.playthrough.resume_profile(&save)? {
                    self.store.salvage_profile(&cause);
                }
            }
            _ => return self.show_slots(Some(slot)),
        }
        self.menu = None;
        self.tell_time()?;
        self.save();
        if self.playthrough.status() == Status::Won {
            self.open(
                Totals::of(self.playthrough.game()).map_or(MenuKind::Victory, MenuKind::Ending),
            );
        }
        Ok(())
    }

    /// Writes what the profile has gained. The player's own orders are on the disk before their
    /// results are drawn, and what is won in a fight is written meanwhile.
    pub(super) fn keep_profile(&mut self) {
        let unsaved = self.playthrough.take_unsaved();
        if unsaved.is_some() {
            self.store.queue_profile(|| self.playthrough.moment());
        }
        self.store.write_profile(unsaved == Some(Unsaved::Order));
    }

    /// Tells the game the time, if that is due.
    pub(super) fn keep_time(&mut self) -> Result<(), Error> {
        self.ticks_untold = self.ticks_untold.saturating_add(1);
        let period = if self.is_screen_open() { SCREEN_CLOCK_TICKS } else { CLOCK_TICKS };
        let is_due = self.menu.is_none() && self.ticks_untold >= period;
        if is_due { self.tell_time() } else { Ok(()) }
    }

    /// A script has its own `clock` lines, and is never told.
    pub(super) fn tell_time(&mut self) -> Result<(), Error> {
        self.ticks_untold = 0;
        if self.script.is_some() || self.playthrough.campaign() != Campaign::Wilds {
            return Ok(());
        }
        self.playthrough.order(&Order::Clock((self.wall_clock)())).map(drop)
    }

    /// Gives one of the player's orders, and returns once its outcome is on the disk.
    pub(super) fn order(&mut self, order: &Order) -> Result<Result<Vec<Event>, Refusal>, Error> {
        let outcome = self.playthrough.order(order)?;
        self.keep_profile();
        Ok(outcome)
    }

    /// Gives the order that a menu asked for, and closes the menu unless it is refused.
    pub(super) fn order_from_menu(&mut self, order: &Order) -> Result<(), Error> {
        if self.order(order)?.is_ok() {
            (self.menu, self.ticks_dead) = (None, 0);
        }
        Ok(())
    }
}
