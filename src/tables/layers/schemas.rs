//! Taking the declarations that a layer replaces out of a lower schema.

use std::sync::Arc;

use crate::source::Source;
use crate::tables::config::Config;
use crate::tables::faults::Faults;
use crate::tables::name::Name;
use crate::tables::schema::{Outline, code_lines, outlines};

pub(super) fn declared_names(schemas: &[Arc<Source>]) -> Vec<Name> {
    // The schemas' faults are reported when they are loaded.
    let no_settings = Config::default();
    let faults = Faults::new(&no_settings);
    schemas.iter().flat_map(|schema| outlines(schema, &faults)).map(|it| it.name).collect()
}

/// Returns the schema without these types and their variants, or `None` if nothing is left. What
/// stays keeps its line, so that a fault points at the file as it is written.
pub(super) fn without(schema: &Arc<Source>, types: &[Name]) -> Option<Arc<Source>> {
    let no_settings = Config::default();
    let faults = Faults::new(&no_settings);
    let outlines = outlines(schema, &faults);
    let is_dropped =
        |it: &Outline| [&it.name].into_iter().chain(&it.base).any(|it| types.contains(it));
    if !outlines.iter().any(is_dropped) {
        return Some(schema.clone());
    }
    if outlines.iter().all(is_dropped) {
        return None;
    }
    let mut lines: Vec<String> = schema.lines().map(|line| line.text.to_owned()).collect();
    let mut previous = 0;
    for (number, code) in code_lines(schema, &faults) {
        if outlines.iter().rfind(|it| it.line <= number).is_some_and(is_dropped) {
            let is_documentation = |it: &str| it.trim().starts_with("///") && !it.contains("*/");
            let above = lines[previous..number - 1].iter_mut();
            above.filter(|line| is_documentation(line)).for_each(String::clear);
            lines[number - 1] = comments_of(&lines[number - 1], &code);
        }
        previous = number;
    }
    Some(Source::new(schema.path(), lines.join("\n") + "\n"))
}

/// A line's block comments, which stay since they may go on to other lines. `code` is the line with
/// its comments blanked.
fn comments_of(line: &str, code: &str) -> String {
    let is_code = |at: usize| code.as_bytes().get(at).is_some_and(|byte| *byte != b' ');
    let comments: String = line.char_indices().filter(|it| !is_code(it.0)).map(|it| it.1).collect();
    if comments.trim().starts_with("//") { String::new() } else { comments.trim().to_owned() }
}
