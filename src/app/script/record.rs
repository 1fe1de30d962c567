//! Writing the commands and orders that were played as a script that replays them exactly.

use std::fmt::Write as _;
use std::io::Write as _;

use super::{BUTTON_NAMES, RULES, VERSION, orders};
use crate::Error;
use crate::game::wilds::Order;
use crate::game::{Angle, Command, Setup, TICKS_PER_SECOND};
use crate::level::{Pose, Start};
use crate::platform::output::OutputFile;
use crate::rules::{Campaign, Difficulty};

/// A recording is also saved this often during play, so that a killed game leaves most of it.
const TICKS_BETWEEN_SAVES: u32 = 10 * TICKS_PER_SECOND;

pub(crate) struct Recording {
    file: OutputFile,
    /// The header, and every line that is complete.
    text: String,
    /// The latest command, and for how many ticks in a row it has come.
    latest: (Command, u32),
    ticks: u32,
    next_save: u32,
}

/// All that a recorded game began from.
#[derive(Clone, Copy)]
pub(crate) struct Beginning {
    pub(crate) campaign: Campaign,
    /// The stage that was asked for, if any was.
    pub(crate) stage: Option<u32>,
    pub(crate) setup: Setup,
    pub(crate) difficulty: Difficulty,
    pub(crate) start: Start,
}

impl Recording {
    pub(crate) fn new(file: OutputFile, beginning: Beginning) -> Self {
        let Beginning { campaign, stage, setup, difficulty, start } = beginning;
        let Start { room, pose: Pose { x, y, yaw, pitch } } = start;
        let (seed, difficulty) = (setup.seed, difficulty.name());
        let enemies = if setup.has_enemies { "" } else { "@enemies off\n" };
        let rules = if setup.buries_items { 1 } else { RULES };
        let campaign = match campaign {
            Campaign::Classic => String::new(),
            other => format!("@campaign {}\n", other.name()),
        };
        let stage = stage.map(|stage| format!("@stage {stage}\n")).unwrap_or_default();
        let text = format!(
            "@version {VERSION}\n{campaign}{stage}@seed {seed}\n@difficulty {difficulty}\n{enemies}@room {room}\n@pose {x},{y},{yaw},{pitch}\n@rules {rules}\n"
        );
        Self {
            file,
            text,
            latest: (Command::default(), 0),
            ticks: 0,
            next_save: TICKS_BETWEEN_SAVES,
        }
    }

    pub(crate) fn add(&mut self, command: Command) -> Result<(), Error> {
        // A line's tick count is capped, to keep its total turn within what a script may say.
        if command != self.latest.0 || self.latest.1 == 1 << 16 {
            self.text += &line(self.latest.0, self.latest.1);
            self.latest = (command, 0);
        }
        self.latest.1 += 1;
        self.ticks = self.ticks.saturating_add(1);
        if self.ticks < self.next_save {
            return Ok(());
        }
        // Saves become rarer as the recording grows, since each writes the whole file.
        self.next_save = self.ticks.saturating_add(TICKS_BETWEEN_SAVES.max(self.ticks / 16));
        self.save()
    }

    pub(crate) fn add_order(&mut self, order: &Order) {
        let (command, ticks) = std::mem::take(&mut self.latest);
        self.text += &(line(command, ticks) + &orders::line(order));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.ticks == 0
    }

    pub(crate) fn save(&self) -> Result<(), Error> {
        self.file
            .write(|writer| write!(writer, "{}{}", self.text, line(self.latest.0, self.latest.1)))
    }
}

fn line(command: Command, ticks: u32) -> String {
    if ticks == 0 {
        return String::new();
    }
    let mut line = ticks.to_string();
    let mut put = |word: std::fmt::Arguments| write!(line, " {word}").unwrap_or_default();
    for (name, _) in BUTTON_NAMES.iter().filter(|&&(_, button)| command.buttons.holds(button)) {
        put(format_args!("{name}"));
    }
    for (name, angle) in [("turn", command.turn), ("look", command.look)]
        .into_iter()
        .filter(|(_, angle)| angle.0 != 0)
    {
        put(format_args!("{name}={}", Angle(angle.0 * i64::from(ticks)).degrees()));
    }
    if let Some(weapon) = command.weapon {
        put(format_args!("weapon={weapon}"));
    }
    if command == Command::default() {
        put(format_args!("wait"));
    }
    line + "\n"
}
