//! Texts, figures and times, in the player's language.

use std::fmt::Display;

use super::{Builder, Text};
use crate::game::TICKS_PER_SECOND;
use crate::game::wilds::{Refusal, Subject};
use crate::rules::WHOLE;
use crate::ui::camp::{Block, Figure, Tag, Tone};

/// A factor in ten-thousandths, to the nearest per cent.
pub(super) fn percent(factor: u32) -> String {
    format!("{}%", (u64::from(factor) * 100 + u64::from(WHOLE / 2)) / u64::from(WHOLE))
}

pub(super) fn out_of(some: impl Display, all: impl Display) -> String {
    format!("{some} / {all}")
}

pub(super) fn share(some: u32, all: u32) -> f32 {
    (some as f32 / all.max(1) as f32).min(1.0)
}

pub(super) fn tag(name: String) -> Tag {
    Tag { name, colour: None }
}

/// A figure, with what it would become unless that reads the same. More is taken to be better.
pub(super) fn change<T: PartialOrd + Copy>(
    name: String,
    [before, after]: [T; 2],
    show: impl Fn(T) -> String,
) -> Figure {
    let tone = if after > before { Tone::Good } else { Tone::Bad };
    let (value, after) = (show(before), show(after));
    Figure { name, after: (after != value).then_some((after, tone)), value, shares: None }
}

impl Builder<'_> {
    pub(in crate::app::camp) fn text(self, text: Text) -> String {
        self.string(text.id())
    }

    /// The text that a table's cell names.
    pub(super) fn string(self, id: &str) -> String {
        self.rules.strings.get(id).to_owned()
    }

    pub(super) fn fill(self, text: Text, name: &str, value: impl Display) -> String {
        self.rules.strings.fill(text.id(), &[(name, &value.to_string())])
    }

    pub(super) fn heading(self, text: Text) -> Block {
        Block::Heading(self.text(text))
    }

    pub(super) fn remark(self, text: Text) -> Block {
        Block::Text(self.text(text), Tone::Plain)
    }

    pub(super) fn figure(self, name: Text, value: impl Display) -> Figure {
        Figure { name: self.text(name), value: value.to_string(), ..Figure::default() }
    }

    pub(super) fn level(self, level: u32) -> String {
        self.fill(Text::LevelShort, "level", level)
    }

    pub(super) fn seconds(self, ticks: u32) -> String {
        let hundredths = (f64::from(ticks) * 100.0 / f64::from(TICKS_PER_SECOND)).round();
        self.fill(Text::TimeSeconds, "seconds", hundredths / 100.0)
    }

    /// A wait, rounded up so that it never reads as over before it is.
    pub(super) fn duration(self, seconds: u64) -> String {
        let minutes = seconds.div_ceil(60);
        let [days, hours, minutes] = [minutes / (24 * 60), minutes / 60 % 24, minutes % 60];
        let text = match (days, hours) {
            (0, 0) => Text::TimeMinutes,
            (0, _) => Text::TimeHours,
            _ => Text::TimeDays,
        };
        let [days, hours, minutes] = [days, hours, minutes].map(|it| it.to_string());
        let values = [("days", &*days), ("hours", &*hours), ("minutes", &*minutes)];
        self.rules.strings.fill(text.id(), &values)
    }

    pub(in crate::app::camp) fn reason(self, refusal: &Refusal) -> String {
        self.text(match refusal {
            Refusal::Lacks(need) => {
                let (what, count) = (self.need(need).name, need.wanted.saturating_sub(need.held));
                let text = match need.subject {
                    Subject::Currency(_) | Subject::Item(_) | Subject::Shards(_) => Text::WhyShort,
                    Subject::Level => return self.fill(Text::WhyLevel, "level", need.wanted),
                    Subject::Completion => {
                        return self.fill(Text::WhyCompletion, "percent", need.wanted);
                    }
                    Subject::Codex(state) => {
                        return self.fill(Text::WhyCodex, "state", self.string(state.name()));
                    }
                    Subject::Stage(_) | Subject::Weapon(_) => Text::WhyUnmet,
                };
                let values = [("what", &*what), ("count", &count.to_string())];
                return self.rules.strings.fill(text.id(), &values);
            }
            Refusal::NotInCamp => Text::WhyNotInCamp,
            Refusal::InParty => Text::WhyInParty,
            Refusal::Away => Text::WhyAway,
            Refusal::TooManyAway => Text::WhyTooManyAway,
            Refusal::AtCap => Text::WhyAtCap,
            Refusal::LastForm => Text::WhyLastForm,
            Refusal::SoldOut => Text::SoldOut,
            Refusal::NoRoom => Text::WhyNoRoom,
            Refusal::AlreadyClaimed => Text::Collected,
            // No screen offers an order that could be refused for any other cause.
            _ => Text::WhyNotNow,
        })
    }
}
