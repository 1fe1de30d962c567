//! Whether a stage can be won: it has its keys and an exit, and the proof reaches them.

use std::collections::HashSet;

use super::ParseContext;
use super::outline::Outline;
use crate::level::{Finding, Level, Room, Vocabulary, proof};
use crate::source::{Diagnostic, Severity};

pub(super) fn check(outline: &Outline, context: &mut ParseContext) {
    let level = &context.draft.level;
    let has_exit = level.rooms.iter().any(|room| !room.exits.is_empty());
    let missing_keys = missing_keys(level, context.vocabulary);
    let verdict = proof::check(level, context.vocabulary, Severity::Error);
    context.draft.was_once_accepted = !verdict.is_cut_off && has_released_puzzle(level);
    context.add_all(missing_keys, outline);
    context.add_all(verdict.findings, outline);
    for (index, fault) in verdict.rooms {
        context.add(fault.at(outline.rooms[index].line, ""));
    }
    if !has_exit {
        context.add(
            Diagnostic::warning("no-exit", "the stage has no exit, so it cannot be won")
                .at(outline.top, "")
                .help("put an `E` in one of its rooms"),
        );
    }
}

/// Whether the first release could read the stage, and its proof could be misled by the order of
/// secret walls or keys.
fn has_released_puzzle(level: &Level) -> bool {
    let rooms = || level.rooms.iter();
    rooms().all(|room| room.is_flat() && room.switches.is_empty())
        && (rooms().any(|room| !room.secrets.is_empty())
            || rooms().flat_map(Room::keys).count() > 1)
}

fn missing_keys(level: &Level, vocabulary: &Vocabulary) -> Vec<Finding> {
    let placed: HashSet<_> =
        level.rooms.iter().flat_map(|room| room.keys()).map(|it| it.1).collect();
    let mut findings = Vec::new();
    for (index, room) in level.rooms.iter().enumerate() {
        for door in &room.doors {
            let mut needed = door.lock.iter().flat_map(|lock| vocabulary.keys_for(lock));
            if let Some(key) = needed.find(|key| !placed.contains(key)) {
                let message = format!("this door needs `{key}`, which is nowhere in the stage");
                let fault = Diagnostic::warning("missing-key", message);
                findings.push(Finding { room: index, cell: door.cell, fault });
            }
        }
    }
    findings
}
