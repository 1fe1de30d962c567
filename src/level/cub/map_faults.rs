//! The messages about a scene's cells.

use super::Edition;
use super::rows::Rows;
use crate::level::closure::Opening;
use crate::level::definitions;
use crate::source::{Diagnostic, Piece, Severity, TAB_STOP};

pub(super) fn unknown_cell(place: Piece, symbol: char, strict: Option<Edition>) -> Diagnostic {
    let help = match symbol {
        'n' | 's' | 'e' | 'w' => {
            format!("the player is upper case: write `{}`", symbol.to_ascii_uppercase())
        }
        'O' | 'o' => "this is a letter: floor is the digit `0`".to_owned(),
        'l' | 'I' => "this is a letter: a wall is the digit `1`".to_owned(),
        '#' | '/' => "a comment needs a line of its own, before or after the map".to_owned(),
        _ if symbol.is_whitespace() => "it only looks like a space: replace it with one".to_owned(),
        _ => {
            "the cells are `0` floor, `1` wall, `2` sprite, and `N`, `S`, `E` or `W` for the player"
                .to_owned()
        }
    };
    let fault =
        Diagnostic::error("unknown-cell", format!("unknown cell {}", definitions::name_of(symbol)))
            .at(place, "")
            .help(help);
    if strict.is_some() || symbol.is_whitespace() || symbol.is_control() || "#/".contains(symbol) {
        return fault;
    }
    fault.help(format!(
        "to give it a meaning, add a line like `DEF {symbol} wall ./wall.xpm` above the map"
    ))
}

pub(super) fn leak(rows: &Rows, opening: Opening) -> Diagnostic {
    let side = opening.towards.name();
    let fault = Diagnostic::error("open-map", "the map is not closed")
        .at(rows.place(opening.cell), format!("open to the {side}"))
        .with_surroundings()
        .help(format!("put a `1` on this cell, or just {side} of it"));
    if rows.first_tab().is_some() {
        return fault.help(format!("the map has tabs, read as stops every {TAB_STOP} columns; if it looks closed in your editor, replace them with spaces"));
    }
    fault
}

pub(super) fn hole(
    rows: &Rows,
    opening: Opening,
    severity: Severity,
    traps_player: bool,
) -> Diagnostic {
    let outcome = match (severity, traps_player) {
        (Severity::Error, _) => "",
        (Severity::Warning, false) => ", which is treated as a wall",
        (Severity::Warning, true) => ", which is treated as a wall, so the player cannot move",
    };
    let fault = Diagnostic::new(
        severity,
        "hole-in-map",
        format!("the floor touches a space inside the map{outcome}"),
    )
    .at(
        rows.place(opening.cell),
        format!("the space is just {} of this cell", opening.towards.name()),
    )
    .with_surroundings()
    .help("fill the space with `1` or `0`");
    match severity {
        Severity::Error => fault,
        Severity::Warning => fault.help("`--lenient` reads such spaces as floor"),
    }
}

pub(super) fn tabs(first: Piece) -> Diagnostic {
    Diagnostic::warning("tabs-in-map", "the map has tabs, which most programs refuse")
        .at(first, "")
        .help(format!("replace them with spaces; here they are stops every {TAB_STOP} columns"))
}
