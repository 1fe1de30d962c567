//! Taking the comments out of a schema.

use std::sync::Arc;

use crate::source::{Diagnostic, Piece, Source};
use crate::tables::faults::Faults;
use crate::tables::notation::quoted_string;

/// A line with its comments turned into spaces, so that offsets in it still hold in the file.
pub(super) struct Line<'a> {
    pub(super) written: Piece<'a>,
    pub(super) code: String,
    /// The text of the `///` lines before it.
    pub(super) description: Arc<str>,
}

/// The lines that declare something.
pub(super) fn lines<'a>(source: &'a Arc<Source>, faults: &Faults) -> Vec<Line<'a>> {
    let (mut lines, mut open_comment, mut documentation) = (Vec::new(), None, None);
    let mut description = Vec::new();
    for written in source.lines() {
        if open_comment.is_none()
            && let Some(text) = written.text.trim_start().strip_prefix("///")
        {
            description.push(text.trim());
            documentation = Some(written.trim());
        }
        let code = blank_comments(written, &mut open_comment);
        if !code.trim().is_empty() {
            documentation = None;
            lines.push(Line { written, code, description: description.join("\n").into() });
            description.clear();
        }
    }
    if let Some(start) = open_comment {
        faults.add(Diagnostic::error("open-comment", "the comment is never closed").at(start, ""));
    } else if let Some(last) = documentation {
        let fault = Diagnostic::error("lost-documentation", "no declaration follows this `///`");
        faults.add(fault.at(last, "").help("an ordinary comment starts with `//`"));
    }
    lines
}

fn blank_comments<'a>(line: Piece<'a>, open_comment: &mut Option<Piece<'a>>) -> String {
    let mut code = String::new();
    while let Some(next) = line.text[code.len()..].chars().next() {
        let rest = &line.text[code.len()..];
        if open_comment.is_some() {
            let Some(end) = rest.find("*/") else { break };
            code += &" ".repeat(end + 2);
            *open_comment = None;
        } else if rest.starts_with("//") {
            break;
        } else if rest.starts_with("/*") {
            *open_comment = Some(line.slice(code.len()..code.len() + 2));
            code += "  ";
        } else if next == '"' {
            code += &rest[..rest.len() - quoted_string(rest).map_or(0, |(_, after)| after.len())];
        } else {
            code.push(next);
        }
    }
    code
}
