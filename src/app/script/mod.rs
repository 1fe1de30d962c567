//! Scripts: a line is a number of ticks, then the inputs held for them, or else an order.

mod orders;
mod parse;
mod playback;
mod record;

use std::path::Path;

use crate::Error;
use crate::game::wilds::Order;
use crate::game::{Angle, Button, Command};
use crate::level::Pose;
use crate::platform::files;
use crate::rules::{Campaign, Difficulty};
use crate::source::{Place, Report};
pub(crate) use playback::Playback;
pub(crate) use record::{Beginning, Recording};

/// The newest format that this program reads.
const VERSION: u32 = 1;
/// The newest rules of play. Under those of the first release, 1, a secret wall buries items.
const RULES: u32 = 2;

const BUTTON_NAMES: [(&str, Button); 11] = [
    ("forward", Button::Forward),
    ("back", Button::Back),
    ("left", Button::Left),
    ("right", Button::Right),
    ("run", Button::Run),
    ("jump", Button::Jump),
    ("crouch", Button::Crouch),
    ("use", Button::Use),
    ("fire", Button::Fire),
    ("snare", Button::Snare),
    ("send", Button::Send),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    pub(crate) campaign: Option<Campaign>,
    pub(crate) stage: Option<(u32, Place)>,
    pub(crate) seed: Option<u64>,
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) has_enemies: Option<bool>,
    pub(crate) room: Option<(usize, Place)>,
    pub(crate) pose: Option<(Pose, Place)>,
    rules: Option<u32>,
    lines: Vec<Line>,
}

#[derive(Clone, Debug)]
enum Line {
    Inputs(Step),
    /// It takes no tick.
    Order(Order, Place),
}

/// A line of inputs. Its command's angles are totals over all of its ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Step {
    ticks: u32,
    command: Command,
}

impl Script {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let mut report = Report::default();
        let script =
            files::read_source(path, &mut report).map(|source| parse::script(&source, &mut report));
        script.filter(|_| !report.has_errors()).ok_or_else(|| Error::file(report))
    }

    #[cfg(test)]
    pub(crate) fn from_text(text: &str) -> Result<Self, Error> {
        let mut report = Report::default();
        let script = parse::script(&crate::source::Source::new("play.txt", text), &mut report);
        if report.has_errors() { Err(Error::file(report)) } else { Ok(script) }
    }

    pub(crate) fn buries_items(&self) -> bool {
        self.rules == Some(1)
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.steps().map(|step| u64::from(step.ticks)).sum()
    }

    fn steps(&self) -> impl Iterator<Item = Step> {
        self.lines.iter().filter_map(|line| match line {
            Line::Inputs(step) => Some(*step),
            Line::Order(..) => None,
        })
    }
}

impl Step {
    fn command_at(self, tick: u32) -> Command {
        // Each share is a difference of running totals, so that the shares add up exactly.
        let done = |total: Angle, ticks: u32| {
            i128::from(total.0) * i128::from(ticks) / i128::from(self.ticks)
        };
        let share = |total: Angle| Angle((done(total, tick + 1) - done(total, tick)) as i64);
        Command { turn: share(self.command.turn), look: share(self.command.look), ..self.command }
    }
}

#[cfg(test)]
mod tests;
