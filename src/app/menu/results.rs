//! The figures at the end of a stage, and at the end of the Wilds.

use super::pages::clock_time;
use crate::game::Game;
use crate::game::wilds::StageRank;
use crate::rules::text::{Strings, UiText, WildsText};
use crate::ui::hud_state::Tally;

type Facts = Vec<(String, String)>;

/// What a profile has come to.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) struct Totals {
    ticks: u64,
    catches: u32,
    codex: (u32, u32),
    deaths: u32,
    ranks: Vec<StageRank>,
}

fn out_of((some, all): (u32, u32)) -> String {
    format!("{some} / {all}")
}

fn named<const N: usize>(facts: [(&str, String); N], strings: &Strings) -> Facts {
    facts.map(|(id, figure)| (strings.get(id).to_owned(), figure)).into()
}

impl Totals {
    /// Returns `None` outside the Wilds.
    pub(in crate::app) fn of(game: &Game) -> Option<Self> {
        let holdings = game.holdings()?;
        Some(Self {
            ticks: game.state.tick,
            catches: holdings.profile.catches,
            codex: holdings.completion(),
            deaths: holdings.profile.deaths,
            ranks: holdings.profile.records.values().map(|record| record.best_rank).collect(),
        })
    }

    pub(super) fn facts(&self, strings: &Strings) -> Facts {
        let ranks = Vec::from_iter(self.ranks.iter().map(|rank| rank.letter()));
        let facts = [
            (UiText::TallyTime.id(), clock_time(self.ticks)),
            (WildsText::ResultBound.id(), self.catches.to_string()),
            (UiText::SlotCodex.id(), out_of(self.codex)),
            (WildsText::ResultDeaths.id(), self.deaths.to_string()),
            (WildsText::ResultRanks.id(), ranks.join("  ")),
        ];
        named(facts, strings)
    }
}

pub(super) fn facts(tally: &Tally, strings: &Strings) -> Facts {
    let (secrets, time) =
        ((UiText::TallySecrets.id(), out_of(tally.secrets)), clock_time(tally.ticks));
    let Some((visit, is_record)) = tally.visit else {
        let (kills, score) = (out_of(tally.kills), tally.score.to_string());
        let time = (UiText::TallyTime.id(), time);
        return named(
            [(UiText::TallyKills.id(), kills), secrets, time, (UiText::HudScore.id(), score)],
            strings,
        );
    };
    let time = if is_record {
        strings.fill(WildsText::ResultRecord.id(), &[("time", &time)])
    } else {
        time
    };
    let facts = [
        (UiText::TallyTime.id(), time),
        (WildsText::ResultPar.id(), clock_time(visit.par)),
        secrets,
        (WildsText::ResultDeaths.id(), visit.deaths.to_string()),
        (WildsText::ResultRank.id(), visit.rank.letter().to_owned()),
    ];
    named(facts, strings)
}
