//! What follows a room's tags on their lines.

use glam::IVec2;

use crate::level::values::{keyword, whole_number};
use crate::level::{Cell, Direction, MAX_MAP_SIDE, SpawnKind, Spawned, Vocabulary};
use crate::source::{Diagnostic, Piece};

pub(super) struct Connection<'a> {
    pub(super) side: Direction,
    pub(super) to: u32,
    pub(super) line: Piece<'a>,
}

pub(super) struct SpawnLine<'a> {
    pub(super) what: Placed,
    pub(super) cell: Cell,
    pub(super) line: Piece<'a>,
}

pub(super) enum Placed {
    Player(Option<Direction>),
    Other(Spawned),
}

pub(super) fn nothing_more(rest: Piece) -> Result<(), Diagnostic> {
    match rest.is_empty() {
        true => Ok(()),
        false => {
            Err(Diagnostic::error("surplus-value", "there is more on this line than its tag takes")
                .at(rest, "too much"))
        }
    }
}

/// Parses two numbers, and returns them with the rest of the line.
fn pair<'a>(
    value: Piece<'a>,
    names: [&str; 2],
    read: impl Fn(Piece, &str) -> Result<i32, Diagnostic>,
) -> Result<(IVec2, Piece<'a>), Diagnostic> {
    let (first, rest) = value.first_word();
    let (second, rest) = rest.first_word();
    Ok((IVec2::new(read(first, names[0])?, read(second, names[1])?), rest))
}

/// Parses a coordinate. It saturates far beyond any map, but low enough not to overflow later.
fn coordinate(word: Piece, what: &str) -> Result<i32, Diagnostic> {
    whole_number(word, what).map(|number| number.min(1 << 29) as i32)
}

pub(super) fn size(value: Piece) -> Result<IVec2, Diagnostic> {
    let side = |word: Piece, what: &str| match coordinate(word, what)? {
        tiles if (1..=MAX_MAP_SIDE).contains(&(tiles as usize)) => Ok(tiles),
        _ => Err(Diagnostic::error(
            "room-size",
            format!("the {what} must be from 1 to the limit of {MAX_MAP_SIDE}"),
        )
        .at(word, "")),
    };
    pair(value, ["width", "height"], side)
        .and_then(|(size, rest)| nothing_more(rest).map(|()| size))
}

pub(super) fn position(value: Piece) -> Result<IVec2, Diagnostic> {
    let signed = |word: Piece, what: &str| match word.text.starts_with('-') {
        true => coordinate(word.skip(1), what).map(|number| -number),
        false => coordinate(word, what),
    };
    pair(value, ["x position", "y position"], signed)
        .and_then(|(position, rest)| nothing_more(rest).map(|()| position))
}

pub(super) fn connection(line: Piece) -> Result<Connection, Diagnostic> {
    let (side, rest) = line.first_word().1.first_word();
    let (to, rest) = rest.first_word();
    let connection = Connection {
        side: keyword(side, "direction", &Direction::NAMES)?,
        to: whole_number(to, "room's id")?,
        line,
    };
    nothing_more(rest).map(|()| connection)
}

pub(super) fn spawn<'a>(
    line: Piece<'a>,
    vocabulary: &Vocabulary,
) -> Result<SpawnLine<'a>, Diagnostic> {
    let (word, rest) = line.first_word().1.first_word();
    let kind = keyword(
        word,
        "spawn",
        &[("PLAYER", None), ("ENEMY", Some(SpawnKind::Monster)), ("ITEM", Some(SpawnKind::Item))],
    )?;
    let (cell, rest) = pair(rest, ["x coordinate", "y coordinate"], coordinate)?;
    let what = match (kind, rest.is_empty()) {
        (None, true) => Placed::Player(None),
        (None, false) => Placed::Player(Some(keyword(rest, "direction", &Direction::NAMES)?)),
        (Some(SpawnKind::Item), _) => {
            let kinds = [SpawnKind::Key, SpawnKind::Item, SpawnKind::Trap];
            Placed::Other(vocabulary.spawned(rest, "item", &kinds)?)
        }
        (Some(kind), true) => Placed::Other(Spawned { kind, id: None, build: None }),
        (Some(_), false) => Placed::Other(vocabulary.monster(rest)?),
    };
    Ok(SpawnLine { what, cell, line })
}
