//! The help that a misspelt word gets.

use crate::source::{Diagnostic, nearest};

const MAX_LISTED: usize = 12;

/// Adds the nearest of `known` to `word` as the likely fix, or else lists them if they are few.
pub(super) fn suggest<'k>(
    fault: Diagnostic,
    word: &str,
    known: impl Iterator<Item = &'k str> + Clone,
) -> Diagnostic {
    if let Some(meant) = nearest(word, known.clone()) {
        return fault.help(format!("did you mean `{meant}`?"));
    }
    match known.take(MAX_LISTED + 1).collect::<Vec<_>>() {
        few if (1..=MAX_LISTED).contains(&few.len()) => {
            fault.help(format!("it can be {}", few.join(", ")))
        }
        _ => fault,
    }
}
