//! Compiling a load's regular expressions, within limits on their number and their memory.

use std::collections::HashMap;
use std::sync::Arc;

use regex::{Error, Regex, RegexBuilder};

use super::metadata::malformed;
use crate::source::{Diagnostic, quoted};

const MAX_REGEXES: usize = 256;
/// The sizes that are tried in turn. `\w` covers every alphabet, so `\w{1,64}` needs the second.
const SIZES_MIB: [usize; 6] = [2, 4, 8, 16, 32, 64];
/// The limit on them all, which has room for the most regexes at the smallest size.
const MAX_TOTAL_MIB: usize = MAX_REGEXES * SIZES_MIB[0];

#[derive(Default)]
pub(in crate::tables) struct Regexes {
    /// Compiling is the slowest part of a small load, so each pattern is compiled once.
    compiled: HashMap<String, Result<Arc<Regex>, Diagnostic>>,
    spent_mib: usize,
}

impl Regexes {
    pub(in crate::tables) fn get(&mut self, pattern: &str) -> Result<Arc<Regex>, Diagnostic> {
        if let Some(known) = self.compiled.get(pattern) {
            return known.clone();
        }
        if self.compiled.len() >= MAX_REGEXES {
            let message = format!("there can be {MAX_REGEXES} different regexes, and no more");
            return Err(Diagnostic::error("too-large", message));
        }
        let outcome = self.compile(pattern).map(Arc::new);
        self.compiled.entry(pattern.to_owned()).or_insert(outcome).clone()
    }

    /// The crate does not tell a regex's size, so each is charged the first limit that it fits.
    pub(in crate::tables) fn compile(&mut self, pattern: &str) -> Result<Regex, Diagnostic> {
        let already = self.spent_mib;
        for size in SIZES_MIB.into_iter().take_while(|size| already + size <= MAX_TOTAL_MIB) {
            self.spent_mib = already + size;
            match RegexBuilder::new(pattern).size_limit(size << 20).build() {
                Err(Error::CompiledTooBig(_)) => {}
                outcome => return outcome.map_err(|error| invalid(pattern, &error)),
            }
        }
        let largest = SIZES_MIB[SIZES_MIB.len() - 1];
        Err(Diagnostic::error("too-large", format!("the regex {} is too large", quoted(pattern)))
            .note(format!("one can take {largest} MiB, and all together {MAX_TOTAL_MIB} MiB"))
            .help(r"repeat less, or write `[0-9A-Za-z_]` for `\w`, which covers every alphabet"))
    }
}

fn invalid(pattern: &str, error: &Error) -> Diagnostic {
    // Only the error's last line is kept. The others quote the pattern, as the diagnostic does.
    let error = error.to_string();
    let cause = error.lines().last().unwrap_or("").trim_start_matches("error: ");
    malformed(format!("{} is not a regular expression: {cause}", quoted(pattern)))
}
