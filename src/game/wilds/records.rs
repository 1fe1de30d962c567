//! How well a visit went, and the best that each stage has seen.

use serde::{Deserialize, Serialize};

use crate::game::Game;

/// A step up from C for each of: a time within par, every secret, and no death.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum StageRank {
    #[default]
    C,
    B,
    A,
    S,
}

impl StageRank {
    pub(crate) fn letter(self) -> &'static str {
        ["C", "B", "A", "S"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) clears: u32,
    pub(crate) best_ticks: u64,
    #[serde(default)]
    pub(crate) best_rank: StageRank,
}

/// A visit to a stage of the Wilds, so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Visit {
    pub(crate) ticks: u64,
    pub(crate) par: u64,
    pub(crate) deaths: u32,
    pub(crate) rank: StageRank,
}

impl Record {
    /// The record of a stage after one more clear.
    pub(super) fn after(before: Option<Self>, visit: Visit) -> Self {
        let first = Self { clears: 0, best_ticks: visit.ticks, best_rank: visit.rank };
        let Self { clears, best_ticks, best_rank } = before.unwrap_or(first);
        Self {
            clears: clears.saturating_add(1),
            best_ticks: best_ticks.min(visit.ticks),
            best_rank: best_rank.max(visit.rank),
        }
    }
}

impl Game {
    /// Returns `None` in camp, and outside the Wilds.
    pub(crate) fn visit(&self) -> Option<Visit> {
        let holdings = self.holdings()?;
        let par = holdings.wilds.chapters.get(&self.level.number?)?.par.into();
        let (ticks, deaths) =
            (self.state.tick - self.state.stage_began, holdings.profile.visit_deaths);
        let mut rooms = self.level.rooms.iter().zip(&self.state.rooms);
        let has_all_secrets = rooms.all(|(room, state)| state.slides.len() == room.secrets.len());
        let marks = [ticks <= par, has_all_secrets, deaths == 0].into_iter().filter(|&it| it);
        let rank = [StageRank::C, StageRank::B, StageRank::A, StageRank::S][marks.count()];
        Some(Visit { ticks, par, deaths, rank })
    }

    pub(in crate::game) fn count_death(&mut self) {
        if let Some(profile) = &mut self.state.profile {
            profile.deaths = profile.deaths.saturating_add(1);
            profile.visit_deaths = profile.visit_deaths.saturating_add(1);
        }
    }
}
