//! Giving the orders behind a button, and showing what came of them.

use super::pages::{Builder, Sequel};
use super::{Host, Screens};
use crate::Error;
use crate::game::Event;
use crate::game::wilds::News;
use crate::ui::camp::{Block, Change, Notice};

/// A moment cannot be put away sooner than this, or a double click would hide it.
const LEAST_SECONDS: f32 = 0.3;
/// The seconds by which the fanfare starts before the new form shows, so that they peak together.
const FANFARE_LEAD: f32 = 0.9;

impl Screens {
    pub(super) fn run_errand(&mut self, host: &mut Host) -> Result<(), Error> {
        let Some(builder) = Builder::new(host.playthrough) else { return Ok(()) };
        let (_, card) = self.page(builder);
        let Some(errand) = card.errand else { return Ok(()) };
        self.old_purse = builder.purse();

        let (mut refusal, mut gains) = (card.detail.deed.and_then(|deed| deed.refusal), Vec::new());
        for order in &errand.orders {
            if refusal.is_some() {
                break;
            }
            match host.playthrough.order(order)? {
                Ok(events) => gains.extend(events.into_iter().filter_map(|event| match event {
                    Event::Wilds(News::Gained(gain)) => Some(gain),
                    _ => None,
                })),
                Err(cause) => refusal = Builder::new(host.playthrough).map(|it| it.reason(&cause)),
            }
        }

        let Some(builder) = Builder::new(host.playthrough) else { return Ok(()) };
        if let Some(text) = refusal {
            self.notice = Some(Notice { text, is_refusal: true, age: 0.0 });
            self.sounds.push(builder.wilds.camp_sounds.refused.clone());
            return Ok(());
        }
        self.sounds.push(errand.sound);
        (self.notice, self.places[self.tab].is_adrift) = (None, false);
        match errand.sequel {
            Sequel::Notice(text) => {
                self.notice = Some(Notice { text, is_refusal: false, age: 0.0 })
            }
            Sequel::Moment(mut moment) => {
                moment
                    .blocks
                    .extend((!gains.is_empty()).then(|| Block::Goods(builder.sums(gains))));
                self.fanfare =
                    moment.change.as_ref().map(|_| builder.wilds.camp_sounds.awakened.clone());
                self.moment = Some(*moment);
            }
            Sequel::Departure => self.close(),
        }
        Ok(())
    }

    pub(super) fn sound_fanfare(&mut self) {
        let is_due =
            self.moment.as_ref().is_some_and(|it| it.age >= Change::SECONDS - FANFARE_LEAD);
        self.sounds.extend(self.fanfare.take_if(|_| is_due));
    }

    /// Skips to the end of an awakening, or puts the moment away.
    pub(super) fn hurry_moment(&mut self) {
        let Some(moment) = self.moment.as_mut().filter(|it| it.age >= LEAST_SECONDS) else {
            return;
        };
        let revealed = if moment.change.is_some() { Change::SECONDS } else { 0.0 };
        if moment.age < revealed {
            moment.age = revealed;
        } else if moment.age >= revealed + LEAST_SECONDS {
            self.moment = None;
        }
    }
}
