//! "Did you mean" for misspelt words.

use super::{Diagnostic, Piece, quoted};

/// The error for a `what` that is none of `known`, or is missing.
pub(crate) fn unknown_word<'a>(
    what: &str,
    word: Piece,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Diagnostic {
    let help = match nearest(word.text, known.clone()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("it can be {}", known.collect::<Vec<_>>().join(", ")),
    };
    let fault = match word.is_empty() {
        true => Diagnostic::error("missing-value", format!("the {what} is missing")),
        false => Diagnostic::error("unknown-word", format!("unknown {what} {}", quoted(word.text))),
    };
    fault.at(word, "").help(help)
}

/// The candidate that `word` most likely misspells, ignoring letter case.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const MAX_WORD_LENGTH: usize = 64;
    if word.len() > MAX_WORD_LENGTH {
        return None;
    }
    let word = word.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= 2 * MAX_WORD_LENGTH)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(edits, candidate)| *edits <= candidate.len() / 3)
        .min_by_key(|(edits, _)| *edits)
        .map(|(_, candidate)| candidate)
}
