//! Tags: the names that join switches to the doors and lifts that they work.

use super::{Cell, Finding, Level, Name, Room};
use crate::source::{Diagnostic, Piece, nearest, quoted};

const MAX_TAGS: usize = 1000;

/// An index into a level's [`Tags`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tag(u16);

impl Tag {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tags(Vec<Name>);

impl Tags {
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// Finds or adds the tag that `word` names, in any letter case.
    pub(super) fn named(&mut self, word: Piece) -> Result<Tag, Diagnostic> {
        if word.is_empty() {
            let fault = Diagnostic::error("missing-value", "the tag's name is missing");
            return Err(fault.at(word, "").help("write it like `tag=bridge`"));
        }
        if let Some(index) = self.0.iter().position(|name| name.eq_ignore_ascii_case(word.text)) {
            return Ok(Tag(index as u16));
        }
        if self.0.len() == MAX_TAGS {
            let message = format!("the level has more than the limit of {MAX_TAGS} tags");
            return Err(Diagnostic::error("too-many", message).at(word, ""));
        }
        self.0.push(word.text.into());
        Ok(Tag(self.0.len() as u16 - 1))
    }
}

/// Where each tag is first used by the things that `users` lists.
fn first_uses<'a, I: Iterator<Item = (Tag, Cell)>>(
    level: &'a Level,
    users: impl Fn(&'a Room) -> I,
) -> Vec<Option<(usize, Cell)>> {
    let mut first = vec![None; level.tags.count()];
    for (index, room) in level.rooms.iter().enumerate() {
        for (tag, cell) in users(room) {
            first[tag.index()].get_or_insert((index, cell));
        }
    }
    first
}

/// An error for each tag that has a switch but nothing to work, or the other way round.
pub(super) fn check(level: &Level) -> Vec<Finding> {
    let switches = first_uses(level, |room| room.switches.iter().map(|it| (it.tag, it.cell)));
    let worked = first_uses(level, |room| {
        let doors = room.doors.iter().filter_map(|door| Some((door.tag?, door.cell)));
        doors.chain(room.lifts.iter().filter_map(|lift| Some((lift.tag()?, lift.cells[0]))))
    });
    let mut findings = Vec::new();
    for (ends, others, missing) in
        [(&switches, &worked, "door or lift"), (&worked, &switches, "switch")]
    {
        let names = level.tags.0.iter().zip(others);
        let known = names.clone().filter_map(|(name, other)| other.map(|_| &**name));
        for ((name, other), end) in names.zip(ends) {
            let (Some((room, cell)), None) = (*end, other) else { continue };
            let message = format!("no {missing} on the map has the tag {}", quoted(name));
            let help = match nearest(name, known.clone()) {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None => format!("put a {missing} with that tag on the map"),
            };
            let fault = Diagnostic::error("lone-tag", message).help(help);
            findings.push(Finding { room, cell, fault });
        }
    }
    findings
}
