//! Telling the player of troubles with files: on screen each time, and in the terminal once.

use crate::game::TICKS_PER_SECOND;
use crate::rules::text::{Phrase, Strings};
use crate::source::Diagnostic;
use crate::window::storage::Trouble;

const SHOWN_TICKS: u32 = 8 * TICKS_PER_SECOND;

/// Each trouble so far, and how many more ticks it shows for.
#[derive(Default)]
pub(super) struct Banners(Vec<(Trouble, u32)>);

impl Banners {
    /// Returns its warning, if that is news.
    pub(super) fn raise(&mut self, trouble: Trouble) -> Option<Diagnostic> {
        let count = self.0.len();
        self.0.retain(|(old, _)| old.warning.message != trouble.warning.message);
        let news = (self.0.len() == count).then(|| trouble.warning.clone());
        self.0.push((trouble, SHOWN_TICKS));
        news
    }

    pub(super) fn age(&mut self) {
        self.0.iter_mut().for_each(|(_, left)| *left = left.saturating_sub(1));
    }

    pub(super) fn lines(&self, is_outdated: bool, strings: &Strings) -> Vec<String> {
        let shown = self.0.iter().filter(|(_, left)| *left > 0);
        shown
            .map(|(trouble, _)| strings.fill(trouble.phrase.id(), &[("file", &trouble.file)]))
            .chain(is_outdated.then(|| strings.say(Phrase::TroubleNotReloaded).to_owned()))
            .collect()
    }
}
