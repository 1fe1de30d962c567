//! A cache of stamps that stays within a budget.

use std::collections::HashMap;
use std::hash::Hash;

use super::Cutout;

/// What an entry is taken to cost besides its pixels, so that blank glyphs count too.
const ENTRY_BYTES: usize = 256;

/// When the recent entries fill the budget they become the old ones, and the old ones go. An old
/// one that is asked for is recent again, so what every frame shows is never drawn twice.
pub(super) struct Cache<Key, const COUNT: usize> {
    recent: HashMap<Key, [Cutout; COUNT]>,
    old: HashMap<Key, [Cutout; COUNT]>,
    recent_bytes: usize,
    budget: usize,
}

impl<Key: Eq + Hash, const COUNT: usize> Cache<Key, COUNT> {
    pub(super) fn new(budget: usize) -> Self {
        Self { recent: HashMap::new(), old: HashMap::new(), recent_bytes: 0, budget }
    }

    pub(super) fn get(
        &mut self,
        key: Key,
        draw: impl FnOnce() -> [Cutout; COUNT],
    ) -> [Cutout; COUNT] {
        if let Some(cutouts) = self.recent.get(&key) {
            return cutouts.clone();
        }
        let cutouts = self.old.remove(&key).unwrap_or_else(draw);
        let pixels = cutouts.iter().map(|cutout| size_of_val(cutout.stamp.pixels.as_slice()));
        let bytes = ENTRY_BYTES + pixels.sum::<usize>();
        if self.recent_bytes + bytes > self.budget {
            (self.old, self.recent_bytes) = (std::mem::take(&mut self.recent), 0);
        }
        self.recent_bytes += bytes;
        self.recent.insert(key, cutouts.clone());
        cutouts
    }

    #[cfg(test)]
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Key, &[Cutout; COUNT])> {
        self.recent.iter().chain(&self.old)
    }
}
