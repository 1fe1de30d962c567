//! Doing what a menu asks for.

use super::Session;
use crate::Error;
use crate::app::menu::{MenuContext, MenuKind, Request, Totals};
use crate::game::Status;
use crate::game::wilds::Order;
use crate::platform::random_seed;
use crate::rules::Campaign;

impl Session {
    pub(super) fn handle_request(&mut self, request: Request) -> Result<(), Error> {
        match request {
            Request::Resume if self.playthrough.status() == Status::Won => {
                let is_after_tally = matches!(self.open_menu(), Some(MenuKind::Tally(_)));
                let totals = Totals::of(self.playthrough.game()).filter(|_| is_after_tally);
                self.open(totals.map_or(MenuKind::Victory, MenuKind::Ending))
            }
            Request::Resume => self.menu = None,
            Request::Continue => {
                let resumed = self.store.save.clone().map(|save| self.playthrough.resume(save));
                if let Some(Err(cause)) = resumed {
                    self.store.reject_save(&cause);
                    self.open(MenuKind::Title);
                } else {
                    self.menu = None;
                }
            }
            Request::NewGame(difficulty) => {
                self.playthrough.new_game(Campaign::Classic, difficulty, self.new_seed())?;
                self.menu = None;
                self.save();
            }
            Request::Slots => self.show_slots(None)?,
            Request::Play(slot) => self.play_slot(slot, None)?,
            Request::NewProfile(slot, difficulty) => self.play_slot(slot, Some(difficulty))?,
            Request::Erase(slot) => {
                self.store.erase_slot(slot);
                self.show_slots(Some(slot))?;
            }
            Request::Camp => self.order_from_menu(&Order::Camp)?,
            Request::Retry if self.playthrough.campaign() == Campaign::Wilds => {
                self.order_from_menu(&Order::Retry)?;
            }
            Request::Retry => {
                self.playthrough.retry_room();
                self.menu = None;
            }
            Request::Restart => {
                self.playthrough.restart_stage();
                self.menu = None;
                self.save();
            }
            Request::Title => {
                self.save();
                self.store.close_slot();
                self.open(MenuKind::Title);
                // A new game is begun so that its first room stands behind the menu.
                let MenuContext { campaign, difficulty, .. } = self.context();
                self.playthrough.new_game(campaign, difficulty, 0)?;
            }
            Request::Quit => self.is_finished = true,
        }
        self.pointer.may_capture |= !self.playthrough.is_plain();
        Ok(())
    }

    pub(super) fn new_seed(&self) -> u64 {
        self.seed.unwrap_or_else(random_seed)
    }
}
