//! Feeding a script to a game.

use std::collections::VecDeque;

use super::{Line, Script};
use crate::Error;
use crate::app::Playthrough;
use crate::game::wilds::Refusal;
use crate::game::{Game, Status};
use crate::source::{Diagnostic, Place};

pub(crate) struct Playback {
    lines: VecDeque<Line>,
    /// How many ticks of the first line have been played.
    played: u32,
}

impl Playback {
    pub(crate) fn new(script: Script) -> Self {
        Self { lines: script.lines.into(), played: 0 }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.lines.is_empty()
    }

    /// Plays one tick, with the orders before and after it. Returns false if none was left.
    pub(crate) fn tick(&mut self, playthrough: &mut Playthrough) -> Result<bool, Error> {
        self.give_orders(playthrough)?;
        let Some(&Line::Inputs(step)) = self.lines.front() else { return Ok(false) };
        playthrough.tick(step.command_at(self.played))?;
        self.played += 1;
        if self.played == step.ticks {
            self.next_line();
        }
        self.give_orders(playthrough).map(|()| true)
    }

    /// Gives the orders that come before the next tick. After death or victory the inputs are
    /// passed over, until an order lets play go on.
    pub(crate) fn give_orders(&mut self, playthrough: &mut Playthrough) -> Result<(), Error> {
        while let Some(line) = self.lines.front() {
            match line {
                Line::Inputs(_) if !playthrough.is_over() => break,
                Line::Inputs(_) => {}
                Line::Order(order, place) => {
                    let outcome = playthrough.order(order)?;
                    outcome.map_err(|refusal| refused(&refusal, place, playthrough.game()))?;
                }
            }
            self.next_line();
        }
        Ok(())
    }

    fn next_line(&mut self) {
        self.lines.pop_front();
        self.played = 0;
    }
}

fn refused(refusal: &Refusal, place: &Place, game: &Game) -> Error {
    let fault = Diagnostic::error("refused-order", format!("the order is refused: {refusal}"));
    let fault = fault.at(place.clone(), "");
    let (tick, stage) = (game.state.tick, game.level.number.unwrap_or(1));
    Error::file(match game.state.status {
        _ if *refusal == Refusal::NotWilds => {
            fault.help("put `@campaign wilds` at the top, and give no other `--campaign`")
        }
        Status::Dead => fault
            .note(format!("the player died on tick {tick}, in stage {stage}"))
            .help("`retry` or `camp` lets play go on"),
        _ => fault.note(format!("it came after tick {tick}, in stage {stage}")),
    })
}
