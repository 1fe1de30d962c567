//! The names of exported files and tabs.

use std::collections::HashSet;

use crate::tables::grid::Sheet;

/// Takes the first name that is free in any letter case, trying no suffix, then ` 2`, ` 3` and on.
pub(super) fn unique(taken: &mut HashSet<String>, name: impl Fn(&str) -> String) -> String {
    let mut candidate = name("");
    let mut attempt = 1;
    while !taken.insert(candidate.to_lowercase()) {
        attempt += 1;
        candidate = name(&format!(" {attempt}"));
    }
    candidate
}

/// What a sheet is called, in characters that both a tab and a file can have in their names.
pub(in crate::tables) fn title(sheet: &Sheet) -> String {
    let stem = sheet.path().file_stem().unwrap_or_default().to_string_lossy();
    let is_barred = |each: char| each.is_control() || "[]:*?/\\<>|\"'".contains(each);
    let title = sheet.tab().unwrap_or(&stem).replace(is_barred, "_");
    // A name that starts like this would be skipped when the export is read back.
    if title.is_empty() || title.starts_with(['#', '.', '~']) { format!("_{title}") } else { title }
}
